"""The legend of a hex map: the grounds, settlements and signs that it shows."""

from collections.abc import Iterator, Mapping

from fiefdom.core.chart import Area, Chart, Ground, Sign
from fiefdom.core.wording import Wording
from fiefdom.reports.maps.grid import scenery, tokens
from fiefdom.reports.maps.pen import at, solid, tag
from fiefdom.reports.maps.signs import Arms, Entry, plan_sample

_HEX = "M46,0L23,40H-23L-46,0L-23,-40H23Z"
_STRETCH = "M-18,3Q-9,-7 0,0T18,-3"


def explain(chart: Chart, arms: Mapping[str, Arms], word: Wording) -> list[list[Entry]]:
    grounds = {word(area.ground.name): area.ground for area in chart.areas}
    places = {
        (place.is_camp, place.size, word(place.kind)): place
        for area in chart.areas
        if (place := area.settlement)
    }
    samples = dict(_samples(chart, arms))
    return [
        [(_ground(grounds[name]), name) for name in sorted(grounds)],
        [
            (at(0, 6, tag("g", tokens.buildings(places[key]), color="#a39880")), key[-1])
            for key in sorted(places)
        ],
        [(samples[sign], word(term)) for sign, term in chart.terms.items() if sign in samples],
    ]


def _ground(ground: Ground) -> str:
    fill = scenery.DEEP if ground.is_sea else scenery.colour(ground.look)
    glyphs = scenery.waves() if ground.is_sea else scenery.tile(ground.look, 0)
    return at(0, 0, solid(_HEX, fill, "#6d6353", 2), glyphs, scale=0.42)


def _samples(chart: Chart, arms: Mapping[str, Arms]) -> Iterator[tuple[Sign, str]]:
    shown = {sign: area for area in reversed(chart.areas) for sign in _signs_in(area)}
    fixed: dict[Sign, str] = {
        "capital": at(0, 0, tokens.capital(), scale=1.3),
        "port": at(0, 0, tokens.port(), scale=1.3),
        "stronghold": at(0, 0, tokens.fortress(), scale=1.4),
        "siege": at(0, 0, tokens.siege(), scale=0.55),
        "ruin": tokens.ruin(),
        "clash": tokens.clash(),
    }
    yield from ((sign, drawing) for sign, drawing in fixed.items() if sign in shown)
    if "explored" in shown:
        scouts = arms[shown["explored"].explored_by or ""]
        yield "explored", tokens.explored("M17,0L8.5,15H-8.5L-17,0L-8.5,-15H8.5Z", scouts)
    forces = {force.is_afloat: force for area in reversed(chart.areas) for force in area.forces}
    for is_afloat, force in forces.items():
        yield "ships" if is_afloat else "force", tokens.counter(arms[force.faction], force)
    for kind in {link.kind for link in chart.links}:
        yield kind, tokens.river({3: _STRETCH}) if kind == "river" else tokens.road(kind, _STRETCH)
    yield from plan_sample(chart, arms).items()
    gone = {way.by_sea: way for way in reversed(chart.journeys) if not way.is_planned}
    for by_sea, way in gone.items():
        arrow = tokens.journey([(-18, 0), (12, 0)], arms[way.faction], by_sea=by_sea)
        yield "voyage" if by_sea else "march", arrow


def _signs_in(area: Area) -> list[Sign]:
    place = area.settlement
    present: dict[Sign, object] = {
        "capital": place and place.is_capital,
        "port": place and place.has_port,
        "siege": place and place.is_besieged,
        "stronghold": area.stronghold,
        "ruin": area.has_ruin,
        "clash": area.has_clash,
        "explored": area.explored_by,
    }
    return [sign for sign, is_there in present.items() if is_there]
