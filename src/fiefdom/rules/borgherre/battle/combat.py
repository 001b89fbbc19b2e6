"""One attack: the two values, their difference and Table A (B-BAT-20)."""

from functools import cache
from typing import Final, Literal, NamedTuple, get_args

from fiefdom.rules.borgherre.battle.field import Attack, Field, Fighter
from fiefdom.rules.borgherre.battle.tables import Battle, Row

ATTACK_DIE: Final = "d9"

Result = Literal["miss", "fall_back", "hit", "rout", "destroyed"]
RESULTS: Final[tuple[Result, ...]] = get_args(Result)
Reason = Literal["blessed", "against_mounted", "against_foot", "fort", "cliff", "hill", "woods"]
Modifier = tuple[Reason, int]


class Odds(NamedTuple):
    """`attack` and `defence` include their modifiers."""

    attack: int
    defence: int
    to_attack: list[Modifier]
    to_defence: list[Modifier]

    @property
    def difference(self) -> int:
        return self.attack - self.defence


def odds_of(field: Field, striker: Fighter, target: Fighter, attack: Attack) -> Odds:
    """The striker must have a value for that attack."""
    figures, own, theirs = field.tables.battle, striker.values.traits, target.values.traits
    value, defence = striker.value(attack), target.values.defence
    assert value is not None
    to_attack: list[Modifier] = []
    to_defence: list[Modifier] = []

    # B-R-46, B-R-48
    if striker.blessed:
        to_attack.append(("blessed", figures.blessing))
    if "mounted" in theirs and ("pikemen" in own or ("archers" in own and attack == "missile")):
        to_attack.append(("against_mounted", figures.bonus))
    if "infantry" in own and attack == "melee" and ("warriors" in theirs or "pikemen" in theirs):
        to_attack.append(("against_foot", figures.bonus))
    if "pikemen" in theirs and "mounted" in own:
        to_defence.append(("against_mounted", figures.bonus))

    # B-R-61 to B-R-63, and B-R-49 for artillery
    if field.features:
        if attack == "melee" and field.cover(striker) == "cliff":
            to_attack.append(("cliff", figures.cliff))
        match None if "artillery" in own else field.cover(target):
            case "fort":
                to_defence.append(("fort", max(field.fort - defence, figures.fort)))
            case "cliff":
                to_defence.append(("cliff", figures.cliff))
            case "hill":
                to_defence.append(("hill", figures.hill))
            case "woods" if attack == "missile":
                to_defence.append(("woods", figures.woods))

    for _, amount in to_attack:
        value += amount
    for _, amount in to_defence:
        defence += amount
    return Odds(value, defence, to_attack, to_defence)


def row_for(figures: Battle, difference: int) -> Row:
    """A difference off the table takes the nearest row (B-R-69)."""
    rows = figures.results
    return rows[max(0, min(difference - figures.lowest_difference, len(rows) - 1))]


def result_of(field: Field, difference: int, attack: Attack, face: int) -> Result:
    """B-R-68 and B-R-70."""
    result = _faces(row_for(field.tables.battle, difference))[face - 1]
    excused = attack == "missile" and field.tables.options.missile_fall_back == "miss"
    return "miss" if result == "fall_back" and excused else result


@cache
def _faces(row: Row) -> list[Result]:
    return [result for result, ninths in zip(RESULTS, row, strict=True) for _ in range(ninths)]


def stands_firm(field: Field, fighter: Fighter, against: Fighter | None = None) -> bool:
    """Whether it ignores a rout or a fall-back (B-R-61, B-R-87). Artillery breaches a fort."""
    breached = against is not None and "artillery" in against.values.traits
    return "undead" in fighter.values.traits or (field.cover(fighter) == "fort" and not breached)


def can_be_shot(field: Field, shooter: Fighter, target: Fighter) -> bool:
    """B-R-62 and B-R-49."""
    return field.cover(target) != "cliff" or "artillery" in shooter.values.traits
