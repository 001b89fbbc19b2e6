"""What a realm keeps from one battle to the next."""

from fractions import Fraction

from msgspec import Struct

from fiefdom.rules.eden.design import Design


class Third(Struct, frozen=True):
    """Part of a killed unit, recovered and held in reserve (E-MAR-13)."""

    kind: str
    design: Design


class Doctrine(Struct, omit_defaults=True):
    """Standing orders for battle."""

    withdraws_at: Fraction | None = None
    """The share of its units killed or broken at which the realm quits a field (E-SUP-29)."""
    keeps_thirds: bool = False
    """Whether spare thirds wait in reserve, rather than heal the wounded (E-MAR-13)."""
