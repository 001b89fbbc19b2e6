"""Questions about realms and the ties between them, all from what everybody knows."""

from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.terms import WILD


def playing(state: State) -> list[str]:
    """The realms that hold land, in an order that owes nothing to how they are stored."""
    return sorted([id for id, realm in state.realms.items() if realm.capital])


def name(state: State, owner: str) -> str:
    return "the Wild" if owner == WILD else state.realms[owner].name


def are_friends(state: State, one: str, other: str) -> bool:
    """The same realm, or allies. All others fight when they meet, even at peace (E-R-17)."""
    return one == other or (one != WILD and other in state.realms[one].allies)


def are_at_war(state: State, one: str, other: str) -> bool:
    return one != WILD and other in state.realms[one].wars


def centres_of(state: State, realm: str) -> list[Centre]:
    """The capital first, then the oldest first."""
    capital = state.realms[realm].capital
    return sorted(state.provinces.of(realm), key=lambda c: (c.hex != capital, c.founded))


def is_sacked(state: State, centre: Centre) -> bool:
    """A fixed centre in the hands of nomads (E-REALM-08)."""
    return state.realms[centre.owner].civilisation == "nomadic" and not centre.is_camp
