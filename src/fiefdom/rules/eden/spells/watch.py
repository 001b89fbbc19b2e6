"""Border Watch (E-SPELL-03).

Intruders are counted over all the provinces watched, and each raises the alarm once.
"""

from collections import defaultdict

from msgspec import Struct, field

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.council import Season, name, notes, only, place
from fiefdom.rules.eden.spells.records import Watch
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.week import Alarm, Week

Sightings = dict[str, tuple[Hex, Unit]]
"""By unit id, where each was last seen."""


class WatchSounded(Event):
    place: str
    realm: str
    units: list[Words]
    says = say("Border Watch sounds the alarm in {place}: {units}, of {realm}.")


class _Vigil(Struct):
    """What each realm's watches have seen this week, and the units it has heard of this season."""

    seen: defaultdict[tuple[str, Watch], Sightings] = field(
        default_factory=lambda: defaultdict(dict)
    )
    reported: set[tuple[str, str]] = set()


def look(season: Season, hex: Hex) -> None:
    """Notes the strangers who are in a hex just now, even if they only pass through."""
    for spell in land.spells_on(season.state, hex, "border_watch"):
        watch = spell.watch or Watch()
        for unit in troops.strangers(season.state, spell.caster, hex):
            if _is_sought(unit, watch):
                notes(season, _Vigil).seen[spell.caster, watch][unit.id] = hex, unit


def _is_sought(unit: Unit, watch: Watch) -> bool:
    if unit.design.is_monster:
        return not watch.race
    return not watch.monsters and watch.race in (None, unit.design.race)


def keep(season: Season, week: Week) -> None:
    """At the end of a week."""
    vigil = notes(season, _Vigil)
    for hex in sorted(season.state.enchantments):
        look(season, hex)
    for (realm, watch), sightings in vigil.seen.items():
        known = {(realm, id) for id in sightings}
        if len(sightings) >= watch.count and not known <= vigil.reported:
            vigil.reported |= known
            _sound(season, week, realm, sightings)
    vigil.seen.clear()


def _sound(season: Season, week: Week, realm: str, sightings: Sightings) -> None:
    bands: defaultdict[tuple[Hex, str], list[Unit]] = defaultdict(list)
    for _, (hex, unit) in sorted(sightings.items()):
        bands[hex, unit.owner].append(unit)
    for (hex, owner), units in sorted(bands.items()):
        sounded = WatchSounded(place(season, hex), name(season, owner), troops.described(units))
        season.record("E-SPELL-03", sounded, to=only(season, realm))
    week.alarms += [Alarm(realm, "border_watch", hex) for hex in sorted({h for h, _ in bands})]
