"""What each seat may know (C-R-30)."""

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.rules.crown.state import State, Treasury, View
from fiefdom.rules.crown.tables import Tables


def view(state: State, tables: Tables, seat: Viewer) -> View:
    def party_to(*players: str) -> bool:
        return seat == REFEREE or seat in players

    open_books = not tables.secrets.hide_treasuries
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
        treasuries={id: t for id, t in state.treasuries.items() if open_books or party_to(id)},
        alliances=[a for a in state.alliances if a.known or party_to(a.proposer, a.invited)],
        offers=[offer for offer in state.offers if party_to(offer.by, offer.to)],
        policies={id: policy for id, policy in state.policies.items() if party_to(id)},
    )


def assume(seen: View) -> State:
    """A state in which hidden treasuries are empty and nobody else has secrets."""
    state = codec.copy(State(*(getattr(seen, field) for field in State.__struct_fields__)))
    for id in state.players:
        state.treasuries.setdefault(id, Treasury())
    return state
