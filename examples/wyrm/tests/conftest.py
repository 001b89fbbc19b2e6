import json
import subprocess
import sys

import pytest


@pytest.fixture
def fiefdom(tmp_path, monkeypatch):
    """Runs a command on an empty store. With `--json` it gives the data, and otherwise the text."""
    monkeypatch.setenv("FIEFDOM_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("FIEFDOM_DATABASE_URL", raising=False)
    monkeypatch.chdir(tmp_path)

    def run(command, post=""):
        line = [sys.executable, "-m", "fiefdom", *command.split()]
        printed = subprocess.check_output(line, input=post, encoding="utf-8")
        return json.loads(printed) if "--json" in command else printed

    return run
