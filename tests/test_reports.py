import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from fiefdom import Game, Refusal, report
from fiefdom.reports import FORMATS

HOSTILE = "[b]@everyone<script>"
NASTY = "``` [/code] </b> **x** [a](b) &amp; \\ # ~~y~~"


@pytest.fixture(scope="module")
def game():
    """The name stands in a heading, a sentence, a working, a table and the order template."""
    setup = f"""
        players = [{{name = "Heath"}}, {{name = '{NASTY}'}}]
        provinces = [{{name = "Heartland"}}, {{name = "{HOSTILE}", borders = ["Heartland"]}}]
        modifiers = [{{province = "{HOSTILE}", cause = "{HOSTILE}", amount = 1}}]
        powers = [{{name = "Trolls", home = "{HOSTILE}"}}]
        units = [{{owner = "Trolls"}}]
    """
    game = Game.new("crown", seed=1, setup=setup)
    assert not game.file("heath", f"move all to {HOSTILE}\nfight Trolls in {HOSTILE}").problems
    game.file("referee", f'narrate "{HOSTILE}"')
    game.resolve(defaults=True)
    return game


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data.replace("\u200b", "")


def test_a_hostile_name_stays_text_in_html(game):
    page = Page(report(game, "heath", format="html"))
    assert not page.tags & {"script", "b", "a"}
    assert f"The battle of {HOSTILE}" in page.text
    assert NASTY in page.text


def test_a_hostile_name_stays_text_in_markdown(game):
    source = report(game, list(game.seats)[1], format="markdown")
    page = Page(MarkdownIt().enable("strikethrough").render(source))
    assert page.tags <= {"h1", "h2", "h3", "ul", "li", "p", "code", "pre", "blockquote"}
    assert f"The battle of {HOSTILE}" in page.text
    assert f"You are {NASTY}, commoner" in page.text
    assert "@everyone" not in source


@pytest.mark.parametrize(("format", "tag"), [("bbcode", r"\[(/?\w+)"), ("rpol", r"<(/?\w+)")])
def test_a_hostile_name_stays_text_on_a_forum(game, format, tag):
    source = report(game, "heath", format=format)
    tags = re.findall(tag, source)
    assert all(tags.count(name) == tags.count(f"/{name}") for name in tags if name[0] != "/")
    assert not re.search(r"@everyone|<script|\[b\]@", source)
    assert f"The battle of {HOSTILE}" in source.replace("\u200b", "")


def test_text_and_json_hold_the_name_as_it_is(game):
    assert f"The battle of {HOSTILE}" in report(game)
    blocks = json.loads(report(game, format="json"))["blocks"]
    assert {"type": "heading", "text": f"The battle of {HOSTILE}", "level": 2} in blocks


def test_json_keeps_each_figures_terms_dice_and_rule(game):
    blocks = json.loads(report(game, format="json"))["blocks"]
    battle = next(block for block in blocks if block.get("rule") in ("C-BAT-02", "C-BAT-03"))
    score = battle["workings"][0]
    die, strength, modifier = score["terms"]
    assert (strength["amount"], modifier["amount"]) == ("3", "1")
    assert score["total"] == die["roll"]["faces"][0] + 4


@pytest.mark.parametrize("format", FORMATS[:4])
def test_the_order_template_can_be_pasted_back(format):
    game = Game.new("crown", seed=1)
    for seat in ("heath", "maren", "referee"):
        template = report(game, seat, format=format).split("what you like:")[1].split("The dice")[0]
        receipt = game.check(seat, template)
        assert len(receipt.orders) >= 3
        assert (receipt.problems, receipt.warnings) == ([], [])


def test_an_earlier_turn_keeps_its_own_events_and_sheet():
    game = Game.new("crown", seed=1)
    for subject in ("Maren", "Corvin"):
        game.file("heath", f"ennoble {subject}")
        game.file("referee", "pass year")
        game.resolve(defaults=True)
    first, last = report(game, "heath", turn=1), report(game, "heath")
    assert ("raises Maren" in first, "raises Corvin" in first) == (True, False)
    assert ("raises Maren" in last, "raises Corvin" in last) == (False, True)
    assert "holds 24 ducats" in first
    assert "holds 36 ducats" in last
    with pytest.raises(Refusal, match="no turn 9"):
        report(game, turn=9)


def test_players_are_told_of_an_undo():
    game = Game.new("crown")
    game.resolve()
    game.undo()
    assert "The referee took back step 1" in report(game)
