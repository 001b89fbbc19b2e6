"""From the units of a meeting to the plain figures that the battle is fought with."""

import math
from fractions import Fraction
from typing import NamedTuple

from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.battle import edges, engine
from fiefdom.rules.eden.battle.dice import BattleDice
from fiefdom.rules.eden.battle.edges import Edge
from fiefdom.rules.eden.battle.forces import Contingent, Outcome, Scores, Side
from fiefdom.rules.eden.battle.sides import Meeting, Party
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD


class Entrant(NamedTuple):
    unit: Unit
    scores: Scores
    edges: list[Edge]
    left: int


class Lineup(NamedTuple):
    """`entrants` are in the order of an outcome's fighters. It can be fought again and again."""

    meeting: Meeting
    entrants: list[Entrant]
    sides: list[Side]

    def fight(self, tables: Tables, dice: BattleDice) -> Outcome:
        is_boarding = self.meeting.kind == "boarding"
        return engine.fight(self.sides, tables.battle, dice, melee_only=is_boarding)


def draw_up(state: State, tables: Tables, meeting: Meeting) -> Lineup:
    entrants: list[Entrant] = []
    sides = []
    for party in meeting.parties:
        foes = _foes(state, meeting, party)
        dread = max(_dread(state, tables, unit) for unit in meeting.units if unit.owner in foes)
        contingents = []
        for realm in party.realms:
            own = [_enter(state, tables, meeting, u, foes, dread) for u in meeting.units_of(realm)]
            figures = [(entrant.scores, entrant.left) for entrant in own]
            contingents.append(Contingent(realm, figures, _withdraws_at(state, meeting, realm)))
            entrants += own
        facing = [
            at
            for at, other in enumerate(meeting.parties)
            if other is not party and other.realms[0] in foes
        ]
        sides.append(Side(contingents, facing, party.claim, party.is_halved))
    return Lineup(meeting, entrants, sides)


def _foes(state: State, meeting: Meeting, party: Party) -> list[str]:
    """On a deck there are no bystanders, whoever is allied to whom."""
    others = [realm for other in meeting.parties if other is not party for realm in other.realms]
    if meeting.kind == "boarding":
        return others
    return [realm for realm in others if not realms.are_friends(state, party.realms[0], realm)]


def _dread(state: State, tables: Tables, unit: Unit) -> int:
    formation = troops.formation_of(state, unit)
    return tables.formations[formation.kind].dread if formation and formation.is_named else 0


def _withdraws_at(state: State, meeting: Meeting, realm: str) -> Fraction | None:
    """There is no withdrawing from a deck, or from behind walls."""
    is_cornered = meeting.kind == "assault" and meeting.is_defending(realm)
    if realm == WILD or is_cornered or meeting.kind == "boarding":
        return None
    return state.courts[realm].doctrine.withdraws_at


def _enter(
    state: State, tables: Tables, meeting: Meeting, unit: Unit, foes: list[str], dread: int
) -> Entrant:
    design, rules, own = unit.design, tables.battle, profile(unit.design, tables)
    daunted = list(edges.dreading(tables, unit, dread))
    found = [*edges.in_battle(state, tables, meeting, unit), *daunted]
    bonus, fort = edges.total(found), meeting.cover.get(unit.id)
    is_becalmed = design.subtype == "artillery" and any(
        land.spells_on(state, unit.hex, "wall_of_breezes")
    )
    shoots = own.shoots and not is_becalmed and meeting.kind != "boarding"
    charges = meeting.kind in ("field", "sally") and (own.flies or design.is_mounted)
    is_skilled = bool(fort) and "skilled_defender" in design.feats
    is_in_thorns = troops.formation_of(state, unit) and edges.hostile(
        state, unit, "forest_of_thorns"
    )
    prey, against_prey = _prey(state, tables, unit, foes)
    scores = Scores(
        melee=own.melee + bonus.melee + bonus.attacks,
        missile=own.missile + bonus.missile + bonus.attacks if shoots else None,
        defense=own.defense + bonus.defense,
        wounds=own.wounds,
        morale=own.morale + bonus.morale,
        command=own.command + bonus.command,
        charge=rules.charge * charges,
        mount=rules.mount_attack + bonus.attacks if "mount_attack" in design.feats else None,
        against_riders=rules.archers_against_cavalry * (design.subtype == "archers"),
        prey=prey,
        against_prey=against_prey,
        marks=_marks(unit),
        melee_guard=rules.shield_wall_melee * ("shield_wall" in design.feats),
        missile_guard=rules.shield_wall_missile * ("shield_wall" in design.feats),
        walls=shelter.defense_of(fort, tables) if fort else 0,
        spare_wounds=math.ceil(own.wounds * rules.skilled_defender_wounds) * is_skilled,
        against_fear=rules.brave * ("brave" in design.feats and not daunted),
        against_magic=edges.total(list(edges.against_magic(state, tables, unit))).morale,
        thorns=tables.spells.moderate_attack if is_in_thorns else None,
        flies=own.flies,
        rides=design.is_mounted,
        causes_fear=own.causes_fear,
        never_checks=design.undead,
        is_penal=design.subtype == "penal",
        is_medic=design.subtype == "combat_medics",
        is_engineer=design.subtype == "combat_engineers",
    )
    return Entrant(unit, scores, found, max(1, troops.wounds_left(unit, tables)))


def _marks(unit: Unit) -> frozenset[str]:
    design = unit.design
    marks = {f"realm {unit.owner}", "creatures" if design.is_monster else design.race}
    return frozenset(marks | {"undead"} if design.undead else marks)


def _prey(state: State, tables: Tables, unit: Unit, foes: list[str]) -> tuple[frozenset[str], int]:
    """A Slayer's (E-SUP-28) or a crusader's (E-R-31), and its bonus against them."""
    design = unit.design
    if design.subtype == "slayer" and design.prey:
        return frozenset([design.prey]), tables.battle.slayer
    if design.subtype != "crusading" or unit.owner == WILD:
        return frozenset(), 0
    prey = {f"realm {foe}" for foe in foes if edges.are_opposed(state, unit.owner, foe)}
    if state.realms[unit.owner].alignment != "evil":
        prey.add("undead")
    return frozenset(prey), tables.battle.crusading
