"""The common suite, once for each rule set that is registered."""

from fiefdom import rule_sets
from fiefdom.lab.suite import RuleSetSuite

for name in rule_sets():
    globals()[f"Test{name.title()}"] = type(name, (RuleSetSuite,), {"rule_set": name})
