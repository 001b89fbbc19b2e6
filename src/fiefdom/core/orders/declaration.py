"""How a rule set declares an order: once, as typed fields and the ways to phrase them.

In a phrasing:

    give|hand          either word; the first is the canonical one
    parcel(s)          singular or plural, written to agree with the number before it
    cit(y/ies)         the same, with two endings
    {province}         a field, read by the `Kind` in its annotation
    {secret:secretly}  a word that switches a boolean field on
    [in {province}]    optional; optional parts that stand together may come in any order
"""

import re
from typing import ClassVar

from msgspec import Struct

from fiefdom.core import codec
from fiefdom.core.text import Text, say


class Clause(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag=codec.tag):
    """Part of an order with phrasings of its own, such as one item of a gift."""

    phrasings: ClassVar[tuple[str, ...]]
    known_as: ClassVar[str] = ""
    """Its title on a page, where the name of the class would read oddly."""


class Order(Clause, frozen=True):
    """A subclass's docstring is its entry in the order reference."""

    rule: ClassVar[str]
    example: ClassVar[str]
    for_referee: ClassVar[bool] = False
    unsettling: ClassVar[bool] = False
    """Its outcome may change who can do what, so a check can only warn about later orders."""
    keeps_names: ClassVar[bool] = False
    """It changes nothing that can be named, so a check need not list the names again."""
    is_standing: ClassVar[bool] = False
    """It holds until it is changed. One that can begin with "always" need not say so."""

    @property
    def is_secret(self) -> bool:
        """Whether carrying it out leaves no trace for the seats that it does not name."""
        return False

    def wrong_seat(self) -> Text:
        if self.for_referee:
            return say("Only the referee can give that order.")
        return say("That is an order for a player, not for the referee.")


def tag_of(declared: type[Clause]) -> str:
    return str(declared.__struct_config__.tag)


def title_of(declared: type[Clause]) -> Text:
    """`BuildRoad` is "Build road"."""
    return Text(declared.known_as or tag_of(declared).replace("_", " ").capitalize())


def help_of(declared: type[Order]) -> Text:
    """Its docstring as plain text."""
    plain = re.sub("`([^`]*)`", r"“\1”", " ".join((declared.__doc__ or "").split()))
    return Text(plain.replace("{", "{{").replace("}", "}}"))
