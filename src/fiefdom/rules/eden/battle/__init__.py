"""Battles on land."""
