"""What a planted mutant asks before it acts. One at most is on, in child processes too."""

import os
from pathlib import Path

VARIABLE = "TRIAL_MUTANT"
# In the copy: the mutants to try, and what became of each.
QUARRY, VERDICTS = Path("quarry.json"), Path("verdicts.jsonl")
reached = set()


def is_on(key, differs=None):
    """With no mutant on, it notes each that could have made a difference here."""
    if _on is None and key not in reached:
        try:
            if differs is None or differs():
                reached.add(key)
        except Exception:
            reached.add(key)
    return key == _on


def turn_on(key):
    global _on
    _on = os.environ[VARIABLE] = key


_on = os.environ.get(VARIABLE)
