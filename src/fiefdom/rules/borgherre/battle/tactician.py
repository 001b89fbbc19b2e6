"""The steward on the battlefield. He is handed the legal choices, and never sees a die."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from fiefdom.rules.borgherre.battle.appraisal import (
    Appraiser,
    is_shooter,
    is_spent,
    sample,
    strength,
    worth,
)
from fiefdom.rules.borgherre.battle.field import Attack, Crowds, Fighter, Options, Postings
from fiefdom.rules.borgherre.battle.ground import (
    AREA_NAMED,
    ATTACKER,
    CAMP,
    HOME_ROW,
    Landmark,
    Placed,
)
from fiefdom.rules.borgherre.battle.manoeuvre import Manoeuvre, distances
from fiefdom.rules.borgherre.state import Stance

Volley = Literal["stationary", "charge", "melee", "mobile"]
"""The four attack phases, 2A to 2D."""
ATTACK_IN: dict[Volley, Attack] = {
    "stationary": "missile",
    "charge": "charge",
    "melee": "melee",
    "mobile": "missile",
}
Targets = dict[Fighter, list[Fighter]]
Aims = dict[Fighter, Fighter]

_CENTRE = AREA_NAMED["c1"], AREA_NAMED["c3"]
_TARGETS_WEIGHED = 8
_SAFE_LEAD = 2


class Onset(NamedTuple):
    """Enemies have entered an area, and `needed` of the holder's units there must be locked."""

    area: int
    entrants: int
    locked: int
    unlocked: list[Fighter]
    may_evade: list[Fighter]

    def needed(self, evading: int) -> int:
        """How many more must meet them (B-R-64)."""
        return max(0, min(self.entrants - self.locked, len(self.unlocked) - evading))


class Stand(NamedTuple):
    meeting: list[Fighter]
    evading: list[Fighter]


class Terms(NamedTuple):
    gb: int
    units: list[Fighter]


Verdict = Literal["fight", "flee"] | Terms


class Tactician:
    def __init__(
        self, appraiser: Appraiser, side: int, stance: Stance, withdraw_at: Fraction
    ) -> None:
        self.appraiser = appraiser
        self.field = appraiser.field
        self.side = side
        self.stance = stance
        self.withdraw_at = withdraw_at
        self.army = self.field.armies[side]
        self.mustered = len(self.army)
        self.post = _CENTRE[side]

    @property
    def withdrawing(self) -> bool:
        lost = self.mustered - len(self.army)
        return self.stance == "withdraw" and lost >= self.withdraw_at * self.mustered

    # Before the battle

    def place(self, features: Sequence[Landmark]) -> list[Placed]:
        """The best ground goes under the army, a river before it, and the rest out of the way."""
        placed: list[Placed] = []
        for feature in sorted(features, key=lambda each: (each != "fort", each == "river")):
            if feature == "river":
                guarded = any(each.area == self.post and each.closed for each in placed)
                area = AREA_NAMED["b3" if guarded else "c2"]
                placed.append(Placed(feature, area, "east" if guarded else "north"))
            else:
                area = AREA_NAMED["a3"] if placed else self.post
                placed.append(Placed(feature, area, "south" if feature == "cliff" else None))
        return placed

    def deploy(self) -> Postings:
        field, home = self.field, HOME_ROW[self.side]
        if self.side == ATTACKER:
            foes = field.crowds(1 - self.side)
            steps = distances(field, self.army[0], max(foes, key=lambda a: strength(foes[a])))
            self.post = min(home, key=steps.__getitem__)
        else:
            shelters = [p for p in field.placed if p.area in home and p.feature != "river"]
            shelters.sort(key=lambda placed: placed.feature != "fort")
            self.post = shelters[0].area if shelters else self.post
        if self.withdrawing:
            return {min(self.army, key=worth): self.post}
        reserve = self._reserve()
        return {fighter: self.post for fighter in self.army if fighter not in reserve}

    def _reserve(self) -> set[Fighter]:
        """Units that one more hit would destroy are spared while the rest can win alone."""
        spent = set(filter(is_spent, self.army))
        if not spent:
            return spent
        fresh = [f for f in self.army if f not in spent and not f.routed]
        can_win = strength(fresh) >= _SAFE_LEAD * strength(self.field.armies[1 - self.side])
        on_field = not self.field.round or any(f.area != CAMP for f in fresh)
        return spent if can_win and on_field else set()

    # 1. Movement

    def move(self, options: Options) -> Postings:
        leaving = set(options) if self.withdrawing else self._reserve()
        staying = {fighter: areas for fighter, areas in options.items() if fighter not in leaving}
        manoeuvre = Manoeuvre(self.appraiser, self.side, staying)
        plan = manoeuvre.make(pressing=self.stance != "hold", post=self.post) if staying else {}
        for fighter in options:
            if fighter in leaving and fighter.area != CAMP:
                area = self.field.run_for_camp(fighter, manoeuvre.foes)
                if area is not None and area in options[fighter]:
                    plan[fighter] = area
        return plan

    def meet(self, onsets: list[Onset]) -> Stand:
        """As few as may be, and the stoutest: the rest can still strike, and are not struck."""
        stand = Stand([], [])
        for onset in onsets:
            evading = onset.may_evade if self._should_evade(onset) else []
            able = [fighter for fighter in onset.unlocked if fighter not in evading]
            able.sort(key=lambda f: (is_shooter(f), is_spent(f), -f.values.defence))
            stand.meeting.extend(able[: onset.needed(len(evading))])
            stand.evading.extend(evading)
        return stand

    def _should_evade(self, onset: Onset) -> bool:
        """Riders on their own give way if they move first next round, and so can charge."""
        if self.withdrawing:
            return True
        alone = not onset.locked and onset.may_evade == onset.unlocked
        return alone and self.side == ATTACKER and self._can_charge_again(onset.unlocked[0])

    def _can_charge_again(self, fighter: Fighter) -> bool:
        foes = self.field.crowds(1 - self.side)
        return (
            self.stance != "hold"
            and bool(fighter.values.charge)
            and self.field.allows_charge(fighter.area)
            and not any(is_shooter(foe) for foe in foes.get(fighter.area, ()))
            and any(area != CAMP for area in self.field.ways_back(fighter, foes))
        )

    def name_area(self, foes: Crowds) -> int:
        return max(foes, key=lambda area: (area in self.field.features, strength(foes[area])))

    def give_way(self, options: Options) -> Postings:
        """The least of the units goes where it is safest."""
        fighter, foes = min(options, key=worth), self.field.crowds(1 - self.side)
        last = sum(each.area != CAMP for each in self.army) == 1 and not self.withdrawing
        area = min(options[fighter], key=lambda a: ((a == CAMP) == last, a in foes))
        return {fighter: area}

    # 2. Attacks

    def aim(self, volley: Volley, options: Targets, named: Aims) -> Aims:
        """`named` are the attacks that the other side has already declared."""
        aims: Aims = {}
        marked: Counter[Fighter] = Counter()
        friends, withdrawing = self.field.crowds(self.side), self.withdrawing
        for turn, (striker, targets) in enumerate(options.items()):
            if volley == "melee" and withdrawing and not striker.locked:
                continue
            if len(targets) > _TARGETS_WEIGHED:
                targets = list(sample(targets[turn % len(targets) :], _TARGETS_WEIGHED))
            gains = {target: self._gain(volley, striker, target, friends) for target in targets}
            # Attacks are simultaneous, so one more on a unit that is already doomed is wasted.
            best = max(gains, key=lambda t: gains[t] * 0.5 ** (marked[t] / t.hits_left))
            if gains[best] > 0 and not self._saves_for_melee(volley, striker, best, gains[best]):
                aims[striker] = best
                marked[best] += 1
        return aims

    def _gain(self, volley: Volley, striker: Fighter, target: Fighter, friends: Crowds) -> float:
        if ATTACK_IN[volley] == "missile":
            return self.appraiser.shot(striker, target, friends, mobile=volley == "mobile")
        return self.appraiser.gain(striker, target, ATTACK_IN[volley])

    def _saves_for_melee(
        self, volley: Volley, striker: Fighter, target: Fighter, gain: float
    ) -> bool:
        if volley != "stationary" or target.area != striker.area:
            return False
        if striker.locked and self.field.tables.options.last_shot_extra:
            return False
        return gain < 0.8 * self.appraiser.gain(striker, target, "melee")

    def expose(self, shooter: Fighter, candidates: list[Fighter]) -> Fighter:
        """Which of the shooter's own side its shot also strikes."""
        return max(candidates, key=lambda each: self.appraiser.gain(shooter, each, "missile"))

    # 3. Morale

    def fall_back(self, options: Options) -> Postings:
        """Units that are `falling_back` or `evading` must go; the others may."""
        friends, withdrawing = self.field.crowds(self.side), self.withdrawing
        plan: Postings = {}
        for fighter, areas in options.items():
            if withdrawing:
                if (
                    areas[0] == CAMP
                    or fighter.locked
                    or _must_go(fighter)
                    or _is_back(fighter, areas)
                ):
                    plan[fighter] = areas[0]
            elif _must_go(fighter) or (areas != [CAMP] and self._breaks_off(fighter, friends)):
                plan[fighter] = max(areas, key=lambda a: (a != CAMP, len(friends.get(a, ()))))
        return plan

    def _breaks_off(self, fighter: Fighter, friends: Crowds) -> bool:
        """Riders draw off to charge again, and unescorted shooters to get another shot."""
        if not fighter.locked or self.field.cover(fighter) in ("fort", "cliff", "hill"):
            return False
        beside = friends[fighter.area]
        if is_shooter(fighter):
            return all(map(is_shooter, beside))
        pinned = any(friend.locked and not friend.mounted for friend in beside)
        return (self.side == ATTACKER or pinned) and self._can_charge_again(fighter)

    def verdict(self) -> Verdict:
        """Flight would cost every unit on the field, so he leaves only by way of the camp."""
        return "fight"

    def pursue(self, fugitives: list[Fighter], most: int) -> list[Fighter]:
        return sorted(fugitives, key=lambda f: (-f.values.price, -worth(f)))[:most]


def _must_go(fighter: Fighter) -> bool:
    return fighter.falling_back or fighter.evading


def _is_back(fighter: Fighter, areas: list[int]) -> bool:
    """Whether the first of the areas lies behind it, and not to one side."""
    return abs(areas[0] - fighter.area) > 1
