"""Who stands with whom, and who is defending (E-SUP-23, E-SUP-32, E-R-17)."""

from collections.abc import Mapping
from enum import IntEnum

from msgspec import Struct

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.battle.forces import Kind
from fiefdom.rules.eden.state import Fort, State, Unit
from fiefdom.rules.eden.terms import WILD


class Claim(IntEnum):
    """Why a side is defending. Where several are, the best claim holds an undecided field."""

    NONE = 0
    FIRST = 1
    HOME = 2


class Party(Struct, frozen=True):
    realms: list[str]
    claim: Claim = Claim.NONE
    is_halved: bool = False


class Meeting(Struct):
    """A battle about to be fought. Attackers come first among the `parties`."""

    hex: Hex
    kind: Kind
    parties: list[Party]
    units: list[Unit]
    cover: dict[str, Fort | None] = {}
    """The units that an assault finds sheltered, each with its fortification."""
    salliers: frozenset[str] = frozenset()

    @property
    def realms(self) -> list[str]:
        return [realm for party in self.parties for realm in party.realms]

    @property
    def defenders(self) -> list[str]:
        return [realm for party in self.parties if party.claim for realm in party.realms]

    @property
    def is_with_threat_alone(self) -> bool:
        return WILD in self.realms and len(self.parties) == 2

    def is_defending(self, realm: str) -> bool:
        for party in self.parties:
            if realm in party.realms:
                return bool(party.claim)
        return False

    def kills(self, id: str, realm: str, left: int, holders: list[str]) -> bool:
        """Defenders who lose an assault are killed (E-SUP-34), and a beaten threat is no more."""
        has_no_way_out = id in self.cover or realm == WILD
        return not left or (has_no_way_out and realm not in holders)

    def units_of(self, realm: str) -> list[Unit]:
        """In order of name, with "Spears 2" before "Spears 10"."""
        own = [unit for unit in self.units if unit.owner == realm]
        return sorted(own, key=_by_name) if own[1:] else own


def _by_name(unit: Unit) -> tuple[str, int, str]:
    return unit.name.rstrip("0123456789"), len(unit.name), unit.name


def in_the_field(
    state: State,
    hex: Hex,
    units: list[Unit],
    arrivals: Mapping[str, float],
    salliers: frozenset[str] = frozenset(),
) -> Meeting | None:
    """`arrivals` tells when in this week each unit came. With no enemies there is no meeting."""
    groups = _allied(state, units)
    if not groups:
        return None
    came: dict[str, tuple[int, float]] = {}
    for unit in units:
        moment = unit.arrived, arrivals.get(unit.id, 0)
        came[unit.owner] = min(moment, came.get(unit.owner, moment))
    if WILD in came:
        came[WILD] = -1, 0  # a threat was there before anybody found it
    ruler = land.ruler(state, hex)

    def claim(group: list[str]) -> Claim:
        if ruler and any(realms.are_friends(state, realm, ruler) for realm in group):
            return Claim.HOME
        first = min(came[realm] for realm in group)
        foes = (other for other in came if not realms.are_friends(state, group[0], other))
        return Claim.FIRST if all(first < came[foe] for foe in foes) else Claim.NONE

    parties = [Party(group, claim(group)) for group in groups]
    return _meeting(hex, "sally" if salliers else "field", parties, units, salliers=salliers)


def at_the_walls(
    state: State, hex: Hex, stormers: list[Unit], cover: dict[str, Fort | None]
) -> Meeting | None:
    """An assault. Sheltered friends of the stormers stay out of it."""
    storming = {unit.owner for unit in stormers}
    held = {
        id: fort
        for id, fort in cover.items()
        if not all(realms.are_friends(state, realm, state.units[id].owner) for realm in storming)
    }
    units = [*stormers, *(state.units[id] for id in held)]
    parties = [
        Party(group, Claim.NONE if storming.intersection(group) else Claim.HOME)
        for group in _allied(state, units)
    ]
    return _meeting(hex, "assault", parties, units, cover=held) if parties else None


def _meeting(
    hex: Hex,
    kind: Kind,
    parties: list[Party],
    units: list[Unit],
    cover: dict[str, Fort | None] | None = None,
    salliers: frozenset[str] = frozenset(),
) -> Meeting:
    fighting = {realm for party in parties for realm in party.realms}
    parties = sorted(parties, key=lambda party: party.claim)
    units = [unit for unit in units if unit.owner in fighting]
    return Meeting(hex, kind, parties, units, cover or {}, salliers)


def _allied(state: State, units: list[Unit]) -> list[list[str]]:
    """The realms of each side. A realm that is everybody's friend here takes no part."""
    present = sorted({unit.owner for unit in units})
    friends = {one: [r for r in present if realms.are_friends(state, one, r)] for one in present}
    groups = []
    for realm, circle in friends.items():
        is_closed = all(friends[friend] == circle for friend in circle)
        group = circle if is_closed else [realm]
        if circle != present and group not in groups:
            groups.append(group)
    return groups
