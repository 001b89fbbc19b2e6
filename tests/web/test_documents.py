"""Reports as a page shows them: narrower and shorter than in print, with nothing lost."""

import re

import pytest

from fiefdom.core.document import Heading, Paragraph, Picture, Table
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH
from fiefdom.web.documents import as_html
from tests.web.host import Hosted

WAGE = Sum.of(say("Wage"), plus(40, "base"), plus(10, "armour"))


def shown(*blocks):
    return as_html(blocks, ENGLISH, "/rules")


def heads(html):
    return re.findall(r"<th [^>]*>([^<]*)", html)


@pytest.mark.parametrize("rules", ["crown", "borgherre", "eden"])
def test_no_page_has_a_column_of_workings(rules):
    host = Hosted(rules, seats=2, turns=2)
    for seat in (next(iter(host.game.seats)), "referee"):
        for page in ("realm", "report"):
            found = heads(host.referee.get(host.url(page, seat)).text)
            assert found
            assert not [head for head in found if head.startswith("Working")], (seat, page)


def test_a_figure_for_several_opens_to_the_terms_of_one():
    rows = [["3 Infantry", 150, WAGE], ["Keep", 75, say("as listed")]]
    html = shown(Table(["Upkeep", "RP", say("Working, for one")], rows))
    assert heads(html) == ["Upkeep", "RP"]
    assert "<summary>150</summary>3 × 50 (40 base, +10 armour)" in html


def test_a_sum_that_merely_divides_its_neighbour_keeps_its_column():
    assert heads(shown(Table(["Unit", "Price", "Wage"], [["Foot", 150, WAGE]])))[-1] == "Wage"


def test_an_empty_column_is_left_out_but_one_of_noughts_is_not():
    table = Table(["Unit", "State", "Hits", "Tasks"], [["Foot", "", 0, []]])
    assert heads(shown(table)) == ["Unit", "Hits"]


def test_a_long_battle_shows_its_opening_its_last_round_and_its_outcome():
    picture = Picture(lambda _: [], lambda _: "<svg></svg>")
    rounds = [block for n in range(4) for block in (Paragraph(f"Round {n}"), picture)]
    html = shown(Heading("Battle"), Paragraph("Joined"), *rounds, Paragraph("Won"))
    before, folded, after = re.split("</?details", html)
    assert "Joined" in before
    assert re.findall(r"Round \d", folded) == ["Round 0", "Round 1", "Round 2"]
    assert re.findall(r"Round \d|Won", after) == ["Round 3", "Won"]
