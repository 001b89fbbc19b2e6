"""Designing, mustering, training and forming units."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.army import limits
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.rules import RULES
from tests.eden.table import Table

SUMMER = 2


def avalon(traits="", rest="", turn=1, others="", **options):
    own = ", ".join(filter(None, ['name = "Avalon", capital = "0303", bank = 90000', traits]))
    return Table(f"turn = {turn}\nrealms = [{{{own}}}, {others}]\n{rest}", **options)


def army(count, traits="", centres="", **options):
    units = f'units = [{{owner = "Avalon", hex = "0303", name = "Spears", count = {count}}}]'
    return avalon(traits, f"{units}\n{centres}", **options)


def guild(text):
    return f'centres = [{{hex = "0303", guilds = {{{text}}}}}]'


@pytest.fixture(scope="module")
def unit():
    tables = avalon().game.tables

    def reckon(text):
        typed = dict(pair.split("=") for pair in f"training={text}".split())
        return RULES.calculators["unit"](typed, tables).figures

    return reckon


@pytest.mark.parametrize(
    ("design", "figures"),
    [
        # price, upkeep, melee, missile, wounds, mp, morale, defense, command
        ("irregular", (150, 38, 2, 0, 2, 42, 0, 10, 0)),
        ("regular", (250, 63, 3, 1, 2, 42, 2, 10, 2)),
        ("elite", (400, 100, 4, 2, 3, 42, 4, 10, 4)),
        ("regular type=cavalry", (500, 125, 5, 1, 4, 84, 4, 10, 2)),
        ("regular type=aerial", (750, 188, 3, 3, 2, 126, 4, 12, 0)),
        ("regular type=aerial_cavalry armour=heavy", (1150, 288, 7, -1, 4, 102, 4, 18, 2)),
        ("irregular weapon=improvised", (125, 32, 1, 0, 2, 42, 0, 10, 0)),
        ("regular weapon=polearm armour=heavy", (425, 107, 5, -5, 2, 6, 2, 16, 1)),
        ("regular armour=light shield=yes", (300, 75, 3, 1, 2, 42, 2, 13, 2)),
        ("regular armour=medium", (300, 75, 3, -1, 2, 30, 2, 14, 2)),
        ("regular subtype=archer bows=yes", (300, 75, 3, 3, 2, 42, 2, 10, 2)),
        ("regular subtype=artillery", (350, 88, 3, 5, 2, 18, 2, 10, 2)),
        ("elite subtype=combat_engineers", (500, 125, 4, 2, 3, 42, 4, 10, 4)),
        ("regular subtype=combat_medics", (300, 75, 3, 1, 2, 42, 2, 10, 2)),
        ("regular subtype=crusading", (350, 88, 3, 1, 2, 42, 2, 10, 3)),
        ("regular subtype=garrison", (450, 57, 3, 1, 2, 42, 2, 10, 2)),
        ("irregular subtype=penal", (75, 19, 1, -1, 2, 42, -2, 10, -2)),
        ("elite feats=disciplined,fast", (500, 125, 4, 2, 3, 48, 4, 10, 6)),
        ("regular government=warlord", (250, 63, 3, 1, 2, 42, 2, 10, 4)),
    ],
)
def test_scores_and_prices(unit, design, figures):
    """E-UNIT-03, E-UNIT-05, E-UNIT-06, E-UNIT-07, E-UNIT-08, E-UNIT-09, E-UNIT-10, E-UNIT-11,
    E-UNIT-12, E-UNIT-13, E-UNIT-14, E-UNIT-15, E-UNIT-16, E-UNIT-17, E-UNIT-18, E-UNIT-19,
    E-UNIT-20, E-UNIT-21, E-UNIT-22, E-UNIT-24, E-UNIT-28, E-REALM-17, E-R-44, E-R-45."""
    assert tuple(unit(design).values()) == figures


@pytest.mark.parametrize(
    ("design", "price"),
    [
        ("regular civilisation=nomadic subtype=scout armour=heavy", 150 + 150),
        ("elite civilisation=barbaric subtype=scout", 250 + 100),
        ("irregular government=noble", 113),
        ("irregular government=noble foreign=yes", 563),
        ("irregular government=despot wartime=yes", 113),
        ("irregular government=warlord wartime=yes", 135),
        ("irregular government=noble civilisation=civilized wartime=yes", 188),
        ("elite subtype=mercenary feats=brave,fast,unbreakable foreign=yes government=none", 750),
        ("elite type=cavalry feats=mage_trained,mount_attack", 800 + 25 + 75),
        ("elite shield=yes feats=shield_wall,terrain_fighter", 400 + 25 + 50 + 25),
        ("regular subtype=slayer feats=skilled_defender", 250 + 100 + 50),
    ],
)
def test_prices(unit, design, price):
    """E-REALM-09, E-REALM-11, E-REALM-18, E-REG-20, E-SUP-17, E-UNIT-23, E-UNIT-26, E-UNIT-29,
    E-UNIT-30, E-UNIT-31, E-UNIT-32, E-R-43, E-R-46, E-R-49."""
    assert unit(design)["price"] == price


@pytest.mark.parametrize(
    ("design", "rule"),
    [
        ("irregular civilisation=barbaric", "E-UNIT-04"),
        ("irregular civilisation=nomadic subtype=penal", "E-UNIT-04"),
        ("regular subtype=archers", "E-UNIT-17"),
        ("regular subtype=artillery type=cavalry", "E-UNIT-18"),
        ("regular subtype=artillery weapon=polearms", "E-UNIT-18"),
        ("regular subtype=artillery armour=medium", "E-UNIT-18"),
        ("regular subtype=combat_engineers", "E-UNIT-19"),
        ("irregular subtype=combat_medics", "E-UNIT-20"),
        ("regular subtype=mercenary", "E-UNIT-23"),
        ("regular subtype=penal", "E-UNIT-24"),
        ("regular subtype=scout armour=medium", "E-UNIT-26"),
        ("regular subtype=scout type=aerial", "E-UNIT-26"),
        ("irregular feats=brave", "E-UNIT-27"),
        ("regular feats=brave,fast", "E-UNIT-27"),
        ("elite feats=brave,fast,disciplined", "E-UNIT-27"),
        ("regular feats=mount_attack", "E-UNIT-29"),
        ("regular feats=unbreakable", "E-UNIT-30"),
        ("regular feats=shield_wall", "E-UNIT-31"),
        ("regular foreign=yes government=none", "E-REALM-22"),
        ("regular subtype=pirates", "E-R-47"),
    ],
)
def test_illegal_designs(unit, design, rule):
    """E-R-47."""
    with pytest.raises(Refusal) as refused:
        unit(design)
    assert refused.value.rule == rule


KNIGHTS = 'design "Knights" as elite cavalry with polearms, heavy armour, shield and mount attack'


def test_worked_example_2():
    """E-REG-08: one unit now, and more from next season."""
    table = avalon("army = false")
    assert "price 1,075 and upkeep 269" in table.remarks("avalon", KNIGHTS)[0]
    assert "next season" in table.refusal("avalon", f"{KNIGHTS}\nmuster 1 Knights")
    table.play("avalon", f"{KNIGHTS} at 0303")
    assert table.change("avalon", "E-REG-08") == -1075
    knights = profile(table.unit("avalon", "Knights 1").design, table.game.tables)
    assert (knights.melee, knights.wounds, knights.move, knights.mp) == (10, 5, 9, 48)
    assert (knights.morale, knights.defense, knights.command) == (6, 17, 3)
    table.play("avalon", "muster 2 Knights\nfortify Knights 1")
    assert table.change("avalon", "E-REG-19") == -2150
    assert table.change("avalon", "E-UPK-06") == -269
    table.play("avalon", "disband Knights 2 and Knights 3")
    assert table.change("avalon", "E-UPK-06") == -243 - 2 * 269


def test_the_longest_design_reads():
    """E-UNIT-32, E-SUP-28, E-REG-20."""
    table = avalon()
    table.play(
        "avalon",
        "design Sky Wardens as an elite elven aerial cavalry slayer with bows, light armour, "
        'terrain fighter and fast against orcs in forest at 0303 quote "Look up"',
    )
    assert table.change("avalon", "E-REG-08") == -5 * (1600 + 25 + 25 + 100 + 25 + 50)
    assert "prey" in table.refusal("avalon", "design X as regular slayer")
    assert "terrain" in table.refusal("avalon", "design X as regular with terrain fighter")


def test_new_types_differ_and_may_be_limited():
    """E-R-28."""
    table = avalon(limit_new_types=True)
    twin = "design Foot as regular with light armour and shield"
    assert "as Infantry" in table.refusal("avalon", twin)
    assert "taken" in table.refusal("avalon", "design Scout as elite")
    three = "design X as elite\ndesign Y as elite cavalry\ndesign Z as elite aerial"
    assert "2 new types" in table.refusal("avalon", three)
    avalon().play("avalon", three)


def test_gear_may_be_multiplied():
    """E-R-43."""
    table = avalon(multiply_gear=True)
    table.play("avalon", KNIGHTS)
    assert table.change("avalon", "E-REG-08") == -(400 + 275) * 2


def test_all_musters_are_one_action():
    """E-REG-19, E-R-28, E-R-15."""
    table = avalon()
    table.play(
        "avalon",
        "muster 2 Infantry\nmuster Scouts at 0303\nrecruit an Infantry\ntrain Infantry 1",
    )
    assert table.change("avalon", "E-REG-19") == -(3 * 300 + 375)
    assert table.unit("avalon", "Infantry 6").held_until == 1
    assert "Infantry 4 to 5" in table.told("avalon")
    assert "Infantry" not in table.told()


def test_only_free_garrisoned_centres_muster():
    """E-RLM-13, E-R-28."""
    table = avalon(rest='centres = [{hex = "0304", owner = "Avalon", size = "village"}]')
    assert "E-RLM-13" in table.refusal("avalon", "muster Infantry at 0304")
    table.edit({"sieges.0303": {"besiegers": ["wild"]}})
    assert "besieged" in table.refusal("avalon", "muster Infantry")


def test_irregulars_come_in_summer():
    """E-TURN-09, E-R-27, E-REALM-18."""
    table = avalon('government = "noble"')
    assert "E-TURN-09" in table.refusal("avalon", "muster 2 Levy")
    table.step()
    table.play("avalon", "muster 2 Levy")
    assert table.change("avalon", "E-REG-19") == -2 * 113


def test_war_changes_the_price_from_next_spring():
    """E-REG-12, E-SUP-17."""
    table = avalon('government = "warlord"', others='{name = "Mordane", capital = "0909"}')
    table.play("avalon", "declare war on Mordane")
    table.play("avalon", "muster Levy")
    assert table.change("avalon", "E-REG-19") == -150
    table.edit({"turn": 4 + SUMMER})
    table.play("avalon", "muster Levy")
    assert table.change("avalon", "E-REG-19") == -135


def test_the_unit_cap():
    """E-REALM-05, E-UNIT-23, E-UNIT-25, E-R-48: 24 + 5, and a fifth of that in Penal units."""
    table = army(28, centres='centres = [{hex = "0304", owner = "Avalon"}]', turn=SUMMER)
    assert limits.unit_cap(table.state, table.game.tables, "avalon") == 29
    table.post("avalon", "design Hired as elite mercenary\ndesign Convicts as irregular penal")
    assert table.failure("avalon", "muster Infantry\nmuster Scouts") == "E-REALM-05"
    table.edit({"turn": 4 + SUMMER})
    assert table.failure("avalon", "muster 4 Convicts\nmuster Convicts") == "E-UNIT-25"
    assert table.state.troops.count_of("avalon") == 29 + 1 + 5


def test_other_races():
    """E-REG-20, E-REALM-22, E-R-49."""
    elves = '{name = "Sylvan", capital = "0909", race = "elf"}'
    table = avalon('government = "none", allies = ["Sylvan"]', others=elves)
    post = "design A as regular elf\ndesign B as elite orc mercenary\ndesign C as regular orc"
    assert table.failure("avalon", post) == "E-REALM-22"
    assert table.change("avalon", "E-REG-08") == -(250 + 600)


def test_crusaders_need_any_church():
    """E-UNIT-21, E-R-31."""
    post = "design Templars as regular crusaders"
    assert "E-UNIT-21" in avalon().refusal("avalon", post)
    table = avalon(rest=guild('church = {level = 4, domains = ["war", "good"]}'))
    table.play("avalon", post)
    assert table.change("avalon", "E-REG-08") == -350


def test_four_garrison_units_without_a_castle():
    """E-UNIT-22."""
    for forts, problems in (("[]", 1), ('["castle"]', 0)):
        table = avalon(rest=f'centres = [{{hex = "0303", forts = {forts}}}]')
        table.play("avalon", "design Watch as regular garrison")
        assert len(table.game.check("avalon", "muster 3 Watch\nmuster Watch").problems) == problems


BLEAK = 'church = {level = 1, domains = ["death", "war"], sanctuary = "bleak"}'
BLESSED = 'church = {level = 1, domains = ["good", "war"], sanctuary = "blessed"}'


def test_undead_come_in_any_season_outside_the_cap():
    """E-IMP-06, E-SUP-19."""
    assert "Bleak Church" in avalon().refusal("avalon", "muster 3 skeletons")
    table = army(24, centres=guild(BLEAK))
    assert "Bleak Temple" in table.refusal("avalon", "summon lesser outsiders")
    table.play("avalon", "muster 3 skeletons")
    assert table.change("avalon", "E-IMP-06") == -450
    assert table.unit("avalon", "Skeletons 3").design.undead


@pytest.mark.parametrize(
    ("source", "creature", "value", "needed"),
    [(BLESSED, "lesser outsiders", 800, 9), ("wizards = {level = 4}", "elementals", 1200, 14)],
)
def test_guild_creatures_are_a_tenth_of_the_army(source, creature, value, needed):
    """E-IMP-07, E-IMP-08, E-SUP-19, E-UNIT-02, E-R-50: Elite cavalry are worth 800 each."""

    def horse(count):
        riders = f'count = {count}, training = "elite", type = "cavalry"'
        return avalon(
            rest=f'units = [{{owner = "Avalon", hex = "0303", {riders}}}]\n{guild(source)}'
        )

    post = f"summon {creature}"
    assert "E-UNIT-02" in horse(needed - 1).refusal("avalon", post)
    table = horse(needed)
    assert "1 special unit a season" in table.refusal("avalon", f"{post}\n{post}")
    assert "spell" in table.refusal("avalon", "summon treants")
    table.play("avalon", post)
    assert table.change("avalon", "E-SUP-19") == -value


def test_disbanding():
    """E-MAR-01: a tenth of 300 + 375."""
    table = avalon()
    table.play("avalon", "disband Infantry 1 and Scouts 1")
    assert table.change("avalon", "E-MAR-01") == 67
    assert sorted(table.places("avalon")) == ["Infantry 2", "Infantry 3"]


def test_training():
    """E-REG-29, E-REG-30, E-R-30: the level costs the old value, and the new one is rebuilt."""
    table = avalon()
    table.post("avalon", "move Infantry 1 to 0304\ntrain Infantry 1 and Infantry 2")
    table.post("avalon", "train Infantry 3 as medics with brave\ntrain Infantry 1 with unbreakable")
    table.step()
    assert table.change("avalon", "E-REG-29") == -(2 * 300 + 50 + 50 + 50)
    trained = [table.unit("avalon", f"Infantry {n}") for n in (1, 2, 3)]
    values = [troops.value(table.state, table.game.tables, [unit]) for unit in trained]
    assert values == [500, 450, 400]
    assert trained[0].hex == "0303"


@pytest.mark.parametrize(
    ("post", "why"),
    [
        ("train Infantry 1\ntrain Infantry 1", "one level"),
        ("train Infantry 1 as archers", "bows"),
        ("train Infantry 1 to elite as mercenary", "only be mustered"),
        ("train Scouts 1 as medics", "subtype already"),
        ("muster Infantry\ntrain Infantry 4", "begin the season"),
    ],
)
def test_training_refused(post, why):
    """E-R-30, E-REG-30."""
    assert why in avalon().refusal("avalon", post)


@pytest.mark.parametrize(
    ("kind", "size", "price", "naming", "half"),
    [("cohort", 4, 100, 50, 2), ("company", 9, 225, 100, 5), ("legion", 16, 400, 200, 8)],
)
def test_a_formations_life(kind, size, price, naming, half):
    """E-REG-05, E-REG-21, E-REG-23, E-R-29."""
    table = army(size + 1)
    assert f"is {size} units" in table.refusal("avalon", f"form {kind} from all in 0303")
    table.play("avalon", f"form {kind} Guard from {size} Spears")
    assert table.change("avalon", "E-REG-05") == -price
    ((id, _),) = table.state.courts["avalon"].formations.items()
    assert "0 of the 5" in table.refusal("avalon", 'name Guard as "Old Iron"')
    assert "room for 0" in table.refusal("avalon", "reform Guard with 1 Spears")
    table.edit({f"courts.avalon.formations.{id}.battles": 5})
    table.play("avalon", "disband Spears 1")
    table.play("avalon", 'reform Guard with 1 Spears\nname Guard as "Old Iron"')
    assert (table.change("avalon", "E-REG-23"), table.change("avalon", "E-REG-21")) == (
        -25,
        -naming,
    )
    assert len(troops.members(table.state, "avalon", id)) == size
    assert "Old Iron" in table.told()
    table.play("avalon", "\n".join(f"disband Spears {n + 2}" for n in range(size - half)))
    assert table.state.courts["avalon"].formations[id].is_named
    table.play("avalon", f"disband Spears {size + 1}")
    assert table.state.courts["avalon"].formations == {}


def test_a_new_formation_marches_from_week_2():
    """E-REG-06."""
    table = army(4)
    table.play("avalon", "form cohort from 4 Spears\nmove First Cohort to 0304")
    assert {(unit.hex, unit.arrived) for unit in table.state.units.values()} == {("0304", 2)}
    table.play("avalon", "dissolve First Cohort")
    assert not any(unit.formation for unit in table.state.units.values())


def test_forming_in_a_later_week():
    """E-REG-06, E-R-15."""
    apart = """units = [{owner = "Avalon", hex = "0303", name = "Spears", count = 3},
                        {owner = "Avalon", hex = "0304", name = "Axes"}]"""
    form = "form cohort from 3 Spears and Axes 1"
    table = avalon(rest=apart)
    assert "E-REG-06" in table.refusal("avalon", form)
    table.play("avalon", f"{form} in week 3")
    assert table.state.courts["avalon"].formations == {}
    assert table.change("avalon", "E-REG-06") == 100
    table.play(
        "avalon", f"{form} in week 3\nmove Axes 1 to 0303\nmove First Cohort to 0302 from week 4"
    )
    assert set(table.places("avalon").values()) == {"0302"}
    assert len(table.state.courts["avalon"].formations) == 1


@pytest.mark.parametrize(
    "types",
    [
        "2 Infantry and 1 Scouts",
        "2 Infantry, 1 Scouts at 0303",
        "2 Infantry at 0303 and 1 Scouts at 0303",
        "Infantry and Scouts",
        "2 units of Infantry & 3 skeletons",
    ],
)
def test_a_muster_of_two_types_is_told_to_take_two_lines(types):
    """E-R-28"""
    assert "Muster one type to a line" in avalon().refusal("avalon", f"muster {types}")


def test_a_type_may_have_and_in_its_name():
    table = avalon()
    table.play("avalon", 'design "Infantry and Friends" as elite')
    table.play("avalon", "muster 2 Infantry and Friends")
    assert table.unit("avalon", "Infantry and Friends 3")


@pytest.mark.parametrize(("race", "price"), [("elf", 250), ("orc", 250), ("dwarf", 5 * 250)])
def test_any_allys_race_is_had_at_the_usual_price_and_no_other(race, price):
    """E-REG-20, E-R-91."""
    others = """{name = "Sylvan", capital = "0909", race = "elf"},
        {name = "Gor", capital = "0309", race = "orc"}"""
    table = avalon('allies = ["Sylvan", "Gor"]', others=others)
    table.play("avalon", f"design Guests as regular {race} infantry")
    assert table.change("avalon", "E-REG-08") == -price
