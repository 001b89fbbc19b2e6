"""What an import has read, for the referee to check before a game begins on it."""

from collections.abc import Iterator, Mapping

from fiefdom.core import terrain
from fiefdom.core.document import Block, Document, Paragraph, Table
from fiefdom.core.geography import Geography, nearest, states
from fiefdom.core.refusal import Refusal
from fiefdom.core.terrain import NOTHING, Terrains
from fiefdom.core.text import Text, Words, say
from fiefdom.exchange.maps.wording import some


def figures(geography: Geography) -> dict[str, int]:
    regions = geography.regions
    return {
        "provinces": len(regions),
        "borders": geography.borders,
        "names": sum(bool(region.name) for region in regions),
        "settlements": sum(bool(region.settlement) for region in regions),
        "states": len(states(regions)),
        "rivers": sum(region.has_river for region in regions),
        "roads": sum(region.has_road for region in regions),
    }


def review(
    geography: Geography, terrains: Terrains, corrections: Mapping[str, str] | None = None
) -> tuple[dict[str, str], list[Text]]:
    """The proposal, and the reader's remarks with all that the proposal leaves in doubt."""
    proposal, found = terrain.propose(geography, terrains, corrections), list(geography.remarks)
    if strange := terrain.not_understood(geography, proposal):
        found.append(
            say(
                "These words were not understood: {some}. Where no other word tells, the ground "
                "is {terrain}.",
                some=some(strange),
                terrain=terrain.plainest(terrains),
            )
        )
    try:
        if (pieces := _pieces(terrain.settle(geography, terrains, proposal))) > 1:
            found.append(say("The land is in {n} parts, with no way by land between.", n=pieces))
    except Refusal as refusal:
        found.append(refusal.reason)
    return proposal, found


def _pieces(geography: Geography) -> int:
    land, seen, pieces = geography.land(), set[str](), 0
    for id in land:
        if id not in seen:
            seen.update(nearest([id], land))
            pieces += 1
    return pieces


def summary(
    geography: Geography, proposal: Mapping[str, str] | None, remarks: list[Text]
) -> Document:
    title = say("A map from {format}", format=geography.format)
    return Document(title, [*_blocks(geography, proposal), *map(Paragraph, remarks)])


def _blocks(geography: Geography, proposal: Mapping[str, str] | None) -> Iterator[Block]:
    first, last = geography.regions[0].id, geography.regions[-1].id
    if geography.layout:
        yield Paragraph(say("Its hexes run from {first} to {last}.", first=first, last=last))
    titles: list[Words] = [
        say("Hexes") if geography.layout else say("Provinces"),
        *(say("Borders"), say("Named"), say("Settled"), say("States")),
        *(say("With river"), say("With road")),
    ]
    yield Table(titles, [list(figures(geography).values())])
    counts = geography.words
    if proposal:
        meant = {word: "" if meaning == NOTHING else meaning for word, meaning in proposal.items()}
        rows = [(word, counts.get(word, ""), meaning) for word, meaning in meant.items()]
        yield Table([say("Word"), say("Count"), say("Terrain")], rows)
    elif counts:
        yield Table([say("Word"), say("Count")], list(counts.items()))
