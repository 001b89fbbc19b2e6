"""The battlefield's own terms, as they stand in sentences and pictures."""

from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre.battle.combat import Reason
from fiefdom.rules.borgherre.battle.ground import AREA_NAMES, CAMP, Landmark

FEATURES: dict[Landmark, Text] = {
    "fort": say("fort"),
    "river": say("river"),
    "cliff": say("cliff"),
    "bog": say("bog"),
    "woods": say("woods"),
    "hill": say("hill"),
}
REASONS: dict[Reason, Text] = {
    "blessed": say("blessed"),
    "against_mounted": say("against mounted"),
    "against_foot": say("against warriors or pikemen"),
    "fort": FEATURES["fort"],
    "cliff": FEATURES["cliff"],
    "hill": FEATURES["hill"],
    "woods": FEATURES["woods"],
}
BRIEF_REASONS: dict[Reason, Text] = {
    **REASONS,
    "against_mounted": say("special"),
    "against_foot": say("special"),
}
CAMPS = say("Attacker's camp"), say("Defender's camp")


def area_name(area: int) -> Words:
    return say("camp") if area == CAMP else AREA_NAMES[area]


def area_names(areas: list[int]) -> list[Words]:
    return [area_name(area) for area in sorted(areas)]
