"""Matching the offers of two regents (E-R-19)."""

from dataclasses import dataclass, field
from functools import partial
from typing import Literal, NamedTuple

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import realms
from fiefdom.rules.eden.council import (
    Season,
    funds,
    name,
    notes,
    only,
    pay,
    price_of,
    require_funds,
)
from fiefdom.rules.eden.diplomacy import gifts
from fiefdom.rules.eden.sieges import conquest
from fiefdom.rules.eden.tidings import AllianceForged, PeaceMade, TreatySigned

Pact = Literal["peace", "alliance", "treaty"]

_IN_TURN: tuple[Pact, ...] = ("peace", "alliance", "treaty")
"""Peace comes first, so that old foes can ally or trade in the same season."""


class Offer(NamedTuple):
    """With `asks`, it holds only for exactly that gift in return."""

    pact: Pact
    realm: str
    other: str
    gives: int = 0
    asks: int | None = None
    accepts: bool = False

    @property
    def terms(self) -> Text:
        if self.pact != "alliance":
            return say("peace") if self.pact == "peace" else say("a trade treaty")
        if self.asks is None:
            with_gift = say("an alliance, giving {n} RP", n=self.gives)
            return with_gift if self.gives else say("an alliance")
        return say("an alliance, giving {n} RP for {asks}", n=self.gives, asks=self.asks)


@dataclass
class _Envoys:
    offers: dict[str, dict[tuple[Pact, str], Offer]] = field(default_factory=dict)


class OfferLapsed(Event):
    realm: str
    other: str
    offer: Text
    why: Text
    says = say("{realm} offers {other} {offer}. {why}")


class TreatyPaid(Event):
    realm: str
    partner: str
    says = say("{realm} pays to open its markets to {partner}.")


def _offers_of(season: Season, realm: str) -> dict[tuple[Pact, str], Offer]:
    return notes(season, _Envoys).offers.setdefault(realm, {})


def _reply_to(season: Season, offer: Offer) -> Offer | None:
    return _offers_of(season, offer.other).get((offer.pact, offer.realm))


def has_offered(season: Season, realm: str, pact: Pact, other: str) -> bool:
    return (pact, other) in _offers_of(season, realm)


def _price(season: Season, offer: Offer) -> Sum:
    if offer.pact != "treaty":
        return price_of(say("Gift"), plus(offer.gives, say("given")))
    each = plus(season.tables.diplomacy.treaty_price, say("a province"))
    provinces = times(season.state.provinces.count_of(offer.realm), say("provinces"))
    return price_of(say("Treaty"), each, provinces)


def _unpledged(season: Season, realm: str) -> int:
    pledged = sum(_price(season, offer).total for offer in _offers_of(season, realm).values())
    return funds(season.state, realm) - pledged


def make(season: Season, offer: Offer, rule: str) -> None:
    """An offer that could not be honoured is never made, so the other side learns nothing of an
    empty treasury."""
    if has_offered(season, offer.realm, offer.pact, offer.other):
        raise Refusal(say("You have made that offer already."), rule)
    price = _price(season, offer)
    if season.is_rehearsal:
        pay(season, offer.realm, price, rule)
        season.remark(say("if {realm} agrees this season", realm=name(season, offer.other)))
    else:
        require_funds(price.total, _unpledged(season, offer.realm), rule)
    _offers_of(season, offer.realm)[offer.pact, offer.other] = offer


def conclude(season: Season) -> None:
    """Matches the season's offers."""
    _consult_the_referee(season)
    offers, courts = _all_offers(season), season.state.courts
    for court in courts.values():
        court.overtures = []
    for offer in (each for pact in _IN_TURN for each in offers if each.pact == pact):
        reply = _reply_to(season, offer)
        if reply and offer.realm > offer.other:
            continue  # dealt with as the reply
        if not reply:
            courts[offer.other].overtures.append((offer.pact, offer.realm))
        why = _obstacle(season, offer, reply)
        if reply and not why:
            _seal(season, offer, reply)
        elif why:
            for lapsed in [offer, reply] if reply else [offer]:
                who = name(season, lapsed.realm), name(season, lapsed.other)
                event = OfferLapsed(*who, lapsed.terms, why)
                season.record("E-R-19", event, to=only(season, lapsed.realm, lapsed.other))


def _all_offers(season: Season) -> list[Offer]:
    by_realm = notes(season, _Envoys).offers
    return [offer for realm in sorted(by_realm) for offer in by_realm[realm].values()]


def _obstacle(season: Season, offer: Offer, reply: Offer | None) -> Text | None:
    if reply is None:
        return say("It lapses: both regents must give the order in the same season.")
    if offer.pact != "peace" and realms.are_at_war(season.state, offer.realm, offer.other):
        return say("It lapses, for they are at war.")
    if offer.asks not in (None, reply.gives) or reply.asks not in (None, offer.gives):
        return say("It lapses, for their terms differ.")
    if season.tables.options.only_proposer_spends and offer.accepts and reply.accepts:
        return say("It lapses: both accept, and neither spends the action to propose it.")
    return None


def _seal(season: Season, offer: Offer, reply: Offer) -> None:
    state, ids = season.state, (offer.realm, offer.other)
    one, other = (state.realms[id] for id in ids)
    both: list[Words] = [one.name, other.name]
    match offer.pact:
        case "peace":
            began = one.wars.pop(offer.other, state.turn)
            other.wars.pop(offer.realm, None)
            conquest.stand_down(state, *ids)
            season.record("E-REG-09", PeaceMade(both, state.turn - began))
        case "alliance":
            one.allies = sorted({*one.allies, offer.other})
            other.allies = sorted({*other.allies, offer.realm})
            conquest.stand_down(state, *ids)
            season.record("E-REG-17", AllianceForged(both))
            for side in (each for each in (offer, reply) if each.gives):
                gifts.send(season, side.realm, side.other, side.gives, "E-REG-17")
        case "treaty":
            one.treaties[offer.other] = other.treaties[offer.realm] = state.turn
            season.record("E-REG-27", TreatySigned(both))
            for side in (offer, reply):
                paid = pay(season, side.realm, _price(season, side), "E-REG-27")
                event = TreatyPaid(name(season, side.realm), name(season, side.other))
                season.record("E-REG-27", event, paid, to=only(season, side.realm))


def _consult_the_referee(season: Season) -> None:
    """The referee speaks for non-player realms (E-R-63)."""
    offers = [offer for offer in _all_offers(season) if season.state.realms[offer.other].is_npc]
    answers = season.together([partial(_is_welcome, season, offer) for offer in offers])
    for offer, is_welcome in zip(offers, answers, strict=True):
        reply = Offer(offer.pact, offer.other, offer.realm, gives=offer.asks or 0)
        if is_welcome and _price(season, reply).total <= _unpledged(season, reply.realm):
            _offers_of(season, reply.realm)[reply.pact, reply.other] = reply


def _is_welcome(season: Season, offer: Offer) -> bool:
    prompt = say(
        "{realm} offers the non-player realm {other} {terms}. It has {rp} RP. Does it agree?",
        realm=name(season, offer.realm),
        other=name(season, offer.other),
        terms=offer.terms,
        rp=funds(season.state, offer.other),
    )
    facts: dict[str, str | int] = {"realm": offer.realm, "other": offer.other, "pact": offer.pact}
    ask = Ask(REFEREE, "pact", "E-R-63", prompt, facts, season.tables.options.never_pause)
    return season.choose(ask, {"decline": False, "agree": True}, "decline")
