"""War on the map: marches, clashes, sieges and conquest."""
