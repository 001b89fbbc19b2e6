"""An action's cost and its d20 (B-ACT-01, B-R-08, B-R-24)."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from fiefdom.core.calculators import chance_text
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum, Term, minus, plus, rolled, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, ask, name, only, pay
from fiefdom.rules.borgherre.state import RESTLESS, Loyalty
from fiefdom.rules.borgherre.tables import Terms

DIE, SIDES = "d20", 20


class Undertaking(NamedTuple):
    """`what` completes "tries to ...". The lists hold what differs from the base `terms`."""

    actor: str
    what: Text
    rule: str
    terms: Terms
    province: str | None = None
    dc: Sequence[Term] = ()
    gb: Sequence[Term] = ()
    rp: Sequence[Term] = ()
    extra_gb: int = 0
    extra_rp: int = 0
    against: str | None = None
    """A rival, who may spend RP to hinder it under the option `opposing_rp`."""


class ActionRolled(Event):
    regent: Words
    what: Text
    total: int
    dc: int

    def tell(self) -> Text:
        if self.total >= self.dc:
            return self.filling(
                say("{regent} tries to {what}, and succeeds: {total} against {dc}.")
            )
        return self.filling(say("{regent} tries to {what}, and fails: {total} against {dc}."))


def _unrest(step: Council, actor: str, province: str | None) -> Loyalty | None:
    if province is None or realm.governor(step.state, province) != actor:
        return None
    loyalty = step.state.provinces[province].loyalty
    return loyalty if loyalty in RESTLESS else None


def cost(
    step: Council,
    actor: str,
    province: str | None,
    label: Text,
    terms: Sequence[Term],
    extra: int = 0,
) -> Sum:
    """A price in GB or RP, with what poor loyalty adds to it, and then any extra for the roll."""
    unrest, surcharge = _unrest(step, actor, province), []
    if unrest == "rebellious":
        surcharge = [times(2, say("in a rebellious province"))]
    elif unrest and Sum.of(label, *terms).total:
        surcharge = [plus(step.tables.options.weak_penalty.cost, say("for weak loyalty"))]
    return Sum.of(label, *terms, *surcharge, plus(extra, say("extra")), rounding="up")


def pay_for(step: Council, deed: Undertaking) -> list[Sum]:
    """All there is to an action of DC 0, which never rolls."""
    actor, province, base = deed.actor, deed.province, say("for the action")
    gb = cost(
        step, actor, province, say("GB"), [plus(deed.terms.gb, base), *deed.gb], deed.extra_gb
    )
    rp = cost(
        step, actor, province, say("RP"), [plus(deed.terms.rp, base), *deed.rp], deed.extra_rp
    )
    return pay(step, actor, gb, rp)


def chance_of(needed: int) -> Fraction:
    """That a d20 shows `needed` or more."""
    return Fraction(max(0, min(SIDES, SIDES + 1 - needed)), SIDES)


def difficulty(step: Council, deed: Undertaking) -> Sum:
    unrest = _unrest(step, deed.actor, deed.province)
    penalty = step.tables.options.weak_penalty.dc if unrest else 0
    return Sum.of(
        say("DC"),
        plus(deed.terms.dc, say("base")),
        *deed.dc,
        minus(deed.extra_gb, say("for extra GB")),
        plus(penalty, say("for {grade} loyalty", grade=words.LOYALTIES[unrest or "weak"])),
    )


def attempt(step: Council, deed: Undertaking, sway: Callable[[], Term] | None = None) -> int:
    """Pays, rolls and gives the margin, which is 0 or more on a success.

    `sway` asks for another's part in the DC, once the attempt is paid for and sure to be made.
    A rehearsal shows the odds and assumes a bare success, so that later orders can build on it.
    """
    dc = difficulty(step, deed)
    if step.is_rehearsal:
        chance = chance_text(chance_of(dc.total - deed.extra_rp))
        step.remark(say("DC {dc}, succeeds {chance}", dc=dc.total, chance=chance))
        step.memo.setdefault("in doubt", set()).add(deed.province)
    paid = pay_for(step, deed)
    if step.is_rehearsal:
        return 0
    if sway:
        dc = difficulty(step, deed._replace(dc=[*deed.dc, sway()]))
    hindrance = _opposition(step, deed)
    label = say("{regent} tries to {what}", regent=name(step, deed.actor), what=deed.what)
    roll = step.roll(DIE, deed.actor, f"{deed.rule}/{deed.province or ''}", label)
    score = Sum.of(
        say("Roll"),
        rolled(roll),
        plus(deed.extra_rp, say("for extra RP")),
        minus(sum(each.total for each in hindrance), say("for RP spent against it")),
    )
    outcome = ActionRolled(name(step, deed.actor), deed.what, score.total, dc.total)
    step.record(deed.rule, outcome, score, dc, *paid, to=only(step, deed.actor))
    return score.total - dc.total


class ActionOpposed(Event):
    regent: Words
    rival: Words
    what: Text
    says = say("{regent} spends RP to hinder {rival}, who tries to {what}.")


def _opposition(step: Council, deed: Undertaking) -> list[Sum]:
    rival = deed.against
    if not step.tables.options.opposing_rp or rival is None or rival == deed.actor:
        return []
    held = step.state.realms[rival].rp
    prompt = say(
        "{regent} tries to {what}. How many RP do you spend against it, from 0 to {rp}?",
        regent=name(step, deed.actor),
        what=deed.what,
        rp=held,
    )
    question = ask(step, rival, "opposition", "B-R-08", prompt)
    spent = step.number_from(question, 0, held, range(min(held, 5) + 1), 0)
    if not spent:
        return []
    step.state.realms[rival].rp -= spent
    paid = Sum.of(say("RP"), plus(spent, say("in opposition"))).paid_by(f"{rival}.rp")
    opposed = ActionOpposed(name(step, rival), name(step, deed.actor), deed.what)
    step.record("B-R-08", opposed, paid, to=only(step, rival))
    return [paid]


class FailedOutright(Event):
    regent: Words
    what: Text
    says = say("{regent} tries to {what}, but no lie will pass anybody's lips there.")


def is_thwarted_by_honesty(step: Council, deed: Undertaking) -> bool:
    """B-RIT-20 and B-R-99: the action fails without a roll, and still costs."""
    if deed.province is None or not realm.under(step.state, "honesty", deed.province):
        return False
    step.remark(say("fails while the ritual of honesty lasts"))
    failed = FailedOutright(name(step, deed.actor), deed.what)
    step.record("B-RIT-20", failed, *pay_for(step, deed), to=only(step, deed.actor))
    return True
