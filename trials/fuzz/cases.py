"""Runs one reader on many inputs, and notes whatever is neither a result nor a refusal."""

import signal
import traceback
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from fiefdom import Refusal

PATIENCE = 10
"""In CPU seconds, so that a busy machine makes no hang."""


class Hang(BaseException):
    """No `except Exception` may swallow it."""


class Case:
    """A reader draws on `chance`, says what it is `given`, and says when that was `accepted`."""

    def __init__(self, seed):
        self.chance, self.inputs, self.is_accepted = Random(seed), [], False

    def given(self, spoilt):
        self.inputs.append(spoilt)
        return spoilt

    @contextmanager
    def accepted(self):
        """What was taken in must then work, so in here even a refusal is a fault."""
        self.is_accepted = True
        try:
            yield
        except Refusal as refusal:
            raise AssertionError(f"Accepted, and later refused: {refusal}") from refusal


class Findings(NamedTuple):
    accepted: int
    faults: list[str]


def fuzz(name, reader, numbers):
    """A fault is told once, with the number of a case that shows it."""
    accepted, faults = 0, {}
    for number in numbers:
        case = Case(f"{name}/{number}")
        try:
            with _patience():
                reader(case)
        except Refusal as refusal:
            str(refusal)  # its sentence must take its values
        except (Exception, Hang) as error:
            place = _place(error.__cause__ or error)
            told = f"case {number}: {error!r:.300} at {place}, given {_brief(case.inputs)}"
            faults.setdefault((type(error), place), told)
        accepted += case.is_accepted
    return Findings(accepted, list(faults.values()))


@contextmanager
def _patience():
    def give_up(*_):
        raise Hang

    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


@contextmanager
def untimed():
    """For making what all cases share, which is no fault of the first."""
    left, _ = signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, left)


def _place(error):
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if "fiefdom" in Path(frame.filename).parts] or frames
    return " < ".join(
        f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno}" for frame in own[:-3:-1]
    )


def _brief(inputs):
    shown = ascii(inputs)
    return shown if len(shown) < 400 else f"{shown[:250]} … {shown[-150:]}"
