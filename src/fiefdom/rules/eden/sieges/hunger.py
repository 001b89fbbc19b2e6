"""Eating through the stores, and starving when they are gone (E-SUP-33)."""

from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, plus, rolled
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.battle import edges, engine
from fiefdom.rules.eden.council import Season, only, place
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.navy.blockade import is_port_open
from fiefdom.rules.eden.sieges import supplies
from fiefdom.rules.eden.state import Centre, Unit


class StoresCounted(Event):
    place: str
    weeks: int
    has_port: bool

    def tell(self) -> Text:
        one, many = "{place} has supplies for {n} week.", "{place} has supplies for {n} weeks."
        stock = plural(one, many, self.weeks, place=self.place)
        if self.has_port:
            return say("{stock} They do not run down while its port is open.", stock=stock)
        return stock


class Starved(Event):
    place: str
    week: int
    dc: int
    wounded: list[Words]
    dead: list[Words]

    def tell(self) -> Text:
        if self.wounded and self.dead:
            toll = say("Hunger wounds {wounded}, and kills {dead}.")
        elif self.wounded or self.dead:
            toll = say("Hunger kills {dead}.") if self.dead else say("Hunger wounds {wounded}.")
        else:
            toll = say("Your troops bear it.")
        famine = say("Week {week} without food in {place} (Morale DC {dc}). {toll}")
        return self.filling(famine, toll=self.filling(toll))


def take_stock(season: Season, centre: Centre) -> None:
    """Every siege finds the stores full."""
    works = season.state.works[centre.hex]
    works.eaten = works.hunger = 0
    stores = supplies.stores(season.state, season.tables, centre.hex)
    counted = StoresCounted(place(season, centre.hex), stores.total, centre.port)
    season.record("E-SUP-33", counted, stores, to=only(season, centre.owner))


def defenders(season: Season, centre: Centre) -> list[Unit]:
    state = season.state
    here = troops.in_sight(state, centre.hex)
    return [unit for unit in here if realms.are_friends(state, centre.owner, unit.owner)]


def feed(season: Season, centre: Centre) -> bool:
    """One week of siege. Whether the centre goes without food."""
    state, hex, works = season.state, centre.hex, season.state.works[centre.hex]
    if is_port_open(state, hex):
        return False
    works.eaten += 1
    has_bounty = any(land.spells_on(state, hex, "bounty_of_heaven"))
    if has_bounty or supplies.weeks_left(state, season.tables, hex) >= 0:
        return False
    works.hunger += 1
    mouths = [unit for unit in defenders(season, centre) if not unit.design.undead]
    for realm in sorted({unit.owner for unit in mouths}):
        _starve(season, realm, [unit for unit in mouths if unit.owner == realm], works.hunger)
    return True


def _starve(season: Season, realm: str, units: list[Unit], week: int) -> None:
    state, tables, where = season.state, season.tables, place(season, units[0].hex)
    dc = tables.sieges.hunger_dc + week
    checks = [_check(season, unit, dc) for unit in units]
    failed = [unit for unit, (_, holds) in zip(units, checks, strict=True) if not holds]
    for unit in failed:
        unit.wounds += 1
    wounded = [unit for unit in failed if troops.wounds_left(unit, tables) > 0]
    dead = [unit for unit in failed if troops.wounds_left(unit, tables) <= 0]
    for unit in dead:
        troops.remove(state, unit)
    starved = Starved(where, week, dc, troops.described(wounded), troops.described(dead))
    season.record("E-SUP-33", starved, *(check for check, _ in checks), to=only(season, realm))


def _check(season: Season, unit: Unit, dc: int) -> tuple[Sum, bool]:
    label = say("{unit} against hunger", unit=unit.name)
    roll = season.roll("d20", unit.owner, f"hunger/{unit.hex}/{season.state.week}", label)
    check = Sum.of(
        label,
        rolled(roll),
        plus(profile(unit.design, season.tables).morale, say("Morale")),
        *(
            plus(edge.bonus.morale, edge.label, to=edge.known_to)
            for edge in edges.always(season.state, season.tables, unit)
        ),
    )
    return check, engine.passes(roll.total, check.total - roll.total, dc)
