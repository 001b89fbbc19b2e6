"""The paper's house style for numbers, peoples, rulers and ground."""

from collections.abc import Iterable

from fiefdom.core.text import Words
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden.state import Realm

SEASONS = ("spring", "summer", "autumn", "winter")

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth"
)
_FOLK = {"elf": "elves", "dwarf": "dwarves", "human": "people"}
_RULERS = {"despot": "despot", "warlord": "warlord", "noble": "sovereign"}
_GROUND = {
    "aquatic": "by the water's edge",
    "desert": "among the dunes",
    "forest": "under the trees",
    "hill": "in the hills",
    "marsh": "among the reeds",
    "mountain": "in the high passes",
    "ocean": "on the open sea",
    "plains": "on the open plain",
}


def number(n: int) -> str:
    spelt = _NUMBERS.split()
    return spelt[n] if 0 <= n < len(spelt) else f"{n:,}"


def ordinal(n: int) -> str:
    spelt = _ORDINALS.split()
    if 0 < n <= len(spelt):
        return spelt[n - 1]
    ending = "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{ending}"


def counted(n: int, thing: str) -> str:
    """Nothing is said of none, so that templates which need the count are passed over."""
    return f"{number(n)} {thing}{'s' * (n > 1)}" if n > 0 else ""


def one(thing: str) -> str:
    return f"{'an' if thing[0].lower() in 'aeiou' else 'a'} {thing.lower()}" if thing else ""


def listed(names: Iterable[Words], most: int = 4) -> str:
    named = list(names)
    if len(named) > most:
        named[most - 1 :] = [counted(len(named) - most + 1, "other")]
    return ENGLISH(named)


def folk(realm: Realm) -> str:
    return _FOLK.get(realm.race, f"{realm.race.replace('_', ' ')}s")


def ruler(realm: Realm) -> str:
    return f"the {_RULERS.get(realm.government, 'regent')} of {realm.name}"


def ground(terrain: str) -> str:
    return _GROUND.get(terrain, "in open country")
