"""From bytes to XML, JSON or text, within the limits."""

from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError

import msgspec
from defusedxml import DefusedXmlException, ElementTree

from fiefdom.core import limits
from fiefdom.core.files import GZIP_ERRORS, as_text, gunzipped
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say

T = TypeVar("T")

_TAGS = limits.Limit(2_000_000, say("2,000,000 tags in an XML file"))
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF")


def damaged(why: object) -> Refusal:
    fault = why if isinstance(why, Text) else str(why)[:200]
    return Refusal(say("The map file is damaged ({why}). Save or export it again.", why=fault))


def opened(content: bytes) -> Element | dict[str, Any] | str:
    if content.startswith(_PICTURES):
        raise Refusal(say("That is a picture. Give the file that the map program saves."))
    if content.startswith(b"PK\x03\x04"):
        raise Refusal(say("That is an archive or a workbook. Unpack it, or save the sheet as CSV."))
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gunzipped(content)
        except GZIP_ERRORS as error:
            raise damaged(error) from None
    text = as_text(content).lstrip("\ufeff")
    start = text.lstrip()
    try:
        # Text Mapper's text may begin with a line of SVG.
        if start.startswith(("<?xml", "<!", "<map", "<tileset")):
            _TAGS.check(start.count("<"))
            return ElementTree.fromstring(start)
        if start.startswith("{"):
            return msgspec.json.decode(start, type=dict)
    except DefusedXmlException:
        raise Refusal(say("The file declares XML entities, which no map needs.")) from None
    except (ParseError, msgspec.DecodeError, RecursionError) as error:
        raise damaged(error) from None
    return text


def typed(data: object, shape: type[T]) -> T:
    """Fields that `shape` lacks are passed over, and numbers may come as text."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except (msgspec.ValidationError, RecursionError) as error:
        raise damaged(error) from None
