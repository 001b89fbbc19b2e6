"""One seat's orders in the making, and the housekeeping and warfare that every role shares."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from fiefdom.core.orders.declaration import Order
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.armies import Move, RaiseGuard, Recruit
from fiefdom.rules.crown.conquest import Attack, Capture, Fight, Raid
from fiefdom.rules.crown.phrases import ALL_TROOPS
from fiefdom.rules.crown.state import View
from fiefdom.rules.crown.steward.tales import TALES
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.ventures import Attempt


class Target(NamedTuple):
    province: str
    owner: str
    order: Order
    prize: int


@dataclass
class Plan:
    view: View
    tables: Tables
    seat: str
    chance: Random
    temper: Temperament | None
    orders: list[Order] = field(default_factory=list)
    spent: int = 0

    @property
    def ducats(self) -> int:
        return self.view.treasuries[self.seat].ducats - self.spent

    def often(self, how_often: float) -> bool:
        return self.chance.random() < how_often

    def strength(self, player: str, province: str | None = None) -> int:
        return realm.strength(self.view, realm.troops_of(self.view, player, province))

    def buy(self, order: Order, price: int) -> bool:
        if price > self.ducats:
            return False
        self.spent += price
        self.orders.append(order)
        return True

    def raise_troops(self, most: int) -> None:
        """Up to strength `most`, and no more than next year's revenue can keep."""
        view, armies, me = self.view, self.tables.armies, self.view.players[self.seat]
        if me.rank == "commoner":
            return
        coming = sum(muster.regiments for muster in view.musters if muster.owner == self.seat)
        means = realm.revenue(view, self.tables, self.seat).total + self.ducats // 3
        room = min(most, means) - realm.upkeep(view, self.tables, self.seat).total - coming
        if room > 0 and not (me.raised_guard or me.lost_guard):
            room -= self.buy(RaiseGuard(), armies.guard_price if me.had_free_guard else 0)
        affordable = self.ducats // max(1, armies.regiment_price)
        count = min(room, realm.recruits_left(view, self.tables, self.seat), affordable)
        if count > 0:
            self.buy(Recruit(count), count * armies.regiment_price)

    def venture(self) -> None:
        price = self.tables.ventures.ducats_per_bonus
        bonus = min(self.tables.ventures.most_bonus, self.ducats // (3 * price))
        tale = self.chance.choice(TALES)
        if not tale.needs_a_free_hand or realm.king_over(self.view, self.seat) in (None, self.seat):
            self.buy(Attempt(tale.goal, bonus * price, tale.secret), bonus * price)

    def campaign(self, margin: int, *, far_afield: bool) -> bool:
        """Marches on the best prize within a day that the army outmatches by `margin`."""
        view = self.view
        options = [
            (target.prize + self.chance.random(), target, marching)
            for province in self._within_reach(far_afield)
            for marching, strength in [self._gather(province)]
            for target in self._targets(province)
            if strength and strength - self._defence(target) >= margin
        ]
        if not options:
            return False
        _, target, marching = max(options, key=lambda option: option[0])
        if marching:
            whole = len(marching) == len(realm.troops_of(view, self.seat))
            self.orders.append(Move(target.province, (ALL_TROOPS,) if whole else marching))
        self.orders.append(target.order)
        return True

    def march_home(self) -> None:
        view, home = self.view, self.view.players[self.seat].home
        stages: dict[str, list[str]] = {}
        for id in realm.troops_of(view, self.seat):
            unit = view.units[id]
            if not unit.far_afield and (way := realm.route(view, unit.province, home)):
                stages.setdefault(way[0], []).append(id)
        self.orders += [Move(stage, tuple(units)) for stage, units in stages.items()]

    def _within_reach(self, far_afield: bool) -> list[str]:
        view = self.view
        camps = dict.fromkeys(view.units[id].province for id in realm.troops_of(view, self.seat))
        near = (other for camp in camps for other in view.provinces[camp].neighbours)
        return [*camps, *(p for p in near if far_afield or not view.provinces[p].distant)]

    def _gather(self, province: str) -> tuple[tuple[str, ...], int]:
        """The units that would have to march to `province`, and the strength then gathered."""
        view, borders = self.view, self.view.provinces[province].neighbours
        fresh = [id for id in realm.troops_of(view, self.seat) if not view.units[id].has_attacked]
        there = [id for id in fresh if view.units[id].province == province]
        marching = tuple(
            id
            for id in fresh
            if view.units[id].province in borders
            if not view.units[id].far_afield
        )
        return marching, realm.strength(view, [*there, *marching])

    def _is_enemy(self, player: str) -> bool:
        view, own = self.view, realm.realm_of(self.view, self.seat)
        compatriot = own is not None and realm.realm_of(view, player) == own
        return (
            player != self.seat and not compatriot and player not in realm.allies(view, self.seat)
        )

    def _targets(self, province: str) -> Iterator[Target]:
        view = self.view
        for owner, parcels in view.provinces[province].parcels.items():
            # The last few parcels are left to the king, whose army may get there first.
            if self._is_enemy(owner) and (parcels > 5 or realm.is_king(view, self.seat)):
                rebel = not view.players[owner].is_power
                yield Target(province, owner, Attack(province, owner), min(parcels, 4) + 2 * rebel)
        for id, site in view.sites.items():
            if site.province == province and self._is_enemy(site.owner):
                yield Target(province, site.owner, Raid(id), 4 if self.ducats < 3 else 1)
                if site.parcels and (site.landlord == self.seat or self._is_enemy(site.landlord)):
                    yield Target(province, site.owner, Capture(id), int(site.revenue) + 1)
        if province == view.players[self.seat].home:
            intruders = dict.fromkeys(
                u.owner for u in view.units.values() if u.province == province
            )
            for owner in filter(self._is_enemy, intruders):
                yield Target(province, owner, Fight(owner, province), 5)

    def _defence(self, target: Target) -> int:
        king = realm.king_over(self.view, target.owner)
        friends = [king, *realm.subjects(self.view, king)] if king else [target.owner]
        troops = sum(self.strength(friend, target.province) for friend in friends)
        place = self.view.provinces[target.province]
        hardship = sum(m.amount for m in place.modifiers if target.owner in m.sparing)
        return troops and troops + place.fortress - hardship
