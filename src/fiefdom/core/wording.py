"""Turns `Text` into a reader's language, from gettext catalogues."""

from collections.abc import Iterable
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from fiefdom.core.text import Text, Value, say

ORDER_CONTEXT = "order"


class Wording:
    """Call it with a `Text` to get the sentence. What no catalogue holds stays English."""

    do_not_call_in_templates = True  # or a page could not read `lang`

    def __init__(self, lang: str = "en", catalogues: Iterable[Path] = ()) -> None:
        self.lang = lang
        self._translations = NullTranslations()
        self._has_catalogue = False
        self._thousands = ","
        for catalogue in catalogues:
            self._load(catalogue)

    def _load(self, catalogue: Path) -> None:
        # Imported here because English needs none of Babel, which is slow to load.
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po
        from babel.numbers import get_group_symbol

        compiled = BytesIO()
        with catalogue.open("rb") as source:
            write_mo(compiled, read_po(source, locale=self.lang))
        compiled.seek(0)
        self._translations.add_fallback(GNUTranslations(compiled))
        self._has_catalogue = True
        self._thousands = get_group_symbol(self.lang)

    def __call__(self, value: Value) -> str:
        if isinstance(value, Text):
            return self._sentence(value)
        if isinstance(value, str):
            return value
        if isinstance(value, int):
            if -1000 < value < 1000:
                return f"{value:d}"
            return f"{value:,}".replace(",", self._thousands)
        items = [self(item) for item in value]
        if len(items) < 2:
            return "".join(items)
        return self(say("{first} and {last}", first=", ".join(items[:-1]), last=items[-1]))

    def variants(self, pattern: str) -> list[str]:
        """An order's phrasing, or a word in one, in this language: one way to write it a line."""
        return self._translations.pgettext(ORDER_CONTEXT, pattern).split("\n")

    def _sentence(self, text: Text) -> str:
        template, values = text.say, text.values
        if text.plural and isinstance(n := values.get("n"), int):
            template = self._translations.ngettext(template, text.plural, n)
        elif self._has_catalogue:
            template = self._translations.gettext(template)
        if "{" not in template and "}" not in template:
            return template
        blanks = values.copy()
        for name, value in values.items():
            if type(value) is not str:
                blanks[name] = self(value)
        return template.format_map(blanks)


ENGLISH = Wording()
