"""The sheets of regents and of what they own."""

from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import Access, Choice, Column, Figure, Name, Several, Sheet, Switch, one_of
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.rituals.lore import RITUALS
from fiefdom.rules.borgherre.spreadsheets.terms import HOLDING, LEVEL, PROVINCE, REGENT, new_id
from fiefdom.rules.borgherre.state import (
    OUTLAWS,
    REBELS,
    Holding,
    HoldingKind,
    Lieutenant,
    Realm,
    Regent,
    Route,
    State,
)
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.troops import enlist

_Sheet = Sheet[State, Tables]
_Place = tuple[str, int]


def _sides(state: State, tables: Tables) -> dict[str, Words]:
    return {id: words.owner_name(state, id) for id in (*state.regents, REBELS, OUTLAWS)}


_SIDE = Choice(say("regent"), _sides)
_KIND = Choice(say("kind of unit"), lambda _, t: {id: words.kind_name(id) for id in t.units})
_RITUAL = one_of(say("ritual"), RITUALS)
_SKILL = Figure(-100, 1000)


def _add_regent(state: State, tables: Tables, name: str) -> str:
    if not state.provinces:
        raise Refusal(say("The sheets list no province."))
    id = new_id(name, state.regents)
    state.regents[id] = Regent(name, 5, ["law"])
    state.realms[id] = Realm(next(iter(state.provinces)))
    state.order.append(id)
    return id


def _home(state: State, tables: Tables, id: str) -> str:
    """His first province or, failing that, where his first holding lies."""
    ruled = (at for at, land in state.provinces.items() if land.ruler == id)
    held = (at for at, here in state.holdings.items() if any(h.owner == id for h in here))
    return next(ruled, None) or next(held, state.realms[id].location)


def _set_main(state: State, id: str, main: list[HoldingKind]) -> None:
    if not main:
        raise Refusal(say("It cannot be cleared."))
    state.regents[id].main = list(main)


def _set_lieutenants(state: State, id: str, names: list[str]) -> None:
    posts = {each.name: each.province for each in state.realms[id].lieutenants}
    state.realms[id].lieutenants = [Lieutenant(name, posts.get(name)) for name in names]


def _add_holding(
    state: State, tables: Tables, province: str, kind: HoldingKind, owner: str
) -> _Place:
    held = state.holdings.setdefault(province, [])
    held.append(Holding(kind, owner))
    return province, len(held) - 1


def _remove_holding(state: State, place: _Place) -> None:
    province, at = place
    del state.holdings[province][at]
    if not state.holdings[province]:
        del state.holdings[province]


def _add_unit(state: State, tables: Tables, owner: str, number: int | None, kind: str) -> str:
    secrets = state.realms.get(owner)
    if f"{owner}-{number}" in state.units:
        raise Refusal(say("Two of its units have the number {n}.", n=str(number)))
    id = enlist(state, owner, kind, next(iter(state.provinces), ""))
    if number is None:
        return id
    unit = state.units.pop(id)
    raised, unit.number = max(number, unit.number - 1), number
    if secrets:
        secrets.units_raised = raised
    else:
        state.ownerless_raised = raised
    state.units[f"{owner}-{number}"] = unit
    return f"{owner}-{number}"


def _post(state: State, tables: Tables, id: str) -> str:
    if not (secrets := state.realms.get(state.units[id].owner)):
        raise Refusal(say("Units that obey no regent need a province."))
    return secrets.location


def _remove_unit(state: State, id: str) -> None:
    """A province has its level back when the last of a levy is struck out."""
    del state.units[id]
    for spell in state.spells:
        spell.units = [unit for unit in spell.units if unit != id]
    for land in state.provinces.values():
        for levy in land.levies:
            levy.units = [unit for unit in levy.units if unit != id]
        land.levies = [levy for levy in land.levies if levy.units]


def _set_unit_name(state: State, id: str, name: str | None) -> None:
    state.units[id].name = name or ""


def _add_route(state: State, tables: Tables, owner: str, origin: str, end: str | None) -> int:
    state.routes.append(Route(owner, origin, end, owner if end else None))
    return len(state.routes) - 1


REGENTS = _Sheet(
    say("Regents"),
    lambda state: state.regents,
    [
        Column(
            say("Regent"),
            Name(),
            "regents.*.name",
            also=("Name", "Navn", "Realm", "Player"),
            identifies=True,
            needed=True,
        ),
        Column(say("Level"), Figure(1, 1000), "regents.*.level"),
        Column(
            say("Main holdings"),
            Several(HOLDING, most=2),
            Access(lambda state, id: state.regents[id].main, _set_main),
        ),
        Column(say("GB"), Figure(), "realms.*.gb", also=("Gold bars", "Treasury")),
        Column(say("RP"), Figure(), "realms.*.rp", also=("Regent points",)),
        Column(say("GP"), Figure(), "realms.*.gp"),
        Column(say("Arrears"), Figure(), "realms.*.arrears"),
        Column(say("Location"), PROVINCE, "realms.*.location", also=("Home",), usual=_home),
        Column(say("Arcana"), _SKILL, "realms.*.arcana"),
        Column(say("Religion"), _SKILL, "realms.*.religion"),
        Column(
            say("Ritual casting"),
            Switch(),
            "realms.*.ritual_casting",
            usual=lambda state, _, id: bool(state.realms[id].rituals),
        ),
        Column(say("Rituals"), Several(_RITUAL), "realms.*.rituals", also=("Ritualer",)),
        Column(
            say("Lieutenants"),
            Several(Name()),
            Access(
                lambda s, id: [each.name for each in s.realms[id].lieutenants], _set_lieutenants
            ),
        ),
        Column(say("Non-player"), Switch(), "regents.*.is_npc"),
    ],
    add=_add_regent,
)
HOLDINGS = _Sheet(
    say("Holdings"),
    lambda state: [(id, at) for id, held in state.holdings.items() for at in range(len(held))],
    [
        Column(say("Province"), PROVINCE, Access(lambda _, k: k[0]), identifies=True, needed=True),
        Column(
            say("Kind"),
            HOLDING,
            "holdings.*.*.kind",
            also=("Holding", "Bygg"),
            identifies=True,
            needed=True,
        ),
        Column(say("Owner"), REGENT, "holdings.*.*.owner", identifies=True, needed=True),
        Column(say("Level"), LEVEL, "holdings.*.*.level"),
        Column(say("Walls"), Figure(), "holdings.*.*.fortified", also=("Fortified",)),
        Column(say("Contested by"), REGENT, "holdings.*.*.contested_by", optional=True),
    ],
    add=_add_holding,
    remove=_remove_holding,
)
UNITS = _Sheet(
    say("Units"),
    lambda state: state.units,
    [
        Column(say("Owner"), _SIDE, "units.*.owner", identifies=True, needed=True),
        Column(say("Unit number"), Figure(1), "units.*.number", also=("No", "Nr"), identifies=True),
        Column(say("Kind"), _KIND, "units.*.kind", also=("Unit", "Enhet"), needed=True),
        Column(
            say("Name"),
            Name(),
            Access(lambda state, id: state.units[id].name or None, _set_unit_name),
            optional=True,
        ),
        Column(say("Province"), PROVINCE, "units.*.province", usual=_post),
        Column(say("Hits"), Figure(), "units.*.hits", also=("Treff",)),
        Column(say("Garrison"), Switch(), "units.*.garrison"),
        Column(say("Looting"), Switch(), "units.*.looting"),
    ],
    add=_add_unit,
    remove=_remove_unit,
    has_twins=True,
)
ROUTES = _Sheet(
    say("Trade routes"),
    lambda state: range(len(state.routes)),
    [
        Column(say("Owner"), REGENT, "routes.*.owner", identifies=True, needed=True),
        Column(say("Origin"), PROVINCE, "routes.*.origin", identifies=True, needed=True),
        Column(say("Destination"), PROVINCE, "routes.*.end", identifies=True, optional=True),
        Column(say("Partner"), REGENT, "routes.*.partner", optional=True),
    ],
    also=("Routes", "Handelsruter"),
    add=_add_route,
    remove=lambda state, at: state.routes.pop(at),
    has_twins=True,
)
