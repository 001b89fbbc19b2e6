"""Plays a plot twice: the second time with decoys, and with fewer secrets.

No planted value may reach an outsider, each must reach an insider, and outsiders must get the same
bytes from both games.
"""

from collections import defaultdict
from typing import NamedTuple

from fiefdom.core.audience import REFEREE
from trials.secrecy.reading import Reader, probes
from trials.secrecy.searching import difference, occurrences
from trials.secrecy.table import laid


class Findings(NamedTuple):
    planted: int
    searched: int
    compared: int
    faults: list[str]


class _Watch:
    """Gathers what each side reads at each moment. The twin is sent the first game's probes."""

    def __init__(self, is_thorough, probes=None):
        self.is_thorough, self.is_twin = is_thorough, probes is not None
        self.probes = probes or {}
        self.inside, self.outside, self.echoes = {}, {}, set()

    def __call__(self, table, moment):
        plot = table.plot
        if not (self.is_thorough or moment == plot.climax):
            return
        if not self.is_twin:
            self.probes[moment] = probes(table)
            # They read first, so that anything cached for them is there to leak.
            for seat in (REFEREE, plot.owner):
                reader = Reader(table, seat, moment)
                if self.is_thorough:
                    reader.browse()
                    reader.leaf()
                reader.ask(f"{reader.api}/report")
                self.inside |= reader.found
        for seat in (plot.rival, "public") if self.is_thorough else (plot.rival,):
            reader = Reader(table, seat, moment, is_thorough=self.is_thorough)
            reader.browse()
            reader.leaf()
            reader.pry(*self.probes[moment])
            self.outside |= reader.found
            self.echoes |= reader.echoes

    def close(self, table):
        reader = Reader(table, REFEREE, "at the end")
        for page in ("archive", "players"):
            reader.ask(f"{table.root}/{page}")
        self.inside |= reader.found | dict(enumerate(table.handed))
        post = defaultdict(list)
        for letter in table.letters:
            post[letter["To"]].append(f"{letter['To']} {letter['Subject']} {letter.get_content()}")
        rivals = post.pop("rival@example.org")
        # The address that a message is posted to is the referee's secret, and its words are public.
        self.inside["notices"] = f"{dict(post)} {[each.pop('path') for each in table.messages]}"
        assert table.messages
        for number, notice in enumerate([*rivals, *map(str, table.messages)]):
            self.outside[f"notice {number}"] = reader.plain(notice)


def _watched(plot, watch):
    with laid(plot, watch, is_twin=watch.is_twin) as table:
        plot.play(table)
        watch.close(table)
    return table.planted


def examine(plot, *, is_thorough=True):
    """Unless it is thorough there is no twin, and only the rival looks, once."""
    first = _Watch(is_thorough)
    planted = _watched(plot, first)
    searched = {name: text for name, text in first.outside.items() if name not in first.echoes}
    unseen = planted - set(occurrences(planted, first.inside))
    leaks = occurrences(planted, searched)
    faults = [f"{value} leaks in {where}" for value, where in leaks.items()]
    faults += [f"No insider finds {value}, so its absence proves nothing" for value in unseen]
    if not is_thorough:
        return Findings(len(planted), len(searched), 0, faults)
    twin = _Watch(is_thorough, first.probes)
    _watched(plot, twin)
    faults += [
        f"The twins differ in {name}: {differs}"
        for name in first.outside | twin.outside
        if (differs := difference(first.outside.get(name, ""), twin.outside.get(name, "")))
    ]
    return Findings(len(planted), len(searched), len(first.outside), faults)
