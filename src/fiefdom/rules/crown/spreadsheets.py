"""The court, its lands and its troops as spreadsheets."""

from collections.abc import Collection
from fractions import Fraction
from typing import get_args

from fiefdom.core import limits
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.sheets import (
    Access,
    Binder,
    Choice,
    Column,
    Figure,
    Name,
    Several,
    Sheet,
    Switch,
    mutual,
    names_of,
    one_of,
)
from fiefdom.core.text import Text, say
from fiefdom.rules.crown import state as game
from fiefdom.rules.crown.naming import claim, names_in_use, player_id
from fiefdom.rules.crown.state import State
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.troops import usual_name

_PLAYER = Choice(say("player or power"), lambda state, _: names_of(state.players))
_PROVINCE = Choice(say("province"), lambda state, _: names_of(state.provinces))
_KINGDOM = Choice(say("kingdom"), lambda state, _: names_of(state.kingdoms))
_SIGNED = Figure(-limits.NUMBER.most)
_LONG_NAME = Name(2 * limits.NAME_LETTERS.most)  # the game names some things after their owners

_Sheet = Sheet[State, Tables]


def _words(what: Text, words: object) -> Choice:
    return one_of(what, {word: word for word in get_args(words)})


def _name(title: Text, path: str, kind: Name, *, needed: bool = True) -> Column:
    return Column(title, kind, path, also=("Name", "Navn"), identifies=True, needed=needed)


def _claim(state: State, name: str, id: str) -> str:
    kinds = state.players, state.provinces, state.sites, state.units
    return claim(name, id, {name_key(id)} if any(id in things for things in kinds) else set())


def _first(things: Collection[str], what: Text) -> str:
    if not things:
        raise Refusal(say("The sheets list no {what}.", what=what))
    return next(iter(things))


def _add_province(state: State, tables: Tables, name: str) -> str:
    limits.PROVINCES.check(len(state.provinces) + 1)
    state.provinces[id := _claim(state, name, slug(name))] = game.Province(name)
    return id


def _add_player(state: State, tables: Tables, name: str) -> str:
    id = _claim(state, name, player_id(name))
    state.players[id] = game.Player(name, _first(state.provinces, say("province")), None)
    state.treasuries[id] = game.Treasury()
    return id


def _crown_of(state: State, player: str) -> str | None:
    return next((id for id, kingdom in state.kingdoms.items() if kingdom.king == player), None)


def _usual_rank(state: State, tables: Tables, id: str) -> game.Rank:
    if _crown_of(state, id):
        return "noble"
    return "independent" if state.players[id].is_power else "commoner"


def _usual_kingdom(state: State, tables: Tables, id: str) -> str | None:
    is_subject = state.players[id].rank != "independent"
    return _crown_of(state, id) or (next(iter(state.kingdoms), None) if is_subject else None)


def _usual_home(state: State, tables: Tables, id: str) -> str:
    player = state.players[id]
    return state.kingdoms[player.kingdom].capital if player.kingdom else player.home


def _add_kingdom(state: State, tables: Tables, name: str) -> str:
    """Its king is the first player who has no crown, and its capital the first province."""
    uncrowned = [id for id in state.players if not _crown_of(state, id)]
    king = _first(uncrowned, say("player who could be its king"))
    id = claim(name, slug(name), set(map(name_key, state.kingdoms)))
    state.kingdoms[id] = game.Kingdom(name, king, next(iter(state.provinces)))
    return id


def _one_kingdom(state: State, tables: Tables, hexes: Collection[str]) -> Text:
    kingdom = state.kingdoms[_add_kingdom(state, tables, "Aldermark")]
    return say(
        "No kingdoms are listed, so {king} is king of {kingdom}.",
        king=state.players[kingdom.king].name,
        kingdom=kingdom.name,
    )


def _add_land(state: State, tables: Tables, province: str, owner: str, n: int) -> tuple[str, str]:
    state.provinces[province].parcels[owner] = n
    return province, owner


def _add_site(state: State, tables: Tables, name: str, kind: game.SiteKind, owner: str) -> str:
    id, parcels = _claim(state, name, slug(name)), int(kind != "revenue")
    state.sites[id] = game.Site(name, kind, None, owner, Fraction(0), parcels, owner)
    return id


def _usual_site(state: State, tables: Tables, id: str) -> str | None:
    site = state.sites[id]
    return state.players[site.owner].home if site.parcels else None


def _add_unit(state: State, tables: Tables, name: str | None, owner: str) -> str:
    name = name or usual_name(state, owner, "regiment", names_in_use(state))
    id = _claim(state, name, slug(name))
    state.units[id] = game.Unit(name, owner, state.players[owner].home)
    return id


def _set_kind(state: State, id: str, kind: game.UnitKind) -> None:
    unit = state.units[id]
    unit.kind = kind
    state.players[unit.owner].had_free_guard |= kind == "guard"


_CAMPAIGN = _Sheet(
    say("Campaign"),
    lambda state: [()],
    [Column(say("Year"), Figure(0, 1_000_000), "year", at_start=True)],
)
_PROVINCES = _Sheet(
    say("Provinces"),
    lambda state: state.provinces,
    [
        _name(say("Province"), "provinces.*.name", Name()),
        Column(say("Fortress"), Figure(), "provinces.*.fortress", also=("Festning",)),
        Column(say("Distant"), Switch(), "provinces.*.distant"),
        Column(
            say("Neighbours"),
            Several(_PROVINCE, is_mutual=True),
            mutual(lambda state, id: state.provinces[id].neighbours),
        ),
    ],
    add=_add_province,
    limit=limits.PROVINCES,
)
_PLAYERS = _Sheet(
    say("Players"),
    lambda state: state.players,
    [
        _name(say("Player"), "players.*.name", Name()),
        Column(say("Rank"), _words(say("rank"), game.Rank), "players.*.rank", usual=_usual_rank),
        Column(
            say("Kingdom"),
            _KINGDOM,
            "players.*.kingdom",
            optional=True,
            waits=True,
            usual=_usual_kingdom,
        ),
        Column(say("Home"), _PROVINCE, "players.*.home", usual=_usual_home),
        Column(
            say("Ducats"),
            Figure(),
            "treasuries.*.ducats",
            also=("Treasury", "Gold", "Dukater"),
            usual=lambda state, tables, id: tables.start.ducats if _crown_of(state, id) else 0,
        ),
        Column(say("Debt"), Figure(), "treasuries.*.debt", also=("Gjeld",)),
        Column(say("Favour"), _SIGNED, "players.*.favour", also=("Favor",)),
        Column(say("Non-player"), Switch(), "players.*.is_power", also=("Power",)),
    ],
    add=_add_player,
)
_KINGDOMS = _Sheet(
    say("Kingdoms"),
    lambda state: state.kingdoms,
    [
        _name(say("Kingdom"), "kingdoms.*.name", _LONG_NAME),
        Column(say("King"), _PLAYER, "kingdoms.*.king"),
        Column(say("Capital"), _PROVINCE, "kingdoms.*.capital"),
        Column(say("King's share"), Figure(0, 1, is_whole=False), "kingdoms.*.share"),
    ],
    add=_add_kingdom,
    stand_in=_one_kingdom,
)
_LAND = _Sheet(
    say("Land"),
    lambda state: [(id, owner) for id, land in state.provinces.items() for owner in land.parcels],
    [
        Column(say("Province"), _PROVINCE, Access(lambda _, k: k[0]), identifies=True, needed=True),
        Column(say("Owner"), _PLAYER, Access(lambda _, k: k[1]), identifies=True, needed=True),
        Column(say("Parcels"), Figure(), "provinces.*.parcels.*", needed=True),
    ],
    also=("Parcels",),
    add=_add_land,
    remove=lambda state, key: state.provinces[key[0]].parcels.pop(key[1]),
)
_STRUCTURES = _Sheet(
    say("Structures"),
    lambda state: state.sites,
    [
        _name(say("Structure"), "sites.*.name", _LONG_NAME),
        Column(say("Kind"), _words(say("kind"), game.SiteKind), "sites.*.kind", needed=True),
        Column(say("Owner"), _PLAYER, "sites.*.owner", needed=True),
        Column(say("Province"), _PROVINCE, "sites.*.province", optional=True, usual=_usual_site),
        Column(say("Revenue"), Figure(is_whole=False), "sites.*.revenue", also=("Inntekt",)),
        Column(say("Parcels"), Figure(), "sites.*.parcels"),
        Column(say("Landlord"), _PLAYER, "sites.*.landlord"),
    ],
    also=("Towns", "Holdings"),
    add=_add_site,
    remove=lambda state, id: state.sites.pop(id),
)
_UNITS = _Sheet(
    say("Units"),
    lambda state: state.units,
    [
        _name(say("Unit"), "units.*.name", _LONG_NAME, needed=False),
        Column(say("Owner"), _PLAYER, "units.*.owner", needed=True),
        Column(
            say("Kind"),
            _words(say("kind of unit"), game.UnitKind),
            Access(lambda state, id: state.units[id].kind, _set_kind),
        ),
        Column(
            say("Province"),
            _PROVINCE,
            "units.*.province",
            usual=lambda state, _, id: state.players[state.units[id].owner].home,
        ),
        Column(say("Strength"), Figure(1), "units.*.strength"),
        Column(say("Upkeep"), Figure(), "units.*.upkeep", optional=True),
        Column(say("Far afield"), Switch(), "units.*.far_afield"),
    ],
    add=_add_unit,
    remove=lambda state, id: state.units.pop(id),
    has_twins=True,
)

BINDER = Binder[State, Tables](
    (_CAMPAIGN, _PROVINCES, _PLAYERS, _KINGDOMS, _LAND, _STRUCTURES, _UNITS), lambda _: State()
)
