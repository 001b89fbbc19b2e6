"""Blockades (E-R-40)."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.state import State


def blockaders(state: State, hex: Hex) -> list[str]:
    """The enemies with a Warship in or beside a port, unless a friend has one there too."""
    centre = state.centres.get(hex)
    if not (centre and centre.port and state.ships and state.realms[centre.owner].wars):
        return []
    ships = (ship for near in (hex, *land.around(state, hex)) for ship in state.shipping.at(near))
    flags = sorted({ship.owner for ship in ships if ship.is_warship})
    if any(realms.are_friends(state, centre.owner, flag) for flag in flags):
        return []
    return [flag for flag in flags if realms.are_at_war(state, centre.owner, flag)]


def is_port_open(state: State, hex: Hex) -> bool:
    """A port that is not blockaded."""
    return hex in state.centres and state.centres[hex].port and not blockaders(state, hex)


def is_friendly_port(state: State, realm: str, hex: Hex) -> bool:
    centre = state.centres.get(hex)
    return centre is not None and centre.port and realms.are_friends(state, realm, centre.owner)
