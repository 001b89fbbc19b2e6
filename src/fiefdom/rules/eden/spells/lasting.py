"""Spells from week to week."""

from collections import defaultdict

from fiefdom.core.audience import EVERYONE
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import realms
from fiefdom.rules.eden.council import Season, only, place
from fiefdom.rules.eden.spells import watch
from fiefdom.rules.eden.spells.records import Enchantment, Spell, spell_name
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.terms import WEEKS
from fiefdom.rules.eden.week import Week

Lying = list[tuple[Hex, Enchantment]]


class PortalFailing(Event):
    places: list[Words]
    says = say(
        "An end of the Portal between {places} has fallen. Until it closes, anyone can cross."
    )


class SpellEnded(Event):
    spell: str
    places: list[Words]
    says = say("{spell} passes from {places}.")


def end_week(season: Season, week: Week) -> None:
    """Raises Border Watch alarms, closes fallen Portals, and ends spells that have run out."""
    state = season.state
    lying = [(hex, each) for hex in sorted(state.enchantments) for each in state.enchantments[hex]]
    watch.keep(season, week)
    _shut_fallen_portals(season, lying)
    spent = [(hex, each) for hex, each in lying if each.ends is not None and each.ends <= state.now]
    end(season, spent, "E-R-15")
    for unit in state.units.values():
        if week.number == WEEKS:
            unit.emotion = unit.guided_to = None
        elif unit.guided_to == unit.hex:
            unit.guided_to = None


def end(season: Season, ending: Lying, rule: str) -> None:
    state = season.state
    told: defaultdict[tuple[Spell, str], list[Hex]] = defaultdict(list)
    for hex, enchantment in ending:
        state.enchantments[hex].remove(enchantment)
        if not state.enchantments[hex]:
            del state.enchantments[hex]
        told[enchantment.spell, "" if enchantment.is_public else enchantment.caster].append(hex)
    for (spell, secret_of), hexes in told.items():
        ended = SpellEnded(spell_name(spell), [place(season, hex) for hex in dict.fromkeys(hexes)])
        season.record(rule, ended, to=only(season, secret_of) if secret_of else EVERYONE)


def _shut_fallen_portals(season: Season, lying: Lying) -> None:
    state = season.state
    for hex, portal in lying:
        if not portal.leads_to or portal.ends is not None:
            continue
        ends = [hex, portal.leads_to]
        if any(_has_fallen(state, each, portal.caster) for each in ends):
            portal.ends = state.now + season.tables.spells.portal_closing
            if hex < portal.leads_to:
                season.record("E-SPELL-11", PortalFailing([place(season, each) for each in ends]))


def _has_fallen(state: State, hex: Hex, realm: str) -> bool:
    centre = state.centres.get(hex)
    if centre is None or centre.owner != realm:
        return True
    return any(not realms.are_friends(state, realm, other) for other in centre.occupiers)
