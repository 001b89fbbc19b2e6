"""Generated worlds and the sample campaign."""

import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from typing import get_args

import pytest

from fiefdom import Game
from fiefdom.core import codec
from fiefdom.core.refusal import Refusal
from fiefdom.reports.maps.shapes import sides
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.rituals.lore import Ritual
from fiefdom.rules.borgherre.world.geography import spread
from fiefdom.rules.borgherre.world.outline import corners

SHAPES = [(1, 1), (2, 2), (1, 9), (3, 7), (4, None), (9, 9), (6, 30), (45, 100), (5, 260)]


def new(seed=1, **how):
    return Game.new("borgherre", seed=seed, **how)


def reach(state, start, is_open):
    return set(spread([start], lambda id: filter(is_open, state.provinces[id].neighbours)))


@pytest.fixture(scope="module", params=[*enumerate(SHAPES), "sample"], ids=str)
def world(request):
    if request.param == "sample":
        return new()
    seed, (seats, size) = request.param
    game = new(seed, seats=seats, size=size)
    assert (len(game.seats), len(game.state.provinces)) == (seats, size or 24)
    return game


def test_a_regent_begins_with_a_castle_and_the_land_around_it(world):
    """B-PROV-02."""
    state = world.state
    for regent, own in state.realms.items():
        ruled = set(realm.governed_by(state, regent))
        assert state.provinces[own.location].castle.level > 0
        assert reach(state, own.location, ruled.__contains__) == ruled
        assert realm.units_of(state, regent)


def test_all_passable_land_hangs_together(world):
    state = world.state
    passable = {id for id in state.provinces if realm.is_passable(state, world.tables, id)}
    assert reach(state, min(passable), passable.__contains__) == passable
    assert {unit.province for unit in state.units.values()} <= passable


def test_neighbours_are_exactly_the_outlines_that_share_a_side(world):
    sharers = {}
    for id, land in world.state.provinces.items():
        for side in sides(corners(land.outline)):
            if side[0] != side[1]:
                sharers.setdefault(frozenset(side), set()).add(id)
    touching = {frozenset(ids) for ids in sharers.values() if len(ids) > 1}
    provinces = world.state.provinces
    assert touching == {frozenset((id, n)) for id in provinces for n in provinces[id].neighbours}
    shore = {id for ids in sharers.values() if len(ids) == 1 for id in ids}
    assert set() < {id for id, land in provinces.items() if land.coastal} <= shore


@pytest.mark.parametrize(("seats", "size"), SHAPES)
def test_every_regent_starts_with_as_much(seats, size):
    state = new(seats=seats, size=size).state

    def start(regent):
        levels = [state.provinces[id].level for id in realm.governed_by(state, regent)]
        held = sum(h.level for _, h in realm.holdings_of(state, regent) if h.kind != "source")
        held += (
            2
            * min(2, len(levels))
            * ("source" in (main := state.regents[regent].main))
            // len(main)
        )
        army = [unit.kind for unit in realm.units_of(state, regent).values()]
        return *levels, held, *army, state.realms[regent].gb, state.realms[regent].rp

    assert len(set(map(start, state.regents))) == 1


def test_a_usual_world_has_rivals_casters_and_wilds():
    """B-PROV-02: there are bandits to fight. B-PROV-03: levels are 0 to 9."""
    state = new(size=24).state
    lands = state.provinces
    mains = sorted(regent.main for regent in state.regents.values())
    assert mains == [["guild"], ["law"], ["source"], ["temple"]]
    for regent, own in state.realms.items():
        assert any(lands[id].ruler != regent for id, _ in realm.holdings_of(state, regent))
        assert bool(own.rituals) == (realm.level_of(state, own.location, "source", regent) >= 3)
    assert {lands[u.province].ruler for u in realm.units_of(state, "outlaws").values()} == {None}
    assert all(0 <= land.level <= 9 for land in lands.values())
    assert any(land.rivers for land in lands.values())
    assert set("æøå") & set("".join(land.name for land in lands.values()))


def test_the_starts_are_dealt_by_lot():
    """Over 30 worlds, the first seat draws each of the four callings and each of the realms."""
    mains, realms = set(), set()
    for seed in range(30):
        state = new(seed, seats=4, size=4).state
        first = next(iter(state.regents))
        mains.update(state.regents[first].main)
        realms.add([land.ruler for land in state.provinces.values()].index(first))
    assert (mains, realms) == ({"law", "guild", "source", "temple"}, {0, 1, 2, 3})


def test_trade_is_within_everyones_reach():
    game = new(seats=4)
    game.edit({"phase": 5}, reason="to reach an action")
    for seat in game.seats:
        one, other = (p.name for p in game.state.provinces.values() if p.roads and p.ruler == seat)
        receipt = game.check(seat, f"create trade route from {one} to {other}")
        assert (len(receipt.accepted), receipt.problems, receipt.warnings) == (1, [], [])


def test_like_terrain_lies_together():
    lands = new(size=400).state.provinces
    alike = [land.terrain == lands[n].terrain for land in lands.values() for n in land.neighbours]
    shares = [n / len(lands) for n in Counter(land.terrain for land in lands.values()).values()]
    assert len(shares) >= 8
    assert sum(alike) / len(alike) > 1.7 * sum(share**2 for share in shares)


def test_no_outline_crosses_itself():
    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    for game in (new(), new(size=40)):
        for land in game.state.provinces.values():
            for (a, b), (c, d) in combinations(sides(corners(land.outline)), 2):
                assert turn(a, b, c) * turn(a, b, d) >= 0 or turn(c, d, a) * turn(c, d, b) >= 0


def test_a_seed_gives_the_same_bytes_in_any_process():
    script = (
        "import json; from fiefdom import Game; from fiefdom.core import codec;"
        "print(json.dumps(codec.plain(Game.new('borgherre', size=60, seed=5).state)))"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    }
    assert len(printed) == 1
    assert codec.plain(new(5, size=60).state) != codec.plain(new(6, size=60).state)


def test_sizes_that_are_asked_for():
    assert len(new(size=2).seats) == 2
    for how in ({"seats": 3}, {}):
        for units in (0, 7):
            game = new(units=units, **how)
            assert {len(realm.units_of(game.state, seat)) for seat in game.seats} == {units}
    with pytest.raises(Refusal, match=r"at least 5 provinces. \(B-PROV-02\)"):
        new(seats=5, size=4)


def test_a_thousand_seats_have_names_of_their_own():
    game = new(seats=1000, size=1000, units=0)
    assert len(game.seats) == len(game.state.provinces) == 1000


def test_regents_without_a_map_are_given_one():
    game = new(setup='regents = [{name = "Ola", gb = 3}, {name = "Kari", main = ["temple"]}]')
    assert (list(game.seats), game.state.realms["ola"].gb) == (["ola", "kari"], 3)
    assert Counter(land.ruler for land in game.state.provinces.values())["kari"] > 1


def test_the_sample_has_something_of_everything():
    game = new()
    state, lands = game.state, game.state.provinces.values()
    assert list(game.seats) == ["torvald", "sølve", "ragnfrid", "sunniva"]
    assert state.regents["eystein"].is_npc
    assert {key for own in state.realms.values() for key in own.rituals} == set(get_args(Ritual))
    assert {land.terrain for land in lands} == set(game.tables.terrain)
    assert realm.level_of(state, "trollheim", "source", "ragnfrid") == 7
    assert {"artillery", "merc_cavalry"} <= {unit.kind for unit in state.units.values()}
    assert realm.garrison(state, "brufoss")
    assert "brufoss" in state.provinces["jernvoll"].bridges
