"""Making, copying and handing over campaigns."""

import gzip
import re
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from fiefdom import reports
from fiefdom.campaigns.store import Store
from fiefdom.core.refusal import Refusal
from fiefdom.web.desk import powers
from fiefdom.web.desk.moves import Resolve, TakeDefaults
from fiefdom.web.models import Hall, Key
from tests.web.host import Hosted, signed_in, stranger, text_of
from tests.web.paper import Paper

LINK = r'value="(http[^"]*/join/[^"]*)"'


def press(hosted, page, button, typed=None, **place):
    return Paper.at(hosted.referee, hosted.url(page, **place), button).send(typed)


def test_a_new_campaign_is_its_makers():
    referee = signed_in("ref")
    form = Paper.at(referee, "/games/new", "Make the campaign")
    typed = {"Name of the campaign": "Nordland", "Rule set": "Borgherre", "Seats": 3}
    assert referee.get(form.send(typed).url).status_code == 200
    assert len(Store().load("Nordland").seats) == 3
    assert [user.username for user in Hall.named("Nordland").referees.all()] == ["ref"]
    assert "already" in text_of(form.send())


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"Seats": 5000}, "1,000 seats"),
        ({"Provinces": "many"}, "whole number"),
        ({"Set-up file": SimpleUploadedFile("a.toml", b"= nonsense")}, "not valid TOML"),
        ({"House-rules file": SimpleUploadedFile("a.toml", b"dragons = 3")}, "dragons"),
    ],
)
def test_a_refused_campaign_keeps_what_was_typed(typed, told):
    form = Paper.at(signed_in("ref"), "/games/new", "Make the campaign")
    refused = form.send({"Name of the campaign": "Nordland", **typed})
    assert refused.status_code == 400
    assert told in text_of(refused)
    assert 'value="Nordland"' in refused.text
    assert not Hall.objects.exists()


def test_an_export_has_a_safe_name_and_imports_whole():
    hosted = Hosted(name='../Sø"r; <b>', turns=1)
    saved = hosted.referee.get(hosted.url("desk_keeping_export"))
    assert saved["Content-Disposition"] == "attachment; filename*=utf-8''S%C3%B8-r-b.fiefdom"
    form = Paper.at(signed_in("heir"), "/games/import", "Import")
    for content, status in ((saved.content[:99], 400), (saved.content, 303)):
        typed = {"Name of the campaign": "Again", "Archive": SimpleUploadedFile("a", content)}
        assert form.send(typed).status_code == status
    assert powers.export(Hall.named("Again")) == saved.content


def test_a_sandbox_has_the_position_and_orders_but_never_the_real_dice():
    hosted = Hosted(turns=1)
    hosted.store.file(hosted.name, "heath", 'attempt "Train griffins" spending 2')
    before = hosted.game
    powers.play(hosted.hall, Resolve(), against=None)
    assert hosted.game.waiting
    real = powers.export(hosted.hall)

    desk = press(hosted, "desk_keeping", "Copy as a sandbox").url
    assert "This is a sandbox" in text_of(hosted.referee.get(desk))
    sandbox = Hall.named("Test sandbox")
    copy = Store().load(sandbox.name)
    assert (copy.state, copy.pending) == (before.state, before.pending)
    for move in (Resolve(), TakeDefaults()):
        powers.play(sandbox, move, against=None)
    powers.reveal(sandbox, against=None)
    assert Store().export(sandbox.name).open().verify() == []
    assert hosted.referee.get(desk + "log").status_code == 200
    assert before.secrets[0].value.encode() not in gzip.decompress(powers.export(sandbox))
    with pytest.raises(Refusal, match="no players"):
        powers.invite(sandbox, "heath")

    Paper.at(hosted.referee, desk + "keeping", "Throw it away for good").send()
    assert list(Hall.objects.all()) == [hosted.hall]
    assert hosted.referee.post(hosted.url("desk_keeping"), {"do": "discard"}).status_code == 400
    assert powers.export(hosted.hall) == real


def test_the_game_is_verified_and_its_secret_shown_only_once_revealed():
    hosted = Hosted(turns=1)
    secret = hosted.game.secrets[0].value
    verified = text_of(press(hosted, "desk_keeping", "Verify"))
    assert "All agrees" in verified
    assert secret not in verified
    press(hosted, "desk_keeping", "Reveal the secret")
    assert secret in hosted.referee.get(hosted.url("desk_keeping")).text


def test_all_are_invited_at_once_and_nobody_who_came_in_is_shut_out():
    hosted, player = Hosted(), stranger()
    powers.name_player(hosted.hall, "maren", "Kari", "kari@example.org")
    form = Paper.at(hosted.referee, hosted.url("desk_players"), "Invite all 6 players")
    links = re.findall(LINK, form.send().text)
    home = player.post(links[0]).url
    listed = hosted.referee.get(hosted.url("desk_players")).text
    assert (listed.count("Has come in"), listed.count("Link not used yet")) == (1, 5)
    assert "fief-" not in listed

    assert len(re.findall(LINK, form.send().text)) == 5
    assert player.get(home).status_code == 200
    assert hosted.hall.chair("maren").email == "kari@example.org"


def test_a_seat_that_changes_hands_is_closed_to_its_old_holder():
    hosted = Hosted()
    old, token = hosted.player("maren"), Key.cut("api", hosted.hall, "maren")
    powers.name_player(hosted.hall, "maren", "Kari", "kari@example.org")
    page, home = {"chair": "maren"}, hosted.url("table", "maren")
    typed = {"The new player's name": "Ola", "The new player's e-mail": "not an address"}
    refused = press(hosted, "desk_players_seat", "Hand the seat over", typed, **page)
    assert (refused.status_code, old.get(home).status_code) == (400, 200)

    handed = Paper(hosted.referee, refused, "Hand the seat over")
    (link,) = re.findall(LINK, handed.send({"The new player's e-mail": ""}).text)
    assert (old.get(home).status_code, Key.fitting(token, "api")) == (403, None)
    assert (hosted.hall.chair("maren").player, hosted.hall.chair("maren").email) == ("Ola", "")
    assert stranger().post(link).url == home

    press(hosted, "desk_players_seat", "Hand the seat to the steward", **page)
    assert hosted.hall.seats_of_the_steward() == {"maren": None}
    chosen = {"Temperament": "Warlord: arms, and attacks"}
    press(hosted, "desk_players_seat", "Change the temperament", chosen, **page)
    assert hosted.hall.seats_of_the_steward() == {"maren": "warlord"}
    press(hosted, "desk_players_seat", "Take the seat back from the steward", **page)
    press(hosted, "desk_players_seat", "Revoke", **page)
    assert (hosted.hall.seats_of_the_steward(), stranger().post(link).status_code) == ({}, 404)


def test_co_referees_come_and_go_but_one_always_stays():
    hosted, second = Hosted(), signed_in("second")
    (link,) = re.findall(LINK, press(hosted, "desk_players", "Add a co-referee").text)
    second.post(link)
    assert second.get(hosted.url("desk")).status_code == 200
    spare = powers.enrol_referee(hosted.hall, User.objects.get(username="second"))

    press(hosted, "desk_players", "Remove second")
    assert (second.get(hosted.url("desk")).status_code, second.post(spare).status_code) == (
        403,
        404,
    )
    assert hosted.referee.post(hosted.url("desk_players"), {"remove": "ref"}).status_code == 400


def test_spectators_are_let_in_and_shut_out():
    hosted = Hosted()
    for button, status in (("Let spectators in", 200), ("Shut spectators out", 403)):
        press(hosted, "desk_players", button)
        assert stranger().get(hosted.url("table", "public")).status_code == status


def post_for(hosted, asked):
    page = hosted.referee.get(hosted.url("desk_posts"), asked).text
    return unescape(re.search("<textarea[^>]*>([^<]*)", page)[1])


def test_posts_are_the_reports_of_the_command_line():
    hosted = Hosted("borgherre", turns=1)
    asked = {"reader": "sølve", "format": "bbcode", "lang": "nb", "part": "latest"}
    wanted = reports.report(hosted.game, "sølve", latest=True, format="bbcode", lang="nb")
    assert post_for(hosted, asked) == wanted
    packed = ZipFile(BytesIO(hosted.referee.get(hosted.url("desk_posts_all"), asked).content))
    assert len(packed.namelist()) == 5
    assert packed.read("02-Sølve.txt").decode() == wanted
    assert hosted.referee.get(hosted.url("desk_posts"), {"format": "runes"}).status_code == 400


def test_the_newspaper_can_be_copied():
    hosted = Hosted("eden", seats=2, turns=1)
    post = post_for(hosted, {"part": "newspaper", "format": "markdown"})
    game = hosted.game
    edition = game.rules.newspaper(game.view(), game.tables)
    assert post == reports.render(edition, "markdown")
