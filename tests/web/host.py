"""A hosted game, with Django's test client for each person who might come to it."""

import re
from html import unescape

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from fiefdom import Game
from fiefdom.campaigns import open_store
from fiefdom.web import acts
from fiefdom.web.models import Hall


def stranger(**how):
    return Client(headers={"host": "localhost"}, **how)


def signed_in(name):
    client = stranger()
    client.force_login(User.objects.get_or_create(username=name)[0])
    return client


def text_of(response):
    """What a reader sees, on one line."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Hosted:
    def __init__(self, rules="crown", *, name="Test", referee="ref", seed=1, turns=0, **opening):
        self.store, self.name = open_store(), name
        game = Game.new(rules, seed=seed, **opening)
        game.play(turns)
        self.store.create(name, game)
        self.hall = Hall.named(name)
        self.referee = signed_in(referee)
        self.hall.referees.add(User.objects.get(username=referee))

    @property
    def game(self):
        return self.store.load(self.name, for_report=True)

    def player(self, seat):
        client = stranger()
        assert client.post(acts.invite(self.hall, seat)).status_code == 303
        return client

    def url(self, page, seat=None, **arguments):
        """Give no seat for a page of the desk."""
        place = {"game": self.hall.pk} | ({"seat": seat} if seat else {})
        return reverse(page, kwargs=place | arguments)
