"""What must hold of any position, however it came about."""

from collections.abc import Container, Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.orders.phrasing import named_in
from fiefdom.core.text import Text, say
from fiefdom.rules.crown.state import State
from fiefdom.rules.crown.tables import Tables

_Link = tuple[str, str | None, Container[str]]


def faults(state: State, tables: Tables) -> list[Text]:
    dangling = [
        say('{place} names "{id}", which does not exist.', place=place, id=id)
        for place, id, known in _links(state)
        if id is not None and id not in known
    ]
    return dangling or [*_bad_names(state), *_broken_rules(state)]


def _links(state: State) -> Iterator[_Link]:
    players, provinces = state.players, state.provinces
    for id, kingdom in state.kingdoms.items():
        yield f"kingdoms.{id}.capital", kingdom.capital, provinces
        yield from ((f"kingdoms.{id}", p, players) for p in (kingdom.king, *kingdom.shares))
    for id, player in players.items():
        yield f"players.{id}.home", player.home, provinces
        yield f"players.{id}.kingdom", player.kingdom, state.kingdoms
    for id, province in provinces.items():
        yield from ((f"provinces.{id}.neighbours", n, provinces) for n in province.neighbours)
        spared = (p for modifier in province.modifiers for p in modifier.sparing)
        yield from ((f"provinces.{id}", p, players) for p in (*province.parcels, *spared))
    for id, site in state.sites.items():
        yield f"sites.{id}.province", site.province, provinces
        yield from ((f"sites.{id}", p, players) for p in (site.owner, site.landlord))
    for id, unit in state.units.items():
        yield f"units.{id}.owner", unit.owner, players
        yield f"units.{id}.province", unit.province, provinces
    for muster in state.musters:
        yield from (("musters", muster.owner, players), ("musters", muster.province, provinces))
    yield from (("treasuries", id, players) for id in state.treasuries)
    for alliance in state.alliances:
        yield from (("alliances", p, players) for p in (alliance.proposer, alliance.invited))
    places: dict[str, Container[str]] = {"province": provinces, "site": state.sites}
    for offer in state.offers:
        yield from (("offers", p, players) for p in (offer.by, offer.to))
        named = (pair for good in (*offer.gives, *offer.asks) for pair in named_in(good))
        yield from (("offers", id, places[kind]) for kind, id in named if kind in places)
    for id, policy in state.policies.items():
        yield "policies", None if id == REFEREE else id, players
        yield f"policies.{id}.backs", policy.backs, players


def _bad_names(state: State) -> Iterator[Text]:
    for things in (state.kingdoms, state.players, state.provinces, state.sites, state.units):
        seen = set()
        for id, thing in things.items():
            if id != slug(id) or id in ("", REFEREE):
                yield say('"{id}" cannot be an id: use small letters, digits and hyphens.', id=id)
            key = name_key(thing.name)
            if not key or key in seen or thing.name != tidy(thing.name):
                yield say("The name of {id} is empty, in use twice or not plain text.", id=id)
            seen.add(key)


def _broken_rules(state: State) -> Iterator[Text]:
    if not state.kingdoms:
        yield say("There must be a kingdom.")
    for id, kingdom in state.kingdoms.items():
        king = state.players[kingdom.king]
        if (king.kingdom, king.rank) != (id, "noble"):
            yield say('The king of {id} must have the rank "noble" and that kingdom.', id=id)
        if not all(0 <= share <= 1 for share in (kingdom.share, *kingdom.shares.values())):
            yield say("The king's share in {id} must lie between 0 and 1.", id=id)
    for id, player in state.players.items():
        if id not in state.treasuries:
            yield say("{id} has no treasury.", id=id)
        if player.kingdom is None and player.rank != "independent":
            yield say("{id} has no kingdom, and so must be independent.", id=id)
    for id, province in state.provinces.items():
        for other in province.neighbours:
            if other == id:
                yield say("{id} cannot border itself.", id=id)
            elif id not in state.provinces[other].neighbours:
                yield say(
                    "The border of {id} and {other} must be listed by both.", id=id, other=other
                )
    pairs = [frozenset((a.proposer, a.invited)) for a in state.alliances]
    if len({pair for pair in pairs if len(pair) == 2}) < len(pairs):
        yield say("An alliance joins two different players, and is listed once.")
    for id, site in state.sites.items():
        least, most = {"town": (1, site.parcels), "revenue": (0, 0)}.get(site.kind, (1, 1))
        if site.revenue < 0:
            yield say("The revenue of {id} cannot be negative.", id=id)
        if not least <= site.parcels <= most or (site.parcels and site.province is None):
            yield say(
                "{id}: a town covers one parcel or more of a province, a market or port one, "
                "and other revenue none.",
                id=id,
            )
