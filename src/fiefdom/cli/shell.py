"""What all commands share: their common arguments, their output, and how they fail."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

from fiefdom.campaigns.errand import Errand, errand
from fiefdom.cli.hints import how_to_answer
from fiefdom.cli.menu import Menu
from fiefdom.core.limits import UPLOAD_BYTES, Limit
from fiefdom.core.refusal import Refusal
from fiefdom.core.wording import ENGLISH, Wording

if TYPE_CHECKING:
    from fiefdom.core.document import Document
    from fiefdom.core.game import Game

app = typer.Typer(
    cls=Menu,
    epilog="`fiefdom COMMAND --help` lists a command's options.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"fiefdom {version('fiefdom')}")
        raise typer.Exit


@app.callback()
def _fiefdom(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A referee for realm-rulership games."""


GameName = Annotated[str, typer.Argument(metavar="GAME", help="The game's name.")]
RulesName = Annotated[str, typer.Argument(metavar="RULES", help="The rule set, such as crown.")]
Seat = Annotated[str, typer.Argument(metavar="SEAT", help="An id from `status`, or `referee`.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
House = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A TOML file of house rules, or a preset.")
]
Format = Annotated[
    str, typer.Option(metavar="NAME", help="text, markdown (Discord), bbcode, rpol, html or json.")
]
Lang = Annotated[str, typer.Option(metavar="CODE", help="The reader's language, such as nb.")]

Command = Callable[..., None]


def command(name: str | None = None, **settings: Any) -> Callable[[Command], Command]:
    """Registers a command whose every failure is one message and exit status 1."""

    def register(run: Command) -> Command:
        @wraps(run)
        def guarded(**arguments: Any) -> None:
            with errand() as served:
                try:
                    try:
                        run(**arguments)
                    finally:
                        sys.stdout.flush()  # a full disk may show only now
                except (typer.Exit, typer.BadParameter, BrokenPipeError):
                    raise
                except Exception as error:
                    message = _explained(error, served, arguments.get("lang", "en"))
                    _fail(message, bool(arguments.get("as_json")))

        app.command(name, context_settings=settings)(guarded)
        return run

    return register


def _explained(error: Exception, served: Errand, lang: str) -> str:
    from django.db import InterfaceError, OperationalError

    from fiefdom.campaigns.database import Outage, outage
    from fiefdom.core.registry import any_wording

    if isinstance(error, OperationalError | InterfaceError):
        error = outage(error)
    if isinstance(error, Refusal):
        why = any_wording(lang)(error.message)
    elif isinstance(error, OSError):
        why = f"{error.filename or 'Cannot go on'}: {error.strerror or error}."
    elif os.environ.get("FIEFDOM_DEBUG"):
        raise error
    else:
        why = f"Fiefdom met a fault of its own: {error!r}. FIEFDOM_DEBUG=1 shows where."
    if not served.has_written:
        return why
    if isinstance(error, Outage):
        return f"{why} See in the log whether the change was saved."
    return f"{why} The change to the game was saved."


def _fail(message: str, as_json: bool) -> NoReturn:
    message = "".join(c if c.isprintable() else " " for c in message)
    print(f"fiefdom: {message}", file=sys.stderr)
    try:
        if as_json:
            print_json({"error": message})
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits, and complain
    raise typer.Exit(1)


def read_file(path: Path, limit: Limit = UPLOAD_BYTES) -> bytes:
    """`-` is standard input. Reads no further than the limit."""
    if str(path) == "-":
        if sys.stdin.isatty():
            end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            print(f"Paste the text. End it with {end} on a new line.", file=sys.stderr)
        content = sys.stdin.buffer.read(limit.most + 1)
    else:
        with path.open("rb") as file:
            content = file.read(limit.most + 1)
    limit.check(len(content))
    return content


def house_given(path: Path | None) -> str | bytes:
    """A file's contents or, for a bare word that is no file, the name of a preset."""
    if path and str(path).isidentifier() and not path.is_file():
        return str(path)
    return read_file(path) if path else ""


def pairs(typed: list[str], shape: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in typed:
        key, equals, value = pair.partition("=")
        if not equals or key.strip() in found:
            raise typer.BadParameter(f'Give each {shape} once, not "{pair}".')
        found[key.strip()] = value
    return found


def print_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False, indent=2))


def print_written(files: Iterable[Path], as_json: bool) -> None:
    if as_json:
        print_json({"files": list(map(str, files))})
    else:
        print(*(f"Wrote {file}." for file in files), sep="\n")


def print_document(document: "Document", word: Wording = ENGLISH) -> None:
    from fiefdom.reports import render

    sys.stdout.write(render(document, "text", word))


def status_data(game: "Game", word: Wording = ENGLISH) -> dict[str, Any]:
    return {
        "rules": game.rules.name,
        "turn": game.turn,
        "step": game.head.step,
        "seats": list(game.seats),
        "names": game.seats,
        "filed": list(dict.fromkeys(filed.seat for filed in game.pending)),
        "waiting": game.waiting,
        "questions": [
            {
                "id": question.id,
                "seat": question.seat,
                "prompt": word(question.prompt),
                "rule": question.rule,
                "form": question.form,
                "options": question.options,
                "default": question.default,
            }
            for question in game.questions
        ],
        "notices": [
            word(notice) for notice in game.rules.notices(game.view("referee"), game.tables)
        ],
        "commitment": game.secrets[-1].commitment,
        "seeded": game.secrets[-1].seeded,
    }


def print_status(game: "Game", name: str, as_json: bool, lang: str = "en") -> None:
    from fiefdom.reports.desk import status_of

    word = game.rules.wording(lang)
    if as_json:
        print_json(status_data(game, word))
    else:
        print_document(status_of(game, name, word), word)
        how_to_answer(game, name, word)
