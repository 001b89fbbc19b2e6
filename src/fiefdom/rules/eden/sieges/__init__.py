"""Sieges, plunder and conquest."""
