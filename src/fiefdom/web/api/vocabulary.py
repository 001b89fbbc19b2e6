"""What a seat can say: the declarations of its orders, and the names that go in them."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import structs
from ninja import Router

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders import fields
from fiefdom.core.orders.declaration import Clause, Order, help_of, tag_of
from fiefdom.core.orders.phrasing import kinds_of, phrasings_of
from fiefdom.core.wording import Wording
from fiefdom.web.api.bearers import Call
from fiefdom.web.api.shapes import Shape

router = Router(tags=["Playing"])

Role = Literal["order", "answer", "clause"]


class Blank(Shape):
    name: str
    kind: Literal["number", "share", "choice", "name", "clause", "order", "text"]
    required: bool
    several: bool
    """Whether it takes a list, parted by commas."""
    least: int | None = None
    most: int | None = None
    choices: list[str] | None = None
    """The words of a choice, or the declarations that can stand as a clause."""
    names: str | None = None
    """The register that a name is from."""


class Declaration(Shape):
    id: str
    role: Role
    """An answer serves only for a question, and a clause only inside another declaration."""
    phrasings: list[str]
    """Square brackets mark what may be left out."""
    fields: list[Blank]
    about: str | None = None
    rule: str | None = None
    example: str | None = None


class Register(Shape):
    what: str
    names: dict[str, str]
    """By id. An order takes either."""
    is_partial: bool
    """Whether more can be named than is listed."""


@router.get("declarations", response=list[Declaration], exclude_none=True)
def declarations(request: Call) -> list[Declaration]:
    """The kinds of order that the seat can write."""
    visit, rules = request.visit, request.visit.rules
    own = [order for order in rules.orders if order.for_referee == (visit.seat == REFEREE)]
    roles: dict[type[Clause], Role] = dict.fromkeys(own, "order")
    roles |= {answer: "answer" for answer in rules.answers if answer not in roles}
    unread = list(roles)
    while unread:
        new = [clause for clause in _clauses_in(unread.pop()) if clause not in roles]
        roles |= dict.fromkeys(new, "clause")
        unread += new
    return [_declaration(declared, role, visit.word) for declared, role in roles.items()]


def _clauses_in(declared: type[Clause]) -> Iterable[type[Clause]]:
    for _, kind in kinds_of(declared):
        if isinstance(kind.each, fields.Phrase):
            yield from kind.each.among or ()


def _declaration(declared: type[Clause], role: Role, word: Wording) -> Declaration:
    needed = {field.name for field in structs.fields(declared) if field.required}
    blanks = [
        Blank(name=name, required=name in needed, several=kind.each is not kind, **_of(kind, word))
        for name, kind in kinds_of(declared)
    ]
    forms = list(dict.fromkeys(phrasing.form for phrasing in phrasings_of(declared, word)))
    shown = Declaration(id=tag_of(declared), role=role, phrasings=forms, fields=blanks)
    if issubclass(declared, Order):
        shown.about, shown.rule = word(help_of(declared)), declared.rule
        shown.example = declared.example
    return shown


def _of(kind: fields.Kind, word: Wording) -> dict[str, Any]:
    match kind.each:
        case fields.Number(least=least, most=most):
            return {"kind": "number", "least": least, "most": most}
        case fields.Share():
            return {"kind": "share"}
        case fields.Choice(values=values):
            choices = [word.variants(value.replace("_", " "))[0] for value in values]
            return {"kind": "choice", "choices": choices}
        case fields.Name(kind=register):
            return {"kind": "name", "names": register}
        case fields.Phrase(among=among) if among:
            return {"kind": "clause", "choices": list(map(tag_of, among))}
        case fields.Phrase() | fields.OrderText():
            return {"kind": "order"}
    return {"kind": "text"}


@router.get("names", response=dict[str, Register])
def names(request: Call) -> dict[str, Register]:
    """What the seat can name in an order, by register."""
    known, word = request.visit.rules.names(request.visit.view), request.visit.word
    return {
        kind: Register(
            what=word(known.what(kind)),
            names={id: word(entry.name) for id, entry in known.entries(kind).items()},
            is_partial=known.is_partial(kind),
        )
        for kind in known.kinds
    }
