"""Phase 3: wages, walls, occupation, the realm itself, ley lines, tribute and loans."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, Term, minus, plus
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, name, only, pay, place, transfer
from fiefdom.rules.borgherre.land import lower_castle, shift_loyalty, witnesses
from fiefdom.rules.borgherre.looters import turn_to_looting
from fiefdom.rules.borgherre.state import BILLS, GRADES, Bill, Holding, State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.troops import has, remove

_BILL_NAMES: dict[Bill, Text] = {
    "mercenaries": say("mercenaries' wages"),
    "units": say("wages"),
    "fortifications": say("castles and walls"),
    "occupation": say("occupation"),
    "realm": say("provinces and holdings"),
}


class _Item(Struct, frozen=True):
    bill: Bill
    gb: int
    if_unpaid: Callable[[Council], None] | None = None


def realm_upkeep(tables: Tables, count: int) -> int:
    """B-UPK-05 and B-R-18, by the number of provinces and holdings."""
    return 0 if count <= tables.upkeep.free_estates else -(-count // tables.upkeep.estates_per_gb)


def _items(state: State, tables: Tables, regent: str) -> Iterator[_Item]:
    """What a regent owes in GB, the oldest of each kind first."""
    for id, unit in realm.units_of(state, regent).items():
        bill: Bill = "mercenaries" if has(tables, unit, "mercenary") else "units"
        yield _Item(bill, tables.unit(unit.kind).wage, partial(_desert, id))
    yield from _overheads(state, tables, regent)


def _overheads(state: State, tables: Tables, regent: str) -> Iterator[_Item]:
    for id, land in state.provinces.items():
        if land.ruler == regent and land.castle and land.castle.level and not land.castle.conjured:
            yield _Item("fortifications", tables.upkeep.fortification, partial(_crumble, id, None))
        if land.conquest and realm.governor(state, id) == regent:
            yield _Item("occupation", tables.upkeep.occupation, partial(_rise, id))
    count = len(realm.governed_by(state, regent))
    for id, held in realm.holdings_of(state, regent):
        count += held.kind != "source"
        if held.fortified:
            yield _Item("fortifications", tables.upkeep.fortification, partial(_crumble, id, held))
    yield _Item("realm", realm_upkeep(tables, count))


def _by_bill(items: list[_Item]) -> list[Term]:
    totals = dict.fromkeys(BILLS, 0)
    for item in items:
        totals[item.bill] += item.gb
    return [plus(gb, _BILL_NAMES[bill]) for bill, gb in totals.items()]


def due(state: State, tables: Tables, regent: str) -> Sum:
    arrears = plus(state.realms[regent].arrears, say("arrears"))
    return Sum.of(say("Upkeep"), *_by_bill(list(_items(state, tables, regent))), arrears)


def overheads(state: State, tables: Tables, regent: str) -> int:
    """All that is `due` but wages."""
    return state.realms[regent].arrears + sum([i.gb for i in _overheads(state, tables, regent)])


def debts(state: State, regent: str) -> int:
    """The tribute and loans that the coming phase 3 takes."""
    tribute = (t.gb for t in state.treaties if t.kind == "tribute" and t.parties[1] == regent)
    loans = (
        loan.owed for loan in state.loans if loan.borrower == regent and loan.due <= state.turn
    )
    return sum(tribute) + sum(loans)


def ley_upkeep(state: State, tables: Tables, regent: str) -> Sum:
    lines = sum(line.owner == regent for line in state.ley_lines)
    label = plural("for {n} ley line", "for {n} ley lines", lines)
    return Sum.of(say("RP"), plus(lines * tables.upkeep.ley_line, label))


class UpkeepPaid(Event):
    regent: Words
    gb: int
    rp: int

    def tell(self) -> Text:
        if self.rp:
            return self.filling(say("{regent} pays {gb} GB and {rp} RP in upkeep."))
        return self.filling(say("{regent} pays {gb} GB in upkeep."))


class Unpaid(Event):
    """What follows from a bill that was not met."""

    consequence: Text
    says = say("{consequence}")


def pay_all(step: Council) -> None:
    regents = step.in_play(realm.in_order_of_play(step.state))
    for regent in regents:
        _pay_bills(step, regent)
        _keep_ley_lines(step, regent)
        _heal(step, regent)
    for regent in regents:
        _pay_tribute(step, regent)
        _repay_loans(step, regent)


def _pay_bills(step: Council, regent: str) -> None:
    """B-R-20. A bill that cannot be met in full is passed over, except the realm's own."""
    state, tables, secrets = step.state, step.tables, step.state.realms[regent]
    priorities = list(dict.fromkeys([*secrets.policy.pay_first, *BILLS]))
    items = sorted(_items(state, tables, regent), key=lambda item: priorities.index(item.bill))
    gb, rp, in_rp, arrears, unpaid = secrets.gb, secrets.rp, 0, 0, list[_Item]()
    for item in items:
        owed = item.gb + (secrets.arrears if item.bill == "realm" else 0)
        missing = owed - gb if owed > gb else 0
        takes_rp = item.bill in ("mercenaries", "units") and secrets.policy.rp_for_wages
        if item.bill == "realm":
            arrears = missing
        elif takes_rp and missing * tables.upkeep.rp_per_wage <= rp:
            rp -= missing * tables.upkeep.rp_per_wage
            in_rp += missing
        elif missing:
            unpaid.append(item)
            continue
        gb -= owed - missing
    in_gold = Sum.of(
        say("GB"),
        *_by_bill(items),
        plus(secrets.arrears, say("arrears")),
        minus(in_rp, say("met in RP")),
        minus(sum(item.gb for item in unpaid), say("unpaid")),
        minus(arrears, say("owed until next turn")),
    )
    in_points = Sum.of(say("RP"), plus(secrets.rp - rp, say("for {gb} GB of wages", gb=in_rp)))
    secrets.arrears = arrears
    paid = UpkeepPaid(name(step, regent), in_gold.total, in_points.total)
    step.record("B-UPK-05", paid, *pay(step, regent, in_gold, in_points), to=only(step, regent))
    if arrears:
        carried = say("The unpaid {gb} GB will be added to next quarter's upkeep.", gb=arrears)
        step.record("B-R-20", Unpaid(carried), to=only(step, regent))
    for item in unpaid:
        assert item.if_unpaid is not None
        item.if_unpaid(step)


def _desert(id: str, step: Council) -> None:
    unit = step.state.units[id]
    if has(step.tables, unit, "mercenary"):
        turn_to_looting(step, id, "B-UPK-02")
        return
    gone = say("{unit} go unpaid, and desert.", unit=words.unit_name(unit))
    step.record("B-UPK-01", Unpaid(gone), to=only(step, unit.owner))
    remove(step, id, disbanded=True)  # deserting levies go home alive


def _crumble(province: str, walled: Holding | None, step: Council) -> None:
    where = place(step, province)
    if walled is None:
        lower_castle(step, province, 1)
        decay = say("The castle of {province} goes unrepaired, and loses a level.", province=where)
    else:
        walled.fortified -= 1
        decay = say(
            "The walls of a {holding} holding in {province} go unrepaired, and lose a level.",
            holding=words.HOLDINGS[walled.kind],
            province=where,
        )
    step.record("B-UPK-04", Unpaid(decay), to=witnesses(step, walled) if walled else None)


def _rise(province: str, step: Council) -> None:
    land = step.state.provinces[province]
    land.just_rose = land.loyalty != "rebellious"
    unpaid = Unpaid(say("The occupation of {province} goes unpaid.", province=land.name))
    step.record("B-UPK-04", unpaid, to=only(step, realm.controller(step.state, province)))
    shift_loyalty(step, province, -len(GRADES), "B-UPK-04")


def _keep_ley_lines(step: Council, regent: str) -> None:
    """B-UPK-06 and B-R-44."""
    state, price = step.state, step.tables.upkeep.ley_line
    rp = state.realms[regent].rp
    for line in [line for line in state.ley_lines if line.owner == regent]:
        if any(realm.holding(state, id, "source", regent) for id in line.ends) and rp >= price:
            rp -= price
            continue
        state.ley_lines.remove(line)
        lost = say(
            "The ley line from {source} to {end} fades, for want of RP or of its source.",
            source=place(step, line.source),
            end=place(step, line.end),
        )
        step.record("B-R-44", Unpaid(lost), to=only(step, regent))
    if (cost := ley_upkeep(state, step.tables, regent)).total:
        kept = LeyLinesKept(name(step, regent), cost.total)
        step.record("B-UPK-06", kept, *pay(step, regent, None, cost), to=only(step, regent))


class LeyLinesKept(Event):
    regent: Words
    rp: int
    says = say("{regent} keeps the ley lines open for {rp} RP.")


class UnitsRested(Event):
    units: list[Words]
    says = say("Each of these recovers from one hit: {units}.")


def _heal(step: Council, regent: str) -> None:
    """B-R-47. Unpaid units are gone by now."""
    state, rested = step.state, list[Words]()
    if step.tables.options.healing != "one_a_turn":
        return
    for unit in realm.units_of(state, regent).values():
        if not (unit.hits and realm.is_friendly(state, regent, unit.province)):
            continue
        castle = state.provinces[unit.province].castle
        if not (castle and castle.besieger):
            unit.hits -= 1
            rested.append(words.unit_name(unit))
    if rested:
        step.record("B-R-47", UnitsRested(rested), to=only(step, regent))


class DebtPaid(Event):
    debtor: Words
    creditor: Words
    what: Text
    gb: int
    short: int

    def tell(self) -> Text:
        if self.short:
            return self.filling(
                say("{debtor} pays {creditor} {gb} GB {what}, which is {short} GB short.")
            )
        return self.filling(say("{debtor} pays {creditor} {gb} GB {what}."))


def _settle(
    step: Council, debtor: str, creditor: str | None, owed: int, what: Text, rule: str
) -> int:
    """Pays as much as the treasury holds, and gives what is still owed."""
    gb = min(owed, step.state.realms[debtor].gb)
    if creditor:
        payee, paid = name(step, creditor), transfer(step, debtor, creditor, gb, what)
    else:
        payee, paid = say("the moneylenders"), pay(step, debtor, Sum(what, gb), None)
    event = DebtPaid(name(step, debtor), payee, what, gb, owed - gb)
    step.record(rule, event, *paid, to=only(step, debtor, creditor))
    return owed - gb


def _pay_tribute(step: Council, regent: str) -> None:
    for treaty in step.state.treaties:
        if treaty.kind == "tribute" and treaty.parties[1] == regent:
            _settle(step, regent, treaty.parties[0], treaty.gb, say("in tribute"), "B-R-32")


def _repay_loans(step: Council, regent: str) -> None:
    state = step.state
    for loan in state.loans:
        if loan.borrower == regent and loan.due <= state.turn:
            loan.owed = _settle(step, regent, loan.lender, loan.owed, say("on a loan"), "B-R-23")
    state.loans[:] = [loan for loan in state.loans if loan.owed]
