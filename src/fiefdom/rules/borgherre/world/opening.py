"""A new game: the referee's set-up, the sample campaign, or an invented one."""

from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from random import Random

from msgspec import structs

from fiefdom.core import limits
from fiefdom.core.files import read_toml, shaped
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import Opening
from fiefdom.core.text import say
from fiefdom.rules.borgherre.state import State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.troops import enlist
from fiefdom.rules.borgherre.world.founding import found
from fiefdom.rules.borgherre.world.generator import invent_regents, with_a_map
from fiefdom.rules.borgherre.world.mapped import on_the_map
from fiefdom.rules.borgherre.world.setup import Setup

SAMPLE = Path(__file__).with_name("sample.toml")

_SEATS, _PROVINCES_PER_SEAT, _UNITS = 4, 6, 4
_ARMY = ("infantry", "archers", "infantry", "cavalry", "pikemen")
_FILE = say("The set-up file")


def begin(opening: Opening, tables: Tables, chance: Random) -> State:
    if opening.setup == {}:
        raise Refusal(say("The set-up file is empty. List regents in it, or leave out --setup."))
    is_sample = opening._replace(units=None) == Opening()
    setup = _sample(opening.units) if is_sample else shaped(opening.setup or {}, Setup, _FILE)
    _check_counts(opening, setup)
    is_invented = not setup.provinces
    if opening.map:
        setup = on_the_map(setup, opening.map, opening.seats, tables, chance)
    elif is_invented:
        setup = _invent(setup, opening, tables, chance)
    try:
        state = found(setup, tables)
    except Refusal as refusal:
        what = _FILE if opening.setup or not opening.map else say("The map")
        raise Refusal(say("{what}: {fault}", what=what, fault=refusal.message)) from None
    _arm(state, opening.units, _UNITS if is_invented else 0)
    return state


def _sample(units: int | None) -> Setup:
    """Where the referee asks for a number of units, those replace the players' armies."""
    setup = shaped(read_toml(SAMPLE.read_text("utf-8"), _FILE), Setup, _FILE)
    players = {name_key(r.name) for r in setup.regents if not r.npc and units is not None}
    kept = [unit for unit in setup.units if name_key(unit.owner or "") not in players]
    return structs.replace(setup, units=kept)


def _check_counts(opening: Opening, setup: Setup) -> None:
    limits.SEATS.check(len(setup.regents))
    players = sum(not regent.npc for regent in setup.regents)
    if setup.regents and opening.seats not in (None, players):
        clash = say(
            "The number of players in the set-up file is {n}. Leave out --seats.", n=players
        )
        raise Refusal(clash)
    if (size := len(setup.provinces)) and opening.size not in (None, size):
        clash = say("The number of provinces in the set-up file is {n}. Leave out --size.", n=size)
        raise Refusal(clash)


def _invent(setup: Setup, opening: Opening, tables: Tables, chance: Random) -> Setup:
    seats = opening.seats or min(_SEATS, opening.size or _SEATS)
    regents = setup.regents or invent_regents(seats, chance)
    size = opening.size or len(regents) * _PROVINCES_PER_SEAT
    if size < len(regents):
        crowded = say(
            "Each regent begins with land of his own, so the map needs at least {n} provinces.",
            n=len(regents),
        )
        raise Refusal(crowded, "B-PROV-02")
    return with_a_map(structs.replace(setup, regents=regents), size, tables, chance)


def _arm(state: State, asked: int | None, usual: int) -> None:
    """A regent with no units listed gets an army where he is, and its archers man the walls."""
    listed = Counter(unit.owner for unit in state.units.values())
    manned = {unit.province for unit in state.units.values() if unit.garrison}
    for id, regent in state.regents.items():
        wanted = None if regent.is_npc else asked
        if listed[id] and wanted not in (None, listed[id]):
            clash = say(
                "The set-up file gives {regent} another number of units. Leave out --units.",
                regent=regent.name,
            )
            raise Refusal(clash)
        if listed[id]:
            continue
        home = state.realms[id].location
        land = state.provinces[home]
        for kind in islice(cycle(_ARMY), usual if wanted is None else wanted):
            unit = state.units[enlist(state, id, kind, home)]
            if kind == "archers" and land.castle and land.ruler == id and home not in manned:
                unit.garrison = True
                manned.add(home)
