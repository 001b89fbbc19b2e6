"""The two uses of `dispel`: ending a ritual, and shielding a province (B-R-93, B-R-94)."""

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.borgherre.council import Council, only, place
from fiefdom.rules.borgherre.phrases import Count, ProvinceId
from fiefdom.rules.borgherre.rituals import lasting, prices
from fiefdom.rules.borgherre.rituals.casting import AIDS, Plan, _Casting, cast, show
from fiefdom.rules.borgherre.rituals.lore import Lasting, spell_name
from fiefdom.rules.borgherre.rituals.prices import Target
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.rituals.sources import require_chain, require_site


class CastDispel(_Casting, frozen=True):
    """End a ritual in one or more provinces, for 1 GB and the RP that each cost its caster.

    A ritual on units costs its whole price. The check is that ritual's lowest DC. It need not be
    named if it is the only one that you know of in the first province.
    """

    phrasings = (
        "cast dispel [on {ritual}] in {provinces}" + AIDS,
        "[cast] dispel {ritual} in|on|over {provinces}" + AIDS,
    )
    rule = "B-RIT-12"
    example = "cast dispel on drought in Nordmark and Utvik"

    provinces: tuple[ProvinceId, ...]
    ritual: Lasting | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        state = step.state
        site = require_site(step, actor, "dispel", self.provinces[0])
        require_chain(step, self.provinces)
        ritual = self.ritual or self._only_one_known(step, actor)
        spells = [spell for spell in state.spells if spell.ritual == ritual]
        plan = Plan(
            site, self._priced(step, ritual, spells), prices.rite_against(step.tables, ritual)
        )
        if any(not spell.caster for spell in spells if self._touches(step, spell)):
            step.remark(say("you also pay the RP that it cost its caster, which you do not know"))
        cleared = list(cast(step, self, plan).provinces)
        for spell in spells:
            lasting.end(step, spell, within=cleared)
        lasting.forget_spent(state)

    def _touches(self, step: Council, spell: Spell) -> bool:
        return not set(self.provinces).isdisjoint(lasting.extent(step.state, spell))

    def _only_one_known(self, step: Council, actor: str) -> Lasting:
        state, first = step.state, self.provinces[0]
        open_table = step.tables.options.open_table
        seen = (spell if open_table else spell.seen_by(actor) for spell in state.spells)
        known = {spell.ritual for spell in seen if spell and first in lasting.extent(state, spell)}
        if len(known) == 1:
            return known.pop()
        if known:
            reason = say(
                "Several rituals lie on {province}. Name one.", province=place(step, first)
            )
        else:
            reason = say(
                "You know of no ritual in {province}. Name the one that you suspect.",
                province=place(step, first),
            )
        raise Refusal(reason, self.rule, sure=bool(known))

    def _priced(self, step: Council, ritual: Lasting, spells: list[Spell]) -> list[Target]:
        """Castings on the same land do not stack, so only the dearest is paid for."""
        state, name = step.state, spell_name(ritual)
        targets, unpaid = [], [spell for spell in spells if spell.units]
        for id in self.provinces:
            here = [spell for spell in spells if id in lasting.extent(state, spell)]
            if not here:
                reason = say(
                    "You find no {ritual} at work in {province}.",
                    ritual=name,
                    province=place(step, id),
                )
                raise Refusal(reason, self.rule, sure=False)
            rp = max((spell.provinces | spell.ahead).get(id, 0) for spell in here)
            rp += sum(spell.rp for spell in here if spell in unpaid)
            unpaid = [spell for spell in unpaid if spell not in here]
            label = say("{ritual} in {province}", ritual=name, province=place(step, id))
            targets.append(Target(label, rp, province=id))
        return targets


class CastShield(_Casting, frozen=True):
    """Use Dispel to shield a province until the end of next turn, for 1 GB and any RP.

    It needs a check of 15. Every ritual that costs fewer RP then fails there, your own too.
    """

    phrasings = (
        "cast shield of {rp} rp on|in|over {province}" + AIDS,
        "cast [dispel] shield on|in|over {province} for|with {rp} rp" + AIDS,
    )
    rule = "B-RIT-13"
    example = "cast shield of 12 rp on Nordmark"

    rp: Count
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        site = require_site(step, actor, "dispel", self.province)
        if not cast(step, self, Plan(site, [prices.shield(self.rp)])).targets:
            return
        ends = lasting.after_turns(step.state, step.tables.options.shield_turns)
        lasting.begin(
            step.state, Spell("shield", actor, ends, {self.province: self.rp}, rp=self.rp)
        )
        what = say(
            "Until the end of quarter {turn}, rituals of less than {rp} RP fail in {province}.",
            turn=str(ends[0]),
            rp=self.rp,
            province=place(step, self.province),
        )
        show(step, self.rule, what, to=only(step, actor))
