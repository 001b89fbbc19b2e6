"""Thirteen weeks of simultaneous movement."""
