"""The commands that play a game."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fiefdom.campaigns import open_store
from fiefdom.campaigns.writing import WholeFiles, write_files
from fiefdom.cli import hints
from fiefdom.cli.mapfiles import Corrections, Tilesets, corrections, load_map
from fiefdom.cli.shell import (
    AsJson,
    GameName,
    House,
    Lang,
    Seat,
    command,
    house_given,
    print_document,
    print_json,
    print_status,
    read_file,
    status_data,
)
from fiefdom.cli.spreadsheets import game_from_sheets
from fiefdom.core.limits import POST_BYTES
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH, Wording

if TYPE_CHECKING:
    from fiefdom.core.game import Game
    from fiefdom.core.orders.post import Complaint
    from fiefdom.reports.desk import Bookmark

Dice = Annotated[
    str | None,
    typer.Option(
        metavar="FACES",
        help='Physical dice in the order rolled, such as 4,3. With "", each is asked for.',
    ),
]
Temperament = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="builder, warlord or caretaker. Default: as suits each seat."
    ),
]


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


@command()
def status(name: GameName, lang: Lang = "en", as_json: AsJson = False) -> None:
    """Say who has filed and who is asked."""
    print_status(open_store().load(name), name, as_json, lang)


@command()
def orders(
    name: GameName,
    seat: Seat,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The post; - is standard input.")],
    check: Annotated[bool, typer.Option("--check", help="Check it, but file nothing.")] = False,
    append: Annotated[bool, typer.Option("--append", help="Keep the earlier orders.")] = False,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Check and file a pasted post. Exit status 1 if a line is refused."""
    from fiefdom.reports.desk import receipt_for

    post, store = read_file(file, POST_BYTES), open_store()
    if check:
        game = store.load(name)
        receipt = game.check(seat, post, append=append, lang=lang)
    else:
        game, receipt = store.file(name, seat, post, append=append, lang=lang)
    word = game.rules.wording(lang)
    if as_json:
        data = {
            "orders": receipt.orders,
            "problems": [_complaint(each, word) for each in receipt.problems],
            "warnings": [_complaint(each, word) for each in receipt.warnings],
            "ignored": [{"line": line, "text": text} for line, text in receipt.ignored],
            "dropped": [{"line": n, "text": text, "why": why} for n, text, why in receipt.dropped],
            "notes": [list(map(word, accepted.remarks)) for accepted in receipt.accepted],
            "filed": receipt.filed,
            "replaced": receipt.replaced,
        }
        print_json(data)
    else:
        print_document(receipt_for(game, receipt), word)
    if receipt.problems:
        raise typer.Exit(1)


def _complaint(complaint: "Complaint", word: Wording) -> dict[str, Any]:
    return {"line": complaint.line, "text": complaint.text, "message": word(complaint.message)}


@command()
def suggest(
    name: GameName,
    seat: Seat,
    temperament: Temperament = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Print the steward's orders for a seat, ready for `orders`."""
    post = open_store().load(name).suggest(seat, lang=lang, temperament=temperament)
    if as_json:
        print_json({"orders": post.splitlines()})
    else:
        print(post, end="")


@command()
def resolve(
    name: GameName,
    defaults: Annotated[
        bool, typer.Option("--defaults", help="Answer every question with its default.")
    ] = False,
    dice: Dice = None,
    preview: Annotated[bool, typer.Option("--preview", help="Show it, but keep nothing.")] = False,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="DIR", help="Write every text report here."),
    ] = None,
    rest_of_turn: Annotated[
        bool, typer.Option("--rest-of-turn", help="Go on, step after step, until the turn ends.")
    ] = False,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Run the next step, up to a question."""
    from fiefdom.reports.compose import every_report
    from fiefdom.reports.desk import Bookmark

    if rest_of_turn and dice:
        raise typer.BadParameter(
            'Dice are typed for one step. Give --dice "" to be asked for each.'
        )
    store, for_report = open_store(), out is not None
    opened = (
        nullcontext(store.load(name, for_report=for_report))
        if preview
        else store.changing(name, for_report=for_report)
    )
    with WholeFiles() as files, opened as game:  # no report is out before its step is saved
        since, word = Bookmark.at(game), game.rules.wording(lang)
        # One `resolve` too many must not pass a whole turn unnoticed.
        is_idle = not (game.waiting or game.pending) and game.rules.steps_in_a_turn == 1
        if rest_of_turn:
            game.resolve_turn(defaults=defaults, ask_for_dice=dice is not None)
        else:
            game.resolve(defaults=defaults, dice=_faces(dice))
        if out:
            out.mkdir(parents=True, exist_ok=True)
            for file, text in every_report(game, lang=lang):
                files.write(out / file, text.encode())
    _print_progress(game, since, word, as_json)
    if as_json:
        return
    if preview:
        print(word(say("This was a preview. Nothing was kept.")))
        return
    hints.how_to_answer(game, name, word)
    if is_idle:
        hints.how_to_take_back(name, word)


@command(ignore_unknown_options=True)  # so that -1 is an answer
def answer(
    name: GameName,
    question: Annotated[
        str,
        typer.Argument(metavar="QUESTION", help="Its id, or its topic or seat if that is clear."),
    ],
    text: Annotated[
        str,
        typer.Argument(
            metavar="ANSWER",
            help="An option or orders, as one quoted argument; - is standard input.",
        ),
    ],
    dice: Dice = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Answer a question, and carry on with the step."""
    from fiefdom.core.files import as_text
    from fiefdom.reports.desk import Bookmark

    text = as_text(read_file(Path(text), POST_BYTES)) if text == "-" else text
    with open_store().changing(name) as game:
        since, word = Bookmark.at(game), game.rules.wording(lang)
        game.answer(question, text, dice=_faces(dice))
    _print_progress(game, since, word, as_json)
    if not as_json:
        hints.how_to_answer(game, name, word)


@command()
def play(
    name: GameName,
    turns: Annotated[int, typer.Option(metavar="N", min=0, max=10_000, help="How many turns.")] = 1,
    temperament: Temperament = None,
    as_json: AsJson = False,
) -> None:
    """Let stewards play every seat that has not filed."""
    with open_store().changing(name) as game:
        game.play(turns, temperament=temperament)
    print_status(game, name, as_json)


def _faces(dice: str | None) -> tuple[int, ...] | None:
    from fiefdom.core.dice import read_faces

    return None if dice is None else read_faces(dice)


def _print_progress(game: "Game", since: "Bookmark", word: Wording, as_json: bool) -> None:
    from fiefdom.reports.desk import progress

    if as_json:
        print_json(status_data(game, word))
    else:
        print_document(progress(game, since, word), word)
