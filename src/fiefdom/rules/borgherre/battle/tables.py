"""The types of the battlefield's tables.toml."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section

Bonus = Annotated[int, Meta(ge=0, le=100)]
Ninths = Annotated[int, Meta(ge=0, le=9)]
Row = tuple[Ninths, Ninths, Ninths, Ninths, Ninths]


class Battle(Section, frozen=True):
    most_rounds: Annotated[int, Meta(ge=1, le=1000)]
    bonus: Bonus
    blessing: Bonus
    fort: Bonus
    cliff: Bonus
    hill: Bonus
    woods: Bonus
    lowest_difference: Annotated[int, Meta(ge=-100, le=100)]
    results: Annotated[tuple[Row, ...], Meta(min_length=1)]

    def __post_init__(self) -> None:
        if any(sum(row) != 9 for row in self.results):
            raise ValueError("Each row of results must add up to 9")
