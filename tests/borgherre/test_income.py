"""Phases 1 and 2, and the calculators that share their code."""

from fractions import Fraction

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.core.registry import find_rules
from tests.borgherre.estate import estate, held, rolls, unit
from tests.borgherre.table import Table

RATES = ("light", "moderate", "heavy")
TABLE_T = """
    -      -      d3-2
    d3-2   d3-1   d3
    d3-1   d3     d4
    d3     d4     d4+1
    d4     d4+1   d6+1
    d4+1   d6+1   d8+1
    d6+1   d8+1   d10+1
    d8+1   d10+1  d12+1
    d10+1  d12+1  2d8
    d12+1  2d8    2d8+2
    2d8    2d8+2  2d10+2
"""
TABLE_H = """
    -      -      -      -      -
    d3-2   -      -      -      -
    d2-1   d2     -      -      -
    d2-1   d3     d4     -      -
    d2     d3     d4     d6     -
    d2     d3     d4     d6     -
    d2     d3     2d2    2d3    2d4+1
    d3     d2+1   d4+1   d6+1   2d4+2
"""


def cells(table):
    return [line.split() for line in table.strip().splitlines()]


def lone(level, *, options=None, gb=0, **fields):
    more = "".join(f", {key} = {value!r}" for key, value in fields.items())
    setup = f"""
        regents = [{{name = "Astrid", gb = {gb}}}]
        provinces = [{{name = "Nordmark", level = {level}, ruler = "Astrid"{more}}}]
    """
    return Table(setup, phase=2, max_province_level=10, **(options or {}))


@pytest.mark.parametrize(("level", "gain"), [(3, 3), (7, 7), (20, 7)])
def test_regent_points_are_strength_up_to_the_regents_level(level, gain):
    """B-INC-01, B-R-12: the level caps the gain, and not the store."""
    table = estate(astrid={"level": level})
    table.step()
    assert table.purse("astrid") == (50, 50 + gain)


@pytest.mark.parametrize("level", range(11))
def test_table_t(level):
    """B-INC-03, B-R-05"""
    for rate, cell in zip(RATES, cells(TABLE_T)[level], strict=True):
        table = lone(level, tax=rate)
        table.step()
        assert (rolls(table) or ["-"]) == [cell]


@pytest.mark.parametrize("level", range(11))
def test_table_h(level):
    """B-INC-04, B-R-14, B-R-15: level 0, law and sources give nothing, whatever the tax."""
    row = cells(TABLE_H)[min(level, 7)]
    for size, column in list(enumerate([None, 0, 1, 2, 3, 3, 4, 4, 4, 4, 4]))[: level + 1]:
        table = lone(level, tax="none", guild=size, temple=size, law=size, source=10 - level)
        table.step()
        assert rolls(table) == ([row[column]] * 2 if size else [])


@pytest.mark.parametrize(("negative", "gb"), [(False, 5 + 0 + 1), (True, 5 - 1 + 1)])
def test_a_roll_below_zero(negative, gb):
    """B-R-13: d3-2 twice, on a 1 and a 3."""
    table = lone(1, tax="light", guild=1, gb=5, options={"negative_income": negative})
    table.step(dice=[1, 3])
    assert table.purse("astrid")[0] == gb


def test_negative_income_stops_at_an_empty_treasury():
    """B-R-13, B-R-20"""
    table = lone(0, tax="heavy", options={"negative_income": True})
    table.step(dice=[1])
    assert table.purse("astrid")[0] == 0


def test_dues_abroad_go_by_that_provinces_level():
    """B-INC-04: a temple 3 in level 4 rolls d4."""
    table = estate(2, holdings=[held("temple", 3, "Åsland")], aasland={"tax": "none"})
    table.play("astrid", "tax all none", dice=[4])
    assert (rolls(table), table.purse("astrid")[0], table.purse("sigrid")[0]) == (["d4"], 54, 50)


def test_only_a_provinces_ruler_sets_its_tax():
    """B-R-14"""
    assert "that you rule or occupy" in estate().refusal("astrid", "tax Åsland heavy")
    assert "no province" in estate(
        aasland={"ruler": "Astrid"}, sigrid={"location": "Utvik"}
    ).refusal("sigrid", "tax all heavy")


def test_the_sheet_forecasts_with_the_new_rate():
    """B-R-14: heavy tax at level 5 is d8+1."""
    table = lone(5)
    table.step()
    table.play("astrid", "tax Nordmark heavy")
    assert "a quarter brings 2 to 9 GB" in table.told("astrid")


@pytest.mark.parametrize(("face", "gb"), [(6, 7 - 3), (1, 0)])
def test_each_looting_unit_takes_a_bar_of_the_tax(face, gb):
    """B-R-21"""
    table = estate(
        3,
        astrid={"gb": 0},
        utvik={"ruler": None},
        aasland={"tax": "none"},
        units=[unit("merc_warriors", count=3)],
    )
    table.until(2)
    table.step(dice=[face])
    assert table.purse("astrid")[0] == gb


def calculate(name, **keys):
    rules = find_rules("borgherre")
    return rules.calculators[name](
        {k: str(v) for k, v in keys.items()}, rules.tables_with({})
    ).figures


@pytest.mark.parametrize(
    ("name", "keys", "least", "most", "mean"),
    [
        ("tax", {"province": 5, "rate": "moderate"}, 2, 7, "9/2"),
        ("tax", {"province": 1, "rate": "light"}, 0, 1, "1/3"),
        ("tax", {"province": 10, "rate": "heavy"}, 4, 22, "13"),
        ("tax", {"province": 0, "rate": "light"}, 0, 0, "0"),
        ("tax", {"province": 9, "rate": "none"}, 0, 0, "0"),
        ("dues", {"province": 6, "holding": 6}, 3, 9, "6"),
        ("dues", {"province": 9, "holding": 2}, 2, 3, "5/2"),
        ("dues", {"province": 3, "holding": 0}, 0, 0, "0"),
    ],
)
def test_the_income_calculators(name, keys, least, most, mean):
    """B-INC-03, B-INC-04, B-R-13"""
    assert calculate(name, **keys) == {"min": least, "max": most, "mean": Fraction(mean)}


def test_the_upkeep_calculator():
    """B-UPK-05, B-R-18"""
    bands = [0] * 3 + [1] * 4 + [gb for gb in (2, 3, 4, 5, 6, 7) for _ in range(6)]
    assert [calculate("upkeep", count=count)["gb"] for count in range(43)] == bands


@pytest.mark.parametrize(
    ("keys", "mp", "gb"),
    [
        ({"units": 6, "terrain": "hills", "hostile": "yes"}, 24, 3),
        ({"units": 10, "terrain": "plains"}, 10, 1),
        ({"units": 4, "terrain": "swamp"}, 12, 2),
        ({"units": 3, "terrain": "high_mountains"}, 12, 2),
        ({"units": 3, "terrain": "glacier", "roads": "yes", "hostile": "yes"}, 6, 1),
    ],
)
def test_the_march_calculator(keys, mp, gb):
    """B-WAR-03, B-WAR-04"""
    assert calculate("march", **keys) == {"mp": mp, "gb": gb}


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("tax", {"province": 11, "rate": "light"}),
        ("tax", {"province": 3, "rate": "cruel"}),
        ("dues", {"province": 2, "holding": 3}),
        ("upkeep", {"count": -1}),
        ("march", {"units": 1, "terrain": "impassable_mountains"}),
        ("march", {"units": 1, "terrain": "lava"}),
    ],
)
def test_a_calculator_refuses_what_cannot_be(name, keys):
    with pytest.raises(Refusal):
        calculate(name, **keys)
