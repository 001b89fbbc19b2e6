"""The order reference, written from the declarations that the parser uses."""

from collections.abc import Iterator, Sequence
from inspect import cleandoc

from fiefdom.core.orders.declaration import Clause, Order
from fiefdom.core.orders.fields import Choice, Phrase, Several
from fiefdom.core.orders.phrasing import kinds_of, phrasings_of
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.wording import ENGLISH, Wording


def order_reference(rules: AnyRules) -> str:
    """A Markdown page."""
    lines = [
        f"# The orders of `{rules.name}`",
        "",
        "`scripts/regenerate` writes this page from the orders' declarations. Square brackets mark",
        "what may be left out. [Running a game by post](by-post.md) says how a post is read, and",
        f"`fiefdom rules {rules.name} ID` prints a rule.",
    ]
    for title, orders in (
        ("Players' orders", [order for order in rules.orders if not order.for_referee]),
        ("The referee's orders", [order for order in rules.orders if order.for_referee]),
        ("Answers to questions", rules.answers),
    ):
        if orders:
            lines += ["", f"## {title}"]
        for order in orders:
            lines += _entry(order, [rules.wording(lang) for lang in rules.languages[1:]])
    return "\n".join(lines) + "\n"


def _entry(order: type[Order], other_languages: list[Wording]) -> Iterator[str]:
    first, *others = _forms([order])
    yield from ("", f"### `{first}`", "", cleandoc(order.__doc__ or "") + f" ({order.rule})", "")
    yield from (f"- Also: `{form}`" for form in others)
    for word in other_languages:
        yield f"- In `{word.lang}`: " + ", ".join(f"`{form}`" for form in _forms([order], word))
    for field, kind in kinds_of(order):
        each = kind.each
        choices = list(each.values) if isinstance(each, Choice) else []
        choices += _forms(each.among or []) if isinstance(each, Phrase) else []
        if choices:
            amount = "one or more of" if isinstance(kind, Several) else "one of"
            listed = ", ".join(f"`{choice.replace('_', ' ')}`" for choice in choices)
            yield f"- `<{field.replace('_', ' ')}>` is {amount}: {listed}"
    yield f"- Example: `{order.example}`"


def _forms(clauses: Sequence[type[Clause]], word: Wording = ENGLISH) -> list[str]:
    return list(dict.fromkeys(p.form for clause in clauses for p in phrasings_of(clause, word)))
