"""Reacting in mid-season (E-R-18). Any other question takes its default."""

from random import Random

from fiefdom.core.questions import Question
from fiefdom.core.ruleset import Temperament
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.steward import campaign, strength
from fiefdom.rules.eden.steward.character import HABITS, nature_of
from fiefdom.rules.eden.tables import Tables


def answer(
    view: View, tables: Tables, question: Question, chance: Random, temper: Temperament | None
) -> str | None:
    realm, hex = question.seat, str(question.facts.get("hex"))
    units = troops.stationed(view, realm, hex)
    if not units:
        return None
    choice = None
    match question.topic:
        case "centre" if not nature_of(view.realms[realm], temper).attacks:
            choice = "stay"
        case "centre" if hex in view.centres:
            choice = (
                "assault" if campaign.can_storm(view, tables, units, view.centres[hex]) else None
            )
        case "siege":
            besiegers = strength.against(view, tables, realm, hex)
            inside = strength.of((unit for unit in units if unit.fortified), tables)
            choice = "sally" if inside >= besiegers * HABITS.field_odds else None
        case "victory":
            whole = sum(strength.of_design(unit.design, tables) for unit in units)
            choice = "stay" if strength.of(units, tables) * HABITS.field_odds < whole else None
    return choice if choice in question.options else None
