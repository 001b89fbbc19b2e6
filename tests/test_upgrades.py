"""Games from other releases: older ones open and play on, and newer ones are left alone."""

import gzip
import hashlib
import json
import re
import sqlite3
import zlib
from contextlib import closing
from dataclasses import replace
from importlib.metadata import version

import pytest
from django.db import connection

from fiefdom import Game, Refusal, load, report, rule_sets, save
from fiefdom.campaigns import open_store
from fiefdom.campaigns.models import Line
from fiefdom.core import limits
from fiefdom.core.archive import read_archive
from fiefdom.core.registry import find_rules
from fiefdom.core.text import say
from fiefdom.rules.crown.effects import Narrated
from fiefdom.web.models import Hall
from fiefdom.web.timekeeping import addresses, operations
from tests.archives import __main__ as keeping
from tests.archives.facts import FOLDER, GAMES, facts_of
from tests.shell import data, refusal, run
from tests.web.bots import Bot
from tests.web.host import stranger

KEPT = [
    pytest.param(file, id=f"{file.parent.name}-{file.stem}")
    for file in sorted(FOLDER.glob("*/*.json"))
]

# The games of each release. Never make them again to mend a test: add a migration.


def test_this_release_keeps_games_of_every_rule_set():
    kept = sorted(file.stem for file in (FOLDER / version("fiefdom")).glob("*.json"))
    assert kept == rule_sets(), "run python -m tests.archives"


def test_a_releases_games_are_not_made_again_unasked(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["archives"])
    monkeypatch.delattr(keeping, "keep")
    with pytest.raises(SystemExit, match="1"):
        keeping.main()
    assert "--overwrite" in capsys.readouterr().err


def plays_on(name, facts):
    """The rules may have been corrected since: the past may then differ, but nothing new may."""
    store = open_store()
    archive = store.export(name)
    assert facts_of(archive) == facts
    assert len(data(f"log {name}")["log"]) == len(archive.log)
    whole = archive.open()
    for seat, shown in whole.seats.items():
        assert shown in report(whole, seat, turn=whole.history[0].turn)
    for question in whole.questions[:1]:
        run(["answer", name, question.id, question.default])
        assert question.id not in [each.id for each in store.load(name).questions]
    while store.load(name).waiting:
        run(["resolve", name, "--defaults"])
    assert data(f"resolve {name} --defaults")["step"] == facts["step"] + 1
    played = store.export(name).open()
    resolved = {f"{filed.seat}: {filed.text}" for each in played.history for filed in each.orders}
    assert resolved >= set(facts["pending"])
    assert [each for each in played.verify() if each.step > facts["step"]] == []


@pytest.mark.parametrize("kept", KEPT)
@pytest.mark.usefixtures("migrated")
def test_a_kept_archive_opens_whole_and_plays_on(kept):
    facts = json.loads(kept.read_bytes())
    assert [bool(facts[name]["asked"]) for name in GAMES] == [False, True]
    for name in GAMES:
        run(["import", kept.with_name(f"{kept.stem}-{name}.fiefdom"), name])
        plays_on(name, facts[name])


def unpack_store(kept, home):
    home.mkdir()
    content = gzip.decompress(kept.with_suffix(".sqlite3.gz").read_bytes())
    (home / "fiefdom.sqlite3").write_bytes(content)
    return home / "fiefdom.sqlite3"


@pytest.mark.parametrize("kept", KEPT)
def test_a_kept_store_opens_whole_and_plays_on(kept, home):
    facts = json.loads(kept.read_bytes())
    unpack_store(kept, home)
    open_store()
    hall, seat = Hall.named("settled"), next(iter(facts["settled"]["seats"]))
    assert Bot(facts["tokens"]["api"]).get(f"games/{hall.pk}")["step"] == facts["settled"]["step"]
    assert operations.outlook(hall, seat).due.isoformat() == "2999-01-01T19:00:00+00:00"
    assert addresses.contact_of(hall, seat).email == "player@example.org"
    assert f"/as/{seat}/" in stranger().post(f"/join/{facts['tokens']['invitation']}").url
    for name in GAMES:
        plays_on(name, facts[name])


@pytest.mark.parametrize("kept", KEPT)
def test_kept_files_name_no_folder(kept, home):
    contents = [gzip.decompress(f.read_bytes()) for f in kept.parent.glob(f"{kept.stem}-*")]
    with closing(sqlite3.connect(file := unpack_store(kept, home))) as database:
        lines = database.execute("SELECT record FROM campaigns_line").fetchall()
    contents += [kept.read_bytes(), file.read_bytes(), *(zlib.decompress(r) for (r,) in lines)]
    assert re.findall(rb"[\s\"']/[a-z]{3,}/\w+|[A-Z]:\\\\Users", b" ".join(contents)) == []


# A release whose records differ


@pytest.fixture
def waiting():
    """With a past, a step that waits, and orders for the next."""
    game = Game.new("crown", seed=1, house="armies.guard_price = 7")
    game.file("heath", 'raise guard\nattempt "Swim" spending 2')
    game.resolve(defaults=True)
    game.file("heath", 'raise guard\nattempt "Fly" spending 2')
    game.resolve()
    game.file("heath", 'attempt "Dive" spending 2')
    assert game.waiting
    return game


@pytest.fixture
def release(monkeypatch):
    """Puts a later crown in the place of today's."""

    def install(**changes):
        rules = replace(find_rules("crown"), **changes)
        for module in ("campaigns.store", "core.archive"):
            monkeypatch.setattr(f"fiefdom.{module}.find_rules", lambda _: rules)
        return rules

    return install


def edited(archive, change):
    """With a digest that fits, as if another release had written it."""
    envelope = json.loads(gzip.decompress(archive))
    change(envelope["archive"])
    body = json.dumps(envelope["archive"]).encode()
    envelope["sha256"] = hashlib.sha256(body).hexdigest()
    return gzip.compress(json.dumps(envelope).encode())


def edit_lines(change):
    for line in Line.objects.all():
        change(record := json.loads(zlib.decompress(line.record)))
        line.record = zlib.compress(json.dumps(record).encode())
        line.save()


def swap(holder, old, new, how=lambda value: value):
    if old in holder:
        holder[new] = how(holder.pop(old))


def retag(holder, old, new):
    holder["type"] = new if holder["type"] == old else holder["type"]


def made_older(record):
    """Into shapes that today's types refuse: pence for ducats, and other names throughout."""
    data = record["data"]
    for filed in data["orders"]:
        retag(filed["order"], "raise_guard", "hire_guard")
    if "state" in data:
        for treasury in data["state"]["treasuries"].values():
            swap(treasury, "ducats", "pence", lambda ducats: ducats * 12)
        swap(data["tables"]["armies"], "guard_price", "guard_cost")
        for event in data["events"]:
            event["type"] = event["type"].upper()
        for question in data["questions"]:
            swap(question, "seat", "asked")


def from_pence(data):
    for treasury in data.get("state", {}).get("treasuries", {}).values():
        swap(treasury, "pence", "ducats", lambda pence: pence // 12)


def to_todays_names(data):
    for filed in data["orders"]:
        retag(filed["order"], "hire_guard", "raise_guard")
    if "state" in data:
        assert "pence" not in data["state"]["treasuries"]["heath"], "they run in order"
        swap(data["tables"]["armies"], "guard_cost", "guard_price")
        for event in data["events"]:
            event["type"] = event["type"].lower()
        for question in data["questions"]:
            swap(question, "asked", "seat")


@pytest.mark.parametrize("source", ["archive", "database"])
@pytest.mark.usefixtures("migrated")
def test_older_records_are_migrated_and_the_step_resumes(waiting, release, source, tmp_path):
    store, file = open_store(), tmp_path / "old.fiefdom"
    if source == "archive":
        older = edited(save(waiting), lambda it: [made_older(each["record"]) for each in it["log"]])
        assert b"hire_guard" in gzip.decompress(older)
        file.write_bytes(older)
    else:
        store.create("g", waiting)
        edit_lines(made_older)
    opening = ["import", file, "g"] if source == "archive" else "status g"
    assert "damaged" in refusal(opening)

    release(migrations=[*waiting.rules.migrations, from_pence, to_todays_names])
    run(opening)
    migrated = store.export("g").open()
    assert (migrated.history, migrated.filings) == (waiting.history, waiting.filings)
    assert migrated.tables.armies.guard_price == 7

    with store.changing("g") as stored:
        for game in (stored, waiting):
            game.answer(game.questions[0].id, game.questions[0].default)
            game.resolve(defaults=True)
            game.resolve(defaults=True)
    assert store.export("g").open().history == waiting.history
    assert data("verify g")["ok"]


def with_an_omen(step):
    step.record("", Narrated("An omen"))
    find_rules("crown").resolve(step)


@pytest.mark.usefixtures("migrated")
def test_under_corrected_rules_a_game_goes_on_and_verify_tells_the_difference(waiting, release):
    open_store().create("g", waiting)
    release(resolve=with_an_omen)
    asked = waiting.questions[0]
    (consent,) = data(f"answer g {asked.id} '{asked.default}'")["questions"]
    assert (consent["seat"], consent["options"]) == ("referee", ["accept"])
    run("answer g upgrade accept")
    run("resolve g --defaults")
    assert data("resolve g --defaults")["step"] > waiting.head.step
    differences = data("verify g", status=1)["differences"]
    assert [each["step"] for each in differences] == [1]
    assert "An omen" in differences[0]["what"]


@pytest.mark.parametrize(
    ("correction", "told"),
    [
        ({"resolve": lambda step: {}["gone"]}, "can no longer be run"),
        ({"faults": lambda *_: [say("Too rich.")]}, "unsound. Too rich."),
    ],
)
@pytest.mark.usefixtures("migrated")
def test_verify_reports_a_past_that_todays_rules_choke_on(waiting, release, correction, told):
    waiting.undo()
    open_store().create("g", waiting)
    release(**correction)
    assert told in data("verify g", status=1)["differences"][0]["what"]


# What is refused


def record_with(**fields):
    return lambda archive: edited(archive, lambda it: it["log"][2]["record"].update(fields))


def log_with(change):
    return lambda archive: edited(archive, lambda it: change(it["log"]))


def unsigned(old, new):
    return lambda archive: gzip.compress(gzip.decompress(archive).replace(old, new, 1))


SPOILT = [
    (lambda _: gzip.compress(b'{"fiefdom": 2, "chapters": []}'), "newer Fiefdom"),
    (unsigned(b'"fiefdom":1', b'"fiefdom":2'), "newer Fiefdom"),
    (record_with(format=2), "newer Fiefdom"),
    (record_with(version=99), "newer Fiefdom"),
    (record_with(version=0), "damaged"),
    (unsigned(b"Swim", b"Sink"), "altered"),
    (lambda archive: archive[:-1], "cut short"),
    (lambda archive: archive[: len(archive) // 2], "cut short"),
    (log_with(lambda log: log.pop(2)), "whole game"),
    (log_with(lambda log: log.append(log[2])), "whole game"),
    (log_with(lambda log: log[2].update(kind="feast")), "not a Fiefdom archive"),
    (log_with(lambda log: log.append({"kind": "undo"})), "damaged"),
    (log_with(lambda log: log[0]["record"]["data"]["tables"].update(feasts=1)), "feasts"),
]


@pytest.mark.usefixtures("migrated")
def test_a_newer_or_spoilt_archive_is_refused_and_changes_nothing(waiting, tmp_path):
    file = tmp_path / "spoilt.fiefdom"
    open_store()
    before = list(connection.connection.iterdump())
    for spoil, why in SPOILT:
        file.write_bytes(spoil(save(waiting)))
        assert why in refusal(["import", file, "g"])
    assert list(connection.connection.iterdump()) == before


def test_no_cut_or_changed_byte_gives_another_game(waiting):
    whole = save(waiting)
    for at in range(10, len(whole), 7):  # gzip does not check its first ten
        for spoilt in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            with pytest.raises(Refusal):
                read_archive(spoilt)


def add_a_migration():
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO django_migrations VALUES (999, 'campaigns', '9999_x', '2999')")


@pytest.mark.parametrize(
    "make_newer",
    [
        add_a_migration,
        lambda: edit_lines(lambda record: record.update(version=99)),
        lambda: edit_lines(lambda record: (record.clear(), record.update(format=2))),
    ],
    ids=["tables", "rule set", "format"],
)
@pytest.mark.usefixtures("migrated")
def test_a_newer_store_is_refused_and_left_as_it_is(waiting, make_newer, home):
    open_store().create("g", waiting)
    make_newer()
    connection.close()
    before = (home / "fiefdom.sqlite3").read_bytes()
    for command in ("status g", "resolve g --defaults", "undo g", "verify g"):
        assert "newer Fiefdom" in refusal(command)
    connection.close()
    assert (home / "fiefdom.sqlite3").read_bytes() == before


@pytest.mark.parametrize("limit", [limits.UPLOAD_BYTES, limits.UNPACKED_BYTES])
def test_no_archive_is_written_that_could_not_be_read(waiting, limit, monkeypatch):
    archive = save(waiting)
    monkeypatch.setattr(limit, "most", 1000)
    with pytest.raises(Refusal, match="past the limit"):
        load(archive)
    with pytest.raises(Refusal, match="outgrown"):
        save(waiting)
