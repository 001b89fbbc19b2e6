"""Finding planted values in documents, and where two documents part."""

import html
import re
from itertools import zip_longest

_SEPARATOR = r"(?:[,.'\s]|\\u00a0|\\u202f)?"


def _spellings(value):
    """Finds a word in any case, and a sum however its thousands are parted."""
    if value.isdigit():
        return re.compile(rf"(?<![0-9a-f]){_SEPARATOR.join(f'{int(value):,}'.split(','))}(?!\d)")
    return re.compile(re.escape(value.casefold()))


def occurrences(values, documents):
    """Each value that occurs, with the first document that has it and the words around it."""
    patterns, found = {value: _spellings(value) for value in sorted(values)}, {}
    for text, name in {text: name for name, text in reversed(documents.items())}.items():
        text = html.unescape(text).casefold()
        for value, pattern in patterns.items():
            if (not value.isdigit() or value[-3:] in text) and (hit := pattern.search(text)):
                found[value] = f"{name}: {text[max(hit.start() - 80, 0) : hit.end() + 40]!r}"
    return found


def difference(one, other):
    if one == other:
        return ""
    at = next(at for at, (a, b) in enumerate(zip_longest(one, other)) if a != b)
    return " against ".join(repr(text[max(at - 80, 0) : at + 80]) for text in (one, other))
