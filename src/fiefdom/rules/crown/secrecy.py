"""What each seat may know (C-R-30)."""

from typing import TypeVar

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.rules.crown.state import State, Treasury, View
from fiefdom.rules.crown.tables import Tables

T = TypeVar("T")


def view(state: State, tables: Tables, seat: Viewer) -> View:
    treasuries, policies = state.treasuries, state.policies
    alliances, offers = state.alliances, state.offers
    if seat != REFEREE:
        if tables.secrets.hide_treasuries:
            treasuries = _own(treasuries, seat)
        policies = _own(policies, seat)
        alliances = [a for a in alliances if a.known or seat in (a.proposer, a.invited)]
        offers = [offer for offer in offers if seat in (offer.by, offer.to)]
    return View(
        seat=seat,
        custom_actions=list(tables.custom_actions),
        year=state.year,
        round=state.round,
        kingdoms=state.kingdoms,
        players=state.players,
        provinces=state.provinces,
        sites=state.sites,
        units=state.units,
        musters=state.musters,
        treasuries=treasuries,
        alliances=alliances,
        offers=offers,
        policies=policies,
    )


def _own(by_seat: dict[str, T], seat: Viewer) -> dict[str, T]:
    return {seat: by_seat[seat]} if seat is not None and seat in by_seat else {}


def assume(seen: View) -> State:
    """A state in which hidden treasuries are empty and nobody else has secrets."""
    state = codec.copy(State(*(getattr(seen, field) for field in State.__struct_fields__)))
    for id in state.players:
        state.treasuries.setdefault(id, Treasury())
    return state
