"""The desk's sheets, and a campaign from them."""

import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from fiefdom.campaigns import open_store
from tests.web.host import Hosted, signed_in, text_of

RICHER = "Player\tDucats\nOchita\t77"


def confirmation(preview):
    hidden = re.findall(r'name="(revision|edits|pasted)" value="([^"]*)"', preview.text)
    return {name: unescape(value) for name, value in hidden} | {"reason": "A legacy"}


@pytest.mark.parametrize("rules", ["crown", "borgherre", "eden"])
def test_a_download_uploaded_again_changes_nothing(rules):
    host = Hosted(rules)
    book = host.referee.get(host.url("desk_sheets_workbook")).content
    files = {"files": SimpleUploadedFile("Test.xlsx", book)}
    assert "change nothing" in text_of(host.referee.post(host.url("desk_sheets"), files))
    units = host.referee.get(host.url("desk_sheets_csv"), {"sheet": "Units"})
    assert units.text.count("\n") == len(host.game.state.units) + 1


def test_pasted_cells_are_previewed_and_confirmed_once():
    host = Hosted()
    page = host.url("desk_sheets")
    preview = host.referee.post(page, {"pasted": RICHER})
    assert "Ducats: from 0 to 77" in text_of(preview)
    assert host.game.state.treasuries["ochita"].ducats == 0
    assert host.referee.post(page, confirmation(preview)).status_code == 303
    assert host.game.state.treasuries["ochita"].ducats == 77
    stale = host.referee.post(page, confirmation(preview))
    assert (stale.status_code, RICHER in stale.text, "A legacy" in stale.text) == (409, True, True)
    assert host.player("ochita").get(host.url("desk_sheets_workbook")).status_code == 403


def test_a_campaign_begins_from_uploaded_sheets():
    def attempt(players):
        texts = {"players.csv": players, "provinces.csv": b"Name\nHill"}
        files = [SimpleUploadedFile(name, text) for name, text in texts.items()]
        form = {"name": "Mine", "rules": "crown", "files": files}
        return signed_in("ref").post(reverse("new_game_from_sheets"), form)

    assert 'players.csv, row 2, column "Ducats"' in text_of(attempt(b"Name,Ducats\nAda,many"))
    assert attempt(b"Name,Ducats\nAda,3").status_code == 303
    assert open_store().load("Mine").seats == {"ada": "Ada"}
