"""Orders for a seat to copy and adapt, with names from its own position."""

from collections.abc import Iterator

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.actions.agitation import Agitate
from fiefdom.rules.borgherre.actions.building import Build
from fiefdom.rules.borgherre.actions.mustering import Muster, Recruits
from fiefdom.rules.borgherre.actions.ruling import RuleUp
from fiefdom.rules.borgherre.calls import Narrate
from fiefdom.rules.borgherre.policies import SetTax
from fiefdom.rules.borgherre.referee import Loot
from fiefdom.rules.borgherre.state import ACTION_ROUNDS, FREE_ACTIONS, View
from fiefdom.rules.borgherre.tables import Tables


def template(view: View, tables: Tables) -> list[Order]:
    if view.seat in view.regents:
        assert view.seat
        return list(_for_regent(view, tables, view.seat))
    return [Loot(next(iter(view.regents)), gp=tables.income.gp_per_gb), Narrate("...")]


def _for_regent(view: View, tables: Tables, seat: str) -> Iterator[Order]:
    own, now = realm.governed_by(view, seat), view.phase + view.begun
    yield from (SetTax(realm.tax_rate(view, seat, id), id) for id in own)
    if not own:
        return
    best = max(own, key=lambda id: realm.level(view, id))
    if now <= FREE_ACTIONS:
        if realm.level(view, best) >= tables.units["infantry"].min_level:
            yield Muster((Recruits("infantry"),), best)
        trackless = (id for id in own if not view.provinces[id].roads)
        yield from [Build(id, "roads") for id in trackless if realm.is_passable(view, tables, id)][
            :1
        ]
    growing = [
        RuleUp(id, held.kind)
        for id, held in realm.holdings_of(view, seat)
        if realm.room_for(view, id, held.kind) > 0
    ]
    least = min(own, key=lambda id: view.provinces[id].level)
    if view.provinces[least].level < tables.options.max_province_level:
        growing[1:] = [RuleUp(least)]
    yield from [*growing[:2], Agitate(best, "up")][: sum(month >= now for month in ACTION_ROUNDS)]
