"""The actions that make a realm richer and safer: ruling, founding, trading and fortifying."""

from collections.abc import Iterator

from fiefdom.rules.borgherre import realm, trade
from fiefdom.rules.borgherre.actions.building import Fortify, castle_price
from fiefdom.rules.borgherre.actions.ruling import CreateHolding, CreateRoute, RuleUp
from fiefdom.rules.borgherre.state import Holding, HoldingKind, Route
from fiefdom.rules.borgherre.steward.prospects import HORIZON, Prospect, costing
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.tables import Terms

_USEFUL_SOURCE = 5
_HIGHEST_CASTLE = 4
_HOARD = 60
_MAIN_LEVEL = 8


def prospects(survey: Survey) -> Iterator[Prospect]:
    for id, held in survey.holdings:
        yield from _rule_holding(survey, id, held)
        if held.kind == "guild":
            yield from _routes(survey, id, held)
    is_building = any(p.owner == survey.me and p.work == "castle" for p in survey.view.projects)
    spare_gb = survey.spare_gb
    for id in survey.home:
        yield from _rule_province(survey, id)
        if not is_building and spare_gb >= survey.tables.building.slow.castle:
            yield from _fortify(survey, id, spare_gb)
    for id in (*survey.home, *survey.abroad):
        if survey.master(id) not in survey.foes:
            yield from _found(survey, id)


def _next_level(survey: Survey, province: str, kind: HoldingKind, level: int) -> float:
    """What a holding's next level is worth."""
    size, worth = (
        survey.level(province),
        _MAIN_LEVEL / len(survey.regent.main) * (kind in survey.regent.main),
    )
    if kind == "law":
        lacks_half = level * 2 < size + 1
        return worth + (province in survey.home) * (9 + size if lacks_half else 2)
    if kind == "source":
        return worth + 6 * (survey.purse.ritual_casting and level < _USEFUL_SOURCE)
    # The dues table has flat stretches, so the gain is spread over all the levels to come.
    gain = (survey.dues[size][size] - survey.dues[size][level]) / max(1, size - level)
    if kind == "guild":
        for route in survey.view.routes:
            if route.owner == survey.me and route.end and province in (route.origin, route.end):
                gain += 0.5
    return worth + HORIZON * gain + 2


def _rule_holding(survey: Survey, province: str, held: Holding) -> Iterator[Prospect]:
    view, terms, order = survey.view, survey.tables.actions.rule, RuleUp(province, held.kind)
    if held.contested_by:
        yield Prospect(order, 4 + 4 * held.level, terms, province, province, is_urgent=True)
        return
    room = realm.room_for(view, province, held.kind)
    if held.kind == "source" and province not in survey.home:
        room -= 2  # for the sources of rivals, which cannot be seen
    if room > 0 and realm.yields(view, province, held):
        worth = _next_level(survey, province, held.kind, held.level)
        yield Prospect(order, worth, costing(terms, rp=held.level + 1), province, province)


def _rule_province(survey: Survey, province: str) -> Iterator[Prospect]:
    view, terms = survey.view, survey.tables.actions.rule
    land, level = view.provinces[province], view.provinces[province].level + 1
    if land.contested_by:
        yield Prospect(RuleUp(province), 6 + 4 * level, terms, province, province, is_urgent=True)
        return
    if level > survey.tables.options.max_province_level or level > survey.purse.rp:
        return
    law = realm.level_of(view, province, "law", survey.me)
    # With under half the law, the tax already levied would cost loyalty (B-LOY-10).
    outgrows_law = law * 2 < level and realm.tax_rate(view, survey.me, province) == "heavy"
    is_caster = survey.purse.ritual_casting or survey.purse.rituals
    source = is_caster and realm.holding(view, province, "source", survey.me)
    drains_source = source and realm.room_for(view, province, "source") < 1
    if not (outgrows_law or drains_source):
        gain = survey.tax[level]["heavy"] - survey.tax[level - 1]["heavy"]
        price = Terms(dc=terms.dc, gb=level, rp=level)
        yield Prospect(RuleUp(province), HORIZON * gain + 5, price, province, province)


def _found(survey: Survey, province: str) -> Iterator[Prospect]:
    view, is_home = survey.view, province in survey.home
    kinds: list[HoldingKind] = ["law", "guild", "temple", "source"]
    for kind in kinds if is_home else survey.regent.main:
        if (kind == "law" and not is_home) or (
            kind == "source" and not survey.purse.ritual_casting
        ):
            continue
        if realm.holding(view, province, kind, survey.me):
            continue
        room = realm.room_for(view, province, kind)
        if room >= (_USEFUL_SOURCE if kind == "source" else 1):
            worth = (
                _next_level(survey, province, kind, 0) * min(room + 1, 4) / (5 if is_home else 8)
            )
            terms = survey.tables.actions.create_holding
            yield Prospect(CreateHolding(kind, province), worth, terms, province, province)


def _routes(survey: Survey, origin: str, guild: Holding) -> Iterator[Prospect]:
    view, tables, me = survey.view, survey.tables, survey.me
    if not (view.provinces[origin].roads or view.provinces[origin].coastal):
        return
    running = [route for route in view.routes if origin in (route.origin, route.end)]
    if len(running) >= tables.income.route_slots[survey.level(origin)]:
        return
    joined = {id for route in running for id in (route.origin, route.end)}
    routes = [Route(me, origin)] if view.provinces[origin].coastal else []
    # A rival's province has few slots, and its ruler is likely to take them first.
    friendly = [id for id in survey.abroad if survey.allies and survey.master(id) in survey.allies]
    for end in (*survey.home, *friendly):
        if end != origin and end not in joined and view.provinces[end].roads:
            guilds = (held for held in realm.holdings_in(view, end) if held.kind == "guild")
            routes += [
                Route(me, origin, end, h.owner) for h in guilds if h.owner not in survey.foes
            ]
    terms = costing(tables.actions.create_trade_route, dc=-guild.level)
    for route in routes:
        if (gb := survey.takings(route)) and not trade.lack(view, tables, route):
            order = CreateRoute(origin, route.end, None if route.partner == me else route.partner)
            yield Prospect(order, HORIZON * gb + 2, terms, "trade", origin)


def _fortify(survey: Survey, province: str, spare_gb: int) -> Iterator[Prospect]:
    tables, castle = survey.tables, survey.view.provinces[province].castle
    have, level = castle.full if castle else 0, survey.level(province)
    if castle and (castle.conjured or castle.besieger):
        return
    if have >= min(level - 1, _HIGHEST_CASTLE):
        return
    if spare_gb < _HOARD and not survey.is_frontier(province):
        return
    price = castle_price(tables, level, have, 1, tables.building.slow.castle).total
    if spare_gb >= price * 1.5:
        worth = level + 2 - have + spare_gb / 10
        terms = costing(tables.actions.fortify, gb=price // 2)
        yield Prospect(
            Fortify(province, quickly=spare_gb >= _HOARD), worth, terms, "castle", province
        )
