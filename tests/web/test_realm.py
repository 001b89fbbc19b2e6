"""The realm sheet's statement of the treasury, and the first page of the referee's own seat."""

import re

import pytest

from tests.web.host import Hosted, text_of


def statements_on(page):
    """For each: the sum before, the sum after, and the payments between."""
    for part in page.text.split('<details class="card statement')[1:]:
        part = part.partition('<div class="card">')[0].replace(",", "")
        before, after = re.search(r"from (-?\d+) to (-?\d+)", part).groups()
        yield int(before), int(after), [int(n) for n in re.findall(r">([-+]\d+) · ", part)]


@pytest.mark.parametrize("rules", ["crown", "borgherre", "eden"])
def test_the_statement_accounts_for_every_coin_of_the_last_turn(rules):
    host = Hosted(rules, seats=2, turns=1)
    game = host.game
    seat = next(iter(game.seats))
    page = host.player(seat).get(host.url("realm", seat))
    first, last = (game.rules.balances(game.history[at].state) for at in (0, -1))
    own = [(first[name], last[name]) for name in last if name.startswith(seat)]
    shown = list(statements_on(page))
    assert [(before, after) for before, after, _ in shown] == own
    assert all(before + sum(payments) == after for before, after, payments in shown)
    assert "whose workings you cannot see" not in page.text


def test_a_change_whose_sum_is_the_referees_secret_is_one_line():
    host = Hosted(seats=2)
    with host.store.changing(host.name) as game:
        game.edit({"treasuries.ochita.ducats": 7}, reason="A legacy")
    page = host.player("ochita").get(host.url("realm", "ochita"))
    assert "from 0 to 7 +7 · Changes whose workings you cannot see." in text_of(page)
    assert not list(statements_on(host.player("heath").get(host.url("realm", "heath"))))


def test_the_referees_first_page_is_the_desk():
    host = Hosted(seats=2)
    assert host.referee.get(host.url("table", "referee"))["Location"] == host.url("desk")
