"""The types of tables.toml."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta, structs

from fiefdom.core.chart import Look
from fiefdom.core.custom_actions import CustomAction
from fiefdom.core.tables import Roll, Section, key_of, rolls
from fiefdom.core.text import Text, say
from fiefdom.rules.borgherre.battle.tables import Battle
from fiefdom.rules.borgherre.rituals.tables import Rituals
from fiefdom.rules.borgherre.state import Rate

Figure = Annotated[int, Meta(ge=0, le=100_000)]
Divisor = Annotated[int, Meta(ge=1, le=100_000)]
RollOrNothing = Annotated[str, rolls(or_nothing=True)]
ByLevel = Annotated[tuple[RollOrNothing, ...], Meta(min_length=11, max_length=11)]
Feature = Literal["woods", "hill", "cliff", "bog"]
Trait = Literal[
    "mounted",
    "warriors",
    "pikemen",
    "infantry",
    "archers",
    "artillery",
    "scouts",
    "levy",
    "mercenary",
    "magical",
    "undead",
]

TOP_LEVEL = 10


class WeakPenalty(Section, frozen=True):
    dc: Figure
    cost: Figure


class Options(Section, frozen=True):
    max_province_level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)]
    turn_order: Literal["rolled", "fixed"]
    opposing_rp: bool
    free_actions_any_round: bool
    negative_income: bool
    route_slots: Literal["both_ends", "origin"]
    sea_needs_roads: bool
    cash_out: bool
    weak_penalty: WeakPenalty
    agitate_immediate: bool
    law_share: Literal["of_province", "of_law_present"]
    martial_law: bool
    levy_loss_permanent: bool
    peace_terrain_costs: bool
    castle_doubling: Literal["flat", "compound"]
    contest_destroys: bool
    even_tracks: bool
    healing: Literal["one_a_turn", "after_battle", "none"]
    levy_are_warriors: bool
    standing_war: bool
    war_range: Literal["move", "mp_only"]
    siege_neutralises: Literal["besieged", "at_zero"]
    diagonal_fire: bool
    battle_terrain: bool
    free_disengage: bool
    last_shot_extra: bool
    missile_fall_back: Literal["falls_back", "miss"]
    fall_back_to_camp: bool
    pursuit_foot_only: bool
    ritual_pay_after: bool
    unlisted_dc: Literal["check", "no_check"]
    religion_uses_temple: bool
    alchemy_cap: bool
    shield_turns: Figure
    transport_split: bool
    bless_gap: Literal["signed", "absolute"]
    drought_lingers: bool
    open_table: bool


class TaxTable(Section, frozen=True):
    light: ByLevel
    moderate: ByLevel
    heavy: ByLevel


class DuesTable(Section, frozen=True):
    rows: Annotated[
        tuple[Annotated[tuple[RollOrNothing, ...], Meta(min_length=1)], ...], Meta(min_length=1)
    ]


class Income(Section, frozen=True):
    gp_per_gb: Divisor
    most_converted: Figure
    sea_route_level: Figure
    route_slots: Annotated[tuple[Figure, ...], Meta(min_length=11, max_length=11)]
    tax: TaxTable
    dues: DuesTable

    def tax_dice(self, level: int, rate: Rate) -> str:
        """Table T. "" is no income."""
        return "" if rate == "none" else str(getattr(self.tax, rate)[level])

    def dues_dice(self, level: int, holding: int) -> str:
        """Table H. "" is no income."""
        rows = self.dues.rows
        row = rows[min(level, len(rows) - 1)]
        return row[min(holding, len(row)) - 1] if holding else ""


class Upkeep(Section, frozen=True):
    rp_per_wage: Divisor
    fortification: Figure
    occupation: Figure
    free_estates: Figure
    estates_per_gb: Divisor
    ley_line: Figure
    loan_interest: Figure
    loan_turns: Divisor


class Terms(Section, frozen=True):
    dc: Figure = 0
    gb: Figure = 0
    rp: Figure = 0


class Actions(Section, frozen=True):
    grant: Terms
    build: Terms
    decree: Terms
    disband_mercenaries: Terms
    agitate: Terms
    fortify: Terms
    contest: Terms
    diplomacy: Terms
    create_holding: Terms
    create_ley_line: Terms
    create_trade_route: Terms
    espionage: Terms
    rule: Terms


class Speed(Section, frozen=True):
    """The GB paid each turn, and the price of each level."""

    pace: Roll
    holding: Figure
    castle: Figure


class Building(Section, frozen=True):
    surcharge: tuple[Figure, ...]
    wooden_bridge: Roll
    stone_bridge: Roll
    palace: Roll
    slow: Speed
    fast: Speed


class War(Section, frozen=True):
    moves: Annotated[int, Meta(ge=1, le=52)]
    mp_per_gb: Divisor
    road_mp: Divisor
    hostile_factor: Divisor
    saving_throw: Figure


class Terrain(Section, frozen=True):
    road: Figure | None = None
    mp: Divisor | None = None
    feature: Feature | None = None
    look: Look | None = None


class UnitKind(Section, frozen=True):
    """The trait `infantry` is the bonus against warriors and pikemen, which undead lack."""

    move: Divisor
    defence: Figure
    morale: Annotated[int, Meta(ge=0, le=3)]
    melee: Annotated[tuple[Figure, ...], Meta(min_length=1)]
    missile: tuple[Figure, ...] = ()
    charge: tuple[Figure, ...] = ()
    price: Figure = 0
    wage: Figure = 0
    min_level: Figure = 0
    traits: tuple[Trait, ...] = ()


class Tracks(Section, frozen=True):
    melee: Annotated[tuple[Figure, ...], Meta(min_length=1)]
    missile: tuple[Figure, ...] = ()


class Custom(CustomAction, frozen=True):
    """Its `cost` is in GB."""

    rp: Figure = 0

    def terms(self) -> Text:
        return say("a month, {gb} GB and {rp} RP", gb=self.cost, rp=self.rp)


class Tables(Section, frozen=True, dict=True):
    options: Options
    income: Income
    upkeep: Upkeep
    actions: Actions
    building: Building
    war: War
    terrain: dict[str, Terrain]
    units: dict[str, UnitKind]
    even_tracks: dict[Annotated[str, key_of("units")], Tracks]
    battle: Battle
    rituals: Rituals
    custom_actions: dict[str, Custom]

    def unit(self, kind: str) -> UnitKind:
        """A kind's values with the options applied. It survives `len(melee) - 1` hits."""
        return self._units_in_play[kind]

    @cached_property
    def _units_in_play(self) -> dict[str, UnitKind]:
        return {kind: self._with_options(kind) for kind in self.units}

    @cached_property
    def kinds_with(self) -> dict[Trait, frozenset[str]]:
        kinds = self._units_in_play.items()
        return {
            trait: frozenset(kind for kind, values in kinds if trait in values.traits)
            for trait in get_args(Trait)
        }

    def _with_options(self, kind: str) -> UnitKind:
        values = self.units[kind]
        if self.options.even_tracks and (tracks := self.even_tracks.get(kind)):
            values = structs.replace(values, melee=tracks.melee, missile=tracks.missile)
        if self.options.levy_are_warriors and "levy" in values.traits:
            values = structs.replace(values, traits=(*values.traits, "warriors"))
        return values
