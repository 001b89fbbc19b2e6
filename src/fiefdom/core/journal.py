"""What goes into a step: the orders filed, and everything said to it while it ran."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from fiefdom.core import codec
from fiefdom.core.orders.declaration import Order
from fiefdom.core.text import Text

O = TypeVar("O", bound=Order)  # noqa: E741


class Filed(Struct, Generic[O], frozen=True, omit_defaults=True, gc=False):
    """`retake` counts the undos before this order was first written, and salts its dice."""

    seat: str
    order: O
    text: str
    retake: int = 0


class Filing(Struct, Generic[O], frozen=True):
    """One submission for one step, with the post as it was pasted."""

    step: int
    seat: str
    post: str
    orders: tuple[Filed[O], ...]
    append: bool = False


def queue(deferred: list[Filed[O]], filings: list[Filing[O]]) -> list[Filed[O]]:
    """Orders in order of arrival. Like an edited forum post, a replacement keeps its place."""
    carried = [Filing(0, filed.seat, "", (filed,), append=True) for filed in deferred]
    posts: list[tuple[Filed[O], ...]] = []
    places: dict[str, list[int]] = {}
    for filing in carried + filings:
        earlier = places.setdefault(filing.seat, [])
        if earlier and not filing.append:
            for place in earlier:
                posts[place] = ()
            posts[earlier[0]] = filing.orders
        else:
            earlier.append(len(posts))
            posts.append(filing.orders)
    return [filed for post in posts for filed in post]


class Entry(Struct, frozen=True, omit_defaults=True, tag=codec.tag, gc=False):
    """Feeding a step its entries again, in order, brings it back to where it stopped."""


class Begin(Entry, frozen=True):
    """Dice typed before this entry are there for the step's first roll."""


class Typed(Entry, frozen=True):
    faces: tuple[int, ...]


Answerer = Literal["seat", "standing order", "steward", "default"]


class Answer(Entry, frozen=True):
    """`prompt` is kept for a default, so that the seat can be told what was decided for it."""

    question: str
    seat: str
    text: str
    by: Answerer = "seat"
    prompt: Text | None = None


class Edit(Entry, frozen=True):
    """Dotted paths, each with its new value as it was typed."""

    changes: tuple[tuple[str, str], ...]
    reason: str


class Reform(Entry, frozen=True):
    """A change of house rules. The new tables are those of the revision that holds it."""

    reason: str


class Amend(Entry, frozen=True):
    """The referee accepts that the entries before this one now lead somewhere else."""


AnyEntry = Begin | Typed | Answer | Edit | Reform | Amend
