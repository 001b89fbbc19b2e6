"""The part of the world in which a realm takes an interest. It reads only what everybody knows."""

from functools import cached_property

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.steward.character import HABITS


class Horizon:
    def __init__(self, state: State, realm: str) -> None:
        self._state, self._realm = state, realm

    @cached_property
    def neighbours(self) -> list[str]:
        """The realms whose capitals are within it, the nearest first. Each has this one too."""
        state = self._state
        home = state.realms[self._realm].capital or ""
        near = sorted(
            (distance, id)
            for id, realm in state.realms.items()
            if realm.capital and id != self._realm
            if (distance := land.distance(state, home, realm.capital)) <= HABITS.horizon
        )
        return [id for _, id in near]

    @cached_property
    def borders(self) -> list[Hex]:
        """The land with no centre that touches the realm's provinces."""
        state = self._state
        own = state.provinces.of(self._realm)
        beside = {hex for centre in own for hex in land.around(state, centre.hex)}
        return sorted(h for h in beside if h not in state.centres and not land.is_ocean(state, h))
