"""Production, trade and banking."""

import pytest

from fiefdom.rules.eden.economy import links, outlook
from fiefdom.rules.eden.economy.ledger import AccountsDrawnUp, Booked
from tests.eden.table import Table
from tests.verdicts import verdict


def avalon(realm="", centre="", more="", **options):
    """A garrisoned Large Town on Plains, which produces 250 x 4 x 7 = 7,000."""
    realms = f'realms = [{{name = "Avalon", capital = "0303"{realm and ", "}{realm}}}]\n'
    centres = f'centres = [{{hex = "0303", {centre}}}]\n' if centre else ""
    return Table(realms + centres + more, **options)


def income(table, realm="avalon"):
    table.step()
    return table.change(realm, "E-INC-01")


EXAMPLE_1 = '''
map = """
PHP
FPP
"""
realms = [{name = "Avalon", capital = "0101", civilisation = "civilized", government = "warlord", bank = 0}]
centres = [
    {hex = "0201", owner = "Avalon", size = "village"},
    {hex = "0102", owner = "Avalon", size = "thorpe"},
]
'''  # noqa: E501


def test_worked_example_1():
    """E-INC-01 E-INC-02 E-REALM-01 E-REALM-02 E-REALM-14 E-REALM-17 E-REALM-28 E-SUP-01 E-SUP-02
    E-UPK-01 E-UPK-03 E-UPK-06 E-R-01 E-R-05 E-R-42 E-REG-03 E-TURN-04"""
    table = Table(EXAMPLE_1)
    table.step()
    lines = [line.rp for line in table.events(Booked)]
    assert lines == [9450, 337, 1687, 1875, 100, 225, 804, 94, 225]
    assert table.events(AccountsDrawnUp)[0].new == 8151
    assert table.bank("avalon") == 7335
    told = table.told("avalon")
    assert "Avalon collects 11,474 RP" in told
    assert "3,323 = 2,200 centres, +804 government, +319 units" in told
    assert "3 Infantry, at 75 each" in told
    assert "11,474" not in table.told()


def test_the_outlook_works_on_a_view():
    table = Table(EXAMPLE_1)
    accounts = outlook.expected(table.game.view("avalon"), table.game.tables, "avalon")
    assert (accounts.income, accounts.upkeep, accounts.to_spend) == (11474, 3323, 8151)
    assert "leaving about 6,151" in table.remarks("avalon", "build market at 0101")[0]


@pytest.mark.parametrize(
    ("realm", "produced"),
    [
        ('civilisation = "cultured", government = "neutral"', 7000),
        ('civilisation = "barbaric"', 5250),
        ('government = "despot"', 8750),
        ('civilisation = "barbaric", government = "despot"', 7000),
        ('race = "orc"', 3000),
        ('civilisation = "nomadic"', 2 * 250 * 2 * 7),
    ],
)
def test_percentages_are_summed(realm, produced):
    """E-REALM-06 E-REALM-11 E-REALM-13 E-REALM-15 E-REALM-20 E-R-03"""
    assert income(avalon(realm)) == produced


@pytest.mark.parametrize(("letter", "value"), [*zip("ADFHSMP", (7, 1, 4, 5, 2, 2, 7), strict=True)])
def test_each_terrain(letter, value):
    """E-REALM-23"""
    assert income(avalon(more='map = """\n' + f"{letter * 4}\n" * 4 + '"""')) == 1000 * value


def test_lean_centres():
    """E-SUP-04"""
    assert income(avalon(lean_centres=True)) == 250 * 2 * 7


@pytest.mark.parametrize(
    ("centre", "produced"),
    [
        ("assets = {farms = 2, mine = 3}", 8400),
        ('utilities = ["market"]', 7700),
        ('utilities = ["market"], port = true', 8400),
        ("guilds = {druids = {level = 4}}", 7000),
    ],
)
def test_improvements(centre, produced):
    """E-SUP-08 E-SUP-09 E-RLM-06"""
    assert income(avalon(centre=centre)) == produced


@pytest.mark.parametrize(("by_camp", "raised"), [(False, 5250), (True, 6125)])
def test_nomads_druids(by_camp, raised):
    """E-IMP-12 E-R-32: a Grove gives +50%, or +75% as the camp is large."""
    grove = "guilds = {druids = {level = 4}}"
    table = avalon('civilisation = "nomadic"', grove, druids_by_camp_size=by_camp)
    assert income(table) == raised + 3500


def test_influences_are_used_up():
    """E-R-03: percentages stop at -100%, and halvings come after them."""
    table = avalon("bank = 9000")
    wrath = {"cause": "wrath", "factor": "1/2", "collections": 3}
    table.edit({"works.0303.influences": [wrath, {"cause": "plague", "percent": -150}]})
    assert income(table) == 0
    table.edit({"realms.avalon.government": "despot"})
    assert [income(table) for _ in range(3)] == [4375, 4375, 8750]


SHORE = 'map = """\n' + "HHH~\n" * 4 + '"""'


def test_a_shore_may_count_as_aquatic():
    """E-REALM-24 E-R-24"""
    table = avalon(more=SHORE)
    assert "only as Hill" in table.refusal("avalon", "treat 0303 as plains")
    table.post("avalon", "treat 0303 as aquatic")
    assert [income(table), income(table)] == [7000, 7000]
    table.post("avalon", "use 0303 as hills")
    assert income(table) == 5000
    assert "beside the ocean" in avalon().refusal("avalon", "treat 0303 as aquatic")


@pytest.mark.parametrize(("port", "collected"), [("false", 0), ("true", 7000)])
def test_a_besieged_centre_pays_only_through_an_open_port(port, collected):
    """E-R-40"""
    table = Table(f"""
        realms = [{{name = "Avalon", capital = "0303", bank = 5000}},
                  {{name = "Brute", capital = "0909"}}]
        centres = [{{hex = "0303", port = {port}}}]
    """)
    table.edit({"sieges.0303": {"besiegers": ["brute"]}})
    assert income(table) == collected
    assert table.state.works["0303"].produced == 7000
    assert table.change("avalon", "E-UPK-01") == (-2250 if collected else -1875)


def test_a_sacked_centre_yields_half_and_dwindles():
    """E-REALM-08 E-R-21"""
    table = Table("""
        realms = [{name = "Avalon", capital = "0303", civilisation = "nomadic"}]
        centres = [{hex = "0808", owner = "Avalon", size = "hamlet"}]
    """)
    assert "sacked" in table.refusal("avalon", "upgrade 0808")
    assert [income(table) - 7000 for _ in range(3)] == [437, 218, 0]
    assert table.change("avalon", "E-UPK-01") == -1800
    assert table.centre("0808") is None


def colony(roads='["0304", "0305"]', enemy="0909", port="false"):
    return Table(f"""
        roads = {roads}
        realms = [{{name = "Avalon", capital = "0303", wars = ["Brute"]}},
                  {{name = "Brute", capital = "0909"}}]
        centres = [{{hex = "0303", port = {port}}},
                   {{hex = "0306", owner = "Avalon", size = "village", port = {port}}}]
        units = [{{owner = "Brute", hex = "{enemy}", subtype = "scout"}}]
    """)


def test_a_colony_that_is_cut_off():
    """E-REG-25 E-R-26"""
    table = colony(enemy="0305")
    assert links.colonies(table.state, "avalon") == ["0306"]
    assert table.failure("avalon", "upgrade 0306") == "E-REG-25"
    assert table.change("avalon", "E-INC-01") == 7000 + 875


def test_a_hidden_scout_cuts_no_road():
    table = colony(enemy="0305")
    table.edit({"units.brute-infantry-1.hidden": True})
    assert income(table) == 7000 + 1750


def test_a_colony_needs_a_link_to_pass_a_hamlet():
    """E-RLM-09 E-R-26: never linked, it produces in full."""
    table = colony(roads='["0304"]', enemy="0304")
    assert table.failure("avalon", "upgrade 0306") == "E-RLM-09"
    assert table.change("avalon", "E-INC-01") == 7000 + 1750
    table.edit({"centres.0306.size": "thorpe"})
    table.play("avalon", "upgrade 0306")


def test_ports_and_portals_link_a_colony():
    """E-RLM-04 E-R-26"""
    table = colony(enemy="0305", port="true")
    table.edit({"courts.avalon.bank": 9000})
    table.play("avalon", "upgrade 0306")
    table = colony(roads="[]")
    table.edit({"enchantments.0303": [{"spell": "portal", "caster": "avalon", "leads_to": "0306"}]})
    assert links.unlinked(table.state, "avalon") == []


def partners(more):
    return Table(f"""{more}
        realms = [{{name = "Avalon", capital = "0102", treaties = ["Brute"]}},
                  {{name = "Brute", capital = "0402", race = "orc"}}]
    """)


def trade(table):
    table.step()
    return table.change("avalon", "E-REG-27"), table.change("brute", "E-REG-27")


def test_a_treaty_pays_while_the_partners_are_linked():
    """E-REG-27 E-R-11: 15% of 3,000 and of 7,000."""
    table = partners('roads = ["0202", "0302"]')
    assert links.trade_route(table.state, "brute", "avalon") == ["0402", "0302", "0202", "0102"]
    assert links.is_linked_for_plunder(table.state, "avalon", "0402")
    assert trade(table) == (450, 1050)
    table = partners('roads = ["0202"]')
    assert not links.is_linked_for_plunder(table.state, "avalon", "0402")
    assert trade(table) == (0, 0)
    assert "no road or open ports" in " ".join(table.told("avalon").split())


def test_trade_goes_by_water_between_ports():
    """E-RLM-04"""
    ports = 'centres = [{hex = "0102", port = true}, {hex = "0402", port = true}]\n'
    table = partners(ports + 'map = """\nPPPP\nP~~P\n"""')
    assert links.trade_route(table.state, "avalon", "brute")[1:3] == ["0202", "0302"]
    assert trade(table) == (450, 1050)
    assert trade(partners(ports)) == (450, 1050)


@pytest.mark.parametrize(
    ("civilisation", "options", "bank"),
    [
        ("cultured", {}, 1000 + 4325),
        ("cultured", {"loss_on_whole_treasury": True}, 5225),
        ("cultured", {"only_cultured_bank": True}, 1000 + 4325),
        ("barbaric", {"only_cultured_bank": True}, 1000),
    ],
)
def test_banking(civilisation, options, bank):
    """E-REG-03 E-R-08: 7,000 - 1,875 - 319 = 4,806 are unspent."""
    table = avalon(f'civilisation = "{civilisation}"', **options)
    table.play("avalon", "bank income")
    assert table.bank("avalon") == bank


def test_new_rp_are_spent_before_the_bank():
    """E-R-08"""
    table = avalon()
    table.play("avalon", "build market at 0303")
    assert table.bank("avalon") == 1000 + 2525


def test_a_treaty_first_pays_in_the_season_after_it_is_signed():
    """E-R-11"""
    table = partners('roads = ["0202", "0302"]')
    table.edit({"realms.avalon.treaties": {}, "realms.brute.treaties": {}})
    table.post("avalon", "offer trade treaty to Brute")
    table.play("brute", "offer trade treaty to Avalon")
    assert {line.rule for line in table.events(Booked) if line.side == "income"} == {"E-INC-01"}
    assert trade(table) == (450, 1050)


def test_a_season_with_nothing_unspent_banks_only_under_the_option():
    """E-R-08: 10,000 less the upkeep of 1,875 for the town, and less a tenth with the option."""
    for whole, bank in ((False, 8125), (True, 7312)):
        table = avalon("bank = 10000, army = false", loss_on_whole_treasury=whole)
        table.edit({"works.0303.influences": [{"cause": "blight", "percent": -100}]})
        table.step()
        assert table.bank("avalon") == bank
        assert ("ends the season with" in table.told("avalon")) == whole


def test_unspent_rp_are_banked_though_the_realm_cannot_keep_them():
    """E-R-88."""
    table = avalon('bank = 500, civilisation = "barbaric"', only_cultured_bank=True)
    table.step()
    assert (table.bank("avalon"), table.state.courts["avalon"].purse) == (500, 0)


@pytest.mark.parametrize(("hex", "is_cut"), [("0303", False), ("0305", True), ("0306", False)])
def test_enemies_block_a_chain_but_not_at_either_end(hex, is_cut):
    """E-R-79, E-R-26: a colony that is cut is still not one that was never linked."""
    table = Table(f"""
        roads = ["0304", "0305"]
        realms = [
            {{name = "Avalon", capital = "0303", wars = ["Brill"], army = false}},
            {{name = "Brill", capital = "0909"}},
        ]
        centres = [{{hex = "0306", owner = "Avalon", size = "hamlet"}}]
        units = [{{owner = "Brill", hex = "{hex}"}}]
    """)
    assert links.unlinked(table.state, "avalon") == []
    table.step()
    assert table.state.works["0306"].produced == (437 if is_cut else 875)


def test_goods_go_to_sea_only_from_a_port():
    """E-R-80: Avalon has none, though a river joins the capitals."""
    table = Table("""
        rivers = ["0303", "0304", "0305"]
        realms = [{name = "Avalon", capital = "0303"}, {name = "Brill", capital = "0305"}]
        centres = [{hex = "0305", port = true}]
    """)
    assert "No road or pair of open ports" in verdict(table, "avalon", "offer trade to Brill")
