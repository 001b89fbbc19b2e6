"""A hosted game whose time the test sets, and a Discord and a mail server on loopback."""

import json
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Barrier, Thread

from django.db import connection

from fiefdom.web import acts
from fiefdom.web.timekeeping import clock, operations
from fiefdom.web.timekeeping.plan import Plan
from tests.web.host import Hosted

MONDAY = datetime(2030, 3, 18, 12, tzinfo=UTC)
FRIDAY = datetime(2030, 3, 22, 19, tzinfo=UTC)
"""20:00 in Oslo, nine days before summer time."""
HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
VENTURE = 'attempt "Train griffin knights"'
"""In crown, it asks the referee a question."""


class Timed(Hosted):
    """With a deadline each Friday at 20:00 in Oslo. It is Monday."""

    def __init__(self, monkeypatch, rules="crown", name="Test", **plan):
        self.now = MONDAY
        monkeypatch.setattr("django.utils.timezone.now", lambda: self.now)
        super().__init__(rules, name=name, seats=2)
        weekly = {"zone": "Europe/Oslo", "day": date(2030, 3, 22), "at": time(20), "every": 7}
        operations.set_plan(self.hall, Plan(**weekly | plan), against=None)
        self.other, self.one = list(self.game.seats)[:2]

    def tick(self, now):
        self.now = now
        return clock.tick(now)

    def outlook(self, seat="referee"):
        return operations.outlook(self.hall, seat)

    @property
    def due(self):
        return self.outlook().due

    @property
    def steps(self):
        return self.game.head.step

    def file(self, seat, post):
        assert not acts.file(self.hall, seat, post, against=None, lang="en").problems

    def all_ready(self):
        for seat in self.game.seats:
            acts.call_ready(self.hall, seat, is_ready=True, seen=None)

    def ask_a_player(self):
        """In crown: the year is ordered to pass, and a vassal will be asked for his tribute."""
        with self.store.changing(self.name) as game:
            vassal = {f"players.{self.one}.rank": "noble", "kingdoms.aldermark.share": "1/2"}
            land = {f"provinces.heartland.parcels.{seat}": 4 for seat in game.seats}
            game.edit(vassal | land, reason="Tribute is owed")
        self.file("referee", "waive calls on events\npass year")


def together(work, workers=4):
    gate = Barrier(workers)

    def worker():
        gate.wait()
        try:
            work()
        finally:
            connection.close()

    threads = [Thread(target=worker) for _ in range(workers)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


@contextmanager
def listening(handler):
    """`got` is what it has taken. `replies` are for the next requests, which then fail or wait."""
    with ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        server.got, server.replies, server.port = [], [], server.server_address[1]
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


class Discord(BaseHTTPRequestHandler):
    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.got.append({"path": self.path, **message})
        status, headers, body = self.server.replies.pop(0) if self.server.replies else (200, {}, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


class Mail(StreamRequestHandler):
    def handle(self):
        self._say("220 ready")
        for line in self.rfile:
            verb = line[:4].upper()
            if verb == b"DATA":
                self._say("354 go on")
                letter = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.got.append(message_from_bytes(letter, policy=policy.default))
            if verb == b"RCPT" and self.server.replies:
                self._say(self.server.replies.pop(0))
            else:
                self._say("221 bye" if verb == b"QUIT" else "250 ok")

    def _say(self, line):
        self.wfile.write(f"{line}\r\n".encode())
