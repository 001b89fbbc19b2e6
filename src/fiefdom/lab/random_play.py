"""Random legal play, for any rule set, from its order declarations alone."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from fiefdom.core import custom_actions
from fiefdom.core.audience import REFEREE
from fiefdom.core.edits import paths
from fiefdom.core.game import Game
from fiefdom.core.orders.declaration import Order, tag_of
from fiefdom.core.orders.grammar import Scribe
from fiefdom.core.questions import Question
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.step import Step


def random_orders(game: Game, seat: str, chance: Random, wanted: int, tries: int = 8) -> list[str]:
    """Up to `wanted` orders of different kinds, each of which is legal after those before it.

    Kinds that the game has not yet seen come first, so that rare ones get their turn.
    """
    rules = game.rules
    seen = {type(f.order) for each in game.history for f in each.orders if f not in each.deferred}
    kinds = [declared for declared in rules.orders if declared.for_referee == (seat == REFEREE)]
    kinds = sorted(chance.sample(kinds, len(kinds)), key=lambda declared: declared in seen)
    return list(islice(legal_orders(game, seat, kinds, chance, tries), wanted))


def legal_orders(
    game: Game,
    seat: str,
    kinds: Iterable[type[Order]],
    chance: Random,
    tries: int = 8,
    *,
    afresh: bool = False,
) -> Iterator[str]:
    """One of each kind in turn, if a few tries find one that is legal after those before it.

    A doubtful order is left out, but may have used up an action. `afresh` wins that back, slowly.
    """
    view, given = game.view(seat), list[Order]()

    def rehearsed() -> Step[Any, Any]:
        step = Step(game.rules, game.rules.assume(view), game.tables)
        for order in given:
            step.rehearse(seat, order)
        return step

    rehearsal = rehearsed()
    scribe = rehearsal.scribe(seat)
    for declared in kinds:
        for order in invented(scribe, declared, chance, tries):
            try:
                text = scribe.write(order)
                rehearsal.rehearse(seat, order)
            except Refusal as refusal:
                rehearsal = rehearsed() if afresh and not refusal.sure else rehearsal
                continue
            given.append(order)
            yield text
            scribe = rehearsal.scribe(seat)
            break


def random_house_rules(rules: AnyRules, chance: Random) -> str:
    """A house-rules file that flips about half of the switches, and adds a custom action."""
    switches = [pair for pair in paths(rules.shipped_tables) if pair[1] in ("true", "false")]
    flipped = (pair for pair in switches if chance.random() < 0.5)
    lines = [f"{path} = {str(value == 'false').lower()}\n" for path, value in flipped]
    if custom_actions.TABLE in rules.shipped_tables:
        feast = 'description = "A feast", cost = 1, dice = "d6", target = 4'
        lines.append(f"{custom_actions.TABLE}.feast = {{ {feast} }}\n")
    return "".join(lines)


def invented(scribe: Scribe, declared: type[Order], chance: Random, tries: int) -> Iterator[Order]:
    for _ in range(tries):
        try:
            order = scribe.invent([declared], chance)
        except IndexError:  # it must name something of which there is none
            continue
        assert isinstance(order, Order)
        yield order


def answer_at_random(game: Game, question: Question, chance: Random) -> None:
    """One of the options or, now and then, order text of a kind that the question accepts."""
    known = (*game.rules.orders, *game.rules.answers)
    kinds = [declared for declared in known if tag_of(declared) in question.accepts]
    if kinds and chance.random() < 0.5:
        scribe = game.rules.scribe(game.view(question.seat))
        for order in invented(scribe, chance.choice(kinds), chance, tries=2):
            with suppress(Refusal):
                game.answer(question.id, scribe.write(order))
                return
    game.answer(question.id, chance.choice(question.options))


def file_at_random(game: Game, chance: Random, *, with_stewards: bool, most: int = 3) -> None:
    """Up to `most` orders for each seat, or a third as many ahead of its steward's.

    The referee's steward always plays too, since it may be what keeps time.
    """
    for seat in [*game.seats, REFEREE]:
        wanted = chance.randint(0, most)
        if with_stewards or seat == REFEREE:
            post = random_orders(game, seat, chance, min(wanted, most // 3))
            game.file(seat, "\n".join([*post, *game.suggest(seat).splitlines()]))
        else:
            game.file(seat, "\n".join(random_orders(game, seat, chance, wanted)), append=True)


def play_a_step_at_random(
    game: Game, chance: Random, *, with_stewards: bool, most: int = 3
) -> None:
    file_at_random(game, chance, with_stewards=with_stewards, most=most)
    game.resolve()
    while game.waiting:
        answer_at_random(game, chance.choice(game.questions), chance)
