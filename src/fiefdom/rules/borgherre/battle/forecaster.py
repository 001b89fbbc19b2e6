"""The odds of a whole battle: two tacticians fight it many times on the real field."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from fiefdom.core import codec
from fiefdom.core.battle_odds import Runs, reckoning, units_in
from fiefdom.core.calculators import Calculator, Request, Toil
from fiefdom.core.chances import Sample
from fiefdom.core.dice import Secret
from fiefdom.core.foresight import Clash, Result
from fiefdom.core.journal import Begin
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.registry import find_rules
from fiefdom.core.run import Run, by_default
from fiefdom.core.step import Step
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre.battle.engagement import Engagement, Role
from fiefdom.rules.borgherre.battle.fight import fight
from fiefdom.rules.borgherre.battle.outcome import BattleEnded
from fiefdom.rules.borgherre.council import Council
from fiefdom.rules.borgherre.state import Province, Realm, Regent, State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.troops import enlist

_MOST_UNITS = 50
_FIELD = "field"

Army = Annotated[tuple[str, ...], Meta(examples=["3 infantry, 2 archers, knights"])]


class Battle(Request, frozen=True):
    """With `river`, the attacker crosses one."""

    attacker: Army
    defender: Army
    terrain: str = "plains"
    fort: Annotated[int, Meta(ge=0, le=100)] = 0
    river: bool = False
    runs: Runs = 200


def clash_of(ended: BattleEnded, role: Role) -> Clash:
    """Units that are handed over on terms are lost too."""
    result: Result = "tie" if not ended.winner else "win" if ended.winner == role else "loss"
    ours, theirs = ended.fallen if role == "attacker" else reversed(ended.fallen)
    lost = len(ours) + len(ended.yielded) * (result == "loss")
    slain = len(theirs) + len(ended.yielded) * (result == "win")
    return Clash(
        result, lost, slain, foes=[ended.defender if role == "attacker" else ended.attacker]
    )


def _singular(kind: str) -> str:
    return re.sub("ies$", "y", name_key(kind)).removesuffix("s")


def _key(typed: str, known: Collection[str], what: Text) -> str:
    """Singular or plural."""
    for key in known:
        if _singular(key) == _singular(typed):
            return key
    raise Refusal(unknown(what, typed, known))


def rematch(asked: Battle, tables: Tables, seed: str = "") -> Callable[[int], Clash]:
    """Fights the battle afresh for each number."""
    terrain = _key(asked.terrain, tables.terrain, say("terrain"))
    state, armies = State(provinces={_FIELD: Province(_FIELD, terrain, 0)}), []
    for side, army in (("attacker", asked.attacker), ("defender", asked.defender)):
        state.regents[side], state.realms[side] = Regent(side, 1, ["law"]), Realm(_FIELD)
        kinds = [
            _key(kind, tables.units, say("kind of unit")) for kind in units_in(army, _MOST_UNITS)
        ]
        armies.append([enlist(state, side, kind, _FIELD) for kind in kinds])
    engagement = Engagement(
        _FIELD, "attacker", "defender", armies[0], armies[1], asked.fort, asked.river
    )

    def only_the_battle(step: Council) -> None:
        fight(step, engagement)

    rules = replace(find_rules("borgherre"), resolve=only_the_battle)

    def once(n: int) -> Clash:
        step = Step(rules, codec.copy(state), tables, secret=Secret(f"throwaway {seed}/{n}"))
        with Run(step) as run:
            run.feed(Begin())
            run.settle(by_default)
        return clash_of(next(e for e in step.events if isinstance(e, BattleEnded)), "attacker")

    return once


def _forecast(asked: Battle, tables: Tables) -> Toil:
    once = rematch(asked, tables)
    assumed = say("All units are fresh, and the tactician leads both sides by the usual orders.")
    return lambda stop: reckoning(Sample.drawn(once, asked.runs, stop), assumed, "B-BAT-04")


FORECASTER: Calculator[Tables] = Calculator(
    say("The chance to win a battle, and the losses to expect."), Battle, _forecast
)
