"""What a seat's orders are likely to bring."""

from pathlib import Path
from typing import Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.cli.shell import (
    AsJson,
    GameName,
    Lang,
    Seat,
    command,
    print_document,
    print_json,
    read_file,
)
from fiefdom.core.limits import POST_BYTES


@command()
def forecast(
    name: GameName,
    seat: Seat,
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="The post; - is standard input. Without it, the filed orders."
        ),
    ] = None,
    runs: Annotated[int, typer.Option(metavar="N", help="More runs give narrower margins.")] = 200,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Show what orders are likely to bring. Nothing is filed, and no real dice are rolled."""
    from fiefdom.lab import forecasts
    from fiefdom.lab.forecasts.telling import as_data, as_document

    post = read_file(file, POST_BYTES) if file else None
    game = open_store().load(name)
    foreseen = forecasts.forecast(game, seat, post, runs=runs, lang=lang)
    word = game.rules.wording(lang)
    if as_json:
        print_json(as_data(foreseen, word))
    else:
        print_document(as_document(foreseen, game.rules.turn_name(foreseen.turn)), word)
    if foreseen.problems:
        raise typer.Exit(1)
