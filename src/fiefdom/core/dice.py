"""Keyed dice: a roll depends on the game's secret and the roll's purpose, and on nothing else."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple, Self, TypeVar

from msgspec import Struct

from fiefdom.core import limits
from fiefdom.core.audience import Audience
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say

T = TypeVar("T")


class Dice(NamedTuple):
    """An expression such as 2d8+2."""

    number: int
    sides: int
    bonus: int


@cache
def dice(expression: str) -> Dice:
    match = re.fullmatch(r"([1-9]\d{0,8})?d([1-9]\d{0,3})([+-]\d{1,9})?", expression)
    if not match:
        raise Refusal(say('"{text}" is not a roll. Write it like d6 or 2d8+2.', text=expression))
    read = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
    limits.DICE.check(read.number)
    return read


def read_faces(text: str) -> tuple[int, ...]:
    """Physical dice as they are typed: "4,3" or "4 3"."""
    faces = re.findall(r"[^\s,;]+", text)
    for face in faces:
        if not re.fullmatch(r"[0-9]{1,4}", face):
            raise Refusal(say('"{face}" is not a face of a die. Write them like 4,3.', face=face))
    return tuple(map(int, faces))


class Roll(Struct, frozen=True, omit_defaults=True, tag="roll", gc=False):
    key: str
    label: Text
    dice: str
    faces: tuple[int, ...]
    total: int
    typed: bool = False
    audience: Audience = None


class Lots:
    """Draws by lot, which all follow from one recorded roll."""

    DICE = "2d9999"

    def __init__(self, roll: Roll) -> None:
        self.roll = roll
        # Python promises that `random()` stays the same for a seed, but not that `shuffle` does.
        self._draw = Random(roll.faces[0] * 10_000 + roll.faces[1]).random

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._draw())

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._draw() * len(items))]


class Secret(Struct):
    """256 random bits in hexadecimal. Their hash is public from the start."""

    value: str
    seeded: bool = False
    revealed: bool = False

    @classmethod
    def new(cls, seed: str | None = None) -> Self:
        if seed is None:
            return cls(secrets.token_hex(32))
        return cls(hashlib.sha256(f"fiefdom seed {seed}".encode()).hexdigest(), seeded=True)

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.value.encode()).hexdigest()

    def faces(self, key: str, rolled: Dice) -> tuple[int, ...]:
        return tuple(self._draw(f"{key}/{die}") % rolled.sides + 1 for die in range(rolled.number))

    def chance(self, purpose: str) -> Random:
        """Randomness that says nothing of the dice: for stewards and generated worlds."""
        return Random(self._draw(f"not a roll: {purpose}"))

    def _draw(self, message: str) -> int:
        signature = _keyed(self.value).copy()
        signature.update(message.encode())
        return int.from_bytes(signature.digest())


@lru_cache(maxsize=16)
def _keyed(secret: str) -> hmac.HMAC:
    """Taking in the key is most of an HMAC's work."""
    return hmac.new(secret.encode(), digestmod="sha256")


class TypedDice:
    """Physical dice that were typed in and wait for their rolls, first come first used."""

    def __init__(self) -> None:
        self.in_use = False
        self.waiting: list[int] = []
        self.set_aside: list[Text] = []

    def add(self, faces: tuple[int, ...]) -> None:
        self.in_use = True
        self.waiting += faces

    def take(self, expression: str, label: Text) -> tuple[int, ...] | None:
        """The faces for one roll. If they do not fit it, none that follow can be trusted."""
        if not self.waiting:
            return None
        wanted = dice(expression)
        faces = tuple(self.waiting[: wanted.number])
        if len(faces) == wanted.number and all(1 <= face <= wanted.sides for face in faces):
            del self.waiting[: wanted.number]
            return faces
        shown = ",".join(map(str, faces))
        misfit = say(
            "{dice} cannot show {faces} ({roll}).", dice=expression, faces=shown, roll=label
        )
        self._discard(misfit)
        return None

    def close(self) -> None:
        if self.waiting:
            spare = ",".join(map(str, self.waiting))
            self._discard(say("The step has no roll for the typed dice {faces}.", faces=spare))

    def _discard(self, why: Text) -> None:
        self.set_aside.append(why)
        self.waiting.clear()
