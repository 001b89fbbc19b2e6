"""House rules on the web: the desk's form, the rulebook, a new campaign and the API."""

import tomllib
from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from fiefdom import rule_sets
from tests.web.bots import Bot
from tests.web.host import Hosted, signed_in, text_of


class Fields(HTMLParser):
    """What a browser would send from a page, and the parts that the page offers."""

    def __init__(self, page):
        super().__init__()
        self.sent, self.parts, self._open = {}, [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag == "input" and kind != "file" and (kind != "checkbox" or "checked" in given):
            self.sent[name] = given.get("value", "on" if kind == "checkbox" else "")
        elif tag in ("select", "textarea"):
            self._open = tag, name
        elif tag == "option" and ("selected" in given or self._open[1] not in self.sent):
            self.sent[self._open[1]] = given["value"]
        elif name == "show" and given["value"]:
            self.parts.append(given["value"])

    def handle_endtag(self, tag):
        self._open = None if tag == "textarea" else self._open

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.sent[self._open[1]] = data.replace("\n", "\r\n")


class Form:
    def __init__(self, rules="crown", **opening):
        self.host = Hosted(rules, seats=2, **opening)
        self.page = self.host.referee.get(self.host.url("desk_house"))

    @property
    def fields(self):
        return Fields(self.page.text)

    def press(self, button, value="", typed=None, *, status=200):
        sent = self.fields.sent | (typed or {}) | {button: value}
        sent = {name: each for name, each in sent.items() if each is not None}
        self.page = self.host.referee.post(self.host.url("desk_house"), sent)
        assert self.page.status_code == status, text_of(self.page)[:900]
        return text_of(self.page)

    def make(self, typed=None):
        self.press("show", typed=typed)
        self.press("make", typed={"reason": "By vote"}, status=303)
        return self.host.game.tables


@pytest.mark.parametrize("rules", rule_sets())
def test_leafing_through_every_table_changes_nothing(rules):
    form = Form(rules)
    for part in form.fields.parts:
        form.press("show", part)
    assert "What will change" not in form.press("show")
    assert form.fields.sent["draft"] == ""


def test_a_change_is_previewed_then_made_and_marked_in_the_rulebook():
    form = Form()
    assert "cannot attack or raid each other" in form.press("show", "options")
    form.press("show", "armies", {"figure.battles.kings_peace": None})
    preview = form.press("show", "", {"figure.armies.guard_price": "4"})
    assert "Armies › Guard price From 1 to 4" in preview
    assert "Battles › The king's peace From yes to no" in preview
    assert form.host.game.house_rules == ""
    assert "needs a reason" in form.press("make", status=400)
    assert form.make().armies.guard_price == 4
    maren = form.host.player("ochita")
    book = text_of(maren.get(form.host.url("rules", "ochita")))
    assert "C-ARMY-03 this table's own" in book
    assert "guard price: 4 at this table, and usually 1." in book
    assert "By vote" in text_of(maren.get(form.host.url("report", "ochita")))
    assert "from 1 to 4" in text_of(form.host.referee.get(form.host.url("desk_undo")))


def test_a_refusal_keeps_what_was_typed():
    form = Form()
    form.press("show", "armies")
    typed = {"figure.armies.guard_price": "4", "figure.armies.parcels_per_regiment": "0"}
    assert "Armies › Parcels for each regiment recruited: 0 will" in form.press(
        "show", "", typed, status=400
    )
    assert typed.items() <= form.fields.sent.items()


def test_a_stale_form_keeps_its_draft():
    form = Form()
    form.press("preset", "guarded")
    with form.host.store.changing(form.host.name) as game:
        game.resolve(defaults=True)
    assert "moved on" in form.press("make", typed={"reason": "Why not"}, status=409)
    assert form.fields.sent["reason"] == "Why not"
    assert form.make().battles.attacks == "once_a_year"


def test_lists_and_grids_are_typed_with_commas():
    form = Form("borgherre")
    form.press("show", "income")
    form.press("show", "units", {"figure.income.dues.rows": "-, d2\r\nd4, 2d4"})
    tables = form.make({"figure.units.levy.traits": "levy, Pikemen"})
    assert tables.income.dues.rows == (("", "d2"), ("d4", "2d4"))
    assert tables.units["levy"].traits == ("levy", "pikemen")


def test_an_entry_is_added_as_a_copy_and_removed_without_trace():
    form = Form("eden")
    form.press("show", "terrains")
    assert "not taken" in form.press("add", "terrains", {"name.terrains": "Hill"}, status=400)
    form.press("add", "terrains", {"name.terrains": "Ash Peak", "like.terrains": "mountain"})
    assert tomllib.loads(form.fields.sent["draft"])["races"]["dwarf"] == {"ash_peak": 8}
    form.press("remove", "terrains.ash_peak")
    assert form.fields.sent["draft"] == ""


def test_a_custom_action_is_made_and_offered_to_players():
    form = Form()
    form.press("show", "custom_actions")
    form.press("add", "custom_actions", {"name.custom_actions": "Tourney"})
    typed = {"description": "<b>Lances</b>", "cost": "2", "dice": "2D6", "target": "7"}
    tables = form.make({f"figure.custom_actions.tourney.{k}": v for k, v in typed.items()})
    assert (tables.custom_actions["tourney"].dice, tables.custom_actions["tourney"].cost) == (
        "2d6",
        2,
    )
    heath = form.host.player("heath")
    assert "&lt;b&gt;Lances" in heath.get(form.host.url("rules", "heath")).text
    offered = heath.get(form.host.url("orders_form", "heath"), {"kind": "perform"})
    assert "tourney" in text_of(offered)


@pytest.mark.parametrize(
    ("rules", "house", "order"),
    [
        ("borgherre", 'units.novelty.like = "infantry"', "muster"),
        ("eden", 'utilities.novelty.like = "market"', "buy_utility"),
        ("eden", 'fortifications.novelty.like = "keep"', "build_fortification"),
    ],
)
def test_the_order_forms_offer_additions(rules, house, order):
    host = Hosted(rules, seats=2, house=house)
    seat = next(iter(host.game.seats))
    assert "novelty" in host.referee.get(host.url("orders_form", seat), {"kind": order}).text


def test_a_file_goes_up_and_comes_down():
    form = Form()
    assert "Choose a file" in form.press("upload", status=400)
    slip = {"file": SimpleUploadedFile("house.toml", b"armies.gaurd_price = 4")}
    assert 'Did you mean "guard_price"' in form.press("upload", typed=slip, status=400)
    good = {"file": SimpleUploadedFile("house.toml", b"armies.guard_price = 4")}
    assert "From 1 to 4" in form.press("upload", typed=good)
    form.press("download")
    assert tomllib.loads(form.page.text) == {"armies": {"guard_price": 4}}


def test_a_new_campaign_can_have_a_preset_under_its_file():
    host = Hosted()
    own = SimpleUploadedFile("house.toml", b"armies.guard_price = 4")
    given = {"name": "Safe", "rules": "crown", "preset": "guarded", "house": own}
    assert signed_in("ref").post(reverse("new_game"), given).status_code == 303
    tables = host.store.load("Safe").tables
    assert (tables.battles.attacks, tables.armies.guard_price) == ("once_a_year", 4)


def test_the_api_reads_and_changes_house_rules():
    host = Hosted()
    referee = Bot.of_referee().at(f"games/{host.hall.pk}")
    referee.post("house", house="guarded", reason="By vote")
    assert tomllib.loads(referee.get("house")["house"])["coups"] == {"troops": "capital"}
    assert referee.refused("post", "house", house="", reason="x", revision=1)[0] == 409
