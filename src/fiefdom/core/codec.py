"""Typed data to and from JSON. Fractions travel as strings such as "12/5"."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

_FRACTION = re.compile(r"-?\d{1,400}(\.\d{1,12}|/0*[1-9]\d{0,400})?")


def tag(class_name: str) -> str:
    """The name under which an order or event is stored: `GrantLand` is `grant_land`."""
    return re.sub(r"(?<=.)(?=[A-Z])", "_", class_name.rpartition(".")[2]).lower()


def _write_fraction(value: object) -> str:
    if type(value) is not Fraction:
        raise TypeError(f"{type(value).__name__} is not plain data")
    return str(value)


def _read_fraction(_: type, value: object) -> Fraction:
    return _fraction(str(value))


@lru_cache(maxsize=1024)
def _fraction(text: str) -> Fraction:
    if not _FRACTION.fullmatch(text):
        raise ValueError("Expected a number or a fraction such as 12/5")
    return Fraction(text)


encode: Callable[[object], bytes] = msgspec.json.Encoder(enc_hook=_write_fraction).encode


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape, dec_hook=_read_fraction)


def decode(data: bytes | msgspec.Raw, shape: type[T]) -> T:
    value: T = _decoder(shape).decode(data)  # type: ignore[arg-type]
    return value


def copy(value: T) -> T:
    return decode(encode(value), type(value))


def plain(value: object) -> Any:
    """Dicts, lists, strings and numbers, exactly as the JSON has them."""
    return msgspec.json.decode(encode(value))


def spelt_out(value: object) -> Any:
    """Plain data that also has the fields which storage leaves out for being at their default."""
    match value:
        case str() | int() | None:
            return value
        case msgspec.Struct() if value.__struct_config__.tag is None:
            return {key: spelt_out(each) for key, each in msgspec.structs.asdict(value).items()}
        case dict():
            return {str(key): spelt_out(each) for key, each in value.items()}
        case list() | tuple():
            return list(map(spelt_out, value))
    return plain(value)


def convert(data: object, shape: type[T]) -> T:
    return msgspec.convert(data, shape, dec_hook=_read_fraction)
