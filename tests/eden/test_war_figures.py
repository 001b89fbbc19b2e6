"""The figures of the spell lists and of marching, as games play them."""

import pytest

from fiefdom.rules.eden.marching.events import Marched
from fiefdom.rules.eden.spells.lasting import SpellEnded
from tests.eden.table import Table

SEASON, GUILD_LEVEL, WEEK, FOREVER, GONE = 13, 9, 1, None, "gone"
SHARED = {
    2: ("impenetrable woods", SEASON),
    3: ("wall of breezes", GUILD_LEVEL),
}
LISTS = {
    "wizards": SHARED
    | {
        1: ("border watch", SEASON),
        4: ("instill hope on Foot 1", GONE),
        5: ("teleport on Foot 1 to 0201", GONE),
        6: ("alter terrain to hill", SEASON + 1),  # through the next collection (E-R-160)
        7: ("burning circle", GUILD_LEVEL),
        8: ("hide province", SEASON),
        9: ("portal to 0301", FOREVER),
    },
    "church": {
        1: ("benign aura", GUILD_LEVEL),
        2: ("realm augury for spy", GONE),
        3: ("bounty of heaven", SEASON),
        4: ("divine army", GONE),
        5: ("hallowed province", GUILD_LEVEL),
        6: ("divine guidance on Foot 1 to 0301", GONE),
        7: ("stormlord", GONE),
        8: ("shield province", SEASON),
        9: ("divine wrath on 0501", GONE),
    },
    "druids": SHARED
    | {
        1: ("mist", SEASON),
        4: ("natural army", GONE),
        5: ("forest of thorns", SEASON),
        6: ("army of trees", GONE),
        7: ("stormlord", GONE),
        8: ("furious wind on 0501", WEEK),
        9: ("earth's wrath on 0501", SEASON + 1),
    },
}


@pytest.mark.parametrize("level", range(1, 10))
@pytest.mark.parametrize("guild", LISTS)
def test_each_spell_of_each_list_has_its_price_and_its_time(guild, level):
    """E-SPELL-01 to E-SPELL-29. One that is GONE leaves nothing lying on a province."""
    spell, last_week = LISTS[guild][level]
    domains = ', domains = ["war", "sun"]' if guild == "church" else ""
    table = Table(f"""
        map = "FPPPP"
        realms = [
            {{name = "Avalon", capital = "0101", bank = 99000, army = false, wars = ["Brill"]}},
            {{name = "Brill", capital = "0501", army = false}},
        ]
        centres = [
            {{hex = "0101", size = "small_city", guilds.{guild} = {{level = 9{domains}}}}},
            {{hex = "0301", owner = "Avalon", size = "village"}},
        ]
        units = [{{owner = "Avalon", hex = "0101", name = "Foot"}}]
    """)
    if spell == "bounty of heaven":
        table.edit({"sieges.0101": {"besiegers": ["brill"]}})
    table.play("avalon", f"cast {spell}", dice=[1, 1, 1] if "earth" in spell else None)
    ended = [e.scene.values["n"] for e in table.events(SpellEnded)]
    lying = [each.ends for spells in table.state.enchantments.values() for each in spells]
    assert table.change("avalon", "E-REG-04") == -1000 * level * level
    assert {*ended, *lying} == {last_week} - {GONE}


@pytest.mark.parametrize("value", range(1, 9))
def test_a_hex_costs_two_mp_less_for_each_point_of_the_races_value(value):
    """E-MAR-05, E-RLM-08, E-RLM-10, E-R-34: bare ground, a road and a highway."""
    table = Table(
        """
        map = "PPPP"
        realms = [{name = "Avalon", capital = "0101", bank = 9000, explored = ["0301", "0401"]}]
        units = [{owner = "Avalon", hex = "0101", name = "Horse", type = "cavalry"}]
        """,
        house=f"races.human.plains = {value}",
    )
    table.edit({"land.0301.road": 1, "land.0401.road": 2})
    table.play("avalon", "move Horse 1 to 0401")
    _, effort = table.events(Marched)[0].workings
    bare = 18 - 2 * (value - 1)
    assert [term.amount for term in effort.terms] == [bare, bare - 1, bare - 2]
