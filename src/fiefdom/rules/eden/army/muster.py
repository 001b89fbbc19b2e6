"""Buying units (E-REG-19, E-R-28), and sending them home."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.orders.fields import Name
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import improvements, selection, troops, worth
from fiefdom.rules.eden.army import designer, limits, prices
from fiefdom.rules.eden.army.tables import Summoner
from fiefdom.rules.eden.army.words import UnitKind
from fiefdom.rules.eden.council import (
    Season,
    gain,
    is_check,
    name,
    notes,
    only,
    own_centre,
    pay,
    place,
    price_of,
)
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.phrases import Place, Quantity, Troops
from fiefdom.rules.eden.sieges.investment import is_besieged
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import SUMMER, title

Undead = Literal["skeletons", "zombies"]


@dataclass
class Recruiting:
    """The season's tallies, by realm."""

    monsters: Counter[str] = field(default_factory=Counter)
    new_types: dict[str, list[str]] = field(default_factory=dict)


class Mustered(Event):
    """Its workings are the price of one unit, and of all."""

    realm: str
    units: list[Words]
    place: str
    says = say("{realm} musters {units} at {place}.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        for realm in dict.fromkeys(event.realm for event in run):
            yield Paragraph(say("{realm} musters troops.", realm=realm), "E-REG-19")
            yield Table(
                [say("Units"), say("At"), say("Each"), say("RP")],
                [event.row() for event in run if event.realm == realm],
            )

    def row(self) -> list[list[Words] | str | Sum | int]:
        paid = self.workings[-1].total
        return [self.units, self.place, self.terms(), paid]


class Disbanded(Event):
    realm: str
    units: list[Words]
    says = say("{realm} disbands {units}.")


class Muster(Action, frozen=True):
    """Buy units of a type that you know, at a garrisoned centre that is not besieged: your capital,
    unless you name another. Give each type its own line: all your musters of a season are one
    action. The units can move from week 2, and owe upkeep from next season. Irregulars can be had
    in Summer only."""

    phrasings = (
        "muster|recruit|raise [troops] {count} [more] [unit(s) of] {unit_type} [at|in {centre}]",
        "muster|recruit {unit_type} [at|in {centre}]",
    )
    rule = "E-REG-19"
    example = "muster 3 Infantry at 0506"
    phase = Phase.REGENT
    length = "standard"
    action = "muster"
    unit_type: UnitKind
    count: Quantity = 1
    centre: Place | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        design = season.state.courts[realm].designs.get(self.unit_type)
        if design is None:
            raise Refusal(say("You know no type called {name}.", name=self.unit_type), "E-R-28")
        if self.unit_type in notes(season, Recruiting).new_types.get(realm, ()):
            new = say("{name} is a new type. You can muster more next season.", name=self.unit_type)
            raise Refusal(new, "E-REG-08")
        buy(season, realm, self.unit_type, design, self.count, self.centre, self.rule)


class RaiseUndead(Action, frozen=True):
    """Raise undead at a Bleak Sanctuary, as part of your muster. They are bare Irregulars that
    never check Morale, stand outside the unit cap and can be raised in any season."""

    phrasings = ("muster|summon|raise {count} {undead} [at|in {centre}]",)
    rule = "E-IMP-06"
    example = "muster 4 skeletons at 0506"
    phase = Phase.REGENT
    length = "standard"
    action = "muster"
    count: Quantity
    undead: Undead
    centre: Place | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        design = Design(season.state.realms[realm].race, "irregular", undead=True)
        buy(season, realm, title(self.undead), design, self.count, self.centre, self.rule)


class SummonCreature(Action, frozen=True):
    """Summon outsiders at a sanctuary, or elementals at a wizards' Guild Hall, as part of your
    muster. You can have one special unit a season, and they may be a tenth of your army's value."""

    phrasings = ("summon|muster {creature} [at|in {centre}]",)
    rule = "E-SUP-19"
    example = "summon elementals at 0506"
    phase = Phase.REGENT
    length = "standard"
    action = "muster"
    creature: Annotated[str, Name("creature")]
    centre: Place | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        design = Design(season.state.realms[realm].race, creature=self.creature)
        buy(season, realm, title(self.creature), design, 1, self.centre, self.rule)


class Disband(Action, frozen=True):
    """Send units home, for a tenth of their value. This comes after the season's upkeep and
    musters, so it saves RP and makes room from next season."""

    phrasings = ("disband [troops] {troops}",)
    rule = "E-MAR-01"
    example = "disband Infantry 2 and Scouts 1"
    phase = Phase.MARTIAL
    troops: Troops

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables = season.state, season.tables
        units = selection.select(state, realm, self.troops, self.rule)
        value = plus(troops.value(state, tables, units), say("value"))
        refund = Sum.of(say("Refund"), value, times(tables.army.disband_refund, say("returned")))
        for unit in units:
            troops.remove(state, unit)
        event = Disbanded(name(season, realm), troops.described(units))
        season.record(self.rule, event, gain(season, realm, refund), to=only(season, realm))
        season.remark(say("{n} RP back, after this season's purchases", n=refund.total))


def buy(
    season: Season, realm: str, kind: str, design: Design, count: int, at: Hex | None, rule: str
) -> None:
    state, tables = season.state, season.tables
    hex = at or state.realms[realm].capital or ""
    require_garrison(season, realm, hex)
    if is_besieged(state, hex):
        raise Refusal(say("{place} is besieged.", place=place(season, hex)), "E-R-28")
    _require_source(season, realm, design, hex)
    _require_limits(season, realm, design, count, hex)
    each = prices.price_for(state, tables, realm, design)
    paid = pay(season, realm, _paid_for(count, each.total), "E-REG-19")
    notes(season, Recruiting).monsters[realm] += count * design.is_monster
    units = [call_up(season, realm, kind, design, hex) for _ in range(count)]
    names = units[0].name + (f" to {units[-1].name.split()[-1]}" if count > 1 else "")
    event = Mustered(name(season, realm), [names], place(season, hex))
    season.record(rule, event, each, paid, to=only(season, realm))
    if not is_check(season):
        return
    own = state.realms[realm]
    season.remark(
        say(
            "{units}: {scores}; price {price} and upkeep {upkeep} a unit",
            units=names,
            scores=designer.scores(design, tables, own.government),
            price=each.total,
            upkeep=worth.upkeep(design, tables, own.civilisation).total,
        )
    )


@remembered
def _paid_for(count: int, each: int) -> Sum:
    return price_of(say("Paid"), plus(each, say("each")), times(count, say("units")))


def call_up(season: Season, realm: str, kind: str, design: Design, hex: Hex) -> Unit:
    """It can move from week 2 (E-R-15)."""
    unit = troops.enlist(season.state, realm, kind, design, hex)
    unit.held_until = season.state.now
    return unit


def require_garrison(season: Season, realm: str, hex: Hex) -> None:
    if not own_centre(season, realm, hex, "E-RLM-13").is_garrisoned:
        bare = say("{place} has no garrison to muster or train troops.", place=place(season, hex))
        raise Refusal(bare, "E-RLM-13")


def _require_source(season: Season, realm: str, design: Design, hex: Hex) -> None:
    """Whether such troops are to be had at all, here and now."""
    state, tables, own = season.state, season.tables, season.state.realms[realm]
    designer.vet(design, tables, own.civilisation)
    if design.creature:
        _require_guild(season, hex, tables.army.summons.get(design.creature, []), "E-SUP-19")
    elif design.undead:
        _require_guild(season, hex, [Summoner("church", 1, "bleak")], "E-IMP-06")
    elif design.training == "irregular" and state.season != SUMMER:
        raise Refusal(say("Irregulars can be raised only in Summer."), "E-TURN-09")
    if design.subtype == "crusading":
        limits.require_church(state, tables, realm)
    if prices.is_foreign(state, realm, design):
        prices.require_open_to_foreigners(design, own.government)


def _require_guild(season: Season, hex: Hex, able: Sequence[Summoner], rule: str) -> None:
    state, tables = season.state, season.tables
    if not able:
        raise Refusal(say("Only a realm spell brings such creatures."), rule)
    needs = []
    for guild in able:
        stage = improvements.stage(
            improvements.guild_level(state, tables, hex, guild.guild), tables
        )
        if (
            stage >= guild.stage
            and state.works[hex].guilds[guild.guild].sanctuary == guild.sanctuary
        ):
            return
        least = tables.guilds[guild.guild].stages[guild.stage - 1]
        needs.append(f"{title(guild.sanctuary or guild.guild)} {least}")
    lacking = say(
        "That needs a working {guilds} in {place}.",
        guilds=" or ".join(needs),
        place=place(season, hex),
    )
    raise Refusal(lacking, rule)


def _require_limits(season: Season, realm: str, design: Design, count: int, hex: Hex) -> None:
    state, tables = season.state, season.tables
    if design.is_monster:
        most = tables.army.monsters_a_season
        if notes(season, Recruiting).monsters[realm] + count > most:
            raise Refusal(say("You can muster {n} special unit a season.", n=most), "E-REG-19")
        limits.require_share(state, tables, realm, design, count)
    if design.subtype == "garrison":
        limits.require_posting(state, tables, realm, hex, count)
    limits.require_room(state, tables, realm, design, count)
