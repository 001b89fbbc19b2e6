"""Reading what users wrote: bytes to text, and TOML to typed data."""

import re
import tomllib
import zlib
from gzip import GzipFile
from io import BytesIO
from typing import Any, TypeVar

from msgspec import ValidationError, inspect

from fiefdom.core import codec, limits
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.tables import declared_spelling
from fiefdom.core.text import Text, say

T = TypeVar("T")

GZIP_ERRORS = (OSError, EOFError, zlib.error)

_NOT_TEXT = say("That is not text that can be read. Save it as UTF-8 and try again.")

# tomllib's time and memory grow with the square of a key's parts.
_ENDLESS_KEY = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){50}"""
)


def as_text(content: str | bytes) -> str:
    if isinstance(content, str):
        return content
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "utf_16", "cp1252"]
    # What a file says of its own encoding often stays when an editor saves it in another.
    decoded = from_bytes(content, cp_isolation=encodings, preemptive_behaviour=False).best()
    if decoded is None:
        raise Refusal(_NOT_TEXT)
    return str(decoded)


def gunzipped(content: bytes) -> bytes:
    """It is measured before any of it is kept. A damaged file raises one of `GZIP_ERRORS`."""
    with GzipFile(fileobj=BytesIO(content)) as file:
        limits.UNPACKED_BYTES.check(file.seek(limits.UNPACKED_BYTES.most + 1))
        file.seek(0)
        return file.read()


def read_toml(content: str | bytes, what: Text) -> dict[str, Any]:
    limits.UPLOAD_BYTES.check(len(content))
    # A file pasted from a forum brings these along, and its author cannot see them.
    text = re.sub(r"\r\n?", "\n", as_text(content)).replace("\ufeff", "").replace("\xa0", " ")
    limits.PROVINCES.check(text.count("[[provinces]]"))  # so many would take seconds to parse
    if _ENDLESS_KEY.search(text):
        raise limits.KEY_PARTS.refusal()
    try:
        return tomllib.loads(text.encode().decode())  # half a surrogate pair could not be stored
    except (ValueError, RecursionError) as error:
        fault = say("{what} is not valid TOML: {why}.", what=what, why=str(error))
        if place := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
            line = text.split("\n")[int(place[1]) - 1].strip()[:120]
            fault = say("{fault} That line reads: {line}", fault=fault, line=line)
            if re.search(r"(?:^|[{,])[^\"=]*[^\x00-\x7f][^\"=]*=", line):
                fault = say(
                    "{fault} (A key with æ, ø, å or the like needs quotation marks.)", fault=fault
                )
        raise Refusal(fault) from None


def shaped(data: object, shape: type[T], what: Text) -> T:
    """`data` as a `shape`, or a refusal that says where it differs."""
    try:
        return codec.convert(_respelt(data, inspect.type_info(shape), ()), shape)
    except Refusal as refusal:
        raise Refusal(say("{what}: {fault}", what=what, fault=refusal.reason)) from None
    except UnicodeError:  # half a surrogate pair, as from an argument in another encoding
        raise Refusal(say("{what}: {fault}", what=what, fault=_NOT_TEXT)) from None
    except ValidationError as error:
        why = re.sub(r"Object missing required field (`.*?`)", r"\1 is missing", str(error))
        why = re.sub(r"\[(\d+)\]", r".\1", why).replace("[...]", ".*").replace("`$.", "`")
        raise Refusal(say("{what}: {fault}.", what=what, fault=why)) from None


def _respelt(data: Any, shape: inspect.Type, path: tuple[object, ...]) -> Any:
    """Keys and choices in their declared spelling, whatever case and spacing they came in."""
    match shape, data:
        case inspect.StructType(fields=fields, tag=None), dict():
            shapes = {field.encode_name: field.type for field in fields}
            keys = [_declared(key, list(shapes), say("key"), path) for key in data]
            if len(set(keys)) < len(keys):
                raise Refusal(say("A key is given twice among {keys}.", keys=", ".join(data)))
            pairs = zip(keys, data.values(), strict=True)
            return {key: _respelt(value, shapes[key], (*path, key)) for key, value in pairs}
        case inspect.DictType(value_type=inner), dict():
            return {key: _respelt(value, inner, (*path, key)) for key, value in data.items()}
        case inspect.CollectionType(item_type=inner), list():
            return [_respelt(item, inner, (*path, at)) for at, item in enumerate(data)]
        case inspect.LiteralType(values=values), str():
            return _declared(data, list(map(str, values)), say("choice"), path)
    return data


def _declared(word: str, known: list[str], what: Text, path: tuple[object, ...]) -> str:
    for spelling in (word, declared_spelling(word)):
        if spelling in known:
            return spelling
    fault = unknown(what, word, known)
    place = ".".join(map(str, path))
    raise Refusal(say("{fault} (in {place})", fault=fault, place=place) if path else fault)
