"""A court on the referee's own map. Its largest state is the kingdom, and the rest are powers."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count
from random import Random

from msgspec import structs

from fiefdom.core.geography import Geography, Region, deal, find_region, nearest, states
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.crown.naming import claim, player_id
from fiefdom.rules.crown.setup import Kingdom, Power, Province, Setup, Structure, Unit
from fiefdom.rules.crown.tables import Tables

_REVENUE = {"village": 1, "town": 2, "city": 3}
_CROWN_LAND = 2
"""The king's parcels in each province of his state but the capital."""


class Survey:
    """Works out `setup`. A province that the given one lists is as it says."""

    def __init__(self, given: Setup, geography: Geography, tables: Tables, chance: Random) -> None:
        self._given, self._land, self._tables = given, geography.land(), tables
        self._chance, self._countries = chance, states(self._land.values())
        people = [*(each.name for each in given.players), *(each.name for each in given.powers)]
        self._people = {name_key(name): name for name in people}
        named = [*people, *map(player_id, people), *(each.name for each in given.structures)]
        self._used = set(map(name_key, named))
        self._names = {
            id: self._free(r.title, f"{r.title[:50]} Province") for id, r in self._land.items()
        }
        self._listed = {self._find(each.name): each for each in given.provinces}
        self._owners: dict[str, str] = {}
        self._kingdoms: list[Kingdom] = []
        self._powers, self._units = list(given.powers), list(given.units)
        self._structures = list(given.structures)

    def _find(self, name: str) -> str:
        return find_region(self._land, name).id

    def _free(self, *wanted: str) -> str:
        """One name means one thing in this game, though not in the file."""
        names = chain(wanted, (f"{wanted[-1][:54]} {n}" for n in count(2)))
        while True:
            name = next(names)
            with suppress(Refusal):
                if name_key(player_id(name)) not in self._used:
                    claim(name, slug(name), self._used)
                    self._used.add(name_key(player_id(name)))
                    return name

    def setup(self, kingdom: str, wild: Sequence[tuple[str, str]]) -> Setup:
        """`kingdom` is a name for one that has none. `wild` are powers and their troops."""
        kingdoms = self._given.kingdoms or [Kingdom(next(iter(self._countries), kingdom))]
        dealt = deal([each.name for each in kingdoms], self._countries)
        capitals = {self._crown(each, dealt.get(each.name)) for each in kingdoms}
        for name, regions in self._countries.items():
            if name not in dealt.values():
                power = self._power(name, f"{name} Host", regions[0].id)
                self._owners |= {r.id: power for r in regions if r.id not in capitals}
        near = [*nearest(sorted(capitals), self._land), *self._land]
        free = [
            id for id in dict.fromkeys(near) if id not in self._owners and id not in self._listed
        ]
        homes = {id: self._power(*names, id) for id, names in zip(free, wild, strict=False)}
        closest = nearest(homes, self._land)
        self._owners |= {id: homes[closest.get(id, free[0])] for id in free}
        provinces = [self._province(region, id in capitals) for id, region in self._land.items()]
        return structs.replace(
            self._given,
            kingdoms=self._kingdoms,
            provinces=provinces,
            powers=self._powers,
            structures=self._structures,
            units=self._units,
        )

    def _crown(self, kingdom: Kingdom, country: str | None) -> str:
        """Gives it its land, and returns its capital."""
        king = kingdom.king or self._given.players[0].name
        own = [region.id for region in self._countries[country]] if country else []
        capital = self._find(kingdom.capital) if kingdom.capital else (own or [self._site()])[0]
        self._owners |= dict.fromkeys([*own, capital], king)
        self._kingdoms.append(structs.replace(kingdom, king=king, capital=self._names[capital]))
        return capital

    def _site(self) -> str:
        """The best settled province that has neighbours, apart from other kings' if it can be."""
        land, owners = self._land, self._owners

        def merit(region: Region) -> tuple[object, ...]:
            around = [id for id in region.neighbours if id in land]
            return bool(around), not owners.keys() & around, region.standing, len(around)

        free = [region for id, region in land.items() if id not in owners]
        if not free:
            raise Refusal(say("The map has too little land for every kingdom to have a capital."))
        self._chance.shuffle(free)
        return max(free, key=merit).id

    def _power(self, name: str, troops: str, home: str) -> str:
        """One that the set-up lists is as it says."""
        if name_key(name) in self._people:
            return self._people[name_key(name)]
        name = self._free(name, f"Lords of {name}")
        self._powers.append(Power(name, self._names[home], self._chance.randint(3, 8)))
        self._units.append(Unit(name, troops, count=self._chance.randint(2, 3)))
        return name

    def _province(self, region: Region, is_capital: bool) -> Province:
        name = self._names[region.id]
        borders = [self._names[id] for id in region.neighbours if id in self._land]
        if given := self._listed.get(region.id):
            return structs.replace(given, name=name, borders=[*borders, *given.borders])
        owner, town, start = self._owners[region.id], region.settlement, self._tables.start
        if is_capital or town:
            revenue = _REVENUE[town.size] if town and not is_capital else start.town_revenue
            called = self._free(*([town.name] if town and town.name else []), f"{name[:50]} Town")
            self._structures.append(Structure(called, "town", owner, Fraction(revenue), name))
        if is_capital:  # The usual start (C-R-04), whatever the map shows.
            port, revenue = self._free(f"{(region.name or name)[:50]} Port"), start.port_revenue
            self._structures.append(Structure(port, "port", owner, Fraction(revenue), name))
        is_royal = any(kingdom.king == owner for kingdom in self._kingdoms)
        parcels = _CROWN_LAND if is_royal else self._chance.randint(4, 9)
        holding = {owner: start.open_parcels if is_capital else parcels}
        return Province(name, borders, holding, int(bool(town and town.has_castle)))
