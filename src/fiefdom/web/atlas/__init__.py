"""The map to pan and zoom, and the board on which some questions are answered."""
