"""House rules at the desk. Until it is made, the draft travels in the form as a file."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpResponse
from django.urls import path

from fiefdom.campaigns.store import Store
from fiefdom.core import codec, limits
from fiefdom.core.custom_actions import TABLE as CUSTOM_ACTIONS
from fiefdom.core.house import links
from fiefdom.core.house.changes import as_toml, changes
from fiefdom.core.house.links import LIKE, Misfit
from fiefdom.core.house.reading import NEW, amended, among, preset, presets, read_house
from fiefdom.core.house.shapes import Place, shape_of, walk
from fiefdom.core.refusal import Refusal
from fiefdom.core.rulebook import own_chapter
from fiefdom.core.text import Text, say
from fiefdom.web import acts
from fiefdom.web.access import open_to
from fiefdom.web.desk.asked import FORM, revision_now, revision_seen
from fiefdom.web.desk.downloads import download
from fiefdom.web.glossary import glossary_of
from fiefdom.web.house.controls import Panel
from fiefdom.web.pages.errors import status_of
from fiefdom.web.visit import Visit


@dataclass
class _Draft:
    """`part` is the one on show. With none, the changes are previewed."""

    visit: Visit
    tables: Any
    part: str = ""
    opened: Place = ()
    is_taken_in: bool = True
    """Whether `tables` hold all that was typed."""

    def take_in(self) -> None:
        rules, form = self.visit.rules, self.visit.request.POST
        if "draft" in form:
            self.tables = read_house(rules, form["draft"])
        panel = Panel(rules, self.tables)
        if form.get("part") in panel.parts:
            self.part, self.is_taken_in = form["part"], False
            self._amend(panel.filled_in(self.part, form.dict()))
            self.is_taken_in = True

    def _amend(self, given: dict[str, Any]) -> None:
        self.tables = amended(self.visit.rules, self.tables, given)

    def add(self, table: str) -> None:
        form = self.visit.request.POST
        place, entries = self._open_table(table)
        name, model = form.get(f"name.{table}", "").strip(), form.get(f"like.{table}")
        if not name or among(name, entries):
            raise Refusal(say("Give it a name that is not taken."))
        given: dict[str, Any] = {name: {LIKE: model} if model else {NEW: True}}
        if place == (CUSTOM_ACTIONS,) and not model:
            given[name]["description"] = name
        for key in reversed(place):
            given = {key: given}
        self._amend(given)
        self.opened = (*place, list(self._open_table(table)[1])[-1])

    def remove(self, entry: str) -> None:
        rules, (table, _, name) = self.visit.rules, entry.rpartition(".")
        place, entries = self._open_table(table)
        if name in entries:
            data, shape = codec.plain(self.tables), shape_of(rules)
            links.remove(data, shape, (*place, name))
            links.check(data, shape)
            self.tables = rules.tables_with(data)

    def _open_table(self, path: str) -> tuple[Place, dict[str, Any]]:
        everything = walk(codec.plain(self.tables), shape_of(self.visit.rules))
        for place, entries, shape in everything:
            if shape.takes_additions and ".".join(place) == path:
                return place, entries
        raise Refusal(say("That request could not be understood."))

    def act(self) -> HttpResponse | None:
        visit, rules, form = self.visit, self.visit.rules, self.visit.request.POST
        if "show" in form:
            self.part = form["show"] if form["show"] in Panel(rules, self.tables).parts else ""
        elif "add" in form:
            self.add(form["add"])
        elif "remove" in form:
            self.remove(form["remove"])
        elif "preset" in form:
            self._amend(preset(rules, form["preset"]))
        elif "usual" in form:
            self.tables = rules.tables_with({})
        elif "upload" in form:
            if not (file := visit.request.FILES.get("file")):
                raise Refusal(say("Choose a file first."))
            self.tables = read_house(rules, file.read(limits.POST_BYTES.most + 1))
        elif "download" in form:
            content = as_toml(rules, self.tables).encode()
            return download(content, f"{visit.hall.name} house", "toml", "application/toml")
        elif "make" in form:
            with acts.changing(visit.hall, against=revision_seen(visit)) as game:
                game.set_house_rules(as_toml(rules, self.tables), reason=form.get("reason", ""))
            return visit.go("desk_house", say("The new rules hold, and every report tells of it."))
        return None

    def obstacle(self) -> Text | None:
        """What would stop the change, found on a copy of the game."""
        game = Store().load(self.visit.hall.name)
        try:
            game.set_house_rules(as_toml(game.rules, self.tables), reason="a trial")
        except Refusal as refusal:
            return refusal.message
        return None


@open_to("referee", FORM)
def house(visit: Visit) -> HttpResponse:
    revision = revision_now(visit)
    draft = _Draft(visit, visit.game.tables)
    try:
        draft.take_in()
        return draft.act() or _page(draft, revision)
    except Refusal as refusal:
        return _page(draft, revision, refusal)


def _page(draft: _Draft, revision: int, refusal: Refusal | None = None) -> HttpResponse:
    visit, rules, form = draft.visit, draft.visit.rules, draft.visit.request.POST
    panel, made = Panel(rules, draft.tables), changes(rules, visit.game.tables, draft.tables)
    group = panel.part(draft.part) if draft.part else None
    named = glossary_of(rules).whereabouts
    fault, at_fault = refusal and refusal.message, Place()
    if isinstance(refusal, Misfit) and refusal.place and "upload" not in form:
        at_fault = refusal.place
        fault = say("{place}: {fault}", place=named(at_fault), fault=refusal.fault)
    controls = list(group.every_control()) if group else []
    if not draft.is_taken_in:
        for control in controls:
            control.text = control.typed(form.dict())
    opened = at_fault or draft.opened
    return visit.page(
        "house/page.html",
        status=status_of(refusal) if refusal else 200,
        seen=[("revision", revision), ("draft", as_toml(rules, draft.tables))],
        fault=fault,
        why=refusal.fault if isinstance(refusal, Misfit) else None,
        newest=draft.opened,
        at_fault=[c.name for c in controls if c.place == at_fault[: len(c.place)]],
        opened=[opened[:n] for n in range(len(opened) + 1)],
        parts=panel.parts.items(),
        part=draft.part,
        group=group,
        changes=[(named(change.place), change) for change in made],
        obstacle=draft.obstacle() if made and not (group or refusal) else None,
        in_force=own_chapter(rules, visit.game.tables),
        presets=presets(rules),
        reason=form.get("reason", ""),
        adding=refusal and form.get("add"),
        new_name=form.get(f"name.{form.get('add')}", ""),
        new_model=form.get(f"like.{form.get('add')}", ""),
    )


ROUTES = [path("house", house, name="desk_house")]
