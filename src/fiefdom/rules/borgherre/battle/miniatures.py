"""A battle fought at the table, whose result the referee types in."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from msgspec import structs

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import council
from fiefdom.rules.borgherre.battle import ending, terms, vetting
from fiefdom.rules.borgherre.battle.engagement import Role
from fiefdom.rules.borgherre.battle.field import Fighter
from fiefdom.rules.borgherre.battle.ground import ATTACKER, DEFENDER, GONE, Landmark
from fiefdom.rules.borgherre.battle.herald import Herald
from fiefdom.rules.borgherre.battle.outcome import BattleEnded
from fiefdom.rules.borgherre.phrases import AnyUnitId, Count

_RULE = "B-BAT-30"


class _TableResult(Order, frozen=True):
    rule = _RULE
    for_referee = True


class FightItHere(_TableResult, frozen=True):
    """The program fights this battle after all."""

    phrasings = ("fight it here",)
    example = "fight it here"


class DeclareWinner(_TableResult, frozen=True):
    """Says which side won at the table. Hits and destroyed units may follow."""

    phrasings = ("winner {side}",)
    example = "winner attacker; hit Astrid's Knights 1; destroy Bjørn's Archers 1"
    side: Role


class DeclareStalemate(_TableResult, frozen=True):
    """Says that neither side won at the table. Hits and destroyed units may follow."""

    phrasings = ("stalemate|draw",)
    example = "stalemate"


class RecordHits(_TableResult, frozen=True):
    """Adds the hits that units took at the table: one each, unless a number is given."""

    phrasings = ("hit {units} [for {hits}]",)
    example = "hit Astrid's Knights 1 for 2"
    units: tuple[AnyUnitId, ...]
    hits: Count = 1


class RecordDestroyed(_TableResult, frozen=True):
    """Removes the units that were lost at the table, in flight and pursuit too."""

    phrasings = ("destroy {units}",)
    example = "destroy Bjørn's Archers 1 and Bjørn's Infantry 2"
    units: tuple[AnyUnitId, ...]


class _Result(NamedTuple):
    winner: int | None
    hits: Counter[Fighter]


def typed_in(herald: Herald, features: list[Landmark]) -> BattleEnded | None:
    """None if the program is to fight the battle."""
    step, field = herald.step, herald.field
    ground: list[Words] = [terms.FEATURES[feature] for feature in features]
    prompt = say(
        "How did the battle in {province} go, with {attacker} attacking {defender}? Its features: "
        "{features}. Give the winner or a stalemate, then any losses, like “winner attacker; "
        "hit {first}; destroy {last}”.",
        province=council.place(step, herald.province),
        attacker=herald.leader(ATTACKER),
        defender=herald.leader(DEFENDER),
        features=ground or say("none"),
        first=field.roster[0].title,
        last=field.roster[-1].title,
    )
    ask = council.ask(step, REFEREE, "battle-result", _RULE, prompt, province=herald.province)
    accepts: list[type[Order]]
    accepts = [FightItHere, DeclareWinner, DeclareStalemate, RecordHits, RecordDestroyed]
    options = [FightItHere(), *map(DeclareWinner, ending.ROLES), DeclareStalemate()]
    result = step.instruct(ask, accepts, options, partial(_vet, herald))
    if result is None:
        return None
    for fighter, hits in result.hits.items():
        fighter.hits += hits
        if fighter.hits_left <= 0:
            field.destroy(fighter)
    end = ending.ended(
        herald, "stalemate" if result.winner is None else "miniatures", result.winner
    )
    wounded = vetting.titles(fighter for fighter in result.hits if fighter.area != GONE)
    return ending.proclaim(herald, structs.replace(end, wounded=wounded))


def _vet(herald: Herald, orders: list[Order]) -> _Result | None:
    if orders == [FightItHere()]:
        return None
    verdicts = [order for order in orders if isinstance(order, DeclareWinner | DeclareStalemate)]
    if len(verdicts) != 1 or FightItHere() in orders:
        reason = say(
            "Give one of “winner attacker”, “winner defender” and “stalemate” with the losses, "
            "or “fight it here” alone."
        )
        raise Refusal(reason, _RULE)
    hits: Counter[Fighter] = Counter()
    for order in orders:
        if isinstance(order, RecordHits | RecordDestroyed):
            for fighter in vetting.several(herald, order.units, herald.field.roster, _RULE):
                hits[fighter] += order.hits if isinstance(order, RecordHits) else fighter.hits_left
    (verdict,) = verdicts
    winner = ending.ROLES.index(verdict.side) if isinstance(verdict, DeclareWinner) else None
    stands = [any(hits[f] < f.hits_left for f in army) for army in herald.field.armies]
    if not all(stands) and winner != (ATTACKER if stands[ATTACKER] else DEFENDER):
        reason = say("A side with no units left has lost. If neither has any, the defender wins.")
        raise Refusal(reason, "B-R-74")
    return _Result(winner, hits)
