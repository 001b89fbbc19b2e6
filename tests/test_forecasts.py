"""Forecasts of orders and of battles. Expected odds are worked out from the rules."""

from fractions import Fraction
from itertools import count
from random import Random

import pytest

from fiefdom import Game, Refusal, forecast, rule_sets, save
from fiefdom.core.chances import Chance, Sample
from fiefdom.core.dice import Secret
from fiefdom.core.registry import find_rules
from fiefdom.core.wording import ENGLISH
from fiefdom.lab.forecasts.telling import as_data
from fiefdom.lab.random_play import answer_at_random, file_at_random
from tests.borgherre.war_table import WAR, WarTable, troops
from tests.crown import table as crown
from tests.eden import table as eden
from tests.eden import test_sieges as sieges
from tests.shell import data, refusal, run

FIVE_VENTURES = "\n".join(f'attempt "Feat {n}"' for n in range(5))


def risks(foreseen):
    return {risk.key: risk.chance.value for risk in foreseen.risks if risk.chance.value}


def calc(name, **keys):
    rules = find_rules(name)
    typed = {key: str(value) for key, value in keys.items()}
    return rules.calculators["forecast"](typed, rules.tables_with({})).figures


def test_intervals_are_wilsons_at_95_percent():
    """With none or all, the far end is z² / (n + z²) from it. At a half it is symmetric."""
    reach = 3.8415 / 103.8415
    assert Chance.seen(0, 100)[1:] == pytest.approx((0, reach), abs=1e-4)
    assert Chance.seen(100, 100)[1:] == pytest.approx((1 - reach, 1), abs=1e-4)
    half = reach**0.5 / 2
    assert Chance.seen(50, 100)[1:] == pytest.approx((0.5 - half, 0.5 + half), abs=1e-4)
    assert ENGLISH(Chance.seen(100, 100).tell()) == "100% (96 to 100%)"
    assert ENGLISH(Chance.exactly(Fraction(1)).tell()) == "certain"


def test_a_mean_has_its_standard_error():
    """0, 0, 2, 2 have a variance of 4/3."""
    assert Sample([0, 0, 2, 2]).mean(int) == (1, pytest.approx(1.96 * (1 / 3) ** 0.5, abs=1e-3))


# crown


def test_a_venture_is_counted_exactly():
    """C-ROLL-01: a 1 or a 2 fails."""
    foreseen = forecast(crown.Table().game, "ochita", 'attempt "Fly"')
    (order,) = foreseen.orders
    assert (foreseen.is_exact, foreseen.runs) == (True, 6)
    assert (order.carried_out, order.succeeds) == tuple(map(Chance.exactly, (1, Fraction(2, 3))))


def test_many_ventures_are_sampled_but_each_keeps_its_exact_odds():
    foreseen = forecast(crown.Table().game, "ochita", FIVE_VENTURES, runs=7)
    assert (foreseen.is_exact, foreseen.runs) == (False, 7)
    assert {order.succeeds for order in foreseen.orders} == {Chance.exactly(Fraction(2, 3))}


def test_an_extraordinary_tax_spreads_the_treasury_and_risks_a_riot():
    """C-R-12: of 10 parcels + 3 + 2, nothing on a 1 or 2, then 1/4, 1/2, all and all."""
    game = crown.Table().game
    ((quiet, _),) = forecast(game, "heath", "").treasury[0].shares
    foreseen = forecast(game, "heath", "levy an extraordinary tax")
    sixths = [(balance - quiet, share * 6) for balance, share in foreseen.treasury[0].shares]
    assert sixths == [(0, 2), (3, 1), (7, 1), (15, 2)]
    assert risks(foreseen) == {"rebellion": Fraction(1, 3)}


def test_a_battle_in_a_forecast_has_the_calculators_odds():
    """3 against 2: d6 + 1 beats d6 in 21 of 36 and ties in 5. The loser loses 2, all others 1."""
    armies = crown.units(("Heath", "Northmarch", 3), ("Trolls", "Northmarch", 2))
    post = "fight Trolls in Northmarch"
    (battle,) = forecast(crown.Table(armies).game, "heath", post).battles
    expected = [Fraction(n, 36) for n in (21, 5, 10, 36 + 10, 36 + 21)]
    assert [figure.value for figure in battle.prospect] == expected
    assert list(calc("crown", attacker=3, defender=2).values()) == expected
    assert calc("crown", attacker=1, defender=1, defender_bonus=6)["attacker_losses"] == 1
    assert calc("crown", attacker=1, defender=0)["win"] == 1


def test_troops_that_cannot_be_paid_are_sure_to_go():
    table = crown.Table(crown.units(("Ochita", "Heartland", 40)))
    assert risks(forecast(table.game, "ochita")) == {"desertion": 1}


def test_an_order_that_cannot_be_afforded_says_why():
    (order,) = forecast(crown.Table().game, "heath", "grant 500 ducats to Maren").orders
    assert order.carried_out == order.succeeds == Chance.exactly(0)
    assert ENGLISH(order.obstacle) == "The treasury holds 12 ducats."


# borgherre


def test_a_d20_has_exact_odds_among_sampled_income():
    """B-ACT-01: DC 10, with 4 RP on the roll, needs a 6."""
    table = WarTable(phase=1)
    table.edit({"realms.astrid.rp": 50})
    foreseen = forecast(table.game, "astrid", "create law in Home +4 rp", runs=20)
    assert foreseen.orders[0].succeeds.is_exact
    assert foreseen.orders[0].succeeds.value == Fraction(15, 20)
    gb, rp = foreseen.treasury
    assert gb.least < gb.most
    assert (rp.account, rp.now) == ("astrid.rp", 50)


def test_an_army_beyond_the_purse_deserts():
    table = WarTable(troops("Astrid", "knights", "Home", 40), phase=1)
    assert risks(forecast(table.game, "astrid", runs=5))["desertion"] == 1


def test_a_march_meets_only_the_troops_in_sight():
    post = f"{WAR}march all to Mark"
    armies = troops("Astrid", "knights", "Home", 6), troops("Torvald", "levy", "Mark")
    assert forecast(WarTable(*armies).game, "astrid", post, runs=5).battles == []
    (battle,) = forecast(WarTable(*armies, open_table=True).game, "astrid", post, runs=5).battles
    assert (battle.place, battle.foes, battle.fought.value) == ("Mark", ["Torvald"], 1)
    assert battle.prospect.win.value == 1


# eden

REALMS = """
realms = [{name = "Avalon", capital = "0303", bank = 5000}, {name = "Brut", capital = "0909"}]
units = [
    {owner = "Avalon", hex = "0303", name = "Spears", count = 6},
    {owner = "Brut", hex = "%s", name = "Raiders"},
]
"""


def test_a_spy_has_exact_odds():
    """E-SUP-12: DC 8 with no thieves. E-SUP-13: exposed on 16 after a success, else on 11."""
    foreseen = forecast(eden.Table(REALMS % "0909").game, "avalon", "spy on 0909", runs=20)
    assert foreseen.orders[0].succeeds == Chance.exactly(Fraction(13, 20))
    assert risks(foreseen) == {"exposure": Fraction(13 * 5 + 7 * 10, 400)}


def test_a_march_succeeds_if_it_arrives_within_the_season():
    post = "move Spears 1 to 0304\nmove Spears 2 to 1201 from week 13"
    near, far = forecast(eden.Table(REALMS % "0909").game, "avalon", post).orders
    assert near.carried_out == far.carried_out == near.succeeds == Chance.exactly(1)
    assert far.succeeds == Chance.exactly(0)


def test_a_battle_with_strangers_in_sight_is_foreseen():
    table = eden.Table(REALMS % "0305", open_game=True)
    (battle,) = forecast(table.game, "avalon", "move Spears to 0305", runs=10).battles
    assert (battle.foes, battle.fought.value, battle.prospect.win.value) == (["Brut"], 1, 1)
    assert 0 < battle.prospect.slain.value <= 1
    assert forecast(eden.Table(REALMS % "0305").game, "avalon", "move Spears to 0305").battles == []


def test_a_siege_of_the_seats_own_centre_goes_on():
    """E-SUP-33: its guards go hungry, though it cannot see that the besiegers mean to stay."""
    table = sieges.war(sieges.host(2) + sieges.guards())
    table.play("avalon", f"{sieges.SIEGE} from week 12")
    assert risks(forecast(table.game, "brut", runs=10))["losing_units"] > 0


# The battle calculators


@pytest.mark.parametrize(
    ("name", "strong", "weak"),
    [
        ("borgherre", "4 knights, 2x Archers", "levies"),
        ("eden", "6 elite cavalry with heavy armour and shield, 2 archers", "irregular"),
    ],
)
def test_the_far_stronger_army_wins_from_either_side(name, strong, weak):
    figures = calc(name, attacker=strong, defender=weak, runs=30)
    assert figures["win_low"] < figures["win"] == 1 == figures["win_high"]
    assert figures["runs"] == 30
    assert figures["attacker_losses"] <= figures["defender_losses"] <= 1
    assert calc(name, attacker=weak, defender=strong, runs=30)["loss"] == 1


def test_equal_armies_of_eden_are_even_until_one_has_walls():
    armies = {"attacker": "5 infantry", "defender": "5 infantry", "runs": 400}
    field = calc("eden", **armies)
    assert 0.4 < field["win"] < 0.6
    assert calc("eden", **armies, fort="keep")["win_high"] < field["win_low"]


@pytest.mark.parametrize(
    ("name", "army", "why"),
    [
        ("eden", "3 cavelry", 'Did you mean "cavalry"'),
        ("eden", "elite irregular", "cannot be both"),
        ("eden", "201 infantry", "from 1 to 200 units"),
        ("borgherre", "0 knights", "from 1 to 50 units"),
        ("borgherre", "2 nights", 'Did you mean "knights"'),
    ],
)
def test_an_army_that_cannot_be_is_refused(name, army, why):
    with pytest.raises(Refusal, match=why):
        calc(name, attacker=army, defender="infantry")


# Every rule set


@pytest.mark.parametrize("name", rule_sets())
def test_any_position_can_be_forecast_even_while_a_step_waits(name):
    game, chance = Game.new(name, seed=2, seats=3), Random(2)
    while game.turn < 3:
        if not game.waiting:
            file_at_random(game, chance, with_stewards=True)
        seat, before = chance.choice(list(game.seats)), save(game)
        foreseen = forecast(game, seat, runs=1, stop=lambda: True)
        assert [o.order for o in foreseen.orders] == [
            f.text for f in game.pending if f.seat == seat
        ]
        assert game.turn <= foreseen.turn <= game.turn + game.waiting
        assert save(game) == before
        if game.waiting:
            answer_at_random(game, game.questions[0], chance)
        else:
            game.resolve()


@pytest.mark.parametrize(
    ("name", "secret", "house"),
    [
        ("crown", "treasuries.{}.ducats", "secrets.hide_treasuries = true"),
        ("borgherre", "realms.{}.gb", None),
        ("eden", "courts.{}.bank", None),
    ],
)
def test_neither_the_dice_secret_nor_a_rivals_secrets_change_a_forecast(name, secret, house):
    game = Game.new(name, seed=1, seats=3, house=house)
    game.play(1)
    seat, *rivals = game.seats
    post = game.suggest(seat)
    first = as_data(forecast(game, seat, post, runs=4), ENGLISH)
    game.secrets[-1] = Secret.new()
    for rival in rivals:
        game.edit({secret.format(rival): 777}, reason="a hoard")
        game.file(rival, game.suggest(rival))
    assert first["orders"]
    assert as_data(forecast(game, seat, post, runs=4), ENGLISH) == first


def test_told_to_stop_it_reports_the_runs_that_it_made():
    asked = count(1)
    foreseen = forecast(crown.Table().game, "ochita", FIVE_VENTURES, stop=lambda: next(asked) == 3)
    assert (foreseen.runs, foreseen.was_cut_short) == (3, True)
    assert "From 3 runs" in ENGLISH(foreseen.method)


def test_the_command_takes_a_post_or_the_filed_orders(home):
    run("new g --rules crown --seats 3 --seed 1")
    run("orders g maren -", stdin='attempt "Fly"')
    assert data("forecast g maren")["orders"][0]["succeeds"]["exact"] == "2/3"
    assert data("forecast g maren -", stdin="")["orders"] == []
    printed = run("forecast g maren -", stdin='attempt "Swim"\ngive 3 yaks', status=1).stdout
    assert "2/3 (67%)" in printed
    assert "Left out: “give 3 yaks”" in printed
    assert data("status g")["step"] == 0
    assert "player's seat" in refusal("forecast g referee")
    assert "from 1 to 10,000 runs" in refusal("forecast g maren --runs 0")
