"""What a commander can answer. In a list, units without an area or target share the next one."""

from fiefdom.core.orders.declaration import Clause, Order
from fiefdom.rules.borgherre.battle.ground import AreaName, Edge, Landmark
from fiefdom.rules.borgherre.phrases import Amount, AnyUnitId
from fiefdom.rules.borgherre.state import Stance


class Siting(Clause, frozen=True):
    phrasings = ("{feature} at|in|on {area} [closing {closed}]",)
    feature: Landmark
    area: AreaName
    closed: Edge | None = None


class Posting(Clause, frozen=True):
    phrasings = ("{unit} [to|at|in|on {area}]", "all|rest [units] to|at|in|on {area}")
    unit: AnyUnitId | None = None
    area: AreaName | None = None


class Aiming(Clause, frozen=True):
    phrasings = ("{unit} [against|at|on {target}]", "all against|at|on {target}")
    unit: AnyUnitId | None = None
    target: AnyUnitId | None = None


class PlaceFeatures(Order, frozen=True):
    """The defender puts each feature in an area of its own, in row 2 or 3; a fort goes in row 3.
    A cliff or river closes one side of its area."""

    phrasings = ("place {sitings}",)
    rule = "B-R-60"
    example = "place fort at c3 and river at c2 closing north"
    sitings: tuple[Siting, ...]


class DeployUnits(Order, frozen=True):
    """Puts at least one unit in your home row. The rest start in camp."""

    phrasings = ("deploy {postings}",)
    rule = "B-BAT-02"
    example = "deploy Infantry 1, Archers 2 to c1 and Knights 3 to d1"
    postings: tuple[Posting, ...]


class MoveOnField(Order, frozen=True):
    """Moves units on the battlefield. Those left out stay where they are."""

    phrasings = ("move {postings}",)
    rule = "B-BAT-05"
    example = "move Infantry 1 to c2 and Knights 3 to camp"
    postings: tuple[Posting, ...]


class MeetAttack(Order, frozen=True):
    """Says which units meet the enemies that have entered their area, and which riders evade."""

    phrasings = ("meet with {meeting} [evading with {evading}]", "evade with {evading}")
    rule = "B-BAT-06"
    example = "meet with Infantry 1 evading with Knights 3"
    meeting: tuple[AnyUnitId, ...] = ()
    evading: tuple[AnyUnitId, ...] = ()


class NameTargets(Order, frozen=True):
    """Names the targets for one attack phase. Units left out make no attack in it."""

    phrasings = (
        "attack|shoot|charge with {aimings}",
        "attack|shoot|charge [at] {target} with {units}",
    )
    rule = "B-BAT-12"
    example = "attack with Infantry 1, Knights 3 against Bjørn's Pikemen 2"
    aimings: tuple[Aiming, ...] = ()
    target: AnyUnitId | None = None
    units: tuple[AnyUnitId, ...] = ()

    @property
    def named(self) -> tuple[Aiming, ...]:
        return *self.aimings, *(Aiming(unit, self.target) for unit in self.units)


class PickUnits(Order, frozen=True):
    """Picks the enemy unit that a stray shot strikes, or those that the pursuit destroys."""

    phrasings = ("pick {units}",)
    rule = "B-BAT-29"
    example = "pick Bjørn's Archers 1"
    units: tuple[AnyUnitId, ...]


class FallBack(Order, frozen=True):
    """Takes units one area back or to the side. The steward places any that must go and are
    left out."""

    phrasings = ("fall back [with] {postings}",)
    rule = "B-BAT-21"
    example = "fall back Archers 2 to camp"
    postings: tuple[Posting, ...]


class PassPhase(Order, frozen=True):
    """Does nothing in this phase that the rules do not force."""

    phrasings = ("stand fast", "pass")
    rule = "B-BAT-04"
    example = "stand fast"


class FightOn(Order, frozen=True):
    """Goes on to the next round."""

    phrasings = ("fight on", "continue")
    rule = "B-BAT-26"
    example = "fight on"


class FleeField(Order, frozen=True):
    """Ends the battle. Only the units in your camp get away."""

    phrasings = ("flee",)
    rule = "B-BAT-28"
    example = "flee"


class OfferSurrender(Order, frozen=True):
    """Offers terms. If they are accepted the rest of your army marches away; if not, it flees."""

    phrasings = ("surrender [paying {gb} gb] [yielding {units}]",)
    rule = "B-R-76"
    example = "surrender paying 3 gb yielding Archers 2"
    gb: Amount = 0
    units: tuple[AnyUnitId, ...] = ()


class HandOver(Order, frozen=True):
    """Leaves the rest of this battle to the steward, with your standing stance or another."""

    phrasings = ("hand over [to steward] [stance {stance}]",)
    rule = "B-BAT-04"
    example = "hand over stance hold"
    stance: Stance | None = None
