"""What a casting costs and how far its check reaches. Games and the calculator share all this."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from fiefdom.core.sums import Term, plus
from fiefdom.core.text import Words, plural, say
from fiefdom.rules.borgherre import words
from fiefdom.rules.borgherre.actions.building import castle_price
from fiefdom.rules.borgherre.rituals.lore import Lasting, Ritual, cast_as
from fiefdom.rules.borgherre.rituals.tables import Rite
from fiefdom.rules.borgherre.tables import Tables

ANY_UNIT = say("unit")


class Target(NamedTuple):
    """One thing that a casting is aimed at. A shield over its `province` may spare it."""

    name: Words
    rp: int
    gb: int = 0
    province: str | None = None


def rite_of(tables: Tables, ritual: Ritual) -> Rite:
    rite = tables.rituals.rites[ritual]
    unchecked = rite.unlisted and tables.options.unlisted_dc == "no_check"
    return structs.replace(rite, dc=None) if unchecked else rite


def rite_against(tables: Tables, ritual: Lasting) -> Rite:
    """Dispelling has the lowest DC of what it removes (B-R-93)."""
    return structs.replace(rite_of(tables, "dispel"), dc=rite_of(tables, cast_as(ritual)).dc)


# Reach


def steps_above(rite: Rite, margin: int) -> int:
    """Only complete steps count."""
    steps = max(0, margin) // rite.per if rite.per else 0
    return min(steps, rite.most - 1) if rite.most else steps


def margins(rite: Rite, targets: int) -> list[int]:
    """How far above the DC a check must be to reach the first target, the second, and so on."""
    return [(rite.per or 0) * n for n in range(min(targets, rite.most or targets))]


def transport_margins(tables: Tables, units: int, distance: int) -> list[int]:
    """B-R-96: a step adds both a unit and a province or, by option, only one of them."""
    rite = rite_of(tables, "transport")
    far = (rite.per or 0) * (distance - 1)
    split = tables.options.transport_split
    return [near + far if split else max(near, far) for near in margins(rite, units)]


def reached(needed: Sequence[int], margin: int) -> int:
    return sum(margin >= each for each in needed)


# Prices


def bill(rite: Rite, targets: Sequence[Target]) -> tuple[list[Term], list[Term]]:
    """The terms of the price in GB and in RP. Like targets share a term."""
    gb, rp = [plus(rite.gb, say("for the ritual"))], []
    keys = [repr(target) for target in targets]
    counts = Counter(keys)
    for key, target in dict(zip(keys, targets, strict=True)).items():
        n = counts[key]
        what = target.name if n == 1 else say("{n} × {what}", n=n, what=target.name)
        what = words.units(n) if target.name == ANY_UNIT else what
        gb.append(plus(target.gb * n, say("for {what}", what=what)))
        rp.append(plus(target.rp * n, say("for {what}", what=what)))
    return gb, rp


def flat(rite: Rite, name: Words) -> Target:
    return Target(name, rite.rp, rite.gb_each)


def by_level(rite: Rite, name: Words, level: int) -> Target:
    return Target(say("{what} at level {n}", what=name, n=level), rite.rp * level, rite.gb_each)


def land(tables: Tables, ritual: Ritual, name: Words, level: int, source: int) -> Target:
    """One province of a ritual that is cast on several."""
    rite = rite_of(tables, ritual)
    if ritual in ("death_plague", "honesty"):
        return by_level(rite, name, level)
    if ritual not in ("bless_land", "drought"):
        return flat(rite, name)
    gap = abs(level - source) if tables.options.bless_gap == "absolute" else level - source
    label = say("{what} at level {n}, drawing on level {source}", what=name, n=level, source=source)
    return Target(label, rite.rp * max(1, gap), rite.gb_each)


def gold(tables: Tables, gb: int) -> Target:
    return Target(say("{gb} GB", gb=gb), rite_of(tables, "alchemy").rp * gb)


def compelled(tables: Tables, units: int) -> Target:
    return Target(words.units(units), tables.rituals.compelled_unit * units)


def sight(tables: Tables, borders: int) -> Target:
    """B-R-90."""
    rp = rite_of(tables, "far_sight").rp + tables.rituals.farther_sight * max(0, borders - 1)
    return Target(plural("a view across {n} border", "a view across {n} borders", borders), rp)


def castle(tables: Tables, province_level: int, levels: int) -> Target:
    """B-R-91."""
    rp = castle_price(tables, province_level, 0, levels, tables.building.slow.castle).total
    label = say(
        "a castle of level {n} in a province of level {level}", n=levels, level=province_level
    )
    return Target(label, rp)


def ruin(tables: Tables, has: int, loses: int) -> Target:
    """B-R-95."""
    rite = rite_of(tables, "raze")
    label = plural("razing {n} level of {has}", "razing {n} levels of {has}", loses, has=has)
    return Target(label, rite.rp * has, rite.gb_each * loses)


def passenger(tables: Tables, name: Words, *, willing: bool) -> Target:
    target = flat(rite_of(tables, "transport"), name)
    if willing:
        return target
    label = say("{what} (unwilling)", what=name)
    return target._replace(name=label, rp=target.rp * tables.rituals.unwilling_factor)


def shield(rp: int) -> Target:
    return Target(say("the shield"), rp)
