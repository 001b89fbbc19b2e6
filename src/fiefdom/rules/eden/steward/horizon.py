"""The part of the world in which a realm takes an interest."""

from msgspec import structs

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land
from fiefdom.rules.eden.state import State, View
from fiefdom.rules.eden.steward.character import HABITS


def neighbours(state: State, id: str) -> list[str]:
    """The realms whose capitals are near its own, the nearest first. Each lists it in return."""
    home = state.realms[id].capital
    near = sorted(
        (distance, other)
        for other, realm in state.realms.items()
        if home and realm.capital and other != id
        if (distance := land.distance(state, home, realm.capital)) <= HABITS.horizon
    )
    return [other for _, other in near]


def borders(state: State, id: str) -> list[Hex]:
    """The land with no centre that touches the realm's provinces."""
    beside = {hex for centre in state.provinces.of(id) for hex in land.around(state, centre.hex)}
    return sorted(h for h in beside if h not in state.centres and not land.is_ocean(state, h))


def narrowed(view: View, id: str, neighbours: list[str]) -> View:
    """Without the pieces of distant realms, so that a large world costs no more to ponder."""
    realm, court = view.realms[id], view.courts[id]
    own = [centre.hex for centre in view.centres.values() if centre.owner == id]
    near = {*own, *court.explored, *(unit.hex for unit in view.units.values() if unit.owner == id)}
    near |= {beside for hex in own for beside in land.around(view, hex)}
    known = {id, *neighbours, *realm.allies, *realm.treaties, *realm.wars}
    known |= {suitor for _, suitor in court.overtures}
    known |= {partner for foe in realm.wars for partner in view.realms[foe].treaties}
    known |= {view.centres[hex].owner for hex in near if hex in view.centres}
    return structs.replace(
        view,
        centres={hex: centre for hex, centre in view.centres.items() if centre.owner in known},
        courts={id: court},
        works={hex: view.works[hex] for hex in own},
        units={key: unit for key, unit in view.units.items() if unit.hex in near},
        herold=None,
    )
