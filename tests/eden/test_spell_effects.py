"""The spells that work on land, marches, sieges and production."""

import pytest

from fiefdom.rules.eden import land
from fiefdom.rules.eden.marching.events import Marched
from fiefdom.rules.eden.spells.lasting import PortalFailing
from fiefdom.rules.eden.spells.watch import WatchSounded
from tests.eden.spell_table import Spellbound, unit, village

MARCH = "move Foot 1 to 0303"


def income(table, realm="avalon"):
    """At the next collection."""
    table.step()
    return table.change(realm, "E-INC-01")


def reach(table, realm="brill"):
    return table.places(realm)["Foot 1"]


# Arcane


@pytest.mark.parametrize(
    ("watch", "sounds"),
    [("", 1), ("for 2 orc units", 1), ("for 3 orcs", 0), ("for 1 elf", 0), ("for 1 monster", 0)],
)
def test_border_watch_sounds_once_for_what_it_was_set_for(watch, sounds):
    """E-SPELL-03."""
    table = Spellbound(unit("Brill", "0305", race="orc", count=2), centres=[village("0304")])
    table.cast(f"cast border watch over 0303, 0304 {watch}", "move all in 0305 to 0304")
    assert len(table.events(WatchSounded)) == sounds
    assert "Border Watch" not in table.told("brill")


def test_border_watch_stops_the_season_for_new_orders():
    """E-SPELL-03, E-R-18."""
    table = Spellbound(unit("Avalon", "0302"), unit("Brill", "0305"))
    table.post("brill", f"{MARCH} from week 3")
    table.begin("avalon", "cast border watch")
    (question,) = [each for each in table.game.questions if each.seat == "avalon"]
    assert table.state.week == 3
    table.game.answer(question.id, "move Foot 1 to 0301")
    table.finish()
    assert reach(table, "avalon") == "0301"


def test_border_watch_sees_a_column_that_only_passes_through():
    """E-SPELL-03."""
    table = Spellbound(unit("Brill", "0304"))
    table.cast("cast border watch", "move Foot 1 to 0302 via 0303")
    assert (table.week_of("sounds the alarm", "avalon"), reach(table)) == (1, "0302")


def test_border_watch_misses_hidden_scouts():
    """E-SPELL-03, E-R-59."""
    table = Spellbound(unit("Brill", "0304", subtype="scout"))
    table.cast("cast border watch", "scout 0303 with Foot 1")
    assert (reach(table), table.events(WatchSounded)) == ("0303", [])


def test_a_spell_on_many_provinces_needs_them_own_joined_and_few():
    """E-R-52, E-SPELL-03, E-SPELL-21."""
    table = Spellbound(level=2, centres=[village("0304"), village("0305")])
    assert "level 2" in table.refusal("avalon", "cast mist over 0303, 0304, 0305")
    assert "leaves out 0305" in table.refusal("avalon", "cast border watch over 0303, 0305")
    assert "must be among them" in table.refusal("avalon", "cast mist over 0304")
    assert "govern no centre" in table.refusal("avalon", "cast mist over 0303, 0302")


@pytest.mark.parametrize(("weeks", "ends_in"), [(3, "0302"), (4, "0303")])
def test_impenetrable_woods_hold_any_unit_and_yield_nothing(weeks, ends_in):
    """E-SPELL-04, E-SPELL-22, E-SUP-22: it enters in week 9, and leaves in 13 or not at all."""
    assert "not Forest" in Spellbound().refusal("avalon", "cast impenetrable woods")
    table = Spellbound(unit("Avalon", "0304"), forest=True)
    orders = "move Foot 1 to 0303 from week 9\nmove Foot 1 to 0302"
    table.cast(f"cast impenetrable woods\n{orders}", dice=[weeks])
    assert reach(table, "avalon") == ends_in
    assert income(table) == 0
    assert income(table) == 250 * 7 * 4


@pytest.mark.parametrize(("spell", "is_battered"), [("mist", True), ("wall of breezes", False)])
def test_wall_of_breezes_stops_artillery(spell, is_battered):
    """E-SPELL-05, E-SPELL-23, E-SUP-21."""
    guns = unit("Brill", "0303", subtype="artillery", count=4)
    table = Spellbound(guns, home=', forts = ["castle"]')
    siege = "besiege 0303 with all in 0303 from week 13"
    table.cast(f"cast {spell} in week 13", siege, [20] * 4 if is_battered else None)
    assert table.state.forts["0303"][0].wounds == (4 if is_battered else 0)
    assert (
        any(event.rule == "E-SUP-34" and [*event.rolls()] for event in table.game.head.events)
        == is_battered
    )


def test_teleport_takes_as_many_units_as_far_as_the_guilds_level():
    """E-SPELL-07, E-R-52."""
    table = Spellbound(unit("Avalon", "0303", count=6), unit("Avalon", "0304", "Rear"), level=5)
    assert "level 5" in table.refusal("avalon", "cast teleport on 6 Foot to 0308")
    assert "reaches 5" in table.refusal("avalon", "cast teleport on 5 Foot to 0309")
    assert "out of reach" in table.refusal("avalon", "teleport Rear 1 to 0308")
    table.cast("teleport 5 Foot to 0308")
    assert sorted(table.places("avalon").values()) == ["0303", "0304", *["0308"] * 5]


def test_units_can_march_to_the_guild_for_a_later_spell_and_on_from_where_they_land():
    """E-SPELL-07, E-R-15."""
    table = Spellbound(unit("Avalon", "0304"))
    table.cast(f"teleport Foot 1 to 0311 in week 2\n{MARCH}\nmove Foot 1 to 0312 from week 3")
    assert reach(table, "avalon") == "0312"
    assert table.failure("avalon", "teleport Foot 1 to 0311 in week 2") == "E-R-52"


def test_a_formation_jumps_whole():
    """E-SPELL-07, E-MAR-03."""
    table = Spellbound(unit("Avalon", "0303", count=4)).cast('form cohort "First" from 4 Foot')
    assert "only with its formation" in table.refusal("avalon", "teleport Foot 1 to 0308")
    assert set(table.cast("teleport First to 0308").places("avalon").values()) == {"0308"}


def test_altered_terrain_yields_for_one_collection():
    """E-SPELL-08, E-R-15: Humans have 5 for Hill."""
    table = Spellbound().cast("cast alter terrain at 0303 to hill")
    assert land.terrain(table.game.view("brill"), "0303") == "hill"
    assert "once a year" in table.refusal("avalon", "cast alter terrain to marsh")
    assert income(table) == 250 * 7 * 5
    assert income(table) == 250 * 7 * 7


def test_a_burning_circle_shuts_its_centre_in():
    """E-SPELL-09, E-R-40."""
    table = Spellbound().cast("cast burning circle in week 6")
    assert income(table) == 0
    assert income(table) == 12250


@pytest.mark.parametrize(("face", "wounds"), [(1, 0), (2, 1)])
def test_a_burning_circle_burns_those_who_assault(face, wounds):
    """E-SPELL-09, E-SUP-20: 2 + 8 reaches Defense 10."""
    table = Spellbound(unit("Brill", "0303"))
    orders = "assault 0303 with Foot 1 from week 13"
    table.cast("cast burning circle in week 13", orders, [face] + [20] * wounds)
    assert table.unit("brill", "Foot 1").wounds == wounds


@pytest.mark.parametrize(("face", "is_found"), [(17, False), (18, True)])
def test_a_hidden_province_needs_20_with_command(face, is_found):
    """E-SPELL-10, E-SUP-21: Regulars have Command +2."""
    table = Spellbound(unit("Brill", "0304"))
    table.cast("cast hide province", f"{MARCH} from week 13", [face] + [1] * (not is_found))
    assert land.distance(table.state, reach(table), "0303") == (0 if is_found else 1)


def test_a_portal_is_crossed_for_nothing_and_counts_as_a_road():
    """E-SPELL-11, E-R-26, E-R-52."""
    colonies = ['{hex = "1203", owner = "Avalon", size = "hamlet"}', village("1303")]
    table = Spellbound(unit("Avalon", "0303"), centres=colonies)
    assert "reaches 9" in table.refusal("avalon", "cast portal to 1303")
    assert "govern no centre" in table.refusal("avalon", "cast portal to 0309")
    table.cast("cast portal from 0303 to 1203\nmove Foot 1 to 1303 from week 13")
    assert reach(table, "avalon") == "1303"
    assert "already" in table.refusal("avalon", "cast portal to 1203")
    assert table.cast("upgrade 1203").centre("1203").size == "village"


def test_a_portal_closes_a_week_after_an_end_falls_and_enemies_cross_meanwhile():
    """E-SPELL-11."""
    table = Spellbound(unit("Brill", "1203", count=2), centres=[village("1203")])
    table.cast("cast portal to 1203")
    table.post("brill", "assault 1203 with Foot 2 from week 12\nmove Foot 1 to 0303 from week 13")
    table.step()
    assert table.week_of("has fallen", "avalon") == 12
    assert (reach(table), table.state.enchantments) == ("0303", {})


# Divine


def test_a_benign_aura_heals_friends_who_pass_through():
    """E-SPELL-12, E-SUP-21."""
    table = Spellbound(unit("Avalon", "0305", training="elite", wounds=2))
    table.cast("cast benign aura in week 5\nmove Foot 1 to 0302 from week 13")
    assert (reach(table, "avalon"), table.unit("avalon", "Foot 1").wounds) == ("0302", 0)


def test_an_augury_binds_the_next_roll_of_its_kind():
    """E-SPELL-13, E-SUP-22: a 17 is a rich find, +25%."""
    table = Spellbound(events=True).cast("cast realm augury for event", dice=[17])
    assert "event roll will be 17, which brings rich find" in table.told("avalon")
    assert "foretold already" in table.refusal("avalon", "cast augury for event")
    table.step([10])
    assert table.change("avalon", "E-INC-01") == 15312
    assert table.state.courts["avalon"].foreseen == {}


def test_auguries_foretell_threats_sacrifices_and_spies():
    """E-SPELL-13, E-SUP-22."""
    table = Spellbound(unit("Avalon", "0606", subtype="scout"))
    table.cast("cast augury for threat\ncast augury for sacrifice", dice=[9, 11])
    assert "3,000 RP will win a blessing" in table.told("avalon")
    table.cast("annex 0606\nsacrifice 3000")
    assert "2 Ogres" in table.told("avalon")
    assert "the god hears Avalon" in table.told("avalon")
    table.cast("cast augury for spy\nspy on 0309", dice=[20])
    assert table.state.courts["avalon"].foreseen == {}


def test_bounty_of_heaven_feeds_a_besieged_centre():
    """E-SPELL-14: without it, the stores last 8 weeks and the gates then open."""

    def besieged():
        table = Spellbound(unit("Brill", "0303", count=4))
        assert "not besieged" in table.refusal("avalon", "cast bounty of heaven")
        table.post("brill", "besiege 0303 with all in 0303")
        return table

    assert besieged().cast("cast mist").centre("0303").owner == "brill"
    fed = besieged().cast("cast bounty of heaven in week 8")
    assert fed.centre("0303").owner == "avalon"
    assert "once a year" in fed.refusal("avalon", "cast bounty of heaven")


@pytest.mark.parametrize(
    ("spell", "creature", "count", "upkeep"),
    [
        ("divine army", "lesser_outsiders", 1, 200),
        ("natural army", "dire_beasts", 1, 200),
        ("army of trees", "treants", 7, 250),
    ],
)
def test_summoned_armies_stay_and_are_paid_for(spell, creature, count, upkeep):
    """E-SPELL-15, E-SPELL-24, E-SPELL-26, E-SUP-19: a quarter of the value, halved for Treants."""
    table = Spellbound(level=7, forest=True).cast(f"cast {spell}")
    units = table.state.troops.of("avalon")
    assert [(each.design.creature, each.conjured) for each in units] == [(creature, True)] * count
    table.step()
    assert table.change("avalon", "E-UPK-06") == -upkeep * count


def test_a_summoned_unit_can_be_given_orders_in_the_same_post():
    """E-SPELL-24."""
    table = Spellbound().cast("cast natural army\nmove Dire Beasts 1 to 0306")
    assert table.places("avalon") == {"Dire Beasts 1": "0306"}


def test_an_army_of_trees_needs_a_forest_and_a_year():
    """E-SPELL-26."""
    assert "not Forest" in Spellbound().refusal("avalon", "cast army of trees")
    table = Spellbound(forest=True).cast("cast army of trees")
    assert "once a year" in table.refusal("avalon", "cast army of trees")


def test_divine_guidance_doubles_mp_towards_its_goal_for_the_season():
    """E-SPELL-17: Plains cost 6 MP, so 42 MP go 7 hexes and 84 all 11."""
    table = Spellbound(unit("Avalon", "0303", count=3), war=False)
    table.edit({"realms.avalon.allies": ["brill"], "realms.brill.allies": ["avalon"]})
    orders = "move Foot 1 to 0314 from week 13\nmove Foot 2 to 0314 from week 13"
    table.cast(f"cast divine guidance on Foot 1, Foot 3 to 0314\n{orders}")
    assert table.places("avalon")["Foot 1"] == "0314"
    assert land.distance(table.state, "0303", table.places("avalon")["Foot 2"]) == 7
    assert [each.guided_to for each in table.state.units.values()] == [None] * 3


def test_stormlord_changes_production_at_home_and_abroad():
    """E-SPELL-18, E-SPELL-27, E-SUP-22: 12,250 and 10% more or less."""
    table = Spellbound(war=False)
    assert "leaves out" in table.refusal("avalon", "cast stormlord with foul weather over 0309")
    table.cast("cast stormlord with foul weather over 0304, 0305, 0306, 0307, 0308 and 0309")
    assert "-10% in 0309" in table.told("brill")
    assert income(table) == 13475
    assert table.change("brill", "E-INC-01") == 11025
    assert income(table) == 12250


def test_a_shielded_province_is_blessed():
    """E-SPELL-19, E-SUP-16."""
    assert income(Spellbound(domain="sea").cast("cast shield province")) == 13475
    assert income(Spellbound(domain="war").cast("cast shield province")) == 12250


# Druidic


@pytest.mark.parametrize(
    ("spells", "mp"),
    [
        ("cast benign aura", 6),
        ("cast mist-filled realm", 8),
        ("cast mist\ndispel mist in week 13", 6),
        ("cast forest of thorns", 18),
    ],
)
def test_mist_and_thorns_slow_strangers(spells, mp):
    """E-SPELL-21, E-SPELL-25, E-R-53: Plains cost 6 MP, 2 more in mist, and triple in thorns."""
    table = Spellbound(unit("Brill", "0304")).cast(spells, f"{MARCH} from week 13")
    (marched,) = table.events(Marched)
    assert marched.workings[1].total == mp


def test_only_the_caster_can_dispel_mist():
    """E-R-53."""
    assert "Only its caster" in Spellbound().refusal("brill", "dispel mist in 0303")


@pytest.mark.parametrize(("face", "wounds"), [(5, 0), (6, 1)])
def test_thorns_attack_strangers_who_enter(face, wounds):
    """E-SPELL-25, E-SUP-20, E-SUP-22: 6 + 4 reaches Defense 10."""
    table = Spellbound(unit("Brill", "0304"))
    table.cast("cast forest of thorns", f"{MARCH} from week 13", [face] + [20] * wounds)
    assert table.unit("brill", "Foot 1").wounds == wounds


@pytest.mark.parametrize("far_end", ["", {"owner": "brill"}])
def test_a_portal_closes_when_an_end_is_destroyed_or_lost(far_end):
    """E-R-167: it is found fallen as week 1 ends, and closes as week 2 does."""
    table = Spellbound(centres=['{hex = "1203", owner = "Avalon", size = "thorpe"}'])
    table.cast("cast portal to 1203")
    assert sorted(table.state.enchantments) == ["0303", "1203"]
    table.edit(
        {"centres.1203.owner": "brill"} if far_end else {"centres.1203": "", "works.1203": ""}
    )
    table.step()
    assert [event.scene.values["n"] for event in table.events(PortalFailing)] == [1]
    assert (table.week_of("Portal passes", "brill"), table.state.enchantments) == (2, {})


def test_only_its_caster_hears_a_secret_spell_end():
    """E-R-172, E-R-160: three weeks from week 2 end with week 4."""
    table = Spellbound(level=3).cast("cast benign aura in week 2\ncast wall of breezes in week 2")
    assert [table.week_of("Aura passes", seat) for seat in ("avalon", "brill")] == [4, None]
    assert table.week_of("Breezes passes", "brill") == 4


@pytest.mark.parametrize(("face", "week"), [(1, 3), (20, 2)])
def test_a_unit_that_a_spell_wounds_loses_a_week_unless_it_holds(face, week):
    """E-SUP-20: the Thorns wound an Elite in week 1; a 1 fails the check, and a 20 holds."""
    table = Spellbound(unit("Brill", "0304", training="elite"))
    table.cast("cast forest of thorns", f"{MARCH}\nmove Foot 1 to 0302", [10, face])
    assert [event.scene.values["n"] for event in table.events(Marched)] == [1, week]
