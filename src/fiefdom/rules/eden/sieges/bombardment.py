"""Artillery and Combat Engineers against walls (E-SUP-34, E-UNIT-18, E-UNIT-19)."""

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, rolled
from fiefdom.core.text import Text, plural, say
from fiefdom.rules.eden import land, secrecy
from fiefdom.rules.eden.council import Season, place
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import Fort, Unit
from fiefdom.rules.eden.terms import title


class Bombarded(Event):
    place: str
    fort: str
    dc: int
    wounds: int
    breaches: int
    wounds_left: int
    defense: int

    def tell(self) -> Text:
        if not self.wounds:
            return self.filling(say("The {fort} of {place} (DC {dc}) withstands the besiegers."))
        if self.wounds_left <= 0:
            return self.filling(say("The {fort} of {place} (DC {dc}) is battered down."))
        harm = plural("{n} wound", "{n} wounds", self.wounds)
        if self.breaches:
            one, many = "{harm} and {n} breach", "{harm} and {n} breaches"
            harm = plural(one, many, self.breaches, harm=harm)
        battered = say(
            "The {fort} of {place} (DC {dc}) suffers {harm}. "
            "It can take {wounds_left} more, and gives Defense +{defense}."
        )
        return self.filling(battered, harm=harm)


def bombard(season: Season, hex: Hex, forts: list[Fort], besiegers: list[Unit]) -> None:
    """All the week's work falls on the best of the fortifications."""
    state, tables = season.state, season.tables
    idle = {"artillery"} if any(land.spells_on(state, hex, "wall_of_breezes")) else set()
    engines = [
        (unit, subtype)
        for unit in sorted(besiegers, key=lambda unit: unit.id)
        if (subtype := unit.design.subtype or "") in tables.sieges.engines and subtype not in idle
    ]
    if not engines or not forts:
        return
    fort = shelter.best_first(forts, tables)[0]
    dc = tables.sieges.wall_dc[tables.fortifications[fort.kind].material]
    shots = [_shot(season, unit, subtype) for unit, subtype in engines]
    wounds = sum(shot.total >= dc for shot in shots)
    breaches = sum(shot.total >= dc + tables.sieges.breach_margin for shot in shots)
    shelter.batter(season, hex, fort, wounds, breaches)
    left = shelter.wounds_of(state, tables, hex, fort) - fort.wounds
    harm = wounds, breaches, max(0, left), shelter.defense_of(fort, tables)
    event = Bombarded(place(season, hex), title(fort.kind), dc, *harm)
    season.record("E-SUP-34", event, *shots, to=secrecy.witnesses(state, tables, hex))


def _shot(season: Season, unit: Unit, subtype: str) -> Sum:
    label = say("{unit} against the walls", unit=unit.name)
    roll = season.roll("d20", unit.owner, f"bombard/{unit.hex}/{season.state.week}", label)
    return Sum.of(label, rolled(roll), plus(season.tables.sieges.engines[subtype], title(subtype)))
