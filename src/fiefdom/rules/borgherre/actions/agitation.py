"""The action `agitate`."""

from typing import Literal

from fiefdom.core.events import Event
from fiefdom.core.sums import plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import loyalty, realm, words
from fiefdom.rules.borgherre.checks import Undertaking, attempt, is_thwarted_by_honesty
from fiefdom.rules.borgherre.council import Action, Council, name, only, place
from fiefdom.rules.borgherre.land import shift_loyalty
from fiefdom.rules.borgherre.phrases import Extra, ProvinceId
from fiefdom.rules.borgherre.state import Shift, State
from fiefdom.rules.borgherre.tables import Tables

_FOR_TWO_GRADES = 10


def levels_above_the_law(state: State, tables: Tables, regent: str, province: str) -> int:
    law = realm.level_of(state, province, "law", regent)
    law += loyalty.troops_as_law(state, tables, regent, province)
    return max(0, realm.level(state, province) - law)


class Agitated(Event):
    regent: Words
    province: str
    grades: int

    def tell(self) -> Text:
        by = words.grades(abs(self.grades))
        if self.grades > 0:
            return self.filling(
                say("{regent} wins hearts in {province}, worth {by} of loyalty."), by=by
            )
        return self.filling(
            say("{regent} sows discontent in {province}, worth {by} of loyalty."), by=by
        )


class Agitate(Action, frozen=True):
    """Shift a province's loyalty at phase 8: up in your own and down in another's, unless you say.

    Each extra GB lowers the DC by one.
    """

    phrasings = (
        "agitate [{direction}] in {province} [{gb} gb] [with|spending] [{rp} rp]",
        "agitate [in] {province} [{direction}] [{gb} gb] [with|spending] [{rp} rp]",
    )
    rule = "B-ACT-15"
    example = "agitate up in Nordmark +1 gb +2 rp"
    province: ProvinceId
    direction: Literal["up", "down"] | None = None
    gb: Extra = 0
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        state, province = step.state, self.province
        master = realm.controller(state, province)
        upward = master == actor if self.direction is None else self.direction == "up"
        gap = levels_above_the_law(state, step.tables, actor, province)
        deed = Undertaking(
            actor,
            say("agitate in {province}", province=place(step, province)),
            self.rule,
            step.tables.actions.agitate,
            province,
            dc=[plus(gap, say("for levels above the law"))],
            extra_gb=self.gb,
            extra_rp=self.rp,
            against=master,
        )
        if is_thwarted_by_honesty(step, deed) or (margin := attempt(step, deed)) < 0:
            return
        grades = (2 if margin >= _FOR_TWO_GRADES else 1) * (1 if upward else -1)
        agitated = Agitated(name(step, actor), place(step, province), grades)
        step.record("B-ACT-16", agitated, to=only(step, actor))
        if step.tables.options.agitate_immediate:
            shift_loyalty(step, province, grades, "B-R-25")
        else:
            state.shifts.append(Shift(province, grades, "agitation", actor))
