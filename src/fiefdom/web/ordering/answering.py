"""The form that builds an answer from the orders that a question accepts."""

from collections.abc import Sequence
from typing import Self

from fiefdom.core.audience import REFEREE
from fiefdom.core.game import Game
from fiefdom.core.orders.declaration import Order, tag_of
from fiefdom.core.orders.fields import Phrase, Several
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.web.language import page_wording
from fiefdom.web.ordering.controls import Reader, Sent
from fiefdom.web.ordering.menus import Menus
from fiefdom.web.ordering.ways import Blank
from fiefdom.web.visit import Visit


class AnswerForm:
    """It sends the `seat` and `accepts` along, since a preview's question is stored nowhere.

    `name` keeps its fields apart from those of other questions on the page.
    """

    def __init__(
        self, visit: Visit, game: Game, name: str, seat: str, accepts: Sequence[str], sent: Sent
    ) -> None:
        rules = game.rules
        self.name, self.seat, self.accepts = name, seat, accepts
        known = {tag_of(declared): declared for declared in (*rules.orders, *rules.answers)}
        among = tuple(known[tag] for tag in accepts if tag in known)
        if not among:
            raise Refusal(say("That request could not be understood."))
        menus = Menus(game, seat, visit.word)
        label = page_wording()(say("Your answer"))
        self.reader = Reader(menus, sent or self._opening(menus, among))
        self.control = self.reader.control(
            Blank("", Several(Phrase(among)), label, "", True, ()), name
        )
        self.lines = [menus.scribe.write(order) for order in self.control.value or ()]

    def _opening(self, menus: Menus, among: Sequence[type[Order]]) -> Sent:
        """It starts on the only order there is, or else on narration."""
        variants = menus.variants(among)
        first = [each for each in variants if len(among) == 1 or each.way.is_narration]
        return Sent({f"{self.name}.0": [each.key] for each in first[:1]})

    @classmethod
    def sent(cls, visit: Visit, game: Game) -> Self:
        form = visit.request.POST
        seat = form.get("asked", "") if visit.seat == REFEREE else visit.player
        return cls(
            visit, game, form.get("form", ""), game.seat(seat), form.getlist("accepts"), form
        )

    @property
    def text(self) -> str:
        if self.reader.faults:
            raise Refusal(self.reader.faults[0])
        if self.reader.missing:
            raise Refusal(say("Still to fill in: {fields}.", fields=[*self.reader.missing]))
        return "\n".join(self.lines)
