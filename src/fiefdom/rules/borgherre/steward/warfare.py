"""Where an army can go with a fair hope of winning, and each war move's orders."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.state import OUTLAWS, View
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.troops import has
from fiefdom.rules.borgherre.war import marching, sides, sieges
from fiefdom.rules.borgherre.war.orders import Assault, Attack, Garrison, March

# How many times the enemy's might it wants before it invades, defends or storms.
_TO_INVADE, _TO_DEFEND, _TO_STORM = 1.2, 0.8, 1.3
_MOST_OCCUPIERS = 3


class Objective(Struct, frozen=True):
    """It takes `might` to win the field there, and `heads` to besiege the castle."""

    province: str
    enemy: str
    worth: float
    might: float
    heads: int

    def is_within(self, survey: Survey, units: list[str]) -> bool:
        return len(units) >= self.heads and survey.might(units) >= self.might


def columns(survey: Survey) -> dict[str, list[str]]:
    """The units that are free to march, by province. Sieges and conquests tie down the rest."""
    free = {}
    for province, units in survey.camps.items():
        castle = survey.view.provinces[province].castle
        if castle and castle.besieger == survey.me:
            continue
        if units and sieges.rests_on(survey.view, units):  # an ally's siege
            continue
        if province in survey.conquests:
            staying = max(1, min(_MOST_OCCUPIERS, ceil(survey.level(province) / 2)))
            units = sorted(units, key=lambda id: survey.might([id]))[staying:]
        if units:
            free[province] = units
    return free


def host(survey: Survey) -> list[str]:
    return [id for units in columns(survey).values() for id in units]


def objectives(survey: Survey, enemies: list[str]) -> list[Objective]:
    """The best first: its own land to be freed, and then the enemies' along the border."""
    view, found = survey.view, []
    own = survey.domain(survey.me)
    # It spares a realm of under half its size, so that no one war settles the whole campaign.
    prey = [id for id in enemies if id == OUTLAWS or 2 * len(survey.domain(id)) >= len(own)]
    if survey.is_caretaker:
        prey = []
    for id in dict.fromkeys([*own, *survey.conquests, *survey.abroad]):
        land, master, seen = view.provinces[id], survey.master(id), survey.enemies_in(id)
        if master == survey.me and not seen:
            continue
        invaders = [view.units[u].owner for u in seen if view.units[u].owner in survey.foes]
        if master == survey.me and invaders and invaders[0] in enemies:
            might = survey.might(seen) * _TO_DEFEND
            found.append(Objective(id, invaders[0], 20 + land.level, might, 1))
        elif master in enemies and land.ruler == survey.me:
            might = (survey.might(seen) or survey.army_of(master)) * _TO_DEFEND
            found.append(Objective(id, master, 20 + land.level, might, 1))
        elif master in prey and (land.ruler or OUTLAWS) == master:
            unseen = max(survey.army_of(master), 1 + land.level / 2 if master == OUTLAWS else 0)
            might = survey.might(seen) if survey.afield(id) else unseen * _TO_INVADE
            found.append(Objective(id, master, land.level, might, _siege_train(survey, id)))
    return sorted(found, key=lambda objective: -objective.worth)


def _siege_train(survey: Survey, province: str) -> int:
    castle = survey.view.provinces[province].castle
    if not (castle and castle.level):
        return 1
    unseen_garrison = 0 if survey.afield(province) else min(castle.level - 1, 1)
    return sieges.needed(survey.view, province).total + unseen_garrison


class Advance(NamedTuple):
    """`ways` leads each column that can get there to the objective."""

    objective: Objective
    columns: dict[str, list[str]]
    ways: dict[str, list[str]]


def best_advance(survey: Survey, enemies: list[str]) -> Advance | None:
    """It must be in the field against `enemies`, if only in the survey's copy of the view."""
    free = columns(survey)
    everyone = [id for units in free.values() for id in units]
    for objective in objectives(survey, enemies) if free else ():
        if not objective.is_within(survey, everyone):
            continue
        found = {start: _way(survey, units, objective.province) for start, units in free.items()}
        ways = {start: way for start, way in found.items() if way is not None}
        if objective.is_within(survey, [id for start in ways for id in free[start]]):
            return Advance(objective, {start: free[start] for start in ways}, ways)
    return None


def _way(survey: Survey, units: list[str], goal: str) -> list[str] | None:
    """None unless it can be marched in a month, with no castle, army or fog to get past."""
    view, leader = survey.view, survey.view.units[units[0]]
    way = marching.route(view, survey.tables, leader, goal, this_month=True)
    if not way:
        return way
    if len(way) > survey.tables.war.moves or survey.is_fogbound(leader.province, way):
        return None
    if not marching.one_weeks_way(view, survey.tables, leader, way):
        return None
    is_barred = any(
        marching.castle_bars(view, survey.me, id) or survey.enemies_in(id) for id in way[:-1]
    )
    return None if is_barred else way


def march_price(survey: Survey, advance: Advance) -> int:
    view, tables = survey.view, survey.tables
    mp = sum(
        marching.mp_for(view, tables, view.units[id], advance.ways[start])
        for start, units in advance.columns.items()
        for id in units
    )
    return ceil(mp / tables.war.mp_per_gb)


def strikes(survey: Survey, advance: Advance) -> bool:
    """Whether enough units can enter the objective in the same week."""
    near = [units for start, units in advance.columns.items() if len(advance.ways[start]) < 2]
    return advance.objective.is_within(survey, [id for units in near for id in units])


def marches(survey: Survey, advance: Advance) -> Iterator[Order]:
    """Columns gather a step short of the objective until they can strike."""
    is_ready = strikes(survey, advance)
    for start, units in advance.columns.items():
        way = advance.ways[start] if is_ready else advance.ways[start][:-1]
        if way and any(survey.view.units[id].goal != way[-1] for id in units):
            yield March(survey.company(units), way[-1])


def can_storm(survey: Survey, province: str) -> bool:
    view, land, units = survey.view, survey.view.provinces[province], survey.afield(province)
    castle = land.castle
    if survey.is_caretaker:
        return False
    if not (castle and castle.level and realm.at_war(view, survey.me, land.ruler or OUTLAWS)):
        return False
    if not any(has(survey.tables, view.units[id], "artillery") for id in units):
        return False
    # A castle that falls to the siege this quarter is not worth the blood.
    falls_anyway = castle.besieger == survey.me and castle.level == 1
    defence = max(1, survey.might(realm.garrison(view, province))) * (1 + castle.level / 3)
    return not falls_anyway and survey.might(units) >= defence * _TO_STORM


def war_orders(view: View, tables: Tables, temper: Temperament | None = None) -> list[Order]:
    """One war move's orders for the view's seat."""
    survey = Survey(view, tables, temper)
    afield = sides.belligerents(view, tables)
    enemies = [id for id in realm.enemies(view, survey.me) if id in afield]
    advance = best_advance(survey, enemies) if survey.urgent_gb else None
    orders = list(marches(survey, advance)) if advance else []
    for province in survey.camps:
        if not (advance and advance.ways.get(province)):
            orders += _on_the_spot(survey, province, enemies, advance)
    return orders


def _on_the_spot(
    survey: Survey, province: str, enemies: list[str], advance: Advance | None
) -> Iterator[Order]:
    view, land, field = survey.view, survey.view.provinces[province], survey.afield(province)
    foes = [id for id in survey.enemies_in(province) if view.units[id].owner in enemies]
    inside = [
        id for id, unit in survey.units.items() if unit.garrison and unit.province == province
    ]
    relief = []
    if advance and advance.objective.province == province:
        near = (units for start, units in advance.columns.items() if len(advance.ways[start]) == 1)
        relief = [id for units in near for id in units]
    if foes and survey.might([*field, *inside, *relief]) >= survey.might(foes):
        if inside:
            yield Garrison(survey.company(inside), sally=True)
        elif field and land.standoff:
            yield Attack(province)
    elif not foes and (land.ruler or OUTLAWS) in enemies and can_storm(survey, province):
        yield Assault(province)
    elif not advance and (sheltered := shelter(survey, province, field)):
        threat = [id for here in (province, *land.neighbours) for id in survey.enemies_in(here)]
        if survey.might(threat) > survey.might(field):
            yield Garrison(survey.company(sheltered))


def shelter(survey: Survey, province: str, units: list[str]) -> list[str]:
    """As many of the units as the castle there can take in, the slowest first."""
    view, castle = survey.view, survey.view.provinces[province].castle
    if province not in survey.home or not castle or castle.besieger:
        return []
    room = max(0, castle.level - len(realm.garrison(view, province)))
    return sorted(units, key=lambda id: survey.tables.units[view.units[id].kind].move)[:room]
