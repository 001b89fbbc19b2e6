"""Deployment, and phase 1: moving, locking and the stalemate roll."""

from typing import Final

from fiefdom.core.text import say
from fiefdom.rules.borgherre.battle.engagement import Engagement
from fiefdom.rules.borgherre.battle.field import Field, Fighter, Options, Postings
from fiefdom.rules.borgherre.battle.fray import Fray
from fiefdom.rules.borgherre.battle.ground import ATTACKER, CAMP, DEFENDER, Landmark
from fiefdom.rules.borgherre.battle.tactician import Onset
from fiefdom.rules.borgherre.council import Council

STALEMATE_DIE: Final = "d10"
ENDS_FROM: Final = 9


def features_of(step: Council, engagement: Engagement) -> list[Landmark]:
    """B-BAT-03 and B-R-60."""
    terrain = step.tables.terrain[step.state.provinces[engagement.province].terrain]
    features: list[Landmark | None] = [
        "fort" if engagement.fort else None,
        terrain.feature,
        "river" if engagement.river else None,
    ]
    return [feature for feature in features if feature and step.tables.options.battle_terrain]


def deploy(fray: Fray, features: list[Landmark]) -> None:
    """B-BAT-02 and B-R-59."""
    field, herald, captains = fray
    if features:
        field.lay_out(captains[DEFENDER].place(features))
        herald.has_news = True
    for side in (DEFENDER, ATTACKER):
        for fighter, area in captains[side].deploy().items():
            fighter.area = area
        field.settle()
        herald.has_news = True


def move(fray: Fray, side: int) -> None:
    """B-BAT-05."""
    if options := _options(fray.field, fray.field.armies[side]):
        _march(fray, side, fray.captains[side].move(options))


def _options(field: Field, fighters: list[Fighter]) -> Options:
    """B-BAT-07. Routed and evading units move in phase 3 (B-R-73, B-R-65)."""
    options: Options = {}
    known: dict[tuple[str, int], list[int]] = {}
    enemies = field.crowds(1 - fighters[0].side)
    for fighter in fighters:
        if not (fighter.locked or fighter.routed or fighter.evading):
            if (key := (fighter.kind, fighter.area)) not in known:
                known[key] = field.reach(fighter, enemies)
            if known[key]:
                options[fighter] = known[key]
    return options


def _march(fray: Fray, side: int, postings: Postings) -> None:
    field, herald, _ = fray
    enemies = field.crowds(1 - side)
    postings = dict(sorted(postings.items(), key=lambda posting: posting[0].index))
    for fighter, area in postings.items():
        fighter.left_camp = fighter.area == CAMP
        fighter.area, fighter.moved = area, True
        fighter.entered = fighter.locked = area in enemies
    herald.note_postings("move", postings)
    if entrants := [fighter for fighter in postings if fighter.entered]:
        _meet(fray, 1 - side, entrants)
    field.settle()


def _meet(fray: Fray, holder: int, entrants: list[Fighter]) -> None:
    """B-BAT-06, B-BAT-08, B-R-64 and B-R-65."""
    field, herald, captains = fray
    holders, enemies = field.crowds(holder), field.crowds(1 - holder)
    onsets = []
    for area in dict.fromkeys(fighter.area for fighter in entrants):
        entering = [fighter for fighter in entrants if fighter.area == area]
        unlocked = [f for f in holders[area] if not (f.locked or f.routed or f.evading)]
        on_foot = not any(fighter.mounted for fighter in entering)
        may_evade = [f for f in unlocked if on_foot and f.mounted and field.ways_back(f, enemies)]
        if unlocked:
            locked = sum(fighter.locked for fighter in holders[area])
            onsets.append(Onset(area, len(entering), locked, unlocked, may_evade))
    if not onsets:
        return
    stand = captains[holder].meet(onsets)
    for fighter in stand.meeting:
        fighter.locked = True
    for fighter in stand.evading:
        fighter.evading = True
    herald.note_postings("meet", {fighter: fighter.area for fighter in stand.meeting})
    herald.note_postings("evade", {fighter: fighter.area for fighter in stand.evading})


def ends_in_stalemate(fray: Fray) -> bool:
    """B-BAT-33, B-BAT-34 and B-R-78."""
    field, herald, captains = fray
    if any(fighter.moved or fighter.locked for fighter in field.roster):
        return False
    label = say("{attacker} rolls for the stalemate", attacker=herald.leader(ATTACKER))
    face = herald.roll(STALEMATE_DIE, ATTACKER, label)
    if face >= ENDS_FROM:
        herald.note("standstill", [], result="ends")
        return True
    chooser = DEFENDER if face % 2 else ATTACKER
    herald.note("standstill", [], result="defender" if chooser == DEFENDER else "attacker")
    if held := field.crowds(1 - chooser):
        area = captains[chooser].name_area(held)
        herald.note("name_area", [], area)
        if options := _options(field, held[area]):
            _march(fray, 1 - chooser, captains[1 - chooser].give_way(options))
    return False
