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
from fiefdom.rules.crown.state import Kingdom
from fiefdom.rules.crown.steward.king import LAST_FAVOUR
from fiefdom.rules.crown.steward.plan import Plan
from fiefdom.rules.crown.steward.war import campaign, march_home, may_be_fought_over, raise_troops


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
    raise_troops(plan, most=9 if schemes else 3)
    is_builder, margin = plan.temper == "builder", 1 if schemes else 2
    is_keen = not is_builder or plan.often(0.4)
    if not (is_keen and campaign(plan, margin, far_afield=not schemes)):
        march_home(plan)
    if plan.often(0.6 if is_builder else 0.25):
        plan.venture()


def _plots(plan: Plan) -> bool:
    """Courts the other schemers, and strikes when their party outmatches the king's."""
    view, me = plan.view, plan.view.players[plan.seat]
    if me.kingdom is None:
        return False
    kingdom = view.kingdoms[me.kingdom]
    _courts_fellows(plan, kingdom.king)
    # It would rather wait out the year's first step, in which the king's party raises its guards.
    if plan.often(0.9 if view.round else 0.1):
        ours, theirs, leader = _parties(plan, kingdom)
        if leader == plan.seat and ours > theirs:
            plan.orders.append(StageCoup())
            return True
    is_out = me.rank == "independent" or me.favour <= LAST_FAVOUR
    if not is_out and plan.often(0.15) and _estate(plan, [plan.seat]):
        ours, theirs, _ = _parties(plan, kingdom)
        if 3 * ours >= theirs:
            plan.orders.append(DeclareIndependence())
    return False


def _courts_fellows(plan: Plan, king: str) -> None:
    view, seat = plan.view, plan.seat
    fellows = [id for id in _schemers(plan) if id not in (seat, king)]
    for fellow in fellows[:4]:
        alliance = alliance_between(view, seat, fellow)
        if (not alliance and seat < fellow) or (
            alliance and alliance.invited == seat and not alliance.sealed
        ):
            plan.orders.append(Ally(fellow))


def _parties(plan: Plan, kingdom: Kingdom) -> tuple[int, int, str]:
    """The strength of the plot and of the king's party in a coup, and the mightiest plotter."""
    view, king = plan.view, kingdom.king

    def might(player: str) -> int:
        troops = plan.forces.troops[player]
        return sum(
            u.strength for u in troops if realm.counts_in_coup(view, plan.tables, u, kingdom)
        )

    party = {id: might(id) for id in (plan.seat, *realm.allies(view, plan.seat)) if id != king}
    loyal = [king, *(id for id in realm.subjects(view, king) if id not in party)]
    return sum(party.values()), sum(map(might, loyal)), max(party, key=lambda id: (party[id], id))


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
    if (estate := _estate(plan, [seat, *free])) and not may_be_fought_over(plan, estate):
        if max([seat, *free], key=lambda id: (realm.parcels_in(view, id, estate), id)) != seat:
            return False  # the ally with the most land there proposes it
        name = f"Free {view.provinces[estate].name}"[:60]
        if all(name_key(name) != name_key(kingdom.name) for kingdom in view.kingdoms.values()):
            plan.orders.append(FoundKingdom(name, estate))
            return True
    if plan.strength(seat) < 2 and view.players[seat].kingdom and plan.often(0.5):
        plan.orders.append(SwearFealty(realm.kingdom_of(view, seat).king))
        return True
    return False


def answer(plan: Plan, question: Question) -> str | None:
    if plan.seat not in _schemers(plan):
        return None
    if question.topic == "tribute" and plan.often(0.3):
        return "refuse"
    if question.topic == "sides" and not realm.is_king(plan.view, plan.seat):
        # A schemer spends his troops on allies and on his own land, not on the king's wars.
        leaders = question.facts["attacker"], question.facts["defender"]
        allied = any(leader in realm.allies(plan.view, plan.seat) for leader in leaders)
        if not allied and question.default != "defend" and plan.often(0.5):
            return "stand aside"
    return None
