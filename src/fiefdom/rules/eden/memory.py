"""Results that follow from the tables alone, such as a design's scores, are worked out once."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

_RESULTS = 4096
_erasers: list[Callable[[], None]] = []


def remembered(work: F) -> F:
    """For a function of the tables and other unchanging values. Callers share its result."""
    recalling = lru_cache(_RESULTS)(work)
    _erasers.append(recalling.cache_clear)
    return cast(F, recalling)


def forget() -> None:
    for erase in _erasers:
        erase()
