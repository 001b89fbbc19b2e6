"""Fixtures for the programs that tests run beside Fiefdom: PostgreSQL, Chromium and the host."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import pytest
from django.db import connection

from fiefdom.campaigns import open_store

FIEFDOM = [sys.executable, "-m", "fiefdom"]


def _lacking(program):
    if os.environ.get("REQUIRE_PROGRAMS"):
        pytest.fail(f"{program} is not installed, and REQUIRE_PROGRAMS is set.", pytrace=False)
    pytest.skip(f"{program} is not installed.")


@pytest.fixture(scope="session")
def chromium():
    """The path of the browser."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or _lacking("Chromium")


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("empty")
        patch.setenv("FIEFDOM_HOME", str(folder))
        patch.delenv("FIEFDOM_DATABASE_URL", raising=False)
        open_store()
        connection.close()
    return folder


@pytest.fixture
def migrated(home, empty_store):
    """Opens an empty store. A copy is quicker than running the migrations for each test."""
    shutil.copytree(empty_store, home)
    open_store()
    return home


class Cluster:
    """A PostgreSQL server that listens only on a socket in its own private folder."""

    def __init__(self, programs, folder):
        self._programs, self._folder, self._numbers = programs, folder, count()
        self._account = {}
        if os.geteuid() == 0:  # which PostgreSQL refuses
            self._account = {"user": "nobody"}
            shutil.chown(folder, "nobody")
        # In the C locale the server knows the case of no letter outside ASCII.
        self._run("initdb", "--username=fiefdom", "--locale=C", "--encoding=UTF8", "--no-sync")

    def _run(self, program, *arguments):
        command = [self._programs / program, "--pgdata=data", *arguments]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, **self._account)
        assert done.returncode == 0, done.stderr.decode()

    def start(self):
        options = f"-c listen_addresses= -c fsync=off -k {self._folder}"
        self._run("pg_ctl", "start", "--log=log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    def url(self, database):
        return f"postgresql://fiefdom@{quote(self._folder, safe='')}:5432/{database}"

    def sql(self, statement, database="postgres"):
        import psycopg

        with psycopg.connect(self.url(database), autocommit=True) as session:
            cursor = session.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, like="template0"):
        name = f"store{next(self._numbers)}"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {like}")
        return name


@contextmanager
def running_cluster():
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found or os.name == "nt":
        _lacking("PostgreSQL")
    with TemporaryDirectory(prefix="pg") as folder:
        server = Cluster(found[-1].resolve().parent, folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@pytest.fixture(scope="session")
def cluster():
    with running_cluster() as server:
        yield server


@pytest.fixture(scope="session")
def _empty_database(cluster):
    name = cluster.new_database()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIEFDOM_DATABASE_URL", cluster.url(name))
        open_store()
        connection.close()
    return name


@pytest.fixture
def postgresql(cluster, _empty_database, monkeypatch):
    """Moves the test, and any host that it serves, to an empty store on PostgreSQL."""
    name = cluster.new_database(like=_empty_database)
    monkeypatch.setenv("FIEFDOM_DATABASE_URL", cluster.url(name))
    open_store()
    yield name
    connection.close()


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request):
    if request.param == "postgresql":
        request.getfixturevalue("postgresql")


class Server:
    """`greeting` is what it printed on starting, `links` the links in that, and `url` its own."""

    def __init__(self, process, log):
        self._process, self._log, self.greeting = process, log, ""
        for line in process.stdout:
            self.greeting += line
            if address := re.match(r"Fiefdom is at (\S+)/ ", line):
                self.url = address[1]
                break
        else:
            pytest.fail(f"The host did not start: {self.log}")
        self.links = re.findall(r"\S+/join/\S+", self.greeting)
        self.port = int(self.url.rpartition(":")[2])
        while not self._is_listening():  # the workers open the port after the greeting
            assert process.poll() is None, self.log
            time.sleep(0.02)

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def call(self, token, address, **body):
        """The API's status and answer. With a body it is a POST."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as line:
            sent = json.dumps(body) if body else None
            line.request("POST" if body else "GET", f"/api/{address}", sent, headers)
            response = line.getresponse()
            return response.status, json.load(response)

    @property
    def log(self):
        return self._log.read_text("utf-8")


@contextmanager
def serving(log, *arguments, workers=1):
    command = [*FIEFDOM, "serve", "--port=0", f"--workers={workers}", *arguments]
    with log.open("w") as errors:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, text=True)
    with process:
        try:
            yield Server(process, log)
        finally:
            process.terminate()


@pytest.fixture
def served(tmp_path):
    """`served("--demo", workers=2)` starts a real host on the test's store, until the test ends."""
    numbers = count()

    def serve(*arguments, workers=1):
        log = tmp_path / f"host{next(numbers)}.log"
        return running.enter_context(serving(log, *arguments, workers=workers))

    with ExitStack() as running:
        yield serve
