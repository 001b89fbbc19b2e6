"""The map page, its drawing, its panel and its files."""

import re
from urllib.parse import quote
from xml.etree import ElementTree

import pytest

from fiefdom.core.chart import Area, Chart, Faction, Force, Ground
from fiefdom.core.wording import ENGLISH
from fiefdom.web.atlas import places
from fiefdom.web.pages import atlas
from tests.web.host import Hosted, stranger, text_of

MAPPED = "borgherre", "eden"
ROUTES = "map", "map_place", "map_drawing", "map_svg"


class Seated:
    def __init__(self, rules, **how):
        self.host = Hosted(rules, **how)
        self.seat, self.rival, *_ = self.host.game.seats
        self.client = self.host.player(self.seat)

    def get(self, page, **query):
        return self.client.get(self.host.url(page, self.seat), query)

    def chart(self, seat=None):
        game = self.host.game
        return game.rules.chart(game.view(seat or self.seat), game.tables)

    def camp(self, seat=None):
        """An area where the seat commands something."""
        return next(a for a in self.chart(seat).areas if any(t.register for t in a.things))


@pytest.mark.parametrize("rules", MAPPED)
def test_the_page_starts_on_the_seats_land_and_the_drawing_has_every_area(rules):
    table = Seated(rules)
    chart, page = table.chart(), table.get("map")
    own = [area for area in chart.areas if area.owner == table.seat]
    assert re.search('data-home="(.*?)"', page.text)[1].split() == [area.id for area in own]
    assert re.search('<li><a href="\\?area=(.*?)"', page.text)[1] in {quote(a.id) for a in own}
    assert "Legend" in text_of(page)
    drawing = ElementTree.fromstring(table.get("map_drawing").text)
    drawn = {shape.get("data-area") for shape in drawing.iterfind(".//*[@data-area]")}
    assert drawn == {area.id for area in chart.areas}


@pytest.mark.parametrize("rules", MAPPED)
def test_a_place_tells_what_is_there_and_offers_its_orders(rules):
    table = Seated(rules)
    camp, names = table.camp(), table.host.game.rules.names(table.host.game.view(table.seat))
    own = [thing for thing in camp.things if thing.register]
    assert all(thing.id in names.entries(thing.register) for thing in own)
    assert names.find(table.host.game.rules.area_register, camp.id) == [camp.id]
    panel = table.get("map_place", area=camp.id, thing=own[0].id)
    assert f"Ruled by {table.host.game.seats[table.seat]}" in text_of(panel)
    assert ENGLISH(own[0].name) in text_of(panel)
    address = re.search('hx-get="(.*?)"', panel.text)[1].replace("&amp;", "&")
    assert "thing=" in address
    assert table.client.get(address).status_code == 200
    name = camp.settlement.name if camp.settlement else camp.name
    assert f'data-place="{camp.id}"' in table.get("map", area=name.upper()).text


@pytest.mark.parametrize("rules", MAPPED)
def test_a_rivals_orders_and_hidden_troops_change_nothing(rules):
    table = Seated(rules)
    theirs = table.camp(table.rival)

    def seen():
        return [table.get(page, area=theirs.id).text for page in ROUTES[1:]]

    before, unit = seen(), next(t.id for t in reversed(theirs.things) if t.id in _units(table))
    with table.host.store.changing(table.host.name) as game:
        assert game.file(table.rival, game.suggest(table.rival)).accepted
        game.edit({f"units.{unit}.name": "The Hidden Host"}, reason="a secret")
    assert seen() == before


def _units(table):
    return table.host.game.state.units


def test_pending_orders_are_drawn_for_their_seat_alone():
    table = Seated("borgherre")
    camp = table.camp()
    goal = next(a.id for a in table.chart().areas if a.owner == table.seat and a.id != camp.id)
    assert "the way ahead" not in table.get("map_svg").text
    table.host.store.file(table.host.name, table.seat, f"move all from {camp.id} to {goal}")
    assert "the way ahead" in table.get("map_svg").text
    assert "the way ahead" in text_of(table.get("map"))
    rivals = table.host.player(table.rival).get(table.host.url("map_svg", table.rival))
    assert "the way ahead" not in rivals.text


def test_past_turns_are_shown_as_they_began_and_take_no_orders():
    table = Seated("borgherre", turns=2)
    first = Hosted("borgherre", name="Unplayed")
    then = first.player(table.seat).get(first.url("map_drawing", table.seat)).text
    assert table.get("map_drawing", turn=1).text == then != table.get("map_drawing").text
    page = table.get("map", turn=2, area=table.camp().id)
    assert "As Quarter 2 began" in text_of(page)
    assert "orders-here" not in page.text
    assert "Quarter 2" in table.get("map_svg", turn=2).text


def test_spectators_see_the_public_map_once_they_are_let_in():
    table = Seated("eden")
    address, camp = table.host.url("map", "public"), table.camp()
    assert stranger().get(address).status_code == 403
    table.host.hall.is_public = True
    table.host.hall.save()
    page = stranger().get(address, {"area": camp.id})
    assert ENGLISH(camp.name) in text_of(page)
    assert "Forces of" not in text_of(page)
    assert "orders-here" not in page.text


def test_files_to_keep(monkeypatch):
    table = Seated("borgherre", size=6, seats=2, name='A "war" / of names')
    svg, png = table.get("map_svg"), table.get("map_png")
    assert svg["Content-Disposition"] == 'attachment; filename="a-war-of-names-quarter-1.svg"'
    assert png.content.startswith(b"\x89PNG")
    monkeypatch.setattr(atlas, "_MOST_AREAS_IN_A_PNG", 5)
    assert "PNG" not in text_of(table.get("map"))
    assert "too large for a PNG" in text_of(table.get("map_png"))


def test_bad_addresses_are_explained():
    table = Seated("eden")
    assert "no place called “<b>”" in text_of(table.get("map_place", area="<b>"))
    assert table.get("map", area="\0" * 5000, thing="x").status_code == 200
    for page in ROUTES:
        assert "no turn 9" in text_of(table.get(page, turn=9))
        assert "whole number" in text_of(table.get(page, turn="x"))


def test_a_game_with_no_map_says_so():
    assert "This game has no map." in text_of(Seated("crown").get("map"))


def test_a_chart_that_names_no_things_still_tells_of_its_forces():
    area = Area("a", "Moor", Ground("heath"), forces=[Force("x", 2, ["Bows", "Spears"])])
    place = places.place(Chart("", factions=[Faction("x", "Xan")], areas=[area]), area, ENGLISH)
    assert [(of, [t.name for t in told]) for of, told in place.forces] == [
        ("Xan", ["Bows", "Spears"])
    ]


@pytest.mark.parametrize("rules", MAPPED)
def test_a_browser_keeps_the_drawing_until_the_chart_changes(rules):
    table = Seated(rules, seats=2)
    address = table.host.url("map_drawing", table.seat)
    kept = {"If-None-Match": table.client.get(address)["ETag"]}
    assert table.client.get(address, headers=kept).status_code == 304
    assert stranger().get(address, headers=kept).status_code == 403
    with table.host.store.changing(table.host.name) as game:
        game.play(1)
    assert table.client.get(address, headers=kept).status_code == 200
