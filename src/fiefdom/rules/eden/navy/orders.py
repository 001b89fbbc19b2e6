"""The martial orders to ships."""

from typing import Literal

from fiefdom.core.calculators import chance_text
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.council import Season, is_check, name, place
from fiefdom.rules.eden.deeds import Action, Deed, Phase
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.marching import stacks
from fiefdom.rules.eden.marching.records import Task
from fiefdom.rules.eden.navy import encounters, helm, ships, waters
from fiefdom.rules.eden.navy.commissions import Vessels
from fiefdom.rules.eden.navy.records import Errand, Ship
from fiefdom.rules.eden.phrases import Place, RealmId, Troops, WeekNumber

_WHEN = "[from|in week {week}]"


class Sailing(Action, frozen=True, kw_only=True):
    phase = Phase.MARTIAL
    ships: Vessels
    week: WeekNumber = 1

    def warships(self, season: Season, realm: str) -> list[Ship]:
        """A fleet will do if it has one."""
        chosen = helm.call_up(season, realm, self.ships, self.rule)
        armed = {ship.fleet or ship.id for ship in chosen if ship.is_warship}
        for ship in chosen:
            if (ship.fleet or ship.id) not in armed:
                which = ships.called(season.state, ship)
                raise Refusal(say("That needs Warships. Leave out {ship}.", ship=which), self.rule)
        return chosen

    def send(self, season: Season, chosen: list[Ship], *errands: Errand) -> None:
        helm.plot(season, chosen, *(errand.hex for errand in errands))
        for ship in chosen:
            helm.assign(season, ship, errands, self.week)


class SailShips(Sailing, frozen=True, kw_only=True):
    """Sails by the shortest water to any Ocean, Aquatic or river hex, or to any shore.

    A ship first waits for troops that are ordered aboard it or ashore where it lies. Several
    orders for one ship are done in the order listed, each in a week of its own. What is
    unfinished when the season ends goes on in the next, unless you give the ship new orders.
    """

    phrasings = (f"sail|move {{ships}} to {{hex}} {_WHEN}",)
    rule = "E-MAR-07"
    example = "sail Transport 1 to 0912"
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        chosen = helm.call_up(season, realm, self.ships, self.rule)
        self.send(season, chosen, Errand("sail", self.hex))


class DropAnchor(Sailing, frozen=True, kw_only=True):
    """Ends the earlier orders of ships. They stay where they are."""

    phrasings = (f"anchor {{ships}} {_WHEN}",)
    rule = "E-MAR-17"
    example = "anchor Warship 1"

    def carry_out(self, season: Season, realm: str) -> None:
        for ship in helm.call_up(season, realm, self.ships, self.rule):
            helm.assign(season, ship, [Errand("sail", helm.bound_for(season, ship))], self.week)


class PatrolWaters(Sailing, frozen=True, kw_only=True):
    """Sets Warships to watch the shortest water between two hexes, until further orders.

    The shorter the beat, the likelier they are to meet an enemy on it. A patrol on your trade
    route keeps raiding ships from it.
    """

    phrasings = (
        f"patrol [from] {{start}} to {{end}} with {{ships}} {_WHEN}",
        f"patrol {{start}} with {{ships}} {_WHEN}",
    )
    rule = "E-NAV-07"
    example = "patrol 0608 to 0612 with Warship 1"
    start: Place
    end: Place | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        chosen = self.warships(season, realm)
        beat = tuple(waters.required_route(season.state, self.start, self.end or self.start))
        self.send(season, chosen, Errand("patrol", self.start, beat=beat))
        chance = chance_text(encounters.patrol_chance(season.state, season.tables, beat))
        season.remark(say("{chance} to meet an enemy on the beat", chance=chance))


class BlockadePort(Sailing, frozen=True, kw_only=True):
    """Stations Warships beside a port. It is closed while you are at war with its realm and no
    Warship of its own or its allies' is in or beside it."""

    phrasings = (f"blockade {{port}} with {{ships}} {_WHEN}",)
    rule = "E-R-40"
    example = "blockade 0912 with Warship 1"
    port: Place

    def carry_out(self, season: Season, realm: str) -> None:
        chosen, centre = self.warships(season, realm), season.state.centres.get(self.port)
        if not centre or not centre.port or centre.owner == realm:
            where = place(season, self.port)
            raise Refusal(say("There is no foreign port in {place}.", place=where), self.rule)
        self.send(season, chosen, Errand("blockade", self.port))
        if not realms.are_at_war(season.state, realm, centre.owner):
            season.remark(say("it closes the port only in a war"))


def _vet_raid(season: Season, realm: str, prey: str, hexes: set[Hex]) -> None:
    state = season.state
    if not realms.are_at_war(state, realm, prey):
        reason = say("Declare war on {realm} before you raid its trade.", realm=name(season, prey))
        raise Refusal(reason, "E-NAV-04", sure=False)
    if not is_check(season):
        return
    # Only a check draws the routes, since only there are they sure to hold no secret.
    routes = [links.trade_route(state, prey, other) for other in state.realms[prey].treaties]
    passed = sorted({hex for route in routes for hex in route or ()})
    if not passed:
        season.remark(say("it has no trade now, as far as you know"))
    for hex in sorted(hexes) if passed else ():
        nearest = min(passed, key=lambda near: land.distance(state, hex, near))
        if land.distance(state, hex, nearest) > 1:
            off = "{hex} is off its trade routes, which come nearest at {nearest}"
            season.remark(say(off, hex=hex, nearest=nearest))


class RaidBySea(Sailing, frozen=True, kw_only=True):
    """Stations Warships to prey on an enemy's trade treaties, until further orders.

    They take their share at each collection at which they are on or beside the route.
    """

    known_as = "Raid trade by sea"
    phrasings = (f"raid [the] trade of {{realm}} with {{ships}} [at {{hex}}] {_WHEN}",)
    rule = "E-NAV-04"
    example = "raid trade of Mordane with Warship 1 at 0810"
    realm: RealmId
    hex: Place | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        chosen = self.warships(season, realm)
        posts = [self.hex or helm.bound_for(season, ship) for ship in chosen]
        _vet_raid(season, realm, self.realm, set(posts))
        if self.hex:
            helm.plot(season, chosen, self.hex)
        for ship, post in zip(chosen, posts, strict=True):
            helm.assign(season, ship, [Errand("raid", post, prey=self.realm)], self.week)


class RaidByLand(Action, frozen=True, kw_only=True):
    """Sets units to prey on an enemy's trade treaties where they stand, until further orders.

    They take their share at each collection at which they are on or beside the route's road.
    """

    known_as = "Raid trade by land"
    phrasings = (f"raid [the] trade of {{realm}} with {{troops}} {_WHEN}",)
    rule = "E-MAR-18"
    example = "raid trade of Mordane with Infantry 1"
    phase = Phase.MARTIAL
    realm: RealmId
    troops: Troops
    week: WeekNumber = 1

    def carry_out(self, season: Season, realm: str) -> None:
        tasks = [Task("raid", target=self.realm)]
        units = stacks.call_up(season, realm, self.troops, tasks, self.rule)
        _vet_raid(season, realm, self.realm, {stacks.bound_for(season, unit) for unit in units})
        stacks.assign(season, realm, units, tasks, self.week)


class SetTactics(Deed, frozen=True, kw_only=True):
    """A standing order: whether ships with troops `board` in battle, and whether Warships
    `engage` the enemies that they sight. Until told otherwise they engage and do not board.

    Warships `ram` unless they are trying to board. Told to do both, they board with no roll after
    any ram that does not sink the enemy.
    """

    known_as = "Set tactics at sea"
    phrasings = ("always {tactic} with {ships}", "{never:never} {tactic} with {ships}")
    rule = "E-NAV-13"
    example = "always board with Warship 1"
    phase = Phase.MARTIAL
    tactic: Literal["board", "engage", "ram"]
    ships: Vessels
    never: bool = False

    def carry_out(self, season: Season, realm: str) -> None:
        for ship in ships.select(season.state, realm, self.ships, self.rule):
            if self.tactic == "board":
                ship.boards = not self.never
            elif self.tactic == "ram":
                ship.rams = not self.never
            else:
                ship.engages = not self.never
