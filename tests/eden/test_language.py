"""Orders as forum players write them, and what they are told."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.core.wording import ENGLISH
from tests.eden.table import Table

SETUP = """
realms = [
    {name = "Avalon", capital = "0303", capital_name = "Solarus", bank = 9000},
    {name = "Mordane", capital = "0306", capital_name = "Gor"},
]
"""


@pytest.fixture(scope="module")
def table():
    return Table(SETUP)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Regent Action: Muster Troops: 2 Infantry", "muster 2 Infantry"),
        ("Realm Action (Full Season): Build Thorpe: 0304 Ford", 'build thorpe at 0304 "Ford"'),
        ("Build a thorpe in 0304 and name it Ford", 'build thorpe at 0304 "Ford"'),
        ("Buy Improvement: Market in the capital", "build market at 0303"),
        ("Declare War: Mordane", "declare war on Mordane"),
        ("Espionage (Spy): Gor", "spy on 0306"),
        ('Create Unit Type: "Horse", elite cavalry', 'design "Horse" as elite cavalry'),
        ("Ally with Mordane, gift 500 RP", "offer alliance to Mordane giving 500"),
        ("Lay siege to Gor with the army", "besiege 0306 with all"),
        ("Send my scouts to Gor and besiege it", "move all Scouts to 0306 then siege"),
        ("move Scouts 1 to 0304 and then 0404", "move Scouts 1 to 0304 then move to 0404"),
        ("move Scouts 1 to 0305 via 0203 and 0204", "move Scouts 1 to 0305 via 0203 and 0204"),
    ],
)
def test_the_actions_go_by_their_printed_names(table, typed, meant):
    """E-TURN-02."""
    assert table.game.check("avalon", typed).orders == [meant]


@pytest.mark.parametrize(
    ("who", "gone"),
    [
        ("Infantry 2 to 3", ["Infantry 2", "Infantry 3"]),
        ("the infantry", ["Infantry 1", "Infantry 2", "Infantry 3"]),
        ("Scouts 1 from Solarus", ["Scouts 1"]),
        ("everyone", ["Infantry 1", "Infantry 2", "Infantry 3", "Scouts 1"]),
    ],
)
def test_ways_to_name_troops(who, gone):
    """E-MAR-03, E-MAR-04: each pays 48 RP for a week in an Explored hex."""
    table = Table(SETUP)
    table.play("avalon", f"move {who} to 0304")
    assert [name for name, hex in table.places("avalon").items() if hex == "0304"] == gone
    assert table.change("avalon", "E-MAR-03") == -48 * len(gone)


def test_a_formation_outranks_a_kind_of_its_name(table):
    """E-REG-05."""
    post = 'form cohort "Infantry" from all\nmove Infantry to 0304'
    assert table.game.check("avalon", post).orders[1] == "move Infantry to 0304"


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("cast fireball", "cast benign aura, cast border watch"),
        ("cast portal", "Write it as: cast portal to <destination>"),
        ("build thorpe at 0304 (750 RP)", "and write: build thorpe at 0304"),
        ("fortify Infantry 1 at 0304", "Infantry 1 is in 0303 Solarus"),
        ("fortify Infantry 1 to 0304", "has the number 304"),
        ("fortify Infantry 1 and Scuots 1", 'Did you mean "Scouts 1"?'),
        ("move Scouts 1 to 0304 then dance", "Choose from: fortify, stay"),
    ],
)
def test_refusals_say_what_to_write(table, typed, told):
    assert told in table.refusal("avalon", typed)


def test_an_order_that_does_not_begin_with_its_verb_is_pointed_out(table):
    (warning,) = table.game.check("avalon", "Scouts 1: move to 0304").warnings
    assert "begins with its verb" in ENGLISH(warning.message)


def test_a_further_move_takes_a_further_week():
    """E-R-109, E-R-36: 48 RP out to an Explored hex, and 12 back to the capital."""
    table, order = Table(SETUP), "move Scouts 1 to 0304 then return to Solarus then fortify"
    (remarks,) = table.remarks("avalon", order)
    assert "from 0304: week 2 to 0303 (12 RP)" in remarks
    table.play("avalon", order)
    assert table.change("avalon", "E-MAR-03") == -48 - 12
    assert table.unit("avalon", "Scouts 1").fortified


def test_a_march_on_a_realm_at_peace_is_warned_of(table):
    """E-R-17."""
    assert "Mordane is no ally" in table.remarks("avalon", "move Infantry 1 to Gor")[0]


def test_a_quote_can_have_a_line_to_itself():
    """E-TURN-10, E-R-193. A forum's own heading is no quote."""
    table = Table(SETUP)
    assert table.game.check("avalon", "Quote from: Mordane").orders == []
    table.play("avalon", 'Quote: "Let them come."')
    assert "The regent of Avalon says: “Let them come.”" in table.told()


def test_an_unanswered_offer_is_brought_to_notice_for_a_season():
    """E-R-194."""
    table, reply = Table(SETUP), "accept alliance with Avalon"
    table.play("avalon", "offer alliance to Mordane")
    assert reply in table.told("mordane")
    assert table.game.check("mordane", reply).problems == []
    table.step()
    assert reply not in table.told("mordane")


def test_the_template_offers_a_design_until_it_is_known():
    """E-REG-08, E-R-43: 250, and 25 each for bows, light armour and Archers."""
    table = Table(SETUP)
    order = 'design "Archers" as regular archers with bows and light armour'
    assert order in table.told("avalon")
    table.play("avalon", order)
    assert table.change("avalon", "E-REG-08") == -325
    assert order not in table.told("avalon")


def test_shares_and_lots_read_plainly():
    """E-UPK-08, E-SUP-14: 15% of 600, and a 17 is a rich find."""
    table = Table(SETUP, events=True)
    table.play("avalon", "build church at Solarus of War and Sun")
    table.step(dice=[17, 10])
    told = table.told("avalon")
    assert "90 600 at level 1, x15% upkeep" in told
    assert "Where it falls: drawn by lot" in told
    assert "2d9999" not in told


@pytest.mark.parametrize(("answer", "besieged"), [("Lay siege!", True), ("Hold position", False)])
def test_a_question_is_answered_in_a_regents_words(answer, besieged):
    """E-R-18, E-SUP-33: three units are enough to ring a Large Town."""
    table = Table(SETUP)
    table.post("mordane", "fortify everyone")
    table.begin("avalon", "send the infantry to Gor")
    table.game.answer(table.game.questions[0].id, answer)
    table.finish()
    assert ("0306" in table.state.sieges) == besieged


def test_the_besieged_are_told_who_is_outside_and_briefly_what_to_answer():
    """E-R-18."""
    table = Table(SETUP)
    table.post("mordane", "fortify everyone")
    table.begin("avalon", "besiege Gor with the infantry")
    (question,) = table.game.questions
    assert "besieged by Avalon (3 Infantry)" in ENGLISH(question.prompt)
    with pytest.raises(Refusal) as refused:
        table.game.answer(question.id, "dance")
    assert "stay | sally | disband … | move …" in ENGLISH(refused.value.message)
