"""The commands that only read: reports, the state, the rulebook and the calculators."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from fiefdom.campaigns import open_store
from fiefdom.campaigns.writing import write_files
from fiefdom.cli.shell import (
    AsJson,
    Format,
    GameName,
    House,
    Lang,
    RulesName,
    command,
    house_given,
    pairs,
    print_document,
    print_json,
    print_written,
)
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import say

if TYPE_CHECKING:
    from fiefdom.core.ruleset import AnyRules

FromGame = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="Use the tables of this game.")
]


@command()
def report(
    name: GameName,
    seat: Annotated[
        str | None,
        typer.Argument(
            metavar="[SEAT]",
            help="An id from `status`, or `referee`. Default: the public chronicle.",
        ),
    ] = None,
    turn: Annotated[
        int | None, typer.Option(min=0, max=10**9, metavar="N", help="An earlier turn.")
    ] = None,
    latest: Annotated[bool, typer.Option("--latest", help="Only the last step's news.")] = False,
    sheet: Annotated[bool, typer.Option("--sheet", help="Only the realm sheet.")] = False,
    newspaper: Annotated[bool, typer.Option("--newspaper", help="Only the newspaper.")] = False,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="DIR", help="Write everybody's here, a file each."),
    ] = None,
    format: Format = "text",
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Print a seat's report, the referee's, or the public chronicle."""
    from fiefdom import reports
    from fiefdom.reports.compose import every_report

    if out and (seat or newspaper):
        raise typer.BadParameter("--out writes them all. To save one, end the command with > FILE.")
    game = open_store().load(name, turn=turn, for_report=True)
    if out:
        texts = every_report(game, turn=turn, latest=latest, sheet=sheet, format=format, lang=lang)
        files = {out / file: text.encode() for file, text in texts}
        out.mkdir(parents=True, exist_ok=True)
        write_files(files)
        print_written(files, as_json)
        return
    format = "json" if as_json else format
    parts = {"latest": latest, "sheet": sheet, "newspaper": newspaper}
    print(reports.report(game, seat, turn=turn, format=format, lang=lang, **parts), end="")


@command()
def show(
    name: GameName,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help="Only the lines that hold all of these."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the state, by the paths that `edit` takes."""
    from fiefdom.core import codec
    from fiefdom.core.edits import paths

    if words and as_json:
        raise typer.BadParameter("--json prints the whole state, and takes no WORD.")
    state = codec.spelt_out(open_store().load(name).state)
    if as_json:
        print_json(state)
        return
    lines = [f"{path} = {value}" for path, value in paths(state)]
    for word in words or ():
        lines = [line for line in lines if word.casefold() in line.casefold()]
    if not lines:
        raise Refusal(say('No line of the state holds "{words}".', words=" ".join(words or ())))
    print("\n".join(lines))


@command()
def rules(
    rules: RulesName,
    id: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="One rule, such as C-BAT-02, or a word to look for."),
    ] = None,
    game: FromGame = None,
    house: House = None,
    format: Format = "text",
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Print the rulebook, with the figures and rulings in force."""
    from fiefdom.core import codec
    from fiefdom.core.rulebook import find_rule, rulebook, rules_in_force
    from fiefdom.reports import render

    chosen, tables = _tables(rules, game, house)
    book, word = rules_in_force(chosen, codec.plain(tables)), chosen.wording(lang)
    if id and any(map(str.isdigit, id)):
        book = [find_rule(book, id)]
    elif id:
        sought = id.casefold()
        book = [rule for rule in book if sought in f"{rule.id} {word(rule.text)}".casefold()]
        if not book:
            raise Refusal(say('No rule speaks of "{word}".', word=id))
    if as_json:
        worded = [
            rule._asdict()
            | {"chapter": word(rule.chapter), "text": word(rule.text)}
            | {"own": {c.path: {"here": c.after, "usually": c.before} for c in rule.own}}
            for rule in book
        ]
        print_json({"rules": worded})
    else:
        print(render(rulebook(chosen, tables, book), format, word), end="")


@command()
def calc(
    rules: RulesName,
    name: Annotated[str | None, typer.Argument(help="Leave it out for the list.")] = None,
    values: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    game: FromGame = None,
    house: House = None,
    lang: Lang = "en",
    as_json: AsJson = False,
) -> None:
    """Work out odds and prices with the functions that resolve turns."""
    from fiefdom.core import codec
    from fiefdom.core.document import Document, Table
    from fiefdom.core.registry import find_reckoner

    chosen = find_reckoner(rules)
    tables = _tables(rules, game, house)[1] if game or house else chosen.tables_with({})
    calculators = chosen.calculators
    if name is None:
        figures: object = {"calculators": {id: c.keys for id, c in calculators.items()}}
        rows = [(id, " ".join(f"{k}=" for k in c.keys), c.about) for id, c in calculators.items()]
        listing = Table([say("Name"), say("Keys"), say("Gives")], rows)
        document = Document(say("Calculators"), [listing])
    elif calculator := calculators.get(name.lower()):
        figures, working = calculator(pairs(values or [], "KEY=VALUE"), tables)
        document = Document(calculator.about, working)
    else:
        raise Refusal(unknown(say("calculator"), name, calculators))
    if as_json:
        print_json(codec.plain(figures))
    else:
        print_document(document, chosen.wording(lang))


def _tables(name: str, game: str | None, house: Path | None) -> "tuple[AnyRules, object]":
    from fiefdom.core.house.reading import read_house
    from fiefdom.core.registry import find_rules

    chosen = find_rules(name)
    if game is None:
        return chosen, read_house(chosen, house_given(house))
    if house:
        raise typer.BadParameter("Give --game or --house, not both.")
    stored = open_store().load(game)
    if stored.rules is not chosen:
        raise Refusal(say("{game} is a game of {rules}.", game=game, rules=stored.rules.name))
    return chosen, stored.tables
