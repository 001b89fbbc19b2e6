"""Phases 3A to 3C: routs, fall-backs and morale checks."""

from typing import Final

from fiefdom.core.text import say
from fiefdom.rules.borgherre.battle.field import Options
from fiefdom.rules.borgherre.battle.fray import Fray
from fiefdom.rules.borgherre.battle.ground import CAMP, SIDES

MORALE_DIE: Final = "d3"


def run(fray: Fray) -> None:
    """B-BAT-23 and B-R-73."""
    field, herald, _ = fray
    for side in SIDES:
        routed = [f for f in field.armies[side] if f.routed and f.area != CAMP]
        if not routed:
            continue
        enemies, postings = field.crowds(1 - side), {}
        for fighter in routed:
            area = field.run_for_camp(fighter, enemies)
            if area is None:
                herald.note("cut_off", [fighter])
                field.destroy(fighter)
            elif area != fighter.area:
                fighter.area = postings[fighter] = area
        herald.note_postings("run", postings)
        field.settle()


def fall_back(fray: Fray) -> None:
    """B-BAT-21, B-BAT-22, B-R-65 and B-R-72. A rout overrides a fall-back (B-R-71)."""
    field, herald, captains = fray
    for side in SIDES:
        enemies = field.crowds(1 - side)
        options: Options = {}
        for fighter in [f for f in field.armies[side] if not f.routed and f.area != CAMP]:
            if fighter.falling_back or fighter.evading or field.tables.options.free_disengage:
                if areas := field.ways_back(fighter, enemies):
                    options[fighter] = areas
                elif fighter.falling_back:
                    herald.note("hemmed_in", [fighter])
                    field.destroy(fighter)
        postings = captains[side].fall_back(options) if options else {}
        for fighter, area in postings.items():
            fighter.area, fighter.locked = area, False
        herald.note_postings("fall_back", postings)
        field.settle()


def rally(fray: Fray) -> None:
    """B-BAT-24, B-BAT-25 and B-R-68."""
    field, herald, _ = fray
    for side in SIDES:
        for fighter in field.armies[side]:
            if fighter.routed:
                face = herald.roll(
                    MORALE_DIE, side, say("{unit} checks morale", unit=fighter.title)
                )
                fighter.routed = face > fighter.values.morale
                herald.note("morale", [fighter], result="runs_on" if fighter.routed else "rallies")
