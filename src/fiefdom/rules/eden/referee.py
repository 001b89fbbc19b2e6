"""The referee's orders, and the attempts of players that only the referee can judge (E-R-60)."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, get_args

from fiefdom.core import custom_actions
from fiefdom.core.audience import EVERYONE, REFEREE, REFEREE_ONLY
from fiefdom.core.custom_actions import CustomId, Details, custom_action, perform
from fiefdom.core.document import Block, Quotation
from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.fields import Number
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, at_most, plus
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden.army import new_types
from fiefdom.rules.eden.council import Season, funds, name, notes, only, pay, place
from fiefdom.rules.eden.deeds import Action, Deed, Length, Phase, afterwards
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.phrases import Amount, Place, Quantity, RealmId, Speech, Title
from fiefdom.rules.eden.state import Centre, Influence
from fiefdom.rules.eden.tables import Creature
from fiefdom.rules.eden.terms import Review

Bonus = Annotated[int, Number(-20, 50)]


class Narrated(Event):
    words: str
    says = say("{words}")

    def blocks(self) -> Iterator[Block]:
        yield Quotation(self.words)


class ReviewsChosen(Event):
    topics: list[Words]
    says = say("From now on the referee reviews {topics}.")


class TreasuryAdjusted(Event):
    realm: str
    change: str
    reason: str
    says = say("The referee adjusts the treasury of {realm} by {change} RP: {reason}")


class ProductionAdjusted(Event):
    place: str
    change: str
    span: Words
    reason: str
    says = say("The referee adjusts the production of {place} by {change}% for {span}: {reason}")


class RealmSeated(Event):
    realm: str
    says = say("A regent takes the throne of {realm}.")


class Attempted(Event):
    realm: str
    goal: str
    says = say("{realm} attempts: “{goal}”.")


class ChooseReviews(Deed, frozen=True):
    """Choose all that you want to be asked about before it stands."""

    phrasings = ("review {topics}", "review nothing")
    rule = "E-UNIT-01"
    example = "review battles and news"
    is_standing = True
    for_referee = True
    phase = Phase.OPENING
    topics: tuple[Review, ...] = ()

    def carry_out(self, season: Season, realm: str) -> None:
        season.state.reviews = sorted(set(self.topics))
        topics: list[Words] = [topic.replace("_", " ") for topic in season.state.reviews]
        season.record(self.rule, ReviewsChosen(topics or [say("nothing")]), to=REFEREE_ONLY)


class OfferSpecialUnit(Deed, frozen=True):
    """Let a realm muster a special unit with these scores, at its value. With no missile score it
    cannot shoot. The limits of one a season and a tenth of the army apply."""

    phrasings = (
        "allow {realm} special unit {name} value {value} melee {melee} defense|defence {defense} "
        "wounds {wounds} [missile {missile}] [morale {morale}] [command {command}] [mp {mp}] "
        "[{fearsome:fearsome}] [{flying:flying}]",
    )
    rule = "E-R-50"
    example = 'allow Avalon special unit "Griffins" value 900 melee +6 defense 15 wounds 4 flying'
    for_referee = True
    phase = Phase.OPENING
    realm: RealmId
    name: Title
    value: Amount
    melee: Bonus
    defense: Quantity
    wounds: Quantity
    missile: Bonus | None = None
    morale: Bonus = 0
    command: Bonus = 0
    mp: Quantity | None = None
    fearsome: bool = False
    flying: bool = False

    def carry_out(self, season: Season, realm: str) -> None:
        new_types.require_new_name(season, self.realm, self.name)
        pace = season.tables.units.types["aerial" if self.flying else "infantry"].mp
        scores = self.melee, self.defense, self.wounds, self.morale, self.command, self.missile
        special = Creature(
            *scores, self.mp or pace, self.value, fear=self.fearsome, flies=self.flying
        )
        design = Design(season.state.realms[self.realm].race, special=special)
        new_types.learn(season, self.realm, self.name, design, self.rule)


class AdjustTreasury(Deed, frozen=True):
    """Add RP to a realm's treasury or take them, as far as it has any, after its upkeep is paid.
    The realm is told your reason."""

    phrasings = ("adjust {realm} by {change} rp because {reason}",)
    rule = "E-R-60"
    example = 'adjust Avalon by +500 rp because "The dragon\'s hoard"'
    for_referee = True
    phase = Phase.PACTS
    realm: RealmId
    change: Annotated[int, Number(-1_000_000_000, 1_000_000_000)]
    reason: Speech

    def carry_out(self, season: Season, realm: str) -> None:
        label, amount = say("Adjustment"), plus(abs(self.change), say("by the referee"))
        if self.change < 0:
            limit = at_most(funds(season.state, self.realm), say("in hand"))
            moved = pay(season, self.realm, Sum.of(label, amount, limit), self.rule)
        else:
            moved = Sum.of(label, amount).paid_to(self.realm)
            season.state.courts[self.realm].bank += moved.total
        event = TreasuryAdjusted(name(season, self.realm), f"{moved.change:+,}", self.reason)
        season.record(self.rule, event, moved, to=only(season, self.realm))


class AdjustProduction(Deed, frozen=True):
    """Change a province's production by a percentage at its next collection, or for more seasons.
    Your reason appears in its owner's accounts."""

    phrasings = (
        "adjust production in|of {province} by {percent} percent [for {seasons} season(s)] "
        "because {reason}",
    )
    rule = "E-R-60"
    example = 'adjust production in 0506 by -20 percent for 2 seasons because "Locusts"'
    for_referee = True
    phase = Phase.OPENING
    province: Place
    percent: Annotated[int, Number(-100, 1_000)]
    reason: Speech
    seasons: Quantity = 1

    def centre(self, season: Season) -> Centre:
        if self.province not in season.state.centres:
            raise Refusal(say("{hex} has no centre.", hex=self.province), self.rule)
        return season.state.centres[self.province]

    def carry_out(self, season: Season, realm: str) -> None:
        owner, where = self.centre(season).owner, place(season, self.province)
        influence = Influence(self.reason, self.percent, collections=self.seasons)
        season.state.works[self.province].influences.append(influence)
        span = plural("{n} season", "{n} seasons", self.seasons)
        event = ProductionAdjusted(where, f"{self.percent:+}", span, self.reason)
        season.record(self.rule, event, to=only(season, owner))


class Narrate(Deed, frozen=True):
    """Put your own words in everybody's report, or in one realm's. In answer to an attempt they go
    to the realm that made it, unless you add “publicly”."""

    phrasings = ("narrate {words} [to {realm}]", "narrate {words} {publicly:publicly}")
    rule = "E-R-60"
    example = 'narrate "A comet hangs over the western sea."'
    for_referee = True
    phase = Phase.OPENING
    words: Speech
    realm: RealmId | None = None
    publicly: bool = False

    def carry_out(self, season: Season, realm: str) -> None:
        """`realm` is the one that is answered, if any."""
        hearer = self.realm or (REFEREE if self.publicly else realm)
        audience = EVERYONE if hearer == REFEREE else only(season, hearer)
        season.record(self.rule, Narrated(self.words), to=audience)


class HandToPlayer(Deed, frozen=True):
    """Make a non-player realm, such as a severed colony, a seat that can file orders."""

    known_as = "Hand a realm to a player"
    phrasings = ("hand {realm} to a player",)
    rule = "E-R-63"
    example = "hand Newhaven to a player"
    for_referee = True
    phase = Phase.CLOSING
    realm: RealmId

    def carry_out(self, season: Season, realm: str) -> None:
        handed = season.state.realms[self.realm]
        if not handed.is_npc:
            raise Refusal(say("{realm} has a player already.", realm=handed.name), self.rule)
        handed.is_npc = False
        season.record(self.rule, RealmSeated(handed.name))


class NoEffect(Order, frozen=True):
    """The attempt is recorded, and nothing more comes of it."""

    phrasings = ("no effect",)
    rule = "E-R-60"
    example = "no effect"
    for_referee = True


Verdict = NoEffect | Narrate | AdjustTreasury | AdjustProduction | OfferSpecialUnit


@dataclass
class _Petitions:
    """Each has its realm, its rule, the facts for the referee, and any event still to be told."""

    waiting: list[tuple[str, str, Text, Event | None]] = field(default_factory=list)


class Attempt(Action, frozen=True):
    """Try something that no rule covers. It takes no action, and the referee decides what it costs
    and what comes of it."""

    known_as = "Attempt something else"
    phrasings = ("attempt [to] {goal}",)
    rule = "E-R-60"
    example = 'attempt "Tame the griffins of the northern peaks"'
    phase = Phase.REGENT
    goal: Speech

    def carry_out(self, season: Season, realm: str) -> None:
        attempted = Attempted(name(season, realm), self.goal)
        _petition(season, realm, self.rule, attempted.tell(), attempted)


class Perform(Action, frozen=True):
    """Do something that this table's house rules add. The referee says what comes of it."""

    phrasings = custom_actions.PHRASINGS
    rule = "E-R-200"
    example = 'perform tourney "In honour of the queen"'
    phase = Phase.REGENT
    custom_action: CustomId
    details: Details = ""

    def length_in(self, season: Season) -> Length:
        return custom_action(season.tables.custom_actions, self.custom_action).takes

    def carry_out(self, season: Season, realm: str) -> None:
        key, who, told_to = self.custom_action, name(season, realm), only(season, realm)
        price = custom_action(season.tables.custom_actions, key).price(say("Price"))
        paid = [pay(season, realm, price, self.rule)]
        facts = perform(
            season, realm, who, key, self.details, rule=self.rule, paid=paid, to=told_to
        )
        _petition(season, realm, self.rule, facts, None)


def _petition(season: Season, realm: str, rule: str, facts: Text, untold: Event | None) -> None:
    notes(season, _Petitions).waiting.append((realm, rule, facts, untold))
    afterwards(season, partial(_hear_all, season))
    season.remark(say("goes to the referee"))


def _hear_all(season: Season) -> None:
    """The first attempt to be heard brings the rest along, so that they make one batch."""
    petitions = notes(season, _Petitions)
    heard, petitions.waiting = petitions.waiting, []
    verdicts = season.together([partial(_hear, season, *petition[:3]) for petition in heard])
    for (realm, rule, _, untold), verdict in zip(heard, verdicts, strict=True):
        if untold:
            season.record(rule, untold, to=only(season, realm))
        for order in verdict:
            with suppress(Refusal):  # two answers of one batch can create the same special unit
                order.carry_out(season, realm)


def _hear(season: Season, realm: str, rule: str, facts: Text) -> list[Deed]:
    def vet(orders: list[Verdict]) -> list[Deed]:
        for order in orders:
            if isinstance(order, AdjustProduction):
                order.centre(season)
            elif isinstance(order, OfferSpecialUnit):
                new_types.require_new_name(season, order.realm, order.name)
        return [order for order in orders if isinstance(order, Deed)]

    prompt = say("{facts} What comes of it?", facts=facts)
    is_at_once = season.tables.options.never_pause
    ask = Ask(REFEREE, "attempt", rule, prompt, {"realm": realm}, is_at_once)
    return season.instruct(ask, get_args(Verdict), [NoEffect()], vet)
