"""Every order's form, filled in as a browser would send it, gives the order back."""

from html.parser import HTMLParser
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils.datastructures import MultiValueDict
from msgspec import structs

from fiefdom import Game, rule_sets
from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import tag_of
from fiefdom.core.orders.names import Named
from fiefdom.core.registry import find_rules
from fiefdom.web.ordering.catalogue import catalogue
from fiefdom.web.ordering.controls import Reader
from fiefdom.web.ordering.filling import filled
from fiefdom.web.ordering.menus import Menus
from fiefdom.web.ordering.ways import way_for

TONGUES = [(name, lang) for name in rule_sets() for lang in find_rules(name).languages]


class Fields(HTMLParser):
    """What a browser would send of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.sent, self._open = MultiValueDict(), None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "input" and "name" in given:
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                self.sent.appendlist(given["name"], given.get("value", "on" * ("checked" in given)))
        elif tag in ("select", "textarea"):
            self._open = tag, given["name"]
            self.sent[given["name"]] = ""
        elif tag == "option" and "selected" in given:
            self.sent[self._open[1]] = given["value"]

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.sent[self._open[1]] += data.removeprefix("\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None


@pytest.mark.parametrize(("name", "lang"), TONGUES)
def test_every_form_gives_back_the_order_that_filled_it(name, lang):
    game = Game.new(name, seed=1, seats=3)
    game.play(1)
    rules, word, chance = game.rules, game.rules.wording(lang), Random(1)
    menus = Menus(game, REFEREE, word)
    scribe = menus.scribe
    for kind in scribe.names.kinds:
        if not scribe.names.entries(kind):  # no ship has been built yet, say
            scribe.names.entries(kind)["one"] = Named("one", "Stand In")
    for declared in (*rules.orders, *rules.answers):
        for _ in range(4):
            order = scribe.invent([declared], chance)
            way = way_for(order, word)
            sent = filled(menus, way, structs.asdict(order))
            _, controls = Reader(menus, sent).clause(way)
            html = [render_to_string("ordering/control.html", {"control": c}) for c in controls]
            reader = Reader(menus, Fields("".join(html)).sent)
            assert reader.clause(way)[0] == order, (reader.missing, reader.faults)


@pytest.mark.parametrize("name", rule_sets())
def test_the_catalogue_has_every_order_once(name):
    rules = find_rules(name)
    books = [catalogue(rules, rules.wording("en"), for_referee=each) for each in (False, True)]
    groups = [g for b in books for g in (b.standing, *(c.entries for c in b.chapters))]
    assert sorted(entry.tag for group in groups for entry in group) == sorted(
        map(tag_of, rules.orders)
    )
    assert books[0].standing
