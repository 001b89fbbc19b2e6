"""What the regent tells the newspaper, and the names that it gives."""

from random import Random
from typing import Literal

from fiefdom.core import codec
from fiefdom.core.tables import Section
from fiefdom.rules.eden.state import Realm
from fiefdom.rules.eden.steward.character import HABITS, read

Occasion = Literal["war", "peace", "treaty", "alliance", "building", "annexing"]
Lines = dict[str, list[str]]


class _Sayings(Section, frozen=True):
    quotes: dict[Occasion, Lines]
    honours: Lines


_SAYINGS = codec.convert(read("sayings.toml"), _Sayings)


def _fitting(lines: Lines, realm: Realm) -> list[str]:
    return [
        line for key in (realm.race, realm.government, "anybody") for line in lines.get(key, ())
    ]


def quote(realm: Realm, occasion: Occasion, chance: Random, them: str = "") -> str:
    """Dealings with another realm always call for one, and other deeds now and then."""
    if not them and chance.random() >= HABITS.talkative:
        return ""
    line = chance.choice(_fitting(_SAYINGS.quotes[occasion], realm))
    return line.format(them=them.replace('"', ""))


def honours(realm: Realm) -> list[str]:
    return _fitting(_SAYINGS.honours, realm)
