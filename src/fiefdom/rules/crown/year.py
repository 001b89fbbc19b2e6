"""The passing of a year (C-YEAR-03, C-R-05)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Self

from fiefdom.core.audience import EVERYONE, REFEREE, REFEREE_ONLY
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.orders.fields import share_text
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.armies import Disband
from fiefdom.rules.crown.calls import NoEffects, call, take_effect
from fiefdom.rules.crown.court import (
    Court,
    Deed,
    ask,
    earn,
    name,
    policy_of,
    require_king,
    spend,
    transfer,
)
from fiefdom.rules.crown.naming import names_in_use
from fiefdom.rules.crown.state import Unit
from fiefdom.rules.crown.troops import cheapest_first, enlist, pick, unit_names, usual_name


class KingWaits(Event):
    king: str
    says = say("{king} is content to wait for the year's end.")


class Wait(Deed, frozen=True):
    """The king tells the referee that he is ready for the year to pass."""

    known_as = "Wait for the year's end"
    phrasings = (
        "wait for year's|year end",
        "wait [for|until] [end] [of] [year] [ends|passes] [to pass|end]",
    )
    rule = "C-YEAR-02"
    example = "wait for the year's end"

    def carry_out(self, step: Court, actor: str) -> None:
        require_king(step, actor, self.rule).king_waits = True
        step.record(self.rule, KingWaits(name(step, actor)))


class PassYear(Deed, frozen=True):
    """End the year: your events, taxes, the king's share, upkeep, and then new regiments."""

    known_as = "Pass the year"
    phrasings = ("pass|advance year", "end [of] year")
    rule = "C-YEAR-01"
    example = "pass the year"
    for_referee = True

    def carry_out(self, step: Court, actor: str) -> None:
        with step.scene(say("The end of year {year}", year=str(step.state.year))):
            _bring_events(step)
            taxes = _collect_taxes(step)
            _pay_kings_share(step, taxes)
            _pay_upkeep(step)
            _renew_allowances(step)
            _muster_recruits(step)
            step.record("C-YEAR-03", YearPassed(step.state.year))
        step.state.year += 1
        step.state.round = 0


class YearPassed(Event):
    year: int

    def tell(self) -> Text:
        return say("So ends year {year}.", year=str(self.year))


def _bring_events(step: Court) -> None:
    prompt = say(
        "Year {year} is ending. Does it bring any events, or change what a town, market or "
        "port pays?",
        year=str(step.state.year),
    )
    question = ask(step, REFEREE, "events", "C-R-10", prompt)
    take_effect(step, REFEREE, call(step, question, REFEREE, [NoEffects()]))


class TaxesCollected(Event):
    player: str
    ducats: int
    says = say("{player} collects {ducats} in taxes.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        yield Paragraph(say("The taxes come in."), "C-TAX-01")
        rows = [(event.player, event.ducats, event.terms()) for event in run]
        yield Table([say("Collected by"), say("Ducats"), say("From")], rows)


def _collect_taxes(step: Court) -> dict[str, int]:
    taxes = {}
    for id, player in step.state.players.items():
        tax = realm.revenue(step.state, step.tables, id, less_debt=True)
        step.state.treasuries[id].debt = 0
        taxes[id] = tax.total
        if tax.terms:
            collected = TaxesCollected(player.name, tax.total)
            to = REFEREE_ONLY if player.is_power else EVERYONE
            step.record("C-TAX-01", collected, earn(step, id, tax), to=to)
    return taxes


class TributeSettled(Event):
    vassal: str
    king: str
    ducats: int
    paid: bool

    def tell(self) -> Text:
        if self.paid:
            return self.filling(say("{vassal} pays {king} a share of {ducats}."))
        refused = say("{vassal} refuses to pay {king} the {coin} demanded.")
        return self.filling(refused, coin=realm.ducats(self.ducats))

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        yield Paragraph(say("The crown asks its share."), "C-TAX-02")
        rows = [(e.vassal, e.king, e.ducats, e.terms()) for e in run if e.paid]
        if rows:
            yield Table([say("Paid by"), say("To"), say("Ducats"), say("Of")], rows)
        yield from (block for event in run if not event.paid for block in event.blocks())


def _pay_kings_share(step: Court, taxes: dict[str, int]) -> None:
    state, dues = step.state, []
    for kingdom in state.kingdoms.values():
        for vassal in realm.subjects(state, kingdom.king):
            share = kingdom.share_of(vassal)
            if not (share and taxes[vassal]):
                continue
            demanded = say("as {share} is demanded", share=share_text(share))
            due = Sum.of(say("Share"), plus(taxes[vassal], say("tax")), times(share, demanded))
            if due.total:
                dues.append((vassal, kingdom.king, due))
    answers = step.together([partial(_will_pay, step, *due) for due in dues])
    for (vassal, king, due), willing in zip(dues, answers, strict=True):
        pays = willing and due.total <= state.treasuries[vassal].ducats
        settled = TributeSettled(name(step, vassal), name(step, king), due.total, pays)
        workings = transfer(step, vassal, king, due) if pays else (due,)
        step.record("C-TAX-02" if pays else "C-R-11", settled, *workings)


def _will_pay(step: Court, vassal: str, king: str, due: Sum) -> bool:
    prompt = say(
        "{king} demands {coin} of this year's tax.",
        king=name(step, king),
        coin=realm.ducats(due.total),
    )
    refuses = policy_of(step.state, vassal).refuses_tribute
    question = ask(step, vassal, "tribute", "C-R-11", prompt, pledged=refuses, ducats=due.total)
    return step.choose(question, {"pay": True, "refuse": False}, "refuse" if refuses else "pay")


class TroopsUnpaid(Event):
    player: str
    units: list[Words]
    says = say("{player} cannot pay {units}, who disband.")


class UpkeepPaid(Event):
    player: str
    ducats: int
    says = say("{player} pays {ducats} in upkeep.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        yield Paragraph(say("The troops draw their pay."), "C-ARMY-08")
        rows = [(event.player, event.ducats, event.terms()) for event in run]
        yield Table([say("Paid by"), say("Ducats"), say("For")], rows)


def _pay_upkeep(step: Court) -> None:
    """Non-player powers live off the land (C-R-39)."""
    state = step.state
    payers = [id for id, player in state.players.items() if not player.is_power]
    bills = {id: realm.upkeep(state, step.tables, id) for id in payers}
    short = [id for id, bill in bills.items() if bill.total > state.treasuries[id].ducats]
    chosen = step.together([partial(_choose_unpaid, step, id) for id in short])
    for id, leaving in zip(short, chosen, strict=True):
        step.record("C-ARMY-09", TroopsUnpaid(name(step, id), unit_names(state, leaving)))
        for unit in leaving:
            del state.units[unit]
    if short:  # the questions were a chance for edits, too
        bills = {id: realm.upkeep(state, step.tables, id) for id in payers}
    for id, upkeep in bills.items():
        if upkeep.total:
            paid = UpkeepPaid(name(step, id), upkeep.total)
            step.record("C-ARMY-08", paid, spend(step, id, upkeep))


def _shortfall(step: Court, player: str, leaving: list[str]) -> int:
    state = step.state
    saved = sum(realm.unit_upkeep(step.tables, state.units[id]) for id in leaving)
    return realm.upkeep(state, step.tables, player).total - saved - state.treasuries[player].ducats


def _choose_unpaid(step: Court, player: str) -> list[str]:
    state, short = step.state, _shortfall(step, player, [])
    units = cheapest_first(state, realm.troops_of(state, player))
    paid = [id for id in units if realm.unit_upkeep(step.tables, state.units[id])]

    def enough(line: list[str]) -> list[str]:
        """Pays from the back of the line, so that nobody goes who could still be paid."""
        pay = {id: realm.unit_upkeep(step.tables, state.units[id]) for id in line}
        spare, kept = state.treasuries[player].ducats, set()
        for id in reversed(line):
            if pay[id] <= spare:
                spare -= pay[id]
                kept.add(id)
        return [id for id in line if id not in kept]

    def vet(answer: list[Disband]) -> list[str]:
        leaving = pick(state, player, [id for order in answer for id in order.units], "C-R-19")
        if (still := _shortfall(step, player, leaving)) > 0:
            reason = say("That still leaves you {coin} short.", coin=realm.ducats(still))
            raise Refusal(reason, "C-ARMY-09")
        return leaving

    if len(paid) == 1 or not state.treasuries[player].ducats:
        return paid
    prompt = say(
        "Your upkeep is {coin} more than you hold. Who disbands?", coin=realm.ducats(short)
    )
    options = [Disband(tuple(enough(line))) for line in (paid, paid[::-1])]
    return step.instruct(ask(step, player, "upkeep", "C-R-19", prompt), [Disband], options, vet)


def _renew_allowances(step: Court) -> None:
    state = step.state
    for player in state.players.values():
        player.raised_guard = player.lost_guard = False
        player.levied = 0
    for unit in state.units.values():
        unit.far_afield = False
        unit.has_attacked &= step.tables.battles.attacks == "once_a_step"
    for kingdom in state.kingdoms.values():
        kingdom.king_waits, kingdom.extraordinary_taxes = False, 0


class RegimentsMustered(Event):
    player: str
    units: list[Words]
    province: str
    says = say("New troops muster for {player} in {province}: {units}.")


def _muster_recruits(step: Court) -> None:
    state = step.state
    used = names_in_use(state) if state.musters else set()
    for muster in state.musters:
        mustered = RegimentsMustered(
            name(step, muster.owner), [], state.provinces[muster.province].name
        )
        for n in range(1, muster.regiments + 1):
            called = usual_name(state, muster.owner, "regiment", used, n)
            enlist(state, Unit(called, muster.owner, muster.province), used)
            mustered.units.append(called)
        step.record("C-R-28" if realm.is_king(state, muster.owner) else "C-R-05", mustered)
    state.musters.clear()
