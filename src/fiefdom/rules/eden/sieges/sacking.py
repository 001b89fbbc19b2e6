"""Plunder and razing."""

from collections import defaultdict
from collections.abc import Iterator

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import centres, realms, troops
from fiefdom.rules.eden.council import Season, gain, name, only, place
from fiefdom.rules.eden.economy.links import is_linked_for_plunder
from fiefdom.rules.eden.marching.records import TaskKind
from fiefdom.rules.eden.sieges import conquest, shelter
from fiefdom.rules.eden.sieges.investment import Thwarted
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.terms import FIXED_SIZES, title
from fiefdom.rules.eden.tidings import Plundered, Razed
from fiefdom.rules.eden.week import Stack, Week


class PlunderTaken(Event):
    place: str
    amount: int
    says = say("The plunder of {place} comes to {amount} RP.")


def plunder_and_raze(season: Season, week: Week) -> None:
    """Plunder comes first, since a razed centre has none to give (E-MAR-11)."""
    for centre, rivals in _at_work(season, week, "plunder", "E-MAR-09"):
        _plunder(season, conquest.by_lot(season, rivals, "plunder", centre.hex, "E-R-39"), centre)
    for centre, rivals in _at_work(season, week, "raze", "E-MAR-10"):
        _raze(season, conquest.by_lot(season, rivals, "raze", centre.hex, "E-R-39"), centre)


def _at_work(
    season: Season, week: Week, task: TaskKind, rule: str
) -> Iterator[tuple[Centre, list[str]]]:
    """Each centre at which the task can be done, with the realms that are there to do it."""
    state = season.state
    able: defaultdict[Hex, set[str]] = defaultdict(set)
    for stack in week.doing(task):
        if not (units := stack.at_hand(state)):
            continue
        stack.finish()
        if reason := _obstacle(state, stack):
            thwarted = Thwarted(troops.described(units), task, place(season, stack.hex), reason)
            season.record(rule, thwarted, to=only(season, stack.realm))
        else:
            able[stack.hex].add(stack.realm)
    return ((state.centres[hex], sorted(able[hex])) for hex in sorted(able))


def _obstacle(state: State, stack: Stack) -> Text | None:
    realm, hex, centre = stack.realm, stack.hex, state.centres.get(stack.hex)
    if centre is None:
        return say("There is no centre there.")
    if not realms.are_at_war(state, realm, centre.owner):
        return say("You are not at war with its owner.")
    if realm not in shelter.occupiers(state, hex):
        return say("They must first get in, by assault or by starving it until it opens its gates.")
    if troops.strangers(state, realm, hex):
        return say("Enemy units are still there.")
    if stack.task.kind == "plunder" and state.works[hex].dates.get("plunder") == state.turn:
        return say("It has already been plundered this season.")
    return None


def _plunder(season: Season, realm: str, centre: Centre) -> None:
    state, figures, works = season.state, season.tables.sieges, season.state.works[centre.hex]
    works.dates["plunder"] = state.turn
    if centre.port or is_linked_for_plunder(state, realm, centre.hex):
        share = times(figures.linked_plunder, say("carried off by road or port"))
    else:
        share = times(figures.plunder, say("with no road or port"))
    loot = Sum.of(say("Plunder"), plus(works.produced, say("its last production")), share)
    where = place(season, centre.hex)
    season.record("E-MAR-09", Plundered(name(season, realm), where, name(season, centre.owner)))
    taken = PlunderTaken(where, loot.total)
    season.record("E-MAR-09", taken, gain(season, realm, loot), to=only(season, realm))


def _raze(season: Season, realm: str, centre: Centre) -> None:
    """The ruins make upgrades cheaper until the greatest size it had is regained (E-R-39)."""
    state, hex = season.state, centre.hex
    names = name(season, realm), place(season, hex), name(season, centre.owner)
    season.record("E-MAR-10", Razed(*names, title(centre.size)))
    if not centre.is_camp:
        state.ruins[hex] = max(
            centre.size, state.ruins.get(hex, centre.size), key=FIXED_SIZES.index
        )
    state.courts[realm].explored.setdefault(hex, state.turn)
    centres.destroy(season, centre)
