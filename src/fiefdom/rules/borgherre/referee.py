"""The referee's orders: what adventures bring, titles to land, and non-player regents."""

from typing import Annotated, Any, Literal

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.journal import Filed
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.fields import Number, OrderText
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre.council import Council, Deed, gain_gb, gain_rp, name, only
from fiefdom.rules.borgherre.phrases import Amount, ProvinceId, RegentId, Speech
from fiefdom.rules.borgherre.policies import RegentsTopic, note
from fiefdom.rules.borgherre.war.conquest import cede

RefereesTopic = Literal[
    "outcomes", "victories", "annexations", "looters", "works", "loans", "sides"
]


class LootEntered(Event):
    regent: Words
    gains: list[Words]
    source: str

    def tell(self) -> Text:
        if self.source:
            return self.filling(say("{regent} comes home with {gains}: {source}"))
        return self.filling(say("{regent} comes home with {gains}."))


class Loot(Deed, frozen=True):
    """Enter what an adventure brought a regent: personal gold, GB, RP or a new level."""

    phrasings = (
        "loot [{gp} gp] [{gb} gb] [{rp} rp] [level {level}] [and] for|to {regent} [from {source}]",
    )
    rule = "B-R-06"
    example = 'loot 6,000 gp and level 6 for Astrid from "the barrow of the troll king"'
    for_referee = True
    regent: RegentId
    gp: Annotated[int, Number(0, 1_000_000_000)] = 0
    gb: Amount = 0
    rp: Amount = 0
    level: Annotated[int, Number(1, 1000)] | None = None
    source: Speech = ""

    def carry_out(self, step: Council, actor: str) -> None:
        gains: list[Words] = [
            text
            for amount, text in (
                (self.gp, say("{n} gp", n=self.gp)),
                (self.gb, say("{n} GB", n=self.gb)),
                (self.rp, say("{n} RP", n=self.rp)),
                (self.level, say("level {n}", n=self.level or 0)),
            )
            if amount
        ]
        if not gains:
            raise Refusal(say("Name some gp, GB, RP or a level."), self.rule)
        regent, label = step.state.regents[self.regent], say("Loot")
        step.state.realms[self.regent].gp += self.gp
        regent.level = self.level or regent.level
        step.record(
            self.rule,
            LootEntered(regent.name, gains, self.source),
            gain_gb(step, self.regent, Sum(label, self.gb)),
            gain_rp(step, self.regent, Sum(label, self.rp)),
            to=only(step, self.regent),
        )


class Cede(Deed, frozen=True):
    """Give a regent the title to a province."""

    phrasings = ("cede {province} to {regent}",)
    rule = "B-R-57"
    example = "cede Utvik to Astrid"
    for_referee = True
    province: ProvinceId
    regent: RegentId

    def carry_out(self, step: Council, actor: str) -> None:
        if step.state.provinces[self.province].ruler == self.regent:
            raise Refusal(
                say("{regent} rules it already.", regent=name(step, self.regent)), self.rule
            )
        cede(step, self.province, self.regent, self.rule)


class Command(Deed, frozen=True):
    """Give a non-player regent any order. While yours are pending, the steward gives him none."""

    phrasings = ("command {regent} to {order}",)
    rule = "B-R-102"
    example = "command Torvald to declare war on Astrid"
    for_referee = True
    regent: RegentId
    order: Annotated[str, OrderText()]

    def meant(self, step: Council) -> Order:
        regent = step.state.regents.get(self.regent)
        if regent is None or not regent.is_npc:
            raise Refusal(say("That is no non-player regent. File for the seat."), self.rule)
        order = step.scribe(self.regent).read(self.order)
        if order.for_referee:
            raise Refusal(say("Give that order yourself, without “command”."), self.rule)
        return order

    def as_filed(self, step: Council, filed: Filed[Any]) -> Filed[Order]:
        return Filed(self.regent, self.meant(step), filed.text, filed.retake)

    def carry_out(self, step: Council, actor: str) -> None:
        order = self.meant(step)
        assert isinstance(order, Deed)
        order.carry_out(step, self.regent)


class WaiveCalls(Deed, frozen=True):
    """Let your calls on these topics take their default, or have them all put to you again."""

    phrasings = ("waive calls on {topics}", "resume calls")
    rule = "B-R-101"
    example = "waive calls on victories and outcomes"
    is_standing = True
    for_referee = True
    topics: tuple[Literal[RefereesTopic, RegentsTopic], ...] = ()

    def carry_out(self, step: Council, actor: str) -> None:
        state = step.state
        state.waived = sorted({*state.waived, *self.topics}) if self.topics else []
        note(step, REFEREE, self.rule, say("the standing answers are changed."))
