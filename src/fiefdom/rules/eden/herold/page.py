"""The newspaper as a document."""

from collections.abc import Iterator, Sequence

from fiefdom.core.document import Block, Document, Heading, Paragraph, Quotation, Table
from fiefdom.core.text import Words, say
from fiefdom.rules.eden.herold.records import Edition, Quote, Standing
from fiefdom.rules.eden.state import View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import turn_name


def front_page(view: View, tables: Tables) -> Document | None:
    """The latest edition."""
    if view.herold is None:
        return None
    return Document(tables.herold.title, [*_masthead(view.herold), *columns(view.herold)])


def _masthead(edition: Edition) -> Iterator[Block]:
    dateline = say("No. {n} · {date}", n=edition.turn, date=turn_name(edition.turn))
    motto = say("{dateline} · {motto}", dateline=dateline, motto=edition.motto)
    yield Paragraph(motto if edition.motto else dateline)


def columns(edition: Edition) -> Iterator[Block]:
    """All that is below the masthead."""
    for story in edition.stories:
        yield Heading(story.headline, 1 if story.is_lead else 2)
        yield from (Paragraph(text) for text in story.text.splitlines() if text.strip())
        yield from _quoted(story.quotes)
    if edition.quotes:
        yield Heading(say("Heard at court"), 2)
        yield from _quoted(edition.quotes)
    yield from _section(say("In brief"), edition.notices)
    if edition.standings:
        yield Heading(say("How the realms stand"), 2)
        if edition.verdict:
            yield Paragraph(edition.verdict)
        yield _table(edition.standings)
        if len(edition.ranks) > len(edition.standings):
            shown, n = len(edition.standings), len(edition.ranks)
            yield Paragraph(say("These are the first {shown} of {n} realms.", shown=shown, n=n))
    yield from _section(say("Advertisements"), edition.advertisements)


def _quoted(quotes: Sequence[Quote]) -> Iterator[Block]:
    for quote in quotes:
        yield Paragraph(quote.cue or say("From {realm}:", realm=quote.realm))
        yield Quotation(quote.words)


def _section(heading: Words, paragraphs: Sequence[str]) -> Iterator[Block]:
    if paragraphs:
        yield Heading(heading, 2)
        yield from map(Paragraph, paragraphs)


def _table(rows: Sequence[Standing]) -> Table:
    return Table(
        [
            say("Rank"),
            say("Realm"),
            say("Points"),
            say("Provinces"),
            say("Chief centre"),
            say("Move"),
        ],
        [
            [row.rank, row.realm, row.points, row.provinces, row.greatest, _move(row)]
            for row in rows
        ],
    )


def _move(row: Standing) -> Words:
    if not row.was:
        return say("new")
    if row.rank == row.was:
        return "–"
    places = abs(row.was - row.rank)
    return say("up {n}", n=places) if row.rank < row.was else say("down {n}", n=places)
