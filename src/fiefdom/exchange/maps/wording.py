"""The names in a map file, and its words for what stands on the ground."""

from collections.abc import Iterable
from itertools import islice
from typing import Literal

from fiefdom.core.geography import Settlement
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import name_key
from fiefdom.core.terrain import parts

Way = Literal["river", "road"]

STATE_WORDS = (
    "state",
    "realm",
    "kingdom",
    "country",
    "nation",
    "owner",
    "ruler",
    "rike",
    "hersker",
)

_LONGEST_NAME = 48
"""It leaves room in a game's names for a label, or a word that tells two apart."""
_SHOWN = 30
_WAYS: dict[Way, set[str]] = {
    "river": {"river", "rivers", "stream", "elv"},
    "road": {"road", "roads", "trail", "trails", "highway", "bridge", "vei"},
}
_CITY = {"city", "metropolis", "capital"}
_TOWN = {"town", "port", "harbour", "harbor"}
_CASTLE = {"castle", "keep", "fort", "fortress", "citadel", "stronghold", "tower", "borg"}
_VILLAGE = {"village", "hamlet", "thorp", "thorpe", "house", "settlement", "landsby"}
_COLOURS = {"light", "dark", "green", "grey", "gray", "white", "black", "blue", "brown", "yellow"}


def clean(name: str | None) -> str:
    """Fit to name something in a game, or else empty."""
    name = tidy((name or "")[:1000])[:_LONGEST_NAME].strip()
    return name if name_key(name) else ""


def distinct(name: str, number: int, used: set[str]) -> str:
    """The name, with its number after it if it is among those `used`. It is added to them."""
    while name_key(name) in used:
        name = f"{name} {number}"
    used.add(name_key(name))
    return name


def some(names: Iterable[str]) -> str:
    shown = [name[:60] for name in islice(dict.fromkeys(names), _SHOWN + 1)]
    return ", ".join(shown[:_SHOWN]) + (", …" if len(shown) > _SHOWN else "")


def way(*words: str) -> Way | None:
    said = {part for word in words for part in parts(word)}
    return next((kind for kind, known in _WAYS.items() if said & known), None)


def settlement(name: str, words: Iterable[str]) -> Settlement | None:
    every = (set(parts(word)) for word in words)
    said = {part for each in every if not each & {"ruin", "ruins", "ruined"} for part in each}
    if not said & (_CITY | _TOWN | _CASTLE | _VILLAGE):
        return None
    return Settlement(
        name,
        "city" if said & _CITY else "town" if said & _TOWN else "village",
        is_capital="capital" in said,
        has_castle=bool(said & _CASTLE),
        has_port=bool(said & (_TOWN - {"town"})),
    )


def is_mark(word: str) -> bool:
    """Whether it means something, even if that is no terrain."""
    said = set(parts(word))
    return bool(way(word) or settlement("", [word]) or (said and said <= _COLOURS))
