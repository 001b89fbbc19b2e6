"""What the pages call a rule set's keys, from the `glossary.toml` that may lie beside it."""

import tomllib
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cache

from fiefdom.core.house.shapes import Place, place_name
from fiefdom.core.ruleset import AnyRules


@dataclass(frozen=True)
class Glossary:
    about: dict[str, str] = field(default_factory=dict)
    """The game in a sentence or two, by language."""
    tables: dict[str, str] = field(default_factory=dict)
    """By the end of a figure's path, in which `*` is any one key."""
    state: dict[str, str] = field(default_factory=dict)
    """By `Record.field`."""

    def summary(self, lang: str) -> str:
        return self.about.get(lang) or self.about.get("en", "")

    def figure(self, place: Place) -> str:
        """The label of a place's last key, or nothing if the key speaks for itself."""
        return next((said for path, said in self.tables.items() if ends_in(place, path)), "")

    def title(self, place: Place) -> str:
        return self.figure(place) or place_name(place[-1:])

    def whereabouts(self, place: Place) -> str:
        return " › ".join(self.title(place[: n + 1]) for n in range(len(place)))


def ends_in(place: Place, path: str) -> bool:
    keys = path.split(".")
    return len(keys) <= len(place) and all(map(fnmatchcase, place[-len(keys) :], keys))


@cache
def glossary_of(rules: AnyRules) -> Glossary:
    file = rules.folder / "glossary.toml"
    return Glossary(**tomllib.loads(file.read_text("utf-8"))) if file.is_file() else Glossary()
