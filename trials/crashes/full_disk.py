"""Writes that fail for want of room: no file may pass a size, or SQLite a number of pages."""

import resource
from collections import Counter

from django.db import connection

from trials.crashes import scenes
from trials.crashes.scenes import Scene


def no_file_past(size, *, since=""):
    """From the first statement that holds `since`."""

    def watcher(sql):
        if since in sql:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return watcher


def no_more_pages(spare):
    """Which gives the very error that SQLite makes of a full disk."""
    is_set = []

    def watcher(_):
        if not is_set:
            database = connection.connection
            (pages,) = database.execute("PRAGMA page_count").fetchone()
            is_set.append(database.execute(f"PRAGMA max_page_count = {pages + spare}").fetchone())

    return watcher


def once_open(size):
    """With less than 32 KB to spare SQLite cannot even be opened, and nothing else is tried."""
    return no_file_past(size, since="django_migrations")


def starved(scene, shortage, sizes):
    """Each outcome and verdict, with ever more room until there is enough."""
    for size in sizes:
        outcome = scene.start(shortage(size)).outcome()
        yield outcome, scene.judge(outcome)[1]
        if outcome.status == 0:
            return


def trial(store):
    changes = (scenes.resolving, scenes.importing, scenes.undoing, scenes.filing)
    staged = [stage(store, "eden") for stage in (*changes, scenes.upgrading, scenes.first_use)]
    for words in (
        ("resolve", "eden", "--defaults", "--out", "OUT"),
        ("export", "eden", "OUT/eden.fiefdom"),
        ("backup", "OUT/backup.sqlite3"),
        ("map", "eden", "-o", "OUT/map.svg"),
        ("sheets", "eden", "-o", "OUT"),
    ):
        staged.append(Scene(store, "played", *words, game="eden"))
    shortages = {
        no_file_past: [0, 20_000],
        once_open: [0, *(1000 * 2**n for n in range(13))],
        no_more_pages: [0, *(3**n for n in range(7))],
    }
    statuses, faults = Counter(), []
    for scene in staged:
        for shortage, sizes in shortages.items():
            for outcome, found in starved(scene, shortage, sizes):
                statuses[outcome.status] += 1
                faults += found
    failed = statuses.total() - statuses[0]
    tried = f"{statuses.total()} runs of {len(staged)} commands on a full disk"
    return f"{tried}, of which {failed} ran out of room", faults
