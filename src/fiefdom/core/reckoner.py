"""The part of a rule set that needs no game: its tables, its languages and its calculators."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, reduce
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import ValidationError

from fiefdom.core import codec
from fiefdom.core.calculators import Calculator
from fiefdom.core.files import shaped
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.tables import overlay
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH, Wording

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, eq=False)
class Reckoner(Generic[T]):
    """Every `RuleSet` is one. A large one also offers this part alone, which loads much sooner."""

    name: str
    folder: Path
    """Holds tables.toml, rulebook.toml and any catalogues, as locale/LANG.po."""
    tables: type[T]
    calculators: Mapping[str, Calculator[T]] = field(default_factory=dict)

    @cached_property
    def shipped_tables(self) -> dict[str, Any]:
        files = sorted(self.folder.rglob("tables.toml"), key=lambda file: (len(file.parts), file))
        return reduce(overlay, (tomllib.loads(file.read_text("utf-8")) for file in files), {})

    def tables_with(self, house_rules: Mapping[str, Any]) -> T:
        tables: T = _tables(self, codec.encode(house_rules))
        return tables

    @cached_property
    def languages(self) -> list[str]:
        return ["en", *sorted(path.stem for path in self.folder.glob("locale/*.po"))]

    def wording(self, lang: str) -> Wording:
        if lang not in self.languages:
            what = say("{rules} wording in the language", rules=self.name)
            raise Refusal(unknown(what, lang, self.languages))
        return ENGLISH if lang == "en" else _wording(lang, self.catalogues(lang))

    def catalogues(self, lang: str) -> tuple[Path, ...]:
        folders = (self.folder, Path(__file__).parent) if lang in self.languages else ()
        return tuple(filter(Path.exists, (folder / "locale" / f"{lang}.po" for folder in folders)))


AnyReckoner = Reckoner[Any]

_wording = cache(Wording)


@lru_cache(maxsize=64)
def _tables(rules: AnyReckoner, house_rules: bytes) -> Any:
    figures = overlay(rules.shipped_tables, codec.decode(house_rules, dict))
    with suppress(ValidationError):  # only what is spelt oddly or wrong needs the slower reading
        return codec.convert(figures, rules.tables)
    return shaped(figures, rules.tables, say("House rules"))
