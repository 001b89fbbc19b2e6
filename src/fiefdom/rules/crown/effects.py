"""The referee's effects: what a venture achieves or a year brings. Each is also an order.

Given as the outcome of a venture, an effect is carried out with the venturer as its actor, and
falls to him unless it names somebody else.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, ClassVar

from fiefdom.core.audience import REFEREE
from fiefdom.core.document import Block, Quotation
from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Number
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, at_most, figure, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.court import Court, Deed, earn, name, spend
from fiefdom.rules.crown.estates import move_parcels
from fiefdom.rules.crown.naming import claim, names_in_use, numbered
from fiefdom.rules.crown.phrases import (
    Amount,
    Count,
    PlayerId,
    ProvinceId,
    SiteId,
    Speech,
    Title,
    UnitId,
)
from fiefdom.rules.crown.state import Player, Site, SiteKind, Treasury, Unit
from fiefdom.rules.crown.troops import enlist, existing


class _Effect(Deed, frozen=True):
    rule: ClassVar[str] = "C-R-03"
    for_referee = True


def _whom(named: str | None, actor: str) -> str:
    if named is None and actor == REFEREE:
        raise Refusal(say("Name the player or power that this befalls."))
    return named or actor


class Narrated(Event):
    words: str
    says = say("{words}")

    def blocks(self) -> Iterator[Block]:
        yield Quotation(self.words)


class Narrate(_Effect, frozen=True):
    """Put your own words in the chronicle or, for a secret venture, in the venturer's report."""

    phrasings = ("narrate {words}",)
    example = 'narrate "A comet hangs over the capital for nine nights."'
    words: Speech

    def carry_out(self, step: Court, actor: str) -> None:
        step.record(self.rule, Narrated(self.words))


class DucatsAwarded(Event):
    player: str
    ducats: int

    def tell(self) -> Text:
        coin = realm.ducats(abs(self.ducats))
        if self.ducats < 0:
            return self.filling(say("{player} forfeits {coin}."), coin=coin)
        return self.filling(say("The treasury of {player} gains {coin}."), coin=coin)


class AwardDucats(_Effect, frozen=True):
    """Add to a treasury, or take from it as much as it holds."""

    phrasings = (
        "award {ducats} ducat(s) [to {player}]",
        "award {player} {ducats} ducat(s)",
        "{loss:deduct} {ducats} ducat(s) [from {player}]",
    )
    example = "award 3 ducats to Maren"
    ducats: Count
    player: PlayerId | None = None
    loss: bool = False

    def carry_out(self, step: Court, actor: str) -> None:
        player = _whom(self.player, actor)
        if self.loss:
            held = at_most(step.state.treasuries[player].ducats, say("in the treasury"))
            loss = Sum.of(say("Loss"), plus(self.ducats, say("by the referee's word")), held)
            change = spend(step, player, loss)
        else:
            change = earn(step, player, Sum(say("Award"), self.ducats))
        # The sum, not the event, says if the treasury ran dry: it may be a secret.
        ruled = -self.ducats if self.loss else self.ducats
        step.record(self.rule, DucatsAwarded(name(step, player), ruled), change)


class LandAwarded(Event):
    player: str
    parcels: int
    province: str

    def tell(self) -> Text:
        land = realm.parcels(abs(self.parcels))
        if self.parcels < 0:
            return self.filling(say("Lost to {player}: {land} in {province}."), land=land)
        return self.filling(say("New land for {player}: {land} in {province}."), land=land)


class AwardLand(_Effect, frozen=True):
    """Open new land, or lay some waste."""

    phrasings = (
        "award {parcels} parcel(s) in {province} [to {player}]",
        "{loss:deduct} {parcels} parcel(s) in {province} [from {player}]",
    )
    example = "award 2 parcels in Heartland to Maren"
    parcels: Count
    province: ProvinceId
    player: PlayerId | None = None
    loss: bool = False

    def carry_out(self, step: Court, actor: str) -> None:
        player, place = _whom(self.player, actor), step.state.provinces[self.province]
        held = place.parcels.get(player, 0)
        if self.loss and held < self.parcels:
            reason = say("There is only {land} of such open land.", land=realm.parcels(held))
            raise Refusal(reason, sure=False)
        change = -self.parcels if self.loss else self.parcels
        move_parcels(place, None, player, change)
        step.record(self.rule, LandAwarded(name(step, player), change, place.name))


class ForceAwarded(Event):
    player: str
    unit: str
    strength: int
    upkeep: int
    province: str
    says = say("{player} gains {unit}, of strength {strength} and upkeep {upkeep}, in {province}.")


class AwardForce(_Effect, frozen=True):
    """Give somebody a special force. Its upkeep is its strength unless you set another."""

    phrasings = (
        "award force|unit {name} [of] [strength {strength}] [upkeep {upkeep}] [to {player}] "
        "[in {province}]",
    )
    rule = "C-ARMY-07"
    example = 'award force "Griffin Knights" strength 3 upkeep 2 to Heath'
    name: Title
    strength: Count = 1
    upkeep: Amount | None = None
    player: PlayerId | None = None
    province: ProvinceId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, player = step.state, _whom(self.player, actor)
        if player == actor and realm.king_over(state, actor) not in (None, actor):
            reason = say(
                "Only the venture of a king or an independent brings a special force. "
                "To overrule that, award it in a post of your own."
            )
            raise Refusal(reason, self.rule)
        province = self.province or state.players[player].home
        unit = Unit(self.name, player, province, "special", self.strength, self.upkeep)
        enlist(state, unit, names_in_use(state))
        upkeep, where = realm.unit_upkeep(step.tables, unit), state.provinces[province].name
        awarded = ForceAwarded(name(step, player), unit.name, unit.strength, upkeep, where)
        step.record(self.rule, awarded)


class UnitsDestroyed(Event):
    units: list[Words]
    says = say("That is the end of {units}.")


class Destroy(_Effect, frozen=True):
    """Remove units, whoever owns them."""

    phrasings = ("destroy {units}",)
    example = "destroy 2nd Royal Regiment"
    units: tuple[UnitId, ...]

    def carry_out(self, step: Court, actor: str) -> None:
        doomed = {id: existing(step.state, id) for id in self.units}
        for id, unit in doomed.items():
            del step.state.units[id]
            step.state.players[unit.owner].lost_guard |= unit.kind == "guard"
        step.record(self.rule, UnitsDestroyed([unit.name for unit in doomed.values()]))


class SiteAdded(Event):
    player: str
    site: str
    revenue: int
    says = say("{site} now pays {player} {revenue} a year.")


class AddSite(_Effect, frozen=True):
    """Add a town, market or port, on new land, or some other `revenue`, which covers none."""

    known_as = "Add a site"
    phrasings = (
        "add {kind} {name} worth {revenue} [ducat(s)] [in {province}] [on {parcels} parcel(s)] "
        "[for {player}]",
    )
    rule = "C-TAX-06"
    example = 'add revenue "The Silver Mine" worth 2 in Heartland for Heath'
    kind: SiteKind
    name: Title
    revenue: Amount
    province: ProvinceId | None = None
    parcels: Count = 1
    player: PlayerId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, player = step.state, _whom(self.player, actor)
        if self.kind != "town" and self.parcels > 1:
            raise Refusal(say("Only a town covers more than one parcel."), "C-CAP-03")
        built = self.kind != "revenue"
        province = self.province or (state.players[player].home if built else None)
        id = claim(self.name, slug(self.name), names_in_use(state))
        parcels, revenue = self.parcels if built else 0, Fraction(self.revenue)
        state.sites[id] = Site(self.name, self.kind, province, player, revenue, parcels, player)
        step.record(self.rule, SiteAdded(name(step, player), self.name, self.revenue))


class RevenueSet(Event):
    site: str
    before: Fraction
    revenue: int

    def tell(self) -> Text:
        changed = say("The yearly revenue of {site} goes from {old} to {revenue}.")
        return self.filling(changed, old=figure(self.before))


class SetRevenue(_Effect, frozen=True):
    """Change what a structure pays, as trade, foreign relations or its growth demand."""

    phrasings = ("set revenue of {site} to {revenue} [ducat(s)]",)
    rule = "C-R-10"
    example = "set revenue of Saltmouth to 4"
    site: SiteId
    revenue: Amount

    def carry_out(self, step: Court, actor: str) -> None:
        site = step.state.sites[self.site]
        rule = {"town": "C-TAX-04", "revenue": "C-TAX-06"}.get(site.kind, "C-TAX-03")
        step.record(rule, RevenueSet(site.name, site.revenue, self.revenue))
        site.revenue = Fraction(self.revenue)


class RiotBroke(Event):
    province: str
    strength: int
    says = say("A riot of strength {strength} breaks out in {province}.")


class StartRiot(_Effect, frozen=True):
    """Raise a mob. It is a non-player power, which you can command."""

    phrasings = ("start riot [of] [strength {strength}] in {province}",)
    rule = "C-R-12"
    example = "start a riot of strength 3 in Heartland"
    province: ProvinceId
    strength: Annotated[int, Number()] | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, used = step.state, names_in_use(step.state)
        place = state.provinces[self.province].name
        rioters = f"Rioters of {place}"
        id = slug(rioters)
        if not (id in state.players and state.players[id].is_power):
            # A king must not be able to forestall a riot by giving its name to his guard.
            if name_key(rioters) in used:
                rioters = numbered(f"{{}} {rioters}", used, 2)
                id = slug(rioters)
            claim(rioters, id, used)
            state.players[id] = Player(rioters, self.province, None, "independent", is_power=True)
            state.treasuries[id] = Treasury()
        strength = self.strength or step.tables.taxes.riot_strength
        mob = Unit(numbered(f"{place} {{}} Mob", used), id, self.province, "special", strength)
        enlist(state, mob, used)
        step.record(self.rule, RiotBroke(place, strength))
