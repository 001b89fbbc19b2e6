"""The rituals that bless, blast and move troops."""

from fiefdom.core.audience import Audience
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.borgherre import realm, troops, words
from fiefdom.rules.borgherre.council import Council, name, onlookers, only, place
from fiefdom.rules.borgherre.phrases import AnyUnitId, Count, ProvinceId, RegentId
from fiefdom.rules.borgherre.rebellion import put_down
from fiefdom.rules.borgherre.rituals import lasting, prices, sources, targets
from fiefdom.rules.borgherre.rituals.casting import AIDS, Plan, _Casting, cast, show
from fiefdom.rules.borgherre.rituals.records import Spell
from fiefdom.rules.borgherre.rituals.targets import Company
from fiefdom.rules.borgherre.state import REBELS
from fiefdom.rules.borgherre.war.marching import mark_levies
from fiefdom.rules.borgherre.war.month import this_month

MORALE_DIE = "d3"


class CastBlessArmy(_Casting, frozen=True):
    """Give units in one province +1 to every attack until the end of next month.

    It costs 1 GB, and 1 RP a unit. A check of 15 reaches one, and each 3 above one more.
    """

    phrasings = ("cast bless army on {units}" + AIDS,)
    rule = "B-RIT-18"
    example = "cast bless army on Knights 1 and 2 infantry from Nordmark"

    units: Company

    def carry_out(self, step: Council, actor: str) -> None:
        state = step.state
        units = targets.gather(step, actor, self.units, self.rule)
        if any(state.units[id].owner not in state.regents for id in units):
            raise Refusal(say("Only troops that serve a regent can be blessed."), self.rule)
        province = targets.together(step, units, self.rule)
        site = sources.require_site(step, actor, "bless_army", province)
        rite = prices.rite_of(step.tables, site.ritual)
        priced = [prices.flat(rite, words.unit_name(state.units[id])) for id in units]
        outcome = cast(step, self, Plan(site, priced))
        blessed = units[: len(outcome.targets)]
        if not blessed:
            return
        for id in blessed:
            state.units[id].blessed = True
        ends = lasting.after_next_month(state)
        lasting.begin(state, Spell("bless_army", actor, ends, units=blessed, rp=outcome.rp))
        for owner in dict.fromkeys(state.units[id].owner for id in blessed):
            what = say(
                "A blessing gives {units} of {regent} +1 to attack until the end of next month.",
                units=troops.unit_names(
                    state, (u for u in blessed if state.units[u].owner == owner)
                ),
                regent=name(step, owner),
            )
            show(step, self.rule, what, to=only(step, actor, owner))


class CastMassDestruction(_Casting, frozen=True):
    """Blast units in the province where you are, for 5 GB and 10 RP a unit.

    A check of 15 reaches one, and each 3 above one more. Each is destroyed, or takes a hit if it
    passes morale. A number aims at the strongest there of the regent named, or else of your
    enemies, and is paid in full even if fewer are found.
    """

    phrasings = (
        "cast mass destruction on {units}" + AIDS,
        "cast mass destruction on {count} unit(s) [of {owner}] [in {province}]" + AIDS,
    )
    rule = "B-RIT-11"
    example = "cast mass destruction on 2 units of Bjørn"

    units: tuple[AnyUnitId, ...] = ()
    count: Count | None = None
    owner: RegentId | None = None
    province: ProvinceId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        province = self.province or step.state.realms[actor].location
        sources.require_presence(step, actor, province, self.rule)
        for id in self.units:
            unit = targets.in_sight(step, actor, id, self.rule)
            if unit.owner == actor:  # A bare "Infantry 1" is read as his own, and is a slip.
                reason = say(
                    "{unit} is your own. Name an enemy's unit with its owner, or aim by number.",
                    unit=words.unit_name(unit),
                )
                raise Refusal(reason, self.rule)
            sources.require_presence(step, actor, unit.province, self.rule)
        site = sources.require_site(step, actor, "mass_destruction", province)
        victims = list(dict.fromkeys(self.units)) or self._found(step, actor, province)
        names = [targets.full_name(step, id) for id in dict.fromkeys(self.units)]
        rite = prices.rite_of(step.tables, site.ritual)
        priced = [
            prices.flat(rite, each) for each in names or [prices.ANY_UNIT] * (self.count or 1)
        ]
        reached = len(cast(step, self, Plan(site, priced)).targets)
        if not reached:
            return
        what = say("An inferno scorches the fields of {province}.", province=place(step, province))
        show(step, self.rule, what)
        witnesses = onlookers(step, province, actor)
        had_rebels = bool(realm.units_of(step.state, REBELS, province))
        for id in victims[:reached]:
            _blast(step, id, witnesses)
        if had_rebels and not realm.units_of(step.state, REBELS, province):
            put_down(step, province)

    def _found(self, step: Council, actor: str, province: str) -> list[str]:
        def is_meant(owner: str) -> bool:
            if self.owner:
                return owner == self.owner
            return owner not in step.state.regents or realm.at_war(step.state, actor, owner)

        there = realm.units_in(step.state, province)
        return targets.strongest(step, [id for id, unit in there.items() if is_meant(unit.owner)])


def _blast(step: Council, id: str, witnesses: Audience) -> None:
    """B-R-92. The roll is keyed to the victim, since its key is shown to those who see it."""
    unit, called = step.state.units[id], targets.full_name(step, id)
    values = step.tables.unit(unit.kind)
    label = say("Morale of {unit}", unit=called)
    roll = step.roll(MORALE_DIE, unit.owner, f"B-R-92/{id}", label)
    holds = roll.total <= values.morale or "undead" in values.traits
    if not holds:
        what = say("{unit} fails morale and is destroyed.", unit=called)
    elif unit.hits + 1 < len(values.melee):
        what = say("{unit} passes morale and takes a hit.", unit=called)
    else:
        what = say("{unit} passes morale, but the hit destroys it.", unit=called)
    show(step, "B-R-92", what, roll, to=witnesses)
    if holds:
        troops.wound(step, id)
    else:
        troops.remove(step, id)


class CastTransport(_Casting, frozen=True):
    """Move units at once between two of your sources, or along one of your ley lines.

    It costs 1 GB, and 4 RP a unit, or 8 for one that is neither yours nor an ally's. A check of
    15 moves one unit one province, and each 3 above adds a unit and a province.
    """

    phrasings = ("cast transport [on] {units} to {province}" + AIDS,)
    rule = "B-RIT-16"
    example = "cast transport 2 infantry from Nordmark to Åsland"

    units: Company
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        state, tables, goal = step.state, step.tables, self.province
        units = targets.gather(step, actor, self.units, self.rule)
        origin = targets.together(step, units, self.rule)
        site = sources.require_site(step, actor, "transport", origin, goal)
        self._require_link(step, actor, origin)
        distance = sources.require_distance(step, origin, goal, "B-R-96")
        priced = []
        for id in units:
            unit = state.units[id]
            if unit.owner == REBELS:
                raise Refusal(say("Rebels never leave their province."), "B-R-30")
            targets.require_entry(step, actor, unit.owner, goal, "B-R-96")
            willing = realm.are_friends(state, actor, unit.owner)
            priced.append(prices.passenger(tables, words.unit_name(unit), willing=willing))
        margins = prices.transport_margins(tables, len(units), distance)
        outcome = cast(step, self, Plan(site, priced, margins=margins, also_in=[origin, goal]))
        if moved := units[: len(outcome.targets)]:
            self._carry(step, actor, moved, origin)

    def _require_link(self, step: Council, actor: str, origin: str) -> None:
        state, ends = step.state, {origin, self.province}
        if len(ends) == 1:
            reason = say("The units are in {province} already.", province=place(step, origin))
            raise Refusal(reason, self.rule, sure=False)
        levels = [sources.usable_level(state, actor, id, "source") for id in ends]
        if None in levels and self.province not in realm.joined_to(state, actor, origin):
            reason = say(
                "You need an uncontested source in both {origin} and {goal}, or a ley line "
                "between them.",
                origin=place(step, origin),
                goal=place(step, self.province),
            )
            raise Refusal(reason, self.rule)

    def _carry(self, step: Council, actor: str, moved: list[str], origin: str) -> None:
        state, goal = step.state, self.province
        names: list[Words] = [targets.full_name(step, id) for id in moved]
        left = say(
            "Magic snatches {units} from {province}.", units=names, province=place(step, origin)
        )
        show(step, self.rule, left, to=onlookers(step, origin, actor))
        state.provinces[goal].standoff = False
        this_month(step).note_arrival(moved)
        if own := [id for id in moved if state.units[id].owner == actor]:
            mark_levies(state, own, [goal])
        for id in moved:
            unit = state.units[id]
            unit.province, unit.garrison = goal, False
            unit.came_from = unit.goal = None
            leads = unit.owner == actor and state.realms[actor].location == origin
            if leads and troops.has(step.tables, unit, "undead"):
                state.realms[actor].location = goal
        came = say(
            "Magic sets {units} down in {province}.", units=names, province=place(step, goal)
        )
        show(step, self.rule, came, to=onlookers(step, goal, actor))
        troops.collapse_strays(step)
