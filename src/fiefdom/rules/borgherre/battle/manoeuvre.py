"""Where the steward sends his units.

Any number may share an area and all of them can strike, so he keeps the army in one body.
"""

from fiefdom.rules.borgherre.battle.appraisal import Appraiser, is_shooter, is_spent, strength
from fiefdom.rules.borgherre.battle.field import Field, Fighter, Options, Postings
from fiefdom.rules.borgherre.battle.ground import CAMP, DEFENDER

_FAR = 99
# The advantage at which he attacks without waiting for the whole army, and that at which he
# leaves good ground to do so.
_ENOUGH = 1.3
_OVERWHELMING = 2.5


def distances(field: Field, walker: Fighter, goal: int) -> list[int]:
    """The steps from each area, and from camp, to `goal`."""
    steps = [_FAR] * (CAMP + 1)
    steps[goal], frontier = 0, [goal]
    for area in frontier:
        for to in field.steps(walker, area):
            if steps[to] == _FAR:
                steps[to] = steps[area] + 1
                frontier.append(to)
    return steps


class Manoeuvre:
    """One side's moves in one round. `free` are the units that still have no task."""

    def __init__(self, appraiser: Appraiser, side: int, options: Options) -> None:
        self.appraiser = appraiser
        self.field = field = appraiser.field
        self.side = side
        self.options = options
        self.friends, self.foes = field.crowds(side), field.crowds(1 - side)
        self.free = [fighter for fighter in options if fighter.area not in self.foes]
        self.plan: Postings = {}
        self._distances: dict[tuple[int, bool], list[int]] = {}

    def make(self, *, pressing: bool, post: int) -> Postings:
        """`post` is the area that the army holds while it waits."""
        if not self.foes:
            self._gather(post)
            return self.plan
        sheltered = self.side == DEFENDER and self.field.features.get(post) not in (None, "river")
        advancing = (pressing and not self._should_wait(post, sheltered)) or self._is_outshot()
        self._keep_shooting()
        for area in sorted(self.foes, key=lambda area: (area not in self.friends, area)):
            if area in self.friends and (advancing or area == post or not sheltered):
                self._attack(area, needed=0)
            elif advancing or pressing:
                self._attack(area, _ENOUGH if advancing or not sheltered else _OVERWHELMING)
        if advancing:
            self._advance()
        else:
            self._gather(post)
        if advancing and not self.plan:
            self._keep_the_battle_alive()
        return self.plan

    def _is_outshot(self) -> bool:
        in_melee = not self.friends.keys().isdisjoint(self.foes)
        if in_melee or not self._enemy_stands():
            return False
        volleys = self.appraiser.volleys
        suffered = volleys(self.foes, self.friends)
        return suffered > 0 and suffered > 2 * volleys(self.friends, self.foes)

    def _enemy_stands(self) -> bool:
        """Whether he has left the first move to us: none of his melee units is on its way."""
        return not any(f.moved and not is_shooter(f) for f in self.field.armies[1 - self.side])

    def _should_wait(self, post: int, sheltered: bool) -> bool:
        """A defender keeps his fort, and other good ground for as long as the enemy comes on."""
        if not sheltered:
            return False
        return self.field.features[post] == "fort" or post in self.foes or not self._enemy_stands()

    def _keep_shooting(self) -> None:
        self.free = [
            fighter
            for fighter in self.free
            if not (is_shooter(fighter) and self._shot_from(fighter, fighter.area) > 0)
        ]

    def _shot_from(self, shooter: Fighter, area: int) -> float:
        return self.appraiser.best_shot(shooter, area, self.foes, self.friends)

    def _attack(self, area: int, needed: float) -> None:
        """Shooters go in only if unhurt and with nothing to shoot at, and artillery never."""
        party = [
            fighter
            for fighter in self.free
            if area in self.options[fighter]
            and "artillery" not in fighter.values.traits
            and not (is_shooter(fighter) and self._hangs_back(fighter, area))
        ]
        if not party:
            return
        if needed:
            charging = self.field.allows_charge(area)
            if self.appraiser.advantage(party, self.foes[area], charging=charging) < needed:
                return
        self.plan |= dict.fromkeys(party, area)
        self.free = [fighter for fighter in self.free if fighter not in self.plan]

    def _hangs_back(self, shooter: Fighter, area: int) -> bool:
        others_fight = area in self.friends or not all(map(is_shooter, self.free))
        return (is_spent(shooter) and others_fight) or self._firing_position(shooter) is not None

    def _firing_position(self, shooter: Fighter) -> int | None:
        """The best area within its move to shoot from: among friends, if it can be."""
        shots = {
            area: shot
            for area in self.options[shooter]
            if area not in self.foes and (shot := self._shot_from(shooter, area)) > 0
        }
        escorted = {*self.friends, *self.plan.values()}
        return max(shots, key=lambda area: (area in escorted, shots[area]), default=None)

    def _advance(self) -> None:
        """The slowest unit of the main body sets the pace."""
        if not self.free:
            return
        body = [fighter for fighter in self.free if not is_shooter(fighter)] or self.free
        crowds: dict[int, list[Fighter]] = {}
        for fighter in body:
            crowds.setdefault(fighter.area, []).append(fighter)
        leader = min(max(crowds.values(), key=strength), key=lambda f: (f.values.move, f.mounted))
        engaged = {*self.friends, *self.plan.values()}
        goal = min(
            self.foes,
            key=lambda area: (
                all(foe.routed for foe in self.foes[area]),
                area not in engaged,
                self._steps(leader, area)[leader.area],
            ),
        )
        if goal in self.options[leader]:
            self._attack(goal, needed=0)
        rally = goal if leader in self.plan else self._toward(leader, goal)
        for shooter in [fighter for fighter in self.free if is_shooter(fighter)]:
            joins_body = rally in self.options[shooter] and rally not in self.foes
            if not (joins_body and self._shot_from(shooter, rally) > 0):
                position = self._firing_position(shooter)
                if position is not None and (leader in self.plan or is_shooter(leader)):
                    self.plan[shooter] = position
                    self.free.remove(shooter)
        self._gather(rally)

    def _gather(self, goal: int) -> None:
        for fighter in self.free:
            if (area := self._toward(fighter, goal)) != fighter.area:
                self.plan[fighter] = area

    def _toward(self, fighter: Fighter, goal: int) -> int:
        """The nearest that it can come without meeting the enemy or leaving the field."""
        steps = self._steps(fighter, goal)
        open_areas = [a for a in self.options[fighter] if a not in self.foes and a != CAMP]
        if fighter.area != CAMP or not open_areas:
            open_areas.insert(0, fighter.area)
        return min(open_areas, key=steps.__getitem__)

    def _steps(self, fighter: Fighter, goal: int) -> list[int]:
        if (key := (goal, fighter.mounted)) not in self._distances:
            self._distances[key] = distances(self.field, fighter, goal)
        return self._distances[key]

    def _keep_the_battle_alive(self) -> None:
        """A shooter that shifts its ground still shoots, and spares the stalemate roll."""
        if any(fighter.moved or fighter.locked for fighter in self.field.roster):
            return
        for shooter in sorted(filter(is_shooter, self.options), key=lambda f: -f.values.move):
            if (position := self._firing_position(shooter)) is not None:
                self.plan[shooter] = position
                return
