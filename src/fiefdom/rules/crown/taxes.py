"""The king's share of his vassals' tax, and his extraordinary taxes."""

from fractions import Fraction
from typing import Annotated

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Share, share_text
from fiefdom.core.sums import Sum, at_least, plus, times
from fiefdom.core.text import Text, plural, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.calls import NoEffects, Uphold, call, take_effect
from fiefdom.rules.crown.court import Court, Deed, ask, earn, name, require_king, require_subject
from fiefdom.rules.crown.effects import StartRiot
from fiefdom.rules.crown.phrases import Amount, PlayerId
from fiefdom.rules.crown.ventures import OUTCOME_NAMES, venture


class ShareDemanded(Event):
    king: str
    share: Fraction
    vassal: str | None

    def tell(self) -> Text:
        demand = say("{king} demands {part} of the yearly tax of {whom}.")
        whom = self.vassal or say("every vassal")
        return self.filling(demand, part=share_text(self.share), whom=whom)


class Demand(Deed, frozen=True):
    """The king sets the share of a vassal's tax that he wants each year, or of every vassal's."""

    known_as = "Demand tribute"
    phrasings = (
        "demand {share} [of|in] [tax|taxes|tribute] from {vassal}",
        "demand {share} [of|in] [tax|taxes|tribute] from all|everyone|everybody [vassals|subjects]",
        "demand {share} of {vassal} tax|taxes",
    )
    rule = "C-TAX-02"
    example = "demand 25% from all"
    is_standing = True
    share: Annotated[Fraction, Share()]
    vassal: PlayerId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        kingdom = require_king(step, actor, self.rule)
        if self.vassal:
            require_subject(step, actor, self.vassal, self.rule)
            kingdom.shares[self.vassal] = self.share
        else:
            kingdom.share, kingdom.shares = self.share, {}
        vassal = self.vassal and name(step, self.vassal)
        step.record(self.rule, ShareDemanded(name(step, actor), self.share, vassal))


class TaxLevied(Event):
    king: str
    ducats: int

    def tell(self) -> Text:
        levied = say("The collectors of {king} bring in {coin}.")
        return self.filling(levied, coin=realm.ducats(self.ducats))


class LevyTax(Deed, frozen=True):
    """The king attempts an extraordinary tax. It is a venture, and may end in a riot."""

    known_as = "Levy an extraordinary tax"
    phrasings = ("levy|raise extraordinary|extra|war tax|taxes [spending {spending}] [ducat(s)]",)
    rule = "C-TAX-05"
    example = "levy an extraordinary tax"
    spending: Amount = 0

    def carry_out(self, step: Court, actor: str) -> None:
        kingdom, king = require_king(step, actor, self.rule), name(step, actor)
        with step.scene(say("The extraordinary tax of {king}", king=king)):
            # Nothing but the referee limits them, so he must see when one follows another.
            nth = kingdom.extraordinary_taxes + 1
            goal = plural(
                "Levy an extraordinary tax", "Levy extraordinary tax {n} of the year", nth
            )
            outcome = venture(step, actor, goal, "tax", self.spending)
            kingdom.extraordinary_taxes = nth
            result, riots = OUTCOME_NAMES[outcome], outcome in ("critical_failure", "overshoot")
            revenue = realm.revenue(step.state, step.tables, actor).total
            yielded = Sum.of(
                say("Yield"),
                plus(revenue, say("a year's revenue")),
                times(getattr(step.tables.taxes.extraordinary, outcome, 0), result),
                at_least(0, result),
            )
            prompt = say(
                "The extraordinary tax of {king} is {result}. As written, that brings {coin} and "
                "{riot}. What comes of it?",
                king=king,
                result=result,
                coin=realm.ducats(yielded.total),
                riot=say("a riot") if riots else say("no riot"),
            )
            question = ask(step, REFEREE, "outcomes", "C-R-12", prompt)
            answer = call(step, question, actor, [Uphold(), NoEffects()])
            # Effects first: they were tried against the position as it is now.
            take_effect(step, actor, answer)
            if Uphold() in answer:
                step.record("C-R-12", TaxLevied(king, yielded.total), earn(step, actor, yielded))
                if riots:
                    StartRiot(kingdom.capital).carry_out(step, actor)
