"""A program written against one release keeps working in every later one."""

import pytest
from msgspec import defstruct

import fiefdom
from tests import surface


@pytest.fixture(scope="module")
def offered():
    return surface.offered()


def test_all_that_was_promised_is_still_offered(offered):
    assert sorted(surface.recorded() - offered) == []


def test_all_that_is_offered_is_recorded(offered):
    assert sorted(offered - surface.recorded()) == [], "run scripts/regenerate, and read the diff"


def test_a_renamed_argument_is_noticed(offered, monkeypatch):
    monkeypatch.setattr(fiefdom.Game, "play", lambda self, years=1, *, temperament=None: None)
    broken = offered - set(surface.python_names(fiefdom, "python.md"))
    assert {each for each in broken if "Game" in each[0]} == {
        ("python fiefdom.Game.play", "1. turns=1")
    }


def test_a_changed_default_of_a_stored_record_is_noticed():
    before, after = (
        set(surface.stored("wyrm", [defstruct("Hoard", [("gold", int, gold)])])) for gold in (0, 5)
    )
    assert before - after == {("wyrm stores hoard", "gold=0")}
