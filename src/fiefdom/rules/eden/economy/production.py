"""What a province produces (E-INC-01, E-INC-02, E-R-03). All of it works on a view."""

from collections.abc import Iterator
from fractions import Fraction

from fiefdom.core.sums import Sum, Term, at_least, percent, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import improvements, land, realms
from fiefdom.rules.eden.navy import blockade
from fiefdom.rules.eden.sieges.investment import is_besieged
from fiefdom.rules.eden.state import Centre, State, Works
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, Civilisation, Government, Size, title


def base_terms(
    tables: Tables,
    size: Size,
    race: str,
    terrain: str,
    civilisation: Civilisation,
    government: Government,
) -> list[Term]:
    """The part that follows from what everybody knows."""
    people = say("{race} in {terrain}", race=title(race), terrain=title(terrain))
    return [
        plus(tables.economy.base_income * land.multiplier(size, tables), title(size)),
        times(tables.races[race][terrain], people),
        percent(tables.civilisations[civilisation].production, title(civilisation)),
        percent(tables.governments[government].production, title(government)),
    ]


def of_centre(state: State, tables: Tables, centre: Centre) -> Sum:
    """At the next collection, siege aside. In a view, a stranger's lacks its improvements."""
    return Sum.of(say("Production"), *_terms(state, tables, centre))


def collected_from(state: State, tables: Tables, centre: Centre) -> Sum:
    """What reaches its owner."""
    siege = times(0 if is_shut_in(state, centre) else 1, say("besieged"))
    return Sum.of(say("Production"), *_terms(state, tables, centre), siege)


def is_shut_in(state: State, centre: Centre) -> bool:
    """Besieged, with no open port (E-R-40)."""
    return is_besieged(state, centre.hex) and not blockade.is_port_open(state, centre.hex)


def _terms(state: State, tables: Tables, centre: Centre) -> Iterator[Term]:
    realm, works = state.realms[centre.owner], state.works.get(centre.hex) or Works()
    terrain = land.terrain_in_use(state, centre)
    yield from base_terms(
        tables, centre.size, centre.race, terrain, realm.civilisation, realm.government
    )
    yield from _of_improvements(state, tables, centre, works, terrain)
    yield from (percent(each.percent, each.cause) for each in works.influences)
    yield at_least(0, say("RP"))
    yield from (times(each.factor, each.cause) for each in works.influences)
    if works.is_cut_off:
        yield times(tables.economy.cut_off, say("cut off"))
    if realms.is_sacked(state, centre):
        yield times(tables.economy.sacked, say("sacked"))


def _of_improvements(
    state: State, tables: Tables, centre: Centre, works: Works, terrain: str
) -> Iterator[Term]:
    for key, steps in sorted(works.assets.items()):
        if terrain in tables.assets[key].terrains and key not in works.idle:
            yield percent(steps * tables.assets[key].production, title(key))
    for key, utility in sorted(improvements.utilities(state, tables, centre.hex).items()):
        if centre.port and utility.with_port is not None:
            yield percent(utility.with_port, say("{utility} with a port", utility=title(key)))
        else:
            yield percent(utility.production, title(key))
    is_nomad = state.realms[centre.owner].civilisation == "nomadic"
    if is_nomad and (level := improvements.guild_level(state, tables, centre.hex, "druids")):
        stages = improvements.stage(level, tables)
        if tables.options.druids_by_camp_size:
            stages = CAMP_SIZES.index(centre.size) + 1 if centre.is_camp else 1
        yield percent(stages * tables.economy.druids, say("druids"))


def treaty_share(tables: Tables, partner: str, production: int) -> list[Term]:
    """E-REG-27."""
    return [
        plus(production, say("produced by {partner}", partner=partner)),
        percentage(tables.economy.treaty, say("by treaty")),
    ]


def percentage(share: int, why: Text) -> Term:
    """So many per cent of what stands before it."""
    return times(Fraction(share, 100), why)
