"""One regent's war move: his columns set out, pay for their MP, or are stopped."""

from collections import defaultdict

from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, name, only, pay, place
from fiefdom.rules.borgherre.troops import has
from fiefdom.rules.borgherre.war import marching, sides, sieges
from fiefdom.rules.borgherre.war.month import this_month


def march(step: Council, regent: str) -> None:
    state = step.state
    # Every way is settled first, since the columns of one side move at the same time.
    ways = [(column, _weeks_way(step, column)) for column in _columns(step, regent)]
    # Besiegers go last, so that those who relieve them have come.
    ways.sort(key=lambda each: sieges.rests_on(state, each[0]))
    for column, way in ways:
        if way is None:
            _stop(step, column, say("no way is open without a declaration of war."), "B-ACT-25")
        elif not way:
            why = say("past an enemy castle they can go only to land that is not hostile.")
            _stop(step, column, why, "B-WAR-05")
        elif realm.is_hostile(state, regent, way[0]) and sieges.rests_on(state, column):
            why = say("only units that the siege can spare may go on into hostile land.")
            _stop(step, column, why, "B-WAR-05")
        elif not (way := marching.clear_of_fog(step, column, way)):
            if "warding" not in state.realms[regent].rituals:  # only a guide can try again
                _forget_goal(step, column)
        elif _pay_mp(step, column, way):
            marching.lead(step, column, way, "B-WAR-02")
            if state.provinces[way[-1]].standoff:
                this_month(step).attacks[way[-1]] = regent


def _columns(step: Council, regent: str) -> list[list[str]]:
    """Units that keep a common pace stay together. Others go at that of their own kind."""
    columns: dict[object, list[str]] = defaultdict(list)
    for id, unit in step.state.units.items():
        is_bound = unit.goal and unit.owner == regent and unit.goal != unit.province
        if is_bound and not marching.shut_in(step, unit):
            columns[unit.compelled_by, unit.province, unit.goal, unit.pace or unit.kind].append(id)
    return list(columns.values())


def _weeks_way(step: Council, column: list[str]) -> list[str] | None:
    state, tables = step.state, step.tables
    # Scouts who march with others are held up by the same ground and rivers.
    slowest = min((state.units[id] for id in column), key=lambda unit: has(tables, unit, "scouts"))
    assert slowest.goal is not None
    way = marching.route(state, tables, slowest, slowest.goal, this_month=True)
    return None if way is None else marching.one_weeks_way(state, tables, slowest, way)


def call_off_marches(step: Council) -> None:
    """Tells each regent of the troops that the month's end finds short of their goal."""
    bound = {unit.owner for unit in step.state.units.values() if unit.goal}
    for regent in filter(bound.__contains__, realm.in_order_of_play(step.state)):
        for column in _columns(step, regent):
            if sides.has_war_moves(step.state, step.tables, regent):
                _stop(step, column, say("the month's war moves are over."), "B-WAR-01")
            else:
                why = say("there are no war moves this month without a declaration of war.")
                _stop(step, column, why, "B-R-50")


def _stop(step: Council, column: list[str], why: Text, rule: str) -> None:
    marching.report_halt(step, column, step.state.units[column[0]].province, why, rule)
    _forget_goal(step, column)


def _forget_goal(step: Council, column: list[str]) -> None:
    for id in column:
        step.state.units[id].goal = None


class MarchPaid(Event):
    regent: Words
    mp: int
    left: int
    says = say("{regent} spends {mp} MP on the march, and has {left} left this month.")


def _pay_mp(step: Council, column: list[str], way: list[str]) -> bool:
    """B-WAR-03 and B-WAR-04. Whoever compels troops pays for them (B-R-85)."""
    state, tables, bought = step.state, step.tables, this_month(step).mp
    units, terms = [state.units[id] for id in column], []
    owner, army = units[0].owner, words.units(len(units))
    for province in way:
        mp = sum(marching.mp_to_enter(state, tables, unit, province) for unit in units)
        label = say("for {army} into {province}", army=army, province=place(step, province))
        terms.append(plus(mp, label))
        if realm.is_hostile(state, owner, province):
            terms.append(plus(mp * (tables.war.hostile_factor - 1), say("as it is hostile")))
    payer, needed = units[0].compelled_by or owner, Sum.of(say("MP"), *terms)
    price = marching.price_of(tables, needed.total, bought.get(payer, 0))
    if price.total > state.realms[payer].gb:
        _stop(step, column, say("the treasury cannot buy {mp} MP.", mp=needed.total), "B-WAR-03")
        return False
    bought[payer] = bought.get(payer, 0) + price.total * tables.war.mp_per_gb - needed.total
    paid = MarchPaid(name(step, payer), needed.total, bought[payer])
    step.record("B-WAR-03", paid, needed, *pay(step, payer, price, None), to=only(step, payer))
    return True
