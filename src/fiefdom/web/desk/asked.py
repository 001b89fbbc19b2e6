"""What the desk's forms have in common."""

from django.contrib.auth.models import User
from django.http import HttpRequest

from fiefdom.campaigns.store import Store
from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.access import account_of
from fiefdom.web.desk.moves import Move, Reply, Resolve, TakeDefaults
from fiefdom.web.questions import Card, answer_given, cards
from fiefdom.web.visit import Visit

FORM = ("GET", "POST")


def referee_of(request: HttpRequest) -> User:
    user = account_of(request)
    assert user
    return user


def revision_now(visit: Visit) -> int:
    """Ask before the game is loaded: a write in between then makes the form stale, not wrong."""
    return Store().revision(visit.hall.name)


def revision_seen(visit: Visit) -> int:
    """A form that names none is stale."""
    typed = visit.request.POST.get("revision", "")
    return int(typed) if typed.isascii() and typed.isdecimal() and len(typed) < 12 else -1


def move_asked_for(visit: Visit, game: Game | None = None) -> Move:
    """By a button named "move", or a question's card. `game` may be a preview."""
    form = visit.request.POST
    if "question" in form:
        return Reply(form["question"], answer_given(visit, game))
    own_dice = "own_dice" in form
    moves: dict[str, Move] = {
        "step": Resolve(own_dice=own_dice),
        "turn": Resolve(rest_of_turn=True, own_dice=own_dice),
        "defaults": TakeDefaults(),
        "own defaults": TakeDefaults(own=True),
    }
    if move := moves.get(form.get("move", "")):
        return move
    raise Refusal(say("That request could not be understood."))


def inbox(visit: Visit, game: Game) -> dict[str, object]:
    """For `desk/inbox.html`: the referee's own calls first, and any answer that was refused."""
    everybodys: list[Card] = cards(visit, game)
    form = visit.request.POST
    is_open = any(card.question.id == form.get("question") for card in everybodys)
    return {
        "calls": [card for card in everybodys if card.question.seat == REFEREE],
        "questions": [card for card in everybodys if card.question.seat != REFEREE],
        "answered": form.get("question"),
        "answer": form.get("text", ""),
        "is_answer_homeless": bool(form.get("text")) and not is_open,
    }
