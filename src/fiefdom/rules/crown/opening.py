"""A new game: the referee's set-up, with a court and a map invented where it gives none."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from random import Random

from msgspec import structs

from fiefdom.core.files import shaped
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import Opening
from fiefdom.core.text import say
from fiefdom.rules.crown.mapped import Survey
from fiefdom.rules.crown.setup import (
    Founding,
    Kingdom,
    Modifier,
    Player,
    Power,
    Province,
    Setup,
    Structure,
    Unit,
)
from fiefdom.rules.crown.state import State
from fiefdom.rules.crown.tables import Tables

_SEATS, _PROVINCES = 6, 5
_KINGDOM = "Aldermark"
_COURT = "Heath Ochita Maren Corvin Isolde Tancred Sable Wystan Oriel Bram Thessaly Jorund"
_LANDS = "Heartland Northmarch Greyfen Amberdowns Frostvale Westholt Redmoor Stonereach"
_POWERS = (
    ("Hill Clans", "Clan Warband"),
    ("Marsh Reavers", "Reaver Crew"),
    ("Free Companies", "Sellsword Troop"),
    ("Ice Trolls", "Troll Tribe"),
    ("Forest Outlaws", "Outlaw Band"),
    ("Horse Lords", "Lancer Wing"),
)


def begin(opening: Opening, tables: Tables, chance: Random) -> State:
    setup = shaped(opening.setup or {}, Setup, say("The set-up file"))
    for asked, listed, what in (
        (opening.seats, setup.players, say("players")),
        (opening.size, setup.provinces, say("provinces")),
    ):
        if asked and listed and asked != len(listed):
            clash = say(
                "The set-up file lists {n} {what}, not {asked}.",
                n=len(listed),
                what=what,
                asked=asked,
            )
            raise Refusal(clash)
    if not setup.players:
        court = islice(_endless(_COURT.split()), opening.seats or _SEATS)
        setup = structs.replace(setup, players=[Player(name) for name in court])
    if opening.map:
        setup = Survey(setup, opening.map, tables, chance).setup(_KINGDOM, _POWERS)
    if not setup.kingdoms:
        setup = structs.replace(setup, kingdoms=[Kingdom(_KINGDOM)])
    if not setup.provinces:
        setup = _with_a_map(setup, opening.size or _PROVINCES, chance)
    if opening.units is not None:
        setup = _armed(setup, opening.units)
    try:
        return Founding(setup, tables).state
    except Refusal as refusal:
        raise Refusal(say("The set-up file: {why}", why=refusal.reason)) from None


def _endless(names: list[str]) -> Iterator[str]:
    yield from names
    yield from (f"{name} {n}" for n in count(2) for name in names)


def _with_a_map(setup: Setup, size: int, chance: Random) -> Setup:
    """The capital, ringed by wild provinces. Every fourth is distant and bitterly cold."""
    lands = list(islice(_endless(_LANDS.split()), size))
    provinces, powers = [Province(lands[0])], list(setup.powers)
    structures, units, modifiers = list(setup.structures), list(setup.units), list(setup.modifiers)
    for at, land in enumerate(lands[1:]):
        power, warband = _POWERS[at % len(_POWERS)]
        distant = at % 4 == 3
        inward = lands[0] if at < 3 else lands[at - 2]
        parcels = {power: chance.randint(7, 12)}
        provinces.append(Province(land, [inward, lands[at]], parcels, distant=distant))
        if at % 2:
            revenue = Fraction(chance.randint(2, 4))
            structures.append(Structure(f"{land} Market", "market", power, revenue, land))
        if distant:
            modifiers.append(Modifier(land, "bitter cold", -1, sparing=[power]))
        if at < len(_POWERS):
            powers.append(Power(power, land, chance.randint(3, 8)))
            units.append(Unit(power, warband, count=chance.randint(2, 3)))
    return structs.replace(
        setup,
        provinces=provinces,
        powers=powers,
        structures=structures,
        units=units,
        modifiers=modifiers,
    )


def _armed(setup: Setup, units: int) -> Setup:
    """Every seat starts with so many regiments, and with the right to keep them."""
    players = [
        structs.replace(player, rank="noble") if units and player.rank == "commoner" else player
        for player in setup.players
    ]
    armies = [Unit(player.name, count=units) for player in players]
    return structs.replace(setup, players=players, units=[*setup.units, *armies])
