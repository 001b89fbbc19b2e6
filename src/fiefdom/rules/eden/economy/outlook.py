"""The accounts that a realm can expect, from what it knows."""

from fiefdom.core.sums import Sum
from fiefdom.core.text import say
from fiefdom.rules.eden import realms
from fiefdom.rules.eden.council import Season, funds, gain, pay
from fiefdom.rules.eden.economy import bills, links, upkeep
from fiefdom.rules.eden.economy.bills import Bill
from fiefdom.rules.eden.economy.income import Receipt, from_provinces, from_treaty, spend_influences
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables


class Accounts:
    """`funds` are those in hand before the collection."""

    def __init__(self, funds: int, receipts: list[Receipt], bills: list[Bill]) -> None:
        self.funds, self.receipts, self.bills = funds, receipts, bills
        self.income = _total(receipts)
        self.upkeep = sum([bill.price.total for bill in bills])
        self.net = self.income - self.upkeep
        self.to_spend = funds + self.net
        """Below 0 if some upkeep will go unpaid."""

    @property
    def upkeep_by_kind(self) -> Sum:
        return bills.by_kind(self.bills)


def expected(state: State, tables: Tables, realm: str) -> Accounts:
    """At the next collection, if nothing changes.

    It cannot foresee events or raids. In a view, partners' trade is short of their improvements.
    """
    provinces = from_provinces(state, tables, realm)
    trade = [
        from_treaty(tables, realms.name(state, id), _total(from_provinces(state, tables, id)))
        for id in sorted(state.realms[realm].treaties)
        if links.can_trade(state, realm, id)
    ]
    due = bills.due(state, tables, realm, _total(provinces), bills.forts_by_owner(state)[realm])
    return Accounts(funds(state, realm), provinces + trade, due)


def _total(receipts: list[Receipt]) -> int:
    return sum(receipt.amount.total for receipt in receipts)


def settle_accounts(season: Season, realm: str) -> Accounts:
    """For a check: collects the income that the realm can foresee, and pays its upkeep."""
    state = season.state
    accounts = expected(state, season.tables, realm)
    gain(season, realm, Sum(say("Income"), accounts.income))
    spend_influences(state, realm)
    upkeep.wake_improvements(state, realm, bills.forts_by_owner(state)[realm])
    paid, unpaid = bills.met_from(funds(state, realm), accounts.bills)
    pay(season, realm, bills.by_kind(paid), "E-R-09")
    if unpaid:
        season.remark(say("you seem {rp} RP short of your upkeep", rp=-accounts.to_spend))
    return accounts
