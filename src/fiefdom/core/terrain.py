"""From a map file's words for the ground to a rule set's terrains."""

import re
from collections.abc import Mapping

from msgspec import structs

from fiefdom.core import limits
from fiefdom.core.chart import Look
from fiefdom.core.geography import Geography, Region
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal, likeness, unknown
from fiefdom.core.text import say

Terrains = Mapping[str, Look]
"""A rule set's terrains, and what each looks like."""

WATER, NOTHING = "water", "nothing"
"""What a word can mean besides a terrain: open water, or nothing about the ground."""

# Where words differ, the ground that comes first here prevails.
_WORDS: dict[Look, str] = {
    "summits": "impassable summit",
    "peaks": "peak volcano volcanic snowcapped alpine høyfjell",
    "crags": "mountain crag cliff rock fjell",
    "hills": "hill foothill highland upland badland mesa plateau crater ås åser",
    "marsh": "marsh marshes swamp wetland bog fen mire mangrove myr sump",
    "trees": "forest forested wood woodland tree jungle rainforest taiga fir pine grove skog",
    "ice": "ice glacier snow snowfield arctic isbre bre",
    "sand": "desert sand dune waste wasteland dust cactus ørken",
    "heath": "tundra heath moor moorland vidde",
    "water": "coast coastal shore aquatic lagoon kyst",
    "plain": "plain flat grass grassland farm farmland field meadow prairie steppe savanna "
    "savannah land island beach soil dirt bush bushes shrubland scrub blank empty slette sletter",
}
_SEA = frozenset(("water", "sea", "ocean", "lake", "marine", "reef", "boat", "hav", "sjø", "vann"))
_LOOKS = {word: look for look, words in _WORDS.items() for word in words.split()}
_ROUGHEST_FIRST = list(_WORDS)
_NEXT_BEST: dict[Look, tuple[Look, ...]] = {
    "summits": ("peaks", "crags", "hills"),
    "peaks": ("crags", "hills"),
    "crags": ("peaks", "hills"),
    "ice": ("heath", "sand"),
}
_VOCABULARY = limits.Limit(10_000, say("10,000 different words for terrain"))
_A_SLIP = 90
"""How like a known word a misspelt one must be, out of 100."""


def parts(word: str) -> list[str]:
    """The plain words in "Classic/Flat Beach", "forest-hill" or "SnowForest"."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", word).casefold())


def propose(
    geography: Geography, terrains: Terrains, corrections: Mapping[str, str] | None = None
) -> dict[str, str]:
    """For each of the map's words: one of `terrains`, `WATER` or `NOTHING`."""
    used = (word for region in geography.regions for word in region.words)
    vocabulary = dict.fromkeys([*geography.words, *used])
    _VOCABULARY.check(len(vocabulary))
    proposal = {word: _guess(word, terrains) for word in vocabulary}
    meanings = {"ocean": WATER, "sea": WATER}
    meanings |= {name_key(meaning): meaning for meaning in (WATER, NOTHING, *terrains)}
    for typed, meaning in (corrections or {}).items():
        alike = (word for word in proposal if name_key(word) == name_key(typed))
        if not (words := [typed] if typed in proposal else list(alike)):
            raise Refusal(unknown(say("word on the map"), typed, proposal))
        if name_key(meaning) not in meanings:
            raise Refusal(unknown(say("terrain"), meaning, [*terrains, WATER, NOTHING]))
        proposal |= dict.fromkeys(words, meanings[name_key(meaning)])
    return proposal


def not_understood(geography: Geography, proposal: Mapping[str, str]) -> list[str]:
    idle = (word for word, meaning in proposal.items() if meaning == NOTHING)
    return [word for word in idle if word not in geography.marks]


def plainest(terrains: Terrains) -> str:
    """The terrain of a region whose words say nothing."""
    return _like("plain", terrains)


def settle(geography: Geography, terrains: Terrains, proposal: Mapping[str, str]) -> Geography:
    """Gives each region the roughest terrain that its words name, and finds the coast."""
    plain = plainest(terrains)

    def terrain(region: Region) -> str | None:
        meant = [proposal[word] for word in region.words]
        if dry := [meaning for meaning in meant if meaning in terrains]:
            return min(dry, key=lambda meaning: _ROUGHEST_FIRST.index(terrains[meaning]))
        return None if WATER in meant and not region.settlement else plain

    found = {region.id: terrain(region) for region in geography.regions}
    if not any(found.values()):
        raise Refusal(say("The map is all water. Say which of its words are land."))
    regions = tuple(
        structs.replace(
            region,
            terrain=found[region.id],
            is_coastal=region.is_coastal or not all(map(found.get, region.neighbours)),
        )
        for region in geography.regions
    )
    return structs.replace(geography, regions=regions)


def _guess(word: str, terrains: Terrains) -> str:
    for terrain in terrains:
        if name_key(terrain) == name_key(word):
            return terrain
    words = parts(word.rpartition("/")[2])
    looks = [look for look in map(_look, words) if look]
    is_wet = any(part.removesuffix("s") in _SEA for part in words)
    # "Water Kelp Forest" and "coastal sea" are no land, but "lake hills" are.
    if is_wet and (words[0] == WATER or set(looks) <= {"water"}):
        return WATER
    return _like(min(looks, key=_ROUGHEST_FIRST.index), terrains) if looks else NOTHING


def _look(part: str) -> Look | None:
    stem = part if part in _LOOKS else part.removesuffix("s")
    if stem in _LOOKS or len(stem) < 6:
        return _LOOKS.get(stem)
    return next((look for word, look in _LOOKS.items() if likeness(word, stem) >= _A_SLIP), None)


def _like(look: Look, terrains: Terrains) -> str:
    wanted = (look, *_NEXT_BEST.get(look, ()), "plain")
    fitting = (terrain for each in wanted for terrain, its in terrains.items() if its == each)
    return next(fitting, next(iter(terrains)))
