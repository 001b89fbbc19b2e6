"""SIGKILL at random moments. Half are drawn from the whole command, and half from its writing."""

import os
import time
from collections import Counter
from random import Random

from fiefdom import rule_sets
from trials.crashes import scenes

_WRITES = ("INSERT", "UPDATE", "CREATE", "ALTER", "VACUUM")


def _start(scene, cue):
    """Returns once the child has come to a statement that begins with `cue`."""
    reading, writing = os.pipe()
    child = scene.start(lambda sql: sql.startswith(cue) and os.write(writing, b"!"))
    os.close(writing)
    os.read(reading, 1)
    return child, reading


def _lasts(scene, cue):
    child, pipe = _start(scene, cue)
    began = time.perf_counter()
    child.outcome()
    os.close(pipe)
    return time.perf_counter() - began


def killed(scene, runs, chance):
    """The verdict on each kill. A child that finishes first is judged, but not counted."""
    spans = {cue: _lasts(scene, cue) for cue in ("", _WRITES)}
    while runs:
        cue = list(spans)[runs % 2]
        child, pipe = _start(scene, cue)
        time.sleep(delay := chance.uniform(0, spans[cue]))
        child.kill()
        outcome = child.outcome()
        os.close(pipe)
        side, faults = scene.judge(outcome)
        if outcome.status is None:
            runs -= 1
        else:
            side, spans[cue] = "finished", delay
        yield side, faults


def trial(store, runs):
    chance, names, told, faults = Random(1), rule_sets(), [], []
    kinds = {
        "resolve": [(scenes.resolving, name) for name in names],
        "import": [(scenes.importing, name) for name in names],
        "undo": [(scenes.undoing, name) for name in names],
        "migration": [(scenes.upgrading, names[0]), (scenes.first_use, None)],
    }
    for kind, staged in kinds.items():
        sides = Counter()
        for at, (stage, name) in enumerate(staged):
            share = len(range(at, runs // len(kinds), len(staged)))
            for side, found in killed(stage(store, name), share, chance):
                sides[side] += 1
                faults += found
        told.append(f"{kind} {sides['before']} before the commit and {sides['after']} after")
    return f"{runs} kills on {store.name}: {'; '.join(told)}", faults
