"""A fight on deck."""

from collections.abc import Sequence

from fiefdom.core.hexes import Hex
from fiefdom.rules.eden.battle import aftermath, recovery, telling
from fiefdom.rules.eden.battle.sides import Meeting, Party
from fiefdom.rules.eden.battle.verdict import fight_on_paper
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.state import Unit


def board(
    season: Season,
    hex: Hex,
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    *,
    halved: tuple[bool, bool],
) -> str | None:
    """Melee only, settled and recorded at once (E-SUP-37). The winning realm, if any.

    A `halved` side is on a Transport. Wounds and deaths are applied; nobody retreats.
    """
    if not attackers or not defenders:
        return next((unit.owner for unit in (*attackers, *defenders)), None)
    parties = [
        Party(sorted({unit.owner for unit in units}), is_halved=is_halved)
        for units, is_halved in zip((attackers, defenders), halved, strict=True)
    ]
    verdict = fight_on_paper(season, Meeting(hex, "boarding", parties, [*attackers, *defenders]))
    aftermath.take_losses(season, verdict)
    telling.tell(season, verdict)
    for realm in verdict.meeting.realms:
        aftermath.honour(season, verdict, realm)
        # The loser's survivors go with their ship.
        is_taken = verdict.holders and realm not in verdict.holders
        living = [] if is_taken else aftermath.survivors(season.state, verdict, realm)
        recovery.recover(season, realm, hex, aftermath.fallen(season.state, verdict, realm), living)
    return next(iter(verdict.holders), None)
