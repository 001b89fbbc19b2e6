"""The API, with which programs play and referee. Its routes and shapes are a promise."""
