"""A world on the referee's own hex map: its ground, its states and its settlements."""

from collections.abc import Iterable

from msgspec import structs

from fiefdom.core.geography import Geography, Region, deal, states
from fiefdom.core.hexes import Hex, Layout
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import centres, land
from fiefdom.rules.eden.state import Centre, Fort, Land, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import OCEAN, Size
from fiefdom.rules.eden.world.names import Namer, place_names
from fiefdom.rules.eden.world.setup import ANYWHERE, RealmEntry, Setup

FREE_TOWNS = "The Free Towns"
"""Every centre needs an owner, so this realm has the settlements that lie in no state."""

_SIZES: dict[str, Size] = {"village": "village", "town": "small_town", "city": "small_city"}
_CASTLE = "keep"


class OwnMap:
    def __init__(self, geography: Geography, setup: Setup) -> None:
        if geography.layout is None:
            provinces = say(
                "Eden is played on hexes, since marches, sieges and sea lanes are counted in them, "
                "and this is a map of provinces. Use a hex map, or another rule set."
            )
            raise Refusal(provinces)
        if setup.map.strip():
            raise Refusal(say("The set-up file draws a map of its own. Give only one of the two."))
        self.layout: Layout = geography.layout
        self.ground = {
            region.id: Land(
                region.terrain or OCEAN,
                river=bool(region.terrain) and region.has_river,
                flows_to=region.flows_to if region.terrain else None,
                road=int(bool(region.terrain) and region.has_road),
                name="" if region.settlement else region.name,
            )
            for region in geography.regions
        }
        self._dry = geography.land()
        self._settled = [hex for hex, region in self._dry.items() if region.settlement]
        self._width = len(geography.regions[0].id)
        self._holdings: dict[str, list[Region]] = {}
        """By the name of the realm."""

    def with_realms(self, setup: Setup, seats: int | None, tables: Tables) -> tuple[Setup, int]:
        """The set-up with a realm for every state, and the number of seats.

        A listed realm with no capital takes a state, or else a fair site.
        """
        placed = {self._hex(each.capital): each.name for each in setup.realms if each.capital}
        spoken_for = placed.keys() | {self._hex(each.hex) for each in setup.centres}
        countries = states(self._dry.values())
        for name, regions in list(countries.items()):
            if regions[0].id in placed:
                self._holdings[placed[regions[0].id]] = countries.pop(name)
        keys = set(map(name_key, countries))
        claimants = [
            each.name
            for each in setup.realms
            if name_key(each.name) in keys or (each.founded and each.capital is None)
        ]
        dealt = deal(claimants, countries)
        self._holdings |= {name: countries.pop(country) for name, country in dealt.items()}
        self._holdings |= countries
        players = sum(not each.npc for each in setup.realms)
        if seats is None:
            generator = tables.world.generator
            roomy = min(generator.seats, len(self._dry) // generator.fewest_hexes_a_seat)
            seats = players or len(countries) or min(max(2, roomy), len(self._dry))
        realms = [
            *setup.realms,
            *(RealmEntry(name, npc=n + players >= seats) for n, name in enumerate(countries)),
        ]
        loose = [self._dry[hex] for hex in self._settled if not self._dry[hex].state]
        if loose := [region for region in loose if region.id not in spoken_for]:
            self._holdings[FREE_TOWNS] = sorted(loose, key=lambda r: r.standing, reverse=True)
            if all(name_key(each.name) != name_key(FREE_TOWNS) for each in realms):
                realms.append(RealmEntry(FREE_TOWNS, npc=True))
        return structs.replace(setup, realms=list(map(self._seated, realms))), seats

    def avoided(self, capitals: int) -> list[Hex]:
        """New capitals keep away from the settlements, if there is other land enough."""
        return self._settled if len(self._dry) - len(self._settled) >= capitals else []

    def _hex(self, label: object) -> Hex:
        return str(label).strip().zfill(self._width)

    def _seated(self, realm: RealmEntry) -> RealmEntry:
        own = self._holdings.get(realm.name)
        capital = realm.capital or (own[0].id if own else ANYWHERE)
        region = self._dry.get(self._hex(capital))
        name = realm.capital_name
        if region and not name:
            name = region.name or next(place_names(realm.race, region.id))
        return structs.replace(realm, capital=capital, capital_name=name)

    def found_centres(self, state: State, tables: Tables, namer: Namer) -> None:
        """A state's other land is explored. A player's capital keeps the usual size."""
        for name, regions in self._holdings.items():
            if not state.realms[id := slug(name)].capital:
                continue
            for region in regions:
                state.courts[id].explored.setdefault(region.id, 0)
                if region.settlement and region.id not in state.centres:
                    race = state.realms[id].race
                    called = namer.first_of(_names(region, place_names(race, region.id)))
                    size = _SIZES[region.settlement.size]
                    centres.found(state, Centre(region.id, id, called, size, race))
        for hex in filter(state.centres.__contains__, self._settled):
            centre, town = state.centres[hex], self._dry[hex].settlement
            assert town
            if centre.owner == slug(FREE_TOWNS):
                centre.size = _SIZES[town.size]
            centre.port = town.has_port and land.is_shore(state, hex) and not centre.is_camp
            if town.has_castle and _CASTLE in tables.fortifications:
                state.forts[hex] = [Fort(_CASTLE, centre.owner)]


def _names(region: Region, coined: Iterable[str]) -> Iterable[str]:
    if region.name:
        yield from (region.name, f"{region.name} {region.id}")
    yield from coined
