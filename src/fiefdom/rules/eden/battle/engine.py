"""The battle itself (E-SUP-23 to E-SUP-29, E-SUP-32). It changes nothing that it is given.

Whatever the lots decide, dice go to units in the order in which sides and units are listed.
"""

import math
from collections.abc import Sequence

from fiefdom.rules.eden.battle.dice import BattleDice, Purpose
from fiefdom.rules.eden.battle.forces import Fighter, Outcome, Round, Side, Toll
from fiefdom.rules.eden.battle.tables import Battle

Blow = tuple[Fighter, int, int]
"""A target, the bonus of the attack on it, and the Defense to reach."""


def wounds_dealt(face: int, bonus: int, defense: int, rules: Battle) -> int:
    """E-SUP-25."""
    margin = face + bonus - defense
    if face == 1 or (margin < 0 and face != 20):
        return 0
    return 2 if margin >= rules.double_margin else 1


def passes(face: int, bonus: int, dc: int) -> bool:
    """A Morale check (E-SUP-26)."""
    return face == 20 or (face != 1 and face + bonus >= dc)


def fight(
    sides: Sequence[Side], rules: Battle, dice: BattleDice, *, melee_only: bool = False
) -> Outcome:
    return _Fray(sides, rules, dice, melee_only).run()


class _Fray:
    def __init__(
        self, sides: Sequence[Side], rules: Battle, dice: BattleDice, melee_only: bool
    ) -> None:
        self.sides, self.rules, self.dice, self.melee_only = sides, rules, dice, melee_only
        self.steady = [
            [
                Fighter(scores, contingent.realm, at, left, scores.spare_wounds)
                for contingent in side.contingents
                for scores, left in contingent.units
            ]
            for at, side in enumerate(sides)
        ]
        self.fighters = [fighter for side in self.steady for fighter in side]
        self.rounds: list[Round] = []
        self.withdrawn: set[str] = set()
        self.wary = [
            (at, contingent.realm, len(contingent.units) * (1 - contingent.withdraws_at))
            for at, side in enumerate(sides)
            for contingent in side.contingents
            if contingent.withdraws_at is not None
        ]
        self.has_medics = any(each.scores.is_medic for each in self.fighters)
        self.has_walls = any(each.scores.walls for each in self.fighters)
        self.has_fear = any(each.scores.causes_fear for each in self.fighters)

    def run(self) -> Outcome:
        thorns = [
            (each, each.scores.thorns, each.scores.defense)
            for each in self.fighters
            if each.scores.thorns is not None
        ]
        if thorns:
            self._suffer(self._begin(0), thorns)
        for number in range(1, self.rules.rounds + 1):
            if not (engaged := self._engaged()):
                break
            round = self._begin(number)
            self._suffer(round, self._attack(round, engaged))
            if self.wary and number >= self.rules.withdraws_from_round:
                self._withdraw(round)
        return Outcome(self.fighters, self.rounds, self._holders(), bool(self._engaged()))

    def _begin(self, number: int) -> Round:
        self.rounds.append(Round(number, [Toll() for _ in self.sides]))
        return self.rounds[-1]

    def _engaged(self) -> list[int]:
        """The sides with steady units that face steady enemies."""
        standing = {at for at, units in enumerate(self.steady) if units}
        return [
            at
            for at, side in enumerate(self.sides)
            if at in standing and not standing.isdisjoint(side.foes)
        ]

    def _command(self, round: Round, engaged: list[int]) -> None:
        """E-SUP-24."""
        faces = self.dice.d20s(len(engaged), round.number, "command")
        for at, face in zip(engaged, faces, strict=True):
            units = self.steady[at]
            round.command[at] = face + sum([each.scores.command for each in units]) // len(units)
        best = max(round.command.values())
        leaders = [at for at, total in round.command.items() if total == best]
        round.favoured = leaders[0] if len(leaders) == 1 else None

    def _attack(self, round: Round, engaged: list[int]) -> list[Blow]:
        fielded = [self._fielded(at) for at in range(len(self.sides))]
        active = [self._tend(round, units) for units in fielded] if self.has_medics else fielded
        is_volley = round.number == 1 and not self.melee_only
        if is_volley and all(u.scores.missile is None for at in engaged for u in active[at]):
            return []  # no dice are rolled for a round in which nobody can strike
        self._command(round, engaged)
        blows: list[Blow] = []
        for at in engaged:
            enemies = [enemy for foe in self.sides[at].foes for enemy in fielded[foe]]
            self._deal(round, at, active[at], self.dice.shuffled(enemies), is_volley, blows)
        return blows

    def _fielded(self, side: int) -> list[Fighter]:
        """E-SUP-37."""
        units = self.steady[side]
        if not self.sides[side].is_halved:
            return units
        on_deck = set(self.dice.shuffled(units)[: (len(units) + 1) // 2])
        return [each for each in units if each in on_deck]

    def _tend(self, round: Round, units: list[Fighter]) -> list[Fighter]:
        """Medics heal in place of attacking (E-SUP-28). Returns those left to attack."""
        return [each for each in units if not (each.scores.is_medic and self._heal(round, each))]

    def _heal(self, round: Round, medic: Fighter) -> bool:
        patients = [
            each
            for each in self.steady[medic.side]
            if each.left < each.scores.wounds and not each.is_treated and each is not medic
        ]
        if not patients:
            return False
        worst = max(self.dice.shuffled(patients), key=lambda each: each.scores.wounds - each.left)
        full = worst.scores.wounds
        healed = min(math.ceil(full * self.rules.medics_heal), full - worst.left)
        worst.left, worst.is_treated = worst.left + healed, True
        round.tolls[medic.side].healed += healed
        return True

    def _deal(
        self,
        round: Round,
        side: int,
        units: list[Fighter],
        targets: list[Fighter],
        is_volley: bool,
        blows: list[Blow],
    ) -> None:
        """Deals a side's units round their enemies, and adds the attack of each (E-SUP-24)."""
        rules, count = self.rules, len(targets)
        turns = {each: turn for turn, each in enumerate(self.dice.shuffled(units))}
        room = 0 if is_volley else count * rules.melee_per_target
        led = rules.command_attacks if round.favoured == side else 0
        is_charge = round.number == rules.charge_round
        sapped = self._sapped(side) if self.has_walls else 0
        for each in units:
            turn = turns[each]
            target = targets[turn % count]
            own, theirs = each.scores, target.scores
            bonus = led + own.against_prey if own.prey and own.prey & theirs.marks else led
            defense = theirs.defense - min(sapped, theirs.walls) if sapped else theirs.defense
            missile = None if self.melee_only else own.missile
            if turn < room and (missile is None or missile <= own.melee):
                if theirs.flies and not own.flies:
                    bonus += rules.against_aerial
                defense += theirs.melee_guard
                blows.append((target, bonus + own.melee + is_charge * own.charge, defense))
                if own.mount is not None:
                    blows.append((target, bonus + own.mount, defense))
            elif missile is not None:
                bonus += missile + theirs.rides * own.against_riders
                blows.append((target, bonus, defense + theirs.missile_guard))

    def _sapped(self, side: int) -> int:
        """The Defense of walls that a side's Engineers cancel (E-SUP-34)."""
        engineers = sum(each.scores.is_engineer for each in self.steady[side])
        return min(engineers, self.rules.engineers_at_most) * self.rules.engineer_cancels

    def _suffer(self, round: Round, blows: list[Blow]) -> None:
        """Wounds land together, and then the wounded check Morale (E-SUP-25, E-SUP-26)."""
        rules, hurt = self.rules, set()
        faces = self.dice.d20s(len(blows), round.number, "attacks")
        for face, (target, bonus, defense) in zip(faces, blows, strict=True):
            if target.left and (wounds := wounds_dealt(face, bonus, defense, rules)):
                self._wound(round.tolls[target.side], target, wounds)
                hurt.add(target)
        self._close_ranks(round)
        shaken = [
            each
            for side in self.steady
            for each in side
            if each in hurt
            and (each.left + each.spare) * 2 <= each.scores.wounds + each.scores.spare_wounds
        ]
        if shaken and (broken := self._check(round, shaken, rules.morale_dc, "morale")):
            self._check(round, self._onlookers(broken), rules.panic_dc, "panic")

    @staticmethod
    def _wound(toll: Toll, target: Fighter, wounds: int) -> None:
        wounds = min(wounds, target.left + target.spare)
        toll.wounds += wounds
        absorbed = min(wounds, target.spare)
        target.spare -= absorbed
        target.left -= wounds - absorbed
        if not target.left:
            target.is_steady = False
            toll.killed += 1

    def _check(self, round: Round, units: list[Fighter], dc: int, why: Purpose) -> list[Fighter]:
        """Returns those that break."""
        checking = [each for each in units if not each.scores.never_checks]
        faces, broken = self.dice.d20s(len(checking), round.number, why), []
        for each, face in zip(checking, faces, strict=True):
            bonus = each.scores.morale
            if self.has_fear and self._is_frightened(each.side):
                bonus += self.rules.fear + each.scores.against_fear
            if not round.number:
                bonus += each.scores.against_magic
            if not passes(face, bonus, dc):
                each.is_steady, each.is_broken = False, True
                round.tolls[each.side].broken += 1
                broken.append(each)
        if broken:
            self._close_ranks(round)
        return broken

    def _is_frightened(self, side: int) -> bool:
        foes = self.sides[side].foes
        return any(enemy.scores.causes_fear for foe in foes for enemy in self.steady[foe])

    def _onlookers(self, broken: list[Fighter]) -> list[Fighter]:
        """A different steady comrade for each unit that broke, unless it was Penal."""
        onlookers = []
        for at, units in enumerate(self.steady):
            if count := sum(each.side == at and not each.scores.is_penal for each in broken):
                drawn = set(self.dice.shuffled(units)[:count])
                onlookers += [each for each in units if each in drawn]
        return onlookers

    def _close_ranks(self, round: Round) -> None:
        for at, toll in enumerate(round.tolls):
            if toll.killed or toll.broken or toll.withdrawn:
                self.steady[at] = [each for each in self.steady[at] if each.is_steady]
            toll.steady = len(self.steady[at])

    def _withdraw(self, round: Round) -> None:
        """Standing orders (E-SUP-29). All decide at once, and nobody leaves a field that is won."""
        engaged = self._engaged()
        for at, realm, too_few in self.wary:
            units = [each for each in self.steady[at] if each.realm == realm]
            if at in engaged and units and len(units) <= too_few:
                self.withdrawn.add(realm)
                round.tolls[at].withdrawn += len(units)
                for each in units:
                    each.is_steady = False
        self._close_ranks(round)

    def _holders(self) -> list[str]:
        """E-SUP-29. A side that still faces enemies needs a better claim than any of them."""
        sides, steady = self.sides, self.steady
        return [
            contingent.realm
            for at, side in enumerate(sides)
            if steady[at] and all(side.claim > sides[foe].claim for foe in side.foes if steady[foe])
            for contingent in side.contingents
            if contingent.realm not in self.withdrawn
        ]
