"""Naming, picking and making units: what armies, battles and the referee all need."""

from collections.abc import Callable, Sequence

from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown.naming import claim, numbered
from fiefdom.rules.crown.phrases import ALL_TROOPS, GUARD, is_group, so_many
from fiefdom.rules.crown.realm import is_king, regiments, troops_of
from fiefdom.rules.crown.state import State, Unit, UnitKind

Objection = Callable[[Unit], Refusal | None]


def unit_names(state: State, units: Sequence[str]) -> list[Words]:
    return [state.units[id].name for id in units]


def existing(state: State, id: str) -> Unit:
    if id not in state.units:
        raise Refusal(say("The unit {unit} no longer exists.", unit=id))
    return state.units[id]


def pick(
    state: State, owner: str, named: Sequence[str], rule: str, objection: Objection = lambda _: None
) -> list[str]:
    """The units that an order names. A group, or no name at all, means those that are able."""
    picked: list[str] = []
    for id in named or [ALL_TROOPS]:
        members = _members(state, owner, id) if is_group(id) else [id]
        if not members:
            raise Refusal(say("You have no such troops."), rule, sure=False)
        if existing(state, members[0]).owner != owner:
            raise Refusal(_not_yours(state, state.units[id]), rule)
        refusals = [objection(state.units[member]) for member in members]
        if refusals[0] and all(refusals):
            raise refusals[0]
        able = [member for member, no in zip(members, refusals, strict=True) if not no]
        if count := so_many(id):
            able = _counted_off(state, [unit for unit in able if unit not in picked], count, rule)
        picked += able
    return list(dict.fromkeys(picked))


def _counted_off(state: State, able: list[str], count: int, rule: str) -> list[str]:
    if len(able) < count:
        reason = say("You have only {men} able to do that.", men=regiments(len(able)))
        raise Refusal(reason, rule, sure=False)
    if len(able) > count and len({state.units[id].province for id in able}) > 1:
        reason = say(
            "Your regiments stand in more than one province. Name them or, for a move, add “from” "
            "and their province."
        )
        raise Refusal(reason, rule)
    return able[-count:]


def _members(state: State, owner: str, group: str) -> list[str]:
    units = troops_of(state, owner)
    if group == ALL_TROOPS:
        return units
    if so_many(group):
        return [id for id in units if state.units[id].kind == "regiment"]
    if group == GUARD:
        return [id for id in units if state.units[id].kind == "guard"]
    return [id for id in units if state.units[id].kind != "guard" and is_king(state, owner)]


def _not_yours(state: State, unit: Unit) -> Text:
    owner = state.players[unit.owner].name
    return say("{unit} obeys {owner}, not you.", unit=unit.name, owner=owner)


def cheapest_first(state: State, units: Sequence[str]) -> list[str]:
    """C-R-19: the newest first, and guards last."""
    age = {id: place for place, id in enumerate(state.units)}
    return sorted(units, key=lambda id: (state.units[id].kind == "guard", -age[id]))


def usual_name(state: State, owner: str, kind: UnitKind, used: set[str], start: int = 1) -> str:
    whose = state.players[owner].name
    whose += "'" if whose.endswith("s") else "'s"
    if kind == "guard":
        first = f"{whose} Guard"
        if name_key(first) not in used:
            return first
        return numbered(f"{whose} {{}} Guard", used, max(2, start))
    royal = is_king(state, owner)
    return numbered("{} Royal Regiment" if royal else f"{whose} {{}} Regiment", used, start)


def enlist(state: State, unit: Unit, used: set[str]) -> None:
    state.units[claim(unit.name, slug(unit.name), used)] = unit
