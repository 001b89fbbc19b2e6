"""Pages and notices in Norwegian, for a rule set that has the language and one that has not."""

from collections import defaultdict
from html.parser import HTMLParser

import pytest
from django.test import override_settings
from django.urls import reverse

from fiefdom.core.registry import find_rules
from fiefdom.web.timekeeping import addresses
from tests import catalogues
from tests.web import clockwork
from tests.web.clockwork import DAY, FRIDAY, Timed, listening
from tests.web.host import Hosted

NORWEGIAN = {"accept-language": "nb-NO,nb;q=0.9,en;q=0.5"}
PLAYERS_PAGES = {
    "table": {"Dine ordrer", "Kvartal 2"},
    "orders": {"Legg til en ordre", "Agitere"},
    "realm": {"Riksarket", "Skattkammer"},
    "map": {"Tegnforklaring", "slette"},
    "report": {"Rapporter", "Terningene"},
    "rules": {"Regler", "Landritualer"},
}
REFEREES_PAGES = {
    "desk": {"Kjør steget", "Kvartal 2"},
    "desk_players": {"Plassene"},
    "desk_clock": {"Tidsplan", "Tidssone"},
    "desk_table": {"Vi kaster terningene selv"},
    "desk_log": {"Loggen"},
}


class Page(HTMLParser):
    """`texts` holds each run of text, under the language that the page claims for it."""

    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200
        self.texts, self._open = defaultdict(set), [("", None)]
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        if tag not in {"br", "hr", "img", "input", "link", "meta"}:
            self._open.append((tag, dict(attrs).get("lang", self._open[-1][1])))

    def handle_endtag(self, tag):
        if self._open[-1][0] == tag:
            self._open.pop()

    def handle_data(self, data):
        if text := " ".join(data.split()):
            self.texts[self._open[-1][1]].add(text)


@pytest.fixture(scope="module")
def english():
    """The messages that read otherwise in Norwegian."""
    folders = [find_rules("borgherre").folder, *(catalogues.PACKAGE / p for p in ("core", "web"))]
    found = [message for folder in folders for message in catalogues.read(folder / "locale/nb.po")]
    return {m.id for m in found if not m.context} - {m.string for m in found}


def switch(client, lang):
    assert client.post(reverse("language"), {"language": lang}).status_code == 302


@pytest.mark.parametrize("is_switched", [False, True], ids=["by the browser", "by the switch"])
def test_a_borgherre_game_is_norwegian_throughout(is_switched, english):
    hosted = Hosted("borgherre", seats=2, turns=1)
    seat = next(iter(hosted.game.seats))
    readers = [(hosted.player(seat), seat, PLAYERS_PAGES), (hosted.referee, None, REFEREES_PAGES)]
    for client, whose, pages in readers:
        if is_switched:
            switch(client, "nb")
        headers = {"accept-language": "en"} if is_switched else NORWEGIAN
        for page, expected in pages.items():
            texts = Page(client.get(hosted.url(page, whose), headers=headers)).texts
            assert expected <= texts["nb"], page
            assert texts["nb"] & english == set(), page
            assert texts["en"] == {"English"}, page


def test_the_switch_leads_back_to_english_whatever_the_browser_asks():
    hosted = Hosted("borgherre", seats=2)
    switch(hosted.referee, "en")
    texts = Page(hosted.referee.get(hosted.url("desk"), headers=NORWEGIAN)).texts
    assert {"Run the step", "Quarter 1"} <= texts["en"]
    assert texts["nb"] == {"Norsk"}


def test_an_eden_game_has_norwegian_controls_round_text_that_is_marked_as_english():
    hosted = Hosted("eden", seats=2)
    seat = next(iter(hosted.game.seats))
    player = hosted.player(seat)
    for page, control, game_text in [
        ("table", "Jeg er klar", find_rules("eden").wording("en")(find_rules("eden").turn_name(1))),
        ("orders", "Legg til en ordre", "Muster"),
        ("realm", "Skriv ut", f"The realm of {hosted.game.seats[seat]}"),
    ]:
        texts = Page(player.get(hosted.url(page, seat), headers=NORWEGIAN)).texts
        assert control in texts["nb"], page
        assert game_text in texts["en"] - texts["nb"], page


def test_each_notice_is_in_the_language_that_its_reader_last_chose(monkeypatch):
    with (
        listening(clockwork.Mail) as mail,
        override_settings(EMAIL_HOST="127.0.0.1", EMAIL_PORT=mail.port, EMAIL_USE_TLS=False),
    ):
        hosted = Timed(monkeypatch, "borgherre")
        player = hosted.player(hosted.one)
        for seat, name in ((hosted.one, "kari"), (hosted.other, "john")):
            addresses.set_contact(hosted.hall, seat, email=f"{name}@example.org", lang="en")
        switch(player, "nb")
        hosted.tick(FRIDAY - DAY)

    letters = {letter["To"].partition("@")[0]: letter for letter in mail.got}
    assert letters["john"]["Subject"] == "Test: Your orders for Quarter 1 are not in."
    assert letters["kari"]["Subject"] == "Test: Ordrene dine for Kvartal 1 er ikke levert."
    assert "Fristen er fredag 22. mars 2030" in letters["kari"].get_content()
    assert "For å stoppe disse meldingene" in letters["kari"].get_content()
