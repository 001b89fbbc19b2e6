"""One battle, from deployment to pursuit."""

from collections.abc import Callable
from functools import partial

from fiefdom.rules.borgherre.battle import attacks, ending, miniatures, morale, movement
from fiefdom.rules.borgherre.battle.appraisal import Appraiser
from fiefdom.rules.borgherre.battle.commander import Commander
from fiefdom.rules.borgherre.battle.engagement import Engagement, Role
from fiefdom.rules.borgherre.battle.field import Field
from fiefdom.rules.borgherre.battle.fray import Fray
from fiefdom.rules.borgherre.battle.ground import ATTACKER, DEFENDER, SIDES
from fiefdom.rules.borgherre.battle.herald import Herald, muster
from fiefdom.rules.borgherre.battle.outcome import BattleEnded, BattleJoined
from fiefdom.rules.borgherre.battle.tactician import Tactician
from fiefdom.rules.borgherre.council import Council, place
from fiefdom.rules.borgherre.state import Policy

_AFTER_MOVEMENT: dict[str, Callable[[Fray], None]] = {
    "2A": partial(attacks.attack, volley="stationary"),
    "2B": partial(attacks.attack, volley="charge"),
    "2C": partial(attacks.attack, volley="melee"),
    "2D": partial(attacks.attack, volley="mobile"),
    "3A": morale.run,
    "3B": morale.fall_back,
    "3C": morale.rally,
}


def fight(step: Council, engagement: Engagement) -> Role | None:
    """The winner, or None after a stalemate. The fallen are gone; retreat is the caller's."""
    if not (engagement.attackers and engagement.defenders):
        return "attacker" if engagement.attackers else "defender"
    features = movement.features_of(step, engagement)
    fort = engagement.fort if "fort" in features else 0
    field = Field(step.tables, muster(step, engagement), fort)
    herald = Herald(step, engagement, field)
    attackers, defenders = map(herald.names, field.armies)
    attacker, defender = map(herald.leader, SIDES)
    province = place(step, engagement.province)
    step.record("B-BAT-01", BattleJoined(province, attacker, defender, attackers, defenders, fort))
    if step.state.miniatures and (end := miniatures.typed_in(herald, features)):
        return end.winner

    appraiser = Appraiser(field)
    fray = Fray(field, herald, [_captain(herald, appraiser, side) for side in SIDES])
    movement.deploy(fray, features)
    while field.round < step.tables.battle.most_rounds:
        herald.report()
        if end := _round(fray):
            return end.winner
    return ending.close(herald, "nightfall", None).winner


def _captain(herald: Herald, appraiser: Appraiser, side: int) -> Tactician:
    state, leader = herald.step.state, herald.leaders[side]
    policy = state.realms[leader].policy if leader in state.realms else Policy()
    if policy.commands and not state.regents[leader].is_npc:
        return Commander(herald, appraiser, side, policy)
    return Tactician(appraiser, side, policy.stance, policy.withdraw_at)


def _round(fray: Fray) -> BattleEnded | None:
    """B-BAT-04."""
    field, herald, _ = fray
    herald.call_the_roll()
    if end := ending.by_annihilation(fray):
        return end
    field.round += 1
    for fighter in field.roster:
        fighter.start_round()

    herald.phase = "1A"
    movement.move(fray, ATTACKER)
    herald.phase = "1B"
    movement.move(fray, DEFENDER)
    if movement.ends_in_stalemate(fray):
        return ending.close(herald, "stalemate", None)

    for phase, resolve in _AFTER_MOVEMENT.items():
        herald.phase = phase
        resolve(fray)
        if end := ending.by_annihilation(fray):
            return end
    return ending.by_flight_or_surrender(fray)
