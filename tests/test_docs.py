"""The manual is run, so that it cannot drift from the product."""

import re
import shlex
from pathlib import Path

import pytest

from fiefdom import rule_sets
from fiefdom.cli import app
from tests.generated import ROOT, generated_files
from tests.shell import run

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


@pytest.mark.parametrize("page", pages_with("console"))
def test_the_commands_on_a_page_print_what_it_shows(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    for entry in "".join(blocks(page, "console")).replace("\n> ", "\r").split("$ ")[1:]:
        command, *shown = entry.split("\n")
        words, stdin = shlex.split(command.replace("\r", "\n")), None
        if words[0] == "echo":
            stdin, words = words[1], words[3:]
        assert words[0] == "fiefdom"
        printed = run(words[1:], stdin=stdin).stdout
        assert [line for line in shown if line not in printed] == [], printed


@pytest.mark.parametrize("page", pages_with("python"))
def test_the_python_on_a_page_runs(page):
    source = "".join(blocks(page, "python"))
    assert "assert" in source
    exec(source, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    links = re.findall(r"\]\(([^)#]+)", prose)
    assert [link for link in links if not Path(page.parent, link).exists()] == []


def test_every_command_is_documented():
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    names = [command.name or command.callback.__name__ for command in app.registered_commands]
    assert [name for name in names if not re.search(f"`{name}[ `]", page)] == []


@pytest.mark.parametrize("rules", rule_sets())
def test_playthroughs_and_generated_pages_are_current(rules):
    for path, content in generated_files(rules).items():
        assert path.read_text("utf-8") == content, "run scripts/regenerate, and read the diff"
