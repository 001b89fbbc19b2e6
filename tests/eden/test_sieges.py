"""Shelter, sieges, plunder, razing and conquest."""

import pytest

from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.sieges.bombardment import Bombarded
from fiefdom.rules.eden.sieges.conquest import SpoilsDrawn
from fiefdom.rules.eden.sieges.hunger import Starved
from fiefdom.rules.eden.sieges.investment import Thwarted, is_besieged
from fiefdom.rules.eden.tidings import (
    CapitalMoved,
    Conquered,
    GatesOpened,
    Plundered,
    RealmFell,
    SiegeLaid,
    SiegeLifted,
)
from tests.eden.table import Table
from tests.verdicts import assert_told

SIEGE = "besiege with all in 0305"


def host(count=2, owner="Avalon", hex="0305", name="Host", more=""):
    return f'{{owner = "{owner}", hex = "{hex}", name = "{name}", count = {count}{more}}},'


def guards(count=1, owner="Brut", more=""):
    return host(count, owner, name="Guards", more=f", fortified = true{more}")


def engines(subtype, count=2):
    return host(count, name=subtype[:6], more=f', training = "elite", subtype = "{subtype}"')


def war(units, town="", avalon='wars = ["Brut"]', brut="", cym="", more="", **options):
    """Brut's capital, a Large Town at 0305, makes 7,000 RP. It also has a Village at 0808."""
    setup = f"""
        {more}
        realms = [
            {{name = "Avalon", capital = "0302", bank = 50000, army = false, {avalon}}},
            {{name = "Brut", capital = "0305", bank = 50000, army = false{brut}}},
            {{name = "Cym", capital = "1002", bank = 50000, army = false{cym}}},
        ]
        centres = [{{hex = "0305"{town}}}, {{hex = "0808", owner = "Brut", size = "village"}}]
        units = [{units}]
    """
    return Table(setup, **options)


def taken(units=None, **details):
    """Avalon's host is inside Brut's capital."""
    table = war(units or host(), **details)
    table.edit({"centres.0305.occupiers": ["avalon"]})
    return table


def enchant(table, spell, ends=13):
    table.edit({"enchantments.0305": [{"spell": spell, "caster": "brut", "ends": ends}]})


def quarters(table):
    inside = shelter.sheltered(table.state, table.game.tables, "0305").values()
    return sorted(fort.kind if fort else "centre" for fort in inside)


def week_of(table, kind):
    return table.events(kind)[0].scene.values["n"]


def test_units_take_the_best_fortification_with_room():
    """E-IMP-17, E-SUP-11, E-R-38: a Keep and a Palisade hold 6 each; the garrison, the rest."""
    forts = ', forts = ["palisade", "keep"]'
    table = war(guards(13) + host(1, "Brut"), forts)
    assert quarters(table) == ["centre", *["keep"] * 6, *["palisade"] * 6]
    table = war(guards(12) + host(1, "Brut"), f"{forts}, garrison = false")
    assert not shelter.has_room(table.state, table.game.tables, table.unit("brut", "Host 1"))


def test_allies_shelter_and_strangers_do_not():
    """E-R-38."""
    units, keep = guards(owner="Cym") + guards(owner="Avalon"), ', forts = ["keep"]'
    assert quarters(war(units, keep, cym=', allies = ["Brut"]')) == ["keep"]


def test_an_unpaid_fortification_shelters_nobody():
    """E-R-09."""
    table = war(guards(), ', forts = ["keep"]')
    table.edit({"forts.0305": [{"kind": "keep", "owner": "brut", "is_idle": True}]})
    assert quarters(table) == ["centre"]


def test_a_siege_needs_enough_units_and_says_so_once():
    """E-SUP-33: a town takes 2."""
    table = war(host(1))
    table.play("avalon", SIEGE)
    assert (table.state.sieges, len(table.events(Thwarted))) == ({}, 1)
    assert "It takes 2 units to ring a Large Town" in table.told("avalon")


def test_allies_besiege_together():
    """E-SUP-33."""
    table = war(host(1) + host(1, "Cym"), ", port = true", cym=', allies = ["Avalon"]')
    table.post("cym", SIEGE)
    table.play("avalon", SIEGE)
    assert table.state.sieges["0305"].besiegers == ["avalon", "cym"]


def test_an_empty_centre_opens_its_gates_in_the_ninth_week_and_is_conquered():
    """E-SUP-33, E-SUP-35: it keeps its race and improvements, and the capital passes on."""
    table = war(host(), ', forts = ["keep"], utilities = ["market"]', brut=', race = "orc"')
    table.play("avalon", SIEGE)
    assert (week_of(table, SiegeLaid), week_of(table, GatesOpened)) == (1, 9)
    town = table.centre("0305")
    assert (town.owner, town.race, town.occupiers) == ("avalon", "orc", [])
    assert table.state.works["0305"].utilities == ["market"]
    assert table.state.forts["0305"][0].owner == "avalon"
    assert table.state.realms["brut"].capital == "0808"


def test_open_gates_conquer_nothing_without_war():
    """E-SUP-35, E-REG-10: the occupation ends when the troops leave."""
    table = war(host(), avalon="wars = []")
    table.play("avalon", SIEGE)
    assert (table.centre("0305").owner, table.centre("0305").occupiers) == ("brut", ["avalon"])
    table.play("avalon", "move all in 0305 to 0302")
    assert table.centre("0305").occupiers == []


def test_thieves_and_a_granary_feed_a_siege_into_the_next_season():
    """E-SUP-33, E-IMP-14, E-SUP-09, E-MAR-16, E-R-40: 8 + 2 + 13 weeks, and no income."""
    table = war(host(), ', guilds = {criminals = {level = 2}}, utilities = ["granary"]')
    table.play("avalon", SIEGE)
    assert "supplies for 23 weeks" in table.told("brut")
    assert "supplies" not in table.told("avalon")
    table.step()
    assert week_of(table, GatesOpened) == 24 - 13
    before = war(host())
    before.step()
    assert before.change("brut", "E-INC-01") - table.change("brut", "E-INC-01") == 7000


def test_an_open_port_keeps_the_stores_full():
    """E-SUP-33, E-R-40."""
    table = war(host(), ", port = true")
    table.play("avalon", SIEGE)
    assert (table.state.sieges["0305"].weeks, table.state.works["0305"].eaten) == (13, 0)


def test_starving_defenders_check_morale_until_they_die():
    """E-SUP-33: Morale +2 against DC 11, 12, 13 and 14, with two Wounds to lose."""
    table = war(host() + guards())
    table.play("avalon", SIEGE, dice=[9, 9, 11, 11])
    assert [(e.dc, bool(e.wounded), bool(e.dead)) for e in table.events(Starved)] == [
        (11, False, False),
        (12, True, False),
        (13, False, False),
        (14, False, True),
    ]
    assert week_of(table, GatesOpened) == 12


def test_supplies_refill_when_a_siege_is_lifted():
    """E-SUP-33: 7 weeks, a pause, and 5 more starve nobody."""
    table = war(host())
    table.play(
        "avalon",
        f"{SIEGE}\nstay all in 0305 from week 8\n{SIEGE} from week 9",
    )
    assert [event.weeks for event in table.events(SiegeLifted)] == [7]
    assert (table.state.sieges["0305"].weeks, table.events(GatesOpened)) == (5, [])


def test_artillery_and_engineers_wound_and_breach_walls():
    """E-SUP-34, E-SUP-11, E-UNIT-18, E-UNIT-19: against stone's 18, Artillery wounds on 14 and
    breaches on 19, and Engineers wound on 16. A breach takes 2 from the Keep's +4."""
    table = war(engines("artillery", 3) + engines("combat_engineers"), ', forts = ["keep"]')
    table.play("avalon", f"{SIEGE} from week 13", dice=[13, 18, 19, 15, 16])
    (keep,) = table.state.forts["0305"]
    assert (keep.wounds, keep.breaches, shelter.defense_of(keep, table.game.tables)) == (3, 1, 2)


@pytest.mark.parametrize(("spell", "stands"), [("mist_filled_realm", 0), ("shield_province", 1)])
def test_a_palisade_falls_to_four_wounds_unless_shielded(spell, stands):
    """E-SUP-11, E-SPELL-19: 4 + 25% is 5."""
    table = war(engines("artillery", 4), ', forts = ["palisade"]')
    enchant(table, spell)
    table.play("avalon", f"{SIEGE} from week 13", dice=[8, 8, 8, 8])
    assert len(table.state.forts.get("0305", ())) == stands


def test_wall_of_breezes_silences_artillery_but_not_engineers():
    """E-SPELL-05, E-SUP-21."""
    table = war(engines("artillery") + engines("combat_engineers", 1), ', forts = ["keep"]')
    enchant(table, "wall_of_breezes")
    table.play("avalon", f"{SIEGE} from week 13", dice=[16])
    assert [(len(e.workings), e.wounds) for e in table.events(Bombarded)] == [(1, 1)]


def test_bounty_of_heaven_feeds_a_centre_all_season():
    """E-SPELL-14: hunger starts from its first week when the spell is over."""
    table = war(host() + guards())
    enchant(table, "bounty_of_heaven")
    table.play("avalon", SIEGE)
    assert table.events(Starved) == []
    table.step()
    assert (week_of(table, Starved), table.events(Starved)[0].dc) == (1, 11)


def test_a_burning_circle_counts_as_a_siege_while_it_lasts():
    """E-SPELL-09: but there is nobody to open the gates to."""
    table = war("")
    enchant(table, "burning_circle", ends=15)
    table.step()
    assert is_besieged(table.state, "0305")
    assert table.events(GatesOpened) == table.events(SiegeLaid) == []
    table.step()
    assert table.state.sieges == {}


def test_a_threat_besieges_but_never_enters():
    """E-SUP-14."""
    table = war(host(1, "wild", name="Ogres", more=', creature = "ogres"'))
    table.step()
    assert (table.state.sieges["0305"].weeks, table.centre("0305").occupiers) == (13, [])


@pytest.mark.parametrize(
    ("details", "loot"),
    [
        ({}, 1750),
        ({"town": ", port = true"}, 3500),
        ({"more": 'roads = ["0302", "0303", "0304", "0305"]'}, 3500),
    ],
)
def test_plunder_once_a_season(details, loot):
    """E-MAR-09, E-R-39: a quarter of 7,000, or half with a road or a port."""
    table = taken(**details)
    table.play("avalon", "plunder with Host 1 then plunder\nplunder with Host 2")
    assert table.change("avalon", "E-MAR-09") == loot
    assert "already been plundered" in table.told("avalon")


def test_plunder_needs_occupation():
    """E-MAR-09, E-R-38."""
    table = war(host() + guards())
    table.play("avalon", "plunder with all in 0305")
    assert (table.change("avalon", "E-MAR-09"), len(table.events(Thwarted))) == (0, 1)


def test_plunder_comes_before_razing_in_one_week():
    """E-MAR-10, E-MAR-11, E-R-39: the fortifications stay, and both realms know the land."""
    table = taken(town=', forts = ["keep"]')
    table.play("avalon", "raze with Host 1\nplunder with Host 2")
    state = table.state
    assert table.change("avalon", "E-MAR-09") == 1750
    assert (table.centre("0305"), state.ruins) == (None, {"0305": "large_town"})
    assert state.forts["0305"]
    assert all("0305" in state.courts[realm].explored for realm in ("avalon", "brut"))


def test_a_shared_centre_goes_to_the_greater_value():
    """E-SUP-35."""
    table = taken(host(2) + host(3, "Cym"), cym=', allies = ["Avalon"], wars = ["Brut"]')
    table.step()
    assert table.centre("0305").owner == "cym"


def test_equal_claims_go_by_lot():
    """E-SUP-35, E-R-14."""
    winners = set()
    for seed in range(6):
        ally = ', allies = ["Avalon"], wars = ["Brut"]'
        table = taken(host() + host(2, "Cym"), cym=ally, seed=seed)
        table.step()
        winners.add(table.centre("0305").owner)
    assert winners == {"avalon", "cym"}


def test_realms_that_swap_capitals_both_live_on():
    """E-SUP-35: the conquests are simultaneous."""
    table = taken(host() + host(2, "Brut", "0302"))
    table.edit({"centres.0302.occupiers": ["brut"]})
    table.step()
    assert [event.was_capital for event in table.events(Conquered)] == [True, True]
    assert (table.events(RealmFell), len(table.events(CapitalMoved))) == ([], 2)
    assert [table.state.realms[id].capital for id in ("avalon", "brut")] == ["0305", "0302"]


def test_nomads_sack_what_they_take():
    """E-REALM-08, E-R-21: half of 7,000, and then a step down."""
    table = taken(avalon='wars = ["Brut"], civilisation = "nomadic"')
    table.step()
    table.step()
    assert (table.state.works["0305"].produced, table.centre("0305").size) == (3500, "small_town")


def test_a_camp_that_settled_folk_conquer_becomes_a_village():
    """E-SUP-35, E-SUP-03."""
    table = war(host(), brut=', civilisation = "nomadic"', house="sieges.supplies = 1")
    table.edit({"centres.0808.size": "small_camp"})
    table.play("avalon", SIEGE)
    assert (table.centre("0305").owner, table.centre("0305").size) == ("avalon", "village")


def test_a_won_assault_occupies_and_lets_the_plunder_begin():
    """E-R-38, E-MAR-09, E-SUP-35."""
    table = war(host())
    table.play("avalon", "assault with all in 0305 then plunder")
    assert (table.change("avalon", "E-MAR-09"), table.centre("0305").owner) == (1750, "avalon")


def test_peace_ends_sieges_and_turns_occupiers_out():
    """E-REG-09, E-R-38."""
    table = war(host() + host(1, hex="0808", name="Raiders"), ", port = true")
    table.play("avalon", SIEGE)
    table.edit({"centres.0808.occupiers": ["avalon"]})
    table.post("brut", "declare peace with Avalon")
    table.play("avalon", "declare peace with Brut")
    assert (table.state.sieges, table.centre("0808").occupiers) == ({}, [])


def test_an_occupied_centre_musters_nothing():
    """E-R-28, E-R-151: starved out at peace, it opens its gates in week 9 and stays its owner's."""
    table = Table("""
        realms = [{name = "Avalon", capital = "0303"},
                  {name = "Brill", capital = "0909", army = false}]
        units = [{owner = "Avalon", hex = "0909", name = "Spears", count = 2}]
    """)
    table.play("avalon", "besiege with 2 Spears")
    assert (table.centre("0909").owner, table.centre("0909").occupiers) == ("brill", ["avalon"])
    assert "E-R-28" in table.refusal("brill", "muster Infantry")


def test_a_siege_waits_while_an_enemy_stands_in_the_open():
    """E-R-146, E-R-17: with the option, the pickets avoid battle and so does the host."""
    table = war(host() + host(1, "Brut", name="Pickets"), avoid_battles=True)
    table.post("brut", "always avoid battle")
    table.play("avalon", f"always avoid battle\n{SIEGE}")
    assert (table.state.sieges, table.events(SiegeLaid)) == ({}, [])
    assert_told(table, {"They wait until no hostile unit stands in the open": "avalon"})
    assert [task.kind for task in table.unit("avalon", "Host 1").tasks] == ["siege"]


def test_an_occupied_centre_is_under_no_siege_and_shelters_nobody():
    """E-R-151, E-R-144: the occupier's own siege is over, and a stranger's does not begin."""
    table = taken(host() + host(2, "Cym"), avalon="wars = []", avoid_battles=True)
    table.post("cym", f"always avoid battle\n{SIEGE}")
    table.play("avalon", f"always avoid battle\n{SIEGE}")
    assert (table.state.sieges, table.events(SiegeLaid)) == ({}, [])
    assert table.unit("avalon", "Host 1").tasks == []
    assert is_besieged(table.state, "0305")


def test_a_siege_ends_when_the_gates_open_and_the_next_order_follows():
    """E-R-146, E-R-109: the gates open in week 9, and the plunder is in week 10."""
    table = war(host())
    table.play("avalon", f"{SIEGE} then plunder")
    assert (week_of(table, Plundered), len(table.events(GatesOpened))) == (10, 1)
    assert (table.state.sieges, table.events(SiegeLifted)) == ({}, [])
    assert_told(table, {"Avalon plunders 0305": "all", "The plunder of 0305": "avalon"})


def test_a_lifted_siege_is_gone():
    """E-SUP-33."""
    table = war(host())
    table.play("avalon", f"{SIEGE}\nstay all in 0305 from week 13")
    assert table.state.sieges == {}


def test_a_second_siege_finds_hunger_forgotten():
    """E-SUP-33: with stores for one week, each siege's first hunger is at DC 11."""
    table = war(host() + guards(), house="sieges.supplies = 1")
    orders = f"{SIEGE}\nstay all in 0305 from week 3\n{SIEGE} from week 12"
    table.play("avalon", orders, dice=[20, 20])
    assert [(e.scene.values["n"], e.dc) for e in table.events(Starved)] == [(2, 11), (13, 11)]


def test_undead_do_not_starve_and_keep_the_gates_shut():
    """E-R-146."""
    table = war(host() + guards(more=", undead = true"))
    table.play("avalon", SIEGE)
    assert table.events(Starved) == table.events(GatesOpened) == []


def test_an_ally_in_the_same_war_is_let_in_and_one_at_peace_is_not():
    """E-R-151."""
    for wars, occupiers in (('"Brut"', ["avalon", "cym"]), ("", ["avalon"])):
        table = war(host() + host(3, "Cym"), cym=f', allies = ["Avalon"], wars = [{wars}]')
        table.play("avalon", "assault with all in 0305 from week 13")
        assert table.centre("0305").owner == occupiers[-1]
        assert table.events(SpoilsDrawn) == []
        assert "0305" in table.state.courts[occupiers[-1]].explored


def test_allies_who_plunder_in_one_week_draw_lots_for_it():
    """E-R-152: a quarter of 7,000, once."""
    table = taken(host() + host(3, "Cym"), cym=', allies = ["Avalon"], wars = ["Brut"]')
    table.post("cym", "plunder with all in 0305")
    table.play("avalon", "plunder with all in 0305")
    assert sorted(table.change(id, "E-MAR-09") for id in ("avalon", "cym")) == [0, 1750]
    assert_told(table, {"have equal claims at 0305": "avalon cym"})


def test_razing_again_leaves_the_greater_ruins_and_a_camp_leaves_none():
    """E-R-39, E-R-152."""
    table = taken()
    table.edit({"ruins.0305": "small_city"})
    table.play("avalon", "raze with Host 1\nplunder with Host 2 in week 2")
    assert table.state.ruins == {"0305": "small_city"}
    assert_told(table, {"There is no centre there": "avalon"})
    table = taken(brut=', civilisation = "nomadic"')
    table.play("avalon", "raze with Host 1")
    assert (table.centre("0305"), table.state.ruins) == (None, {})


def test_a_town_wall_with_no_town_shelters_nobody():
    """E-SUP-11."""
    table = war(host(1, "Brut", "0606"))
    table.edit({"forts.0606": [{"kind": "town_wall", "owner": "brut"}]})
    table.play("brut", "fortify Host 1")
    assert not table.unit("brut", "Host 1").fortified


def test_a_fortification_takes_its_owners_units_first_and_the_most_valuable_first():
    """E-R-144: the Keep's six places go to five Elites and a Regular of Brut's."""
    elites = ', fortified = true, training = "elite"'
    units = guards(2) + host(5, "Brut", more=elites) + host(1, "Cym", more=elites)
    table = war(units, ', forts = ["keep"]', cym=', allies = ["Brut"]')
    inside = shelter.sheltered(table.state, table.game.tables, "0305")
    assert sorted(id for id, fort in inside.items() if not fort) == ["brut-guards-2", "cym-host-1"]


def test_the_best_fortification_is_the_best_as_it_now_stands():
    """E-R-144, E-R-148: breaches leave the Keep at +0, so the Palisade's +2 draws the fire."""
    table = war(engines("artillery", 4))
    forts = [
        {"kind": "keep", "owner": "brut", "breaches": 3},
        {"kind": "palisade", "owner": "brut"},
    ]
    table.edit({"forts.0305": forts})
    table.play("avalon", f"{SIEGE} from week 13", dice=[8, 8, 8, 8])
    (keep,) = table.state.forts["0305"]
    assert (keep.kind, keep.wounds, shelter.defense_of(keep, table.game.tables)) == ("keep", 0, 0)
    assert [(e.fort, e.wounds, e.wounds_left) for e in table.events(Bombarded)] == [
        ("Palisade", 4, 0)
    ]


def test_a_fortification_that_stood_only_by_a_spell_keeps_one_wound():
    """E-R-145."""
    table = war(engines("artillery", 4), ', forts = ["palisade"]')
    enchant(table, "shield_province")
    table.play("avalon", f"{SIEGE} from week 13", dice=[8, 8, 8, 8])
    assert (table.events(Bombarded)[0].wounds_left, table.state.forts["0305"][0].wounds) == (1, 3)


def test_peace_ends_only_the_siege_orders_of_those_who_make_it():
    """E-R-151."""
    table = war(host() + host(2, "Cym"), ", port = true", cym=', allies = ["Avalon"]')
    table.post("cym", SIEGE)
    table.play("avalon", SIEGE)
    table.post("brut", "declare peace with Avalon")
    table.play("avalon", "declare peace with Brut")
    siege = table.state.sieges["0305"]
    assert (siege.besiegers, siege.weeks, table.unit("avalon", "Host 1").tasks) == (["cym"], 26, [])


def test_besiegers_who_are_driven_off_lay_no_siege_that_week():
    """E-SUP-30, E-SUP-33: the referee gives the battle in the open to the pickets."""
    table = war(host() + host(1, "Brut", name="Pickets"))
    table.begin("avalon", SIEGE)
    table.game.answer("battle", "victory for Brut; leave all in 0305 unhurt")
    table.finish()
    assert table.events(SiegeLaid) == table.events(Thwarted) == []


def test_no_other_spell_puts_a_centre_under_siege():
    """E-SUP-33, E-SPELL-09."""
    table = war("")
    enchant(table, "mist_filled_realm")
    table.step()
    assert "supplies" not in table.told("brut")
