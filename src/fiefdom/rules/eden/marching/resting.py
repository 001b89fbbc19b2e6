"""Healing."""

from collections import defaultdict
from collections.abc import Sequence

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.council import Season, only, place
from fiefdom.rules.eden.marching.events import WoundsHealed
from fiefdom.rules.eden.sieges import investment
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import WILD


def heal(season: Season) -> None:
    """E-SUP-31. Only the last wound's healing is reported."""
    state = season.state
    camps: dict[tuple[str, Hex], list[Unit]] = defaultdict(list)
    for unit in state.units.values():
        if unit.wounds and not unit.aboard and unit.owner != WILD:
            camps[unit.owner, unit.hex].append(unit)
    for (realm, hex), wounded in sorted(camps.items()):
        wounded.sort(key=lambda unit: unit.id)
        bless(season, wounded)
        ruler = land.ruler(state, hex)
        is_home = ruler and realms.are_friends(state, realm, ruler)
        if is_home and not investment.is_besieged(state, hex):
            resting = [unit for unit in wounded if unit.wounds and unit.exerted < state.now]
            for unit in resting:
                unit.wounds = max(0, unit.wounds - season.tables.marching.healing)
            _report(season, [unit for unit in resting if not unit.wounds], "E-SUP-31")


def bless(season: Season, units: Sequence[Unit]) -> None:
    """A friend's Benign Aura heals units of one realm in its hex at once (E-SPELL-12)."""
    state, first = season.state, units[0]
    auras = land.spells_on(state, first.hex, "benign_aura")
    if any(realms.are_friends(state, first.owner, aura.caster) for aura in auras):
        wounded = [unit for unit in units if unit.wounds]
        for unit in wounded:
            unit.wounds = 0
        _report(season, wounded, "E-SPELL-12")


def _report(season: Season, units: Sequence[Unit], rule: str) -> None:
    if units:
        healed = WoundsHealed(troops.described(units), place(season, units[0].hex))
        season.record(rule, healed, to=only(season, units[0].owner))
