"""Raising, placing and dismissing troops."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.actions.moving import MoveTroops
from fiefdom.rules.borgherre.actions.mustering import Disband, Muster, Recruits
from fiefdom.rules.borgherre.phrases import OneUnit
from fiefdom.rules.borgherre.state import OUTLAWS
from fiefdom.rules.borgherre.steward import warfare
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.steward.warfare import Objective
from fiefdom.rules.borgherre.troops import has
from fiefdom.rules.borgherre.war import marching
from fiefdom.rules.borgherre.war.orders import Attack, Garrison

# The share of its net income that goes to wages.
_AT_PEACE, _ARMING, _AT_WAR = 0.35, 0.6, 0.8
# How often each kind is picked, where the province can give it.
_MIX = {"infantry": 5, "archers": 4, "pikemen": 2, "elite_infantry": 1, "cavalry": 1, "knights": 2}
_HIRED = {"merc_infantry": 2, "merc_archers": 1}
_TO_HUNT = 1.3
_MOST_NEW_WAGES = 12


def _payroll(survey: Survey, aim: Objective | None) -> float:
    share = _AT_WAR if survey.foes else _ARMING if aim and survey.is_martial else _AT_PEACE
    return (survey.income - survey.bills + min(survey.purse.gb / 8, survey.income / 3)) * share


def _is_invaded(survey: Survey) -> bool:
    aims = warfare.objectives(survey, survey.foes) if survey.foes else []
    return any(survey.view.provinces[aim.province].ruler == survey.me for aim in aims)


def dismissals(survey: Survey) -> Iterator[Order]:
    """Levies go home when the land is free, and others when the treasury cannot carry them."""
    tables, units = survey.tables, survey.units
    deficit = survey.bills + survey.wages - survey.income - survey.purse.gb / 3
    has_levies = any(has(tables, unit, "levy") for unit in units.values())
    if deficit <= 0 and not has_levies:
        return
    idle = [*warfare.host(survey), *(id for id, unit in units.items() if unit.garrison)]
    leaving, is_invaded = list[str](), has_levies and _is_invaded(survey)
    for id in sorted(idle, key=lambda id: survey.might([id])):
        wage = tables.units[units[id].kind].wage
        if wage and (deficit > 0 or (has(tables, units[id], "levy") and not is_invaded)):
            deficit -= wage
            leaving.append(id)
    if leaving:
        survey.dismiss(leaving)  # before the order, which may be the last that is asked for
        yield Disband(tuple(map(OneUnit, leaving)))


def _trouble(survey: Survey) -> str | None:
    """The richest of its provinces with rebels or outlaws whom the army can beat."""
    for id in sorted(filter(survey.enemies_in, survey.governed), key=survey.level, reverse=True):
        bands = survey.enemies_in(id)
        is_war = any(survey.view.units[band].owner in survey.foes for band in bands)
        if not is_war and survey.might(warfare.host(survey)) >= survey.might(bands) * _TO_HUNT:
            return id
    return None


def rally_point(survey: Survey, aim: Objective | None) -> str | None:
    view = survey.view
    if not survey.foes and (troubled := _trouble(survey)):
        return troubled
    for id in survey.conquests:
        if (castle := view.provinces[id].castle) and castle.besieger == survey.me:
            return id
    safe = [
        id
        for id in (*survey.home, *survey.conquests)
        if realm.is_passable(view, survey.tables, id) and not survey.enemies_in(id)
    ]

    def merit(id: str) -> tuple[bool, bool, int]:
        borders_aim = aim is not None and aim.province in view.provinces[id].neighbours
        return borders_aim, survey.is_frontier(id), survey.level(id)

    return max(safe, key=merit, default=None)


def gathering(survey: Survey, rally: str) -> Iterator[Order]:
    view, tables, me = survey.view, survey.tables, survey.me

    def is_open(id: str) -> bool:
        return realm.is_passable(view, tables, id) and realm.is_friendly(view, me, id)

    moving, mp = list[str](), 0
    for start, units in warfare.columns(survey).items():
        way = realm.way(view, start, rally, is_open)
        if not way or survey.is_fogbound(start, way) or realm.is_hostile(view, me, start):
            continue
        steps = len(way) * len(units)
        if tables.options.peace_terrain_costs:
            steps = sum(
                marching.mp_to_enter(view, tables, view.units[u], id) for u in units for id in way
            )
        if mp + steps <= survey.urgent_gb * tables.war.mp_per_gb:
            moving, mp = moving + units, mp + steps
    if moving:
        survey.spend(ceil(mp / tables.war.mp_per_gb))
        yield MoveTroops(tuple(map(OneUnit, moving)), rally)
        survey.update(moving, province=rally)


def musters(
    survey: Survey, aim: Objective | None, rally: str | None, kept_gb: int, chance: Random
) -> Iterator[Order]:
    """At the rally point, and in the largest other province if that cannot give enough."""
    view, tables = survey.view, survey.tables
    payroll = min(_payroll(survey, aim) - survey.wages, _MOST_NEW_WAGES)
    gold = survey.spare_gb - kept_gb - (0 if survey.foes else 2)
    ahead = int(survey.is_caretaker)  # the quarters of new wages that it puts by
    kinds = {unit.kind for unit in survey.units.values()}
    wants_guns = len(survey.units) > (3 if survey.is_martial else 6) and "artillery" not in kinds
    is_pressed = survey.foes and not (aim and aim.is_within(survey, list(survey.units)))
    sites = [
        id
        for id in survey.home
        if not survey.enemies_in(id) and realm.is_passable(view, tables, id)
        if view.provinces[id].loyalty != "rebellious"
    ]
    sites.sort(key=lambda id: (id != rally, -survey.level(id)))
    for province in sites[:2]:
        level, raised, price = survey.level(province), Counter[str](), 0
        room = level - survey.purse.mustered.get(province, 0)
        while True:
            mix = _MIX if raised.total() < room else _HIRED if is_pressed else {}
            mix = mix | {"artillery": 100} if wants_guns and mix is _MIX else mix
            able = {
                kind: weight
                for kind, weight in mix.items()
                if (values := tables.units[kind]).min_level <= level and 0 < values.wage <= payroll
                if survey.priced(province, price + values.price) <= gold - ahead * values.wage
            }
            if not able:
                break
            (kind,) = chance.choices(list(able), list(able.values()))
            raised[kind] += 1
            price += tables.units[kind].price
            payroll -= tables.units[kind].wage
            gold -= ahead * tables.units[kind].wage
            wants_guns &= kind != "artillery"
        if levies := _levies(survey, aim, province, min(room - raised.total(), int(payroll))):
            raised["levy"] = levies
            payroll -= levies * tables.units["levy"].wage
        if raised:
            gold -= survey.priced(province, price)
            survey.spend(survey.priced(province, price))
            yield Muster(tuple(Recruits(kind, n) for kind, n in raised.items()), province)


def _levies(survey: Survey, aim: Objective | None, province: str, room: int) -> int:
    """They cost the province a level while they serve, so it takes an invasion to call them."""
    land = survey.view.provinces[province]
    if aim is None or survey.view.provinces[aim.province].ruler != survey.me or land.levies:
        return 0
    is_able = survey.level(province) >= survey.tables.units["levy"].min_level
    is_needed = not aim.is_within(survey, warfare.host(survey))
    if survey.is_caretaker:
        room = min(room, survey.spare_gb // max(1, survey.tables.units["levy"].wage))
    return room if is_able and is_needed and room > 1 else 0


def postings(survey: Survey, aim: Objective | None) -> Iterator[Order]:
    """Outlaws are hunted, and troops with no war in view man the border castle where they stand."""
    view = survey.view
    for id in survey.governed:
        if not (field := survey.afield(id)):
            continue
        bands = survey.enemies_in(id)
        if any(view.units[band].owner == OUTLAWS for band in bands):
            if survey.might(field) >= survey.might(bands):
                yield Attack(id)
        elif len(field) > 3 and not (bands or aim) and survey.is_frontier(id):
            wanted = max(0, 2 - len(realm.garrison(view, id)))
            if guards := warfare.shelter(survey, id, field)[:wanted]:
                yield Garrison(tuple(map(OneUnit, guards)))
                survey.update(guards, garrison=True)
