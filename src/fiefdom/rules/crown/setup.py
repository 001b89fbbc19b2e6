"""A set-up file, and the opening position made from it. Things are named here, not given ids."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from fiefdom.core import limits
from fiefdom.core.geography import short_titles
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import name_key, proper_name, slug
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.tables import Section
from fiefdom.core.text import Text, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown import state as game
from fiefdom.rules.crown.naming import claim, player_id
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.troops import enlist, usual_name

Figure = Annotated[int, Meta(ge=0, le=1_000_000)]


class Kingdom(Section, frozen=True):
    """The king is the first player, and the capital the first province, unless named."""

    name: str
    king: str | None = None
    capital: str | None = None


class Player(Section, frozen=True):
    name: str
    rank: game.Rank = "commoner"
    kingdom: str | None = None
    home: str | None = None
    ducats: Figure | None = None
    favour: int = 0


class Power(Section, frozen=True):
    name: str
    home: str
    ducats: Figure = 0


class Province(Section, frozen=True):
    name: str
    borders: list[str] = []
    parcels: dict[str, Figure] = {}
    fortress: Figure = 0
    distant: bool = False


class Structure(Section, frozen=True):
    name: str
    kind: game.SiteKind
    owner: str
    revenue: Fraction
    province: str | None = None
    parcels: Figure | None = None
    landlord: str | None = None


class Unit(Section, frozen=True):
    owner: str
    name: str | None = None
    kind: game.UnitKind = "regiment"
    province: str | None = None
    strength: Annotated[int, Meta(ge=1, le=1000)] = 1
    upkeep: Figure | None = None
    count: Annotated[int, Meta(ge=0, le=limits.STARTING_UNITS.most)] = 1


class Modifier(Section, frozen=True):
    province: str
    cause: str
    amount: int
    on: game.Favoured = "everyone"
    sparing: list[str] = []


class Setup(Section, frozen=True):
    year: Figure = 1
    kingdoms: list[Kingdom] = []
    players: list[Player] = []
    powers: list[Power] = []
    provinces: list[Province] = []
    structures: list[Structure] = []
    units: list[Unit] = []
    modifiers: list[Modifier] = []


class _Index:
    """Finds the ids of one kind of thing by name."""

    def __init__(self, what: Text, things: Mapping[str, Any]) -> None:
        self._what, self._things = what, things
        self._ids = {
            name_key(word): id for id, thing in things.items() for word in (id, thing.name)
        }
        for id, thing in things.items():
            for short in short_titles(thing.name):
                self._ids.setdefault(name_key(short), id)

    def __call__(self, name: str | None, otherwise: str | None = None) -> str:
        """With no name and no other fallback, the first."""
        if name is None:
            return otherwise or next(iter(self._things))
        name = tidy(name)
        if name_key(name) not in self._ids:
            raise Refusal(unknown(self._what, name, (t.name for t in self._things.values())))
        return self._ids[name_key(name)]


class Founding:
    """Builds the state in the order that lets each part name the ones before it."""

    def __init__(self, setup: Setup, tables: Tables) -> None:
        limits.SEATS.check(len(setup.players))
        limits.PROVINCES.check(len(setup.provinces))
        self._setup, self._tables = setup, tables
        self.state = state = game.State(year=setup.year)
        self._used: set[str] = set()
        for province in setup.provinces:
            name = proper_name(province.name)
            state.provinces[claim(name, slug(name), self._used)] = game.Province(name)
        for who in [*(p.name for p in setup.players), *(p.name for p in setup.powers)]:
            name = proper_name(who)
            state.players[claim(name, player_id(name), self._used)] = game.Player(name, "", None)
        self._province = _Index(say("province"), state.provinces)
        self._player = _Index(say("player or power"), state.players)
        self._found_kingdoms()
        self._seat_players()
        self._draw_map()
        for structure in setup.structures:
            self._build(structure)
        for unit in setup.units:
            self._raise(unit)
        for kingdom in state.kingdoms.values():
            self._endow(kingdom)

    def _found_kingdoms(self) -> None:
        used: set[str] = set()
        for kingdom in self._setup.kingdoms:
            name = proper_name(kingdom.name)
            king = self._player(kingdom.king)
            if any(other.king == king for other in self.state.kingdoms.values()):
                raise Refusal(say("{kingdom} needs a `king` of its own.", kingdom=name))
            founded = game.Kingdom(name, king, self._province(kingdom.capital))
            self.state.kingdoms[claim(name, slug(name), used)] = founded

    def _seat_players(self) -> None:
        state, kingdom = self.state, _Index(say("kingdom"), self.state.kingdoms)
        crowns = {crown.king: id for id, crown in state.kingdoms.items()}
        for given in self._setup.players:
            id = self._player(given.name)
            player = state.players[id]
            player.kingdom = kingdom(given.kingdom, crowns.get(id))
            player.home = self._province(given.home, state.kingdoms[player.kingdom].capital)
            player.rank, player.favour = "noble" if id in crowns else given.rank, given.favour
            usual = self._tables.start.ducats if id in crowns else 0
            state.treasuries[id] = game.Treasury(usual if given.ducats is None else given.ducats)
        for power in self._setup.powers:
            id = self._player(power.name)
            player = state.players[id]
            player.is_power, player.home = True, self._province(power.home)
            player.kingdom, player.rank = crowns.get(id), "noble" if id in crowns else "independent"
            state.treasuries[id] = game.Treasury(power.ducats)

    def _draw_map(self) -> None:
        provinces = self.state.provinces
        for id, given in zip(provinces, self._setup.provinces, strict=True):
            province = provinces[id]
            province.fortress, province.distant = given.fortress, given.distant
            province.parcels = {self._player(owner): n for owner, n in given.parcels.items() if n}
            for other in map(self._province, given.borders):
                if other not in province.neighbours:
                    province.neighbours.append(other)
                    provinces[other].neighbours.append(id)
        for m in self._setup.modifiers:
            spared = list(map(self._player, m.sparing))
            modifier = game.Modifier(proper_name(m.cause), m.amount, m.on, spared)
            provinces[self._province(m.province)].modifiers.append(modifier)

    def _build(self, given: Structure) -> None:
        name, owner = proper_name(given.name), self._player(given.owner)
        covers_land = given.kind != "revenue"
        placed = covers_land or given.province
        self.state.sites[claim(name, slug(name), self._used)] = game.Site(
            name,
            given.kind,
            self._province(given.province, self.state.players[owner].home) if placed else None,
            owner,
            given.revenue,
            int(covers_land) if given.parcels is None else given.parcels,
            self._player(given.landlord, owner),
        )

    def _raise(self, given: Unit) -> None:
        state, owner = self.state, self._player(given.owner)
        province = self._province(given.province, state.players[owner].home)
        for n in range(1, given.count + 1):
            if given.name is None:
                name = usual_name(state, owner, given.kind, self._used, n)
            else:
                name = proper_name(given.name) + (f" {n}" if given.count > 1 else "")
            unit = game.Unit(name, owner, province, given.kind, given.strength, given.upkeep)
            enlist(state, unit, self._used)
            state.players[owner].had_free_guard |= given.kind == "guard"

    def _endow(self, kingdom: game.Kingdom) -> None:
        """C-START-01 and C-R-04, for a king whose set-up lists no land, or no Royal Army."""
        state, start, king = self.state, self._tables.start, kingdom.king
        capital = state.provinces[kingdom.capital]
        if not realm.parcels_of(state, king):
            capital.parcels |= {king: start.open_parcels} if start.open_parcels else {}
            town = self._free_name("Kingsbury", f"{capital.name[:50]} Town")
            port = self._free_name("Saltmouth", f"{capital.name[:50]} Port")
            self._build(Structure(town, "town", king, Fraction(start.town_revenue), capital.name))
            self._build(Structure(port, "port", king, Fraction(start.port_revenue), capital.name))
        if not any(u.kind != "guard" and self._player(u.owner) == king for u in self._setup.units):
            self._raise(Unit(king, province=kingdom.capital, count=start.royal_army))

    def _free_name(self, first: str, second: str) -> str:
        return second if name_key(first) in self._used else first
