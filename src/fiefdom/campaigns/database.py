"""Where the database lives, and making it ready."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import dj_database_url
import django
from django.apps import apps
from django.conf import settings
from django.db import Error, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import receiver
from filelock import FileLock
from platformdirs import user_data_path

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say

_MIGRATION_LOCK = 0xF1EFD0
_thread = threading.local()


class Outage(Refusal):
    """The database failed. The same request may succeed later."""


def home() -> Path:
    named = os.environ.get("FIEFDOM_HOME") or user_data_path("fiefdom", appauthor=False)
    folder = Path(named).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds every game's secrets
    return folder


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
        extra = say('PostgreSQL needs a driver. Install Fiefdom with: pip install ".[postgresql]"')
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
def plain_errors() -> Iterator[None]:
    try:
        yield
    except Error as error:
        place = str(connection.settings_dict["NAME"])
        why = str(error).partition("\n")[0]
        raise Outage(say("The store {name} failed: {why}.", name=place, why=why)) from error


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
            cursor.execute("ROLLBACK")


class _Lease:
    def __init__(self, opened: Any) -> None:
        self._opened = opened

    def __del__(self) -> None:
        self._opened.close()


@receiver(connection_created)
def _close_with_the_thread(connection: BaseDatabaseWrapper, **_: object) -> None:
    """The server retires idle threads. Django would leave their connections to the garbage
    collector, and PostgreSQL would run out of them first."""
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
        _migrate()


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
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    applied = [key for key in loader.applied_migrations if key[0] in loader.migrated_apps]
    if any(migration not in loader.graph.nodes for migration in applied):
        raise Refusal(say("The store was made by a newer Fiefdom. Upgrade to open it."))
    if not executor.migration_plan(loader.graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        copy = home() / f"fiefdom.before-upgrade-{len(loader.applied_migrations)}.sqlite3"
        with closing(sqlite3.connect(copy)) as backup:
            connection.connection.backup(backup)
    executor.migrate(loader.graph.leaf_nodes())
