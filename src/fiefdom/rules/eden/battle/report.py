"""A battle as those who saw it read it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from fiefdom.core.dice import Roll
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, Value, Words, plural, say
from fiefdom.rules.eden.battle.forces import Kind, Round, Toll

Ending = Literal["rout", "withdrawal", "time", "referee"]

_MOST_DICE_SHOWN = 150
_FORCES = (
    *(say("Realm"), say("Units"), say("Melee"), say("Missile")),
    *(say("Def"), say("Wounds"), say("Morale"), say("Cmd")),
)
_OPENINGS: dict[Kind, Text] = {
    "field": say("{attackers} against {defenders} at {place}, in {terrain} terrain."),
    "assault": say("An assault by {attackers} on {defenders} at {place}."),
    "sally": say("A sally at {place}: {attackers} against {defenders}."),
    "boarding": say("A boarding in {place}: {attackers} against {defenders}."),
}


class Rank(Struct, frozen=True):
    """Units of one realm that fight alike. `wounds` are those left to them all."""

    realm: str
    units: list[Words]
    melee: int
    missile: int | None
    defense: int
    wounds: int
    morale: int
    command: int
    traits: list[Words]


class Losses(Struct, frozen=True):
    realm: str
    killed: list[Words]
    wounded: list[Words]
    survivors: int
    dead: int = 0


class BattleTold(Event):
    """Its workings are the modifiers, then the dice. `dice` has each round's handfuls again."""

    place: str
    terrain: str
    kind: Kind
    sides: list[list[Words]]
    defenders: list[Words]
    ranks: list[Rank]
    rounds: list[Round]
    dice: dict[int, list[list[int]]]
    ending: Ending
    holders: list[Words]
    losses: list[Losses]

    def tell(self) -> Text:
        *first, last = self.sides
        opening = self.filling(
            _OPENINGS[self.kind], attackers=[r for side in first for r in side], defenders=last
        )
        if len(self.sides) > 2:
            opening = say("{told} There are {n} sides.", told=opening, n=len(self.sides))
        if self.kind in ("assault", "boarding"):
            return opening
        defending = self.defenders or say("nobody")
        return say("{told} Defending: {realms}.", told=opening, realms=defending)

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.tell(), self.rule)
        yield self._forces()
        if modifiers := [each for each in self.workings if isinstance(each, Sum) and each.terms]:
            yield Paragraph(say("These scores include:"), workings=modifiers)
        yield from self._traits()
        if self.rounds:
            tolls = (say("Toll on {side}", side=side) for side in self.sides)
            columns = [say("Round"), say("Command"), *tolls]
            yield Table(columns, [self._row(round) for round in self.rounds])
        yield Paragraph(self._result(), "E-UNIT-01" if self.ending == "referee" else "E-SUP-29")
        yield from (Paragraph(_count(losses)) for losses in self.losses)
        if self.dice:
            yield self._dice()

    def _forces(self) -> Table:
        rows: list[list[Value]] = []
        for at, rank in enumerate(self.ranks):
            realm = "" if at and self.ranks[at - 1].realm == rank.realm else rank.realm
            missile = "-" if rank.missile is None else f"{rank.missile:+}"
            attack = f"{rank.melee:+}", missile
            spirit = f"{rank.morale:+}", f"{rank.command:+}"
            rows.append([realm, rank.units, *attack, rank.defense, rank.wounds, *spirit])
        return Table(_FORCES, rows)

    def _traits(self) -> Iterator[Block]:
        for rank in self.ranks:
            if rank.traits:
                who = say("{units}, of {realm}", units=rank.units, realm=rank.realm)
                yield Paragraph(say("{who}: {traits}.", who=who, traits=rank.traits))

    def _row(self, round: Round) -> list[Value]:
        totals = " : ".join(map(str, round.command.values()))
        command: Words = totals
        if round.favoured is not None:
            command = say("{totals} {side}", totals=totals, side=self.sides[round.favoured])
        return [round.number or say("thorns"), command, *map(_suffered, round.tolls)]

    def _result(self) -> Text:
        prize = say("ship") if self.kind == "boarding" else say("field")
        if self.holders:
            held = say("The {prize} is held by {holders}.", prize=prize, holders=self.holders)
        else:
            held = say("Nobody wins the {prize}.", prize=prize)
        if self.kind == "assault" and not any(realm in self.holders for realm in self.defenders):
            held = say("{held} The defenders have nowhere to flee.", held=held)
        if self.ending == "withdrawal":
            return say("Standing orders sound the retreat. {held}", held=held)
        if self.ending == "time":
            return say("The day ends with neither side beaten. {held}", held=held)
        if self.ending == "referee":
            return say("The referee has decided this battle. {held}", held=held)
        return held

    def _dice(self) -> Paragraph:
        faces = [face for round in self.dice.values() for handful in round for face in handful]
        is_typed = any(each.typed for each in self.workings if isinstance(each, Roll))
        if len(faces) > _MOST_DICE_SHOWN:
            mean = f"{sum(faces) / len(faces):.1f}"
            told = say("{n} dice were rolled, averaging {mean}.", n=len(faces), mean=mean)
        else:
            rounds = "; ".join(
                f"{number}: " + " / ".join(" ".join(map(str, handful)) for handful in handfuls)
                for number, handfuls in self.dice.items()
            )
            told = say("Dice by round (Command / attacks / Morale): {rounds}.", rounds=rounds)
        return Paragraph(say("{told} They were typed in.", told=told) if is_typed else told)


def _suffered(toll: Toll) -> list[Words]:
    told: list[Words] = [plural("{n} wound", "{n} wounds", toll.wounds)] if toll.wounds else []
    if toll.healed:
        told.append(say("{n} healed", n=toll.healed))
    if toll.killed:
        told.append(say("{n} killed", n=toll.killed))
    if toll.broken:
        told.append(say("{n} broken", n=toll.broken))
    if toll.withdrawn:
        told.append(say("{n} withdrawn", n=toll.withdrawn))
    if toll.killed or toll.broken or toll.withdrawn:
        told.append(say("{n} left", n=toll.steady))
    return told or ["-"]


def _count(losses: Losses) -> Text:
    realm, killed, wounded = losses.realm, losses.killed, losses.wounded
    if not losses.survivors:
        return say("Nothing is left of the force of {realm}.", realm=realm)
    if killed and wounded:
        return say(
            "Losses of {realm}: {killed} killed; {wounded} wounded.",
            realm=realm,
            killed=killed,
            wounded=wounded,
        )
    if killed:
        return say("Losses of {realm}: {killed} killed.", realm=realm, killed=killed)
    if wounded:
        return say("Losses of {realm}: {wounded} wounded.", realm=realm, wounded=wounded)
    return say("The force of {realm} comes through whole.", realm=realm)
