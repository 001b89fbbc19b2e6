from fiefdom import kit


class TestWyrm(kit.RuleSetSuite):
    rule_set = "wyrm"
