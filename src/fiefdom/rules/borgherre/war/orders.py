"""Orders for war. Each can be filed with a month's action, or given as a war move's answer."""

from functools import partial

from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Aside, Council, Deed, name, onlookers, place
from fiefdom.rules.borgherre.phrases import ProvinceId, Troops
from fiefdom.rules.borgherre.policies import note
from fiefdom.rules.borgherre.state import OUTLAWS, Grip, Unit
from fiefdom.rules.borgherre.troops import has, pick, unit_names
from fiefdom.rules.borgherre.war import marching


def _is_compelled(unit: Unit) -> Refusal | None:
    if unit.compelled_by:
        return Refusal(
            say("{unit} will not heed you this month.", unit=words.unit_name(unit)), "B-RIT-05"
        )
    return None


class March(Aside, frozen=True):
    """Send units toward a province in this month's war moves. They keep the pace of the slowest."""

    phrasings = ("march {units} to|on|into {province}",)
    rule = "B-WAR-02"
    example = "march all from Nordmark to Åsland"
    units: Troops
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        state, tables = step.state, step.tables
        if not realm.is_passable(state, tables, self.province):
            raise Refusal(
                say("No army can enter {province}.", province=place(step, self.province)),
                "B-WAR-03",
            )
        column = pick(state, actor, self.units, self.rule, partial(self._objection, step))
        pace = min(tables.unit(state.units[id].kind).move for id in column)
        for id in column:
            state.units[id].goal, state.units[id].pace = self.province, pace
        if step.is_rehearsal:
            self._remark_on_cost(step, [state.units[id] for id in column])
        bound = say(
            "{units} are to march on {province}.",
            units=unit_names(state, column),
            province=place(step, self.province),
        )
        note(step, actor, self.rule, bound)

    def _objection(self, step: Council, unit: Unit) -> Refusal | None:
        called, where = words.unit_name(unit), place(step, self.province)
        if unit.province == self.province:
            return Refusal(
                say("{unit} are in {province} already.", unit=called, province=where), self.rule
            )
        if marching.route(step.state, step.tables, unit, self.province) is None:
            reason = say(
                "The way to {province} leads through land that is neither yours, an ally's nor an "
                "enemy's. Declare war first.",
                province=where,
            )
            return Refusal(reason, "B-ACT-25", sure=False)
        return _is_compelled(unit) or marching.shut_in(step, unit)

    def _remark_on_cost(self, step: Council, units: list[Unit]) -> None:
        state, tables = step.state, step.tables
        mp = sum(
            marching.mp_to_enter(state, tables, unit, province)
            * (tables.war.hostile_factor if realm.is_hostile(state, unit.owner, province) else 1)
            for unit in units
            for province in marching.route(state, tables, unit, self.province) or []
        )
        gb = marching.price_of(tables, mp).total
        step.remark(say("the whole way takes {mp} MP, or {gb} GB", mp=mp, gb=gb))
        secrets = state.realms[units[0].owner]
        secrets.gb = max(0, secrets.gb - gb)


class StandFast(Order, frozen=True):
    """Give no new orders this week or, with “for the month”, in any of its remaining weeks."""

    phrasings = ("carry on [for {month:month}]",)
    rule = "B-WAR-02"
    example = "carry on for the month"
    month: bool = False


class GarrisonChanged(Event):
    regent: Words
    units: list[Words]
    province: str
    inside: bool

    def tell(self) -> Text:
        if self.inside:
            return self.filling(say("{regent} puts {units} in the castle of {province}."))
        return self.filling(say("{regent} brings {units} out of the castle of {province}."))


class Garrison(Aside, frozen=True):
    """Put units in the castle where they stand, one for each level, or bring them out to fight."""

    phrasings = ("garrison {units}", "{sally:sally} [with] {units}")
    rule = "B-ACT-20"
    example = "garrison 2 infantry from Nordmark"
    units: Troops
    sally: bool = False

    def carry_out(self, step: Council, actor: str) -> None:
        state, by_province = step.state, dict[str, list[str]]()
        for id in pick(state, actor, self.units, self.rule, partial(self._objection, step)):
            by_province.setdefault(state.units[id].province, []).append(id)
        for province, units in by_province.items():
            castle = state.provinces[province].castle
            room = (castle.level if castle else 0) - len(realm.garrison(state, province))
            if not self.sally and len(units) > room:
                reason = say(
                    "The castle of {province} has room for {n} more.",
                    province=place(step, province),
                    n=max(0, room),
                )
                raise Refusal(reason, self.rule)
        for province, units in by_province.items():
            for id in units:
                state.units[id].garrison, state.units[id].goal = not self.sally, None
            if self.sally:
                step.memo[f"attacker in {province}"] = actor
            where, who = place(step, province), unit_names(state, units)
            changed = GarrisonChanged(name(step, actor), who, where, not self.sally)
            step.record("B-R-54", changed, to=onlookers(step, province))

    def _objection(self, step: Council, unit: Unit) -> Refusal | None:
        land, called = step.state.provinces[unit.province], words.unit_name(unit)
        if self.sally:
            outside = Refusal(say("{unit} are in no castle.", unit=called), "B-R-54")
            return None if unit.garrison else outside
        is_own = realm.are_friends(step.state, unit.owner, land.ruler) and not land.conquest
        if unit.garrison or not (is_own and land.castle and not land.castle.besieger):
            reason = say("{unit} stand outside no castle of yours or an ally's.", unit=called)
            return Refusal(reason, self.rule)
        return _is_compelled(unit)


class Assault(Aside, frozen=True):
    """Storm a castle in the first war move in which you stand before it with artillery."""

    phrasings = ("assault|storm [castle] [of|in] {province}",)
    rule = "B-WAR-11"
    example = "assault Åsland"
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        state, land = step.state, step.state.provinces[self.province]
        if not (
            land.castle and land.castle.level and realm.at_war(state, actor, land.ruler or OUTLAWS)
        ):
            reason = say("No enemy castle stands in {province}.", province=land.name)
            raise Refusal(reason, self.rule, sure=False)
        if not any(
            has(step.tables, unit, "artillery") for unit in realm.units_of(state, actor).values()
        ):
            raise Refusal(say("An assault needs artillery. Muster some, or lay siege."), self.rule)
        step.memo[f"assault on {self.province}"] = actor
        note(
            step,
            actor,
            self.rule,
            say("the castle of {province} is to be stormed.", province=land.name),
        )


class Attack(Aside, frozen=True):
    """Fight the outlaws in a province, which needs no war, or reopen a battle after a stalemate."""

    phrasings = ("attack [outlaws|looters] in {province}",)
    rule = "B-R-21"
    example = "attack the looters in Utvik"
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        state = step.state
        owners = {unit.owner for unit in realm.in_the_field(state, self.province).values()}
        enemies = [
            owner for owner in owners if owner == OUTLAWS or realm.at_war(state, actor, owner)
        ]
        where = place(step, self.province)
        if actor not in owners or not enemies:
            reason = say(
                "You need troops in the field in {province}, and an enemy there.", province=where
            )
            raise Refusal(reason, self.rule, sure=False)
        step.memo[f"attacker in {self.province}"] = actor
        note(step, actor, self.rule, say("the troops in {province} are to attack.", province=where))


_GRIP_NOTES: dict[Grip, Text] = {
    "hold": say("merely held"),
    "plunder": say("plundered each quarter"),
    "occupy": say("occupied and taxed"),
}


class SetGrip(Deed, frozen=True):
    """Say what to do with a province that you have conquered, or hope to."""

    phrasings = ("hold {province}", "{plunder:plunder} {province}", "{occupy:occupy} {province}")
    rule = "B-R-57"
    example = "plunder Åsland"
    province: ProvinceId
    plunder: bool = False
    occupy: bool = False

    def carry_out(self, step: Council, actor: str) -> None:
        land = step.state.provinces[self.province]
        if land.ruler == actor:
            raise Refusal(say("{province} is your own.", province=land.name), self.rule)
        grip: Grip = "plunder" if self.plunder else "occupy" if self.occupy else "hold"
        step.state.realms[actor].intents[self.province] = grip
        fate = say(
            "once conquered, {province} is to be {fate}.",
            province=land.name,
            fate=_GRIP_NOTES[grip],
        )
        note(step, actor, self.rule, fate)


WAR_ORDERS: tuple[type[Order], ...] = (StandFast, March, Garrison, Assault, Attack, SetGrip)
