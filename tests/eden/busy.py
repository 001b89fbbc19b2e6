"""Seasons in which much happens, to be played again with one thing changed."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from msgspec import Struct, structs

from fiefdom import Game
from fiefdom.core import codec
from fiefdom.core.registry import find_rules
from fiefdom.lab.random_play import file_at_random
from fiefdom.lab.scripted import scripted_game
from fiefdom.lab.suite import read_programme

_HERE = Path(__file__).parent
CROWDED = (_HERE / "crowded.toml").read_text("utf-8")


class Eve(Struct):
    """A game on the eve of a season, with its orders filed."""

    game: Game

    def again(self, change=None, filings=None):
        """A copy, in whose state `change` has altered something that no event tells of."""
        game, step = self.game, self.game.next_step
        state = codec.copy(game.state)
        if change:
            change(state)
        start = structs.replace(game.head, kind="start", state=codec.copy(state), events=[])
        filed = list(self.filings if filings is None else filings)
        return Game(game.rules, [start], game.secrets, {step: filed})

    @property
    def filings(self):
        return self.game.filings.get(self.game.next_step, [])


def _eves(game):
    for before, after in pairwise(game.history):
        if after.kind == "step":
            filings = {after.step: game.filings.get(after.step, [])}
            yield Eve(Game(game.rules, [before], game.secrets, filings))


def random_eves(seed, setup=CROWDED, seasons=3, after=0):
    """The stewards play alone for `after` seasons. Then random orders join or replace theirs."""
    game, chance = Game.new("eden", seed=seed, setup=setup), Random(seed)
    game.play(after)
    for _ in range(seasons):
        file_at_random(game, chance, with_stewards=bool(after) or seed % 2 == 0, most=15)
        game.resolve(defaults=True)
    return list(_eves(game))[after:]


@cache
def busy_eves():
    """From the crowded set-up, and from the sample campaign once its realms have met."""
    return [*random_eves(0), *random_eves(1), *random_eves(2, None, seasons=1, after=7)]


@cache
def scripted_eves():
    scripts = read_programme((_HERE / "programme.toml").read_text("utf-8")).scripts
    return [eve for s in scripts for eve in _eves(scripted_game(find_rules("eden"), s, 0))]


def played(game):
    game.resolve(defaults=True)
    return game
