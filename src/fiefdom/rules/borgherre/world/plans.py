"""The ways that troops are to go: marches under way, and each pending order's."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import structs

from fiefdom.core.chart import Journey
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.rules.borgherre.actions.moving import MoveTroops
from fiefdom.rules.borgherre.council import Council
from fiefdom.rules.borgherre.war import marching

_AMPLE = 1_000_000
"""A way is drawn even if the gold for it is still in doubt."""


def plans(step: Council, seat: str, orders: Sequence[Order]) -> Iterator[Journey]:
    """A march order lasts one month, so each month's are gathered before the next begins."""
    units = step.state.units
    months = {step.state.phase: list(_marches(step))}
    for order in orders:
        stood = {id: unit.province for id, unit in units.items()}
        for secrets in step.state.realms.values():
            secrets.gb = _AMPLE
        with suppress(Refusal):
            step.rehearse(seat, order)
        months[step.state.phase] = list(_marches(step))
        if isinstance(order, MoveTroops):
            yield from _moves(step, order, stood)
    for marches in months.values():
        yield from marches


def _moves(step: Council, order: MoveTroops, stood: dict[str, str]) -> Iterator[Journey]:
    for id, unit in step.state.units.items():
        if (origin := stood[id]) != unit.province:
            way = order.way(step, unit.province, structs.replace(unit, province=origin))
            yield Journey(unit.owner, [origin, *(way or ())])


def _marches(step: Council) -> Iterator[Journey]:
    columns = {(u.owner, u.province, u.goal, u.kind): u for u in step.state.units.values()}
    for unit in columns.values():
        if unit.goal:
            way = marching.route(step.state, step.tables, unit, unit.goal)
            yield Journey(unit.owner, [unit.province, *(way or ())])
