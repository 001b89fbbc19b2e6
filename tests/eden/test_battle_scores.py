"""What adds to a unit's scores in battle, and attacks outside it.

Scores are Melee, Missile, Defense, Morale and Command. A Regular with bows has 3, 1, 10, 2, 2.
"""

import pytest
from msgspec import structs

from fiefdom.core.sums import Sum
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden.battle.hazards import HazardStruck
from fiefdom.rules.eden.tidings import BattleFought
from tests.eden.battlefield import GOR, Battlefield, axes, spears, unit

HOME = GOR | {"owner": "Avalon"}
CHURCH = {"guilds": {"church": {"level": 1}}}


@pytest.mark.parametrize(
    ("design", "scene", "expected"),
    [
        ({}, {"realms": {"Avalon": {"government": "warlord"}}}, (3, 1, 10, 2, 4)),
        ({}, {"realms": {"Avalon": {"government": "none"}}}, (3, 1, 10, 2, 2)),
        ({}, {"realms": {"Avalon": {"government": "none"}}, "centre": HOME}, (3, 1, 10, 4, 2)),
        ({}, {"centre": HOME | CHURCH}, (3, 1, 10, 3, 2)),
        ({}, {"centre": GOR | CHURCH}, (3, 1, 10, 2, 2)),
        ({"fortified": True}, {"centre": HOME}, (3, 1, 10, 3, 3)),
        ({"fortified": True}, {"centre": GOR}, (3, 1, 10, 2, 2)),
        ({"subtype": "garrison"}, {"centre": HOME}, (3, 1, 12, 4, 2)),
        ({"subtype": "garrison"}, {"centre": GOR}, (3, 1, 10, 2, 2)),
        ({"feats": ["terrain_fighter"], "terrain": "hill"}, {"ground": "H"}, (4, 2, 11, 2, 2)),
        ({"feats": ["terrain_fighter"], "terrain": "hill"}, {}, (3, 1, 10, 2, 2)),
        ({"feats": ["unbreakable"], "training": "elite"}, {}, (4, 2, 10, 8, 4)),
    ],
)
def test_realm_place_and_design(design, scene, expected):
    """E-REALM-17, E-REALM-22, E-IMP-04, E-R-31, E-MAR-02, E-UNIT-22, E-UNIT-30, E-UNIT-32."""
    field = Battlefield(spears(bows=True, **design), axes(), **scene)
    field.fight()
    assert field.scores() == expected


@pytest.mark.parametrize(
    ("kind", "count", "ground", "expected"),
    [
        ("cohort", 4, "P", (4, 2, 10, 4, 2)),
        ("company", 9, "P", (5, 3, 10, 5, 2)),
        ("legion", 16, "P", (6, 4, 10, 6, 2)),
        ("legion", 16, "M", (3, 1, 10, 6, 0)),
        ("cohort", 4, "S", (3, 1, 10, 4, 0)),
    ],
)
def test_formations(kind, count, ground, expected):
    """E-REG-07, E-SUP-27, E-R-29: and the battle counts toward a name."""
    field = Battlefield(spears(bows=True, count=count), axes(), ground=ground)
    field.form("avalon", kind)
    field.fight()
    assert field.scores() == expected
    assert field.state.courts["avalon"].formations["host"].battles == 1


@pytest.mark.parametrize(
    ("kind", "count", "foe", "morale"),
    [
        ("cohort", 4, {}, 1),
        ("company", 9, {}, 0),
        ("legion", 16, {}, -2),
        ("legion", 16, {"training": "elite"}, 4),
        ("legion", 16, {"feats": ["brave"]}, 2),
    ],
)
def test_a_named_formation_is_dreaded(kind, count, foe, morale):
    """E-REG-21, E-REG-22, E-R-29, E-UNIT-28."""
    field = Battlefield(spears(bows=True, count=count), axes(**foe))
    field.form("avalon", kind, named=True)
    field.fight()
    assert field.scores("Brule")[3] == morale
    assert kind != "cohort" or field.scores() == (5, 3, 10, 9, 4)


@pytest.mark.parametrize(
    ("emotion", "expected"),
    [
        ("courage", (3, 1, 10, 6, 2)),
        ("hope", (4, 2, 10, 4, 2)),
        ("loyalty", (3, 1, 10, 2, 6)),
        ("rage", (5, 1, 9, 2, 2)),
    ],
)
def test_emotions(emotion, expected):
    """E-SPELL-06, E-SUP-21."""
    field = Battlefield(spears(bows=True), axes())
    field.edit({"units.avalon-spears-1.emotion": emotion})
    field.fight()
    assert field.scores() == expected


@pytest.mark.parametrize(
    ("blessing", "expected"), [("melee", (4, 1, 10, 2, 2)), ("morale", (3, 1, 10, 3, 2))]
)
def test_blessings(blessing, expected):
    """E-SUP-16."""
    field = Battlefield(spears(bows=True), axes())
    field.edit({"courts.avalon.blessing": blessing})
    field.fight()
    assert field.scores() == expected


@pytest.mark.parametrize(
    ("spell", "friend", "foe"),
    [
        ("wall_of_breezes", (3, 3, 10, 2, 2), (3, 1, 10, 2, 2)),
        ("benign_aura", (3, 1, 10, 3, 2), (3, 1, 10, 2, 1)),
        ("hallowed_province", (3, 1, 10, 3, 2), (2, 0, 10, 1, 1)),
        ("shield_province", (3, 1, 10, 6, 4), (3, 1, 10, 0, 0)),
        ("mist_filled_realm", (3, 1, 10, 2, 2), (2, -3, 10, 2, 2)),
        ("furious_wind", (3, -7, 10, 2, 0), (3, -7, 10, 2, 0)),
    ],
)
def test_spells_on_the_battlefield(spell, friend, foe):
    """E-SPELL-05, E-SPELL-12, E-SPELL-16, E-SPELL-19, E-SPELL-21, E-SPELL-28, E-SUP-22."""
    realms = {"Avalon": {"alignment": "good"}, "Brule": {"alignment": "evil"}}
    field = Battlefield(spears(bows=True), axes(bows=True), centre=HOME, realms=realms)
    field.enchant(spell, "avalon")
    field.fight()
    assert (field.scores(), field.scores("Brule")) == (friend, foe)


@pytest.mark.parametrize(
    ("design", "spell", "more", "expected"),
    [
        ({"undead": True}, "hallowed_province", {"energy": "positive"}, (1, None, 10, 0, 0)),
        ({"undead": True}, "hallowed_province", {"energy": "negative"}, (5, None, 10, 4, 4)),
        ({"subtype": "artillery"}, "wall_of_breezes", {}, (3, None, 10, 2, 2)),
        ({"type": "aerial"}, "furious_wind", {}, (-1, None, 8, 4, -2)),
    ],
)
def test_spells_that_single_out_some_units(design, spell, more, expected):
    """E-SPELL-05, E-SPELL-16, E-SPELL-28, E-SUP-21, E-SUP-22."""
    field = Battlefield(spears(**design), axes(), centre=GOR)
    field.enchant(spell, "brule", **more)
    field.fight()
    assert field.scores() == expected


def test_thorns_tear_at_a_formation_before_the_battle():
    """E-SPELL-25, E-SUP-22: at +4, a 6 wounds and a 5 does not."""
    field = Battlefield(spears(count=4), axes(), centre=GOR)
    field.form("avalon", "cohort")
    field.enchant("forest_of_thorns", "brule")
    field.fight([6, 5, 5, 5, 20])
    assert (field.scores(), field.tolls(0)) == ((3, None, 10, 4, -2), [1, 0])


def test_an_enemy_feels_a_secret_modifier_without_learning_its_cause():
    """E-IMP-04, E-R-59."""
    field = Battlefield(spears(), axes(), centre=GOR | CHURCH)
    field.fight()
    assert "Added to Morale for Brule: 1 church" in field.told("brule")
    assert "1 church" not in field.told("avalon")


@pytest.mark.parametrize(
    ("design", "dice", "wounds", "is_shaken"),
    [
        ({}, [2, 9], 1, False),
        ({}, [2, 8], 1, True),
        ({"feats": ["mage_trained"]}, [2, 5], 1, False),
        ({}, [10], 2, False),
    ],
)
def test_the_burning_circle_attacks_those_who_assault(design, dice, wounds, is_shaken):
    """E-SUP-20, E-SPELL-09, E-UNIT-29: +8 against Defense 10, then Morale at DC 11."""
    field = Battlefield(spears(**design), centre=GOR, realms={"Avalon": {"wars": ["Brule"]}})
    field.enchant("burning_circle", "brule")
    field.play("avalon", "assault with Spears 1", dice)
    (hit,) = field.events(HazardStruck)[0].hits
    assert (hit.wounds, hit.is_shaken) == (wounds, is_shaken)
    assert (field.unit("avalon", "Spears 1") is None) == (wounds == 2)


def test_the_report_tells_what_the_scores_cannot_show():
    """E-SUP-25, E-SUP-26, E-SUP-28, E-UNIT-17, E-UNIT-19, E-UNIT-20, E-UNIT-24, E-UNIT-28 to 31."""
    designs = {
        "": {},
        "+2 Melee in round 2; mounts attack at +2": {"type": "cavalry", "feats": ["mount_attack"]},
        "+2 Melee in round 2; fought at -5 from the ground": {"type": "aerial"},
        "+2 Missile at cavalry": {"subtype": "archers", "bows": True},
        "+2 against sworn foes": {"subtype": "slayer", "prey": "orc"},
        "Shield Wall (+2 in melee, +4 if shot)": {"shield": True, "feats": ["shield_wall"]},
        "+4 Morale against fear": {"feats": ["brave"]},
        "fear (-2 to enemy Morale)": {"creature": "monster"},
        "no Morale checks": {"undead": True},
        "nobody minds if they break": {"subtype": "penal"},
        "they tend the wounded": {"subtype": "combat_medics"},
        "they undermine walls": {"subtype": "combat_engineers"},
    }
    host = [
        unit("Avalon", f"Band {'ABCDEFGHIJKL'[n]}", **d) for n, d in enumerate(designs.values())
    ]
    ranks = [rank for rank in Battlefield(*host, axes()).fight().ranks if rank.realm == "Avalon"]
    assert ["; ".join(map(ENGLISH, rank.traits)) for rank in ranks] == list(designs)


def test_the_report_names_the_units_that_a_bonus_is_for():
    """E-MAR-02, E-IMP-04: the church is for all, and Fortified only the Guards."""
    guards = unit("Avalon", "Guards", fortified=True)
    field = Battlefield(spears(), guards, axes(), centre=HOME | CHURCH)
    sums = {ENGLISH(w.label): w.total for w in field.fight().workings if isinstance(w, Sum)}
    assert sums == {
        "Added to Morale for Avalon (Guards 1)": 2,
        "Added to Morale for Avalon (Spears 1)": 1,
        "Added to Command for Avalon (Guards 1)": 1,
    }


def test_the_report_counts_the_wounds_brought_and_the_losses():
    """E-UNIT-01: the Spears, with one Wound left, strike the Axes for one and are killed."""
    field = Battlefield(spears(wounds=1), axes())
    told = field.fight([10, 10, 8, 8, 20, 6])
    assert [rank.wounds for rank in told.ranks] == [1, 2]
    assert [structs.astuple(each) for each in told.losses] == [
        ("Avalon", ["Spears 1"], [], 0, 1),
        ("Brule", [], ["Axes 1"], 1, 0),
    ]
    (news,) = field.events(BattleFought)
    assert (told.ending, news.rounds, news.week, news.winners) == ("rout", 2, 1, ["Brule"])
