"""The rituals that are cast on a chain of provinces."""

from collections.abc import Sequence
from typing import Literal

from fiefdom.core.orders.declaration import Clause
from fiefdom.core.sums import Sum, at_least, minus, plus
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import income, realm
from fiefdom.rules.borgherre.council import Council, gain_gb, name, only, place
from fiefdom.rules.borgherre.land import shift_loyalty
from fiefdom.rules.borgherre.phrases import ProvinceId
from fiefdom.rules.borgherre.rituals import lasting, prices
from fiefdom.rules.borgherre.rituals.casting import AIDS, Outcome, Plan, _Casting, cast, show
from fiefdom.rules.borgherre.rituals.lore import RULES, Lasting, Ritual
from fiefdom.rules.borgherre.rituals.prices import Target
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.rituals.sources import places, require_chain, require_site
from fiefdom.rules.borgherre.state import INCOME


def _cast_on(
    step: Council, actor: str, order: _Casting, ritual: Ritual, provinces: Sequence[str]
) -> Outcome:
    site = require_site(step, actor, ritual, provinces[0])
    require_chain(step, provinces)

    def target(id: str, source: int) -> Target:
        level = realm.level(step.state, id)
        return prices.land(step.tables, ritual, place(step, id), level, source)._replace(
            province=id
        )

    offers = ([target(id, source) for id in provinces] for source in site.levels)
    cheapest = min(offers, key=lambda targets: sum(each.rp for each in targets))
    return cast(step, order, Plan(site, cheapest))


def _lay(
    step: Council, actor: str, ritual: Lasting, outcome: Outcome, ends: tuple[int, int], sign: Text
) -> None:
    if outcome.targets:
        lasting.begin(step.state, Spell(ritual, actor, ends, outcome.provinces, rp=outcome.rp))
        show(step, RULES[ritual], sign)


class CastWarding(_Casting, frozen=True):
    """Ring up to five provinces with a fog that turns travellers back, for 5 RP and 2 GB each.

    A check of 20 wards one for two turns, and each 3 above adds a province and a turn.
    """

    phrasings = ("cast warding on|in|over {provinces}" + AIDS,)
    rule = "B-RIT-04"
    example = "cast warding on Nordmark and Utvik +2 rp"

    provinces: tuple[ProvinceId, ...]

    def carry_out(self, step: Council, actor: str) -> None:
        outcome = _cast_on(step, actor, self, "warding", self.provinces)
        turns = step.tables.rituals.rites["warding"].turns + outcome.steps
        ends = lasting.after_turns(step.state, turns)
        sign = say(
            "A fog closes the borders of {provinces} until the end of quarter {turn}.",
            provinces=places(step, outcome.provinces),
            turn=str(ends[0]),
        )
        _lay(step, actor, "warding", outcome, ends, sign)


class Sway(Clause, frozen=True):
    phrasings = ("{province} [{direction}]",)
    province: ProvinceId
    direction: Literal["up", "down"] | None = None


class CastDemagogue(_Casting, frozen=True):
    """Shift loyalty one grade at once, for 5 RP a province and 1 GB.

    A check of 15 reaches one province, and each 5 above one more. A province with no direction
    takes the next one given, or else goes up if it is yours or an ally's and down if it is not.
    """

    phrasings = ("cast demagogue on|in|over {provinces}" + AIDS,)
    rule = "B-RIT-06"
    example = "cast demagogue on Nordmark up and Utvik down"

    provinces: tuple[Sway, ...]

    def carry_out(self, step: Council, actor: str) -> None:
        named = [sway.province for sway in self.provinces]
        for id in _cast_on(step, actor, self, "demagogue", named).provinces:
            given = (sway.direction for sway in self.provinces[named.index(id) :])
            usual = "up" if realm.is_friendly(step.state, actor, id) else "down"
            grades = 1 if next(filter(None, given), usual) == "up" else -1
            what = say("A strange mood takes the people of {province}.", province=place(step, id))
            show(step, self.rule, what)
            shift_loyalty(step, id, grades, "B-R-86")


class CastDeathPlague(_Casting, frozen=True):
    """Take a level from each province for good, for 1 RP a province level and 2 GB.

    A check of 15 reaches one province, and each 5 above one more. The first is struck at once,
    and the others one a month.
    """

    phrasings = ("cast death plague on|in|over {provinces}" + AIDS,)
    rule = "B-RIT-08"
    example = "cast death plague on Nordmark, Utvik and Åsland +3 rp"

    provinces: tuple[ProvinceId, ...]

    def carry_out(self, step: Council, actor: str) -> None:
        outcome = _cast_on(step, actor, self, "death_plague", self.provinces)
        ahead, first = outcome.provinces, self.provinces[0]
        if first in ahead:
            struck = {first: ahead.pop(first)}
            plague = Spell("death_plague", actor, None, struck, rp=outcome.rp, ahead=ahead)
            lasting.begin(step.state, plague)
            lasting.strike(step, first)


class CastDrought(_Casting, frozen=True):
    """Make provinces and their holdings count a level lower for the rest of the turn.

    It costs 2 GB, and for each province its level less the source's in RP, at least 1. A check of
    15 reaches one province, and each 5 above one more.
    """

    phrasings = ("cast drought on|in|over {provinces}" + AIDS,)
    rule = "B-RIT-17"
    example = "cast drought on Utvik"

    provinces: tuple[ProvinceId, ...]

    def carry_out(self, step: Council, actor: str) -> None:
        outcome = _cast_on(step, actor, self, "drought", self.provinces)
        ends = lasting.after_turns(step.state, step.tables.rituals.rites["drought"].turns)
        if step.tables.options.drought_lingers:
            ends = ends[0] + 1, INCOME
        sign = say(
            "Drought grips {provinces}, where land and holdings count a level lower.",
            provinces=places(step, outcome.provinces),
        )
        _lay(step, actor, "drought", outcome, ends, sign)


class CastBlessLand(_Casting, frozen=True):
    """Make provinces and their holdings count a level higher for the rest of the turn.

    Their tax and dues are rolled again, and the better total is kept. It costs 1 GB, and for each
    province its level less the source's in RP, at least 1. A check of 15 reaches one province,
    and each 5 above one more.
    """

    phrasings = ("cast bless land on|in|over {provinces}" + AIDS,)
    rule = "B-RIT-19"
    example = "cast bless land on Nordmark check 24"

    provinces: tuple[ProvinceId, ...]

    def carry_out(self, step: Council, actor: str) -> None:
        outcome = _cast_on(step, actor, self, "bless_land", self.provinces)
        ends = lasting.after_turns(step.state, step.tables.rituals.rites["bless_land"].turns)
        sign = say(
            "A blessing lies on {provinces}, where land and holdings count a level higher.",
            provinces=places(step, outcome.provinces),
        )
        _lay(step, actor, "bless_land", outcome, ends, sign)
        for id in outcome.provinces:
            owners = (held.owner for held in realm.holdings_in(step.state, id))
            for regent in dict.fromkeys(filter(None, [realm.governor(step.state, id), *owners])):
                _collect_again(step, regent, id)


def _collect_again(step: Council, regent: str, province: str) -> None:
    """B-R-97."""
    conquest, secrets = step.state.provinces[province].conquest, step.state.realms[regent]
    if conquest and conquest.by == regent and province not in secrets.taxed:
        return  # A conqueror who has not taxed it this turn has nothing to roll again (B-R-58).
    rate = realm.tax_rate(step.state, regent, province)
    if rate != "none" and income.can_be_taxed(step.state, regent, province):
        secrets.taxed.setdefault(province, rate)  # A tax first levied now weighs on loyalty too.
    rolls = income.harvest(step, regent, province, "blessed")
    if not rolls:
        return
    collected = secrets.collected
    before, now = collected.get(province, 0), sum(each.total for each in rolls)
    excess = Sum.of(
        say("GB gained"),
        plus(now, say("from the new collection")),
        minus(before, say("already collected")),
        at_least(0, say("as the better total is kept")),
    )
    collected[province] = max(before, now)
    what = say(
        "{regent} collects again in {province}, and gains {gb} GB.",
        regent=name(step, regent),
        province=place(step, province),
        gb=excess.total,
    )
    show(step, "B-R-97", what, *rolls, gain_gb(step, regent, excess), to=only(step, regent))


class CastHonesty(_Casting, frozen=True):
    """Bind provinces to the truth until the end of next turn, for 3 RP a province level and 2 GB.

    Agitation and espionage fail there, diplomacy is 5 harder and guilds earn as if 2 levels lower.
    A check of 20 reaches one province, and each 3 above one more.
    """

    phrasings = ("cast honesty on|in|over {provinces}" + AIDS,)
    rule = "B-RIT-20"
    example = "cast honesty on Nordmark"

    provinces: tuple[ProvinceId, ...]

    def carry_out(self, step: Council, actor: str) -> None:
        outcome = _cast_on(step, actor, self, "honesty", self.provinces)
        ends = lasting.after_turns(step.state, step.tables.rituals.rites["honesty"].turns)
        sign = say(
            "Lies stick in the throat in {provinces} until the end of quarter {turn}.",
            provinces=places(step, outcome.provinces),
            turn=str(ends[0]),
        )
        _lay(step, actor, "honesty", outcome, ends, sign)
