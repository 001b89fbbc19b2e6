"""Grants, gifts and exchanges. What changes hands by agreement stays intact (C-CAP-05)."""

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.crown.court import Court, Deed, name, require_another, require_subject
from fiefdom.rules.crown.estates import describe, hand_over, located, require_owned, totalled
from fiefdom.rules.crown.kingdoms import annex
from fiefdom.rules.crown.phrases import (
    Crown,
    Good,
    Ground,
    Land,
    Parcels,
    PlayerId,
    Stake,
    Structure,
)
from fiefdom.rules.crown.state import Offer, State


class Granted(Event):
    king: str
    subject: str
    goods: list[Words]
    says = say("{king} grants {goods} to {subject}.")


class Grant(Deed, frozen=True):
    """The king rewards a subject. A town, market or port goes without its land unless you say."""

    known_as = "Grant land"
    phrasings = ("grant {goods} to {subject}", "grant {subject} {goods}")
    rule = "C-RANK-03"
    example = "grant 4 parcels in Heartland to Lord Ochita"
    goods: tuple[Good | Land, ...]
    subject: PlayerId

    def carry_out(self, step: Court, actor: str) -> None:
        rules = {Parcels: self.rule, Land: self.rule, Ground: self.rule, Structure: "C-RANK-04"}
        rule = rules.get(type(self.goods[0]), "C-R-26")
        require_subject(step, actor, self.subject, rule)
        goods = located(step.state, actor, self.goods)
        require_owned(step.state, actor, goods, rule)
        granted = Granted(name(step, actor), name(step, self.subject), describe(step.state, goods))
        step.record(rule, granted, *hand_over(step, actor, self.subject, goods))


class Given(Event):
    giver: str
    taker: str
    goods: list[Words]
    says = say("{giver} gives {goods} to {taker}.")


class Give(Deed, frozen=True):
    """Give anybody ducats, open parcels, a structure, the land under one, or units."""

    known_as = "Make a gift"
    phrasings = ("give|pay {goods} to {receiver}", "give|pay {receiver} {goods}")
    rule = "C-R-26"
    example = "give 3 ducats and Saltmouth with its land to Maren"
    goods: tuple[Good | Land, ...]
    receiver: PlayerId

    def carry_out(self, step: Court, actor: str) -> None:
        require_another(actor, self.receiver, self.rule)
        goods = located(step.state, actor, self.goods)
        require_owned(step.state, actor, goods, self.rule)
        given = Given(name(step, actor), name(step, self.receiver), describe(step.state, goods))
        step.record(self.rule, given, *hand_over(step, actor, self.receiver, goods))


class OfferMade(Event):
    by: str
    to: str
    gives: list[Words]
    asks: list[Words]
    says = say("{by} offers {to} {gives} in return for {asks}.")


class Exchanged(Event):
    by: str
    to: str
    gives: list[Words]
    asks: list[Words]
    says = say("{by} and {to} come to terms: {gives} for {asks}.")


class MakeOffer(Deed, frozen=True):
    """Offer an exchange or a peace settlement. It takes effect when the other side accepts it or
    orders the same terms. A king may put “my kingdom” among them, and so be annexed."""

    known_as = "Make an offer"
    phrasings = (
        "offer {gives} to {partner} [for {asks}]",
        "offer {gives} to {partner} in exchange|return for {asks}",
        "offer {partner} {gives} [for {asks}]",
        "offer {partner} {gives} in exchange|return for {asks}",
        "request {asks} from {partner}",
    )
    rule = "C-R-26"
    example = "offer 5 ducats to Maren for 2 parcels in Heartland"
    partner: PlayerId
    gives: tuple[Stake | Land, ...] = ()
    asks: tuple[Stake | Land, ...] = ()

    def carry_out(self, step: Court, actor: str) -> None:
        state = step.state
        require_another(actor, self.partner, self.rule)
        if Crown() in self.gives and Crown() in self.asks:
            raise Refusal(say("A settlement can annex only one of the kingdoms."), "C-KING-03")
        gives, asks = located(state, actor, self.gives), located(state, self.partner, self.asks)
        require_owned(state, actor, gives, self.rule)
        theirs = _offer(state, self.partner, actor)
        if theirs and _terms(theirs.gives, theirs.asks) == _terms(asks, gives):
            _exchange(step, theirs)
            return
        if earlier := _offer(state, actor, self.partner):
            state.offers.remove(earlier)
        state.offers.append(Offer(actor, self.partner, gives, asks))
        goods = describe(state, gives), describe(state, asks)
        made = OfferMade(name(step, actor), name(step, self.partner), *goods)
        step.record(self.rule, made, to=(actor, self.partner))


class Accept(Deed, frozen=True):
    """Accept the offer that your last report shows. One changed since then is not accepted."""

    known_as = "Accept an offer"
    phrasings = ("accept offer from|of {partner}", "accept {partner} offer")
    rule = "C-R-26"
    example = "accept the offer from Maren"
    unsettling = True
    partner: PlayerId

    def carry_out(self, step: Court, actor: str) -> None:
        offer = _offer(step.state, self.partner, actor)
        if offer is None or offer.fresh:
            reason = say(
                "No offer that you have seen stands from {partner}. To close a deal in one step, "
                "both order the same terms.",
                partner=name(step, self.partner),
            )
            raise Refusal(reason, self.rule)
        _exchange(step, offer)


class OfferWithdrawn(Event):
    by: str
    to: str
    says = say("{by} withdraws the offer to {to}.")


class Withdraw(Deed, frozen=True):
    """Take back an offer that has not been accepted."""

    known_as = "Withdraw an offer"
    phrasings = ("withdraw offer to {partner}",)
    rule = "C-R-26"
    example = "withdraw my offer to Maren"
    partner: PlayerId

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, step: Court, actor: str) -> None:
        offer = _offer(step.state, actor, self.partner)
        if offer is None:
            reason = say("You have no offer out to {partner}.", partner=name(step, self.partner))
            raise Refusal(reason, self.rule)
        step.state.offers.remove(offer)
        withdrawn = OfferWithdrawn(name(step, actor), name(step, self.partner))
        step.record(self.rule, withdrawn, to=(actor, self.partner))


def _offer(state: State, by: str, to: str) -> Offer | None:
    return next((offer for offer in state.offers if (offer.by, offer.to) == (by, to)), None)


def _terms(*sides: tuple[Stake, ...]) -> list[set[Stake]]:
    return [set(totalled(goods)) for goods in sides]


def _exchange(step: Court, offer: Offer) -> None:
    state, by, to = step.state, offer.by, offer.to
    require_owned(state, to, offer.asks, MakeOffer.rule)
    try:
        require_owned(state, by, offer.gives, MakeOffer.rule)
    except Refusal:
        # The reason could tell what a hidden treasury holds.
        reason = say("{partner} cannot now meet the terms.", partner=name(step, by))
        raise Refusal(reason, MakeOffer.rule, sure=False) from None
    state.offers.remove(offer)
    goods = describe(state, offer.gives), describe(state, offer.asks)
    exchanged = Exchanged(name(step, by), name(step, to), *goods)
    step.record(MakeOffer.rule, exchanged)
    # A crown goes first, or the price paid for it would go back with the royal estate.
    transfers = [(by, to, offer.gives), (to, by, offer.asks)]
    for giver, taker, given in sorted(transfers, key=lambda each: Crown() not in each[2]):
        exchanged.workings += tuple(hand_over(step, giver, taker, given))
        if Crown() in given:
            annex(step, giver, taker, by_treaty=True)
