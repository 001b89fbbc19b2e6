"""Where the database lives, and making it ready."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import dj_database_url
import django
from django.apps import apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, Error, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import receiver
from filelock import FileLock
from platformdirs import user_data_path

from fiefdom.campaigns.writing import WholeFiles
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say

_MIGRATION_LOCK = 0xF1EFD0
_thread = threading.local()


class Outage(Refusal):
    """The database failed. The same request may succeed later."""


def home() -> Path:
    named = os.environ.get("FIEFDOM_HOME") or user_data_path("fiefdom", appauthor=False)
    folder = Path(named).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds every game's secrets
    return folder


def key_file() -> Path:
    """What it holds signs the web host's sessions."""
    return home() / "secret-key"


def database() -> dict[str, Any]:
    """Django's settings for it."""
    url = os.environ.get("FIEFDOM_DATABASE_URL")
    if not url:
        # IMMEDIATE makes a second writer wait at the start, where a deferred one would fail midway.
        options = {"transaction_mode": "IMMEDIATE", "timeout": 60}
        file = home() / "fiefdom.sqlite3"
        return {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    # The address is never quoted back, since it may hold a password.
    wrong = Refusal(say("FIEFDOM_DATABASE_URL must be like postgresql://USER:PASSWORD@HOST/NAME."))
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    try:
        found = dj_database_url.parse(url, conn_health_checks=True)
    except ValueError:
        raise wrong from None
    if not found["NAME"]:
        raise wrong
    try:
        import_module("psycopg")
    except ImportError:
        extra = say('PostgreSQL needs an extra: pip install "fiefdom[postgresql]".')
        raise Refusal(extra) from None
    return {**found, "OPTIONS": {"connect_timeout": 10, **found.get("OPTIONS", {})}}


def store_settings() -> dict[str, Any]:
    """All that the store needs of Django. The web host adds to them."""
    return {
        "INSTALLED_APPS": ["fiefdom.campaigns"],
        "DATABASES": {"default": database() | {"CONN_MAX_AGE": None}},
        "DEFAULT_AUTO_FIELD": "django.db.models.BigAutoField",
        "TIME_ZONE": "UTC",
        "USE_I18N": False,
    }


@contextmanager
def plain_errors(what: Text | None = None) -> Iterator[None]:
    try:
        yield
    except Error as error:
        raise outage(error, what) from error


def outage(error: Exception, what: Text | None = None) -> Outage:
    """Players may read it, so it does not say where the file lies."""
    what = what or say("The store {name}", name=Path(connection.settings_dict["NAME"]).name)
    why = str(error).partition("\n")[0]
    if why == "disk I/O error":  # all that SQLite says of a quota, or of a disk too full to open
        return Outage(say("{what} failed: {why}. Is the disk full?", what=what, why=why))
    return Outage(say("{what} failed: {why}.", what=what, why=why))


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads that see one moment of the store, and neither wait for a writer nor hold one up."""
    if connection.in_atomic_block:
        yield
        return
    is_file = connection.vendor == "sqlite"
    with plain_errors(), connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if is_file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            with suppress(Error):  # a failure has ended it already, and must not be masked
                cursor.execute("ROLLBACK")


def copy_into(empty_file: Path) -> None:
    """One moment of a SQLite store, with what its write-ahead log holds."""
    with connection.cursor() as cursor:
        cursor.execute("VACUUM INTO %s", [str(empty_file)])


class _Lease:
    def __init__(self, opened: Any) -> None:
        self._opened = opened

    def __del__(self) -> None:
        self._opened.close()


@receiver(connection_created)
def _close_with_the_thread(connection: BaseDatabaseWrapper, **_: object) -> None:
    """The server retires idle threads. Django would leave their connections to the garbage
    collector, and PostgreSQL would run out of them first."""
    if connection.alias == DEFAULT_DB_ALIAS:
        _thread.lease = _Lease(connection.connection)


def connect() -> None:
    """Follows the environment, even if it has changed since the last call."""
    if not settings.configured:
        settings.configure(**store_settings())
    wanted, current = database(), connections.settings["default"]
    if any(current.get(key) != value for key, value in wanted.items() if key != "CONN_MAX_AGE"):
        connection.close()
        del connections["default"]
        current.update({**wanted, "CONN_MAX_AGE": None})
    if not apps.ready:  # a second set-up would redirect the logs
        django.setup(set_prefix=False)  # the store needs no URLs
    with plain_errors(), _migrating():
        migrate(connections[DEFAULT_DB_ALIAS])


@contextmanager
def _migrating() -> Iterator[None]:
    """Lets one process at a time in."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            with FileLock(home() / "migration.lock"):
                cursor.execute("PRAGMA journal_mode = WAL").fetchall()
                yield
            return
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        try:
            yield
        finally:
            with suppress(Error):  # the lock has gone with the connection
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def migrate(target: BaseDatabaseWrapper) -> None:
    """Brings the tables up to date, wholly or not at all."""
    executor = MigrationExecutor(target)
    loader = executor.loader
    applied = [key for key in loader.applied_migrations if key[0] in loader.migrated_apps]
    if any(migration not in loader.graph.nodes for migration in applied):
        raise Refusal(say("The store was made by a newer Fiefdom. Upgrade to open it."))
    due = {each.app_label for each, _ in executor.migration_plan(loader.graph.leaf_nodes())}
    if not due:
        return
    is_upgrade = target.alias == DEFAULT_DB_ALIAS and any(app in due for app, _ in applied)
    if is_upgrade and target.vendor == "sqlite":
        copy = home() / f"fiefdom.before-upgrade-{len(loader.applied_migrations)}.sqlite3"
        with WholeFiles() as files, files.drafting(copy, is_secret=True) as draft:
            copy_into(draft)
    # By itself Django may commit a migration's tables before its record of them. After a crash in
    # between, every start would fail on making them again.
    with target.constraint_checks_disabled(), transaction.atomic(target.alias):
        if target.vendor == "postgresql":  # which alters no table that has checks pending
            target.cursor().execute("SET CONSTRAINTS ALL IMMEDIATE")
        executor.migrate(loader.graph.leaf_nodes())
