"""A realm's traits, treasury and ties, its magic, and its standing orders."""

from collections.abc import Iterator

from fiefdom.core.document import Block, Listing, Paragraph, Table
from fiefdom.core.orders.fields import share_text
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Value, Words, say
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.sheet import words
from fiefdom.rules.eden.spells import guilds
from fiefdom.rules.eden.spells.records import spell_name
from fiefdom.rules.eden.state import Court, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD, turn_name

_OCCASIONS = {
    "victory": "after victory",
    "defeat": "after defeat",
    "centre": "at centres",
    "siege": "when besieged",
    "border_watch": "upon alarm",
}


def standing(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    own, court = view.realms[realm], view.courts[realm]
    capital = land.place(view, own.capital or "")
    traits = say("{people}. The capital is {capital}.", people=words.people(own), capital=capital)
    yield Paragraph(traits, "E-REALM-03")
    funds = Sum.of(say("Treasury"), plus(court.bank, say("banked")), plus(court.purse, say("new")))
    if view.week:
        now = say("It is week {n} of {turn}", n=view.week, turn=turn_name(view.turn))
    else:
        now = say("{turn} is about to begin", turn=turn_name(view.turn))
    held = say("{now}, and the treasury holds {rp} RP.", now=now, rp=funds.total)
    yield Paragraph(held, "E-R-08", (funds,) if court.purse else ())
    ties: list[Words] = [*words.ties(view.realms, own)] or [
        say("at peace, with no allies or treaties")
    ]
    yield Paragraph(say("You are {ties}.", ties=words.joined(ties, "{first}; {rest}")))
    if court.blessing:
        yield Paragraph(say("The realm is Blessed in {gift}.", gift=court.blessing), "E-SUP-16")


def magic(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    yield from in_force(view, realm, own=True)
    for kind, roll in sorted(view.courts[realm].foreseen.items()):
        foretold = "An augury foretells {n} for your next {kind} roll."
        yield Paragraph(say(foretold, n=roll, kind=kind.replace("_", " ")), "E-SPELL-13")
    rows: list[list[Value | Sum]] = [
        [spell_name(spell), [offer.caster.hex for offer in offers], price.total, price]
        for offers in words.alike(guilds.repertoire(view, tables, realm), lambda o: o.spell)
        for spell, price in [(offers[0].spell, guilds.price(offers[0].spell, tables))]
    ]
    if rows:
        yield Table([say("You can cast"), say("From"), say("RP"), say("Working")], rows)


def in_force(view: View, seat: str | None, *, own: bool) -> Iterator[Block]:
    """The seat's own spells, or all the others that it knows of."""
    cast = [
        (hex, each)
        for hex in sorted(view.enchantments)
        for each in view.enchantments[hex]
        if (each.caster == seat) == own
    ]
    rows: list[list[Value]] = []
    for same in words.alike(cast, lambda on: (on[1].spell, on[1].caster, on[1].ends)):
        spell = same[0][1]
        where: list[Words] = [land.place(view, hex) for hex, _ in same]
        caster = say("unknown") if spell.caster == WILD else realms.name(view, spell.caster)
        ends = say("for good") if spell.ends is None else words.when(view, spell.ends)
        rows.append([spell_name(spell.spell), where, ends, *([] if own else [caster])])
    if rows:
        columns = [say("Spell in force"), say("Where"), say("Through")]
        yield Table(columns if own else [*columns, say("Caster")], rows)


def standing_orders(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    court = view.courts[realm]
    if orders := list(_as_written(court)):
        yield Listing(orders)
    first: list[Words] = [name for id in court.pay_first if (name := _kept(view, realm, id))]
    if first:
        yield Paragraph(say("Upkeep is paid first for {first}.", first=first), "E-R-09")
    for plan in court.standing.upon_alarm:
        who: list[Words] = [name for id in plan.units if (name := _kept(view, realm, id))]
        if who:
            told = say("Upon alarm, {who}: {what}.", who=who, what=words.errands(view, plan.tasks))
            yield Paragraph(told, "E-SPELL-03")


def _as_written(court: Court) -> Iterator[Words]:
    for occasion, phrase in _OCCASIONS.items():
        if reaction := court.standing.reactions.get(occasion):
            yield f"always {reaction} {phrase}"
    if court.standing.avoids_battle:
        yield "always avoid battle"
    if court.doctrine.withdraws_at is not None:
        yield say("withdraw at {share} losses", share=share_text(court.doctrine.withdraws_at))
    if court.doctrine.keeps_thirds:
        yield "recover to reserve"
    if court.counter_scrying:
        yield "counter-scrying on"


def _kept(view: View, realm: str, id: str) -> str:
    """The name of a province, unit or ship, unless the realm has lost it."""
    piece = view.units.get(id) or view.ships.get(id)
    if piece and piece.owner == realm:
        return piece.name
    return land.place(view, id) if land.ruler(view, id) == realm else ""
