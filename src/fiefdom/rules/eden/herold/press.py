"""Going to press."""

from fiefdom.rules.eden.council import Season, is_reviewed
from fiefdom.rules.eden.herold import editing, layout


def publish(season: Season) -> None:
    """E-R-61."""
    edition = layout.compose(season.state, season.tables.herold, season.events)
    editing.add_filed(season, edition)
    if is_reviewed(season, "news"):
        edition = editing.reviewed(season, edition)
    season.state.herold = edition
