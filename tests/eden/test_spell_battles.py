"""What spells and blessings do in battle, as the battle's report shows it."""

import pytest

from fiefdom.rules.eden.battle.report import BattleTold
from tests.eden.spell_table import Spellbound, unit

SCORES = ("melee", "missile", "defense", "morale", "command")
PLAIN = {"melee": 3, "missile": 1, "defense": 10, "morale": 2, "command": 2}
"""Regulars with bows (E-UNIT-06)."""


def ranks(table):
    return {rank.realm: rank for rank in table.events(BattleTold)[0].ranks}


def changes(rank, base=PLAIN):
    return {s: change for s in SCORES if (change := getattr(rank, s) - base[s])}


def battle(spell, dice=None, ours=None, theirs=None, **more):
    """Brill's Foot meets Avalon's in the open at 0303, in week 1."""
    sides = (("Avalon", ours), ("Brill", theirs))
    table = Spellbound(*(unit(r, "0303", bows=True, **parts or {}) for r, parts in sides), **more)
    return table.cast(spell, dice=dice)


@pytest.mark.parametrize(
    ("spell", "friend", "foe"),
    [
        ("cast wall of breezes", {"missile": 2}, {}),
        ("cast instill courage on Foot 1", {"morale": 4}, {}),
        ("cast instill hope on Foot 1", {"melee": 1, "missile": 1, "morale": 2}, {}),
        ("cast instill emotions of loyalty on Foot 1", {"command": 4}, {}),
        ("cast instill rage in Foot 1", {"melee": 2, "defense": -1}, {}),
        ("cast benign aura", {"morale": 1}, {"command": -1}),
        (
            "cast hallowed province",
            {"morale": 1},
            {"melee": -1, "missile": -1, "morale": -1, "command": -1},
        ),
        (
            "cast shield province",
            {"melee": 1, "morale": 4, "command": 2},
            {"morale": -2, "command": -2},
        ),
        ("sacrifice 20000", {"melee": 1}, {}),
        ("cast mist", {}, {"melee": -1, "missile": -4}),
        (
            "cast furious wind on 0303",
            {"missile": -8, "command": -2},
            {"missile": -8, "command": -2},
        ),
    ],
)
def test_a_spell_changes_the_scores_of_a_battle(spell, friend, foe):
    """E-SPELL-05, E-SPELL-06, E-SPELL-12, E-SPELL-16, E-SPELL-19, E-SPELL-21, E-SPELL-28, E-SUP-16,
    E-SUP-21, E-SUP-22. Avalon's church, of a god of war, gives Morale +1 besides."""
    fought = ranks(battle(spell))
    assert changes(fought["Avalon"], PLAIN | {"morale": 3}) == friend
    assert changes(fought["Brill"]) == foe


@pytest.mark.parametrize(("energy", "melee"), [("positive", 0), ("negative", 4)])
def test_hallowed_ground_weakens_or_strengthens_the_undead(energy, melee):
    """E-SPELL-16: Irregulars have Melee +2."""
    skeletons = {"training": "irregular", "undead": True}
    table = battle(f"cast hallowed province at 0303 with {energy} energy", ours=skeletons)
    assert ranks(table)["Avalon"].melee == melee


def test_furious_wind_batters_fliers():
    """E-SPELL-28, E-SUP-22: Aerial Regulars have Melee +3 and Defense 12."""
    rank = ranks(battle("cast furious wind on 0303", theirs={"type": "aerial"}))["Brill"]
    assert (rank.melee, rank.defense) == (-1, 8)


def test_thorns_spoil_a_formation():
    """E-SPELL-25, E-SUP-22: no +1 to attacks, Command -4, and an attack before round 1."""
    table = Spellbound(unit("Avalon", "0303"), unit("Brill", "0304", count=4))
    orders = 'form cohort "First" from 4 Foot\nmove First to 0303 from week 3'
    table.cast("cast forest of thorns", orders, [1] * 4)
    assert (ranks(table)["Brill"].melee, ranks(table)["Brill"].command) == (3, -2)
    assert table.events(BattleTold)[0].rounds[0].number == 0


def test_an_emotion_ends_with_the_first_battle_or_the_season():
    """E-SPELL-06."""
    knights = unit("Avalon", "0303", training="elite", type="cavalry", armour="heavy", count=4)
    table = Spellbound(knights, unit("Brill", "0303"), unit("Brill", "0304"))
    table.cast("cast instill rage on 4 Foot", "move Foot 2 to 0303 from week 9")
    told = table.events(BattleTold)
    assert [{r.melee for r in b.ranks if r.realm == "Avalon"} for b in told] == [{10}, {8}]
    table.cast("cast instill hope on all in 0303")
    assert {each.emotion for each in table.state.units.values()} == {None}


def test_living_on_the_bounty_of_heaven_lowers_morale():
    """E-SPELL-14: the stores last 8 weeks."""

    def penalties(week):
        table = Spellbound(unit("Avalon", "0303", fortified=True), unit("Brill", "0303", count=4))
        table.post("brill", "besiege 0303 with all in 0303")
        table.post("avalon", "cast bounty of heaven in week 2")
        table.play("avalon", f"sally Foot 1 in week {week}")
        return table.terms("Bounty of Heaven")

    assert not penalties(5)
    assert {amount for _, amount in penalties(11)} == {-1}


def test_shielded_walls_have_a_quarter_more_wounds():
    """E-SPELL-19: a Palisade's 4 become 5."""
    guns = unit("Brill", "0303", subtype="artillery", count=4)
    for spell, stands in (("mist", False), ("shield province", True)):
        table = Spellbound(guns, home=', forts = ["palisade"]')
        table.cast(f"cast {spell}", "besiege 0303 with all in 0303 from week 13", [8] * 4)
        assert bool(table.state.forts.get("0303")) == stands
