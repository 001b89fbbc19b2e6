"""The commands that read and draw maps."""

from pathlib import Path
from typing import Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.campaigns.writing import write_files
from fiefdom.cli.mapfiles import Corrections, Tilesets, corrections, load_map
from fiefdom.cli.shell import (
    AsJson,
    GameName,
    House,
    Lang,
    command,
    house_given,
    print_document,
    print_json,
)
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH


@command("map")
def draw_map(
    name: GameName,
    out: Annotated[
        Path, typer.Option("-o", "--out", metavar="FILE", help="Ends in .svg, .png or .txt.")
    ],
    seat: Annotated[
        str | None, typer.Argument(metavar="[SEAT]", help="Default: what everybody knows.")
    ] = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Draw the map as a seat knows it, or the public one. A .txt file is for Text Mapper."""
    from fiefdom.exchange.maps import textmapper
    from fiefdom.reports import maps

    format = out.suffix.lower().removeprefix(".")
    if format not in ("svg", "png", "txt"):
        raise Refusal(
            say('The name of a map ends in .svg, .png or .txt, unlike "{file}".', file=out.name)
        )
    game = open_store().load(name)
    if game.rules.chart is None:
        raise Refusal(say("A game of {rules} has no map to draw.", rules=game.rules.name))
    seat = None if seat is None else game.seat(seat)
    chart, word = game.rules.chart(game.view(seat), game.tables), game.rules.wording(lang)
    write = textmapper.write if format == "txt" else maps.svg
    write_files({out: maps.png(chart, word) if format == "png" else write(chart, word).encode()})
    if as_json:
        print_json({"file": str(out), "format": format, "seat": seat, "turn": game.turn})
    else:
        print(f"Wrote {out}.")


@command("inspect-map")
def inspect_map(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The map; - is standard input.")],
    rules: Annotated[
        str | None,
        typer.Option("--rules", metavar="RULES", help="Propose this rule set's terrains."),
    ] = None,
    terrain: Corrections = None,
    tileset: Tilesets = None,
    house: House = None,
    as_json: AsJson = False,
) -> None:
    """Say what an import would read from a map file."""
    from fiefdom.core.house.reading import read_house
    from fiefdom.core.registry import find_rules
    from fiefdom.exchange.maps.summary import figures, review, summary

    if (terrain or house) and not rules:
        raise typer.BadParameter("--terrain and --house need --rules.")
    geography = load_map(file, tileset)
    proposal, remarks = None, list(geography.remarks)
    if rules:
        chosen = find_rules(rules)
        tables = read_house(chosen, house_given(house))
        proposal, remarks = review(geography, chosen.terrains_in(tables), corrections(terrain))
    if as_json:
        read = {"format": geography.format, **figures(geography), "terrain": geography.words}
        print_json({**read, "proposal": proposal, "remarks": list(map(ENGLISH, remarks))})
    else:
        print_document(summary(geography, proposal, remarks))
