"""A pytest plugin, run in the planted copy, that sets the tests on one mutant after another.

It runs every test once to learn which mutants each could notice, and then forks for each mutant.
"""

import gc
import json
import os
import re
import signal
import time
from collections import defaultdict
from functools import _lru_cache_wrapper
from itertools import pairwise
from pathlib import Path

import fiefdom
from trials.mutants import switch

PATIENCE = 6
"""CPU seconds of tests for one mutant, after which it counts as a survivor."""


def pytest_runtestloop(session):
    assert Path(fiefdom.__file__).is_relative_to(Path.cwd()), "The copy is not what was imported."
    costs, reaching = _survey(session.items)
    _forget_results()
    gc.freeze()
    for key, place in json.loads(switch.QUARRY.read_text()).items():
        tests = _likeliest(reaching[key], place, costs)
        catcher = _first_to_fail(tests, costs, key)
        # The same run must pass without the mutant, or one test may only have upset the next.
        if catcher and not _first_to_fail(tests[: tests.index(catcher) + 1], costs, ""):
            verdict = "caught"
        elif len(tests) < len(reaching[key]):
            verdict = "outlasted the tests tried"
        else:
            verdict = "survived" if tests else "made no difference in any test"
        with switch.VERDICTS.open("a") as file:
            print(json.dumps([key, verdict, catcher and catcher.nodeid]), file=file)
    return True


def _passes(test, following):
    failed = test.session.testsfailed
    test.ihook.pytest_runtest_protocol(item=test, nextitem=following)
    return test.session.testsfailed == failed


def _survey(tests):
    """The CPU time of each test that passes with no mutant on, and those that reach each mutant."""
    costs, reaching = {}, defaultdict(list)
    for test, following in pairwise([*tests, None]):
        switch.reached.clear()
        start = time.process_time()
        if _passes(test, following):
            costs[test] = time.process_time() - start
            for key in switch.reached:
                reaching[key].append(test)
    return costs, reaching


def _forget_results():
    """A cached result would hide a mutant."""
    for each in gc.get_objects():
        if type(each) is _lru_cache_wrapper and re.match("fiefdom.rules|tests", each.__module__):
            each.cache_clear()


def _likeliest(tests, place, costs):
    """Quick tests first, and sooner if they are named like the mutant's module and function."""

    def stems(text):
        return {word[:4] for word in re.findall("[a-z]{3,}", text)}

    def rank(test):
        in_file, in_name = (len(stems(place) & stems(name)) for name in (test.path.stem, test.name))
        return costs[test] / (1 + 4 * in_file + 4 * in_name)

    spent = 0
    return [test for test in sorted(tests, key=rank) if (spent := spent + costs[test]) < PATIENCE]


def _first_to_fail(tests, costs, key):
    """A test also fails by taking ten times its usual CPU time and two seconds more."""
    progress, telling = os.pipe()
    if not (child := os.fork()):
        passed = False
        try:
            switch.turn_on(key)
            for test, following in pairwise([*tests, None]):
                os.write(telling, b".")
                signal.setitimer(signal.ITIMER_PROF, 10 * costs[test] + 2)
                if not _passes(test, following):
                    break
            else:
                passed = True
        finally:
            os._exit(not passed)
    os.close(telling)
    with os.fdopen(progress, "rb") as pipe:
        begun = len(pipe.read())
    return tests[begun - 1] if os.waitpid(child, 0)[1] else None
