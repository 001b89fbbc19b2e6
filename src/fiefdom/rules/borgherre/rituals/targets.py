"""The units that a casting names, and where they may be put."""

from collections.abc import Sequence

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import realm, troops, words
from fiefdom.rules.borgherre.council import Council, name, onlookers, place
from fiefdom.rules.borgherre.phrases import AllUnits, AnyUnitId, SomeUnits
from fiefdom.rules.borgherre.state import OUTLAWS, Unit


class SeenUnit(Clause, frozen=True):
    phrasings = ("{unit}",)
    unit: AnyUnitId


Company = tuple[SeenUnit | SomeUnits | AllUnits, ...]
"""Any units in sight by name, and the caster's own also by number."""


def in_sight(step: Council, actor: str, id: str, rule: str) -> Unit:
    """A unit that has left and one that has died get the same refusal, which so tells nothing."""
    unit = step.state.units.get(id)
    watchers = onlookers(step, unit.province) if unit else ()
    if unit is None or (watchers is not None and actor not in watchers):
        raise Refusal(say("The unit {unit} is no longer in sight.", unit=id), rule, sure=False)
    return unit


def together(step: Council, units: Sequence[str], rule: str) -> str:
    """The one province in which they all stand."""
    provinces = list(dict.fromkeys(step.state.units[id].province for id in units))
    if len(provinces) > 1:
        reason = say(
            "The units must all stand in one province, and these are in {provinces}.",
            provinces=[place(step, id) for id in provinces],
        )
        raise Refusal(reason, rule, sure=False)
    return provinces[0]


def gather(step: Council, actor: str, company: Company, rule: str) -> list[str]:
    units = list[str]()
    for clause in company:
        if isinstance(clause, SeenUnit):
            in_sight(step, actor, clause.unit, rule)
            units.append(clause.unit)
        else:
            units += troops.pick(step.state, actor, (clause,), rule, besides=units)
    return list(dict.fromkeys(units))


def strongest(step: Council, units: Sequence[str]) -> list[str]:
    """Best first, for a caster who aims at troops by number."""

    def worth(id: str) -> int:
        unit = step.state.units[id]
        values = step.tables.unit(unit.kind)
        tracks = (values.melee, values.missile, values.charge)
        return values.defence + max(max(track[unit.hits :], default=0) for track in tracks)

    return sorted(units, key=worth, reverse=True)


def full_name(step: Council, id: str) -> Text:
    unit = step.state.units[id]
    return say("{owner}'s {unit}", owner=name(step, unit.owner), unit=words.unit_name(unit))


def require_entry(step: Council, actor: str, owner: str, province: str, rule: str) -> None:
    """B-ACT-25 binds magic too. Of alliances only the caster's count, as the others are secret."""
    state = step.state
    if not realm.is_passable(state, step.tables, province):
        reason = say("No troops can stand in {province}.", province=place(step, province))
        raise Refusal(reason, rule)
    host = realm.controller(state, province) or OUTLAWS
    if host == owner or realm.at_war(state, owner, host):
        return
    if owner not in state.regents and (host == actor or realm.at_war(state, actor, host)):
        return
    if not (actor in (owner, host) and realm.are_friends(state, owner, host)):
        reason = say(
            "Troops of {owner} can enter {province} only as allies of {host}, or in a war "
            "between the two.",
            owner=name(step, owner),
            province=place(step, province),
            host=name(step, host),
        )
        raise Refusal(reason, rule, sure=False)
