"""Standing orders, which answer for a realm that would rather not be asked (E-R-18)."""

from typing import ClassVar, Literal

from msgspec import Struct

from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden.council import Season, notes
from fiefdom.rules.eden.deeds import Deed, Phase
from fiefdom.rules.eden.marching import orders
from fiefdom.rules.eden.marching.records import Contingency
from fiefdom.rules.eden.week import Occasion


class Standing(Deed, frozen=True):
    rule = "E-R-18"
    phase = Phase.OPENING

    @property
    def is_secret(self) -> bool:
        return True


class Habit(Standing, frozen=True):
    occasion: ClassVar[Occasion]
    reaction: str

    def carry_out(self, season: Season, realm: str) -> None:
        reactions = season.state.courts[realm].standing.reactions
        if self.reaction == "ask":
            reactions.pop(self.occasion, None)
        else:
            reactions[self.occasion] = self.reaction.replace("_", " ")


class AfterVictory(Habit, frozen=True):
    """What marching units do after winning a battle. `ask` takes the standing order back."""

    phrasings = ("always {reaction} after victory|victories|winning",)
    example = "always resume after victory"
    occasion = "victory"
    reaction: Literal["resume", "stay", "ask"]


class AfterDefeat(Habit, frozen=True):
    """What units do after losing a battle. `ask` takes the standing order back."""

    phrasings = ("always {reaction} after defeat|defeats|losing",)
    example = "always stay after defeat"
    occasion = "defeat"
    reaction: Literal["stay", "resume", "ask"]


class BeforeCentres(Habit, frozen=True):
    """What units do when their orders run out before a foreign centre.

    Where you are at peace, they just stay. `ask` takes the standing order back.
    """

    known_as = "On reaching a foreign centre"
    phrasings = ("always {reaction} at|before [foreign|enemy] centres|centre|centers|center",)
    example = "always besiege at centres"
    occasion = "centre"
    reaction: Literal["besiege", "assault", "stay", "ask"]


class WhenBesieged(Habit, frozen=True):
    """What sheltered units do when a siege begins. `ask` takes the standing order back."""

    phrasings = ("always {reaction} when|if besieged",)
    example = "always stay when besieged"
    occasion = "siege"
    reaction: Literal["stay", "sally", "ask"]


class WhenWarned(Habit, frozen=True):
    """Whether a Border Watch's warning sets off your `upon alarm` orders without a question."""

    known_as = "When the border watch warns"
    phrasings = ("always {reaction} upon|on alarm",)
    example = "always follow plan upon alarm"
    occasion = "border_watch"
    reaction: Literal["follow_plan", "resume", "ask"]


class AvoidBattle(Standing, frozen=True):
    """Where the house rules allow it, strangers who all avoid battle pass each other in peace."""

    phrasings = ("always {stance} battle|battles",)
    rule = "E-R-17"
    example = "always avoid battle"
    stance: Literal["avoid", "accept"]

    def carry_out(self, season: Season, realm: str) -> None:
        if self.stance == "avoid" and not season.tables.options.avoid_battles:
            raise Refusal(say("In this game, strangers who meet always fight."), self.rule)
        season.state.courts[realm].standing.avoids_battle = self.stance == "avoid"


class _Planners(Struct):
    realms: set[str] = set()


class UponAlarm(Standing, frozen=True):
    """Stores a martial order for the next time that a Border Watch warns you and you do not answer.

    A season's first such order replaces the stored plan, and further ones add to it.
    """

    known_as = "Make a plan for an alarm"
    phrasings = ("upon alarm {order}",)
    rule = "E-SPELL-03"
    example = "upon alarm move First Cohort to 0506 then fortify"
    is_standing = True
    phase = Phase.MARTIAL  # so that it can name units that are mustered this season
    order: (
        orders.MoveTroops
        | orders.ScoutArea
        | orders.StayPut
        | orders.FortifyUnits
        | orders.SallyOut
    )

    def carry_out(self, season: Season, realm: str) -> None:
        units = tuple(unit.id for unit in self.order.units(season, realm))
        standing, planners = season.state.courts[realm].standing, notes(season, _Planners).realms
        kept = standing.upon_alarm if realm in planners else []
        planned = Contingency(units, tuple(self.order.tasks()), self.order.week)
        standing.upon_alarm = [*kept, planned]
        planners.add(realm)


class NothingUponAlarm(Standing, frozen=True):
    """Takes back all the orders that you stored with `upon alarm`."""

    known_as = "Drop the plan for an alarm"
    phrasings = ("upon alarm do nothing",)
    rule = "E-SPELL-03"
    example = "upon alarm do nothing"
    is_standing = True
    phase = Phase.MARTIAL

    def carry_out(self, season: Season, realm: str) -> None:
        season.state.courts[realm].standing.upon_alarm = []
