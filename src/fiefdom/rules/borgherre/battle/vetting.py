"""Turns a commander's answers into choices, or refuses them; and writes choices as answers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.battle import terms
from fiefdom.rules.borgherre.battle.answers import Aiming, MeetAttack, Posting, Siting
from fiefdom.rules.borgherre.battle.field import Fighter, Options, Postings
from fiefdom.rules.borgherre.battle.ground import (
    AREA_NAMED,
    AREA_NAMES,
    BARRIERS,
    CAMP,
    COLUMNS,
    DEFENDER,
    HOME_ROW,
    Landmark,
    Placed,
)
from fiefdom.rules.borgherre.battle.herald import Herald, title_of
from fiefdom.rules.borgherre.battle.tactician import Aims, Onset, Stand, Targets

T = TypeVar("T")


def titles(fighters: Iterable[Fighter]) -> list[Words]:
    return [fighter.title for fighter in fighters]


def ids(fighters: Iterable[Fighter]) -> tuple[str, ...]:
    return tuple(fighter.id for fighter in fighters)


def _listed(choices: Mapping[Fighter, T]) -> list[tuple[str, T | None]]:
    """Units with the same area or target stand together, and only the last of them names it."""
    listed: list[tuple[str, T | None]] = []
    for choice in dict.fromkeys(choices.values()):
        *first, last = (fighter.id for fighter, own in choices.items() if own == choice)
        listed += [*((id, None) for id in first), (last, choice)]
    return listed


def as_postings(postings: Postings) -> tuple[Posting, ...]:
    return tuple(
        Posting(id, None if to is None else AREA_NAMES[to]) for id, to in _listed(postings)
    )


def as_aimings(aims: Aims) -> tuple[Aiming, ...]:
    return tuple(Aiming(id, target.id if target else None) for id, target in _listed(aims))


def _shared(
    listed: Sequence[tuple[str | None, T | None]], lacking: Text
) -> list[tuple[str | None, T]]:
    """The reverse of `_listed`."""
    filled: list[tuple[str | None, T]] = []
    choice = None
    for id, own in reversed(listed):
        if (choice := own or choice) is None:
            raise Refusal(lacking)
        filled.insert(0, (id, choice))
    # "All" comes last, so that it leaves out the units named after it too.
    return sorted(filled, key=lambda each: each[0] is None)


def among(herald: Herald, id: str, allowed: Sequence[Fighter], rule: str) -> Fighter:
    """The unit meant. "Infantry 1" is read as one's own, so an enemy of that name is tried too."""
    if found := [fighter for fighter in allowed if fighter.id == id]:
        return found[0]
    units = herald.step.state.units
    titled = {fighter.id: fighter.title for fighter in herald.field.roster}
    if unit := units.get(id):
        titled[id] = title_of(herald.step, unit)
        namesakes = [
            fighter
            for fighter in allowed
            if (other := units.get(fighter.id))
            and words.unit_name(other) == words.unit_name(unit)
            and unit.owner == herald.leaders[1 - fighter.side]
        ]
        if len(namesakes) == 1:
            return namesakes[0]
    reason = say(
        "{unit} cannot be chosen here. Choose among {allowed}.",
        unit=titled.get(id, id),
        allowed=titles(allowed) or say("no units"),
    )
    raise Refusal(reason, rule)


def several(
    herald: Herald, named: Iterable[str], allowed: Sequence[Fighter], rule: str
) -> list[Fighter]:
    return list(dict.fromkeys(among(herald, id, allowed, rule) for id in named))


def _once(fighter: Fighter, chosen: Mapping[Fighter, object], rule: str) -> None:
    if fighter in chosen:
        raise Refusal(say("{unit} is named twice. Name it once.", unit=fighter.title), rule)


def postings(herald: Herald, given: Iterable[Posting], options: Options, rule: str) -> Postings:
    """ "All" means those not named that can get there."""
    chosen: Postings = {}
    lacking = say("The last unit has no area. End the list with one, such as “to c2”.")
    for id, name in _shared([(each.unit, each.area) for each in given], lacking):
        area = AREA_NAMED[name]
        if id is None:
            able = [f for f in options if f not in chosen and area in (f.area, *options[f])]
            if not able:
                raise Refusal(say("No unit can go to {area}.", area=terms.area_name(area)), rule)
            chosen |= dict.fromkeys(able, area)
            continue
        fighter = among(herald, id, list(options), rule)
        _once(fighter, chosen, rule)
        if area != fighter.area and area not in options[fighter]:
            reason = say(
                "{unit} cannot go to {area}. The areas open to it: {areas}.",
                unit=fighter.title,
                area=terms.area_name(area),
                areas=terms.area_names(options[fighter]),
            )
            raise Refusal(reason, rule)
        chosen[fighter] = area
    return {fighter: area for fighter, area in chosen.items() if area != fighter.area}


def aims(herald: Herald, given: Iterable[Aiming], options: Targets, rule: str) -> Aims:
    chosen: Aims = {}
    lacking = say("The last unit has no target. End the list with “against” and an enemy unit.")
    for id, target_id in _shared([(each.unit, each.target) for each in given], lacking):
        if id is None:
            reachable = list(dict.fromkeys(t for targets in options.values() for t in targets))
            target = among(herald, target_id, reachable, rule)
            chosen |= {f: target for f in options if f not in chosen and target in options[f]}
        else:
            striker = among(herald, id, list(options), rule)
            _once(striker, chosen, "B-BAT-12")
            chosen[striker] = among(herald, target_id, options[striker], rule)
    return chosen


def sitings(given: Sequence[Siting], features: Sequence[Landmark]) -> list[Placed]:
    """B-R-60 and B-R-62."""
    if sorted(siting.feature for siting in given) != sorted(features):
        wanted: list[Words] = [terms.FEATURES[feature] for feature in features]
        raise Refusal(say("Place each of these once: {features}.", features=wanted), "B-R-60")
    placed = [Placed(siting.feature, AREA_NAMED[siting.area], siting.closed) for siting in given]
    if len({each.area for each in placed}) < len(placed):
        raise Refusal(say("Give each feature an area of its own."), "B-R-60")
    for each in placed:
        if not COLUMNS <= each.area < CAMP:
            raise Refusal(say("Features go in row 2 or row 3."), "B-R-60")
        if each.feature == "fort" and each.area not in HOME_ROW[DEFENDER]:
            raise Refusal(say("A fort goes in your home row, a3 to e3."), "B-R-60")
        if (each.feature in BARRIERS) != bool(each.closed):
            reason = say(
                "A cliff or a river closes one side, and no other feature does. "
                "Write it like “river at c2 closing north”."
            )
            raise Refusal(reason, "B-R-62")
    return placed


def stand(herald: Herald, given: Sequence[MeetAttack], onsets: list[Onset]) -> Stand:
    """B-BAT-06, B-BAT-08 and B-R-64."""
    riders = [fighter for onset in onsets for fighter in onset.may_evade]
    evading = several(herald, (id for each in given for id in each.evading), riders, "B-BAT-08")
    able = [fighter for onset in onsets for fighter in onset.unlocked if fighter not in evading]
    meeting = several(herald, (id for each in given for id in each.meeting), able, "B-BAT-06")
    for onset in onsets:
        needed = onset.needed(sum(fighter.area == onset.area for fighter in evading))
        if sum(fighter.area == onset.area for fighter in meeting) < needed:
            reason = plural(
                "At least {n} unit must meet the enemy in {area}.",
                "At least {n} units must meet the enemy in {area}.",
                needed,
                area=terms.area_name(onset.area),
            )
            raise Refusal(reason, "B-R-64")
    return Stand(meeting, evading)
