"""Rituals on the realm sheet."""

from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import troops, words
from fiefdom.rules.borgherre.rituals.lore import spell_name
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.state import ACTION_ROUNDS, LOYALTY, View


def spell_lines(view: View) -> list[Words]:
    return [_line(view, spell) for spell in view.spells if spell.provinces or spell.units]


def _line(view: View, spell: Spell) -> Text:
    effect = _effect(view, spell)
    if not spell.caster:
        return say("{effect}.", effect=effect)
    return say(
        "{effect} (cast by {regent}).", effect=effect, regent=words.owner_name(view, spell.caster)
    )


def _effect(view: View, spell: Spell) -> Text:
    ritual = spell_name(spell.ritual)
    provinces: list[Words] = [view.provinces[id].name for id in spell.provinces]
    if spell.ahead:
        ahead: list[Words] = [view.provinces[id].name for id in spell.ahead]
        return say(
            "{ritual} has struck {provinces}, and moves on to {ahead}",
            ritual=ritual,
            provinces=provinces,
            ahead=ahead,
        )
    if spell.ends is None:
        return say(
            "{ritual} has struck {provinces}, and is spreading", ritual=ritual, provinces=provinces
        )
    end = _end(*spell.ends)
    if spell.ritual == "conjure_castle":
        return say("The castle in {provinces} stands until {end}", provinces=provinces, end=end)
    if spell.ritual == "shield":
        rp = max(spell.provinces.values(), default=0)
        return say(
            "A shield of {rp} RP covers {provinces} until {end}",
            rp=rp,
            provinces=provinces,
            end=end,
        )
    # A unit that was blessed for another regent may have marched out of sight.
    units = troops.unit_names(view, (id for id in spell.units if id in view.units))
    if units and spell.ritual != "bless_army":
        return say("{units} will serve until {end}", units=units, end=end)
    targets = provinces or units or say("troops out of sight")
    return say("{ritual} lies on {targets} until {end}", ritual=ritual, targets=targets, end=end)


def _end(turn: int, phase: int) -> Text:
    if phase == LOYALTY:
        return say("the end of quarter {turn}", turn=str(turn))
    if phase in ACTION_ROUNDS:
        month = ACTION_ROUNDS.index(phase) + 1
        return say("the end of month {month} of quarter {turn}", month=month, turn=str(turn))
    return say("the end of phase {phase} of quarter {turn}", phase=phase, turn=str(turn))
