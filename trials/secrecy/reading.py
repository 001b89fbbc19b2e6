"""Everything that one person can get from the host, by the URL table and the API's schema."""

import gzip
import re
from hashlib import sha256
from itertools import count, product
from random import Random
from unittest.mock import patch

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import tag_of
from fiefdom.lab.random_play import invented
from fiefdom.reports import FORMATS
from fiefdom.web.forecasts import bounds
from fiefdom.web.models import Key, Tally
from tests.web.test_safety import routes

_REPORTS = [
    *(("whole", format) for format in reversed(FORMATS)),
    *((part, "json") for part in ("latest", "sheet", "newspaper")),
]
_SLOW = ("map_png", "rules", "api_rules_in_force")
_BY_TURN = ("map_drawing", "map", "map_svg", "map_text", "report", "newspaper")
_CSRF = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')
_BY_CHANCE = ("Expires", "Content-Length")
"""One goes by the real clock, and the other by the game's number and gzip's random padding."""


def probes(table):
    """Orders of every kind that name what the owner can name, and then what the rival can."""
    game, plot, chance = table.host.game, table.plot, Random(0)
    scribes = [game.rules.scribe(game.view(seat)) for seat in (plot.owner, plot.rival)]
    kinds = [kind for kind in game.rules.orders if not kind.for_referee]
    lines = [
        scribe.write(order)
        for scribe, kind in product(scribes, kinds)
        for order in invented(scribe, kind, chance, tries=1)
    ]
    words = sorted(value for value in table.planted if value.isalpha())
    lines += [form.format(word) for form, word in product(plot.naming, words)]
    return [*plot.probes, *lines], words


def misspelt(text, words):
    """Near enough for a "did you mean", and not found by the search when it is quoted back."""
    for word in words:
        text = re.sub(word, word[:4] + word[5:], text, flags=re.IGNORECASE)
    return text


class Reader:
    """`found` has each response, whole, by what was asked. `echoes` are those that were sent a
    planted value, and may quote it."""

    def __init__(self, table, seat, moment, *, is_thorough=False):
        self.table, self.seat, self.moment, self.is_thorough = table, seat, moment, is_thorough
        self.client, self.game = table.people[seat].client, table.host.game
        self.api = f"{table.root}/as/{seat}"
        self.found, self.echoes = {}, set()
        self._digests = list(Key.objects.filter(seat=seat).values_list("digest", flat=True))

    def browse(self):
        """Every address of its own and, if thorough, the owner's and the referee's too."""
        plot, game = self.table.plot, self.table.host.hall.pk
        seats = [self.seat, *([plot.owner, REFEREE] if self.is_thorough else [])]
        for route in routes(game, seats, other=plot.owner):
            if self.is_thorough or (
                f"/as/{self.seat}" in route.address and route.name not in _SLOW
            ):
                self.ask(route.address)

    def leaf(self):
        """Each turn's pages, and its reports in each format and language, and their parts."""
        languages, some = self.game.rules.languages, None if self.is_thorough else 1
        for lang, turn in product(languages[:some], range(1, self.game.turn + 1)):
            for page in _BY_TURN[:some]:
                self.ask(self._page(page), {"turn": turn}, lang=lang)
            for part, format in _REPORTS[:some]:
                asked = {"part": part, "format": format, "turn": turn}
                if part == "latest":
                    del asked["turn"]
                self.ask(f"{self.api}/report", asked, lang=lang)
        for lang, page in product(languages[1:some], ("table", "realm", "orders")):
            self.ask(self._page(page), lang=lang)

    def pry(self, lines, words):
        """Places, forms, checks, forecasts and answers, all aimed at what is hidden."""
        rules, plot = self.game.rules, self.table.plot
        for area in [*plot.places, misspelt(words[0], words)] if self.is_thorough else ():
            self.ask(self._page("map_place"), {"area": area})
            self.ask(self._page("orders_here"), {"area": area}, live=True)
        if self.seat == "public":
            return
        post = "\n".join(lines)
        self.ask(f"{self.api}/check", body={"post": misspelt(post, words)})
        for question in self.game.questions:
            self._answer(question)
        if not self.is_thorough:
            return
        for kind in rules.orders if self.moment == plot.climax else ():
            self.ask(self._page("orders_form"), {"kind": tag_of(kind)})
        for line in plot.probes:
            self.ask(self._page("orders_form"), {"like": line})
        for name in rules.calculators:
            self.ask(self._page("rules_calculators", name=name))
        self._try(misspelt(post, words))
        asked_before = set(self.found)
        self.ask(f"{self.api}/check", body={"post": post})
        self.ask(self._page("orders_check"), form={"text": post}, live=True)
        self.echoes |= set(self.found) - asked_before

    def _try(self, post):
        page, pending = self._page("orders"), self.ask(f"{self.api}/orders").json()["orders"]
        self.ask(self._page("orders_forecast"), form={"text": post}, live=True)
        self.ask(self._page("orders_check"), form={"text": post}, live=True)
        self.ask(page, form={"do": "suggest"}, live=True)
        self.ask(page, form={"do": "save", "text": post, "token": "stale"})
        bodies = {
            "check": {"post": post},
            "forecast": {"post": post},
            "orders": {"post": post},
            "ready": {"ready": False},
        }
        for address in self._calls():
            self.ask(f"{self.api}/{address}", body=bodies.get(address, {}))
        self.ask(self._page("map_drawing"), {"with": "the probes filed"})
        self.table.file(self.seat, "\n".join(pending))

    def _calls(self):
        schema = self.client.get("/api/openapi.json").json()["paths"]
        posts = (path for path, methods in schema.items() if "post" in methods)
        return [path.partition("{seat}/")[2] for path in posts if "{seat}/" in path]

    def _answer(self, question):
        """Nonsense to the reader's own question, and the default to anybody else's."""
        text = "by no means" if question.seat == self.seat else question.default
        self.ask(f"{self.api}/answer", body={"question": question.id, "answer": text})
        self.ask(self._page("answer"), form={"question": question.id, "text": text})
        self.ask(self._page("orders_answer"), form={"question": question.id}, live=True)

    def _page(self, page, **arguments):
        return self.table.host.url(page, self.seat, **arguments)

    # A forecast stops when its time is up. With this clock, twins stop after the same few runs.
    @patch.object(bounds, "thread_time", count(step=0.25).__next__)
    def ask(self, address, query=None, *, form=None, body=None, lang="en", live=False):
        Tally.objects.all().delete()
        headers = {"accept-language": lang} | ({"hx-request": "true"} if live else {})
        if body is not None:
            response = self.client.post(address, body, "application/json", headers=headers)
        elif form is not None:
            response = self.client.post(address, form, headers=headers)
        else:
            response = self.client.get(address, query, headers=headers)
        sent = str(query or form or body or "")[:60]
        asked = f"{self.moment}, {self.seat}, no. {len(self.found)}: {lang} {address} {sent}"
        self.found[self.plain(asked)] = self.plain(_whole(response))
        return response

    def plain(self, text):
        """Without what differs between any two games: their numbers, and the reader's own keys."""
        for digest in self._digests:
            text = text.replace(digest, "")
        number = self.table.host.hall.pk
        text = re.sub(rf'(games/|"id":){number}\b', r"\1N", text)
        return _CSRF.sub("", text)


def _whole(response):
    content = response.getvalue()
    if content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    if response.get("Content-Type") == "image/png":
        content = sha256(content).hexdigest().encode()
    headers = [f"{name}: {value}" for name, value in response.items() if name not in _BY_CHANCE]
    lines = [str(response.status_code), *headers, *response.cookies]
    return "\n".join([*lines, content.decode(errors="replace")])
