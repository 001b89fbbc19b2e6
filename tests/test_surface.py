"""A program written against one release keeps working in every later one."""

import pytest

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
