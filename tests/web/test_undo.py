"""Whoever heard of a change between steps hears that it is taken back, and nobody else does."""

import re

import pytest

from tests.web.host import Hosted, text_of


def take_back(host):
    asked = host.referee.get(host.url("desk_undo"))
    revision = re.search(r'name="revision" value="(\d+)"', asked.text)[1]
    assert host.referee.post(host.url("desk_undo"), {"revision": revision}).status_code == 303
    return text_of(asked)


def today(host, seat):
    return text_of(host.player(seat).get(host.url("table", seat)))


@pytest.mark.parametrize("turns", [0, 1])
def test_everybody_hears_that_house_rules_are_taken_back(turns):
    host = Hosted(seats=2, turns=turns)
    with host.store.changing(host.name) as game:
        game.set_house_rules("armies.guard_price = 4", reason="Dear guards")
    assert "Take back the change of house rules?" in take_back(host)
    for seat in host.game.seats:
        assert "took back a change of house rules" in today(host, seat)


def test_a_secret_edit_is_taken_back_in_secret():
    host = Hosted(seats=2, house="secrets.hide_treasuries = true")
    with host.store.changing(host.name) as game:
        game.edit({"treasuries.ochita.ducats": 7}, reason="A legacy")
    take_back(host)
    assert "took back a change to the position" in today(host, "ochita")
    assert "took back" not in today(host, "heath")
