"""Who fights whom in the open. The battle itself is in `battle`."""

from itertools import combinations, product

from fiefdom.core.audience import REFEREE
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.battle.engagement import Engagement
from fiefdom.rules.borgherre.battle.fight import fight
from fiefdom.rules.borgherre.council import Council, ask, name, place
from fiefdom.rules.borgherre.state import OUTLAWS, State
from fiefdom.rules.borgherre.war import aftermath
from fiefdom.rules.borgherre.war.month import this_month
from fiefdom.rules.borgherre.war.sides import are_foes, side

_Pair = tuple[str, str]


def fight_where_enemies_meet(step: Council, movers: set[str]) -> None:
    """B-WAR-02, among those who have war moves."""
    camps: dict[str, set[str]] = {}
    for unit in step.state.units.values():
        if unit.owner in movers:
            camps.setdefault(unit.province, set()).add(unit.owner)
    has_met = False  # from then on, a retreat may bring foes together anywhere
    for province, owners in camps.items():
        if has_met := has_met or len(owners) > 1:
            _fight_it_out(step, province, movers)


def _fight_it_out(step: Council, province: str, movers: set[str]) -> None:
    """Each battle clears the field of one side, or leaves two that fight no more this week."""
    state, attacks = step.state, this_month(step).attacks
    land, pairs = state.provinces[province], _enemies(step, province, movers)
    drawn = set[frozenset[str]]()
    if land.standoff:
        drawn = {frozenset(pair) for pair in pairs if attacks.get(province) not in pair}
    while pairs := [p for p in _enemies(step, province, movers) if frozenset(p) not in drawn]:
        attacker, defender = _first_pair(step, province, pairs)
        fought = _pairs_joined(state, province, attacker, defender)
        land.standoff = give_battle(step, province, attacker, defender) is None or bool(drawn)
        drawn |= fought if land.standoff else set()
        if any(attacks.get(province) in pair for pair in fought):
            del attacks[province]


def _enemies(step: Council, province: str, movers: set[str]) -> list[_Pair]:
    """Each pair of foes, with the later to arrive as attacker, in the order in which they met."""
    state, month = step.state, this_month(step)
    ruler, master = state.provinces[province].ruler, realm.controller(state, province)
    came: dict[str, list[int]] = {}
    for id, unit in realm.in_the_field(state, province).items():
        if unit.owner in movers:
            came.setdefault(unit.owner, []).append(month.arrivals.get(id, 0))

    def lateness(owner: str) -> tuple[bool, int, bool, bool]:
        """Of those who came before this month, the ruler's side was there first (B-R-108)."""
        is_stranger = not realm.are_friends(state, owner, ruler or OUTLAWS)
        return owner == month.attacks.get(province), min(came[owner]), is_stranger, owner != master

    owners = sorted(came, key=lateness)
    pairs = [(late, early) for early, late in combinations(owners, 2)]
    pairs.sort(key=lambda pair: owners.index(pair[0]))
    return [pair for pair in pairs if are_foes(state, province, *pair)]


def _pairs_joined(state: State, province: str, one: str, other: str) -> set[frozenset[str]]:
    """The pairs of regents who meet when these two and their allies fight."""
    ours, theirs = (
        {state.units[id].owner for id in side(state, province, leader, enemy)}
        for leader, enemy in ((one, other), (other, one))
    )
    return set(map(frozenset, product(ours, theirs)))


def _first_pair(step: Council, province: str, pairs: list[_Pair]) -> _Pair:
    """B-R-51."""
    if _pairs_joined(step.state, province, *pairs[0]).issuperset(map(frozenset, pairs)):
        opener = this_month(step).attacks.get(province)
        return next((pair for pair in pairs if pair[0] == opener), pairs[0])
    options = {f"{ENGLISH(name(step, a))} - {ENGLISH(name(step, d))}": (a, d) for a, d in pairs}
    prompt = say(
        "More than two sides meet in {province}. Who fight first?", province=place(step, province)
    )
    return step.choose(ask(step, REFEREE, "sides", "B-R-51", prompt), options, next(iter(options)))


def hunt_outlaws(step: Council) -> None:
    """B-R-21."""
    state, attacks = step.state, this_month(step).attacks
    for province, hunter in list(attacks.items()):
        owners = {unit.owner for unit in realm.in_the_field(state, province).values()}
        if {hunter, OUTLAWS} <= owners:
            del attacks[province]
            is_drawn = give_battle(step, province, hunter, OUTLAWS) is None
            state.provinces[province].standoff |= is_drawn and realm.at_war(state, hunter, OUTLAWS)


def crossed_a_river(step: Council, province: str, attackers: list[str]) -> bool:
    """On the way in, in this war move (B-R-60)."""
    newcomers, rivers = this_month(step).newcomers, step.state.provinces[province].rivers
    return any(id in newcomers and step.state.units[id].came_from in rivers for id in attackers)


def give_battle(step: Council, province: str, attacker: str, defender: str) -> str | None:
    """Gives the winner, or None after a stalemate."""
    state = step.state
    attackers = side(state, province, attacker, defender)
    defenders = side(state, province, defender, attacker)
    hosts = {state.units[id].owner for id in defenders}
    walls = (held.fortified for held in realm.holdings_in(state, province) if held.owner in hosts)
    crossed = crossed_a_river(step, province, attackers)
    engagement = Engagement(
        province, attacker, defender, attackers, defenders, max(walls, default=0), crossed
    )
    with step.scene(say("The battle of {province}", province=place(step, province))):
        return aftermath.settle(step, engagement, fight(step, engagement))
