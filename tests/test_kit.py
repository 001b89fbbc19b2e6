"""What the author of a rule set is promised. `.ci/run` installs and plays the example itself."""

import re
from dataclasses import MISSING, fields, replace
from typing import Annotated

import pytest

from fiefdom import Game, Refusal, kit, report
from fiefdom.lab.demo import demo_files
from tests.generated import ROOT
from tests.test_docs import blocks

PAGE, EXAMPLE = ROOT / "docs" / "rule-sets.md", ROOT / "examples" / "wyrm"


def example(*paths):
    return [(EXAMPLE / path).read_text("utf-8") for path in paths]


def test_the_tutorial_shows_the_whole_example_as_it_is():
    *steps, suite = blocks(PAGE, "py")
    assert ["\n\n".join(steps), suite] == example("src/wyrm/__init__.py", "tests/test_suite.py")
    tables = "pyproject.toml", "src/wyrm/tables.toml", "src/wyrm/rulebook.toml"
    assert blocks(PAGE, "toml") == example(*tables)


def test_the_example_imports_only_the_kit():
    (source,) = example("src/wyrm/__init__.py")
    imports = re.findall(r"^(?:from|import) (fiefdom.*)", source, re.M)
    assert {re.sub(r"(\.kit) .*", r"\1", line) for line in imports} == {
        "fiefdom import kit",
        "fiefdom.kit",
    }


def test_the_reference_lists_every_name_in_the_kit():
    table = PAGE.read_text("utf-8").partition("### `fiefdom.kit`")[2]
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", table, re.M)))
    assert sorted(listed) == sorted(name for name in kit.__all__ if hasattr(kit, name))


def test_the_reference_names_exactly_the_required_fields():
    sentence = PAGE.read_text("utf-8").partition("### `RuleSet`")[2].partition("are required")[0]
    required = {f.name for f in fields(kit.RuleSet) if f.default is f.default_factory is MISSING}
    assert set(re.findall(r"`(\w+)`", sentence)) == required


class Wall(kit.Struct):
    height: int = 0
    turn: int = 1


class Build(kit.Order, frozen=True):
    courses: Annotated[int, kit.Number()]
    phrasings = ("build {courses}",)
    rule, example = "", "build 2"


def begin(opening, tables, chance):
    opening.allow_only("seats")
    return Wall()


def resolve(step):
    step.state.height += sum(filed.order.courses for filed in step.orders)
    step.state.turn += 1


@pytest.fixture
def bare(tmp_path):
    """A rule set with nothing but the required fields."""
    return kit.RuleSet(
        name="wall",
        title=kit.say("The Wall"),
        folder=tmp_path,
        state=Wall,
        tables=kit.Section,
        orders=[Build],
        events=[],
        begin=begin,
        resolve=resolve,
        seats=lambda wall: {"mason": "Mason"},
        view=lambda wall, tables, seat: kit.View(wall, seat),
        sheet=lambda view, tables: [kit.Paragraph(f"Height {view.state.height}")],
    )


def test_the_defaults_make_a_playable_game(bare):
    game = Game.new(bare)
    assert game.file("mason", "Build three").orders == ["build 3"]
    game.play(2)
    game.edit({"height": game.state.height + 1}, reason="A gift")
    told = report(game, "mason")
    assert [words for words in ("Turn 2", "Height 4", "build 2") if words not in told] == []
    assert "build 2" not in report(game, "referee")
    assert game.verify() == []


def test_a_chart_needs_only_neighbours(bare):
    heath = kit.Ground("Heath")
    areas = [
        kit.Area("in", "Within", heath, neighbours=["out"], owner="mason"),
        kit.Area("out", "Beyond", heath, neighbours=["in"]),
    ]
    chart = kit.Chart("The Wall", factions=[kit.Faction("mason", "Mason")], areas=areas)
    files = dict(demo_files(replace(bare, chart=lambda view, tables: chart)))
    assert b"Beyond" in files["map-public.svg"]


def test_what_a_rule_set_cannot_use_is_refused(bare):
    with pytest.raises(Refusal, match='no use for "setup"'):
        Game.new(bare, setup="height = 3")


@pytest.mark.parametrize("id", ["referee", "public", ""])
def test_a_seat_cannot_take_a_reserved_id(bare, id):
    with pytest.raises(Refusal, match="cannot be called"):
        Game.new(replace(bare, seats=lambda wall: {id: id.title()}))
