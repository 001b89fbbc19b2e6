"""What happened, as typed data. The wording is added when somebody reads it."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from string import Formatter
from typing import ClassVar, Self

from msgspec import Struct, structs

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE, Audience, Viewer, admits
from fiefdom.core.dice import Roll
from fiefdom.core.document import Block, Paragraph
from fiefdom.core.sums import Sum, Working
from fiefdom.core.text import Text, Value, Words, say


class Event(Struct, kw_only=True, omit_defaults=True, tag=codec.tag, dict=True):
    """A subclass holds the facts; `Step.record` fills in the fields declared here."""

    rule: str = ""
    turn: int = 0
    scene: Text | None = None
    workings: tuple[Working, ...] = ()
    audience: Audience = None

    says: ClassVar[Text]

    def tell(self) -> Text:
        """The event in a sentence: `says`, filled in from its fields, unless overridden."""
        return self.filling(self.says)

    def filling(self, sentence: Text, /, **values: Value) -> Text:
        """`sentence` with each blank filled from `values` or else from the field of its name."""
        values = sentence.values | values
        facts = {name: getattr(self, name) for name in _blanks(sentence.say) if name not in values}
        return Text(sentence.say, facts | values, sentence.plural)

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.tell(), self.rule, self.workings)

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        """Several of this kind in a row. Bookkeeping overrides this to make a table."""
        for event in run:
            yield from event._blocks

    @cached_property
    def _blocks(self) -> list[Block]:
        return list(self.blocks())

    def terms(self) -> Sum | str:
        """For a table's cell: the first working, if the reader may see it."""
        return next((each for each in self.workings if isinstance(each, Sum) and each.terms), "")

    def rolls(self) -> Iterator[Roll]:
        for working in self.workings:
            if isinstance(working, Roll):
                yield working
            else:
                yield from (term.roll for term in working.terms if term.roll)

    def as_told_to(self, viewer: Viewer) -> Self:
        """For wording, which never shows an audience: most events need no copy for that."""
        for working in self.workings:
            if working.audience is not None or (type(working) is Sum and not working.is_open()):
                return self.seen_by(viewer)
        return self

    def seen_by(self, viewer: Viewer) -> Self:
        """Without the workings that are kept from `viewer`, or any sign of who else saw it."""
        for audience in self._inner_audiences:
            if not admits(audience, viewer):
                return self._cut_for(viewer)
        return self._whole

    @cached_property
    def _inner_audiences(self) -> tuple[Audience, ...]:
        terms = [term for each in self.workings if isinstance(each, Sum) for term in each.terms]
        return tuple({part.audience for parts in (self.workings, terms) for part in parts} - {None})

    @cached_property
    def _whole(self) -> Self:
        """All who see the whole of it share one copy, which is then told only once."""
        return self._cut_for(REFEREE)

    def _cut_for(self, viewer: Viewer) -> Self:
        workings = tuple(
            working.seen_by(viewer)
            if isinstance(working, Sum)
            else structs.replace(working, audience=None)
            for working in self.workings
            if admits(working.audience, viewer)
        )
        return structs.replace(self, workings=workings, audience=None)


@lru_cache(maxsize=4096)
def _blanks(template: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(template) if name]


class OrderFailed(Event):
    seat: str
    order: str
    reason: Text
    says = say("{seat}'s order “{order}” came to nothing. {reason}")


class Edited(Event):
    """One value that the referee changed, in JSON. For the referee's eyes."""

    path: str
    before: str
    after: str
    says = say("{path} was changed from {before} to {after}.")


class Overruled(Event):
    """An edit, as told to those who can see its effect."""

    reason: str
    says = say("The referee has changed the position: {reason}")


class RulesChanged(Event):
    reason: str
    says = say("The referee has changed the house rules: {reason}")


class RuleChanged(Event):
    """An addition has no `before`, and a removal no `after`. `meaning` explains an option."""

    what: str
    before: Words
    after: Words
    meaning: Text | None = None

    def tell(self) -> Text:
        if not self.before:
            return self.filling(say("{what} is new: {after}."))
        if not self.after:
            return self.filling(say("{what} is no longer in the game."))
        told = self.filling(say("{what} goes from {before} to {after}."))
        return self.filling(say("{told} The rule: {meaning}"), told=told) if self.meaning else told


class Performed(Event):
    """A custom action."""

    who: Words
    action: str
    details: str
    total: int | None
    target: int | None

    def tell(self) -> Text:
        what = say("{action} (“{details}”)") if self.details else say("{action}")
        if self.total is None:
            told = say("{who} performs {what}.")
        elif self.target is None:
            told = say("{who} performs {what}, and rolls {total}.")
        elif self.total >= self.target:
            told = say("{who} performs {what}, and succeeds: {total} against {target}.")
        else:
            told = say("{who} performs {what}, and fails: {total} against {target}.")
        return self.filling(told, what=self.filling(what))


class Amended(Event):
    says = say(
        "The program's rules were updated while this step waited. With the referee's consent "
        "it was run again, and differs from what was first reported."
    )


class DiceSetAside(Event):
    reason: Text
    says = say("Typed dice were set aside. {reason}")


CORE_EVENTS = (
    *(OrderFailed, Edited, Overruled, Amended, DiceSetAside),
    *(RulesChanged, RuleChanged, Performed),
)
