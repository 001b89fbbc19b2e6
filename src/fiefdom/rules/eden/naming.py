"""What a seat can name in its orders."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.names import Named, Names, Register, name_key, slug
from fiefdom.core.text import Words, say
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
        super().__init__(
            {
                "hex": Register(say("hex"), self._places_nearby, is_partial=True),
                "centre": Register(say("centre"), self._centres),
                "realm": Register(say("realm"), self._realms),
                "force": Register(say("unit or formation"), self._forces),
                "formation": Register(say("formation"), self._formations),
                "kind": Register(say("kind of unit"), self._kinds),
                "design": Register(say("unit type"), self._designs),
                "vessel": Register(say("ship or fleet"), self._vessels),
                **_glossaries(codec.encode(view.vocabulary)),
            }
        )

    def name_of(self, kind: str, id: str) -> Words:
        return id if kind == "hex" else super().name_of(kind, id)

    def find(self, kind: str, name: str) -> list[str]:
        if kind in BUILDINGS and self._building_called(name) not in (None, kind):
            return []
        if kind != "hex":
            return super().find(kind, name)
        view, written = self._view, _LABEL.fullmatch(name.strip())
        if name_key(name) == "capital" and view.seat in view.realms:
            return [*filter(None, [view.realms[view.seat].capital])]
        if not written:
            return super().find("centre", name)
        hex = written[1].zfill(len(next(iter(view.land))))  # spreadsheets drop the first 0
        agrees = name_key(written[2]) in ("", name_key(land.place(view, hex).removeprefix(hex)))
        return [hex] if hex in view.land and agrees else []

    def _building_called(self, name: str) -> str | None:
        """The register in which that is a full name, which outranks an alias in another."""
        words, key = self._view.vocabulary, name_key(name)
        return next((kind for kind in BUILDINGS if key in map(name_key, words[kind])), None)

    @property
    def _court(self) -> Court:
        return self._view.courts.get(self._view.seat or "") or Court()

    @property
    def _units(self) -> list[Unit]:
        view = self._view
        return (
            list(view.units.values()) if view.seat == REFEREE else view.troops.of(view.seat or "")
        )

    def _places_nearby(self) -> Iterator[Named]:
        """Those worth offering: the seat's own, and all that they touch."""
        view, seat = self._view, self._view.seat or ""
        centres = view.centres.values() if seat == REFEREE else view.provinces.of(seat)
        own = {piece.hex for piece in (*centres, *self._units)}
        own |= {ship.hex for ship in view.shipping.of(seat)}
        nearby = {near for hex in own for near in land.around(view, hex)}
        for hex in [*sorted(own), *sorted(nearby - own)] or list(view.land)[:100]:
            yield Named(hex, hex, (land.place(view, hex),))

    def _centres(self) -> Iterator[Named]:
        return (Named(hex, centre.name) for hex, centre in self._view.centres.items())

    def _realms(self) -> Iterator[Named]:
        return (Named(id, realm.name) for id, realm in self._view.realms.items())

    def _forces(self) -> Iterator[Named]:
        yield from self._formations()
        yield from (Named(unit.id, unit.name) for unit in self._units)

    def _formations(self) -> Iterator[Named]:
        return (Named(id, formation.name) for id, formation in self._court.formations.items())

    def _kinds(self) -> Iterator[Named]:
        names = list(map(troops.kind_of, self._units))
        slugs = {kind: slug(kind) for kind in set(names)}
        kinds = {slugs[kind]: kind for kind in names}
        return (Named(id, kind, _either_number(kind)) for id, kind in kinds.items())

    def _designs(self) -> Iterator[Named]:
        return (Named(name, name, _either_number(name)) for name in self._court.designs)

    def _vessels(self) -> Iterator[Named]:
        view = self._view
        yield from (Named(id, fleet.name) for id, fleet in self._court.admiralty.fleets.items())
        ships = view.ships.values() if view.seat == REFEREE else view.shipping.of(view.seat or "")
        yield from (Named(ship.id, ship.name) for ship in ships)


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
