"""The seven free actions."""

import pytest

from tests.borgherre.estate import at_the_edge, estate, held, unit, warnings

RIVER = {"rivers": ["Nordmark"]}
ALLIED = [{"regents": ["Astrid", "Sigrid"]}]

# Grant and decree


def test_a_grant_passes_whatever_the_roll():
    """B-ACT-02, B-R-31: DC 10 + 3 + 2."""
    failed, done = at_the_edge(lambda: estate(4), "grant 3 gb and 2 titles to Sigrid", 15)
    for table in (failed, done):
        assert (table.purse("astrid"), table.purse("sigrid")) == ((47, 50), (53, 50))
    assert "somebody takes it badly" in failed.told("astrid")
    assert "B-ACT-02" in estate(4).refusal("astrid", "grant 1 gb to Astrid")


def test_the_referee_says_what_comes_of_a_grant():
    """B-R-31"""
    table = estate(4)
    table.begin("astrid", 'grant 1 title for "the miller"', dice=[1])
    assert table.asked() == {("referee", "outcomes"): "log only"}
    table.game.answer("outcomes", 'narrate "The smith is furious."')
    assert "The smith is furious." in table.told("astrid")
    assert "smith" not in table.told("sigrid")


def test_a_decree_costs_a_bar_and_is_published():
    """B-ACT-08, B-R-08, B-R-31: DC 0 rolls nothing."""
    table = estate(4)
    table.play("astrid", 'decree "No swords at the Thing" in Utvik', dice=[])
    assert table.purse("astrid") == (49, 50)
    assert "Astrid decrees in Utvik: “No swords at the Thing”" in table.told()


def test_the_referee_can_waive_his_calls():
    """B-R-101"""
    table = estate(4)
    table.post("referee", "waive calls on outcomes")
    table.begin("astrid", 'decree "Peace"')
    assert not table.game.waiting


# Build


@pytest.mark.parametrize(
    ("terrain", "price"),
    {
        "plains": 2,
        "forest": 4,
        "hills": 4,
        "desert": 4,
        "low_mountains": 4,
        "swamp": 6,
        "tundra": 6,
        "high_mountains": 8,
        "glacier": 8,
    }.items(),
)
def test_the_price_of_roads(terrain, price):
    """B-ACT-05"""
    table = estate(4, nordmark={"terrain": terrain})
    table.play("astrid", "build roads in Nordmark", dice=[5, 1])
    assert [(project.price, project.paid) for project in table.state.projects] == [(price, 1)]


@pytest.mark.parametrize(("level", "price"), [(0, 10), (1, 10), (2, 8), (3, 8), (4, 5)])
def test_building_is_dearer_in_small_provinces(level, price):
    """B-ACT-04, B-R-02, B-R-04: a stone bridge of 4 + 1 GB, rounded up."""
    table = estate(4, utvik=RIVER | {"level": level})
    table.play("astrid", "build stone bridge from Utvik to Nordmark", dice=[5, 4, 1])
    assert table.state.projects[0].price == price


def test_a_bridge_serves_both_banks_and_is_never_overpaid():
    """B-ACT-03, B-ACT-05, B-R-34"""
    order = "build wooden bridge from Nordmark to Utvik"
    failed, done = at_the_edge(lambda: estate(4, utvik=RIVER), order, 5, then=[3, 6])
    assert (failed.purse("astrid"), failed.state.projects) == ((50, 50), [])
    assert done.purse("astrid") == (47, 50)
    assert done.province("utvik").bridges == {"nordmark": "wooden_bridge"}


def test_a_palace_is_paid_turn_by_turn_as_gold_allows():
    """B-ACT-03, B-ACT-05, B-R-34: 5d6 gives 9."""
    table = estate(4, astrid={"gb": 4})
    table.play("astrid", "build palace in Nordmark", dice=[5, 1, 2, 3, 2, 1, 6])
    assert (table.state.projects[0].paid, table.province("nordmark").works) == (4, [])
    table.edit({"phase": 4, "realms.astrid.gb": 9, "realms.astrid.free_actions": 0})
    table.step(dice=[6])
    assert (table.purse("astrid")[0], table.province("nordmark").works) == (4, ["palace"])
    assert table.state.realms["astrid"].free_actions == 0


def test_work_stands_still_in_a_lost_province():
    """B-R-106"""
    table = estate(4)
    table.play("astrid", "build roads in Utvik", dice=[5, 1])
    table.edit({"phase": 4})
    table.play("referee", "cede Utvik to Sigrid", dice=[])
    assert table.state.projects[0].paid == 1


def test_the_referee_prices_other_works():
    """B-R-34: 4 GB and 50%, and no price is a refusal."""
    order, table = 'build work "Lighthouse" in Utvik', estate(4)
    table.begin("astrid", order)
    table.game.answer("works", "4", dice=[5, 6])
    assert (table.purse("astrid")[0], table.province("utvik").works) == (44, ["Lighthouse"])
    assert estate(4).failure("astrid", order) == "B-R-34"


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("build roads in Nordmark", "has that already"),
        ("build roads in Åsland", "rule or occupy"),
        ("build roads in Utvik", "such terrain"),
        ("build wooden bridge from Nordmark to Åsland", "across a river"),
        ("build stone bridge in Nordmark", "across a river"),
    ],
)
def test_what_cannot_be_built(order, why):
    """B-ACT-05"""
    table = estate(4, nordmark={"roads": True}, utvik={"terrain": "impassable_mountains"})
    assert why in table.refusal("astrid", order)


def test_one_bridge_is_not_begun_from_both_banks():
    """B-R-34"""
    table = estate(4, utvik=RIVER)
    orders = "build stone bridge from Nordmark to Utvik\nbuild wooden bridge from Utvik to Nordmark"
    assert table.failure("astrid", orders, dice=[5, 4, 1]) == "B-ACT-03"


# Finances


def test_gold_becomes_bars_up_to_five_and_the_guilds():
    """B-ACT-06, B-INC-02, B-R-01, B-R-22: 5 + 2 + 1, and the contested guild is left out."""
    guilds = [held("guild", 2), held("guild", 1, "Utvik"), held("guild", 3, "Åsland")]
    table = estate(4, astrid={"gp": 20_500}, holdings=guilds)
    table.edit({"holdings.åsland.0.contested_by": "sigrid"})
    assert "convert 2 GB more" in table.refusal("astrid", "convert 6 gb\nconvert 3 gb")
    assert "whole GB" in table.refusal("astrid", "convert 3000 gp")
    table.play("astrid", "convert 6 gb\nconvert 4,000 gp", dice=[])
    assert (table.purse("astrid"), table.state.realms["astrid"].gp) == ((58, 50), 4500)
    table.until(4)
    assert table.failure("astrid", "convert 3 gb") == "B-INC-02"


def test_bars_become_gold_only_by_house_rule():
    """B-R-22"""
    assert "B-R-22" in estate(4).refusal("astrid", "cash out 2 gb")
    table = estate(4, cash_out=True)
    assert "convert 5 GB more" in table.refusal("astrid", "cash out 6 gb")
    table.play("astrid", "cash out 2 gb")
    assert (table.purse("astrid")[0], table.state.realms["astrid"].gp) == (48, 4000)


def test_a_loan_falls_due_four_turns_later_and_a_shortfall_stays_owed():
    """B-ACT-07, B-R-23: 11 GB and 10% is 13."""
    table = estate(4)
    table.begin("astrid", "borrow 11 gb from Sigrid")
    assert table.asked() == {("sigrid", "proposals"): "decline"}
    table.game.answer("proposals", "lend")
    assert (table.purse("astrid")[0], table.purse("sigrid")[0]) == (61, 39)
    for turn, gb, left, lenders in ((4, 10, 10, 39), (5, 10, 0, 49), (6, 10, 7, 52)):
        table.edit({"turn": turn, "phase": 3, "realms.astrid.gb": gb})
        table.step()
        assert (table.purse("astrid")[0], table.purse("sigrid")[0]) == (left, lenders)
    assert table.state.loans == []


@pytest.mark.parametrize(("answer", "gb"), [("lend", 55), ("decline", 50)])
def test_the_referee_speaks_for_the_moneylenders(answer, gb):
    """B-R-23"""
    table = estate(4)
    table.begin("astrid", "borrow 5 gb")
    assert table.asked() == {("referee", "loans"): "decline"}
    table.game.answer("loans", answer)
    assert table.purse("astrid")[0] == gb


# Muster and disband

UNITS = {
    "artillery": (4, 2, 5),
    "archers": (2, 1, 2),
    "infantry": (2, 1, 1),
    "elite infantry": (4, 2, 3),
    "cavalry": (4, 2, 3),
    "militia": (1, 1, 1),
    "pikemen": (2, 1, 2),
    "mercenary archers": (4, 2, 0),
    "mercenary infantry": (4, 2, 0),
    "mercenary cavalry": (6, 2, 0),
    "mercenary warriors": (3, 1, 0),
    "mercenary pikemen": (4, 2, 0),
    "knights": (6, 2, 4),
    "scouts": (2, 1, 0),
    "levy": (0, 1, 1),
}


@pytest.mark.parametrize("kind", UNITS)
def test_each_units_price_wage_and_least_level(kind):
    """B-ACT-11, B-R-35, B-UNIT-01, B-UNIT-02, B-UNIT-03, B-UNIT-04, B-UNIT-05, B-UNIT-06,
    B-UNIT-07, B-UNIT-08, B-UNIT-09, B-UNIT-10, B-UNIT-11, B-UNIT-12, B-UNIT-13, B-UNIT-14,
    B-UNIT-15
    """
    price, wage, level = UNITS[kind]
    table = estate(4, nordmark={"level": level}, utvik={"level": max(0, level - 1)})
    if level:
        assert f"of level {level}" in table.refusal("astrid", f"muster {kind} in Utvik")
    table.play("astrid", f"muster {kind} in Nordmark", dice=[])
    assert table.purse("astrid") == (50 - price, 50)
    table.edit({"phase": 3})
    table.step()
    assert table.purse("astrid") == (50 - price - wage, 50)


def test_a_province_gives_as_many_units_a_turn_as_its_level():
    """B-ACT-12, B-R-35: mercenaries are exempt, and levies are not."""
    table = estate(4)
    assert "B-ACT-12" in table.refusal("astrid", "muster 2 militia and levy in Utvik")
    assert "1 more" in table.refusal("astrid", "muster militia in Utvik\nmuster 2 archers in Utvik")
    table.play("astrid", "muster 2 militia and 3 mercenary warriors in Utvik")
    table.until(4)
    table.play("astrid", "muster 2 scouts in Utvik")
    assert len(table.units("astrid")) == 7


def test_wilderness_gives_one_unit_of_scouts():
    """B-ACT-12"""
    assert "1 more" in estate(4, utvik={"level": 0}).refusal("astrid", "muster 2 scouts in Utvik")


def test_what_cannot_be_mustered():
    """B-R-35"""
    assert "B-R-35" in estate(4).refusal("astrid", "muster militia in Åsland")
    assert "only from rituals" in estate(4).refusal("astrid", "muster giants in Nordmark")


def test_levies_lower_their_province_once_until_the_last_is_home():
    """B-ACT-13, B-R-29, B-R-35: all five levels count for the order that lowers them."""
    table = estate(4, astrid={"level": 20})
    table.play("astrid", "muster 4 levy and artillery in Nordmark")
    table.until(4)
    table.play("astrid", "disband 3 levy")
    table.until(1)
    assert "realm strength of 6." in table.told("astrid")
    table.edit({"phase": 4, "provinces.nordmark.loyalty": "average"})
    table.play("astrid", "disband Levy 4\nmuster artillery in Nordmark")
    assert "counts its full level again" in table.told("astrid")


@pytest.mark.parametrize(("permanent", "level"), [(True, 1), (False, 2)])
def test_levies_who_all_die(permanent, level):
    """B-R-29"""
    table = estate(
        4,
        units=[unit("knights", "Utvik", None, count=6)],
        levy_loss_permanent=permanent,
        house="units.levy.melee = [0]",
    )
    table.play("astrid", "muster levy in Utvik\nattack the outlaws in Utvik\nwait\nattack in Utvik")
    table.until(8)
    assert table.units("astrid") == []
    assert (table.province("utvik").level, table.province("utvik").levies) == (level, [])


def test_disbanding_is_free_and_certain():
    """B-ACT-09"""
    table = estate(4, nordmark={"castle": 2, "temple": 1}, units=[unit("archers", count=3)])
    orders = "disband 2 archers\ndisband temple in Nordmark\ndisband castle in Nordmark"
    table.play("astrid", orders, dice=[])
    assert "Astrid disbands Archers 1 and Archers 2 in Nordmark" in table.told("astrid")
    assert (len(table.units("astrid")), table.purse("astrid")) == (1, (50, 50))
    assert (table.state.holdings.get("nordmark"), table.province("nordmark").castle) == (None, None)


def test_each_mercenary_unit_is_disbanded_on_its_own_roll():
    """B-ACT-10, B-R-21, B-R-106: DC 5."""
    table = estate(4, units=[unit("merc_archers"), unit("merc_cavalry")])
    table.play("astrid", "disband all +1 rp", dice=[4, 3])
    assert (table.units("astrid"), table.units("outlaws")) == ([], [("merc_cavalry", "nordmark")])
    assert table.purse("astrid") == (50, 48)


# Move troops


@pytest.mark.parametrize(("units", "gb"), [(1, 1), (5, 1), (6, 2)])
def test_a_bar_moves_five_units_two_provinces(units, gb):
    """B-ACT-14, B-R-36"""
    table = estate(
        4,
        units=[unit("infantry", "Utvik", count=units)],
        alliances=ALLIED,
        aasland={"terrain": "glacier"},
    )
    table.play("astrid", "move all to Åsland", dice=[])
    assert table.purse("astrid") == (50 - gb, 50)
    assert table.units("astrid") == [("infantry", "åsland")] * units


def test_troops_keep_to_friendly_and_passable_land():
    """B-ACT-14, B-R-36"""
    table = estate(4, units=[unit("scouts")], utvik={"terrain": "impassable_mountains"})
    assert "declare war" in table.refusal("astrid", "move all to Åsland")
    assert "B-ACT-14" in table.refusal("astrid", "move all to Utvik")


@pytest.mark.parametrize(("terrain_costs", "mp"), [(False, 2), (True, 3)])
def test_troops_take_the_cheapest_way(terrain_costs, mp):
    """B-R-36: over the glacier (4 + 1), or round it by three plains."""
    detour = [
        {"name": "Vest", "level": 1, "ruler": "Astrid", "borders": ["Utvik"]},
        {"name": "Nord", "level": 1, "ruler": "Astrid", "borders": ["Vest", "Åsland"]},
    ]
    table = estate(
        4,
        more=detour,
        nordmark={"terrain": "glacier"},
        units=[unit("infantry", "Utvik")],
        alliances=ALLIED,
        peace_terrain_costs=terrain_costs,
    )
    table.play("astrid", "move all to Åsland")
    assert f"for {mp} MP" in table.told("astrid")


def test_one_order_sends_units_several_ways():
    """B-R-09, B-R-36"""
    table = estate(4, units=[unit("infantry", count=4)], alliances=ALLIED)
    twice = "move Infantry 1 to Utvik also Infantry 1 to Åsland"
    assert "one place only" in table.refusal("astrid", twice)
    assert "so many" in warnings(table, "move 5 infantry to Utvik")[0]
    table.play("astrid", "move 2 infantry to Utvik also 2 infantry to Åsland")
    assert [where for _, where in table.units("astrid")] == ["utvik"] * 2 + ["åsland"] * 2
    assert (table.purse("astrid")[0], table.state.realms["astrid"].free_actions) == (49, 1)


def test_troops_move_home_from_a_strangers_land_but_not_from_an_enemys():
    """B-ACT-14, B-R-113"""
    guests, order = [unit("infantry", "Åsland")], "move all to Nordmark"
    at_war = estate(4, units=guests, wars=[{"attacker": "Astrid", "defender": "Sigrid"}])
    assert "only in a war move" in at_war.refusal("astrid", order)
    at_peace = estate(4, units=guests)
    at_peace.play("astrid", order)
    assert at_peace.units("astrid") == [("infantry", "nordmark")]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("convert 5 gb", "10,000 gp into 5 GB"),
        ("cash out 5 gb", "takes 5 GB from the treasury as 10,000 gp"),
    ],
)
def test_a_conversion_is_told_in_its_direction_and_uses_up_the_limit(order, words):
    """B-ACT-06, B-R-22: 2,000 gp a bar, and five bars a turn."""
    table = estate(4, astrid={"gp": 20_000}, cash_out=True)
    assert "convert 0 GB more" in table.refusal("astrid", f"{order}\nconvert 1 gb")
    table.play("astrid", order)
    assert words in table.told("astrid")
