"""The Realm actions, and camps on the move."""

import pytest

from fiefdom.core import codec
from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden.tidings import Built, CampsMoved, CentreFounded
from tests.eden.table import Table
from tests.eden.test_income import SHORE, avalon, income
from tests.verdicts import assert_told

RIVER = 'rivers = ["0303"]\n'
NOMADS = 'civilisation = "nomadic"'


def rich(realm="", centre="", more=RIVER, **options):
    return avalon(f"bank = 900000{realm and ', '}{realm}", centre, more, **options)


def price(table, order, rule):
    table.play("avalon", order)
    return -table.change("avalon", rule)


def test_founding_a_thorpe():
    """E-RLM-11 E-REALM-27 E-REALM-28 E-R-15"""
    table = avalon()
    order = 'build thorpe at 0304 "Newhaven" quote "Our fields feed the world"'
    assert price(table, order, "E-RLM-11") == 750
    assert table.change("avalon", "E-INC-01") == 7000
    assert "Avalon founds 0304 Newhaven, a Thorpe" in table.told()
    assert income(table) == 7437
    assert "governed by Avalon" in table.refusal("avalon", "build thorp at 0304")
    assert "not explored" in table.refusal("avalon", "build thorpe at 0808")


def test_a_civilized_thorpe_costs_double_and_is_given_a_name():
    """E-R-06 E-R-24"""
    table = avalon('civilisation = "civilized"', more=SHORE)
    assert price(table, "found a thorpe in 0304 as aquatic", "E-RLM-11") == 1500
    assert table.centre("0304").name
    assert income(table) == 6250 + 546


def rivals(units="", order=("Avalon", "Brute"), traits="", seed=1):
    capitals = {"Avalon": "0303", "Brute": "0305", "Crow": "0909"}
    realms = (f'{{name = "{n}", capital = "{capitals[n]}"{traits}}}' for n in (*order, "Crow"))
    units = units and f'units = [{{owner = "{units}", hex = "0304"}}]'
    return Table(f"realms = [{', '.join(realms)}]\n{units}", seed=seed)


def race_for_0304(table):
    table.post("brute", "build thorpe at 0304")
    table.play("avalon", "build thorpe at 0304")
    return table.centre("0304") and table.centre("0304").owner


def test_rival_foundings():
    """E-R-25"""
    table = rivals("Brute")
    assert race_for_0304(table) == "brute"
    assert table.change("avalon", "E-R-25") == 750
    assert table.bank("avalon") == 1000 + 4325
    assert race_for_0304(rivals("Crow")) is None


def test_a_tie_goes_by_lot_however_the_realms_are_stored():
    """E-R-25"""
    winners = [race_for_0304(rivals(seed=seed)) for seed in range(6)]
    assert set(winners) == {"avalon", "brute"}
    assert winners == [race_for_0304(rivals("", ("Brute", "Avalon"), seed=s)) for s in range(6)]


def test_worked_example_3():
    """E-RLM-15 E-RLM-16 E-IMP-03 E-REALM-14 E-REALM-18 E-R-04"""
    village = 'size = "village", guilds = {church = {domains = ["sun", "law"]}}'
    table = rich('civilisation = "civilized", government = "noble"', village)
    assert price(table, "upgrade Avalon Town", "E-RLM-15") == 7500
    assert "grows into a Small Town" in table.told()
    table.step()
    assert table.change("avalon", "E-UPK-01") == -1250


@pytest.mark.parametrize(
    ("realm", "centre", "rp"),
    [
        ('civilisation = "barbaric"', "port = true", 122_500),
        ('civilisation = "barbaric"', 'size = "small_town"', 25_000),
        ('civilisation = "civilized"', "garrison = false", 70_000),
    ],
)
def test_upgrades_go_by_the_present_size(realm, centre, rp):
    """E-REALM-12 E-RLM-05 E-R-06"""
    assert price(rich(realm, centre), "upgrade centre at 0303", "E-RLM-15") == rp


def test_settlers_and_wrath_change_an_upgrade():
    """E-SUP-14 E-R-04"""
    table = rich(centre="garrison = false")
    wrath = {"cause": "wrath", "upgrade_factor": 2, "collections": 4}
    table.edit({"works.0303.dates": {"settlers": 1}, "works.0303.influences": [wrath]})
    assert price(table, "upgrade 0303", "E-RLM-15") == 105_000


@pytest.mark.parametrize(("lasting", "third"), [(False, 5000), (True, 2500)])
def test_upgrades_on_ruins_are_halved(lasting, third):
    """E-R-39"""
    table = rich(lasting_ruins=lasting)
    table.edit({"ruins.0304": "village"})
    assert price(table, "build thorpe at 0304", "E-RLM-11") == 750
    assert [price(table, "upgrade 0304", "E-RLM-15") for _ in range(3)] == [375, 500, third]


def test_one_upgrade_fills_the_season():
    """E-RLM-15 E-TURN-06"""
    assert "too many" in rich().refusal("avalon", "upgrade 0303\nbuild market at 0303")
    assert "cannot grow" in rich(centre='size = "metropolis"').refusal("avalon", "upgrade 0303")
    assert "next is Small City" in rich().refusal("avalon", "upgrade 0303 to a large city")


def test_with_no_government_full_work_takes_two_seasons():
    """E-REALM-21 E-R-23"""
    table = rich('government = "none"')
    assert price(table, "build thorpe at 0304", "E-RLM-11") == 750
    assert table.centre("0304") is None
    assert "no action left" in table.refusal("avalon", "build market at 0303")
    table.step()
    assert table.centre("0304").size == "thorpe"
    table.play("avalon", "build market at 0303")
    assert table.state.works["0303"].utilities == ["market"]


def test_work_is_lost_with_its_site():
    """E-R-15 E-R-22: a Despot's guards are counted first."""
    table = rich('government = "despot"', more='centres = [{hex = "0304", owner = "Avalon"}]')
    assert price(table, "upgrade 0304", "E-RLM-15") == 750
    assert table.centre("0304") is None
    assert "work on the upgrade at 0304 is lost with its site" in table.told("avalon")


@pytest.mark.parametrize(
    ("size", "rp"), [("village", 2500), ("large_town", 35_000), ("metropolis", 250_000)]
)
def test_a_garrison(size, rp):
    """E-RLM-12 E-R-13"""
    table = rich('civilisation = "civilized"', f'size = "{size}", garrison = false')
    assert price(table, "garrison 0303", "E-RLM-12") == rp
    assert "there already" in table.refusal("avalon", "garrison 0303")


@pytest.mark.parametrize(
    ("centre", "rp"),
    [('size = "village"', 500), ("aquatic = false", 8000), ("aquatic = true", 4000)],
)
def test_a_port(centre, rp):
    """E-RLM-03 E-R-07"""
    table = rich(centre=centre, more=SHORE)
    assert price(table, "build port at 0303", "E-RLM-03") == rp
    assert table.centre("0303").port
    assert [built.what for built in table.events(Built)] == ["port"]


def test_roads_and_highways():
    """E-RLM-07 E-RLM-10 E-R-33: V is 5 for Humans in Hills."""
    table = rich(more=SHORE)
    assert "road in 0304 first" in table.refusal("avalon", "improve road at 0304")
    assert "one hex" in table.refusal("avalon", "build road at 0303 and 0304")
    assert price(table, "build road at 0304", "E-RLM-07") == 400
    assert price(table, "build highway at 0304", "E-RLM-10") == 400
    assert table.state.land["0304"].road == 2
    assert table.game.history[0].state.land["0304"].road == 0
    assert "there already" in table.refusal("avalon", "improve road at 0304")


def test_long_roads():
    """E-R-33"""
    table = rich(long_roads=True)
    assert "touches none" in table.refusal("avalon", "build road through 0302 and 0304")
    assert price(table, "build road through 0302, 0303 and 0304", "E-RLM-07") == 600


def test_fortifications_and_repairs():
    """E-RLM-02 E-IMP-17 E-SUP-11"""
    engineers = '{owner = "Avalon", hex = "0304", training = "elite", subtype = "combat_engineers"}'
    table = rich(more=f"units = [{engineers}]")
    assert price(table, "build walls at 0303\nbuild a hill fort at 0304", "E-RLM-02") == 7200
    assert table.centre("0304") is None
    assert table.failure("avalon", "build keep at 0302") == "E-RLM-02"
    assert table.change("avalon", "E-SUP-11") == -360
    assert "undamaged" in table.refusal("avalon", "repair town wall at 0303")
    table.edit({"forts.0303.0.wounds": 5, "forts.0303.0.breaches": 1})
    assert price(table, "repair town wall at 0303", "E-SUP-11") == 360 + 1500
    assert (table.state.forts["0303"][0].wounds, table.state.forts["0303"][0].breaches) == (0, 0)


def test_guilds_rise_a_level_at_a_time():
    """E-RLM-01 E-RLM-14 E-SUP-07 E-R-62"""
    table = rich()
    assert price(table, "build thieves' guild at 0303\nbuy tower at 0303", "E-RLM-01") == 1000
    twice = "improve wizards' guild at 0303\nimprove tower at 0303"
    assert price(table, twice, "E-RLM-14") == 600 * (9 - 1)
    assert table.state.works["0303"].guilds["wizards"].level == 3
    assert "Tower" not in table.told()
    table.edit({"centres.0303.size": "small_town"})
    assert "Large Town" in table.refusal("avalon", "improve wizards at 0303")


def test_a_sanctuary_costs_half_as_much_again():
    """E-IMP-02 E-IMP-05"""
    table = rich()
    order = "build church at 0303 of War and Death as bleak sanctuary"
    assert price(table, order, "E-RLM-01") == 900
    assert price(table, "improve church at 0303", "E-RLM-14") == 2700
    church = table.state.works["0303"].guilds["church"]
    assert (church.level, church.domains, church.sanctuary) == (2, ["war", "death"], "bleak")


def test_consecrating_a_church_later_saves_nothing():
    """E-IMP-05"""
    table = rich()
    table.play("avalon", "build a church of Healing and the Sun at 0303")
    table.play("avalon", "improve church at 0303\nconsecrate blessed sanctuary at 0303")
    assert table.change("avalon", "E-IMP-05") == -1200
    assert table.state.works["0303"].guilds["church"].sanctuary == "blessed"


@pytest.mark.parametrize(
    ("civilisation", "rp"),
    [("nomadic", 400), ("barbaric", 400), ("cultured", 800), ("civilized", 800)],
)
def test_druid_circles(civilisation, rp):
    """E-IMP-13 E-REALM-10"""
    table = rich(f'civilisation = "{civilisation}"')
    assert price(table, "build druid circle at 0303", "E-RLM-01") == rp


def test_assets_have_three_steps():
    """E-SUP-08 E-IMP-15"""
    table = rich()
    assert price(table, "build farms at 0303\nimprove farms at 0303", "E-SUP-08") == 6000
    assert price(table, "buy farm at 0303", "E-SUP-08") == 6000
    assert income(table) == 9100
    assert "all 3 steps" in table.refusal("avalon", "build farms at 0303")


@pytest.mark.parametrize(("port", "usual", "fair"), [("false", 7700, 9450), ("true", 8400, 11_900)])
def test_a_trade_fair(port, usual, fair):
    """E-SUP-10 E-IMP-16 E-RLM-06"""
    table = rich(centre=f'utilities = ["market"], port = {port}')
    assert price(table, "hold a trade fair at 0303", "E-SUP-10") == 1000
    assert [income(table), income(table)] == [fair, usual]
    assert "Spring of year 2" in table.refusal("avalon", "hold trade fair at 0303")
    table.step()
    table.play("avalon", "hold trade fair at 0303")


@pytest.mark.parametrize(
    ("realm", "centre", "order", "why"),
    [
        ("", "", "build port at 0303", "needs a river"),
        ("", 'size = "hamlet"', "build port at 0303", "Village"),
        ("", "", "build citadel at 0303", "Large City"),
        ("", "", "build farms at 0303", "needs a river"),
        ("", "", "build mine at 0303", "counts as Plains"),
        ("", "", "build market at 0303\nbuild market at 0303", "already ordered"),
        ("", 'size = "hamlet"', "build market at 0303", "Village"),
        ("", "", "build market at 0304", "govern no centre"),
        ("", "", "build road at 0808", "not explored"),
        ("", "", "hold fair at 0303", "Market"),
        ("", "", "build church at 0303", "two domains"),
        ("", "", "build church at 0303 of War and Sun as blessed sanctuary", "Good or Healing"),
        ("", "guilds = {wizards = {}}", "build tower at 0303", "only one"),
        ("", "guilds = {druids = {level = 9}}", "improve circle at 0303", "highest"),
        ("", "", "pitch camp at 0304", "Only nomads"),
        ("", "", "move camp 0303 to 0304", "Only nomads"),
        (NOMADS, "", "build thorpe at 0304", "pitch camp"),
        (NOMADS, "", "build watchtower at 0303", "but druid circles"),
        (NOMADS, "", "build port at 0303", "no port"),
        (NOMADS, "", "garrison 0303", "there already"),
        (NOMADS, "", "move camp 0303 to 0808", "not explored"),
    ],
)
def test_refusals(realm, centre, order, why):
    """E-IMP-01 E-IMP-15 E-IMP-18 E-REALM-10"""
    assert why in rich(realm, centre, more="").refusal("avalon", order)


def test_founding_and_growing_a_camp():
    """E-REALM-06 E-SUP-03"""
    table = rich(f'{NOMADS}, explored = ["0808"]')
    assert price(table, 'pitch camp at 0808 "Horsetail"', "E-SUP-03") == 100
    assert table.events(CentreFounded)[0].size == "Small Camp"
    for rp, produced, upkeep in ((300, 1750, 450), (900, 2625, 675)):
        assert price(table, "upgrade Horsetail", "E-RLM-15") == rp
        assert table.change("avalon", "E-INC-01") == 7000 + produced
        assert table.change("avalon", "E-UPK-01") == -1800 - upkeep


def test_a_camp_moves_with_its_circle():
    """E-REALM-07 E-R-20"""
    table = rich(f'{NOMADS}, explored = ["0808"]', "guilds = {druids = {}}")
    other = next(hex for hex in table.state.centres if hex != "0303")
    post = f"move camp 0303 to 0808\nmove camp at {other} to 0303\nimprove circle at 0808"
    assert not table.game.check("avalon", post).warnings
    table.play("avalon", post)
    assert set(table.state.centres) == {"0303", "0808"}
    assert table.state.realms["avalon"].capital == "0808"
    assert table.state.works["0808"].guilds["druids"].level == 2
    assert set(table.places("avalon").values()) == {"0303"}
    assert len(table.events(CampsMoved)) == 1
    table.edit({"turn": 4})
    assert "Winter" in table.refusal("avalon", f"move camp 0808 to {other}")


def test_two_camps_cannot_move_to_one_hex():
    """E-R-20"""
    table = rivals(traits=f', {NOMADS}, explored = ["0606"]')
    table.post("brute", "move camp 0305 to 0606")
    assert table.failure("avalon", "move camp 0303 to 0606") == "E-R-20"
    assert len(table.events(CampsMoved)) == 1


@pytest.mark.parametrize(
    ("row", "like", "rule"),
    [
        ("fortifications.tower", "keep", "E-RLM-02"),
        ("utilities.temple", "market", "E-SUP-09"),
        ("utilities.wall", "market", "E-SUP-09"),
        ("assets.grove", "farms", "E-SUP-08"),
    ],
)
def test_a_house_rules_building_takes_its_name_from_any_alias(row, like, rule):
    """E-R-62"""
    table = rich(house=f'{row} = {{like = "{like}", price = 1234}}')
    assert price(table, f"build {row.split('.')[1]} at 0303", rule) == 1234
    assert price(table, "build wizards' guild at 0303", "E-RLM-01") == 600


@pytest.mark.parametrize("name", ["market", "farm", "church", "port", "druid_circle"])
def test_house_rules_cannot_give_two_buildings_one_name(name):
    with pytest.raises(Refusal, match="Two things to build"):
        rich(house=f'fortifications.{name} = {{like = "keep"}}')


def test_work_in_its_second_season_leaves_no_action_for_an_order_that_slipped_through():
    """E-R-23: the market is filed first, and then the referee gives the realm unfinished work."""
    table = rich('government = "none"')
    table.play("avalon", "build thorpe at 0304")
    work = codec.plain(table.state.courts["avalon"].projects)
    table.edit({"courts.avalon.projects": []})
    table.post("avalon", "build market at 0303")
    table.edit({"courts.avalon.projects": work})
    table.step()
    assert (len(table.failures()), table.state.works["0303"].utilities) == (1, [])


def founders(units, allies=""):
    return Table(
        f"""
        realms = [
            {{name = "Avalon", capital = "0303", bank = 9000, allies = [{allies}]}},
            {{name = "Brill", capital = "0305", bank = 9000}},
            {{name = "Cairn", capital = "0909"}},
        ]
        units = [{units}]
    """,
        avoid_battles=True,
    )


def test_a_refund_goes_back_to_the_bank_that_it_came_from():
    """E-R-78: with no income, the 750 RP come from the bank, and no tenth of them is lost."""
    banks = []
    for order in ("", "build thorpe at 0304"):
        table = founders('{owner = "Brill", hex = "0304"}')
        table.edit({"works.0303.influences": [{"cause": "blight", "percent": -100}]})
        table.play("avalon", order)
        banks.append(table.bank("avalon"))
    assert (table.centre("0304"), banks[1]) == (None, banks[0])
    assert_told(table, {"750 RP refunded. Foreign troops hold the hex": "avalon"})


def test_a_refund_of_new_rp_is_banked_at_the_usual_loss():
    """E-R-78."""
    idle, thwarted = (founders('{owner = "Brill", hex = "0304"}') for _ in range(2))
    idle.step()
    thwarted.play("avalon", "build thorpe at 0304")
    assert thwarted.bank("avalon") == idle.bank("avalon")


def test_strangers_stop_a_founding_only_if_they_hold_the_hex_alone():
    """E-R-25, E-R-17: with the option, both stand in it to the end."""
    table = founders('{owner = "Brill", hex = "0304"}, {owner = "Avalon", hex = "0304"}')
    table.post("brill", "always avoid battle")
    table.play("avalon", "always avoid battle\nbuild thorpe at 0304")
    assert table.centre("0304").owner == "avalon"


def test_a_founder_with_units_on_the_spot_comes_before_its_ally():
    """E-R-25."""
    for realm in ("Avalon", "Brill"):
        table = founders(f'{{owner = "{realm}", hex = "0304"}}', '"Brill"')
        table.post("brill", "build thorpe at 0304")
        table.play("avalon", "build thorpe at 0304")
        assert table.centre("0304").owner == realm.lower()


def test_a_repair_is_whole_and_only_its_owner_is_told():
    """E-SUP-11."""
    table = rich()
    table.edit({"forts.0303": [{"kind": "keep", "owner": "avalon", "wounds": 4, "breaches": 1}]})
    table.play("avalon", "repair keep at 0303\nbuild farms at 0303")
    (keep,) = table.state.forts["0303"]
    assert (keep.wounds, keep.breaches) == (0, 0)
    assert_told(table, {"is finished. [E-SUP-11]": "avalon", "is finished, to step 1": "avalon"})


def test_work_that_needs_another_season_says_so():
    """E-R-23."""
    table = rich('government = "none"')
    assert "next season's Realm action too" in table.remarks("avalon", "build road at 0304")[0]
    table.play("avalon", "build road at 0304")
    assert_told(table, {"needs another season": "avalon"})


@pytest.mark.parametrize(
    ("aquatic", "hex", "after"),
    [(True, "0203", True), (True, "0303", False), (False, "0203", False)],
)
def test_a_camp_counts_as_aquatic_only_by_choice_and_by_the_ocean(aquatic, hex, after):
    """E-R-24 E-R-77: its place in the order of upkeep goes with it."""
    table = Table(f"""
        map = "~PPP\\n~PPP\\n~PPP"
        realms = [{{name = "Horde", capital = "0202", camp = "0201", {NOMADS}, explored = [303]}}]
        centres = [{{hex = "0202", aquatic = {str(aquatic).lower()}}}]
    """)
    table.edit({"courts.horde.pay_first": ["0201", "0202"]})
    table.play("horde", f"move camp 0202 to {hex}")
    assert table.centre(hex).aquatic == after
    assert table.state.courts["horde"].pay_first == ["0201", hex]


def test_a_sacked_centre_is_no_camp_and_cannot_move():
    """E-REALM-07 E-REALM-08"""
    table = avalon(NOMADS, more='centres = [{hex = "0808", owner = "Avalon", size = "village"}]')
    assert "Only nomads' camps" in table.refusal("avalon", "move camp 0808 to 0302")
