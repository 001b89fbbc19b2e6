"""Who fights whom in a province, and where the beaten go. The battle itself is in `battle`."""

from itertools import permutations

from fiefdom.core.audience import REFEREE
from fiefdom.core.events import Event
from fiefdom.core.text import Words, say
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.battle.engagement import Engagement, Role
from fiefdom.rules.borgherre.battle.fight import fight
from fiefdom.rules.borgherre.council import Council, ask, name, place
from fiefdom.rules.borgherre.state import OUTLAWS, Shift, State
from fiefdom.rules.borgherre.troops import enlist, has, remove, unit_names
from fiefdom.rules.borgherre.war.marching import lead


def fight_where_enemies_meet(step: Council, at_war: set[str]) -> None:
    """B-WAR-02 and B-R-51, for the regents in this month's wars."""
    state = step.state
    camps = (unit.province for unit in state.units.values() if unit.owner in at_war)
    for province in dict.fromkeys(camps):
        land, reopener = state.provinces[province], step.memo.pop(f"attacker in {province}", None)
        land.standoff &= reopener is None
        while not land.standoff and (pairs := _enemies(step, province, reopener)):
            give_battle(step, province, *_first_pair(step, province, pairs))


def _enemies(step: Council, province: str, reopener: str | None) -> list[tuple[str, str]]:
    """Each pair at war, with the later arrival as attacker, in the order in which they met."""
    state, arrivals = step.state, step.memo.get("arrivals", {})
    came: dict[str, float] = {}
    for id, unit in realm.in_the_field(state, province).items():
        at_home = unit.owner == realm.controller(state, province)
        came[unit.owner] = max(came.get(unit.owner, -1), arrivals.get(id, -1 if at_home else 0))
    if reopener in came:
        came[reopener] = float("inf")
    by_arrival = sorted(came, key=came.__getitem__)
    pairs = [
        (late, early)
        for early, late in permutations(by_arrival, 2)
        if by_arrival.index(early) < by_arrival.index(late) and realm.at_war(state, early, late)
    ]
    return sorted(pairs, key=lambda pair: by_arrival.index(pair[0]))


def _first_pair(step: Council, province: str, pairs: list[tuple[str, str]]) -> tuple[str, str]:
    state, (attacker, defender) = step.state, pairs[0]
    two_sides = {
        *_side(state, province, attacker, defender),
        *_side(state, province, defender, attacker),
    }
    fighting = {state.units[id].owner for id in two_sides}
    if all(fighting.issuperset(pair) for pair in pairs):
        return pairs[0]
    options = {f"{ENGLISH(name(step, a))} - {ENGLISH(name(step, d))}": (a, d) for a, d in pairs}
    prompt = say(
        "More than two sides meet in {province}. Who fight first?", province=place(step, province)
    )
    return step.choose(ask(step, REFEREE, "sides", "B-R-51", prompt), options, next(iter(options)))


def _side(state: State, province: str, leader: str, enemy: str) -> list[str]:
    """A leader's units in the field, and those of his allies who are not the enemy's too."""
    friends = {leader, *realm.allies(state, leader)} - {*realm.allies(state, enemy), enemy}
    return [id for id, u in realm.in_the_field(state, province).items() if u.owner in friends]


def hunt_outlaws(step: Council) -> None:
    """B-R-21."""
    state = step.state
    for province in dict.fromkeys(u.province for u in realm.units_of(state, OUTLAWS).values()):
        hunter = step.memo.get(f"attacker in {province}")
        if (
            hunter
            and _side(state, province, hunter, OUTLAWS)
            and _side(state, province, OUTLAWS, hunter)
        ):
            del step.memo[f"attacker in {province}"]
            give_battle(step, province, hunter, OUTLAWS)


def give_battle(step: Council, province: str, attacker: str, defender: str) -> str | None:
    """A battle in the open. Gives the winner."""
    state = step.state
    attackers, defenders = (
        _side(state, province, attacker, defender),
        _side(state, province, defender, attacker),
    )
    walls = (
        held.fortified for held in realm.holdings_in(state, province) if held.owner == defender
    )
    arrivals, rivers = step.memo.get("arrivals", {}), state.provinces[province].rivers
    crossed = any(id in arrivals and state.units[id].came_from in rivers for id in attackers)
    engagement = Engagement(
        province, attacker, defender, attackers, defenders, max(walls, default=0), crossed
    )
    with step.scene(say("The battle of {province}", province=place(step, province))):
        winner = _settle(step, engagement, fight(step, engagement))
    state.provinces[province].standoff = winner is None
    return winner


class CastleStormed(Event):
    regent: Words
    province: str
    says = say("{regent} takes the castle of {province} by storm.")


def storm_castles(step: Council) -> None:
    """B-WAR-11, B-R-54 and B-R-56."""
    state = step.state
    for key in [key for key in step.memo if key.startswith("assault on ")]:
        province, attacker = key.removeprefix("assault on "), step.memo[key]
        land = state.provinces[province]
        castle, defender = land.castle, land.ruler or OUTLAWS
        attackers = _side(state, province, attacker, defender)
        has_guns = any(has(step.tables, state.units[id], "artillery") for id in attackers)
        if not (castle and castle.level and has_guns) or _side(state, province, defender, attacker):
            continue
        del step.memo[key]
        defenders = realm.garrison(state, province)
        watch = [] if defenders else [enlist(state, defender, "infantry", province)]
        engagement = Engagement(
            province, attacker, defender, attackers, defenders or watch, castle.level
        )
        with step.scene(say("The assault on {province}", province=land.name)):
            result = fight(step, engagement)
            for id in filter(state.units.__contains__, watch):
                remove(step, id)
            if result == "attacker":
                castle.level, castle.besieger = 0, None
                step.record("B-R-56", CastleStormed(name(step, attacker), land.name))
            _settle(step, engagement, result)


def _settle(step: Council, engagement: Engagement, result: Role | None) -> str | None:
    state = step.state
    attackers = [id for id in engagement.attackers if id in state.units]
    defenders = [id for id in engagement.defenders if id in state.units]
    for id in (*attackers, *defenders):
        unit = state.units[id]
        unit.hits = 0 if step.tables.options.healing == "after_battle" else unit.hits
        beaten = result != ("attacker" if id in attackers else "defender")
        unit.goal = None if beaten else unit.goal
    if result is None:
        return None
    won = result == "attacker"
    _retreat(step, engagement.province, defenders if won else attackers, to_origin=not won)
    winner = engagement.attacker if won else engagement.defender
    _offer_glory(
        step, winner, engagement.defender if won else engagement.attacker, engagement.province
    )
    return winner


class CutOff(Event):
    regent: Words
    units: list[Words]
    says = say("With nowhere to go, these troops of {regent} are lost: {units}.")


def _retreat(step: Council, province: str, beaten: list[str], *, to_origin: bool) -> None:
    """B-BAT-31, B-BAT-32 and B-R-77."""
    state, columns = step.state, dict[tuple[str, str | None], list[str]]()
    borders = state.provinces[province].neighbours
    for id in beaten:
        unit = state.units[id]
        origin = unit.came_from if to_origin and unit.came_from in borders else None
        is_open = origin and not realm.is_hostile(state, unit.owner, origin)
        columns.setdefault((unit.owner, origin if is_open else None), []).append(id)
    for (owner, origin), column in columns.items():
        refuge = (origin or _refuge(step, owner, province)) if owner in state.regents else None
        if refuge:
            lead(step, column, [refuge], "B-BAT-31" if origin else "B-BAT-32")
        else:
            step.record("B-BAT-32", CutOff(name(step, owner), unit_names(state, column)))
            for id in column:
                remove(step, id)


def _refuge(step: Council, regent: str, province: str) -> str | None:
    state = step.state

    def has_enemies(id: str) -> bool:
        return any(
            realm.at_war(state, regent, u.owner) for u in realm.in_the_field(state, id).values()
        )

    borders = state.provinces[province].neighbours
    passable = (id for id in borders if realm.is_passable(state, step.tables, id))
    refuges = sorted(
        (id for id in passable if realm.is_friendly(state, regent, id)), key=has_enemies
    )
    if len(refuges) < 2:
        return next(iter(refuges), None)
    prompt = say(
        "Your troops are beaten in {province}. Where do they go?", province=place(step, province)
    )
    options = {place(step, id): id for id in refuges}
    return step.choose(
        ask(step, regent, "retreats", "B-BAT-32", prompt), options, next(iter(options))
    )


class GloryWon(Event):
    regent: Words
    says = say("News of the great victory runs through all the provinces of {regent}.")


def _offer_glory(step: Council, winner: str, loser: str, province: str) -> None:
    """B-LOY-07 and B-R-28."""
    state = step.state
    if winner not in state.regents or any(
        s.cause == "victory" and s.by == winner for s in state.shifts
    ):
        return
    prompt = say(
        "{winner} has beaten {loser} in {province}. Is it a major victory over a major enemy?",
        winner=name(step, winner),
        loser=name(step, loser),
        province=place(step, province),
    )
    question = ask(step, REFEREE, "victories", "B-R-28", prompt)
    if step.choose(question, {"no": False, "yes": True}, "no"):
        state.shifts += [Shift(id, 1, "victory", winner) for id in realm.governed_by(state, winner)]
        step.record("B-LOY-07", GloryWon(name(step, winner)))
