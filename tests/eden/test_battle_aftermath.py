"""Retreats, recovery, and the referee's say on a battle."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden import land
from fiefdom.rules.eden.battle.recovery import Recovered
from fiefdom.rules.eden.battle.report import BattleTold
from fiefdom.rules.eden.tidings import BattleFought
from tests.eden.battlefield import GOR, Battlefield, axes, spears, unit
from tests.verdicts import assert_told, news

FIRST_BREAKS = [20, 1, 1, 7, 2]
"""One against one: the first side takes a wound in round 2, and breaks."""
AROUND = ["0605", "0607", "0506", "0507", "0706", "0707"]


def test_the_beaten_go_back_the_way_they_came_and_lose_their_orders():
    """E-SUP-30: beaten in week 1, they cannot move in week 2."""
    field = Battlefield(spears(hex="0707"), axes())
    field.play("avalon", "move Spears 1 to 0605 via 0606", FIRST_BREAKS)
    beaten = field.unit("avalon", "Spears 1")
    assert (beaten.hex, beaten.held_until, beaten.tasks, beaten.wounds) == ("0707", 2, [], 1)


def test_failing_that_they_take_shelter():
    """E-SUP-30."""
    field = Battlefield(spears(), axes(), centre=GOR | {"garrison": True})
    field.fight([1, 20, 7, 1, 2])
    beaten = field.unit("brule", "Axes 1")
    assert (beaten.hex, beaten.fortified) == ("0606", True)


def test_failing_that_they_make_for_their_capital():
    """E-SUP-30: of the six hexes round 0606, 0506 is nearest to 0204."""
    field = Battlefield(spears(), axes())
    field.fight(FIRST_BREAKS)
    assert field.places("avalon") == {"Spears 1": "0506"}
    assert "takes Spears 1 to 0506" not in field.told("brule")


def test_with_nowhere_to_go_they_are_killed():
    """E-SUP-30."""
    field = Battlefield(spears(), axes(), *(axes(hex=hex) for hex in AROUND))
    assert sorted(land.around(field.state, "0606")) == sorted(AROUND)
    field.fight([*FIRST_BREAKS, 6])
    assert field.places("avalon") == {}


@pytest.mark.parametrize("way", ["0506", "0707"])
@pytest.mark.parametrize("is_won", [True, False])
def test_a_hex_fought_over_is_a_way_out_only_if_friends_hold_it(way, is_won):
    """E-SUP-30, E-R-14: whether that battle is resolved before this one or after."""
    others = unit("Avalon", "Guards", hex=way), *(axes(hex=hex) for hex in AROUND)
    field = Battlefield(spears(), axes(), *others)
    beside = [1, 20, 20, 1] if is_won else [20, 1, 1, 20]
    field.fight([*beside, *FIRST_BREAKS] if way < "0606" else [*FIRST_BREAKS, *beside])
    assert field.places("avalon").get("Spears 1") == (way if is_won else None)


def slaughter(*fallen, living=(), dice, orders="", **options):
    """The referee kills Avalon's `fallen`, and Avalon holds the field. `dice` are for Recover."""
    field = Battlefield(*fallen, *living, unit("Avalon", "Guards", wounds=1), axes(), **options)
    if orders:
        field.post("avalon", orders)
    field.game.resolve()
    dead = [f"{each['name']} {n + 1}" for each in fallen for n in range(each.get("count", 1))]
    ruling = f"victory for Avalon; leave all in 0606 unhurt; leave {', '.join(dead)} dead"
    field.game.answer("battle", ruling, dice=dice)
    field.finish()
    return field


def test_three_thirds_make_a_unit_of_the_lowest_training_among_them():
    """E-MAR-12, E-R-41."""
    mailed = unit("Avalon", "Mailed", armour="medium")
    field = slaughter(
        mailed, spears(), unit("Avalon", "Veterans", training="elite"), dice=[1, 3, 5]
    )
    assert field.places("avalon") == {"Guards 1": "0606", "Spears 2": "0606"}


def test_spare_thirds_heal_the_wounded_and_then_wait():
    """E-MAR-12, E-MAR-13: a 6 saves nothing."""
    field = slaughter(spears(count=3), dice=[1, 6, 5])
    assert field.unit("avalon", "Guards 1").wounds == 0
    assert len(field.state.courts["avalon"].thirds) == 1


def test_a_standing_order_keeps_spare_thirds_in_reserve():
    """E-MAR-13."""
    field = slaughter(spears(count=3), dice=[1, 6, 5], orders="recover to reserve")
    assert field.unit("avalon", "Guards 1").wounds == 1
    assert len(field.state.courts["avalon"].thirds) == 2
    field.play("avalon", "recover to heal")
    assert not field.state.courts["avalon"].doctrine.keeps_thirds


@pytest.mark.parametrize(("best_of_two", "saved"), [(False, 3), (True, 2)])
def test_medics_roll_two_dice_for_each_of_the_fallen(best_of_two, saved):
    """E-UNIT-20, E-R-41."""
    medics = [unit("Avalon", "Medics", subtype="combat_medics")]
    dice = [1, 5, 6, 2, 6, 6]
    field = slaughter(spears(count=3), living=medics, dice=dice, best_of_two_recovery=best_of_two)
    assert field.events(Recovered)[0].saved == saved


def test_a_rebuilt_unit_needs_room_under_the_cap():
    """E-R-41: a Large Town keeps 24."""
    reserves = [unit("Avalon", "Levy", count=23, hex="0204")]
    field = slaughter(spears(count=3), living=reserves, dice=[1, 1, 1])
    assert (len(field.places("avalon")), len(field.state.courts["avalon"].thirds)) == (24, 3)


def test_the_referee_sees_a_weeks_battles_together_before_anybody_else():
    """E-UNIT-01."""
    field = Battlefield(spears(), axes(), spears(hex="0808"), axes(hex="0808"))
    field.game.resolve(dice=[1, 20, 20, 1] * 2)
    first, _ = field.game.questions
    assert (first.seat, first.default) == ("referee", "accept")
    assert "after 2 rounds, the hex is held by Avalon" in ENGLISH(first.prompt)
    assert "killed: Axes 1" in ENGLISH(first.prompt)
    assert (field.events(BattleFought), len(field.state.units)) == ([], 4)
    field.finish()
    assert [battle.holders for battle in field.events(BattleTold)] == [["Avalon"]] * 2


def test_fights_with_threats_are_reviewed_only_on_request():
    """E-UNIT-01."""
    for reviews, asked in ((["battles"], False), (["threats"], True)):
        field = Battlefield(spears(), unit("wild", "Ogres", creature="ogres"))
        field.edit({"reviews": reviews})
        field.game.resolve()
        assert (("referee", "battle") in field.asked()) == asked


def test_the_referee_can_replace_a_result():
    """E-UNIT-01: by the dice, the Axes are killed."""
    field = Battlefield(spears(), axes())
    field.game.resolve(dice=[1, 20, 20, 1])
    for unfit in ("victory for Brule", "victory for Corin", "leave Spears 1 wounded by 2"):
        with pytest.raises(Refusal):
            field.game.answer("battle", unfit)
    field.game.answer("battle", "victory for Brule\nleave Axes 1 wounded by 1")
    field.finish()
    assert (field.places("avalon"), field.places("brule")) == (
        {"Spears 1": "0506"},
        {"Axes 1": "0606"},
    )
    assert field.unit("brule", "Axes 1").wounds == 1
    assert "The referee has decided this battle" in field.told("avalon")


def test_the_referee_can_call_a_draw():
    """E-UNIT-01, E-SUP-29."""
    field = Battlefield(spears(), axes(), centre=GOR)
    field.game.resolve(dice=[1, 20, 20, 1])
    field.game.answer("battle", "draw; leave all in 0606 unhurt")
    assert field.battle.holders == ["Brule"]


def test_a_unit_edited_away_during_the_review_stays_gone():
    """E-UNIT-01."""
    field = Battlefield(spears(), axes())
    field.game.resolve(dice=FIRST_BREAKS)
    field.edit({"units.avalon-spears-1": ""})
    field.finish()
    assert field.places("avalon") == {}


def test_a_retreat_is_told_to_its_own_realm_alone():
    """E-SUP-30, E-R-132."""
    field = Battlefield(spears(), axes())
    field.fight(FIRST_BREAKS)
    assert_told(field, {"The retreat of Avalon takes Spears 1 to 0506": "avalon"})
    field = Battlefield(spears(), axes(), centre=GOR | {"garrison": True})
    field.fight([1, 20, 7, 1, 2])
    assert_told(field, {"The retreat of Brule takes Axes 1 behind the walls": "brule"})


def test_both_sides_see_the_cornered_die():
    """E-SUP-30."""
    field = Battlefield(spears(), axes(), *(axes(hex=hex) for hex in AROUND))
    field.fight(FIRST_BREAKS)
    assert_told(field, {"With nowhere to retreat to, Avalon loses Spears 1": "avalon brule"})


def test_ways_out_as_near_to_the_capital_are_drawn_by_lot():
    """E-SUP-30: with 0506 held, 0507 and 0605 are equally near to 0204."""
    ends = set()
    for seed in range(6):
        field = Battlefield(spears(), axes(), axes(hex="0506"), seed=seed)
        field.fight(FIRST_BREAKS)
        ends.add(field.places("avalon")["Spears 1"])
        assert "The way out" in field.told("avalon")
    assert ends == {"0507", "0605"}


def test_a_lost_battle_ends_orders_that_were_waiting():
    """E-SUP-30."""
    field = Battlefield(spears(), axes())
    field.play("avalon", "stay Spears 1 from week 5", FIRST_BREAKS)
    assert field.unit("avalon", "Spears 1").tasks == []
    assert "takes Spears 1 to 0506" in news(field, "avalon")


@pytest.mark.parametrize(("dead", "battles"), [(2, 1), (3, None)])
def test_a_formation_outlasts_a_battle_with_half_its_units(dead, battles):
    """E-R-29: two of a cohort's four. A 6 recovers nothing."""
    field = Battlefield(spears(count=4), axes())
    field.form("avalon", "cohort")
    field.game.resolve()
    names = ", ".join(f"Spears {n + 1}" for n in range(dead))
    ruling = f"victory for Avalon; leave all in 0606 unhurt; leave {names} dead"
    field.game.answer("battle", ruling, dice=[6] * dead)
    field.finish()
    host = field.state.courts["avalon"].formations.get("host")
    assert (host and host.battles) == battles


def test_the_beaten_do_not_retreat_into_the_sea():
    """E-SUP-30: 0506 would be the nearest to their capital."""
    field = Battlefield(spears(), axes())
    field.edit({"land.0506.terrain": "ocean"})
    field.fight(FIRST_BREAKS)
    assert field.places("avalon")["Spears 1"] in ("0507", "0605")


def test_a_rebuilt_unit_shares_the_lot_of_the_survivors():
    """E-R-140: it marches on with them, and is in the open as they are, though there is shelter."""
    home = GOR | {"owner": "Avalon", "garrison": True}
    field = slaughter(spears(count=3), dice=[1, 1, 1], centre=home)
    assert not field.unit("avalon", "Spears 4").fortified
    assert_told(field, {"recovers 3 thirds of a unit. Made whole at 0606 Gor: Spears 4": "avalon"})
    orders = "move Guards 1 to 0607 from week 5"
    field = slaughter(spears(count=3), dice=[1, 1, 1], orders=orders)
    assert field.places("avalon") == {"Guards 1": "0607", "Spears 4": "0607"}


@pytest.mark.parametrize(
    ("others", "places"), [([], {"Spears 4": "0204"}), ([axes(hex="0204")], {})]
)
def test_with_no_survivors_a_rebuilt_unit_appears_at_a_capital_free_of_enemies(others, places):
    """E-R-140."""
    field = Battlefield(spears(count=3), axes(), *others)
    field.game.resolve()
    ruling = "victory for Brule; leave all in 0606 dead; leave Axes 1 unhurt"
    field.game.answer("battle", ruling, dice=[1, 1, 1])
    field.finish()
    assert field.places("avalon") == places
    assert len(field.state.courts["avalon"].thirds) == (0 if places else 3)


def test_the_best_thirds_go_together_and_creatures_leave_none():
    """E-R-140: three Elite thirds make an Elite, and the Regular's heals the Guards."""
    veterans = unit("Avalon", "Veterans", training="elite", count=3)
    ogres = unit("Avalon", "Ogres", creature="ogres")
    field = slaughter(spears(), veterans, ogres, dice=[1, 1, 1, 1])
    assert sorted(field.places("avalon")) == ["Guards 1", "Veterans 4"]
    (told,) = field.events(Recovered)
    assert (told.fallen, told.saved, told.healed, told.reserve) == (4, 4, 1, 0)


@pytest.mark.parametrize(
    ("dice", "options"),
    [(FIRST_BREAKS, ("accept", "victory for Avalon")), ([1, 20, 20, 1], ("accept",))],
)
def test_the_referee_is_offered_an_upset_only_for_a_loser_who_lives(dice, options):
    """E-UNIT-01."""
    field = Battlefield(spears(), axes())
    field.game.resolve(dice=dice)
    assert field.game.questions[0].options == options


def test_a_draw_with_no_defender_sends_both_back_and_names_only_those_who_fought():
    """E-R-143, E-SUP-29, E-R-123: both were there from the start."""
    field = Battlefield(spears(), axes(), unit("Avalon", "Reserve", hex="0204"))
    field.game.resolve(dice=FIRST_BREAKS)
    for unfit in ("leave Reserve 1 dead", "leave all in 0204 dead"):
        with pytest.raises(Refusal, match="only units that are in the battle"):
            field.game.answer("battle", unfit)
    field.game.answer("battle", "draw")
    field.finish()
    assert (field.battle.holders, field.state.troops.at("0606")) == ([], [])


def test_the_beaten_may_retreat_to_a_hex_that_beaten_enemies_are_leaving():
    """E-R-132: at 0506 the Axes break with a wound left, and the Guards hold it."""
    others = unit("Avalon", "Guards", hex="0506"), *(axes(hex=hex) for hex in AROUND)
    field = Battlefield(spears(), axes(), *others)
    field.fight([1, 20, 7, 1, 2, *FIRST_BREAKS])
    assert field.places("avalon") == {"Guards 1": "0506", "Spears 1": "0506"}
    assert len(field.places("brule")) == 7


def test_a_hex_fought_over_that_nobody_holds_is_no_way_out():
    """E-R-132: at 0506 the Guards and the Axes kill each other."""
    others = unit("Avalon", "Guards", hex="0506"), *(axes(hex=hex) for hex in AROUND)
    field = Battlefield(spears(), axes(), *others)
    field.fight([10, 10, 20, 20, *FIRST_BREAKS])
    assert field.places("avalon") == {}
