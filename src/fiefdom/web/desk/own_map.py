"""A new campaign on the referee's own map.

Nothing is kept between looks: the files stay in the browser's form, and come again with each.
"""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path
from django.utils.safestring import mark_safe

from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.core.geography import Geography
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from fiefdom.core.terrain import NOTHING, WATER, not_understood
from fiefdom.core.text import say
from fiefdom.exchange.maps import read_map
from fiefdom.exchange.maps.summary import figures, review
from fiefdom.reports import maps
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, referee_of
from fiefdom.web.desk.founding import Opening
from fiefdom.web.language import game_wording, page_wording
from fiefdom.web.visit import Visit

# A form can send only so many fields. The rarest words keep what was proposed for them.
_MOST_WORDS = 300
_MOST_AREAS_DRAWN = 10_000


class _Word(NamedTuple):
    word: str
    uses: int | None
    meaning: str
    is_doubtful: bool


class _OnMap(Opening):
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        del self.fields["size"]
        self.fields["seats"].help_text = page_wording()(say("Leave it empty for one a state."))


@open_to("account", FORM)
def new_game_on_map(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "desk/own_map.html", {"form": _OnMap()})
    form, shown = _OnMap(request.POST, request.FILES), dict[str, Any]()
    try:
        if form.is_valid():
            game = _look(request, form, shown)
            if "begin" in request.POST:
                return _begin(request, form.cleaned_data["name"], game)
    except Refusal as refusal:
        shown["refusal"] = refusal
    is_part = "HX-Request" in request.headers
    status = 400 if form.errors or "refusal" in shown else 200
    template = "desk/map_review.html" if is_part else "desk/own_map.html"
    return render(request, template, {"form": form, **shown}, status=status)


def _look(request: HttpRequest, form: _OnMap, shown: dict[str, Any]) -> Game:
    """Fills `shown` as it goes, so that a refusal comes with what is needed to mend it."""
    files = {str(file.name): file.read() for file in request.FILES.getlist("map")}
    if not files:
        raise Refusal(say("Choose the map's file."))
    geography, rules = read_map(files), find_rules(form.cleaned_data["rules"])
    terrains = rules.terrains_in(form.house_tables)
    meanings = [*terrains, WATER, NOTHING]
    proposal, remarks = review(geography, terrains, _corrections(request.POST, geography, meanings))
    doubtful = not_understood(geography, proposal)
    words = [_Word(w, geography.words.get(w), m, w in doubtful) for w, m in proposal.items()]
    shown |= {"geography": geography, "figures": figures(geography), "remarks": remarks}
    shown |= {"words": sorted(words, key=lambda word: -(word.uses or 0))[:_MOST_WORDS]}
    shown |= {"meanings": meanings}
    game = form.game(map=geography, terrain=proposal)
    shown["seats"] = list(game.seats.values())
    if rules.chart and len(geography.regions) <= _MOST_AREAS_DRAWN and "begin" not in request.POST:
        drawing = maps.svg(rules.chart(game.view(), game.tables), game_wording(rules))
        shown["drawing"] = mark_safe(drawing)
    return game


def _corrections(sent: QueryDict, geography: Geography, meanings: list[str]) -> dict[str, str]:
    """Choices that were made for another file or rule set are dropped."""
    known = {word for region in geography.regions for word in region.words}
    chosen = zip(sent.getlist("word"), sent.getlist("meaning"), strict=False)
    is_same = sent.get("reviewed") == sent.get("rules")
    return {
        word: meant for word, meant in chosen if is_same and word in known and meant in meanings
    }


def _begin(request: HttpRequest, name: str, game: Game) -> HttpResponse:
    visit = Visit(request, powers.found(referee_of(request), name, game), REFEREE, is_referee=True)
    onward = visit.go("desk_players", say("The campaign is ready. Now invite its players."))
    if "HX-Request" in request.headers:
        return HttpResponse(headers={"HX-Redirect": onward["Location"]})
    return onward


ROUTES = [path("new-on-map", new_game_on_map, name="new_game_on_map")]
