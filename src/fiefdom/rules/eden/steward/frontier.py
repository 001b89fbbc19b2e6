"""New land: Scouts and their escort in the wild, and nomads' camps on the move."""

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.economy.camps import MoveCamp
from fiefdom.rules.eden.fortune.wilds import AnnexLand
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.steward import columns, prospects, strength
from fiefdom.rules.eden.steward.character import HABITS
from fiefdom.rules.eden.steward.desk import Desk


def move_camps(desk: Desk) -> None:
    """Each to better grazing, if any is known. A Despot's camps stay with their guards."""
    if desk.realm.civilisation != "nomadic" or desk.realm.government == "despot":
        return
    for camp in desk.centres:
        site = prospects.best_site(desk)
        if site and prospects.site_value(desk, site) > prospects.site_value(desk, camp.hex):
            desk.give(MoveCamp(camp.hex, site))


def _scouts(desk: Desk, units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if troops.is_scout(desk.state, unit) and desk.is_seasoned(unit)]


def _escort_for(desk: Desk, hex: Hex) -> float:
    """A claim that still stands is a fight that was lost, so it brings more."""
    return HABITS.escort * (2 if hex in desk.court.claims else 1)


def _is_needed_at_home(desk: Desk) -> bool:
    return bool(desk.realm.wars) and desk.is_hard_pressed


def annex(desk: Desk) -> None:
    """Where a Scout stands in the wild with escort enough. They stay until the hex is won."""
    state = desk.state
    for hex in sorted({unit.hex for unit in desk.army}.intersection(desk.borders)):
        if not land.is_wild(state, desk.id, hex) or not _scouts(desk, party := desk.free(hex)):
            continue
        is_ready = strength.of(party, desk.tables) >= HABITS.escort and not _is_needed_at_home(desk)
        if hex in desk.court.claims or (
            is_ready and desk.give(AnnexLand(hex, quote=desk.quote("annexing")))
        ):
            desk.keep(party)


def explore(desk: Desk) -> None:
    """Sends one party at a time to the best wild hex on its borders, while it lacks good sites."""
    state = desk.state
    wild = [hex for hex in desk.borders if land.is_wild(state, desk.id, hex)]
    if _is_needed_at_home(desk) or not wild or any(unit.hex in wild for unit in desk.kept.values()):
        return
    goal = max(wild, key=lambda h: (prospects.site_value(desk, h)[0], h not in desk.court.claims))
    value = prospects.site_value(desk, goal)[0]
    rivals = [h for h in prospects.open_sites(desk) if prospects.site_value(desk, h)[0] >= value]
    if len(rivals) >= HABITS.sites:
        return
    for hex, scouts in columns.by_hex(_scouts(desk, desk.free())).items():
        guide = columns.bands(scouts)[0]
        guides = {unit.id for unit in guide}
        others = [unit for unit in desk.free(hex) if unit.id not in guides]
        others = [unit for unit in columns.fighters(others) if desk.is_seasoned(unit)]
        wanted = _escort_for(desk, goal) - strength.of(guide, desk.tables)
        escort = columns.detach(desk, others, wanted) if wanted > 0 else []
        if not escort and wanted > 0:
            continue
        if hex == goal:
            desk.keep(guide + escort)  # until there is an action to spare for the claim
            return
        if columns.march(desk, guide + escort, goal):
            return
