"""One step of `crown`: the orders filed so far, in order of arrival."""

from collections.abc import Container

from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.phrasing import named_in
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.crown.court import Court, Deed


def resolve(step: Court) -> None:
    state, year = step.state, step.state.year

    def waits_its_turn(order: Order) -> bool:
        return not (isinstance(order, Deed) and order.comes_first(state))

    for filed in sorted(step.orders, key=lambda filed: waits_its_turn(filed.order)):
        with step.following(filed):
            obey(step, filed.seat, filed.order)
    state.round += state.year == year
    for offer in state.offers:
        offer.fresh = False
    if step.tables.battles.attacks == "once_a_step":
        for unit in state.units.values():
            unit.has_attacked = False


def obey(step: Court, seat: str, order: Order) -> None:
    state = step.state
    known: dict[str, Container[str]]
    known = {"player": state.players, "province": state.provinces, "site": state.sites}
    named = [*named_in(order), *([] if order.for_referee else [("player", seat)])]
    for kind, id in named:
        # An undo or an edit can take away what an order named when it was filed.
        if kind in known and id not in known[kind]:
            raise Refusal(say("{id} is no longer in the game.", id=id))
    if isinstance(order, Deed):
        order.carry_out(step, seat)
