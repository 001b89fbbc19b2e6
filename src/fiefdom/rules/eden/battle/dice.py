"""Where a battle gets its dice: from the game, or throwaway ones for a forecast."""

from collections.abc import Sequence
from random import Random
from typing import Literal, Protocol, TypeVar

from fiefdom.core import limits
from fiefdom.core.dice import Roll
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, say
from fiefdom.rules.eden.council import Season, place

T = TypeVar("T")
Purpose = Literal["command", "attacks", "morale", "panic"]

_LABELS: dict[Purpose, Text] = {
    "command": say("Command at {place}, round {n}"),
    "attacks": say("attacks at {place}, round {n}"),
    "morale": say("Morale of the wounded at {place}, round {n}"),
    "panic": say("Morale of those who see others break at {place}, round {n}"),
}


class BattleDice(Protocol):
    def d20s(self, count: int, round: int, purpose: Purpose) -> Sequence[int]: ...
    def shuffled(self, items: list[T]) -> list[T]: ...


class ThrowawayDice:
    def __init__(self, chance: Random) -> None:
        self._draw = chance.random

    def d20s(self, count: int, round: int, purpose: Purpose) -> Sequence[int]:
        draw = self._draw
        return [int(draw() * 20) + 1 for _ in range(count)]

    def shuffled(self, items: list[T]) -> list[T]:
        draw = self._draw
        return sorted(items, key=lambda _: draw())


class RecordedDice:
    """The game's own. `rolls` begins with the lots, and `faces` has each round's handfuls."""

    def __init__(self, season: Season, hex: Hex) -> None:
        self._season, self._place = season, place(season, hex)
        self._subject = f"{hex}/{season.state.week}"
        self._lots = season.lots("battle", f"{self._subject}/lots", say("Targets"))
        self.rolls = [self._lots.roll]
        self.faces: dict[int, list[list[int]]] = {}

    def d20s(self, count: int, round: int, purpose: Purpose) -> Sequence[int]:
        if not count:
            return ()
        label = Text(_LABELS[purpose].say, {"place": self._place, "n": round})
        subject = f"{self._subject}/{round}/{purpose}"
        rolls = handfuls(self._season, count, 20, "battle", subject, label)
        self.rolls += rolls
        self.faces.setdefault(round, []).append(faces := faces_of(rolls))
        return faces

    def shuffled(self, items: list[T]) -> list[T]:
        return self._lots.shuffled(items)


def handfuls(
    season: Season, count: int, sides: int, actor: str, subject: str, label: Text
) -> list[Roll]:
    """Any number of dice, in as few rolls as the limit on one roll allows."""
    rolls = []
    while count:
        size = min(count, limits.DICE.most)
        rolls.append(season.roll(f"{size if size > 1 else ''}d{sides}", actor, subject, label))
        count -= size
    return rolls


def faces_of(rolls: Sequence[Roll]) -> list[int]:
    return [face for roll in rolls for face in roll.faces]
