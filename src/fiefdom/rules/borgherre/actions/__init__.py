"""The seven free actions and the actions that are not rituals."""
