"""All that programs and stored games rely on. surface.txt is the record.

A promise is a subject and one thing that holds of it, such as ("command new", "--seats").
"""

import inspect
import re
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import get_args

from django.urls import get_resolver
from msgspec import NODEFAULT, Struct, structs
from typer.main import get_command

import fiefdom
from fiefdom import kit
from fiefdom.cli import app
from fiefdom.core.codec import encode, tag
from fiefdom.core.events import CORE_EVENTS
from fiefdom.core.history import Revision
from fiefdom.core.journal import Filed, Filing
from fiefdom.core.orders.declaration import tag_of
from fiefdom.core.orders.phrasing import phrasings_of
from fiefdom.core.registry import find_rules

RECORD = Path(__file__).with_suffix(".txt")
DOCS = Path(__file__).parent.parent / "docs"


def python_names(module, page):
    """A class's member, or a keyword-only argument, is public if the page's code names it."""
    code = re.findall(r"(?s)```.*?```|`.*?`", (DOCS / page).read_text("utf-8"))
    named = set(re.findall(r"\w+", " ".join(code)))
    for name in module.__all__:
        path, thing = f"python {module.__name__}.{name}", getattr(module, name)
        yield f"python {module.__name__}", name
        is_ours = getattr(thing, "__module__", "").startswith("fiefdom")
        if is_ours and thing is not fiefdom.Game and thing is not kit.Step:  # never made directly
            yield from _arguments(path, thing, named)
        if is_ours and inspect.isclass(thing):
            for member in named & {*dir(thing), *inspect.get_annotations(thing)}:
                if member[0] != "_" and not hasattr(tuple, member):
                    yield path, f".{member}"
                    if member not in inspect.get_annotations(thing):
                        method = getattr(thing, member)
                        yield from _arguments(f"{path}.{member}", method, named)


def _arguments(path, function, named):
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return
    parameters = [each for each in parameters if each.name != "self"]
    spread = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    needed = [p.name for p in parameters if p.default is p.empty and p.kind not in spread]
    yield path, _needs(needed)
    for place, each in enumerate(parameters, 1):
        is_plain = each.default is None or isinstance(each.default, str | int)
        shown = f"{each.name}={each.default!r}" if is_plain else each.name
        if each.kind is not each.KEYWORD_ONLY:
            yield path, f"{place}. {shown}"
        elif each.name in named:
            yield path, shown


def _commands():
    for name, command in get_command(app).commands.items():
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        options = [each for each in command.params if each not in arguments]
        needed = [
            p.name.upper() if p in arguments else p.opts[0] for p in command.params if p.required
        ]
        yield f"command {name}", _needs(needed)
        for place, each in enumerate(arguments, 1):
            yield f"command {name}", f"{place}. {each.name.upper()}"
        for each in options:
            yield from ((f"command {name}", flag) for flag in each.opts + each.secondary_opts)


def _pages(patterns, above="/"):
    for each in patterns:
        path = above + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from _pages(each.url_patterns, path)
        elif not path.startswith("/api/games"):
            yield f"pages under {above}", f"./{each.pattern}"


def _api():
    from fiefdom.web.api.routes import api

    schema = api.get_openapi_schema()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            route = f"api {method.upper()} {path}"
            asked = [each for each in operation["parameters"] if each["in"] != "path"]
            body = _shape(schema, operation.get("requestBody", {}))
            needed = [each["name"] for each in asked if each["required"]] + body.get("required", [])
            yield route, _needs(needed)
            for name in [each["name"] for each in asked] + list(body.get("properties", ())):
                yield route, name
            for status, response in operation["responses"].items():
                if str(status).startswith("2"):
                    fields = _fields(schema, _shape(schema, response))
                    yield from ((f"{route} gives {status}", field) for field in fields)


def _shape(schema, message):
    return _followed(schema, next(iter(message.get("content", {}).values()), {}).get("schema", {}))


def _followed(schema, shape):
    shape = shape.get("items") or shape.get("anyOf", [shape])[0]
    return schema["components"]["schemas"].get(shape.get("$ref", "").rpartition("/")[2], shape)


def _fields(schema, shape):
    for name, inner in shape.get("properties", {}).items():
        yield name
        yield from (f"{name}.{field}" for field in _followed(schema, inner).get("properties", ()))


def _rule_set(rules):
    for name, calculator in rules.calculators.items():
        yield from ((f"{rules.name} calc {name}", key) for key in calculator.keys)
    for declared in (*rules.orders, *rules.answers):
        for lang in rules.languages:
            for phrasing in phrasings_of(declared, rules.wording(lang)):
                yield f"{rules.name} reads {tag_of(declared)}", phrasing.form
                yield from (
                    (f"{rules.name} verbs of {tag_of(declared)}", v) for v in phrasing.verbs
                )
    own = _structs_in((rules.state, *rules.orders, *rules.events), set()) - _CORE_RECORDS
    yield from stored(rules.name, own)


def stored(owner, kinds):
    """Old records do not open if a kind is renamed, or gains a field without a default. They
    change in silence if a default does, since a field that is at its default is left out.
    """
    for kind in kinds:
        subject, fields = f"{owner} stores {tag(kind.__name__)}", structs.fields(kind)
        yield subject, _needs(field.name for field in fields if field.required)
        for field in fields:
            if not field.required:
                default = field.default_factory() if field.default is NODEFAULT else field.default
                yield subject, f"{field.name}={encode(default).decode()}"


def _structs_in(kinds, found):
    for kind in kinds:
        if inspect.isclass(kind) and issubclass(kind, Struct) and kind not in found:
            found.add(kind)
            _structs_in((field.type for field in structs.fields(kind)), found)
        _structs_in(get_args(kind), found)
    return found


_CORE_RECORDS = _structs_in((Revision, Filing, Filed, *CORE_EVENTS), set())


def _needs(names):
    return f"needs ({', '.join(sorted(names))})"


def offered():
    return {
        *python_names(fiefdom, "python.md"),
        *python_names(kit, "rule-sets.md"),
        *_commands(),
        *_pages(get_resolver().url_patterns),
        *_api(),
        *stored("core", _CORE_RECORDS),
        *(line for name in fiefdom.rule_sets() for line in _rule_set(find_rules(name))),
    }


def recorded():
    lines = (line.split(": ", 1) for line in RECORD.read_text("utf-8").splitlines())
    return {(subject, each) for subject, promised in lines for each in promised.split(" | ")}


def record():
    """Only ever adds. A promise leaves by hand, once it is kept in another way."""
    subjects = groupby(sorted(recorded() | offered()), itemgetter(0))
    lines = (f"{subject}: {' | '.join(map(itemgetter(1), its))}\n" for subject, its in subjects)
    RECORD.write_text("".join(lines), "utf-8", newline="\n")
