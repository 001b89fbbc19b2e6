"""The steward at court. A warlord schemes, and a builder is loyal."""

from fiefdom.core.orders.names import name_key
from fiefdom.core.questions import Question
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.alliances import Ally, alliance_between
from fiefdom.rules.crown.coups import StageCoup
from fiefdom.rules.crown.court import policy_of
from fiefdom.rules.crown.kingdoms import FoundKingdom
from fiefdom.rules.crown.policies import Support
from fiefdom.rules.crown.standing import DeclareIndependence, SwearFealty
from fiefdom.rules.crown.steward.plan import Plan


def _schemers(plan: Plan) -> list[str]:
    """Every second seat, as far as it knows, unless its own temperament says otherwise."""
    usual = [id for id, player in plan.view.players.items() if not player.is_power][1::2]
    if plan.temper is None:
        return usual
    others = [id for id in usual if id != plan.seat]
    return [*others, plan.seat] if plan.temper == "warlord" else others


def scheme_or_serve(plan: Plan) -> None:
    view, seat = plan.view, plan.seat
    king, schemes = realm.king_over(view, seat), seat in _schemers(plan)
    if schemes and _plots(plan):
        return
    if king is None and _seeks_a_crown_or_a_master(plan):
        return
    if king and not schemes and policy_of(view, seat).backs != king:
        plan.orders.append(Support(king))
    plan.raise_troops(most=9 if schemes else 3)
    is_builder, margin = plan.temper == "builder", 1 if schemes else 2
    if not (
        plan.often(0.2 if is_builder else 0.6) and plan.campaign(margin, far_afield=not schemes)
    ):
        plan.march_home()
    if plan.often(0.6 if is_builder else 0.25):
        plan.venture()


def _plots(plan: Plan) -> bool:
    """Courts the other schemers, and strikes when their party outmatches the king's."""
    view, seat = plan.view, plan.seat
    if view.players[seat].kingdom is None:
        return False
    kingdom = realm.kingdom_of(view, seat)
    fellows = [id for id in _schemers(plan) if id not in (seat, kingdom.king)]
    for fellow in fellows[:4]:
        alliance = alliance_between(view, seat, fellow)
        if (not alliance and seat < fellow) or (
            alliance and alliance.invited == seat and not alliance.sealed
        ):
            plan.orders.append(Ally(fellow))

    def might(player: str) -> int:
        return realm.strength(view, realm.coup_troops(view, plan.tables, player, kingdom))

    party = [seat, *(id for id in realm.allies(view, seat) if id != kingdom.king)]
    loyal = [kingdom.king, *(id for id in realm.subjects(view, kingdom.king) if id not in party)]
    leads = might(seat) and max(party, key=lambda id: (might(id), id)) == seat
    if leads and sum(map(might, party)) > sum(map(might, loyal)) and plan.often(0.7):
        plan.orders.append(StageCoup())
        return True
    could_hold_out = 3 * sum(map(might, party)) >= sum(map(might, loyal)) and _estate(plan, [seat])
    if view.players[seat].rank != "independent" and could_hold_out and plan.often(0.15):
        plan.orders.append(DeclareIndependence())
    return False


def _estate(plan: Plan, owners: list[str]) -> str | None:
    """A province in which the owners have the land for a kingdom."""
    view, needed = plan.view, plan.tables.coups.parcels_for_a_kingdom
    held = (id for id, province in view.provinces.items() if plan.seat in province.parcels)
    return next(
        (p for p in held if sum(realm.parcels_in(view, o, p) for o in owners) >= needed), None
    )


def _seeks_a_crown_or_a_master(plan: Plan) -> bool:
    view, seat = plan.view, plan.seat
    free = [id for id in realm.allies(view, seat) if view.players[id].rank == "independent"]
    if estate := _estate(plan, [seat, *free]):
        name = f"Free {view.provinces[estate].name}"[:60]
        if all(name_key(name) != name_key(kingdom.name) for kingdom in view.kingdoms.values()):
            plan.orders.append(FoundKingdom(name, estate))
            return True
    if plan.strength(seat) < 2 and view.players[seat].kingdom and plan.often(0.5):
        plan.orders.append(SwearFealty(realm.kingdom_of(view, seat).king))
        return True
    return False


def answer(plan: Plan, question: Question) -> str | None:
    schemes = plan.seat in _schemers(plan)
    if question.topic == "tribute" and schemes and plan.often(0.3):
        return "refuse"
    if question.topic == "sides" and schemes and not realm.is_king(plan.view, plan.seat):
        # A schemer spends his troops on allies and on his own land, not on the king's wars.
        leaders = question.facts["attacker"], question.facts["defender"]
        allied = any(leader in realm.allies(plan.view, plan.seat) for leader in leaders)
        if not allied and question.default != "defend" and plan.often(0.5):
            return "stand aside"
    return None
