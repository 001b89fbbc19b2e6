"""Deposing the king."""

from collections.abc import Iterator
from functools import partial

from fiefdom.core.document import Block
from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, minus, plus, rolled
from fiefdom.core.text import Text, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.alliances import act_together
from fiefdom.rules.crown.battles import DIE
from fiefdom.rules.crown.casualties import Loss, take_losses
from fiefdom.rules.crown.court import Court, Deed, name
from fiefdom.rules.crown.estates import pass_estate, pass_royal_army
from fiefdom.rules.crown.kingdoms import enthrone
from fiefdom.rules.crown.phrases import PlayerId
from fiefdom.rules.crown.sides import Contingent, Quarrel, Side, contingents, muster_roll
from fiefdom.rules.crown.state import Kingdom, Unit
from fiefdom.rules.crown.troops import pick


def may_stage(pretender: int, king: int) -> bool:
    """C-COUP-01, from the strength of each party."""
    return pretender >= king


def deposes(pretender: int, king: int) -> bool:
    """C-COUP-02, from the two scores."""
    return pretender > king


class CoupDeclared(Event):
    pretender: str
    king: str
    says = say("{pretender} rises against {king} and claims the throne.")


class CoupFoundered(Event):
    pretender: str
    rebels: int
    loyal: int
    says = say(
        "With strength {rebels} against {loyal}, the party of {pretender} is too weak. "
        "There is no coup."
    )


class CoupFought(Event):
    pretender: str
    king: str
    attack: int
    defence: int
    present: list[Contingent]

    def tell(self) -> Text:
        if deposes(self.attack, self.defence):
            return self.filling(say("The palace falls to {pretender}, {attack} against {defence}."))
        return self.filling(say("{king} keeps the throne, {defence} against {attack}."))

    def blocks(self) -> Iterator[Block]:
        yield muster_roll(self.present)
        yield from super().blocks()


class Crowned(Event):
    pretender: str
    king: str
    kingdom: str
    says = say("{king} is deposed. {pretender} now rules {kingdom}, and leads the Royal Army.")


class StageCoup(Deed, frozen=True):
    """Try for the throne of your kingdom, or of the one named. All who have troops take a side."""

    known_as = "Stage a coup"
    phrasings = (
        "stage|launch|attempt coup [against {king}]",
        "coup [against {king}]",
        "depose|overthrow {king}",
        "attempt to depose|overthrow {king}",
    )
    rule = "C-COUP-01"
    example = "stage a coup"
    unsettling = True
    king: PlayerId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, kingdom = step.state, self._target(step, actor)
        objection = partial(_too_far, step, kingdom)
        rebels = Side(actor, objection, pick(state, actor, [], self.rule, objection))
        king = kingdom.king
        loyal = Side(king, objection, realm.coup_troops(state, step.tables, king, kingdom))
        with step.scene(say("The coup of {pretender}", pretender=name(step, actor))):
            declared = CoupDeclared(name(step, actor), name(step, king))
            step.record(self.rule, declared)
            others = [id for id in _concerned(step, actor, king) if id not in (actor, king)]
            Quarrel(step, rebels, loyal, declared.tell()).gather(others)
            for side in (rebels, loyal):
                act_together(step, side.by_player(state))
            strengths = realm.strength(state, rebels.units), realm.strength(state, loyal.units)
            if not may_stage(*strengths):
                step.record(self.rule, CoupFoundered(name(step, actor), *strengths))
            elif _contest(step, rebels, loyal):
                _depose(step, kingdom, actor)

    def _target(self, step: Court, actor: str) -> Kingdom:
        state = step.state
        if state.players[actor].is_power:
            raise Refusal(say("Only a player can claim a throne in a coup."), self.rule)
        if realm.is_king(state, actor):
            raise Refusal(say("A king wins other crowns by war."), self.rule, sure=False)
        if self.king and not realm.is_king(state, self.king):
            reason = say("{player} is no king.", player=name(step, self.king))
            raise Refusal(reason, self.rule, sure=False)
        if self.king and realm.king_over(state, actor) not in (None, self.king):
            raise Refusal(say("A subject can depose only his own king."), self.rule, sure=False)
        if state.players[self.king or actor].kingdom is None:
            raise Refusal(say("Name the king that you would depose."), self.rule)
        return realm.kingdom_of(state, self.king or actor)


def _too_far(step: Court, kingdom: Kingdom, unit: Unit) -> Refusal | None:
    if realm.counts_in_coup(step.state, step.tables, unit, kingdom):
        return None
    return Refusal(say("{unit} is too far from the throne.", unit=unit.name), "C-R-15")


def _concerned(step: Court, pretender: str, king: str) -> list[str]:
    """Every player, but only those non-player powers that are tied to one of the parties."""
    state = step.state
    tied = {
        *realm.allies(state, pretender),
        *realm.allies(state, king),
        *realm.subjects(state, king),
    }
    return [id for id, player in state.players.items() if not player.is_power or id in tied]


def _contest(step: Court, rebels: Side, loyal: Side) -> bool:
    state, names = step.state, (name(step, rebels.leader), name(step, loyal.leader))
    rolls = [
        step.roll(DIE, rebels.leader, f"coup/{role}", say("the coup die of {leader}", leader=who))
        for role, who in zip(("pretender", "king"), names, strict=True)
    ]
    attack = Sum.of(
        say("{leader}", leader=names[0]),
        rolled(rolls[0]),
        plus(realm.strength(state, rebels.units), say("strength")),
        minus(realm.strength(state, loyal.units), say("the king's strength")),
    )
    defence = Sum.of(say("{leader}", leader=names[1]), rolled(rolls[1]))
    fought = CoupFought(*names, attack.total, defence.total, contingents(step, rebels, loyal))
    step.record("C-COUP-02", fought, attack, defence)
    involved = rebels.by_player(state) | loyal.by_player(state)
    losses = [Loss(id, id, units, step.tables.coups.each_loses) for id, units in involved.items()]
    take_losses(step, "C-COUP-03", losses)
    return deposes(attack.total, defence.total)


def _depose(step: Court, kingdom: Kingdom, pretender: str) -> None:
    state, coups, king = step.state, step.tables.coups, kingdom.king
    pass_royal_army(state, king, pretender)
    payments = () if coups.deposed_keeps_estate else pass_estate(step, king, pretender)
    enthrone(state, pretender, state.players[king].kingdom or "")
    state.players[king].rank = coups.deposed_rank
    crowned = Crowned(name(step, pretender), name(step, king), kingdom.name)
    step.record("C-COUP-04", crowned, *payments)
