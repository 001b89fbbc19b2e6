"""What spells do to a column that enters their hex. Their cost in MP is in `pace.py`.

A realm rolls once for a hex and week, so it gains nothing by sending its units in one by one.
"""

from dataclasses import dataclass, field

from fiefdom.core.dice import Roll
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, rolled
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.battle import hazards
from fiefdom.rules.eden.council import Season, name, notes, only, place
from fiefdom.rules.eden.marching import resting
from fiefdom.rules.eden.marching.columns import Column
from fiefdom.rules.eden.marching.events import Ensnared, WayFound, WayLost
from fiefdom.rules.eden.spells import watch


@dataclass
class _Rolls:
    made: dict[tuple[str, str], Roll] = field(default_factory=dict)


def _roll_once(season: Season, realm: str, dice: str, subject: str, label: Text) -> Roll:
    made, subject = notes(season, _Rolls).made, f"{subject}/week {season.state.week}"
    if (realm, subject) not in made:
        made[realm, subject] = season.roll(dice, realm, subject, label, to=only(season, realm))
    return made[realm, subject]


def lead_astray(season: Season, column: Column) -> None:
    """Hide Province turns the column's next stride aside, and makes it the last (E-SPELL-10)."""
    state, stride, realm = season.state, column.ahead[0], column.realm
    if not column.pace.is_opposed_by(stride.hex, "hide_province"):
        return
    sought, who = place(season, stride.hex), troops.described(column.units)
    label = say("{realm}'s search for {place}", realm=name(season, realm), place=sought)
    roll = _roll_once(season, realm, "d20", f"hidden province/{stride.hex}", label)
    best = max(troops.command(state, season.tables, unit) for unit in column.units)
    check = Sum.of(say("Finding the way"), rolled(roll), plus(best, say("Command")))
    dc, to = season.tables.spells.hidden_province_dc, only(season, realm)
    if check.total >= dc:
        season.record("E-SPELL-10", WayFound(who, sought, dc), check, to=to)
        return
    around = sorted(h for h in land.around(state, stride.hex) if not land.is_ocean(state, h))
    astray, rolls = _neighbour(season, column, around)
    column.route = ()
    column.ahead = [] if astray == column.hex else [stride._replace(hex=astray)]
    season.record(
        "E-SPELL-10", WayLost(who, sought, place(season, astray), dc), check, *rolls, to=to
    )


def _neighbour(season: Season, column: Column, around: list[Hex]) -> tuple[Hex, list[Roll]]:
    if len(around) < 2:
        return (around[0] if around else column.hex), []
    label = say("where it leads, of {places}", places=[*around])
    subject = f"astray/{column.ahead[0].hex}"
    roll = _roll_once(season, column.realm, f"d{len(around)}", subject, label)
    astray = around[roll.total - 1]
    return (astray if column.pace.can_enter(astray) else column.hex), [roll]


def befall(season: Season, column: Column) -> None:
    """As it enters a hex."""
    state, hex, pace = season.state, column.hex, column.pace
    if hex not in state.enchantments:
        return
    watch.look(season, hex)
    resting.bless(season, column.units)
    if pace.is_opposed_by(hex, "forest_of_thorns"):
        bonus, cause = season.tables.spells.moderate_attack, say("a forest of thorns")
        hazards.strike(season, column.units, bonus, cause, "E-SPELL-25")
        column.units = [unit for unit in column.units if unit.id in state.units]
        if not column.units:
            column.stopped = say("lost in the thorns")
    if column.units and pace.is_under(hex, "impenetrable_woods"):
        _ensnare(season, column)


def _ensnare(season: Season, column: Column) -> None:
    """E-SPELL-04, E-SUP-22."""
    where, dice = place(season, column.hex), season.tables.spells.woods_weeks
    label = say("weeks in the woods of {place}", place=where)
    roll = _roll_once(season, column.realm, dice, f"woods/{column.hex}", label)
    for unit in column.units:
        unit.held_until = max(unit.held_until, season.state.now + roll.total)
    column.stopped = say("caught in the woods")
    ensnared = Ensnared(troops.described(column.units), where, roll.total)
    season.record("E-SPELL-04", ensnared, roll, to=only(season, column.realm))
