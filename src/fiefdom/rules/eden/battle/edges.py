"""Everything that adds to a unit's scores or takes from them, each with its name."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct, structs

from fiefdom.core.audience import Audience
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import improvements, land, realms, troops
from fiefdom.rules.eden.battle.sides import Meeting
from fiefdom.rules.eden.battle.tables import Bonus
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.fortune import blessings
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.sieges import shelter, supplies
from fiefdom.rules.eden.spells.records import Enchantment, Spell, spell_name
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD, Government, title


class Edge(Struct, frozen=True, gc=False):
    """Those outside `known_to` feel it, but do not learn what it is."""

    label: Text
    bonus: Bonus
    known_to: Audience = None


def are_opposed(state: State, one: str, other: str) -> bool:
    """Good against Evil (E-R-31)."""
    alignments = {state.realms[realm].alignment for realm in (one, other) if realm != WILD}
    return alignments == {"good", "evil"}


def friendly(state: State, unit: Unit, spell: Spell) -> Enchantment | None:
    """The spell on the unit's hex, if a friend cast it. Two alike do not stack (E-R-51)."""
    return _first(state, unit, spell, lambda e: realms.are_friends(state, unit.owner, e.caster))


def hostile(state: State, unit: Unit, spell: Spell) -> Enchantment | None:
    return _first(state, unit, spell, lambda e: not realms.are_friends(state, unit.owner, e.caster))


def _first(
    state: State, unit: Unit, spell: Spell, fits: Callable[[Enchantment], bool] = lambda _: True
) -> Enchantment | None:
    if unit.hex not in state.enchantments:
        return None
    return next(filter(fits, land.spells_on(state, unit.hex, spell)), None)


def of_spell(spell: Enchantment | None, bonus: Bonus) -> Iterator[Edge]:
    if spell:
        label = say("{spell}", spell=spell_name(spell.spell))
        yield Edge(label, bonus, None if spell.is_public else (spell.caster,))


def always(state: State, tables: Tables, unit: Unit) -> Iterator[Edge]:
    """Those that count outside battle too."""
    table, own, ruler = tables.battle.modifiers, (unit.owner,), land.ruler(state, unit.hex)
    if unit.owner != WILD:
        style = state.realms[unit.owner].government
        yield _of_government(tables, style, ruler == unit.owner)
        blessing = blessings.blessing_in(state, unit.owner, unit.hex)
        if blessing in ("melee", "morale"):
            yield Edge(say("Blessed"), getattr(table, f"blessed_{blessing}"), own)
    if formation := troops.formation_of(state, unit):
        label = say("{kind}", kind=formation.kind)
        yield Edge(label, Bonus(morale=tables.formations[formation.kind].morale))
        if formation.is_named:
            yield Edge(say("named formation"), table.named_formation)
    if unit.emotion:
        label = say("{emotion}", emotion=title(unit.emotion))
        yield Edge(label, getattr(table, unit.emotion), own)
    if unit.hex in state.enchantments:
        yield from _divine(state, tables, unit)


@remembered
def _of_government(tables: Tables, style: Government, is_at_home: bool) -> Edge:
    row = tables.governments[style]
    label = say("no government") if style == "none" else say("{style}", style=title(style))
    return Edge(label, Bonus(command=row.command, morale=row.home_morale * is_at_home))


def _divine(state: State, tables: Tables, unit: Unit) -> Iterator[Edge]:
    """E-SPELL-12, E-SPELL-14, E-SPELL-16, E-SPELL-19."""
    table = tables.battle.modifiers
    yield from of_spell(friendly(state, unit, "benign_aura"), table.aura_friend)
    yield from of_spell(hostile(state, unit, "benign_aura"), table.aura_foe)
    yield from of_spell(friendly(state, unit, "shield_province"), table.shield_friend)
    yield from of_spell(hostile(state, unit, "shield_province"), table.shield_foe)
    if supplies.lives_on_bounty(state, tables, unit.hex):
        meagre = Bonus(morale=tables.spells.bounty_morale)
        yield from of_spell(friendly(state, unit, "bounty_of_heaven"), meagre)
    if hallowed := _first(state, unit, "hallowed_province"):
        if realms.are_friends(state, unit.owner, hallowed.caster):
            yield from of_spell(hallowed, table.hallowed_friend)
        elif are_opposed(state, unit.owner, hallowed.caster):
            yield from of_spell(hallowed, table.hallowed_opposed)
        if unit.design.undead and hallowed.energy:
            yield from of_spell(hallowed, getattr(table, f"undead_in_{hallowed.energy}"))


def in_battle(state: State, tables: Tables, meeting: Meeting, unit: Unit) -> Iterator[Edge]:
    table, design = tables.battle.modifiers, unit.design
    yield from always(state, tables, unit)
    yield from _in_formation(state, tables, unit)
    if "unbreakable" in design.feats:
        yield Edge(say("Unbreakable"), table.unbreakable)
    if "terrain_fighter" in design.feats and design.terrain == land.terrain(state, unit.hex):
        yield Edge(say("Terrain Fighter"), table.terrain_fighter)
    if profile(design, tables).flies:
        yield Edge(say("from the air"), Bonus(missile=tables.battle.aerial_missile))
    ruler = land.ruler(state, unit.hex)
    is_at_home = ruler and realms.are_friends(state, unit.owner, ruler)
    if ruler and is_at_home and improvements.guild_level(state, tables, unit.hex, "church"):
        yield Edge(say("church"), table.church, (ruler, unit.owner))
    if meeting.is_defending(unit.owner):
        yield from _defending(state, tables, meeting, unit)
    if unit.hex in state.enchantments:
        yield from _weather(state, tables, unit)


def _in_formation(state: State, tables: Tables, unit: Unit) -> Iterator[Edge]:
    """E-SUP-27, E-SUP-22."""
    formation, table = troops.formation_of(state, unit), tables.battle.modifiers
    if not formation:
        return
    terrain = land.terrain(state, unit.hex)
    if thorns := hostile(state, unit, "forest_of_thorns"):
        yield from of_spell(thorns, table.thorny_formation)
    elif terrain in tables.terrains and tables.terrains[terrain].rough:
        yield Edge(say("formation in {terrain}", terrain=title(terrain)), table.rough_formation)
    else:
        attacks = tables.formations[formation.kind].attacks
        yield Edge(say("{kind}", kind=formation.kind), Bonus(attacks=attacks))


def _defending(state: State, tables: Tables, meeting: Meeting, unit: Unit) -> Iterator[Edge]:
    """E-MAR-02, E-SUP-28, E-SUP-34, E-SUP-21."""
    table = tables.battle.modifiers
    if unit.fortified and unit.id not in meeting.salliers:
        yield Edge(say("Fortified"), table.fortified)
    has_stayed = unit.came_from is None or unit.arrived <= state.moment(0)
    if unit.design.subtype == "garrison" and has_stayed:
        yield Edge(say("Garrison"), table.garrison)
    if unit.id in meeting.cover:
        yield Edge(say("sheltered"), table.sheltered)
    if fort := meeting.cover.get(unit.id):
        walls = Bonus(defense=shelter.defense_of(fort, tables))
        yield Edge(say("{fort}", fort=title(fort.kind)), walls)
        if "skilled_defender" in unit.design.feats:
            yield Edge(say("Skilled Defender"), table.skilled_defender)
    if breezes := friendly(state, unit, "wall_of_breezes"):
        yield from of_spell(breezes, Bonus(missile=tables.spells.breezes_missile))


def _weather(state: State, tables: Tables, unit: Unit) -> Iterator[Edge]:
    """E-SPELL-21, E-SPELL-28."""
    table, wind = tables.battle.modifiers, _first(state, unit, "furious_wind")
    yield from of_spell(hostile(state, unit, "mist_filled_realm"), table.mist)
    yield from of_spell(wind, table.wind)
    if profile(unit.design, tables).flies:
        yield from of_spell(wind, table.aerial_in_wind)


def dreading(tables: Tables, unit: Unit, dread: int) -> Iterator[Edge]:
    """What a named formation does to its enemies, which counts as fear (E-REG-22, E-R-29)."""
    if dread and unit.design.training != "elite" and not unit.design.is_monster:
        yield Edge(say("facing a named formation"), Bonus(morale=-dread))
        if "brave" in unit.design.feats:
            yield Edge(say("Brave"), Bonus(morale=tables.battle.brave))


def against_magic(state: State, tables: Tables, unit: Unit) -> Iterator[Edge]:
    """For the Morale check after a magical attack, which is a Will save (E-SUP-20, E-SUP-26)."""
    if "mage_trained" in unit.design.feats:
        yield Edge(say("Mage-Trained"), Bonus(morale=tables.battle.mage_trained))
    if shield := friendly(state, unit, "shield_province"):
        yield from of_spell(shield, Bonus(morale=tables.battle.shielded_will))


def total(edges: Iterable[Edge]) -> Bonus:
    return _sum(*[edge.bonus for edge in edges])


@remembered
def _sum(*bonuses: Bonus) -> Bonus:
    return Bonus(*map(sum, zip(*map(structs.astuple, bonuses), strict=True)))
