"""Favour, nobility, independence and the way back."""

from typing import Annotated

from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Number
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, say
from fiefdom.rules.crown.court import Court, Deed, ask, name, require_subject
from fiefdom.rules.crown.phrases import PlayerId, Speech
from fiefdom.rules.crown.realm import is_king, kingdom_of
from fiefdom.rules.crown.state import Rank


class FavourSet(Event):
    king: str
    subject: str
    before: int
    favour: int
    says = say("{subject}'s favour with {king} goes from {before} to {favour}.")


class SetFavour(Deed, frozen=True):
    """The king says how a subject stands with him: “to” a figure, or “by” a change, which may be
    negative. It changes nothing else."""

    phrasings = (
        "set favour|favor of|for {subject} to|at {favour}",
        "set {subject} favour|favor to|at {favour}",
        "favour|favor {subject} to|at {favour}",
        "favour|favor {subject} {relative:by} {favour}",
        "raise|increase favour|favor of {subject} {relative:by} {favour}",
        "raise|increase {subject} favour|favor {relative:by} {favour}",
    )
    rule = "C-FAV-01"
    example = "set favour of Lord Ochita to -2"
    subject: PlayerId
    favour: Annotated[int, Number(-1_000_000)]
    relative: bool = False

    def carry_out(self, step: Court, actor: str) -> None:
        require_subject(step, actor, self.subject, self.rule)
        subject = step.state.players[self.subject]
        favour = subject.favour + self.favour if self.relative else self.favour
        step.record(self.rule, FavourSet(name(step, actor), subject.name, subject.favour, favour))
        subject.favour = favour


class Ennobled(Event):
    king: str
    subject: str
    says = say("{king} raises {subject} to the nobility, with the right to keep troops.")


class Ennoble(Deed, frozen=True):
    """The king makes commoners noble, and so lets them raise troops."""

    phrasings = (
        "ennoble {subjects}",
        "grant nobility to {subjects}",
        "grant noble status to {subjects}",
        "grant {subjects} nobility",
        "grant {subjects} noble status",
    )
    rule = "C-RANK-01"
    example = "ennoble Lord Ochita"
    subjects: tuple[PlayerId, ...]

    def carry_out(self, step: Court, actor: str) -> None:
        chosen = {id: step.state.players[id] for id in self.subjects}
        for id, subject in chosen.items():
            require_subject(step, actor, id, self.rule)
            if subject.rank == "noble":
                raise Refusal(say("{player} is noble already.", player=subject.name), self.rule)
        for subject in chosen.values():
            subject.rank = "noble"
            step.record(self.rule, Ennobled(name(step, actor), subject.name))


class IndependenceDeclared(Event):
    player: str
    kingdom: str
    says = say("{player} breaks with {kingdom}, and from this day obeys no king.")


class DeclareIndependence(Deed, frozen=True):
    """Leave the kingdom with your land and troops. You may then raise troops, and be attacked."""

    phrasings = ("declare [myself] independence|independent [from king|kingdom|crown]",)
    rule = "C-R-27"
    example = "declare independence"

    def carry_out(self, step: Court, actor: str) -> None:
        player = step.state.players[actor]
        if is_king(step.state, actor) or player.rank == "independent":
            raise Refusal(say("You obey no king as it is."), self.rule)
        player.rank = "independent"
        step.record(
            self.rule, IndependenceDeclared(player.name, kingdom_of(step.state, actor).name)
        )


class Outlawed(Event):
    king: str
    subject: str
    says = say("{king} outlaws {subject}, who now stands outside the king's peace.")


class Outlaw(Deed, frozen=True):
    """The king casts a subject out. He becomes an independent, whom the king may attack."""

    phrasings = ("outlaw|banish {subject}",)
    rule = "C-R-31"
    example = "outlaw Lord Ochita"
    subject: PlayerId

    def carry_out(self, step: Court, actor: str) -> None:
        require_subject(step, actor, self.subject, self.rule)
        step.state.players[self.subject].rank = "independent"
        step.record(self.rule, Outlawed(name(step, actor), name(step, self.subject)))


class FealtyOffered(Event):
    player: str
    king: str
    rank: Rank

    def tell(self) -> Text:
        if self.rank == "independent":
            return self.filling(say("{player} kneels to {king}, and is turned away."))
        if self.rank == "noble":
            return self.filling(say("{player} kneels to {king}, and rises a noble of the realm."))
        return self.filling(say("{player} kneels to {king}, and is taken in as a commoner."))


class SwearFealty(Deed, frozen=True):
    """An independent asks to become a king's subject. The king is asked."""

    phrasings = ("swear fealty|allegiance|loyalty to {king}",)
    rule = "C-R-27"
    example = "swear fealty to the king"
    unsettling = True
    king: PlayerId

    def carry_out(self, step: Court, actor: str) -> None:
        state, player = step.state, step.state.players[actor]
        if player.rank != "independent":
            raise Refusal(say("Only an independent can swear fealty."), self.rule, sure=False)
        if not is_king(state, self.king):
            no_king = say("{player} is no king.", player=name(step, self.king))
            raise Refusal(no_king, self.rule, sure=False)
        prompt = say("{player} asks to become your subject.", player=player.name)
        ranks: dict[str, Rank]
        ranks = {"refuse": "independent", "as commoner": "commoner", "as noble": "noble"}
        question = ask(step, self.king, "fealty", self.rule, prompt, suitor=actor)
        player.rank = step.choose(question, ranks, "refuse")
        if player.rank != "independent":
            player.kingdom = state.players[self.king].kingdom
        step.record(self.rule, FealtyOffered(player.name, name(step, self.king), player.rank))


class Proclaimed(Event):
    player: str
    words: str
    says = say("{player} proclaims: “{words}”")


class Proclaim(Deed, frozen=True):
    """Have your words printed in the chronicle. A king sets his challenges this way."""

    phrasings = ("proclaim {words}",)
    rule = "C-R-30"
    example = 'proclaim "A manor for whoever slays the wyrm"'
    words: Speech

    def carry_out(self, step: Court, actor: str) -> None:
        step.record(self.rule, Proclaimed(name(step, actor), self.words))
