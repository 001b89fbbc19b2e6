"""Valid games to begin from, and what is asked of a game once it has taken something in."""

import tomllib
from copy import deepcopy
from functools import cache
from pathlib import Path
from random import Random

from fiefdom import Game, report
from fiefdom.core.archive import pack, unpack_revision
from fiefdom.core.registry import find_rules
from fiefdom.lab.random_play import answer_at_random, file_at_random
from fiefdom.reports import FORMATS
from trials.fuzz.cases import untimed

ROOT = Path(__file__).parents[2]
RULES = ["borgherre", "crown", "eden"]
_CROWDED = {"crown": "examples/trolls/setup.toml"}
_STEPS = {"borgherre": 9, "crown": 5, "eden": 2}


def crowded(rules):
    """A small set-up in which much can happen."""
    return (ROOT / _CROWDED.get(rules, f"tests/{rules}/crowded.toml")).read_text("utf-8")


@cache
def setups(rules):
    programme = ROOT / f"tests/{rules}/programme.toml"
    scripts = tomllib.loads(programme.read_text("utf-8"))["scripts"] if programme.exists() else []
    sample = find_rules(rules).folder.glob("world/sample.toml")
    texts = [crowded(rules)] * 5 + [script["setup"] for script in scripts]
    return [tomllib.loads(text) for text in texts + [file.read_text("utf-8") for file in sample]]


@cache
@untimed()
def _positions(rules):
    game, chance, positions = Game.new(rules, seed=1, setup=crowded(rules)), Random(1), []
    for _ in range(_STEPS[rules]):
        positions.append(fork(game))
        file_at_random(game, chance, with_stewards=True, most=6)
        game.resolve()
        while game.waiting:
            positions.append(fork(game))
            answer_at_random(game, game.questions[0], chance)
    return [*positions, game]


def fork(game):
    """Revisions never change, so two games can share them."""
    filings = {step: list(each) for step, each in game.filings.items()}
    return Game(game.rules, list(game.history), deepcopy(game.secrets), filings)


def some_game(rules, chance, *, waiting=False, early=False):
    fitting = [game for game in _positions(rules) if game.waiting == waiting]
    return fork(chance.choice(fitting[:3] if early else fitting))


def prove(game, chance, *, turns=0):
    """It plays a step or some turns, stays sound, can be reported, and can be stored."""
    if turns:
        game.play(turns)
    else:
        game.resolve(defaults=True, stewards=["referee"])
    faults = game.rules.faults(game.state, game.tables)
    assert not faults, f"Unsound: {game.rules.wording('en')(faults[0])}"
    for seat in ("referee", chance.choice([*game.seats, None])):
        format, lang = chance.choice(list(FORMATS)), chance.choice(game.rules.languages)
        report(game, seat, format=format, lang=lang).encode()
    for filing in game.filings.get(game.head.step, []):
        pack(game.rules, filing)
    assert unpack_revision(game.rules, pack(game.rules, game.head)).state == game.state
