"""Each kind of unit against the others, in armies of equal price."""

from collections import defaultdict
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from fiefdom.core.study import Armoury, Troop
from fiefdom.lab.simulation.plan import Plan
from fiefdom.lab.simulation.results import ARMS, Failure

LARGEST_ARMY = 50

_POINTS = {"win": Fraction(1), "tie": Fraction(1, 2), "loss": Fraction(0)}


class Round(NamedTuple):
    """`points` has, for each house, what each kind made of its battles. A failure leaves none."""

    points: list[dict[str, list[Fraction]]]
    failure: Failure | None = None


def entrants(armoury: Armoury[Any], tables: Any) -> dict[str, int]:
    """The prices of the kinds of which the budget buys an army that is not too large."""
    prices = armoury.prices(tables).items()
    fit = {kind: price for kind, price in prices if price <= armoury.budget <= price * LARGEST_ARMY}
    return fit if len(fit) > 1 else {}


def fight_round(plan: Plan, number: int) -> Round:
    armoury, seed, points = plan.rules.study.armoury, f"{plan.seed}-battles-{number}", []
    assert armoury is not None
    for arm, tables in zip(ARMS, plan.tables, strict=False):
        try:
            points.append(_round(armoury, tables, number, seed))
        except Exception as error:
            return Round([], Failure(seed, arm, None, repr(error)))
    return Round(points)


def _round(armoury: Armoury[Any], tables: Any, number: int, seed: str) -> dict[str, list[Fraction]]:
    """Each kind attacks once and defends once. Its foes move on by one each round."""
    prices = entrants(armoury, tables)
    kinds, points = list(prices), defaultdict(list)

    def army(kind: str, role: str) -> Troop:
        # What is left over buys that chance of one more, so that all spend alike in the long run.
        luck = Random(f"{seed}/{kind}/{role}").randrange(prices[kind])
        return Troop(kind, (armoury.budget + luck) // prices[kind])

    for place, attacker in enumerate(kinds):
        defender = kinds[(place + 1 + (number - 1) % (len(kinds) - 1)) % len(kinds)]
        armies = army(attacker, "attacker"), army(defender, "defender")
        made = _POINTS[armoury.battle(tables, *armies, f"{seed}/{attacker}")]
        points[attacker].append(made)
        points[defender].append(1 - made)
    return dict(points)
