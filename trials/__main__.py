"""Runs the trials that are named, or all of them, and prints what each found."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module

# Each is a module here whose `run()` yields, for each thing tried, a sentence and the faults found.
TRIALS = ["crashes", "races", "fuzz", "limits", "secrecy", "mutants", "wheel", "clone"]


def main():
    parser = ArgumentParser(prog="scripts/trial", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(TRIALS))
    names = parser.parse_args().names or TRIALS
    if unknown := [name for name in names if name not in TRIALS]:
        parser.error(f"{unknown[0]} is none of {', '.join(TRIALS)}")
    # Nothing here may touch the games or the settings of whoever runs it.
    for variable in [name for name in os.environ if name.startswith("FIEFDOM_")]:
        del os.environ[variable]
    failed = False
    for name in names:
        for tried, faults in import_module(f"trials.{name}").run():
            print(f"{name}: {tried}", *faults, sep="\n  FAULT ", flush=True)
            failed = failed or bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
