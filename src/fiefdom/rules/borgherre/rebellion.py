"""Rebels: how they gather, fight and are put down (B-LOY-12, B-LOY-13, B-R-30)."""

from fiefdom.core.events import Event
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.calls import call
from fiefdom.rules.borgherre.council import Council, name, place
from fiefdom.rules.borgherre.land import change_level, shift_loyalty
from fiefdom.rules.borgherre.state import GRADES, REBELS
from fiefdom.rules.borgherre.troops import enlist
from fiefdom.rules.borgherre.war.clashes import give_battle
from fiefdom.rules.borgherre.war.month import this_month


class RebelsGathered(Event):
    province: str
    count: int

    def tell(self) -> Text:
        rising = say("{province} rises in arms, with {army} of levies.")
        return self.filling(rising, army=words.units(self.count))


def gather_rebels(step: Council) -> None:
    state = step.state
    for id, land in state.provinces.items():
        seething = (
            land.loyalty == "rebellious" and not land.just_rose and realm.controller(state, id)
        )
        if seething and not realm.units_of(state, REBELS, id) and (size := realm.level(state, id)):
            for _ in range(size):
                enlist(state, REBELS, "levy", id)
            step.record("B-LOY-12", RebelsGathered(land.name, size))


def put_down(step: Council, province: str) -> None:
    """B-LOY-13, once the last of its rebels is gone."""
    to_weak = GRADES.index("weak") - GRADES.index(step.state.provinces[province].loyalty)
    shift_loyalty(step, province, to_weak, "B-LOY-13")
    change_level(step, province, -1, say("the rebellion is put down"), "B-LOY-13")


def fight_rebels(step: Council) -> None:
    """They attack the controller's troops in the field. Anybody else's must attack them."""
    state = step.state
    for province in dict.fromkeys(unit.province for unit in realm.units_of(state, REBELS).values()):
        hunter = this_month(step).attacks.get(province)
        afield = {unit.owner for unit in realm.in_the_field(state, province).values()}
        if (foe := realm.controller(state, province)) and foe in afield:
            winner = give_battle(step, province, REBELS, foe)
        elif (foe := hunter) and foe in afield:
            winner = give_battle(step, province, foe, REBELS)
        else:
            continue
        if not realm.units_of(state, REBELS, province):
            put_down(step, province)
        elif winner == REBELS:
            facts = say(
                "The rebels of {province} have beaten {regent}, and the revolt goes on.",
                province=place(step, province),
                regent=name(step, foe),
            )
            call(step, "B-R-30", facts, None)
