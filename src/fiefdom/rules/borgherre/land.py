"""Lasting changes to a province: its level, its loyalty, its castle and its ruler."""

from typing import get_args

from fiefdom.core.audience import Audience
from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Working
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, name, only, place
from fiefdom.rules.borgherre.state import GRADES, REBELS, Holding, HoldingKind, Loyalty, State


class LevelChanged(Event):
    province: str
    before: int
    level: int
    cause: Text
    says = say("{province} goes from level {before} to {level}: {cause}.")


class HoldingShrank(Event):
    owner: Words
    holding: Text
    province: str
    level: int
    says = say("The {holding} of {owner} in {province} has no room, and shrinks to level {level}.")


def change_level(step: Council, province: str, by: int, cause: Text, rule: str) -> None:
    """For good. Holdings that no longer fit give way, the largest and newest first (B-R-11)."""
    state, land = step.state, step.state.provinces[province]
    before, land.level = land.level, max(0, land.level + by)
    if land.level != before:
        step.record(rule, LevelChanged(land.name, before, land.level, cause))
    for kind in get_args(HoldingKind):
        while realm.room_for(state, province, kind) < 0:
            rivals = [h for h in realm.holdings_in(state, province) if h.kind == kind]
            largest = max(reversed(rivals), key=lambda held: held.level)
            largest.level -= 1
            owner = name(step, largest.owner)
            shrank = HoldingShrank(owner, words.HOLDINGS[kind], land.name, largest.level)
            step.record("B-R-11", shrank, to=witnesses(step, largest))


def is_certain(step: Council, province: str) -> bool:
    """False where a rehearsal has had to guess the roll of an earlier order."""
    return province not in step.memo.get("in doubt", ())


def require_holding(
    step: Council, owner: str, province: str, kind: HoldingKind, rule: str
) -> Holding:
    if held := realm.holding(step.state, province, kind, owner):
        return held
    reason = say(
        "You have no {holding} in {province}. Create one first.",
        holding=words.HOLDINGS[kind],
        province=place(step, province),
    )
    raise Refusal(reason, rule, sure=is_certain(step, province))


def remove_holding(state: State, province: str, held: Holding) -> None:
    state.holdings[province].remove(held)
    if not state.holdings[province]:
        del state.holdings[province]


def witnesses(step: Council, holding: Holding) -> Audience:
    """Sources are secret, and other holdings public."""
    return only(step, holding.owner) if holding.kind == "source" else None


class LoyaltyChanged(Event):
    province: str
    before: Loyalty
    loyalty: Loyalty

    def tell(self) -> Text:
        old, new = words.LOYALTIES[self.before], words.LOYALTIES[self.loyalty]
        if self.before == self.loyalty:
            return self.filling(say("Loyalty in {province} stays {new}."), new=new)
        return self.filling(
            say("Loyalty in {province} goes from {old} to {new}."), old=old, new=new
        )


class RebelsDispersed(Event):
    province: str
    says = say("The rebels of {province} go home.")


def shift_loyalty(step: Council, province: str, grades: int, rule: str, *why: Working) -> None:
    """At once. Rebels disperse when their province is no longer rebellious (B-R-30)."""
    land = step.state.provinces[province]
    before = land.loyalty
    land.loyalty = GRADES[max(0, min(len(GRADES) - 1, GRADES.index(before) + grades))]
    seen_by = only(step, realm.controller(step.state, province)) if land.loyalty == before else None
    step.record(rule, LoyaltyChanged(land.name, before, land.loyalty), *why, to=seen_by)
    if land.loyalty != "rebellious" and (rebels := realm.units_of(step.state, REBELS, province)):
        for id in rebels:
            del step.state.units[id]
        step.record("B-R-30", RebelsDispersed(place(step, province)))


def lower_castle(step: Council, province: str, levels: int) -> None:
    """For good, unlike a siege. Troops that it can no longer house take the field."""
    land = step.state.provinces[province]
    if castle := land.castle:
        castle.full, castle.level = max(0, castle.full - levels), max(0, castle.level - levels)
        if not castle.level:  # what a siege had left of it is gone (B-R-56)
            castle.besieger = None
        for id in realm.garrison(step.state, province)[castle.full if castle.level else 0 :]:
            step.state.units[id].garrison = False
        land.castle = castle if castle.full else None
