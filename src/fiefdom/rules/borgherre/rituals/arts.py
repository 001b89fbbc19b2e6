"""The two rituals that touch nothing but the caster's own purse and knowledge."""

from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum
from fiefdom.core.text import say
from fiefdom.rules.borgherre.actions.espionage import Aim, inform
from fiefdom.rules.borgherre.council import Council, gain_gb, name, only
from fiefdom.rules.borgherre.phrases import Count, ProvinceId
from fiefdom.rules.borgherre.rituals import prices, sources
from fiefdom.rules.borgherre.rituals.casting import AIDS, Plan, _Casting, cast, show
from fiefdom.rules.borgherre.rituals.sources import Site


class CastAlchemy(_Casting, frozen=True):
    """Make gold, once a turn and with no check. It costs 1 GB, and 4 RP for each GB made."""

    phrasings = (
        "cast alchemy for {gb} gb [in {province}] [check {check}]",
        "cast alchemy {gb} gb [in {province}] [check {check}]",
    )
    rule = "B-RIT-03"
    example = "cast alchemy for 3 gb"

    gb: Count
    province: ProvinceId | None = None

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, step: Council, actor: str) -> None:
        capped = step.tables.options.alchemy_cap
        if self.province:
            site = sources.require_site(step, actor, "alchemy", self.province)
        else:
            site = sources.best_site(
                step, actor, "alchemy", lambda site: capped and max(site.levels) < self.gb
            )
        secrets = step.state.realms[actor]
        if secrets.used_alchemy:
            raise Refusal(say("Alchemy can be cast only once a quarter."), self.rule)
        if capped and self.gb > max(site.levels):
            reason = say(
                "Alchemy makes no more GB than the source's level, {n}.", n=max(site.levels)
            )
            raise Refusal(reason, "B-R-83")
        outcome = cast(step, self, Plan(site, [prices.gold(step.tables, self.gb)]))
        secrets.used_alchemy = True
        if outcome.targets:
            made = gain_gb(step, actor, Sum(say("GB"), self.gb))
            what = say("{regent} turns dross into {gb} GB.", regent=name(step, actor), gb=self.gb)
            show(step, self.rule, what, made, to=only(step, actor))


class CastFarSight(_Casting, frozen=True):
    """Learn what a spy would of a province's troops, treaties or plots, with no risk of exposure.

    It needs a check of 15, and costs 1 GB, 5 RP, and 3 RP for each border after the first. Without
    “from” it is cast in the nearest province that will serve.
    """

    phrasings = ("cast far sight on|in {province} [for {aim}] [from {origin}]" + AIDS,)
    rule = "B-RIT-09"
    example = "cast far sight on Utvik for treaties"

    province: ProvinceId
    aim: Aim = "troops"
    origin: ProvinceId | None = None

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, step: Council, actor: str) -> None:
        def distance(site: Site) -> int:
            borders = sources.borders_between(step.state, site.province, self.province)
            return len(step.state.provinces) if borders is None else max(1, borders)

        if self.origin:
            site = sources.require_site(step, actor, "far_sight", self.origin)
        else:
            site = sources.best_site(step, actor, "far_sight", distance)
        borders = sources.require_distance(step, site.province, self.province, "B-R-90")
        plan = Plan(site, [prices.sight(step.tables, borders)], also_in=[self.province])
        if cast(step, self, plan).targets:
            inform(step, actor, self.province, self.aim)
