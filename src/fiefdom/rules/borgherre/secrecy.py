"""What each seat may know (B-R-100)."""

from msgspec import structs

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE, Viewer
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.state import Holding, Levy, Province, Realm, State, Unit, View
from fiefdom.rules.borgherre.tables import Tables


def view(state: State, tables: Tables, seat: Viewer) -> View:
    kinds, customs = list(tables.units), list(tables.custom_actions)
    whole = View(*structs.astuple(state), seat=seat, unit_kinds=kinds, custom_actions=customs)
    if seat == REFEREE:
        return whole
    if tables.options.open_table:
        return structs.replace(whole, waived=[])
    friends = {seat, *realm.allies(state, seat)} if seat else set()
    in_sight = {unit.province for unit in state.units.values() if unit.owner in friends}
    provinces = dict(state.provinces)
    for id, land in state.provinces.items():
        if (land.conquest.by if land.conquest else land.ruler) in friends:
            in_sight.add(id)
        if land.levies or land.standoff:
            provinces[id] = _province(state, land, seat, id in in_sight)
    return structs.replace(
        whole,
        realms={seat: state.realms[seat]} if seat in state.realms else {},
        provinces=provinces,
        holdings=_holdings(state, seat),
        units={
            id: _own(unit) if unit.owner == seat else _from_afar(unit)
            for id, unit in state.units.items()
            if unit.province in in_sight
        },
        ley_lines=[line for line in state.ley_lines if line.owner == seat],
        projects=[project for project in state.projects if project.owner == seat],
        loans=[loan for loan in state.loans if seat and seat in (loan.borrower, loan.lender)],
        treaties=[treaty for treaty in state.treaties if seat in treaty.parties],
        spells=[sign for spell in state.spells if (sign := spell.seen_by(seat))],
        shifts=[shift for shift in state.shifts if shift.by == seat],
        plots=[plot for plot in state.plots if plot.spy == seat],
        ownerless_raised=0,
        waived=[],
    )


def _province(state: State, land: Province, seat: Viewer, in_sight: bool) -> Province:
    """That levies are out shows in the level. How many, and who they are, does not."""
    levies = [
        levy if any(state.units[id].owner == seat for id in levy.units) else Levy([])
        for levy in land.levies
    ]
    return structs.replace(land, levies=levies, standoff=land.standoff and in_sight)


def _holdings(state: State, seat: Viewer) -> dict[str, list[Holding]]:
    """All but the sources of others."""
    seen = dict(state.holdings)
    for id, holdings in state.holdings.items():
        for held in holdings:
            if held.kind == "source" and held.owner != seat:
                seen[id] = [other for other in seen[id] if other is not held]
        if not seen[id]:
            del seen[id]
    return seen


def _own(unit: Unit) -> Unit:
    """Its owner knows that it is compelled, but not by whom."""
    return structs.replace(unit, compelled_by=unit.owner) if unit.compelled_by else unit


def _from_afar(unit: Unit) -> Unit:
    return structs.replace(
        unit, came_from=None, goal=None, pace=0, compelled_by=None, blessed=False
    )


def assume(seen: View) -> State:
    """A state in which others have no gold, no sources, and no troops but those in sight."""
    state = codec.copy(State(*(getattr(seen, field) for field in State.__struct_fields__)))
    for id in state.regents:
        state.realms.setdefault(id, Realm(location=next(iter(state.provinces))))
    return state
