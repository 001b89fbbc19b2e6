"""The newspaper."""
