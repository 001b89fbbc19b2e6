"""Uncertain ventures: one die, the referee's modifier, and the referee's word on what follows."""

from typing import Annotated, Literal, get_args

from fiefdom.core.audience import REFEREE, Audience
from fiefdom.core.calculators import chance_text, odds
from fiefdom.core.events import Event
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus, rolled
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.calls import NoEffects, call, take_effect
from fiefdom.rules.crown.court import Court, Deed, ask, name, spend
from fiefdom.rules.crown.free_text import Goal
from fiefdom.rules.crown.phrases import Amount
from fiefdom.rules.crown.tables import Tables

DIE = "d6"
Outcome = Literal[
    "critical_failure",
    "failure",
    "minor_success",
    "success",
    "great_success",
    "grand_success",
    "overshoot",
]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
OUTCOME_NAMES: dict[Outcome, Text] = {
    "critical_failure": say("a critical failure"),
    "failure": say("a failure"),
    "minor_success": say("a minor success"),
    "success": say("a success"),
    "great_success": say("a great success"),
    "grand_success": say("a grand success"),
    "overshoot": say("an overshoot"),
}


def outcome_of(tables: Tables, modifier: int, face: int) -> Outcome:
    """C-ROLL-01, C-ROLL-02 and C-R-01."""
    total, stands = face + modifier, tables.ventures.naturals_stand
    if face == 1 and (stands or total <= 1):
        return "critical_failure"
    if face == 6 and (stands or total >= 6):
        return "overshoot"
    return OUTCOMES[min(max(total, 2), 6) - 1]


class VentureBegun(Event):
    player: str
    goal: Words
    secret: bool

    def tell(self) -> Text:
        if self.secret:
            return self.filling(say("{player} secretly undertakes: “{goal}”."))
        return self.filling(say("{player} undertakes: “{goal}”."))


class VentureRolled(Event):
    player: str
    outcome: Outcome

    def tell(self) -> Text:
        return self.filling(say("For {player} it is {result}."), result=OUTCOME_NAMES[self.outcome])


def venture(
    step: Court, actor: str, goal: Words, subject: str, spending: int, seen_by: Audience = None
) -> Outcome:
    """Pays, asks the referee for a modifier, and rolls."""
    player, bonus = name(step, actor), _bonus(step.tables, spending)
    price = Sum.of(say("Cost"), plus(spending, say("for +{bonus} to the roll", bonus=bonus)))
    paid = spend(step, actor, price, "C-ROLL-03")
    if step.is_rehearsal:
        _remark_on_odds(step, bonus)
    begun = VentureBegun(player, goal, seen_by is not None)
    step.record("C-ROLL-03" if spending else "C-ROLL-01", begun, paid, to=seen_by)
    prompt = say(
        "{begun} Ducats give it +{bonus}. What is your modifier, from -10 to 10?",
        begun=begun.tell(),
        bonus=bonus,
    )
    question = ask(step, REFEREE, "modifiers", "C-R-03", prompt)
    modifier = step.number_from(question, -10, 10, usual=range(-2, 3), default=0)
    roll = step.roll(DIE, actor, subject, say("the venture die of {player}", player=player))
    score = Sum.of(
        say("Roll"),
        rolled(roll),
        plus(bonus, say("for ducats spent")),
        plus(modifier, say("by the referee's word")),
    )
    outcome = outcome_of(step.tables, bonus + modifier, roll.total)
    rule = "C-ROLL-02" if bonus + modifier else "C-ROLL-01"
    step.record(rule, VentureRolled(player, outcome), score, to=seen_by)
    return outcome


def _bonus(tables: Tables, spending: int) -> int:
    price, most = tables.ventures.ducats_per_bonus, tables.ventures.most_bonus
    if spending % price or spending > price * most:
        reason = say(
            "Each +1 costs {price}, up to +{most}. Spend a multiple of that, at most {limit}.",
            price=realm.ducats(price),
            most=most,
            limit=price * most,
        )
        raise Refusal(reason, "C-R-02")
    return spending // price


def _remark_on_odds(step: Court, bonus: int) -> None:
    chances = odds(lambda face: outcome_of(step.tables, bonus, face), DIE)
    success = 1 - chances["critical_failure"] - chances["failure"]
    step.remark(say("succeeds {chance} before the referee's modifier", chance=chance_text(success)))


class Attempt(Deed, frozen=True):
    """Try anything that no other order covers. The referee rules on it, and one die decides."""

    known_as = "Attempt a venture"
    phrasings = (
        "attempt [to] {goal} [spending|spend {spending}] [ducat(s)] [{secret:secretly}]",
        "attempt [to] {goal} [spending|spend {spending}] [ducat(s)] [in {secret:secret}]",
        "attempt [to] {secret:secretly} [to] {goal} [spending|spend {spending}] [ducat(s)]",
        "{secret:secretly} attempt [to] {goal} [spending|spend {spending}] [ducat(s)]",
    )
    rule = "C-ROLL-01"
    example = 'attempt "Train a corps of griffin knights" spending 2'
    goal: Annotated[str, Goal()]
    spending: Amount = 0
    secret: bool = False

    @property
    def is_secret(self) -> bool:
        return self.secret and not self.spending  # a public treasury shows what was spent

    def carry_out(self, step: Court, actor: str) -> None:
        player, seen_by = name(step, actor), (actor,) if self.secret else None
        subject = f"{'plot' if self.secret else 'venture'}/{slug(self.goal)[:40]}"
        # A secret venture has no scene: its title would show on any public effect.
        with step.scene(None if self.secret else say("The venture of {player}", player=player)):
            outcome = venture(step, actor, self.goal, subject, self.spending, seen_by)
            prompt = say(
                "{player} has {result} with “{goal}”. What comes of it?",
                player=player,
                result=OUTCOME_NAMES[outcome],
                goal=self.goal,
            )
            facts = {"venturer": actor, "goal": self.goal, "outcome": outcome}
            question = ask(step, REFEREE, "outcomes", "C-R-03", prompt, pledged=False, **facts)
            take_effect(step, actor, call(step, question, actor, [NoEffects()]), seen_by)
