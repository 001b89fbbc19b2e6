"""The free actions `grant` and `decree`, whose outcome is the referee's (B-R-31)."""

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.borgherre.calls import call
from fiefdom.rules.borgherre.checks import Undertaking, attempt, pay_for
from fiefdom.rules.borgherre.council import (
    Council,
    FreeAction,
    gain_gb,
    name,
    only,
    place,
    require_governor,
)
from fiefdom.rules.borgherre.phrases import Amount, Extra, ProvinceId, RegentId, Speech


class Granted(Event):
    regent: Words
    gift: Text
    pleases: bool

    def tell(self) -> Text:
        if self.pleases:
            return self.filling(say("{regent} grants {gift}, and it is well received."))
        return self.filling(say("{regent} grants {gift}, and somebody takes it badly."))


class Grant(FreeAction, frozen=True):
    """Give gold or titles to a regent, or to whatever you describe. They pass whatever the roll."""

    phrasings = (
        "grant {titles} title(s) [to {regent}] [for {purpose}] [with|spending] [{rp} rp]",
        "grant {gb} gb [and {titles} title(s)] [to {regent}] [for {purpose}] "
        "[with|spending] [{rp} rp]",
        "give {gb} gb to {regent} [for {purpose}] [with|spending] [{rp} rp]",
    )
    rule = "B-ACT-02"
    example = 'grant 2 gb and 1 title for "the heroes of the ford"'
    gb: Amount = 0
    titles: Amount = 0
    regent: RegentId | None = None
    purpose: Speech = ""
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        if not (self.gb or self.titles) or self.regent == actor:
            raise Refusal(say("Grant at least 1 GB or one title, to somebody else."), self.rule)
        gift = self._gift(step)
        deed = Undertaking(
            actor,
            say("grant {gift}", gift=gift),
            self.rule,
            step.tables.actions.grant,
            dc=[plus(self.gb, say("for the gold")), plus(self.titles, say("for the titles"))],
            gb=[plus(self.gb, say("given"))],
            extra_rp=self.rp,
        )
        granted = Granted(name(step, actor), gift, attempt(step, deed) >= 0)
        credit = [gain_gb(step, self.regent, Sum(say("A grant"), self.gb))] if self.regent else []
        step.record(self.rule, granted, *credit, to=only(step, actor, self.regent))
        call(step, "B-R-31", granted.tell(), only(step, actor, self.regent))

    def _gift(self, step: Council) -> Text:
        things: list[Words] = [say("{n} GB", n=self.gb)] if self.gb else []
        things += [plural("{n} title", "{n} titles", self.titles)] if self.titles else []
        gift = say("{things}", things=things)
        if self.regent:
            gift = say("{gift} to {regent}", gift=gift, regent=name(step, self.regent))
        return (
            say("{gift} for “{purpose}”", gift=gift, purpose=self.purpose) if self.purpose else gift
        )


class Decreed(Event):
    regent: Words
    words: str
    province: str

    def tell(self) -> Text:
        if self.province:
            return self.filling(say("{regent} decrees in {province}: “{words}”"))
        return self.filling(say("{regent} decrees: “{words}”"))


class Decree(FreeAction, frozen=True):
    """Publish a law, in one province or the whole realm. The referee says what comes of it."""

    phrasings = ("decree {words} [in {province}]",)
    rule = "B-ACT-08"
    example = 'decree "No sword shall be drawn at the Thing" in Nordmark'
    words: Speech
    province: ProvinceId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        if self.province:
            require_governor(step, actor, self.province, self.rule)
        terms, what = step.tables.actions.decree, say("issue a decree")
        paid = pay_for(step, Undertaking(actor, what, self.rule, terms, self.province))
        where = place(step, self.province) if self.province else ""
        decreed = Decreed(name(step, actor), self.words, where)
        step.record(self.rule, decreed, *paid)
        call(step, "B-R-31", decreed.tell(), None)
