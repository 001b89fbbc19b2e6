"""Upkeep, and what follows when it is not paid."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden.rules import RULES
from tests.eden.table import Table
from tests.eden.test_income import avalon

TABLES = RULES.tables_with({})


def paid(table, rule):
    table.step()
    return -table.change("avalon", rule)


def calc(name, **keys):
    return RULES.calculators[name]({k: str(v) for k, v in keys.items()}, TABLES).figures


@pytest.mark.parametrize(
    ("style", "rates"),
    [
        ("despot", [0, 11, 19, 25, 30, 35, 40, 70]),
        ("warlord", [0, 7, 13, 17, 20, 25, 30, 70]),
        ("noble", [0, 4, 8, 12, 16, 20, 24, 80]),
        ("neutral", [0, 3, 7, 12, 18, 25, 29, 80]),
        ("none", [0] * 8),
    ],
)
def test_government_rates(style, rates):
    """E-UPK-02 E-UPK-03 E-UPK-04 E-UPK-05 E-REALM-22"""
    counts = 1, 3, 4, 8, 9, 10, 11, 99
    assert [calc("government", style=style, provinces=n)["percent"] for n in counts] == rates


@pytest.mark.parametrize(
    ("options", "rp"),
    [({}, 263), ({"flat_government_upkeep": True}, 3), ({"swap_noble_and_neutral": True}, 350)],
)
def test_government_options(options, rp):
    """E-R-01 E-R-02: 3% or 4% of 8,750."""
    village = 'centres = [{hex = "0304", owner = "Avalon", size = "village"}]'
    assert paid(avalon(more=village, **options), "E-UPK-05") == rp


def test_the_other_calculators():
    """E-RLM-16"""
    keys = {"civilisation": "civilized", "government": "noble", "church": "yes", "garrison": "yes"}
    assert calc("upgrade", size="village", **keys) == {"price": 7500}
    sizes = "thorpe", "hamlet", "village", "small_town", "large_town", "small_city", "large_city"
    prices = [calc("upgrade", size=size)["price"] for size in sizes]
    assert prices == [750, 1000, 5000, 20_000, 70_000, 400_000, 500_000]
    assert calc("income", size="village", terrain="forest", race="elf") == {"income": 2000}
    with pytest.raises(Refusal, match="cannot grow"):
        calc("upgrade", size="metropolis")


@pytest.mark.parametrize(
    ("options", "rp"),
    [({}, 2625), ({"multiply_percentages": True}, 2930), ({"no_free_garrison": True}, 2250)],
)
def test_a_centres_surcharges(options, rp):
    """E-REALM-12 E-RLM-05 E-R-04 E-R-13: a Barbaric Large Town with a garrison and a port."""
    assert paid(avalon('civilisation = "barbaric"', "port = true", **options), "E-UPK-01") == rp


def test_improvements_and_fortifications():
    """E-UPK-08 E-SUP-07 E-SUP-11: the Sanctuary adds nothing to 15% of 600 x 9."""
    church = 'guilds = {church = {level = 3, domains = ["death", "war"], sanctuary = "bleak"}}'
    rest = 'assets = {farms = 2}, utilities = ["granary"], forts = ["keep"]'
    table = avalon(centre=f"{church}, {rest}")
    assert paid(table, "E-UPK-08") == 810 + 200 + 25
    assert table.change("avalon", "E-SUP-11") == -150


@pytest.mark.parametrize(
    ("unit", "rp"),
    [
        ('hex = "0303"', 63),
        ('hex = "0303", fortified = true', 57),
        ('hex = "0303", subtype = "garrison"', 57),
        ('hex = "0303", subtype = "garrison", fortified = true', 51),
        ('hex = "0303", subtype = "scout"', 88),
        ('hex = "0304", subtype = "scout"', 0),
        ('hex = "0808", subtype = "scout"', 0),
        ('hex = "0303", creature = "treants"', 250),
    ],
)
def test_a_units_upkeep(unit, rp):
    """E-UPK-06 E-R-44 E-UNIT-22 E-UNIT-26 E-MAR-02"""
    assert paid(avalon(more=f'units = [{{owner = "Avalon", {unit}}}]'), "E-UPK-06") == rp


def pauper(bank, centre='name = "Dust"', village="", **options):
    """A Desert Large Town produces 1,000 and costs 1,875."""
    desert = 'map = """\n' + "DDDD\n" * 4 + '"""'
    return Table(
        f"""{desert}
        realms = [{{name = "Avalon", capital = "0303", bank = {bank}}}]
        centres = [{{hex = "0303", {centre}}}, {village}]""",
        **options,
    )


def test_unpaid_units_disband_the_youngest_first():
    """E-UPK-07 E-R-09: 160 RP are left for units."""
    table = pauper(875 + 160)
    table.edit({"units.avalon-infantry-1.raised": 1, "units.avalon-scouts-1.raised": 1})
    table.edit({"units.avalon-infantry-2.raised": 0, "units.avalon-infantry-3.raised": 0})
    table.step()
    assert set(table.places("avalon")) == {"Infantry 2", "Infantry 3"}
    assert table.bank("avalon") == 10
    assert "cannot pay 169 RP" in table.told("avalon")
    assert "cannot pay" not in table.told()


def test_the_player_may_say_what_is_paid_first():
    """E-R-09"""
    table = pauper(875 + 169)
    table.play("avalon", "pay upkeep first for Scouts 1, Infantry 3 and Dust")
    assert set(table.places("avalon")) == {"Scouts 1", "Infantry 3"}
    table.play("avalon", "pay upkeep as usual")
    assert table.state.courts["avalon"].pay_first == []


def test_an_unpaid_centre_drops_a_step():
    """E-R-09"""
    table = pauper(0)
    table.step()
    assert table.centre("0303").size == "small_town"
    assert len(table.places("avalon")) == 4


def test_an_unpaid_improvement_is_idle():
    """E-R-09: the market gives nothing at the next collection."""
    table = pauper(775, 'utilities = ["market"], forts = ["keep"]')
    table.step()
    assert table.state.forts["0303"][0].is_idle
    table.edit({"courts.avalon.bank": 9000})
    assert [-paid(table, "E-INC-01") for _ in range(2)] == [1000, 1100]
    assert not table.state.forts["0303"][0].is_idle


def test_an_unpaid_government_loses_a_regent_action():
    """E-R-09"""
    table = pauper(2100 - 1250, village='{hex = "0304", owner = "Avalon", size = "village"}')
    table.step()
    assert "38 RP of upkeep for Government. That costs one Standard" in table.told("avalon")


@pytest.mark.parametrize(("answer", "size"), [("waive", "large_town"), ("enforce", "small_town")])
def test_the_referee_may_waive_a_shortfall(answer, size):
    """E-R-09"""
    table = pauper(0)
    table.edit({"reviews": ["unpaid_upkeep"]})
    table.game.resolve()
    assert table.asked() == {("referee", "unpaid_upkeep"): "enforce"}
    table.game.answer(table.game.questions[0].id, answer)
    assert table.centre("0303").size == size


def test_a_guild_closes_in_a_centre_too_small_for_any():
    """E-SUP-07"""
    table = avalon(centre='size = "hamlet", guilds = {wizards = {}, druids = {}}')
    assert paid(table, "E-UPK-08") == 60
    assert list(table.state.works["0303"].guilds) == ["druids"]


@pytest.mark.parametrize(("guards", "size"), [(1, "small_town"), (2, "large_town")])
@pytest.mark.parametrize("never_drop", [False, True])
def test_a_despot_needs_guards(guards, size, never_drop):
    """E-REALM-16 E-R-22"""
    more = f"""
        centres = [{{hex = "0304", owner = "Avalon"}}]
        units = [{{owner = "Avalon", hex = "0303", count = {guards}}}]
    """
    table = avalon('government = "despot"', more=more, thorpes_never_drop=never_drop)
    table.step()
    assert table.centre("0303").size == size
    assert bool(table.centre("0304")) == never_drop
