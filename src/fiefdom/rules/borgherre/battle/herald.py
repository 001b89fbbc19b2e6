"""Keeps a battle's record, and writes its losses to the units on the map."""

from collections.abc import Iterable

from fiefdom.core.dice import Roll
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import troops, words
from fiefdom.rules.borgherre.battle.drawing import Piece
from fiefdom.rules.borgherre.battle.engagement import Engagement
from fiefdom.rules.borgherre.battle.field import Field, Fighter, Postings
from fiefdom.rules.borgherre.battle.ground import GONE, SIDES
from fiefdom.rules.borgherre.battle.log import Act, BattleRound, Entry, Upshot
from fiefdom.rules.borgherre.council import Council, name
from fiefdom.rules.borgherre.state import Unit


def title_of(step: Council, unit: Unit) -> Text:
    return say("{owner}'s {unit}", owner=name(step, unit.owner), unit=words.unit_name(unit))


def muster(step: Council, engagement: Engagement) -> list[Fighter]:
    """The attacker's units and then the defender's, each in order of age: the order of dice."""
    units, roster = step.state.units, list[Fighter]()
    age = {id: place for place, id in enumerate(units)}
    for side, ids in zip(SIDES, (engagement.attackers, engagement.defenders), strict=True):
        for id in sorted(ids, key=age.__getitem__):
            unit = units[id]
            title = title_of(step, unit)
            values = step.tables.unit(unit.kind)
            hits = min(unit.hits, len(values.melee) - 1)
            roster.append(
                Fighter(unit.kind, values, side, id, len(roster), title, hits, unit.blessed)
            )
    return roster


class Herald:
    def __init__(self, step: Council, engagement: Engagement, field: Field) -> None:
        self.step = step
        self.field = field
        self.province = engagement.province
        self.leaders = engagement.attacker, engagement.defender
        self.notional = engagement.defenders if engagement.notional else []
        self.phase = ""
        self.has_news = True
        self._entries: list[Entry] = []
        self._rolls: list[Roll] = []
        self._units = [step.state.units[fighter.id] for fighter in field.roster]
        self._allies = [
            "" if unit.owner == self.leaders[fighter.side] else name(step, unit.owner)
            for fighter, unit in zip(field.roster, self._units, strict=True)
        ]
        self._written = {fighter: fighter.hits for fighter in field.roster}

    def leader(self, side: int) -> Words:
        return name(self.step, self.leaders[side])

    def names(self, fighters: Iterable[Fighter]) -> list[Words]:
        return [self._piece(fighter).called for fighter in fighters]

    def roll(self, die: str, side: int, label: Text) -> int:
        """The next entry must be the one that tells its result."""
        roll = self.step.roll(die, self.leaders[side], f"battle/{self.province}", label)
        self._rolls.append(roll)
        return roll.total

    def add(self, entry: Entry) -> None:
        self._entries.append(entry)
        self.has_news = True

    def note(
        self, act: Act, fighters: Iterable[Fighter], area: int = 0, result: Upshot | None = None
    ) -> None:
        self.add(Entry(self.phase, act, [fighter.index for fighter in fighters], area, result))

    def note_postings(self, act: Act, postings: Postings) -> None:
        for area in dict.fromkeys(postings.values()):
            self.note(act, (fighter for fighter, to in postings.items() if to == area), area)

    def report(self) -> None:
        """Records what has happened since the last report, with the field as it now stands."""
        if not self.has_news:
            return
        field = self.field
        pieces = [self._piece(fighter) for fighter in field.roster]
        event = BattleRound(field.round, pieces, field.placed, self._entries)
        self.step.record("B-BAT-04" if field.round else "B-BAT-02", event, *self._rolls)
        self._entries, self._rolls, self.has_news = [], [], False
        self.write_losses()

    def write_losses(self) -> None:
        for fighter, written in self._written.items():
            if fighter.id not in self.step.state.units:
                continue
            if fighter.area == GONE:
                troops.remove(self.step, fighter.id)
            elif fighter.hits > written:
                troops.wound(self.step, fighter.id, fighter.hits - written)
                self._written[fighter] = fighter.hits

    def call_the_roll(self) -> None:
        """Takes up any change that the referee has made to the units while a question waited."""
        for army in self.field.armies:
            for fighter in list(army):
                if unit := self.step.state.units.get(fighter.id):
                    hits = min(unit.hits, len(fighter.values.melee) - 1)
                    fighter.hits = self._written[fighter] = hits
                else:
                    self.field.destroy(fighter)
                    self.field.settle()
                    self.has_news = True

    def _piece(self, fighter: Fighter) -> Piece:
        unit, ally = self._units[fighter.index], self._allies[fighter.index]
        return Piece(
            fighter.side,
            fighter.kind,
            unit.number,
            fighter.area,
            fighter.hits,
            "routed" if fighter.routed else "locked" if fighter.locked else "",
            unit.name,
            ally,
        )
