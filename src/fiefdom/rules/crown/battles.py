"""The battle that every attack and raid must first win."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from fiefdom.core.audience import REFEREE
from fiefdom.core.calculators import chance_text, odds
from fiefdom.core.document import Block
from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, Term, plus, rolled
from fiefdom.core.text import Text, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.alliances import act_together
from fiefdom.rules.crown.casualties import Loss, take_losses
from fiefdom.rules.crown.court import Court, name, require_another
from fiefdom.rules.crown.sides import Contingent, Quarrel, Side, contingents, muster_roll
from fiefdom.rules.crown.state import Favoured, State, Unit
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.troops import pick

Result = Literal["win", "tie", "loss"]
DIE = "d6"


def result_of(attack: int, defence: int) -> Result:
    """C-BAT-02 and C-BAT-03, from the attacker's side."""
    return "win" if attack > defence else "tie" if attack == defence else "loss"


def toll_of(tables: Tables, result: Result) -> tuple[int, int]:
    """C-BAT-04: the strength that attacker and defender lose, if they have so much."""
    battles = tables.battles
    return {
        "win": (battles.winner_loses, battles.loser_loses),
        "tie": (battles.tie_loses, battles.tie_loses),
        "loss": (battles.loser_loses, battles.winner_loses),
    }[result]


class AttackLaunched(Event):
    occasion: Text
    says = say("{occasion}")


class Unopposed(Event):
    attacker: str
    says = say("Nobody stands in the way of {attacker}.")


class BattleFought(Event):
    attacker: str
    defender: str
    attack: int
    defence: int
    present: list[Contingent]

    def tell(self) -> Text:
        sentences: dict[Result, Text] = {
            "win": say("The day goes to {attacker}, {attack} against {defence}."),
            "tie": say("Night falls with nothing decided, {attack} against {defence}."),
            "loss": say("The attack breaks on {defender}, {attack} against {defence}."),
        }
        return self.filling(sentences[result_of(self.attack, self.defence)])

    def blocks(self) -> Iterator[Block]:
        yield muster_roll(self.present)
        yield from super().blocks()


def array(step: Court, attacker: str, named: Sequence[str], province: str) -> Side:
    """The attacker's own troops for a battle in `province`."""
    side = Side(attacker, partial(_unable, step, province, attacking=True))
    side.units = pick(step.state, attacker, named, "C-BAT-01", side.objection)
    return side


def _unable(step: Court, province: str, unit: Unit, *, attacking: bool) -> Refusal | None:
    provinces = step.state.provinces
    if unit.province != province:
        reason = say(
            "{unit} is in {here}. Move it to {there} first.",
            unit=unit.name,
            here=provinces[unit.province].name,
            there=provinces[province].name,
        )
        return Refusal(reason, "C-ARMY-10")
    if attacking and unit.has_attacked:
        yearly = step.tables.battles.attacks == "once_a_year"
        wait = say("the year has passed") if yearly else say("others have had a step to react")
        reason = say("{unit} cannot attack again until {wait}.", unit=unit.name, wait=wait)
        return Refusal(reason, "C-R-22", sure=not yearly)
    return None


def require_enemy(step: Court, attacker: str, target: str) -> None:
    require_another(attacker, target, "C-R-31")
    kingdom = realm.realm_of(step.state, attacker)
    if (
        step.tables.battles.kings_peace
        and kingdom
        and kingdom == realm.realm_of(step.state, target)
    ):
        reason = say(
            "The king's peace covers both you and {target}. One of you must first declare "
            "independence or be outlawed.",
            target=name(step, target),
        )
        raise Refusal(reason, "C-R-31", sure=False)


def wins(step: Court, attack: Side, province: str, owners: Sequence[str], aim: Text) -> bool:
    """Fights for something of `owners`, the first of whom leads the defence."""
    state, attacker = step.state, attack.leader
    defence = Side(owners[0], partial(_unable, step, province, attacking=False))
    _commit(state, attack)
    if step.is_rehearsal:
        _remark_on_odds(step, attack, defence, province, owners)
    strength = realm.strength(state, attack.units)
    occasion = say(
        "{attacker} {aim}, with strength {strength}.",
        attacker=name(step, attacker),
        aim=aim,
        strength=strength,
    )
    step.record("C-BAT-01", AttackLaunched(occasion))
    present = {unit.owner for unit in state.units.values() if unit.province == province}
    others = [player for player in state.players if player in present and player != attacker]
    Quarrel(step, attack, defence, occasion, owners).gather(others)
    _commit(state, attack)
    for side in (attack, defence):
        act_together(step, side.by_player(state))
    if not defence.units:
        step.record("C-BAT-07", Unopposed(name(step, attacker)))
        return True
    return _fight(step, attack, defence, province) == "win"


def _commit(state: State, attack: Side) -> None:
    for id in attack.units:
        state.units[id].has_attacked = True


def _fight(step: Court, attack: Side, defence: Side, province: str) -> Result:
    state = step.state
    attacking = _score(step, attack, attack.leader, province, "attackers")
    defending = _score(step, defence, attack.leader, province, "defenders")
    result = result_of(attacking.total, defending.total)
    leaders = name(step, attack.leader), name(step, defence.leader)
    present = contingents(step, attack, defence)
    fought = BattleFought(*leaders, attacking.total, defending.total, present)
    step.record("C-BAT-03" if result == "tie" else "C-BAT-02", fought, attacking, defending)
    points = toll_of(step.tables, result)
    losses = [
        Loss(side.leader, _chooser(state, side.leader, enemy.leader), side.units, lost)
        for side, enemy, lost in ((attack, defence, points[0]), (defence, attack, points[1]))
    ]
    take_losses(step, "C-BAT-04", losses)
    return result


def _score(step: Court, side: Side, attacker: str, province: str, role: Favoured) -> Sum:
    leader = name(step, side.leader)
    label = say("the battle die of {leader}", leader=leader)
    roll = step.roll(DIE, attacker, f"battle/{province}/{role}", label)
    return Sum.of(
        say("{leader}", leader=leader),
        rolled(roll),
        *_advantages(step.state, side, province, role),
    )


def _advantages(state: State, side: Side, province: str, role: Favoured) -> Iterator[Term]:
    place = state.provinces[province]
    yield plus(realm.strength(state, side.units), say("strength"))
    for modifier in place.modifiers:
        if modifier.applies_to in ("everyone", role) and side.leader not in modifier.sparing:
            yield plus(modifier.amount, modifier.cause)
    holds = realm.parcels_in(state, side.leader, province) or any(
        site.owner == side.leader and site.province == province for site in state.sites.values()
    )
    if role == "defenders" and holds:
        yield plus(place.fortress, say("fortress"))


def _chooser(state: State, leader: str, enemy: str) -> str:
    """C-BAT-04: for a non-player side the king picks; C-R-35 says which king."""
    kings = [realm.king_over(state, enemy), *(kingdom.king for kingdom in state.kingdoms.values())]
    return next((id for id in (leader, *kings) if id and not state.players[id].is_power), REFEREE)


def _remark_on_odds(
    step: Court, attack: Side, defence: Side, province: str, owners: Sequence[str]
) -> None:
    state = step.state
    guards = [id for owner in owners for id in realm.troops_of(state, owner, province)]
    if not guards:
        step.remark(say("its owner has no troops there"))
        return
    held = Side(defence.leader, defence.objection, guards)
    ours = Sum.of(say("Attack"), *_advantages(state, attack, province, "attackers")).total
    theirs = Sum.of(say("Defence"), *_advantages(state, held, province, "defenders")).total
    chances = odds(lambda one, other: result_of(one + ours, other + theirs), DIE, DIE)
    step.remark(
        say(
            "{ours} against {theirs} before others join: wins {chance}",
            ours=ours,
            theirs=theirs,
            chance=chance_text(chances["win"]),
        )
    )
