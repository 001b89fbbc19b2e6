"""Exact odds, from the functions that decide real rolls."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from fiefdom.core import custom_actions
from fiefdom.core.battle_odds import reckoning
from fiefdom.core.calculators import Calculator, Reckoning, Request, chance_text, odds
from fiefdom.core.chances import Sample
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.foresight import Clash
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.rules.crown import battles, coups, ventures
from fiefdom.rules.crown.foresight import STRENGTH
from fiefdom.rules.crown.tables import Tables

Strength = Annotated[int, Meta(ge=0)]


class Venture(Request, frozen=True):
    modifier: int = 0


class Battle(Request, frozen=True):
    """Strength with modifiers, which can take it below zero."""

    attacker: int
    defender: int


class Armies(Request, frozen=True):
    """A bonus, such as a fortress, adds to the roll but cannot fall."""

    attacker: Annotated[int, Meta(ge=1)]
    defender: Strength
    attacker_bonus: int = 0
    defender_bonus: int = 0


class Coup(Request, frozen=True):
    pretender: Strength
    king: Strength


def _reckoning(how: Text, rule: str, chances: Mapping[str, tuple[Text, Fraction]]) -> Reckoning:
    rows = [[label, chance_text(chance)] for label, chance in chances.values()]
    working: list[Block] = [Paragraph(how, rule), Table([say("Result"), say("Chance")], rows)]
    return Reckoning({key: chance for key, (_, chance) in chances.items()}, working)


def _venture(asked: Venture, tables: Tables) -> Reckoning:
    chances = odds(lambda face: ventures.outcome_of(tables, asked.modifier, face), ventures.DIE)
    how = say("One d6 at {modifier}.", modifier=f"{asked.modifier:+}")
    named = {key: (label, chances[key]) for key, label in ventures.OUTCOME_NAMES.items()}
    return _reckoning(how, "C-ROLL-02", dict(named.items()))


def _battle(asked: Battle, tables: Tables) -> Reckoning:
    def result(attack: int, defence: int) -> battles.Result:
        return battles.result_of(attack + asked.attacker, defence + asked.defender)

    chances = odds(result, battles.DIE, battles.DIE)
    how = say(
        "The attacker scores d6 {attacker}, the defender d6 {defender}.",
        attacker=f"{asked.attacker:+}",
        defender=f"{asked.defender:+}",
    )
    results = {
        "win": (say("the attacker wins"), chances["win"]),
        "tie": (say("nothing is decided"), chances["tie"]),
        "loss": (say("the defender wins"), chances["loss"]),
    }
    return _reckoning(how, "C-BAT-02", results)


def _forecast(asked: Armies, tables: Tables) -> Reckoning:
    if not asked.defender:
        unopposed = Sample([Clash("win", 0, 0, measure=STRENGTH)], [Fraction(1)])
        return reckoning(unopposed, say("With no defenders there is no battle."), "C-BAT-07")
    ours, theirs = asked.attacker + asked.attacker_bonus, asked.defender + asked.defender_bonus

    def clash(result: battles.Result) -> Clash:
        lost, slain = map(min, battles.toll_of(tables, result), (asked.attacker, asked.defender))
        return Clash(result, lost, slain, measure=STRENGTH)

    chances = odds(lambda a, d: battles.result_of(a + ours, d + theirs), battles.DIE, battles.DIE)
    fought = Sample(list(map(clash, chances)), list(chances.values()))
    return reckoning(fought, say("Nobody else joins either side."), "C-BAT-04")


def _coup(asked: Coup, tables: Tables) -> Reckoning:
    if not coups.may_stage(asked.pretender, asked.king):
        reason = say("There is no coup: the pretender's party must be as strong as the king's.")
        raise Refusal(reason, "C-COUP-01")
    lead = asked.pretender - asked.king
    chances = odds(lambda own, kings: coups.deposes(own + lead, kings), battles.DIE, battles.DIE)
    how = say("The pretender scores d6 +{lead}, and must beat the king's plain d6.", lead=lead)
    return _reckoning(how, "C-COUP-02", {"success": (say("the king falls"), chances[True])})


CALCULATORS: dict[str, Calculator[Tables]] = {
    "venture": Calculator(say("The chance of each outcome of a venture."), Venture, _venture),
    "battle": Calculator(say("The attacker's chance, by each side's strength."), Battle, _battle),
    "forecast": Calculator(
        say("The chance to win a battle, and the losses to expect."), Armies, _forecast
    ),
    "coup": Calculator(say("The pretender's chance, by each party's strength."), Coup, _coup),
    "custom": custom_actions.CALCULATOR,
}
