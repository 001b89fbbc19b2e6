"""A seat's list of orders. It is saved at every change, so there is no draft to lose."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from fiefdom.campaigns.store import Stale, Stamp, Store
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.markup import Dropped, read_post
from fiefdom.core.orders.post import Receipt
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.core.wording import Wording
from fiefdom.web import acts
from fiefdom.web.visit import Visit


class Verdict(NamedTuple):
    """What the rules say of one line."""

    line: int
    text: str
    remarks: list[str]
    warnings: list[str]
    refusal: str = ""


@dataclass
class Review:
    """A receipt in words. `unclosed` is the complaint about a quote that swallowed the rest."""

    orders: list[Verdict]
    prose: list[Verdict]
    dropped: list[Dropped]
    unclosed: str

    @property
    def refused(self) -> int:
        return sum(bool(verdict.refusal) for verdict in self.orders)


def review(post: str, receipt: Receipt, word: Wording) -> Review:
    def warnings(line: int) -> list[str]:
        return [word(each.message) for each in receipt.warnings if each.line == line]

    runaway = receipt.problems[-1:] if read_post(post).unclosed else []
    orders = [
        Verdict(each.line, each.text, [*map(word, each.remarks)], warnings(each.line))
        for each in receipt.accepted
    ] + [
        Verdict(each.line, each.text, [], [], word(each.message))
        for each in receipt.problems
        if each not in runaway
    ]
    return Review(
        sorted(orders, key=lambda verdict: verdict.line),
        [Verdict(*line, [], warnings(line.number)) for line in receipt.ignored],
        receipt.dropped,
        "".join(word(each.message) for each in runaway),
    )


class OrderList:
    """Refused lines stay in it, marked, so that one change cannot lose another order unseen."""

    def __init__(self, visit: Visit, *, afresh: bool = False) -> None:
        """`afresh` is for after a save, which the visit's own game knows nothing of."""
        self._visit, self.seat, self.word = visit, visit.player, visit.word
        self.game = Store().load(visit.hall.name) if afresh else visit.game
        self._stamp = Stamp.of(self.game, self.seat)
        self.filed = [filed for filed in self.game.pending if filed.seat == self.seat]

    @cached_property
    def _checked(self) -> tuple[Review, bool]:
        """The posts as they were written, unless the position has since changed their meaning."""
        posts = [filed.text for filed in self.game.head.deferred if filed.seat == self.seat]
        for filing in self.game.filings.get(self.game.next_step, []):
            if filing.seat == self.seat:
                posts = [*posts, filing.post] if filing.append else [filing.post]
        post, texts = "\n".join(posts), [filed.text for filed in self.filed]
        with suppress(Refusal):
            receipt = self.game.check(self.seat, post, lang=self.word.lang)
            if [each.order for each in receipt.accepted] == [filed.order for filed in self.filed]:
                return review(post, receipt, self.word), False
        try:
            return self.check("\n".join(texts)), True
        except Refusal:  # added one by one, they are past the limits of a single post
            unchecked = [Verdict(n, text, [], []) for n, text in enumerate(texts, 1)]
            return Review(unchecked, [], [], ""), True

    @property
    def review(self) -> Review:
        return self._checked[0]

    @property
    def is_all_filed(self) -> bool:
        """If so, a line that the check refuses was saved before things changed."""
        return self._checked[1]

    @property
    def left_out(self) -> int:
        """How many refused lines it holds. An empty list is not rehearsed to find out."""
        filings = self.game.filings.get(self.game.next_step, [])
        if not any(filing.seat == self.seat for filing in filings):
            return 0
        return 0 if self.is_all_filed else self.review.refused

    @property
    def lines(self) -> list[str]:
        return [verdict.text for verdict in self.review.orders]

    @property
    def token(self) -> str:
        """A form sends it back, to say what its user saw."""
        return ".".join(map(str, (*self._stamp, crc32("\n".join(self.lines).encode()))))

    def require_seen(self, token: str) -> None:
        if token != self.token:
            moved_on = say(
                "The game or this list has changed since you looked, so nothing was saved. "
                "Look again, and try once more."
            )
            raise Stale(moved_on)

    def place_of(self, number: str, text: str) -> int | None:
        """Where a line is now. Its number tells twins apart."""
        twins = [at for at, line in enumerate(self.lines) if line == text]
        return next((at for at in twins if str(at) == number), twins[0] if twins else None)

    def before(self, at: int | None) -> list[Order]:
        """The saved orders above a line or, with none, all of them."""
        counted = sum(self.is_all_filed or not each.refusal for each in self.review.orders[:at])
        return [filed.order for filed in self.filed[:counted]]

    def check(self, post: str, *, append: bool = False) -> Review:
        receipt = self.game.check(self.seat, post, append=append, lang=self.word.lang)
        return review(post, receipt, self.word)

    def check_line(self, text: str, at: int | None) -> Review:
        """As the next order or, with `at`, in place of that line."""
        if at is None:
            return self.check(text, append=True)
        whole = self.check("\n".join([*self.lines[:at], text]))
        own = [verdict for verdict in whole.orders if verdict.line > at]
        return Review(own, whole.prose, whole.dropped, whole.unclosed)

    def add(self, post: str) -> None:
        _require_an_order(self.check(post, append=True))
        self._file(post, append=True)

    def replace(self, post: str) -> list[str]:
        """Gives the orders that are gone."""
        if post.strip():
            _require_an_order(self.check(post))
        return self._file(post).replaced

    def change(self, at: int, text: str) -> None:
        _require_an_order(self.check_line(text, at))
        self.rewrite([*self.lines[:at], text, *self.lines[at + 1 :]])

    def rewrite(self, lines: list[str]) -> None:
        post = "\n".join(lines)
        if lines and self.check(post).refused == len(lines):
            # A post of refused lines alone replaces nothing, but here the rest must go.
            self._file("")
            acts.file(
                self._visit.hall, self.seat, post, against=None, append=True, lang=self.word.lang
            )
        else:
            self._file(post)

    def _file(self, post: str, *, append: bool = False) -> Receipt:
        hall, lang = self._visit.hall, self.word.lang
        return acts.file(hall, self.seat, post, against=self._stamp, append=append, lang=lang)


def _require_an_order(checked: Review) -> None:
    if checked.unclosed:
        raise Refusal(say("Nothing was saved: a quote or a strike-out is never closed."))
    if not checked.orders:
        raise Refusal(say("Nothing was saved: there is no order in that."))
    if checked.refused == len(checked.orders):
        raise Refusal(say("Nothing was saved: the rules refuse that."))
