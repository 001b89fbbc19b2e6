"""How many units a realm may have, and of which kinds."""

import sys
from collections.abc import Iterable

from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import figure
from fiefdom.core.text import say
from fiefdom.rules.eden import improvements, land, realms, troops, worth
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables


def unit_cap(state: State, tables: Tables, realm: str) -> int:
    """E-REALM-05, E-R-21."""
    held = (centre for centre in state.provinces.of(realm) if not realms.is_sacked(state, centre))
    return sum(tables.sizes[centre.size].cap for centre in held)


def counted(units: Iterable[Unit]) -> int:
    """Those that take up room under the unit cap."""
    return len([unit for unit in units if not (unit.conjured or _is_uncapped(unit.design))])


def _is_uncapped(design: Design) -> bool:
    return design.undead or design.subtype in ("mercenary", "penal")


def room(state: State, tables: Tables, realm: str, design: Design) -> int:
    """How many more of this design the caps allow."""
    cap, army = unit_cap(state, tables, realm), state.troops.of(realm)
    if design.subtype == "penal":
        convicts = sum(unit.design.subtype == "penal" for unit in army)
        return max(0, int(cap * tables.army.penal_share) - convicts)
    return sys.maxsize if _is_uncapped(design) else max(0, cap - counted(army))


def require_room(state: State, tables: Tables, realm: str, design: Design, count: int) -> None:
    left = room(state, tables, realm, design)
    if count <= left:
        return
    facts = {"cap": unit_cap(state, tables, realm), "left": left}
    if design.subtype == "penal":
        full = say("Your unit cap of {cap} leaves room for {left} more Penal units.", **facts)
        raise Refusal(full, "E-UNIT-25", sure=False)
    full = say("Your unit cap of {cap} leaves room for {left} more.", **facts)
    raise Refusal(full, "E-REALM-05", sure=False)


def require_share(state: State, tables: Tables, realm: str, design: Design, count: int) -> None:
    """Special units are a small part of an army, the new ones included (E-R-50)."""
    army = [unit for unit in state.troops.of(realm) if not unit.conjured]
    new = count * worth.value(design, tables, state.realms[realm].civilisation)
    special = new + troops.value(state, tables, (unit for unit in army if unit.design.is_monster))
    whole = new + troops.value(state, tables, army)
    if special > whole * tables.army.special_share:
        reason = say(
            "Special units may be {share}% of your army's value, and would be {special} of "
            "{whole} RP. Muster more ordinary troops first.",
            share=figure(tables.army.special_share * 100),
            special=figure(special),
            whole=figure(whole),
        )
        raise Refusal(reason, "E-UNIT-02")


def require_church(state: State, tables: Tables, realm: str) -> None:
    """E-R-31."""
    if not improvements.best_guild(state, tables, realm, "church")[0]:
        raise Refusal(say("Crusading units need a working church in your realm."), "E-UNIT-21")


def require_posting(state: State, tables: Tables, realm: str, hex: Hex, arriving: int) -> None:
    """Whether so many more units of the Garrison subtype may stand in a hex."""
    rule, centre = tables.army.garrisons, state.centres.get(hex)
    if land.is_wild(state, realm, hex):
        wild = say("Garrison units cannot be posted in a Wild hex.")
        raise Refusal(wild, "E-UNIT-22", sure=False)
    has_castle = any(fort.kind in rule.castles for fort in state.forts.get(hex, ()))
    if has_castle or (centre and land.is_at_least(centre, rule.city)):
        return
    here = (unit.training_as or unit.design for unit in troops.stationed(state, realm, hex))
    if arriving + sum(design.subtype == "garrison" for design in here) > rule.most:
        crowded = say("A province with no City or Castle holds {n} Garrison units.", n=rule.most)
        raise Refusal(crowded, "E-UNIT-22")
