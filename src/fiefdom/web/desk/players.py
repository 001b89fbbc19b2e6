"""Who sits in each seat, who referees, and whether anybody may watch."""

from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, referee_of
from fiefdom.web.models import Key
from fiefdom.web.pages.errors import status_of
from fiefdom.web.readiness import Standing, standings
from fiefdom.web.visit import PUBLIC, Visit

_TEMPERAMENTS = {
    "": say("As suits the seat"),
    "builder": say("Builder: grows, and seldom attacks"),
    "warlord": say("Warlord: arms, and attacks"),
    "caretaker": say("Caretaker: starts no war"),
}


class _Seat(NamedTuple):
    standing: Standing
    invitation: Key | None


def _seats(visit: Visit) -> dict[str, _Seat]:
    keys = sorted(visit.hall.keys.filter(kind="invitation"), key=lambda key: key.used is not None)
    invitations = {key.seat: key for key in keys}
    return {
        each.seat: _Seat(each, invitations.get(each.seat))
        for each in standings(visit.hall, visit.game)
    }


@open_to("referee", FORM)
def players(visit: Visit) -> HttpResponse:
    if visit.request.method != "POST":
        return _players(visit)
    try:
        return _arrange(visit)
    except Refusal as refusal:
        return _players(visit, status=status_of(refusal), refusal=refusal)


def _arrange(visit: Visit) -> HttpResponse:
    hall, form, referee = visit.hall, visit.request.POST, referee_of(visit.request)
    if "invite" in form:
        if not (links := powers.invite_all(hall, form["invite"].split())):
            raise Refusal(say("Those players have come in already."))
        return _links(visit, links)
    if "public" in form:
        powers.set_public(hall, is_public=form["public"] == "yes")
    elif "enrol" in form:
        return _players(visit, enrolment=powers.enrol_referee(hall, referee))
    elif "cancel" in form:
        powers.cancel_enrolments(hall)
    else:
        powers.remove_referee(hall, form.get("remove", ""))
        if form["remove"] == referee.username:
            return redirect("home")
    return visit.go("desk_players", say("That is done."))


def _links(visit: Visit, links: dict[str, str]) -> HttpResponse:
    """In answer to the form itself, as a link is kept nowhere from which to show it later."""
    named = [(visit.game.seats[seat], link) for seat, link in links.items()]
    return visit.page("desk/links.html", links=named)


def _players(visit: Visit, *, status: int = 200, **more: object) -> HttpResponse:
    hall = visit.hall
    return visit.page(
        "desk/players.html",
        status=status,
        seats=_seats(visit).values(),
        uninvited=powers.uninvited(hall),
        referees=hall.referees.order_by("username"),
        enrolments=hall.keys.filter(kind="enrolment").count(),
        public_link=settings.PUBLIC_URL + reverse("table", args=[hall.pk, PUBLIC]),
        **more,
    )


@open_to("referee", FORM)
def seat(visit: Visit, chair: str) -> HttpResponse:
    if chair not in visit.game.seats:
        raise Http404
    refusal = None
    if visit.request.method == "POST":
        try:
            return _arrange_seat(visit, chair)
        except Refusal as refused:
            refusal = refused
    shown = {"seat": _seats(visit)[chair], "refusal": refusal, "typed": visit.request.POST}
    status = status_of(refusal) if refusal else 200
    return visit.page("desk/seat.html", status=status, temperaments=_TEMPERAMENTS.items(), **shown)


def _arrange_seat(visit: Visit, seat: str) -> HttpResponse:
    hall, form = visit.hall, visit.request.POST
    player, email = form.get("player", ""), form.get("email", "")
    match form.get("do"):
        case "invite":
            return _links(visit, {seat: powers.invite(hall, seat)})
        case "hand over":
            return _links(visit, {seat: powers.hand_over(hall, seat, player, email)})
        case "name":
            powers.name_player(hall, seat, player, email)
        case "revoke":
            powers.revoke(hall, seat)
        case "steward" | "no steward" as choice:
            temperament = form.get("temperament", "")
            powers.set_steward(hall, seat, has_steward=choice == "steward", temperament=temperament)
        case _:
            raise Refusal(say("That request could not be understood."))
    return visit.go("desk_players", say("That is done."))


ROUTES = [
    path("players", players, name="desk_players"),
    path("players/<str:chair>", seat, name="desk_players_seat"),
]
