"""Deadlines, turns that run by themselves, and the notices that go with them."""
