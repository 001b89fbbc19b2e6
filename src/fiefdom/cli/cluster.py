"""The workers of an existing Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.lab.simulation.workers import Workers

_PATIENCE = 10
"""Seconds, for the scheduler to answer and for its first worker to join."""


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise Refusal(say('--scheduler needs Dask: pip install "fiefdom[cluster]".')) from None
    try:
        client = Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        silent = say(
            "No Dask scheduler answers at {address}: {why}", address=address, why=str(error)
        )
        raise Refusal(silent) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            idle = say("The Dask cluster at {address} has no workers.", address=address)
            raise Refusal(idle) from None
        ours = version("fiefdom")
        if any(
            theirs != ours for theirs in client.run(version, "fiefdom", on_error="return").values()
        ):
            raise Refusal(say("Install Fiefdom {version} on every Dask worker.", version=ours))
        try:
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (KilledWorker, CancelledError) as error:
            raise Refusal(say("The Dask cluster lost the work: {why}", why=repr(error))) from None
