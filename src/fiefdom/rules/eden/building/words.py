"""How orders name guilds and domains."""

from random import Random
from typing import Annotated

from fiefdom.core.orders.fields import Choice, Language, NewName
from fiefdom.core.orders.names import name_key
from fiefdom.core.orders.tokens import Span
from fiefdom.rules.eden.building.records import GUILD_WORDS
from fiefdom.rules.eden.terms import BUILDINGS, GuildKind

# E-R-62
_ALSO = {
    "church": "temple, cathedral",
    "wizards": "wizards guild, wizard guild, wizards tower, tower, guild hall, university",
    "druids": "druid circle, druids circle, druidic circle, druids guild, circle, grove",
    "criminals": "thieves guild, thieves, criminals guild, criminal guild, gang, cartel",
}
_GUILDS = {name_key(word): kind for kind, words in _ALSO.items() for word in words.split(",")}


class _Guild(Choice):
    def read(self, span: Span, language: Language) -> str:
        """A house rule's tower or grove takes that word from the guild."""
        is_taken = any(language.names.find(kind, span.text) for kind in BUILDINGS)
        guild = None if is_taken else _GUILDS.get(name_key(span.text))
        return guild or super().read(span, language)

    def write(self, value: str, language: Language) -> str:
        return next(word for kind, word in GUILD_WORDS.items() if kind == value)


class _Domain(NewName):
    """Any words will do, though only a few have an effect (E-SUP-16)."""

    longest = 3

    def read(self, span: Span, language: Language) -> str:
        return super().read(span, language).lower()

    def invent(self, language: Language, chance: Random) -> str:
        return chance.choice(("war", "death", "good", "healing", "harvest"))


GuildWord = Annotated[GuildKind, _Guild(tuple(GUILD_WORDS))]
Domain = Annotated[str, _Domain()]
