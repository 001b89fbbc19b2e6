"""The command line's contract: names, exit statuses and JSON fields."""

import hashlib
import json
import re
import shlex
import subprocess
import sys

import pytest

from fiefdom.cli import app
from fiefdom.cli.menu import SECTIONS
from tests.shell import data, refusal, run


@pytest.fixture(autouse=True)
def in_a_game(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new g --rules crown --seats 3 --seed 1")


def test_status_lists_the_seats_and_questions():
    status = data("status g")
    assert (status["turn"], status["waiting"], status["questions"]) == (1, False, [])
    assert status["seats"] == ["heath", "ochita", "maren"]
    run("orders g heath -", stdin='attempt "Fly"')
    status = data("resolve g")
    (question,) = status["questions"]
    assert status["waiting"]
    assert (question["id"], question["seat"]) == ("1.modifiers.referee", "referee")
    assert (question["options"], question["default"]) == (["-2", "-1", "0", "1", "2"], "0")
    assert data("status g") == status


def test_a_question_survives_a_restart_and_takes_a_negative_answer():
    run("orders g heath -", stdin='attempt "Fly"')
    run("resolve g")
    answer = ["answer", "g", "1.modifiers.referee", "-2", "--dice", "5"]
    printed = subprocess.check_output([sys.executable, "-m", "fiefdom", *answer], text=True)
    assert "For Heath it is a minor success" in printed
    assert not data("answer g outcomes -", stdin="award 3 ducats\nnarrate He flies.")["waiting"]
    assert data("show g")["treasuries"]["heath"]["ducats"] == 15


def test_orders_gives_a_receipt_and_status_1_if_a_line_is_refused():
    post = "Hear ye!\nENNOBLE ochita\nennoble Marren\ngive 99 ducats to Maren\n~~raise guard~~"
    receipt = data("orders g heath -", stdin=post, status=1)
    assert receipt["orders"] == ["ennoble Ochita", "give 99 ducats to Maren"]
    assert [(p["line"], '"Maren"' in p["message"]) for p in receipt["problems"]] == [(3, True)]
    assert [warning["line"] for warning in receipt["warnings"]] == [4]
    assert receipt["ignored"] == [{"line": 1, "text": "Hear ye!"}]
    assert receipt["dropped"] == [{"line": 5, "text": "raise guard", "why": "struck out"}]
    printed = run("orders g heath -", stdin=post, status=1).stdout
    assert all(word in printed for word in ("Filed", "Refused", "Warnings", "struck out"))


def test_check_files_nothing_and_preview_keeps_nothing():
    run("orders g heath - --check", stdin="raise guard")
    assert data("status g")["filed"] == []
    run("orders g heath -", stdin='attempt "Fly"')
    before = data("log g")
    preview = run("resolve g --preview --defaults").stdout
    assert data("log g") == before
    assert preview.startswith(run("resolve g --defaults").stdout)


def test_suggested_orders_can_be_filed():
    post = run("suggest g heath").stdout
    assert data("orders g heath -", stdin=post)["orders"] == post.splitlines() != []


def test_resolve_writes_every_report(tmp_path):
    run("resolve g --defaults --out reports")
    written = {path.stem: path.read_text("utf-8") for path in (tmp_path / "reports").iterdir()}
    assert sorted(written) == ["heath", "maren", "ochita", "public", "referee"]
    assert written["maren"] == run("report g maren").stdout


def test_reports_can_be_written_without_running_a_step(tmp_path):
    run("resolve g")
    before = data("log g")
    files = data("report g --out posts --format markdown --latest")["files"]
    assert files == [f"posts/{s}.md" for s in ("heath", "ochita", "maren", "public", "referee")]
    alone = run("report g maren --format markdown --latest").stdout
    assert (tmp_path / "posts" / "maren.md").read_text("utf-8") == alone
    assert data("log g") == before


def hinted(printed, purpose):
    return shlex.split(re.search(f"{purpose}: +fiefdom (.*)", printed)[1])


def test_the_commands_that_a_question_hints_at_work_as_printed():
    assert "fiefdom orders 'Our game' SEAT FILE" in run("new 'Our game' --rules crown").stdout
    run("orders 'Our game' heath -", stdin='attempt "Fly"')
    *answer, _ = hinted(run("resolve 'Our game'").stdout, "To answer")
    printed = run([*answer, "1"]).stdout
    assert "begin with: add, award, destroy, mark, narrate, set, start." in printed
    assert hinted(run("status 'Our game'").stdout, "default") == hinted(printed, "default")
    assert run(hinted(printed, "default")).stdout.endswith("Step 1 is done\n--------------\n")


def test_a_step_without_orders_says_how_to_take_it_back():
    assert "fiefdom undo" not in run("resolve g --preview").stdout
    run(hinted(run("resolve g").stdout, "take the step back"))
    assert data("status g")["step"] == 0
    run("new phases --rules borgherre")
    assert "fiefdom undo" not in run("resolve phases").stdout  # most phases need no orders


def test_a_scene_with_nothing_to_tell_has_no_heading():
    run("new e --rules eden --seed 1")
    run("orders e gorgoth -", stdin="declare war on Khazdor\nmove all to 1104")
    run("orders e khazdor -", stdin="fortify all")
    run("resolve e")
    printed = run("answer e centre assault").stdout
    assert "1.battle.referee" in printed
    assert "* Week" not in printed


def test_games_lists_what_is_kept(tmp_path, monkeypatch):
    run("new Fjord --rules borgherre")
    kept = [{"name": "Fjord", "rules": "borgherre"}, {"name": "g", "rules": "crown"}]
    assert data("games") == {"games": kept}
    monkeypatch.setenv("FIEFDOM_HOME", str(tmp_path / "empty"))
    assert "none yet" in run("games").stdout


def test_help_lists_every_command_whole_and_the_version_is_told():
    names = [command.name or command.callback.__name__ for command in app.registered_commands]
    assert sorted(" ".join(SECTIONS.values()).split()) == sorted(names)
    assert re.findall(r"(?m)^  (\S+)  .*\.\.\.$", run("--help").stdout) == []
    assert re.fullmatch(r"fiefdom [0-9]+\.\S+\n", run("--version").stdout)


def test_show_and_rules_look_for_words():
    assert run("show g Heath ducats").stdout == "treasuries.heath.ducats = 12\n"
    found = data("rules crown Fortress")["rules"]
    assert "C-R-13" in [rule["id"] for rule in found]
    assert all("fortress" in rule["text"].lower() for rule in found)


def test_a_receipt_quotes_an_unreadable_line_once_and_the_log_says_that_nothing_was_filed():
    assert run("orders g heath -", stdin="Raise hell", status=1).stdout.count("Raise hell") == 1
    assert data("log g")["log"][-1]["details"] == ["no orders"]


def test_play_and_reports_of_earlier_turns():
    assert data("play g --turns 4")["turn"] == 5
    assert "So ends year 2." in run("report g --turn 2").stdout
    assert data("report g heath --turn 1")["title"] == "Report for Heath: Year 1"
    assert "The realms" not in run("report g --latest").stdout


def test_show_holds_the_state_alone():
    run("new other --rules crown --seats 3 --seed 1")
    assert run("show g --json").stdout == run("show other --json").stdout
    assert "treasuries.heath.ducats = 12\n" in run("show g").stdout


def test_an_edit_is_logged_and_can_be_undone():
    before = data("show g")
    run("edit g treasuries.heath.ducats=30 'players.maren.name=Maren the Red' --reason 'A dowry'")
    assert data("show g")["players"]["maren"]["name"] == "Maren the Red"
    assert "A dowry" in run("log g").stdout
    run("undo g")
    assert data("show g") == before
    assert [line["kind"] for line in data("log g")["log"]] == ["start", "edit", "undo"]
    assert "nothing to undo" in refusal("undo g")


def test_reveal_gives_the_secret_behind_the_first_commitment():
    commitment = data("status g")["commitment"]
    run("play g")
    assert hashlib.sha256(data("reveal g")["secret"].encode()).hexdigest() == commitment
    run("play g")
    assert data("verify g")["ok"]


def test_an_archive_carries_all_history_and_a_waiting_question():
    run("play g --turns 2")
    run("undo g")
    run("orders g maren - --append", stdin='attempt "Fly"')
    run("resolve g")
    run("export g g.fiefdom")
    assert data("import g.fiefdom copy") == data("status g")
    assert data("log copy") == data("log g")
    for name in ("g", "copy"):
        run(f"play {name} --turns 1")
    assert data("show copy") == data("show g")
    assert "All agrees" in run("verify copy").stdout


def test_the_rulebook_shows_the_figures_in_force(tmp_path):
    assert "costs 5 ducats for each +1" in run("rules crown c-r-13").stdout
    (tmp_path / "house.toml").write_text("[battles]\nfortress_price = 9")
    run("new dear --rules crown --house house.toml")
    (rule,) = data("rules crown C-R-13 --game dear")["rules"]
    assert (rule["kind"], rule["options"]["battles.fortress_price"]) == ("option", 9)
    assert "costs 9 ducats" in rule["text"]


def test_calculators_give_exact_fractions():
    odds = {"win": "11/12", "tie": "1/18", "loss": "1/36"}
    assert data("calc crown battle attacker=7 defender=3") == odds
    assert data("calc crown coup pretender=5 king=3") == {"success": "13/18"}
    assert data("calc crown venture modifier=-1")["failure"] == "1/3"
    assert "13/18 (72%)" in run("calc crown coup pretender=5 king=3").stdout


def test_the_demo_says_where_its_reports_are(tmp_path):
    printed = run("demo crown --out shown").stdout
    story = tmp_path / "shown" / "crown" / "chronicle.html"
    assert str(story) in printed
    assert "The coup of" in story.read_text("utf-8")
    assert data("import shown/crown/campaign.fiefdom again")["turn"] > 1


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("status gg", 'no game "gg"'),
        ("new g --rules crown", "already"),
        ("new h --rules crwon", 'Did you mean "crown"'),
        ("new h --rules crown --seats 1001", "1,000 seats"),
        ("new h --rules crown --setup missing.toml", "No such file"),
        ("orders g heth -", 'Did you mean "heath"'),
        ("answer g 1 yes", "No question is open"),
        ("resolve g --dice 4", "no roll for"),
        ("resolve g --dice four", "not a face"),
        ("resolve g --out home/fiefdom.sqlite3", "File exists"),
        ("report g --lang xx", "Choose from: en"),
        ("report g --turn 7", "no turn 7"),
        ("edit g year=soon --reason x", "Expected `int`"),
        ("export g nowhere/g.fiefdom", "No such file"),
        ("import home/fiefdom.sqlite3 h", "not a Fiefdom archive"),
        ("rules crown C-R-99", "no rule"),
        ("rules crown spaceship", "No rule speaks of"),
        ("report g --out posts --format word", "no format"),
        ("calc crown coup pretender=2 king=3", "C-COUP-01"),
        ("calc crown battle attacker=7", "`defender` is missing"),
        ("calc crown battle attacker=x defender=1", "whole number"),
    ],
)
def test_an_error_is_one_message_and_changes_nothing(command, why):
    before = data("log g")
    assert why in refusal(command)
    assert why in json.loads(run(f"{command} --json", status=1).stdout)["error"]
    assert data("log g") == before


@pytest.mark.parametrize(
    "command", ["edit g year=2", "edit g year --reason x", "new h", "frob", "report g heath -o x"]
)
def test_wrong_usage_is_status_2(command):
    assert "Usage" in run(command, status=2).stderr


def test_a_broken_store_is_one_message(tmp_path, monkeypatch):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "fiefdom.sqlite3").write_text(
        "not a database, but long enough to be read"
    )
    monkeypatch.setenv("FIEFDOM_HOME", str(tmp_path / "broken"))
    assert "not a database" in refusal("status g")


def test_the_library_and_the_calculators_need_no_django():
    script = (
        "import sys, fiefdom, fiefdom.cli as cli\n"
        "fiefdom.Game.new('crown').play(1)\n"
        "cli.app(['calc', 'crown', 'venture'], standalone_mode=False)\n"
        "print('django' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("False\n")
