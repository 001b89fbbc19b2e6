"""Commands that need no stored game, each timed as a whole process."""

import json
import os
import subprocess
import sys

from benchmarks.measuring import FIEFDOM, Cost, Row, cost_of

ATTACKER = "6 infantry with medium armour and shield, 2 archers, 2 cavalry"
DEFENDER = "5 infantry with medium armour and shield, 3 archers, 2 cavalry"
QUICK = (
    "--help",
    "calc crown venture modifier=1",
    "calc borgherre upkeep count=12",
    "calc eden unit training=regular",
)


def battle_forecast():
    armies = f"attacker={ATTACKER}", f"defender={DEFENDER}"
    cost = Cost.median(cost_of("calc", "eden", "forecast", *armies, "runs=1000") for _ in range(3))
    work = "1,000 forecast runs of a 10 against 10 `eden` battle"
    yield Row(work, f"{cost.cpu:.2f} CPU s, with start-up", "1 s", cost.cpu <= 1)


def two_jobs():
    one, two = _simulation(jobs=1), _simulation(jobs=2)
    assert one["results"] == two["results"]
    gain = one["seconds"] / two["seconds"]
    yield Row("`simulate --jobs 2` against `--jobs 1`", f"{gain:.2f}x", "1.7x", gain >= 1.7)


def _simulation(jobs):
    command = [
        *FIEFDOM,
        "simulate",
        "eden",
        "--games=16",
        "--battles=0",
        f"--jobs={jobs}",
        "--json",
    ]
    return json.loads(subprocess.check_output(command, cwd=os.environ["FIEFDOM_HOME"]))


def starting():
    for command in QUICK:
        cost = Cost.median(cost_of(*command.split()) for _ in range(5))
        with_django = _loads_django(command)
        yield Row(
            f"`fiefdom {command}`",
            f"{cost.cpu:.2f} CPU s, {'with' if with_django else 'without'} Django",
            "0.3 s, without Django",
            cost.cpu <= 0.3 and not with_django,
        )


def _loads_django(command):
    traced = [sys.executable, "-X", "importtime", "-m", "fiefdom", *command.split()]
    imports = subprocess.run(traced, capture_output=True, text=True, check=True).stderr
    return "django" in imports.split()
