"""Train Troops (E-REG-29, E-REG-30, E-R-30)."""

from collections import Counter, defaultdict
from functools import partial

from msgspec import structs

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus, times
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, realms, selection, troops, worth
from fiefdom.rules.eden.army import designer, limits, muster
from fiefdom.rules.eden.army.words import Feat, Ground, Level, Prey, Subtype
from fiefdom.rules.eden.council import Season, name, only, pay, price_of
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.phrases import Troops
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.terms import TRAININGS, WEEKS, title


class TrainingBegun(Event):
    realm: str
    units: list[Words]
    says = say("{realm} puts {units} into training for the season.")


class Trained(Event):
    realm: str
    units: list[Words]
    design: Words
    says = say("{realm} has trained {units}: now {design}.")


class TrainingLost(Event):
    realm: str
    units: list[Words]
    says = say("{realm} no longer holds the ground where {units} trained, so nothing comes of it.")


class Train(Action, frozen=True):
    """Raise units one level, for their value again, or give them a subtype or feats at list price.
    To do both, name the level. They must begin the season in a garrisoned centre of yours, cannot
    move, and improve when it ends. All your training of a season is one action."""

    phrasings = (
        "train|promote [troops] {troops} [to {level}] [as {subtype}] [with {feats}] "
        "[against {prey}] [in {terrain}]",
    )
    rule = "E-REG-29"
    example = "train Infantry 1 and Infantry 2 to elite with brave"
    phase = Phase.REGENT
    length = "standard"
    action = "train"
    troops: Troops
    level: Level | None = None
    subtype: Subtype | None = None
    feats: tuple[Feat, ...] = ()
    prey: Prey | None = None
    terrain: Ground | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables = season.state, season.tables
        units = selection.select(state, realm, self.troops, self.rule, partial(self._suits, state))
        for unit in units:
            _require_in_barracks(season, unit)
        goals = [self._goal(season, unit) for unit in units]
        if self.subtype == "crusading":
            limits.require_church(state, tables, realm)
        if self.subtype == "garrison":
            for hex, count in Counter(unit.hex for unit in units).items():
                limits.require_posting(state, tables, realm, hex, count)
        paid = pay(season, realm, self._price(season, units), self.rule)
        for unit, goal in zip(units, goals, strict=True):
            unit.training_as, unit.held_until = goal, state.moment(WEEKS)
        event = TrainingBegun(name(season, realm), troops.described(units))
        season.record(self.rule, event, paid, to=only(season, realm))
        outcomes = [designer.described(goal) for goal in dict.fromkeys(goals)]
        season.remark(say("held all season, then {designs}", designs=outcomes))

    @property
    def _raises_level(self) -> bool:
        return bool(self.level) or not (self.subtype or self.feats)

    def _suits(self, state: State, unit: Unit) -> bool:
        design = unit.design
        is_at_top = self._raises_level and design.training == TRAININGS[-1]
        is_barred = unit.training_as or design.is_monster or design.undead or is_at_top
        return not is_barred and _has_stayed_home(state, unit)

    def _goal(self, season: Season, unit: Unit) -> Design:
        """A second order for the same unit adds to the first."""
        now = unit.training_as or unit.design
        if now.is_monster:
            raise Refusal(say("{unit} cannot be trained.", unit=unit.name), "E-R-30")
        if self.subtype:
            self._require_subtype(season, unit, self.subtype)
        if had := sorted(set(self.feats) & set(now.feats)):
            raise Refusal(say("{unit} has {feat}.", unit=unit.name, feat=title(had[0])), "E-R-30")
        goal = structs.replace(
            designer.equipped(now, self.feats, season.tables),
            training=self._next_level(unit) if self._raises_level else now.training,
            subtype=self.subtype or now.subtype,
            prey=now.prey or self.prey,
            terrain=now.terrain or self.terrain,
        )
        designer.vet(goal, season.tables, season.state.realms[unit.owner].civilisation)
        designer.vet_targets(goal)
        return goal

    def _next_level(self, unit: Unit) -> Level:
        now = unit.design.training
        if now == TRAININGS[-1]:
            raise Refusal(say("{unit} is Elite already.", unit=unit.name), self.rule)
        level = TRAININGS[TRAININGS.index(now) + 1]
        if self.level not in (None, level) or (unit.training_as or unit.design).training != now:
            slow = say("{unit} can rise one level, to {level}.", unit=unit.name, level=title(level))
            raise Refusal(slow, "E-R-30")
        return level

    def _require_subtype(self, season: Season, unit: Unit, subtype: str) -> None:
        if (unit.training_as or unit.design).subtype:
            raise Refusal(say("{unit} has a subtype already.", unit=unit.name), "E-R-47")
        if subtype == "scout" and troops.is_scout(season.state, unit):
            raise Refusal(say("Nomads are Scouts already."), "E-R-46")
        if season.tables.units.subtypes[subtype].factor != 1:
            raise Refusal(say("{kind} units can only be mustered.", kind=title(subtype)), "E-R-30")

    def _price(self, season: Season, units: list[Unit]) -> Sum:
        tables, civilisation = season.tables, season.state.realms[units[0].owner].civilisation
        parts = {feat: tables.units.feats[feat] for feat in self.feats}
        parts |= {self.subtype: tables.units.subtypes[self.subtype]} if self.subtype else {}
        terms = [plus(part.price, title(key)) for key, part in parts.items()]
        terms.append(times(len(units), say("units")))
        if self._raises_level:
            value = sum(worth.value(unit.design, tables, civilisation) for unit in units)
            terms.append(plus(value, say("their value, for the level")))
        return price_of(say("Training"), *terms)


def _require_in_barracks(season: Season, unit: Unit) -> None:
    if not _has_stayed_home(season.state, unit):
        away = say("{unit} does not begin the season in a centre of yours.", unit=unit.name)
        raise Refusal(away, "E-REG-30")
    muster.require_garrison(season, unit.owner, unit.hex)


def _has_stayed_home(state: State, unit: Unit) -> bool:
    is_home = land.ruler(state, unit.hex) == unit.owner and not unit.aboard
    return is_home and unit.arrived < state.moment(1)


def finish(season: Season) -> None:
    """Training is lost with its site, or if the unit was driven from it (E-R-15)."""
    state = season.state
    for realm in realms.playing(state):
        classes: defaultdict[Design | None, list[Unit]] = defaultdict(list)
        for unit in state.troops.of(realm):
            if unit.training_as:
                classes[unit.training_as if _has_stayed_home(state, unit) else None].append(unit)
        for design, units in classes.items():
            for unit in units:
                unit.design, unit.training_as = design or unit.design, None
            who = name(season, realm), troops.described(units)
            event = Trained(*who, designer.described(design)) if design else TrainingLost(*who)
            season.record("E-REG-30", event, to=only(season, realm))
