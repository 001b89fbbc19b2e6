"""What a seat does: orders, "ready" and answers."""

from typing import Self

from ninja import Field, Router

from fiefdom.campaigns.store import Stamp, Store
from fiefdom.core.orders import post
from fiefdom.core.wording import Wording
from fiefdom.reports.asking import answer_in
from fiefdom.web import acts, throttle
from fiefdom.web.api.bearers import Call
from fiefdom.web.api.reading import SeatStatus, seat_status
from fiefdom.web.api.shapes import Faces, Given, Shape
from fiefdom.web.visit import Visit

router = Router(tags=["Playing"])


class Post(Given):
    post: str
    """Orders as on a forum, one a line."""
    append: bool = False
    """Otherwise they replace the seat's pending orders."""


class Filing(Post):
    stamp: str | None = Field(None, pattern=r"^[0-9]{1,9}(\.[0-9]{1,9}){2}$")
    """The last one that you were given. If the step or your orders have changed since: 409."""


class Orders(Shape):
    orders: list[str]
    stamp: str


class Line(Shape):
    line: int
    text: str


class Complaint(Line):
    message: str


class Accepted(Line):
    notes: list[str]


class Receipt(Shape):
    filed: bool
    """False after a check, and if every order was refused."""
    accepted: list[Accepted]
    problems: list[Complaint]
    warnings: list[Complaint]
    ignored: list[Line]
    """Prose, and what was quoted or struck out."""
    replaced: list[str]
    stamp: str

    @classmethod
    def of(cls, receipt: post.Receipt, word: Wording, stamp: str) -> Self:
        def worded(complaints: list[post.Complaint]) -> list[Complaint]:
            return [Complaint(line=n, text=text, message=word(why)) for n, text, why in complaints]

        unread = [*receipt.ignored, *((n, text) for n, text, _ in receipt.dropped)]
        return cls(
            filed=receipt.filed,
            accepted=[
                Accepted(line=each.line, text=each.text, notes=list(map(word, each.remarks)))
                for each in receipt.accepted
            ],
            problems=worded(receipt.problems),
            warnings=worded(receipt.warnings),
            ignored=[Line(line=n, text=text) for n, text in sorted(unread)],
            replaced=receipt.replaced,
            stamp=stamp,
        )


class Timely(Given):
    occasion: str | None = None
    """From the status. If the game has moved on since: 409."""


class Readiness(Timely):
    ready: bool


class Answer(Timely):
    question: str
    answer: str
    """An option as listed, or what the question's form allows."""
    dice: Faces | None = None
    """Physical dice for the rolls that follow. They count only from `referee`."""


def _stamp(visit: Visit) -> str:
    """Take it before loading the game: a write in between then makes it stale, not wrong."""
    return ".".join(map(str, Store().stamp(visit.hall.name, visit.player)))


@router.get("orders", response=Orders)
def read_orders(request: Call) -> Orders:
    """The seat's pending orders."""
    visit = request.visit
    stamp, game = _stamp(visit), Store().load(visit.hall.name)
    own = [filed for filed in game.pending if filed.seat == visit.seat]
    return Orders(orders=[answer_in(game, f.seat, f.text, visit.word) for f in own], stamp=stamp)


@router.post("orders", response=Receipt)
def file_orders(request: Call, given: Filing) -> Receipt:
    """Files the good lines of a post. Refused lines are `problems`, and the status is still 200."""
    visit, word = request.visit, request.visit.word
    seen = Stamp(*map(int, given.stamp.split("."))) if given.stamp else None
    receipt = acts.file(
        visit.hall, visit.player, given.post, against=seen, append=given.append, lang=word.lang
    )
    return Receipt.of(receipt, word, _stamp(visit))


@router.post("check", response=Receipt)
def check_orders(request: Call, given: Post) -> Receipt:
    """What filing a post would give. Nothing is kept."""
    visit, word = request.visit, request.visit.word
    throttle.CHECKING.spend(visit.hall.pk, visit.seat)
    stamp, game = _stamp(visit), Store().load(visit.hall.name)
    receipt = game.check(visit.player, given.post, append=given.append, lang=word.lang)
    return Receipt.of(receipt, word, stamp)


@router.get("suggestion", response=Orders)
def suggest_orders(request: Call) -> Orders:
    """The orders that the steward would give."""
    visit = request.visit
    throttle.CHECKING.spend(visit.hall.pk, visit.seat)
    stamp, game = _stamp(visit), Store().load(visit.hall.name)
    return Orders(orders=game.suggest(visit.player, lang=visit.word.lang).splitlines(), stamp=stamp)


@router.post("ready", response=SeatStatus)
def call_ready(request: Call, given: Readiness) -> SeatStatus:
    """Filed orders count either way. Being ready only lets the turn run early."""
    visit = request.visit
    acts.call_ready(visit.hall, visit.player, is_ready=given.ready, seen=given.occasion)
    return seat_status(request)


@router.post("answer", response=SeatStatus)
def answer(request: Call, given: Answer) -> SeatStatus:
    """Answers one of the seat's open questions. `referee` can answer anybody's."""
    hall, seat = request.visit.hall, request.visit.player
    acts.answer(hall, seat, given.question, given.answer, seen=given.occasion, dice=given.dice)
    return seat_status(request)
