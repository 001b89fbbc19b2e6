"""`fiefdom backup` and `fiefdom restore`."""

import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from itertools import count
from threading import Event

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from fiefdom import Game
from fiefdom.campaigns import open_store
from fiefdom.web.timekeeping import addresses, operations
from fiefdom.web.timekeeping.plan import Plan
from tests.shell import data, refusal, run
from tests.web.bots import Bot
from tests.web.host import Hosted

pytestmark = pytest.mark.usefixtures("migrated")


@pytest.fixture
def file(tmp_path):
    return tmp_path / "Friday's backup.sqlite3"


@pytest.fixture
def move(request, empty_store, tmp_path, monkeypatch):
    """To a new home, with an empty store on this database."""
    homes = count()

    def to(database):
        connection.close()
        home = tmp_path / f"home{next(homes)}"
        home.mkdir()
        (home / "fiefdom.sqlite3").write_bytes((empty_store / "fiefdom.sqlite3").read_bytes())
        monkeypatch.setenv("FIEFDOM_HOME", str(home))
        monkeypatch.delenv("FIEFDOM_DATABASE_URL", raising=False)
        if database == "postgresql":
            request.getfixturevalue("postgresql")
        open_store()
        return home

    return to


def every_row():
    models = apps.get_models(include_auto_created=True)
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def test_a_backup_holds_every_row_and_restores_to_either_database(file, home, move):
    hosted = Hosted(turns=1)
    hosted.player("maren")
    token = Bot.of_referee().token
    operations.set_plan(hosted.hall, Plan(day=date(2999, 1, 1)), against=None)
    addresses.set_contact(
        hosted.hall, "maren", email="m@example.org", discord_id="1" * 18, lang="nb"
    )
    (home / "secret-key").write_text("the key")
    rows = every_row()
    for database in ("postgresql", "sqlite"):
        assert data(f'backup "{file}"') == {"file": str(file), "games": ["Test"]}
        home = move(database)
        assert data(f'restore "{file}"') == {"games": ["Test"]}
        assert every_row() == rows
        assert (home / "secret-key").read_text() == "the key"
        if database == "postgresql":  # whose counters must have moved past the restored rows
            open_store().create("Next", Game.new("crown", seed=1))
            apps.get_model("campaigns", "Campaign").objects.get(name="Next").delete()
    assert Bot(token).post(f"games/{hosted.hall.pk}/resolve", defaults=True)["step"]
    assert data("verify Test")["ok"]
    assert not file.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH)


def test_a_backup_of_a_busy_host_holds_all_that_it_had_acknowledged(file, served, move):
    hosted, token, server = Hosted(), Bot.of_referee().token, served()
    game, acknowledged, under_way, enough = f"games/{hosted.hall.pk}", [], Event(), Event()

    def play():
        while not enough.is_set() and len(acknowledged) < 50:
            post = f'proclaim "Edict {len(acknowledged)}"'
            assert server.call(token, f"{game}/as/heath/orders", post=post)[0] == 200
            acknowledged.append(post)
            assert server.call(token, f"{game}/resolve", defaults=True)[0] == 200
            under_way.set()

    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(play)
        assert under_way.wait(60)
        before = list(acknowledged)
        try:
            run(["backup", file])
        finally:
            enough.set()
        playing.result()
    log = hosted.store.export("Test").log
    move("sqlite")
    run(["restore", file])
    restored = open_store().export("Test")
    assert restored.log == log[: len(restored.log)]
    posts = [filing.post for step in restored.open().filings.values() for filing in step]
    assert posts[: len(before)] == before
    assert data("verify Test")["ok"]


@pytest.mark.usefixtures("postgresql")
def test_a_write_between_two_tables_does_not_tear_a_backup(file, move):
    hosted = Hosted(turns=1)
    before = hosted.store.export("Test")

    def undo():
        with closing(connection), hosted.store.changing("Test") as game:
            game.undo()

    def between_tables(execute, sql, *rest):
        if 'FROM "campaigns_line"' in sql:
            with ThreadPoolExecutor(1) as thread:
                thread.submit(undo).result()
        return execute(sql, *rest)

    with connection.execute_wrapper(between_tables):
        run(["backup", file])
    assert hosted.game.undone
    move("sqlite")
    run(["restore", file])
    assert open_store().export("Test") == before


def test_the_copy_made_before_an_upgrade_restores(home, move):
    open_store().create("g", Game.new("crown", seed=1))
    MigrationExecutor(connection).migrate([("campaigns", "0001_initial")])
    open_store()
    (copy,) = home.glob("*before-upgrade*")
    content = copy.read_bytes()
    move("sqlite")
    run(["restore", copy])
    assert (data("status G")["step"], copy.read_bytes()) == (0, content)


def test_a_restore_destroys_nothing_and_takes_only_a_sound_backup(file, home, move):
    open_store().create("g", Game.new("crown", seed=1))
    run(["backup", file])
    assert "not empty" in refusal(["restore", file])
    assert "cannot take the place" in refusal(["backup", home / "fiefdom.sqlite3"])
    move("sqlite")
    whole = file.read_bytes()
    with closing(sqlite3.connect(file, isolation_level=None)) as backup:
        backup.execute("INSERT INTO django_migrations VALUES (999, 'web', '9999_later', '2999')")
    for content, why in (
        (file.read_bytes(), "newer Fiefdom"),
        (whole[: len(whole) // 2], "malformed"),
        (b"", "not a Fiefdom backup"),
        (b"Dear diary" * 100, "not a database"),
    ):
        file.write_bytes(content)
        assert why in refusal(["restore", file])
    assert not any(every_row().values())
