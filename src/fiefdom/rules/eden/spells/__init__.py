"""The realm spells."""
