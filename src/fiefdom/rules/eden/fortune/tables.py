"""The shape of this chapter's `tables.toml`."""

from typing import Annotated, Literal

from msgspec import Meta

from fiefdom.core.tables import Roll, Section, key_of
from fiefdom.rules.eden.terms import Blessing
from fiefdom.rules.eden.tidings import Happening

Positive = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0)]


class Threat(Section, frozen=True):
    faces: Annotated[int, Meta(ge=1, le=100)]
    creature: Annotated[str, key_of("creatures")]
    units: Annotated[int, Meta(ge=1, le=100)]


class Fortune(Section, frozen=True):
    events: Annotated[list[Literal[Happening, "nothing"]], Meta(min_length=1)]
    production: dict[Happening, int]
    windfall_dice: Roll
    windfall: Count
    threats: Annotated[list[Threat], Meta(min_length=1, max_length=50)]
    bounty: Count
    sacrifice_stage: Annotated[int, Meta(ge=1, le=3)]
    offering: Positive
    chance: Positive
    blessed_production: int
    domains: dict[str, Blessing]

    @property
    def event_die(self) -> str:
        return f"d{len(self.events)}"

    @property
    def threat_die(self) -> str:
        return f"d{sum(threat.faces for threat in self.threats)}"

    def event_on(self, face: int) -> Happening | None:
        """The referee can edit an augury to a face that the die lacks."""
        event = self.events[(face - 1) % len(self.events)]
        return None if event == "nothing" else event

    def threat_on(self, face: int) -> Threat:
        by_face = [threat for threat in self.threats for _ in range(threat.faces)]
        return by_face[(face - 1) % len(by_face)]
