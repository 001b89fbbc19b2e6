"""The rule text's own tables, cell by cell, as a season charges them."""

import pytest

from tests.eden.table import Table

SIZES = [
    "thorpe",
    "hamlet",
    "village",
    "small_town",
    "large_town",
    "small_city",
    "large_city",
    "metropolis",
]
BANK = 9_000_000


def many(*realms):
    """A game of realms R0, R1 and so on. Each is its traits, and the sizes of its centres."""
    listed, centres = [], []
    for n, (traits, sizes) in enumerate(realms):
        hexes = [f"{column + 1:02}{2 * n + 1:02}" for column in range(len(sizes))]
        listed.append(f'{{name = "R{n}", capital = "{hexes[0]}", bank = {BANK}, {traits}}}')
        centres += (
            f'{{hex = "{hex}", owner = "R{n}", size = "{size}", garrison = false}}'
            for hex, size in zip(hexes, sizes, strict=True)
        )
    rows = f"{'P' * max(len(sizes) for _, sizes in realms)}\n" * 2 * len(realms)
    return Table(
        f'map = """\n{rows}"""\nrealms = [{",".join(listed)}]\ncentres = [{",".join(centres)}]'
    )


def charged(table, rule):
    return [-table.change(f"r{n}", rule) for n in range(len(table.state.realms))]


def each_size(traits, verb, sizes=SIZES):
    table = many(*((traits, [size]) for size in sizes))
    for n, size in enumerate(sizes):
        if (verb, size) != ("upgrade", "metropolis"):
            table.post(f"r{n}", f"{verb} capital")
    table.step()
    return table


@pytest.mark.parametrize(
    ("traits", "upkeep", "upgrades"),
    [
        (
            'civilisation = "cultured"',
            [100, 150, 225, 1000, 1500, 2000, 3600, 5500],
            [750, 1000, 5000, 20_000, 70_000, 400_000, 500_000, 0],
        ),
        (
            'civilisation = "barbaric"',
            [100, 150, 225, 1000, 1875, 2500, 4500, 6875],
            [750, 1000, 5000, 20_000, 87_500, 500_000, 625_000, 0],
        ),
        (
            'civilisation = "civilized"',
            [100, 150, 225, 1000, 1500, 2000, 3600, 5500],
            [1500, 2000, 10_000, 40_000, 70_000, 400_000, 500_000, 0],
        ),
        (
            'government = "noble"',
            [100, 150, 225, 1000, 1500, 2000, 3600, 5500],
            [563, 750, 3750, 15_000, 52_500, 300_000, 375_000, 0],
        ),
    ],
)
def test_centres(traits, upkeep, upgrades):
    """E-UPK-01 E-RLM-16 E-REALM-12 E-REALM-14 E-REALM-18"""
    table = each_size(traits, "upgrade")
    assert charged(table, "E-UPK-01") == upkeep
    assert charged(table, "E-RLM-15") == upgrades
    assert [centre.size for centre in table.state.centres.values()] == [*SIZES[1:], "metropolis"]


def test_garrisons():
    """E-RLM-12 E-R-13"""
    table = each_size("army = false", "garrison")
    halves = [375, 500, 2500, 10_000, 35_000, 200_000, 250_000, 250_000]
    assert charged(table, "E-RLM-12") == halves
    table.step()
    assert charged(table, "E-UPK-01") == [125, 188, 282, 1250, 1875, 2500, 4500, 6875]


@pytest.mark.parametrize(
    ("style", "rule", "rates"),
    [
        ("despot", "E-UPK-02", [0, 11, 11, 19, 19, 19, 25, 25, 30, 35, 40, 70]),
        ("warlord", "E-UPK-03", [0, 7, 7, 13, 13, 13, 17, 17, 20, 25, 30, 70]),
        ("noble", "E-UPK-04", [0, 4, 4, 8, 8, 8, 12, 12, 16, 20, 24, 80]),
        ("neutral", "E-UPK-05", [0, 3, 3, 7, 7, 7, 12, 12, 18, 25, 29, 80]),
        ("none", "E-REALM-22", [0] * 12),
    ],
)
def test_governments(style, rule, rates):
    """E-UPK-02 E-UPK-03 E-UPK-04 E-UPK-05 E-REALM-15 E-REALM-17 E-REALM-22 E-R-01"""
    counts = [*range(1, 12), 26]
    table = many(*((f'government = "{style}"', ["large_town"] * n) for n in counts))
    table.step()
    each = {"despot": 8750, "warlord": 7700}.get(style, 7000)
    assert charged(table, "E-INC-01") == [-each * n for n in counts]
    owed = [-(-each * n * rate // 100) for n, rate in zip(counts, rates, strict=True)]
    assert charged(table, rule) == owed


@pytest.mark.parametrize("short", [0, 1])
def test_a_despots_guards(short):
    """E-REALM-16"""
    table = many(*(('government = "despot", army = false', [size]) for size in SIZES))
    for n, needed in enumerate([1, 1, 1, 2, 2, 4, 4, 8]):
        guard = {"owner": f"r{n}", "name": "Guard", "design": {"race": "human"}}
        ids = [f"r{n}-guard-{i}" for i in range(needed - short)]
        if ids:
            table.edit(
                {f"units.{id}": guard | {"id": id, "hex": f"01{2 * n + 1:02}"} for id in ids}
            )
    table.step()
    assert [centre.size for centre in table.state.centres.values()] == SIZES[: 8 - short]


DESIGNS = {
    "irregular with improvised weapons": 150 - 25,
    "irregular penal": 150 // 2,
    "regular": 250,
    "elite": 400,
    "regular cavalry": 250 * 2,
    "regular aerial": 250 * 3,
    "regular aerial cavalry": 250 * 4,
    "regular orc": 250 * 5,
    "regular with polearms": 250 + 25,
    "regular with bows": 250 + 25,
    "regular with light armour": 250 + 25,
    "regular with medium armour": 250 + 50,
    "regular with heavy armour": 250 + 150,
    "regular with shield": 250 + 25,
    "regular archers with bows": 250 + 25 + 25,
    "regular artillery": 250 + 100,
    "elite combat engineers": 400 + 100,
    "regular combat medics": 250 + 50,
    "regular crusading": 250 + 100,
    "regular garrison": 250 + 200,
    "elite orc mercenary with brave": 400 * 3 // 2,
    "regular scout": 250 + 100,
    "regular with brave": 250 + 50,
    "regular with disciplined": 250 + 50,
    "regular with fast": 250 + 50,
    "regular with mage-trained": 250 + 25,
    "regular cavalry with mount attack": 250 * 2 + 75,
    "regular with skilled defender": 250 + 50,
    "elite with unbreakable": 400 + 50,
    "regular with shield and shield wall": 250 + 25 + 50,
    "regular with terrain fighter in woods": 250 + 25,
}


def test_every_part_of_a_unit_has_its_price():
    """E-REG-08 E-REG-20 E-UNIT-03"""
    table = Table("""
        turn = 2
        realms = [{name = "Avalon", capital = "0303", bank = 90000, army = false}]
        centres = [{hex = "0303", size = "metropolis", guilds = {church = 1}}]
    """)
    lines = (f'design "Type {n}x" as {design}' for n, design in enumerate(DESIGNS))
    table.play("avalon", "\n".join(lines))
    bought = (e for e in table.game.head.events if e.rule == "E-REG-08" and e.workings)
    assert dict(zip(DESIGNS, (e.workings[-1].total for e in bought), strict=True)) == DESIGNS
