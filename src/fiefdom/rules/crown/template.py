"""Orders for a seat to copy and adapt, with names from its own position."""

from collections.abc import Iterator
from fractions import Fraction

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Order
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.alliances import Ally, alliance_between
from fiefdom.rules.crown.armies import Move, RaiseGuard, Recruit
from fiefdom.rules.crown.effects import Narrate
from fiefdom.rules.crown.gifts import Accept, Grant
from fiefdom.rules.crown.phrases import ALL_TROOPS, Parcels
from fiefdom.rules.crown.policies import Support
from fiefdom.rules.crown.standing import Ennoble, Proclaim
from fiefdom.rules.crown.state import View
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.taxes import Demand
from fiefdom.rules.crown.ventures import Attempt
from fiefdom.rules.crown.world import AddPlayer
from fiefdom.rules.crown.year import PassYear, Wait


def template(view: View, tables: Tables) -> list[Order]:
    if view.seat is None or view.seat == REFEREE:
        return [AddPlayer("Newcomer"), Narrate("What befalls the realm"), PassYear()]
    return list(_for_player(view, tables, view.seat))


def _for_player(view: View, tables: Tables, seat: str) -> Iterator[Order]:
    player, king = view.players[seat], realm.king_over(view, seat)
    yield Attempt("What you hope to achieve")
    yield Proclaim("What you would have everybody hear")
    if player.rank != "commoner":
        if not (player.raised_guard or player.lost_guard):
            yield RaiseGuard()
        if realm.recruits_left(view, tables, seat):
            yield Recruit(1)
    free = [view.units[id] for id in realm.troops_of(view, seat) if not view.units[id].far_afield]
    if free and (borders := view.provinces[free[0].province].neighbours):
        yield Move(borders[0], (ALL_TROOPS,))
    yield from (Accept(offer.by) for offer in view.offers if offer.to == seat)
    yield from (Ally(a.proposer) for a in view.alliances if a.invited == seat and not a.sealed)
    if king == seat:
        yield from _for_king(view, seat)
        return
    if king:
        yield Support(king)
    others = (id for id, other in view.players.items() if not other.is_power)
    strangers = [id for id in others if id not in (seat, king)]
    yield from [Ally(id) for id in strangers if not alliance_between(view, seat, id)][:1]


def _for_king(view: View, king: str) -> Iterator[Order]:
    subjects = realm.subjects(view, king)
    yield from [Ennoble((id,)) for id in subjects if view.players[id].rank == "commoner"][:1]
    estates = [id for id, province in view.provinces.items() if province.parcels.get(king)]
    if subjects and estates:
        yield Grant((Parcels(1, estates[0]),), subjects[0])
        yield Demand(Fraction(1, 4))
    yield Wait()
