"""The free actions `muster` and `disband`."""

from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Clause
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.checks import Undertaking, attempt, pay_for
from fiefdom.rules.borgherre.council import (
    Council,
    FreeAction,
    name,
    onlookers,
    place,
    require_governor,
)
from fiefdom.rules.borgherre.land import lower_castle, remove_holding, require_holding, witnesses
from fiefdom.rules.borgherre.looters import turn_to_looting
from fiefdom.rules.borgherre.phrases import Count, Extra, KindId, ProvinceId, Troops
from fiefdom.rules.borgherre.state import HoldingKind, Levy
from fiefdom.rules.borgherre.tables import Terms
from fiefdom.rules.borgherre.troops import enlist, has, pick, remove, unit_names


class Recruits(Clause, frozen=True):
    phrasings = ("[{count}] {kind}", "{count} unit(s) of {kind}")
    kind: KindId
    count: Count = 1


class Mustered(Event):
    regent: Words
    units: list[Words]
    province: str
    says = say("{regent} musters {units} in {province}.")


class LeviesRaised(Event):
    province: str
    says = say("With its people called to arms, {province} counts one level lower.")


class Muster(FreeAction, frozen=True):
    """Raise units in one province, up to its level in a turn. Mercenaries are not counted."""

    phrasings = (
        "muster|hire {recruits} in {province}",
        "recruit|train|raise {recruits} in {province}",
    )
    rule = "B-ACT-11"
    example = "muster 2 infantry and archers in Nordmark"
    recruits: tuple[Recruits, ...]
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        state, tables, province = step.state, step.tables, self.province
        require_governor(step, actor, province, "B-R-35")
        counted = self._within_limits(step, actor)
        prices = [
            plus(each.count * tables.unit(each.kind).price, _lot(each)) for each in self.recruits
        ]
        deed = Undertaking(actor, say("muster troops"), self.rule, Terms(), province, gb=prices)
        paid = pay_for(step, deed)
        kinds = [each.kind for each in self.recruits for _ in range(each.count)]
        raised = [enlist(state, actor, kind, province) for kind in kinds]
        state.realms[actor].mustered[province] = counted
        mustered = Mustered(name(step, actor), unit_names(state, raised), place(step, province))
        step.record(self.rule, mustered, *paid, to=onlookers(step, province))
        if levies := [id for id in raised if has(tables, state.units[id], "levy")]:
            state.provinces[province].levies.append(Levy(levies))
            step.record("B-ACT-13", LeviesRaised(place(step, province)))

    def _within_limits(self, step: Council, actor: str) -> int:
        """How many units the province will then have given this turn."""
        level, where = realm.level(step.state, self.province), place(step, self.province)
        counted = step.state.realms[actor].mustered.get(self.province, 0)
        already, scouts_only = counted, True
        for each in self.recruits:
            kind, called = step.tables.unit(each.kind), words.kind_name(each.kind)
            if "magical" in kind.traits:
                raise Refusal(say("{kind} come only from rituals.", kind=called), self.rule)
            if level < kind.min_level:
                reason = say(
                    "{kind} need a province of level {n}, and {province} counts as {level}.",
                    kind=called,
                    n=kind.min_level,
                    province=where,
                    level=level,
                )
                raise Refusal(reason, self.rule)
            if "mercenary" not in kind.traits:
                counted += each.count
                scouts_only &= "scouts" in kind.traits
        limit = max(level, scouts_only)
        if counted > max(limit, already):
            reason = say(
                "{province} can give {n} more this turn. Mercenaries are not counted.",
                province=where,
                n=max(0, limit - already),
            )
            raise Refusal(reason, "B-ACT-12")
        return counted


def _lot(recruits: Recruits) -> Text:
    return say("for {n} {kind}", n=recruits.count, kind=words.kind_name(recruits.kind))


class Disbanded(Event):
    regent: Words
    what: list[Words]
    province: str
    says = say("{regent} disbands {what} in {province}.")


class Disband(FreeAction, frozen=True):
    """Send units home. Each mercenary unit takes a roll, and loots the province if it fails."""

    phrasings = ("disband {units} [with|spending] [{rp} rp]",)
    rule = "B-ACT-09"
    example = "disband Levy 4 and Levy 5"
    units: Troops
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        state = step.state
        leaving = pick(state, actor, self.units, self.rule)
        hired = [id for id in leaving if has(step.tables, state.units[id], "mercenary")]
        if self.rp * len(hired) > state.realms[actor].rp:
            reason = say("The extra RP are paid for each mercenary unit, and you lack them.")
            raise Refusal(reason, "B-ACT-10", sure=False)
        quiet: dict[str, list[str]] = {}
        for id in leaving:
            if id in hired and not self._goes_quietly(step, actor, id):
                turn_to_looting(step, id, "B-ACT-10")
            else:
                quiet.setdefault(state.units[id].province, []).append(id)
        for province, units in quiet.items():
            gone = Disbanded(name(step, actor), unit_names(state, units), place(step, province))
            step.record(self.rule, gone, to=onlookers(step, province))
            for id in units:
                remove(step, id, disbanded=True)

    def _goes_quietly(self, step: Council, actor: str, id: str) -> bool:
        unit, terms = step.state.units[id], step.tables.actions.disband_mercenaries
        what = say("pay off {unit}", unit=words.unit_name(unit))
        deed = Undertaking(actor, what, "B-ACT-10", terms, unit.province, extra_rp=self.rp)
        return attempt(step, deed) >= 0


class Dismantle(FreeAction, frozen=True):
    """Give up a holding, or pull down a castle."""

    known_as = "Give up a holding or castle"
    phrasings = ("disband {holding} in {province}", "disband castle in {province}")
    rule = "B-ACT-09"
    example = "disband temple in Utvik"
    province: ProvinceId
    holding: HoldingKind | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        land, seen_by = step.state.provinces[self.province], None
        if self.holding:
            held = require_holding(step, actor, self.province, self.holding, self.rule)
            remove_holding(step.state, self.province, held)
            what = say("the {holding} holding", holding=words.HOLDINGS[self.holding])
            seen_by = witnesses(step, held)
        elif land.castle and land.ruler == actor and not land.conquest:
            lower_castle(step, self.province, land.castle.full)
            what = say("the castle")
        else:
            raise Refusal(say("You hold no castle in {province}.", province=land.name), self.rule)
        step.record(self.rule, Disbanded(name(step, actor), [what], land.name), to=seen_by)
