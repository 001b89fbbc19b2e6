"""The commands that play a game."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from fiefdom.campaigns import open_store
from fiefdom.campaigns.writing import WholeFiles
from fiefdom.cli import hints
from fiefdom.cli.shell import (
    AsJson,
    GameName,
    Lang,
    Seat,
    command,
    print_document,
    print_json,
    print_status,
    read_file,
    status_data,
)
from fiefdom.core.limits import POST_BYTES
from fiefdom.core.text import say
from fiefdom.core.wording import Wording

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
