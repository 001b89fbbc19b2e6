"""Sieges, week by week."""

from collections import defaultdict

from msgspec import Struct

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.battle import hazards
from fiefdom.rules.eden.council import Season, name, notes, only, place
from fiefdom.rules.eden.sieges import bombardment, conquest, hunger, shelter
from fiefdom.rules.eden.sieges.records import Siege
from fiefdom.rules.eden.state import Centre, State, Unit
from fiefdom.rules.eden.terms import WILD, title
from fiefdom.rules.eden.tidings import GatesOpened, SiegeLaid, SiegeLifted
from fiefdom.rules.eden.week import Alarm, Stack, Week


class Thwarted(Event):
    units: list[Words]
    deed: str
    place: str
    reason: Text
    says = say("{units} cannot {deed} {place}. {reason}")


class _Explained(Struct):
    """So that troops who wait for a siege to become possible say why only once."""

    reasons: set[tuple[str, Hex, str]] = set()


def is_besieged(state: State, hex: Hex) -> bool:
    """By troops, a threat or a Burning Circle. An occupied centre is no better off."""
    if hex not in state.centres:
        return False
    is_ringed = hex in state.sieges and bool(state.sieges[hex].besiegers)
    return is_ringed or _is_burning(state, hex) or bool(shelter.occupiers(state, hex))


def _is_burning(state: State, hex: Hex) -> bool:
    return any(land.spells_on(state, hex, "burning_circle"))


def press_all(season: Season, week: Week) -> None:
    """Lays, presses and lifts sieges (E-SUP-33, E-SUP-34)."""
    state = season.state
    conquest.review(state)
    camped: defaultdict[Hex, list[Unit]] = defaultdict(list)
    for stack in week.doing("siege"):
        camped[stack.hex] += _encamp(season, stack)
    for unit in state.troops.of(WILD):
        camped[unit.hex].append(unit)
    for hex in sorted({*camped, *state.sieges, *state.enchantments}):
        if centre := state.centres.get(hex):
            _press(season, week, centre, _besiegers(season, centre, camped[hex]))
        elif hex in state.forts:
            _batter(season, hex, [unit for unit in camped[hex] if unit.owner != WILD])
    shelter.turn_out(state)


def _encamp(season: Season, stack: Stack) -> list[Unit]:
    """The stack's units, unless there is nothing for them to besiege."""
    state, units = season.state, stack.at_hand(season.state)
    if not units:
        return []
    centre = state.centres.get(stack.hex)
    if centre is None:
        if shelter.foreign_forts(state, stack.realm, stack.hex):
            return units
        _explain(season, units, say("No foreign centre or fortification stands there."))
    elif realms.are_friends(state, stack.realm, centre.owner):
        _explain(season, units, say("It is in friendly hands."))
    elif not any(realms.are_friends(state, stack.realm, each) for each in centre.occupiers):
        return units
    stack.finish()
    return []


def _unopposed(season: Season, hex: Hex, camped: list[Unit]) -> list[Unit]:
    state = season.state
    inside = shelter.sheltered(state, season.tables, hex)
    in_the_open = {unit.owner for unit in troops.in_sight(state, hex) if unit.id not in inside}
    free = [u for u in camped if all(realms.are_friends(state, u.owner, r) for r in in_the_open)]
    opposed = [unit for unit in camped if unit not in free]
    _explain(season, opposed, say("They wait until no hostile unit stands in the open."))
    return free


def _batter(season: Season, hex: Hex, camped: list[Unit]) -> None:
    """A fortification with no centre has no income to stop, and nobody starves in it (E-R-220)."""
    state, free = season.state, _unopposed(season, hex, camped)
    if not any(unit.design.subtype in season.tables.sieges.engines for unit in free):
        _explain(season, free, say("It takes Artillery or Engineers to harm a lone fortification."))
        return
    realm = free[0].owner
    bombardment.bombard(season, hex, shelter.foreign_forts(state, realm, hex), free)
    for unit in () if shelter.foreign_forts(state, realm, hex) else free:
        unit.tasks = unit.tasks[1:]


def _besiegers(season: Season, centre: Centre, camped: list[Unit]) -> list[Unit]:
    """Enough units, with no foe in the open. A threat from the wild is always enough."""
    if not camped or centre.occupiers:
        return []
    free = _unopposed(season, centre.hex, camped)
    needed = season.tables.sizes[centre.size].guard
    if len(free) >= needed or any(unit.owner == WILD for unit in free):
        return free
    few = say("It takes {n} units to ring a {size}.", n=needed, size=title(centre.size))
    _explain(season, free, few)
    return []


def _explain(season: Season, units: list[Unit], reason: Text) -> None:
    told = notes(season, _Explained).reasons
    for realm in sorted({unit.owner for unit in units} - {WILD}):
        own = [unit for unit in units if unit.owner == realm]
        if (key := (realm, own[0].hex, reason.say)) not in told:
            told.add(key)
            thwarted = Thwarted(troops.described(own), "besiege", place(season, own[0].hex), reason)
            season.record("E-SUP-33", thwarted, to=only(season, realm))


def _press(season: Season, week: Week, centre: Centre, units: list[Unit]) -> None:
    state, hex = season.state, centre.hex
    besiegers = sorted({unit.owner for unit in units})
    siege = state.sieges.get(hex)
    if siege and siege.besiegers and not besiegers:
        lifted = SiegeLifted(place(season, hex), name(season, centre.owner), siege.weeks)
        season.record("E-SUP-33", lifted)
    if centre.occupiers or not (besiegers or _is_burning(state, hex)):
        state.sieges.pop(hex, None)
        return
    names: list[Words] = [name(season, realm) for realm in besiegers]
    if besiegers and not (siege and siege.besiegers):
        season.record("E-MAR-16", SiegeLaid(names, place(season, hex), name(season, centre.owner)))
        week.alarms.append(Alarm(centre.owner, "siege", hex))
    if siege is None:
        hunger.take_stock(season, centre)
        siege = state.sieges[hex] = Siege()
    siege.besiegers, siege.weeks = besiegers, siege.weeks + 1
    walls = [
        f for f in state.forts.get(hex, ()) if realms.are_friends(state, centre.owner, f.owner)
    ]
    bombardment.bombard(season, hex, walls, units)
    is_starving = hunger.feed(season, centre)
    if is_starving and besiegers not in ([], [WILD]) and not hunger.defenders(season, centre):
        opened = GatesOpened(place(season, hex), name(season, centre.owner), names)
        season.record("E-SUP-33", opened)
        for realm in sorted({unit.owner for unit in hazards.cross_the_fire(season, units)}):
            conquest.occupy(season, realm, hex)
        for unit in units:
            unit.tasks = unit.tasks[1:]
