"""One request's way into a game, once it has been let in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from fiefdom.campaigns.store import Store
from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.core.game import Game
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import Text, Words, say
from fiefdom.core.wording import Wording
from fiefdom.web.language import game_wording, page_wording
from fiefdom.web.models import Hall

PUBLIC = "public"
"""A spectator's place in an address."""


@dataclass
class Visit:
    """`seat` is whose eyes the page is for, and None for a spectator's. A referee can take any."""

    request: HttpRequest
    hall: Hall
    seat: Viewer
    is_referee: bool

    @property
    def rules(self) -> AnyRules:
        return find_rules(self.hall.campaign.rules)

    @cached_property
    def game(self) -> Game:
        """It holds every secret. Hand a template only what comes from the seat's view."""
        return Store().load(self.hall.name, for_report=True)

    def game_in(self, turn: int | None) -> Game:
        return self.game if turn is None else Store().load(self.hall.name, turn=turn)

    @cached_property
    def view(self) -> Any:
        return self.game.view(self.seat)

    @property
    def word(self) -> Wording:
        return game_wording(self.rules)

    @property
    def player(self) -> str:
        """The seat, on a page that spectators cannot reach."""
        assert self.seat is not None
        return self.seat

    @property
    def seat_name(self) -> Words:
        if self.seat is None:
            return say("Spectator")
        return say("The referee") if self.seat == REFEREE else self.game.seats[self.seat]

    @property
    def first_turn(self) -> int:
        return self.hall.campaign.log.only("turn").get(number=1).turn

    @property
    def has_map(self) -> bool:
        return self.rules.chart is not None

    @property
    def has_newspaper(self) -> bool:
        return self.rules.newspaper is not None

    @property
    def turn_name(self) -> str:
        return self.word(self.rules.turn_name(self.game.turn))

    def turn_asked_for(self) -> int | None:
        typed = self.request.GET.get("turn", "")
        if typed and not (typed.isascii() and typed.isdecimal() and len(typed) < 10):
            raise Refusal(say("A turn is a whole number."))
        return int(typed) if typed else None

    def url(self, page: str, **arguments: object) -> str:
        """Pages named `desk...` are the referee's. All others belong to the seat."""
        seat = {} if page.startswith("desk") else {"seat": self.seat or PUBLIC}
        return reverse(page, kwargs={"game": self.hall.pk, **seat, **arguments})

    def page(self, template: str, /, *, status: int = 200, **context: object) -> HttpResponse:
        return render(self.request, template, {"visit": self, **context}, status=status)

    def go(self, page: str, told: Text | None = None) -> HttpResponse:
        """After a form has done its work."""
        if told:
            messages.success(self.request, page_wording()(told))
        return HttpResponseRedirect(self.url(page), status=303)
