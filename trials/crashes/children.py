"""Work done in a forked process, which starts warm and can be harmed at any statement."""

import json
import logging
import os
import signal
import traceback
from contextlib import suppress
from typing import NamedTuple

from django.db import connection
from django.db.backends.signals import connection_created
from typer.testing import CliRunner

from fiefdom.cli import app


class Outcome(NamedTuple):
    """`status` is None if it was killed. `said` is its complaint, if it made one."""

    status: int | None
    said: str = ""


def command(*words):
    """Work that runs this command line."""

    def work():
        result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        return Outcome(result.exit_code, result.stderr)

    return work


def watch(watcher):
    """Has `watcher` called on connecting, before each statement, and on both sides of a commit."""

    def watched(execute, sql, *rest):
        watcher(sql)
        return execute(sql, *rest)

    def attach(connection, **_):
        if watched in connection.execute_wrappers:
            return
        commit = connection._commit

        def watched_commit():
            watcher("COMMIT")
            commit()
            watcher("(committed)")

        connection.execute_wrappers.append(watched)
        connection._commit = watched_commit
        watcher("(connected)")

    connection_created.connect(attach, weak=False)


class Child:
    def __init__(self, work, watcher=None):
        connection.close()
        self._from_child, to_parent = os.pipe()
        self._id = os.fork()
        if self._id:
            os.close(to_parent)
            return
        try:
            os.environ.pop("FIEFDOM_DEBUG", None)
            logging.disable()  # the host would report each harm that is done to it
            if watcher:
                watch(watcher)
            outcome = work()
            connection.close()
        except BaseException:
            outcome = Outcome(-1, traceback.format_exc())
        with suppress(BaseException):
            os.write(to_parent, json.dumps(outcome).encode())
        os._exit(0)

    def kill(self):
        os.kill(self._id, signal.SIGKILL)

    def outcome(self):
        with os.fdopen(self._from_child) as pipe:
            told = pipe.read()
        os.waitpid(self._id, 0)
        return Outcome(*json.loads(told)) if told else Outcome(None)
