"""Recover: what is saved of the fallen (E-MAR-12, E-MAR-13, E-R-41)."""

from collections import Counter
from collections.abc import Iterator

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import troops, worth
from fiefdom.rules.eden.army import limits
from fiefdom.rules.eden.battle.dice import faces_of, handfuls
from fiefdom.rules.eden.battle.records import Third
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.terms import TRAININGS

_THIRDS = 3


class Recovered(Event):
    realm: str
    field: str
    fallen: int
    saved: int
    has_medics: bool
    rebuilt: list[Words]
    place: str
    healed: int
    reserve: int

    def tell(self) -> Text:
        told = say(
            "From {fallen} at {field}, {realm} recovers {thirds}{medics}.",
            fallen=plural("{n} fallen unit", "{n} fallen units", self.fallen),
            field=self.field,
            realm=self.realm,
            thirds=plural("{n} third of a unit", "{n} thirds of a unit", self.saved),
            medics=say(", with the help of Medics") if self.has_medics else "",
        )
        if not self.fallen:
            told = self.filling(say("After the battle at {field}, {realm} draws on its reserve."))
        for more in self._uses():
            told = say("{told} {more}", told=told, more=more)
        return told

    def _uses(self) -> Iterator[Text]:
        if self.rebuilt:
            yield self.filling(say("Made whole at {place}: {rebuilt}."))
        if self.healed:
            yield plural("{n} wound is healed.", "{n} wounds are healed.", self.healed)
        if self.reserve:
            yield plural("{n} third waits in reserve.", "{n} thirds wait in reserve.", self.reserve)


def recover(season: Season, realm: str, hex: Hex, fallen: list[Unit], living: list[Unit]) -> None:
    """`living` are the realm's survivors of the battle in `hex`, wherever they now stand."""
    state, court = season.state, season.state.courts[realm]
    fallen = [unit for unit in fallen if not unit.design.is_monster]
    if not (fallen or court.thirds):
        return
    has_medics = any(unit.design.subtype == "combat_medics" for unit in living)
    each = 2 if has_medics else 1
    subject = f"recover/{hex}/{state.week}"
    rolls = handfuls(season, each * len(fallen), 6, realm, subject, say("Recover"))
    saves = [face <= season.tables.battle.recovers_up_to for face in faces_of(rolls)]
    most = 1 if season.tables.options.best_of_two_recovery else each
    saved = [
        Third(troops.kind_of(unit), unit.design)
        for at, unit in enumerate(fallen)
        for _ in range(min(most, sum(saves[at * each : (at + 1) * each])))
    ]
    court.thirds = [*court.thirds, *saved]
    site = _rallying_point(state, realm, living)
    rebuilt = list(_rebuild(season, realm, site, living)) if site and court.thirds else []
    healed = 0 if court.doctrine.keeps_thirds else _heal(state, realm, living)
    if not (fallen or rebuilt or healed):
        return
    told = Recovered(
        realm=name(season, realm),
        field=place(season, hex),
        fallen=len(fallen),
        saved=len(saved),
        has_medics=has_medics,
        rebuilt=troops.described(rebuilt),
        place=place(season, site or hex),
        healed=healed,
        reserve=len(court.thirds),
    )
    season.record("E-MAR-12", told, *rolls, to=only(season, realm))


def _rallying_point(state: State, realm: str, living: list[Unit]) -> Hex | None:
    """With most of the survivors, or failing any, at a capital that no enemy stands before."""
    if living:
        return Counter(unit.hex for unit in living).most_common(1)[0][0]
    capital = state.realms[realm].capital
    return capital if capital and not troops.strangers(state, realm, capital) else None


def _rebuild(season: Season, realm: str, hex: Hex, living: list[Unit]) -> Iterator[Unit]:
    """The best thirds go together, so that the worst are the ones left over."""
    state, tables, court = season.state, season.tables, season.state.courts[realm]
    civilisation = state.realms[realm].civilisation
    beside = next((unit for unit in living if unit.hex == hex), None)
    waiting = sorted(
        court.thirds,
        key=lambda third: (
            TRAININGS.index(third.design.training),
            worth.value(third.design, tables, civilisation),
        ),
        reverse=True,
    )
    court.thirds = []
    for start in range(0, len(waiting), _THIRDS):
        thirds = waiting[start : start + _THIRDS]
        least = thirds[-1]
        is_whole = len(thirds) == _THIRDS and _has_berth(state, beside)
        if not (is_whole and limits.room(state, tables, realm, least.design)):
            court.thirds += thirds
            continue
        unit = troops.enlist(state, realm, least.kind, least.design, hex)
        unit.exerted = state.now
        if beside:
            # It shares the lot of the comrades among whom it is made whole.
            unit.arrived, unit.came_from = beside.arrived, beside.came_from
            unit.held_until, unit.tasks = beside.held_until, list(beside.tasks)
            unit.aboard = beside.aboard
            unit.fortified = beside.fortified and shelter.has_room(state, tables, unit)
        yield unit


def _has_berth(state: State, beside: Unit | None) -> bool:
    ship = state.ships.get(beside.aboard or "") if beside else None
    return ship is None or ships.room(state, ship) > 0


def _heal(state: State, realm: str, living: list[Unit]) -> int:
    """Only thirds too few for a unit are spent, on the worst hurt first."""
    thirds = state.courts[realm].thirds
    healed = min(len(thirds) % _THIRDS, sum(unit.wounds for unit in living))
    for _ in range(healed):
        max(living, key=lambda unit: unit.wounds).wounds -= 1
        thirds.pop()
    return healed
