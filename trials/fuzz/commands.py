"""The command line, with arguments made from each command's own declaration."""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from typer.main import get_command
from typer.testing import CliRunner

from fiefdom.cli import app
from trials.fuzz import requests, samples
from trials.fuzz.hosted import undone_afterwards
from trials.fuzz.playing import some_edit

# The others serve, send notices, copy the database, or play for as long as they are told to.
_COMMANDS = (
    "answer calc edit export forecast house import inspect-map log map new orders report resolve "
    "rules sheets show status suggest undo"
)
_FILES = {"orders": "post", "import": "archive", "inspect-map": "map", "sheets": "files"}


def _argument(command, parameter, table, chance):
    name = parameter.name
    if parameter.type.name == "path":  # never spoilt, so that nothing is written elsewhere
        if name in ("out", "folder") or command == "export":
            return "out"
        holds = name if parameter.param_type_name == "option" else _FILES.get(command, "house")
        file, content = samples.file_for(holds, table, chance)
        Path(file).write_bytes(content)
        return file
    if parameter.metavar == "GAME" and command not in ("new", "import"):
        value = table.hall.name
    elif command == "edit" and parameter.nargs == -1:
        value = "=".join(*some_edit(table.game, chance).items())
    else:
        value = "2" if "int" in parameter.type.name else samples.text_for(name, table, chance)
    if name != "runs" and chance.random() < 0.25:
        value = samples.spoilt(value, chance)
    # As Python is handed it: an argument cannot hold NUL, but can hold bytes that are not text.
    return requests.raw(value).replace(b"\0", b"").decode(errors="surrogateescape")


def commands(tables, case):
    chance = case.chance
    table, name = chance.choice(tables), chance.choice(_COMMANDS.split())
    with TemporaryDirectory() as folder, chdir(folder), undone_afterwards():
        arguments = [name]
        for parameter in get_command(app).commands[name].params:
            is_option = parameter.param_type_name == "option"
            if (
                parameter.required
                or parameter.name == "runs"
                or chance.random() < 0.8 - 0.55 * is_option
            ):
                arguments += parameter.opts[:1] * is_option
                if not (is_option and parameter.is_flag):
                    arguments.append(_argument(name, parameter, table, chance))
        debug = {"FIEFDOM_DEBUG": "1"}
        result = CliRunner().invoke(app, case.given(arguments), env=debug, catch_exceptions=False)
    assert result.exit_code in (0, 1, 2)
    case.is_accepted = result.exit_code == 0
