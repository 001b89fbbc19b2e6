"""The martial orders on land. Each gives units tasks, which the weeks then carry out."""

from abc import abstractmethod
from typing import Annotated, ClassVar

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.marching import briefing, stacks
from fiefdom.rules.eden.marching.records import Task, TaskKind
from fiefdom.rules.eden.marching.sequels import OnArrival, Onward, Sequels
from fiefdom.rules.eden.phrases import Place, Troops, WeekNumber
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.state import Unit

Then = Annotated[tuple[OnArrival | Onward, ...], Sequels()]
WHEN = "[from|in week {week}] [and] [then|and {then}]"


class Tasking(Action, frozen=True, kw_only=True):
    phase = Phase.MARTIAL
    keeps_names = True
    gait: ClassVar[TaskKind] = "move"
    """How they go on to any further hex."""
    troops: Troops
    week: WeekNumber = 1
    then: Then = ()

    @abstractmethod
    def first(self) -> list[Task]: ...

    def tasks(self) -> list[Task]:
        if not self.then:
            return self.first()
        later = (
            Task(self.gait, step.hex) if isinstance(step, Onward) else Task(step.task)
            for step in self.then
        )
        return [*self.first(), *later]

    def units(self, season: Season, realm: str) -> list[Unit]:
        return stacks.call_up(season, realm, self.troops, self.tasks(), self.rule)

    def carry_out(self, season: Season, realm: str) -> None:
        units, tasks = self.units(season, realm), self.tasks()
        briefing.vet(season, units, tasks, self.week)
        stacks.assign(season, realm, units, tasks, self.week)


class MoveTroops(Tasking, frozen=True, kw_only=True):
    """Marches by the quickest way that you know, keeping out of foreign provinces if it can.

    Name hexes after `via` to choose the way yourself. Units in one order keep together at the
    slowest pace. After `then` come any of fortify, stay, siege, assault, sally, plunder, raze and
    a further move. Several orders for one unit are done in the order listed. What is unfinished
    when the season ends goes on in the next, unless you give the unit new orders.
    """

    phrasings = (f"move|march|send {{troops}} to|on|into {{hex}} [via|through {{via}}] {WHEN}",)
    rule = "E-MAR-03"
    example = "move First Cohort to 0709 from week 2 then siege"
    hex: Place
    via: tuple[Place, ...] = ()

    def first(self) -> list[Task]:
        return [Task("move", self.hex, via=self.via)]


class ScoutArea(Tasking, frozen=True, kw_only=True):
    """Moves Scouts, who are hidden in foreign provinces and spy on them for nothing.

    They stay hidden until they are found, leave foreign land or take any other order.
    """

    phrasings = (
        f"scout|explore [area] {{hex}} with {{troops}} [via|through {{via}}] {WHEN}",
        f"scout [with] {{troops}} to|into {{hex}} [via|through {{via}}] {WHEN}",
    )
    rule = "E-MAR-14"
    example = "scout 0709 with Scouts 1"
    gait = "scout"
    hex: Place
    via: tuple[Place, ...] = ()

    def first(self) -> list[Task]:
        return [Task("scout", self.hex, via=self.via)]

    def units(self, season: Season, realm: str) -> list[Unit]:
        def is_scout(unit: Unit) -> bool:
            return troops.is_scout(season.state, unit)

        units = stacks.call_up(season, realm, self.troops, self.tasks(), self.rule, is_scout)
        if others := [unit for unit in units if not is_scout(unit)]:
            names = troops.described(others)
            raise Refusal(say("Only Scouts can scout. Leave out {units}.", units=names), self.rule)
        return units


class InPlace(Tasking, frozen=True, kw_only=True):
    task: ClassVar[TaskKind]

    def first(self) -> list[Task]:
        return [Task(self.task)]


class StayPut(InPlace, frozen=True, kw_only=True):
    """Holds units still in the open, ready to leave without delay. It ends their earlier orders."""

    phrasings = (f"stay|halt [with] {{troops}} {WHEN}",)
    rule = "E-MAR-17"
    example = "stay Infantry 1"
    task = "stay"


class FortifyUnits(InPlace, frozen=True, kw_only=True):
    """Shelters units in a garrisoned centre or a fortification, where their upkeep is lower.

    Leaving again takes a week. To fortify elsewhere, move there and add `then fortify`.
    """

    phrasings = (f"fortify [unit(s)] {{troops}} {WHEN}",)
    rule = "E-MAR-02"
    example = "fortify all in 0506"
    task = "fortify"


class DefendPlace(Tasking, frozen=True, kw_only=True):
    """Marches to a hex and fortifies there. If it has no shelter for you, the units just stand."""

    phrasings = (f"defend|guard {{hex}} with {{troops}} {WHEN}",)
    rule = "E-MAR-02"
    example = "defend 0506 with First Cohort"
    hex: Place

    def first(self) -> list[Task]:
        return [Task("move", self.hex)]

    def carry_out(self, season: Season, realm: str) -> None:
        has_shelter = shelter.is_open_to(season.state, realm, self.hex)
        then = (OnArrival("fortify"), *self.then) if has_shelter else self.then
        MoveTroops(troops=self.troops, hex=self.hex, week=self.week, then=then).carry_out(
            season, realm
        )
        season.remark(say("they fortify there") if has_shelter else say("they stand in the open"))


class SallyOut(InPlace, frozen=True, kw_only=True):
    """Sends sheltered units out to fight the strangers in their hex."""

    phrasings = (f"sally [out|forth] [with] {{troops}} {WHEN}",)
    rule = "E-MAR-16"
    example = "sally all in 0506"
    task = "sally"


class AgainstCentre(Tasking, frozen=True, kw_only=True):
    task: ClassVar[TaskKind]
    hex: Place | None = None

    def first(self) -> list[Task]:
        return [*([Task("move", self.hex)] if self.hex else []), Task(self.task)]


def _against(verbs: str) -> tuple[str, ...]:
    return (f"{verbs} {{hex}} with {{troops}} {WHEN}", f"{verbs} with {{troops}} {WHEN}")


class BesiegeCentre(AgainstCentre, frozen=True, kw_only=True):
    """Lays siege to a foreign centre, marching there first if need be. It needs no war.

    The siege goes on until the gates open, or until the week named by the units' next order.
    Against a fortification with no centre, Artillery and Engineers just batter it until it falls.
    """

    phrasings = (*_against("besiege|siege"), f"lay siege to {{hex}} with {{troops}} {WHEN}")
    rule = "E-MAR-16"
    example = "besiege 0709 with First Cohort"
    task = "siege"


class AssaultCentre(AgainstCentre, frozen=True, kw_only=True):
    """Storms a centre or fortification, marching there first if need be. A centre needs war."""

    phrasings = _against("assault|attack")
    rule = "E-R-38"
    example = "assault 0709 with First Cohort then plunder"
    task = "assault"


class PlunderCentre(AgainstCentre, frozen=True, kw_only=True):
    """Takes a share of the production of an enemy centre that has no defenders left."""

    phrasings = _against("plunder")
    rule = "E-MAR-09"
    example = "plunder 0709 with First Cohort then raze"
    task = "plunder"


class RazeCentre(AgainstCentre, frozen=True, kw_only=True):
    """Destroys an enemy centre that has no defenders left. Plunder it first, if at all."""

    phrasings = _against("raze")
    rule = "E-MAR-10"
    example = "raze 0709 with First Cohort"
    task = "raze"
