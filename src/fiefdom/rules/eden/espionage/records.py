"""What spies have brought home."""

from typing import Literal

from msgspec import Struct

from fiefdom.core.text import Words
from fiefdom.rules.eden.terms import GuildKind

Mission = Literal["spy", "disrupt_trade", "infiltrate_guild"]


class Sighting(Struct, frozen=True, omit_defaults=True):
    """Like units with like orders. `owner` is a realm's name, and `worth` the value of one."""

    owner: str
    kind: str
    count: int
    worth: int
    fortified: bool = False
    orders: Words = ""
    is_ship: bool = False


class Dossier(Struct, frozen=True, omit_defaults=True):
    """The last report on a province, true or not. What it does not tell is None.

    `guilds` has their levels, `works` names the assets and utilities, and `words` are the
    referee's own.
    """

    turn: int
    week: int = 1
    guilds: dict[GuildKind, int] | None = None
    works: list[str] | None = None
    units: list[Sighting] | None = None
    words: str = ""

    @property
    def unit_value(self) -> int:
        """Of the troops."""
        return sum(seen.count * seen.worth for seen in self.units or () if not seen.is_ship)
