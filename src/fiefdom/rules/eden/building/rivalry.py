"""Who gets a hex that nobody governs, when several realms want it at once (E-R-25)."""

from collections.abc import Sequence
from typing import NamedTuple

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.dice import Roll
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import realms, troops
from fiefdom.rules.eden.council import Season


class Verdict(NamedTuple):
    """`reason` is what the others are told. Any `rolls` go with the winner's event."""

    winner: str | None
    reason: Text
    rolls: tuple[Roll, ...] = ()


def contest(season: Season, hex: Hex, rivals: Sequence[str]) -> Verdict:
    """Hidden scouts hold nothing, since that would give them away."""
    state = season.state
    present = {unit.owner for unit in troops.in_sight(state, hex)}
    free = [
        realm
        for realm in sorted(rivals)
        if not present or any(realms.are_friends(state, realm, owner) for owner in present)
    ]
    foremost = [realm for realm in free if realm in present] or free
    if not foremost:
        return Verdict(None, say("Foreign troops hold the hex."))
    outdone = say("The site is taken.")
    if len(foremost) == 1:
        return Verdict(foremost[0], outdone)
    lots = season.lots(hex, "site", say("Who gets {hex}", hex=hex), to=REFEREE_ONLY)
    return Verdict(lots.pick(foremost), outdone, (lots.roll,))
