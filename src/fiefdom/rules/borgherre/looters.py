"""Mercenaries who go unpaid, or take their dismissal badly (B-UPK-02, B-ACT-10, B-R-21)."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.council import Council, ask, name, onlookers, place
from fiefdom.rules.borgherre.state import OUTLAWS
from fiefdom.rules.borgherre.troops import change_sides, remove


class MercenariesQuit(Event):
    regent: Words
    unit: Words
    province: str
    looting: bool

    def tell(self) -> Text:
        if self.looting:
            return self.filling(
                say("{unit}, lately in the pay of {regent}, set to looting {province}.")
            )
        return self.filling(
            say("{unit}, lately in the pay of {regent}, march away from {province}.")
        )


def turn_to_looting(step: Council, id: str, rule: str) -> None:
    unit = step.state.units[id]
    who, where = words.unit_name(unit), place(step, unit.province)
    prompt = say("{unit} are out of pay in {province}. What do they do?", unit=who, province=where)
    question = ask(step, REFEREE, "looters", "B-R-21", prompt)
    looting = step.choose(question, {"loot": True, "leave": False}, "loot")
    gone = MercenariesQuit(name(step, unit.owner), who, where, looting)
    step.record(rule, gone, to=onlookers(step, unit.province))
    if looting:
        step.state.units[change_sides(step, id, OUTLAWS)].looting = True
    else:
        remove(step, id)
