"""What a province produces (E-INC-01, E-INC-02, E-R-03). All of it works on a view."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from fiefdom.core.sums import Sum, Term, at_least, percent, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import improvements, land, realms
from fiefdom.rules.eden.memory import remembered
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


class _Province(Struct, frozen=True, gc=False):
    """All that its production depends on. Improvements are those that work."""

    size: Size
    race: str
    terrain: str
    civilisation: Civilisation
    government: Government
    port: bool
    assets: tuple[tuple[str, int], ...]
    utilities: tuple[str, ...]
    druids: int
    influences: tuple[tuple[str, int, Fraction], ...]
    is_cut_off: bool
    is_sacked: bool


def of_centre(state: State, tables: Tables, centre: Centre) -> Sum:
    """At the next collection, siege aside. In a view, a stranger's lacks its improvements."""
    return _production(tables, _surveyed(state, tables, centre), is_shut_in=False)


def collected_from(state: State, tables: Tables, centre: Centre) -> Sum:
    """What reaches its owner."""
    province = _surveyed(state, tables, centre)
    return _production(tables, province, is_shut_in=is_shut_in(state, centre))


def is_shut_in(state: State, centre: Centre) -> bool:
    """Besieged, with no open port (E-R-40)."""
    return is_besieged(state, centre.hex) and not blockade.is_port_open(state, centre.hex)


def _surveyed(state: State, tables: Tables, centre: Centre) -> _Province:
    hex, realm = centre.hex, state.realms[centre.owner]
    works, is_nomad = state.works.get(hex) or Works(), realm.civilisation == "nomadic"
    return _Province(
        centre.size,
        centre.race,
        land.terrain_in_use(state, centre),
        realm.civilisation,
        realm.government,
        centre.port,
        assets=tuple([asset for asset in works.assets.items() if asset[0] not in works.idle]),
        utilities=tuple(improvements.utilities(state, tables, hex)),
        druids=improvements.guild_level(state, tables, hex, "druids") if is_nomad else 0,
        influences=tuple([(each.cause, each.percent, each.factor) for each in works.influences]),
        is_cut_off=works.is_cut_off,
        is_sacked=realms.is_sacked(state, centre),
    )


@remembered
def _production(tables: Tables, place: _Province, *, is_shut_in: bool) -> Sum:
    people = place.race, place.terrain, place.civilisation, place.government
    return Sum.of(
        say("Production"),
        *base_terms(tables, place.size, *people),
        *_of_improvements(tables, place),
        *(percent(change, cause) for cause, change, _ in place.influences),
        at_least(0, say("RP")),
        *(times(factor, cause) for cause, _, factor in place.influences),
        times(tables.economy.cut_off if place.is_cut_off else 1, say("cut off")),
        times(tables.economy.sacked if place.is_sacked else 1, say("sacked")),
        times(0 if is_shut_in else 1, say("besieged")),
    )


def _of_improvements(tables: Tables, place: _Province) -> Iterator[Term]:
    for key, steps in sorted(place.assets):
        if place.terrain in tables.assets[key].terrains:
            yield percent(steps * tables.assets[key].production, title(key))
    for key in sorted(place.utilities):
        utility = tables.utilities[key]
        if place.port and utility.with_port is not None:
            yield percent(utility.with_port, say("{utility} with a port", utility=title(key)))
        else:
            yield percent(utility.production, title(key))
    if place.druids:
        stages = improvements.stage(place.druids, tables)
        if tables.options.druids_by_camp_size:
            stages = CAMP_SIZES.index(place.size) + 1 if place.size in CAMP_SIZES else 1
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
