"""The reader's language: the pages' own words, and the game's where its rule set has them."""

from functools import cache
from pathlib import Path

from django.utils.translation import get_language

from fiefdom.core.registry import catalogues_in
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.wording import ENGLISH, Wording


def page_wording(lang: str | None = None) -> Wording:
    """By default in the language of the request in hand. It can word any refusal."""
    return _wording(lang or get_language())


@cache
def _wording(lang: str) -> Wording:
    own = Path(__file__).with_name("locale") / f"{lang}.po"
    return Wording(lang, [own, *catalogues_in(lang)]) if own.exists() else ENGLISH


def game_wording(rules: AnyRules, lang: str | None = None) -> Wording:
    """All English rather than half, for a rule set that lacks the language."""
    lang = lang or get_language()
    return rules.wording(lang if lang in rules.languages else "en")
