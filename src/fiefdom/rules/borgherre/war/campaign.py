"""Steps B, C and D of an action round: four war moves, their battles, and what is then held."""

from functools import partial

from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.council import Council, Deed, ask, name
from fiefdom.rules.borgherre.rebellion import rebels_attack
from fiefdom.rules.borgherre.state import OUTLAWS
from fiefdom.rules.borgherre.steward import war_orders
from fiefdom.rules.borgherre.troops import collapse_strays
from fiefdom.rules.borgherre.war import clashes, conquest, marching
from fiefdom.rules.borgherre.war.orders import WAR_ORDERS, StandFast


def wage(step: Council) -> None:
    state = step.state
    clashes.hunt_outlaws(step)
    attackers, defenders = _belligerents(step)
    if attackers:
        _war_moves(step, attackers, defenders)
    rebels_attack(step)
    conquest.take_control(step)
    for war in state.wars:
        war.campaigning = False
    for unit in state.units.values():
        unit.goal, unit.pace, unit.compelled_by = None, 0, None


def _belligerents(step: Council) -> tuple[list[str], list[str]]:
    """Those who move first and those who move second, in the order of play (B-R-50)."""
    state = step.state
    wars = [war for war in state.wars if war.campaigning or step.tables.options.standing_war]
    first = {*step.memo.get("declarers", []), *(w.attacker for w in wars if not w.campaigning)}
    second = {regent for war in wars for regent in (war.attacker, war.defender)} - first
    order = realm.in_order_of_play(state)
    return [id for id in order if id in first and wars], [id for id in order if id in second]


def _war_moves(step: Council, attackers: list[str], defenders: list[str]) -> None:
    state, fighting = step.state, {*attackers, *defenders}
    # Allies may come to help, but only on orders that they have filed.
    allies = [
        id for id in realm.in_order_of_play(state) if fighting.intersection(realm.allies(state, id))
    ]
    helpers = [id for id in allies if id not in fighting]
    settled = {unit.owner for unit in state.units.values() if unit.goal and not unit.compelled_by}
    for week in range(1, step.tables.war.moves + 1):
        with step.scene(say("War move {n}", n=week)):
            for side in (attackers, defenders):
                asked = [id for id in side if id not in settled and realm.units_of(state, id)]
                answers = step.together([partial(_weeks_orders, step, id, week) for id in asked])
                for regent, orders in zip(asked, answers, strict=True):
                    settled |= {regent} if StandFast(month=True) in orders else set()
                    _obey(step, regent, orders, strictly=False)
                for regent in side:
                    marching.march(step, regent)
            for regent in helpers:
                marching.march(step, regent)
            collapse_strays(step)
            clashes.fight_where_enemies_meet(step, fighting)
            clashes.storm_castles(step)
            conquest.take_control(step)


def _weeks_orders(step: Council, regent: str, week: int) -> list[Order]:
    state = step.state
    if state.regents[regent].is_npc:
        return war_orders(step.rules.view(state, step.tables, regent), step.tables)
    enemies = [
        name(step, id) for id in (*state.regents, OUTLAWS) if realm.at_war(state, regent, id)
    ]
    prompt = say(
        "War move {week} of {weeks} against {enemies}. Do you march, garrison, sally or assault?",
        week=week,
        weeks=step.tables.war.moves,
        enemies=enemies,
    )

    def vet(orders: list[Order]) -> list[Order]:
        if any(isinstance(order, Deed) for order in orders):
            _obey(step.rehearsal(), regent, orders, strictly=True)
        return orders

    question = ask(step, regent, "moves", "B-WAR-01", prompt, week=week)
    return step.instruct(question, WAR_ORDERS, [StandFast(), StandFast(month=True)], vet)


def _obey(step: Council, regent: str, orders: list[Order], *, strictly: bool) -> None:
    """An answer is tried strictly before it is taken. A steward's stray order is just dropped."""
    for order in orders:
        try:
            if isinstance(order, Deed):
                order.carry_out(step, regent)
        except Refusal:
            if strictly:
                raise
