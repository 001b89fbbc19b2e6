"""The orders that get ships, give them up, and make fleets of them."""

from abc import abstractmethod
from typing import Annotated

from fiefdom.core.orders.fields import Name, Number
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import plus, times
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.council import Season, name, only, own_centre, pay, place, price_of
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.navy import ships, shipyard, waters
from fiefdom.rules.eden.navy.events import FleetDissolved, FleetFormed, ShipsLaunched, ShipsScrapped
from fiefdom.rules.eden.navy.records import Fleet, Hull
from fiefdom.rules.eden.phrases import Place, Title
from fiefdom.rules.eden.sieges.investment import is_besieged
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WINTER

Vessel = Annotated[str, Name("vessel")]
Vessels = tuple[Vessel, ...]
Score = Annotated[int, Number(0, 1_000)]
_VERBS = ("buy|launch|build", "{hired:hire}")
_WHERE = "[at|in {port}] [named|called {name}]"


def can_supply(state: State, centre: Centre, *, hired: bool) -> bool:
    """Ships are bought at a port, and hired wherever they can put in (E-R-55)."""
    return centre.port or (hired and waters.is_navigable(state, centre.hex))


def _require_unused(state: State, realm: str, name: str, rule: str) -> None:
    if name_key(name) in ships.names_in_use(state, realm):
        raise Refusal(say("You already have a ship or fleet called {name}.", name=name), rule)


class Commission(Action, frozen=True, kw_only=True):
    phase = Phase.REGENT
    length = "standard"
    action = "muster"
    count: Annotated[int, Number(1, 100)] = 1
    hired: bool = False
    port: Place | None = None
    name: Title = ""

    @abstractmethod
    def hull(self, tables: Tables) -> Hull: ...

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables, hull = season.state, season.tables, self.hull(season.tables)
        shipyard.vet(hull, tables)
        if self.hired and state.season == WINTER:
            raise Refusal(say("No ships are for hire in Winter."), "E-NAV-09")
        hex, names = self._yard(season, realm).hex, self._names()
        for each in filter(None, names):
            _require_unused(state, realm, each, self.rule)
        rule = "E-NAV-08" if self.hired else self.rule
        paid = pay(season, realm, shipyard.price(hull, tables, self.count, hired=self.hired), rule)
        new = [ships.launch(state, realm, hex, hull, each) for each in names]
        for ship in new:
            ship.is_hired, ship.held_until = self.hired, state.now
        called: list[Words] = [ship.name for ship in new]
        where = place(season, hex)
        event = ShipsLaunched(name(season, realm), called, where, paid.total, self.hired)
        season.record(rule, event, paid, to=only(season, realm))
        upkeep = shipyard.upkeep(new[0], tables).total
        season.remark(say("{ships}, at {upkeep} RP a season each", ships=called, upkeep=upkeep))

    def _names(self) -> list[str]:
        if self.name and self.count > 1:
            return [f"{self.name} {number + 1}" for number in range(self.count)]
        return [self.name] * self.count

    def _yard(self, season: Season, realm: str) -> Centre:
        state = season.state
        centres = realms.centres_of(state, realm)
        if self.port:
            centres = [own_centre(season, realm, self.port, "E-R-55")]
        if not (yards := [c for c in centres if can_supply(state, c, hired=self.hired)]):
            reason = say(
                "Ships are bought at a port of yours. Without one, hire them at a centre of "
                "yours on a coast or river."
            )
            raise Refusal(reason, "E-NAV-09")
        if not (free := [yard for yard in yards if not is_besieged(state, yard.hex)]):
            raise Refusal(say("No ships can be had in a besieged centre."), "E-R-28")
        return free[0]


class BuyTransports(Commission, frozen=True, kw_only=True):
    """Buys or hires ships that carry as many units as their capacity. They sail from week 2.

    It is part of your Muster action. Ships are bought at a port and hired at any centre by the
    water; with none named, at the first that will do. Hired ships leave when Winter begins.
    """

    phrasings = tuple(
        f"{verb} [{{count}}] transport(s) [with|of capacity {{capacity}}] {_WHERE}"
        for verb in _VERBS
    )
    rule = "E-NAV-10"
    example = "buy 2 transports with capacity 4 at 0506"
    capacity: Score | None = None

    def hull(self, tables: Tables) -> Hull:
        least = tables.navy.transport.capacity.least
        return shipyard.transport(tables, least if self.capacity is None else self.capacity)


class BuyWarships(Commission, frozen=True, kw_only=True):
    """Buys or hires Warships, as you do Transports. MAB rams, RAB shoots, capacity holds units."""

    phrasings = tuple(
        f"{verb} [{{count}}] warship(s) with|of mab {{mab}} [rab {{rab}}] "
        f"[capacity {{capacity}}] {_WHERE}"
        for verb in _VERBS
    )
    rule = "E-NAV-11"
    example = 'buy warship with mab 4 rab 2 capacity 1 at 0506 named "Sea Wolf"'
    mab: Score
    rab: Score = 0
    capacity: Score = 0

    def hull(self, tables: Tables) -> Hull:
        return Hull("warship", self.mab, self.rab, self.capacity)


class ScrapShips(Action, frozen=True, kw_only=True):
    """Breaks up empty ships, or dismisses hired ones. Nothing is refunded."""

    phrasings = ("scrap|scuttle {ships}",)
    rule = "E-R-55"
    example = "scrap Transport 1"
    phase = Phase.MARTIAL
    ships: Vessels

    def carry_out(self, season: Season, realm: str) -> None:
        chosen = ships.select(season.state, realm, self.ships, self.rule)
        for ship in chosen:
            if ships.aboard(season.state, ship):
                raise Refusal(say("Land the troops on {ship} first.", ship=ship.name), self.rule)
        for ship in chosen:
            shipyard.pay_off(season, ship)
        event = ShipsScrapped(name(season, realm), [ship.name for ship in chosen])
        season.record(self.rule, event, to=only(season, realm))


class FormFleet(Action, frozen=True, kw_only=True):
    """Joins ships in one hex, so that they sail and fight as one. It takes their first week.

    To add ships to a fleet, form it anew from the old fleet and the newcomers.
    """

    phrasings = ("form fleet {name} from|of {ships}",)
    rule = "E-NAV-01"
    example = 'form fleet "Home Fleet" from Warship 1 and Transport 1'
    phase = Phase.REGENT
    name: Title
    ships: Vessels

    def carry_out(self, season: Season, realm: str) -> None:
        state, navy, id = season.state, season.tables.navy, ships.fleet_id(realm, self.name)
        chosen = ships.select(state, realm, self.ships, self.rule)
        if len(chosen) < navy.least_fleet:
            raise Refusal(say("A fleet needs {n} ships or more.", n=navy.least_fleet), "E-R-58")
        if len(hexes := sorted({ship.hex for ship in chosen})) > 1:
            places: list[Words] = [land.place(state, hex) for hex in hexes]
            apart = say("The ships are in {places}. Bring them together first.", places=places)
            raise Refusal(apart, self.rule)
        if id not in self.ships:
            _require_unused(state, realm, self.name, self.rule)
        each, number = plus(navy.fleet_price, say("a ship")), times(len(chosen), say("ships"))
        paid = pay(season, realm, price_of(say("Price"), each, number), "E-R-58")
        state.courts[realm].admiralty.fleets[id] = Fleet(self.name, state.now)
        for ship in chosen:
            ship.fleet, ship.errands, ship.held_until = id, [], state.now
        ships.tidy_fleets(state, season.tables, realm)
        event = FleetFormed(name(season, realm), self.name, [ship.name for ship in chosen])
        season.record("E-R-58", event, paid, to=only(season, realm))


class DissolveFleet(Action, frozen=True, kw_only=True):
    """Lets a fleet's ships act alone again. They keep their orders."""

    phrasings = ("dissolve [fleet] {fleet}",)
    rule = "E-NAV-01"
    example = "dissolve Home Fleet"
    phase = Phase.REGENT
    fleet: Vessel

    def carry_out(self, season: Season, realm: str) -> None:
        fleet = season.state.courts[realm].admiralty.fleets.pop(self.fleet, None)
        if fleet is None:
            raise Refusal(say("That is no fleet of yours."), self.rule)
        for ship in ships.named(season.state, realm, self.fleet):
            ship.fleet = None
        event = FleetDissolved(name(season, realm), fleet.name)
        season.record(self.rule, event, to=only(season, realm))
