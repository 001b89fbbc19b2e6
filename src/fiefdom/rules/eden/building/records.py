"""Work that is paid for and not yet finished."""

from typing import Literal

from msgspec import Struct

from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, say
from fiefdom.rules.eden.terms import GuildKind, title

Work = Literal[
    "founding",
    "upgrade",
    "garrison",
    "port",
    "road",
    "highway",
    "fortification",
    "repair",
    "guild",
    "sanctuary",
    "asset",
    "utility",
    "trade_fair",
]
GUILD_WORDS: dict[GuildKind, str] = {
    "church": "church",
    "wizards": "wizards' guild",
    "druids": "druid circle",
    "criminals": "thieves' guild",
}
OTHER_WORKS = (
    *GUILD_WORDS.values(),
    *("thorpe", "thorp", "camp", "garrison", "port", "harbour", "harbor"),
    *("road", "highway", "trade fair"),
)
"""What can follow “build”, besides the assets, utilities and fortifications of the tables."""


class Project(Struct, omit_defaults=True):
    """It is finished after week 13 of the turn `due`.

    `item` is the table's key for the fortification, asset or utility. `from_bank` is the part of
    the price that had been banked, which a refund does not bank a second time. Work `is_afield` if
    it was ordered in a hex with no centre.
    """

    kind: Work
    hex: Hex
    paid: int = 0
    due: int = 0
    from_bank: int = 0
    is_afield: bool = False
    item: str = ""
    name: str = ""
    aquatic: bool = False
    guild: GuildKind | None = None
    domains: list[str] = []
    sanctuary: Literal["bleak", "blessed"] | None = None

    @property
    def what(self) -> Text:
        """To follow "the"."""
        if self.kind == "repair":
            return say("repair of the {fort}", fort=title(self.item).lower())
        if self.kind == "sanctuary":
            return say("{kind} Sanctuary", kind=title(self.sanctuary or ""))
        word = GUILD_WORDS[self.guild] if self.guild else title(self.item or self.kind).lower()
        return say("{work}", work=word)
