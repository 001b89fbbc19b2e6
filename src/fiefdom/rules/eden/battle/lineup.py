"""From the units of a meeting to the plain figures that the battle is fought with."""

import math
from fractions import Fraction

from msgspec import Struct, structs

from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.battle import edges, engine
from fiefdom.rules.eden.battle.dice import BattleDice
from fiefdom.rules.eden.battle.edges import Edge
from fiefdom.rules.eden.battle.forces import Contingent, Outcome, Scores, Side
from fiefdom.rules.eden.battle.sides import Meeting, Party
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD


class Entrant(Struct, frozen=True):
    unit: Unit
    scores: Scores
    edges: list[Edge]
    left: int


class Lineup(Struct, frozen=True):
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
        dread = max([_dread(state, tables, unit) for unit in meeting.units if unit.owner in foes])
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
    design, own = unit.design, _bare(tables, unit.design)
    daunted = list(edges.dreading(tables, unit, dread)) if dread else []
    found = [*edges.in_battle(state, tables, meeting, unit), *daunted]
    bonus, fort = edges.total(found), meeting.cover.get(unit.id)
    is_becalmed = design.subtype == "artillery" and any(
        land.spells_on(state, unit.hex, "wall_of_breezes")
    )
    missile = None if is_becalmed or meeting.kind == "boarding" else own.missile
    is_in_thorns = troops.formation_of(state, unit) and edges.hostile(
        state, unit, "forest_of_thorns"
    )
    prey, against_prey = _prey(state, tables, unit, foes)
    scores = structs.replace(
        own,
        melee=own.melee + bonus.melee + bonus.attacks,
        missile=None if missile is None else missile + bonus.missile + bonus.attacks,
        defense=own.defense + bonus.defense,
        morale=own.morale + bonus.morale,
        command=own.command + bonus.command,
        charge=own.charge if meeting.kind in ("field", "sally") else 0,
        mount=None if own.mount is None else own.mount + bonus.attacks,
        prey=prey,
        against_prey=against_prey,
        marks=own.marks | {f"realm {unit.owner}"},
        walls=shelter.defense_of(fort, tables) if fort else 0,
        spare_wounds=own.spare_wounds if fort else 0,
        against_fear=0 if daunted else own.against_fear,
        against_magic=edges.total(edges.against_magic(state, tables, unit)).morale,
        thorns=tables.spells.moderate_attack if is_in_thorns else None,
    )
    return Entrant(unit, scores, found, max(1, own.wounds - unit.wounds))


@remembered
def _bare(tables: Tables, design: Design) -> Scores:
    """All that a design gives, before the battlefield adds to it or rules some of it out."""
    rules, own, feats = tables.battle, profile(design, tables), design.feats
    marks = {"creatures" if design.is_monster else design.race}
    spare_wounds = math.ceil(own.wounds * rules.skilled_defender_wounds)
    return Scores(
        melee=own.melee,
        missile=own.missile if own.shoots else None,
        defense=own.defense,
        wounds=own.wounds,
        morale=own.morale,
        command=own.command,
        charge=rules.charge * (own.flies or design.is_mounted),
        mount=rules.mount_attack if "mount_attack" in feats else None,
        against_riders=rules.archers_against_cavalry * (design.subtype == "archers"),
        marks=frozenset(marks | {"undead"} if design.undead else marks),
        melee_guard=rules.shield_wall_melee * ("shield_wall" in feats),
        missile_guard=rules.shield_wall_missile * ("shield_wall" in feats),
        spare_wounds=spare_wounds * ("skilled_defender" in feats),
        against_fear=rules.brave * ("brave" in feats),
        flies=own.flies,
        rides=design.is_mounted,
        causes_fear=own.causes_fear,
        never_checks=design.undead,
        is_penal=design.subtype == "penal",
        is_medic=design.subtype == "combat_medics",
        is_engineer=design.subtype == "combat_engineers",
    )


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
