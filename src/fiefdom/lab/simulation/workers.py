"""Shares out numbered tasks, and gives their results in order, however many do the work."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say

R = TypeVar("R")

_AHEAD = 8
"""Tasks for each worker: enough that one long game idles nobody, and few enough to keep."""
_MOST_ON_WINDOWS = 61


class Workers(NamedTuple):
    """With no `executor`, this process does the work."""

    executor: Executor | None = None
    hands: int = 1

    def each(self, task: Callable[[int], R], how_many: int) -> Iterator[R]:
        """Tasks are numbered from 1."""
        numbers = range(1, how_many + 1)
        if self.executor is None:
            yield from map(task, numbers)
            return
        begun: deque[Future[R]] = deque()
        try:
            for number in numbers:
                begun.append(self.executor.submit(task, number))
                if len(begun) >= self.hands * _AHEAD:
                    yield begun.popleft().result()
            while begun:
                yield begun.popleft().result()
        finally:
            for future in begun:
                future.cancel()


@contextmanager
def processes(jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers()
        return
    jobs = min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs
    try:
        with ProcessPoolExecutor(jobs, initializer=_stop_quietly) as pool:
            yield Workers(pool, jobs)
    except BrokenProcessPool:
        lost = say("A worker was killed, perhaps for want of memory. Try fewer --jobs.")
        raise Refusal(lost) from None


def _stop_quietly() -> None:
    """Ctrl-C reaches every worker, and each would print a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
