"""Sums up games and battles as they come in, and keeps none of them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from operator import sub

from fiefdom.lab.simulation.plan import Plan
from fiefdom.lab.simulation.playing import Career, Played
from fiefdom.lab.simulation.results import ALL, SEAT, Failure, Findings, Group, Results, Worth
from fiefdom.lab.simulation.tally import Figure, Tally
from fiefdom.lab.simulation.tourney import Round, entrants

Row = tuple[Mapping[str, str], Sequence[Figure]]
"""A seat's traits, and its figures: scores, growth, survival and wins."""


class Summary:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.orders = 0
        self._games = 0
        self._failures: list[Failure] = []
        armoury = plan.rules.study.armoury
        self._books = [_Book(entrants(armoury, each) if armoury else {}) for each in plan.tables]
        if len(self._books) > 1:
            house, against = (book.prices for book in self._books)
            changes = {kind: house[kind] - against[kind] for kind in house if kind in against}
            self._books.append(_Book(changes, of_differences=True))

    def add_game(self, played: Played) -> None:
        self.orders += played.orders
        if played.failure:
            self._failures.append(played.failure)
            return
        self._games += 1
        arms = [[_row(career) for career in careers] for careers in played.careers]
        if len(arms) > 1:
            arms.append(list(map(_difference, *arms)))
        for book, rows in zip(self._books, arms, strict=True):
            book.add_seats(rows)

    def add_round(self, fought: Round) -> None:
        if fought.failure:
            self._failures.append(fought.failure)
            return
        arms = list(fought.points)
        if len(arms) > 1:
            house, against = arms
            shared = self._books[-1].prices
            arms.append({kind: list(map(sub, house[kind], against[kind])) for kind in shared})
        for book, points in zip(self._books, arms, strict=True):
            book.add_battles(points)

    def results(self) -> Results:
        plan, traits = self.plan, [ALL, *self.plan.rules.study.traits, SEAT]
        findings = (book.findings(traits) for book in self._books)
        return Results(
            rules=plan.rules.name,
            seed=plan.seed,
            games=self._games,
            checkpoints=plan.checkpoints,
            failures=self._failures,
            house=next(findings),
            against=next(findings, None),
            difference=next(findings, None),
        )


def _row(career: Career) -> Row:
    scores = career.scores
    return career.traits, [*scores, scores[-1] - scores[0], career.survived, career.win]


def _difference(house: Row, against: Row) -> Row:
    """House rules can change the world that a seed makes. A pair has the traits that both have."""
    shared = {trait: value for trait, value in house[0].items() if against[0][trait] == value}
    return shared, list(map(sub, house[1], against[1]))


class _Book:
    """The tallies under one house's rules, or of the differences between two."""

    def __init__(self, prices: dict[str, int], *, of_differences: bool = False) -> None:
        self.prices = prices
        self._share = Tally.change_of_share if of_differences else Tally.share
        self._groups: dict[tuple[str, str], defaultdict[int, Tally]] = {}
        self._units: defaultdict[str, Tally] = defaultdict(Tally)

    def add_seats(self, rows: Iterable[Row]) -> None:
        members = defaultdict(list)
        for traits, figures in rows:
            for group in ((ALL, ALL), *traits.items()):
                members[group].append(figures)
        for group, theirs in members.items():
            tallies = self._groups.setdefault(group, defaultdict(Tally))
            for column, figures in enumerate(zip(*theirs, strict=True)):
                tallies[column].add(figures)

    def add_battles(self, points: Mapping[str, Sequence[Fraction]]) -> None:
        for kind, made in points.items():
            self._units[kind].add(made)

    def findings(self, traits: list[str]) -> Findings:
        def in_order(group: tuple[str, str]) -> tuple[int, int, str]:
            trait, value = group
            return traits.index(trait), len(value) * value.isdecimal(), value

        units = [
            Worth(kind, price, tally.count, self._share(tally))
            for kind, price in self.prices.items()
            if (tally := self._units.get(kind))
        ]
        return Findings([self._group(*each) for each in sorted(self._groups, key=in_order)], units)

    def _group(self, trait: str, value: str) -> Group:
        *scores, growth, survival, wins = self._groups[trait, value].values()
        averages = [score.average() for score in scores]
        shares = self._share(survival), self._share(wins)
        return Group(trait, value, wins.count, averages, growth.average(), *shares)
