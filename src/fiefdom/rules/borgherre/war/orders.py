"""Orders for war. Each can be filed with a month's action, or given as a war move's answer."""

from collections import Counter
from functools import partial

from fiefdom.core.orders.declaration import Order
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Aside, Council, Deed, place
from fiefdom.rules.borgherre.phrases import AllUnits, ProvinceId, Troops
from fiefdom.rules.borgherre.policies import note
from fiefdom.rules.borgherre.state import OUTLAWS, REBELS, Grip, Unit
from fiefdom.rules.borgherre.troops import has, pick, unit_names
from fiefdom.rules.borgherre.war import marching, sides, sieges
from fiefdom.rules.borgherre.war.marching import Pathfinder
from fiefdom.rules.borgherre.war.month import this_month

_NO_WAR_MOVES = say("That takes war moves, and each month of them needs a new declaration of war.")


def _is_compelled(unit: Unit) -> Refusal | None:
    if unit.compelled_by:
        return Refusal(
            say("{unit} will not heed you this month.", unit=words.unit_name(unit)), "B-RIT-05"
        )
    return None


def _require_campaign(step: Council, actor: str, enemies: set[str]) -> None:
    state, tables = step.state, step.tables
    afield = sides.belligerents(state, tables)
    if afield.isdisjoint(enemies) or not sides.has_war_moves(state, tables, actor):
        raise Refusal(_NO_WAR_MOVES, "B-R-50", sure=False)


class March(Aside, frozen=True):
    """Send units toward a province in this month's war moves. They keep the pace of the slowest."""

    phrasings = (
        "march|advance {units} to|on|into|toward|towards|against {province}",
        "march|advance to|on|into|toward|towards|against {province} with {units}",
        "invade|attack|besiege {province} with {units}",
    )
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
        this_month(step)  # in a rehearsal, this ends the campaigns of earlier months
        route = partial(marching.route, state, tables, goal=self.province, this_month=True)
        way = marching.shared(tables, route)
        column = pick(state, actor, self.units, self.rule, partial(self._objection, step, way))
        kinds = {state.units[id].kind for id in column}
        pace = min(tables.unit(kind).move for kind in kinds) if len(kinds) > 1 else 0
        for id in column:
            state.units[id].goal, state.units[id].pace = self.province, pace
        if step.is_rehearsal:
            self._remark_on_cost(step, way, [state.units[id] for id in column])
            _remark_on_sieges(step, way, column)
        bound = say(
            "{units} are to march on {province}.",
            units=unit_names(state, column),
            province=place(step, self.province),
        )
        note(step, actor, self.rule, bound)

    def _objection(self, step: Council, way: Pathfinder, unit: Unit) -> Refusal | None:
        called, where = words.unit_name(unit), place(step, self.province)
        if unit.province == self.province:
            return Refusal(
                say("{unit} are in {province} already.", unit=called, province=where),
                self.rule,
                sure=False,
            )
        if way(unit) is not None:
            return _is_compelled(unit) or marching.shut_in(step, unit)
        if marching.route(step.state, step.tables, unit, self.province) is not None:
            closed = say(
                "The way to {province} leads through land held by an enemy who has no war moves "
                "this month. That takes a new declaration of war on him.",
                province=where,
            )
            return Refusal(closed, "B-R-50", sure=False)
        reason = say(
            "The way to {province} leads through land that is neither yours, an ally's nor an "
            "enemy's. Declare war first.",
            province=where,
        )
        return Refusal(reason, "B-ACT-25", sure=False)

    def _remark_on_cost(self, step: Council, way: Pathfinder, units: list[Unit]) -> None:
        state, tables = step.state, step.tables
        mp = sum(marching.mp_for(state, tables, unit, way(unit) or []) for unit in units)
        gb = marching.price_of(tables, mp).total
        step.remark(say("the whole way takes {mp} MP, or {gb} GB", mp=mp, gb=gb))
        secrets = state.realms[units[0].owner]
        if gb > secrets.gb:
            step.remark(say("they halt if the gold runs out"))
        if not sides.has_war_moves(state, tables, units[0].owner):
            step.remark(say("they march only if a declaration of war gives you war moves"))
        secrets.gb = max(0, secrets.gb - gb)


def _remark_on_sieges(step: Council, way: Pathfinder, units: list[str]) -> None:
    state, camps = step.state, dict[str, list[str]]()
    for id in units:
        camps.setdefault(state.units[id].province, []).append(id)
    for province, column in camps.items():
        first = state.units[column[0]]
        goes_on = (ahead := way(first)) and realm.is_hostile(state, first.owner, ahead[0])
        if goes_on and sieges.rests_on(state, column):
            where = place(step, province)
            step.remark(say("the siege cannot spare so many from {province}", province=where))


class StandFast(Order, frozen=True):
    """Give no new orders this week or, with “for the month”, in any of its remaining weeks."""

    phrasings = (
        "carry on [for {month:month}]",
        "continue [for {month:month}]",
        "do nothing [for {month:month}]",
    )
    rule = "B-WAR-02"
    example = "carry on for the month"
    month: bool = False


class Halt(Aside, frozen=True):
    """Call off the march of some units, or of all."""

    phrasings = ("halt|stop [{units}]",)
    rule = "B-R-104"
    example = "halt 2 infantry"
    units: Troops = ()

    def carry_out(self, step: Council, actor: str) -> None:
        state = step.state
        column = pick(state, actor, self.units or (AllUnits(),), self.rule, _is_compelled)
        for id in column:
            state.units[id].goal = None
        stay = say("{units} are to stay where they are.", units=unit_names(state, column))
        note(step, actor, self.rule, stay)


class Garrison(Aside, frozen=True):
    """Put units in the castle where they stand, one for each level, or bring them out to fight."""

    phrasings = (
        "garrison {units}",
        "garrison {province} with {units}",
        "{sally:sally} [with] {units}",
        "{sally:sally} [out|forth] [from {province}] [with {units}]",
    )
    rule = "B-ACT-20"
    example = "garrison 2 infantry from Nordmark"
    units: Troops = ()
    sally: bool = False
    province: ProvinceId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        state, named = step.state, self.units or (AllUnits(self.province),)
        units = pick(state, actor, named, self.rule, partial(self._objection, step))
        castles = Counter(state.units[id].province for id in units)
        for province, count in castles.items():
            if not self.sally and count > (room := sieges.room(state, province)):
                reason = say(
                    "The castle of {province} has room for {n} more.",
                    province=place(step, province),
                    n=room,
                )
                raise Refusal(reason, self.rule)
        sieges.post(step, units, inside=not self.sally)
        if self.sally:
            month = this_month(step)
            month.sallied.update(units)
            for province in castles:
                # Against an enemy who has only just come, a garrison joins the defence.
                if set(sides.foes_of(state, actor, province)) - month.newcomers:
                    month.attacks[province] = actor

    def _objection(self, step: Council, unit: Unit) -> Refusal | None:
        land, called = step.state.provinces[unit.province], words.unit_name(unit)
        is_own = realm.are_friends(step.state, unit.owner, land.ruler) and not land.conquest
        if self.province and unit.province != self.province:
            where = place(step, self.province)
            reason = say("{unit} are not in {province}.", unit=called, province=where)
        elif self.sally:
            if unit.garrison:
                return None
            reason = say("{unit} are in no castle.", unit=called)
        elif unit.garrison:
            reason = say("{unit} are in the castle already.", unit=called)
        elif land.castle and land.castle.besieger:
            reason = say("Nobody can enter a castle under siege.")
        elif not (is_own and land.castle):
            reason = say("Where {unit} stand, neither you nor an ally has a castle.", unit=called)
        else:
            return _is_compelled(unit)
        return Refusal(reason, self.rule, sure=False)


class Assault(Aside, frozen=True):
    """Storm a castle in the first war move in which you stand before it with artillery."""

    phrasings = ("assault|storm [castle] [of|in|at] {province}",)
    rule = "B-WAR-11"
    example = "assault Åsland"
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        state, month = step.state, this_month(step)
        land = state.provinces[self.province]
        defender = land.ruler or OUTLAWS
        if not (land.castle and land.castle.level and realm.at_war(state, actor, defender)):
            reason = say("No enemy castle stands in {province}.", province=land.name)
            raise Refusal(reason, self.rule, sure=False)
        friends = (u for u in state.units.values() if realm.are_friends(state, actor, u.owner))
        if not any(has(step.tables, unit, "artillery") for unit in friends):
            raise Refusal(say("An assault needs artillery. Muster some, or lay siege."), self.rule)
        _require_campaign(step, actor, {defender})
        month.assaults.append((actor, self.province))
        doomed = say("the castle of {province} is to be stormed.", province=land.name)
        note(step, actor, self.rule, doomed)


class Attack(Aside, frozen=True):
    """Fight the outlaws in a province, which needs no war, or reopen a battle after a stalemate.

    Troops that are marching there attack when they arrive.
    """

    phrasings = ("attack|fight [outlaws|looters|rebels|enemy|again] in|at {province}",)
    rule = "B-R-21"
    example = "attack the looters in Utvik"
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        state, month, where = step.state, this_month(step), place(step, self.province)
        if all(unit.goal != self.province for unit in realm.units_of(state, actor).values()):
            owners = {unit.owner for unit in realm.in_the_field(state, self.province).values()}
            foes = {id for id in owners if sides.are_foes(state, self.province, actor, id)}
            ownerless = owners & {OUTLAWS, REBELS}
            if actor not in owners or not (foes or ownerless):
                reason = say(
                    "You need troops in the field in {province}, and an enemy there.",
                    province=where,
                )
                raise Refusal(reason, self.rule, sure=False)
            if not ownerless:
                _require_campaign(step, actor, sides.with_allies(state, foes))
        month.attacks[self.province] = actor
        note(step, actor, self.rule, say("the troops in {province} are to attack.", province=where))


_GRIP_NOTES: dict[Grip, Text] = {
    "hold": say("merely held"),
    "plunder": say("plundered each quarter"),
    "occupy": say("occupied and taxed"),
}


class SetGrip(Deed, frozen=True):
    """Say what to do with a province that you have conquered, or hope to."""

    known_as = "Treat a conquered province"
    phrasings = (
        "hold {province}",
        "{plunder:plunder|pillage|loot|sack} {province}",
        "{occupy:occupy} {province}",
    )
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


WAR_ORDERS: tuple[type[Order], ...] = (StandFast, March, Halt, Garrison, Assault, Attack, SetGrip)
