"""Makes up an edition: what leads, what is cut to a notice, and what fills a quiet page."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from fiefdom.core.audience import EVERYONE
from fiefdom.core.events import Event
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.herold import standings, stories, words
from fiefdom.rules.eden.herold.desk import Desk, Item
from fiefdom.rules.eden.herold.pen import Pen
from fiefdom.rules.eden.herold.records import Edition, Quote, Story
from fiefdom.rules.eden.herold.stories import Thread
from fiefdom.rules.eden.herold.tables import Herold
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tidings import Quoted

_SPOKEN_OF = frozenset(
    {"war", "peace", "alliance", "alliance_broken", "treaty", "treaty_ended", "independence"}
    | {"siege", "conquered", "capital_taken", "razed", "founded", "grew", "built", "honours"}
)
"""A realm's quote goes with such a deed of its own. Beside spies or a spell it would accuse."""
_FEATURES = ("almanac", "letter_from", "postbag")
_MUTUAL = frozenset({"peace", "alliance", "treaty"})


def compose(state: State, figures: Herold, events: Sequence[Event]) -> Edition:
    """From the season's tidings, the public part of the state and the last edition (E-R-61)."""
    desk, room = Desk(state, figures), figures.room
    names = [realms.name(state, id) for id in realms.playing(state)]
    pen = Pen(f"{state.turn}/{names}", state.herold.worn if state.herold else ())
    edition = Edition(state.turn, pen.write("masthead", "motto", {}))

    threads = stories.threads(desk, pen, desk.gather(events))
    worthy = sum(stories.weight(thread) >= figures.story_from for thread in threads)
    printed = threads[: min(max(worthy, room.least_stories - 1), room.stories)]
    for n, thread in enumerate(printed):
        is_lead = n == 0 or (n < room.leads and stories.weight(thread) >= figures.lead_from)
        edition.stories.append(stories.story(desk, pen, thread, is_lead=is_lead))
    edition.notices = _notices(pen, threads[len(printed) :], room.notices)
    _place_quotes(desk, pen, edition, printed, _quotes(pen, events, room.quotes))
    _fill_out(desk, pen, edition)

    rows = standings.ranked(state, figures)
    edition.standings = list(rows.values())[: room.standings]
    edition.ranks = {id: row.rank for id, row in rows.items()}
    edition.verdict = standings.verdict(pen, list(rows.values()))
    edition.worn = pen.worn(figures.memory)
    return edition


def _notices(pen: Pen, threads: list[Thread], room: int) -> list[str]:
    """The best of every thread comes before the second best of any."""
    best_first = (sorted(thread, key=lambda item: -item.weight) for thread in threads)
    items = [item for layer in zip_longest(*best_first) for item in layer if item]
    notices = [stories.notice(pen, item) for item in items[:room]]
    if untold := words.counted(len(items) - room, "further report"):
        notices.append(pen.write("untold", "notices", {"count": untold}))
    return notices


def _quotes(pen: Pen, events: Sequence[Event], room: int) -> list[Quote]:
    """No realm is heard twice until all have been heard once."""
    said: defaultdict[str, set[str]] = defaultdict(set)
    for event in events:
        if isinstance(event, Quoted) and event.audience is EVERYONE:
            said[event.realm].add(event.words)
    speeches = ([Quote(who, it) for it in sorted(said[who])] for who in pen.shuffled(sorted(said)))
    return [quote for layer in zip_longest(*speeches) for quote in layer if quote][:room]


def _place_quotes(
    desk: Desk, pen: Pen, edition: Edition, printed: list[Thread], quotes: list[Quote]
) -> None:
    """A quote goes by who said it, never by the order that it came with (E-TURN-10)."""
    for quote in quotes:
        speaker = desk.item("quote", [quote.realm])
        quote.cue = pen.aside("quote", speaker.flavours, speaker.facts)
        quote.cue = quote.cue or pen.write("quote", "lede", speaker.facts)
        homes = (
            story.quotes
            for story, thread in zip(edition.stories, printed, strict=True)
            if len(story.quotes) < desk.figures.room.quotes_in_story
            and all(other.realm != quote.realm for other in story.quotes)
            and quote.realm in story.text
            and any(_speaks_of(quote.realm, item) for item in thread)
        )
        next(homes, edition.quotes).append(quote)


def _speaks_of(realm: str, item: Item) -> bool:
    is_party = realm in item.realms or (item.topic in _MUTUAL and realm in item.others)
    return is_party and item.topic in _SPOKEN_OF


def _fill_out(desk: Desk, pen: Pen, edition: Edition) -> None:
    """Features and advertisements, which are about nothing that happened."""
    state, room = desk.state, desk.figures.room
    capitals = {id: state.realms[id].capital or "" for id in realms.playing(state)}
    subjects = [
        (realms.name(state, id), land.place(state, capitals[id])) for id in pen.shuffled(capitals)
    ] or [("", "")]

    def about(n: int) -> Item:
        name, seat = subjects[n % len(subjects)]
        return desk.item("feature", [name], [], seat)

    turn = state.turn % len(_FEATURES)
    topics = [*([] if edition.stories else ["quiet"]), *_FEATURES[turn:], *_FEATURES[:turn]]
    for n, topic in enumerate(topics[: max(0, room.least_stories - len(edition.stories))]):
        subject = about(n)
        if lede := pen.write(topic, "lede", subject.facts):
            asides = [pen.aside(topic, subject.flavours, subject.facts) for _ in range(2)]
            headline = pen.write(topic, "headline", subject.facts)
            text = " ".join(filter(None, [lede, *asides]))
            edition.stories.append(Story(headline, text, is_lead=not edition.stories))
    for n in range(room.advertisements):
        subject = about(-1 - n)
        if advertisement := pen.aside("advertisement", subject.flavours, subject.facts):
            edition.advertisements.append(advertisement)
