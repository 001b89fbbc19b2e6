"""Giving orders: the saved list, and forms made from the declarations."""
