"""Castles in war: garrisons, and sieges, which begin by themselves (B-WAR-06 to 10)."""

from functools import lru_cache

from msgspec import structs

from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.council import Council, name, onlookers, place
from fiefdom.rules.borgherre.state import OUTLAWS, State
from fiefdom.rules.borgherre.troops import unit_names
from fiefdom.rules.borgherre.war.sides import side


def room(state: State, province: str) -> int:
    """For more units in the garrison (B-ACT-20)."""
    castle = state.provinces[province].castle
    return max(0, (castle.level if castle else 0) - len(realm.garrison(state, province)))


class GarrisonChanged(Event):
    regent: Words
    units: list[Words]
    province: str
    inside: bool

    def tell(self) -> Text:
        if self.inside:
            return self.filling(say("{regent} puts {units} in the castle of {province}."))
        return self.filling(say("{regent} brings {units} out of the castle of {province}."))


def post(step: Council, units: list[str], *, inside: bool) -> None:
    """Puts units in the castles where they stand, or brings them out."""
    state, groups = step.state, dict[tuple[str, str], list[str]]()
    for id in units:
        unit = state.units[id]
        unit.garrison, unit.goal = inside, None
        groups.setdefault((unit.owner, unit.province), []).append(id)
    for (owner, province), group in groups.items():
        who, where = unit_names(state, group), place(step, province)
        changed = GarrisonChanged(name(step, owner), who, where, inside)
        step.record("B-R-54", changed, to=onlookers(step, province))


def needed(state: State, province: str) -> Sum:
    castle = state.provinces[province].castle
    return _needed(castle.full if castle else 0, len(realm.garrison(state, province)))


@lru_cache(maxsize=256)
def _needed(level: int, garrison: int) -> Sum:
    watch = (
        plus(garrison, say("garrison")) if garrison else plus(1, say("for the castle's own watch"))
    )
    return Sum.of(say("Units needed"), plus(level, say("castle level")), watch)


def army(state: State, regent: str, province: str) -> int:
    """A regent's units in the field there, with those of allies who do not side with its ruler."""
    return len(side(state, province, regent, state.provinces[province].ruler or OUTLAWS))


def rests_on(state: State, column: list[str]) -> bool:
    """Whether a siege where these units stand would have too few without them."""
    province = state.units[column[0]].province
    land = state.provinces[province]
    if not (land.castle and land.castle.besieger):
        return False
    besiegers = side(state, province, land.castle.besieger, land.ruler or OUTLAWS)
    staying = len(besiegers) - len(column)
    return column[0] in besiegers and staying < needed(state, province).total


def spare_units(state: State, regent: str, province: str) -> int:
    """Those not tied down by a siege, which alone can occupy or plunder (B-R-55)."""
    castle = state.provinces[province].castle
    tied = needed(state, province).total if castle and castle.besieger else 0
    return max(
        0, min(len(realm.units_of(state, regent, province)), army(state, regent, province) - tied)
    )


class SiegeChanged(Event):
    regent: Words
    province: str
    laid: bool

    def tell(self) -> Text:
        if self.laid:
            return self.filling(say("{regent} lays siege to the castle of {province}."))
        return self.filling(
            say("The siege of {province} by {regent} is over, and the castle stands whole.")
        )


def lay(step: Council, regent: str, province: str) -> None:
    state, land = step.state, step.state.provinces[province]
    castle = land.castle
    if not (castle and castle.level) or castle.besieger:
        return
    need = needed(state, province)
    if (
        realm.at_war(state, regent, land.ruler or OUTLAWS)
        and army(state, regent, province) >= need.total
    ):
        castle.besieger = regent
        shown = structs.replace(need, audience=onlookers(step, province))
        step.record("B-WAR-07", SiegeChanged(name(step, regent), land.name, laid=True), shown)


def lift_if_thin(step: Council, province: str) -> None:
    state, land = step.state, step.state.provinces[province]
    castle = land.castle
    if castle is None or (besieger := castle.besieger) is None:
        return
    at_war = realm.at_war(state, besieger, land.ruler or OUTLAWS)
    if not at_war or army(state, besieger, province) < needed(state, province).total:
        castle.besieger, castle.level = None, castle.full
        step.record("B-WAR-10", SiegeChanged(name(step, besieger), land.name, laid=False))


class CastleWorn(Event):
    province: str
    level: int

    def tell(self) -> Text:
        if self.level:
            return self.filling(
                say("Under siege, the castle of {province} sinks to level {level}.")
            )
        return self.filling(say("The castle of {province} falls to the siege."))


def wear_down(step: Council) -> None:
    state = step.state
    for id, land in state.provinces.items():
        lift_if_thin(step, id)
        if (castle := land.castle) and castle.besieger:
            castle.level -= 1
            step.record(
                "B-WAR-08" if castle.level else "B-WAR-09", CastleWorn(land.name, castle.level)
            )
            if not castle.level:
                castle.besieger = None
                post(step, realm.garrison(state, id), inside=False)


class CastleRegained(Event):
    province: str
    level: int
    says = say("The castle of {province} is manned again, at level {level}.")


def restore_if_regained(step: Council, province: str) -> None:
    """B-WAR-09: a fallen castle counts again once its province is clear of the ruler's enemies."""
    state, land = step.state, step.state.provinces[province]
    if land.castle is None or land.castle.level or not land.castle.full:
        return
    owners = (unit.owner for unit in realm.units_in(state, province).values())
    if not any(realm.at_war(state, owner, land.ruler or OUTLAWS) for owner in owners):
        land.castle.level = land.castle.full
        step.record("B-WAR-09", CastleRegained(land.name, land.castle.level))
