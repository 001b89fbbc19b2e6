"""The free action `finances`: personal gold into bars, and loans."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, percent, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.council import (
    Council,
    FreeAction,
    ask,
    gain_gb,
    name,
    only,
    pay,
    transfer,
)
from fiefdom.rules.borgherre.phrases import Amount, Count, RegentId
from fiefdom.rules.borgherre.state import Loan, State
from fiefdom.rules.borgherre.tables import Tables


def conversion_limit(state: State, tables: Tables, regent: str) -> int:
    """B-R-22."""
    guilds = (
        realm.holding_level(state, province, held)
        for province, held in realm.holdings_of(state, regent)
        if held.kind == "guild" and not realm.is_contested(state, province, held)
    )
    return tables.income.most_converted + sum(guilds)


class GoldConverted(Event):
    regent: Words
    gb: int
    gp: int

    def tell(self) -> Text:
        if self.gb < 0:
            return self.filling(
                say("{regent} takes {n} GB from the treasury as {gp} gp."), n=-self.gb
            )
        return self.filling(say("{regent} turns {gp} gp into {gb} GB."))


class Convert(FreeAction, frozen=True):
    """Turn personal gold into GB. Where the table allows it, `cash out` does the reverse."""

    known_as = "Convert gold"
    phrasings = (
        "convert [gold] [to|into] {gb} gb",
        "finances {gb} gb",
        "{cash_out:cash} out {gb} gb",
        "convert {gp} gp",
    )
    rule = "B-ACT-06"
    example = "convert 3 gb"
    gb: Amount = 0
    cash_out: bool = False
    gp: Amount = 0

    def carry_out(self, step: Council, actor: str) -> None:
        secrets, rate = step.state.realms[actor], step.tables.income.gp_per_gb
        gb, gp = self.gb or self.gp // rate, self.gp or self.gb * rate
        if not gb or gp % rate:
            raise Refusal(say("Convert whole GB, at {gp} gp each.", gp=rate), "B-INC-02")
        if self.cash_out and not step.tables.options.cash_out:
            raise Refusal(say("GB cannot be turned into personal gold at this table."), "B-R-22")
        room = conversion_limit(step.state, step.tables, actor) - secrets.converted
        if gb > room:
            reason = say(
                "You can convert {n} GB more this turn. Guilds raise the limit.", n=max(0, room)
            )
            raise Refusal(reason, self.rule)
        amount = Sum(say("Finances"), gb)
        if self.cash_out:
            moved = pay(step, actor, amount, None)
        elif gp > secrets.gp:
            reason = say("That takes {gp} gp, and you have {has}.", gp=gp, has=secrets.gp)
            raise Refusal(reason, "B-INC-02", sure=False)
        else:
            moved = [gain_gb(step, actor, amount)]
        secrets.gp += gp if self.cash_out else -gp
        secrets.converted += gb
        converted = GoldConverted(name(step, actor), -gb if self.cash_out else gb, gp)
        step.record(self.rule, converted, *moved, to=only(step, actor))


class LoanAnswered(Event):
    borrower: Words
    lender: Words
    gb: int
    owed: int
    due: int
    granted: bool

    def tell(self) -> Text:
        if self.granted:
            lent = say(
                "{borrower} borrows {gb} GB from {lender}, and owes {owed} GB in quarter {due}."
            )
            return self.filling(lent)
        return self.filling(say("{borrower} asks {lender} for {gb} GB, and is turned down."))


class Borrow(FreeAction, frozen=True):
    """Ask a regent for a loan or, naming none, the referee's moneylenders."""

    phrasings = ("borrow {gb} gb [from {lender}]",)
    rule = "B-ACT-07"
    example = "borrow 10 gb from Sigrid"
    gb: Count
    lender: RegentId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        state, terms, lender = step.state, step.tables.upkeep, self.lender
        if lender == actor:
            raise Refusal(say("Name somebody other than yourself."), self.rule)
        interest = percent(terms.loan_interest, say("interest"))
        owed = Sum.of(say("Owed"), plus(self.gb, say("borrowed")), interest, rounding="up")
        due, borrower = state.turn + terms.loan_turns, name(step, actor)
        prompt = say(
            "{regent} asks for a loan of {gb} GB, and would repay {owed} GB in quarter {due}.",
            regent=borrower,
            gb=self.gb,
            owed=owed.total,
            due=due,
        )
        options = {"decline": False}
        if lender is None or state.realms[lender].gb >= self.gb:
            options["lend"] = True
        topic = "proposals" if lender else "loans"
        question = ask(
            step, lender or REFEREE, topic, "B-R-23", prompt, loan=self.gb, proposer=actor
        )
        granted, moved = step.choose(question, options, "decline"), list[Sum]()
        # The referee may have changed the lender's treasury while the question waited.
        granted = granted and (lender is None or state.realms[lender].gb >= self.gb)
        if granted:
            label = say("A loan")
            if lender:
                moved = transfer(step, lender, actor, self.gb, label)
            else:
                moved = [gain_gb(step, actor, Sum(label, self.gb))]
            state.loans.append(Loan(actor, lender, self.gb, owed.total, due))
        creditor = name(step, lender) if lender else say("the moneylenders")
        answered = LoanAnswered(borrower, creditor, self.gb, owed.total, due, granted)
        step.record(self.rule, answered, owed, *moved, to=only(step, actor, lender))
