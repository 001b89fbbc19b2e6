"""Making, picking and losing units: what musters, wars and rituals all need."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, name, onlookers, place
from fiefdom.rules.borgherre.land import change_level
from fiefdom.rules.borgherre.phrases import OneUnit, SomeUnits, Troops
from fiefdom.rules.borgherre.state import State, Unit
from fiefdom.rules.borgherre.tables import Tables, Trait

_MOST_NAMED = 8

Objection = Callable[[Unit], Refusal | None]


def has(tables: Tables, unit: Unit, trait: Trait) -> bool:
    return unit.kind in tables.kinds_with[trait]


def unit_names(state: State, units: Iterable[str]) -> list[Words]:
    """A large army is counted by kind instead."""
    army = [state.units[id] for id in units]
    if len(army) <= _MOST_NAMED:
        return [words.unit_name(unit) for unit in army]
    kinds = Counter(unit.kind for unit in army).most_common()
    return [say("{n} × {kind}", n=n, kind=words.kind_name(kind)) for kind, n in kinds]


def enlist(state: State, owner: str, kind: str, province: str) -> str:
    """Each owner counts his own units, so that a gap in the numbers tells a rival nothing."""
    while True:
        if owner in state.realms:
            state.realms[owner].units_raised += 1
            number = state.realms[owner].units_raised
        else:
            state.ownerless_raised += 1
            number = state.ownerless_raised
        if (id := f"{owner}-{number}") not in state.units:
            state.units[id] = Unit(kind, owner, province, number)
            return id


def change_sides(step: Council, id: str, owner: str) -> str:
    """Gives the unit's id under its new owner."""
    old = step.state.units[id]
    remove(step, id)
    new = enlist(step.state, owner, old.kind, old.province)
    step.state.units[new].hits, step.state.units[new].name = old.hits, old.name
    return new


class LeviesReturned(Event):
    province: str
    says = say("The last levies of {province} are home, and it counts its full level again.")


def remove(step: Council, id: str, *, disbanded: bool = False) -> None:
    """The one way for a unit to leave the game, since the last of a levy settles its province."""
    state = step.state
    unit = state.units.pop(id)
    for spell in state.spells:
        if id in spell.units:
            spell.units.remove(id)
    if not has(step.tables, unit, "levy"):
        return
    for home, land in state.provinces.items():
        for levy in [levy for levy in land.levies if id in levy.units]:
            levy.units.remove(id)
            levy.any_disbanded |= disbanded
            if levy.units:
                continue
            land.levies.remove(levy)
            if levy.any_disbanded or not step.tables.options.levy_loss_permanent:
                step.record("B-ACT-13", LeviesReturned(land.name))
            else:
                change_level(step, home, -1, say("none of its levies came home"), "B-R-29")


def wound(step: Council, id: str, hits: int = 1) -> bool:
    """Whether the unit survives. One that does not is removed (B-R-46)."""
    unit = step.state.units[id]
    unit.hits += hits
    if unit.hits < len(step.tables.unit(unit.kind).melee):
        return True
    remove(step, id)
    return False


class UndeadCollapsed(Event):
    regent: Words
    units: list[Words]
    province: str
    says = say("Left without {regent}, {units} fall to pieces in {province}.")


def collapse_strays(step: Council) -> None:
    """Call it after any move: undead last only where their regent is (B-R-87)."""
    state, undead = step.state, step.tables.kinds_with["undead"]
    strays: dict[tuple[str, str], list[str]] = {}
    for id, unit in state.units.items():
        master = unit.kind in undead and state.realms.get(unit.owner)
        if master and master.location != unit.province:
            strays.setdefault((unit.owner, unit.province), []).append(id)
    for (owner, province), units in strays.items():
        fell = UndeadCollapsed(name(step, owner), unit_names(state, units), place(step, province))
        step.record("B-R-87", fell, to=onlookers(step, province))
        for id in units:
            remove(step, id)


def pick(
    state: State,
    owner: str,
    named: Troops,
    rule: str,
    objection: Objection = lambda _: None,
    besides: Collection[str] = (),
) -> list[str]:
    """The units that an order names. "All" and "3 infantry" mean those that are able.

    A number is made up from others than those named before it, or `besides`.
    """
    own, picked = realm.units_of(state, owner), list[str]()
    for clause in named:
        if isinstance(clause, OneUnit):
            if clause.unit not in own:
                raise Refusal(say("You no longer have the unit {unit}.", unit=clause.unit), rule)
            if refusal := objection(own[clause.unit]):
                raise refusal
            picked.append(clause.unit)
            continue
        meant = [id for id, unit in own.items() if clause.province in (None, unit.province)]
        wanted = 1
        if isinstance(clause, SomeUnits):
            taken = {*picked, *besides}
            meant = [id for id in meant if own[id].kind == clause.kind and id not in taken]
            meant.sort(key=lambda id: own[id].garrison)
            wanted = clause.count
        refusals = {id: objection(own[id]) for id in meant}
        able = [id for id in meant if not refusals[id]]
        if len(able) < wanted:
            too_few = Refusal(say("You do not have so many such units."), rule, sure=False)
            raise next(filter(None, refusals.values()), too_few)
        if isinstance(clause, SomeUnits):
            if len(able) > wanted and len({own[id].province for id in able}) > 1:
                reason = say("Such units stand in several provinces. Add “from” and one of them.")
                raise Refusal(reason, rule)
            able = able[:wanted]
        picked += able
    return list(dict.fromkeys(picked))
