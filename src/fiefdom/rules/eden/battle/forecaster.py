"""The odds of a battle between two armies as they are described."""

import re
from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import Annotated, Any, get_args

from msgspec import Meta

from fiefdom.core.battle_odds import Runs, reckoning, units_in
from fiefdom.core.calculators import Calculator, Request, Toil
from fiefdom.core.chances import Sample
from fiefdom.core.foresight import Clash, Result
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.army import designer
from fiefdom.rules.eden.battle import sides
from fiefdom.rules.eden.battle.dice import ThrowawayDice
from fiefdom.rules.eden.battle.lineup import draw_up
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.state import Court, Fort, Land, Realm, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Training, UnitType

_MOST_UNITS = 200
_FIELD = "0101"
_SIDES = "attacker", "defender"
_FILLERS = ("with", "and", "in", "a")

Army = Annotated[
    tuple[str, ...], Meta(examples=["6 infantry with medium armour and shield, 2 elite cavalry"])
]


class Battle(Request, frozen=True):
    """With a `fort` it is an assault, and all the defenders are behind its walls."""

    attacker: Army
    defender: Army
    terrain: str = "plains"
    fort: str = ""
    runs: Runs = 1000


def _parts(tables: Tables) -> dict[str, tuple[str, str]]:
    """Each word that can describe a unit, with the field of `Design` that it sets, and to what."""
    units = tables.units
    fields: dict[str, Iterable[str]] = {
        "race": tables.races,
        "training": get_args(Training),
        "type": get_args(UnitType),
        "subtype": units.subtypes,
        "creature": tables.creatures,
    }
    gear = [*units.weapons, *(f"{a}_armour" for a in units.armour), "shield", "bows", *units.feats]
    parts = {key: ("gear", key) for key in gear}
    return parts | {key: (field, key) for field, keys in fields.items() for key in keys}


def design_of(described: str, tables: Tables) -> Design:
    """What is not said is as for bare Regular infantry. Archers come with their bows."""
    parts = _parts(tables)
    known = {key.removesuffix("s"): part for key, part in parts.items()}
    words = [word for word in re.findall(r"[^\W_]+", described) if word not in _FILLERS]
    chosen: dict[str, Any] = {}
    gear = []
    while words:
        # The longest first, so that "aerial cavalry" is one type.
        starts = ((n, "_".join(words[:n]).removesuffix("s")) for n in (4, 3, 2, 1))
        length, key = next(((n, key) for n, key in starts if key in known), (0, ""))
        if not length:
            raise Refusal(unknown(say("part of a unit"), words[0], parts), "E-UNIT-03")
        (field, value), words = known[key], words[length:]
        if field == "gear":
            gear.append(value)
        elif chosen.setdefault(field, value) != value:
            both = say("A unit cannot be both {one} and {other}.", one=chosen[field], other=value)
            raise Refusal(both, "E-UNIT-03")
    chosen.setdefault("race", next(iter(tables.races)))
    design = designer.equipped(
        Design(**chosen, bows=chosen.get("subtype") == "archers"), gear, tables
    )
    designer.vet(design, tables, "cultured")
    return design


def _known(what: Text, typed: str, known: Collection[str]) -> str:
    if (key := typed.replace(" ", "_")) not in known:
        raise Refusal(unknown(what, typed, known))
    return key


def meeting_of(asked: Battle, tables: Tables) -> tuple[State, sides.Meeting]:
    terrain = _known(say("terrain"), asked.terrain, tables.terrains)
    state = State("even_columns", {_FIELD: Land(terrain)}, week=1)
    for side, army in zip(_SIDES, (asked.attacker, asked.defender), strict=True):
        state.realms[side], state.courts[side] = Realm(side), Court()
        described = list(units_in(army, _MOST_UNITS))
        designs = {each: design_of(each, tables) for each in dict.fromkeys(described)}
        for each in described:
            unit = troops.enlist(state, side, "unit", designs[each], _FIELD)
            unit.arrived = 1 if side == "attacker" else 0
    attackers, defenders = (list(state.troops.of(side)) for side in _SIDES)
    if asked.fort:
        fort = Fort(_known(say("fortification"), asked.fort, tables.fortifications), "defender")
        meeting = sides.at_the_walls(state, _FIELD, attackers, {u.id: fort for u in defenders})
    else:
        meeting = sides.in_the_field(state, _FIELD, [*attackers, *defenders], {})
    assert meeting is not None
    return state, meeting


def rematch(asked: Battle, tables: Tables, seed: str = "") -> Callable[[int], Clash]:
    """Fights the battle afresh at each call."""
    state, meeting = meeting_of(asked, tables)
    lineup, dice = draw_up(state, tables, meeting), ThrowawayDice(Random(seed))

    def once(_: int) -> Clash:
        outcome = lineup.fight(tables, dice)
        holders, dead = outcome.holders, dict.fromkeys(_SIDES, 0)
        for entrant, fighter in zip(lineup.entrants, outcome.fighters, strict=True):
            dead[fighter.realm] += meeting.kills(
                entrant.unit.id, fighter.realm, fighter.left, holders
            )
        result: Result = "win" if "attacker" in holders else "loss" if holders else "tie"
        return Clash(result, dead["attacker"], dead["defender"])

    return once


def _forecast(asked: Battle, tables: Tables) -> Toil:
    once = rematch(asked, tables)
    assumed = say(
        "All units are fresh, with no formation, spell or bonus of government. The defender was "
        "there first, and nobody withdraws. Losses are the killed, before any are recovered."
    )
    return lambda stop: reckoning(Sample.drawn(once, asked.runs, stop), assumed, "E-SUP-23")


FORECASTER: Calculator[Tables] = Calculator(
    say("The chance to win a battle, and the losses to expect."), Battle, _forecast
)
