"""Occupation and conquest."""

from typing import NamedTuple

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import centres, land, realms, troops
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.terms import WILD, title
from fiefdom.rules.eden.tidings import Conquered


class FortTaken(Event):
    realm: str
    place: str
    forts: list[Words]
    says = say("{realm} takes the {forts} at {place}.")


def occupy(season: Season, realm: str, hex: Hex) -> None:
    """The realm's units in the hex enter the centre. A lone fortification is theirs at once."""
    state = season.state
    if realm == WILD:
        return
    state.sieges.pop(hex, None)
    if centre := state.centres.get(hex):
        if not realms.are_friends(state, realm, centre.owner):
            centre.occupiers = sorted({*centre.occupiers, realm})
            _count_occupiers(state, centre)
    elif taken := [f for f in state.forts.get(hex, ()) if realms.are_at_war(state, realm, f.owner)]:
        for fort in taken:
            fort.owner = realm
        kinds: list[Words] = [title(fort.kind) for fort in taken]
        season.record("E-SUP-35", FortTaken(name(season, realm), hex, kinds))


def review(state: State) -> list[Centre]:
    """Brings every centre's occupiers up to date, and gives those that still have some."""
    entered = sorted(hex for hex, centre in state.centres.items() if centre.occupiers)
    for hex in entered:
        _count_occupiers(state, state.centres[hex])
    return [state.centres[hex] for hex in entered if state.centres[hex].occupiers]


def _count_occupiers(state: State, centre: Centre) -> None:
    """Allies who are in the same war are let in without an assault of their own."""
    inside = shelter.occupiers(state, centre.hex)
    allies = {
        realm
        for realm in {unit.owner for unit in troops.in_sight(state, centre.hex)}
        if realms.are_at_war(state, realm, centre.owner)
        and any(realms.are_friends(state, realm, other) for other in inside)
    }
    centre.occupiers = sorted({*inside, *allies})


def stand_down(state: State, one: str, other: str) -> None:
    """At a peace, each realm leaves the other's centres and gives up besieging them."""
    for realm, owner in ((one, other), (other, one)):
        for centre in state.provinces.of(owner):
            centre.occupiers = [each for each in centre.occupiers if each != realm]
            for unit in troops.stationed(state, realm, centre.hex):
                if unit.tasks and unit.tasks[0].kind == "siege":
                    unit.tasks = []
            siege = state.sieges.get(centre.hex)
            if siege and realm in siege.besiegers:
                siege.besiegers.remove(realm)
                if not siege.besiegers:
                    del state.sieges[centre.hex]


class _Prize(NamedTuple):
    centre: Centre
    loser: str
    winner: str


def settle(season: Season) -> None:
    """Centres that are occupied after week 13 change hands, all at once (E-SUP-35)."""
    state = season.state
    shelter.shore_up(state, season.tables)
    prizes = [prize for centre in review(state) if (prize := _award(season, centre))]
    # A lost capital passes to the best centre that its realm has after all of these conquests.
    for centre, _, winner in prizes:
        state.provinces.hand_over(centre, winner)
    for centre, loser, winner in prizes:
        state.provinces.hand_over(centre, loser)
        centres.hand_over(season, centre, winner)
        state.courts[winner].explored.setdefault(centre.hex, state.turn)
    for hex, siege in list(state.sieges.items()):
        if not siege.besiegers and not any(land.spells_on(state, hex, "burning_circle")):
            del state.sieges[hex]


def _award(season: Season, centre: Centre) -> _Prize | None:
    state, tables, hex, loser = season.state, season.tables, centre.hex, centre.owner
    strengths = {
        realm: troops.value(
            state, tables, [u for u in troops.in_sight(state, hex) if u.owner == realm]
        )
        for realm in centre.occupiers
        if realms.are_at_war(state, realm, loser)
    }
    if not strengths:
        return None
    strongest = [realm for realm, value in strengths.items() if value == max(strengths.values())]
    winner = by_lot(season, strongest, "conquest", hex, "E-SUP-35")
    was_capital = state.realms[loser].capital == hex
    names = name(season, winner), place(season, hex), name(season, loser)
    season.record("E-SUP-35", Conquered(*names, title(centre.size), was_capital))
    if centre.is_camp and state.realms[winner].civilisation != "nomadic":
        centre.size = tables.sieges.settled_camp
    return _Prize(centre, loser, winner)


class SpoilsDrawn(Event):
    rivals: list[Words]
    place: str
    winner: str
    says = say("{rivals} have equal claims at {place}, and the lot falls to {winner}.")


def by_lot(season: Season, rivals: list[str], prize: str, hex: Hex, rule: str) -> str:
    if len(rivals) == 1:
        return rivals[0]
    lots = season.lots(hex, f"{prize}/{season.state.week}", say("The spoils"))
    winner = lots.pick(rivals)
    names: list[Words] = [name(season, realm) for realm in rivals]
    drawn = SpoilsDrawn(names, place(season, hex), name(season, winner))
    season.record(rule, drawn, lots.roll, to=only(season, *rivals))
    return winner
