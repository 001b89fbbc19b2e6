"""A backup is the whole store as one SQLite file, whichever database it comes from or goes to."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model
from django.db.utils import ConnectionHandler

from fiefdom.campaigns.database import copy_into, home, key_file, migrate, plain_errors, snapshot
from fiefdom.campaigns.models import Campaign
from fiefdom.campaigns.writing import WholeFiles
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say

_COPY = "copy"
_ROWS_AT_ONCE = 50


def back_up(file: Path) -> list[str]:
    """Copies one moment of the store, and holds up no writer. Gives the names of the games."""
    if file.exists() and (not file.is_file() or _is_in_use(file)):
        raise Refusal(say("A backup cannot take the place of {file}.", file=str(file)))
    failed = say("The backup to {file}", file=str(file))
    with WholeFiles() as files, files.drafting(file, is_secret=True) as draft, plain_errors(failed):
        if connection.vendor == "sqlite":
            copy_into(draft)
        with _opened(draft) as copy, copy.cursor() as cursor:
            if connection.vendor != "sqlite":
                migrate(copy)
                with snapshot(), transaction.atomic(_COPY):
                    _copy_rows(DEFAULT_DB_ALIAS, _COPY)
            cursor.execute("CREATE TABLE secret_key (value text)")
            if key_file().exists():
                cursor.execute("INSERT INTO secret_key VALUES (%s)", [key_file().read_text()])
            return _games(_COPY)


def restore(file: Path) -> list[str]:
    """Fills an empty store, so that it can destroy nothing. Gives the names of the games."""
    with plain_errors():
        if any(model._base_manager.exists() for model in _models()):
            raise Refusal(
                say("The store is not empty. Restore into a new FIEFDOM_HOME or database.")
            )
    with (
        TemporaryDirectory(dir=home()) as folder,
        plain_errors(say("Restoring {file}", file=str(file))),
        # A backup from an earlier release is upgraded, but not the user's own copy of it.
        _opened(shutil.copyfile(file, Path(folder, "copy"))) as copy,
    ):
        key = _key_in(copy)
        migrate(copy)
        with transaction.atomic(), connection.cursor() as cursor, WholeFiles() as files:
            _copy_rows(_COPY, DEFAULT_DB_ALIAS)
            for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
                cursor.execute(statement)
            if key:
                files.write(key_file(), key.encode(), is_secret=True)
        return _games(_COPY)


def _is_in_use(file: Path) -> bool:
    own = [key_file(), *home().glob("fiefdom.sqlite3"), *home().glob("fiefdom.sqlite3-*")]
    return file.resolve() in map(Path.resolve, own)


@contextmanager
def _opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A scratch file, which is thrown away on any failure and so needs no journal beside it."""
    options = {"init_command": "PRAGMA journal_mode = MEMORY"}
    place = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    handler = ConnectionHandler({DEFAULT_DB_ALIAS: {}, _COPY: place})
    with closing(handler[_COPY]) as copy:
        connections[_COPY] = copy
        try:
            yield copy
        finally:
            del connections[_COPY]


def _key_in(copy: BaseDatabaseWrapper) -> str | None:
    """Refuses what is not a sound store. The copy made before an upgrade holds no key."""
    with copy.cursor() as cursor:
        tables = copy.introspection.table_names(cursor)
        is_sound = cursor.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        if not is_sound or Campaign._meta.db_table not in tables:
            raise Refusal(say("That is not a Fiefdom backup, or it is damaged."))
        kept = "secret_key" in tables and cursor.execute("SELECT value FROM secret_key").fetchone()
        return kept[0] if kept else None


def _models() -> list[type[Model]]:
    return list(apps.get_models(include_auto_created=True))


def _copy_rows(source: str, target: str) -> None:
    """In any order, as references are checked only at the commit."""
    for model in _models():
        rows = model._base_manager.using(source).iterator(_ROWS_AT_ONCE)
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            model._base_manager.using(target).bulk_create(batch)


def _games(alias: str) -> list[str]:
    return list(Campaign.objects.using(alias).order_by("pk").values_list("name", flat=True))
