"""The shape of this chapter's `tables.toml`."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from fiefdom.core.tables import Section


class Bonus(Section, frozen=True):
    """What one circumstance adds to a unit's scores."""

    attacks: int = 0
    melee: int = 0
    missile: int = 0
    defense: int = 0
    morale: int = 0
    command: int = 0


class Modifiers(Section, frozen=True):
    fortified: Bonus
    church: Bonus
    named_formation: Bonus
    unbreakable: Bonus
    terrain_fighter: Bonus
    aura_friend: Bonus
    aura_foe: Bonus
    hallowed_friend: Bonus
    hallowed_opposed: Bonus
    undead_in_positive: Bonus
    undead_in_negative: Bonus
    shield_friend: Bonus
    shield_foe: Bonus
    rough_formation: Bonus
    thorny_formation: Bonus
    garrison: Bonus
    sheltered: Bonus
    skilled_defender: Bonus
    blessed_melee: Bonus
    blessed_morale: Bonus
    courage: Bonus
    hope: Bonus
    loyalty: Bonus
    rage: Bonus
    mist: Bonus
    wind: Bonus
    aerial_in_wind: Bonus


class Battle(Section, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=100)]
    command_attacks: int
    melee_per_target: Annotated[int, Meta(ge=1)]
    double_margin: int
    charge_round: int
    charge: int
    aerial_missile: int
    against_aerial: int
    morale_dc: int
    panic_dc: int
    hazard_dc: int
    fear: int
    withdraws_from_round: int
    engineers_at_most: int
    engineer_cancels: int
    medics_heal: Fraction
    skilled_defender_wounds: Fraction
    archers_against_cavalry: int
    crusading: int
    slayer: int
    brave: int
    mage_trained: int
    mount_attack: int
    shield_wall_melee: int
    shield_wall_missile: int
    crusading_divine_defense: int
    shielded_will: int
    recovers_up_to: int
    battle_from: int
    great_battle_from: int
    modifiers: Modifiers
