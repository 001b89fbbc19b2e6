"""Forcing another regent's holding, province or army to act (B-RIT-05, B-R-85)."""

from collections.abc import Callable
from typing import Literal

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import realm, troops, words
from fiefdom.rules.borgherre.actions.agitation import Agitate
from fiefdom.rules.borgherre.actions.contests import Contest
from fiefdom.rules.borgherre.calls import call
from fiefdom.rules.borgherre.council import Council, Deed, name, only, paid_for_by, place
from fiefdom.rules.borgherre.phrases import AnyUnitId, Count, ProvinceId, RegentId, Speech
from fiefdom.rules.borgherre.rituals import prices, targets
from fiefdom.rules.borgherre.rituals.casting import AIDS, Plan, _Casting, cast, costs, show
from fiefdom.rules.borgherre.rituals.sources import require_site, unseen_source
from fiefdom.rules.borgherre.state import OUTLAWS, HoldingKind
from fiefdom.rules.borgherre.war.declaration import declare


class ToAgitate(Clause, frozen=True):
    phrasings = ("agitate {direction}",)
    direction: Literal["up", "down"]


class ToContest(Clause, frozen=True):
    phrasings = ("contest {kind} of {owner}", "contest province")
    kind: Literal["law", "temple", "guild"] | None = None
    owner: RegentId | None = None


class ToInvade(Clause, frozen=True):
    phrasings = ("invade {province}",)
    province: ProvinceId


class ToDo(Clause, frozen=True):
    phrasings = ("do {deed}",)
    deed: Speech


def _require_another(actor: str, owner: str | None) -> str:
    if owner is None or owner == actor:
        raise Refusal(say("Only what belongs to another regent can be compelled."), "B-RIT-05")
    return owner


def _vet(step: Council, order: _Casting, plan: Plan, forced: Callable[[Council], None]) -> None:
    """Tries the forced order on a copy, so that one which cannot be obeyed costs nothing."""
    trial, caster = step.rehearsal(), plan.site.caster
    gb, rp = costs(step, order, plan)
    purse = trial.state.realms[caster]
    if gb.total > purse.gb or rp.total > purse.rp:
        return  # The casting refuses this itself.
    purse.gb -= gb.total
    purse.rp -= rp.total
    try:
        with paid_for_by(trial, caster):
            forced(trial)
    except Refusal as refusal:
        reason = say("The forced order could not be obeyed. {why}", why=refusal.reason)
        raise Refusal(reason, refusal.rule, sure=refusal.sure) from None


def _refer(step: Council, actor: str, owner: str, who: Text, deed: str) -> None:
    """Anything but agitating, contesting and invading is for the referee to allow and apply."""
    show(
        step,
        "B-R-85",
        say("A strange will takes hold of {who}.", who=who),
        to=only(step, actor, owner),
    )
    facts = say("{regent} compels {who} to “{deed}”.", regent=name(step, actor), who=who, deed=deed)
    call(step, "B-R-85", facts, only(step, actor, owner))


class CastCompel(_Casting, frozen=True):
    """Force another regent's holding or province to agitate or contest where it lies.

    It needs a check of 15, and costs 2 GB and 3 RP a level. You also pay for the forced action,
    which makes its usual roll. Anything else, written as “do "..."”, goes to the referee.
    """

    known_as = "Cast compel on a holding"
    phrasings = (
        "cast compel on {kind} of {owner} in {province} to {command}" + AIDS,
        "cast compel on {province} to {command}" + AIDS,
    )
    rule = "B-RIT-05"
    example = "cast compel on the temple of Bjørn in Utvik to agitate down"

    province: ProvinceId
    command: ToAgitate | ToContest | ToDo
    kind: HoldingKind | None = None
    owner: RegentId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        site = require_site(step, actor, "compel", self.province)
        owner = _require_another(actor, self.owner or realm.governor(step.state, self.province))
        who, level = self._asset(step, owner)
        plan = Plan(site, [prices.by_level(prices.rite_of(step.tables, "compel"), who, level)])
        if isinstance(self.command, ToDo):
            if cast(step, self, plan).targets:
                _refer(step, actor, owner, who, self.command.deed)
            return
        forced = self._forced(self.command)
        _vet(step, self, plan, lambda trial: forced.carry_out(trial, owner))
        if not cast(step, self, plan).targets:
            return
        what = say("A strange will takes hold of {who}.", who=who)
        show(step, self.rule, what, to=only(step, actor, owner))
        step.remark(say("then the forced action"))
        first = len(step.events)
        with paid_for_by(step, actor):
            forced.carry_out(step, owner)
        for event in step.events[first:]:
            # The caster sees what he has paid for.
            if event.audience and any(
                isinstance(each, Sum) and each.account.startswith(f"{actor}.")
                for each in event.workings
            ):
                event.audience = (*event.audience, actor)

    def _asset(self, step: Council, owner: str) -> tuple[Text, int]:
        state, province = step.state, place(step, self.province)
        if self.kind is None:
            return say("the province of {province}", province=province), realm.level(
                state, self.province
            )
        held = realm.holding(state, self.province, self.kind, owner)
        kind, regent = words.HOLDINGS[self.kind], name(step, owner)
        if held is None and self.kind == "source":
            raise unseen_source(step, self.province, self.rule)
        if held is None:
            reason = say(
                "{owner} has no {holding} in {province}.",
                owner=regent,
                holding=kind,
                province=province,
            )
            raise Refusal(reason, self.rule)
        who = say(
            "the {holding} of {owner} in {province}", holding=kind, owner=regent, province=province
        )
        return who, realm.holding_level(state, self.province, held)

    def _forced(self, command: ToAgitate | ToContest) -> Deed:
        if isinstance(command, ToAgitate):
            return Agitate(province=self.province, direction=command.direction)
        return Contest(province=self.province, kind=command.kind, owner=command.owner)


class CastCompelArmy(_Casting, frozen=True):
    """Force another regent's units to declare war and invade, in this month's war moves.

    It needs a check of 15, and costs 2 GB and 5 RP a unit. You also pay for their marching. A
    number takes the strongest that are not in a garrison, and is paid in full even if fewer are
    found. Anything else, written as “do "..."”, goes to the referee.
    """

    known_as = "Cast compel on troops"
    phrasings = (
        "cast compel on {units} to {command}" + AIDS,
        "cast compel on {count} unit(s) of {owner} in {province} to {command}" + AIDS,
    )
    rule = "B-RIT-05"
    example = "cast compel on 2 units of Bjørn in Utvik to invade Åsland"

    command: ToInvade | ToDo
    units: tuple[AnyUnitId, ...] = ()
    count: Count | None = None
    owner: RegentId | None = None
    province: ProvinceId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        owner, province, units = self._army(step, actor)
        site = require_site(step, actor, "compel", province)
        plan = Plan(site, [prices.compelled(step.tables, self.count or len(units))])
        if isinstance(self.command, ToInvade):
            goal = self.command.province
            enemy = _victim(step, owner, province, goal)
        if not cast(step, self, plan).targets:
            return
        if not units:
            what = say(
                "The ritual finds no such troops in {province}.", province=place(step, province)
            )
            show(step, self.rule, what, to=only(step, actor))
            return
        names = troops.unit_names(step.state, units)
        who = say("{owner}'s {unit}", owner=name(step, owner), unit=names)
        if isinstance(self.command, ToDo):
            _refer(step, actor, owner, who, self.command.deed)
            return
        if realm.are_friends(step.state, owner, enemy):
            what = say("No magic can turn {who} against an ally.", who=who)
            show(step, "B-R-85", what, to=only(step, actor))
            return
        what = say("A strange will drives {who} against {goal}.", who=who, goal=place(step, goal))
        show(step, self.rule, what, to=only(step, actor, owner))
        declare(step, owner, enemy)
        for id in units:
            unit = step.state.units[id]
            unit.goal, unit.compelled_by, unit.garrison = goal, actor, False

    def _army(self, step: Council, actor: str) -> tuple[str, str, list[str]]:
        state = step.state
        if self.owner and self.province:
            there = realm.units_of(state, self.owner, self.province)
            afield = targets.strongest(
                step, [id for id, unit in there.items() if not unit.garrison]
            )
            return _require_another(actor, self.owner), self.province, afield[: self.count]
        units = list(dict.fromkeys(self.units))
        owner, *others = {targets.in_sight(step, actor, id, self.rule).owner for id in units}
        if others:
            raise Refusal(say("The units must all belong to one regent."), self.rule)
        _require_another(actor, owner if owner in state.regents else None)
        return owner, targets.together(step, units, self.rule), units


def _victim(step: Council, owner: str, start: str, goal: str) -> str:
    state = step.state
    enemy = realm.controller(state, goal) or OUTLAWS
    if enemy == owner:
        reason = say("The troops of {owner} cannot invade their own land.", owner=name(step, owner))
        raise Refusal(reason, "B-R-85", sure=False)

    def is_open(id: str) -> bool:
        """The land of the owner's allies is left out, since a refusal would give them away."""
        host = realm.controller(state, id) or OUTLAWS
        may_enter = host in (owner, enemy) or realm.at_war(state, owner, host)
        return may_enter and realm.is_passable(state, step.tables, id)

    if realm.way(state, start, goal, is_open) is None:
        reason = say(
            "They have no way from {start} to {goal} through their own and their enemies' land.",
            start=place(step, start),
            goal=place(step, goal),
        )
        raise Refusal(reason, "B-R-85", sure=False)
    return enemy
