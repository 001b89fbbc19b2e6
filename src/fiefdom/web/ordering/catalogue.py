"""A rule set's orders, arranged so that a newcomer can find the right one."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from fiefdom.core.orders.declaration import Order, help_of, tag_of, title_of
from fiefdom.core.orders.phrasing import is_standing, phrasings_of
from fiefdom.core.rulebook import rules_in_force
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import Text
from fiefdom.core.wording import Wording


class Entry(NamedTuple):
    """`verbs` are for the search."""

    tag: str
    title: str
    gist: str
    verbs: str


class Chapter(NamedTuple):
    title: str
    entries: list[Entry]


class Catalogue(NamedTuple):
    standing: list[Entry]
    chapters: list[Chapter]


@cache
def catalogue(rules: AnyRules, word: Wording, *, for_referee: bool) -> Catalogue:
    orders = [order for order in rules.orders if order.for_referee == for_referee]
    standing = [order for order in orders if is_standing(order)]
    chapters = _chapters(rules, [order for order in orders if order not in standing])
    return Catalogue(
        [_entry(order, word) for order in standing],
        [
            Chapter(word(title) if title else "", [_entry(order, word) for order in found])
            for title, found in chapters
        ],
    )


def explained(order: type[Order], word: Wording) -> tuple[str, str]:
    """The first sentence of its help, and the rest."""
    gist, *rest = re.split(r"(?<=[.!?]) ", word(help_of(order)), maxsplit=1)
    return gist, "".join(rest)


def _entry(order: type[Order], word: Wording) -> Entry:
    gist, _ = explained(order, word)
    verbs = sorted({verb for phrasing in phrasings_of(order, word) for verb in phrasing.verbs})
    return Entry(tag_of(order), word(title_of(order)), gist, " ".join(verbs))


def _chapters(
    rules: AnyRules, orders: list[type[Order]]
) -> list[tuple[Text | None, list[type[Order]]]]:
    """Rulings are printed apart, but an order that rests on one belongs with its neighbours."""
    book = rules_in_force(rules, rules.shipped_tables)
    titles = {rule.chapter.say: rule.chapter for rule in book}
    of_rules = {rule.chapter.say for rule in book if rule.kind == "rule"}
    chapter_of = {rule.id: rule.chapter.say for rule in book}

    def chapter(order: type[Order]) -> str:
        near = (chapter_of.get(o.rule, "") for o in orders if o.__module__ == order.__module__)
        usual = [title for title, _ in Counter(near).most_common()]
        return next((t for t in (chapter_of.get(order.rule, ""), *usual) if t in of_rules), "")

    grouped: dict[str, list[type[Order]]] = {title: [] for title in (*titles, "")}
    for order in orders:
        grouped[chapter(order)].append(order)
    return [(titles.get(title), found) for title, found in grouped.items() if found]
