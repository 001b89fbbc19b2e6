"""New players and their realms, at the start or in mid-campaign (E-SUP-06)."""

from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import ClassVar

from fiefdom.core import limits
from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.dice import Roll
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.council import Season, funds, name, notes, only, place
from fiefdom.rules.eden.deeds import Deed, Phase, afterwards
from fiefdom.rules.eden.phrases import Place, Race, RealmId, TerrainId, Title
from fiefdom.rules.eden.state import Court, Realm
from fiefdom.rules.eden.terms import WILD, Alignment, Civilisation, Government, title
from fiefdom.rules.eden.tidings import RealmFounded
from fiefdom.rules.eden.world import reading, sites, start
from fiefdom.rules.eden.world.names import centre_name
from fiefdom.rules.eden.world.rivers import Watershed

_CHOICES = (
    "[under|government {government}] [government] [aligned|alignment {alignment}] [on {terrain}] "
    "[with its capital] [at|in {hex}] [capital|named|called {capital}]"
)


class PlayerAdmitted(Event):
    realm: str
    says = say("{realm} joins the game, and has a realm to found.")


class RealmEndowed(Event):
    """With `denied`, the realm lost the draw for the site that it asked for."""

    realm: str
    capital: str
    bank: int
    units: list[Words]
    denied: str = ""

    def tell(self) -> Text:
        told = self.filling(say("{realm} begins at {capital} with {bank} RP. Its army is {units}."))
        if not self.denied:
            return told
        return self.filling(say("The lot for {denied} fell to another. {told}"), told=told)


class AdmitPlayer(Deed, frozen=True):
    """Gives a new player a seat with no land, under the name that the realm will have. The player
    can found it from the next season on, or you can found it for them in the same post."""

    phrasings = ("admit [player|realm] {name}", "add player {name}")
    rule, example = "E-SUP-06", 'admit "Westmarch"'
    phase, for_referee = Phase.FOUNDING, True
    name: Title

    def carry_out(self, season: Season, realm: str) -> None:
        state = season.state
        limits.SEATS.check(len(state.realms) + 1)
        id = reading.new_realm_id(state, self.name)
        state.realms[id] = Realm(self.name, next(iter(season.tables.races)))
        state.courts[id] = Court()
        season.record(self.rule, PlayerAdmitted(self.name))


class _Founding(Deed, frozen=True, kw_only=True):
    rule: ClassVar[str] = "E-SUP-06"
    phase = Phase.FOUNDING
    civilisation: Civilisation
    race: Race
    government: Government = "neutral"
    alignment: Alignment = "neutral"
    terrain: TerrainId | None = None
    hex: Place | None = None
    capital: Title = ""


class FoundRealm(_Founding, frozen=True, kw_only=True):
    """Founds your realm, if you have none yet or yours has fallen. It begins with a capital on a
    river (nomads with two camps), a small army and some RP, and later lines of the same post can
    command it. Name a hex that touches no centre, or a terrain, or neither, and a good site is
    found for you. If two ask for the same ground, the loser of a draw gets the nearest good site.
    """

    known_as = "Found your realm"
    phrasings = (f"found|establish {{civilisation}} {{race}} realm {_CHOICES}",)
    example = 'found cultured elf realm under noble aligned good at 0506 capital "Solarus"'

    def carry_out(self, season: Season, realm: str) -> None:
        _apply(season, realm, self)


class FoundRealmFor(_Founding, frozen=True, kw_only=True):
    """Founds the realm of a seat that has no land, as its player could."""

    known_as = "Found a realm for a player"
    phrasings = (f"found|establish {{civilisation}} {{race}} realm for {{realm}} {_CHOICES}",)
    example = "found nomadic orc realm for Westmarch under warlord on hill"
    for_referee = True
    realm: RealmId

    def carry_out(self, season: Season, realm: str) -> None:
        _apply(season, self.realm, self)


@dataclass
class _Founders:
    applied: dict[str, _Founding] = field(default_factory=dict)
    has_drawn: bool = False


def _apply(season: Season, realm: str, order: _Founding) -> None:
    """All who found a realm this season choose from the same map, and then draw for it."""
    founders = notes(season, _Founders)
    if season.state.realms[realm].capital or realm in founders.applied:
        raise Refusal(say("{realm} is founded already.", realm=name(season, realm)), order.rule)
    hex = _vetted_site(season, order)
    founders.applied[realm] = order
    if season.is_rehearsal:
        _found(season, realm, order, hex)
        season.remark(say("your capital will be {place}", place=place(season, hex)))
    afterwards(season, lambda: _take_possession(season, realm))


def _vetted_site(season: Season, order: _Founding) -> Hex:
    """Only what everybody knows can stand in the way."""
    state, hex = season.state, order.hex
    if _is_taken(season, order.capital):
        raise Refusal(say('There is already a centre called "{name}".', name=order.capital))
    if hex and _fits(season, order, hex):
        return hex
    good = _good_sites(season, order, count=3)
    if not good:
        raise Refusal(say("The map has no free site for such a realm."), order.rule)
    if hex is None:
        return good[0]
    if land.is_ocean(state, hex):
        why = say("{hex} is in the ocean.", hex=hex)
    elif order.terrain not in (None, terrain := state.land[hex].terrain):
        why = say("{hex} is {terrain}.", hex=hex, terrain=title(terrain))
    elif sites.is_free(state, season.tables, hex):
        why = say("{hex} has no land beside it for your second camp.", hex=hex)
    else:
        why = say("{hex} is fortified, or too near a centre.", hex=hex)
    raise Refusal(say("{why} Good sites are {sites}.", why=why, sites=[*good]), order.rule)


def _is_taken(season: Season, wanted: str) -> bool:
    names = (centre.name for centre in season.state.centres.values())
    return name_key(wanted) in map(name_key, names)


def _fits(season: Season, order: _Founding, hex: Hex) -> bool:
    state = season.state
    return (
        sites.is_free(state, season.tables, hex)
        and order.terrain in (None, state.land[hex].terrain)
        and (order.civilisation != "nomadic" or bool(start.camp_sites(state, hex)))
    )


def _good_sites(season: Season, order: _Founding, count: int) -> list[Hex]:
    state = season.state
    proposed = sites.propose(state, season.tables, order.race, len(state.land), order.terrain)
    return list(islice((hex for hex in proposed if _fits(season, order, hex)), count))


def _take_possession(season: Season, realm: str) -> None:
    founders = notes(season, _Founders)
    if not founders.has_drawn:
        founders.has_drawn = True
        _draw(season, founders.applied)
    if not season.state.realms[realm].capital:
        raise Refusal(say("Other founders have taken the last free sites."), "E-SUP-06")


def _draw(season: Season, applied: dict[str, _Founding]) -> None:
    """First those who get the hex that they named, and then the rest."""
    line, rolls = sorted(applied), list[Roll]()
    if len(line) > 1:
        roll = season.lots("founders", "sites", say("The order of founding"), to=REFEREE_ONLY).roll
        # Each has a lot of its own, so that a founder far away changes no other's luck.
        line.sort(key=lambda realm: Random(f"{roll.faces}/{realm}").random())
        rolls.append(roll)
    for realm in line:
        if (hex := applied[realm].hex) and _fits(season, applied[realm], hex):
            _found(season, realm, applied[realm], hex, *rolls)
            rolls.clear()
    for realm in line:
        if not season.state.realms[realm].capital and (hex := _next_best(season, applied[realm])):
            _found(season, realm, applied[realm], hex, *rolls)
            rolls.clear()


def _next_best(season: Season, order: _Founding) -> Hex | None:
    state, wanted = season.state, order.hex
    good = _good_sites(season, order, count=len(state.realms) + 2)
    return min(good, key=lambda hex: land.distance(state, hex, wanted or good[0]), default=None)


def _found(season: Season, id: str, order: _Founding, hex: Hex, *rolls: Roll) -> None:
    state, tables, realm = season.state, season.tables, season.state.realms[id]
    realm.race, realm.civilisation = order.race, order.civilisation
    realm.government, realm.alignment = order.government, order.alignment
    grant = Sum.of(
        say("Founding"),
        plus(tables.world.start.bank, say("a new realm's treasury")),
        *([plus(-kept, say("already held"))] if (kept := _kept(season, id)) else []),
    )
    bank = funds(state, id) + grant.total
    state.courts[id] = Court(bank, numbered=state.courts[id].numbered)

    def coined(site: Hex) -> str:
        return centre_name(realm.race, site, (centre.name for centre in state.centres.values()))

    Watershed(state, tables, avoiding=state.centres).water(hex)
    is_named = order.capital and not _is_taken(season, order.capital)
    start.settle(state, tables, id, hex, order.capital if is_named else coined(hex))
    if realm.civilisation == "nomadic":
        beside = start.best_of(state, tables, realm.race, start.camp_sites(state, hex))[0]
        start.pitch_camp(state, tables, id, beside, coined(beside))
    for centre in state.provinces.of(id):
        centre.founded = state.turn - 1
        _drive_off_the_wild(season, centre.hex)
    start.muster(state, tables, id)

    seat = place(season, hex)
    traits = title(realm.race), title(realm.civilisation), title(realm.government)
    season.record("E-REALM-03", RealmFounded(realm.name, *traits, seat))
    denied = order.hex if order.hex and order.hex != hex else ""
    given = RealmEndowed(realm.name, seat, bank, troops.described(state.troops.of(id)), denied)
    season.record(order.rule, given, grant.paid_to(id), *rolls, to=only(season, id))


def _kept(season: Season, realm: str) -> int:
    """What it has already counts toward the starting treasury, so that falling gains nothing."""
    return min(funds(season.state, realm), season.tables.world.start.bank)


def _drive_off_the_wild(season: Season, hex: Hex) -> None:
    state = season.state
    state.wilds.pop(hex, None)
    state.ruins.pop(hex, None)
    for unit in troops.stationed(state, WILD, hex):
        troops.remove(state, unit)
