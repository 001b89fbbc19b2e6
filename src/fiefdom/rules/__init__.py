"""The rule sets that ship with Fiefdom. Each is found by entry point, never by import."""
