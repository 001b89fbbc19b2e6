"""Rituals on the realm sheet."""

from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import troops, words
from fiefdom.rules.borgherre.rituals.lore import spell_name
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.state import ACTION_ROUNDS, LOYALTY, View


def spell_lines(view: View) -> list[Words]:
    return [_line(view, spell) for spell in view.spells if spell.provinces or spell.units]


def _line(view: View, spell: Spell) -> Text:
    ritual = spell_name(spell.ritual)
    if spell.ritual == "shield":
        ritual = say("Shield of {rp} RP", rp=max(spell.provinces.values(), default=0))
    if spell.caster:
        caster = words.owner_name(view, spell.caster)
        ritual = say("{ritual}, cast by {caster},", ritual=ritual, caster=caster)
    provinces: list[Words] = [view.provinces[id].name for id in spell.provinces]
    if spell.ahead:
        return say(
            "{ritual} has struck {provinces}, and moves on to {ahead}.",
            ritual=ritual,
            provinces=provinces,
            ahead=[view.provinces[id].name for id in spell.ahead],
        )
    if spell.ends is None:
        return say(
            "{ritual} has struck {provinces}, and is spreading.", ritual=ritual, provinces=provinces
        )
    # A unit that was blessed for another regent may have marched out of sight.
    units = troops.unit_names(view, (id for id in spell.units if id in view.units))
    return say(
        "{ritual} lies on {targets} until {end}.",
        ritual=ritual,
        targets=provinces or units or say("troops out of sight"),
        end=_end(*spell.ends),
    )


def _end(turn: int, phase: int) -> Text:
    if phase == LOYALTY:
        return say("the end of quarter {turn}", turn=str(turn))
    if phase in ACTION_ROUNDS:
        month = ACTION_ROUNDS.index(phase) + 1
        return say("the end of month {month} of quarter {turn}", month=month, turn=str(turn))
    return say("the end of phase {phase} of quarter {turn}", phase=phase, turn=str(turn))
