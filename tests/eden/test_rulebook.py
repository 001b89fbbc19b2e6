"""The rulebook and its tables."""

import re

from fiefdom.core.registry import find_rules
from fiefdom.core.rulebook import rules_in_force
from tests.shell import run

RULES = find_rules("eden")
BOOK = rules_in_force(RULES, RULES.shipped_tables)
RULE_ID = r"\bE-[A-Z]+-\d+"


def test_every_rule_that_the_code_or_the_book_cites_is_in_the_book():
    sources = [*RULES.folder.rglob("*.py"), *RULES.folder.rglob("*.toml")]
    cited = {id for path in sources for id in re.findall(RULE_ID, path.read_text("utf-8"))}
    assert cited - {rule.id for rule in BOOK} == set()


def test_nothing_of_ours_passes_for_the_rule_texts():
    kinds = {"SUP": {"supplied"}, "R": {"ruling", "option", "referee"}}
    assert [r.id for r in BOOK if r.kind not in kinds.get(r.id.split("-")[1], {"rule"})] == []


def test_every_option_and_every_table_has_its_place():
    explained = {path for rule in BOOK for path in rule.options}
    assert explained == {f"options.{key}" for key in RULES.shipped_tables["options"]}
    assert {name for rule in BOOK for name in rule.tables} == set(RULES.appendix)


def test_house_rules_change_the_text_and_the_tables(tmp_path):
    house = tmp_path / "house.toml"
    house.write_text("economy.base_income = 333\nfortifications.keep.price = 4321\n", "utf-8")
    printed = " ".join(run(["rules", "eden", "--house", house]).stdout.split())
    assert "base income is 333 RP" in printed
    assert "Keep stone 4,321" in printed
