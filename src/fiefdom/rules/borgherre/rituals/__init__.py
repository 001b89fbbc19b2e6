"""The seventeen rituals of the land."""
