"""A hosted game in which one seat keeps secrets, and all that was shown to each side of it."""

import codecs
import re
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple
from unittest.mock import patch

from django.test import override_settings

from fiefdom.core.audience import REFEREE
from fiefdom.web.models import Key, Tally
from fiefdom.web.timekeeping import clock, operations
from fiefdom.web.timekeeping.plan import Plan
from tests.web.bots import Bot
from tests.web.clockwork import Discord, Mail, listening
from tests.web.host import Hosted, stranger

_MARKED = re.compile("«(.*?)»")
_START = datetime(2030, 3, 18, 12, tzinfo=UTC)


class Person(NamedTuple):
    """`client` holds both the cookies and the token."""

    seat: str
    client: object


def decoy(value):
    """What the twin game has in the place of a planted value."""
    if value.isdigit():
        return str(int(value) + int(value) // 7)
    return codecs.encode(value, "rot13")


@contextmanager
def laid(plot, look, *, is_twin):
    """With a mail server and a Discord of its own, on loopback. The game is deleted afterwards."""
    with listening(Mail) as mail, listening(Discord) as channel:
        origin = f"http://127.0.0.1:{channel.port}"
        post = {"EMAIL_HOST": "127.0.0.1", "EMAIL_PORT": mail.port, "EMAIL_USE_TLS": False}
        table = Table(plot, look, is_twin, mail.got, channel.got)
        with (
            override_settings(WEBHOOK_ORIGINS=[origin], **post),
            patch("django.utils.timezone.now", lambda: table.now),
        ):
            table.open(origin)
            yield table
            table.host.hall.campaign.delete()


class Table:
    """What a plot marks «so» is planted or, in the twin game, replaced by a decoy.

    `handed` is what came back to the owner and the referee as they played.
    """

    def __init__(self, plot, look, is_twin, letters, messages):
        self.plot, self._look, self.is_twin = plot, look, is_twin
        self.letters, self.messages = letters, messages
        self.now, self.planted, self.handed = _START, set(), []

    def open(self, discord):
        plot = self.plot
        setup = plot.setup and self.marked(plot.setup)
        self.host = host = Hosted(plot.rules, name="Vale", setup=setup, house=plot.house)
        self.root = f"/api/games/{host.hall.pk}"
        self.planted.add(host.game.secrets[-1].value)
        self.people = {REFEREE: self._bearing(REFEREE, host.referee, Bot.of_referee().token)}
        self.call(REFEREE, "", "patch", is_public=True)
        for seat in (plot.owner, plot.rival):
            self.people[seat] = self._seated(seat)
        Key.objects.update(made=self.now)
        self.people["public"] = Person("public", stranger())
        self.send(REFEREE, "desk_clock_channel", webhook=f"{discord}/api/webhooks/1/«Hushmantle»")
        self.send(REFEREE, "notices", email="«Gavelworth»@example.org")
        self.send(plot.owner, "notices", email="«Inkberrow»@example.org")
        self.send(plot.rival, "notices", email="rival@example.org")
        self.call(REFEREE, f"/players/{plot.owner}", "patch", player="«Pennywhistle»")
        weekly = Plan(zone="UTC", day=date(2030, 3, 19), at=time(6), every=7)
        operations.set_plan(host.hall, weekly, against=None)

    def _seated(self, seat):
        link = self.call(REFEREE, f"/players/{seat}/invitation")["link"]
        client = stranger()
        client.post(link)
        page = client.post(self.host.url("bots", seat), {"make": "yes"}).text
        token = next(each for each in re.findall(r"[\w-]{30,}", page) if Key.fitting(each, "api"))
        if seat == self.plot.owner:
            self.planted |= {token, link.rpartition("/")[2]}
            self.handed.append(page)
        return self._bearing(seat, client, token)

    def _bearing(self, seat, client, token):
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return Person(seat, client)

    def marked(self, text):
        self.planted.update(_MARKED.findall(text))
        return _MARKED.sub(lambda found: decoy(found[1]) if self.is_twin else found[1], text)

    def call(self, seat, address, method="post", /, **body):
        """The referee acts for the seats that nobody has taken."""
        Tally.objects.all().delete()
        body = {k: self.marked(v) if isinstance(v, str) else v for k, v in body.items()}
        send = getattr(self.people.get(seat, self.people[REFEREE]).client, method)
        response = send(self.root + address, body, content_type="application/json")
        assert response.status_code < 300, (address, body, response.text)
        if seat in (REFEREE, self.plot.owner):
            self.handed.append(response.text)
        return response.json()

    def send(self, seat, page, **form):
        address = self.host.url(page, None if page.startswith("desk") else seat)
        form = {field: self.marked(text) for field, text in form.items()}
        assert self.people[seat].client.post(address, form).status_code == 303, address

    # What a plot does

    def file(self, seat, post, *, append=False):
        receipt = self.call(seat, f"/as/{seat}/orders", post=post, append=append)
        assert not receipt["problems"], receipt["problems"]

    def draft(self, post):
        """Checked and forecast, but never saved."""
        owner = self.plot.owner
        self.call(owner, f"/as/{owner}/check", post=post)
        self.call(owner, f"/as/{owner}/forecast", post=post, runs=2)

    def edit(self, changes, reason):
        changes = {self.marked(path): self.marked(value) for path, value in changes.items()}
        self.call(REFEREE, "/edit", changes=changes, reason=reason)

    def preview(self, changes, reason):
        """Never published."""
        change = {"type": "change", "changes": changes, "reason": self.marked(reason)}
        shown = self.call(REFEREE, "/preview", moves=[change, {"type": "resolve"}])
        assert shown["made"] == 2, shown["obstacle"]

    def run(self, *, until=None):
        self.call(REFEREE, "/resolve")
        self.finish_step(until=until)

    def finish_step(self, *, until=None):
        """Takes the defaults to the end of the step, or up to a question on the topic `until`."""
        while questions := self.host.game.questions:
            if any(question.topic == until for question in questions):
                return
            self.answer(questions[0].topic, questions[0].default)
        assert until is None, f"nobody was asked about {until}"

    def finish_turn(self):
        turn = self.host.game.turn
        self.finish_step()
        while self.host.game.turn == turn:
            self.run()

    def answer(self, topic, text):
        asked = next(each for each in self.host.game.questions if each.topic == topic)
        self.call(asked.seat, f"/as/{asked.seat}/answer", question=asked.id, answer=text)

    def undo(self):
        self.call(REFEREE, "/undo")

    def look(self, moment):
        """The notices go out, and everybody reads all that they can."""
        self.now += timedelta(minutes=5)
        clock.tick(self.now)
        game = self.host.game
        for account, balance in game.rules.balances(game.state).items():
            if account.partition(".")[0] == self.plot.owner and balance >= 100_000:
                self.planted.add(str(balance))
        self._look(self, moment)
