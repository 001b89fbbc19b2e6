"""The referee's orders to non-player realms (E-R-223)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any

from fiefdom.core.journal import Filed
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.fields import Language, OrderText
from fiefdom.core.orders.tokens import Span
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.deeds import Deed, Phase
from fiefdom.rules.eden.phrases import RealmId


class _AsTyped(OrderText):
    """It is read later, by the names that the realm knows: every realm has an Infantry 1."""

    def read(self, span: Span, language: Language) -> str:
        return span.text


class Command(Deed, frozen=True):
    """Give a non-player realm any order that a player could. It pays, and uses its own actions."""

    known_as = "Command a non-player realm"
    phrasings = ("command {realm} to {order}",)
    rule = "E-R-223"
    example = "command Newhaven to move all to 0709"
    for_referee = True
    phase = Phase.OPENING
    realm: RealmId
    order: Annotated[str, _AsTyped()]

    def meant(self, season: Season) -> Order:
        commanded = season.state.realms.get(self.realm)
        if commanded is None or not commanded.is_npc:
            raise Refusal(say("That is no non-player realm. File for the seat."), self.rule)
        order = season.scribe(self.realm).read(self.order)
        if order.for_referee:
            raise Refusal(say("Give that order yourself, without “command”."), self.rule)
        return order

    def carry_out(self, season: Season, realm: str) -> None:
        """Only in a check: a season has the realm's own order in its place."""
        season.rehearse(self.realm, self.meant(season))


def passed_on(season: Season) -> Iterator[Filed[Any]]:
    """The season's orders, with each command as its realm would have filed it."""
    trial = None
    for filed in season.orders:
        if not isinstance(command := filed.order, Command):
            yield filed
            continue
        trial = trial or season.rehearsal()  # a later command may name what an earlier one makes
        with season.following(filed):
            order = command.meant(trial)
            with suppress(Refusal):
                trial.rehearse(command.realm, order)
            yield Filed(command.realm, order, filed.text, filed.retake)
