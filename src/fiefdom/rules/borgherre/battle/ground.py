"""The fifteen areas, the camps and the features (B-BAT-01, B-R-59 to B-R-63).

Columns are a to e from the west. Row 1 is the attacker's home row, in the south.
"""

from typing import Final, Literal, get_args

from msgspec import Struct

ATTACKER: Final = 0
DEFENDER: Final = 1
SIDES: Final = (ATTACKER, DEFENDER)

COLUMNS: Final = 5
ROWS: Final = 3
AREAS: Final = range(COLUMNS * ROWS)
CAMP: Final = 15
"""A unit's own camp. The enemy's has no number, so nothing can reach it (B-BAT-09)."""
GONE: Final = 16
HOME_ROW: Final = (AREAS[:COLUMNS], AREAS[-COLUMNS:])

AreaName = Literal[
    "a1", "b1", "c1", "d1", "e1", "a2", "b2", "c2", "d2", "e2", "a3", "b3", "c3", "d3", "e3", "camp"
]
AREA_NAMES: Final[tuple[AreaName, ...]] = get_args(AreaName)
AREA_NAMED: Final = {name: area for area, name in enumerate(AREA_NAMES)}

Landmark = Literal["fort", "river", "cliff", "bog", "woods", "hill"]
Edge = Literal["north", "south", "east", "west"]
BARRIERS: Final = ("cliff", "river")


class Placed(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A feature on the field. A cliff or river has one `closed` side."""

    feature: Landmark
    area: int
    closed: Edge | None = None


def beyond(area: int, edge: Edge, side: int) -> int | None:
    """What a unit of `side` finds across that edge of an area."""
    row, column = divmod(area, COLUMNS)
    match edge:
        case "west":
            return area - 1 if column else None
        case "east":
            return area + 1 if column < COLUMNS - 1 else None
        case "north":
            return area + COLUMNS if row < ROWS - 1 else CAMP if side == DEFENDER else None
        case "south":
            return area - COLUMNS if row else CAMP if side == ATTACKER else None


def _exits(side: int) -> list[tuple[int, ...]]:
    back: Edge = "north" if side == DEFENDER else "south"
    edges: tuple[Edge, ...] = (back, "west", "east", "south" if side == DEFENDER else "north")
    across = [[beyond(area, edge, side) for edge in edges] for area in AREAS]
    return [*(tuple(a for a in each if a is not None) for each in across), tuple(HOME_ROW[side])]


_EXITS = [_exits(side) for side in SIDES]


def exits(placed: list[Placed]) -> list[list[tuple[int, ...]]]:
    """By side and area, where one step leads: backward first, then by column (B-R-73)."""
    walls = {(p.area, beyond(p.area, p.closed, DEFENDER)) for p in placed if p.closed}
    if not walls:
        return _EXITS
    return [
        [
            tuple(to for to in ways if (at, to) not in walls and (to, at) not in walls)
            for at, ways in enumerate(of_side)
        ]
        for of_side in _EXITS
    ]


def is_forward(side: int, area: int, to: int) -> bool:
    return to != CAMP and to - area == (COLUMNS if side == ATTACKER else -COLUMNS)


def _range(area: int, diagonal: bool) -> tuple[int, ...]:
    def near(other: int) -> bool:
        rows, columns = (
            abs(a - b) for a, b in zip(divmod(area, COLUMNS), divmod(other, COLUMNS), strict=True)
        )
        return (max(rows, columns) if diagonal else rows + columns) <= 1

    return tuple(filter(near, AREAS))


RANGE: Final = {
    diagonal: [*(_range(area, diagonal) for area in AREAS), ()] for diagonal in (False, True)
}
"""By `diagonal_fire` and area, what a shot from there reaches: from camp, nothing (B-R-59)."""
