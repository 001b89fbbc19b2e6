"""War and pacts.

A pact needs both regents in the same season, so it is judged from what both can see, and the two
talk only in seasons that follow from their names.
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
from fiefdom.rules.eden.terms import WINTER

_NEAREST = 4


def are_opposed(one: Realm, other: Realm) -> bool:
    return {one.alignment, other.alignment} == {"good", "evil"}


def _is_time_to_talk(state: State, one: str, other: str) -> bool:
    return (crc32(" ".join(sorted((one, other))).encode()) + state.turn) % HABITS.parleys == 0


# Pacts


def negotiate(desk: Desk) -> None:
    state, id = desk.state, desk.id
    for foe in sorted(desk.realm.wars):
        if _is_war_spent(state, id, foe):
            desk.give(OfferPeace(realm=foe, quote=desk.quote("peace", foe)))
    for other in customers(desk):
        if _is_time_to_talk(state, id, other):
            desk.give(OfferTreaty(realm=other, quote=desk.quote("treaty", other)))
    for other in desk.horizon.neighbours:
        if _is_time_to_talk(state, id, other) and _would_ally(state, id, other):
            desk.give(OfferAlliance(realm=other, quote=desk.quote("alliance", other)))


def _is_war_spent(state: State, one: str, other: str) -> bool:
    """Neither gives up a siege, unless the war has gone on very long."""
    length = state.turn - state.realms[one].wars[other]
    is_pressed = any(
        besieger in state.sieges[centre.hex].besiegers
        for besieger, owner in ((one, other), (other, one))
        for centre in state.provinces.of(owner)
        if centre.hex in state.sieges
    )
    return length >= (HABITS.longest_war if is_pressed else HABITS.shortest_war)


def customers(desk: Desk) -> list[str]:
    """The neighbours with which it would trade, given a road or ports."""
    return [id for id in desk.horizon.neighbours if _would_trade(desk.state, desk.id, id)]


def _would_trade(state: State, one: str, other: str) -> bool:
    pair = state.realms[one], state.realms[other]
    has_room = all(len(realm.treaties) < HABITS.treaties for realm in pair)
    is_new = other not in pair[0].treaties and other not in pair[0].wars
    return has_room and is_new and not are_opposed(*pair)


def _would_ally(state: State, one: str, other: str) -> bool:
    """Against a common enemy, or after long trade between like minds. Each takes one ally."""
    us, them = state.realms[one], state.realms[other]
    if us.allies or them.allies or other in us.wars or are_opposed(us, them):
        return False
    traded = state.turn - us.treaties.get(other, state.turn)
    are_close = traded >= HABITS.courtship and us.alignment == them.alignment
    return are_close or not us.wars.keys().isdisjoint(them.wars)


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
    elif wait <= 0 and state.season != WINTER and campaign.is_within_reach(desk, prey):
        desk.give(DeclareWar(prey, quote=desk.quote("war", prey)))
    return prey


def _weaklings(desk: Desk) -> Iterator[str]:
    """Those that it could beat: first its opposites, last its trading partners."""
    state, daring = desk.state, desk.temperament.daring
    if daring is None:
        return
    own = strength.of(columns.fighters(desk.army), desk.tables)

    def reluctance(id: str) -> tuple[bool, bool, int]:
        distance = land.distance(state, desk.capital, state.realms[id].capital or "")
        return id in desk.realm.treaties, not are_opposed(desk.realm, state.realms[id]), distance

    for id in sorted(desk.horizon.neighbours[:_NEAREST], key=reluctance):
        seat = state.centres[state.realms[id].capital or ""]
        is_weak = own > daring * strength.of_defenders(state, desk.tables, desk.id, seat)
        if is_weak and not realms.are_friends(state, desk.id, id):
            yield id
