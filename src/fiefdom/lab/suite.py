"""The checks that every rule set must pass. A subclass names the rule set, and pytest runs it."""

import hashlib
import os
import subprocess
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random
from typing import Any, ClassVar

from msgspec import Struct, structs

from fiefdom.core import codec
from fiefdom.core.archive import load, save
from fiefdom.core.audience import REFEREE
from fiefdom.core.events import OrderFailed
from fiefdom.core.game import Game
from fiefdom.core.history import AnyRevision
from fiefdom.core.journal import Answer, Filed, Filing
from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.orders.phrasing import is_standing, named_in
from fiefdom.core.registry import find_rules
from fiefdom.core.rulebook import rules_in_force
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.sums import Sum
from fiefdom.lab.demo import demo_game
from fiefdom.lab.random_play import invented, play_a_step_at_random, random_house_rules
from fiefdom.lab.scripted import Script, scripted_game
from fiefdom.reports import FORMATS, report

_TURNS = 8
_SHORT = 4
_SEEDS_FOR_A_SCRIPT = 40


class Crowding(Struct, frozen=True, forbid_unknown_fields=True):
    """How long a random game on the crowded set-up lasts, and the most orders in a post."""

    turns: int = _TURNS
    orders: int = 3


class Programme(Struct, frozen=True, forbid_unknown_fields=True):
    """The shape of `RuleSetSuite.programme`."""

    crowded: Crowding = Crowding()
    scripts: list[Script] = []
    small_talk: str = ""
    """A post of the referee's that changes nothing, for rules that announce when nobody files."""


def random_game(
    rules: AnyRules, seed: int, turns: int, setup: str | None = None, most: int = 3
) -> Game:
    """In every second game the random orders come on top of the stewards', and every third is
    played under house rules."""
    chance = Random(seed)
    house = random_house_rules(rules, chance) if seed % 3 == 2 else None
    game = Game.new(rules, seed=seed, house=house, setup=setup)
    last = game.turn + turns
    while game.turn < last:
        play_a_step_at_random(game, chance, with_stewards=seed % 2 == 0, most=most)
    return game


def fingerprint(name: str, crowded: str | None) -> str:
    rules = find_rules(name)
    games = _demo(name), random_game(rules, 0, 2, crowded, most=9)
    written = b"".join(save(game) + report(game, REFEREE).encode() for game in games)
    return hashlib.sha256(written).hexdigest()


def _shown(game: Game) -> set[str]:
    """The names of the orders that were carried out, and of the events that occurred."""
    seen: set[type] = set()
    for revision in game.history:
        failed = {event.order for event in revision.events if isinstance(event, OrderFailed)}
        tried = (filed for filed in revision.orders if filed not in revision.deferred)
        seen |= {type(filed.order) for filed in tried if filed.text not in failed}
        seen |= set(map(type, revision.events))
    return {declared.__name__ for declared in seen}


def _unseen(games: list[Game]) -> set[str]:
    rules = games[0].rules
    declared = {each.__name__ for each in (*rules.orders, *rules.events)}
    return declared.difference(*map(_shown, games))


def _performance(rules: AnyRules, script: Script) -> Game:
    """Under the first seed whose dice let it show all that it is there for."""
    for seed in range(_SEEDS_FOR_A_SCRIPT):
        game = scripted_game(rules, script, seed)
        if not (missing := set(script.shows) - _shown(game)):
            return game
    raise AssertionError(f"“{script.title}” no longer shows {sorted(missing)}")


@cache
def _demo(name: str) -> Game:
    return demo_game(find_rules(name))


@cache
def read_programme(written: str) -> Programme:
    return codec.convert(tomllib.loads(written), Programme)


@cache
def _games(name: str, setup: str | None, written: str) -> list[Game]:
    """The demo, the scripts and four random games, then any of sixty that show something new."""
    rules, programme = find_rules(name), read_programme(written)
    games = [_demo(name), *(_performance(rules, script) for script in programme.scripts)]
    games += [random_game(rules, seed, _TURNS) for seed in range(4)]
    unseen, crowded = _unseen(games), programme.crowded
    for seed in range(4, 64):
        if not unseen:
            break
        game = random_game(rules, seed, crowded.turns, setup if seed % 5 else None, crowded.orders)
        if novelties := unseen & _shown(game):
            games.append(game)
            unseen -= novelties
    return games


def _before(game: Game, revision: AnyRevision) -> Game:
    """A copy of the game as it stood before that revision, with nothing filed."""
    place = next(place for place, each in enumerate(game.history) if each is revision)
    return Game(game.rules, [game.history[0], *game.history[1:place][-1:]], game.secrets)


class RuleSetSuite:
    rule_set: ClassVar[str]
    crowded_setup: ClassVar[str | None] = None
    """A small world in which random play soon meets the rare rules."""
    programme: ClassVar[str] = ""
    """TOML: how busy the crowded games are, and scripts for what they still seldom meet."""

    @property
    def rules(self) -> AnyRules:
        return find_rules(self.rule_set)

    @property
    def games(self) -> list[Game]:
        return _games(self.rule_set, self.crowded_setup, self.programme)

    def steps(self, every: int = 1) -> Iterator[tuple[Game, AnyRevision]]:
        """Long games are sampled. Short ones, which hold the rare rules, are taken whole."""
        for game in self.games:
            steps = [revision for revision in game.history if revision.kind == "step"]
            yield from ((game, step) for step in steps[:: every if len(steps) > _SHORT else 1])

    def _is_standard(self, game: Game) -> bool:
        """House rules may do away with secrets."""
        return bool(game.tables == self.rules.tables_with({}))

    def test_invariants_hold_after_each_step(self) -> None:
        for game, revision in self.steps():
            assert game.rules.faults(revision.state, game.tables) == []

    def test_money_changes_only_through_recorded_sums(self) -> None:
        balances = self.rules.balances
        for game in self.games:
            for before, after in pairwise(game.history):
                expected = Counter(balances(before.state))
                for working in (each for event in after.events for each in event.workings):
                    if isinstance(working, Sum) and working.account:
                        expected[working.account] += working.change
                assert expected == Counter(balances(after.state))

    def test_every_roll_is_shown_with_an_event(self) -> None:
        for _, revision in self.steps():
            shown = {roll.key for event in revision.events for roll in event.rolls()}
            assert sorted(shown) == sorted(roll.key for roll in revision.rolls)

    def test_stopping_and_reloading_at_every_question_changes_nothing(self) -> None:
        for played, revision in self.steps(every=5):
            answers = {e.question: e.text for e in revision.journal if isinstance(e, Answer)}
            game = _before(played, revision)
            game.history = [structs.replace(game.head, kind="start")]  # an archive has no gaps
            game.filings[revision.step] = played.filings.get(revision.step, [])
            game.resolve()
            while game.waiting:
                game = load(save(game))
                question = game.questions[-1]
                game.answer(question.id, answers[question.id])
            assert codec.encode(game.state) == codec.encode(revision.state)
            assert codec.encode(game.head.events) == codec.encode(revision.events)

    def test_a_saved_game_opens_whole_and_verifies(self) -> None:
        for game in self.games:
            opened = load(save(game))
            assert save(opened) == save(game)
            assert opened.verify() == []

    def test_the_same_seed_gives_the_same_bytes_in_another_process(self) -> None:
        given = self.rule_set, self.crowded_setup
        script = f"from {__name__} import fingerprint; print(fingerprint{given!r})"
        environment = os.environ | {"PYTHONHASHSEED": "20"}
        other = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert other.strip() == fingerprint(*given)

    def test_pending_orders_change_nothing_for_a_rival(self) -> None:
        for played, revision in self.steps(every=8):
            game = _before(played, revision)
            rival = list(game.seats)[-1]
            unaware = _all_told_to(game, rival)
            filings = played.filings.get(revision.step, [])
            game.filings[revision.step] = [each for each in filings if each.seat != rival]
            assert _all_told_to(game, rival) == unaware

    def test_a_secret_order_changes_nothing_for_a_rival(self) -> None:
        tried: Counter[type] = Counter()
        for played, revision in self.steps():
            for filed in revision.orders:
                is_due = filed.order.is_secret and filed not in revision.deferred
                if not is_due or tried[type(filed.order)] == 3 or not self._is_standard(played):
                    continue
                tried[type(filed.order)] += 1
                without, with_it = _before(played, revision), _before(played, revision)
                with_it.filings[revision.step] = [
                    Filing(revision.step, filed.seat, "", (filed,), append=True)
                ]
                for game in (without, with_it):
                    game.file(REFEREE, read_programme(self.programme).small_talk)
                    game.resolve(defaults=True)
                had_effects = _cited(with_it, filed) != _cited(without, filed)
                if had_effects and is_standing(type(filed.order)):
                    continue  # a standing order shows once it is acted on
                in_the_know = {filed.seat, *(id for _, id in named_in(filed.order))}
                for rival in [None, *(seat for seat in without.seats if seat not in in_the_know)]:
                    assert _all_told_to(with_it, rival) == _all_told_to(without, rival), filed.text

    def test_suggested_orders_parse_back_to_themselves(self) -> None:
        for played, revision in self.steps(every=3):
            game = _before(played, revision)
            for seat in [*game.seats, REFEREE]:
                post = game.suggest(seat)
                receipt = game.check(seat, post)
                assert (receipt.orders, receipt.problems) == (post.splitlines(), [])

    def test_any_order_is_read_as_it_was_written(self) -> None:
        names, chance = self.rules.names(self.games[0].view(REFEREE)), Random(0)
        for declared in (*self.rules.orders, *self.rules.answers):
            scribe = Scribe(Grammar(list(dict.fromkeys([*self.rules.orders, declared]))), names)
            for order in invented(scribe, declared, chance, tries=15):
                assert scribe.read(scribe.write(order)) == order

    def test_every_declared_order_and_event_occurs(self) -> None:
        assert _unseen(self.games) == set()

    def test_every_rule_that_is_cited_is_in_the_rulebook(self) -> None:
        cited = {event.rule for _, revision in self.steps() for event in revision.events}
        cited |= {declared.rule for declared in self.rules.orders}
        known = {rule.id for rule in rules_in_force(self.rules, self.rules.shipped_tables)}
        assert cited - {""} <= known

    def test_every_turn_is_reported_in_every_format_and_language(self) -> None:
        for game in self.games:
            for turn in range(game.history[0].turn, game.turn + 1):
                format = FORMATS[turn % len(FORMATS)]
                for lang in self.rules.languages:
                    assert report(game, REFEREE, turn=turn, format=format, lang=lang).strip()
            for seat in game.seats:
                assert game.seats[seat] in report(game, seat)


def _cited(game: Game, filed: Filed[Any]) -> set[str]:
    return {filed.order.rule, *(event.rule for event in game.head.events)}


def _all_told_to(game: Game, seat: str | None) -> list[Any]:
    told = [codec.plain(game.view(seat)), codec.plain(game.events(seat)), report(game, seat)]
    return [*told, game.suggest(seat)] if seat else told
