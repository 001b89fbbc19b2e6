"""Collects what a translator must translate, and keeps the .po files in step with it.

An entry in the context "order" holds one way to write a phrasing or a word on each line, the
canonical one first. A translator may add such an entry for any plain message that serves as a
name, to give it more spellings.
"""

import ast
import re
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from django.utils.text import smart_split

import fiefdom
from fiefdom.core.orders.declaration import help_of, title_of
from fiefdom.core.orders.fields import Choice, Phrase
from fiefdom.core.orders.grammar import JOINING_WORDS
from fiefdom.core.orders.phrasing import kinds_of
from fiefdom.core.step import ROLL_FOR_ME
from fiefdom.core.wording import ORDER_CONTEXT

PACKAGE = Path(fiefdom.__file__).parent
# Written by hand, as Babel's header holds dates and would change at every run.
_HEADER = """\
# `scripts/regenerate` adds and removes entries. tests/catalogues.py explains the context "order".
msgid ""
msgstr ""
"Language: {lang}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plural_forms}\\n"

"""


class Wanted(NamedTuple):
    """A message. With a plural, `id` is a pair."""

    id: str | tuple[str, str]
    context: str | None = None


def shared_messages() -> list[Wanted]:
    apart = {PACKAGE / "rules", PACKAGE / "web"}
    files = [file for file in _modules(PACKAGE) if apart.isdisjoint(file.parents)]
    words = [JOINING_WORDS, "and", ROLL_FOR_ME, *_options(files)]
    return _once([*_sentences(files), *(Wanted(word, ORDER_CONTEXT) for word in words)])


def page_messages() -> list[Wanted]:
    """The web host's. A page falls back on the shared catalogue, so those are not repeated."""
    found = list(_sentences(_modules(PACKAGE / "web")))
    for template in sorted((PACKAGE / "web").rglob("*.html"), key=lambda file: file.parts):
        for tag, rest in re.findall(r"{% (say|tab) (.*?) %}", template.read_text("utf-8")):
            literals = [word[1:-1] for word in smart_split(rest) if word[0] in "\"'"]
            one, *many = literals[1:] if tag == "tab" else literals
            found.append(Wanted((one, *many) if many else one))
    shared = set(shared_messages())
    return [wanted for wanted in _once(found) if wanted not in shared]


def messages(rules) -> list[Wanted]:
    files = _modules(rules.folder)
    words = [*_order_words(rules), *_options(files)]
    ordering = (Wanted(word, ORDER_CONTEXT) for word in words)
    return _once([*_sentences(files), *_rulebook(rules), *_order_help(rules), *ordering])


def catalogues(rules) -> dict[Path, list[Wanted]]:
    """The files that a rule set's languages need, and what belongs in each."""
    languages = [lang for lang in rules.languages if lang != "en"]
    if not languages:
        return {}
    wanted = {rules.folder: messages(rules), PACKAGE / "core": shared_messages()}
    wanted[PACKAGE / "web"] = page_messages()
    return {
        folder / "locale" / f"{lang}.po": wanted[folder] for lang in languages for folder in wanted
    }


def update(rules) -> list[Path]:
    """Adds new messages untranslated and drops obsolete ones. An empty file starts a language."""
    files = catalogues(rules)
    for path, wanted in files.items():
        write(path, updated(read(path), wanted))
    return list(files)


def read(path: Path) -> Catalog:
    return read_po(BytesIO(path.read_bytes() if path.exists() else b""), locale=path.stem)


def write(path: Path, catalogue: Catalog) -> None:
    entries = BytesIO()
    write_po(entries, catalogue, width=100, omit_header=True, no_location=True)
    header = _HEADER.format(lang=path.stem, plural_forms=catalogue.plural_forms)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(header.encode() + entries.getvalue().rstrip() + b"\n")


def updated(old: Catalog, wanted: list[Wanted]) -> Catalog:
    spellings = [Wanted(id, ORDER_CONTEXT) for id, _ in wanted if old.get(id, ORDER_CONTEXT)]
    new = Catalog(locale=old.locale)
    for id, context in _once([*wanted, *spellings]):
        known = old.get(id, context)
        string = known.string if known and known.id == id else None
        new.add(id, string, context=context).flags.clear()
    return new


def blanks(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def clauses(rules) -> list[type]:
    """Every order and answer, and every clause that can stand inside one."""
    found = [*rules.orders, *rules.answers]
    for declared in found:
        for _, kind in kinds_of(declared):
            if isinstance(kind.each, Phrase):
                found += [inner for inner in kind.each.among or () if inner not in found]
    return found


def _once(wanted: list[Wanted]) -> list[Wanted]:
    return list(dict.fromkeys(wanted))


def _modules(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.py"), key=lambda file: file.parts)


def _sentences(files: list[Path]) -> Iterator[Wanted]:
    """Babel's own extractor misses calls inside f-strings, so the syntax tree is read instead."""
    for file in files:
        calls = (node for node in ast.walk(_tree(file)) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            match call:
                case ast.Call(ast.Name("say"), [ast.Constant(template)]):
                    yield Wanted(template)
                case ast.Call(ast.Name("plural"), [ast.Constant(one), ast.Constant(many), _]):
                    yield Wanted((one, many))
                case ast.Call(ast.Name("say" | "plural")):
                    raise ValueError(f"{file}:{call.lineno}: only a literal can be translated")


def _tree(file: Path) -> ast.Module:
    return ast.parse(file.read_text("utf-8"))


def _rulebook(rules) -> Iterator[Wanted]:
    for chapter in tomllib.loads((rules.folder / "rulebook.toml").read_text("utf-8"))["chapter"]:
        yield Wanted(chapter["title"])
        for entry in chapter["rules"].values():
            text = entry if isinstance(entry, str) else entry["text"]
            for path in blanks(text):
                text = text.replace(f"{{{path}}}", f"{{{path.replace('.', '_')}}}")
            yield Wanted(text)


def _order_help(rules) -> Iterator[Wanted]:
    """What the web host's forms show."""
    yield from (Wanted(title_of(declared).say) for declared in (*rules.orders, *rules.answers))
    yield from (Wanted(help_of(declared).say) for declared in rules.orders)


def _order_words(rules) -> Iterator[str]:
    for declared in clauses(rules):
        yield from declared.phrasings
        for field, kind in kinds_of(declared):
            yield f"<{field.replace('_', ' ')}>"
            if isinstance(kind.each, Choice):
                yield from (value.replace("_", " ") for value in kind.each.values)


def _options(files: list[Path]) -> Iterator[str]:
    """The literal options of each call of `choose`. Its other options are names."""
    for file in files:
        for function in ast.walk(_tree(file)):
            nodes = list(ast.walk(function)) if isinstance(function, ast.FunctionDef) else []
            for call in nodes:
                if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(".choose"):
                    keys = _keys(call.args[1], nodes)
                    yield from (key.value for key in keys if isinstance(key, ast.Constant))


def _keys(options: ast.expr, function: list[ast.AST]) -> Iterator[ast.expr | None]:
    """The keys written in `options`, or put into a variable that it names."""
    names = {node.id for node in ast.walk(options) if isinstance(node, ast.Name)}
    values = [options]
    for node in function:
        match node:
            case ast.Assign([ast.Subscript(ast.Name(name), key)]) if name in names:
                yield key
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                values += [value] if value and name in names else []
    for node in (node for value in values for node in ast.walk(value)):
        yield from node.keys if isinstance(node, ast.Dict) else []
