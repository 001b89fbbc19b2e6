import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier
from urllib.parse import quote

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from fiefdom import Game, Refusal, save
from fiefdom.campaigns import open_store
from fiefdom.campaigns.models import Campaign
from tests.services import FIEFDOM
from tests.shell import refusal


@pytest.fixture
def store(migrated, either_database):
    store = open_store()
    store.create("g", Game.new("crown", seed=1))
    return store


def test_a_stored_game_is_the_game_that_was_played(store):
    in_memory = Game.new("crown", seed=1)
    for act in (
        lambda game: game.play(2),
        lambda game: game.undo(),
        lambda game: game.undo(),
        lambda game: game.edit({"players.maren.favour": 2}, reason="x"),
        lambda game: game.file("maren", 'attempt "Fly"'),
        lambda game: game.resolve(),
        lambda game: game.resolve(defaults=True),
        lambda game: game.reveal(),
        lambda game: game.play(1),
    ):
        act(in_memory)
        with store.changing("g") as game:
            act(game)
    assert save(store.export("g").open()) == save(in_memory)


def test_opening_a_game_does_not_read_its_whole_history(store):
    with store.changing("g") as game:
        game.play(5)
    assert len(store.load("g").history) == 2


def test_a_write_that_fails_keeps_nothing(store):
    def play_then_fail():
        with store.changing("g") as game:
            game.play(1)
            raise OSError

    before = store.export("g")
    with pytest.raises(OSError):  # noqa: PT011
        play_then_fail()
    assert store.export("g") == before


def test_a_write_against_an_old_revision_is_refused(store):
    seen = store.revision("g")
    store.file("g", "heath", "raise guard")
    with store.changing("g", against=seen) as game:
        game.resolve()
    with pytest.raises(Refusal, match="moved on"), store.changing("g", against=seen) as game:
        game.undo()


def test_orders_go_stale_with_the_step_or_the_seats_own_filing_but_not_a_rivals(store):
    stamp = store.stamp("g", "heath")
    store.file("g", "maren", 'attempt "Fly"')
    store.file("g", "heath", "raise guard", against=stamp)
    with pytest.raises(Refusal, match="changed since"):
        store.file("g", "heath", "ennoble Maren", against=stamp)
    stamp = store.stamp("g", "corvin")
    with store.changing("g") as game:
        game.resolve(defaults=True)
    with pytest.raises(Refusal, match="changed since"):
        store.file("g", "corvin", 'attempt "Swim"', against=stamp)


def test_every_submission_is_kept_and_undo_deletes_nothing(store):
    store.file("g", "heath", "A first try\nennoble Nobody")
    store.file("g", "heath", "raise guard")
    for act in (Game.resolve, Game.undo):
        with store.changing("g") as game:
            act(game)
    log = store.export("g").log
    assert [line.kind for line in log] == ["start", "filing", "filing", "step", "undo"]
    assert b"A first try" in bytes(log[1].record)


def test_the_models_match_their_migrations(store):
    from django.core.management import call_command

    assert call_command("makemigrations", "--check", "--dry-run", verbosity=0) is None


@pytest.mark.parametrize("either_database", ["sqlite"], indirect=True)
def test_the_database_is_backed_up_before_it_is_upgraded(store, home, monkeypatch):
    from django.db.migrations import Migration
    from django.db.migrations.loader import MigrationLoader

    load_disk = MigrationLoader.load_disk

    def with_one_more(loader):
        load_disk(loader)
        later = Migration("9999_later", "campaigns")
        later.dependencies = [max(loader.disk_migrations)]
        loader.disk_migrations["campaigns", "9999_later"] = later

    with monkeypatch.context() as patch:
        patch.setattr(MigrationLoader, "load_disk", with_one_more)
        open_store()
    (backup,) = home.glob("*before-upgrade*")
    with closing(sqlite3.connect(backup)) as database:
        assert database.execute("select name from campaigns_campaign").fetchall() == [("g",)]
    with pytest.raises(Refusal, match="newer Fiefdom"):
        open_store()


def test_an_upgrade_parts_old_names_that_differ_only_in_case(either_database):
    open_store()
    first = ("campaigns", "0001_initial")
    old = MigrationExecutor(connection).migrate([first]).apps.get_model("campaigns", "Campaign")
    for name in ("Ås", "ås"):
        old.objects.create(name=name, rules="crown", secrets=[])
    open_store()
    assert [each.name for each in Campaign.objects.order_by("pk")] == ["Ås", "ås (2)"]


def test_a_damaged_line_is_named(store):
    with connection.cursor() as cursor:
        cursor.execute("update campaigns_line set record = %s", [b"\0"])
    with pytest.raises(Refusal, match=r"Line 1 .* is damaged"):
        store.load("g")


@pytest.mark.parametrize(("name", "typed"), [("North", "nORTH"), ("Bjørkøy", "BJØRKØY")])
def test_the_case_of_a_name_is_free(store, name, typed):
    store.create(name, Game.new("borgherre", seed=1))
    assert store.load(typed).rules.name == "borgherre"
    with pytest.raises(Refusal, match="already"):
        store.create(typed, Game.new("crown", seed=1))


@pytest.mark.parametrize("name", ["_", "%", "g\\", "x\0", "x\udcff"], ids=ascii)
def test_an_odd_name_finds_no_game(store, name):
    with pytest.raises(Refusal, match="There is no game"):
        store.load(name)


def test_a_nul_is_dropped_from_a_name_and_kept_in_a_post(store):
    store.create("a\0b", Game.new("crown", seed=1))
    store.file("ab", "heath", "raise guard\nfarewell\0")
    assert store.load("ab").filings[1][0].post == "raise guard\nfarewell\0"


def at_once(act, arguments):
    """Each in a thread with a connection of its own. Gives the results and the refusals."""
    start = Barrier(len(arguments))

    def attempt(argument):
        with closing(connection):
            connection.ensure_connection()
            start.wait()
            try:
                return act(argument)
            except Refusal as refused:
                return refused

    with ThreadPoolExecutor(len(arguments)) as threads:
        return list(threads.map(attempt, arguments))


def test_of_writers_that_saw_one_revision_only_one_gets_through(store):
    def resolve(seen):
        with store.changing("g", against=seen) as game:
            game.resolve(defaults=True)

    assert at_once(resolve, [store.revision("g")] * 4).count(None) == 1
    assert store.load("g").head.step == 1


def test_of_games_made_at_once_under_one_name_only_one_is_kept(store):
    game = Game.new("crown", seed=1)
    outcomes = at_once(lambda name: store.create(name, game), ["Ås", "ås", "ÅS", "Ås"])
    assert ["already" in str(each) for each in outcomes if each] == [True] * 3


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_first_starts_at_once_make_the_tables_once(database, request, monkeypatch):
    if database == "postgresql":
        cluster = request.getfixturevalue("cluster")
        monkeypatch.setenv("FIEFDOM_DATABASE_URL", cluster.url(cluster.new_database()))
    commands = [[*FIEFDOM, "new", name, "--rules=crown"] for name in "abc"]
    starts = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [start.wait() for start in starts] == [0, 0, 0]
    assert [open_store().load(name).turn for name in "abc"] == [1, 1, 1]
    connection.close()


@pytest.mark.parametrize(
    "url",
    [
        "mysql://ada:hush@localhost/games",
        "postgresql://ada:hush@localhost",
        "postgresql://ada:hush@localhost:port/games",
        "postgresql://ada:hush#@localhost/games",
    ],
)
def test_a_wrong_address_is_refused_without_being_repeated(url, monkeypatch):
    monkeypatch.setenv("FIEFDOM_DATABASE_URL", url)
    told = refusal("status g")
    assert ("must be like" in told, "hush" in told) == (True, False)


@pytest.fixture
def _dead_server(tmp_path, monkeypatch):
    folder = quote(str(tmp_path), safe="")
    monkeypatch.setenv("FIEFDOM_DATABASE_URL", f"postgresql://ada:hush@{folder}/games")


@pytest.mark.usefixtures("_dead_server")
def test_a_dead_server_is_named_without_the_password():
    told = refusal("status g")
    assert ("The store games failed: connection" in told, "hush" in told) == (True, False)


@pytest.mark.usefixtures("_dead_server")
@pytest.mark.parametrize("command", [["status", "g"], ["tick"]], ids=" ".join)
def test_a_missing_driver_is_explained(command):
    script = "import sys; sys.modules['psycopg'] = None; from fiefdom.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, text=True)
    assert (done.returncode, 'pip install "fiefdom[postgresql]"' in done.stderr) == (1, True)
