"""War and pacts.

A pact needs both regents in the same season, so it is judged from what both can see, and the two
deal only in seasons that follow from their names. That also keeps two realms from falling on a
third at once.
"""

from collections.abc import Iterator
from zlib import crc32

from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.diplomacy.offers import OfferAlliance, OfferPeace, OfferTreaty
from fiefdom.rules.eden.diplomacy.war import DeclareWar
from fiefdom.rules.eden.espionage.missions import Spy
from fiefdom.rules.eden.state import Realm, State
from fiefdom.rules.eden.steward import campaign, columns, strength
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk


def _are_opposed(one: Realm, other: Realm) -> bool:
    return {one.alignment, other.alignment} == {"good", "evil"}


def _is_their_season(state: State, one: str, other: str) -> bool:
    return (crc32(" ".join(sorted((one, other))).encode()) + state.turn) % HABITS.parleys == 0


# Pacts


def negotiate(desk: Desk) -> None:
    """It also answers last season's offers, in the hope that they are made again."""
    state, id, overtures = desk.state, desk.id, desk.court.overtures
    for foe in sorted(desk.realm.wars):
        is_welcome = ("peace", foe) in overtures and not _besieges(state, id, foe)
        if is_welcome or (_is_war_spent(state, id, foe) and _is_their_season(state, id, foe)):
            desk.give(OfferPeace(realm=foe, quote=desk.quote("peace", foe)))
    for other in dict.fromkeys([*(other for _, other in overtures), *desk.neighbours]):
        if other not in state.realms:
            continue
        is_time = _is_their_season(state, id, other)
        if (is_time or ("treaty", other) in overtures) and _would_trade(state, id, other):
            desk.give(OfferTreaty(realm=other, quote=desk.quote("treaty", other)))
        is_keen = ("alliance", other) in overtures or (is_time and _are_close(state, id, other))
        if is_keen and _could_ally(state, id, other):
            desk.give(OfferAlliance(realm=other, quote=desk.quote("alliance", other)))


def _besieges(state: State, realm: str, owner: str) -> bool:
    sieges = (state.sieges.get(centre.hex) for centre in state.provinces.of(owner))
    return any(siege and realm in siege.besiegers for siege in sieges)


def _is_war_spent(state: State, one: str, other: str) -> bool:
    """Neither gives up a siege, unless the war has gone on very long."""
    length = state.turn - state.realms[one].wars[other]
    is_pressed = _besieges(state, one, other) or _besieges(state, other, one)
    return length >= (HABITS.longest_war if is_pressed else HABITS.shortest_war)


def customers(desk: Desk) -> list[str]:
    """The neighbours with which it would trade, given a road or ports."""
    return [id for id in desk.neighbours if _would_trade(desk.state, desk.id, id)]


def _would_trade(state: State, one: str, other: str) -> bool:
    us, them = state.realms[one], state.realms[other]
    has_room = len(us.treaties) < HABITS.treaties and len(them.treaties) < HABITS.treaties
    return has_room and not (other in us.treaties or other in us.wars or _are_opposed(us, them))


def _could_ally(state: State, one: str, other: str) -> bool:
    """Each takes one ally."""
    us, them = state.realms[one], state.realms[other]
    return not (us.allies or them.allies or other in us.wars or _are_opposed(us, them))


def _are_close(state: State, one: str, other: str) -> bool:
    """By a common enemy, or by long trade between like minds."""
    us, them = state.realms[one], state.realms[other]
    traded = state.turn - us.treaties.get(other, state.turn)
    are_alike = traded >= HABITS.courtship and us.alignment == them.alignment
    return are_alike or not us.wars.keys().isdisjoint(them.wars)


# War


def pick_a_quarrel(desk: Desk) -> str | None:
    """Spies on the likeliest prey, and declares war if the report is good. It returns the prey."""
    state = desk.state
    last = desk.court.dates.get("war_bonus", HABITS.first_war - HABITS.between_wars)
    wait = last + HABITS.between_wars - state.turn
    if desk.realm.wars or wait > 1 or not (prey := next(_weaklings(desk), None)):
        return None
    seat = state.realms[prey].capital or ""
    if not strength.report_on(state, desk.id, seat):
        if desk.spare >= desk.tables.espionage.spy_price:
            desk.give(Spy(seat))
    elif not campaign.is_within_reach(desk, prey):
        campaign.prepare(desk, [prey])
    elif wait <= 0 and _is_their_season(state, desk.id, prey):
        desk.give(DeclareWar(prey, quote=desk.quote("war", prey)))
    return prey


def stand_by_allies(desk: Desk) -> None:
    """Joins an ally's war while it is young, against a realm that the army can reach."""
    state = desk.state
    if desk.realm.wars or not desk.temperament.attacks:
        return
    for ally in desk.realm.allies:
        for foe, since in sorted(state.realms[ally].wars.items()):
            is_young = state.turn - since < HABITS.shortest_war
            is_open = foe in desk.neighbours and not realms.are_friends(state, desk.id, foe)
            if is_young and is_open and campaign.is_within_reach(desk, foe):
                desk.give(DeclareWar(foe, quote=desk.quote("war", foe)))
                return


def _weaklings(desk: Desk) -> Iterator[str]:
    """Those that it could beat: first its opposites, last its trading partners."""
    state, daring = desk.state, desk.temperament.daring
    if daring is None:
        return
    own = strength.of(columns.fighters(desk.army), desk.tables)

    def reluctance(id: str) -> tuple[bool, bool, int]:
        distance = land.distance(state, desk.capital, state.realms[id].capital or "")
        return id in desk.realm.treaties, not _are_opposed(desk.realm, state.realms[id]), distance

    for id in sorted(desk.neighbours[: HABITS.rivals], key=reluctance):
        is_open = _is_fair_game(state, id) and not realms.are_friends(state, desk.id, id)
        if is_open and own > daring * strength.of_army(state, desk.tables, desk.id, id):
            yield id


def _is_fair_game(state: State, id: str) -> bool:
    """It spares a newcomer, and keeps out of others' wars, where it would have to fight both."""
    founded = min(centre.founded for centre in state.provinces.of(id))
    is_new = founded > 1 and state.turn - founded < HABITS.grace
    return not (is_new or state.realms[id].wars)
