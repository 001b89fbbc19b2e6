"""Who joins a battle or a coup, and with which troops (C-R-16, C-BAT-01)."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct

from fiefdom.core.document import Table
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.court import Court, ask, name, policy_of
from fiefdom.rules.crown.phrases import Troops, is_group
from fiefdom.rules.crown.policies import StandAside, Support
from fiefdom.rules.crown.state import State
from fiefdom.rules.crown.troops import Objection, pick, unit_names


class Defend(Order, frozen=True):
    """Defend what is yours, with all your troops there or with those named."""

    phrasings = ("defend [with {units}]",)
    rule = "C-BAT-01"
    example = "defend with my guard"
    units: Troops = ()


@dataclass
class Side:
    """`objection` says why a unit cannot fight on this side."""

    leader: str
    objection: Objection
    units: list[str] = field(default_factory=list)

    def by_player(self, state: State) -> dict[str, list[str]]:
        troops: dict[str, list[str]] = {self.leader: []}
        for id in self.units:
            troops.setdefault(state.units[id].owner, []).append(id)
        return troops


class Contingent(Struct, frozen=True):
    leader: str
    player: str
    units: list[Words]
    strength: int


def contingents(step: Court, *sides: Side) -> list[Contingent]:
    state = step.state
    return [
        Contingent(
            name(step, side.leader),
            name(step, player),
            unit_names(state, units),
            realm.strength(state, units),
        )
        for side in sides
        for player, units in side.by_player(state).items()
        if units
    ]


def muster_roll(present: list[Contingent]) -> Table:
    return Table(
        [say("Side"), say("Sent by"), say("Troops"), say("Strength")],
        [[part.leader, part.player, part.units, part.strength] for part in present],
    )


@dataclass
class Quarrel:
    """`owners` have something at stake, and defend unless they say otherwise."""

    step: Court
    attack: Side
    defence: Side
    occasion: Text
    owners: Collection[str] = ()

    def gather(self, players: Collection[str]) -> None:
        """Asks all who have troops that could count, at once, so that none sees another's hand."""
        asked = [player for player in players if any(self._open_sides(player))]
        for side, units in self.step.together([partial(self._ask, player) for player in asked]):
            if side:
                side.units += units

    def _open_sides(self, player: str) -> Iterator[Side]:
        state = self.step.state
        units = [state.units[id] for id in realm.troops_of(state, player)]
        for side in [self.defence] if player in self.owners else [self.attack, self.defence]:
            if not all(map(side.objection, units)):
                yield side

    def _ask(self, player: str) -> tuple[Side | None, list[str]]:
        step, vet = self.step, partial(self._commit, player)
        pledge = None if player in self.owners else self._pledge(player, vet)
        if player in self.owners:
            prompt = say("{occasion} Do you defend?", occasion=self.occasion)
            options: list[Order] = [Defend(), StandAside()]
        else:
            prompt = say("{occasion} Whose side do you take?", occasion=self.occasion)
            joining = [Support(side.leader) for side in self._open_sides(player)]
            leader = self._natural_leader(player)
            natural = [order for order in joining if order.leader == leader]
            options = [*([pledge] if pledge else []), *natural, StandAside(), *joining]
        question = ask(
            step,
            player,
            "sides",
            "C-R-16",
            prompt,
            pledged=pledge is not None,
            attacker=self.attack.leader,
            defender=self.defence.leader,
            strength=realm.strength(step.state, self.attack.units),
        )
        accepts: list[type[Order]] = [Support, StandAside]
        accepts += [Defend] if player in self.owners else []
        return step.instruct(question, accepts, list(dict.fromkeys(options)), vet)

    def _pledge(self, player: str, vet: Callable[[list[Order]], object]) -> Order | None:
        """The standing order that settles this quarrel, if it can be obeyed."""
        state = self.step.state
        policy = policy_of(state, player)
        if policy.stands_aside:
            return StandAside()
        living = tuple(id for id in policy.backs_with if id in state.units or is_group(id))
        if policy.backs and (living or not policy.backs_with):
            with suppress(Refusal):
                vet([Support(policy.backs, living)])
                return Support(policy.backs, living)
        return None

    def _natural_leader(self, player: str) -> str | None:
        state, leaders = self.step.state, (self.attack.leader, self.defence.leader)
        allied = [ally for ally in realm.allies(state, player) if ally in leaders]
        if len(allied) == 1:
            return allied[0]
        if (king := realm.king_over(state, player)) in leaders:
            return king
        protects = realm.king_over(state, self.defence.leader) == player
        return self.defence.leader if protects else None

    def _commit(self, player: str, answer: list[Order]) -> tuple[Side | None, list[str]]:
        if len(answer) > 1:
            raise Refusal(say("Give one answer."))
        order = answer[0]
        if not isinstance(order, Support | Defend):
            return None, []
        leader = order.leader if isinstance(order, Support) else self.defence.leader
        side = next((side for side in self._open_sides(player) if side.leader == leader), None)
        if side is None:
            reason = say("You cannot join {leader} in this fight.", leader=name(self.step, leader))
            raise Refusal(reason, "C-R-16")
        return side, pick(self.step.state, player, order.units, "C-BAT-01", side.objection)
