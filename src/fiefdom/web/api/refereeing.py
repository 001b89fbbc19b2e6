"""What a referee does to the position. To answer or give orders, act as the seat `referee`."""

from typing import Annotated, Any, Literal

from django.http import HttpResponse
from ninja import Field, Router

from fiefdom.campaigns.store import Store
from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Document
from fiefdom.reports import render
from fiefdom.reports.compose import chronicle
from fiefdom.web import acts
from fiefdom.web.api.bearers import Call
from fiefdom.web.api.shapes import Faces, Given, Shape, Status, position
from fiefdom.web.desk import moves as desk
from fiefdom.web.desk import powers
from fiefdom.web.visit import Visit

router = Router(tags=["Refereeing"])


class GameStatus(Status):
    revision: int
    """Changes whenever the position does."""
    is_public: bool


class Write(Given):
    revision: int | None = None
    """From the status. If the position has changed since: 409."""


class Resolving(Write):
    defaults: bool = False
    """Answers every question with its default."""
    dice: Faces | None = None
    """Physical dice, in the order rolled. When they run out, the next roll is asked for."""


class HouseRules(Shape):
    house: str
    """This table's own rules, as a house-rules file."""


class Reform(Write):
    house: str
    """A house-rules file in TOML, or the name of a preset."""
    reason: str


class Changes(Given):
    changes: dict[str, str]
    """By dotted path into the state. Values are text or JSON, and "" removes."""
    reason: str


class Edit(Changes, Write):
    pass


class Resolve(Given):
    type: Literal["resolve"]
    rest_of_turn: bool = False
    own_dice: bool = False


class TakeDefaults(Given):
    type: Literal["take_defaults"]
    own: bool = False
    """Only for the referee's open calls."""


class Reply(Given):
    type: Literal["reply"]
    question: str
    text: str


class Change(Changes):
    type: Literal["change"]


Move = Annotated[Resolve | TakeDefaults | Reply | Change, Field(discriminator="type")]


class Draft(Given):
    moves: list[Move] = Field(max_length=1_000)

    def made(self) -> list[desk.Move]:
        return codec.convert([move.model_dump() for move in self.moves], list[desk.Move])


class SealedDraft(Draft):
    seal: str
    """From the preview of these moves. If anything has been filed or changed since: 409."""


class Preview(Shape):
    status: Status
    news: str
    """What would happen, as plain text."""
    made: int
    """How many of the moves could be made."""
    obstacle: str | None
    """What stopped the next."""
    seal: str


class Revealed(Shape):
    secret: str
    commitment: str


class Openness(Given):
    is_public: bool
    """Whether spectators can see the game's public pages."""


def _status(visit: Visit) -> GameStatus:
    hall = visit.hall
    # Read first, so that a write in between makes it stale and not wrong.
    revision, game = Store().revision(hall.name), Store().load(hall.name)
    return GameStatus.of(game, REFEREE, visit.word, revision=revision, is_public=hall.is_public)


@router.get("", response=GameStatus)
def game_status(request: Call) -> GameStatus:
    """The turn, and everybody's open questions."""
    return _status(request.visit)


@router.patch("", response=GameStatus)
def admit_spectators(request: Call, given: Openness) -> GameStatus:
    """Opens the game to spectators, or closes it."""
    powers.set_public(request.visit.hall, is_public=given.is_public)
    return _status(request.visit)


@router.delete("", response={204: None})
def discard_sandbox(request: Call) -> None:
    """A real game cannot be deleted."""
    powers.discard_sandbox(request.visit.hall)


@router.get("state", response=dict[str, Any])
def state(request: Call) -> HttpResponse:
    """The whole position, by the paths that an edit takes."""
    return position(request.visit.game.state)


@router.post("resolve", response=GameStatus)
def resolve(request: Call, given: Resolving) -> GameStatus:
    """Runs the next step, or carries on with the waiting one, up to a question."""
    hall = request.visit.hall
    acts.resolve(hall, against=given.revision, defaults=given.defaults, dice=given.dice)
    return _status(request.visit)


@router.post("edit", response=GameStatus)
def edit(request: Call, given: Edit) -> GameStatus:
    """Changes anything in the state. The reason is logged, and told to those who see the change."""
    powers.edit(request.visit.hall, given.changes, given.reason, against=given.revision)
    return _status(request.visit)


@router.get("house", response=HouseRules)
def house_rules(request: Call) -> HouseRules:
    """Where this table departs from the usual rules."""
    return HouseRules(house=request.visit.game.house_rules)


@router.post("house", response=GameStatus)
def set_house_rules(request: Call, given: Reform) -> GameStatus:
    """Replaces the table's own rules. The reason and each change are told to every player."""
    with acts.changing(request.visit.hall, against=given.revision) as game:
        game.set_house_rules(given.house, reason=given.reason)
    return _status(request.visit)


@router.post("undo", response=GameStatus)
def undo(request: Call, given: Write) -> GameStatus:
    """Takes back the last step or edit. A step's orders are pending again."""
    powers.undo(request.visit.hall, against=given.revision)
    return _status(request.visit)


@router.post("preview", response=Preview)
def preview(request: Call, given: Draft) -> Preview:
    """Tries moves with the real dice, and keeps nothing."""
    turn = request.visit.game.turn
    shown, word = powers.preview(request.visit.hall, given.made()), request.visit.word
    news = Document(shown.game.rules.turn_name(turn), list(chronicle(shown.events, REFEREE)))
    return Preview(
        status=Status.of(shown.game, REFEREE, word),
        news=render(news, "text", word),
        made=shown.made,
        obstacle=word(shown.obstacle) if shown.obstacle else None,
        seal=shown.seal,
    )


@router.post("publish", response=GameStatus)
def publish(request: Call, given: SealedDraft) -> GameStatus:
    """Makes the moves of a preview, with exactly the outcome that it showed."""
    powers.publish(request.visit.hall, given.made(), seal=given.seal)
    return _status(request.visit)


@router.post("reveal", response=list[Revealed])
def reveal(request: Call, given: Write) -> list[Revealed]:
    """Publishes the dice secret, and gives all published so far. Later rolls use a new one."""
    secrets = powers.reveal(request.visit.hall, against=given.revision)
    return [Revealed(secret=secret.value, commitment=secret.commitment) for secret in secrets]
