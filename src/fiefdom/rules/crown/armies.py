"""Raising, moving and disbanding troops, and building fortresses."""

from typing import Annotated

from fiefdom.core.events import Event
from fiefdom.core.orders.fields import Number
from fiefdom.core.orders.names import slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, minus, plus
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.court import Court, Deed, name, require_king, spend
from fiefdom.rules.crown.naming import claim, names_in_use
from fiefdom.rules.crown.phrases import ProvinceId, Title, Troops
from fiefdom.rules.crown.state import Muster, Unit
from fiefdom.rules.crown.troops import pick, unit_names, usual_name


def _require_right_to_arms(step: Court, actor: str) -> None:
    if step.state.players[actor].rank == "commoner":
        reason = say("A commoner raises no troops. Be ennobled, or declare independence.")
        raise Refusal(reason, "C-RANK-02", sure=False)


def _mustering_ground(step: Court, actor: str, province: str | None) -> str:
    """C-R-33: at home, or on one's own land."""
    home = step.state.players[actor].home
    if province not in (None, home) and not realm.parcels_in(step.state, actor, province or home):
        reason = say(
            "Troops are raised at home in {home}, or where you own land.",
            home=step.state.provinces[home].name,
        )
        raise Refusal(reason, "C-R-33", sure=False)
    return province or home


class GuardRaised(Event):
    player: str
    unit: str
    province: str
    says = say("{player} raises {unit} in {province}.")


class RaiseGuard(Deed, frozen=True):
    """A king, noble or independent raises one guard regiment a year, at once."""

    known_as = "Raise a guard"
    phrasings = (
        "raise|recruit [another|new|one|1] [personal] guard [regiment] [named|called {name}] "
        "[in {province}]",
    )
    rule = "C-ARMY-02"
    example = 'raise guard named "The Grey Cloaks"'
    name: Title | None = None
    province: ProvinceId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, player = step.state, step.state.players[actor]
        used = names_in_use(state)
        called = self.name or usual_name(state, actor, "guard", used)
        id = claim(called, slug(called), used)
        _require_right_to_arms(step, actor)
        if player.lost_guard:
            reason = say("A guard of yours fell this year. Wait for the year to pass.")
            raise Refusal(reason, "C-ARMY-04", sure=False)
        if player.raised_guard:
            reason = say("You have raised a guard this year. Wait for the year to pass.")
            raise Refusal(reason, self.rule, sure=False)
        province = _mustering_ground(step, actor, self.province)
        paid = spend(step, actor, self._price(step, actor), "C-ARMY-03")
        state.units[id] = Unit(called, actor, province, "guard")
        player.raised_guard = player.had_free_guard = True
        raised = GuardRaised(player.name, called, state.provinces[province].name)
        step.record(self.rule, raised, paid)

    @staticmethod
    def _price(step: Court, actor: str) -> Sum:
        state, armies = step.state, step.tables.armies
        if armies.free_guard == "once":
            free = not state.players[actor].had_free_guard
        else:
            free = all(state.units[id].kind != "guard" for id in realm.troops_of(state, actor))
        return Sum.of(
            say("Cost"),
            plus(armies.guard_price, say("for a guard")),
            minus(armies.guard_price if free else 0, say("as the first is free")),
        )


class RegimentsRecruited(Event):
    player: str
    regiments: int
    province: str

    def tell(self) -> Text:
        recruits = say("{player} recruits {men}, to muster in {province} at the year's end.")
        return self.filling(recruits, men=realm.regiments(self.regiments))


class Recruit(Deed, frozen=True):
    """Recruit from your land. You pay now, and the regiments arrive at the year's end."""

    known_as = "Recruit regiments"
    phrasings = (
        "recruit|raise|levy|hire|muster {regiments} [more|new] [infantry] regiment(s) "
        "[of infantry] [from land|lands] [in {province}]",
    )
    rule = "C-ARMY-05"
    example = "recruit 2 regiments in Heartland"
    regiments: Annotated[int, Number(1, 1000)]
    province: ProvinceId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, armies = step.state, step.tables.armies
        _require_right_to_arms(step, actor)
        left = realm.recruits_left(state, step.tables, actor)
        if self.regiments > left:
            reason = say(
                "Each {parcels} yield one regiment a year, and yours can yield {left} more.",
                parcels=realm.parcels(armies.parcels_per_regiment),
                left=left,
            )
            raise Refusal(reason, self.rule, sure=False)
        province = _mustering_ground(step, actor, self.province)
        bought = say("for {regiments}", regiments=realm.regiments(self.regiments))
        price = Sum.of(say("Cost"), plus(self.regiments * armies.regiment_price, bought))
        paid = spend(step, actor, price, "C-ARMY-06")
        state.players[actor].levied += self.regiments * armies.parcels_per_regiment
        state.musters.append(Muster(actor, province, self.regiments))
        where = state.provinces[province].name
        step.record(self.rule, RegimentsRecruited(name(step, actor), self.regiments, where), paid)


class TroopsMoved(Event):
    player: str
    units: list[Words]
    province: str
    far_afield: bool

    def tell(self) -> Text:
        march = self.filling(say("{player} marches {units} to {province}."))
        if self.far_afield:
            return say("{march} No return this year.", march=march)
        return march


class Move(Deed, frozen=True):
    """March to a neighbouring province, at once. A distant one holds you for the year."""

    known_as = "Move troops"
    phrasings = (
        "move|march|send {units} [from {origin}] to|into {province}",
        "move|march to|into {province} [with {units}]",
    )
    rule = "C-R-14"
    example = "move the Royal Army and my guard to Northmarch"
    province: ProvinceId
    units: Troops = ()
    origin: ProvinceId | None = None

    def carry_out(self, step: Court, actor: str) -> None:
        state, goal = step.state, step.state.provinces[self.province]
        marching = pick(state, actor, self.units, self.rule, lambda u: self._obstacle(step, u))
        far_afield = goal.distant and step.tables.armies.distance_holds_troops
        for id in marching:
            state.units[id].province = self.province
            state.units[id].far_afield = far_afield
        moved = TroopsMoved(name(step, actor), unit_names(state, marching), goal.name, far_afield)
        step.record(self.rule, moved)

    def _obstacle(self, step: Court, unit: Unit) -> Refusal | None:
        provinces = step.state.provinces
        here = provinces[unit.province]
        where = {"unit": unit.name, "here": here.name, "goal": provinces[self.province].name}
        if self.origin and unit.province != self.origin:
            origin = provinces[self.origin].name
            reason = say("{unit} is in {here}, not {origin}.", origin=origin, **where)
            return Refusal(reason, self.rule)
        if unit.province == self.province:
            return Refusal(say("{unit} is in {here} already.", **where), self.rule)
        if unit.far_afield:
            reason = say("{unit} cannot leave distant {here} before the year passes.", **where)
            return Refusal(reason, "C-ARMY-11", sure=False)
        if self.province in here.neighbours or step.tables.armies.movement == "anywhere":
            return None
        reason = say("{unit} is in {here}, which does not border {goal}.", **where)
        if way := realm.route(step.state, unit.province, self.province):
            first = provinces[way[0]].name
            reason = say("{reason} Move to {first} first.", reason=reason, first=first)
        return Refusal(reason, self.rule)


class TroopsDisbanded(Event):
    player: str
    units: list[Words]
    says = say("{player} disbands {units}.")


class Disband(Deed, frozen=True):
    """Send troops home, and save their upkeep. It also answers a question about unpaid troops."""

    phrasings = ("disband|dismiss {units}",)
    rule = "C-R-33"
    example = "disband 3rd Royal Regiment"
    units: Troops

    def carry_out(self, step: Court, actor: str) -> None:
        leaving = pick(step.state, actor, self.units, self.rule)
        step.record(self.rule, TroopsDisbanded(name(step, actor), unit_names(step.state, leaving)))
        for id in leaving:
            del step.state.units[id]


class FortressBuilt(Event):
    king: str
    province: str
    bonus: int
    says = say("{king} fortifies {province}, which now gives its defenders +{bonus}.")


class BuildFortress(Deed, frozen=True):
    """The king fortifies a province in which he owns land, by +1 or by the bonus given."""

    phrasings = (
        "build|raise fortress|fort|castle [of {bonus}] in|at {province}",
        "fortify {province} [by {bonus}]",
    )
    rule = "C-BAT-06"
    example = "build fortress in Heartland"
    province: ProvinceId
    bonus: Annotated[int, Number(1, 1000)] = 1

    def carry_out(self, step: Court, actor: str) -> None:
        require_king(step, actor, self.rule)
        battles, province = step.tables.battles, step.state.provinces[self.province]
        if province.fortress + self.bonus > battles.most_fortress:
            reason = say(
                "A fortress gives at most +{most}, and {province} has +{now}.",
                most=battles.most_fortress,
                province=province.name,
                now=province.fortress,
            )
            raise Refusal(reason, "C-R-13")
        if not realm.parcels_in(step.state, actor, self.province):
            reason = say("You own no land in {province} to build on.", province=province.name)
            raise Refusal(reason, "C-R-34", sure=False)
        walls = plural("for {n} ring of walls", "for {n} rings of walls", self.bonus)
        price = Sum.of(say("Cost"), plus(self.bonus * battles.fortress_price, walls))
        paid = spend(step, actor, price, "C-R-13")
        province.fortress += self.bonus
        built = FortressBuilt(name(step, actor), province.name, province.fortress)
        step.record(self.rule, built, paid)
