"""The realm sheet, non-player regents, and the commands that serve a table."""

import json

from fiefdom import report
from tests.borgherre.table import Table
from tests.generated import ROOT
from tests.shell import data, refusal, run

NORDMARK = ROOT / "examples" / "nordmark" / "setup.toml"
TWO = """
    regents = [{name = "Astrid", gb = 9, rp = 9}, {name = "Torvald", gb = 9, rp = 9, npc = true}]
    provinces = [
        {name = "Nordmark", level = 5, ruler = "Astrid", law = 2},
        {name = "Åsland", level = 4, ruler = "Torvald", law = 1, borders = ["Nordmark"]},
    ]
"""


def test_the_realm_sheet():
    """B-PROV-01: strength is (5 + 3) + (1 + 1), and upkeep 4 + 1 + 2."""
    game = Table(NORDMARK.read_text("utf-8")).game
    blocks = json.loads(report(game, "astrid", sheet=True, format="json"))["blocks"]
    assert blocks[0]["text"] == "The realm of Astrid"
    regent, provinces, assets = (block["rows"] for block in blocks if block["type"] == "table")
    assert regent == [[12, "law", 10, 0, 4, 7, 0]]
    assert provinces == [
        ["Nordmark", "plains", 5, 2, 3, 1, 3, 2, "moderate", "average", 8, "yes"],
        ["Utvik", "plains", 1, "", 1, "", 1, "", "moderate", "average", 2, "yes"],
    ]
    assert assets == [
        ["Nordmark", "Knights 1, Infantry 2, Infantry 3", "Gunnar the Tall", "Utvik (2 GB)"]
    ]


def test_the_referee_can_command_a_non_player_regent_ahead():
    """B-R-102: the commands fill Torvald's months, and the steward adds nothing."""
    table = Table(TWO, phase=5)
    table.play("referee", "command Torvald to wait\ncommand Torvald to rule law in Åsland")
    assert table.purse("torvald") == (9, 9)
    table.step(dice=[10])
    assert (table.holding("åsland", "law", "torvald").level, table.purse("torvald")) == (2, (8, 7))
    assert "File for the seat" in table.refusal("referee", "command Astrid to wait")


def test_otherwise_the_steward_plays_him_and_the_referee_answers_for_him():
    """B-R-102"""
    table = Table(TWO, phase=5)
    table.begin("astrid", "propose an alliance to Torvald +8 rp", dice=[2])
    assert table.asked() == {("referee", "proposals"): "decline"}
    table.game.answer("proposals", "accept")
    table.finish()
    assert [treaty.kind for treaty in table.state.treaties] == ["alliance"]
    assert table.purse("torvald") != (9, 9)


def test_an_undo_brings_back_orders_that_were_filed_ahead():
    table = Table(TWO, phase=5)
    table.play("astrid", "wait\nrule Nordmark\nrule law in Nordmark")
    table.step()
    table.game.undo()
    assert [filed.text for filed in table.game.pending] == ["rule Nordmark", "rule law in Nordmark"]
    table.game.file("astrid", "wait")
    assert [filed.text for filed in table.game.pending] == ["wait"]


def test_the_rest_of_a_turn_runs_in_one_command():
    run(["new", "g", "--rules", "borgherre", "--setup", NORDMARK])
    run("orders g astrid -", stdin='decree "Peace at the Thing"')
    assert data("resolve g --rest-of-turn")["questions"][0]["id"] == "4.outcomes.referee"
    status = data("resolve g --rest-of-turn --defaults")
    assert (status["turn"], status["step"]) == (2, 8)
    assert data("verify g")["ok"]
    assert "one step" in run("resolve g --rest-of-turn --dice 3", status=2).stderr


def test_a_refusal_on_the_command_line_is_in_the_readers_language():
    run(["new", "g", "--rules", "borgherre", "--setup", NORDMARK])
    assert "There is no seat" in refusal("report g nobody")
    assert "There is no" not in refusal("report g nobody --lang nb")


def test_the_round_that_a_river_takes_is_a_war_move_and_not_a_quarter():
    """B-R-03: the first week goes on the crossing, and the second takes the riders on."""
    table = Table(
        """
        regents = [{name = "Astrid", gb = 9}, {name = "Torvald"}]
        provinces = [
            {name = "Nordmark", level = 5, ruler = "Astrid"},
            {name = "Bredd", level = 1, ruler = "Torvald", rivers = ["Nordmark"]},
            {name = "Bakli", level = 1, ruler = "Torvald", borders = ["Bredd"]},
        ]
        units = [{owner = "Astrid", kind = "cavalry", province = "Nordmark"}]
        """,
        phase=5,
    )
    table.play("astrid", "declare war on Torvald\nmarch all to Bakli")
    first_week, second_week = table.told("astrid").split("War move 2")
    assert "from Nordmark to Bredd" in first_week
    assert "from Bredd to Bakli" in second_week
    assert (table.units("astrid"), table.game.turn) == ([("cavalry", "bakli")], 1)
