"""What a process costs, and the row that reports it."""

import json
import resource
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

FIEFDOM = [sys.executable, "-m", "fiefdom"]


class Row(NamedTuple):
    work: str
    measured: str
    target: str
    is_met: bool


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    @classmethod
    def median(cls, costs):
        return cls(*map(median, zip(*costs, strict=True)))


def cost_of(*arguments):
    """Of one `fiefdom` process. A small go-between starts it, because on Linux a child's peak
    memory starts at its parent's."""
    command = [sys.executable, __file__, *FIEFDOM, *map(str, arguments)]
    return Cost(*json.loads(subprocess.check_output(command)))


if __name__ == "__main__":
    began = time.perf_counter()
    subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
    wall, used = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(json.dumps([used.ru_utime + used.ru_stime, wall, peak / 1e6]))
