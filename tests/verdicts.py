"""What a test table's game makes of an order, and what it tells a seat, in forms easy to assert."""

from copy import copy

import pytest

from fiefdom import Game, Refusal
from fiefdom.core.audience import admits
from fiefdom.core.wording import ENGLISH


def verdict(table, seat, text):
    """On filing. An obstacle that events could still lift gives a warning, not a refusal."""
    receipt = table.game.check(seat, text)
    assert receipt.ignored == []
    found = [f"refused: {ENGLISH(problem.message)}" for problem in receipt.problems]
    found += [f"warned: {ENGLISH(warning.message)}" for warning in receipt.warnings]
    return " ".join(found) or "accepted"


def assert_verdict(table, seat, text, expected):
    """`expected` is "accepted", or "refused" or "warned" with a rule or part of the reason."""
    kind, _, why = expected.partition(" ")
    found = verdict(table, seat, text)
    assert found.startswith(kind), found
    assert why in found, found


def remarks(table, seat, text):
    receipt = table.game.check(seat, text)
    return "; ".join(ENGLISH(remark) for line in receipt.accepted for remark in line.remarks)


def _sentences(table):
    return [(f"{ENGLISH(e.tell())} [{e.rule}]", e.audience) for e in table.game.head.events]


def news(table, seat=None):
    """The last step's events that a seat hears of, each with its rule."""
    return " ".join(said for said, audience in _sentences(table) if admits(audience, seat))


def assert_told(table, expected):
    """By a part of each sentence: "all", the seats that heard it, or "" for the referee alone."""
    sentences = _sentences(table)

    def hearers(line):
        audiences = [audience for said, audience in sentences if line in said]
        if not audiences:
            return "never said"
        if None in audiences:
            return "all"
        return " ".join(seat for seat in table.game.seats if any(seat in to for to in audiences))

    wrong = {line: heard for line in expected if (heard := hearers(line)) != expected[line]}
    assert not wrong, wrong


def copied(table):
    """To play on from a position that many tests share."""
    other = copy(table)
    other.game = Game(table.game.rules, list(table.game.history), list(table.game.secrets))
    return other


def fault(table, changes):
    """Why the referee's edit is refused, or "" if the position is sound. The game is untouched."""
    try:
        copied(table).edit(changes)
    except Refusal as refusal:
        return str(refusal)
    return ""


def refused_answer(table, question, answer):
    with pytest.raises(Refusal) as refusal:
        table.game.answer(question, answer)
    return str(refusal.value)
