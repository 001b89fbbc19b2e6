"""What must hold of any position between steps, however it came about."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from typing import get_args

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.state import OUTLAWS, REBELS, HoldingKind, State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.world.outline import is_outline

RESERVED = frozenset((REFEREE, "public", REBELS, OUTLAWS))

_PACE = re.compile(r"^([1-9][0-9]?|100)?d[1-9][0-9]{0,3}([+-][0-9]{1,9})?$")
_Link = tuple[str, str | None, Container[str]]


def faults(state: State, tables: Tables) -> list[Text]:
    """Later checks look things up, so they wait until every id leads somewhere."""
    dangling = [
        say('{place} names "{id}", which does not exist.', place=place, id=id)
        for place, id, known in (*_links_on_the_map(state), *_links_in_the_books(state))
        if id is not None and id not in known
    ]
    return [*dangling, *_unknown_kinds(state, tables)] or [
        *_names(state),
        *_regents(state),
        *_provinces(state, tables),
        *_borders(state),
        *_holdings(state),
        *_units(state, tables),
        *_dealings(state),
    ]


def _links_on_the_map(state: State) -> Iterator[_Link]:
    regents, provinces = state.regents, state.provinces
    sides = {*regents, REBELS, OUTLAWS}
    for id, land in provinces.items():
        place = f"provinces.{id}"
        yield from ((place, n, provinces) for n in (*land.neighbours, *land.rivers, *land.bridges))
        yield from ((place, regent, regents) for regent in (land.ruler, land.contested_by))
        yield f"{place}.conquest", land.conquest.by if land.conquest else None, regents
        yield f"{place}.castle", land.castle.besieger if land.castle else None, sides
        yield from ((f"{place}.levies", u, state.units) for levy in land.levies for u in levy.units)
    for id, held in state.holdings.items():
        yield "holdings", id, provinces
        yield from ((f"holdings.{id}", r, regents) for h in held for r in (h.owner, h.contested_by))
    for id, unit in state.units.items():
        place = f"units.{id}"
        yield from ((place, unit.owner, sides), (place, unit.compelled_by, regents))
        yield from ((place, p, provinces) for p in (unit.province, unit.came_from, unit.goal))


def _links_in_the_books(state: State) -> Iterator[_Link]:
    regents, provinces = state.regents, state.provinces
    for id, own in state.realms.items():
        yield "realms", id, regents
        posts = (lieutenant.province for lieutenant in own.lieutenants)
        named = (own.location, *posts, *own.tax, *own.intents, *own.mustered, *own.taxed)
        yield from ((f"realms.{id}", p, provinces) for p in (*named, *own.collected))
    entries: list[tuple[str, tuple[str | None, ...], tuple[str | None, ...]]] = [
        ("order", tuple(state.order), ()),
        *(("routes", (r.owner, r.partner), (r.origin, r.end)) for r in state.routes),
        *(("ley_lines", (line.owner,), (line.source, line.end)) for line in state.ley_lines),
        *(("projects", (p.owner,), (p.province,)) for p in state.projects),
        *(("projects", (), (p.detail,)) for p in state.projects if p.work.endswith("bridge")),
        *(("loans", (loan.borrower, loan.lender), ()) for loan in state.loans),
        *(("treaties", treaty.parties, ()) for treaty in state.treaties),
        *(("wars", (war.attacker,), ()) for war in state.wars),
        *(("wars", (war.defender,), ()) for war in state.wars if war.defender != OUTLAWS),
        *(("shifts", (shift.by,), (shift.province,)) for shift in state.shifts),
        *(("plots", (plot.spy,), (plot.province,)) for plot in state.plots),
    ]
    for place, people, lands in entries:
        yield from ((place, regent, regents) for regent in people)
        yield from ((place, province, provinces) for province in lands)


def _unknown_kinds(state: State, tables: Tables) -> Iterator[Text]:
    for terrain in dict.fromkeys(land.terrain for land in state.provinces.values()):
        if terrain not in tables.terrain:
            yield unknown(say("terrain"), terrain, tables.terrain)
    for kind in dict.fromkeys(unit.kind for unit in state.units.values()):
        if kind not in tables.units:
            yield unknown(say("kind of unit"), kind, tables.units)


def _names(state: State) -> Iterator[Text]:
    for id in (*state.regents, *state.provinces, *state.units):
        # Not `slug(id)`, which would drop the "a" from the id of a unit of the regent A.
        if f"x-{id}" != slug(f"x-{id}"):
            yield say('"{id}" cannot be an id: use small letters, digits and hyphens.', id=id)
    for id in sorted(RESERVED & state.regents.keys()):
        yield say('The game itself uses the name "{name}". Choose another.', name=id)
    for things in (state.regents, state.provinces):
        seen = set()
        for id, thing in things.items():
            key = name_key(thing.name)
            if not _is_name(thing.name) or key in seen:
                yield say("The name of {id} is empty, in use twice or not plain text.", id=id)
            seen.add(key)
    others = [(id, unit.name) for id, unit in state.units.items() if unit.name]
    others += [(id, aide.name) for id, own in state.realms.items() for aide in own.lieutenants]
    for id, name in others:
        if not _is_name(name):
            yield say("A name given under {id} is empty or not plain text.", id=id)


def _is_name(name: str) -> bool:
    return bool(name_key(name)) and name == tidy(name)


def _regents(state: State) -> Iterator[Text]:
    if not (state.regents and state.provinces):
        yield say("There must be a regent and a province.")
    if sorted(state.order) != sorted(state.regents):
        yield say("The order of play must list each regent once.")
    for id, regent in state.regents.items():
        if len(set(regent.main)) < len(regent.main):
            twice = say("The main holdings of {regent} must differ.", regent=regent.name)
            yield _citing("B-PROV-07", twice)
        if id not in state.realms:
            yield say("{regent} has no entry under realms.", regent=regent.name)
        elif not 0 <= state.realms[id].policy.withdraw_at <= 1:
            yield say("The losses at which {regent} withdraws must lie between 0 and 1.", regent=id)


def _provinces(state: State, tables: Tables) -> Iterator[Text]:
    top = tables.options.max_province_level
    for land in state.provinces.values():
        name = land.name
        if land.level > top:
            high = say("The level of {province} can be at most {top}.", province=name, top=top)
            yield _citing("B-PROV-03", high)
        if land.castle and land.castle.level > land.castle.full:
            yield say("The castle of {province} cannot be above its full level.", province=name)
        if land.conquest and land.conquest.by == land.ruler:
            yield say("{province} cannot be conquered by its own ruler.", province=name)
        if land.outline and not is_outline(land.outline):
            yield say(
                'The outline of {province} must be three points or more, as in "0,0 9,0 4,7".',
                province=name,
            )


def _borders(state: State) -> Iterator[Text]:
    provinces = state.provinces
    borders = {(id, other) for id, land in provinces.items() for other in land.neighbours}
    rivers = {(id, other) for id, land in provinces.items() for other in land.rivers}
    for id, land in provinces.items():
        if any(len(set(listed)) < len(listed) for listed in (land.neighbours, land.rivers)):
            yield say("{province} lists a neighbour or a river twice.", province=land.name)
        for other in dict.fromkeys((*land.neighbours, *land.rivers, *land.bridges)):
            one, far = land.name, provinces[other]
            if other == id:
                yield say("{province} cannot border itself.", province=one)
            elif (id, other) not in borders or (other, id) not in borders:
                yield say("{one} and {other} must both list their border.", one=one, other=far.name)
            elif (id, other) in rivers and (other, id) not in rivers:
                yield say("{one} and {other} must both list their river.", one=one, other=far.name)
            elif other in land.bridges and (id, other) not in rivers:
                yield say(
                    "A bridge between {one} and {other} needs a river.", one=one, other=far.name
                )
            elif other in land.bridges and land.bridges[other] != far.bridges.get(id):
                yield say("{one} and {other} must list the same bridge.", one=one, other=far.name)


def _holdings(state: State) -> Iterator[Text]:
    for id, held in state.holdings.items():
        land = state.provinces[id]
        for (owner, kind), n in Counter((h.owner, h.kind) for h in held).items():
            if n > 1:
                second = say(
                    "{regent} can have only one {holding} in {province}.",
                    regent=state.regents[owner].name,
                    holding=words.HOLDINGS[kind],
                    province=land.name,
                )
                yield _citing("B-R-10", second)
        for kind in get_args(HoldingKind):
            if (room := realm.room_for(state, id, kind)) < 0:
                limit = realm.limit_at(land.level, kind)
                crowded = say(
                    "The {holding} levels in {province} add up to {total}, and a province of "
                    "level {level} has room for {limit}.",
                    holding=words.HOLDINGS[kind],
                    province=land.name,
                    total=limit - room,
                    level=land.level,
                    limit=limit,
                )
                yield _citing("B-PROV-05" if kind == "source" else "B-PROV-04", crowded)


def _units(state: State, tables: Tables) -> Iterator[Text]:
    tracks = {kind: len(tables.unit(kind).melee) for kind in tables.units}
    for id, unit in state.units.items():
        if unit.hits >= tracks[unit.kind]:
            most = tracks[unit.kind] - 1
            yield _citing("B-R-46", say("The hits on {id} can be at most {n}.", id=id, n=most))
    for id, n in Counter(unit.province for unit in state.units.values() if unit.garrison).items():
        land = state.provinces[id]
        if n > (land.castle.full if land.castle else 0):
            crowded = say(
                "The garrison of {province} needs a castle of level {n}.", province=land.name, n=n
            )
            yield _citing("B-ACT-20", crowded)


def _dealings(state: State) -> Iterator[Text]:
    pairs: list[tuple[str, str, str | None]] = [
        *(("routes", route.origin, route.end) for route in state.routes),
        *(("ley_lines", line.source, line.end) for line in state.ley_lines),
        *(("loans", loan.borrower, loan.lender) for loan in state.loans),
        *(("treaties", *treaty.parties) for treaty in state.treaties),
        *(("wars", war.attacker, war.defender) for war in state.wars),
    ]
    for place, one, other in pairs:
        if one == other:
            yield say('An entry under {place} has "{id}" on both sides.', place=place, id=one)
    if any((route.end is None) != (route.partner is None) for route in state.routes):
        yield say("A land route has both an end and a partner, and a sea route neither.")
    for project in state.projects:
        if not _PACE.fullmatch(project.pace):
            yield say(
                'The pace of a project is a roll like "2d6", not "{pace}".', pace=project.pace
            )
        if project.paid > project.price:
            yield say("No more can be paid toward a project than its price.")
        if project.work == "walls" and project.detail not in get_args(HoldingKind):
            yield unknown(say("kind of holding"), project.detail, get_args(HoldingKind))


def _citing(rule: str, fault: Text) -> Text:
    return Refusal(fault, rule).message
