"""The command that draws a map."""

from pathlib import Path
from typing import Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.cli.shell import AsJson, GameName, Lang, command, print_json
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say


@command("map")
def draw_map(
    name: GameName,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="FILE", help="Ends in .svg or .png.")],
    seat: Annotated[str | None, typer.Argument(help="Default: what everybody knows.")] = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Draw the map as a seat knows it, or the public one."""
    from fiefdom.reports import maps

    format = out.suffix.lower().removeprefix(".")
    if format not in ("svg", "png"):
        raise Refusal(
            say('The name of a map ends in .svg or .png, unlike "{file}".', file=out.name)
        )
    game = open_store().load(name)
    if game.rules.chart is None:
        raise Refusal(say("A game of {rules} has no map to draw.", rules=game.rules.name))
    seat = None if seat is None else game.seat(seat)
    chart, word = game.rules.chart(game.view(seat), game.tables), game.rules.wording(lang)
    out.write_bytes(maps.png(chart, word) if format == "png" else maps.svg(chart, word).encode())
    if as_json:
        print_json({"file": str(out), "format": format, "seat": seat, "turn": game.turn})
    else:
        print(f"Wrote {out}.")
