"""Work in a running host: checking a post, and an old campaign beside a young one."""

import re
from random import Random
from statistics import median
from time import perf_counter, process_time
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from benchmarks.measuring import Row
from benchmarks.seasons import post_for
from benchmarks.web import host
from fiefdom import Game
from fiefdom.campaigns import open_store

OLD = 200
REPEATS = 15


class Visitor:
    """The first seat of a stored game, in a browser."""

    def __init__(self, origin, name):
        from fiefdom.web import acts
        from fiefdom.web.models import Hall

        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        seat = next(iter(open_store().load(name).seats))
        self._address = origin + urlsplit(acts.invite(Hall.named(name), seat)).path
        with self._open("", self.form_on("")) as welcome:
            self._address = welcome.url

    def _open(self, path, form=None):
        return self._browser.open(self._address + path, form and urlencode(form).encode())

    def form_on(self, path):
        with self._open(path) as page:
            return dict(
                re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.read().decode())
            )

    def seconds_for(self, path, form=None):
        began = perf_counter()
        with self._open(path, form) as page:
            page.read()
        return perf_counter() - began


def checking():
    game = Game.new("eden", seats=50, size=2_000, units=40, seed=1)
    seat = next(iter(game.seats))
    open_store().create("Checking", game)
    # A player checks a post after changing it, so no two are alike.
    posts = ["\n".join(post_for(game.state, seat, Random(n))[:30]) for n in range(2 * REPEATS)]
    assert len(game.check(seat, posts[0]).accepted) == 30
    with host() as origin:
        visitor = Visitor(origin, "Checking")
        form = visitor.form_on("orders")
        taken = median(visitor.seconds_for("orders/check", form | {"text": p}) for p in posts)
    work = "Checking a 30-line post in the running server"
    yield Row(work, f"{taken * 1000:.0f} ms", "20 ms", taken <= 0.020)


def long_campaign():
    """The young campaign is the old one's last season alone, so that the worlds are equal."""
    old, store = Game.new("eden", seats=2, size=40, seed=1), open_store()
    old.play(OLD - 1)
    for seat in old.seats:
        old.file(seat, old.suggest(seat))
    recent = {step: filings for step, filings in old.filings.items() if step >= old.head.step}
    store.create("Old", old)
    store.create("Young", Game(old.rules, old.history[-2:], old.secrets, recent))

    def changing(name, change):
        began = process_time()
        with store.changing(name) as game:
            change(game)
        return process_time() - began

    seconds = {
        (work, name): [] for work in ("resolve", "undo", "page") for name in ("Old", "Young")
    }
    with host() as origin:
        visitors = {name: Visitor(origin, name) for name in ("Old", "Young")}
        for _ in range(REPEATS):
            for name, visitor in visitors.items():
                seconds["page", name].append(visitor.seconds_for(""))
                seconds["resolve", name].append(changing(name, lambda g: g.resolve(defaults=True)))
                seconds["undo", name].append(changing(name, Game.undo))
    for work, shown in (("resolve", "resolve"), ("undo", "undo"), ("page", "open a page")):
        late, early = median(seconds[work, "Old"]), median(seconds[work, "Young"])
        measured = f"{late / early:.2f}x ({late * 1000:.1f} against {early * 1000:.1f} ms)"
        yield Row(f"Turn {OLD} against turn 2: {shown}", measured, "1.2x", late / early <= 1.2)
