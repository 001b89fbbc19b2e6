"""House rules that change while the game goes on."""

import pytest
from msgspec import structs

from fiefdom import Game, Refusal, load, report, save
from fiefdom.core.wording import ENGLISH
from tests.borgherre.table import Table as Borgherre
from tests.crown.table import Table as Crown
from tests.eden.test_building import rich
from tests.shell import data, refusal, run

DEAR = "battles.fortress_price = 9"
OGRES = 'units.ogres.like = "infantry"\n'
FIXED = 'options.turn_order = "fixed"\n'
NORDMARK = """
regents = [{name = "Astrid", gb = 20, rp = 20}]
provinces = [{name = "Nordmark", level = 5, ruler = "Astrid", law = 2}]
"""


def test_a_change_is_announced_holds_verifies_and_can_be_undone():
    table = Crown()
    table.game.set_house_rules(DEAR, reason="Stone is scarce")
    for seat in ("maren", None):
        assert "changed the house rules: Stone is scarce" in table.told(seat)
        assert "Battles › fortress price goes from 5 to 9." in table.told(seat)
    table.play("heath", "fortify Heartland")
    assert table.ducats("heath") == 12 - 9
    assert load(save(table.game)).verify() == []
    table.game.undo()
    table.game.undo()
    table.step()
    assert (table.ducats("heath"), table.game.house_rules) == (12 - 5, "")


def test_verify_finds_a_change_that_nobody_was_told_of():
    table = Crown()
    table.pass_year()
    game = table.game
    game.history[-1] = structs.replace(game.head, tables=Crown(house=DEAR).game.head.tables)
    assert "no change was announced" in ENGLISH(game.verify()[0].what)


def test_a_change_needs_a_difference_a_reason_and_no_waiting_step():
    table = Crown()
    for house, reason, why in (("", "x", "in force already"), (DEAR, " ", "needs a reason")):
        with pytest.raises(Refusal, match=why):
            table.game.set_house_rules(house, reason=reason)
    table.begin("heath", 'attempt "Fly"')
    with pytest.raises(Refusal, match="Finish the waiting step"):
        table.game.set_house_rules(DEAR, reason="x")
    assert table.game.house_rules == ""


def test_an_old_turn_is_reported_under_its_own_tables():
    table = Crown()
    table.pass_year()
    before = report(table.game, "maren", turn=1, sheet=True)
    table.game.set_house_rules("secrets.hide_treasuries = true\ntaxes.per_parcel = 3", reason="x")
    assert report(table.game, "maren", turn=1, sheet=True) == before
    assert "house rules" not in report(table.game, "maren", turn=1)


def test_a_kind_of_unit_cannot_go_while_there_are_any():
    table = Borgherre(NORDMARK, phase=4, house=OGRES)
    table.play("astrid", "muster ogres in Nordmark")
    with pytest.raises(Refusal, match='no kind of unit "ogres"'):
        table.game.set_house_rules(FIXED, reason="x")
    assert "ogres" in table.game.tables.units


def test_an_order_for_what_has_gone_fails_and_costs_nothing():
    table = Borgherre(NORDMARK, phase=4, house=OGRES)
    table.post("astrid", "muster ogres in Nordmark")
    table.game.set_house_rules(FIXED, reason="x")
    assert "muster Ogres" in table.told("astrid")
    table.step()
    assert "ogres is no longer in the game" in table.told("astrid")
    assert table.purse("astrid") == (20, 20)


def test_an_order_filed_under_a_change_fails_once_that_is_undone():
    table = rich()
    mint = f'{table.game.house_rules}\n[utilities.mint]\nlike = "market"'
    table.game.set_house_rules(mint, reason="x")
    table.post("avalon", "build mint at 0303")
    table.game.undo()
    assert "build mint" in table.told("avalon")
    table.step()
    assert "mint is no longer in the game" in table.told("avalon")


@pytest.mark.parametrize("rules", ["crown", "borgherre", "eden"])
def test_a_custom_action_that_has_gone_fails(rules):
    game = Game.new(rules, seed=1, seats=2, house='custom_actions.feast.description = "A feast"')
    seat = next(iter(game.seats))
    assert game.file(seat, "perform feast").orders == ["perform feast"]
    game.set_house_rules("", reason="x")
    game.play()
    assert "feast is no longer in the game" in " ".join(report(game, seat, turn=1).split())


def test_the_command_changes_prints_and_logs(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new g --rules crown --seats 3 --seed 1 --house guarded")
    own = tmp_path / "own.toml"
    own.write_text(run("house g").stdout.replace("[battles]", "[battles]\nfortress_price = 9"))
    assert "needs a reason" in refusal("house g own.toml")
    (change,) = data("house g own.toml --reason Scarce")["changes"]
    assert "fortress price goes from 5 to 9. The rule: A fortress costs 9 ducats" in change
    logged = data("log g")["log"][-1]
    assert (logged["summary"], len(logged["details"])) == ("The house rules change.", 2)
    assert data("verify g")["ok"]

    book = " ".join(run("rules crown --game g").stdout.split())
    assert "C-R-13 (THIS TABLE'S OWN)" in book
    assert "fortress price is usually 5" in book
    assert "C-R-02 (our ruling, an option)" in book
    assert book.index("This table's own rules") < book.index("Chance, favour and time")
    (rule,) = data("rules crown C-R-13 --game g")["rules"]
    assert rule["own"] == {"battles.fortress_price": {"here": 9, "usually": 5}}

    run("undo g")
    assert "fortress_price" not in run("house g").stdout
    assert 'Did you mean "guarded"?' in refusal("house g garded --reason x")
