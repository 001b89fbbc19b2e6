"""One figure as a referee wrote it, checked against what its place in the tables allows."""

import re
from fractions import Fraction
from typing import Any

from msgspec import ValidationError

from fiefdom.core import codec
from fiefdom.core.dice import dice
from fiefdom.core.house.shapes import Shape
from fiefdom.core.orders.fields import whole_number
from fiefdom.core.orders.markup import tidy
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.tables import declared_spelling
from fiefdom.core.text import say

NONE = "none"
"""TOML has no word for a figure that is left out."""

_SWITCH = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


def figure(given: Any, shape: Shape) -> Any:
    if shape.kind == "other":
        return given
    if isinstance(given, dict | list):
        raise Refusal(say("Give one value here, not a list or a table."))
    text = tidy(str(given))
    if shape.is_optional and text.lower() in ("", NONE) and NONE not in shape.choices:
        return None
    if not text and shape.kind != "text" and not shape.may_be_empty:
        raise Refusal(say("This cannot be left empty."))
    return _READERS[shape.kind](text, shape)


def _switch(text: str, _: Shape) -> bool:
    if text.lower() not in _SWITCH:
        raise Refusal(say("{word} will not do: give true or false.", word=text))
    return _SWITCH[text.lower()]


def _number(text: str, shape: Shape) -> int:
    assert shape.least is not None
    assert shape.most is not None
    # 1,500 is a thousand and a half, but 1,5 must not become fifteen.
    if re.search(r",(?!\d{3}\b)", text):
        raise Refusal(say("{word} will not do: give a whole number.", word=text))
    return whole_number(text, shape.least, shape.most)


def _fraction(text: str, shape: Shape) -> str:
    try:
        value = codec.convert(text, Fraction)
    except ValidationError:
        value = Fraction(-1)
    most = shape.most or 0
    if not 0 <= value <= most:
        wanted = say(
            "{word} will not do: give a number or a fraction such as 1/2, from 0 to {most}.",
            word=text,
            most=most,
        )
        raise Refusal(wanted)
    return str(value)


def _choice(text: str, shape: Shape) -> str:
    for choice in shape.choices:
        if declared_spelling(choice) == declared_spelling(text):
            return choice
    raise Refusal(unknown(say("choice"), text, shape.choices))


def _dice(text: str, shape: Shape) -> str:
    if not (text := text.lower().replace(" ", "")):
        return text
    rolled = dice(text)
    if shape.least is not None and rolled.number + rolled.bonus < shape.least:
        raise Refusal(say("{dice} can come to less than {least}.", dice=text, least=shape.least))
    return text


def _text(text: str, shape: Shape) -> str:
    least, most = shape.least or 0, shape.most or 0
    if not least <= len(text) <= most:
        raise Refusal(say("Give from {least} to {most} characters.", least=least, most=most))
    return declared_spelling(text) if shape.key_of else text


_READERS = {
    "switch": _switch,
    "number": _number,
    "fraction": _fraction,
    "choice": _choice,
    "dice": _dice,
    "text": _text,
}
