"""Random events, blessings, and the wild."""
