"""The martial orders that take troops over the sea."""

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.council import Season, place
from fiefdom.rules.eden.marching import briefing, stacks
from fiefdom.rules.eden.marching.orders import WHEN, Tasking
from fiefdom.rules.eden.marching.records import Task
from fiefdom.rules.eden.navy import helm, passage, ships, waters
from fiefdom.rules.eden.navy.commissions import Vessel
from fiefdom.rules.eden.navy.records import PASSAGE, Errand, Ship
from fiefdom.rules.eden.phrases import Place
from fiefdom.rules.eden.state import Unit


def _require_beach(season: Season, hex: Hex) -> None:
    if land.is_ocean(season.state, hex) or not waters.is_navigable(season.state, hex):
        reason = "Troops board and land only on a shore or by a river, which {place} is not."
        raise Refusal(say(reason, place=place(season, hex)), "E-NAV-03")


def _will_be_aboard(season: Season, unit: Unit) -> bool:
    steps = [t.kind for t in stacks.queued(season, unit) if t.kind in ("embark", "land")]
    return steps[-1] == "embark" if steps else unit.aboard not in (None, PASSAGE)


def _require_ashore(season: Season, units: list[Unit], rule: str) -> None:
    for unit in units:
        if unit.aboard == PASSAGE or _will_be_aboard(season, unit):
            raise Refusal(say("{unit} is at sea. Land it first.", unit=unit.name), rule)


def _quay(season: Season, units: list[Unit], carriers: list[Ship]) -> Hex:
    """Where the units will board, if they can."""
    _require_ashore(season, units, "E-NAV-03")
    quay, *others = sorted({stacks.bound_for(season, unit) for unit in units})
    if others:
        apart = say("The units are in {places}. Gather them first.", places=[quay, *others])
        raise Refusal(apart, "E-NAV-03")
    _require_beach(season, quay)
    if len(units) > (capacity := sum(ship.capacity for ship in carriers)):
        reason = "That is too many units: {n}, for a capacity of {capacity}. A fleet holds more."
        raise Refusal(say(reason, n=len(units), capacity=capacity), "E-NAV-10")
    return quay


class EmbarkTroops(Tasking, frozen=True, kw_only=True):
    """Puts units aboard a ship or fleet that is in their hex or on the ocean beside it.

    It takes their week. They wait for a ship that is still to come, and it waits for them.
    """

    phrasings = ("embark|load {troops} on|onto|aboard {ship} [from|in week {week}]",)
    rule = "E-NAV-03"
    example = "embark Infantry 1 and Infantry 2 on Transport 1"
    ship: Vessel

    def first(self) -> list[Task]:
        return [Task("embark", target=self.ship)]

    def carry_out(self, season: Season, realm: str) -> None:
        state, units = season.state, self.units(season, realm)
        carriers = ships.select(state, realm, [self.ship], self.rule)
        quay = _quay(season, units, carriers)
        stacks.assign(season, realm, units, [Task("embark", quay, self.ship)], self.week)
        if not waters.is_within_reach(state, helm.bound_for(season, carriers[0]), quay):
            season.remark(say("they wait until you sail it to {hex}", hex=quay))


class LandTroops(Tasking, frozen=True, kw_only=True):
    """Puts units ashore once their ship is in that hex or on the ocean beside it.

    No port is needed. They land in the week in which the ship arrives, and that ends their week.
    """

    phrasings = (f"land|disembark|unload {{troops}} at|in|on {{hex}} {WHEN}",)
    rule = "E-NAV-03"
    example = "land Infantry 1 at 0912 then siege"
    hex: Place

    def first(self) -> list[Task]:
        return [Task("land", self.hex)]

    def carry_out(self, season: Season, realm: str) -> None:
        def is_afloat(unit: Unit) -> bool:
            return _will_be_aboard(season, unit)

        units = stacks.call_up(season, realm, self.troops, self.tasks(), self.rule, is_afloat)
        for unit in units:
            if not is_afloat(unit):
                raise Refusal(say("{unit} is on no ship. Embark it.", unit=unit.name), self.rule)
        _require_beach(season, self.hex)
        briefing.remark_on_strangers(season, realm, self.hex)
        stacks.assign(season, realm, units, self.tasks(), self.week)


class ShipTroops(Tasking, frozen=True, kw_only=True):
    """A whole crossing: the ship or fleet fetches the units, carries them over and lands them."""

    phrasings = (
        f"ship|ferry {{troops}} to {{hex}} on|aboard|with {{ship}} {WHEN}",
        f"ship|ferry {{troops}} on|aboard {{ship}} to {{hex}} {WHEN}",
    )
    rule = "E-NAV-03"
    example = "ship Infantry 1 and Infantry 2 to 0912 on Transport 1 then siege"
    hex: Place
    ship: Vessel

    def first(self) -> list[Task]:
        return [Task("embark", target=self.ship), Task("land", self.hex)]

    def carry_out(self, season: Season, realm: str) -> None:
        units = self.units(season, realm)
        carriers = helm.call_up(season, realm, [self.ship], self.rule)
        quay = _quay(season, units, carriers)
        _require_beach(season, self.hex)
        is_there = waters.is_within_reach(season.state, helm.bound_for(season, carriers[0]), quay)
        stops = [self.hex] if is_there else [quay, self.hex]
        helm.plot(season, carriers, *stops)
        briefing.remark_on_strangers(season, realm, self.hex)
        for ship in carriers:
            helm.assign(season, ship, [Errand("sail", stop) for stop in stops], self.week)
        tasks = [Task("embark", quay, self.ship), *self.tasks()[1:]]
        stacks.assign(season, realm, units, tasks, self.week)


class TakePassage(Tasking, frozen=True, kw_only=True):
    """Sends units from one open port of yours or an ally's to another, with no ship of yours.

    The fare is paid by the unit and hex as they set out, and each unit takes a wound.
    """

    known_as = "Book passage"
    phrasings = (
        f"book|take passage for|with {{troops}} to {{port}} {WHEN}",
        f"ship|ferry {{troops}} to {{port}} by passage {WHEN}",
    )
    rule = "E-NAV-02"
    example = "book passage for Infantry 1 to 0912"
    port: Place

    def first(self) -> list[Task]:
        return [Task("passage", self.port)]

    def carry_out(self, season: Season, realm: str) -> None:
        units = self.units(season, realm)
        _require_ashore(season, units, self.rule)
        starts = [stacks.bound_for(season, unit) for unit in units]
        for start in sorted(set(starts)):
            way = passage.way_between(season.state, realm, start, self.port)
            fare = passage.fare(season.tables, starts.count(start), way).total
            season.remark(say("{fare} RP from {start}, and a wound each", fare=fare, start=start))
        stacks.assign(season, realm, units, self.tasks(), self.week)
