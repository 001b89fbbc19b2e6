"""Gifts of RP, which must be banked before they can be used (E-REG-28, E-R-11)."""

from collections import Counter
from dataclasses import dataclass, field

from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, percent, plus
from fiefdom.core.text import say
from fiefdom.rules.eden.council import Season, name, notes, only, pay, price_of
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.diplomacy import ties
from fiefdom.rules.eden.phrases import Amount, RealmId


@dataclass
class _Caravans:
    carrying: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By giver and receiver."""


class GiftSent(Event):
    realm: str
    receiver: str
    rp: int
    says = say("{realm} sends {rp} RP to {receiver}.")


class GiftBanked(Event):
    realm: str
    giver: str
    rp: int
    says = say("A gift from {giver} reaches the treasury of {realm}: {rp} RP.")


class Give(Action, frozen=True):
    """Send RP to another realm. They reach its treasury when the season ends, less a tenth. Nobody
    else is told."""

    known_as = "Make a gift"
    phrasings = (
        "give|gift|send {amount} rp|rps|gold to {realm}",
        "give|gift|send {amount} to {realm}",
        "give|gift|send {realm} {amount} rp|rps|gold",
    )
    rule = "E-REG-28"
    example = "give 500 rp to Mordane"
    phase = Phase.REGENT
    amount: Amount
    realm: RealmId

    @property
    def is_secret(self) -> bool:
        return not self.quote

    def carry_out(self, season: Season, realm: str) -> None:
        ties.require_another(season, realm, self.realm, self.rule)
        send(season, realm, self.realm, self.amount, self.rule)
        season.remark(say("{n} RP will arrive", n=_on_arrival(season, self.amount).total))


def send(season: Season, giver: str, receiver: str, amount: int, rule: str) -> None:
    paid = pay(season, giver, price_of(say("Gift"), plus(amount, say("given"))), rule)
    notes(season, _Caravans).carrying[giver, receiver] += amount
    event = GiftSent(name(season, giver), name(season, receiver), amount)
    season.record(rule, event, paid, to=only(season, giver))


def _on_arrival(season: Season, amount: int) -> Sum:
    loss = percent(-season.tables.diplomacy.gift_loss, say("for banking"))
    return Sum.of(say("Gift"), plus(amount, say("given")), loss)


def deliver(season: Season) -> None:
    """After the banking, so that the loss is taken once."""
    for (giver, receiver), amount in sorted(notes(season, _Caravans).carrying.items()):
        gift = _on_arrival(season, amount).paid_to(receiver)
        season.state.courts[receiver].bank += gift.total
        event = GiftBanked(name(season, receiver), name(season, giver), gift.total)
        season.record("E-R-11", event, gift, to=only(season, receiver))
