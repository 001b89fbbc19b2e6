"""Browsing the state, and changing it."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.urls import path
from msgspec import inspect

from fiefdom.campaigns.store import Stale
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.web.access import open_to
from fiefdom.web.desk.asked import FORM
from fiefdom.web.desk.drafts import Draft
from fiefdom.web.desk.editor.benches import Bench, Drafted, Held, Live
from fiefdom.web.desk.editor.controls import Values
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.desk.editor.places import Alteration, Place, as_changes
from fiefdom.web.desk.editor.registers import kind_of
from fiefdom.web.desk.editor.sheets import Existing, New, slot_in, sought_everywhere
from fiefdom.web.desk.moves import Change
from fiefdom.web.language import page_wording
from fiefdom.web.pages.errors import status_of
from fiefdom.web.visit import Visit

_MOST_FOUND = 60
_MISFIT = say("That edit does not fit")


class _Link(NamedTuple):
    label: str
    address: str
    glance: str = ""


class _Editor:
    def __init__(self, visit: Visit, bench: Bench) -> None:
        request = visit.request
        asked, typed = request.GET, request.POST if request.method == "POST" else None
        self.visit, self.bench, self.held = visit, bench, Held(visit, bench)
        self.guide = guide = Guide(bench.game, visit.word)
        self.place = place = guide.root.at(asked.getlist("at"))
        if not place.exists or place.is_simple:
            raise Stale(say("That is no longer in the game."))
        self.form = form = Values(typed, guide, typing="typing" in asked)
        self.sought = asked.get("q", "").strip()
        self.is_new = place.value is None or ("new" in asked and place.has_entries)
        self.is_removable = not self.is_new and (place.is_entry or place.is_optional)
        self.sheet = (
            New(place, guide, form, asked.get("new", ""), asked.get("like", ""))
            if self.is_new
            else Existing(place, guide, form, self.sought, asked.get("page", ""))
        )

    def address(self, place: Place, **more: object) -> str:
        query = urlencode({"at": place.trail, **more}, doseq=True)
        return f"{self.visit.url(self.bench.page)}?{query}"

    def respond(self) -> HttpResponse:
        if self.visit.request.method != "POST":
            return self._show()
        try:
            return self._act()
        except Refusal as refusal:
            if refusal.reason.values.get("what") == _MISFIT:  # it goes on in paths and types
                refusal = Refusal(say("The rules do not allow that value, or that many entries."))
            return self._show(refusal)

    def _act(self) -> HttpResponse:
        typed, place = self.visit.request.POST, self.place
        if "release" in typed:
            self.held.keep([])
            return self._go(place, say("The held changes are dropped."))
        self.bench.require_seen()
        is_removal = "remove" in typed and self.is_removable
        alterations = [*self.held.alterations, *self._alterations(is_removal)]
        if not alterations:
            raise Refusal(say("You have not changed anything."))
        onward = place.parent if place.parent and (is_removal or place.value is None) else place
        if "hold" in typed or typed.get("remove") == "later":
            self.held.keep(alterations)
            return self._go(onward, say("The change is held until you save the next one."))
        if not (reason := typed.get("reason", "").strip()):
            raise Refusal(say("Give a reason. It is logged, and told to those who see the change."))
        self.bench.commit(Change(as_changes(self.guide.root, alterations), reason))
        self.held.keep([])
        if any(each.removes for each in self.held.alterations):
            onward = self.guide.root  # this place may be gone, or have another number
        return self._go(onward, say("The change is made."))

    def _alterations(self, is_removal: bool) -> Iterable[Alteration]:
        place = self.place
        if is_removal:
            return [Alteration(place.trail, removes=place.is_entry)]
        if not self.form.is_valid():
            raise Refusal(say("Some values need another look."))
        return self.sheet.alterations()

    def _go(self, place: Place, told: Text) -> HttpResponse:
        messages.success(self.visit.request, page_wording()(told))
        return HttpResponseRedirect(self.address(place), status=303)

    def _show(self, refusal: Refusal | None = None) -> HttpResponse:
        place, guide = self.place, self.guide
        way = [guide.root, *place.lineage]
        return self.visit.page(
            "desk/editor.html",
            status=status_of(refusal) if refusal else 200,
            refusal=refusal,
            editor=self,
            seen=self.bench.seen,
            title=guide.label(place),
            crumbs=[_Link(guide.label(each), self.address(each)) for each in way[:-1]],
            held=list(map(guide.altered, self.held.alterations)),
            deeper=self._deeper(),
            additions=self._additions(),
        )

    def _deeper(self) -> list[_Link]:
        guide = self.guide
        if isinstance(self.sheet, New):
            return []
        if self.sought and not self.place.parent:
            found = islice(sought_everywhere(guide, self.sought), _MOST_FOUND)
            return [
                _Link(guide.whereabouts(each), self._address_of(each), guide.said(each))
                for each in found
            ]
        return [_Link(guide.label(p), self.address(p), guide.said(p)) for p in self.sheet.deeper]

    def _address_of(self, place: Place) -> str:
        """A simple value is changed on the page of what holds it."""
        if place.is_simple and place.parent:
            return self.address(place.parent, q=self.guide.label(place))
        return self.address(place)

    def _additions(self) -> list[_Link]:
        place, word = self.place, page_wording()
        if self.is_new:
            return []
        if place.is_entry and place.parent and place.is_record:
            like = self.address(place.parent, new="", like=place.key)
            return [_Link(word(say("Add one like this")), like)]
        variants = slot_in(place).variants if place.has_entries else []
        if len(variants) == 1:
            return [_Link(word(say("Add an entry")), self.address(place, new=""))]
        return [
            _Link(word(say("Add: {kind}", kind=kind_of(each))), self.address(place, new=n))
            for n, each in enumerate(variants)
            if isinstance(each, inspect.StructType)
        ]


@open_to("referee", FORM)
def edit(visit: Visit) -> HttpResponse:
    return _Editor(visit, Live(visit)).respond()


@open_to("referee", FORM)
def edit_preview(visit: Visit) -> HttpResponse:
    if draft := Draft.of(visit):
        return _Editor(visit, Drafted(visit, draft)).respond()
    if visit.request.method == "POST":
        raise Stale(say("That draft has been published or thrown away already."))
    return visit.go("desk")


ROUTES = [
    path("edit", edit, name="desk_edit"),
    path("preview/edit", edit_preview, name="desk_preview_edit"),
]
