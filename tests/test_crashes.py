"""A short sample of trials/crashes, and each fault that it has found."""

import os
import signal
import stat
import subprocess
from random import Random

import pytest

from tests.services import FIEFDOM
from tests.shell import data, run
from trials import races

pytest.importorskip("resource", reason="Windows neither forks nor limits a file's size.")

from trials.crashes import dropped, full_disk, kills, scenes, stores
from trials.crashes.children import Child


@pytest.fixture
def sqlite(tmp_path, migrated):
    store = stores.Sqlite(tmp_path)
    store.home = migrated
    scenes.furnish(store, ["crown"])
    return store


def faults_in(verdicts):
    verdicts = list(verdicts)
    assert verdicts
    return [fault for _, faults in verdicts for fault in faults]


@pytest.mark.parametrize("stage", [scenes.resolving, scenes.importing, scenes.undoing])
def test_a_killed_command_is_wholly_done_or_not_at_all(sqlite, stage):
    assert faults_in(kills.killed(stage(sqlite, "crown"), 2, Random(1))) == []


def die_at(words):
    return lambda sql: words in sql and os.kill(os.getpid(), signal.SIGKILL)


def test_a_kill_between_a_migrations_tables_and_its_record_is_survived(sqlite):
    scene = scenes.first_use(sqlite)
    outcome = scene.start(die_at('INSERT INTO "django_migrations"')).outcome()
    assert (outcome.status, scene.judge(outcome)) == (None, ("before", []))


@pytest.mark.parametrize(
    ("words", "room", "told"),
    [
        ("resolve crown --defaults --out OUT", 100, ".txt: File too large"),
        ("resolve crown --defaults --out OUT", 20_000, "Is the disk full?"),
        ("export crown OUT/crown.fiefdom", 100, "crown.fiefdom: File too large"),
        ("sheets crown -o OUT", 100, ".csv: File too large"),
        ("backup OUT/all.sqlite3", 20_000, "The backup to"),
    ],
)
def test_a_full_disk_spoils_neither_game_nor_files(sqlite, words, room, told):
    scene = scenes.Scene(sqlite, "played", *words.split(), game="crown")
    outcome = scene.start(full_disk.once_open(room)).outcome()
    assert scene.judge(outcome) == ("before", [])
    assert told in outcome.said


def test_a_disk_too_full_for_the_copy_stops_an_upgrade(sqlite):
    scene = scenes.upgrading(sqlite, "crown")
    outcome = scene.start(full_disk.once_open(20_000)).outcome()
    assert [file.name for file in sqlite.home.iterdir() if "upgrade" in file.name] == []
    assert (outcome.status, scene.judge(outcome)) == (1, ("before", []))


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="It needs /dev/full.")
def test_output_that_cannot_be_written_does_not_hide_that_the_step_ran(sqlite):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        command = [*FIEFDOM, "resolve", "crown", "--defaults", "--json"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "No space left on device. The change to the game was saved." in done.stderr
    assert data("status crown")["step"] == 2


def test_a_file_is_written_through_a_link_or_a_pipe_and_an_archive_is_private(sqlite, tmp_path):
    link, file, pipe = tmp_path / "link", tmp_path / "file", tmp_path / "pipe"
    link.symlink_to(file)
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as piped:  # noqa: PTH123
        for place in (link, pipe):
            run(["export", "crown", place])
        assert piped.read() == file.read_bytes()
    assert (link.is_symlink(), pipe.is_fifo()) == (True, True)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("way", "words", "status", "told", "steps"),
    [
        (races.Commands, "FOR UPDATE", 1, "administrator command.\n", 1),
        (races.Commands, "COMMIT", 1, "whether the change was saved", 1),
        (races.Commands, "(committed)", 1, "whether the change was saved", 2),
        (races.Pages, "auth_user", 503, "database has failed", 1),
        (races.Api, "web_key", 503, "database has failed", 1),
        (races.Api, 'INSERT INTO "campaigns_line"', 503, "database has failed", 1),
    ],
)
@pytest.mark.usefixtures("postgresql")
def test_a_dropped_connection_gets_a_clear_answer(way, words, status, told, steps):
    hosted = races.new_game()
    outcome = Child(way(hosted).resolve(), lambda sql: words in sql and dropped.drop()).outcome()
    assert (outcome.status, told in outcome.said) == (status, True), outcome.said
    game = hosted.store.export(hosted.name).open()
    assert (game.head.step, game.verify(), len(game.filings[2])) == (steps, [], 1)


@pytest.mark.usefixtures("postgresql")
def test_the_host_outlives_its_database(served, cluster):
    assert list(dropped.outlived(served(), cluster)) == []
