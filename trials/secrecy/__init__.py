"""Whether anything hidden reaches a rival or a stranger."""

import os
from tempfile import TemporaryDirectory

from fiefdom.campaigns import open_store
from fiefdom.web import configure
from trials.secrecy import hoards

_GAMES_AND_STEPS = {"crown": (2, 20), "borgherre": (4, 24), "eden": (3, 4)}


def run():
    yield from _planted()
    for name, (games, steps) in _GAMES_AND_STEPS.items():
        compared, faults = hoards.compare(name, games, steps)
        tried = (
            f"{name}: {games * steps} random steps played twice with different treasuries, "
            f"and {compared:,} tellings to others compared"
        )
        yield tried, faults


def _planted():
    with TemporaryDirectory() as home:
        os.environ["FIEFDOM_HOME"] = home
        configure()
        open_store()
        # These import Django's models, which need the settings.
        from trials.secrecy.planting import examine
        from trials.secrecy.plots import PLOTS

        for plot in PLOTS:
            found = examine(plot)
            tried = (
                f"{plot.rules}: {found.planted} planted values sought in {found.searched:,} "
                f"documents, and {found.compared:,} compared with a twin game's"
            )
            yield tried, found.faults
