"""`build` and `fortify`: projects that are paid off over several turns (B-R-34, B-R-38)."""

from typing import Annotated, Literal

from fiefdom.core.audience import REFEREE
from fiefdom.core.dice import dice
from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Number
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, Term, at_most, percent, plus, rolled
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.checks import Undertaking, attempt
from fiefdom.rules.borgherre.council import (
    Action,
    Council,
    FreeAction,
    ask,
    name,
    only,
    pay,
    place,
    require_governor,
)
from fiefdom.rules.borgherre.land import is_certain, require_holding, witnesses
from fiefdom.rules.borgherre.phrases import Extra, ProvinceId, Title
from fiefdom.rules.borgherre.state import (
    Castle,
    Holding,
    HoldingKind,
    Project,
    Province,
    State,
    Work,
)
from fiefdom.rules.borgherre.tables import Tables

PALACE = "palace"
_PRICED_BY_DICE = ("wooden_bridge", "stone_bridge", PALACE)


def project_name(state: State, project: Project) -> Text:
    where = state.provinces[project.province].name
    match project.work:
        case "roads":
            return say("roads in {province}", province=where)
        case "wooden_bridge":
            far = state.provinces[project.detail].name
            return say("a wooden bridge from {province} to {far}", province=where, far=far)
        case "stone_bridge":
            far = state.provinces[project.detail].name
            return say("a stone bridge from {province} to {far}", province=where, far=far)
        case "palace":
            return say("a palace in {province}", province=where)
        case "castle":
            return plural(
                "{n} castle level in {province}",
                "{n} castle levels in {province}",
                project.levels,
                province=where,
            )
        case "walls":
            holding = next(text for kind, text in words.HOLDINGS.items() if kind == project.detail)
            return say("walls for the {holding} in {province}", holding=holding, province=where)
        case "other":
            return say("“{work}” in {province}", work=project.detail, province=where)


class ProjectBegun(Event):
    regent: Words
    work: Text
    price: int
    says = say("{regent} begins {work}, at a price of {price} GB.")


class InstalmentPaid(Event):
    regent: Words
    work: Text
    paid: int
    price: int
    says = say("{regent} has now paid {paid} of {price} GB for {work}.")


class ProjectFinished(Event):
    regent: Words
    work: Text
    says = say("{regent} completes {work}.")


def _require_new(step: Council, project: Project, rule: str) -> None:
    def site(each: Project) -> tuple[str, str, set[str]]:
        return each.owner, each.work.rpartition("_")[2], {each.province, each.detail}

    if site(project) in map(site, step.state.projects):
        reason = say("That work is under way already. Wait until it is paid.")
        sure = is_certain(step, project.province) and is_certain(step, project.detail)
        raise Refusal(reason, rule, sure=sure)


def _begin(step: Council, project: Project, price: Sum, rule: str) -> None:
    project.price = price.total
    step.state.projects.append(project)
    if project.work in _PRICED_BY_DICE:
        terms = say("price up to {gb} GB, paid at {pace} a turn", gb=price.total, pace=project.pace)
    else:
        terms = say("price {gb} GB, paid at {pace} a turn", gb=price.total, pace=project.pace)
    step.remark(terms)
    begun = ProjectBegun(name(step, project.owner), project_name(step.state, project), price.total)
    step.record(rule, begun, price, to=only(step, project.owner))
    _pay_instalment(step, project)


def pay_instalments(step: Council) -> None:
    """Work stands still while its owner has lost the province or the holding."""
    state = step.state
    for regent in realm.in_order_of_play(state):
        for project in [project for project in state.projects if project.owner == regent]:
            if project.work == "walls":
                can_go_on = _walled(state, project) is not None
            else:
                land = state.provinces[project.province]
                is_barred = project.work == "castle" and _bars_castle_work(land)
                can_go_on = realm.governor(state, project.province) == regent and not is_barred
            if can_go_on:
                _pay_instalment(step, project)


def _bars_castle_work(land: Province) -> bool:
    """B-R-38 and B-R-112."""
    return bool(land.conquest or (land.castle and (land.castle.conjured or land.castle.besieger)))


def _walled(state: State, project: Project) -> Holding | None:
    held = realm.holdings_in(state, project.province)
    return next((h for h in held if (h.kind, h.owner) == (project.detail, project.owner)), None)


def highest(expression: str) -> int:
    wanted = dice(expression)
    return wanted.number * wanted.sides + wanted.bonus


def set_aside(step: Council, project: Project) -> None:
    """For a rehearsal: takes the most that the next instalment can come to."""
    secrets = step.state.realms[project.owner]
    secrets.gb -= min(highest(project.pace), project.price - project.paid, secrets.gb)
    step.memo["gold in doubt"] = True
    step.memo.setdefault("in doubt", set()).add(project.province)


def _pay_instalment(step: Council, project: Project) -> None:
    if step.is_rehearsal:
        set_aside(step, project)
        return
    owner, work = project.owner, project_name(step.state, project)
    subject = f"instalment/{project.province}/{project.work}"
    roll = step.roll(project.pace, owner, subject, say("the instalment for {work}", work=work))
    instalment = Sum.of(
        say("GB"),
        rolled(roll),
        at_most(project.price - project.paid, say("still to pay")),
        at_most(step.state.realms[owner].gb, say("in the treasury")),
    )
    project.paid += instalment.total
    paid = InstalmentPaid(name(step, owner), work, project.paid, project.price)
    step.record("B-R-34", paid, *pay(step, owner, instalment, None), to=only(step, owner))
    if project.paid >= project.price:
        _finish(step, project)


def _finish(step: Council, project: Project) -> None:
    state, land, seen_by = step.state, step.state.provinces[project.province], None
    state.projects.remove(project)
    match project.work:
        case "roads":
            land.roads = True
        case "wooden_bridge" | "stone_bridge":
            land.bridges[project.detail] = project.work
            state.provinces[project.detail].bridges[project.province] = project.work
        case "palace" | "other":
            land.works.append(project.detail or PALACE)
        case "castle":
            castle = land.castle = land.castle or Castle(0, 0)
            castle.full += project.levels
            castle.level += project.levels
        case "walls":
            walled = _walled(state, project)
            assert walled is not None
            walled.fortified, seen_by = walled.level, witnesses(step, walled)
    finished = ProjectFinished(name(step, project.owner), project_name(state, project))
    step.record("B-ACT-03", finished, to=seen_by)


class Build(FreeAction, frozen=True):
    """Begin roads, a bridge over a river, a palace, or a work that the referee must price."""

    phrasings = (
        "build {work} in {province} [with|spending] [{rp} rp]",
        "build {work} from {province} to {far_bank} [with|spending] [{rp} rp]",
        "build work {name} in {province} [with|spending] [{rp} rp]",
        "build road in {province} [with|spending] [{rp} rp]",
        "build {work} between {province} and {far_bank} [with|spending] [{rp} rp]",
    )
    rule = "B-ACT-03"
    example = "build stone bridge from Nordmark to Utvik"
    province: ProvinceId
    work: Literal["roads", "wooden_bridge", "stone_bridge", "palace"] = "roads"
    far_bank: ProvinceId | None = None
    name: Title | None = None
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        require_governor(step, actor, self.province, self.rule)
        self._require_a_site(step)
        detail, pace = self.far_bank or self.name or "", step.tables.building.slow.pace
        project = Project(actor, self.province, self._work, 0, pace, detail=detail)
        _require_new(step, project, self.rule)
        work = project_name(step.state, project)
        quoted = _quote(step, actor, work) if self.name else 0
        what, terms = say("build {work}", work=work), step.tables.actions.build
        deed = Undertaking(actor, what, self.rule, terms, self.province, extra_rp=self.rp)
        if attempt(step, deed) < 0:
            return
        level, surcharges = realm.level(step.state, self.province), step.tables.building.surcharge
        surcharge = surcharges[level] if level < len(surcharges) else 0
        remote = percent(surcharge, say("at province level {n}", n=level))
        price = Sum.of(
            say("Price"), self._list_price(step, actor, work, quoted), remote, rounding="up"
        )
        _begin(step, project, price, "B-ACT-05")

    @property
    def _work(self) -> Work:
        return "other" if self.name else self.work

    def _require_a_site(self, step: Council) -> None:
        land, is_bridge = step.state.provinces[self.province], "bridge" in self._work
        if is_bridge != (self.far_bank is not None) or (
            is_bridge and self.far_bank not in land.rivers
        ):
            reason = say(
                "A bridge, and nothing else, is built from a province to one across a river."
            )
            raise Refusal(reason, "B-R-53")
        has_it = {"roads": land.roads, "palace": PALACE in land.works}.get(self._work, False)
        if has_it or self.far_bank in land.bridges:
            raise Refusal(say("{province} has that already.", province=land.name), self.rule)
        if self._work == "roads" and step.tables.terrain[land.terrain].road is None:
            raise Refusal(say("No road can be built in such terrain."), "B-ACT-05")

    def _list_price(self, step: Council, actor: str, work: Text, quoted: int) -> Term:
        if self.name:
            return plus(quoted, say("by the referee's word"))
        if self.work == "roads":
            terrain = step.state.provinces[self.province].terrain
            return plus(step.tables.terrain[terrain].road or 0, words.terrain_name(terrain))
        expression = getattr(step.tables.building, self.work)
        label = say("the price of {work}", work=work)
        if step.is_rehearsal:
            return plus(highest(expression), label)
        return rolled(step.roll(expression, actor, f"price/{self.province}/{self.work}", label))


def _quote(step: Council, actor: str, work: Text) -> int:
    prompt = say(
        "{regent} would build {work}. What is its price in GB, up to 1,000? 0 refuses it.",
        regent=name(step, actor),
        work=work,
    )
    question = ask(step, REFEREE, "works", "B-R-34", prompt)
    if not (price := step.number_from(question, 0, 1000, (0, 2, 5, 10, 20), 0)):
        raise Refusal(say("The referee has set no price for it."), "B-R-34")
    return price


def castle_price(tables: Tables, province_level: int, have: int, add: int, per_level: int) -> Sum:
    """B-ACT-18, B-ACT-19 and B-R-39."""

    def factor(level: int) -> int:
        above = max(0, level - province_level)
        return 1 << (above if tables.options.castle_doubling == "compound" else min(above, 1))

    levels = range(have + 1, have + add + 1)
    terms = (plus(per_level * factor(level), say("for level {n}", n=level)) for level in levels)
    return Sum.of(say("Price"), *terms)


class Fortify(Action, frozen=True):
    """Build or enlarge a castle, or wall a holding. Doing it quickly costs more."""

    phrasings = (
        "fortify {province} [by {levels}] [{quickly:quickly}] [with|spending] [{rp} rp]",
        "fortify {holding} in {province} [{quickly:quickly}] [with|spending] [{rp} rp]",
        "build castle [{levels}] in {province} [{quickly:quickly}] [with|spending] [{rp} rp]",
        "enlarge|fortify castle in {province} [by {levels}] [{quickly:quickly}] "
        "[with|spending] [{rp} rp]",
    )
    rule = "B-ACT-18"
    example = "fortify Nordmark by 2 quickly"
    province: ProvinceId
    holding: HoldingKind | None = None
    levels: Annotated[int, Number(1, 20)] = 1
    quickly: bool = False
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        speed = step.tables.building.fast if self.quickly else step.tables.building.slow
        project = Project(actor, self.province, "castle", 0, speed.pace)
        level = realm.level(step.state, self.province)
        if self.holding:
            rule = "B-ACT-17"
            held = require_holding(step, actor, self.province, self.holding, rule)
            if held.fortified >= held.level:
                reason = say("Walls rise only to the holding's level. Rule it higher first.")
                raise Refusal(reason, rule, sure=False)
            project.work, project.detail = "walls", self.holding
            # Only a source can outgrow its province for good.
            bearable = level if self.holding == "source" else held.level
            price = castle_price(step.tables, bearable, 0, held.level, speed.holding)
        else:
            rule, have = self.rule, self._castle_so_far(step, actor)
            project.levels = self.levels
            price = castle_price(step.tables, level, have, self.levels, speed.castle)
        _require_new(step, project, rule)
        what = say("build {work}", work=project_name(step.state, project))
        deed = Undertaking(
            actor, what, rule, step.tables.actions.fortify, self.province, extra_rp=self.rp
        )
        if attempt(step, deed) >= 0:
            _begin(step, project, price, rule)

    def _castle_so_far(self, step: Council, actor: str) -> int:
        require_governor(step, actor, self.province, self.rule)
        land = step.state.provinces[self.province]
        if _bars_castle_work(land):
            reason = say(
                "No castle can be raised in {province} while it is conquered or besieged, or while "
                "a conjured one stands there.",
                province=place(step, self.province),
            )
            raise Refusal(reason, "B-R-112", sure=False)
        return land.castle.full if land.castle else 0
