"""Standing orders, which answer questions so that the game need not wait."""

from abc import abstractmethod
from typing import ClassVar

from fiefdom.core.events import Event
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown.court import Court, Deed, name, require_another
from fiefdom.rules.crown.phrases import PlayerId, Troops, is_group
from fiefdom.rules.crown.state import PlayersTopic, Policy, RefereesTopic, State


class PolicySet(Event):
    player: str
    orders: list[Words]

    def tell(self) -> Text:
        if not self.orders:
            return say("{player} has no standing orders now.", player=self.player)
        return say("{player}'s standing orders: {orders}.", player=self.player, orders=self.orders)


def standing_orders(state: State, policy: Policy) -> list[Words]:
    orders: list[Words] = []
    if policy.backs:
        backing = say("support {leader}", leader=state.players[policy.backs].name)
        units: list[Words] = [
            state.units[id].name if id in state.units else id.replace("-", " ")
            for id in policy.backs_with
            if id in state.units or is_group(id)
        ]
        orders += [
            say("{backing} with {units}", backing=backing, units=units) if units else backing
        ]
    if policy.stands_aside:
        orders.append(say("stand aside from other people's quarrels"))
    if policy.refuses_tribute:
        orders.append(say("refuse tribute"))
    elif "tribute" in policy.defaults:
        orders.append(say("pay tribute"))
    if topics := [topic for topic in policy.defaults if topic != "tribute"]:
        orders.append(say("take the default on {topics}", topics=", ".join(topics)))
    return orders


class _StandingOrder(Deed, frozen=True):
    rule: ClassVar[str] = "C-R-32"

    @property
    def is_secret(self) -> bool:
        return True

    def comes_first(self, state: State) -> bool:
        return True

    @abstractmethod
    def amend(self, policy: Policy) -> None:
        """Changes the seat's policy as ordered."""

    def carry_out(self, step: Court, actor: str) -> None:
        policy = step.state.policies.setdefault(actor, Policy())
        self.amend(policy)
        now = PolicySet(name(step, actor), standing_orders(step.state, policy))
        step.record(self.rule, now, to=(actor,))


class Support(_StandingOrder, frozen=True):
    """Take a leader's side in battles and coups, with all troops that count or those named.

    In a post it stands until you change it. As an answer it holds for that one fight.
    """

    phrasings = ("[always] support {leader} [with {units}]",)
    example = "support the king with my guard"
    leader: PlayerId
    units: Troops = ()

    def carry_out(self, step: Court, actor: str) -> None:
        require_another(actor, self.leader, self.rule)
        super().carry_out(step, actor)

    def amend(self, policy: Policy) -> None:
        policy.backs, policy.backs_with, policy.stands_aside = self.leader, list(self.units), False


class StandAside(_StandingOrder, frozen=True):
    """Keep out of other people's battles and coups. As an answer: keep out of this one."""

    phrasings = ("[always] stand aside",)
    example = "stand aside"

    def amend(self, policy: Policy) -> None:
        policy.backs, policy.backs_with, policy.stands_aside = None, [], True


class SettleTribute(_StandingOrder, frozen=True):
    """Pay the king's share, or refuse it, without being asked each year."""

    known_as = "Pay or refuse tribute"
    phrasings = (
        "always pay tribute",
        "always {refuse:refuse} tribute",
        "pay tribute",
        "{refuse:refuse} [to pay] tribute|tax|taxes",
    )
    example = "always pay tribute"
    refuse: bool = False

    def amend(self, policy: Policy) -> None:
        policy.refuses_tribute = self.refuse
        policy.defaults = sorted({*policy.defaults, "tribute"})


class TakeDefaults(_StandingOrder, frozen=True):
    """Let your questions on these topics take their default without asking you."""

    phrasings = ("always take default(s) on|for {topics}",)
    example = "always take defaults on casualties and upkeep"
    topics: tuple[PlayersTopic, ...]

    def amend(self, policy: Policy) -> None:
        policy.defaults = sorted({*policy.defaults, *self.topics})


class AskMe(_StandingOrder, frozen=True):
    """Cancel all your standing orders."""

    known_as = "Always ask me"
    phrasings = ("always ask me", "cancel standing orders")
    example = "always ask me"

    def amend(self, policy: Policy) -> None:
        policy.backs, policy.backs_with, policy.defaults = None, [], []
        policy.stands_aside = policy.refuses_tribute = False


class WaiveCalls(_StandingOrder, frozen=True):
    """Let your calls on these topics take their default without asking you."""

    phrasings = ("waive calls on {topics}",)
    example = "waive calls on modifiers and powers"
    is_standing = True
    for_referee = True
    topics: tuple[RefereesTopic, ...]

    def amend(self, policy: Policy) -> None:
        policy.defaults = sorted({*policy.defaults, *self.topics})


class ResumeCalls(_StandingOrder, frozen=True):
    """Have every call put to you again."""

    phrasings = ("resume calls",)
    example = "resume calls"
    is_standing = True
    for_referee = True

    def amend(self, policy: Policy) -> None:
        policy.defaults = []
