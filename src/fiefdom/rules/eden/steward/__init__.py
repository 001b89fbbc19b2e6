"""The built-in regent."""

from fiefdom.core.ruleset import Steward

STEWARD = Steward(orders=lambda *_: [], answer=lambda *_: None)  # TODO
