"""What all castings share: paying first, shields, and the check (B-ACT-26, B-R-79, B-R-94)."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Annotated, NamedTuple

from fiefdom.core.audience import Audience
from fiefdom.core.calculators import chance_text
from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Language, Number
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, Working, plus, rolled
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import checks
from fiefdom.rules.borgherre.council import Action, Council, name, only, pay, place
from fiefdom.rules.borgherre.phrases import Extra
from fiefdom.rules.borgherre.rituals import prices
from fiefdom.rules.borgherre.rituals.lore import RITUALS, SKILLS
from fiefdom.rules.borgherre.rituals.prices import Target
from fiefdom.rules.borgherre.rituals.sources import Site, modifier
from fiefdom.rules.borgherre.rituals.tables import Rite
from fiefdom.rules.borgherre.state import State
from fiefdom.rules.borgherre.tables import Terms

_ODDS_SHOWN = 5
AIDS = " [with|spending] [{extra_rp} rp] [check|total {check}]"
"""How the phrasing of a casting with a check ends."""


class _SkillTotal(Number):
    def invent(self, language: Language, chance: Random) -> int:
        return chance.randint(10, 35)


class _Casting(Action, frozen=True, kw_only=True):
    """`check` is a skill total rolled in the role-playing game. Extra RP are added to it."""

    extra_rp: Extra = 0
    check: Annotated[int, _SkillTotal(0, 1000)] | None = None


class Boon(NamedTuple):
    """Something besides the number of targets that needs a `margin` above the DC."""

    margin: int
    name: Words


class Plan(NamedTuple):
    """`rite` and `margins` are given only where they differ from the ritual's own.

    A shield over the casting province, or over one that it is `also_in`, stops the whole ritual.
    """

    site: Site
    targets: Sequence[Target]
    rite: Rite | None = None
    margins: Sequence[int] | None = None
    also_in: Sequence[str] = ()
    boon: Boon | None = None


class Outcome(NamedTuple):
    """The targets on which it took effect, the steps above the DC, and its price in RP."""

    targets: Sequence[Target]
    steps: int = 0
    rp: int = 0

    @property
    def provinces(self) -> dict[str, int]:
        return {target.province: target.rp for target in self.targets if target.province}


class RitualCast(Event):
    """For the caster alone. `total` and `dc` are absent where no check is made."""

    regent: Words
    ritual: str
    province: str
    listed: int
    reached: int
    total: int | None = None
    dc: int | None = None
    typed: bool = False

    def tell(self) -> Text:
        cast = self.filling(
            say("{regent} casts {ritual} in {province}"), ritual=RITUALS[self.ritual]
        )
        if self.total is None:
            if self.reached:
                return say("{cast}.", cast=cast)
            return say("{cast}, but a shield stops it.", cast=cast)
        if not self.reached:
            sentence = say("{cast}, and fails: {check} against {dc}.")
        elif self.listed == 1:
            sentence = say("{cast}, and succeeds: {check} against {dc}.")
        else:
            sentence = say("{cast}, and reaches {reached} of {listed}: {check} against {dc}.")
        check = say("{total} (typed in)", total=self.total) if self.typed else self.total
        return self.filling(sentence, cast=cast, check=check)


class RitualEffect(Event):
    """What a ritual does, as those who witness it see it."""

    what: Text

    def tell(self) -> Text:
        return self.what


def show(step: Council, rule: str, what: Text, *workings: Working, to: Audience = None) -> None:
    step.record(rule, RitualEffect(what), *workings, to=to)


def is_shielded(state: State, province: str | None, rp: int) -> bool:
    """Whether a ritual of that price fails there. An equal price gets through."""
    return province is not None and any(
        spell.ritual == "shield" and spell.provinces.get(province, 0) > rp for spell in state.spells
    )


def cast(step: Council, order: _Casting, plan: Plan) -> Outcome:
    """Pays and makes the check.

    A rehearsal shows the price and the odds, and assumes that every target is reached.
    """
    site, targets = plan.site, plan.targets
    rite = plan.rite or prices.rite_of(step.tables, site.ritual)
    needed = plan.margins or prices.margins(rite, len(targets))
    if len(needed) < len(targets):
        reason = say(
            "{ritual} cannot reach more than {most} targets. Name fewer.",
            ritual=RITUALS[site.ritual],
            most=len(needed),
        )
        raise Refusal(reason, order.rule)
    if order.check is not None and not step.tables.rituals.typed_totals:
        reason = say("In this game the program rolls every check. Leave out the typed total.")
        raise Refusal(reason, "B-R-79")
    extra = 0 if rite.dc is None else order.extra_rp
    gb, rp = costs(step, order, plan)
    dc = _difficulty(step, order, site, rite)
    ends = (site.province, *plan.also_in)
    stopped = any(is_shielded(step.state, province, rp.total - extra) for province in ends)
    if step.is_rehearsal:
        _remark_price(step, gb, rp)
        _remark_odds(step, order, plan, dc, needed, stopped)
    purse = step.state.realms[site.caster]
    if gb.total > purse.gb or rp.total > purse.rp:
        pay(step, site.caster, gb, rp)  # It refuses: the full price must be in hand, in any case.

    hoped_for = max(needed[-1], plan.boon.margin if plan.boon else 0)
    score = None if stopped or dc is None else _check(step, order, site, dc.total + hoped_for)
    margin = score.total - dc.total if score and dc else hoped_for
    count = 0 if stopped else prices.reached(needed, margin)
    if step.tables.options.ritual_pay_after:
        plan = plan._replace(targets=targets[:count])
        gb, rp = costs(step, order, plan)
    paid = pay(step, site.caster, gb, rp)
    told = RitualCast(
        name(step, site.caster), site.ritual, place(step, site.province), len(targets), count
    )
    workings: list[Working] = []
    if score and dc:
        told.total, told.dc, told.typed = score.total, dc.total + needed[0], order.check is not None
        workings = [score, dc]
    step.record(order.rule, told, *workings, *paid, to=only(step, site.caster))
    hit = _past_shields(step, site, targets[:count], rp.total - extra)
    return Outcome(hit, prices.steps_above(rite, margin), rp.total - extra)


def costs(step: Council, order: _Casting, plan: Plan) -> tuple[Sum, Sum]:
    """In GB and in RP, with poor loyalty in the casting province and the extra RP."""
    caster, province = plan.site.caster, plan.site.province
    rite = plan.rite or prices.rite_of(step.tables, plan.site.ritual)
    gb, rp = prices.bill(rite, plan.targets)
    extra = 0 if rite.dc is None else order.extra_rp
    return (
        checks.cost(step, caster, province, say("GB"), gb),
        checks.cost(step, caster, province, say("RP"), rp, extra),
    )


def _difficulty(step: Council, order: _Casting, site: Site, rite: Rite) -> Sum | None:
    if rite.dc is None:
        return None
    terms = Terms(dc=rite.dc)
    deed = checks.Undertaking(site.caster, RITUALS[site.ritual], order.rule, terms, site.province)
    return checks.difficulty(step, deed)


def _check(step: Council, order: _Casting, site: Site, hoped_for: int) -> Sum:
    skill, extra = SKILLS[site.skill], plus(order.extra_rp, say("for extra RP"))
    if order.check is not None:
        typed = plus(order.check, say("as a total in {skill}, typed in", skill=skill))
        return Sum.of(say("Check"), typed, extra)
    if step.is_rehearsal:
        return Sum(say("Check"), hoped_for)
    label = say(
        "{regent} casts {ritual}", regent=name(step, site.caster), ritual=RITUALS[site.ritual]
    )
    roll = step.roll(checks.DIE, site.caster, f"{order.rule}/{site.province}", label)
    bonus = plus(modifier(step.state, site.caster, site.skill), say("for {what}", what=skill))
    return Sum.of(say("Check"), rolled(roll), bonus, extra)


def _past_shields(step: Council, site: Site, targets: Sequence[Target], rp: int) -> list[Target]:
    hit = []
    for target in targets:
        if target.province and is_shielded(step.state, target.province, rp):
            what = say(
                "A shield keeps it out of {province}.", province=place(step, target.province)
            )
            show(step, "B-RIT-13", what, to=only(step, site.caster))
        else:
            hit.append(target)
    return hit


def _remark_price(step: Council, gb: Sum, rp: Sum) -> None:
    if step.tables.options.ritual_pay_after:
        step.remark(say("costs up to {gb} GB and {rp} RP", gb=gb.total, rp=rp.total))
    else:
        step.remark(say("costs {gb} GB and {rp} RP", gb=gb.total, rp=rp.total))


def _remark_odds(
    step: Council, order: _Casting, plan: Plan, dc: Sum | None, needed: Sequence[int], stopped: bool
) -> None:
    if stopped or dc is None:
        step.remark(say("a shield will stop it") if stopped else say("needs no check"))
        return

    def odds(margin: int) -> Text:
        short = dc.total + margin - order.extra_rp
        if order.check is not None:
            return chance_text(Fraction(order.check >= short))
        skill = modifier(step.state, plan.site.caster, plan.site.skill)
        return chance_text(checks.chance_of(short - skill))

    # Each different margin once, with the most targets that it reaches.
    rungs = list({margin: count for count, margin in enumerate(needed, 1)}.items())
    for margin, n in dict.fromkeys([*rungs[: _ODDS_SHOWN - 1], rungs[-1]]):
        mark, chance = dc.total + margin, odds(margin)
        if len(rungs) == 1:
            step.remark(say("DC {dc}, succeeds {chance}", dc=mark, chance=chance))
        else:
            step.remark(say("DC {dc} reaches {n} at {chance}", dc=mark, n=n, chance=chance))
    if boon := plan.boon:
        mark, chance = dc.total + boon.margin, odds(boon.margin)
        step.remark(
            say("DC {dc} brings {what} at {chance}", dc=mark, what=boon.name, chance=chance)
        )
