"""Kills commands, fills the disk under them, and drops their connection to PostgreSQL."""

from trials.crashes.stores import scratch_stores


def run():
    with scratch_stores() as (sqlite, postgresql):
        from trials.crashes import dropped, full_disk, kills, scenes

        for store in (sqlite, postgresql):
            store.reset()
            scenes.furnish(store)
        yield kills.trial(sqlite, 200)
        yield kills.trial(postgresql, 40)
        yield full_disk.trial(sqlite)
        yield dropped.commands(postgresql)
        yield dropped.requests(postgresql)
        yield dropped.host(postgresql)
