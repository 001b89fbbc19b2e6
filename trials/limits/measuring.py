"""One reading, in a process of its own with a cap on its memory."""

import multiprocessing
import resource
import signal
import time
from typing import NamedTuple

from fiefdom import Refusal
from fiefdom.core.limits import MB

CAP = 1024 * MB
_PATIENCE = 20


class Cost(NamedTuple):
    """CPU seconds, and how many MB the reading added to the process's peak."""

    seconds: float
    megabytes: float
    refusal: str = ""
    fault: str = ""


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def _measure(make, pipe):
    read = make()
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE)  # which ends the process
    began, before, outcome = time.process_time(), _peak(), {}
    try:
        read()
    except Refusal as refusal:
        outcome["refusal"] = str(refusal)
    except Exception as error:
        outcome["fault"] = f"{error!r:.200}"
    pipe.send(Cost(time.process_time() - began, _peak() - before, **outcome))


def cost_of(make):
    """`make` makes the input, and gives the reading to be measured."""
    forking = multiprocessing.get_context("fork")
    inlet, outlet = forking.Pipe(duplex=False)
    child = forking.Process(target=_measure, args=(make, outlet))
    child.start()
    outlet.close()
    try:
        return inlet.recv()
    except EOFError:
        return Cost(_PATIENCE, 0, fault=f"It died, or took over {_PATIENCE} CPU seconds.")
    finally:
        child.join()
