"""A host with games of each rule set, which every case finds as the first did."""

import logging
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from fiefdom import Game
from fiefdom.campaigns import open_store
from fiefdom.web import acts
from fiefdom.web.models import Hall, Key
from tests.web.host import signed_in, stranger
from trials.fuzz.games import some_game

CALLERS = ["referee"] * 6 + ["player"] * 3 + ["stranger"]


class Table(NamedTuple):
    """`browsers` and `tokens` go by caller."""

    game: Game
    hall: Hall
    seat: str
    browsers: dict[str, Client]
    tokens: dict[str, str]

    def browser(self, caller):
        """A copy, since a case may sign out or change its language."""
        client = stranger()
        client.cookies.load({k: v.value for k, v in self.browsers[caller].cookies.items()})
        return client


def lay_tables(rule_sets):
    """For each rule set, a game that takes orders and one that waits for an answer."""
    store, referee, tables = open_store(), signed_in("ref"), []
    user = User.objects.get(username="ref")
    for rules in rule_sets:
        for waiting in (False, True):
            game, name = some_game(rules, Random(2), waiting=waiting), f"{rules}{waiting:d}"
            store.create(name, game)
            hall = Hall.named(name)
            hall.referees.add(user)
            asked = (question.seat for question in game.questions if question.seat in game.seats)
            seat, player = next(asked, next(iter(game.seats))), stranger()
            player.post(acts.invite(hall, seat))
            browsers = {"referee": referee, "player": player, "stranger": stranger()}
            tokens = {"referee": Key.cut("api", user=user), "player": Key.cut("api", hall, seat)}
            tables.append(Table(game, hall, seat, browsers, tokens))
    return tables


class _Complaints(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        if not record.name.startswith("django.security"):
            self.errors.append(record.exc_info[1] if record.exc_info else record.getMessage())


@contextmanager
def undone_afterwards():
    """An error that is only logged, as the clock's are, is a fault too."""
    root, complaints = logging.getLogger(), _Complaints()
    usual, root.handlers = root.handlers, [complaints]
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        root.handlers = usual
    for error in complaints.errors:
        raise error if isinstance(error, BaseException) else AssertionError(error)
