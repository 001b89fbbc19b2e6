"""The free action `move_troops`, through own and allied land (B-ACT-14, B-R-36)."""

from functools import partial
from heapq import heappop, heappush

from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Clause
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import Council, FreeAction, name, only, pay, place
from fiefdom.rules.borgherre.phrases import AllUnits, OneUnit, ProvinceId, SomeUnits, Troops
from fiefdom.rules.borgherre.state import Unit
from fiefdom.rules.borgherre.troops import collapse_strays, pick
from fiefdom.rules.borgherre.war import marching
from fiefdom.rules.borgherre.war.marching import Pathfinder


class Leg(Clause, frozen=True):
    phrasings = ("{troops} to {province}",)
    troops: OneUnit | SomeUnits | AllUnits
    province: ProvinceId


class MovementBought(Event):
    regent: Words
    mp: int
    says = say("{regent} moves troops for {mp} MP.")


class MoveTroops(FreeAction, frozen=True):
    """Move any units any distance through own and allied provinces. 1 GB buys 10 MP."""

    phrasings = ("move {units} to {province} [also {legs}]",)
    rule = "B-ACT-14"
    example = "move Knights 1 and 2 infantry to Utvik also Scouts 4 to Nordmark"
    units: Troops
    province: ProvinceId
    legs: tuple[Leg, ...] = ()

    def carry_out(self, step: Council, actor: str) -> None:
        state, ways = step.state, dict[str, list[str]]()
        orders = [
            (self.units, self.province),
            *(((leg.troops,), leg.province) for leg in self.legs),
        ]
        for troops, goal in orders:
            find = marching.shared(step.tables, partial(self.way, step, goal))
            objection = partial(self._objection, step, goal, find, [state.units[id] for id in ways])
            for id in pick(state, actor, troops, self.rule, objection):
                ways[id] = find(state.units[id]) or []
        mp = sum(self._mp(step, state.units[id], way) for id, way in ways.items())
        paid = pay(step, actor, marching.price_of(step.tables, mp), None)
        step.record(self.rule, MovementBought(name(step, actor), mp), *paid, to=only(step, actor))
        columns: dict[tuple[str, ...], list[str]] = {}
        for id, way in ways.items():
            columns.setdefault((state.units[id].province, *way), []).append(id)
        for (_, *way), column in columns.items():
            marching.lead(step, column, marching.clear_of_fog(step, column, way), self.rule)
        collapse_strays(step)

    def way(self, step: Council, goal: str, unit: Unit) -> list[str] | None:
        """The provinces to enter on the cheapest way, or None."""
        state, reached = step.state, {unit.province}
        frontier: list[tuple[int, list[str]]] = [(0, [unit.province])]
        while frontier:
            mp, way = heappop(frontier)
            if way[-1] == goal:
                return way[1:]
            for id in state.provinces[way[-1]].neighbours:
                if id not in reached and realm.is_passable(state, step.tables, id):
                    reached.add(id)  # a province costs the same from every side
                    if realm.is_friendly(state, unit.owner, id):
                        heappush(frontier, (mp + self._mp(step, unit, [id]), [*way, id]))
        return None

    def _objection(
        self, step: Council, goal: str, find: Pathfinder, sent: list[Unit], unit: Unit
    ) -> Refusal | None:
        called, where = words.unit_name(unit), place(step, goal)
        if unit in sent:
            return Refusal(say("{unit} can be sent to one place only.", unit=called), self.rule)
        if unit.province == goal:
            return Refusal(
                say("{unit} are in {province} already.", unit=called, province=where), self.rule
            )
        if realm.is_hostile(step.state, unit.owner, unit.province):
            reason = say(
                "{unit} stand in hostile land, and can leave only in a war move.", unit=called
            )
            return Refusal(reason, "B-R-113")
        if not find(unit):
            reason = say(
                "No way through own and allied provinces leads {unit} to {province}. "
                "To enter others, declare war and march.",
                unit=called,
                province=where,
            )
            return Refusal(reason, self.rule)
        return marching.shut_in(step, unit)

    @staticmethod
    def _mp(step: Council, unit: Unit, way: list[str]) -> int:
        if not step.tables.options.peace_terrain_costs:
            return len(way)
        return sum(
            marching.mp_to_enter(step.state, step.tables, unit, province) for province in way
        )
