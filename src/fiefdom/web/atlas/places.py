"""A chart in words: the list of its places, and all that it tells of one."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from fiefdom.core.audience import Viewer
from fiefdom.core.chart import Area, Chart, Sign, Thing
from fiefdom.core.text import Value, Words, say
from fiefdom.core.wording import Wording
from fiefdom.web.language import page_wording

MOST_LISTED = 300


class Listed(NamedTuple):
    id: str
    name: str
    remark: str


class Told(NamedTuple):
    thing: Thing
    name: str
    notes: str


class Place(NamedTuple):
    id: str
    name: str
    kind: str
    facts: list[tuple[str, str]]
    marks: list[str]
    neighbours: list[Listed]
    forces: list[tuple[str, list[Told]]]


def home(chart: Chart, seat: Viewer) -> list[str]:
    """A seat's land or, if it has none, wherever its forces are."""
    return [area.id for area in chart.areas if seat and area.owner == seat] or [
        area.id for area in chart.areas if _has_forces(area, seat)
    ]


def _has_forces(area: Area, seat: Viewer) -> bool:
    return any(force.faction == seat for force in area.forces)


def listed(chart: Chart, seat: Viewer, word: Wording) -> list[Listed]:
    """The seat's own come first. Of a grid, only the hexes in which there is something."""
    names = {faction.id: word(faction.name) for faction in chart.factions}

    def nearness(area: Area) -> tuple[bool, bool, bool]:
        return not seat or area.owner != seat, not _has_forces(area, seat), not area.forces

    notable = (a for a in chart.areas if not chart.grid or a.owner or a.forces or a.explored_by)
    return [
        Listed(
            area.id, word(area.name), names[area.owner] if area.owner else word(area.ground.name)
        )
        for area in sorted(notable, key=nearness)[:MOST_LISTED]
    ]


def place(chart: Chart, area: Area, word: Wording) -> Place:
    names = {faction.id: faction.name for faction in chart.factions}
    kind = [*([area.settlement.kind] if area.settlement else []), area.ground.name]
    near = (other for other in chart.areas if other.id in area.neighbours)
    return Place(
        area.id,
        word(area.name),
        " · ".join(map(word, kind)),
        [(label, word(value)) for label, value in _facts(chart, area, names, word)],
        [word(chart.terms[sign]) for sign in _marks(area) if sign in chart.terms],
        [Listed(other.id, word(other.name), "") for other in near],
        [
            (word(names[faction]), [_told(thing, word) for thing in things])
            for faction, things in groupby(_things(area), lambda thing: thing.faction)
        ],
    )


def _facts(
    chart: Chart, area: Area, names: dict[str, Words], word: Wording
) -> Iterator[tuple[str, Value]]:
    page = page_wording()
    if area.owner:
        yield page(say("Ruled by")), names[area.owner]
    if area.seized_by:
        yield page(say("Taken by")), names[area.seized_by]
    if area.rank is not None:
        yield word(chart.terms.get("rank", "")) or page(say("Rank")), area.rank
    if held := area.stronghold:
        worn = page(say("strength {strength} of {full}", strength=held.strength, full=held.full))
        label = word(chart.terms.get("stronghold", "")) or page(say("Stronghold"))
        yield label, held.full if held.strength == held.full and not chart.grid else worn
    yield from ((word(fact.label), fact.value) for fact in area.facts)


def _marks(area: Area) -> list[Sign]:
    town, held = area.settlement, area.stronghold
    present: dict[Sign, object] = {
        "capital": town and town.is_capital,
        "port": town and town.has_port,
        "siege": (town and town.is_besieged) or (held and held.is_besieged),
        "unrest": area.has_unrest,
        "ruin": area.has_ruin,
        "clash": area.has_clash,
        "explored": area.explored_by,
    }
    return [sign for sign, is_there in present.items() if is_there]


def _things(area: Area) -> list[Thing]:
    """The seat's own come first. A chart that names no things still tells its forces' members."""
    things = area.things or [
        Thing("", name, force.faction)
        for force in area.forces
        for name in force.members or [str(force.size)]
    ]
    return sorted(things, key=lambda thing: (not thing.register, thing.faction))


def _told(thing: Thing, word: Wording) -> Told:
    return Told(thing, word(thing.name), ", ".join(map(word, thing.notes)))
