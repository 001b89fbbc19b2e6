"""Annexing wild hexes."""

from fiefdom.rules.eden.council import Season


def claim_the_cleared(season: Season) -> None:
    """After each week's battles. Its cost must go by the claims, not the map."""
    # TODO


def end_season(season: Season) -> None:
    """Threats heal, and Scouts that stayed all season annex (E-R-25)."""
    # TODO
