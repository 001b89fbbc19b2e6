"""Where the database lives, and making it ready."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock
from platformdirs import user_data_path

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say


def home() -> Path:
    return Path(os.environ.get("FIEFDOM_HOME") or user_data_path("fiefdom", appauthor=False))


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        reason = say("The store in {home} failed: {why}.", home=str(home()), why=str(error))
        raise Refusal(reason) from error


def connect() -> None:
    folder = home().expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds every game's secrets
    file = folder / "fiefdom.sqlite3"
    if not settings.configured:
        _configure(file)
    elif connection.settings_dict["NAME"] != file:
        connection.close()
        connection.settings_dict["NAME"] = file
    with plain_errors(), FileLock(folder / "migration.lock"):
        _migrate(file)


def _configure(file: Path) -> None:
    # IMMEDIATE makes a second writer wait at the start, where a deferred one would fail midway.
    options = {"transaction_mode": "IMMEDIATE", "timeout": 60}
    settings.configure(
        INSTALLED_APPS=["fiefdom.campaigns"],
        DATABASES={
            "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
        },
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        TIME_ZONE="UTC",
        USE_I18N=False,
    )
    django.setup()


def _migrate(file: Path) -> None:
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if any(migration not in graph.nodes for migration in applied):
        raise Refusal(say("The store was made by a newer Fiefdom. Upgrade to open it."))
    if not executor.migration_plan(graph.leaf_nodes()):
        return
    if applied:
        copy = file.with_suffix(f".before-upgrade-{len(applied)}.sqlite3")
        with closing(sqlite3.connect(copy)) as backup:
            connection.connection.backup(backup)
    executor.migrate(graph.leaf_nodes())
