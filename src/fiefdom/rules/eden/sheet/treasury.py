"""The accounts that the next collection should bring."""

from collections.abc import Hashable, Iterator

from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.sums import Sum, minus, plus
from fiefdom.core.text import Value, Words, say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.economy import outlook
from fiefdom.rules.eden.economy.bills import Bill
from fiefdom.rules.eden.sheet import words
from fiefdom.rules.eden.state import Unit, View
from fiefdom.rules.eden.tables import Tables


def outlook_of(view: View, tables: Tables, realm: str) -> outlook.Accounts:
    """The sheet, the notices and the orders to copy all need it, so the view keeps it."""
    kept: dict[tuple[Tables, str], outlook.Accounts] = vars(view).setdefault("outlooks", {})
    if (tables, realm) not in kept:
        kept[tables, realm] = outlook.expected(view, tables, realm)
    return kept[tables, realm]


def accounts(view: View, tables: Tables, realm: str) -> Iterator[Block]:
    expected = outlook_of(view, tables, realm)
    balance = Sum.of(say("To spend"), plus(expected.funds, say("in hand")), *net(expected).terms)
    if balance.total < 0:
        lead = say("As things stand, you will be {rp} RP short of your upkeep.", rp=-balance.total)
    else:
        lead = say("As things stand, you will have {rp} RP to spend.", rp=balance.total)
    unknown: list[Words] = [say("events"), say("raids"), say("partners' improvements")]
    unknown += [say("the rest of this season")] if view.week else []
    caveat = say("{lead} That leaves out {unknown}.", lead=lead, unknown=unknown)
    yield Paragraph(caveat, "E-TURN-04", (balance,))
    yield Table(
        [say("Income"), say("RP"), say("Working")],
        [[receipt.item, receipt.amount.total, receipt.amount] for receipt in expected.receipts],
    )
    owed = [bill for bill in expected.bills if bill.price.total]
    if rows := [_line(bills) for bills in words.alike(owed, _likeness)]:
        yield Table([say("Upkeep"), say("RP"), say("Working, for one")], rows)


def net(expected: outlook.Accounts) -> Sum:
    upkeep = (minus(term.amount, term.label) for term in expected.upkeep_by_kind.terms)
    return Sum.of(say("Net"), plus(expected.income, say("income")), *upkeep)


def _likeness(bill: Bill) -> Hashable:
    """Only units share a line: those of one kind whose upkeep is worked out alike."""
    if not isinstance(bill.subject, Unit):
        return id(bill)
    return troops.kind_of(bill.subject), *[term.amount for term in bill.price.terms]


def _line(bills: list[Bill]) -> list[Value | Sum]:
    item, price, subject = bills[0].item, bills[0].price, bills[0].subject
    if len(bills) > 1 and isinstance(subject, Unit):
        item = say("{n} {kind} at {rp}", n=len(bills), kind=troops.kind_of(subject), rp=price.total)
    return [item, price.total * len(bills), price if price.terms else say("as listed")]
