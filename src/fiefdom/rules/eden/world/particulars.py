"""What the map tells of one hex to whoever looks closer."""

from collections.abc import Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.chart import Fact, Thing
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Words, plural, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.economy import production
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.sheet import words
from fiefdom.rules.eden.spells.records import spell_name
from fiefdom.rules.eden.state import Centre, Unit, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import title


def facts(view: View, tables: Tables, hex: Hex) -> Iterator[Fact]:
    ground = view.land[hex]
    if ground.river or ground.road:
        ways: list[Words] = [say("river")] if ground.river else []
        ways += [say("highway") if ground.road > 1 else say("road")] if ground.road else []
        yield Fact(say("Ways"), ways)
    if centre := view.centres.get(hex):
        yield Fact(say("People"), title(centre.race))
        if centre.owner == view.seat:
            yield Fact(say("Yields"), production.collected_from(view, tables, centre).total)
    built = _improvements(view, tables, centre) if centre else ()
    if has := [*built, *map(words.fort, view.forts.get(hex, ()))]:
        yield Fact(say("Has"), has)
    if spells := view.enchantments.get(hex):
        yield Fact(say("Spells"), [spell_name(each.spell) for each in spells])


def _improvements(view: View, tables: Tables, centre: Centre) -> Iterator[Words]:
    if centre.garrison:
        yield say("garrison")
    if works := view.works.get(centre.hex):
        for kind, guild in sorted(works.guilds.items()):
            yield words.guild_with_level(kind, guild.level, tables)
        yield from (f"{title(key)} {steps}" for key, steps in sorted(works.assets.items()))
        yield from map(title, works.utilities)


def things(view: View, tables: Tables, hex: Hex) -> Iterator[Thing]:
    """Formations come before units, and fleets before ships."""
    units, vessels = view.troops.at(hex), view.shipping.at(hex)

    def thing(id: str, name: str, owner: str, register: str, *notes: Words) -> Thing:
        is_commanded = view.seat in (owner, REFEREE)
        return Thing(id, name, owner, register if is_commanded else "", list(filter(None, notes)))

    for members in words.alike((u for u in units if u.formation), lambda u: u.formation):
        owner, id = members[0].owner, members[0].formation or ""
        if owner in view.courts and (formation := view.courts[owner].formations.get(id)):
            errands = words.errands(view, members[0].tasks)
            yield thing(id, formation.name, owner, "force", *troops.described(members), errands)
    for unit in units:
        yield thing(unit.id, unit.name, unit.owner, "force", *_state(view, tables, unit))
    for fleet in words.alike((s for s in vessels if s.fleet), lambda s: s.fleet):
        first, size = fleet[0], plural("{n} ship", "{n} ships", len(fleet))
        yield thing(first.fleet or "", ships.called(view, first), first.owner, "vessel", size)
    for ship in vessels:
        wounds = words.wounds(ship.wounds) if ship.wounds else ""
        errands = ships.orders_in_words(view, ship) if ship.errands else ""
        room = say("capacity {n}", n=ship.capacity)
        yield thing(ship.id, ship.name, ship.owner, "vessel", room, wounds, errands)


def _state(view: View, tables: Tables, unit: Unit) -> Iterator[Words]:
    full = profile(unit.design, tables).wounds
    if unit.wounds:
        yield say("{left} of {full} wounds left", left=full - unit.wounds, full=full)
    for holds, word in (
        (unit.fortified, say("fortified")),
        (unit.hidden, say("hidden")),
        (unit.aboard, say("at sea")),
        (unit.training_as, say("training")),
    ):
        if holds:
            yield word
    if unit.guided_to:
        yield say("guided to {place}", place=land.place(view, unit.guided_to))
    yield words.errands(view, unit.tasks)
