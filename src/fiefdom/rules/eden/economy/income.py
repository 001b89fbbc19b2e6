"""The collection of income: from provinces, then from treaties."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import structs

from fiefdom.core.sums import Sum, Term, times
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.council import Season, gain, name, only
from fiefdom.rules.eden.economy import links, production
from fiefdom.rules.eden.economy.ledger import Booked
from fiefdom.rules.eden.navy import raiding
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables


class Receipt(NamedTuple):
    item: Words
    amount: Sum
    rule: str


def collect(season: Season) -> None:
    """E-INC-01. Leaves each centre's `Works.produced`."""
    state, tables = season.state, season.tables
    for realm in season.in_play(realms.playing(state)):
        cut_off = links.cut_off(state, realm)
        for centre in state.provinces.of(realm):
            works = state.works[centre.hex]
            works.is_cut_off = centre.hex in cut_off
            works.produced = production.of_centre(state, tables, centre).total
    trade = _trade(season)
    for realm in season.in_play(realms.playing(state)):
        for item, amount, rule in [*from_provinces(state, tables, realm), *trade[realm]]:
            line = Booked(name(season, realm), "income", item, amount.total)
            season.record(rule, line, gain(season, realm, amount), to=only(season, realm))
        spend_influences(state, realm)


def from_provinces(state: State, tables: Tables, realm: str) -> list[Receipt]:
    return [
        Receipt(land.place(state, c.hex), production.collected_from(state, tables, c), "E-INC-01")
        for c in realms.centres_of(state, realm)
    ]


def produced_by(state: State, realm: str) -> int:
    """A realm's province production at the last collection, less what sieges kept from it."""
    paying = (c for c in state.provinces.of(realm) if not production.is_shut_in(state, c))
    return sum(state.works[centre.hex].produced for centre in paying)


def spend_influences(state: State, realm: str) -> None:
    for centre in state.provinces.of(realm):
        works = state.works[centre.hex]
        works.influences = [
            structs.replace(influence, collections=influence.collections - 1)
            for influence in works.influences
            if influence.collections > 1
        ]


def from_treaty(tables: Tables, partner: str, produced: int, kept: Term | None = None) -> Receipt:
    """`produced` is the partner's province production."""
    share = production.treaty_share(tables, partner, produced)
    amount = Sum.of(say("Trade"), *share, *([kept] if kept else []))
    return Receipt(say("Trade with {partner}", partner=partner), amount, "E-REG-27")


def _trade(season: Season) -> defaultdict[str, list[Receipt]]:
    """Treaties are signed after the collection, so each first pays a season later (E-R-11)."""
    state, tables = season.state, season.tables
    receipts: defaultdict[str, list[Receipt]] = defaultdict(list)
    for one, other in _treaties(state):
        sides = [
            (realm, name(season, partner), produced_by(state, partner))
            for realm, partner in ((one, other), (other, one))
        ]
        if links.can_trade(state, one, other):
            value = sum(from_treaty(tables, *side[1:]).amount.total for side in sides)
            lost = raiding.toll(season, one, other, value)
            kept = times(1 - lost, say("left by raiders"))
        else:
            kept = times(0, say("as no road or open ports link you"))
        for realm, partner, produced in sides:
            receipts[realm].append(from_treaty(tables, partner, produced, kept))
    return receipts


def _treaties(state: State) -> list[tuple[str, str]]:
    return [
        (one, other)
        for one in realms.playing(state)
        for other in sorted(state.realms[one].treaties)
        if one < other and state.realms[other].capital
    ]
