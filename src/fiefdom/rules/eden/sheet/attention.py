"""What needs a seat's attention, though the game does not wait for it."""

from collections.abc import Iterator

from fiefdom.core.audience import REFEREE
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.navy import blockade
from fiefdom.rules.eden.sheet.treasury import outlook_of
from fiefdom.rules.eden.sieges import supplies
from fiefdom.rules.eden.state import Centre, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import CAMP_SIZES, FIXED_SIZES

_LANDLESS = say(
    "You have no land yet. Begin your post by founding your realm, as in: "
    'found cultured elf realm under noble aligned good on forest capital "Elmhome"'
)


def notices(view: View, tables: Tables) -> list[Text]:
    seat = view.seat
    if seat is None:
        return []
    if seat == REFEREE:
        return list(_unfounded(view))
    if view.realms[seat].is_out and not view.realms[seat].capital:
        return [say("Your realm has fallen. You may found a new one under the same name.")]
    if not view.realms[seat].capital:
        return [_LANDLESS]
    centres = realms.centres_of(view, seat)
    beset = [notice for centre in centres for notice in _beset(view, tables, centre)]
    wants = *_shortfall(view, tables, seat), *_unguarded(view, tables, seat)
    return [*beset, *wants, *_overtures(view, seat)]


def _unfounded(view: View) -> Iterator[Text]:
    waiting: list[Words] = [
        realm.name
        for _, realm in sorted(view.realms.items())
        if not (realm.capital or realm.is_out)
    ]
    if waiting:
        yield say("Still to be founded: {realms}.", realms=waiting)


def _beset(view: View, tables: Tables, centre: Centre) -> Iterator[Text]:
    place = land.place(view, centre.hex)
    if centre.occupiers:
        yield say(
            "{place} is occupied by {realms}, and is lost if a season ends so in time of war.",
            place=place,
            realms=[realms.name(view, id) for id in centre.occupiers],
        )
    elif centre.hex in view.sieges:
        yield say("{place} is besieged. {food}", place=place, food=_food(view, tables, centre))
    if blockaders := blockade.blockaders(view, centre.hex):
        names: list[Words] = [realms.name(view, id) for id in blockaders]
        yield say("The port of {place} is blockaded by {realms}.", place=place, realms=names)


def _food(view: View, tables: Tables, centre: Centre) -> Text:
    weeks = supplies.weeks_left(view, tables, centre.hex)
    if weeks <= 0:
        return say("Its stores are gone.")
    return plural("Its stores last {n} more week.", "Its stores last {n} more weeks.", weeks)


def _overtures(view: View, realm: str) -> Iterator[Text]:
    """E-R-194."""
    for pact, other in view.courts[realm].overtures:
        if view.realms[other].capital:
            yield say(
                "{realm} has made you an offer. If it is made again this season, "
                "you can seal it with: accept {pact} with {realm}",
                realm=realms.name(view, other),
                pact=pact,
            )


def _shortfall(view: View, tables: Tables, realm: str) -> Iterator[Text]:
    if (left := outlook_of(view, tables, realm).to_spend) < 0:
        yield say(
            "You stand to be {rp} RP short of your next upkeep. Unpaid centres shrink and unpaid "
            "units disband; choose which to keep with “pay upkeep first for”.",
            rp=-left,
        )


def _unguarded(view: View, tables: Tables, realm: str) -> Iterator[Text]:
    """E-REALM-16, E-R-22."""
    if view.realms[realm].government != "despot":
        return
    spared = (FIXED_SIZES[0], CAMP_SIZES[0]) if tables.options.thorpes_never_drop else ()
    short: list[Words] = []
    for centre in realms.centres_of(view, realm):
        has, needs = len(troops.stationed(view, realm, centre.hex)), tables.sizes[centre.size].guard
        if has < needs and centre.size not in spared:
            place = land.place(view, centre.hex)
            short.append(say("{place} has {has} of {needs}", place=place, has=has, needs=needs))
    if short:
        yield say(
            "A Despot's centre drops a size if it ends the season with too few guards: {short}.",
            short=short,
        )
