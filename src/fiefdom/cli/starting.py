"""The commands that make a game, or find one."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.campaigns.writing import write_files
from fiefdom.cli import hints
from fiefdom.cli.mapfiles import Corrections, Tilesets, corrections, load_map
from fiefdom.cli.shell import (
    AsJson,
    GameName,
    House,
    command,
    house_given,
    print_document,
    print_json,
    print_status,
    read_file,
)
from fiefdom.cli.spreadsheets import game_from_sheets
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH

if TYPE_CHECKING:
    from fiefdom.core.game import Game


@command()
def demo(
    rules: Annotated[
        str | None, typer.Argument(metavar="[RULES]", help="One rule set. Default: all.")
    ] = None,
    out: Annotated[
        Path, typer.Option("-o", "--out", metavar="DIR", help="The folder to write to.")
    ] = Path("fiefdom-demo"),
    as_json: AsJson = False,
) -> None:
    """Let stewards play a sample campaign, and write its reports."""
    from fiefdom.core.registry import find_rules, rule_sets
    from fiefdom.lab.demo import demo_files

    written: list[str] = []
    for chosen in map(find_rules, [rules] if rules else rule_sets()):
        folder = out.absolute() / chosen.name
        folder.mkdir(parents=True, exist_ok=True)
        files = {folder / name: content for name, content in demo_files(chosen)}
        write_files(files)
        written += map(str, files)
        if not as_json:
            print(f"Stewards played {chosen.demo.turns} turns of {chosen.name}.")
            print(f"  The whole story:  {folder / 'chronicle.html'}")
            if chosen.newspaper:
                print(f"  The newspaper:    {folder / 'the-newspaper.html'}")
            print(f"  Every report:     {folder}")
            print(f'  To play on:       fiefdom import "{folder / "campaign.fiefdom"}" GAME')
    if as_json:
        print_json({"files": written})


@command()
def new(
    name: GameName,
    rules: Annotated[
        str, typer.Option("--rules", metavar="RULES", help="The rule set, such as crown.")
    ],
    seats: Annotated[int | None, typer.Option(metavar="N", help="How many players.")] = None,
    size: Annotated[int | None, typer.Option(metavar="N", help="How many provinces.")] = None,
    units: Annotated[
        int | None, typer.Option(metavar="N", help="Starting units for each seat.")
    ] = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="WORD", help="Foretells the dice: for tests and demos only."),
    ] = None,
    setup: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of the opening position.")
    ] = None,
    house: House = None,
    map: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own map. See `inspect-map`.")
    ] = None,
    terrain: Corrections = None,
    tileset: Tilesets = None,
    sheets: Annotated[
        list[Path] | None, typer.Option(metavar="FILE...", help="Your own workbook or CSV files.")
    ] = None,
    more_sheets: Annotated[
        list[Path] | None, typer.Argument(metavar="[FILE]...", hidden=True)
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Make a playable game. What you do not give is generated."""
    from fiefdom.core.game import Game
    from fiefdom.core.orders.markup import tidy
    from fiefdom.exchange.maps.summary import review

    if more_sheets and not sheets:
        raise typer.BadParameter(f"Got an unexpected extra argument ({more_sheets[0]}).")
    if sheets:
        if setup or map or terrain or tileset or (seats, size, units) != (None, None, None):
            raise typer.BadParameter("--sheets goes only with --rules, --seed and --house.")
        game = game_from_sheets(rules, [*sheets, *(more_sheets or ())], seed, house)
        open_store().create(name, game)
        _print_opening(game, name, as_json)
        return
    if tileset and not map:
        raise typer.BadParameter("--tileset needs --map.")
    geography, meanings = load_map(map, tileset) if map else None, corrections(terrain)
    game = Game.new(
        rules,
        seats=seats,
        size=size,
        units=units,
        seed=seed,
        setup=read_file(setup) if setup else None,
        house=house_given(house),
        map=geography,
        terrain=meanings,
    )
    open_store().create(name, game)
    if geography:
        for remark in review(geography, game.rules.terrains_in(game.tables), meanings)[1]:
            print(tidy(ENGLISH(remark)), file=sys.stderr)
    _print_opening(game, name, as_json)


def _print_opening(game: "Game", name: str, as_json: bool) -> None:
    print_status(game, name, as_json)
    if not as_json:
        hints.how_to_begin(name)


@command()
def games(as_json: AsJson = False) -> None:
    """List the games that are kept."""
    from fiefdom.core.document import Document, Paragraph, Table

    open_store()
    from fiefdom.campaigns.models import Campaign

    kept = list(Campaign.objects.order_by("key").values_list("name", "rules"))
    if as_json:
        print_json({"games": [{"name": name, "rules": rules} for name, rules in kept]})
    else:
        none = Paragraph(say("There are none yet. `fiefdom new` makes one."))
        listed = Table([say("Game"), say("Rules")], kept) if kept else none
        print_document(Document(say("Games"), [listed]))
