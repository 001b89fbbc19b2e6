"""Banking what is left of the season's income (E-REG-03, E-R-08)."""

from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, percent, plus, times
from fiefdom.core.text import say
from fiefdom.rules.eden.council import Season, funds, name, only
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import title


class Banked(Event):
    realm: str
    unspent: int
    bank: int
    says = say("{realm} ends the season with {unspent} new RP unspent, and {bank} in the bank.")


def bank_after(state: State, tables: Tables, realm: str) -> Sum:
    """What the bank would hold if the season ended now."""
    court, civilisation = state.courts[realm], state.realms[realm].civilisation
    new, old = [plus(court.purse, say("unspent"))], plus(court.bank, say("already banked"))
    if tables.options.only_cultured_bank and civilisation not in tables.economy.bankers:
        new.append(times(0, say("as a {kind} realm cannot bank", kind=title(civilisation))))
    loss = percent(-tables.economy.banking_loss, say("lost in banking"))
    rest = (old, loss) if tables.options.loss_on_whole_treasury else (loss, old)
    return Sum.of(say("Bank"), *new, *rest)


def bank_all(season: Season) -> None:
    state = season.state
    for realm in season.in_play(sorted(state.courts)):
        court, bank = state.courts[realm], bank_after(state, season.tables, realm)
        if court.purse or (state.realms[realm].capital and bank.total != court.bank):
            loss = Sum(say("Lost"), funds(state, realm) - bank.total).paid_by(realm)
            banked = Banked(name(season, realm), court.purse, bank.total)
            season.record("E-REG-03", banked, bank, loss, to=only(season, realm))
            court.purse, court.bank = 0, bank.total
