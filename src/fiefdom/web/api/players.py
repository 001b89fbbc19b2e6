"""Who sits where: names, invitations and the steward."""

from ninja import Router

from fiefdom.campaigns.store import Store
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import temperament_called
from fiefdom.core.text import say
from fiefdom.web.api.bearers import Call
from fiefdom.web.api.shapes import Given, Shape
from fiefdom.web.desk import powers
from fiefdom.web.models import Hall
from fiefdom.web.readiness import standings

router = Router(tags=["Players"])

_STEWARD = {"has_steward", "temperament"}


class Player(Shape):
    seat: str
    name: str
    """The seat's name in the game."""
    player: str
    email: str
    is_invited: bool
    has_steward: bool
    temperament: str
    """The steward's: builder, warlord or caretaker. If empty, as suits the seat."""
    orders: int
    questions: int
    ready: bool


class Seating(Given):
    """What is left out stays as it is."""

    player: str | None = None
    email: str | None = None
    has_steward: bool | None = None
    temperament: str | None = None


class Invitation(Shape):
    link: str


def _players(hall: Hall) -> dict[str, Player]:
    invited = set(hall.keys.filter(kind="invitation").values_list("seat", flat=True))
    return {
        each.seat: Player(
            seat=each.seat,
            name=each.name,
            player=each.chair.player,
            email=each.chair.email,
            is_invited=each.seat in invited,
            has_steward=each.chair.has_steward,
            temperament=each.chair.temperament,
            orders=each.orders,
            questions=each.questions,
            ready=each.is_ready,
        )
        for each in standings(hall, Store().load(hall.name))
    }


@router.get("", response=list[Player])
def list_players(request: Call) -> list[Player]:
    """Who has filed, who is ready and who is asked."""
    return list(_players(request.visit.hall).values())


@router.patch("{chair}", response=Player)
def change_player(request: Call, chair: str, given: Seating) -> Player:
    """Names a seat's player, or hands the seat to the steward or back."""
    hall = request.visit.hall
    if (now := _players(hall).get(chair)) is None:
        raise Refusal(say("The game has no such seat."))
    if given.temperament:
        temperament_called(given.temperament)  # refused before any name is changed
    if naming := given.model_dump(include={"player", "email"}, exclude_none=True):
        powers.name_player(hall, chair, **{"player": now.player, "email": now.email} | naming)
    if steward := given.model_dump(include=_STEWARD, exclude_none=True):
        powers.set_steward(hall, chair, **now.model_dump(include=_STEWARD) | steward)
    return _players(hall)[chair]


@router.post("{chair}/invitation", response={201: Invitation})
def invite(request: Call, chair: str) -> Invitation:
    """A new link to the seat. Its earlier links and tokens stop working."""
    return Invitation(link=powers.invite(request.visit.hall, chair))


@router.delete("{chair}/invitation", response={204: None})
def revoke(request: Call, chair: str) -> None:
    """Ends the holder's links, tokens and e-mail. The seat's orders stand."""
    powers.revoke(request.visit.hall, chair)
