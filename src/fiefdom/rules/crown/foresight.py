"""Forecasts: what is assumed, what counts as success, and the odds of a battle."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import takewhile

from fiefdom.core.calculators import die, odds
from fiefdom.core.events import Event
from fiefdom.core.foresight import Clash, Foresight, Played, Risk, Stage, Trial
from fiefdom.core.orders.declaration import Order
from fiefdom.core.text import say
from fiefdom.rules.crown import battles, realm, ventures
from fiefdom.rules.crown.battles import BattleFought, Unopposed
from fiefdom.rules.crown.casualties import LossesTaken
from fiefdom.rules.crown.coups import CoupFought, CoupFoundered, deposes
from fiefdom.rules.crown.effects import RiotBroke
from fiefdom.rules.crown.state import State
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.ventures import VentureRolled
from fiefdom.rules.crown.year import TributeSettled, TroopsUnpaid

Year = Played[State, Tables]

STRENGTH = say("strength")
_FAILURES = ("critical_failure", "failure")


def _stage(state: State, tables: Tables, seat: str) -> Stage:
    assumed = [
        say("The referee gives no modifier to a venture, adds no effects, and passes the year."),
        say(
            "Owners defend what is theirs. Known allies, kings and subjects join their own side, "
            "and all others stand aside. No other has a secret alliance or a standing order."
        ),
    ]
    if tables.secrets.hide_treasuries:
        assumed.append(say("Other treasuries are empty until the taxes come in."))
    return Stage(assumed)


def _judge(year: Year, order: Order, events: Sequence[Event]) -> Trial | None:
    wins, deposed = say("You win the field"), say("The king falls")
    for event in events:
        match event:
            case VentureRolled():
                chance = _venture_odds(year.tables, _bonuses(event)[0])
                return Trial(
                    say("At least a minor success"), event.outcome not in _FAILURES, chance
                )
            case Unopposed():
                return Trial(wins, True)
            case BattleFought(attack=attack, defence=defence):
                is_won = battles.result_of(attack, defence) == "win"
                return Trial(wins, is_won, _battle_odds(*_bonuses(event)))
            case CoupFoundered():
                return Trial(deposed, False)
            case CoupFought(attack=attack, defence=defence):
                return Trial(deposed, deposes(attack, defence), _coup_odds(*_bonuses(event)))
    return None


def _bonuses(event: Event) -> list[int]:
    """What was added to each of its dice."""
    scores = zip(event.workings, event.rolls(), strict=True)
    return [score.total - roll.total for score, roll in scores]


def _venture_odds(tables: Tables, bonus: int) -> Fraction:
    outcomes = [ventures.outcome_of(tables, bonus, face) for face in die(ventures.DIE).outcomes()]
    return Fraction(sum(outcome not in _FAILURES for outcome in outcomes), len(outcomes))


@cache
def _battle_odds(ours: int, theirs: int) -> Fraction:
    dice = battles.DIE, battles.DIE
    return odds(lambda one, other: battles.result_of(one + ours, other + theirs), *dice)["win"]


@cache
def _coup_odds(ours: int, theirs: int) -> Fraction:
    dice = battles.DIE, battles.DIE
    return odds(lambda one, other: deposes(one + ours, other + theirs), *dice)[True]


def _battles(year: Year) -> Iterator[Clash]:
    """Nobody else gives orders, so the seat attacks in all of them."""
    for at, fought in enumerate(year.events):
        if isinstance(fought, BattleFought):
            after = takewhile(lambda event: isinstance(event, LossesTaken), year.events[at + 1 :])
            points = {e.leader: e.points for e in after if isinstance(e, LossesTaken)}
            lost, slain = points.get(fought.attacker, 0), points.get(fought.defender, 0)
            result = battles.result_of(fought.attack, fought.defence)
            yield Clash(result, lost, slain, fought.scene or "", [fought.defender], STRENGTH)


def _loses_troops(year: Year) -> bool:
    """Units that the seat disbands itself do not count."""
    own = {year.before.units[id].name for id in realm.troops_of(year.before, year.seat)}
    return any(
        loss.leader == year.name or any(unit in own for unit in (*loss.slain, *loss.weakened))
        for loss in year.told(LossesTaken)
    )


def _cannot_pay_the_king(year: Year) -> bool:
    return any(due.vassal == year.name and not due.paid for due in year.told(TributeSettled))


FORESIGHT: Foresight[State, Tables] = Foresight(
    accounts={"{seat}": say("Ducats")},
    stage=_stage,
    judge=_judge,
    risks={
        "bankruptcy": Risk(say("The king's share goes unpaid"), _cannot_pay_the_king),
        "desertion": Risk(
            say("Unpaid troops disband"),
            lambda year: any(unpaid.player == year.name for unpaid in year.told(TroopsUnpaid)),
        ),
        "rebellion": Risk(say("A riot breaks out"), lambda year: any(year.told(RiotBroke))),
        "losing_units": Risk(say("Troops fall in battle"), _loses_troops),
    },
    battles=_battles,
)
