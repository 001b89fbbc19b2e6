"""The pages. Each module lists its own `ROUTES`, and says who may open each."""
