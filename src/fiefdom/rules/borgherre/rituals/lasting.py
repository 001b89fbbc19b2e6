"""What rituals do as time passes: they begin, spread and end (B-R-82)."""

from collections.abc import Collection

from fiefdom.core.text import say
from fiefdom.rules.borgherre import realm, troops
from fiefdom.rules.borgherre.council import Council, name, onlookers, only, place
from fiefdom.rules.borgherre.land import change_level, lower_castle
from fiefdom.rules.borgherre.rituals.casting import is_shielded, show
from fiefdom.rules.borgherre.rituals.lore import RULES, spell_name
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.rituals.sources import places
from fiefdom.rules.borgherre.state import ACTION_ROUNDS, LOYALTY, State


def after_turns(state: State, turns: int) -> tuple[int, int]:
    return state.turn + turns, LOYALTY


def after_next_month(state: State) -> tuple[int, int]:
    later = [phase for phase in ACTION_ROUNDS if phase > state.phase]
    return (state.turn, later[0]) if later else (state.turn + 1, ACTION_ROUNDS[0])


def begin(state: State, spell: Spell) -> None:
    """It takes the place of the caster's earlier casting, unless that was longer or stronger."""
    for old in state.spells:
        same = (old.ritual, old.caster) == (spell.ritual, spell.caster)
        if not (same and old.ends and spell.ends and old.ends <= spell.ends):
            continue
        old.units = [id for id in old.units if id not in spell.units]
        for id, rp in spell.provinces.items():
            if spell.ritual != "shield" or rp >= old.provinces.get(id, 0):
                old.provinces.pop(id, None)
    state.spells.append(spell)
    forget_spent(state)


def forget_spent(state: State) -> None:
    def is_spent(spell: Spell) -> bool:
        if spell.ritual == "death_plague":
            return not (spell.provinces and spell.ahead)
        if spell.ritual == "conjure_castle":
            castles = (state.provinces[id].castle for id in spell.provinces)
            return not any(castle and castle.conjured for castle in castles)
        return not (spell.provinces or spell.units)

    state.spells[:] = [spell for spell in state.spells if not is_spent(spell)]


def before_phase(step: Council) -> None:
    """Called as each phase begins."""
    state = step.state
    for spell in list(state.spells):
        if spell.ritual == "conjure_castle" and spell.caster not in state.regents:
            end(step, spell)
        elif spell.ritual == "death_plague" and state.phase in ACTION_ROUNDS:
            _spread(step, spell)
    forget_spent(state)


def after_phase(step: Council) -> None:
    """Called as each phase ends, before the phase or turn moves on."""
    state = step.state
    for spell in list(state.spells):
        if spell.ends and spell.ends <= (state.turn, state.phase):
            end(step, spell)
    forget_spent(state)


def strike(step: Council, province: str) -> None:
    """B-R-89."""
    show(
        step, "B-RIT-08", say("A deadly plague strikes {province}.", province=place(step, province))
    )
    change_level(step, province, -1, say("the plague has killed many"), "B-R-89")


def _spread(step: Council, plague: Spell) -> None:
    """To the next province that it can reach from one where it has not been dispelled."""
    while plague.ahead:
        id = next(iter(plague.ahead))
        rp = plague.ahead.pop(id)
        if plague.provinces.keys().isdisjoint(step.state.provinces[id].neighbours):
            continue
        if is_shielded(step.state, id, plague.rp):
            what = say("A shield keeps the plague out of {province}.", province=place(step, id))
            show(step, "B-RIT-13", what, to=only(step, plague.caster))
        else:
            plague.provinces[id] = rp
            strike(step, id)
        return


def extent(state: State, spell: Spell) -> list[str]:
    """The provinces in which it can be dispelled."""
    stands_in = (state.units[id].province for id in spell.units)
    return list(dict.fromkeys([*spell.provinces, *spell.ahead, *stands_in]))


def end(step: Council, spell: Spell, within: Collection[str] | None = None) -> None:
    """Everywhere, or only `within` some provinces. Deaths, gold and lost levels stay (B-R-93)."""
    state = step.state
    where = [id for id in extent(state, spell) if within is None or id in within]
    for id in where:
        spell.ahead.pop(id, None)
        _release_units(step, spell, id)
    lifted = [id for id in where if spell.provinces.pop(id, None) is not None]
    if spell.ritual == "conjure_castle":
        for id in lifted:
            _unmake_castle(step, id, spell.levels)
    elif spell.ritual == "shield":
        if lifted:
            what = say("The shield over {provinces} is gone.", provinces=places(step, lifted))
            show(step, "B-RIT-13", what, to=only(step, spell.caster))
    elif free := [id for id in lifted if not realm.under(state, spell.ritual, id)]:
        what = say(
            "{ritual} ends in {provinces}.",
            ritual=spell_name(spell.ritual),
            provinces=places(step, free),
        )
        show(step, RULES[spell.ritual], what)


def _release_units(step: Council, spell: Spell, province: str) -> None:
    state = step.state
    here = [id for id in spell.units if state.units[id].province == province]
    spell.units = [id for id in spell.units if id not in here]
    if spell.ritual == "bless_army":
        still = {id for other in state.spells if other.ritual == "bless_army" for id in other.units}
        here = [id for id in here if id not in still]
    for owner in dict.fromkeys(state.units[id].owner for id in here):
        own = [id for id in here if id in state.units and state.units[id].owner == owner]
        names = troops.unit_names(state, own)
        if spell.ritual == "bless_army":
            what = say(
                "The blessing leaves {units} of {regent}.", units=names, regent=name(step, owner)
            )
            show(step, "B-RIT-18", what, to=only(step, owner, spell.caster))
            for id in own:
                state.units[id].blessed = False
            continue
        what = say(
            "In {province}, {regent} loses {units} as the magic ends.",
            province=place(step, province),
            regent=name(step, owner),
            units=names,
        )
        show(step, RULES[spell.ritual], what, to=onlookers(step, province))
        for id in own:
            troops.remove(step, id)


def _unmake_castle(step: Council, province: str, levels: int) -> None:
    castle = step.state.provinces[province].castle
    if castle and castle.conjured:
        castle.conjured = False
        lower_castle(step, province, levels)
        what = say("The conjured castle in {province} melts away.", province=place(step, province))
        show(step, "B-RIT-10", what)
