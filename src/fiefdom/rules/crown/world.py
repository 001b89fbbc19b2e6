"""The referee's orders that shape the world: players, powers, provinces and battlefields."""

from typing import Annotated

from fiefdom.core import limits
from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Number, OrderText
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.court import Court, Deed, name
from fiefdom.rules.crown.naming import claim, names_in_use, player_id
from fiefdom.rules.crown.phrases import KingdomId, PlayerId, ProvinceId, Title
from fiefdom.rules.crown.state import Favoured, Modifier, Player, Province, State, Treasury


def _admit(state: State, player: Player) -> str:
    limits.SEATS.check(len(state.players) + 1)
    id = claim(player.name, player_id(player.name), names_in_use(state))
    state.players[id] = player
    state.treasuries[id] = Treasury()
    return id


class PlayerJoined(Event):
    player: str
    kingdom: str
    says = say("{player} comes to the court of {kingdom}.")


class AddPlayer(Deed, frozen=True):
    """Seat a new player, as a commoner with nothing, in the oldest kingdom or the one named."""

    phrasings = ("add player {name} [to {kingdom}]",)
    rule = "C-R-38"
    example = 'add player "Dame Isolde"'
    for_referee = True
    name: Title
    kingdom: KingdomId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        id = self.kingdom or next(iter(step.state.kingdoms))
        if (kingdom := step.state.kingdoms.get(id)) is None:
            raise Refusal(say("That kingdom is no more."), self.rule)
        seat = _admit(step.state, Player(self.name, kingdom.capital, id))
        step.remark(say("at the seat {seat}", seat=seat))
        step.record(self.rule, PlayerJoined(self.name, kingdom.name))


class PowerAppeared(Event):
    power: str
    province: str
    says = say("Word comes of {power} in {province}.")


class AddPower(Deed, frozen=True):
    """Create a non-player power. Then award it land, ducats and forces."""

    phrasings = ("add power {name} in {province}",)
    rule = "C-R-24"
    example = 'add power "The Sea Wolves" in Heartland'
    for_referee = True
    name: Title
    province: ProvinceId

    def carry_out(self, step: Court, actor: str) -> None:
        _admit(step.state, Player(self.name, self.province, None, "independent", is_power=True))
        place = step.state.provinces[self.province].name
        step.record(self.rule, PowerAppeared(self.name, place))


class Command(Deed, frozen=True):
    """Give a non-player power any order that a player could give."""

    known_as = "Command a power"
    phrasings = ("command {power} to {order}",)
    rule = "C-R-24"
    example = "command the Hill Clans to move all troops to Heartland"
    for_referee = True
    power: PlayerId
    order: Annotated[str, OrderText()]

    def carry_out(self, step: Court, actor: str) -> None:
        if not step.state.players[self.power].is_power:
            reason = say("{player} is a player. File for that seat.", player=name(step, self.power))
            raise Refusal(reason, self.rule)
        order = step.scribe(REFEREE).read(self.order)
        if order.for_referee or not isinstance(order, Deed):
            raise Refusal(say("Give that order yourself, without “command”."), self.rule)
        order.carry_out(step, self.power)


class ProvinceAdded(Event):
    province: str
    neighbours: list[Words]
    says = say("The map now shows {province}, beyond {neighbours}.")


class AddProvince(Deed, frozen=True):
    """Put a new province on the map. Then award its land."""

    phrasings = ("add province {name} bordering|beside {neighbours}",)
    rule = "C-R-14"
    example = 'add province "The Salt Flats" bordering Heartland'
    for_referee = True
    name: Title
    neighbours: tuple[ProvinceId, ...]

    def carry_out(self, step: Court, actor: str) -> None:
        provinces, neighbours = step.state.provinces, list(dict.fromkeys(self.neighbours))
        limits.PROVINCES.check(len(provinces) + 1)
        id = claim(self.name, slug(self.name), names_in_use(step.state))
        provinces[id] = Province(self.name, neighbours)
        for neighbour in neighbours:
            provinces[neighbour].neighbours.append(id)
        step.record(self.rule, ProvinceAdded(self.name, [provinces[n].name for n in neighbours]))


class DistanceMarked(Event):
    province: str
    distant: bool

    def tell(self) -> Text:
        if self.distant:
            return self.filling(say("{province} is distant: a year's campaign from anywhere."))
        return self.filling(say("{province} is within easy reach."))


class MarkDistance(Deed, frozen=True):
    """Troops sent to a distant province stay until the year passes, and miss any coup."""

    phrasings = ("mark {province} [as] near", "mark {province} [as] {distant:distant}")
    rule = "C-R-14"
    example = "mark Northmarch distant"
    for_referee = True
    province: ProvinceId
    distant: bool = False

    def comes_first(self, state: State) -> bool:
        return self.province in state.provinces

    def carry_out(self, step: Court, actor: str) -> None:
        province = step.state.provinces[self.province]
        province.distant = self.distant
        for unit in step.state.units.values():
            unit.far_afield &= self.distant or unit.province != self.province
        step.record(self.rule, DistanceMarked(province.name, self.distant))


def modifier_text(state: State, modifier: Modifier) -> Text:
    whom = {
        "everyone": say("either side"),
        "attackers": say("attackers"),
        "defenders": say("defenders"),
    }[modifier.applies_to]
    if modifier.sparing:
        whom = say("{whom} but {spared}", whom=whom, spared=realm.names_of(state, modifier.sparing))
    amount = f"{modifier.amount:+}"
    return say("{cause}, {amount} to {whom}", cause=modifier.cause, amount=amount, whom=whom)


class ModifierSet(Event):
    province: str
    modifier: Text
    says = say("In battles in {province}: {modifier}.")


class SetModifier(Deed, frozen=True):
    """Set a battle modifier for a province. It holds until you set that cause to 0."""

    phrasings = (
        "set modifier {amount} in {province} for {cause} [on {applies_to}] [sparing {sparing}]",
    )
    rule = "C-BAT-05"
    example = 'set modifier -1 in Northmarch for "extreme cold" sparing the Hill Clans'
    for_referee = True
    amount: Annotated[int, Number(-1000, 1000)]
    province: ProvinceId
    cause: Title
    applies_to: Favoured = "everyone"
    sparing: tuple[PlayerId, ...] = ()

    def comes_first(self, state: State) -> bool:
        return self.province in state.provinces and all(id in state.players for id in self.sparing)

    def carry_out(self, step: Court, actor: str) -> None:
        province = step.state.provinces[self.province]
        modifier = Modifier(self.cause, self.amount, self.applies_to, list(self.sparing))
        others = [m for m in province.modifiers if slug(m.cause) != slug(self.cause)]
        province.modifiers = [*others, modifier] if self.amount else others
        step.record(self.rule, ModifierSet(province.name, modifier_text(step.state, modifier)))
