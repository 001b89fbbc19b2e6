"""Where a regent can cast: the sources and ley lines that he draws on (B-RIT-02, B-R-81)."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.council import Council, place
from fiefdom.rules.borgherre.rituals.lore import RITUALS, Ritual
from fiefdom.rules.borgherre.rituals.tables import Skill
from fiefdom.rules.borgherre.state import RESTLESS, HoldingKind, State
from fiefdom.rules.borgherre.tables import Tables


class Site(NamedTuple):
    """A casting province, with the skill to use and the level of each source that will serve."""

    caster: str
    ritual: Ritual
    province: str
    skill: Skill
    levels: list[int]


def modifier(state: State, regent: str, skill: Skill) -> int:
    secrets = state.realms[regent]
    return secrets.arcana if skill == "arcana" else secrets.religion


def usable_level(state: State, regent: str, province: str, kind: HoldingKind) -> int | None:
    """None unless the regent has such a holding there, uncontested."""
    held = realm.holding(state, province, kind, regent)
    if held is None or realm.is_contested(state, province, held):
        return None
    return realm.holding_level(state, province, held)


def _drawn_from(tables: Tables, skill: Skill) -> HoldingKind:
    return "temple" if skill == "religion" and tables.options.religion_uses_temple else "source"


def site_in(
    state: State, tables: Tables, regent: str, ritual: Ritual, province: str
) -> Site | None:
    """It reads only what the regent knows, so a view will do for `state`."""
    rite = tables.rituals.rites[ritual]
    tapped = realm.joined_to(state, regent, province)
    for skill in sorted(rite.skills, key=partial(modifier, state, regent), reverse=True):
        kind = _drawn_from(tables, skill)
        linked = [province, *tapped] if kind == "source" else [province]
        found = [usable_level(state, regent, id, kind) for id in linked]
        if levels := [level for level in found if level is not None and level >= rite.source]:
            return Site(regent, ritual, province, skill, levels)
    return None


def _require_lore(step: Council, actor: str, ritual: Ritual) -> None:
    if ritual not in step.state.realms[actor].rituals:
        reason = say(
            "You have not learned {ritual}. Learn it among the free actions first.",
            ritual=RITUALS[ritual],
        )
        raise Refusal(reason, "B-RIT-01")


def require_site(step: Council, actor: str, ritual: Ritual, *provinces: str) -> Site:
    """The first of `provinces` in which the ritual can be cast."""
    _require_lore(step, actor, ritual)
    state, tables = step.state, step.tables
    for id in provinces:
        if site := site_in(state, tables, actor, ritual, id):
            return site
    rite = tables.rituals.rites[ritual]
    if _drawn_from(tables, rite.skills[0]) == "temple":
        reason = say(
            "{ritual} needs an uncontested temple of yours of level {level} in {province}.",
            ritual=RITUALS[ritual],
            level=rite.source,
            province=place(step, provinces[0]),
        )
    else:
        reason = say(
            "{ritual} needs an uncontested source of yours of level {level} in {province}, "
            "or a ley line from such a source to it.",
            ritual=RITUALS[ritual],
            level=rite.source,
            province=place(step, provinces[0]),
        )
    # A contest, a rebellion or a drought may be over by the time of the casting.
    may_lift = any(
        held.kind == _drawn_from(tables, rite.skills[0])
        and held.level >= rite.source > (usable_level(state, actor, id, held.kind) or 0)
        for id, held in realm.holdings_of(state, actor)
    )
    raise Refusal(reason, "B-RIT-02", sure=not may_lift)


def best_site(step: Council, actor: str, ritual: Ritual, drawback: Callable[[Site], int]) -> Site:
    """For an order that names no casting province. Of equals, one without unrest is cheaper."""
    _require_lore(step, actor, ritual)
    state = step.state
    held = [id for id, _ in realm.holdings_of(state, actor)]
    held += [id for line in state.ley_lines if line.owner == actor for id in line.ends]
    sites = (site_in(state, step.tables, actor, ritual, id) for id in dict.fromkeys(held))

    def rank(site: Site) -> tuple[int, bool]:
        restless = state.provinces[site.province].loyalty in RESTLESS
        return drawback(site), restless and realm.governor(state, site.province) == actor

    best = min(filter(None, sites), key=rank, default=None)
    return best or require_site(step, actor, ritual, state.realms[actor].location)


def require_chain(step: Council, provinces: Sequence[str]) -> None:
    earlier: set[str] = set()
    for id in provinces:
        if id in earlier:
            raise Refusal(say("Name {province} only once.", province=place(step, id)), "B-R-81")
        if earlier and earlier.isdisjoint(step.state.provinces[id].neighbours):
            reason = say(
                "Each province after the first must border one named before it, "
                "and {province} does not.",
                province=place(step, id),
            )
            raise Refusal(reason, "B-R-81")
        earlier.add(id)


def require_presence(step: Council, actor: str, province: str, rule: str) -> None:
    location = step.state.realms[actor].location
    if location != province:
        reason = say(
            "You must be in {province} yourself, and you are in {location}. Travel there first.",
            province=place(step, province),
            location=place(step, location),
        )
        raise Refusal(reason, rule, sure=False)


def unseen_source(step: Council, province: str, rule: str) -> Refusal:
    """Sources are secret, so an order aimed at one is filed on suspicion (B-R-100)."""
    reason = say("You know of no such source in {province}.", province=place(step, province))
    return Refusal(reason, rule, sure=False)


def borders_between(state: State, start: str, goal: str) -> int | None:
    way = realm.way(state, start, goal, lambda _: True)
    return None if way is None else len(way)


def require_distance(step: Council, start: str, goal: str, rule: str) -> int:
    borders = borders_between(step.state, start, goal)
    if borders is None:
        reason = say(
            "The ritual counts its range in provinces, and none lead from {start} to {goal}.",
            start=place(step, start),
            goal=place(step, goal),
        )
        raise Refusal(reason, rule)
    return borders


def places(step: Council, provinces: Iterable[str]) -> list[Words]:
    return [place(step, id) for id in provinces]
