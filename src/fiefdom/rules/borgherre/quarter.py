"""The turn sequence (B-TURN-02). One step is one phase."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.journal import Filed
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.phrasing import named_in
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Undecided
from fiefdom.core.sums import Working
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import income, loyalty, realm, rebellion, upkeep, words
from fiefdom.rules.borgherre.actions import building, contests
from fiefdom.rules.borgherre.council import Action, Council, Deed, FreeAction, name
from fiefdom.rules.borgherre.diary import Diary, comes_first
from fiefdom.rules.borgherre.referee import Command
from fiefdom.rules.borgherre.rituals import lasting
from fiefdom.rules.borgherre.state import (
    FREE_ACTIONS,
    INCOME,
    LOYALTY,
    ORDERING_PHASES,
    REGENT_POINTS,
    UPKEEP,
    State,
)
from fiefdom.rules.borgherre.steward import STEWARD
from fiefdom.rules.borgherre.troops import collapse_strays
from fiefdom.rules.borgherre.war import campaign, conquest, sieges
from fiefdom.rules.borgherre.war.orders import WAR_ORDERS


def resolve(step: Council) -> None:
    state = step.state
    state.begun = True
    with step.scene(words.PHASES[state.phase]):
        due = _due_now(step)
        _follow(step, [filed for filed in due if comes_first(filed.order, state.phase)])
        lasting.before_phase(step)
        _play_phase(step, [filed for filed in due if not comes_first(filed.order, state.phase)])
        lasting.after_phase(step)
        collapse_strays(step)
        conquest.let_lapse(step)
        contests.let_lapse(step)
    close_phase(state)


def close_phase(state: State) -> None:
    state.begun = False
    if state.phase == LOYALTY:
        _open_next_turn(state)
    else:
        state.phase += 1


def _play_phase(step: Council, orders: list[Filed[Order]]) -> None:
    phase = step.state.phase
    if phase == REGENT_POINTS:
        _settle_order_of_play(step)
        income.gain_regent_points(step)
    elif phase == INCOME:
        income.collect(step)
    elif phase == UPKEEP:
        upkeep.pay_all(step)
    elif phase == FREE_ACTIONS:
        rebellion.gather_rebels(step)
        building.pay_instalments(step)
        _follow(step, orders)
    elif phase == LOYALTY:
        loyalty.adjust(step)
        sieges.wear_down(step)
        loyalty.reckon_strength(step)
    else:
        _follow(step, orders)
        campaign.wage(step)


def _due_now(step: Council) -> list[Filed[Order]]:
    """The orders for this phase. Those for a later one stay pending."""
    state, due = step.state, list[Filed[Order]]()
    diaries: dict[str, Diary] = defaultdict(lambda: Diary(state.phase, step.tables.options))
    for filed in step.orders:
        with step.following(filed):
            given = filed.order.as_filed(step, filed) if isinstance(filed.order, Command) else filed
            if diaries[given.seat].enter(given.order) == state.phase:
                due.append(given)
            else:
                step.deferred.append(filed)
    for id, regent in state.regents.items():
        if regent.is_npc and id not in diaries and state.phase in ORDERING_PHASES:
            due += _stewards_orders(step, id)
    return due


def _stewards_orders(step: Council, regent: str) -> list[Filed[Order]]:
    assert step.secret is not None
    view = step.rules.view(step.state, step.tables, regent)
    view.begun = False
    orders = STEWARD.orders(view, step.tables, step.secret.chance(f"{regent}/{step.number}"))
    if not orders:
        return []
    scribe = step.rules.scribe(view)
    return [Filed(regent, order, scribe.write(order)) for order in orders]


def _follow(step: Council, orders: list[Filed[Order]]) -> None:
    """Regent by regent, the referee first. Orders for war wait until all have acted (B-TURN-03)."""
    if not orders:
        return
    place = {id: at for at, id in enumerate(realm.in_order_of_play(step.state))}
    for filed in sorted(orders, key=lambda f: (type(f.order) in WAR_ORDERS, place.get(f.seat, -1))):
        with step.following(filed):
            obey(step, filed.seat, filed.order)


def obey(step: Council, seat: str, order: Order) -> None:
    state = step.state
    known: dict[str, Any] = {"regent": state.regents, "province": state.provinces}
    known["unit_kind"] = step.tables.units
    for kind, id in [*named_in(order), *([] if seat == REFEREE else [("regent", seat)])]:
        # An undo, an edit or new house rules can take away what an order named when it was filed.
        if kind in known and id not in known[kind]:
            raise Refusal(say("{id} is no longer in the game.", id=id))
    is_free = isinstance(order, FreeAction)
    if is_free and state.realms[seat].free_actions >= (level := state.regents[seat].level):
        spent = say("A regent of level {n} has {n} free actions a turn. Drop another one.", n=level)
        raise Refusal(spent, "B-TURN-04")
    if isinstance(order, Deed):
        with suppress(Undecided):  # as far as a rehearsal can see, it was done
            order.carry_out(step, seat)
    if is_free:
        state.realms[seat].free_actions += 1
    # A siege or conquest ends the moment its troops are too few, whoever comes next (B-WAR-10).
    if state.wars and (is_free or (isinstance(order, Action) and not step.is_rehearsal)):
        conquest.let_lapse(step, seat if step.is_rehearsal else None)


class OrderOfPlay(Event):
    """`throws` are each regent's die, and those that broke his ties."""

    regents: list[Words]
    throws: list[list[int]]
    says = say("This quarter the regents act in the order {regents}.")

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.tell(), self.rule)
        shown = [" / ".join(map(str, throws)) for throws in self.throws]
        yield Table([say("Regent"), "d20"], list(zip(self.regents, shown, strict=True)))


def _settle_order_of_play(step: Council) -> None:
    """B-R-07."""
    state, rolls = step.state, list[Working]()
    throws: dict[str, list[int]] = {id: [] for id in state.regents}

    def ranked(regents: list[str]) -> list[str]:
        if len(regents) < 2:
            return regents
        for id in regents:
            roll = step.roll("d20", id, "order", say("{regent}'s place", regent=name(step, id)))
            throws[id].append(roll.total)
            rolls.append(roll)
        scores = {id: throws[id][-1] for id in regents}
        ties = groupby(sorted(regents, key=lambda id: -scores[id]), scores.__getitem__)
        return [id for _, tied in ties for id in ranked(list(tied))]

    fixed = step.tables.options.turn_order == "fixed"
    state.order = list(state.regents) if fixed else ranked(step.in_play(state.regents))
    if rolls:
        regents = [name(step, id) for id in state.order]
        step.record("B-R-07", OrderOfPlay(regents, [throws[id] for id in state.order]), *rolls)


def _open_next_turn(state: State) -> None:
    state.turn, state.phase = state.turn + 1, REGENT_POINTS
    for secrets in state.realms.values():
        secrets.free_actions = secrets.converted = 0
        secrets.used_alchemy = False
        secrets.mustered, secrets.taxed, secrets.collected = {}, {}, {}
    for land in state.provinces.values():
        land.squeezed = land.just_rose = False
