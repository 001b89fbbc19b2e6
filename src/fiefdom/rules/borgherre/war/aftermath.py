"""After a battle: where the beaten go, and whether the winner is celebrated."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.battle.engagement import Engagement, Role
from fiefdom.rules.borgherre.council import Council, ask, name, place
from fiefdom.rules.borgherre.state import Shift, State
from fiefdom.rules.borgherre.troops import remove, unit_names
from fiefdom.rules.borgherre.war import marching, sides, sieges
from fiefdom.rules.borgherre.war.month import this_month


def settle(step: Council, engagement: Engagement, result: Role | None) -> str | None:
    """Gives the winner. Only his troops march on."""
    state, province = step.state, engagement.province
    attackers = [id for id in engagement.attackers if id in state.units]
    defenders = [id for id in engagement.defenders if id in state.units]
    for role, survivors in (("attacker", attackers), ("defender", defenders)):
        for unit in map(state.units.__getitem__, survivors):
            if step.tables.options.healing == "after_battle":
                unit.hits = 0
            if role != result:
                unit.goal = None
    if result is None:
        return None
    winner, loser = engagement.attacker, engagement.defender
    if result == "attacker":
        _retreat(step, province, defenders, to_origin=False)
    else:
        winner, loser = loser, winner
        _retreat(step, province, _back_into_castle(step, province, attackers), to_origin=True)
    _offer_glory(step, winner, loser, province)
    return winner


def _back_into_castle(step: Council, province: str, beaten: list[str]) -> list[str]:
    """A beaten sally came from the castle (B-R-109). Gives those who are left outside."""
    sallied = [id for id in beaten if id in this_month(step).sallied]
    sheltered = sallied[: sieges.room(step.state, province)]
    sieges.post(step, sheltered, inside=True)
    return [id for id in beaten if id not in sheltered]


class CutOff(Event):
    """Troops that obey no regent have no land to fall back on, and just `scatter`."""

    regent: Words
    units: list[Words]
    scatter: bool = False

    def tell(self) -> Text:
        if self.scatter:
            return self.filling(say("What is left of {regent} scatters for good."))
        return self.filling(say("With nowhere to go, these troops of {regent} are lost: {units}."))


def _retreat(step: Council, province: str, beaten: list[str], *, to_origin: bool) -> None:
    """B-BAT-31, B-BAT-32 and B-R-77."""
    state, columns = step.state, dict[tuple[str, str | None], list[str]]()
    for id in beaten:
        unit = state.units[id]
        goes_back = to_origin and unit.came_from in _refuges(step, unit.owner, province)
        columns.setdefault((unit.owner, unit.came_from if goes_back else None), []).append(id)
    for (owner, origin), units in columns.items():
        refuge = origin or _choose_refuge(step, owner, province)
        # The referee may have changed the position while a question waited.
        column = [id for id in units if id in state.units]
        if refuge:
            marching.lead(step, column, [refuge], "B-BAT-31" if origin else "B-BAT-32", beaten=True)
        elif column:
            lost = CutOff(name(step, owner), unit_names(state, column), owner not in state.regents)
            step.record("B-BAT-32", lost)
            for id in column:
                remove(step, id)


def _refuges(step: Council, owner: str, province: str) -> list[str]:
    state = step.state
    return [
        id
        for id in state.provinces[province].neighbours
        if realm.is_passable(state, step.tables, id)
        and realm.is_friendly(state, owner, id)
        and not marching.is_fogbound(state, owner, province, id)
    ]


def _choose_refuge(step: Council, regent: str, province: str) -> str | None:
    refuges = _refuges(step, regent, province)
    if len(refuges) < 2:
        return next(iter(refuges), None)
    refuges.sort(key=lambda id: bool(sides.foes_of(step.state, regent, id)))
    prompt = say(
        "Your troops are beaten in {province}. Where do they go?", province=place(step, province)
    )
    options = {place(step, id): id for id in refuges}
    question = ask(step, regent, "retreats", "B-BAT-32", prompt)
    return step.choose(question, options, next(iter(options)))


class GloryWon(Event):
    regent: Words
    says = say("News of the great victory runs through all the provinces of {regent}.")


def _offer_glory(step: Council, winner: str, loser: str, province: str) -> None:
    """B-LOY-07 and B-R-28."""
    state = step.state
    if winner not in state.regents or _is_celebrated(state, winner):
        return
    prompt = say(
        "{winner} has beaten {loser} in {province}. Is it a major victory over a major enemy?",
        winner=name(step, winner),
        loser=name(step, loser),
        province=place(step, province),
    )
    question = ask(step, REFEREE, "victories", "B-R-28", prompt, winner=winner, loser=loser)
    if step.choose(question, {"no": False, "yes": True}, "no"):
        state.shifts += [Shift(id, 1, "victory", winner) for id in realm.governed_by(state, winner)]
        step.record("B-LOY-07", GloryWon(name(step, winner)))


def _is_celebrated(state: State, regent: str) -> bool:
    return any(shift.cause == "victory" and shift.by == regent for shift in state.shifts)
