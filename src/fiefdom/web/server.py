"""Starting the host: its first account, the demo campaigns, and the server itself."""

import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from time import sleep

from fiefdom.campaigns import open_store
from fiefdom.web import configure

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}
"""For each way to say "every address"."""
_THREADS = 4


def serve(host: str, port: int, workers: int | None, *, demo: bool) -> None:
    from django.db import connections
    from granian import Granian
    from granian.constants import Interfaces
    from granian.log import LogLevels

    address, port = _claim(host, port)
    if not os.environ.get("FIEFDOM_URL"):
        shown = socket.gethostname() if host in _LOOPBACK else host
        os.environ["FIEFDOM_URL"] = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}"
        if host in _LOOPBACK:
            os.environ.setdefault("FIEFDOM_HOSTS", "*")
    configure()
    open_store()
    greeting = "\n".join(_greeting(demo=demo))
    connections.close_all()  # each worker opens its own
    server = Granian(
        "fiefdom.web.wsgi:application",
        factory=True,
        interface=Interfaces.WSGI,
        address=address,
        port=port,
        workers=workers or (1 if os.name == "nt" else min(4, os.cpu_count() or 1)),
        blocking_threads=_THREADS,
        respawn_failed_workers=True,
        workers_kill_timeout=20,
        log_level=LogLevels.error,
    )
    server.on_startup(Thread(target=_greet, args=(address, port, greeting), daemon=True).start)
    server.serve()


def _greet(address: str, port: int, greeting: str) -> None:
    """Not before a worker listens, so that the links work as soon as they are printed."""
    while True:
        with suppress(OSError), socket.create_connection((_LOOPBACK.get(address, address), port)):
            print(greeting, flush=True)
            return
        sleep(0.1)


def _claim(host: str, port: int) -> tuple[str, int]:
    """Granian shares a port with any other Granian, so a port in use must be found out here."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as probe:
        address, port, *_ = probe.getsockname()
        return address, port


def _greeting(*, demo: bool) -> Iterator[str]:
    from django.conf import settings
    from django.contrib.auth.models import User

    from fiefdom.web import acts, showcase
    from fiefdom.web.models import Key

    if demo:
        yield from showcase.open_demos()
    if not User.objects.filter(is_superuser=True).exists():
        Key.objects.filter(kind="enrolment", hall=None).delete()
        yield f"Make your own referee's account:\n  {acts.link_to(Key.cut('enrolment'))}"
    yield f"Fiefdom is at {settings.PUBLIC_URL}/ (Ctrl+C stops it)."
