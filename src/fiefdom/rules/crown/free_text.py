"""Free text without quotation marks, which must not swallow a clause that was meant as one."""

import re

from fiefdom.core.orders.fields import Language, Misreading, NewName, Prose
from fiefdom.core.orders.tokens import Span
from fiefdom.core.text import say

_MONEY_OR_SECRECY = re.compile(
    r"\bspen\w* \W*\d|\bducats?\b|\bsecretly\b|\bin secret\b|^secret\b|[-(\[,;.] ?secret\W*($|:)",
    re.IGNORECASE,
)
_A_FORCES_FIGURE = re.compile(r"\b(strength|upkeep) \W*\d", re.IGNORECASE)


def _is_bare(span: Span) -> bool:
    typed = span.line[span.all_tokens[span.start - 1].end :].lstrip(" ,:")
    return span.tokens[0].kind != "quoted" and not typed.startswith(f"'{span.text}'")


class Goal(Prose):
    """Read as prose, "spend 2 on it" would buy nothing, and "(secret)" would be published."""

    def read(self, span: Span, language: Language) -> str:
        before_ducats = any(t.word.startswith("ducat") for t in span.all_tokens[span.end :][:1])
        if _is_bare(span) and (before_ducats or _MONEY_OR_SECRECY.search(span.text)):
            doubt = say(
                "It is not clear what is spent or secret. Put the goal in quotation marks, and "
                "after it “spending” with a number, or “secretly”, if you mean them."
            )
            raise Misreading(lambda: (doubt, 100))
        goal = super().read(span, language)
        return goal.rstrip(" (") if _is_bare(span) else goal


class BareName(NewName):
    """In "named Owls in Hartland", the misspelt province is no part of the name."""

    def read(self, span: Span, language: Language) -> str:
        if not _is_bare(span):
            return super().read(span, language)
        joining = language.keywords | {"as", "then", ","}
        if _A_FORCES_FIGURE.search(span.text) or any(t.word in joining for t in span.tokens):
            doubt = say("If “{name}” is all one name, put it in quotation marks.", name=span.text)
            raise Misreading(lambda: (doubt, 50))
        return super().read(span, language).rstrip(".!")
