"""The steward's rough arithmetic: what a unit is worth, and what an attack should bring."""

from collections.abc import Iterable, Sequence

from fiefdom.rules.borgherre.battle import combat
from fiefdom.rules.borgherre.battle.field import Attack, Crowds, Field, Fighter

_SAMPLE = 3


def worth(fighter: Fighter) -> int:
    values = fighter.values
    special = max(values.missile[:1] + values.charge[:1], default=0)
    return (2 * (values.melee[0] + values.defence) + special) * (1 + fighter.hits_left)


def strength(fighters: Iterable[Fighter]) -> int:
    return sum(map(worth, fighters))


def is_shooter(fighter: Fighter) -> bool:
    values = fighter.values
    return bool(values.missile) and values.missile[0] > values.melee[0]


def is_spent(fighter: Fighter) -> bool:
    return fighter.hits > 0 and fighter.hits_left == 1


def sample(fighters: Sequence[Fighter], size: int = _SAMPLE) -> Sequence[Fighter]:
    """A few from all through the list, so that great armies cost little more than small ones."""
    return fighters[:: -(-len(fighters) // size)] if len(fighters) > size else fighters


class Appraiser:
    def __init__(self, field: Field) -> None:
        self.field = field
        self._known: dict[tuple[object, ...], float] = {}

    def gain(self, striker: Fighter, target: Fighter, attack: Attack) -> float:
        """The worth that one attack can be expected to take from its target."""
        field = self.field
        covers = (field.cover(striker), field.cover(target)) if field.features else None
        key = striker.kind, striker.hits, striker.blessed, target.kind, target.hits, attack, covers
        if (gain := self._known.get(key)) is None:
            difference = combat.odds_of(field, striker, target, attack).difference
            _, _, hit, rout, destroyed = combat.row_for(field.tables.battle, difference)
            wound = 1 / target.hits_left
            harm = hit * wound + rout * (1 + wound) / 2 + destroyed
            gain = self._known[key] = worth(target) * harm / 9
        return gain / 2 if target.routed else gain

    def shot(self, shooter: Fighter, target: Fighter, friends: Crowds, *, mobile: bool) -> float:
        """The gain less the likely harm to one's own side (B-R-67)."""
        gain = self.gain(shooter, target, "missile")
        if target.locked and (mobile or target.area != shooter.area):
            exposed = sample([f for f in friends.get(target.area, ()) if f.locked])
            gain -= max((self.gain(shooter, friend, "missile") for friend in exposed), default=0)
        return gain

    def best_shot(self, shooter: Fighter, area: int, foes: Crowds, friends: Crowds) -> float:
        """What it could expect if it shot from `area`."""
        if not shooter.values.missile:
            return 0
        return max(
            (
                self.shot(shooter, target, friends, mobile=area != shooter.area)
                for near in self.field.range[area]
                for target in sample(foes.get(near, ()))
                if combat.can_be_shot(self.field, shooter, target)
            ),
            default=0,
        )

    def volleys(self, own: Crowds, foes: Crowds) -> float:
        """What a side's shooters can do from where they stand."""
        return sum(
            max(0, self.best_shot(shooter, area, foes, own))
            for area, crowd in own.items()
            for shooter in crowd
            if shooter.values.missile and not (shooter.routed or shooter.locked)
        )

    def advantage(self, ours: list[Fighter], theirs: list[Fighter], *, charging: bool) -> float:
        """How many times faster we would wear them down than they us, in a melee."""

        def pace(strikers: list[Fighter], targets: list[Fighter], charging: bool) -> float:
            some, total = sample(targets), 0.0
            for striker in strikers:
                if not striker.routed:
                    charges = charging and striker.values.charge and not striker.locked
                    attack: Attack = "charge" if charges else "melee"
                    total += sum(self.gain(striker, target, attack) for target in some)
            return total / len(some) / max(1, strength(targets))

        return pace(ours, theirs, charging) / max(0.001, pace(theirs, ours, False))
