"""The referee's form for house rules."""
