"""Forecasts and calculators, and the bounds on the work that they take."""
