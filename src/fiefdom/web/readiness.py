"""Who has filed, who is ready, and who is still awaited."""

from collections import Counter
from typing import NamedTuple

from fiefdom.core.game import Game
from fiefdom.web.models import Chair, Hall


def occasion(game: Game) -> str:
    """Names the step to come. An undo makes it another, though its number be the same."""
    return f"{game.next_step}.{len(game.undone)}"


class Standing(NamedTuple):
    """For the referee: how many orders a seat has filed is its own secret."""

    seat: str
    name: str
    chair: Chair
    orders: int
    questions: int
    is_ready: bool


def standings(hall: Hall, game: Game) -> list[Standing]:
    chairs = {chair.seat: chair for chair in hall.chairs.all()}
    orders = Counter(filed.seat for filed in game.pending)
    asked = Counter(question.seat for question in game.questions)
    return [
        Standing(seat, name, chair, orders[seat], asked[seat], _is_ready(chair, game))
        for seat, name in game.seats.items()
        for chair in [chairs.get(seat) or Chair(hall=hall, seat=seat)]
    ]


def _is_ready(chair: Chair, game: Game) -> bool:
    return chair.has_steward or chair.ready_for == occasion(game)
