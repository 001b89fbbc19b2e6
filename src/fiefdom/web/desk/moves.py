"""What a referee does to a game's position, as data: a draft keeps these, and replays them."""

from msgspec import Struct

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game, Stewards
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say


class _Move(Struct, frozen=True, tag=codec.tag, forbid_unknown_fields=True):
    pass


class Resolve(_Move, frozen=True):
    """Runs the next step up to a question. With `own_dice`, each roll is asked for."""

    rest_of_turn: bool = False
    own_dice: bool = False


class TakeDefaults(_Move, frozen=True):
    """To the end of the waiting step or, with `own`, for the referee's open calls alone."""

    own: bool = False


class Reply(_Move, frozen=True):
    question: str
    text: str


class Change(_Move, frozen=True):
    """As `Game.edit` takes it."""

    changes: dict[str, str]
    reason: str


Move = Resolve | TakeDefaults | Reply | Change


def make(game: Game, move: Move, stewards: Stewards) -> None:
    """Afterwards the steward answers whatever its seats have been asked."""
    match move:
        case Resolve():
            _resolve(game, move, stewards)
        case TakeDefaults() if not game.waiting:
            raise Refusal(say("No question is open."))
        case TakeDefaults(own=True):
            for question in [each for each in game.questions if each.seat == REFEREE]:
                game.answer(question.id, question.default)
        case TakeDefaults():
            game.resolve(defaults=True, stewards=stewards)
        case Reply(id, text):
            if all(question.id != id for question in game.questions):
                raise Refusal(say("That question is no longer open."))
            game.answer(id, text)
        case Change(changes, reason):
            game.edit(changes, reason=reason)
    if any(question.seat in stewards for question in game.questions):
        game.resolve(stewards=stewards)


def _resolve(game: Game, move: Resolve, stewards: Stewards) -> None:
    turn, closing = game.turn, game.rules.closing_order
    is_open = all(filed.order != closing for filed in game.pending)
    if move.rest_of_turn and closing is not None and is_open and not game.waiting:
        game.file(REFEREE, game.rules.scribe(game.view(REFEREE)).write(closing), append=True)
    for _ in range(game.rules.steps_in_a_turn if move.rest_of_turn else 1):
        game.resolve(dice=() if move.own_dice else None, stewards=stewards)
        if game.waiting or game.turn != turn:
            return
