"""Paying upkeep, and what becomes of whatever is not kept up."""

from collections import defaultdict
from functools import partial
from typing import Literal

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.questions import Ask
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import centres, deeds, improvements, realms, troops
from fiefdom.rules.eden.council import Season, funds, is_reviewed, name, only, pay, place
from fiefdom.rules.eden.economy import bills, income
from fiefdom.rules.eden.economy.bills import Bill, Improvement
from fiefdom.rules.eden.economy.ledger import AccountsDrawnUp, Booked
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.navy import shipyard
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.state import Centre, Fort, State, Unit
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES

_PENALTIES: dict[bills.Kind, Text] = {
    "centres": say("An unpaid centre dwindles."),
    "improvements": say("An unpaid improvement stands idle until it is paid for again."),
    "government": say("That costs one Standard Regent action this season."),
    "units": say("Unpaid units disband."),
    "ships": say("Unpaid ships are lost."),
}


class UpkeepUnpaid(Event):
    realm: str
    kind: bills.Kind
    items: list[Words]
    owed: int
    is_waived: bool = False

    def tell(self) -> Text:
        result = say("The referee waives it.") if self.is_waived else _PENALTIES[self.kind]
        sentence = say("{realm} cannot pay {owed} RP of upkeep for {items}. {result}")
        return self.filling(sentence, result=result)


class Neglected(Event):
    """Why something that was paid for is lost or dwindles all the same."""

    place: str
    lacks: Literal["guards", "room"]
    what: Words

    def tell(self) -> Text:
        if self.lacks == "guards":
            return self.filling(say("A Despot needs {what} stationed in {place}, and has fewer."))
        return self.filling(say("{place} is now too small for its {what}, which closes."))


def pay_all(season: Season) -> None:
    """Centres, improvements, government, units and ships."""
    state, waived = season.state, _waivers(season)
    forts = bills.forts_by_owner(state)
    shortfalls = {}
    for realm in season.in_play(realms.playing(state)):
        _close_homeless_guilds(season, realm)
        wake_improvements(state, realm, forts[realm])
        paid, shortfalls[realm] = _weigh(season, realm, forts[realm])
        _pay(season, realm, paid)
    # Only once all have paid, since one realm's loss can change another's bills (E-R-14).
    for realm, unpaid in shortfalls.items():
        _fall_short(season, realm, unpaid, is_waived=realm in waived)
        for centre in realms.centres_of(state, realm):
            if realms.is_sacked(state, centre):
                centres.shrink(season, centre, 1, "E-REALM-08")


def wake_improvements(state: State, realm: str, forts: bills.Forts) -> None:
    """Not before the collection, or an unpaid market would lose nothing (E-R-15)."""
    for centre in state.provinces.of(realm):
        state.works[centre.hex].idle = []
    for _, fort in forts:
        fort.is_idle = False


def _weigh(season: Season, realm: str, forts: bills.Forts) -> tuple[list[Bill], list[Bill]]:
    state = season.state
    due = bills.due(state, season.tables, realm, income.produced_by(state, realm), forts)
    return bills.met_from(funds(state, realm), due)


def _pay(season: Season, realm: str, paid: list[Bill]) -> None:
    court, who, secret = season.state.courts[realm], name(season, realm), only(season, realm)
    had = plus(court.bank, say("banked")), plus(court.purse, say("income"))
    rows: defaultdict[object, list[Bill]] = defaultdict(list)
    for row, bill in enumerate(paid):
        if isinstance(bill.subject, Unit):
            rows[troops.kind_of(bill.subject), bill.price.total].append(bill)
        elif bill.price.total:
            rows[row].append(bill)
    for alike in rows.values():
        item, each, rule, n = alike[0].item, alike[0].price, alike[0].rule, len(alike)
        if n == 1:
            workings = [pay(season, realm, each, rule)]
        else:
            item = say("{units}, at {rp} each", units=_listed(alike), rp=each.total)
            workings = [each, pay(season, realm, _in_all(each.total, n), rule)]
        season.record(rule, Booked(who, "upkeep", item, each.total * n), *workings, to=secret)
    upkeep = bills.by_kind(paid)
    left = Sum.of(say("To spend"), *had, plus(-upkeep.total, say("upkeep")))
    accounts = AccountsDrawnUp(who, court.purse, court.bank)
    season.record("E-TURN-04", accounts, upkeep, left, to=secret)


@remembered
def _in_all(each: int, units: int) -> Sum:
    return Sum.of(say("In all"), plus(each, say("each")), times(units, say("units")))


def _listed(owed: list[Bill]) -> list[Words]:
    units = [bill.subject for bill in owed if isinstance(bill.subject, Unit)]
    others = [bill.item for bill in owed if not isinstance(bill.subject, Unit)]
    return [*others, *troops.described(units)]


# Shortfalls (E-R-09)


def _waivers(season: Season) -> list[str]:
    if not is_reviewed(season, "unpaid_upkeep"):
        return []
    forts = bills.forts_by_owner(season.state)
    short = {
        realm: unpaid
        for realm in season.in_play(realms.playing(season.state))
        if (unpaid := _weigh(season, realm, forts[realm])[1])
    }
    answers = season.together([partial(_is_waived, season, *each) for each in short.items()])
    return [realm for realm, is_waived in zip(short, answers, strict=True) if is_waived]


def _is_waived(season: Season, realm: str, unpaid: list[Bill]) -> bool:
    owed = bills.by_kind(unpaid).total
    prompt = say(
        "{realm} cannot pay {owed} RP of upkeep, for {items}. Enforce the penalties, or waive it?",
        realm=name(season, realm),
        owed=owed,
        items=_listed(unpaid),
    )
    ask = Ask(REFEREE, "unpaid_upkeep", "E-R-09", prompt, {"realm": realm, "owed": owed})
    return season.choose(ask, {"enforce": False, "waive": True}, "enforce")


def _fall_short(season: Season, realm: str, unpaid: list[Bill], *, is_waived: bool) -> None:
    for kind in _PENALTIES:
        if owed := [bill for bill in unpaid if bill.kind == kind]:
            total = bills.by_kind(owed).total
            event = UpkeepUnpaid(name(season, realm), kind, _listed(owed), total, is_waived)
            rule = "E-UPK-07" if kind == "units" else "E-R-09"
            season.record(rule, event, to=only(season, realm))
    for bill in () if is_waived else unpaid:
        match bill.subject:
            case Centre() as centre:
                _drop_a_step(season, centre)
            case Improvement(works, key):
                works.idle.append(key)
            case Fort() as fort:
                fort.is_idle = True
            case Unit() as unit if unit.id in season.state.units:
                troops.remove(season.state, unit)
            case Ship() as ship:
                shipyard.pay_off(season, ship)
            case None:
                deeds.use_actions(season, realm, "regent")


def _can_drop(season: Season, centre: Centre) -> bool:
    is_smallest = centre.size in (FIXED_SIZES[0], CAMP_SIZES[0])
    return not (is_smallest and season.tables.options.thorpes_never_drop)


def _drop_a_step(season: Season, centre: Centre) -> None:
    """All hear of it under one rule, so that they cannot tell an empty treasury."""
    if _can_drop(season, centre):
        centres.shrink(season, centre, 1, "E-R-22")


def _close_homeless_guilds(season: Season, realm: str) -> None:
    for centre in realms.centres_of(season.state, realm):
        guilds = season.state.works[centre.hex].guilds
        for kind in sorted(guilds):
            if not improvements.highest_level(centre, kind, season.tables):
                what = improvements.guild_name(kind, guilds.pop(kind).level, season.tables)
                closed = Neglected(place(season, centre.hex), "room", what)
                season.record("E-SUP-07", closed, to=only(season, realm))


def count_despots_guards(season: Season) -> None:
    """E-REALM-16, E-R-22."""
    state = season.state
    for realm in season.in_play(realms.playing(state)):
        if state.realms[realm].government != "despot":
            continue
        for centre in realms.centres_of(state, realm):
            needed = season.tables.sizes[centre.size].guard
            is_guarded = len(troops.stationed(state, realm, centre.hex)) >= needed
            if not is_guarded and _can_drop(season, centre):
                guards = plural("{n} unit", "{n} units", needed)
                lack = Neglected(place(season, centre.hex), "guards", guards)
                season.record("E-REALM-16", lack, to=only(season, realm))
                _drop_a_step(season, centre)
