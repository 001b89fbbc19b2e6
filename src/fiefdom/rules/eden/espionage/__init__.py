"""Spies, saboteurs and hidden Scouts."""
