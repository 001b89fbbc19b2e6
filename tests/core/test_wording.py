import shutil
from dataclasses import replace

import pytest

from fiefdom import Game, Refusal, report
from fiefdom.core.registry import find_rules
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH

CATALOGUE = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "{giver} gives {goods} to {taker}."
msgstr "{taker} erhält {goods} von {giver}."

msgid "{first} and {last}"
msgstr "{first} und {last}"

msgid "{n} ducat"
msgid_plural "{n} ducats"
msgstr[0] "{n} Dukat"
msgstr[1] "{n} Dukaten"
"""


def test_stored_events_are_worded_in_the_readers_language(tmp_path):
    crown = find_rules("crown")
    shutil.copy(crown.folder / "tables.toml", tmp_path)
    (tmp_path / "locale").mkdir()
    (tmp_path / "locale" / "de.po").write_text(CATALOGUE, "utf-8")
    game = Game.new(replace(crown, folder=tmp_path))
    game.edit({"treasuries.heath.ducats": 2000}, reason="x")
    game.file("heath", "give 1,500 ducats and Saltmouth to Maren\ngive 1 ducat to Corvin")
    game.resolve()
    assert "Maren erhält 1.500 Dukaten und Saltmouth von Heath." in report(game, lang="de")
    assert "Corvin erhält 1 Dukat von Heath." in report(game, lang="de")
    assert "Heath gives 1,500 ducats and Saltmouth to Maren." in report(game)
    with pytest.raises(Refusal, match="en, de"):
        report(game, lang="sw")


def test_braces_in_a_users_words_are_just_braces():
    assert ENGLISH(say("{who} speaks", who="{who.__class__}")) == "{who.__class__} speaks"
