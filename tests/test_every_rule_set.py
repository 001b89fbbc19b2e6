"""The common suite, once for each rule set that is registered."""

from pathlib import Path

from fiefdom import rule_sets
from fiefdom.lab.suite import RuleSetSuite

for name in rule_sets():
    given = {"rule_set": name}
    for attribute, file in (("crowded_setup", "crowded.toml"), ("programme", "programme.toml")):
        if (path := Path(__file__).parent / name / file).exists():
            given[attribute] = path.read_text("utf-8")
    globals()[f"Test{name.title()}"] = type(name, (RuleSetSuite,), given)
