"""Eden: sealed, simultaneous seasons of 13 weeks on a hex map."""
