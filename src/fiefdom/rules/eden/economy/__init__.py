"""Income, upkeep and banking."""
