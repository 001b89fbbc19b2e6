import pytest

from fiefdom import Refusal
from tests.crown.table import Table, units

ATTACK = "attack Northmarch"


def front(king=3, trolls=3, *others, house="", setup=""):
    """The Royal Army faces the trolls in Northmarch."""
    armies = units(("Heath", "Northmarch", king), ("Trolls", "Northmarch", trolls), *others)
    return Table(armies + setup, house)


@pytest.mark.parametrize(
    ("dice", "king", "trolls", "taken"),
    [([4, 3, 2], 2, 1, 2), ([3, 3], 2, 2, 0), ([2, 3], 1, 2, 0)],
)
def test_the_winner_loses_one_the_loser_two_and_a_tie_costs_each_one(dice, king, trolls, taken):
    """C-BAT-02, C-BAT-03, C-CAP-01"""
    table = front()
    table.play("heath", ATTACK, dice)
    assert (table.strength("heath"), table.strength("trolls")) == (king, trolls)
    assert table.parcels("trolls") == 9 - taken


def test_only_committed_units_count_or_fall():
    """C-BAT-01, C-R-18: 4 + 1 against 3 + 3; the lone regiment is all that can be lost."""
    table = front()
    table.play("heath", f"{ATTACK} with 2nd Royal Regiment", [4, 3])
    assert "5 against 6" in table.told()
    assert table.units("heath") == ["1st Royal Regiment", "3rd Royal Regiment"]


def test_a_strong_unit_loses_points_and_dies_at_none():
    """C-R-18"""
    table = front(9, 0)
    table.play("referee", 'award force "Troll King" strength 3 to Trolls')
    table.play("heath", ATTACK, [6, 1, 1])
    assert table.state.units["troll-king"].strength == 1
    table.play("heath", ATTACK, [6, 1, 1])
    assert table.units("trolls") == []


def test_the_leader_picks_casualties_from_any_unit_on_his_side():
    """C-BAT-04"""
    table = front(3, 3, ("Ochita", "Northmarch", 1, "guard"), ("Maren", "Heartland", 1, "guard"))
    table.post("ochita", "support the king")
    table.post("referee", "waive calls on powers")
    table.begin("heath", ATTACK, [1, 6])
    assert list(table.asked()) == ["heath"]
    with pytest.raises(Refusal, match="did not fight"):
        table.game.answer("casualties", "lose Maren's Guard and 1st Royal Regiment")
    with pytest.raises(Refusal, match="strength 2"):
        table.game.answer("casualties", "lose Ochita's Guard")
    table.game.answer("casualties", "lose Ochita's Guard and 1st Royal Regiment")
    assert (table.strength("heath"), table.strength("ochita")) == (2, 0)


def test_the_king_picks_for_a_non_player_side():
    """C-BAT-04, C-R-35: not Ochita, whose battle it is."""
    table = Table(units(("Ochita", "Northmarch", 5), ("Trolls", "Northmarch", 2)))
    table.play("referee", 'award force "Troll King" strength 3 to Trolls\nwaive calls on powers')
    table.begin("ochita", ATTACK, [6, 1])
    assert list(table.asked()) == ["heath"]
    table.game.answer("casualties", "Troll King", dice=[1])
    assert (table.state.units["troll-king"].strength, table.strength("trolls")) == (1, 3)


def test_the_referees_modifiers_count_even_if_filed_after_the_attack():
    """C-BAT-05, C-R-32: 4 + 3 - 1 against 3 + 3 is a tie."""
    table = front()
    table.post("heath", ATTACK)
    table.play("referee", 'set modifier -1 in Northmarch for "deep snow" sparing Trolls', [4, 3])
    assert "Heath: 6 = 4 on d6, typed in, +3 strength, -1 deep snow" in table.told()
    assert "nothing decided, 6 against 6" in table.told()
    table.post("referee", 'set modifier 0 in Northmarch for "Deep snow"')
    table.post("referee", 'set modifier +2 in Northmarch for "the pass" on defenders')
    table.play("heath", ATTACK, [4, 3])
    assert "6 against 7" in table.told()


def test_a_fortress_costs_five_a_point_and_helps_the_defence():
    """C-BAT-06, C-R-13: 5 + 3 against 3 + 3 + 2 is a tie."""
    table = Table(units(("Ochita", "Heartland", 3)), ochita="independent")
    table.play("heath", "fortify Heartland by 2")
    assert table.ducats("heath") == 2
    table.play("ochita", "attack Heartland", [5, 3])
    assert "nothing decided, 8 against 8" in table.told()
    assert "C-R-13" in table.refusal("heath", "fortify Heartland by 2")
    assert "C-BAT-06" in table.refusal("ochita", "build a fortress in Heartland")


def test_a_table_can_reprice_fortresses():
    """C-R-13"""
    table = Table(house="[battles]\nfortress_price = 2\nmost_fortress = 5")
    table.play("heath", "fortify Heartland by 5")
    assert (table.ducats("heath"), table.state.provinces["heartland"].fortress) == (2, 5)


def test_a_fortress_stands_on_the_kings_land_and_shelters_no_mob():
    """C-R-34: 1 + 3 against 1 + 2, with nothing for the walls."""
    table = Table()
    assert table.failure("heath", "build fortress in Northmarch") == "C-R-34"
    table.play("heath", "build fortress in Heartland")
    table.play("referee", "start a riot in Heartland")
    table.play("heath", "fight the Rioters of Heartland in Heartland", [1, 1])
    assert "4 against 3" in table.told()


def test_an_undefended_target_falls_without_a_battle():
    """C-BAT-07, C-CAP-01: the one die is for the land."""
    table = front(1, 0)
    table.play("heath", ATTACK, [5])
    assert (table.strength("heath"), table.parcels("heath")) == (1, 10 + 5)


def test_so_does_one_whose_troops_will_not_defend():
    """C-BAT-07, C-R-24"""
    table = front()
    table.begin("heath", ATTACK)
    assert table.asked() == {"referee": "defend"}
    table.game.answer("powers", "stand aside", dice=[2])
    assert (table.strength("trolls"), table.parcels("trolls")) == (3, 7)


def test_the_referee_creates_and_commands_powers_which_defend_with_all():
    """C-R-24"""
    table = Table()
    table.play(
        "referee",
        'add province "The Skerries" bordering Heartland\n'
        'add power "Sea Wolves" in the Skerries\n'
        'award force "Longships" strength 5 to the Sea Wolves\n'
        "command the Sea Wolves to move Longships to Heartland\n"
        "command the Sea Wolves to raid Saltmouth",
        dice=[3, 3, 4],
    )
    assert (table.ducats("sea-wolves"), table.ducats("heath")) == (4, 8)
    table.play("heath", "fight Sea Wolves in Heartland", [1, 1])
    assert "Sea Wolves: 5 = 1 on d6, typed in, +4 strength" in table.told()
    assert "is a player" in table.refusal("referee", "command Heath to raise guard")


def test_everyone_with_troops_there_is_asked_at_once():
    """C-R-16: the ally follows the alliance, the subject his king, and the stranger nobody."""
    armies = [(player, "Heartland", 1) for player in ("Ochita", "Maren", "Corvin", "Trolls")]
    table = Table(units(*armies), ochita="independent")
    table.post("maren", "ally with Ochita")
    table.play("ochita", "ally with Maren")
    table.begin("ochita", "attack Heartland")
    assert table.asked() == {
        "heath": "defend",
        "maren": "support Ochita",
        "corvin": "support Heath",
        "referee": "stand aside",
    }


def test_nobody_learns_an_answer_before_all_have_answered():
    table = Table(
        units(("Ochita", "Heartland", 1), ("Maren", "Heartland", 1)), ochita="independent"
    )
    table.begin("ochita", "attack Heartland")
    before = table.told("heath")
    table.game.answer("maren", "support Ochita")
    assert table.told("heath") == before


def test_a_standing_order_outranks_an_alliance_and_needs_no_question():
    """C-R-16, C-R-32: Maren brings 1 of her 2 to the king, so it is 1 + 1 against 1 + 4."""
    table = Table(
        units(("Ochita", "Heartland", 1), ("Maren", "Heartland", 2)), ochita="independent"
    )
    table.post("maren", "ally with Ochita")
    table.post("ochita", "ally with Maren\nattack Heartland")
    table.post("maren", "support the king with Maren's 1st Regiment")
    table.begin("heath", "always take defaults on sides and casualties", [1, 1])
    assert not table.game.waiting
    assert "2 against 5" in table.told()


def test_a_defender_chooses_his_units():
    """C-BAT-01"""
    table = Table(units(("Ochita", "Heartland", 1)), ochita="independent")
    table.begin("ochita", "attack Heartland")
    table.game.answer("sides", "defend with 1st Royal Regiment", dice=[2, 2])
    assert "3 against 3" in table.told()


def test_a_unit_attacks_once_a_step_with_no_yearly_limit():
    """C-R-22"""
    table = front(1, 0)
    assert "C-R-22" in table.refusal("heath", f"{ATTACK}\n{ATTACK}")
    for _ in range(3):
        table.play("heath", ATTACK, [1])
    assert table.parcels("trolls") == 6


def test_a_table_can_allow_one_attack_a_year():
    """C-R-22"""
    table = front(1, 0, house='battles.attacks = "once_a_year"')
    table.play("heath", ATTACK, [1])
    assert table.failure("heath", ATTACK) == "C-R-22"
    table.pass_year()
    table.play("heath", ATTACK, [1])
    assert table.parcels("trolls") == 7


def test_the_receipt_gives_the_odds():
    """Equal strength wins 15 of 36 throws."""
    (accepted,) = front().post("heath", ATTACK).accepted
    assert accepted.remarks[0].values["chance"].values["fraction"] == "5/12"


def test_a_casualty_that_an_edit_has_removed_is_refused():
    table = Table(units(("Heath", "Northmarch", 2), ("Trolls", "Northmarch", 2)))
    table.play("heath", "raise guard\nmove my guard to Northmarch")
    table.begin("heath", ATTACK, [6, 1, 1])
    table.game.answer("powers", "defend")
    table.edit({"units.heaths-guard": ""})
    with pytest.raises(Refusal, match="no longer exists"):
        table.game.answer("casualties", "lose Heath's Guard")
