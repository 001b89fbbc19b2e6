"""Continents, islands and their terrain, from a seed."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import ceil, floor, hypot, sqrt
from random import Random

from fiefdom.core import hexes
from fiefdom.core.hexes import Hex, Layout
from fiefdom.rules.eden.state import Land
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import OCEAN

Field = dict[Hex, float]

_WIDEST_IN_TWO_DIGITS = 99
_PAGE = 1.45
"""Columns to a row, on a map that suits a screen."""
_SHELF = 0.22
"""How far in from the map's edge the land is pressed down, as a share of the map's height."""
_SOUND = 0.05
"""The breadth of the rifts that the sea floods, which part continents and cut gulfs."""
_LARGEST_LAKE = 6


def grid(size: int) -> list[Hex]:
    """Exactly that many hexes. Where no handsome rectangle has them, the last row is short."""
    ideal = ceil(sqrt(size * _PAGE))
    most = _WIDEST_IN_TWO_DIGITS if size <= _WIDEST_IN_TWO_DIGITS**2 else size
    near = range(ceil(ideal * 0.88), min(most, floor(ideal * 1.12)) + 1)
    even = (columns for columns in near if size % columns == 0)
    columns = min(even, key=lambda columns: abs(columns - ideal), default=min(ideal, most))
    digits = max(2, len(str(columns)))
    return [hexes.label(n % columns + 1, n // columns + 1, digits) for n in range(size)]


def generate(size: int, layout: Layout, tables: Tables, chance: Random) -> dict[Hex, Land]:
    shares = tables.world.generator
    places = {hex: hexes.middle(hex, layout) for hex in grid(size)}
    heights = _heights(places, chance)
    dry = sorted(heights, key=heights.__getitem__)[size - ceil(size * shares.land / 100) :]
    terrain = dict.fromkeys(places, OCEAN) | dict.fromkeys(dry, "plains")

    def cover(kind: str, percent: int, fitness: Callable[[Hex], float]) -> None:
        if kind in tables.terrains:
            bare = sorted((hex for hex in dry if terrain[hex] == "plains"), key=fitness)
            terrain.update(dict.fromkeys(bare[::-1][: len(dry) * percent // 100], kind))

    # Mountains follow the lines along which a smooth field crosses its middle, and so form chains.
    folds, rain = _noise(chance, 13, octaves=1), _noise(chance, 6, octaves=2)
    rank = {hex: n / len(dry) for n, hex in enumerate(dry)}
    ridge = {hex: 0.15 * min(rank[hex], 0.6) - abs(folds(*places[hex]) - 0.5) for hex in dry}
    wet = {hex: rain(*places[hex]) for hex in dry}
    cover("mountain", shares.mountain, ridge.__getitem__)
    cover("hill", shares.hill, lambda hex: ridge[hex] + 0.12 * chance.random())
    cover("marsh", shares.marsh, lambda hex: wet[hex] - 0.6 * rank[hex])
    cover("forest", shares.forest, wet.__getitem__)
    cover("desert", shares.desert, lambda hex: 0.25 * rank[hex] - wet[hex])
    if "aquatic" in tables.terrains:
        terrain |= dict.fromkeys(_lakes(terrain, layout), "aquatic")
    return {hex: Land(kind) for hex, kind in terrain.items()}


def _heights(places: dict[Hex, tuple[float, float]], chance: Random) -> Field:
    xs, ys = [x for x, _ in places.values()], [y for _, y in places.values()]
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    shelf = _SHELF * (bottom - top) + 1
    swell = _noise(chance, 2.4 * len(places) ** 0.25, octaves=3)
    rifts = _noise(chance, 6 * len(places) ** 0.25, octaves=2)

    def height(x: float, y: float) -> float:
        across, down = min(x - left, right - x), min(y - top, bottom - y)
        brink = hypot(max(0, 1 - across / shelf), max(0, 1 - down / shelf))
        is_rim = min(across, down) < 1
        sound = max(0, 1 - abs(rifts(x, y) - 0.5) / _SOUND)
        return swell(x, y) - 0.17 * sound - 0.33 * brink**2 - 0.3 * is_rim

    return {hex: height(*place) for hex, place in places.items()}


def _noise(chance: Random, wavelength: float, octaves: int) -> Callable[[float, float], float]:
    """A smooth random field between 0 and 1, with finer and fainter detail in each octave."""
    weights = [0.6**octave for octave in range(octaves)]
    shift, whole = chance.random(), sum(weights)

    @cache
    def corner(octave: int, column: int, row: int) -> float:
        return chance.random()

    def layer(octave: int, x: float, y: float) -> float:
        (i, u), (j, v) = divmod(x + shift, 1), divmod(y + shift, 1)
        u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        above = corner(octave, i, j) * (1 - u) + corner(octave, i + 1, j) * u
        below = corner(octave, i, j + 1) * (1 - u) + corner(octave, i + 1, j + 1) * u
        return above * (1 - v) + below * v

    def field(x: float, y: float) -> float:
        # Turned askew, so that no coast follows the lattice.
        x, y = (0.8 * x + 0.6 * y) / wavelength, (0.8 * y - 0.6 * x) / wavelength
        return sum(w * layer(n, x * 2**n, y * 2**n) for n, w in enumerate(weights)) / whole

    return field


def _lakes(terrain: dict[Hex, str], layout: Layout) -> Iterator[Hex]:
    """Waters too small to sail, and shut in by land."""
    for body in _bodies((hex for hex, kind in terrain.items() if kind == OCEAN), layout):
        beside = (near for hex in body for near in hexes.neighbours(hex, layout))
        if len(body) <= _LARGEST_LAKE and all(near in terrain for near in beside):
            yield from body


def _bodies(among: Iterable[Hex], layout: Layout) -> Iterator[list[Hex]]:
    left = dict.fromkeys(among, True)
    while left:
        body = [left.popitem()[0]]
        for hex in body:
            body += [near for near in hexes.neighbours(hex, layout) if left.pop(near, False)]
        yield body
