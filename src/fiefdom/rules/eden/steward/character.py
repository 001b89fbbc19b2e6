"""The shape of `character.toml`, and which temperament a realm has."""

import tomllib
from pathlib import Path
from typing import Literal

from fiefdom.core import codec
from fiefdom.core.ruleset import Temperament
from fiefdom.core.tables import Section
from fiefdom.rules.eden.state import Realm
from fiefdom.rules.eden.terms import Alignment, GuildKind, Training, UnitType

Danger = Literal["calm", "unease", "war"]


class Nature(Section, frozen=True):
    army: dict[Danger, float]
    patience: int
    caution: float
    piety: float
    guilds: list[GuildKind]
    daring: float | None = None

    @property
    def attacks(self) -> bool:
        return self.daring is not None


class Habits(Section, frozen=True):
    horizon: int
    rivals: int
    reserve: float
    seasons_in_hand: int
    hoard: int
    largest_army: float
    recruiting: dict[Danger, float]
    alarm: dict[Danger, float]
    stores: float
    luxury: float
    small_formations: int
    sites: int
    escort: int
    longest_road: int
    longest_march: int
    marches_home: int
    field_odds: float
    storming_odds: float
    wall_odds: float
    host: float
    stale_after: int
    first_war: int
    grace: int
    between_wars: int
    shortest_war: int
    longest_war: int
    parleys: int
    treaties: int
    courtship: int
    warships: int
    warship_mab: int
    warship_rab: int
    talkative: float


class Yardstick(Section, frozen=True):
    melee: int
    defense: int
    rp: int


class Pattern(Section, frozen=True):
    """A type of unit, with its name among each race that fields it."""

    names: dict[str, str]
    training: Training
    equipment: tuple[str, ...]
    troop_type: UnitType | None = None
    subtype: str | None = None
    income: int = 0


class Character(Section, frozen=True):
    temperaments: dict[Temperament, Nature]
    habits: Habits
    yardstick: Yardstick
    patterns: list[Pattern]
    domains: dict[Alignment, tuple[str, str]]


def read(file: str) -> object:
    return tomllib.loads(Path(__file__).with_name(file).read_text("utf-8"))


CHARACTER = codec.convert(read("character.toml"), Character)
HABITS = CHARACTER.habits


def temper_of(realm: Realm) -> Temperament:
    """From what everybody knows, so that neighbours can reckon with it."""
    if realm.government == "none":
        return "caretaker"
    if realm.alignment != "good" and realm.government in ("warlord", "despot"):
        return "warlord"
    return "warlord" if realm.alignment == "evil" else "builder"


def nature_of(realm: Realm, temper: Temperament | None = None) -> Nature:
    return CHARACTER.temperaments[temper or temper_of(realm)]
