"""What the war on the map hands to the battlefield."""

from typing import Literal, NamedTuple

Role = Literal["attacker", "defender"]


class Engagement(NamedTuple):
    """`attacker` and `defender` lead the sides. A leader may be REBELS or OUTLAWS."""

    province: str
    attacker: str
    defender: str
    attackers: list[str]
    defenders: list[str]
    fort: int = 0
    """The level of the castle under assault, or of the defender's fortified holding."""
    river: bool = False
    """The attacker crossed one."""
    notional: bool = False
    """The defenders are only the infantry that an empty castle counts as holding (B-WAR-06)."""
