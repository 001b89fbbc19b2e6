"""The rituals that raise troops from nothing."""

from collections.abc import Sequence

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.text import say
from fiefdom.rules.borgherre import troops, words
from fiefdom.rules.borgherre.council import Council, name, onlookers, place
from fiefdom.rules.borgherre.phrases import Count, ProvinceId
from fiefdom.rules.borgherre.rituals import lasting, prices
from fiefdom.rules.borgherre.rituals.casting import AIDS, Boon, Plan, _Casting, cast, show
from fiefdom.rules.borgherre.rituals.lore import RULES, Creature, Lasting, cast_as
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.rituals.sources import Site, require_presence, require_site
from fiefdom.rules.borgherre.rituals.targets import require_entry


def _raise(
    step: Council, site: Site, ritual: Lasting, kinds: Sequence[str], more_turns: int, rp: int
) -> None:
    if not kinds:
        return
    state, caster = step.state, site.caster
    units = [troops.enlist(state, caster, kind, site.province) for kind in kinds]
    ends = lasting.after_turns(state, step.tables.rituals.rites[cast_as(ritual)].turns + more_turns)
    lasting.begin(state, Spell(ritual, caster, ends, units=units, rp=rp))
    what = say(
        "In {province}, {regent} is joined by {units} until the end of quarter {turn}.",
        province=place(step, site.province),
        regent=name(step, caster),
        units=troops.unit_names(state, units),
        turn=str(ends[0]),
    )
    show(step, RULES[ritual], what, to=onlookers(step, site.province))


class CastUndeadLegion(_Casting, frozen=True):
    """Raise undead where you are until the end of next turn, for 4 RP and 1 GB a unit.

    A check of 20 raises one, and each 2 above one more. They collapse if parted from you.
    """

    phrasings = (
        "cast undead legion [of {count} unit(s)] [in {province}]" + AIDS,
        "cast undead legion [of|for] {count} [unit(s)] [in {province}]" + AIDS,
    )
    rule = "B-RIT-07"
    example = "cast undead legion of 3 units in Nordmark"

    count: Count = 1
    province: ProvinceId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        province = self.province or step.state.realms[actor].location
        site = require_site(step, actor, "undead_legion", province)
        require_presence(step, actor, province, "B-R-87")
        require_entry(step, actor, actor, province, "B-ACT-25")
        each = prices.flat(prices.rite_of(step.tables, site.ritual), words.kind_name("undead"))
        outcome = cast(step, self, Plan(site, [each] * self.count))
        _raise(step, site, "undead_legion", ["undead"] * len(outcome.targets), 0, outcome.rp)


class Creatures(Clause, frozen=True):
    phrasings = ("[{count}] {kind}",)
    kind: Creature
    count: Count = 1


class CastSummon(_Casting, frozen=True):
    """Call up to four units of humanoids, for 5 RP and 2 GB each. They draw no wage.

    They come where you are, unless you name a province.
    A check of 15 brings one until the end of next turn, and each 5 above adds a unit and a turn.
    Gnoll bandits and goblin riders need 20, hobgoblin warriors and gnoll infantry 25, and giants
    30. In place of a kind that the check falls short of comes the best that it allows.
    """

    phrasings = (
        "cast summon {creatures} [in {province}]" + AIDS,
        "cast summon in {province} for {creatures}" + AIDS,
    )
    rule = "B-RIT-14"
    example = "cast summon 2 goblin riders and 1 gnoll bandits in Nordmark"

    creatures: tuple[Creatures, ...]
    province: ProvinceId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        province = self.province or step.state.realms[actor].location
        site = require_site(step, actor, "summon", province)
        require_entry(step, actor, actor, province, "B-ACT-25")
        rite, tiers = prices.rite_of(step.tables, "summon"), step.tables.rituals.creatures
        wanted = [each.kind for each in self.creatures for _ in range(each.count)]
        targets = [prices.flat(rite, words.kind_name(kind)) for kind in wanted]
        best = max(wanted, key=lambda kind: tiers[kind])
        finest = Boon(tiers[best] * (rite.per or 0), words.kind_name(best))
        outcome = cast(step, self, Plan(site, targets, boon=finest if tiers[best] else None))
        allowed = [kind for kind, tier in tiers.items() if tier <= outcome.steps]
        instead = max(allowed, key=lambda kind: tiers[kind], default=best)
        kinds = [kind if kind in allowed else instead for kind in wanted[: len(outcome.targets)]]
        _raise(step, site, "summon", kinds, outcome.steps, outcome.rp)
