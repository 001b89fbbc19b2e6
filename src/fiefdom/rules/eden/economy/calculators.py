"""This chapter's calculators."""

CALCULATORS = {}  # TODO
