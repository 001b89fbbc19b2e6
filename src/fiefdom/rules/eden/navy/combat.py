"""One fight at sea, round by round (E-SUP-36, E-SUP-37). Only a melee on deck changes the map."""

from collections.abc import Sequence
from itertools import cycle

from msgspec import Struct

from fiefdom.core.dice import Lots, Roll
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, say
from fiefdom.rules.eden.battle import boarding
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.records import Ship

_DIE = 20


class Combatant(Struct, eq=False):
    ship: Ship
    left: int
    shots: int = 0
    rams: int = 0
    """Like `shots`, those that hit."""
    captor: str | None = None

    @property
    def is_fighting(self) -> bool:
        return self.left > 0 and not self.captor


Duel = tuple[Combatant, Combatant]


class Fight:
    """The side that forced the battle is first, and rolls first."""

    def __init__(self, season: Season, hex: Hex, lots: Lots, *sides: Sequence[Ship]) -> None:
        self._season, self._rules, self._lots = season, season.tables.navy.battle, lots
        self.hex = hex
        self.realms = [side[0].owner for side in sides]
        self.sides = [[Combatant(ship, ship.wounds_left) for ship in side] for side in sides]
        self.rounds = 0
        self.rolls: list[Roll] = []

    @property
    def combatants(self) -> list[Combatant]:
        return [each for side in self.sides for each in side]

    @property
    def winner(self) -> str | None:
        afloat = {each.ship.owner for each in self.combatants if each.is_fighting}
        return afloat.pop() if len(afloat) == 1 else None

    def run(self) -> None:
        while self.rounds < self._rules.rounds:
            ours, theirs = ([each for each in side if each.is_fighting] for side in self.sides)
            if not (ours and theirs):
                return
            self.rounds += 1
            # Targets are all dealt first, so a ship that sinks this round still strikes back.
            duels = [*self._deal(ours, theirs), *self._deal(theirs, ours)]
            grapples = [grapple for duel in duels if (grapple := self._attack(*duel))]
            fought: list[set[Combatant]] = []
            for duel in self._lots.shuffled(grapples):
                if all(each.is_fighting for each in duel) and set(duel) not in fought:
                    fought.append(set(duel))
                    self._board(*duel)

    def _deal(self, side: list[Combatant], enemies: list[Combatant]) -> list[Duel]:
        """Warships screen Transports (E-NAV-16)."""
        targets = [enemy for enemy in enemies if enemy.ship.is_warship] or enemies
        dealt = dict(zip(self._lots.shuffled(side), cycle(self._lots.shuffled(targets))))
        return [(each, dealt[each]) for each in side]

    def _attack(self, attacker: Combatant, target: Combatant) -> Duel | None:
        """Gives the boarder and the boarded, if it ends in a grapple."""
        ship, rules = attacker.ship, self._rules
        for _ in range(ship.rab):
            attacker.shots += self._strike(ship, ship.rab, say("shot"), target)
        if self.rounds < rules.closing:
            return None
        boards = self._would_board(ship)
        if ship.is_warship and (not boards if ship.rams is None else ship.rams):
            attacker.rams += self._strike(ship, ship.mab, say("ram"), target)
            if boards:
                return attacker, target
            return (target, attacker) if self._would_board(target.ship) else None
        holds = boards and self._roll(ship, ship.mab, say("grapple")).total >= rules.grapple
        return (attacker, target) if holds else None

    def _would_board(self, ship: Ship) -> bool:
        return ship.boards and bool(ships.aboard(self._season.state, ship))

    def _strike(self, ship: Ship, bonus: int, what: Text, target: Combatant) -> bool:
        roll = self._roll(ship, bonus, what)
        (face,) = roll.faces
        hits = face == _DIE or (face != 1 and roll.total >= self._rules.defense)
        target.left = max(0, target.left - hits * self._rules.wounds)
        return hits

    def _roll(self, ship: Ship, bonus: int, what: Text) -> Roll:
        label = say("{ship}'s {what} in round {n}", ship=ship.name, what=what, n=self.rounds)
        subject = f"sea-battle/{self.hex}/{self._season.state.week}"
        dice = f"d{_DIE}{bonus:+}" if bonus else f"d{_DIE}"
        self.rolls.append(self._season.roll(dice, ship.owner, subject, label))
        return self.rolls[-1]

    def _board(self, boarder: Combatant, boarded: Combatant) -> None:
        """E-NAV-14."""
        season, one, other = self._season, boarder.ship, boarded.ship
        crews = ships.aboard(season.state, one), ships.aboard(season.state, other)
        if not crews[0]:
            return
        halved = not one.is_warship, not other.is_warship
        if winner := boarding.board(season, self.hex, *crews, halved=halved):
            (boarded if winner == one.owner else boarder).captor = winner
