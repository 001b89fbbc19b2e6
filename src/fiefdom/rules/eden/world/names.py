"""Names for places and realms, each in the manner of its people."""

from collections.abc import Iterable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import name_key


class _Tongue(NamedTuple):
    beginnings: str
    places: str
    realms: str


_TONGUES = {
    "human": _Tongue(
        "Alder Ash Bram Cald Carr Dun East Elm Fair Glen Hart Haw High Kings Lang Mar Mill North "
        "Oak Red Rose Stan Thorn Wel West Whit Wil Win",
        "bridge brook bury by combe cross dale field ford gate ham haven ley mere stead ton wick",
        "land mark shire march reach garde vale",
    ),
    "elf": _Tongue(
        "Ael Aer Cael Cel Elar Eth Fael Gal Il Ith Lael Lir Lor Mel Mith Nim Quel Sael Sil Syl "
        "Thal Vael Yl",
        "adrin aith alas amar andel anor aril eth ethil ian indor ion ira ith orien uin wen",
        "anthia arion endor essa oria ovar ythe",
    ),
    "dwarf": _Tongue(
        "Anvil Bar Bol Brun Copper Deep Dol Dur Flint Gim Grim Hammer Iron Kar Khaz Mor Nor Ore "
        "Stone Thar Thrum Tor Vor",
        "ak barak delve dun forge gard grund hall hearth helm hold kar rak vault zad",
        "heim dor crown realm deeps throne",
    ),
    "orc": _Tongue(
        "Azg Blood Bone Drak Gash Ghor Gor Grak Grish Krag Lug Mog Mur Nar Rag Skar Skull Snag "
        "Thok Urg Uz Zog",
        "bad dush fang gash gor grod gul maw mok nak pit rot ruk tusk zug",
        "horde goth mar ash dur waste",
    ),
    "hobgoblin": _Tongue(
        "Dar Dhak Draal Gan Hak Jor Kech Khor Kol Mak Mur Or Rhuk Sar Shar Taar Tesh Tuk Ul Var "
        "Vol Zar",
        "aan akar dhan ek esh gar kai khet kul mesh taal tor uun vek zai",
        "ate akor istra khand ongar ura",
    ),
}
_TRIES = 40


def centre_name(race: str, hex: Hex, taken: Iterable[str]) -> str:
    """The same for the same race and hex, unless that name is among those `taken`."""
    return _unused(place_names(race, hex), {name_key(name) for name in taken})


def place_names(race: str, hex: Hex) -> Iterator[str]:
    tongue = _tongue(race)
    return _coined(tongue.beginnings, tongue.places, Random(f"{race}/{hex}"))


def realm_names(race: str, chance: Random) -> Iterator[str]:
    tongue = _tongue(race)
    return _coined(tongue.beginnings, tongue.realms, chance)


class Namer:
    """Gives out many names, none twice."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(map(name_key, taken))

    def first_of(self, names: Iterable[str]) -> str:
        name = _unused(names, self._taken)
        self._taken.add(name_key(name))
        return name


def _unused(names: Iterable[str], keys: set[str]) -> str:
    return next(name for name in names if name_key(name) not in keys)


def _tongue(race: str) -> _Tongue:
    """A race from house rules borrows one."""
    return _TONGUES.get(race) or Random(race).choice(list(_TONGUES.values()))


def _coined(beginnings: str, endings: str, chance: Random) -> Iterator[str]:
    """Without end: the names grow longer as the short ones are used up."""
    firsts, lasts = beginnings.split(), endings.split()
    for tried in count():
        first, last = chance.choice(firsts), chance.choice(lasts)
        if first[-1] != last[0] and first.lower() != last:
            before = [chance.choice(firsts) for _ in range(tried // _TRIES)]
            yield " ".join([*before, first + last])
