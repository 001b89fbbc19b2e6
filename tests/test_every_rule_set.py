"""The common suite, once for each rule set that is registered."""

from pathlib import Path

from fiefdom import rule_sets
from fiefdom.lab.suite import RuleSetSuite

for name in rule_sets():
    crowded = Path(__file__).parent / name / "crowded.toml"
    setup = crowded.read_text("utf-8") if crowded.exists() else None
    suite = type(name, (RuleSetSuite,), {"rule_set": name, "crowded_setup": setup})
    globals()[f"Test{name.title()}"] = suite
del suite
