"""Which rituals to learn, and when one is worth a month."""

from collections.abc import Iterator
from functools import cached_property
from random import Random

from msgspec import structs

from fiefdom.core.orders.declaration import Order
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.actions.ruling import CreateLeyLine
from fiefdom.rules.borgherre.phrases import AllUnits
from fiefdom.rules.borgherre.policies import Travel
from fiefdom.rules.borgherre.rituals import prices, sources
from fiefdom.rules.borgherre.rituals.armies import CastBlessArmy, CastMassDestruction
from fiefdom.rules.borgherre.rituals.arts import CastAlchemy, CastFarSight
from fiefdom.rules.borgherre.rituals.castles import (
    CastConjureCastle,
    CastRaze,
    SettleConjuredCastle,
)
from fiefdom.rules.borgherre.rituals.dispelling import CastDispel
from fiefdom.rules.borgherre.rituals.hosts import CastSummon, CastUndeadLegion, Creatures
from fiefdom.rules.borgherre.rituals.lands import (
    CastBlessLand,
    CastDeathPlague,
    CastDemagogue,
    CastDrought,
    CastHonesty,
    CastWarding,
    Sway,
)
from fiefdom.rules.borgherre.rituals.learning import LearnRitual
from fiefdom.rules.borgherre.rituals.lore import Ritual
from fiefdom.rules.borgherre.rituals.prices import Target
from fiefdom.rules.borgherre.rituals.sources import Site
from fiefdom.rules.borgherre.steward.prospects import Prospect
from fiefdom.rules.borgherre.steward.statecraft import calming
from fiefdom.rules.borgherre.steward.survey import Survey
from fiefdom.rules.borgherre.steward.warfare import Objective
from fiefdom.rules.borgherre.tables import Terms

# In the order in which they are learnt.
_SYLLABUS: tuple[Ritual, ...] = (
    "bless_land",
    "alchemy",
    "demagogue",
    "summon",
    "bless_army",
    "far_sight",
    "mass_destruction",
    "warding",
    "death_plague",
    "undead_legion",
    "raze",
    "drought",
)
_MOST_LEY_LINES = 2
_WORTH_A_LINE = 3
_MOST_GOLD = 8


def _best_source(survey: Survey) -> tuple[int, str]:
    return max([(h.level, id) for id, h in survey.holdings if h.kind == "source"], default=(0, ""))


def studies(survey: Survey) -> Iterator[Order]:
    """One a quarter, of those that its sources can feed."""
    if not survey.purse.ritual_casting:
        return
    rituals, (level, _) = survey.tables.rituals, _best_source(survey)
    unknown = (ritual for ritual in _SYLLABUS if ritual not in survey.purse.rituals)
    ritual = next((each for each in unknown if rituals.rites[each].source <= level), None)
    if ritual and survey.spare_gb > rituals.learning + 1:
        survey.spend(rituals.learning)
        yield LearnRitual(ritual)


def conjured_castles(survey: Survey) -> Iterator[Order]:
    """One is worth ten years of the caster's life if it would vanish in the midst of a war."""
    view = survey.view
    for spell in view.spells:
        if (spell.ritual, spell.caster) == ("conjure_castle", survey.me):
            (id,) = spell.provinces
            if id not in survey.home:
                yield SettleConjuredCastle(id)
            elif survey.foes and spell.ends and spell.ends[0] <= view.turn:
                yield SettleConjuredCastle(id, permanent=True)


def prospects(survey: Survey, aim: Objective | None, chance: Random) -> Iterator[Prospect]:
    if survey.purse.rituals:
        caster = _Caster(survey)
        yield from caster.ley_lines(aim)
        yield from caster.alchemy()
        if aim and aim.province not in survey.governed and chance.random() < 0.15:
            yield from caster.scrying(aim.province)
        for id in caster.reach:
            if id in survey.home:
                yield from caster.at_home(id)
            if survey.master(id) in survey.foes and not survey.is_caretaker:
                yield from caster.curses(id)
            if survey.foes and (id in survey.home or not survey.is_caretaker):
                yield from caster.for_war(id, aim)


class _Caster:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.view, self.tables = survey, survey.view, survey.tables

    @cached_property
    def reach(self) -> list[str]:
        me = self.survey.me
        kinds = ("source", "temple") if self.tables.options.religion_uses_temple else ("source",)
        held = [id for id, h in self.survey.holdings if h.kind in kinds]
        lines = (id for line in self.view.ley_lines if line.owner == me for id in line.ends)
        return list(dict.fromkeys([*held, *lines]))

    def site(self, ritual: Ritual, province: str) -> Site | None:
        if ritual not in self.survey.purse.rituals:
            return None
        return sources.site_in(self.view, self.tables, self.survey.me, ritual, province)

    def casting(
        self, site: Site, order: Order, worth: float, targets: list[Target], *, there: bool = False
    ) -> Prospect:
        """The check is aimed at reaching every target. With `there`, the regent goes in person."""
        rite = prices.rite_of(self.tables, site.ritual)
        dc = 0
        if rite.dc is not None:
            skill = sources.modifier(self.view, site.caster, site.skill)
            dc = rite.dc + prices.margins(rite, len(targets))[-1] - skill
        gb, rp = rite.gb + sum(t.gb for t in targets), sum(t.rp for t in targets)
        journey = (Travel(site.province),) * (there and self.survey.purse.location != site.province)
        terms = Terms(dc=dc, gb=gb, rp=rp)
        # One to a plan, since a ritual can change the levels that the next would draw on.
        return Prospect(order, worth, terms, "ritual", site.province, "extra_rp", journey)

    def on_land(self, site: Site, order: Order, worth: float) -> Prospect:
        level = self.survey.level(site.province)
        target = prices.land(self.tables, site.ritual, "", level, max(site.levels))
        return self.casting(site, order, worth, [target])

    def on_units(
        self, site: Site, order: Order, worth: float, count: int, *, there: bool = False
    ) -> Prospect:
        each = prices.flat(prices.rite_of(self.tables, site.ritual), "")
        return self.casting(site, order, worth * count, [each] * count, there=there)

    def ley_lines(self, aim: Objective | None) -> Iterator[Prospect]:
        survey, (level, source) = self.survey, _best_source(self.survey)
        ends = [line.end for line in self.view.ley_lines if line.owner == survey.me]
        if level < _WORTH_A_LINE or len(ends) >= _MOST_LEY_LINES + bool(survey.foes):
            return
        wanted = [aim.province] if aim and survey.foes else []
        wanted += sorted(survey.home, key=survey.level, reverse=True)[:_MOST_LEY_LINES]
        reached = {*ends, *realm.joined_to(self.view, survey.me, source)}
        for end in wanted:
            own = realm.level_of(self.view, end, "source", survey.me)
            if end not in reached and own < _WORTH_A_LINE:
                terms = self.tables.actions.create_ley_line
                worth = 2 + survey.level(end)
                yield Prospect(CreateLeyLine(source, end), worth, terms, "ley line", source)

    def alchemy(self) -> Iterator[Prospect]:
        """It turns RP that would lie idle into gold."""
        purse, rite = self.survey.purse, prices.rite_of(self.tables, "alchemy")
        sites = filter(None, (self.site("alchemy", id) for id in self.reach))
        if not purse.used_alchemy and (site := next(sites, None)):
            gb = min(_MOST_GOLD, purse.rp * 2 // 3 // max(1, rite.rp))
            gb = min(gb, max(site.levels)) if self.tables.options.alchemy_cap else gb
            if gb > rite.gb + 1:
                need = 2 if purse.gb < 10 else 1.5 if purse.rp > 2 * purse.gb else 0.7
                order, worth = CastAlchemy(gb, site.province), gb * need
                gold = self.casting(site, order, worth, [prices.gold(self.tables, gb)])
                yield structs.replace(gold, is_urgent=True)

    def scrying(self, target: str) -> Iterator[Prospect]:
        for id in self.view.provinces[target].neighbours:
            if site := self.site("far_sight", id):
                sight = CastFarSight(target, origin=id)
                yield self.casting(site, sight, 9, [prices.sight(self.tables, 1)])

    def at_home(self, id: str) -> Iterator[Prospect]:
        survey, level = self.survey, self.survey.level(id)
        if (site := self.site("bless_land", id)) and not realm.under(self.view, "bless_land", id):
            held = realm.holdings_in(self.view, id)
            rolls = 1 + sum(h.owner == survey.me and h.kind in ("guild", "temple") for h in held)
            yield self.on_land(site, CastBlessLand((id,)), rolls * (1 + level / 4))
        if (site := self.site("demagogue", id)) and (worth := calming(survey, id)):
            yield self.on_land(site, CastDemagogue((Sway(id, "up"),)), worth)
        if realm.under(self.view, "drought", id) and (site := self.site("dispel", id)):
            # What it cost its caster is secret, so the dearest case is allowed for.
            yield self.casting(site, CastDispel((id,), "drought"), 2 + level, [Target("", level)])
        if survey.foes:
            yield from self.defences(id)

    def defences(self, id: str) -> Iterator[Prospect]:
        survey, level = self.survey, self.survey.level(id)
        borders = map(survey.master, self.view.provinces[id].neighbours)
        threat = max((survey.army_of(foe) for foe in borders if foe in survey.foes), default=0)
        if not threat or survey.enemies_in(id):
            return
        is_exposed = threat > survey.army_of(survey.me) and not realm.under(
            self.view, "warding", id
        )
        if is_exposed and (site := self.site("warding", id)):
            yield self.on_land(site, CastWarding((id,)), 8 + 2 * level)
        if (site := self.site("conjure_castle", id)) and not self.view.provinces[id].castle:
            walls = prices.castle(self.tables, level, 2)
            yield self.casting(site, CastConjureCastle(id, 2), 10 + 2 * level, [walls])
        is_restless = self.view.provinces[id].loyalty == "weak"
        is_open = is_restless and not realm.under(self.view, "honesty", id)
        if is_open and (site := self.site("honesty", id)):
            yield self.on_land(site, CastHonesty((id,)), 2 + level)

    def curses(self, id: str) -> Iterator[Prospect]:
        land, level = self.view.provinces[id], self.survey.level(id)
        if land.ruler == self.survey.me or not level:
            return
        if (site := self.site("demagogue", id)) and land.loyalty != "rebellious":
            yield self.on_land(site, CastDemagogue((Sway(id, "down"),)), 2 * level)
        if site := self.site("death_plague", id):
            yield self.on_land(site, CastDeathPlague((id,)), 2 * level)
        if (site := self.site("drought", id)) and not realm.under(self.view, "drought", id):
            yield self.on_land(site, CastDrought((id,)), level)

    def for_war(self, id: str, aim: Objective | None) -> Iterator[Prospect]:
        survey, land, rp = self.survey, self.view.provinces[id], self.survey.purse.rp
        enemies, own = survey.enemies_in(id), realm.units_of(self.view, survey.me, id)
        if survey.is_fogbound(survey.purse.location, [id]):
            return
        if enemies and (site := self.site("mass_destruction", id)):
            count = max(1, min(len(enemies), rp // 12, 3))
            yield self.on_units(site, CastMassDestruction(count=count), 12, count, there=True)
        castle = land.castle
        # One that it conjured itself is simply dismissed.
        is_own = any(
            (spell.ritual, spell.caster) == ("conjure_castle", survey.me) and id in spell.provinces
            for spell in self.view.spells
        )
        is_hostile = land.ruler in survey.foes and not is_own
        if castle and castle.level and is_hostile and (site := self.site("raze", id)):
            ruin = prices.ruin(self.tables, castle.full, castle.full)
            yield self.casting(site, CastRaze(id), 10 * castle.level, [ruin], there=True)
        if id not in survey.home or enemies or not realm.is_passable(self.view, self.tables, id):
            return
        is_unblessed = len(own) > 1 and not any(unit.blessed for unit in own.values())
        if is_unblessed and aim and (site := self.site("bless_army", id)):
            yield self.on_units(site, CastBlessArmy((AllUnits(id),)), 2, len(own))
        count = 2 if rp >= 14 else 1
        if site := self.site("summon", id):
            summons = CastSummon((Creatures("goblin_riders", count),), id)
            yield self.on_units(site, summons, 8, count)
        if site := self.site("undead_legion", id):
            yield self.on_units(site, CastUndeadLegion(count, id), 7, count, there=True)
