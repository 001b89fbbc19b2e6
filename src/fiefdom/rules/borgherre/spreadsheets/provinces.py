"""The sheet of provinces."""

from fiefdom.core import limits
from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import (
    Access,
    Choice,
    Column,
    Figure,
    Name,
    Several,
    Sheet,
    Switch,
    mutual,
    one_of,
)
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.spreadsheets.terms import LEVEL, PROVINCE, REGENT, new_id
from fiefdom.rules.borgherre.state import (
    Bridge,
    Castle,
    Conquest,
    Grip,
    Holding,
    HoldingKind,
    Province,
    Rate,
    State,
)
from fiefdom.rules.borgherre.tables import Tables

_TERRAIN = Choice(say("terrain"), lambda _, t: {id: words.terrain_name(id) for id in t.terrain})
_OTHERS = Several(PROVINCE, is_mutual=True)
_NEIGHBOURS = mutual(lambda state, id: state.provinces[id].neighbours)
_RIVERS = mutual(lambda state, id: state.provinces[id].rivers)


def _add(state: State, tables: Tables, name: str, level: int) -> str:
    limits.PROVINCES.check(len(state.provinces) + 1)
    id = new_id(name, state.provinces)
    state.provinces[id] = Province(name, "plains", level)
    return id


def _castle(state: State, id: str) -> Castle:
    return state.provinces[id].castle or Castle(0, 0)


def _set_castle(state: State, id: str, full: int) -> None:
    castle = _castle(state, id)
    castle.level, castle.full = max(0, castle.level + full - castle.full), full
    state.provinces[id].castle = castle if full else None


def _set_damage(state: State, id: str, damage: int) -> None:
    castle = _castle(state, id)
    if damage > castle.full:
        raise Refusal(say("A castle cannot lose more levels than it has."))
    castle.level = castle.full - damage


def _conquest(field: str) -> Access:
    def put(state: State, id: str, value: str | Grip | None) -> None:
        land = state.provinces[id]
        if land.conquest and value:
            setattr(land.conquest, field, value)
        elif field == "by":
            land.conquest = Conquest(value) if value else None
        else:
            raise Refusal(say("Nobody has conquered {province}.", province=land.name))

    return Access(lambda state, id: getattr(state.provinces[id].conquest, field, None), put)


def _ruler(state: State, id: str) -> str:
    """Or whoever occupies it."""
    land = state.provinces[id]
    if not (ruler := realm.governor(state, id) or land.ruler):
        raise Refusal(say("{province} has no ruler.", province=land.name))
    return ruler


def _tax(state: State, id: str) -> Rate | None:
    ruler = realm.governor(state, id) or state.provinces[id].ruler
    return realm.tax_rate(state, ruler, id) if ruler else None


def _set_tax(state: State, id: str, rate: Rate) -> None:
    if rate != _tax(state, id):
        state.realms[_ruler(state, id)].tax[id] = rate


def _bridges(title: Text, kind: Bridge) -> Column:
    def get(state: State, id: str) -> list[str]:
        return [bank for bank, bridge in state.provinces[id].bridges.items() if bridge == kind]

    def put(state: State, id: str, banks: list[str]) -> None:
        lands = state.provinces
        for bank in get(state, id):
            lands[id].bridges.pop(bank)
            lands[bank].bridges.pop(id, None)
        for bank in banks:
            lands[id].bridges[bank] = lands[bank].bridges[id] = kind

    return Column(title, _OTHERS, Access(get, put))


def _rulers_holding(kind: HoldingKind) -> Column:
    """Many referees list these beside the province, and keep no sheet of holdings."""

    def find(state: State, id: str) -> Holding | None:
        wanted = kind, realm.governor(state, id) or state.provinces[id].ruler
        return next((h for h in state.holdings.get(id, ()) if (h.kind, h.owner) == wanted), None)

    def put(state: State, id: str, level: int | None) -> None:
        if held := find(state, id):
            held.level = level or 0
        elif level:
            state.holdings.setdefault(id, []).append(Holding(kind, _ruler(state, id), level))

    level = Access(lambda state, id: getattr(find(state, id), "level", 0), put)
    return Column(words.HOLDINGS[kind], LEVEL, level, waits=True, exported=False)


PROVINCES = Sheet[State, Tables](
    say("Provinces"),
    lambda state: state.provinces,
    [
        Column(
            say("Province"),
            Name(),
            "provinces.*.name",
            also=("Name", "Navn"),
            identifies=True,
            needed=True,
        ),
        Column(say("Ruler"), REGENT, "provinces.*.ruler", optional=True, waits=True),
        Column(say("Level"), LEVEL, "provinces.*.level", needed=True),
        Column(say("Terrain"), _TERRAIN, "provinces.*.terrain"),
        Column(say("Loyalty"), one_of(say("loyalty"), words.LOYALTIES), "provinces.*.loyalty"),
        Column(
            say("Castle"), Figure(0, 100), Access(lambda s, id: _castle(s, id).full, _set_castle)
        ),
        Column(
            say("Castle damage"),
            Figure(0, 100),
            Access(lambda s, id: _castle(s, id).full - _castle(s, id).level, _set_damage),
        ),
        Column(say("Coast"), Switch(), "provinces.*.coastal", also=("Coastal", "Kyst")),
        Column(say("Roads"), Switch(), "provinces.*.roads"),
        Column(say("Conquered by"), REGENT, _conquest("by"), optional=True, waits=True),
        Column(say("Grip"), one_of(say("grip"), words.GRIPS), _conquest("grip"), waits=True),
        Column(say("Contested by"), REGENT, "provinces.*.contested_by", optional=True, waits=True),
        Column(
            say("Tax"),
            one_of(say("tax rate"), words.RATE_WORDS),
            Access(_tax, _set_tax),
            waits=True,
        ),
        Column(say("Neighbours"), _OTHERS, _NEIGHBOURS),
        Column(say("Across a river"), _OTHERS, _RIVERS, also=("Rivers", "Elver")),
        _bridges(say("Wooden bridges"), "wooden_bridge"),
        _bridges(say("Stone bridges"), "stone_bridge"),
        Column(say("Buildings"), Several(Name()), "provinces.*.works"),
        Column(say("Outline"), Name(32_000), "provinces.*.outline"),
        *map(_rulers_holding, words.HOLDINGS),
    ],
    add=_add,
)
