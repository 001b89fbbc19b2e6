"""Keeps games for later releases to open: for each rule set, two archives and a store."""

import gzip
import json
import os
import shutil
from argparse import ArgumentParser
from datetime import date
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from django.db import connection

from fiefdom import Game, rule_sets
from fiefdom.campaigns import open_store
from fiefdom.core import codec
from fiefdom.core.archive import write_archive
from fiefdom.web import configure
from tests.archives.facts import FOLDER, GAMES, facts_of

_SMALL = {"borgherre": {"setup": (FOLDER.parent / "borgherre" / "crowded.toml").read_bytes()}}


def _file_for_all(game):
    for seat in game.seats:
        game.file(seat, f"A word from {game.seats[seat]} of Bjørkøy.\n{game.suggest(seat)}")


def _rename_a_seat(game):
    seat = next(iter(game.seats))
    parts = codec.plain(game.state).items()
    table = next(
        key for key, part in parts if isinstance(part, dict) and "name" in part.get(seat, ())
    )
    game.edit({f"{table}.{seat}.name": "Åsmund"}, reason="A new player")


def _raise_a_figure(game):
    sections = [(k, v) for k, v in codec.plain(game.tables).items() if isinstance(v, dict)]
    section, key, figure = next(
        (section, key, figure)
        for section, figures in sections
        for key, figure in figures.items()
        if type(figure) is int
    )
    game.set_house_rules(tomli_w.dumps({section: {key: figure + 1}}), reason="The table's wish")


def _stop_at_a_question(game):
    """One of the rules' own if it comes soon, and otherwise one for dice."""
    last = game.head.step + 12
    while not game.waiting:
        if not game.pending:
            _file_for_all(game)
        game.resolve(dice=None if game.head.step < last else ())


_PAST = (
    _file_for_all,
    lambda game: game.resolve(defaults=True),
    _file_for_all,
    lambda game: game.resolve(defaults=True),
    Game.undo,
    _rename_a_seat,
    _raise_a_figure,
    Game.reveal,
)


def _play(store, rules):
    for name, last in zip(GAMES, (_file_for_all, _stop_at_a_question), strict=True):
        store.create(name, Game.new(rules, seed="kept", **_SMALL.get(rules, {"seats": 2})))
        for act in (*_PAST, last):
            with store.changing(name) as game:
                act(game)


def _host():
    """Gives the ways in."""
    from django.contrib.auth.models import User

    from fiefdom.web.models import Hall, Key
    from fiefdom.web.timekeeping import addresses, operations
    from fiefdom.web.timekeeping.plan import Plan

    hall, referee = Hall.named("settled"), User.objects.create_user("referee")
    seat = next(iter(open_store().load(hall.name).seats))
    hall.referees.add(referee)
    operations.set_plan(hall, Plan(zone="Europe/Oslo", day=date(2999, 1, 1), every=7), against=None)
    addresses.set_contact(hall, seat, email="player@example.org", lang="nb")
    return {"api": Key.cut("api", user=referee), "invitation": Key.cut("invitation", hall, seat)}


def keep(rules, folder):
    with TemporaryDirectory() as home:
        os.environ["FIEFDOM_HOME"] = home
        configure()
        store = open_store()
        _play(store, rules)
        facts = {"tokens": _host()}
        for name in GAMES:
            facts[name] = facts_of(archive := store.export(name))
            (folder / f"{rules}-{name}.fiefdom").write_bytes(write_archive(archive))
        connection.close()
        database = gzip.compress(Path(home, "fiefdom.sqlite3").read_bytes(), mtime=0)
    (folder / f"{rules}.sqlite3.gz").write_bytes(database)
    (folder / f"{rules}.json").write_text(json.dumps(facts, indent=1) + "\n", newline="\n")


def main():
    parser = ArgumentParser(prog="python -m tests.archives", description=__doc__)
    parser.add_argument("--overwrite", action="store_true", help="only before the release is out")
    is_told, folder = parser.parse_args().overwrite, FOLDER / version("fiefdom")
    if folder.exists() and not is_told:
        parser.exit(1, f"{folder.name} is kept already. Until it is released, give --overwrite.\n")
    for variable in [name for name in os.environ if name.startswith("FIEFDOM_")]:
        del os.environ[variable]
    with TemporaryDirectory() as made:
        for rules in rule_sets():
            keep(rules, Path(made))
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for file in Path(made).iterdir():
            shutil.copyfile(file, folder / file.name)
    print(f"Wrote tests/archives/{folder.name}.")


if __name__ == "__main__":
    main()
