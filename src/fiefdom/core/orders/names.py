"""What a seat can name in an order, and how names are matched."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from fiefdom.core import codec, limits
from fiefdom.core.orders.markup import tidy, unstyled
from fiefdom.core.orders.tokens import SMALL_WORDS
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.core.wording import ENGLISH, Wording

_TAG = re.compile(r"[\[<]")
_WORD = re.compile(r"[^\W_]+")


def _words(name: str) -> list[str]:
    words: list[str] = _WORD.findall(name.casefold().replace("'", "").replace("’", ""))
    while len(words) > 1 and words[0] in SMALL_WORDS:
        del words[0]
    return words


def name_key(name: str) -> str:
    """Names with one key are one name: case, spacing, punctuation and "the" are free."""
    if name.isalnum() and name.isascii():
        return name.lower()
    return "".join(_words(name))


def slug(name: str) -> str:
    """An id for `name` that is safe in a dotted path and as a file name."""
    return "-".join(_words(name))


def proper_name(name: str) -> str:
    name = tidy(name)
    limits.NAME_LETTERS.check(len(name))
    if not name_key(name):
        raise Refusal(say('The name "{name}" needs at least one letter or digit.', name=name))
    return name


class Named(Struct, frozen=True):
    id: str
    name: Words
    aliases: tuple[Words, ...] = ()


class Register(NamedTuple):
    """All the things of one kind. They are listed only when an order needs them."""

    what: Text
    entries: Callable[[], Iterable[Named]]
    is_partial: bool = False
    """More can be named than it lists, so a form must let the name be typed."""


class Names:
    """A name that is a `Text` is known in each of `wordings`."""

    def __init__(self, registers: Mapping[str, Register]) -> None:
        self.wordings: Sequence[Wording] = (ENGLISH,)
        self._registers = registers
        self._entries: dict[str, dict[str, Named]] = {}
        self._index: dict[str, dict[str, list[str]]] = {}

    @property
    def kinds(self) -> list[str]:
        return list(self._registers)

    def is_partial(self, kind: str) -> bool:
        return self._registers[kind].is_partial

    def what(self, kind: str) -> Text:
        return self._registers[kind].what

    def entries(self, kind: str) -> dict[str, Named]:
        if kind not in self._entries:
            self._entries[kind] = {entry.id: entry for entry in self._registers[kind].entries()}
        return self._entries[kind]

    def name_of(self, kind: str, id: str) -> Words:
        entry = self.entries(kind).get(id)
        return entry.name if entry else id

    def find(self, kind: str, name: str) -> list[str]:
        """The ids that `name` may mean. A full name outranks an id, and an id an alias."""
        if kind not in self._index:
            # As JSON, which unlike a `Text` can be hashed.
            entries = tuple(map(codec.encode, self.entries(kind).values()))
            self._index[kind] = _index(entries, tuple(self.wordings))
        return self._index[kind].get(name_key(name), [])


@lru_cache(maxsize=128)
def _index(entries: tuple[bytes, ...], wordings: tuple[Wording, ...]) -> dict[str, list[str]]:
    """Remembered, as most names stay the same from one order to the next."""
    ranks: tuple[dict[str, list[str]], ...] = ({}, {}, {})
    for entry in entries:
        id, keys = _ranked_keys(entry, wordings)
        for rank, key in keys:
            ranks[rank].setdefault(key, []).append(id)
    return ranks[0] | ranks[1] | ranks[2]


@lru_cache(maxsize=2**14)
def _ranked_keys(entry: bytes, wordings: tuple[Wording, ...]) -> tuple[str, list[tuple[int, str]]]:
    named = codec.decode(entry, Named)
    names, aliases = _spellings([named.name], wordings), _spellings(named.aliases, wordings)
    # A name that looks like markup loses that part when a player types it in a post.
    aliases += [unstyled(name) for name in names if _TAG.search(name)]
    ranked = enumerate((aliases, [named.id], names))
    keys = dict.fromkeys((rank, name_key(each)) for rank, some in ranked for each in some)
    return named.id, list(keys)


def _spellings(names: Iterable[Words], wordings: Iterable[Wording]) -> list[str]:
    spellings = []
    for name in names:
        if isinstance(name, str):
            spellings.append(name)
            continue
        for word in wordings:
            spellings += [word(name), *([] if name.values else word.variants(name.say))]
    return spellings
