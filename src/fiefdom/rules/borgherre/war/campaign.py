"""Steps B, C and D of an action round: four war moves, their battles, and what is then held."""

from contextlib import suppress
from functools import partial

from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.council import Council, Deed, ask, name
from fiefdom.rules.borgherre.rebellion import fight_rebels
from fiefdom.rules.borgherre.state import OUTLAWS
from fiefdom.rules.borgherre.steward import war_orders
from fiefdom.rules.borgherre.troops import collapse_strays
from fiefdom.rules.borgherre.war import advance, assaults, clashes, conquest, sides
from fiefdom.rules.borgherre.war.month import end_campaigns, this_month
from fiefdom.rules.borgherre.war.orders import WAR_ORDERS, StandFast


def wage(step: Council) -> None:
    clashes.hunt_outlaws(step)
    if belligerents := sides.belligerents(step.state, step.tables):
        _war_moves(step, belligerents)
    advance.call_off_marches(step)
    fight_rebels(step)
    conquest.take_control(step)
    end_campaigns(step.state)


def _order_of_march(step: Council, belligerents: set[str]) -> list[list[str]]:
    """The attackers and then the defenders, each with their allies, in the order of play."""
    state = step.state
    declared = this_month(step).declarations
    attackers = {one for one, other in declared if realm.at_war(state, one, other)}
    if step.tables.options.standing_war:
        attackers |= {war.attacker for war in state.wars if not war.campaigning}
    first = sides.with_allies(state, attackers) - (belligerents - attackers)
    second = sides.with_allies(state, belligerents) - first
    return [[id for id in realm.in_order_of_play(state) if id in side] for side in (first, second)]


def _war_moves(step: Council, belligerents: set[str]) -> None:
    state, month = step.state, this_month(step)
    order_of_march = _order_of_march(step, belligerents)
    # Allies, and those who have filed their marches, are not asked (B-R-104).
    filed = {unit.owner for unit in state.units.values() if unit.goal and not unit.compelled_by}
    to_ask = belligerents - filed
    for week in range(1, step.tables.war.moves + 1):
        with step.scene(say("War move {n}", n=week)):
            for side in order_of_march:
                asked = [id for id in side if id in to_ask and realm.units_of(state, id)]
                to_ask -= _take_orders(step, asked, week)
                for regent in side:
                    advance.march(step, regent)
                conquest.let_sieges_lapse(step)
            collapse_strays(step)
            clashes.hunt_outlaws(step)
            clashes.fight_where_enemies_meet(step, sides.with_allies(state, belligerents))
            assaults.storm_castles(step)
            conquest.take_control(step)
        month.newcomers.clear()
        month.sallied.clear()


def _take_orders(step: Council, regents: list[str], week: int) -> set[str]:
    """Gives those who want no more questions this month."""
    answers = step.together([partial(_weeks_orders, step, id, week) for id in regents])
    given = dict(zip(regents, answers, strict=True))
    for regent, orders in given.items():
        for order in orders:
            # An answer has been tried already, and a steward's stray order is just dropped.
            with suppress(Refusal):
                _obey(step, regent, order)
    return {regent for regent, orders in given.items() if StandFast(month=True) in orders}


def _weeks_orders(step: Council, regent: str, week: int) -> list[Order]:
    state = step.state
    if state.regents[regent].is_npc:
        return war_orders(step.rules.view(state, step.tables, regent), step.tables)
    afield = sides.belligerents(state, step.tables)
    enemies = [id for id in (*state.regents, OUTLAWS) if realm.at_war(state, regent, id)]
    prompt = say(
        "War move {week} of {weeks} against {enemies}. Do you march, garrison, sally or assault?",
        week=week,
        weeks=step.tables.war.moves,
        enemies=[name(step, id) for id in enemies if id in afield],
    )

    def vet(orders: list[Order]) -> list[Order]:
        if any(isinstance(order, Deed) for order in orders):
            trial = step.rehearsal()
            for order in orders:
                _obey(trial, regent, order)
        return orders

    question = ask(step, regent, "moves", "B-WAR-01", prompt, week=week)
    return step.instruct(question, WAR_ORDERS, [StandFast(), StandFast(month=True)], vet)


def _obey(step: Council, regent: str, order: Order) -> None:
    if isinstance(order, Deed):
        order.carry_out(step, regent)
