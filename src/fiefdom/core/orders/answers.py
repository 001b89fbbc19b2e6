"""Reads orders that are given in answer to a question."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from fiefdom.core import limits
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.grammar import Scribe
from fiefdom.core.orders.markup import read_post
from fiefdom.core.orders.phrasing import phrasings_of
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say

if TYPE_CHECKING:
    from fiefdom.core.step import Step

_MOST_FORMS = 12


def read_answer(
    text: str, accepts: Sequence[type[Order]], step: Step[Any, Any], seat: str
) -> list[Order]:
    """Every line counts, and one fault refuses them all."""
    limits.POST_BYTES.check(len(text))
    rules = step.rules
    grammar, any_order = rules.grammar.of(*accepts), rules.grammar.of(*accepts, *rules.orders)
    lines = [piece for line in read_post(text).lines for piece in any_order.split(line.text)]
    limits.ORDERS.check(len(lines))
    if not lines:
        raise Refusal(say("The answer is empty."))
    scribe = Scribe(grammar, step.scribe(seat).names)
    orders = [_read(lines[0], scribe)]
    with suppress(Refusal):
        return orders + [_read(line, scribe) for line in lines[1:]]
    # A later order may name what an earlier one creates.
    rehearsal = step.rehearsal()
    for line in lines[1:]:
        with suppress(Refusal):
            rehearsal.rehearse(seat, orders[-1])
        orders.append(_read(line, Scribe(grammar, rehearsal.scribe(seat).names)))
    return orders


def _read(line: str, scribe: Scribe) -> Order:
    if scribe.grammar.starts_like_an_order(line):
        return scribe.read(line)
    forms = [phrasings_of(declared)[0].form for declared in scribe.grammar.orders]
    if len(forms) == 1:
        return scribe.read(f"{forms[0].split()[0]} {line}")  # the only verb may be left out
    if len(forms) > _MOST_FORMS:
        forms = list(dict.fromkeys(re.sub(" .*", " …", form) for form in forms))
    unfit = say(
        "“{line}” is no answer to this question. It takes: {forms}",
        line=line,
        forms=" | ".join(forms),
    )
    raise Refusal(scribe.correction(line) or unfit)
