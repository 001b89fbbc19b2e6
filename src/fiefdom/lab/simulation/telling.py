"""A simulation's report."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from fiefdom.core.document import Block, Document, Heading, Paragraph, Picture, Table
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.core.wording import Wording
from fiefdom.lab.simulation.plan import Plan
from fiefdom.lab.simulation.results import ALL, SEAT, Estimate, Findings, Group, Results, Worth
from fiefdom.reports import plots
from fiefdom.reports.layout import aligned

_MOST_CURVES = 8
_MOST_FAILURES = 20


class _Column(NamedTuple):
    name: Text
    figures: list[Estimate]
    shown: Callable[[float], str]
    par: float


def as_document(
    plan: Plan, results: Results, houses: Sequence[Words], *, in_full: bool = True
) -> Document:
    """`houses` are the names of the plan's. The short form is for a terminal."""
    blocks = [*_preface(plan, results, houses[0]), *_failures(results, houses)]
    if results.against is None or results.difference is None:
        blocks += _Chapter(plan, results.house, 1, in_full).blocks()
    else:
        paired = say(
            "Each figure is that under {house} less that under {against}, for the same seat on the "
            "same seed.",
            house=houses[0],
            against=houses[1],
        )
        blocks += [Heading(say("The difference")), Paragraph(paired)]
        blocks += _Chapter(plan, results.difference, 2, in_full, of_differences=True).blocks()
        for name, findings in zip(houses, (results.house, results.against), strict=True):
            if in_full:
                blocks.append(Heading(say("Under {house}", house=name)))
                blocks += _Chapter(plan, findings, 2, in_full).blocks()
    return Document(say("{rules}: a simulation", rules=plan.rules.title), blocks)


def _preface(plan: Plan, results: Results, house: Words) -> Iterator[Block]:
    yield Paragraph(
        say(
            'Stewards played {games} of {turns} under {house}, from the seed "{seed}".',
            games=plural("{n} game", "{n} games", results.games),
            turns=plural("{n} turn", "{n} turns", plan.turns),
            house=house,
            seed=plan.seed,
        )
    )
    if plan.temperament:
        yield Paragraph(
            say("Every steward played as a {temperament}.", temperament=plan.temperament)
        )
    scoring = say(
        "The score is {score}. Growth is the last score less the first. The survivor with the "
        "best last score wins, and a tie shares the win.",
        score=plan.rules.study.scored_by,
    )
    yield Paragraph(scoring)
    caution = say(
        "Each range is a 95% confidence interval, so about one figure in twenty will stand out by "
        "chance. The figures show how stewards fare, and people may do otherwise."
    )
    yield Paragraph(caution)


def _failures(results: Results, houses: Sequence[Words]) -> Iterator[Block]:
    if not results.failures:
        return
    yield Heading(say("Failures"))
    yield Paragraph(left_out(results))
    columns = [say("Seed"), say("Under"), say("Turn"), say("Error")]
    rows = [
        (each.seed, houses[each.under == "against"], each.turn or "", each.error)
        for each in results.failures[:_MOST_FAILURES]
    ]
    yield Table(columns, rows)


def left_out(results: Results) -> Text:
    return plural(
        '{n} game or round of battles failed and is left out of the figures. Its seed is "{seed}".',
        "{n} games or rounds of battles failed and are left out of the figures. The first has the "
        'seed "{seed}".',
        len(results.failures),
        seed=results.failures[0].seed,
    )


@dataclass(frozen=True)
class _Chapter:
    plan: Plan
    findings: Findings
    level: int
    with_curves: bool
    of_differences: bool = False

    def blocks(self) -> Iterator[Block]:
        names = {key: trait.name for key, trait in self.plan.rules.study.traits.items()}
        names |= {ALL: say("All seats"), SEAT: say("Seat")}
        for trait, members in groupby(self.findings.groups, attrgetter("trait")):
            groups = list(members)
            if trait == ALL or len(groups) > 1:
                yield Heading(names[trait], self.level)
                yield from self._groups(names[trait], groups)
        if self.findings.units:
            yield Heading(say("Units for their price"), self.level)
            yield from self._units(self.findings.units)

    def _groups(self, name: Text, groups: list[Group]) -> Iterator[Block]:
        if groups[0].trait != SEAT:
            groups.sort(key=lambda group: -group.growth.mean)
        everybody, is_all = self.findings.groups[0], groups[0].trait == ALL

        def column(title: Text, figure: str, shown: Callable[[float], str]) -> _Column:
            of = attrgetter(figure)
            par = 0 if self.of_differences else of(everybody).mean
            return _Column(title, list(map(of, groups)), shown, par)

        columns = [
            column(say("Growth"), "growth", self._number),
            column(say("Survival"), "survival", self._percent),
            column(say("Wins"), "wins", self._percent),
        ]
        if is_all:
            columns.pop()  # every game has one win to share
            row = [everybody.seats, *(_told(each.figures[0], each.shown) for each in columns)]
            yield Table([say("Seats"), *(each.name for each in columns)], [row])
        else:
            labels = [f"{_spoken(group.value)} ({group.seats:,})" for group in groups]
            yield _intervals(say("{trait} (seats)", trait=name), labels, columns)
        if self.with_curves and groups[0].trait != SEAT and len(groups) <= _MOST_CURVES:
            yield self._curves(groups)
        if is_all:
            yield Paragraph(self._key())

    def _key(self) -> Text:
        if self.of_differences:
            return say("Below, a colour or a star marks a difference that is clear of 0.")
        return say("Below, a colour or a star marks a figure that is clear of the average.")

    def _curves(self, groups: list[Group]) -> Picture:
        series = [(_spoken(group.value), group.scores) for group in groups]
        title = say("Difference in score, by turns played")
        title = title if self.of_differences else say("Score, by turns played")
        steps = self.plan.checkpoints
        return Picture(
            lambda _: [], lambda word: plots.curves(word(title), steps, series, self._number)
        )

    def _units(self, units: list[Worth]) -> Iterator[Block]:
        armoury, units = self.plan.rules.study.armoury, sorted(units, key=lambda u: -u.wins.mean)
        assert armoury is not None
        how = say(
            "Armies of one kind, each worth {budget} {coin}, met on open ground. Each kind fought "
            "{n} battles, half of them as the attacker, and an undecided one counts half a win. "
            "Upkeep, speed and uses off the field count for nothing.",
            budget=armoury.budget,
            coin=armoury.coin,
            n=units[0].battles,
        )
        yield Paragraph(how)
        labels = [f"{_spoken(unit.kind)} ({self._number(unit.price)})" for unit in units]
        wins = [unit.wins for unit in units]
        won = _Column(say("Battles won"), wins, self._percent, 0 if self.of_differences else 0.5)
        yield _intervals(say("Unit (price)"), labels, [won])

    def _number(self, figure: float) -> str:
        is_whole = abs(figure) >= 100 or figure == round(figure)
        return self._signed(figure, ",.0f" if is_whole else ".1f" if abs(figure) >= 1 else ".2f")

    def _percent(self, share: float) -> str:
        return self._signed(round(share * 100), "d") + "%"

    def _signed(self, figure: float, form: str) -> str:
        if not self.of_differences:
            return format(figure, form)
        return format(figure, f"+{form}") if figure else "±0"


def _intervals(heading: Text, labels: list[str], columns: list[_Column]) -> Picture:
    """In type it is a table, with a star on what stands out."""

    def lines(word: Wording) -> list[str]:
        cells = (
            [word(_told(f, each.shown)) + " *" * f.is_clear_of(each.par) for f in each.figures]
            for each in columns
        )
        rows = list(zip(labels, *cells, strict=True))
        return aligned(Table([heading, *(each.name for each in columns)], rows), word, 96)

    def svg(word: Wording) -> str:
        panels = [plots.Panel(word(c.name), c.figures, c.shown, c.par) for c in columns]
        return plots.intervals(word(heading), labels, panels)

    return Picture(lines, svg)


def _told(figure: Estimate, shown: Callable[[float], str]) -> Words:
    if figure.low is None or figure.high is None:
        return shown(figure.mean)
    ends = {"low": shown(figure.low), "high": shown(figure.high)}
    return say("{mean} ({low} to {high})", mean=shown(figure.mean), **ends)


def _spoken(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")
