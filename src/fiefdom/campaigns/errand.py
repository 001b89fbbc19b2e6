"""The command or request that the store is serving."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime


@dataclass
class Errand:
    looked: datetime = field(default_factory=lambda: datetime.now(UTC))
    """When it began, or last wrote. It cannot have reckoned with what was written since."""
    has_written: bool = False
    """Whether it has come as far as a commit."""


current: ContextVar[Errand | None] = ContextVar("errand", default=None)


@contextmanager
def errand() -> Iterator[Errand]:
    token = current.set(begun := Errand())
    try:
        yield begun
    finally:
        current.reset(token)
