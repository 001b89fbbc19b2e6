"""Ports, roads and fortifications."""

from typing import Annotated

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.fields import Name
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.projects import RealmAction, require_explored
from fiefdom.rules.eden.building.records import Project
from fiefdom.rules.eden.council import Season, funds, place, require_funds
from fiefdom.rules.eden.phrases import Place
from fiefdom.rules.eden.state import Fort, State
from fiefdom.rules.eden.terms import title

FortKind = Annotated[str, Name("fortification")]


def suits_a_port(state: State, hex: Hex) -> bool:
    is_on_water = state.land[hex].river or land.terrain(state, hex) == "aquatic"
    return is_on_water or land.is_shore(state, hex)


def fort_at(state: State, hex: Hex, kind: str) -> Fort | None:
    return next((fort for fort in state.forts.get(hex, ()) if fort.kind == kind), None)


class BuildPort(RealmAction, frozen=True):
    """Builds a port at a Village or bigger, on a river or the sea. It takes the full season.

    Two ports count as a road between them. The centre's upkeep and upgrades then cost more.
    """

    phrasings = ("build port|harbour|harbor at|in {hex}", "build port {hex}")
    rule = "E-RLM-03"
    example = "build port at 0506"
    length = "full"
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables = season.state, season.tables
        centre, project = self.site(season, realm, self.hex), Project("port", self.hex)
        self.require(not centre.is_camp, say("A camp takes no port."), "E-SUP-03")
        self.require_size(centre, tables.building.port.needs)
        dry = say("A port needs a river, Aquatic terrain or the ocean beside it.")
        self.require(suits_a_port(state, self.hex), dry)
        self.require_new(season, realm, project, stands=centre.port)
        self.begin(season, realm, project, prices.port(state, tables, centre))


def _require_right_of_way(season: Season, realm: str, hex: Hex, rule: str) -> None:
    ruler = land.ruler(season.state, hex)
    if not ruler or not realms.are_friends(season.state, realm, ruler):
        require_explored(season, realm, hex, rule)


class BuildRoad(RealmAction, frozen=True):
    """Builds a road in a hex that you have explored, or that you or an ally governs.

    It takes the full season, and covers one hex unless the game allows long roads.
    """

    phrasings = ("build road|roads at|in|through|to {hexes}", "build road|roads {hexes}")
    rule = "E-RLM-07"
    example = "build road at 0507"
    length = "full"
    hexes: tuple[Place, ...]

    def carry_out(self, season: Season, realm: str) -> None:
        state, hexes = season.state, list(dict.fromkeys(self.hexes))
        is_allowed = len(hexes) == 1 or season.tables.options.long_roads
        self.require(is_allowed, say("A season's work is one hex of road. Name one."), "E-R-33")
        for n, hex in enumerate(hexes):
            gap = say("{hex} touches none of the hexes named before it.", hex=hex)
            self.require(not n or set(land.around(state, hex)) & set(hexes[:n]), gap, "E-R-33")
            _require_right_of_way(season, realm, hex, self.rule)
            self.require_new(season, realm, Project("road", hex), stands=state.land[hex].road > 0)
        stretches = {hex: prices.road(state, season.tables, realm, hex) for hex in hexes}
        total = sum(price.total for price in stretches.values())
        require_funds(total, funds(state, realm), self.rule)
        for hex, price in stretches.items():
            self.begin(season, realm, Project("road", hex), price)


class ImproveRoad(RealmAction, frozen=True):
    """Makes one hex of road a highway, for the price of the road again."""

    phrasings = ("improve|upgrade road at|in {hex}", "build highway at|in|through {hex}")
    rule = "E-RLM-10"
    example = "improve road at 0507"
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        state, project = season.state, Project("highway", self.hex)
        _require_right_of_way(season, realm, self.hex, self.rule)
        road = state.land[self.hex].road
        self.require(road, say("Build a road in {place} first.", place=place(season, self.hex)))
        self.require_new(season, realm, project, stands=road > 1)
        self.begin(season, realm, project, prices.road(state, season.tables, realm, self.hex))


def _require_builders(season: Season, realm: str, hex: Hex) -> None:
    if land.ruler(season.state, hex) == realm:
        return
    require_explored(season, realm, hex, "E-IMP-17")
    here = troops.stationed(season.state, realm, hex)
    if not any(unit.design.subtype == "combat_engineers" for unit in here):
        lack = say(
            "With no centre in {hex}, Combat Engineers must begin the season there.", hex=hex
        )
        raise Refusal(lack, "E-RLM-02", sure=False)  # a spell may yet bring them


class BuildFortification(RealmAction, frozen=True):
    """Builds a palisade, hill fort, keep, town wall, castle or citadel.

    It stands in a province of yours, or in an explored hex where you have Combat Engineers.
    """

    phrasings = ("build [permanent] [fortification] {fortification} at|in|around {hex}",)
    rule = "E-RLM-02"
    example = "build keep at 0506"
    fortification: FortKind
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        state, kind = season.state, self.fortification
        _require_builders(season, realm, self.hex)
        centre = self.site(season, realm, self.hex) if self.hex in state.centres else None
        if needs := season.tables.fortifications[kind].needs:
            rule = "E-IMP-18" if kind == "citadel" else "E-SUP-11"
            self.require_size(centre, needs, rule)
        project = Project("fortification", self.hex, item=kind)
        self.require_new(season, realm, project, stands=bool(fort_at(state, self.hex, kind)))
        self.begin(season, realm, project, prices.fortification(season.tables, kind))


class RepairFortification(RealmAction, frozen=True):
    """Mends all of a fortification's wounds and breaches, for a share of its price."""

    phrasings = ("repair {fortification} at|in {hex}",)
    rule = "E-SUP-11"
    example = "repair keep at 0506"
    fortification: FortKind
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        kind, where = self.fortification, place(season, self.hex)
        fort = fort_at(season.state, self.hex, kind)
        if fort is None or fort.owner != realm:
            none = say("You hold no {fort} at {place}.", fort=title(kind), place=where)
            raise Refusal(none, self.rule)
        self.require(fort.wounds or fort.breaches, say("It is undamaged."))
        _require_builders(season, realm, self.hex)
        project = Project("repair", self.hex, item=kind)
        self.require_new(season, realm, project, stands=False)
        self.begin(season, realm, project, prices.repair(season.tables, kind))
