"""Conjuring castles and razing fortifications."""

from typing import Annotated

from fiefdom.core.orders.fields import Number
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, plural, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, Whim, name, only, place
from fiefdom.rules.borgherre.land import lower_castle
from fiefdom.rules.borgherre.phrases import ProvinceId, RegentId
from fiefdom.rules.borgherre.rituals import lasting, prices
from fiefdom.rules.borgherre.rituals.casting import AIDS, Plan, _Casting, cast, show
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.rituals.sources import require_presence, require_site, unseen_source
from fiefdom.rules.borgherre.state import Castle, HoldingKind, State

Levels = Annotated[int, Number(1, 100)]


def _conjuring(state: State, province: str) -> Spell | None:
    conjured = (spell for spell in state.spells if spell.ritual == "conjure_castle")
    return next((spell for spell in conjured if province in spell.provinces), None)


class CastConjureCastle(_Casting, frozen=True):
    """Raise a castle where none stands, for 10 GB and its building price in RP.

    A check of 10 makes it last one turn, and each 2 above one more. It needs no upkeep.
    """

    phrasings = (
        "cast conjure castle [of level {levels}] in|on {province}" + AIDS,
        "cast conjure castle [level] {levels} in|on {province}" + AIDS,
        "cast conjure castle in|on {province} [of|at] level {levels}" + AIDS,
    )
    rule = "B-RIT-10"
    example = "cast conjure castle of level 2 in Nordmark"

    province: ProvinceId
    levels: Levels = 1

    def carry_out(self, step: Council, actor: str) -> None:
        state, land = step.state, step.state.provinces[self.province]
        site = require_site(step, actor, "conjure_castle", self.province)
        old = _conjuring(state, self.province)
        if land.castle and not (old and old.caster == actor and old.levels == self.levels):
            reason = say(
                "A castle already stands in {province}. Only one that you have conjured can be "
                "renewed, at the level that it has.",
                province=land.name,
            )
            raise Refusal(reason, "B-R-91")
        target = prices.castle(step.tables, realm.level(state, self.province), self.levels)
        outcome = cast(step, self, Plan(site, [target]))
        if not outcome.targets:
            return
        turns = step.tables.rituals.rites["conjure_castle"].turns + outcome.steps
        ends = lasting.after_turns(state, turns)
        if old and old.ends and land.castle:
            ends = max(ends, old.ends)
        land.castle = land.castle or Castle(self.levels, self.levels, conjured=True)
        price = {self.province: target.rp}
        spell = Spell("conjure_castle", actor, ends, price, rp=outcome.rp, levels=self.levels)
        lasting.begin(state, spell)
        what = say(
            "A conjured castle of level {n} stands in {province} until the end of quarter {turn}.",
            n=self.levels,
            province=land.name,
            turn=str(ends[0]),
        )
        show(step, self.rule, what)


class SettleConjuredCastle(Whim, frozen=True):
    """Dismiss a castle that you have conjured, or make it permanent. It takes no action.

    Permanence ages you 10 years, and from then on the castle needs upkeep.
    """

    known_as = "Make a conjured castle permanent"
    phrasings = (
        "dismiss [conjured] castle in {province}",
        "make [conjured] castle in {province} {permanent:permanent}",
    )
    rule = "B-RIT-10"
    example = "make castle in Nordmark permanent"

    province: ProvinceId
    permanent: bool = False

    def carry_out(self, step: Council, actor: str) -> None:
        state, land = step.state, step.state.provinces[self.province]
        spell = _conjuring(state, self.province)
        if not (spell and spell.caster == actor and land.castle):
            reason = say("No castle of your conjuring stands in {province}.", province=land.name)
            raise Refusal(reason, self.rule)
        if self.permanent:
            years = step.tables.rituals.years_for_a_castle
            land.castle.conjured = False
            state.realms[actor].years_aged += years
            aged = plural(
                "{regent} ages {n} year.",
                "{regent} ages {n} years.",
                years,
                regent=name(step, actor),
            )
            show(
                step,
                self.rule,
                say("The castle in {province} turns to true stone.", province=land.name),
            )
            show(step, "B-R-91", aged, to=only(step, actor))
        else:
            lasting.end(step, spell)
        lasting.forget_spent(state)


class CastRaze(_Casting, frozen=True):
    """Throw down a castle, or a holding's walls, in the province where you are.

    It needs a check of 20, and costs 10 RP for each level that the fortification has and 2 GB for
    each that it loses. Without “by” it loses them all.
    """

    phrasings = (
        "cast raze on|in [castle in] {province} [by {levels} level(s)]" + AIDS,
        "cast raze castle in {province} [by {levels} level(s)]" + AIDS,
        "cast raze on {kind} of {owner} in {province} [by {levels} level(s)]" + AIDS,
    )
    rule = "B-RIT-15"
    example = "cast raze on the castle in Utvik by 2 levels"

    province: ProvinceId
    kind: HoldingKind | None = None
    owner: RegentId | None = None
    levels: Levels | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        state, castle = step.state, step.state.provinces[self.province].castle
        site = require_site(step, actor, "raze", self.province)
        held = None
        if self.kind and self.owner:
            held = realm.holding(state, self.province, self.kind, self.owner)
            has = held.fortified if held else 0
        else:
            has = castle.full if castle else 0
        if not has and self.kind == "source":
            require_presence(step, actor, self.province, "B-R-95")
            raise unseen_source(step, self.province, self.rule)
        if not has:
            reason = say(
                "There is no such fortification in {province}.", province=place(step, self.province)
            )
            raise Refusal(reason, self.rule)
        require_presence(step, actor, self.province, "B-R-95")
        loses = self.levels or has
        if loses > has:
            reason = plural(
                "It has only {n} level to lose.", "It has only {n} levels to lose.", has
            )
            raise Refusal(reason, self.rule)
        if not cast(step, self, Plan(site, [prices.ruin(step.tables, has, loses)])).targets:
            return
        if held:
            held.fortified -= loses
        elif castle:
            lower_castle(step, self.province, loses)
            if conjured := _conjuring(state, self.province):
                conjured.levels = max(0, conjured.levels - loses)
            lasting.forget_spent(state)
        witnesses = only(step, actor, self.owner) if self.kind == "source" else None
        show(step, self.rule, self._ruin(step, has, has - loses), to=witnesses)

    def _ruin(self, step: Council, had: int, has: int) -> Text:
        what = say("the castle")
        if self.kind and self.owner:
            kind, owner = words.HOLDINGS[self.kind], name(step, self.owner)
            what = say("the walls round the {holding} of {owner}", holding=kind, owner=owner)
        province = place(step, self.province)
        if not has:
            return say("Magic lays {what} in {province} in ruins.", what=what, province=province)
        return say(
            "Magic batters {what} in {province} from level {had} down to {has}.",
            what=what,
            province=province,
            had=had,
            has=has,
        )
