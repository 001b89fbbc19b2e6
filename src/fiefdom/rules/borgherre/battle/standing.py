"""Standing orders on how battles are fought."""

from fractions import Fraction
from typing import Annotated, Literal

from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Share, share_text
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre.council import Council, Deed, name, only
from fiefdom.rules.borgherre.state import Policy, Stance


class BattlePolicySet(Event):
    regent: Words
    policy: Text
    says = say("Standing order of {regent}: {policy}")


def policy_text(policy: Policy) -> Text:
    stance = {
        "press": say("presses the attack"),
        "hold": say("holds his ground"),
        "withdraw": say(
            "presses the attack until {share} of the units are lost, and then withdraws",
            share=share_text(policy.withdraw_at),
        ),
    }[policy.stance]
    if policy.commands:
        return say(
            "Battles are commanded in person; the steward, if left to it, {stance}.", stance=stance
        )
    return say("Battles are left to the steward, who {stance}.", stance=stance)


def _confirm(step: Council, actor: str, rule: str) -> None:
    policy = policy_text(step.state.realms[actor].policy)
    step.remark(policy)
    step.record(rule, BattlePolicySet(name(step, actor), policy), to=only(step, actor))


class TakeStance(Deed, frozen=True):
    """Tells the steward how to fight your battles. With `press` he seeks the enemy out; with
    `hold` he waits on his own ground; with `withdraw` he presses until that share of the units
    is destroyed, and then takes the rest to camp and flees."""

    known_as = "Set your stance in battle"
    phrasings = ("stance {stance} [at|after {losses}] [losses]",)
    rule = "B-BAT-26"
    example = "stance withdraw at 50%"
    is_standing = True
    stance: Stance
    losses: Annotated[Fraction, Share()] | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        if self.losses is not None and self.stance != "withdraw":
            reason = say("Only a withdrawal takes a share of losses: “stance withdraw at 50%”.")
            raise Refusal(reason, self.rule)
        policy = step.state.realms[actor].policy
        policy.stance = self.stance
        if self.losses is not None:
            policy.withdraw_at = self.losses
        _confirm(step, actor, self.rule)


class CommandBattles(Deed, frozen=True):
    """You are asked each choice in the battles that you lead, and can hand over at any of them."""

    phrasings = ("command battles [in person]",)
    rule = "B-BAT-04"
    example = "command battles"
    is_standing = True

    def carry_out(self, step: Council, actor: str) -> None:
        step.state.realms[actor].policy.commands = True
        _confirm(step, actor, self.rule)


class LeaveBattles(Deed, frozen=True):
    """The steward fights your battles by your stance, and asks nothing. This is how play starts."""

    known_as = "Leave battles to the steward"
    phrasings = ("leave battles to the steward", "leave battles to steward")
    rule = "B-BAT-04"
    example = "leave battles to the steward"
    is_standing = True

    def carry_out(self, step: Council, actor: str) -> None:
        step.state.realms[actor].policy.commands = False
        _confirm(step, actor, self.rule)


class UseMiniatures(Deed, frozen=True):
    """While this is on, the referee is asked for the result of each battle."""

    phrasings = ("miniatures {switch}",)
    rule = "B-BAT-30"
    example = "miniatures on"
    is_standing = True
    for_referee = True
    switch: Literal["on", "off"]

    def carry_out(self, step: Council, actor: str) -> None:
        step.state.miniatures = self.switch == "on"
        if step.state.miniatures:
            policy = say("Battles may be fought with miniatures, and their results typed in.")
        else:
            policy = say("Battles are fought in the program.")
        step.remark(policy)
        step.record(self.rule, BattlePolicySet(say("the referee"), policy))
