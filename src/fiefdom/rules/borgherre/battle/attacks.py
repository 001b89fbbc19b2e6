"""Phase 2: stationary missiles, charges, melee and mobile missiles."""

from collections.abc import Callable
from typing import NamedTuple

from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre.battle import combat
from fiefdom.rules.borgherre.battle.field import Attack, Crowds, Field, Fighter
from fiefdom.rules.borgherre.battle.fray import Fray
from fiefdom.rules.borgherre.battle.ground import CAMP, GONE, SIDES
from fiefdom.rules.borgherre.battle.log import Act, Entry, Upshot
from fiefdom.rules.borgherre.battle.tactician import ATTACK_IN, Aims, Targets, Volley


class Blow(NamedTuple):
    striker: Fighter
    target: Fighter
    result: Upshot


# Who may attack whom


def _stationary(field: Field, shooter: Fighter, enemies: Crowds) -> list[Fighter]:
    """B-BAT-13. A unit that has just been locked has only its last shot (B-BAT-15, B-R-66)."""
    if not shooter.values.missile or shooter.moved or shooter.was_locked:
        return []
    targets = _in_range(field, shooter, enemies)
    if shooter.locked:
        return [target for target in targets if target.entered and target.area == shooter.area]
    return targets


def _charge(field: Field, rider: Fighter, enemies: Crowds) -> list[Fighter]:
    """B-BAT-16. The lock that comes of entering does not stop it (B-R-64)."""
    has_run_up = rider.entered or (rider.moved and not rider.locked)
    if rider.values.charge and has_run_up and field.allows_charge(rider.area):
        return _melee(field, rider, enemies)
    return []


def _melee(field: Field, striker: Fighter, enemies: Crowds) -> list[Fighter]:
    """B-BAT-17 and B-BAT-18. A locked unit cannot reach past those that have met it."""
    return [
        target
        for target in enemies.get(striker.area, ())
        if not target.evading and (target.locked or target.routed or not striker.locked)
    ]


def _mobile(field: Field, shooter: Fighter, enemies: Crowds) -> list[Fighter]:
    """B-BAT-19."""
    if shooter.values.missile and shooter.moved and not shooter.locked:
        return _in_range(field, shooter, enemies)
    return []


def _in_range(field: Field, shooter: Fighter, enemies: Crowds) -> list[Fighter]:
    return [
        target
        for area in field.range[shooter.area]
        for target in enemies.get(area, ())
        if combat.can_be_shot(field, shooter, target)
    ]


_TARGETS: dict[Volley, Callable[[Field, Fighter, Crowds], list[Fighter]]] = {
    "stationary": _stationary,
    "charge": _charge,
    "melee": _melee,
    "mobile": _mobile,
}


def _options(field: Field, volley: Volley, side: int) -> Targets:
    enemies, targets_of = field.crowds(1 - side), _TARGETS[volley]
    return {
        fighter: targets
        for fighter in field.armies[side]
        if not (fighter.attacked or fighter.routed or fighter.evading or fighter.area == CAMP)
        if (targets := targets_of(field, fighter, enemies))
    }


# The attacks


def attack(fray: Fray, volley: Volley) -> None:
    """The attacker names his targets first, and all strike at once (B-BAT-11, B-BAT-12)."""
    field, _, captains = fray
    aims: Aims = {}
    for side in SIDES:
        if options := _options(field, volley, side):
            aims |= captains[side].aim(volley, options, aims)
    blows = []
    for striker in sorted(aims, key=lambda fighter: fighter.index):
        if ATTACK_IN[volley] == "missile":
            blows += _shoot(fray, striker, aims[striker], mobile=volley == "mobile")
        else:
            blows.append(_close_with(fray, striker, aims[striker], charging=volley == "charge"))
    if blows:
        _apply(fray, blows)


def _shoot(fray: Fray, shooter: Fighter, target: Fighter, *, mobile: bool) -> list[Blow]:
    """A shot into a melee also strikes the shooter's own side (B-BAT-14, B-BAT-19, B-R-67)."""
    field, _, captains = fray
    shooter.attacked = not (shooter.locked and field.tables.options.last_shot_extra)
    friend = None
    if target.locked and (mobile or target.area != shooter.area):
        locked = [f for f in field.armies[shooter.side] if f.locked and f.area == target.area]
        if exposed := [f for f in locked if combat.can_be_shot(field, shooter, f)]:
            friend = captains[target.side].expose(shooter, exposed)
    blows = [_strike(fray, shooter, target, "missile", "last_shot" if shooter.locked else "shot")]
    if friend:
        blows.append(_strike(fray, shooter, friend, "missile", "stray_shot"))
    return blows


def _close_with(fray: Fray, striker: Fighter, target: Fighter, *, charging: bool) -> Blow:
    """Both end up locked, unless the target is routed (B-BAT-16, B-BAT-18, B-R-73)."""
    striker.attacked = True
    if not target.routed:
        striker.locked = target.locked = True
    if charging:
        return _strike(fray, striker, target, "charge", "charge")
    return _strike(fray, striker, target, "melee", "melee")


_LABELS: dict[Act, Text] = {
    "shot": say("{unit} shoots at {target}"),
    "last_shot": say("{unit} takes a last shot at {target}"),
    "stray_shot": say("the shot of {unit} strays toward {target}"),
    "charge": say("{unit} charges {target}"),
    "melee": say("{unit} fights {target}"),
}


def _strike(fray: Fray, striker: Fighter, target: Fighter, attack: Attack, act: Act) -> Blow:
    """B-BAT-20."""
    field, herald, _ = fray
    odds = combat.odds_of(field, striker, target, attack)
    label = Text(_LABELS[act].say, {"unit": striker.title, "target": target.title})
    face = herald.roll(combat.ATTACK_DIE, striker.side, label)
    result: Upshot = combat.result_of(field, odds.difference, attack, face)
    if result == "fall_back" and act == "stray_shot":
        result = "miss"
    elif result == "fall_back" and combat.stands_firm(field, striker):
        result = "firm_miss"
    elif result == "rout" and combat.stands_firm(field, target, striker):
        result = "firm_hit"
    reasons = tuple(dict.fromkeys(reason for reason, _ in odds.to_attack + odds.to_defence))
    figures = odds.attack, odds.defence, reasons
    herald.add(Entry(herald.phase, act, [striker.index], target.index, result, *figures))
    return Blow(striker, target, result)


def _apply(fray: Fray, blows: list[Blow]) -> None:
    """B-R-71. A hit past the end of a unit's track destroys it (B-R-46)."""
    field, herald, _ = fray
    for striker, target, result in blows:
        if result == "fall_back":
            striker.falling_back = True
        elif result == "destroyed":
            field.destroy(target)
        elif result in ("hit", "firm_hit", "rout"):
            target.hits += 1
            if result == "rout":
                target.routed, target.locked = True, False
    if worn_down := [f for f in field.roster if f.hits_left <= 0 and f.area != GONE]:
        herald.note("worn_down", worn_down)
        for fighter in worn_down:
            field.destroy(fighter)
    field.settle()
