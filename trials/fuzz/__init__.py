"""Spoilt input for every reader. Only a result or a refusal will do."""

import os
from contextlib import contextmanager
from functools import partial
from tempfile import TemporaryDirectory
from unittest.mock import patch

from fiefdom.web import configure
from trials.fuzz import founding, maps, playing
from trials.fuzz.cases import fuzz
from trials.fuzz.games import RULES

_OF_EACH_RULE_SET = {
    "posts": (playing.posts, 100),
    "answers": (playing.answers, 100),
    "typed dice": (playing.typed_dice, 30),
    "edits": (playing.edits, 150),
    "calculators": (playing.calculators, 500),
    "set-up files": (founding.setup_files, 300),
    "house rules": (founding.house_rules, 200),
    "CSV sheets": (founding.csv_sheets, 50),
    "workbooks": (founding.workbooks, 15),
    "archives": (founding.archives, 100),
}
READERS = {
    "dice expressions": (playing.dice_expressions, 3_000),
    **{f"{format} maps": (partial(maps.maps, format), 200) for format in maps.FORMATS},
    **{
        f"{rules} {name}": (partial(reader, rules), cases)
        for rules in RULES
        for name, (reader, cases) in _OF_EACH_RULE_SET.items()
    },
}
"""Each with its number of cases. A case depends only on the reader's name and its own number."""


def hosted_readers(rule_sets=RULES):
    """It fills the store that is open."""
    from trials.fuzz import api, commands, hosted, pages

    tables = hosted.lay_tables(rule_sets)
    return {
        "API calls": (partial(api.calls, tables), 600),
        "visits to pages and forms": (partial(pages.visits, tables), 300),
        "commands": (partial(commands.commands, tables), 300),
    }


@contextmanager
def _postgresql():
    """It refuses text and numbers that SQLite takes."""
    from tests.services import running_cluster

    with (
        running_cluster() as cluster,
        patch.dict(os.environ, FIEFDOM_DATABASE_URL=cluster.url(cluster.new_database())),
    ):
        yield


def _tried(readers, where=""):
    for name, (reader, cases) in readers.items():
        found = fuzz(name + where, reader, range(cases))
        yield f"{name}{where}: {cases:,} cases, {found.accepted:,} accepted", found.faults


def run():
    yield from _tried(READERS)
    with TemporaryDirectory() as home, patch.dict(os.environ, FIEFDOM_HOME=home):
        configure()
        yield from _tried(hosted_readers(), " on SQLite")
        with _postgresql():
            yield from _tried(hosted_readers(), " on PostgreSQL")
