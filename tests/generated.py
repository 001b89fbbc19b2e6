"""Files that are written from the code. `scripts/regenerate` runs this module."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from fiefdom import rule_sets
from fiefdom.core.document import Document, Heading, Listing
from fiefdom.core.journal import Answer
from fiefdom.core.registry import find_rules
from fiefdom.lab.demo import demo_game
from fiefdom.reports import render
from fiefdom.reports.compose import chronicle
from fiefdom.reports.reference import order_reference
from fiefdom.web import configure
from tests import surface
from tests.catalogues import update

ROOT = Path(__file__).parent.parent


def playthrough(rules):
    """The demo as the referee sees it: each step's orders, answers and events, then the sheet."""
    game, blocks = demo_game(rules), []
    for revision in game.history[1:]:
        said = [f"{filed.seat}: {filed.text}" for filed in revision.orders]
        said += [f"{e.question}? {e.text}" for e in revision.journal if isinstance(e, Answer)]
        blocks += [Heading(f"Step {revision.step}"), Listing(said or ["(no orders)"])]
        blocks += chronicle(revision.events, "referee")
    blocks += rules.sheet(game.view("referee"), game.tables)
    return render(Document(f"A game of {rules.name}", blocks))


def generated_files(name):
    rules = find_rules(name)
    return {
        ROOT / "tests" / "playthroughs" / f"{name}.txt": playthrough(rules),
        ROOT / "docs" / f"{name}-orders.md": order_reference(rules),
    }


if __name__ == "__main__":
    for name in rule_sets():
        update(find_rules(name))
        for path, content in generated_files(name).items():
            path.write_text(content, "utf-8", newline="\n")
            print(f"Wrote {path.relative_to(ROOT)}")
    with TemporaryDirectory() as os.environ["FIEFDOM_HOME"]:
        configure()
        surface.record()
