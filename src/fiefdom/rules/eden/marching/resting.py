"""Healing."""

from collections import defaultdict
from collections.abc import Sequence

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import Season, only, place
from fiefdom.rules.eden.marching.events import WoundsHealed
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.sieges import investment
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import WILD


def heal(season: Season) -> None:
    """E-SUP-31. Only the last wound's healing is reported."""
    state = season.state
    bless_all(season)
    camps: dict[tuple[str, Hex], list[Unit]] = defaultdict(list)
    for unit in state.units.values():
        if unit.wounds and not unit.aboard and unit.owner != WILD:
            camps[unit.owner, unit.hex].append(unit)
    for (realm, hex), wounded in sorted(camps.items()):
        wounded.sort(key=lambda unit: unit.id)
        ruler = land.ruler(state, hex)
        is_home = ruler and realms.are_friends(state, realm, ruler)
        if is_home and not investment.is_besieged(state, hex):
            resting = [unit for unit in wounded if unit.exerted < state.now]
            for unit in resting:
                unit.wounds = max(0, unit.wounds - season.tables.marching.healing)
            _report(season, hex, [unit for unit in resting if not unit.wounds], "E-SUP-31")


def bless_all(season: Season) -> None:
    for hex in sorted(season.state.enchantments):
        bless(season, hex)


def bless(season: Season, hex: Hex) -> None:
    """A Benign Aura on the hex heals its caster's friends there at once (E-SPELL-12)."""
    if any(land.spells_on(state := season.state, hex, "benign_aura")):
        bless_travellers(season, hex, [*troops.exposed(state, hex), *state.shipping.at(hex)])


def bless_travellers(season: Season, hex: Hex, passing: Sequence[Unit | Ship]) -> None:
    """The same, for those who only pass through."""
    state = season.state
    casters = [aura.caster for aura in land.spells_on(state, hex, "benign_aura")]
    for realm in sorted({each.owner for each in passing}):
        if any(realms.are_friends(state, realm, caster) for caster in casters):
            wounded = [each for each in passing if each.owner == realm and each.wounds]
            for each in wounded:
                each.wounds = 0
            _report(season, hex, sorted(wounded, key=lambda each: each.id), "E-SPELL-12")


def _report(season: Season, hex: Hex, whole: Sequence[Unit | Ship], rule: str) -> None:
    if whole:
        healed = WoundsHealed(troops.described(whole), place(season, hex))
        season.record(rule, healed, to=only(season, whole[0].owner))
