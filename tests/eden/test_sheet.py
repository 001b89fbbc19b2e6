"""The realm sheet, the orders to copy, and the notices."""

import pytest

from fiefdom import Game, report
from fiefdom.core.document import Heading
from fiefdom.core.document import Table as Tabulation
from fiefdom.core.wording import ENGLISH
from fiefdom.reports.layout import cells
from tests.eden.table import PLAINS, Table

TWO = """
realms = [
    {name = "Avalon", capital = "0303", capital_name = "Solarus"},
    {name = "Mordane", capital = "0909", capital_name = "Grimhold", race = "orc"},
]
"""
AT_WAR = TWO.replace('race = "orc"', 'race = "orc", wars = ["Avalon"]')


def blocks(table, seat):
    return list(table.game.rules.sheet(table.game.view(seat), table.game.tables))


def rows(table, seat, *heads):
    """Of the table whose columns begin so."""
    for block in blocks(table, seat):
        if isinstance(block, Tabulation):
            columns, *body = cells(block, ENGLISH)
            if columns[: len(heads)] == list(heads):
                return body
    return []


def own_sheet(table, seat):
    return " ".join(report(table.game, seat, sheet=True).split())


def notices(table, seat):
    return list(map(ENGLISH, table.game.rules.notices(table.game.view(seat), table.game.tables)))


def template(game, seat):
    view = game.view(seat)
    scribe = game.rules.scribe(view, ENGLISH)
    return [scribe.write(order) for order in game.rules.template(view, game.tables)]


def test_a_players_own_realm_comes_first_and_prints_alone():
    table = Table(TWO)
    top = [ENGLISH(b.text) for b in blocks(table, "avalon") if b == Heading(getattr(b, "text", ""))]
    assert top == ["The realm of Avalon", "The realms"]
    assert "Mordane" not in own_sheet(table, "avalon")


def test_the_expected_accounts_are_those_of_the_worked_example():
    """E-TURN-04, E-REALM-29: 9,450 + 1,687 + 337, less 2,200, 804 and 319, and 1,000 banked."""
    table = Table('''
        map = """
        PHF
        PPP
        """
        realms = [{name = "Avalon", capital = "0101", capital_name = "Solarus", civilisation = "civilized", government = "warlord"}]
        centres = [
            {hex = "0201", owner = "Avalon", name = "Tor", size = "village"},
            {hex = "0301", owner = "Avalon", name = "Holt", size = "thorpe"},
        ]
    ''')  # noqa: E501
    assert (
        "9,151 = 1,000 in hand, +11,474 income, -2,200 centres, -804 government, -319 units"
        in own_sheet(table, "avalon")
    )
    capital, village, _ = rows(table, "avalon", "Province", "Terrain")
    assert capital == ["0101 Solarus", "Plains", "Large Town", "9,450", "1,875", "87,500"]
    assert village == ["0201 Tor", "Hill", "Village", "1,687", "225", "10,000"]
    assert "0201: 10,000 = 5,000 Village, x2 Civilized" in own_sheet(table, "avalon")
    assert rows(table, "referee", "Realm", "Treasury")[0][:3] == ["Avalon", "1,000", "8,151"]


def test_like_units_share_a_row():
    """E-REALM-05."""
    table = Table(TWO + 'units = [{owner = "Avalon", hex = "0303", name = "Spears", count = 100}]')
    table.edit({"units.avalon-spears-7.wounds": 1})
    assert [row[1:4] for row in rows(table, "avalon", "Where", "Count")] == [
        ["99", "Spears 1 to 6, 8 to 100", "2 of 2"],
        ["1", "Spears 7", "1 of 2"],
    ]
    assert "use 100 of your unit cap of 24" in own_sheet(table, "avalon")
    assert rows(table, "avalon", "Upkeep")[-1][:2] == ["100 Spears at 63", "6,300"]


def test_it_shows_formations_and_what_units_have_left_to_do():
    table = Table(TWO + 'units = [{owner = "Avalon", hex = "0303", name = "Spears", count = 4}]')
    table.play(
        "avalon",
        'form cohort "Van" from 4 Spears\nmove Van to 0307 from week 13 then stay\n'
        "always stay after victory\nwithdraw at 50% losses",
    )
    ((*_, state, orders),) = rows(table, "avalon", "Where", "Count")
    assert (state, orders) == ("Van", "move to 0307, then stay")
    assert rows(table, "avalon", "Formation") == [["Van", "cohort", "4 of 4", "0"]]
    assert "always stay after victory withdraw at 50% losses" in own_sheet(table, "avalon")


def test_it_prices_the_known_designs():
    """E-UNIT-03: a Regular with light armour and a shield is 250 + 25 + 25."""
    table = Table(TWO)
    assert rows(table, "avalon", "Type")[0][2:] == ["+3", "-", "13", "2", "+2", "+2", "42"]
    name, price, _, upkeep, _ = rows(table, "avalon", "To muster")[0]
    assert (name, price, upkeep) == ("Infantry", "300", "75")


def test_it_shows_guilds_spells_ships_and_spies_reports():
    """E-SPELL-01, E-REG-15."""
    table = Table(
        TWO.replace('"Solarus"', '"Solarus", bank = 50000')
        + """
        rivers = ["0303"]
        centres = [{hex = "0303", port = true, guilds = {wizards = 3}, forts = ["keep"]}]
        ships = [{owner = "Avalon", hex = "0303"}]
        """
    )
    table.play("avalon", "spy on 0909\ncast wall of breezes at 0303 in week 13", dice=[20, 1])
    assert rows(table, "avalon", "Province", "Has")[0][-1] == (
        "garrison, port, wizards' Tower (level 3), Keep"
    )
    assert rows(table, "avalon", "Spell in force") == [
        ["Wall of Breezes", "0303 Solarus", "week 2"]
    ]
    assert ["Wall of Breezes", "0303", "9,000"] in [
        row[:3] for row in rows(table, "avalon", "You can cast")
    ]
    assert rows(table, "avalon", "Where", "Ship")[0][1:5] == ["Transport 1", "2", "1", "0 of 2"]
    assert rows(table, "avalon", "Province", "As of")[0][-1] == (
        "3 Infantry of Mordane, 1 Scouts of Mordane"
    )


def test_it_shows_work_that_takes_a_second_season():
    """E-R-23."""
    table = Table(TWO.replace('"Solarus"', '"Solarus", government = "none"'))
    table.play("avalon", "build thorpe at 0304")
    assert rows(table, "avalon", "Work") == [["founding", "0304", "750", "Summer of year 1"]]
    assert not any(line.startswith("build") for line in template(table.game, "avalon"))


def test_a_rivals_secrets_change_nothing_that_others_are_shown():
    """E-R-59."""
    table = Table(TWO + 'centres = [{hex = "0909", forts = ["keep"]}]')

    def shown():
        seats = "avalon", None
        told = [(blocks(table, seat), notices(table, seat)) for seat in seats]
        return told, template(table.game, "avalon")

    before = shown()
    table.edit(
        {
            "courts.mordane.bank": 77777,
            "courts.mordane.claims": {"0505": 1},
            "works.0909.guilds": {"criminals": {"level": 2}},
            "units.mordane-scouts-1.hex": "0303",
            "units.mordane-scouts-1.hidden": True,
            "units.mordane-infantry-1.wounds": 1,
        }
    )
    assert shown() == before
    assert rows(table, "referee", "Realm", "Treasury")[1][1] == "77,777"
    assert rows(table, "referee", "Realm", "Units")[1][-1] == (
        "criminals' Gang (level 2) in 0909, claims 0505, Scouts hidden in 0303"
    )
    table.edit({"units.mordane-scouts-1.hidden": False})
    assert rows(table, "avalon", "Where", "Realm")[0][:3] == ["0303 Solarus", "Mordane", "1"]


@pytest.mark.parametrize("seat", ["avalon", None])
@pytest.mark.parametrize("is_open", [False, True])
def test_treasuries_are_shown_to_others_only_in_an_open_game(seat, is_open):
    """E-R-59."""
    table = Table(TWO, open_game=is_open)
    assert bool(rows(table, seat, "Realm", "Treasury")) == is_open


@pytest.mark.parametrize("house", ["", "options.one_action_in_all = true"])
def test_every_template_can_be_filed_whole_and_carried_out(house):
    game = Game.new("eden", seed=1, house=f"options.no_random_events = true\n{house}")
    for _ in range(3):
        for seat in [*game.seats, "referee"]:
            lines = template(game, seat)
            receipt = game.file(seat, "\n".join(lines))
            assert (receipt.problems, receipt.warnings) == ([], [])
            assert len(receipt.accepted) == len(lines) > 1
        game.resolve(defaults=True)
        assert [e for e in game.head.events if type(e).__name__ == "OrderFailed"] == []


def test_the_template_annexes_where_a_scout_has_company():
    """E-REG-01."""
    table = Table(TWO)
    table.play("avalon", "move all in 0303 to 0305")
    assert "annex 0305" in template(table.game, "avalon")


def test_a_seat_with_no_land_is_told_to_found_its_realm():
    """E-SUP-06."""
    table = Table(PLAINS + 'realms = [{name = "Avalon", capital = "0303"}, {name = "Newcomer"}]')
    assert notices(table, "referee") == ["Still to be founded: Newcomer."]
    assert "founding your realm" in notices(table, "newcomer")[0]
    (founding,) = template(table.game, "newcomer")
    table.play("newcomer", founding)
    assert notices(table, "newcomer") == notices(table, "referee") == []


def test_the_besieged_are_told_how_long_their_stores_last():
    """E-SUP-33: a siege laid in week 11 has used 3 of 8 weeks' stores."""
    table = Table(
        AT_WAR
        + """units = [
            {owner = "Mordane", hex = "0303", count = 2},
            {owner = "Avalon", hex = "0303", fortified = true},
        ]"""
    )
    table.post("mordane", "besiege with all in 0303 from week 11")
    table.step()
    assert notices(table, "avalon")[0] == "0303 Solarus is besieged. Its stores last 5 more weeks."
    assert "Under siege: 0303 Solarus by Mordane." in table.told()
    assert "stores last" not in table.told("mordane") + table.told()


def test_a_shortfall_is_foreseen():
    """E-R-09: 7,000 and 1,000 banked, against 1,875 and 100 units at 63."""
    table = Table(TWO + 'units = [{owner = "Avalon", hex = "0303", count = 100}]')
    assert "175 RP short" in notices(table, "avalon")[0]
    assert notices(table, "mordane") == []


@pytest.mark.parametrize(
    ("spared", "short"),
    [(False, "0303 Solarus has 1 of 2 and 0304 Holt has 0 of 1."), (True, "Solarus has 1 of 2.")],
)
def test_a_despot_is_warned_of_unguarded_centres(spared, short):
    """E-REALM-16, E-R-22."""
    table = Table(
        TWO.replace('"Solarus"', '"Solarus", government = "despot"')
        + """
        centres = [{hex = "0304", owner = "Avalon", name = "Holt", size = "thorpe"}]
        units = [{owner = "Avalon", hex = "0303"}]
        """,
        thorpes_never_drop=spared,
    )
    assert notices(table, "avalon")[0].endswith(short)
