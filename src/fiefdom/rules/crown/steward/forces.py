"""Where the armies stand, and whose turn it is to fight in each province."""

from collections import defaultdict
from zlib import crc32

from fiefdom.rules.crown.state import Unit, View


class Forces:
    """`troops` are by owner, and `camps` by province."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._turns: dict[str, str | None] = {}
        self.troops: defaultdict[str, list[Unit]] = defaultdict(list)
        self.camps: defaultdict[str, list[Unit]] = defaultdict(list)
        for unit in view.units.values():
            self.troops[unit.owner].append(unit)
            self.camps[unit.province].append(unit)

    def strength(self, player: str) -> int:
        return sum(unit.strength for unit in self.troops[player])

    def whose_turn(self, province: str) -> str | None:
        """The one seat whose steward may attack there in this step.

        Stewards file at once, but their orders run one after another, so two that marched on one
        prize would waste the second's. Each works out this same draw from the public map, in which
        every seat's unit within a march is a ticket.
        """
        if province not in self._turns:
            view, players = self._view, self._view.players
            tickets = [
                unit.owner
                for camp in (province, *view.provinces[province].neighbours)
                for unit in self.camps[camp]
                if not players[unit.owner].is_power
            ]
            draw = crc32(f"{view.year}/{view.round}/{province}".encode())
            self._turns[province] = tickets[draw % len(tickets)] if tickets else None
        return self._turns[province]
