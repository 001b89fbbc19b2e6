"""Two users act on one game at once, each by command, page or API."""

import os
import time
from collections import Counter
from html import unescape
from itertools import count, product
from pathlib import Path
from random import Random

from fiefdom.campaigns import open_store
from trials.crashes.children import Child, Outcome, command
from trials.crashes.stores import scratch_stores

EARLIER, ORDER = 'proclaim "In good time"', 'proclaim "At the last moment"'
PAIRS = [("resolve", "resolve"), ("resolve", "file"), ("resolve", "edit"), ("undo", "file")]
_TOLD = ("has moved on", "moved on as these orders came in", "changed since you looked")
_numbers = count()


def new_game():
    """Of crown: one step old, with an order filed, and followed by the clock."""
    from fiefdom.web.timekeeping import operations
    from tests.web.host import Hosted

    hosted = Hosted(name=f"Race {next(_numbers)}")
    with hosted.store.changing(hosted.name) as game:
        game.resolve()
        game.file("heath", EARLIER)
    operations.resume(hosted.hall)
    return hosted


# Each method of a way looks at the game as its user would, and gives the act that is to follow.


class Commands:
    def __init__(self, hosted):
        self._name = hosted.name

    def resolve(self):
        return command("resolve", self._name)

    def undo(self):
        return command("undo", self._name)

    def edit(self):
        return command("edit", self._name, "players.maren.favour=2", "--reason=A ruling")

    def file(self):
        post = Path(os.environ["FIEFDOM_HOME"], "post.txt")
        post.parent.mkdir(exist_ok=True)
        post.write_text(ORDER)
        return command("orders", self._name, "maren", post)


def _outcome(response):
    return Outcome(
        0 if response.status_code < 400 else response.status_code, unescape(response.text)
    )


class Pages:
    def __init__(self, hosted):
        self._hosted = hosted

    def _send(self, page, **typed):
        hosted = self._hosted
        sent = {"revision": hosted.store.revision(hosted.name), **typed}
        return lambda: _outcome(hosted.referee.post(hosted.url(page), sent))

    def resolve(self):
        return self._send("desk", move="step")

    def undo(self):
        return self._send("desk_undo")

    def edit(self):
        from tests.web.paper import Paper

        address = self._hosted.url("desk_edit") + "?at=players&at=maren"
        form = Paper.at(self._hosted.referee, address, "Save the change")
        return lambda: _outcome(form.send({"Favour": 2, "Reason": "A ruling"}))

    def file(self):
        from tests.web.test_order_forms import Fields

        maren, address = self._hosted.player("maren"), self._hosted.url("orders", "maren")
        sent = dict(Fields(maren.get(address).text).sent.lists()) | {"do": "save", "text": ORDER}
        return lambda: _outcome(maren.post(address, sent))


class Api:
    """It says what it saw."""

    def __init__(self, hosted):
        from tests.web.bots import Bot

        self._bot = Bot.of_referee().at(f"games/{hosted.hall.pk}")

    def _seen(self, address):
        field, where = ("stamp", address) if address.endswith("orders") else ("revision", "")
        return {field: self._bot.get(where)[field]}

    def _send(self, address, **body):
        body |= self._seen(address)
        return lambda: _outcome(self._bot.send("post", address, body))

    def resolve(self):
        return self._send("resolve")

    def undo(self):
        return self._send("undo")

    def edit(self):
        return self._send("edit", changes={"players.maren.favour": "2"}, reason="A ruling")

    def file(self):
        return self._send("as/maren/orders", post=ORDER)


class BlindApi(Api):
    """It names no revision or stamp."""

    def _seen(self, address):
        return {}


WAYS = [Commands, Pages, Api, BlindApi]


def judge(hosted, acts, outcomes):
    """What is wrong, if the first of `acts` moves the game."""
    done = [act for act, outcome in zip(acts, outcomes, strict=True) if outcome.status == 0]
    for status, said in outcomes:
        if status and not (status in (1, 409) and any(words in said for words in _TOLD)):
            yield f"no clear answer: {status}, {said[:300]}"
    moves = [act for act in done if act != "file"]
    archive = hosted.store.export(hosted.name)
    game, written = archive.open(), [line.kind for line in archive.log[3:] if line.kind != "filing"]
    if len(moves) != 1 or written != [moves[0].replace("resolve", "step")]:
        yield f"{done} got through, and the log has {written}"
    filed = [
        (f.step, each.text) for step in game.filings.values() for f in step for each in f.orders
    ]
    if filed != [(2, EARLIER), *[(2, ORDER)] * ("file" in done)]:
        yield f"{done} got through, and the filings are {filed}"
    if "resolve" in done and [(2, each.text) for each in game.head.orders] != filed:
        yield "the step did not take the orders that were acknowledged"
    if game.verify():
        yield "verify fails"


def _at_once(works, chance):
    """Each in a process of its own. All have begun before any gets to the database."""
    (arrivals, arrive), (start, let_go) = os.pipe(), os.pipe()

    def held_back(delay):
        statements = count()

        def watcher(_):
            if not next(statements):
                os.write(arrive, b"!")
                os.read(start, 1)
                time.sleep(delay)

        return watcher

    children = [Child(work, held_back(chance.uniform(0, 0.1))) for work in works]
    for _ in children:
        os.read(arrivals, 1)
    os.write(let_go, b"!" * len(children))
    outcomes = [child.outcome() for child in children]
    for end in (arrivals, arrive, start, let_go):
        os.close(end)
    return outcomes


def race(acts, ways, chance):
    hosted = new_game()
    works = [getattr(way(hosted), act)() for way, act in zip(ways, acts, strict=True)]
    outcomes = _at_once(works, chance)
    who = " and ".join(f"{act} by {way.__name__}" for way, act in zip(ways, acts, strict=True))
    return outcomes, [f"{who}: {fault}" for fault in judge(hosted, acts, outcomes)]


def run():
    chance = Random(1)
    with scratch_stores() as stores:
        for store in stores:
            store.reset()
            open_store()
            refused, faults = Counter(), []
            for acts, ways in product(PAIRS, product(WAYS, repeat=2)):
                outcomes, found = race(acts, ways, chance)
                refused[next((n for n, each in enumerate(outcomes) if each.status), None)] += 1
                faults += found
            told = (
                f"{refused.total()} races of two processes on {store.name}: the first lost "
                f"{refused[0]}, the second {refused[1]}, and {refused[None]} had no loser"
            )
            yield told, faults
