"""Runs the command line in this process."""

import json
import shlex

from typer.testing import CliRunner

from fiefdom.cli import app


def run(command, *, stdin=None, status=0):
    arguments = shlex.split(command) if isinstance(command, str) else list(map(str, command))
    result = CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def data(command, **how):
    return json.loads(run(f"{command} --json", **how).stdout)


def refusal(command, **how):
    result = run(command, status=1, **how)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    return result.stderr
