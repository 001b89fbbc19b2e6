"""The Forecast button, its route in the API, the calculators, and the bounds on their work."""

import pytest
from django.db import connection

from fiefdom import rule_sets
from fiefdom.core.registry import find_rules
from fiefdom.web.forecasts import bounds
from tests.web.bots import Bot
from tests.web.host import Hosted, text_of

LIVE = {"HX-Request": "true"}


@pytest.fixture
def host():
    host = Hosted()
    host.store.file(host.name, "maren", 'attempt "Fly"')
    return host


def press(host, headers=LIVE, **form):
    return host.referee.post(host.url("orders_forecast", "maren"), form, headers=headers)


def test_the_button_forecasts_the_saved_orders_with_what_is_typed(host):
    assert (
        host.url("orders_forecast", "maren") in host.referee.get(host.url("orders", "maren")).text
    )
    response = press(host, text='attempt "<b>Swim</b>"\ngive 3 yaks')
    assert "<b>" not in response.text
    assert "<html" not in response.text
    assert text_of(response).count("67% (exactly 2/3)") == 2
    assert "Left out: “give 3 yaks”" in text_of(response)
    assert "Fly" not in press(host, text='attempt "Swim"', mode="replace").text
    assert "<html" in press(host, headers={}).text
    assert [filed.text for filed in host.game.pending] == ['attempt "Fly"']


def test_the_api_gives_the_same_figures(host):
    bot = Bot.of_seat(host.hall, "maren")
    (order,) = bot.post("forecast")["orders"]
    assert (order["order"], order["succeeds"]["exact"]) == ('attempt "Fly"', "2/3")
    assert len(bot.post("forecast", post="raise guard", append=True)["orders"]) == 2
    assert bot.refused("post", "forecast", runs=0)[0] == 400


@pytest.mark.parametrize("rules", ["borgherre", "eden"])
def test_work_stops_when_its_time_is_up(rules, monkeypatch):
    monkeypatch.setattr(bounds, "CPU_SECONDS", 0)
    host = Hosted(rules, turns=1, seats=2)
    seat = next(iter(host.game.seats))
    page = host.referee.post(host.url("orders_forecast", seat))
    assert "From 1 run with throwaway dice" in text_of(page)
    assert "There was no time for more" in text_of(page)
    armies = {"attacker": "infantry", "defender": "infantry"}
    assert "From 1 run " in host.referee.get(host.url("rules_calculators", seat), armies).text


def test_a_second_forecast_is_turned_away_and_the_first_holds_no_transaction(host, monkeypatch):
    bot, real, meanwhile = Bot.of_seat(host.hall, "heath"), bounds.forecast, []

    def interrupted(*given, **how):
        meanwhile.extend([connection.in_atomic_block, bot.refused("post", "forecast"), press(host)])
        return real(*given, **how)

    monkeypatch.setattr(bounds, "forecast", interrupted)
    assert press(host).status_code == 200
    is_in_transaction, (status, why), page = meanwhile
    assert (is_in_transaction, status) == (False, 429)
    assert (
        why == text_of(page) == "Another forecast is being worked out. Try again in a few seconds."
    )


def test_a_seat_has_so_many_forecasts_a_minute(host):
    bot = Bot.of_seat(host.hall, "maren")
    statuses = [bot.send("post", "forecast", {}).status_code for _ in range(11)]
    assert statuses == [200] * 10 + [429]
    assert Bot.of_seat(host.hall, "heath").post("forecast")["exact"]


@pytest.mark.parametrize("rules", rule_sets())
def test_every_calculator_has_a_form_that_keeps_what_it_refuses(rules):
    host = Hosted(rules, seats=2)
    for name, calculator in find_rules(rules).calculators.items():
        address = host.url("rules_calculators", "referee", name=name)
        form = host.referee.get(address).text
        assert [key for key in calculator.keys if f'name="{key}"' not in form] == []
        refused = host.referee.get(address, dict.fromkeys(calculator.keys, "<odd>"))
        assert refused.status_code == 400
        assert refused.text.count('value="&lt;odd&gt;"') == form.count('<input id="key-')


def test_a_calculator_answers_on_its_page(host):
    """d6 + 1 beats d6 in 21 throws of 36."""
    asked = {"attacker": 3, "defender": 2, "defender_bonus": ""}
    page = host.referee.get(host.url("rules_calculators", "maren"), asked)
    assert "the attacker wins 7/12 (58%)" in text_of(page)
