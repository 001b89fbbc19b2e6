"""One battle, from deployment to pursuit."""

from fiefdom.rules.borgherre.battle.engagement import Engagement, Role
from fiefdom.rules.borgherre.council import Council


def fight(step: Council, engagement: Engagement) -> Role | None:
    """The winner, or None after a stalemate. The fallen are gone; retreat is the caller's."""
    return None
