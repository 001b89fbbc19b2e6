"""Learning a ritual (B-RIT-01)."""

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre.council import Council, Errand, name, only, pay
from fiefdom.rules.borgherre.rituals.lore import RITUALS, Ritual


class RitualLearned(Event):
    regent: Words
    ritual: str

    def tell(self) -> Text:
        return self.filling(say("{regent} learns {ritual}."), ritual=RITUALS[self.ritual])


class LearnRitual(Errand, frozen=True):
    """Learn a ritual for 1 GB. It needs Ritual Casting, and uses no action of either kind."""

    phrasings = ("learn [ritual] {ritual}",)
    rule = "B-RIT-01"
    example = "learn bless land"

    ritual: Ritual

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, step: Council, actor: str) -> None:
        secrets = step.state.realms[actor]
        if not secrets.ritual_casting:
            reason = say(
                "Only a regent with Ritual Casting can learn rituals. "
                "The referee records it when your character gains it."
            )
            raise Refusal(reason, self.rule)
        if self.ritual in secrets.rituals:
            raise Refusal(say("You know {ritual} already.", ritual=RITUALS[self.ritual]), self.rule)
        fee = Sum.of(say("GB"), plus(step.tables.rituals.learning, say("for the ritual")))
        paid = pay(step, actor, fee, None)
        secrets.rituals.append(self.ritual)
        learned = RitualLearned(name(step, actor), self.ritual)
        step.record(self.rule, learned, *paid, to=only(step, actor))
