"""New games, new realms, and the map."""
