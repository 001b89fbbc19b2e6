"""From many runs to the figures of a forecast."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from fiefdom.core.audience import REFEREE
from fiefdom.core.battle_odds import MOST_RUNS, Prospect, how_reckoned
from fiefdom.core.calculators import Stop, never
from fiefdom.core.chances import Chance, Sample
from fiefdom.core.foresight import Clash
from fiefdom.core.game import Game
from fiefdom.core.journal import Filed
from fiefdom.core.orders.post import Complaint
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.lab.forecasts.dice import sample_of
from fiefdom.lab.forecasts.playing import Draft, Upshot

USUAL_RUNS = 200


class Spread(NamedTuple):
    """An account at the turn's end. `shares` has each balance with its chance, lowest first."""

    account: str
    name: Text
    now: int
    shares: list[tuple[int, Fraction]]

    @property
    def least(self) -> int:
        return self.shares[0][0]

    @property
    def low(self) -> int:
        """It ends between `low` and `high` at least nine times in ten."""
        return self._quantile(Fraction(1, 20))

    @property
    def median(self) -> int:
        return self._quantile(Fraction(1, 2))

    @property
    def high(self) -> int:
        return self._quantile(Fraction(19, 20))

    @property
    def most(self) -> int:
        return self.shares[-1][0]

    @property
    def mean(self) -> Fraction:
        return sum((balance * share for balance, share in self.shares), Fraction())

    def _quantile(self, part: Fraction) -> int:
        so_far = accumulate(share for _, share in self.shares)
        return next(b for (b, _), below in zip(self.shares, so_far, strict=True) if below >= part)


class Outlook(NamedTuple):
    """One with no `aim` succeeds by being carried out. `obstacle` is what most often stops it."""

    order: str
    carried_out: Chance
    succeeds: Chance
    aim: Text | None
    obstacle: Text | None


class Danger(NamedTuple):
    key: str
    name: Text
    chance: Chance


class Battle(NamedTuple):
    """The `prospect` is for the runs in which it is `fought`."""

    place: Words
    foes: list[Words]
    measure: Text
    fought: Chance
    prospect: Prospect


@dataclass(frozen=True)
class Forecast:
    """`problems` are the refused lines of the post, which were left out."""

    seat: str
    turn: int
    runs: int
    is_exact: bool
    was_cut_short: bool
    treasury: list[Spread]
    orders: list[Outlook]
    battles: list[Battle]
    risks: list[Danger]
    assumptions: list[Text]
    problems: list[Complaint]

    @property
    def method(self) -> Text:
        how = how_reckoned(self.runs, is_exact=self.is_exact)
        if self.was_cut_short:
            how = say("{how} There was no time for more runs.", how=how)
        if not self.is_exact and any(order.succeeds.is_exact for order in self.orders):
            how = say("{how} An order's exact odds hold if it is carried out.", how=how)
        return how


def forecast(
    game: Game,
    seat: str,
    post: str | bytes | None = None,
    *,
    append: bool = False,
    runs: int = USUAL_RUNS,
    lang: str = "en",
    stop: Stop = never,
) -> Forecast:
    """For a post or, with none, the seat's filed orders. `stop` is asked between runs."""
    seat, rules = game.seat(seat), game.rules
    if seat == REFEREE:
        raise Refusal(say("A forecast is for a player's seat. The referee has the preview."))
    if not 1 <= runs <= MOST_RUNS:
        raise Refusal(say("A forecast takes from 1 to {most} runs.", most=MOST_RUNS))
    receipt = game.check(seat, post or "", append=append, lang=lang)
    kept = [filed for filed in game.pending if filed.seat == seat and (append or post is None)]
    orders = [*kept, *(Filed(seat, each.order, each.text) for each in receipt.accepted)]
    draft = Draft(rules, game.tables, game.view(seat), seat, orders)
    sample = sample_of(draft.play, runs, stop)
    return Forecast(
        seat=seat,
        turn=rules.turn(draft.state),
        runs=len(sample.runs),
        is_exact=sample.is_exact,
        was_cut_short=not sample.is_exact and len(sample.runs) < runs,
        treasury=list(_treasury(draft, sample)),
        orders=[_outlook(sample, at, filed.text) for at, filed in enumerate(orders)],
        battles=list(_battles(sample)),
        risks=[_danger(sample, key, risk.name) for key, risk in rules.foresight.risks.items()],
        assumptions=[*_usual_assumptions(is_waiting=game.waiting), *draft.stage.assumptions],
        problems=receipt.problems,
    )


def _usual_assumptions(*, is_waiting: bool) -> Iterator[Text]:
    yield say("Nobody else gives any orders.")
    yield say("Every question takes its default: yours, other players' and the referee's.")
    if is_waiting:
        yield say("The step that is waiting for an answer changes nothing more.")


def _treasury(draft: Draft, sample: Sample[Upshot]) -> Iterator[Spread]:
    for account, now in draft.balances(draft.state).items():
        shares = defaultdict[int, Fraction](Fraction)
        for run, share in sample.weighed():
            shares[run.balances.get(account, 0)] += share
        yield Spread(account, draft.accounts[account], now, sorted(shares.items()))


def _outlook(sample: Sample[Upshot], at: int, text: str) -> Outlook:
    fates = [run.fates[at] for run in sample.runs]
    trials = [fate.trial for fate in fates if fate.trial]
    succeeds = carried_out = sample.chance(lambda run: run.fates[at].obstacle is None)
    if trials:
        succeeds = sample.chance(lambda run: (trial := run.fates[at].trial) and trial.succeeded)
        # If every run came to the same throw, its odds are better than a count of successes.
        throws = {fate.trial and fate.trial.chance for fate in fates}
        if len(throws) == 1 and (throw := throws.pop()) is not None:
            succeeds = Chance.exactly(throw)
    obstacles = [fate.obstacle for fate in fates if fate.obstacle]
    often = Counter(obstacle.say for obstacle in obstacles)
    obstacle = max(obstacles, key=lambda obstacle: often[obstacle.say], default=None)
    return Outlook(text, carried_out, succeeds, trials[0].aim if trials else None, obstacle)


def _danger(sample: Sample[Upshot], key: str, name: Text) -> Danger:
    return Danger(key, name, sample.chance(lambda run: key in run.risks))


def _battles(sample: Sample[Upshot]) -> Iterator[Battle]:
    """The likeliest first. A second battle with the same foe in one place is told apart."""
    numbered = sample.map(lambda run: _numbered(run.clashes))
    keys = dict.fromkeys(key for clashes in numbered.runs for key in clashes)
    yield from sorted((_battle(numbered, key) for key in keys), key=lambda b: -b.fought.value)


def _numbered(clashes: list[Clash]) -> dict[tuple[str, int], Clash]:
    met, numbered = Counter[str](), {}
    for clash in clashes:
        meeting = repr((clash.place, clash.foes, clash.measure))
        met[meeting] += 1
        numbered[meeting, met[meeting]] = clash
    return numbered


def _battle(sample: Sample[dict[tuple[str, int], Clash]], key: tuple[str, int]) -> Battle:
    fought = sample.where(lambda clashes: key in clashes).map(lambda clashes: clashes[key])
    first, chance = fought.runs[0], sample.chance(lambda clashes: key in clashes)
    place = first.place
    if key[1] > 1:
        place = say("{place} (battle {n})", place=place, n=key[1])
    return Battle(place, list(first.foes), first.measure, chance, Prospect.of(fought))
