"""A week's sailing, by all ships at once, and who is brought to battle (E-R-16, E-R-57)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product

from msgspec import Struct

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.hexes import Hex
from fiefdom.core.text import say
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.council import Season, place
from fiefdom.rules.eden.navy import waters
from fiefdom.rules.eden.navy.events import LookoutKept
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables


class Squadron(Struct, eq=False):
    """A fleet or a lone ship. It means to sail `course` this week, and has sailed `wake`."""

    realm: str
    ships: list[Ship]
    wake: list[Hex]
    speed: int
    course: Sequence[Hex] = ()
    beat: Sequence[Hex] = ()
    foes: list["Squadron"] = []
    """Those that it is to fight. Having any, it sails no further."""

    @property
    def hex(self) -> Hex:
        return self.wake[-1]

    @property
    def seeks_battle(self) -> bool:
        return any(ship.is_warship and ship.engages for ship in self.ships)


def patrol_chance(state: State, tables: Tables, beat: Sequence[Hex]) -> Fraction:
    """E-NAV-07."""
    is_coastal = not any(waters.is_open_sea(state, hex) for hex in beat)
    return min(Fraction(1), Fraction(tables.navy.coast_factor if is_coastal else 1, len(beat)))


class Sea:
    """It moves squadrons on paper only: the ships follow their wakes afterwards."""

    def __init__(self, season: Season, squadrons: list[Squadron]) -> None:
        self._season, self._state, self._squadrons = season, season.state, squadrons
        self._lying: dict[Hex, list[Squadron]] = defaultdict(list)
        self._watching: dict[Hex, list[Squadron]] = defaultdict(list)
        self._tried: set[tuple[str, frozenset[Squadron]]] = set()
        for squadron in squadrons:
            self._lying[squadron.hex].append(squadron)
            for hex in squadron.beat:
                self._watching[hex].append(squadron)

    def run(self) -> None:
        instants: dict[Fraction, list[tuple[Squadron, Hex]]] = defaultdict(list)
        for squadron in self._squadrons:
            for step, hex in enumerate(squadron.course, 1):
                instants[Fraction(step, squadron.speed)].append((squadron, hex))
        # Ships that parted in last week's battle get the first step of their escape.
        parting = [s for s in self._squadrons if s.course and self._has_just_fought(s)]
        self._look_out([s for s in self._squadrons if s not in parting], but=parting)
        for instant in sorted(instants):
            moves = [(squadron, hex) for squadron, hex in instants[instant] if not squadron.foes]
            for squadron, hex in moves:
                self._lying[squadron.hex].remove(squadron)
                self._lying[hex].append(squadron)
                squadron.wake.append(hex)
            self._look_out([squadron for squadron, _ in moves])

    def _has_just_fought(self, squadron: Squadron) -> bool:
        return any(ship.fought == self._state.now - 1 for ship in squadron.ships)

    def _look_out(self, squadrons: Iterable[Squadron], but: Sequence[Squadron] = ()) -> None:
        state = self._state
        for one in squadrons:
            if not (wars := state.realms[one.realm].wars):
                continue
            for patrol in self._watching.get(one.hex, ()):
                if patrol.realm in wars and patrol.seeks_battle:
                    chance = patrol_chance(state, self._season.tables, patrol.beat)
                    self._try("E-NAV-07", [patrol], self._company(one), chance, one.hex)
            for hex in (one.hex, *land.around(state, one.hex)):
                for other in self._lying.get(hex, ()):
                    if realms.are_at_war(state, one.realm, other.realm) and other not in but:
                        self._sight(self._company(one), self._company(other))

    def _company(self, squadron: Squadron) -> list[Squadron]:
        """A realm's ships in one hex are sighted together, so escorts stay with their charges."""
        return [each for each in self._lying[squadron.hex] if each.realm == squadron.realm]

    def _sight(self, ours: list[Squadron], theirs: list[Squadron]) -> None:
        """E-NAV-15."""
        if any(squadron.seeks_battle for squadron in (*ours, *theirs)):
            hexes = ours[0].hex, theirs[0].hex
            is_open = all(waters.is_open_sea(self._state, hex) for hex in hexes)
            chance = Fraction(self._season.tables.navy.open_sea_chance if is_open else 100, 100)
            self._try("E-NAV-15", ours, theirs, chance, min(hexes))

    def _try(
        self, rule: str, ours: list[Squadron], theirs: list[Squadron], chance: Fraction, hex: Hex
    ) -> None:
        pairs = [(one, other) for one, other in product(ours, theirs) if other not in one.foes]
        tries = {(rule, frozenset(pair)) for pair in pairs}
        if tries <= self._tried:
            return
        self._tried |= tries
        if chance >= 1 or self._is_lucky(rule, chance, hex):
            for one, other in pairs:
                one.foes.append(other)
                other.foes.append(one)

    def _is_lucky(self, rule: str, chance: Fraction, hex: Hex) -> bool:
        season = self._season
        label = say("a meeting at {hex}, on {n} or less", hex=hex, n=chance.numerator)
        subject = f"lookout/{hex}/{self._state.week}"
        roll = season.roll(f"d{chance.denominator}", "sea", subject, label, to=REFEREE_ONLY)
        season.record(rule, LookoutKept(place(season, hex)), roll, to=REFEREE_ONLY)
        return roll.total <= chance.numerator
