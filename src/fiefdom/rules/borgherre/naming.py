"""What orders can name."""

from collections.abc import Iterator
from functools import lru_cache

from fiefdom.core import custom_actions
from fiefdom.core.audience import REFEREE
from fiefdom.core.geography import short_titles
from fiefdom.core.orders.names import Named, Names, Register
from fiefdom.core.text import say
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.state import View


def names(view: View) -> Names:
    def regents() -> Iterator[Named]:
        return (Named(id, r.name, (r.name.split()[0],)) for id, r in view.regents.items())

    def provinces() -> Iterator[Named]:
        return (_province(id, land.name) for id, land in view.provinces.items())

    def kinds() -> Iterator[Named]:
        plurals = {"levy": (say("Levies"),)}
        return (Named(k, words.kind_name(k), plurals.get(k, ())) for k in view.unit_kinds)

    return Names(
        {
            "regent": Register(say("regent"), regents),
            "province": Register(say("province"), provinces),
            "unit": Register(say("unit of yours"), lambda: _units(view, view.seat == REFEREE)),
            "any_unit": Register(say("unit in sight"), lambda: _units(view, others=True)),
            "unit_kind": Register(say("kind of unit"), kinds),
            custom_actions.REGISTER: custom_actions.register(view.custom_actions),
        }
    )


@lru_cache(maxsize=4096)
def _province(id: str, name: str) -> Named:
    return Named(id, name, short_titles(name))


def _units(view: View, others: bool) -> Iterator[Named]:
    for id, unit in view.units.items():
        if unit.owner == view.seat:
            yield Named(id, words.unit_name(unit), (words.kind_name(unit.kind),))
        elif others:
            owner, short = words.owner_name(view, unit.owner), words.unit_name(unit)
            yield Named(id, say("{owner}'s {unit}", owner=owner, unit=short), (short,))
