"""Do the tests bite? Changes the rules at random in a copy of the last commit, and counts how many
of the changes the rule sets' own tests catch. Recorded playthroughs catch nothing here.

A mutant that no test reaches, or that changes nothing, counts as a survivor.
`python -m trials.mutants` lists the survivors, and can draw another sample.
"""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from trials.mutants.population import draw, plant, population
from trials.mutants.switch import QUARRY, VERDICTS

ROOT = Path(__file__).parents[2]
RULE_SETS = ["crown", "borgherre", "eden"]
SEED, COUNT, TARGET = 20, 100, 85


def run():
    yield from summary(trial(RULE_SETS, SEED, COUNT))


def trial(rule_sets, seed, count):
    """For each rule set, how many mutants it has, and the verdict on each one that was drawn."""
    with TemporaryDirectory() as folder:
        copy = Path(folder).resolve()
        archive = subprocess.check_output(["git", "archive", "HEAD"], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=copy, check=True)
        for name in rule_sets:
            mutants = list(population(copy, name))
            tests = [f"tests/{name}", "tests/house"]
            yield name, len(mutants), verdicts(copy, draw(mutants, seed, count), tests)


def verdicts(copy, mutants, tests):
    """By each mutant's description."""
    described = {mutant.key: str(mutant) for mutant in mutants}
    places = {m.key: " ".join([*m.path.with_suffix("").parts[4:], m.function]) for m in mutants}
    plant(copy, mutants)
    (copy / QUARRY).write_text(json.dumps(places))
    (copy / VERDICTS).write_text("")
    options = "-p trials.mutants.hunt -q --tb=no --assert=plain --continue-on-collection-errors"
    options += " -o tmp_path_retention_policy=failed --basetemp=scratch"
    paths = os.pathsep.join(map(str, [copy / "src", copy]))
    hunt = subprocess.run(
        [sys.executable, "-m", "pytest", *options.split(), *tests],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": paths, "PYTHONHASHSEED": "0"},
        capture_output=True,
        text=True,
    )
    lines = [json.loads(line) for line in (copy / VERDICTS).read_text().splitlines()]
    assert len(lines) == len(mutants), hunt.stdout + hunt.stderr
    return [(described[key], verdict) for key, verdict, _ in lines]


def summary(results):
    total = Counter()
    for name, size, judged in results:
        tally = Counter(verdict for _, verdict in judged)
        total += tally
        counts = ", ".join(f"{count} {verdict}" for verdict, count in tally.most_common())
        yield f"{len(judged)} of the {size:,} mutants of {name}: {counts}", []
    share = 100 * total["caught"] / total.total()
    faults = [f"fewer than {TARGET}% were caught"] if share < TARGET else []
    yield f"{total['caught']} of {total.total()} mutants were caught ({share:.1f}%)", faults
