"""The referee as editor: stories filed ahead, and a look at the proof (E-R-61)."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Literal, TypeVar

from msgspec import Struct, structs

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE, REFEREE_ONLY
from fiefdom.core.document import Block, Heading
from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.eden.council import Season, name, notes
from fiefdom.rules.eden.deeds import Deed, Phase
from fiefdom.rules.eden.herold import page
from fiefdom.rules.eden.herold.records import Edition, Story
from fiefdom.rules.eden.phrases import Quantity, RealmId, Speech

_RULE = "E-R-61"
T = TypeVar("T")


class ProofPulled(Event):
    """The edition as the referee was shown it, with the numbers that an answer can use."""

    proof: Edition
    says = say("The proof of the newspaper")

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.says, 2)
        stories = [
            structs.replace(story, headline=f"Story {n}: {story.headline}", is_lead=False)
            for n, story in enumerate(self.proof.stories, 1)
        ]
        notices = [f"Notice {n}: {text}" for n, text in enumerate(self.proof.notices, 1)]
        yield from page.columns(Edition(self.turn, "", stories, self.proof.quotes, notices))


class _Contribution(Deed, frozen=True):
    rule = _RULE
    for_referee = True
    phase = Phase.CLOSING

    def carry_out(self, season: Season, realm: str) -> None:
        notes(season, _Tray).filed.append(self)


class _Tray(Struct):
    filed: list[_Contribution] = []


class PrintStory(_Contribution, frozen=True):
    """Add a story of your own to this season's newspaper. A lead story goes at the very top, and
    any other follows the paper's own leads."""

    phrasings = ("print|publish [{lead:lead}] story {headline} saying {text}",)
    example = 'print lead story "Comet over the west" saying "Astrologers are divided."'
    headline: Speech
    text: Speech
    lead: bool = False


class PrintNotice(_Contribution, frozen=True):
    """Add a line of your own to the short notices in this season's newspaper."""

    phrasings = ("print|publish notice {text}",)
    example = 'print notice "The ferry at Solarus is running again."'
    text: Speech


class _Correction(Order, frozen=True):
    rule = _RULE
    for_referee = True

    @abstractmethod
    def mark(self, season: Season, proof: Edition) -> None:
        """What is spiked is only blanked, so that the numbers hold for the rest of the answer."""


class GoToPress(_Correction, frozen=True):
    """The newspaper is printed as it stands."""

    phrasings = ("go to press", "accept")
    example = "go to press"

    def mark(self, season: Season, proof: Edition) -> None:
        pass


class RewriteStory(_Correction, frozen=True):
    """Give a story of the proof a new headline, a new text or both."""

    phrasings = ("rewrite story {number} [headline {headline}] [saying {text}]",)
    example = 'rewrite story 1 headline "Treachery!" saying "Nobody saw it coming."'
    number: Quantity
    headline: Speech = ""
    text: Speech = ""

    def mark(self, season: Season, proof: Edition) -> None:
        story = _numbered(proof.stories, self.number, "story")
        if not (self.headline or self.text):
            raise Refusal(say('Add headline "your words", saying "your words", or both.'), _RULE)
        if not story.headline:
            raise Refusal(say("You have spiked story {n}.", n=self.number), _RULE)
        story.headline, story.text = self.headline or story.headline, self.text or story.text


class SpikePiece(_Correction, frozen=True):
    """Leave a story or a notice out. The quotes in a story are still printed, by themselves."""

    known_as = "Spike a story or notice"
    phrasings = ("spike {piece} {number}",)
    example = "spike story 2"
    piece: Literal["story", "notice"]
    number: Quantity

    def mark(self, season: Season, proof: Edition) -> None:
        if self.piece == "story":
            story = _numbered(proof.stories, self.number, self.piece)
            proof.quotes += story.quotes
            story.headline, story.quotes = "", []
        else:
            _numbered(proof.notices, self.number, self.piece)
            proof.notices[self.number - 1] = ""


class SpikeQuotes(_Correction, frozen=True):
    """Leave a realm's quotes out of the newspaper."""

    phrasings = ("spike quotes from|of {realm}",)
    example = "spike quotes from Mordane"
    realm: RealmId

    def mark(self, season: Season, proof: Edition) -> None:
        for quotes in (proof.quotes, *(story.quotes for story in proof.stories)):
            quotes[:] = [quote for quote in quotes if quote.realm != name(season, self.realm)]


def _numbered(pieces: Sequence[T], number: int, kind: str) -> T:
    if number > len(pieces):
        missing = say(
            "There is no {kind} {n}: the proof has {has}.", kind=kind, n=number, has=len(pieces)
        )
        raise Refusal(missing, _RULE)
    return pieces[number - 1]


def add_filed(season: Season, edition: Edition) -> None:
    _add(edition, notes(season, _Tray).filed)


def _add(edition: Edition, orders: Sequence[Order]) -> None:
    own = [Story(o.headline, o.text, o.lead) for o in orders if isinstance(o, PrintStory)]
    edition.stories = sorted([*own, *edition.stories], key=lambda story: not story.is_lead)
    edition.notices[:0] = [order.text for order in orders if isinstance(order, PrintNotice)]


def reviewed(season: Season, proof: Edition) -> Edition:
    def corrected(answers: list[Order]) -> Edition:
        edition = codec.copy(proof)
        for answer in answers:
            if isinstance(answer, _Correction):
                answer.mark(season, edition)
        edition.stories = [story for story in edition.stories if story.headline]
        edition.notices = [notice for notice in edition.notices if notice]
        _add(edition, answers)
        return edition

    season.record(_RULE, ProofPulled(proof), to=REFEREE_ONLY)
    headlines: list[Words] = [
        say("({n}) “{headline}”", n=n, headline=story.headline)
        for n, story in enumerate(proof.stories, 1)
    ]
    prompt = say(
        "{title} is ready, and its proof is in your report. The stories are {headlines}. "
        'Go to press, or answer with lines like: spike story 2; rewrite story 1 headline "…" '
        'saying "…"; print story "…" saying "…".',
        title=season.tables.herold.title,
        headlines=headlines or say("none"),
    )
    ask = Ask(REFEREE, "news", _RULE, prompt, {"stories": len(proof.stories)})
    accepts = GoToPress, RewriteStory, SpikePiece, SpikeQuotes, PrintStory, PrintNotice
    return season.instruct(ask, accepts, [GoToPress()], corrected)
