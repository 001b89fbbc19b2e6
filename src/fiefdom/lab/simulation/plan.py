"""What is to be simulated. It travels to each worker, so it names its rule set."""

from dataclasses import dataclass
from typing import Any

from fiefdom.core.game import Game
from fiefdom.core.house.reading import read_house
from fiefdom.core.registry import find_rules
from fiefdom.core.ruleset import AnyRules

House = str | bytes
"""The contents of a house-rules file, or a preset's name."""

_MOST_CHECKPOINTS = 24


@dataclass(frozen=True)
class Plan:
    """Each game and each round of battles is played once under each of the `houses`."""

    rule_set: str
    games: int
    turns: int
    seed: str = "1"
    seats: int | None = None
    size: int | None = None
    setup: str | bytes | None = None
    houses: tuple[House] | tuple[House, House] = ("",)
    temperament: str | None = None

    def __post_init__(self) -> None:
        self.rules.steward.tempered(self.temperament)  # refuses now, and not in every game

    @property
    def rules(self) -> AnyRules:
        return find_rules(self.rule_set)

    @property
    def tables(self) -> list[Any]:
        return [read_house(self.rules, house) for house in self.houses]

    @property
    def checkpoints(self) -> list[int]:
        """The numbers of turns after which scores are noted, from none to all."""
        stride = -(-self.turns // _MOST_CHECKPOINTS)
        return [*range(0, self.turns, stride), self.turns]

    @property
    def seats_asked(self) -> int | None:
        is_open = self.size is None and self.setup is None
        return self.rules.study.seats if self.seats is None and is_open else self.seats

    def seed_of(self, number: int) -> str:
        return f"{self.seed}-{number}"

    def game(self, number: int, house: House) -> Game:
        return Game.new(
            self.rules,
            seats=self.seats_asked,
            size=self.size,
            seed=self.seed_of(number),
            setup=self.setup,
            house=house,
        )
