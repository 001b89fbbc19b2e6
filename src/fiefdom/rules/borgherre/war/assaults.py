"""Taking a castle by storm (B-WAR-06, B-WAR-11, B-R-54, B-R-56)."""

from fiefdom.core.events import Event
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.battle.engagement import Engagement
from fiefdom.rules.borgherre.battle.fight import fight
from fiefdom.rules.borgherre.council import Council, name
from fiefdom.rules.borgherre.state import OUTLAWS, Castle
from fiefdom.rules.borgherre.troops import enlist, has, remove
from fiefdom.rules.borgherre.war import aftermath, clashes, sides
from fiefdom.rules.borgherre.war.month import this_month


class CastleStormed(Event):
    regent: Words
    province: str
    says = say("{regent} takes the castle of {province} by storm.")


def storm_castles(step: Council) -> None:
    """An assault waits until its artillery has come and the field is clear."""
    state, assaults = step.state, this_month(step).assaults
    for attacker, province in dict.fromkeys(assaults):
        land = state.provinces[province]
        defender = land.ruler or OUTLAWS
        army = [state.units[id] for id in sides.side(state, province, attacker, defender)]
        if (
            land.castle
            and land.castle.level
            and realm.at_war(state, attacker, defender)
            and any(unit.owner == attacker for unit in army)
            and any(has(step.tables, unit, "artillery") for unit in army)
            and not sides.foes_of(state, attacker, province)
        ):
            assaults[:] = [each for each in assaults if each != (attacker, province)]
            with step.scene(say("The assault on {province}", province=land.name)):
                _storm(step, attacker, province, land.castle)


def _storm(step: Council, attacker: str, province: str, castle: Castle) -> None:
    state, land = step.state, step.state.provinces[province]
    defender, garrison = land.ruler or OUTLAWS, realm.garrison(state, province)
    attackers = sides.side(state, province, attacker, defender)
    watch = [] if garrison else [enlist(state, defender, "infantry", province)]
    engagement = Engagement(
        province,
        attacker,
        defender,
        attackers,
        garrison or watch,
        castle.level,
        clashes.crossed_a_river(step, province, attackers),
        notional=not garrison,
    )
    result = fight(step, engagement)
    for id in filter(state.units.__contains__, watch):
        remove(step, id)
    if result == "attacker":
        castle.level, castle.besieger = 0, None
        step.record("B-R-56", CastleStormed(name(step, attacker), land.name))
    aftermath.settle(step, engagement, result)
