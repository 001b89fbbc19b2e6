"""The laboratory's figures, on a game so small that they can be worked out by hand."""

import csv
import statistics
from dataclasses import replace
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest

from fiefdom import Game, kit, rule_sets
from fiefdom.core.registry import find_rules
from fiefdom.core.study import Armoury, Study, Trait, Troop
from fiefdom.lab.simulation.plan import Plan
from fiefdom.lab.simulation.playing import play
from fiefdom.lab.simulation.results import Estimate
from fiefdom.lab.simulation.tally import Tally, student
from fiefdom.reports import plots
from tests.shell import data, refusal, run

HOSTILE = "=cmd<script>"


class Farms(kit.Struct):
    gold: dict[str, int]
    turn: int = 1


class Prices(kit.Section, frozen=True):
    harvest: int = 3
    tithe: int = 0
    giant: int = 6
    blight: bool = False


class Reap(kit.Order, frozen=True):
    phrasings = ("reap",)
    rule, example = "", "reap"


def begin(opening, tables, chance):
    """Ann's purse is a matter of luck. She and Bo reap alike, and Cy reaps nothing."""
    opening.allow_only("seats")
    return Farms({"ann": chance.randrange(10), "bo": 5, "cy": 4})


def resolve(step):
    gold = step.state.gold
    if step.tables.blight and step.state.turn == 2 and gold["ann"] % 2:
        raise KeyError("rye")
    for filed in step.orders:
        gold[filed.seat] += step.tables.harvest
    gold["cy"] = max(0, gold["cy"] - step.tables.tithe)
    step.state.turn += 1


def battle(tables, attacker, defender, seed):
    might = {"serf": 1, "knight": 3, "giant": 9}
    lead = attacker.units * might[attacker.kind] - defender.units * might[defender.kind]
    return "win" if lead > 0 else "loss" if lead else "tie"


@pytest.fixture
def farms(tmp_path, monkeypatch):
    rules = kit.RuleSet(
        name="farms",
        title=kit.say("Farms"),
        folder=tmp_path,
        state=Farms,
        tables=Prices,
        orders=[Reap],
        events=[],
        begin=begin,
        resolve=resolve,
        seats=lambda farms: {id: id.title() for id in farms.gold},
        balances=lambda farms: {f"{id}.gold": gold for id, gold in farms.gold.items()},
        view=lambda farms, tables, seat: kit.View(farms, seat),
        sheet=lambda view, tables: [],
        steward=kit.Steward(orders=lambda view, *_: [Reap()] * (view.seat in ("ann", "bo"))),
        study=Study(
            traits={
                "soil": Trait(kit.say("Soil"), lambda _, id: HOSTILE if id == "cy" else "loam")
            },
            survives=lambda farms, id: farms.gold[id] > 0,
            armoury=Armoury(
                12, kit.say("gold"), lambda t: {"serf": 1, "knight": 2, "giant": t.giant}, battle
            ),
        ),
    )
    monkeypatch.setattr("fiefdom.lab.simulation.plan.find_rules", lambda name: rules)
    monkeypatch.chdir(tmp_path)
    return rules


def purses(farms, games):
    """Ann's, at the start of each game."""
    return [Game.new(farms, seed=f"1-{n + 1}").state.gold["ann"] for n in range(games)]


def groups(findings):
    return {group["value"]: group for group in findings["groups"]}


def means(group):
    return [group[figure]["mean"] for figure in ("growth", "survival", "wins")]


def test_growth_survival_and_shared_wins(farms, tmp_path):
    (tmp_path / "tithe.toml").write_text("tithe = 1")
    found = data("simulate farms --games 20 --turns 4 --house tithe.toml --jobs 1")
    luck = purses(farms, 20)
    assert 5 in luck, "a tie is needed"
    anns_wins = sum(1 if gold > 5 else 0.5 * (gold == 5) for gold in luck) / 20
    by = groups(found["results"]["house"])
    assert found["orders"] == 20 * 4 * 2
    assert means(by["1"]) == [4 * 3, 1, anns_wins]
    assert means(by["loam"]) == [4 * 3, 1, 0.5]
    assert means(by[HOSTILE]) == [-4, 0, 0]
    assert [score["mean"] for score in by["2"]["scores"]] == [5, 8, 11, 14, 17]
    assert (by["all"]["seats"], found["files"]) == (60, [])


def test_the_same_seeds_cancel_luck_from_a_comparison(farms, tmp_path):
    (tmp_path / "plenty.toml").write_text("harvest = 5\ngiant = 4")
    (tmp_path / "want.toml").write_text("harvest = 2")
    command = "simulate farms --games 6 --turns 3 --jobs 1 --house plenty.toml --against want.toml"
    results = data(command)["results"]
    alone, paired = (groups(results[arm])["1"]["scores"][-1] for arm in ("house", "difference"))
    assert alone["low"] < alone["high"]
    assert paired == dict.fromkeys(("mean", "low", "high"), 3 * (5 - 2))
    giants = results["difference"]["units"][-1]
    assert (giants["price"], giants["wins"]["mean"]) == (4 - 6, 1 - 0.75)
    assert "under plenty.toml less that under want.toml" in run(command).stdout


def test_units_meet_at_equal_cost(farms):
    """12 gold buys a might of 12 in serfs, and of 18 in knights or giants."""
    units = data("simulate farms --games 1 --battles 4 --jobs 1")["results"]["house"]["units"]
    assert [(unit["kind"], unit["battles"], unit["wins"]["mean"]) for unit in units] == [
        ("serf", 8, 0),
        ("knight", 8, 0.75),
        ("giant", 8, 0.75),
    ]


def test_a_unit_that_the_budget_cannot_buy_is_left_out(farms, tmp_path):
    (tmp_path / "dear.toml").write_text("giant = 13")
    results = data("simulate farms --games 2 --against dear.toml --jobs 1")["results"]
    assert [len(results[arm]["units"]) for arm in ("house", "against", "difference")] == [3, 2, 2]


def test_a_game_that_raises_is_reported_by_its_seed(farms, tmp_path):
    (tmp_path / "blight.toml").write_text("blight = true")
    command = "simulate farms --games 8 --against blight.toml --jobs 1 --out out"
    seeds = [f"1-{n}" for n, gold in enumerate(purses(farms, 8), 1) if (gold + 3) % 2]
    results = data(command, status=1)["results"]
    assert results["failures"] == [
        {"seed": seed, "under": "against", "turn": 2, "error": "KeyError('rye')"} for seed in seeds
    ]
    assert groups(results["house"])["1"]["seats"] == results["games"] == 8 - len(seeds)
    assert f'"{seeds[0]}"' in run(command, status=1).stderr
    for name in ("report.html", "failures.csv"):
        assert seeds[-1] in (tmp_path / "out" / name).read_text("utf-8")


def test_users_text_stays_text(farms, tmp_path):
    run("simulate farms --games 3 --jobs 1 --seed <b>")
    folder = tmp_path / "fiefdom-simulation"
    page = (folder / "report.html").read_text("utf-8")
    assert "=cmd&lt;script&gt;" in page
    assert [tag for tag in ("<script", "<b>", "src=", "href=") if tag in page] == []
    rows = csv.DictReader((folder / "groups.csv").read_text("utf-8-sig").splitlines())
    assert {row["value"]: float(row["growth"]) for row in rows if row["trait"] == "soil"} == {
        f"'{HOSTILE}": 0,
        "loam": 12 * 3,
    }


def test_a_long_game_keeps_no_history_and_few_checkpoints(farms, monkeypatch):
    game = Game.new(farms)
    monkeypatch.setattr(Plan, "game", lambda *_: game)
    (careers,) = play(Plan("farms", games=1, turns=100), 1).careers
    assert (len(game.history), game.filings) == (1, {})
    assert careers[1].scores == [5 + 3 * turns for turns in range(0, 101, 5)]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("--size 5", 'no use for "size"'),
        ("--house nowhere.toml", "nowhere.toml"),
        ("--against strict", 'no preset "strict"'),
        ("--temperament sulky", 'no temperament "sulky"'),
    ],
)
def test_what_cannot_be_played_is_refused(farms, asked, cause):
    assert cause in refusal(f"simulate farms --jobs 1 {asked}")


# The rule sets


@pytest.mark.parametrize("name", rule_sets())
def test_a_simulated_game_is_the_one_that_its_seed_makes(name):
    game = Game.new(name, seats=2, seed="again-1")
    game.play(2, temperament="warlord")
    options = "--games 1 --turns 2 --seats 2 --battles 0 --seed again --temperament warlord"
    by = groups(data(f"simulate {name} {options}")["results"]["house"])
    scores = game.rules.scores(game.state, game.tables)
    assert [by[seat]["scores"][-1]["mean"] for seat in "12"] == list(scores.values())


def test_the_players_of_a_set_up_file_go_by_name(tmp_path):
    (tmp_path / "ur.toml").write_text('[[realms]]\nname = "Ur"')
    options = f"--games 1 --turns 1 --seats 2 --battles 0 --setup '{tmp_path / 'ur.toml'}'"
    found = data(f"simulate eden {options}")["results"]["house"]["groups"]
    assert {group["value"] for group in found if group["trait"] == "seat"} == {"Ur", "2"}


def test_a_king_begins_with_his_revenue_and_the_royal_army():
    game = Game.new("crown", seats=2)
    assert list(game.rules.scores(game.state, game.tables).values()) == [15 + 3, 0]


def test_a_large_town_on_plains_scores_what_it_produces():
    game = Game.new("eden", setup='map = "P P"\n[[realms]]\nname = "Ur"\ncapital = "0101"')
    multiplier = game.tables.sizes["large_town"].multiplier
    assert game.rules.scores(game.state, game.tables) == {"ur": 250 * multiplier * 7}


@pytest.mark.parametrize(
    ("name", "kind", "price"), [("eden", "elite cavalry", 400 * 2), ("borgherre", "knights", 6)]
)
def test_every_kind_in_an_armoury_can_fight(name, kind, price):
    rules = find_rules(name)
    armoury, tables = rules.study.armoury, rules.tables_with({})
    assert armoury.prices(tables)[kind] == price
    for other in armoury.prices(tables):
        assert armoury.battle(tables, Troop(kind, 8), Troop(other, 1), "1") == "win"


def test_a_score_can_replace_the_balances(farms):
    rules = replace(farms, score=lambda state, tables, seat: len(seat))
    assert rules.scores(Farms({"ann": 9, "bo": 9}), None) == {"ann": 3, "bo": 2}


# Intervals


def tally(games):
    counted = Tally()
    for figures in games:
        counted.add(figures)
    return counted


@pytest.mark.parametrize(("degrees", "t"), [(1, 12.706), (5, 2.571), (10, 2.228), (120, 1.980)])
def test_students_t_is_as_the_tables_have_it(degrees, t):
    assert student(degrees) == pytest.approx(t, abs=0.01)


def test_seats_that_move_together_count_as_one():
    figures = [3, 5, 10, 14]
    reach = 3.182 * statistics.stdev(figures) / 4**0.5
    for seats in (1, 6):
        found = tally([figure] * seats for figure in figures).average()
        assert (found.low, found.high) == pytest.approx((8 - reach, 8 + reach), abs=1e-4)


def test_one_game_gives_no_interval():
    assert tally([[1, 0]]).share() == tally([[Fraction(1, 2)]]).average() == Estimate(0.5)


def test_intervals_hold_the_truth_about_nineteen_times_in_twenty():
    """Games of one to four seats, which share much of their luck. Three seats in ten survive."""
    chance = Random(1)

    def game():
        luck = chance.random() * 0.6
        return [chance.random() < luck for _ in range(chance.randint(1, 4))]

    tallies = [tally(game() for _ in range(30)) for _ in range(400)]
    for interval in (Tally.average, Tally.share):
        assert 0.92 < statistics.mean(not interval(t).is_clear_of(0.3) for t in tallies) < 0.99


def test_what_never_happened_may_still_be_possible():
    assert 0.1 < tally([0] for _ in range(20)).share().high < 0.2  # the rule of three gives 0.15
    unchanged = tally([0] for _ in range(20)).change_of_share()
    assert (unchanged.low, unchanged.high) == pytest.approx((-0.15, 0.15), abs=0.02)


# Charts


def test_a_chart_draws_to_scale_and_marks_what_is_clear():
    figures = [Estimate(1, 0, 2), Estimate(3, 2, 4), Estimate(7, 6, 8), Estimate(9)]
    svg = ElementTree.fromstring(plots.intervals("", "abcd", [plots.Panel("", figures, str, 3)]))
    assert [row.get("class") for row in svg.iter("g")] == ["below", "even", "above", "even"]
    one, three, seven, _ = (float(dot.get("cx")) for dot in svg.iter("circle"))
    assert seven - three == pytest.approx(2 * (three - one), abs=0.3)


def test_lines_that_end_together_have_their_names_apart():
    series = [(name, [Estimate(0), Estimate(0)]) for name in "abc"]
    svg = ElementTree.fromstring(plots.curves("", [0, 1], series, str))
    first, second, third = (float(line.find("text").get("y")) for line in svg.iter("g"))
    assert min(second - first, third - second) >= 12  # the size of the type
