"""What the cells of several sheets can name."""

from collections.abc import Callable, Iterable

from fiefdom.core import limits
from fiefdom.core.sheets import Choice, HexLabel, Name, names_of
from fiefdom.core.text import Text, say
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import OCEAN, WILD, title


def listed(what: Text, keys: Callable[[Tables], Iterable[str]]) -> Choice:
    return Choice(what, lambda _, tables: {key: title(key) for key in keys(tables)})


def fixed(what: Text, keys: Iterable[str]) -> Choice:
    return listed(what, lambda _: keys)


HEX = HexLabel(lambda state: state.land)
REALM = Choice(say("realm"), lambda state, _: names_of(state.realms))
SIDE = Choice(say("realm"), lambda state, _: names_of(state.realms) | {WILD: say("The wild")})
RACE = listed(say("race"), lambda tables: tables.races)
TERRAIN = listed(say("terrain"), lambda tables: [OCEAN, *tables.terrains])
LONG_NAME = Name(2 * limits.NAME_LETTERS.most)  # the game adds words and numbers to some
