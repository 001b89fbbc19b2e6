"""Fifty players use a real host's pages and file orders at once. See docs/hosting.md.

Run it with `.venv/bin/python benchmarks/web.py`. It fails on any error and any lost order.
"""

import os
import re
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from gzip import decompress
from http import HTTPStatus
from random import Random
from secrets import token_hex
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from fiefdom import Game
from fiefdom.campaigns import open_store
from fiefdom.web import configure

ROUNDS = 3


class Player:
    """A browser's requests, without the static files that it would have cached."""

    def __init__(self, origin, invitation, friend):
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self._friend, self._etags, self.filed = friend, {}, []
        link = origin + urlsplit(invitation).path
        _, page = self._fetch(link)
        self._seat, _ = self._fetch(link, _hidden_in(page))

    def _fetch(self, address, form=None):
        """Any status but success or "not modified" raises."""
        headers = {"Accept-Encoding": "gzip", "If-None-Match": self._etags.get(address, "")}
        request = Request(address, form and urlencode(form).encode(), headers)
        try:
            response = self._browser.open(request, timeout=120)
        except HTTPError as error:
            if error.code != HTTPStatus.NOT_MODIFIED:
                raise
            response = error
        with response:
            body, self._etags[address] = response.read(), response.headers.get("ETag", "")
            is_packed = response.headers["Content-Encoding"] == "gzip"
            return response.url, (decompress(body) if is_packed else body).decode()

    def play(self, think):
        """Gives the seconds that each request took."""
        chance, timings = Random(self._friend), []

        def visit(name, path, form=None, *, pause=True):
            time.sleep(chance.uniform(0, 2 * think) * pause)
            began = time.perf_counter()
            _, page = self._fetch(self._seat + path, form)
            timings.append((name, time.perf_counter() - began))
            return page

        for _ in range(ROUNDS):
            order = f"give {len(self.filed) + 1} rp to {self._friend}"
            visit("Today", "")
            visit("Realm", "realm")
            visit("Map", "map")
            visit("Map, drawing", "map/drawing", pause=False)
            form = _hidden_in(visit("Orders", "orders")) | {"text": order}
            visit("Checking", "orders/check", form)
            visit("Filing", "orders", form | {"do": "save"})
            self.filed.append(order)
            visit("Reports", "report")
        return timings


def _hidden_in(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page))


@contextmanager
def host():
    command = [sys.executable, "-m", "fiefdom", "serve", "--port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            greetings = (re.match(r"Fiefdom is at (\S+)/ ", line) for line in server.stdout)
            yield next(filter(None, greetings))[1]
        finally:
            server.terminate()


def crowd(players, think):
    began, seconds = time.perf_counter(), defaultdict(list)
    with ThreadPoolExecutor(len(players)) as pool:
        for timings in pool.map(lambda player: player.play(think), players):
            for name, taken in timings:
                seconds[name].append(taken)
    seconds["All"] = every = [taken for each in seconds.values() for taken in each]
    rate = len(every) / (time.perf_counter() - began)
    print(f"\nThink time {think:g} s: {len(every)} requests, {rate:.0f} a second, no error")
    print(f"{'ms':14}{'median':>8}{'95th':>8}")
    for name, taken in seconds.items():
        print(f"{name:14}{median(taken) * 1000:8.0f}{quantiles(taken, n=20)[-1] * 1000:8.0f}")


def run(seats, think):
    configure()
    store, name = open_store(), f"Benchmark {token_hex(3)}"
    from fiefdom.web import acts
    from fiefdom.web.models import Hall

    game = Game.new("eden", seats=seats, seed=1)
    game.play(2)
    store.create(name, game)
    hall, names = Hall.named(name), list(game.seats.values())
    try:
        with host() as origin:
            players = {
                seat: Player(origin, acts.invite(hall, seat), names[at - 1])
                for at, seat in enumerate(game.seats)
            }
            crowd(players.values(), think)
            crowd(players.values(), 0)
        stored = defaultdict(list)
        for filed in store.load(name).pending:
            stored[filed.seat].append(filed.text.lower())
        for seat, player in players.items():
            if stored[seat] != [order.lower() for order in player.filed]:
                sys.exit(f"{seat} filed {player.filed}, but the store has {stored[seat]}.")
        print(f"\nAll {sum(map(len, stored.values()))} orders are in the store, once and in order.")
    finally:
        hall.campaign.delete()


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=50)
    parser.add_argument("--think", type=float, default=5, help="mean seconds between clicks")
    asked = parser.parse_args()
    with TemporaryDirectory() as home:
        kept = ("FIEFDOM_DATABASE_URL",)
        for variable in [v for v in os.environ if v.startswith("FIEFDOM_") and v not in kept]:
            del os.environ[variable]
        os.environ["FIEFDOM_HOME"] = home
        run(asked.players, asked.think)
