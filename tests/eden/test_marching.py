"""Movement on land. On Plains a Human pays 20 - 2 x 7 = 6 MP a hex, and infantry has 42."""

import pytest

from fiefdom.core.sums import Sum
from fiefdom.rules.eden.marching.events import (
    MarchDelayed,
    Marched,
    NoRoomToFortify,
    StrangersSeen,
    TasksAbandoned,
    WoundsHealed,
)
from fiefdom.rules.eden.tidings import BattleFought, SiegeLaid
from tests.eden.table import Table
from tests.verdicts import assert_told

ROW = [f"{column:02}01" for column in range(1, 13)]


def strip(terrain="P" * 12, units='{name = "Spears"}', *, top="", avalon="", bree="", **options):
    """One row of hexes, each touching the next. Avalon is at its west end, and has explored all.

    Units are Avalon's and at its capital, unless they say otherwise.
    """
    row = ROW[: len(terrain)]
    known = [hex for hex, letter in zip(row, terrain, strict=True) if letter != "~"]
    listed = []
    for unit in units.replace("}, {", "}|{").split("|"):
        owner = "" if "owner" in unit else 'owner = "Avalon", '
        hex = "" if "hex" in unit else 'hex = "0101", '
        listed.append("{" + owner + hex + unit[1:])
    avalon += "" if "explored" in avalon else f", explored = {known}"
    return Table(
        f"""
        map = "{terrain}"
        {top}
        units = [{", ".join(listed)}]
        [[realms]]
        {_fields(f'name = "Avalon", capital = "0101", bank = 50000{avalon}')}
        [[realms]]
        {_fields(f'name = "Bree", capital = "{row[-1]}", army = false, explored = {known}{bree}')}
        """,
        **options,
    )


def _fields(inline):
    return inline.replace(", '", ",'").replace(', "', ',"').replace(", ", "\n")


def marches(table, realm="Avalon"):
    """Each week's march: the week, the hex reached, the MP spent and the RP paid."""
    return [
        (
            e.scene.values["n"],
            e.hexes[-1],
            *(w.total for w in e.workings[::-1] if isinstance(w, Sum)),
        )
        for e in table.events(Marched)
        if e.realm == realm
    ]


def battles(table):
    return [(e.scene.values["n"], e.place[:4]) for e in table.events(BattleFought)]


def test_worked_example_4():
    """E-MAR-03, E-MAR-04, E-MAR-05, E-RLM-08, E-R-34, E-R-36, E-TURN-05."""
    table = strip(
        "PPHFSPP",
        '{name = "Spears", count = 2}',
        top="""roads = ["0201"]
        centres = [{hex = "0201", owner = "Avalon"}, {hex = "0301", owner = "Avalon"}]""",
    )
    order = "move 2 Spears to 0501"
    assert table.remarks("avalon", order) == [
        "2 weeks and 192 RP from 0101: week 1 through 0201 and 0301 to 0401 (96 RP) "
        "and week 2 to 0501 (96 RP)"
    ]
    table.play("avalon", order)
    assert marches(table) == [(1, "0401", 27, 96), (2, "0501", 16, 96)]
    assert table.change("avalon", "E-MAR-03") == -192
    assert [trail.hexes for trail in table.state.courts["avalon"].trails] == [tuple(ROW[:5])]
    assert "from 0101 through 0201 and 0301 to 0401" in table.told("avalon")


def test_worked_example_5():
    """E-MAR-08, E-R-12, E-R-16, E-TURN-02: the Orcs come at 10/84, the Humans would at 10/42."""
    rows = ["P" * 8] * 5 + ["PPPPFPPP", "PPPPHPPP", "P" * 8]
    table = Table(
        'map = """\n' + "\n".join(rows) + '"""\n'
        """realms = [{name = "Avalon", capital = "0101"},
                     {name = "Gor", capital = "0808", race = "orc"}]
        units = [{owner = "Avalon", hex = "0506", name = "Spears"},
                 {owner = "Gor", hex = "0507", name = "Riders", type = "cavalry"}]"""
    )
    table.post("gor", "move Riders 1 to 0506")
    table.play("avalon", "move Spears 1 to 0507")
    assert battles(table)[0] == (1, "0506")
    assert marches(table, "Gor")[0] == (1, "0506", 10, 48)
    assert not [march for march in marches(table) if march[0] == 1]
    assert "Defending: Avalon" in table.told("avalon")


@pytest.mark.parametrize(("lot", "field"), [(1, "0401"), (2, "0501")])
def test_a_swap_at_the_same_instant_is_placed_by_lot(lot, field):
    """E-R-16, E-R-17: and they fight although they are at peace."""
    table = strip(units='{name = "Spears", hex = "0401"}, {owner = "Bree", hex = "0501"}')
    table.post("bree", "move Infantry 1 to 0401")
    table.play("avalon", "move Spears 1 to 0501", dice=[lot])
    assert battles(table)[0] == (1, field)


def test_a_stack_that_has_left_is_not_caught():
    """E-R-16: both step east at 6/42, and again at 12/42."""
    table = strip(units='{name = "Spears", hex = "0401"}, {owner = "Bree", hex = "0501"}')
    table.post("bree", "move Infantry 1 to 0701")
    table.play("avalon", "move Spears 1 to 0601")
    assert not battles(table)


def test_a_faster_stack_overtakes():
    """E-MAR-08: cavalry enters 0501 at 6/84, before the foot would leave it at 6/42."""
    units = '{name = "Horse", type = "cavalry", hex = "0401"}, {owner = "Bree", hex = "0501"}'
    table = strip(units=units)
    table.post("bree", "move Infantry 1 to 0701")
    table.play("avalon", "move Horse 1 to 0901")
    assert battles(table)[0] == (1, "0501")


def test_allies_and_sheltered_units_halt_nobody():
    """E-R-16, E-R-38."""
    top = 'centres = [{hex = "0301", owner = "Bree", garrison = true}]'
    units = '{name = "Spears"}, {owner = "Bree", hex = "0301", fortified = true}'
    table = strip(units=units, top=top)
    table.play("avalon", "move Spears 1 to 0501")
    assert marches(table) == [(1, "0501", 24, 48)]
    (seen,) = table.events(StrangersSeen)
    assert (seen.audience, [place[:4] for place in seen.places]) == (("bree",), ["0301"])
    units = '{name = "Spears"}, {owner = "Bree", hex = "0201"}'
    table = strip(units=units, top=top.replace("0301", "0201"), avalon=', allies = ["Bree"]')
    table.play("avalon", "move Spears 1 to 0201")
    assert marches(table) == [(1, "0201", 6, 12)]
    assert not battles(table)


@pytest.mark.parametrize(("avoiders", "fights"), [(["avalon", "bree"], False), (["avalon"], True)])
def test_strangers_who_all_avoid_battle_pass(avoiders, fights):
    """E-R-17, with its option."""
    table = strip(units='{name = "Spears"}, {owner = "Bree", hex = "0301"}', avoid_battles=True)
    for realm in avoiders:
        table.post(realm, "always avoid battle")
    table.play("avalon", "move Spears 1 to 0501")
    assert marches(table)[0][1] == ("0301" if fights else "0501")
    assert bool(battles(table)) is fights
    assert "always fight" in strip().refusal("avalon", "always avoid battle")


def test_a_highway():
    """E-RLM-10: 6 - 2 MP, and a quarter of 48 RP; a road, 6 - 1 and half."""
    table = strip(top='highways = ["0201"]\nroads = ["0301"]')
    table.play("avalon", "move Spears 1 to 0201\nmove Spears 1 to 0301")
    assert marches(table) == [(1, "0201", 4, 12), (2, "0301", 5, 24)]


def test_the_options_for_mp_and_rp():
    """E-R-34, E-R-36: Forest costs 22 - 8, and Desert 18 rather than 20."""
    table = strip("PFDPP", "{count = 3}", slower_marches=True, travel_per_stack=True)
    table.play("avalon", "move all in 0101 to 0301")
    assert marches(table) == [(1, "0301", 14 + 18, 48)]


def test_the_wild_ends_the_week():
    """E-R-35: only 0201 lies beside the capital."""
    table = strip(avalon=", explored = []")
    table.play("avalon", "move Spears 1 to 0401")
    assert marches(table) == [(1, "0301", 12, 48), (2, "0401", 6, 48)]


def test_the_slowest_always_make_one_hex_and_carry_on_next_season():
    """E-R-35, E-R-42: heavy pikemen have 6 MP, and Marsh costs 16."""
    table = strip("PSSSSPP", '{name = "Pikes", weapon = "polearms", armour = "heavy"}')
    table.play("avalon", "move Pikes 1 to 0501 from week 12")
    assert marches(table) == [(12, "0201", 16, 48), (13, "0301", 16, 48)]
    table.step()
    assert marches(table) == [(1, "0401", 16, 48), (2, "0501", 16, 48)]


def test_new_orders_replace_what_was_left():
    """E-R-42, E-MAR-17."""
    table = strip("PSSSSSSPP")
    table.play("avalon", "move Spears 1 to 0701 from week 13")
    table.play("avalon", "stay Spears 1")
    assert table.places("avalon") == {"Spears 1": "0301"}


def test_orders_queue_one_a_week():
    """E-TURN-08, E-R-15, E-MAR-17: leaving after a stay has no delay."""
    table = strip()
    post = "move Spears 1 to 0301 then stay\nmove Spears 1 to 0201\nmove Spears 1 to 0101 in week 9"
    assert [remark.split(": ")[1] for remark in table.remarks("avalon", post)] == [
        "week 1 through 0201 to 0301 (48 RP)",
        "week 3 to 0201 (48 RP)",
        "week 9 to 0101 (12 RP)",
    ]
    table.play("avalon", post)
    assert marches(table) == [(1, "0301", 12, 48), (3, "0201", 6, 48), (9, "0101", 6, 12)]


def test_one_order_keeps_to_the_slowest_pace():
    """E-MAR-03, E-SUP-01: Dwarves pay 12 on Plains, so 42 MP take them three hexes."""
    table = strip(units='{name = "Horse", type = "cavalry"}, {name = "Axes", race = "dwarf"}')
    table.play("avalon", "move Horse 1 and Axes 1 to 0501")
    assert marches(table) == [(1, "0401", 36, 96), (2, "0501", 12, 96)]


def test_a_formation_moves_only_whole():
    """E-MAR-03, E-R-29."""
    table = strip(units='{name = "Spears", count = 4}')
    changes = {f"units.avalon-spears-{n}.formation": "first" for n in range(1, 5)}
    table.edit(
        {"courts.avalon.formations": {"first": {"kind": "cohort", "name": "First Cohort"}}}
        | changes
    )
    assert "acts as one" in table.refusal("avalon", "move Spears 1 to 0301")
    table.play("avalon", "move First Cohort to 1201 from week 2 then siege")
    assert marches(table) == [(2, "0801", 42, 192), (3, "1201", 24, 192)]
    assert [laid.scene.values["n"] for laid in table.events(SiegeLaid)] == [4]


def test_trainees_stay_behind():
    """E-REG-30."""
    table = strip(units='{name = "Spears", count = 2}')
    table.edit({"units.avalon-spears-1.training_as": {"race": "human", "training": "elite"}})
    assert "training" in table.refusal("avalon", "move Spears 1 to 0301")
    table.play("avalon", "move all in 0101 to 0301")
    assert table.places("avalon") == {"Spears 1": "0101", "Spears 2": "0301"}


def test_fliers():
    """E-MAR-06, E-R-37, E-SUP-05: 2 MP a hex, over Ocean too, and nothing off for a road."""
    units = '{name = "Eagles", type = "aerial"}, {name = "Spears"}'
    table = strip("PM~~SPP", units, top='roads = ["0201", "0501"]')
    assert "Ocean" in table.refusal("avalon", "move Eagles 1 to 0301")
    assert "sea lies between" in table.refusal("avalon", "move Spears 1 to 0501")
    table.play("avalon", "move Eagles 1 to 0501")
    assert marches(table) == [(1, "0501", 8, 48)]


def test_fliers_end_their_week_on_land():
    """E-R-37: with 8 MP, the third hex of sea would end the week, so they wait on the shore."""
    house = "units.types.aerial.mp = 8"
    table = strip("PP~~~PP", '{name = "Eagles", type = "aerial"}', house=house)
    table.play("avalon", "move Eagles 1 to 0601")
    assert marches(table) == [(1, "0201", 2, 48), (2, "0601", 8, 48)]


def test_a_stack_that_cannot_pay_stays():
    """E-R-36: it is told once."""
    table = strip(house="marching.abroad_rp = 1000000")
    table.play("avalon", "move Spears 1 to 0301")
    assert table.places("avalon") == {"Spears 1": "0101"}
    assert len(table.events(MarchDelayed)) == 1


def test_leaving_a_fortification_takes_a_week():
    """E-MAR-02."""
    table = strip()
    table.play("avalon", "fortify all in 0101")
    assert table.unit("avalon", "Spears 1").fortified
    assert "week 1 no move" in table.remarks("avalon", "move Spears 1 to 0201")[0]
    table.play("avalon", "move Spears 1 to 0201")
    assert marches(table) == [(2, "0201", 6, 48)]
    assert table.failure("avalon", "fortify Spears 1") == "E-R-38"


def test_a_palisade_has_room_for_six():
    """E-MAR-02, E-SUP-11."""
    top = 'centres = [{hex = "0201", owner = "Avalon", forts = ["palisade"]}]'
    table = strip(units="{count = 7}", top=top)
    table.play("avalon", "move all in 0101 to 0201 then fortify")
    assert sum(unit.fortified for unit in table.state.units.values()) == 6
    assert len(table.events(NoRoomToFortify)) == 1


def test_guests_take_their_turns_at_a_shelter_by_lot():
    """E-R-14: a palisade with room for one."""

    def sheltered(seed):
        table = Table(
            """realms = [{name = "Avalon", capital = "0101", allies = ["Bree", "Cair"]},
                      {name = "Bree", capital = "0505", allies = ["Cair"]},
                      {name = "Cair", capital = "0909"}]
            centres = [{hex = "0303", owner = "Avalon", forts = ["palisade"]}]
            units = [{owner = "Bree", hex = "0303"}, {owner = "Cair", hex = "0303"}]""",
            seed=seed,
            house="fortifications.palisade.shelters = 1",
        )
        table.post("bree", "fortify Infantry 1")
        table.play("cair", "fortify Infantry 1")
        return tuple(unit.owner for unit in table.state.units.values() if unit.fortified)

    assert set(map(sheltered, range(6))) == {("bree",), ("cair",)}


def test_garrison_units():
    """E-UNIT-22."""
    units = '{name = "Guards", subtype = "garrison", count = 4}, '
    units += '{name = "Wardens", subtype = "garrison", hex = "0301"}'
    table = strip(units=units, avalon=', explored = ["0301", "0501"]')
    assert table.failure("avalon", "move Guards 1 to 0401") == "E-UNIT-22"
    table.play("avalon", "move Guards 1 to 0501")
    assert len(table.events(TasksAbandoned)) == 1
    table.play("avalon", "move 4 Guards to 0201\nmove Wardens 1 to 0201 from week 2")
    assert table.places("avalon")["Wardens 1"] == "0301"
    assert [event.rule for event in table.events(TasksAbandoned)] == ["E-UNIT-22"]


SCOUTING = {
    "units": '{name = "Eyes", subtype = "scout"}, {name = "Spears"}, '
    '{owner = "Bree", hex = "0301"}',
    "top": 'centres = [{hex = "0301", owner = "Bree"}]',
}


def test_scouts_are_hidden_in_foreign_provinces():
    """E-MAR-14, E-R-59: their host's report is what it would be if they had stayed at home."""
    table, quiet = strip(**SCOUTING), strip(**SCOUTING)
    assert "Only Scouts" in table.refusal("avalon", "scout 0301 with Eyes 1 and Spears 1")
    table.play("avalon", "scout 0301 with Eyes 1")
    quiet.play("avalon", "stay Eyes 1")
    assert table.unit("avalon", "Eyes 1").hidden
    assert table.told("bree") == quiet.told("bree")
    table.play("avalon", "scout 0501 with Eyes 1")
    assert not table.unit("avalon", "Eyes 1").hidden
    assert not battles(table)


def test_scouts_that_merely_move_are_seen():
    """E-MAR-14."""
    table = strip(**SCOUTING)
    table.play("avalon", "move Eyes 1 to 0501")
    assert battles(table)[0] == (1, "0301")


def test_an_assault_needs_war():
    """E-REG-10, E-R-38, E-MAR-11."""
    table = strip()
    assert table.game.check("avalon", "assault 1201 with Spears 1").warnings
    assert table.failure("avalon", "move Spears 1 to 1201 then assault") == "E-REG-10"
    assert "no foreign centre" in table.refusal("avalon", "besiege with Spears 1")
    assert "Plunder first" in table.refusal("avalon", "raze 1201 with Spears 1 then plunder")


def test_healing():
    """E-SUP-31: one wound for each week of rest at home."""
    horse = 'name = "Horse", type = "cavalry", wounds = 3'
    table = strip(units=f'{{{horse}, hex = "0201", count = 2}}')
    table.play("avalon", "move Horse 1 to 0101 from week 11")
    assert [unit.wounds for unit in table.state.troops.of("avalon")] == [3 - 2, 3]


@pytest.mark.parametrize(
    "then",
    ["then siege then plunder", "then besiege and plunder", ", then lay siege, then plunder"],
)
def test_tasks_follow_then(then):
    """E-TURN-08."""
    table = strip(avalon=', wars = ["Bree"]')
    receipt = table.post("avalon", f"March Spears 1 to 1201 {then}")
    assert [line.text for line in receipt.accepted] == [
        "move Spears 1 to 1201 then siege then plunder"
    ]


def test_trainees_are_passed_over_for_any_order_with_a_journey_in_it():
    """E-R-108, E-REG-30."""
    table = strip(units='{name = "Spears", count = 2}')
    table.play("avalon", "train Spears 1\nmove all in 0101 to 0301 then stay")
    assert table.places("avalon") == {"Spears 1": "0101", "Spears 2": "0301"}


def test_a_trainee_may_fortify_but_not_march():
    """E-REG-30."""
    table = strip()
    order = "train Spears 1\nmove Spears 1 to 0301 then stay"
    assert "is training" in table.refusal("avalon", order)
    table.play("avalon", "train Spears 1\nfortify Spears 1")
    assert table.unit("avalon", "Spears 1").fortified


def test_a_march_left_from_last_season_waits_while_the_unit_trains():
    """E-REG-30, E-R-110: week 13 takes it seven hexes, to a garrisoned Village."""
    top = 'centres = [{hex = "0801", owner = "Avalon", size = "village", garrison = true}]'
    table = strip(top=top)
    table.play("avalon", "move Spears 1 to 1001 from week 13")
    table.play("avalon", "train Spears 1")
    assert table.places("avalon") == {"Spears 1": "0801"}


def test_a_march_to_where_the_unit_stands_takes_no_week():
    """E-R-109."""
    table = strip()
    table.play("avalon", "move Spears 1 to 0201\nmove Spears 1 to 0201\nmove Spears 1 to 0301")
    assert [march[:2] for march in marches(table)] == [(1, "0201"), (2, "0301")]


@pytest.mark.parametrize(("rp", "moved"), [(95, ["0201", "0101"]), (96, ["0201", "0301"])])
def test_a_realms_rp_go_to_its_stacks_in_the_order_listed(rp, moved):
    """E-R-114: each pays 48, out of what is left of 1,875 for the town and 63 for each unit."""
    table = strip(units='{name = "Spears", count = 2}')
    blight = [{"cause": "blight", "percent": -100}]
    table.edit({"works.0101.influences": blight, "courts.avalon.bank": 1875 + 2 * 63 + rp})
    table.play("avalon", "move Spears 1 to 0201\nmove Spears 2 to 0301")
    assert list(table.places("avalon").values()) == moved
    assert len(table.events(MarchDelayed)) == moved.count("0101")


def test_a_march_says_whether_it_is_over():
    """E-MAR-03: seven hexes a week."""
    table = strip()
    table.play("avalon", "move Spears 1 to 0901")
    assert_told(
        table, {"to 0801, bound for 0901": "avalon", "0901, where the march ends": "avalon"}
    )


def test_strangers_are_reported_once_a_week_and_only_where_they_are_seen():
    """E-R-59: Bree sees its own province, and not the way there."""
    table = strip("PPPP")
    table.play("avalon", "move Spears 1 to 0401")
    (seen,) = table.events(StrangersSeen)
    assert (seen.places, seen.audience) == (["0401 Bree Town"], ("bree",))


def test_only_a_last_wounds_healing_is_reported():
    """E-SUP-31: a wound a week, and none abroad."""
    units = '{name = "Guards", training = "elite", wounds = 2}, {hex = "0201", wounds = 1}'
    table = strip(units=units)
    table.step()
    healed = [(e.scene.values["n"], e.troops, e.audience) for e in table.events(WoundsHealed)]
    assert healed == [(2, ["Guards 1"], ("avalon",))]
