"""The tags that every template has."""

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.template import Context, Library
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from fiefdom.core.document import Block
from fiefdom.core.text import Text, say
from fiefdom.web.documents import as_html
from fiefdom.web.language import page_wording

register = Library()


@register.simple_tag(name="say")
def sentence(template: str, many: str = "", /, **values: Any) -> str:
    """`{% say "Turn {n}" n=3 %}`, or with a plural: `{% say "{n} order" "{n} orders" n=3 %}`."""
    # A literal in a template is marked as safe. Stripping drops the mark, so all is escaped.
    return page_wording()(Text(template.strip(), values, many.strip()))


@register.filter
def worded(value: object) -> object:
    """Django's own messages, which it words by itself, pass through."""
    return page_wording()(value) if isinstance(value, Text | int | list) else value


@register.filter
def spoken(value: object) -> str:
    """A key or a value of the tables or the state, as a person would say it."""
    if isinstance(value, bool):
        return page_wording()(say("yes") if value else say("no"))
    if isinstance(value, dict):
        return ", ".join(f"{spoken(key)} {spoken(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(spoken, value))
    return str(value).removeprefix("options.").replace("_", " ").replace(".", ": ")


@register.simple_tag(takes_context=True)
def link(context: Context, page: str, **arguments: object) -> str:
    """The address of another page of the same game, for the same seat."""
    return str(context["visit"].url(page, **arguments))


@register.simple_tag(takes_context=True)
def tab(context: Context, page: str, label: str, *, exact: bool = False) -> SafeString:
    """A link that is marked on its page and, unless `exact`, on those whose names extend it."""
    here = context["request"].resolver_match.url_name
    is_here = here == page or (not exact and here.startswith(f"{page}_"))
    mark = mark_safe(' aria-current="page"') if is_here else ""
    return format_html('<a href="{}"{}>{}</a>', link(context, page), mark, sentence(label))


@register.simple_tag(takes_context=True)
def document(context: Context, blocks: Iterable[Block], depth: int = 1) -> SafeString:
    visit = context["visit"]
    return as_html(blocks, visit.word, visit.url("rules"), depth)


@register.simple_tag
@cache
def static(name: str) -> str:
    """The address changes with the file, so that no browser keeps an old one after an upgrade."""
    content = (Path(__file__).parent.parent / f"static/{name}").read_bytes()
    return f"/static/{name}?{sha256(content).hexdigest()[:8]}"
