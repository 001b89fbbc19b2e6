"""The actions that make a realm grow: `rule`, and creating holdings, ley lines and routes."""

from functools import partial

from msgspec import structs

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Term, minus, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, trade, words
from fiefdom.rules.borgherre.actions.contests import end_contest
from fiefdom.rules.borgherre.checks import Undertaking, attempt
from fiefdom.rules.borgherre.council import (
    Action,
    Council,
    ask,
    name,
    only,
    place,
    require_governor,
)
from fiefdom.rules.borgherre.land import change_level, is_certain, require_holding, witnesses
from fiefdom.rules.borgherre.phrases import Extra, ProvinceId, RegentId
from fiefdom.rules.borgherre.state import Holding, HoldingKind, LeyLine, Route


class HoldingGrew(Event):
    regent: Words
    holding: Text
    province: str
    level: int

    def tell(self) -> Text:
        if self.level:
            return self.filling(
                say("{regent} raises the {holding} in {province} to level {level}.")
            )
        return self.filling(say("{regent} founds a {holding} holding in {province}, at level 0."))


def _grew(step: Council, province: str, held: Holding, rule: str) -> None:
    called = words.HOLDINGS[held.kind]
    grew = HoldingGrew(name(step, held.owner), called, place(step, province), held.level)
    step.record(rule, grew, to=witnesses(step, held))


class RuleUp(Action, frozen=True):
    """Raise a holding or a province by one level or, if it is contested, end the contest."""

    known_as = "Rule a holding or province"
    phrasings = (
        "rule {kind} in {province} [with|spending] [{rp} rp]",
        "rule [province] {province} [with|spending] [{rp} rp]",
        "rule {kind} holding in {province} [with|spending] [{rp} rp]",
        "raise {kind} in {province} [with|spending] [{rp} rp]",
    )
    rule = "B-ACT-33"
    example = "rule law in Bjørkøy +3 rp"
    province: ProvinceId
    kind: HoldingKind | None = None
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        if self.kind:
            self._rule_holding(
                step, require_holding(step, actor, self.province, self.kind, self.rule)
            )
        else:
            self._rule_province(step, actor)

    def _rule_holding(self, step: Council, held: Holding) -> None:
        where, called = place(step, self.province), words.HOLDINGS[held.kind]
        what = say("rule the {holding} in {province}", holding=called, province=where)
        terms = step.tables.actions.rule
        deed = Undertaking(held.owner, what, self.rule, terms, self.province, extra_rp=self.rp)
        if held.contested_by:
            if attempt(step, deed._replace(against=held.contested_by)) >= 0:
                end_contest(step, self.province, held)
            return
        if realm.room_for(step.state, self.province, held.kind) < 1:
            sure = is_certain(step, self.province)
            if held.kind == "source":
                full = say(
                    "The sources of {province} fill all that its level leaves.", province=where
                )
                raise Refusal(full, "B-PROV-05", sure=sure)
            full = say(
                "All such levels in {province} are taken. Its level must rise first.",
                province=where,
            )
            raise Refusal(full, "B-PROV-04", sure=sure)
        if attempt(step, deed._replace(rp=[_new_level(held.level)])) >= 0:
            held.level += 1
            _grew(step, self.province, held, self.rule)

    def _rule_province(self, step: Council, actor: str) -> None:
        require_governor(step, actor, self.province, "B-ACT-34")
        land, terms = step.state.provinces[self.province], step.tables.actions.rule
        what = say("rule {province}", province=land.name)
        deed = Undertaking(actor, what, "B-ACT-34", terms, self.province, extra_rp=self.rp)
        if land.contested_by:
            if attempt(step, deed._replace(against=land.contested_by)) >= 0:
                end_contest(step, self.province, None)
            return
        if land.level >= (most := step.tables.options.max_province_level):
            reason = say("No province can be ruled above level {n}.", n=most)
            raise Refusal(reason, "B-R-05", sure=is_certain(step, self.province))
        price = [_new_level(land.level)]
        deed = deed._replace(terms=structs.replace(terms, gb=0), gb=price, rp=price)
        if attempt(step, deed) >= 0:
            cause = say("it prospers under {regent}", regent=name(step, actor))
            change_level(step, self.province, 1, cause, "B-ACT-34")


def _new_level(level: int) -> Term:
    return plus(level + 1, say("for level {n}", n=level + 1))


class CreateHolding(Action, frozen=True):
    """Found a holding of level 0. Abroad, the ruler is asked whether he helps or hinders.

    A source is founded without his knowledge, unless you do it openly.
    """

    phrasings = (
        "create|found|establish {kind} [holding] in {province} [{openly:openly}] "
        "[with|spending] [{rp} rp]",
    )
    rule = "B-ACT-27"
    example = "create guild in Utvik"
    kind: HoldingKind
    province: ProvinceId
    rp: Extra = 0
    openly: bool = False

    def carry_out(self, step: Council, actor: str) -> None:
        state, province = step.state, self.province
        if realm.holding(state, province, self.kind, actor):
            reason = say("You have such a holding there. Rule it instead.")
            raise Refusal(reason, "B-R-10", sure=is_certain(step, province))
        called, ruler = words.HOLDINGS[self.kind], realm.governor(state, province)
        is_unseen = self.kind == "source" and not (self.openly or step.tables.options.open_table)
        if is_unseen or ruler == actor:
            ruler = None
        what = say(
            "found a {holding} holding in {province}",
            holding=called,
            province=place(step, province),
        )
        deed = Undertaking(
            actor,
            what,
            self.rule,
            step.tables.actions.create_holding,
            province,
            extra_rp=self.rp,
            against=ruler,
        )
        sway = partial(_rulers_hand, step, ruler, deed, province) if ruler else None
        margin = attempt(step, deed, sway)
        if ruler:
            step.remark(say("the ruler may move the DC by {n}", n=_weight(step, province)))
        if margin >= 0:
            held = Holding(self.kind, actor)
            state.holdings.setdefault(province, []).append(held)
            _grew(step, province, held, self.rule)


def _weight(step: Council, province: str) -> int:
    return max(1, realm.level(step.state, province))


def _rulers_hand(step: Council, ruler: str, deed: Undertaking, province: str) -> Term:
    """B-R-43."""
    prompt = say(
        "{regent} tries to {what}. Do you support it or oppose it?",
        regent=name(step, deed.actor),
        what=deed.what,
    )
    question = ask(
        step, ruler, "holdings", "B-R-43", prompt, proposer=deed.actor, province=province
    )
    sign = step.choose(question, {"neutral": 0, "support": -1, "oppose": 1}, "neutral")
    label = say("as the ruler opposes it") if sign > 0 else say("as the ruler supports it")
    return plus(sign * _weight(step, province), label)


class LeyLineForged(Event):
    regent: Words
    source: str
    end: str
    says = say("{regent} forges a ley line from {source} to {end}.")


class CreateLeyLine(Action, frozen=True):
    """Join one of your sources to any province, so that you can cast there."""

    phrasings = ("create ley line from {source} to {end} [with|spending] [{rp} rp]",)
    rule = "B-ACT-28"
    example = "create ley line from Trollskog to Nordmark"
    source: ProvinceId
    end: ProvinceId
    rp: Extra = 0

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, step: Council, actor: str) -> None:
        require_holding(step, actor, self.source, "source", "B-R-44")
        if self.end in (self.source, *realm.joined_to(step.state, actor, self.source)):
            reason = say("Name a province that the source does not reach yet.")
            is_known = is_certain(step, self.source) and is_certain(step, self.end)
            sure = self.source == self.end or is_known
            raise Refusal(reason, self.rule, sure=sure)
        ends = place(step, self.source), place(step, self.end)
        what = say("forge a ley line from {source} to {end}", source=ends[0], end=ends[1])
        terms = step.tables.actions.create_ley_line
        deed = Undertaking(actor, what, self.rule, terms, self.source, extra_rp=self.rp)
        if attempt(step, deed) >= 0:
            step.state.ley_lines.append(LeyLine(actor, self.source, self.end))
            step.record(self.rule, LeyLineForged(name(step, actor), *ends), to=only(step, actor))


class RouteOpened(Event):
    regent: Words
    route: Text
    says = say("{route} begins, in the hands of {regent}.")


class CreateRoute(Action, frozen=True):
    """Open a land route from one of your guilds to any guild, or a sea route.

    At the far end it uses your own guild or else the largest, unless you name a partner.
    """

    known_as = "Create trade route"
    phrasings = (
        "create [trade] route from {origin} to {end} [with {partner}] [with|spending] [{rp} rp]",
        "create sea [trade] route from|in {origin} [with|spending] [{rp} rp]",
        "create|establish [trade] route between {origin} and {end} [with {partner}] "
        "[with|spending] [{rp} rp]",
    )
    rule = "B-ACT-29"
    example = "create trade route from Nordmark to Utvik"
    origin: ProvinceId
    end: ProvinceId | None = None
    partner: RegentId | None = None
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        state = step.state
        route = Route(
            actor, self.origin, self.end, self.end and self._partner(step, actor, self.end)
        )
        joined = ({other.origin, other.end} for other in state.routes)
        if self.end and (self.end == self.origin or {route.origin, route.end} in joined):
            sure = self.end == self.origin or is_certain(step, self.origin)
            raise Refusal(say("Name two provinces that no route joins yet."), "B-R-16", sure=sure)
        if lack := trade.lack(state, step.tables, route):
            raise Refusal(lack, self.rule, sure=False)
        guild = realm.level_of(state, self.origin, "guild", actor)
        deed = Undertaking(
            actor,
            say("open a trade route from {province}", province=place(step, self.origin)),
            self.rule,
            step.tables.actions.create_trade_route,
            self.origin,
            dc=[minus(guild, say("for the guild"))],
            extra_rp=self.rp,
        )
        if attempt(step, deed) >= 0:
            state.routes.append(route)
            step.record(self.rule, RouteOpened(name(step, actor), trade.route_name(state, route)))

    def _partner(self, step: Council, actor: str, end: str) -> str:
        guilds = [held for held in realm.holdings_in(step.state, end) if held.kind == "guild"]
        best = max(guilds, key=lambda held: (held.owner == actor, held.level), default=None)
        return self.partner or (best.owner if best else actor)
