"""Handing over land, money and troops, one good at a time or a whole crown's worth."""

from collections import Counter
from collections.abc import Sequence

from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.court import Court, transfer
from fiefdom.rules.crown.phrases import (
    Crown,
    Ducats,
    Ground,
    Land,
    Parcels,
    Regiment,
    Stake,
    Structure,
)
from fiefdom.rules.crown.state import Province, State
from fiefdom.rules.crown.troops import pick


def move_parcels(province: Province, giver: str | None, taker: str | None, parcels: int) -> None:
    for owner, change in ((giver, -parcels), (taker, parcels)):
        if owner is not None:
            province.parcels[owner] = province.parcels.get(owner, 0) + change
            if not province.parcels[owner]:
                del province.parcels[owner]


def located(state: State, giver: str, goods: Sequence[Stake | Land]) -> tuple[Stake, ...]:
    return tuple(
        Parcels(good.count, _only_estate(state, giver)) if isinstance(good, Land) else good
        for good in goods
    )


def _only_estate(state: State, giver: str) -> str:
    estates = [id for id, province in state.provinces.items() if province.parcels.get(giver)]
    owner = state.players[giver].name
    if not estates:
        raise Refusal(say("{owner} has no open land.", owner=owner), sure=False)
    if len(estates) > 1:
        reason = say(
            "{owner} has open land in {places}. Write “parcels in” and one of them.",
            owner=owner,
            places=[state.provinces[id].name for id in estates],
        )
        raise Refusal(reason)
    return estates[0]


def describe(state: State, goods: Sequence[Stake]) -> list[Words]:
    return [_described(state, good) for good in goods] or [say("nothing")]


def _described(state: State, good: Stake) -> Words:
    match good:
        case Ducats(count):
            return realm.ducats(count)
        case Parcels(count, province):
            place = state.provinces[province].name
            return say("{land} in {place}", land=realm.parcels(count), place=place)
        case Structure(site, with_land=True):
            return say("{site} with its land", site=state.sites[site].name)
        case Structure(site):
            return state.sites[site].name
        case Ground(site):
            return say("the land under {site}", site=state.sites[site].name)
        case Regiment(unit):
            return state.units[unit].name if unit in state.units else unit
        case Crown():
            return say("the kingdom")


def require_owned(state: State, giver: str, goods: Sequence[Stake], rule: str) -> None:
    for good in totalled(goods):
        if lack := _lack(state, giver, good, rule):
            raise Refusal(lack, rule, sure=isinstance(good, Crown))


def totalled(goods: Sequence[Stake]) -> list[Stake]:
    """Like goods added up, so that no coin or parcel can be promised twice."""
    coin = sum(good.count for good in goods if isinstance(good, Ducats))
    land: Counter[str] = Counter()
    for good in goods:
        if isinstance(good, Parcels):
            land[good.province] += good.count
    single = [good for good in goods if not isinstance(good, Ducats | Parcels)]
    counted = [Parcels(count, province) for province, count in land.items()]
    return list(dict.fromkeys([*([Ducats(coin)] if coin else []), *counted, *single]))


def _lack(state: State, giver: str, good: Stake, rule: str) -> Text | None:
    match good:
        case Ducats(count):
            held = state.treasuries[giver].ducats
            return say("The treasury holds {n}.", n=realm.ducats(held)) if held < count else None
        case Parcels(count, province):
            place = state.provinces[province]
            if (held := place.parcels.get(giver, 0)) >= count:
                return None
            return say(
                "You have {land} of open land in {place}.",
                land=realm.parcels(held),
                place=place.name,
            )
        case Structure(id, with_land):
            site = state.sites[id]
            owned = site.owner == giver and (site.landlord == giver or not with_land)
        case Ground(id):
            owned = state.sites[id].landlord == giver and state.sites[id].parcels > 0
        case Regiment(id):
            owned = bool(pick(state, giver, [id], rule))
        case Crown():
            owned = realm.is_king(state, giver)
    return None if owned else say("You do not own {good}.", good=_described(state, good))


def hand_over(step: Court, giver: str, taker: str, goods: Sequence[Stake]) -> list[Sum]:
    """All but a crown, which is `kingdoms.annex`'s to move. Gives the payments made."""
    state = step.state
    payments: list[Sum] = []
    for good in goods:
        match good:
            case Ducats(count):
                payments += transfer(step, giver, taker, Sum(say("Ducats"), count))
            case Parcels(count, province):
                move_parcels(state.provinces[province], giver, taker, count)
            case Structure(id, with_land):
                site = state.sites[id]
                site.owner = taker
                site.landlord = taker if with_land or not site.parcels else site.landlord
            case Ground(id):
                state.sites[id].landlord = taker
            case Regiment(id):
                unit = state.units[id]
                unit.owner = taker
                unit.kind = "regiment" if unit.kind == "guard" else unit.kind
    if any(isinstance(good, Parcels | Structure | Ground) for good in goods):
        pass_burdens(step, giver, taker)
    return payments


def pass_burdens(step: Court, old: str, new: str) -> None:
    """C-R-40: land cannot give its recruits or its tax twice in a year by changing hands."""
    state = step.state
    levied = max(0, state.players[old].levied - realm.parcels_of(state, old))
    state.players[old].levied -= levied
    state.players[new].levied += levied
    debt = max(0, state.treasuries[old].debt - realm.revenue(state, step.tables, old).total)
    state.treasuries[old].debt -= debt
    state.treasuries[new].debt += debt


def pass_estate(step: Court, old: str, new: str) -> tuple[Sum, Sum]:
    """The treasury, land and structures go with a throne."""
    state = step.state
    for province in state.provinces.values():
        if held := province.parcels.get(old):
            move_parcels(province, old, new, held)
    for site in state.sites.values():
        site.owner = new if site.owner == old else site.owner
        site.landlord = new if site.landlord == old else site.landlord
    pass_burdens(step, old, new)
    treasury = state.treasuries[old]
    whole = Sum.of(say("The treasury"), plus(treasury.ducats, say("ducats handed over")))
    return transfer(step, old, new, whole)


def pass_royal_army(state: State, old: str, new: str) -> None:
    for unit in state.units.values():
        if unit.owner == old and unit.kind != "guard":
            unit.owner = new
    for muster in state.musters:
        muster.owner = new if muster.owner == old else muster.owner
