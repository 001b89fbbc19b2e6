"""The exact odds of one attack, from the functions that decide real ones."""

from typing import Annotated

from msgspec import Meta

from fiefdom.core.calculators import Calculator, Reckoning, Request, chance_text, odds
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.battle import combat, terms
from fiefdom.rules.borgherre.battle.field import Attack, Field, Fighter
from fiefdom.rules.borgherre.battle.ground import ATTACKER, DEFENDER, Landmark, Placed
from fiefdom.rules.borgherre.tables import Tables

_RESULTS: dict[combat.Result, Text] = {
    "miss": say("miss"),
    "fall_back": say("the attacking unit falls back"),
    "hit": say("hit"),
    "rout": say("hit and rout"),
    "destroyed": say("the target is destroyed"),
}
_NO_VALUE: dict[Attack, tuple[Text, str]] = {
    "missile": (say("{unit} cannot shoot: it has no missile value."), "B-BAT-13"),
    "charge": (say("{unit} cannot charge: it has no charge value."), "B-BAT-16"),
}


class OneAttack(Request, frozen=True):
    """`hits` are those that the attacking unit has taken. The target holds the `feature`."""

    unit: str
    target: str
    kind: Attack
    hits: int = 0
    blessed: bool = False
    feature: Landmark | None = None
    fort: Annotated[int, Meta(ge=0, le=100)] = 0


def _fighter(tables: Tables, kind: str, side: int) -> Fighter:
    if kind not in tables.units:
        raise Refusal(unknown(say("kind of unit"), kind, tables.units))
    return Fighter(kind, tables.unit(kind), side, area=0)


def _attack(asked: OneAttack, tables: Tables) -> Reckoning:
    striker, target = (
        _fighter(tables, asked.unit, ATTACKER),
        _fighter(tables, asked.target, DEFENDER),
    )
    if not 0 <= asked.hits < striker.hits_left:
        reason = say("Such a unit can have from 0 to {n} hits.", n=striker.hits_left - 1)
        raise Refusal(reason, "B-R-46")
    striker.hits, striker.blessed = asked.hits, asked.blessed
    if asked.fort and asked.feature not in (None, "fort"):
        raise Refusal(say("Give each feature an area of its own."), "B-R-60")
    field = Field(tables, [striker, target], asked.fort)
    if feature := "fort" if asked.fort > 0 else asked.feature:
        field.lay_out([Placed(feature, target.area)])
        field.holders[target.area] = DEFENDER
    value = striker.value(asked.kind)
    if value is None:
        lack, rule = _NO_VALUE[asked.kind]
        raise Refusal(Text(lack.say, {"unit": words.kind_name(asked.unit)}), rule)
    _require_way_in(field, striker, target, asked.kind)

    reckoned = combat.odds_of(field, striker, target, asked.kind)
    difference = reckoned.difference

    def result(face: int) -> combat.Result:
        rolled = combat.result_of(field, difference, asked.kind, face)
        if rolled == "fall_back" and combat.stands_firm(field, striker):
            return "miss"
        return "hit" if rolled == "rout" and combat.stands_firm(field, target, striker) else rolled

    chances = odds(result, combat.ATTACK_DIE)
    sums = [
        _sum(say("Attack"), value, striker, reckoned.to_attack),
        _sum(say("Defence"), target.values.defence, target, reckoned.to_defence),
    ]
    how = say("One d9 on Table A, at a difference of {difference}.", difference=f"{difference:+}")
    rows = [[label, chance_text(chances[key])] for key, label in _RESULTS.items()]
    working: list[Block] = [
        Paragraph(how, "B-BAT-20", sums),
        Table([say("Result"), say("Chance")], rows),
    ]
    return Reckoning({"difference": difference, **{key: chances[key] for key in _RESULTS}}, working)


def _require_way_in(field: Field, striker: Fighter, target: Fighter, attack: Attack) -> None:
    if attack == "charge" and not field.allows_charge(target.area):
        raise Refusal(say("No charge can be made into such ground."), "B-R-63")
    if attack == "missile" and not combat.can_be_shot(field, striker, target):
        raise Refusal(say("Only artillery can shoot at a unit on a cliff."), "B-R-62")
    if attack == "melee" and striker.mounted and field.cover(target) == "fort":
        raise Refusal(say("Mounted units cannot enter an enemy's fort."), "B-R-61")


def _sum(label: Text, base: int, fighter: Fighter, modifiers: list[combat.Modifier]) -> Sum:
    bonuses = (plus(amount, terms.REASONS[reason]) for reason, amount in modifiers)
    return Sum.of(label, plus(base, words.kind_name(fighter.kind)), *bonuses)


CALCULATORS: dict[str, Calculator[Tables]] = {
    "attack": Calculator(say("The chance of each result of one attack."), OneAttack, _attack),
}
