"""How much input Fiefdom takes. Past a limit, the refusal names it."""

from collections.abc import Hashable, Iterable

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say

MB = 1024 * 1024


class Limit:
    def __init__(self, most: int, what: Text) -> None:
        self.most = most
        self._what = what

    def check(self, amount: int) -> None:
        if amount > self.most:
            raise self.refusal()

    def check_distinct(self, things: Iterable[Hashable]) -> None:
        """For a quick count ahead of slow work. It reads no further than the limit."""
        seen = set()
        for thing in things:
            seen.add(thing)
            if len(seen) > self.most:
                raise self.refusal()

    def refusal(self) -> Refusal:
        return Refusal(say("That is past the limit of {limit}.", limit=self._what))


POST_BYTES = Limit(MB, say("1 MB for a post"))
UPLOAD_BYTES = Limit(64 * MB, say("64 MB for a file"))
UNPACKED_BYTES = Limit(256 * MB, say("256 MB for an unpacked file"))
PROVINCES = Limit(100_000, say("100,000 provinces"))
SEATS = Limit(1_000, say("1,000 seats"))
STARTING_UNITS = Limit(1_000, say("1,000 starting units for each seat"))
DICE = Limit(100, say("100 dice in one roll"))
QUOTE_DEPTH = Limit(50, say("quotes nested 50 deep"))
POST_LINES = Limit(5_000, say("5,000 lines in a post"))
ORDERS = Limit(1_000, say("1,000 orders in a post"))
ORDER_WORDS = Limit(500, say("500 words in an order, outside quotation marks"))
ORDER_LETTERS = Limit(10_000, say("10,000 characters in an order"))
NAME_LETTERS = Limit(60, say("60 characters in a name"))
PROSE_LETTERS = Limit(4_000, say("4,000 characters of free text in an order"))
NUMBER = Limit(10**9, say("1,000,000,000 for a number"))
KEY_PARTS = Limit(50, say("50 parts in a dotted key"))
LIST_ITEMS = Limit(1_000, say("1,000 entries in one table of the house rules"))
