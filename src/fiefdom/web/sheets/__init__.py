"""Spreadsheets on the web: download them, update a campaign by them, or start one."""
