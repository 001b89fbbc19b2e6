"""The command that writes and reads a campaign's spreadsheets."""

import sys
from collections.abc import Iterable
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.campaigns.writing import write_files
from fiefdom.cli.shell import (
    AsJson,
    GameName,
    Lang,
    command,
    house_given,
    print_document,
    print_json,
    print_written,
    read_file,
)
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH

if TYPE_CHECKING:
    from fiefdom.core.game import Game


def game_from_sheets(rules: str, paths: list[Path], seed: str | None, house: Path | None) -> "Game":
    from fiefdom.core.orders.markup import tidy
    from fiefdom.exchange.sheets import start

    game, remarks = start(rules, _read(paths), seed=seed, house=house_given(house))
    for remark in remarks:
        print(tidy(ENGLISH(remark)), file=sys.stderr)
    return game


def _read(paths: Iterable[Path]) -> dict[str, bytes]:
    """A folder stands for the CSV files in it."""
    files: dict[str, bytes] = {}
    for path in paths:
        found = sorted(path.glob("*.[cC][sS][vV]")) if path.is_dir() else [path]
        if not found:
            raise Refusal(say("There is no CSV file in {folder}.", folder=str(path)))
        for file in found:
            files[str(file) if file.name in files else file.name] = read_file(file)
    return files


@command()
def sheets(
    name: GameName,
    files: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="Workbooks, CSV files or folders of them to read; - is standard input.",
        ),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--out",
            metavar="FILE",
            help="Write a .xlsx, one sheet such as units.csv, or a folder.",
        ),
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show it, but keep nothing.")] = False,
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="For the log, and the players it concerns.")
    ] = "",
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Export the campaign as spreadsheets, or update it from them."""
    if out and not (files or preview or reason):
        _export(name, out, lang, as_json)
    elif files and not out and (preview or reason):
        _update(name, _read(files), None if preview else reason, lang, as_json)
    else:
        raise typer.BadParameter("Give -o FILE, or files to read with --preview or --reason.")


def _export(name: str, out: Path, lang: str, as_json: bool) -> None:
    from fiefdom.exchange.sheets import as_csv, as_workbook

    game, ending = open_store().load(name), "" if out.is_dir() else out.suffix.lower()
    if ending == ".xlsx":
        written = {out: as_workbook(game, lang=lang)}
    elif ending == ".csv":
        files = as_csv(game, lang=lang)
        named = [file for file in files if out.name.lower().endswith(file)]
        if not named:
            raise Refusal(unknown(say("sheet"), out.name, files))
        written = {out: files[named[0]]}
    elif not ending:
        written = {out / file: content for file, content in as_csv(game, lang=lang).items()}
        out.mkdir(parents=True, exist_ok=True)
    else:
        raise Refusal(say('Name a .xlsx or .csv file or a folder, not "{file}".', file=out.name))
    write_files(written)
    print_written(written, as_json)


def _update(
    name: str, files: dict[str, bytes], reason: str | None, lang: str, as_json: bool
) -> None:
    from fiefdom.core.document import Document
    from fiefdom.exchange.sheets import propose

    store = open_store()
    with nullcontext(store.load(name)) if reason is None else store.changing(name) as game:
        proposal, word = propose(game, files, lang=lang), game.rules.wording(lang)
        if proposal.edits and reason:
            game.edit(proposal.edits, reason=reason)
    if as_json:
        data = {
            "changes": [line._asdict() for line in proposal.lines],
            "remarks": list(map(word, proposal.remarks)),
            "applied": bool(proposal.edits and reason),
        }
        print_json(data)
        return
    print_document(Document(say("Changes from the sheets"), list(proposal.blocks())), word)
    if reason is None:
        print(word(say("This was a preview. Nothing was kept.")))
