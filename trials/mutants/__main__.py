"""Lists the mutants of a sample that the tests do not catch."""

from argparse import ArgumentParser

from trials.mutants import COUNT, RULE_SETS, SEED, summary, trial

parser = ArgumentParser(prog="python -m trials.mutants", description=__doc__)
parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=RULE_SETS)
parser.add_argument("--seed", type=int, default=SEED)
parser.add_argument("--count", type=int, default=COUNT, help="for each rule set")
asked = parser.parse_args()

results = []
for name, size, judged in trial(asked.rules, asked.seed, asked.count):
    results.append((name, size, judged))
    for mutant, verdict in sorted(judged):
        if verdict != "caught":
            print(f"{mutant} ({verdict})", flush=True)
for sentence, faults in summary(results):
    print(sentence, *faults, sep=": ")
