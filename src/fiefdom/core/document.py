"""The one model of a report. Rule sets fill it; `fiefdom.reports` renders it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from fiefdom.core.sums import Sum, Working
from fiefdom.core.text import Value, Words
from fiefdom.core.wording import Wording


@dataclass(frozen=True)
class Heading:
    text: Words
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    text: Words
    rule: str = ""
    workings: Sequence[Working] = ()
    as_text: dict[Wording, str] = field(default_factory=dict, init=False, repr=False, compare=False)
    """Kept once it is laid out, since the same news stands in many reports."""


@dataclass(frozen=True)
class Quotation:
    """Somebody's own words, such as the referee's narration."""

    text: Words


@dataclass(frozen=True)
class Table:
    """A column with integers is set flush right. A `Sum` in a cell shows its terms."""

    columns: Sequence[Words]
    rows: Sequence[Sequence[Value | Sum]]
    as_text: dict[Wording, str] = field(default_factory=dict, init=False, repr=False, compare=False)


@dataclass(frozen=True)
class Listing:
    """Lines to copy exactly, in fixed-width type."""

    lines: Sequence[Words]


@dataclass(frozen=True)
class Picture:
    """Drawn as SVG where the format can show it, and in fixed-width type elsewhere.

    The SVG goes into a page as it is, so whoever draws it escapes every name in it.
    """

    lines: Callable[[Wording], Sequence[str]]
    svg: Callable[[Wording], str]


Block = Heading | Paragraph | Quotation | Table | Listing | Picture


@dataclass(frozen=True)
class Document:
    title: Words
    blocks: Sequence[Block]
