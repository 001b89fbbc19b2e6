"""The action `espionage` (B-R-33)."""

from collections.abc import Iterator
from typing import Literal

from fiefdom.core.events import Event
from fiefdom.core.sums import minus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.actions.diplomacy import treaty_text
from fiefdom.rules.borgherre.calls import call
from fiefdom.rules.borgherre.checks import Undertaking, attempt, is_thwarted_by_honesty
from fiefdom.rules.borgherre.council import Action, Council, name, only, place
from fiefdom.rules.borgherre.phrases import Extra, ProvinceId, Speech
from fiefdom.rules.borgherre.state import Plot, Unit

Aim = Literal["troops", "treaties", "plots"]

_EXPOSED_AT = -10
_TRAIL_TURNS = 4


class Learnt(Event):
    province: str
    findings: list[Words]

    def tell(self) -> Text:
        if self.findings:
            return self.filling(say("Word from {province}: {findings}."))
        return self.filling(say("Word from {province}: there is nothing of the kind to find."))


def inform(step: Council, actor: str, province: str, aim: Aim) -> None:
    if not step.is_rehearsal:
        learnt = Learnt(place(step, province), list(_findings(step, actor, province, aim)))
        step.record("B-ACT-31", learnt, to=only(step, actor))


def _findings(step: Council, actor: str, province: str, aim: Aim) -> Iterator[Words]:
    state = step.state
    if aim == "troops":
        yield from (_sighting(step, unit) for unit in realm.units_in(state, province).values())
    elif aim == "treaties":
        ruler = state.provinces[province].ruler
        yield from (
            treaty_text(state, treaty) for treaty in state.treaties if ruler in treaty.parties
        )
    else:
        for plot in state.plots:
            if (
                plot.province == province
                and plot.spy != actor
                and plot.turn > state.turn - _TRAIL_TURNS
            ):
                yield say(
                    "{regent} sent spies in quarter {n}", regent=name(step, plot.spy), n=plot.turn
                )


def _sighting(step: Council, unit: Unit) -> Text:
    seen = say("{owner}'s {unit}", owner=name(step, unit.owner), unit=words.unit_name(unit))
    notes: list[Words] = [say("in the castle")] if unit.garrison else []
    notes += [words.hits(unit.hits)] if unit.hits else []
    if unit.came_from:
        notes.append(say("come from {province}", province=place(step, unit.came_from)))
    if unit.goal:
        notes.append(say("bound for {province}", province=place(step, unit.goal)))
    return say("{unit} ({notes})", unit=seen, notes=notes) if notes else seen


class SpyExposed(Event):
    regent: Words
    province: str
    says = say("A spy is caught in {province}, and confesses to serving {regent}.")


def _succeeds(step: Council, actor: str, province: str, what: Text, extra_rp: int) -> bool:
    state = step.state
    master = realm.controller(state, province)
    dc = [
        minus(realm.level(state, province), say("province level")),
        minus(realm.level_of(state, province, "guild", actor), say("for the guild")),
    ]
    terms = step.tables.actions.espionage
    deed = Undertaking(actor, what, "B-ACT-30", terms, province, dc, extra_rp=extra_rp)
    if is_thwarted_by_honesty(step, deed):
        return False
    margin = attempt(step, deed)
    state.plots[:] = [plot for plot in state.plots if plot.turn > state.turn - _TRAIL_TURNS]
    state.plots.append(Plot(actor, province, state.turn))
    if margin <= _EXPOSED_AT:
        exposed = SpyExposed(name(step, actor), place(step, province))
        step.record("B-ACT-32", exposed, to=only(step, actor, master))
    return margin >= 0


class Spy(Action, frozen=True):
    """Learn of the troops in a province, its ruler's treaties, or who has spied there of late."""

    phrasings = ("spy on {aim} in {province} [with|spending] [{rp} rp]",)
    rule = "B-ACT-30"
    example = "spy on troops in Åsland +4 rp"
    aim: Aim
    province: ProvinceId
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        what = say("spy in {province}", province=place(step, self.province))
        if _succeeds(step, actor, self.province, what, self.rp):
            inform(step, actor, self.province, self.aim)


class Intrigue(Action, frozen=True):
    """Any other secret work: unrest, murder, a rescue, a message. The referee says what follows."""

    phrasings = ("intrigue {plot} in {province} [with|spending] [{rp} rp]",)
    rule = "B-ACT-31"
    example = 'intrigue "Free the hostages from the tower" in Åsland'
    plot: Speech
    province: ProvinceId
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        where = place(step, self.province)
        what = say("carry out “{plot}” in {province}", plot=self.plot, province=where)
        if _succeeds(step, actor, self.province, what, self.rp):
            facts = say(
                "The spies of {regent} manage to {what}.", regent=name(step, actor), what=what
            )
            call(step, "B-R-33", facts, only(step, actor))
