"""The first and last words of a battle's record."""

from collections.abc import Iterator
from typing import Literal

from fiefdom.core.document import Block, Paragraph
from fiefdom.core.events import Event
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre.battle import drawing
from fiefdom.rules.borgherre.battle.engagement import Role

Ending = Literal[
    "annihilation", "flight", "surrender", "both_beaten", "stalemate", "nightfall", "miniatures"
]

_ENDINGS: dict[Ending, Text] = {
    "annihilation": say("The battle is won by {victor}: the army of {loser} is no more."),
    "flight": say("The battle is won by {victor}: the army of {loser} flees."),
    "surrender": say("The battle is won by {victor}: the army of {loser} surrenders on terms."),
    "both_beaten": say(
        "Both armies are beaten, so the field is left to {victor}, who defended it."
    ),
    "stalemate": say("The battle ends undecided, and both armies stay in the province."),
    "nightfall": say("Night falls on an undecided battle, and both armies stay in the province."),
    "miniatures": say("The battle is fought at the table, and won by {victor}."),
}


class BattleJoined(Event):
    province: str
    attacker: Words
    defender: Words
    attackers: list[Words]
    defenders: list[Words]
    fort: int = 0
    says = say(
        "Battle is joined in {province}. For {attacker}, attacking: {attackers}. "
        "For {defender}, defending: {defenders}."
    )

    def blocks(self) -> Iterator[Block]:
        yield from super().blocks()
        if self.fort:
            yield Paragraph(self.filling(say("The defender's fort has level {fort}.")), "B-R-61")
        yield Paragraph(drawing.KEY)


class BattleEnded(Event):
    """`fallen` are all the units that each side lost, the `abandoned` and `pursued` among them."""

    ending: Ending
    winner: Role | None
    attacker: Words
    defender: Words
    fallen: tuple[list[Words], list[Words]]
    abandoned: list[Words] = []
    pursued: list[Words] = []
    wounded: list[Words] = []
    yielded: list[Words] = []
    gb: int = 0
    terms_refused: bool = False

    def tell(self) -> Text:
        return self._told(_ENDINGS[self.ending])

    def _told(self, sentence: Text) -> Text:
        sides = self.attacker, self.defender
        victor, loser = sides if self.winner == "attacker" else reversed(sides)
        return self.filling(sentence, victor=victor, loser=loser)

    def blocks(self) -> Iterator[Block]:
        if self.terms_refused:
            refused = say("The terms of surrender offered by {loser} are refused.")
            yield Paragraph(self._told(refused), "B-R-76")
        yield from super().blocks()
        details = [
            (self.abandoned, say("Left on the field and lost: {abandoned}."), "B-BAT-28"),
            (self.pursued, say("Ridden down in the pursuit: {pursued}."), "B-BAT-29"),
            (self.yielded, say("Handed over to {victor}: {yielded}."), "B-R-76"),
            (self.gb, say("Paid to {victor}: {gb} GB."), "B-R-76"),
            (self.wounded, say("Hit, but still standing: {wounded}."), "B-R-46"),
        ]
        for applies, sentence, rule in details:
            if applies:
                yield Paragraph(self._told(sentence), rule)
        for leader, units in zip((self.attacker, self.defender), self.fallen, strict=True):
            if units:
                yield Paragraph(say("The losses of {leader}: {units}.", leader=leader, units=units))
