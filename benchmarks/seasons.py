"""A whole season of `eden`, as one process that loads, resolves, saves and writes every report."""

import os
from pathlib import Path
from random import Random

from benchmarks.measuring import Cost, Row, cost_of
from fiefdom import Game
from fiefdom.campaigns import open_store
from fiefdom.rules.eden import land

MARCH = 3
"""In hexes."""


def post_for(state, seat, chance):
    """A line for each unit. Every other one marches, to a hex that is drawn for it alone."""
    lines = []
    for number, unit in enumerate(state.troops.of(seat)):
        if number % 2:
            lines.append(f"stay {unit.name}")
        else:
            lines.append(f"move {unit.name} to {chance.choice(_a_march_from(state, unit.hex))}")
    return lines


def _a_march_from(state, start):
    """Over land. On a small island it is as far as the land goes."""
    reached, edge = {start}, {start}
    for _ in range(MARCH):
        near = {hex for at in edge for hex in land.around(state, at)} - reached
        edge = {hex for hex in near if not land.is_ocean(state, hex)} or edge
        reached |= edge
    return sorted(edge)


def under_orders(hexes, realms, units):
    game, chance = (
        Game.new("eden", seats=realms, size=hexes, units=units // realms, seed=1),
        Random(1),
    )
    for seat in game.seats:
        receipt = game.file(seat, "\n".join(post_for(game.state, seat, chance)))
        assert not receipt.problems, receipt.problems[0]
    assert len(game.pending) == units
    return game


def _season(hexes, realms, units, runs):
    game, costs = under_orders(hexes, realms, units), []
    for run in range(runs):
        name = f"Season {units} {run}"
        open_store().create(name, game)
        out = Path(os.environ["FIEFDOM_HOME"], name)
        costs.append(cost_of("resolve", name, "--defaults", "--out", out))
        assert len(list(out.iterdir())) > realms
    return Cost.median(costs)


def whole_seasons():
    small = _season(2_000, 50, 2_000, runs=3)
    yield Row(
        "An `eden` season: 2,000 hexes, 50 realms, 2,000 units",
        f"{small.cpu:.2f} CPU s, {small.megabytes:.0f} MB",
        "1.5 CPU s, 150 MB",
        small.cpu <= 1.5 and small.megabytes <= 150,
    )
    large = _season(8_000, 200, 20_000, runs=1)
    growth = large.cpu / small.cpu
    yield Row(
        "An `eden` season: 8,000 hexes, 200 realms, 20,000 units",
        f"{large.cpu:.1f} CPU s, {large.megabytes:.0f} MB, {growth:.1f}x the row above",
        "10 CPU s, 500 MB, 10x",
        large.cpu <= 10 and large.megabytes <= 500 and growth <= 10,
    )
