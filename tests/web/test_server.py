"""The real server, in processes of its own."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest
from django.db import connection

from fiefdom.web import acts
from fiefdom.web.models import Hall
from tests.services import FIEFDOM
from tests.web.bots import Bot
from tests.web.host import Hosted


def fetch(server, address, bot=None, body=None, **headers):
    headers |= {"Authorization": f"Bearer {bot.token}"} if bot else {}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as client:
        client.request("POST" if body else "GET", address, body and json.dumps(body), headers)
        response = client.getresponse()
        return response.status, response.read().decode()


def test_it_serves_pages_static_files_and_the_first_accounts_link(served):
    server = served()
    (link,) = server.links
    addresses = [link.removeprefix(server.url), "/static/fiefdom.css", "/static/htmx/htmx-2.min.js"]
    assert [fetch(server, address)[0] for address in addresses] == [200] * 3
    assert fetch(server, "/", Host="elsewhere.example")[0] == 400
    assert fetch(server, "/api/games", **{"Content-Length": str(2**30)})[0] == 413
    assert server.url.startswith("http://127.0.0.1:")
    if sys.platform == "linux":  # where this fails if the server listens on every address
        socket.create_server(("127.0.0.2", server.port)).close()


def test_a_port_in_use_is_refused(served):
    command = [*FIEFDOM, "serve", f"--port={served().port}"]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (second.returncode, second.stderr.count("\n")) == (1, 1)
    assert "in use" in second.stderr


@pytest.mark.parametrize(
    ("damage", "failure"),
    [("drop table web_key", 503), ("update web_key set made = '9999-99-99 00:00'", 500)],
)
def test_tokens_stay_out_of_the_log_even_on_a_fault(served, damage, failure):
    host, server = Hosted(), served()
    invitation, bot = acts.invite(host.hall, "maren").rpartition("/")[2], Bot.of_referee()
    with connection.cursor() as cursor:
        cursor.execute(damage)
    assert fetch(server, f"/join/{invitation}")[0] == failure
    status, told = fetch(server, "/api/games", bot)
    assert (status, list(json.loads(told))) == (failure, ["error"])
    assert ("/join/fief-…" in server.log, "/api/games" in server.log) == (True, True)
    assert (invitation in server.log, bot.token in server.log) == (False, False)


@pytest.mark.usefixtures("either_database")
def test_several_workers_lose_none_of_many_filings_at_once(served):
    host = Hosted(seats=8)
    bots = {seat: Bot.of_seat(host.hall, seat) for seat in host.game.seats}
    server, wanted = served(workers=3), [(seat, n) for n in range(6) for seat in bots]

    def file(seat, n):
        post = {"post": f'attempt "Venture {n}"', "append": True}
        return fetch(server, f"{bots[seat].root}orders", bots[seat], post)[0]

    with ThreadPoolExecutor(24) as players:
        assert set(players.map(file, *zip(*wanted, strict=True))) == {200}
    filed = [(each.seat, each.post) for each in host.game.filings[1]]
    assert sorted(filed) == sorted((seat, f'attempt "Venture {n}"') for seat, n in wanted)
    assert server.log == ""


def sessions(cluster, database):
    return {
        pid
        for (pid,) in cluster.sql(f"select pid from pg_stat_activity where datname = '{database}'")
    }


def test_connections_are_reused_and_replaced_when_lost(postgresql, cluster, served):
    bot, server = Bot.of_referee(), served()
    connection.close()
    seen = set()
    for _ in range(20):
        assert fetch(server, "/api/games", bot)[0] == 200
        seen |= sessions(cluster, postgresql)
    assert 1 <= len(seen) <= 8
    for pid in seen:
        cluster.sql(f"select pg_terminate_backend({pid}, 5000)")
    assert fetch(server, "/api/games", bot)[0] == 200


def test_a_thread_that_ends_closes_its_connection(postgresql):
    opened = []

    def work():
        Hall.objects.count()
        opened.append(connection.connection)

    thread = Thread(target=work)
    thread.start()
    thread.join()
    assert opened[0].closed
