"""Maps whose areas are hexes."""
