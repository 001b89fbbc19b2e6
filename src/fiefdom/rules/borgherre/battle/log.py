"""What a battle leaves in the chronicle: each round's entries, and the field after them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Literal, Self

from msgspec import Struct

from fiefdom.core.dice import Roll
from fiefdom.core.document import Block, Paragraph, Picture, Table
from fiefdom.core.events import Event
from fiefdom.core.text import Text, Value, Words, say
from fiefdom.rules.borgherre.battle import drawing, terms
from fiefdom.rules.borgherre.battle.combat import Reason, Result
from fiefdom.rules.borgherre.battle.drawing import Piece
from fiefdom.rules.borgherre.battle.ground import Placed

Act = Literal[
    "move",
    "meet",
    "evade",
    "standstill",
    "name_area",
    "shot",
    "last_shot",
    "stray_shot",
    "charge",
    "melee",
    "worn_down",
    "run",
    "cut_off",
    "fall_back",
    "hemmed_in",
    "morale",
]
Upshot = Literal[
    Result, "firm_miss", "firm_hit", "rallies", "runs_on", "attacker", "defender", "ends"
]


class Entry(Struct, frozen=True, array_like=True, omit_defaults=True):
    """`units` are places in the event's `pieces`. So is `target` in an attack; else it is an area.

    Each entry with a `result` has the next of the event's rolls.
    """

    phase: str
    act: Act
    units: list[int]
    target: int = 0
    result: Upshot | None = None
    attack: int = 0
    defence: int = 0
    reasons: tuple[Reason, ...] = ()


_ATTACKS: dict[Act, Text] = {
    "shot": say("shoots {target}"),
    "last_shot": say("last shot at {target}"),
    "stray_shot": say("stray shot at {target}"),
    "charge": say("charges {target}"),
    "melee": say("fights {target}"),
}
_ACTS: dict[Act, Text] = {
    "move": say("move to {area}"),
    "meet": say("meet the enemy in {area}"),
    "evade": say("evade in {area}"),
    "standstill": say("nobody moves"),
    "name_area": say("a unit must leave the area"),
    "worn_down": say("destroyed by hits"),
    "run": say("rout to {area}"),
    "cut_off": say("cut off and destroyed"),
    "fall_back": say("fall back to {area}"),
    "hemmed_in": say("hemmed in and destroyed"),
    "morale": say("morale check"),
}
_UPSHOTS: dict[Upshot, Text] = {
    "miss": say("miss"),
    "fall_back": say("falls back"),
    "hit": say("hit"),
    "rout": say("hit and rout"),
    "destroyed": say("destroyed"),
    "firm_miss": say("miss, no fall-back"),
    "firm_hit": say("hit, no rout"),
    "rallies": say("rallies"),
    "runs_on": say("still routed"),
    "attacker": say("the attacker names an area"),
    "defender": say("the defender names an area"),
    "ends": say("the battle ends"),
}


class BattleRound(Event):
    """Round 0 is the deployment. Where a commander is asked, a round comes in several parts."""

    round: int
    pieces: list[Piece]
    features: list[Placed] = []
    entries: list[Entry] = []

    def tell(self) -> Text:
        return say("Round {n}.", n=self.round) if self.round else say("The deployment.")

    def blocks(self) -> Iterator[Block]:
        return self.blocks_for([self])

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        for _, of_round in groupby(run, lambda event: event.round):
            parts = list(of_round)
            last = parts[-1]
            yield Paragraph(last.tell(), last.rule)
            rows = (row for part in parts for row in part._rows())
            # Whole armies move at once, and their lists would crowd the table.
            for is_march, stretch in groupby(rows, _is_march):
                if not is_march:
                    yield _table(list(stretch))
                    continue
                for phase, units, act, *_ in stretch:
                    yield Paragraph(
                        say("{phase}, {act}: {units}.", phase=phase, act=act, units=units)
                    )
            scene = last.pieces, last.features
            yield Picture(partial(drawing.lines, *scene), partial(drawing.svg, *scene))

    def _rows(self) -> Iterator[list[Value]]:
        rolls = self.rolls()
        for entry in self.entries:
            units: list[Words] = [self.pieces[unit].marked for unit in entry.units]
            odds: Words = ""
            if entry.act == "name_area":
                units = [terms.area_name(entry.target)]
            if entry.act in _ATTACKS:
                act = self.filling(_ATTACKS[entry.act], target=self.pieces[entry.target].marked)
                odds = _odds(entry)
            else:
                act = self.filling(_ACTS[entry.act], area=terms.area_name(entry.target))
            rolled = [_die(next(rolls)), _UPSHOTS[entry.result]] if entry.result else ["", ""]
            yield [entry.phase, units, act, odds, *rolled]


def _is_march(row: list[Value]) -> bool:
    phase, *_, result = row
    return phase in ("1A", "1B") and not result


def _table(rows: list[list[Value]]) -> Table:
    columns = [say("Phase"), say("Unit"), say("Action"), say("Difference")]
    columns += [say("Die"), say("Result")]
    used = [at for at in range(len(columns)) if any(row[at] for row in rows)]
    return Table([columns[at] for at in used], [[row[at] for at in used] for row in rows])


def _odds(entry: Entry) -> Words:
    difference = entry.attack - entry.defence
    figures = f"{entry.attack}-{entry.defence} = {f'{difference:+}' if difference else 0}"
    if not entry.reasons:
        return figures
    return say("{figures} ({reasons})", figures=figures, reasons=_reasons(entry.reasons))


def _reasons(reasons: Iterable[Reason]) -> list[Words]:
    return [terms.BRIEF_REASONS[reason] for reason in reasons]


def _die(roll: Roll) -> Words:
    return say("{face} typed", face=roll.total) if roll.typed else str(roll.total)
