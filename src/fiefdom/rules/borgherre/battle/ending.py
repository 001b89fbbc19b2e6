"""Phase 3D: flight, pursuit and surrender."""

from msgspec import structs

from fiefdom.core.sums import Sum
from fiefdom.core.text import say
from fiefdom.rules.borgherre import council, troops
from fiefdom.rules.borgherre.battle.engagement import Role
from fiefdom.rules.borgherre.battle.field import Fighter
from fiefdom.rules.borgherre.battle.fray import Fray
from fiefdom.rules.borgherre.battle.ground import ATTACKER, CAMP, DEFENDER, GONE, SIDES
from fiefdom.rules.borgherre.battle.herald import Herald
from fiefdom.rules.borgherre.battle.outcome import BattleEnded, Ending
from fiefdom.rules.borgherre.battle.tactician import Terms

ROLES: tuple[Role, Role] = "attacker", "defender"
_RULES: dict[Ending, str] = {
    "annihilation": "B-BAT-30",
    "flight": "B-BAT-28",
    "surrender": "B-BAT-26",
    "both_beaten": "B-R-74",
    "stalemate": "B-BAT-34",
    "nightfall": "B-R-78",
    "miniatures": "B-BAT-30",
}


def ended(herald: Herald, ending: Ending, winner: int | None) -> BattleEnded:
    roster = herald.field.roster
    attackers, defenders = (
        herald.names(f for f in roster if f.side == side and f.area == GONE) for side in SIDES
    )
    role = None if winner is None else ROLES[winner]
    leaders = herald.leader(ATTACKER), herald.leader(DEFENDER)
    return BattleEnded(ending, role, *leaders, (attackers, defenders))


def proclaim(herald: Herald, end: BattleEnded, *payments: Sum) -> BattleEnded:
    herald.step.record(_RULES[end.ending], end, *payments)
    herald.write_losses()
    return end


def close(herald: Herald, ending: Ending, winner: int | None) -> BattleEnded:
    herald.report()
    return proclaim(herald, ended(herald, ending, winner))


def by_annihilation(fray: Fray) -> BattleEnded | None:
    """B-BAT-30. If neither side is left, the defender holds (B-R-74)."""
    attackers, defenders = fray.field.armies
    if attackers and defenders:
        return None
    ending: Ending = "annihilation" if attackers or defenders else "both_beaten"
    return close(fray.herald, ending, ATTACKER if attackers else DEFENDER)


def by_flight_or_surrender(fray: Fray) -> BattleEnded | None:
    """B-BAT-26, B-BAT-27 and B-R-74."""
    field, herald, captains = fray
    beaten = [side for side in SIDES if not field.crowds(side)]
    if len(beaten) == len(SIDES):
        return close(herald, "both_beaten", DEFENDER)
    if beaten:
        return _flee(fray, beaten[0])
    for side in SIDES:
        verdict = captains[side].verdict()
        if isinstance(verdict, Terms):
            if _accepts(herald, 1 - side, verdict):
                return _surrender(herald, side, verdict)
            return _flee(fray, side, terms_refused=True)
        if verdict == "flee":
            return _flee(fray, side)
    return None


def _flee(fray: Fray, loser: int, *, terms_refused: bool = False) -> BattleEnded:
    """B-BAT-28."""
    field, herald, _ = fray
    herald.report()
    abandoned = [fighter for fighter in field.armies[loser] if fighter.area != CAMP]
    for fighter in abandoned:
        field.destroy(fighter)
    pursued = _pursue(fray, 1 - loser)
    end = structs.replace(
        ended(herald, "flight", 1 - loser),
        abandoned=herald.names(abandoned),
        pursued=herald.names(pursued),
        terms_refused=terms_refused,
    )
    return proclaim(herald, end)


def _pursue(fray: Fray, winner: int) -> list[Fighter]:
    """B-BAT-29 and B-R-75."""
    field, _, captains = fray
    fugitives = field.armies[1 - winner]
    riders = sum(fighter.mounted and not fighter.routed for fighter in field.armies[winner])
    most = riders - sum(fighter.mounted for fighter in fugitives)
    prey = [f for f in fugitives if not (f.mounted and field.tables.options.pursuit_foot_only)]
    victims = captains[winner].pursue(prey, most) if most > 0 and prey else []
    for fighter in victims:
        field.destroy(fighter)
    return victims


def _accepts(herald: Herald, winner: int, terms: Terms) -> bool:
    """Nobody is bound unasked, so this goes even to a regent who does not command (B-R-76)."""
    herald.report()
    prompt = say(
        "{loser} offers to surrender, paying {gb} GB and handing over {units}; the rest of that "
        "army would march away. If you refuse, it flees. Do you accept?",
        loser=herald.leader(1 - winner),
        gb=terms.gb,
        units=herald.names(terms.units) or say("no units"),
    )
    step, leader = herald.step, herald.leaders[winner]
    facts = {"gb": terms.gb, "units": len(terms.units)}
    ask = council.ask(step, leader, "battle-terms", "B-R-76", prompt, settled=False, **facts)
    return step.choose(ask, {"accept": True, "refuse": False}, "refuse")


def _surrender(herald: Herald, loser: int, terms: Terms) -> BattleEnded:
    step, payer, payee = herald.step, herald.leaders[loser], herald.leaders[1 - loser]
    gb, label = min(terms.gb, step.state.realms[payer].gb), say("terms of surrender")
    if payee in step.state.realms:
        payments = council.transfer(step, payer, payee, gb, label)
    else:
        payments = council.pay(step, payer, Sum(label, gb), None)
    end = ended(herald, "surrender", 1 - loser)
    # The referee may have changed the position while the offer waited.
    yielded = [fighter for fighter in terms.units if fighter.id in step.state.units]
    end = structs.replace(end, yielded=herald.names(yielded), gb=gb)
    proclaim(herald, end, *payments)
    for fighter in yielded:
        troops.change_sides(step, fighter.id, payee)
    return end
