"""The API, for bots and other programs."""
