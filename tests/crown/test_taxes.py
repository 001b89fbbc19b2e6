import pytest

from fiefdom import Game
from fiefdom.core.wording import ENGLISH
from tests.crown.table import Table


def test_only_the_referee_passes_a_year_and_orders_need_not_wait():
    """C-YEAR-01"""
    table = Table()
    assert "C-YEAR-01" in table.refusal("heath", "pass the year")
    table.play("heath", "ennoble Ochita")
    table.play("heath", "ennoble Maren")
    assert table.game.turn == 1
    table.pass_year()
    assert table.game.turn == 2


def test_the_referee_is_told_that_the_king_waits():
    """C-YEAR-02"""
    table = Table()
    table.play("heath", "wait for the year's end")
    assert "Heath waits for the year's end." in table.told("referee")
    assert table.game.turn == 1
    table.pass_year()
    assert "Heath waits for the year's end." not in table.told("referee")
    assert "C-YEAR-02" in table.refusal("maren", "wait for year's end")


def test_revenue_stays_at_its_base_until_the_referee_changes_it():
    """C-R-10, C-TAX-03, C-TAX-04, C-YEAR-03"""
    table = Table()
    table.pass_year()
    assert table.ducats("heath") == 12 + 15 - 3
    table.begin("referee", "pass the year")
    assert table.asked() == {"referee": "no effects"}
    table.game.answer(
        "events",
        'narrate "A boom year."; set revenue of Saltmouth to 6; set revenue of Kingsbury to 4',
    )
    assert table.ducats("heath") == 24 + (10 + 6 + 4) - 3
    assert "A boom year." in table.told()


def test_the_referee_can_add_a_source_of_revenue():
    """C-TAX-06: it covers no land, so it pays just its own 2."""
    table = Table()
    table.play("referee", 'add revenue "Bridge Tolls" worth 2 for Maren')
    table.pass_year()
    assert (table.ducats("maren"), table.parcels("maren")) == (2, 0)


def vassal_with_five_parcels(demand):
    table = Table()
    table.play("heath", f"grant 5 parcels in Heartland to Ochita\n{demand}")
    table.begin("referee", "pass the year\nwaive calls on events")
    return table


@pytest.mark.parametrize(
    ("share", "paid"), [("half", 2), ("20%", 1), ("all", 5), ("4/5", 4), ("a third", 1)]
)
def test_the_king_may_demand_any_share_and_by_default_it_is_paid(share, paid):
    """C-TAX-02, C-R-11"""
    table = vassal_with_five_parcels(f"demand {share} from Ochita")
    assert table.asked() == {"ochita": "pay"}
    table.finish()
    assert (table.ducats("ochita"), table.ducats("heath")) == (5 - paid, 12 + 10 + paid - 3)


def test_a_vassal_may_refuse_and_the_king_learns_it():
    """C-R-11"""
    table = vassal_with_five_parcels("demand 40% from all")
    table.game.answer("tribute", "refuse")
    assert table.ducats("ochita") == 5
    assert "Ochita refuses to pay Heath the 2 ducats demanded" in table.told("heath")


def test_a_standing_order_answers_the_demand():
    table = Table()
    table.play("heath", "grant 4 parcels in Heartland to Ochita\ndemand half from all")
    table.post("referee", "pass the year\nwaive calls on events")
    table.begin("ochita", "always refuse tribute")
    assert (table.game.waiting, table.ducats("ochita")) == (False, 4)


def test_the_kings_share_comes_before_upkeep():
    """C-R-05: Ochita's 2 ducats of tax both go to the king, so his guard goes unpaid."""
    table = Table(ochita="noble")
    table.play("heath", "grant 2 parcels in Heartland to Ochita\ndemand all from Ochita")
    table.play("ochita", "raise guard")
    table.pass_year()
    assert table.strength("ochita") == 0


@pytest.mark.parametrize(
    ("face", "yielded", "riot"),
    [(1, 0, 2), (2, 0, 0), (3, 3, 0), (4, 7, 0), (5, 15, 0), (6, 15, 2)],
)
def test_an_extraordinary_tax(face, yielded, riot):
    """C-TAX-05, C-R-12: a quarter, half or all of 15, rounded down."""
    table = Table()
    table.play("heath", "levy an extraordinary tax", dice=[face])
    assert table.ducats("heath") == 12 + yielded
    assert table.strength("rioters-of-heartland") == riot


def test_a_grand_success_yields_all_without_a_riot():
    """C-R-12"""
    table = Table()
    table.play("heath", "levy a war tax spending 2", dice=[5])
    assert (table.ducats("heath"), len(table.state.players)) == (12 - 2 + 15, 5)


def test_the_referee_may_overrule_an_extraordinary_tax():
    """C-R-12"""
    table = Table()
    table.begin("heath", "levy extraordinary tax", dice=[6])
    table.game.answer("modifiers", "0")
    table.game.answer("outcomes", "award 1 ducat")
    assert (table.ducats("heath"), table.strength("rioters-of-heartland")) == (13, 0)


def test_a_riot_can_be_put_down():
    """C-R-36: 4 + 3 against 1 + 2, and the mob loses both its points."""
    table = Table()
    table.play("heath", "levy extraordinary tax", dice=[1])
    table.play("heath", "fight the Rioters of Heartland in Heartland", dice=[4, 1])
    assert (table.strength("heath"), table.strength("rioters-of-heartland")) == (2, 0)


def test_powers_collect_tax_and_pay_no_upkeep():
    """C-R-39"""
    table = Table('units = [{owner = "Trolls", count = 20}]')
    table.pass_year()
    assert (table.ducats("trolls"), table.strength("trolls")) == (9, 20)


def test_a_game_keeps_the_tables_that_it_began_with():
    game = Game.new("crown", house="taxes.per_parcel = 3")
    assert game.head.tables["taxes"]["per_parcel"] == 3
    assert game.head.tables["armies"]["guard_price"] == 1


def test_the_referee_is_told_of_a_repeated_extraordinary_tax():
    """C-R-12"""
    table = Table()
    table.play("heath", "levy a war tax", [2])
    table.begin("heath", "levy a war tax")
    assert "tax 2 of the year" in ENGLISH(table.game.questions[0].prompt)
    table.finish([2])
    table.pass_year()
    table.begin("heath", "levy a war tax")
    assert "of the year" not in ENGLISH(table.game.questions[0].prompt)


def test_a_vassal_who_owes_nothing_is_not_asked_and_the_next_one_is():
    """C-TAX-02, C-R-09: Ochita has no land, and a third of Maren's 2 rounds down to nothing."""
    table = Table()
    grants = "grant 2 parcels in Heartland to Maren\ngrant 3 parcels in Heartland to Corvin"
    table.play("heath", f"{grants}\ndemand a third from all")
    table.begin("referee", "pass the year\nwaive calls on events")
    assert table.asked() == {"corvin": "pay"}
    table.finish()
    assert (table.ducats("maren"), table.ducats("corvin")) == (2, 2)
