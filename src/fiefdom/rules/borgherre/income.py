"""Phases 1 and 2: regent points, tax, dues and trade."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from fiefdom.core.calculators import die
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, Term, at_least, at_most, minus, plus, rolled
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, trade, words
from fiefdom.rules.borgherre.council import Council, gain_gb, gain_rp, name, only
from fiefdom.rules.borgherre.state import Rate, State
from fiefdom.rules.borgherre.tables import Tables


class PointsGained(Event):
    regent: Words
    rp: int
    says = say("{regent} gains {rp} RP.")


def regent_points(state: State, regent: str) -> Sum:
    return _points_for(state, regent, realm.realm_strength(state, regent).total)


def _points_for(state: State, regent: str, strength: int) -> Sum:
    cap = at_most(state.regents[regent].level, say("by regent level"))
    return Sum.of(say("RP"), plus(strength, say("realm strength")), cap)


def gain_regent_points(step: Council) -> None:
    for regent in step.in_play(realm.in_order_of_play(step.state)):
        strength = realm.realm_strength(step.state, regent)
        gain = _points_for(step.state, regent, strength.total)
        gained = PointsGained(name(step, regent), gain.total)
        step.record(
            "B-INC-01", gained, strength, gain_rp(step, regent, gain), to=only(step, regent)
        )


def floor_of(tables: Tables) -> list[Term]:
    """B-R-13."""
    return [] if tables.options.negative_income else [at_least(0, say("for any roll"))]


class Source(Struct, frozen=True):
    key: str
    label: Text
    dice: str
    looters: int = 0


def can_be_taxed(state: State, regent: str, province: str) -> bool:
    land = state.provinces[province]
    is_sound = land.loyalty != "rebellious" and not land.contested_by
    return is_sound and realm.governor(state, province) == regent


def sources(
    state: State, tables: Tables, regent: str, province: str, rate: Rate | None = None
) -> Iterator[Source]:
    """What a regent rolls for in a province, in the order of the dice: tax, guild, temple."""
    land, level = state.provinces[province], realm.level(state, province)
    if can_be_taxed(state, regent, province):
        rate = rate or realm.tax_rate(state, regent, province)
        if expression := tables.income.tax_dice(level, rate):
            looters = [u for u in state.units.values() if u.looting and u.province == province]
            label = say("{province}, {rate}", province=land.name, rate=words.RATES[rate])
            yield Source("tax", label, expression, len(looters))
    for kind in ("guild", "temple"):
        held = realm.holding(state, province, kind, regent)
        if held and realm.yields(state, province, held):
            counts_as = trade.earning_level(state, province, held)
            if expression := tables.income.dues_dice(level, counts_as):
                what = words.HOLDINGS[kind]
                label = say(
                    "{province}, {holding} {n}", province=land.name, holding=what, n=counts_as
                )
                yield Source(kind, label, expression)


def _proceeds(tables: Tables, source: Source, roll: Term) -> Sum:
    terms = [roll, *floor_of(tables)]
    if source.looters:
        terms += [minus(source.looters, say("to looters")), at_least(0, say("after looting"))]
    return Sum.of(source.label, *terms)


def harvest(step: Council, regent: str, province: str, subject: str) -> list[Sum]:
    """Rolls a regent's tax and dues in one province, without paying them."""
    rate = step.state.realms[regent].taxed.get(province)
    return [
        _proceeds(step.tables, source, rolled(roll))
        for source in sources(step.state, step.tables, regent, province, rate)
        for roll in [
            step.roll(source.dice, regent, f"{subject}/{province}/{source.key}", source.label)
        ]
    ]


def _estates(state: State, regent: str) -> list[str]:
    own = {*dict(realm.holdings_of(state, regent)), *realm.governed_by(state, regent)}
    return [id for id in state.provinces if id in own]


class IncomeCollected(Event):
    regent: Words
    gb: int
    says = say("{regent} collects {gb} GB.")

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.tell(), self.rule)
        parts = [part for part in self.workings if isinstance(part, Sum) and not part.account]
        if parts:
            rows = [(part.label, part.total, part) for part in parts]
            yield Table([say("From"), say("GB"), say("Working")], rows)


def collect(step: Council) -> None:
    state = step.state
    for regent in step.in_play(realm.in_order_of_play(state)):
        secrets, parts = state.realms[regent], list[Sum]()
        for province in _estates(state, regent):
            if can_be_taxed(state, regent, province):
                rate = secrets.taxed[province] = realm.tax_rate(state, regent, province)
                land = state.provinces[province]
                land.squeezed |= land.conquest is not None and rate != "none"
            gathered = harvest(step, regent, province, "income")
            secrets.collected[province] = sum(part.total for part in gathered)
            parts += gathered
        parts += [trade.takings(state, step.tables, r) for r in state.routes if r.owner == regent]
        total = Sum(say("Income"), max(-secrets.gb, sum(part.total for part in parts)))
        collected = IncomeCollected(name(step, regent), total.total)
        paid = gain_gb(step, regent, total)
        step.record("B-INC-03", collected, *parts, paid, to=only(step, regent))


class Spread(NamedTuple):
    least: int
    most: int
    mean: Fraction


def spread(tables: Tables, source: Source) -> Spread:
    if not source.dice:
        return Spread(0, 0, Fraction(0))
    ways = ways_to_roll(source.dice)
    gains = {roll: _proceeds(tables, source, plus(roll, "")).total for roll in ways}
    mean = Fraction(sum(gains[roll] * n for roll, n in ways.items()), sum(ways.values()))
    return Spread(min(gains.values()), max(gains.values()), mean)


@cache
def ways_to_roll(expression: str) -> dict[int, int]:
    return dict(die(expression).items())


def expected(state: State, tables: Tables, regent: str) -> Spread:
    """Phase 2's income as things stand."""
    provinces = _estates(state, regent)
    parts = [spread(tables, s) for id in provinces for s in sources(state, tables, regent, id)]
    fixed = sum(trade.takings(state, tables, r).total for r in state.routes if r.owner == regent)
    return Spread(
        fixed + sum(part.least for part in parts),
        fixed + sum(part.most for part in parts),
        fixed + sum((part.mean for part in parts), Fraction(0)),
    )
