"""Random games, each step of which is played twice: with one seat rich, and far richer.

Its treasury is secret in every rule set, so the others must be told the same both times, whatever
anybody orders or answers.
"""

import json
from pathlib import Path
from random import Random

from fiefdom import Game, Refusal, report
from fiefdom.core import codec
from fiefdom.core.orders.declaration import tag_of
from fiefdom.core.wording import ENGLISH
from fiefdom.lab.random_play import file_at_random, invented
from trials.secrecy.searching import difference

_TESTS = Path(__file__).parents[2] / "tests"
_PURSES = {
    "crown": ["treasuries.{}.ducats"],
    "borgherre": ["realms.{}.gb", "realms.{}.gp"],
    "eden": ["courts.{}.bank"],
}
_HOUSE = {"crown": "secrets.hide_treasuries = true"}
_HOARDS = (7_919_357, 9_046_811)


def _copy(game):
    filings = {step: list(filed) for step, filed in game.filings.items()}
    return Game(game.rules, game.history[-1:], game.secrets, filings)


def _told(game, seat):
    asked = [question for question in game.questions if question.seat == seat]
    told = codec.plain([game.view(seat), game.events(seat), asked])
    return json.dumps(told, ensure_ascii=False) + report(game, seat, latest=True)


def _has_inherited(game, seat):
    """As the winner of a coup does, who then rightly knows the sum."""
    return game.rules.balances(game.state).get(seat, 0) > min(_HOARDS) // 2


def _answers(game, question, chance):
    """Some that may well be refused, and then one that cannot be."""
    scribe = game.rules.scribe(game.view(question.seat))
    known = (*game.rules.orders, *game.rules.answers)
    kinds = [kind for kind in known if tag_of(kind) in question.accepts]
    tried = chance.sample(kinds, min(len(kinds), 3))
    orders = [order for kind in tried for order in invented(scribe, kind, chance, tries=1)]
    return [*map(scribe.write, orders), chance.choice(question.options)]


def _reply(game, question, text):
    try:
        game.answer(question.id, text)
    except Refusal as refusal:
        return ENGLISH(refusal.message)
    return ""


def _step(twins, owner, chance):
    """Yields what each of the others was told by the two games, at each stop."""
    first = twins[0]
    others = [None, *(seat for seat in first.seats if seat != owner)]
    for game in twins:
        game.resolve()
    while True:
        if not first.waiting or any(question.seat in others for question in first.questions):
            for seat in others:
                if not _has_inherited(first, seat):
                    yield seat, *(_told(game, seat) for game in twins)
        if not first.waiting:
            return
        question = first.questions[0]
        is_rival = question.seat in others
        for text in _answers(first, question, chance) if is_rival else [question.default]:
            replies = [_reply(game, question, text) for game in twins]
            if is_rival:
                yield question.seat, *replies
            if not replies[0]:
                break


def compare(name, seeds, steps):
    """Gives the number of comparisons, and the faults."""
    told = [each for seed in range(seeds) for each in _tellings(name, seed, steps)]
    return len(told), [f"{where}: {differs}" for where, differs in told if differs]


def _tellings(name, seed, steps):
    crowded, chance = _TESTS / name / "crowded.toml", Random(seed)
    setup = crowded.read_text("utf-8") if crowded.exists() else None
    game = Game.new(name, seed=seed, setup=setup, house=_HOUSE.get(name))
    for _ in range(steps):
        file_at_random(game, chance, with_stewards=seed % 2 == 0, most=6)
        owner, twins = chance.choice(list(game.seats)), [_copy(game) for _ in _HOARDS]
        for twin, hoard in zip(twins, _HOARDS, strict=True):
            twin.edit({path.format(owner): hoard for path in _PURSES[name]}, reason=f"{hoard}")
        where = f"seed {seed}, step {game.next_step}, {owner}'s hoard"
        for seat, one, other in _step(twins, owner, chance):
            yield f"{where}, as told to {seat or 'the public'}", difference(one, other)
        assert difference(*(_told(twin, owner) for twin in twins)), "the owner can tell them apart"
        game = _copy(game)
        game.resolve(defaults=True)
