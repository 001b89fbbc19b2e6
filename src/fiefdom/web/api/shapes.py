"""What several routes take or give."""

from typing import Annotated, Any, Self

from django.http import HttpResponse
from ninja import Field, Schema

from fiefdom.core import codec, questions
from fiefdom.core.audience import REFEREE, Viewer, admits
from fiefdom.core.game import Game
from fiefdom.core.wording import Wording
from fiefdom.web.models import Hall
from fiefdom.web.readiness import occasion

Faces = list[Annotated[int, Field(ge=0, le=9999)]]


class Shape(Schema):
    model_config = {"use_attribute_docstrings": True}


class Given(Shape):
    """A misspelt field is refused, since it might be the one that guards against a stale write."""

    model_config = {"extra": "forbid"}


class Error(Shape):
    error: str


class Listed(Shape):
    id: int
    name: str
    rules: str
    seat: str
    """The token's place in the game: a seat's id, or `referee`."""
    is_sandbox: bool

    @classmethod
    def of(cls, hall: Hall, seat: str = REFEREE) -> Self:
        rules, is_sandbox = hall.campaign.rules, hall.is_sandbox
        return cls(id=hall.pk, name=hall.name, rules=rules, seat=seat, is_sandbox=is_sandbox)


class Question(Shape):
    id: str
    seat: str
    topic: str
    rule: str
    prompt: str
    form: questions.Form
    """Unless it is `choice`, a number, orders or the faces of dice are answers too."""
    options: list[str]
    default: str
    accepts: list[str]
    """The declarations of the orders that can answer it."""
    facts: questions.Facts


class Status(Shape):
    """Where a game stands, as far as one seat may know."""

    rules: str
    rules_version: int
    """The shape of a view is that of this version."""
    turn: int
    turn_name: str
    step: int
    """The last one begun."""
    occasion: str
    """Changes with each step and undo."""
    seats: dict[str, str]
    """Each player's id and name."""
    waiting: bool
    """Whether the step has stopped for an answer, perhaps another seat's."""
    questions: list[Question]
    notices: list[str]
    commitment: str
    """The SHA-256 hash of the dice secret."""

    @classmethod
    def of(cls, game: Game, seat: Viewer, word: Wording, **more: Any) -> Self:
        asked = [
            {field: getattr(question, field) for field in Question.model_fields}
            | {"prompt": word(question.prompt)}
            for question in game.questions
            if admits((question.seat,), seat)
        ]
        return cls(
            rules=game.rules.name,
            rules_version=game.rules.version,
            turn=game.turn,
            turn_name=word(game.rules.turn_name(game.turn)),
            step=game.head.step,
            occasion=occasion(game),
            seats=game.seats,
            waiting=game.waiting,
            questions=[Question.model_validate(question) for question in asked],
            notices=[word(notice) for notice in game.rules.notices(game.view(seat), game.tables)],
            commitment=game.secrets[-1].commitment,
            **more,
        )


def position(state_or_view: object) -> HttpResponse:
    """It is the rule set's own data, and too large to be worth validating."""
    body = codec.encode(codec.spelt_out(state_or_view))
    return HttpResponse(body, content_type="application/json")


def giving(*media_types: str) -> dict[str, Any]:
    """For the schema of a route that gives a file."""
    return {"responses": {200: {"content": {media_type: {} for media_type in media_types}}}}
