"""Creating, refilling, naming and dissolving cohorts, companies and legions."""

from functools import partial
from itertools import chain, count

from msgspec import structs

from fiefdom.core.events import Event
from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import plus, times
from fiefdom.core.text import say
from fiefdom.rules.eden import selection, troops
from fiefdom.rules.eden.army.formations import Drill, drills, meeting_place, release, schedule
from fiefdom.rules.eden.council import Season, name, only, pay, price_of
from fiefdom.rules.eden.deeds import Action, Phase, afterwards
from fiefdom.rules.eden.phrases import FormationId, Title, Troops, WeekNumber
from fiefdom.rules.eden.state import Formation, Unit
from fiefdom.rules.eden.terms import FormationKind, title
from fiefdom.rules.eden.tidings import FormationNamed

_ORDINALS = [
    "First",
    "Second",
    "Third",
    "Fourth",
    "Fifth",
    "Sixth",
    "Seventh",
    "Eighth",
    "Ninth",
    "Tenth",
]


class FormationDissolved(Event):
    realm: str
    formation: str
    says = say("{formation}, of {realm}, is dissolved.")


class CreateFormation(Action, frozen=True):
    """Join exactly 4, 9 or 16 units into a cohort, company or legion, which fights better and moves
    as one. They must stand together for a week: the first, unless you name another. Later lines can
    give the formation orders by its name."""

    phrasings = ("form|create [formation] {kind} [{name}] from|of {troops} [in week {week}]",)
    rule = "E-REG-05"
    example = 'form cohort "First Cohort" from 4 Infantry'
    phase = Phase.REGENT
    kind: FormationKind
    troops: Troops
    name: Title = ""
    week: WeekNumber = 1

    def carry_out(self, season: Season, realm: str) -> None:
        row, court = season.tables.formations[self.kind], season.state.courts[realm]
        units = _recruits(season, realm, self.troops, self.rule)
        if len(units) != row.units:
            size = say(
                "A {kind} is {n} units, not {given}.", kind=self.kind, n=row.units, given=len(units)
            )
            raise Refusal(size, self.rule)
        _require_together(units, self.week)
        called = _new_name(season, realm, self.name, self.kind)
        price = price_of(say("Forming"), plus(row.price, title(self.kind)))
        paid = pay(season, realm, price, self.rule)
        id = f"{realm}_formation_{slug(called)}"  # no unit's id has an underscore
        while id in court.formations:
            id += "-new"
        formation = Formation(self.kind, called, ready=season.state.moment(self.week))
        court.formations[id] = formation
        for unit in units:
            unit.formation = id
        drill = Drill(realm, id, formation, units, self.week, paid.total, is_new=True)
        schedule(season, drill, paid, self.rule)


class ReformFormation(Action, frozen=True):
    """Refill a formation that has at least half its units. All must stand together for a week: the
    first, unless you name another. It keeps its name and its tally of battles."""

    phrasings = ("reform|refill [formation] {formation} with {troops} [in week {week}]",)
    rule = "E-REG-23"
    example = "reform First Cohort with Infantry 5"
    phase = Phase.REGENT
    formation: FormationId
    troops: Troops
    week: WeekNumber = 1

    def carry_out(self, season: Season, realm: str) -> None:
        formation = _own_formation(season, realm, self.formation, self.rule)
        veterans = troops.members(season.state, realm, self.formation)
        size = season.tables.formations[formation.kind].units
        if len(veterans) * 2 < size:
            raise Refusal(say("{name} is below half strength.", name=formation.name), self.rule)
        units = _recruits(season, realm, self.troops, self.rule)
        coming = (d for d in drills(season, realm) if d.id == self.formation and not d.is_new)
        room = size - len(veterans) - sum(len(drill.recruits) for drill in coming)
        if len(units) > room:
            full = say("{name} has room for {n} more.", name=formation.name, n=room)
            raise Refusal(full, self.rule)
        _require_together(veterans + units, self.week)
        each = plus(season.tables.army.reform_price, say("each"))
        price = price_of(say("Reforming"), each, times(len(units), say("units")))
        paid = pay(season, realm, price, self.rule)
        drill = Drill(realm, self.formation, formation, units, self.week, paid.total, is_new=False)
        schedule(season, drill, paid, self.rule)


class NameFormation(Action, frozen=True):
    """Honour a formation that has survived five battles. It fights better, its fame shakes lesser
    troops, and the newspaper hears of it."""

    phrasings = ("name|honour|honor [formation] {formation} as {name}", "name {formation} {name}")
    rule = "E-REG-21"
    example = 'name First Cohort as "The Iron Guard"'
    phase = Phase.REGENT
    formation: FormationId
    name: Title

    def carry_out(self, season: Season, realm: str) -> None:
        formation = _own_formation(season, realm, self.formation, self.rule)
        needed = season.tables.army.battles_for_a_name
        if formation.is_named:
            raise Refusal(say("{name} has its honours already.", name=formation.name), self.rule)
        if formation.battles < needed:
            green = say(
                "{name} has survived {n} of the {needed} battles that earn a name.",
                name=formation.name,
                n=formation.battles,
                needed=needed,
            )
            raise Refusal(green, self.rule)
        if name_key(self.name) != name_key(formation.name):
            _new_name(season, realm, self.name, formation.kind)
        fee = plus(season.tables.formations[formation.kind].naming, title(formation.kind))
        paid = pay(season, realm, price_of(say("Naming"), fee), self.rule)
        formation.name, formation.is_named = self.name, True
        event = FormationNamed(name(season, realm), formation.kind, self.name)
        season.record(self.rule, event, structs.replace(paid, audience=only(season, realm)))


class DissolveFormation(Action, frozen=True):
    """Free a formation's units to go their own ways. Its battles and honours are forgotten."""

    phrasings = ("dissolve {formation} [in week {week}]",)
    rule = "E-R-29"
    example = "dissolve First Cohort"
    phase = Phase.REGENT
    formation: FormationId
    week: WeekNumber = 1

    def carry_out(self, season: Season, realm: str) -> None:
        _own_formation(season, realm, self.formation, self.rule)
        if self.week == 1:
            self._dissolve(season, realm)
        else:
            afterwards(season, partial(self._dissolve, season, realm), week=self.week)

    def _dissolve(self, season: Season, realm: str) -> None:
        formation = _own_formation(season, realm, self.formation, self.rule)
        release(season, realm, self.formation)
        event = FormationDissolved(name(season, realm), formation.name)
        season.record(self.rule, event, to=only(season, realm))


def _own_formation(season: Season, realm: str, id: str, rule: str) -> Formation:
    formation = season.state.courts[realm].formations.get(id)
    if formation is None:
        raise Refusal(say("You no longer have that formation."), rule)
    return formation


def _new_name(season: Season, realm: str, wanted: str, kind: FormationKind) -> str:
    state = season.state
    taken = {name_key(formation.name) for formation in state.courts[realm].formations.values()}
    taken |= {name_key(unit.name) for unit in state.troops.of(realm)}
    if name_key(wanted) in taken:
        raise Refusal(say("The name {name} is taken. Choose another.", name=wanted), "E-R-29")
    usual = chain(
        (f"{ordinal} {title(kind)}" for ordinal in _ORDINALS),
        (f"{title(kind)} {number}" for number in count(len(_ORDINALS) + 1)),
    )
    return wanted or next(each for each in usual if name_key(each) not in taken)


def _recruits(season: Season, realm: str, named: Troops, rule: str) -> list[Unit]:
    promised = {unit.id for drill in drills(season, realm) for unit in drill.recruits}

    def is_free(unit: Unit) -> bool:
        return not unit.formation and unit.id not in promised

    units = selection.select(season.state, realm, named, rule, is_free)
    for unit in units:
        if not is_free(unit):
            raise Refusal(say("{unit} belongs to a formation already.", unit=unit.name), rule)
    return units


def _require_together(units: list[Unit], week: int) -> None:
    """For a later week, they may still march to meet."""
    if week == 1 and not meeting_place(units):
        apart = say("They must stand together on land. Bring them together, and name a later week.")
        raise Refusal(apart, "E-REG-06")
