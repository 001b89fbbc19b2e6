"""What a seat can name in its orders."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, partial

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.names import Named, Names, Register, name_key, slug
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.state import Court, Unit, View
from fiefdom.rules.eden.terms import BUILDINGS, title

_LABEL = re.compile(r"(?:hex )?([0-9]{3,8})\b\W*(.*)", re.IGNORECASE)

# Beside plain plurals (E-R-62).
_ALSO = {
    "elf": ("elves", "elven", "elvish"),
    "dwarf": ("dwarves", "dwarven", "dwarfish"),
    "orc": ("orcish",),
    "forest": ("woods",),
    "marsh": ("swamp", "marshes"),
    "combat_engineers": ("engineers",),
    "combat_medics": ("medics",),
    "crusading": ("crusaders",),
    "mercenary": ("mercenaries",),
    "polearms": ("pikes", "lances"),
    "town_wall": ("wall", "walls"),
    "improvised": ("improvised weapons",),
    **{f"{weight}_armour": (f"{weight} armor",) for weight in ("light", "medium", "heavy")},
}


class Gazetteer(Names):
    """Reads any hex from its label, without listing a map of thousands."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rosters: dict[str, Names] = {}
        registers = {
            kind: Register(what, partial(listed, view), kind == "hex")
            for kind, (what, listed) in _REGISTERS.items()
        }
        super().__init__(registers | _glossaries(codec.encode(view.vocabulary)))

    def entries(self, kind: str) -> dict[str, Named]:
        return self._roster(kind).entries(kind)

    def name_of(self, kind: str, id: str) -> Words:
        return id if kind == "hex" else super().name_of(kind, id)

    def find(self, kind: str, name: str) -> list[str]:
        if kind in BUILDINGS and self._building_called(name) not in (None, kind):
            return []
        if kind != "hex":
            return self._roster(kind).find(kind, name)
        view, written = self._view, _LABEL.fullmatch(name.strip())
        if name_key(name) == "capital" and view.seat in view.realms:
            return [*filter(None, [view.realms[view.seat].capital])]
        if not written:
            return self.find("centre", name)
        hex = written[1].zfill(len(next(iter(view.land))))  # spreadsheets drop the first 0
        agrees = name_key(written[2]) in ("", name_key(land.place(view, hex).removeprefix(hex)))
        return [hex] if hex in view.land and agrees else []

    def _building_called(self, name: str) -> str | None:
        """The register in which that is a full name, which outranks an alias in another."""
        words, key = self._view.vocabulary, name_key(name)
        return next((kind for kind in BUILDINGS if key in map(name_key, words[kind])), None)

    def _roster(self, kind: str) -> Names:
        if kind not in self._rosters:
            self._rosters[kind] = _roster(kind, *self._registers[kind].entries())
        return self._rosters[kind]


@lru_cache(maxsize=64)
def _roster(kind: str, *entries: Named) -> Names:
    """A gazetteer is made for every line and question, and mostly finds the names unchanged."""
    return Names({kind: Register(say("{kind}", kind=kind), lambda: entries)})


def _court(view: View) -> Court:
    return view.courts.get(view.seat or "") or Court()


def _units(view: View) -> list[Unit]:
    return list(view.units.values()) if view.seat == REFEREE else view.troops.of(view.seat or "")


def _places_nearby(view: View) -> Iterator[Named]:
    """Those worth offering: the seat's own, and all that they touch."""
    seat = view.seat or ""
    centres = view.centres.values() if seat == REFEREE else view.provinces.of(seat)
    own = {piece.hex for piece in (*centres, *_units(view))}
    own |= {ship.hex for ship in view.shipping.of(seat)}
    nearby = {near for hex in own for near in land.around(view, hex)}
    for hex in [*sorted(own), *sorted(nearby - own)] or list(view.land)[:100]:
        yield Named(hex, hex, (land.place(view, hex),))


def _centres(view: View) -> list[Named]:
    return [Named(hex, centre.name) for hex, centre in view.centres.items()]


def _realms(view: View) -> list[Named]:
    return [Named(id, realm.name) for id, realm in view.realms.items()]


def _forces(view: View) -> list[Named]:
    return _formations(view) + [Named(unit.id, unit.name) for unit in _units(view)]


def _formations(view: View) -> list[Named]:
    return [Named(id, formation.name) for id, formation in _court(view).formations.items()]


def _kinds(view: View) -> list[Named]:
    names = list(map(troops.kind_of, _units(view)))
    slugs = {kind: slug(kind) for kind in set(names)}
    kinds = {slugs[kind]: kind for kind in names}
    return [Named(id, kind, _either_number(kind)) for id, kind in kinds.items()]


def _designs(view: View) -> list[Named]:
    return [Named(name, name, _either_number(name)) for name in _court(view).designs]


def _vessels(view: View) -> list[Named]:
    fleets = [Named(id, fleet.name) for id, fleet in _court(view).admiralty.fleets.items()]
    ships = view.ships.values() if view.seat == REFEREE else view.shipping.of(view.seat or "")
    return fleets + [Named(ship.id, ship.name) for ship in ships]


_REGISTERS: dict[str, tuple[Text, Callable[[View], Iterable[Named]]]] = {
    "hex": (say("hex"), _places_nearby),
    "centre": (say("centre"), _centres),
    "realm": (say("realm"), _realms),
    "force": (say("unit or formation"), _forces),
    "formation": (say("formation"), _formations),
    "kind": (say("kind of unit"), _kinds),
    "design": (say("unit type"), _designs),
    "vessel": (say("ship or fleet"), _vessels),
}


@lru_cache(maxsize=1024)
def _either_number(word: str) -> tuple[str, ...]:
    if word.endswith("s"):
        return word.removesuffix("s"), re.sub("ies$", "y", word)
    return f"{word}s", re.sub("y$", "ies", word)


@lru_cache(maxsize=16)
def _glossaries(vocabulary: bytes) -> dict[str, Register]:
    words = codec.decode(vocabulary, dict[str, list[str]])
    return {kind: _glossary(kind, keys) for kind, keys in words.items()}


def _glossary(kind: str, keys: list[str]) -> Register:
    def words() -> Iterator[Named]:
        for key in keys:
            yield Named(key, title(key).lower(), (*_either_number(key), *_ALSO.get(key, ())))

    return Register(say("{kind}", kind=kind), cache(lambda: list(words())))
