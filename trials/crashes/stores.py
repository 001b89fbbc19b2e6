"""Scratch stores that can be put back as they were, and read without Fiefdom's help."""

import os
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from unittest.mock import patch

from django.db import connection

from fiefdom.web import configure
from tests.services import running_cluster

_CONTENTS = {
    "django_migrations": "app, name",
    "campaigns_campaign": "name, rules, secrets, undone",
    "campaigns_line": "number, kind, live, step, seat, record",
}


class _Store:
    def __init__(self, folder):
        self.folder = Path(mkdtemp(dir=folder))
        self.home = self.folder / "home"
        self.kept = {}

    def reset(self, kept=None):
        """Makes it the store in use: empty, or as it was when it was kept under this name."""
        connection.close()
        os.environ["FIEFDOM_HOME"] = str(self.home)
        self._put_back(kept and self.kept[kept])

    def keep(self, name):
        connection.close()
        self.kept[name] = self._copy()

    def facts(self):
        """The tables, and all that they hold of the games but the times."""
        tables = sorted(self._rows(self.TABLES))
        present = _CONTENTS.keys() & {row[0] for row in tables}
        queries = [f"SELECT {_CONTENTS[table]} FROM {table} ORDER BY id" for table in present]
        return [tables, *map(self._rows, sorted(queries))]


class Sqlite(_Store):
    name = "SQLite"
    TABLES = "SELECT name, sql FROM sqlite_master WHERE sql NOT NULL"

    def _put_back(self, copy):
        os.environ.pop("FIEFDOM_DATABASE_URL", None)
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(copy or mkdtemp(dir=self.folder), self.home)

    def _copy(self):
        return shutil.copytree(self.home, mkdtemp(dir=self.folder), dirs_exist_ok=True)

    def _rows(self, query):
        with closing(sqlite3.connect(self.home / "fiefdom.sqlite3")) as database:
            return database.execute(query).fetchall()


class Postgresql(_Store):
    name = "PostgreSQL"
    TABLES = (
        "SELECT table_name, column_name FROM information_schema.columns "
        "WHERE table_schema = 'public'"
    )

    def __init__(self, folder, cluster):
        super().__init__(folder)
        self.cluster, self.database = cluster, None

    def facts(self):
        self._settle()
        return super().facts()

    def _settle(self):
        """The server may still be committing for a client that has died."""
        connection.close()
        while self.cluster.sql(f"SELECT 1 FROM pg_stat_activity WHERE datname = '{self.database}'"):
            time.sleep(0.01)

    def _put_back(self, copy):
        if self.database:
            self.cluster.sql(f"DROP DATABASE {self.database} WITH (FORCE)")
        self.database = self.cluster.new_database(like=copy or "template0")
        os.environ["FIEFDOM_DATABASE_URL"] = self.cluster.url(self.database)

    def _copy(self):
        return self.cluster.new_database(like=self.database)

    def _rows(self, query):
        return self.cluster.sql(query, self.database)


@contextmanager
def scratch_stores():
    """One on each database. What uses Django's models can be imported only within."""
    with TemporaryDirectory() as folder, running_cluster() as cluster:
        with patch.dict(os.environ, FIEFDOM_HOME=folder):
            configure()
            yield Sqlite(folder), Postgresql(folder, cluster)
        connection.close()
