"""Realm spells, cast when there is need and the price is small beside the treasury."""

from collections.abc import Iterator

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.spells import guilds
from fiefdom.rules.eden.spells.arcane import CastWallOfBreezes
from fiefdom.rules.eden.spells.casting import Cast
from fiefdom.rules.eden.spells.divine import CastBenignAura, CastBountyOfHeaven, CastDivineArmy
from fiefdom.rules.eden.spells.druidic import (
    CastArmyOfTrees,
    CastForestOfThorns,
    CastMist,
    CastNaturalArmy,
)
from fiefdom.rules.eden.steward.desk import Desk

_NEAR = 2


def cast(desk: Desk) -> None:
    """The dearest spell that is called for, and one a season."""
    if desk.danger != "war":
        return
    offers = guilds.repertoire(desk.state, desk.tables, desk.id)
    for offer in sorted(offers, key=lambda offer: -offer.price):
        if not desk.can_indulge(offer.price):
            continue
        for spell in _called_for(desk, offer.caster.hex):
            if spell.spell == offer.spell and desk.give(spell(guild=offer.caster.hex)):
                return


def _called_for(desk: Desk, hex: Hex) -> Iterator[type[Cast]]:
    state = desk.state
    defenders, foes = troops.stationed(state, desk.id, hex), troops.strangers(state, desk.id, hex)
    seen = (unit for foe in desk.realm.wars for unit in state.troops.of(foe))
    is_menaced = any(land.distance(state, hex, unit.hex) <= _NEAR for unit in seen)
    if desk.realm.wars:
        yield from (CastArmyOfTrees, CastDivineArmy, CastNaturalArmy)
    if is_menaced:
        yield from (CastForestOfThorns, CastMist)
    if defenders and foes:
        yield CastBenignAura
    if any(unit.design.subtype == "artillery" for unit in foes):
        yield CastWallOfBreezes
    if defenders and hex in state.sieges:
        yield CastBountyOfHeaven
