"""Checking a post: each order is tried with the RP that the accounts should leave."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import plural, say
from fiefdom.rules.eden.building import completion
from fiefdom.rules.eden.council import Check, Season, funds, notes
from fiefdom.rules.eden.deeds import Allowance, Deed, Phase, actions_left, obey
from fiefdom.rules.eden.economy import outlook


def rehearse(season: Season, seat: str, order: Order) -> None:
    if not isinstance(order, Deed):
        return  # an answer is vetted by its question
    state, check = season.state, notes(season, Check)
    if not check.has_begun:
        check.has_begun, check.is_early = True, bool(state.week)
        state.turn, state.week = state.turn + check.is_early, 1
        completion.carry_on(season)
    is_realm = seat != REFEREE and bool(state.realms[seat].capital)
    if is_realm and seat not in check.with_accounts and order.phase is not Phase.OPENING:
        check.with_accounts.add(seat)
        outlook.settle_accounts(season, seat)
    before = funds(state, seat) if is_realm else 0
    try:
        obey(season, seat, order)
    except Refusal as refusal:
        refusal.sure &= not check.is_early
        raise
    if is_realm:
        _remark_on_what_is_left(season, seat, order, before)


def _remark_on_what_is_left(season: Season, realm: str, order: Deed, before: int) -> None:
    left = funds(season.state, realm)
    if left < before:
        season.remark(say("costs {price} RP, leaving about {left}", price=before - left, left=left))
    if order.length_in(season) != "free":
        kind: Allowance = "realm" if order.phase is Phase.REALM else "regent"
        n = actions_left(season, realm, kind)
        one, many = "{n} {kind} action left", "{n} {kind} actions left"
        season.remark(plural(one, many, n, kind=kind.capitalize()))
