"""What a newcomer is told: which game is which, where to begin, and what became of an order."""

import pytest
from django.urls import reverse

from tests.browser.worlds import BORDER_WAR, INVASION
from tests.web.host import Hosted, signed_in, text_of


def today(host, seat):
    return text_of(host.referee.get(host.url("table", seat)))


def test_a_new_campaign_explains_the_rule_sets_and_keeps_its_extras_aside():
    referee = signed_in("ref")
    page = referee.get(reverse("new_game"))
    assert "Crown. One player is king." in text_of(page)
    assert 'name="seed"' in page.text.partition('<details class="extras">')[2]
    slip = referee.post(reverse("new_game"), {"name": "Slip", "rules": "crown", "size": 0})
    assert '<details class="extras" open>' in slip.text


@pytest.mark.parametrize("rules", ["crown", "borgherre", "eden"])
def test_today_shows_where_to_begin_until_a_step_has_run(rules):
    host = Hosted(rules, seats=2)
    seat = next(iter(host.game.seats))
    assert "Your first turn" in today(host, seat)
    assert "nothing to tell" not in today(host, seat)
    assert "you can undo it" in text_of(host.referee.get(host.url("desk")))
    with host.store.changing(host.name) as game:
        game.resolve(defaults=True)
    assert "Your first turn" not in today(host, seat)


def test_today_warns_of_a_refused_line():
    host = Hosted(seats=2)
    with host.store.changing(host.name) as game:
        game.file("heath", "raise guard\nrecrut 1 regiment")
    assert "1 line is refused" in today(host, "heath")
    assert "refused" not in today(host, "ochita")


def test_orders_do_not_seem_lost_while_their_step_waits():
    host = Hosted(seats=2)
    with host.store.changing(host.name) as game:
        game.file("ochita", 'attempt "Tame a griffin"')
        game.resolve()
    assert 'under way: attempt "Tame a griffin"' in today(host, "ochita")
    assert "given none yet" not in today(host, "ochita")
    assert 'attempt "Tame' not in today(host, "heath")
    assert "Ochita 1 order" in text_of(host.referee.get(host.url("desk")))


def test_an_order_for_a_later_month_is_listed_once():
    host = Hosted("borgherre", setup=BORDER_WAR)
    with host.store.changing(host.name) as game:
        game.file("astrid", f"{INVASION}\nrule law in Nordmark")
        while not game.waiting:
            game.resolve()
    now, later = today(host, "astrid").split("These wait for a later step:")
    assert "march all to Utvik" in now
    assert "rule law in Nordmark" not in now
    assert "rule law in Nordmark" in later
