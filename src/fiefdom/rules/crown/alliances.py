"""Alliances: made by both, ended by either, and secret until the allies act together."""

from collections.abc import Collection

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.crown.court import Court, Deed, name, require_another
from fiefdom.rules.crown.phrases import PlayerId
from fiefdom.rules.crown.state import Alliance, State


def alliance_between(state: State, one: str, other: str) -> Alliance | None:
    pairs = (one, other), (other, one)
    return next((a for a in state.alliances if (a.proposer, a.invited) in pairs), None)


class AllianceProposed(Event):
    player: str
    ally: str
    says = say("{player} secretly proposes an alliance to {ally}.")


class AllianceSealed(Event):
    player: str
    ally: str
    says = say("{player} and {ally} seal an alliance in secret.")


class Ally(Deed, frozen=True):
    """Propose an alliance, or seal one that was proposed to you."""

    known_as = "Make an alliance"
    phrasings = (
        "ally [myself] with {ally}",
        "propose|accept|form|offer alliance with|to|from {ally}",
        "accept|offer {ally} alliance",
        "ally {ally}",
    )
    rule = "C-R-25"
    example = "ally with Maren"
    ally: PlayerId

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, step: Court, actor: str) -> None:
        require_another(actor, self.ally, self.rule)
        both, names = (actor, self.ally), (name(step, actor), name(step, self.ally))
        alliance = alliance_between(step.state, *both)
        if alliance is None:
            step.state.alliances.append(Alliance(*both))
            step.record(self.rule, AllianceProposed(*names), to=both)
        elif alliance.sealed or alliance.proposer == actor:
            reason = say("You have given {ally} your word already.", ally=names[1])
            raise Refusal(reason, self.rule, sure=False)
        else:
            alliance.sealed = True
            step.record(self.rule, AllianceSealed(*names), to=both)


class AllianceEnded(Event):
    player: str
    ally: str
    says = say("{player} will have no alliance with {ally}.")


class EndAlliance(Deed, frozen=True):
    """End an alliance, or withdraw or decline a proposal."""

    phrasings = ("end|break alliance with {ally}",)
    rule = "C-R-25"
    example = "end alliance with Maren"
    ally: PlayerId

    def carry_out(self, step: Court, actor: str) -> None:
        alliance = alliance_between(step.state, actor, self.ally)
        if alliance is None:
            reason = say("You have no alliance with {ally}.", ally=name(step, self.ally))
            raise Refusal(reason, self.rule, sure=False)
        step.state.alliances.remove(alliance)
        ended = AllianceEnded(name(step, actor), name(step, self.ally))
        step.record(self.rule, ended, to=None if alliance.known else (actor, self.ally))


class AllianceRevealed(Event):
    player: str
    ally: str
    says = say("It comes to light that {player} and {ally} are allies.")


def act_together(step: Court, players: Collection[str]) -> None:
    for alliance in step.state.alliances:
        pair = alliance.proposer, alliance.invited
        if alliance.sealed and not alliance.known and all(ally in players for ally in pair):
            alliance.known = True
            step.record("C-R-25", AllianceRevealed(name(step, pair[0]), name(step, pair[1])))
