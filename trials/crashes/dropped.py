"""PostgreSQL ends the connection at each statement in turn, and on both sides of each commit."""

from collections import Counter
from itertools import count

from django.db import connection

from fiefdom.campaigns import open_store
from tests.services import serving
from tests.web.bots import Bot
from tests.web.host import Hosted
from trials import races
from trials.crashes import scenes
from trials.crashes.children import Child, Outcome


def drop():
    with connection.wrap_database_errors:
        connection.connection.execute("SELECT pg_terminate_backend(pg_backend_pid())")


def dropping_at(number):
    statements = count()
    return lambda _: next(statements) == number and drop()


def _statements_in(work):
    statements = count()
    counting = Child(lambda: Outcome(work().status, next(statements)), lambda _: next(statements))
    return counting.outcome().said


def each_statement(scene):
    scene.set()
    for number in range(_statements_in(scene.work)):
        yield scene.judge(scene.start(dropping_at(number)).outcome())


def commands(store):
    stages = (scenes.resolving, scenes.importing, scenes.undoing, scenes.filing, scenes.upgrading)
    verdicts = [verdict for stage in stages for verdict in each_statement(stage(store, "crown"))]
    return _summed("resolve, import, undo, orders and an upgrade", verdicts)


def each_statement_of_a_request(way, act):
    """One that fails leaves the game as it was, and so the next can be tried on it."""

    def fresh():
        hosted = races.new_game()
        return hosted, getattr(way(hosted), act)(), _log(hosted)

    hosted, work, before = fresh()
    statements, after = _statements_in(work), _log(hosted)
    for number in range(statements):
        if _log(hosted) != before:
            hosted, work, before = fresh()
        status, said = Child(work, dropping_at(number)).outcome()
        side = {before: "before", after: "after"}.get(_log(hosted), "in between")
        is_sound = side == "after" if status == 0 else status == 503 and side != "in between"
        is_sound &= not hosted.store.export(hosted.name).open().verify()
        fault = f"{act} by {way.__name__}, statement {number}: {side}, {status}, {said[:300]}"
        yield side, [] if is_sound else [fault]


def _log(hosted):
    return tuple((line.kind, bytes(line.record)) for line in hosted.store.export(hosted.name).log)


def requests(store):
    store.reset()
    open_store()
    asked = [(way, act) for way in (races.Pages, races.Api) for act in ("resolve", "file")]
    verdicts = [verdict for each in asked for verdict in each_statement_of_a_request(*each)]
    return _summed("resolving and filing by page and API", verdicts)


def _summed(what, verdicts):
    sides = Counter(side for side, _ in verdicts)
    tried = f"{len(verdicts)} connections dropped in {what}"
    faults = [fault for _, found in verdicts for fault in found]
    return f"{tried}: {sides['before']} before the commit and {sides['after']} after", faults


def outlived(server, cluster):
    """What goes wrong as a running host loses its connections, and then its database."""
    hosted = Hosted(name="Outlived")
    token, orders = Bot.of_referee().token, f"games/{hosted.hall.pk}/as/heath/orders"
    connection.close()
    numbers, acknowledged = count(), []

    def file(when, wanted):
        for _ in range(6):  # enough to meet each of its threads
            post = f'proclaim "Edict {next(numbers)}"'
            status, answer = server.call(token, orders, post=post, append=True)
            acknowledged.extend([post] * (status == 200))
            if status != wanted:
                yield f"{when} it answers {status}: {answer}"

    yield from file("at first", 200)
    own = f"datname = '{connection.settings_dict['NAME']}'"
    cluster.sql(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE {own}")
    yield from file("with its connections dropped", 200)
    cluster.stop()
    try:
        yield from list(file("with the database down", 503))
    finally:
        cluster.start()
    yield from file("with the database back", 200)
    if [filed.text for filed in hosted.game.pending] != acknowledged:
        yield "the orders are not those that were acknowledged"


def host(store):
    store.reset()
    open_store()
    with serving(store.folder / "host.log") as server:
        faults = list(outlived(server, store.cluster))
    return "24 filings at a running host, as PostgreSQL drops it, crashes and comes back", faults
