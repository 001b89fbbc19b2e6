"""The commands with which a referee corrects, audits and moves a campaign."""

from pathlib import Path
from typing import Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.campaigns.writing import write_files
from fiefdom.cli.shell import (
    AsJson,
    GameName,
    command,
    house_given,
    pairs,
    print_document,
    print_json,
    print_status,
    read_file,
    status_data,
)
from fiefdom.core.wording import ENGLISH
from fiefdom.web import configure

Archive = Annotated[Path, typer.Argument(metavar="FILE", help="One game, such as ours.fiefdom.")]
Backup = Annotated[Path, typer.Argument(metavar="FILE", help="The backup of a whole store.")]


@command()
def edit(
    name: GameName,
    changes: Annotated[
        list[str],
        typer.Argument(metavar="PATH=VALUE...", help="Paths as in `show`. No value removes."),
    ],
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="Logged, and told to those who see the change.")
    ],
    as_json: AsJson = False,
) -> None:
    """Change anything in the state."""
    typed = pairs(changes, "PATH=VALUE")
    with open_store().changing(name) as game:
        game.edit(typed, reason=reason)
    if as_json:
        print_json(status_data(game))
    else:
        print("\n".join(ENGLISH(event.tell()) for event in game.head.events[-len(typed) :]))


@command()
def house(
    name: GameName,
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A TOML file, or a preset.")
    ] = None,
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="Logged, and told to every player.")
    ] = "",
    as_json: AsJson = False,
) -> None:
    """Replace the table's house rules. With no file, print them."""
    told = []
    if file is None:
        if reason:
            raise typer.BadParameter("Give the file or preset that --reason is for.")
        game = open_store().load(name)
    else:
        given = house_given(file)
        with open_store().changing(name) as game:
            game.set_house_rules(given, reason=reason)
        told = [ENGLISH(event.tell()) for event in game.head.events]
    if as_json:
        print_json({"house": game.house_rules, "changes": told[1:]})
    elif told:
        print("\n".join(told))
    else:
        print(game.house_rules or "# This table has no rules of its own.\n", end="")


@command()
def undo(name: GameName, as_json: AsJson = False) -> None:
    """Take back the last step or edit. A step's orders are pending again."""
    with open_store().changing(name) as game:
        undone = game.undo()
    if not as_json:
        what = "The last edit" if undone.kind == "edit" else f"Step {undone.step}"
        print(f"{what} is undone.\n")
        if (later := game.next_step + 1) in game.filings:
            print(f"The orders that were filed for step {later} are kept for it.\n")
    print_status(game, name, as_json)


@command()
def log(name: GameName, as_json: AsJson = False) -> None:
    """List every filing, step, answer, edit and undo."""
    from fiefdom.core.registry import find_rules
    from fiefdom.reports.ledger import ledger, log_lines

    archive = open_store().export(name)
    lines = list(log_lines(find_rules(archive.rules), archive.log))
    if as_json:
        worded = [
            line._asdict()
            | {"summary": ENGLISH(line.summary), "details": list(map(ENGLISH, line.details))}
            for line in lines
        ]
        print_json({"log": worded})
    else:
        print_document(ledger(name, lines))


@command()
def verify(name: GameName, as_json: AsJson = False) -> None:
    """Run the whole history again, and check every roll. Exit status 1 if anything differs."""
    game = open_store().export(name).open()
    differences = [{"step": step, "what": ENGLISH(what)} for step, what in game.verify()]
    rolls = [roll for revision in game.history for roll in revision.rolls]
    typed = sum(roll.typed for roll in rolls)
    if as_json:
        counts = {"steps": game.head.step, "rolls": len(rolls), "typed": typed}
        print_json({"ok": not differences, "differences": differences, **counts})
    elif differences:
        print("\n".join("Step {step}: {what}".format_map(found) for found in differences))
    else:
        print(f"All agrees. Steps: {game.head.step}. Rolls: {len(rolls)}, of which typed: {typed}.")
    if differences:
        raise typer.Exit(1)


@command()
def reveal(name: GameName, as_json: AsJson = False) -> None:
    """Publish the dice secret, so that anybody can check the rolls. Later rolls use a new one."""
    from fiefdom.reports.compose import secret_notice

    with open_store().changing(name) as game:
        secret = game.reveal()[-1]
    if as_json:
        following = game.secrets[-1].commitment
        print_json({"secret": secret.value, "commitment": secret.commitment, "next": following})
    else:
        print("\n".join(ENGLISH(secret_notice(each)) for each in game.secrets))


@command()
def export(name: GameName, file: Archive, as_json: AsJson = False) -> None:
    """Write one portable archive with all history. It holds every secret of the game."""
    from fiefdom.core.archive import write_archive

    write_files({file: write_archive(open_store().export(name))}, are_secret=True)
    if as_json:
        print_json({"file": str(file)})
    else:
        print(f"Wrote {file}. It holds the dice secret and every seat's secrets.")


@command("import")
def import_(file: Archive, name: GameName, as_json: AsJson = False) -> None:
    """Read an archive into a new game."""
    from fiefdom.core.archive import read_archive

    archive = read_archive(read_file(file))
    print_status(open_store().import_(name, archive), name, as_json)


@command()
def backup(file: Backup, as_json: AsJson = False) -> None:
    """Copy every game, account, link and setting to one file. The host can be running."""
    configure()
    open_store()
    from fiefdom.campaigns.backups import back_up

    games = back_up(file)
    if as_json:
        print_json({"file": str(file), "games": games})
    else:
        print(f"Wrote {file}. Games: {len(games)}. It holds all their secrets.")


@command()
def restore(file: Backup, as_json: AsJson = False) -> None:
    """Read a backup into an empty store."""
    configure()
    open_store()
    from fiefdom.campaigns import backups

    games = backups.restore(file)
    if as_json:
        print_json({"games": games})
    else:
        print(f"Restored {file}. Games: {len(games)}.")
