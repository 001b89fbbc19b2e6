import sqlite3
from contextlib import closing

import pytest

from fiefdom import Game, Refusal, save
from fiefdom.campaigns import open_store


@pytest.fixture
def store():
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


def tamper(home, statement):
    with closing(sqlite3.connect(home / "fiefdom.sqlite3")) as database:
        database.executescript(statement)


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


def test_a_damaged_line_is_named(store, home):
    tamper(home, "update campaigns_line set record = x'00'")
    with pytest.raises(Refusal, match=r"Line 1 .* is damaged"):
        store.load("g")
