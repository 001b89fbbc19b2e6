"""A new campaign: generated, from the referee's own files, or from an archive."""

from abc import abstractmethod
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from fiefdom.core import limits
from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.core.house.changes import as_toml
from fiefdom.core.house.reading import presets, read_house
from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules, rule_sets
from fiefdom.core.text import Text, say
from fiefdom.web.access import open_to
from fiefdom.web.desk import powers
from fiefdom.web.desk.asked import FORM, referee_of
from fiefdom.web.glossary import glossary_of
from fiefdom.web.language import page_wording
from fiefdom.web.models import Hall
from fiefdom.web.visit import Visit

_ESSENTIAL = "name", "rules", "seats"


def _said(label: Text, hint: Text | None = None, *, required: bool = False) -> dict[str, Any]:
    """`fields.html` words these in the reader's language."""
    return {"label": label, "help_text": hint or "", "required": required}


def _rule_sets() -> list[tuple[str, str]]:
    return [(name, page_wording()(find_rules(name).title)) for name in rule_sets()]


def _presets() -> list[tuple[str, str]]:
    names = sorted({preset for name in rule_sets() for preset in presets(find_rules(name))})
    return [("", page_wording()(say("The usual rules"))), *((n, n.capitalize()) for n in names)]


class _Named(forms.Form):
    name = forms.CharField(
        max_length=limits.NAME_LETTERS.most, **_said(say("Name of the campaign"), required=True)
    )

    @abstractmethod
    def found(self, request: HttpRequest) -> Hall: ...


class Opening(_Named):
    rules = forms.ChoiceField(choices=_rule_sets, **_said(say("Rule set"), required=True))
    seats = forms.IntegerField(
        min_value=1, **_said(say("Seats"), say("Leave it empty for the rule set's usual number."))
    )
    size = forms.IntegerField(min_value=1, **_said(say("Provinces")))
    units = forms.IntegerField(min_value=0, **_said(say("Starting units for each seat")))
    seed = forms.CharField(
        max_length=200,
        **_said(say("Seed"), say("For trials only: whoever knows it can foretell every roll.")),
    )
    setup = forms.FileField(
        allow_empty_file=True,
        **_said(say("Set-up file"), say("The opening position, in TOML. The rest is generated.")),
    )
    preset = forms.ChoiceField(
        choices=_presets,
        **_said(say("Preset"), say("“Guarded” switches on the options that close loopholes.")),
    )
    house = forms.FileField(
        allow_empty_file=True,
        **_said(say("House-rules file"), say("Your own figures and options, in TOML.")),
    )

    @property
    def essentials(self) -> list[forms.BoundField]:
        return [self[name] for name in _ESSENTIAL]

    @property
    def extras(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _ESSENTIAL]

    @property
    def summaries(self) -> list[tuple[str, str]]:
        lang = page_wording().lang
        about = ((title, glossary_of(find_rules(n)).summary(lang)) for n, title in _rule_sets())
        return [(title, summary) for title, summary in about if summary]

    def found(self, request: HttpRequest) -> Hall:
        return powers.found(referee_of(request), self.cleaned_data["name"], self.game())

    @cached_property
    def house_tables(self) -> Any:
        given = self.cleaned_data
        file = given["house"] and given["house"].read()
        return read_house(find_rules(given["rules"]), file, over=given["preset"])

    def game(self, **land: Any) -> Game:
        given = self.cleaned_data
        return Game.new(
            given["rules"],
            seats=given["seats"],
            size=given.get("size"),
            units=given["units"],
            seed=given["seed"] or None,
            setup=given["setup"].read() if given["setup"] else None,
            house=as_toml(find_rules(given["rules"]), self.house_tables),
            **land,
        )


class _Import(_Named):
    archive = forms.FileField(
        **_said(say("Archive"), say("A file that Fiefdom has exported."), required=True)
    )

    def found(self, request: HttpRequest) -> Hall:
        given = self.cleaned_data
        return powers.import_archive(referee_of(request), given["name"], given["archive"].read())


def _page(request: HttpRequest, kind: type[_Named], template: str) -> HttpResponse:
    form = kind(request.POST, request.FILES) if request.method == "POST" else kind()
    try:
        if form.is_valid():
            visit = Visit(request, form.found(request), REFEREE, is_referee=True)
            return visit.go("desk_players", say("The campaign is ready. Now invite its players."))
    except Refusal as refusal:
        form.add_error(None, page_wording()(refusal.message))
    return render(request, template, {"form": form}, status=400 if form.is_bound else 200)


@open_to("account", FORM)
def new_game(request: HttpRequest) -> HttpResponse:
    return _page(request, Opening, "desk/new.html")


@open_to("account", FORM)
def import_game(request: HttpRequest) -> HttpResponse:
    return _page(request, _Import, "desk/import.html")


ROUTES = [path("new", new_game, name="new_game"), path("import", import_game, name="import_game")]
