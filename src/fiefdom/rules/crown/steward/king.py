"""The steward on a throne: rewards the court, keeps an army, and enlarges the realm."""

from fractions import Fraction

from fiefdom.rules.crown import realm
from fiefdom.rules.crown.armies import BuildFortress
from fiefdom.rules.crown.gifts import Accept, Grant, MakeOffer, Withdraw
from fiefdom.rules.crown.phrases import Crown, Ducats, Parcels
from fiefdom.rules.crown.standing import Ennoble, Outlaw, SetFavour
from fiefdom.rules.crown.steward.plan import Plan
from fiefdom.rules.crown.steward.war import campaign, march_home, raise_troops
from fiefdom.rules.crown.taxes import Demand, LevyTax
from fiefdom.rules.crown.year import Wait

LAST_FAVOUR = -2  # an overmighty subject who has sunk to it is outlawed next
_DEMESNE = 4  # open parcels that a king does not give away
# The army that he wants before his land is counted, and the margin that he needs to attack.
_AMBITIONS = {None: (5, 2), "builder": (3, 4), "warlord": (8, 1)}


def rule(plan: Plan) -> None:
    view, kingdom = plan.view, realm.kingdom_of(plan.view, plan.seat)
    if _sues_for_peace(plan):
        return
    army, margin = _AMBITIONS[plan.temper]
    raise_troops(plan, most=army + realm.parcels_of(view, plan.seat) // 6)
    _hold_court(plan)  # after recruiting, which the land that he grants must count for
    if not campaign(plan, margin, far_afield=plan.often(0.5)):
        march_home(plan)
    battles, capital = plan.tables.battles, view.provinces[kingdom.capital]
    can_build = capital.fortress < battles.most_fortress and capital.parcels.get(plan.seat)
    if can_build and plan.ducats > 4 * battles.fortress_price:
        plan.buy(BuildFortress(kingdom.capital), battles.fortress_price)
    if plan.ducats < 4 and plan.often(0.4):
        plan.orders.append(LevyTax())
    elif plan.often(0.4):
        plan.venture()
    if view.round and not kingdom.king_waits:
        plan.orders.append(Wait())


def _sues_for_peace(plan: Plan) -> bool:
    """A king who is hopelessly outmatched offers his crown to his rival, who accepts."""
    view = plan.view
    for offer in view.offers:
        if offer.to == plan.seat and Crown() in offer.gives and Crown() not in offer.asks:
            price = sum(good.count for good in offer.asks if isinstance(good, Ducats))
            if all(isinstance(good, Ducats) for good in offer.asks):
                plan.buy(Accept(offer.by), price)
    if suit := next((o for o in view.offers if o.by == plan.seat and Crown() in o.gives), None):
        # He may be king no longer when his orders run, so he only waits, and in time gives up.
        if plan.often(0.25):
            plan.orders.append(Withdraw(suit.to))
        return True
    if len(view.kingdoms) == 1:
        return False
    hopeless = plan.strength(plan.seat) + 5
    rivals = [k.king for k in view.kingdoms.values() if plan.strength(k.king) > hopeless]
    if not rivals or not plan.often(0.15):
        return False
    plan.orders.append(MakeOffer(rivals[0], (Crown(),), (Ducats(3),)))
    return True


def _hold_court(plan: Plan) -> None:
    view, king = plan.view, plan.seat
    subjects = [id for id in realm.subjects(view, king) if not view.players[id].is_power]
    if not subjects:
        return
    commoners = [id for id in subjects if view.players[id].rank == "commoner"]
    plan.orders += [Ennoble((id,)) for id in plan.chance.sample(commoners, min(2, len(commoners)))]
    estates = {id: p.parcels[king] for id, p in view.provinces.items() if king in p.parcels}
    poorest = min(subjects, key=lambda id: realm.parcels_of(view, id))
    largest = max(estates, key=estates.__getitem__, default=None)
    if largest and sum(estates.values()) > _DEMESNE + 2 * realm.parcels_of(view, poorest):
        plan.orders.append(Grant((Parcels(min(2, estates[largest]), largest),), poorest))
    elif plan.ducats > 15:
        largesse = plan.ducats // 4
        plan.buy(Grant((Ducats(largesse),), plan.chance.choice(subjects)), largesse)
    if not realm.kingdom_of(view, king).share and view.year > 2:
        plan.orders.append(Demand(Fraction(1, 4)))
    mightiest = max(subjects, key=plan.strength)
    if plan.strength(mightiest) >= max(3, plan.strength(king) - 1):
        favour = view.players[mightiest].favour - 1
        overmighty = favour < LAST_FAVOUR and mightiest != poorest
        plan.orders.append(Outlaw(mightiest) if overmighty else SetFavour(mightiest, favour))
    elif plan.often(0.3):
        plan.orders.append(SetFavour(poorest, view.players[poorest].favour + 1))
