"""Magical and environmental attacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fiefdom.core.dice import Roll
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import secrecy, troops
from fiefdom.rules.eden.battle import edges, engine
from fiefdom.rules.eden.battle.dice import faces_of, handfuls
from fiefdom.rules.eden.council import Season, name, place
from fiefdom.rules.eden.design import profile
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import WILD


class Hit(NamedTuple):
    """`check` is the Morale die and its bonus, if one was rolled."""

    unit: str
    die: int
    defense: int
    wounds: int
    is_killed: bool
    check: tuple[int, int] | None = None
    is_shaken: bool = False


class HazardStruck(Event):
    cause: Text
    realm: str
    place: str
    bonus: int
    struck: int
    hits: list[Hit]
    says = say("{cause} strikes {units} of {realm} at {place}, attacking at {signed}.")

    def tell(self) -> Text:
        units = plural("{n} unit", "{n} units", self.struck)
        told = self.filling(self.says, units=units, signed=f"{self.bonus:+}")
        return told if self.hits else say("{told} None is hurt.", told=told)

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.tell(), self.rule, self.workings)
        if self.hits:
            columns = [say("Unit"), say("Attack"), say("Wounds"), say("Morale"), say("Result")]
            yield Table(columns, [self._row(hit) for hit in self.hits])

    def _row(self, hit: Hit) -> list[Words | int]:
        attack = say("{total} against {defense}", total=hit.die + self.bonus, defense=hit.defense)
        morale = f"{hit.check[0]}{hit.check[1]:+}" if hit.check else ""
        shaken = say("cannot move next week") if hit.is_shaken else say("steady")
        return [hit.unit, attack, hit.wounds, morale, say("killed") if hit.is_killed else shaken]


def strike(
    season: Season,
    units: Sequence[Unit],
    bonus: int,
    cause: Text,
    rule: str,
    *,
    divine: bool = False,
) -> None:
    """Outside battle: one attack on each unit, with Morale and deaths, all recorded (E-SUP-20).

    Units that are hidden or aboard are rolled for and told of apart, so that others learn nothing.
    """
    groups: dict[tuple[Hex, str, bool], list[Unit]] = {}
    for unit in sorted(units, key=lambda unit: unit.id):
        if unit.id in season.state.units:
            is_unseen = unit.hidden or bool(unit.aboard)
            groups.setdefault((unit.hex, unit.owner, is_unseen), []).append(unit)
    state, tables = season.state, season.tables
    witnesses = {hex: secrecy.witnesses(state, tables, hex) for hex, _, _ in groups}
    for (hex, realm, is_hidden), struck in sorted(groups.items()):
        subject = f"{'unseen-' * is_hidden}hazard/{hex}/{state.week}"
        hits, rolls = _attack(season, struck, bonus, subject, divine)
        event = HazardStruck(
            cause, name(season, realm), place(season, hex), bonus, len(struck), hits
        )
        is_secret = is_hidden and realm != WILD and not tables.options.open_game
        season.record(rule, event, *rolls, to=(realm,) if is_secret else witnesses[hex])


def cross_the_fire(season: Season, units: Sequence[Unit]) -> list[Unit]:
    """Those who live to reach a centre, if a Burning Circle rings it (E-SPELL-09)."""
    burnt = [unit for unit in units if edges.hostile(season.state, unit, "burning_circle")]
    bonus = season.tables.spells.potent_attack
    strike(season, burnt, bonus, say("The Burning Circle"), "E-SPELL-09")
    return [unit for unit in units if unit.id in season.state.units]


def _attack(
    season: Season, units: list[Unit], bonus: int, subject: str, is_divine: bool
) -> tuple[list[Hit], list[Roll]]:
    state, tables, rules, realm = season.state, season.tables, season.tables.battle, units[0].owner
    attacks = handfuls(season, len(units), 20, realm, subject, say("The attacks"))
    hits: dict[str, Hit] = {}
    checking = []
    for unit, die in zip(units, faces_of(attacks), strict=True):
        own = profile(unit.design, tables)
        found = [*edges.always(state, tables, unit), *edges.against_magic(state, tables, unit)]
        added = edges.total(found)
        defense = own.defense + added.defense
        if is_divine and unit.design.subtype == "crusading":
            defense += rules.crusading_divine_defense
        if wounds := engine.wounds_dealt(die, bonus, defense, rules):
            unit.wounds += wounds
            hits[unit.id] = Hit(unit.name, die, defense, wounds, unit.wounds >= own.wounds)
            if unit.wounds >= own.wounds:
                troops.remove(state, unit)
            elif not unit.design.undead:
                checking.append((unit, own.morale + added.morale))
    checks = handfuls(season, len(checking), 20, realm, f"{subject}/morale", say("Morale"))
    for (unit, morale), die in zip(checking, faces_of(checks), strict=True):
        is_shaken = not engine.passes(die, morale, rules.hazard_dc)
        hits[unit.id] = hits[unit.id]._replace(check=(die, morale), is_shaken=is_shaken)
        if is_shaken:
            unit.held_until = max(unit.held_until, state.now + 1)
    return list(hits.values()), [*attacks, *checks]
