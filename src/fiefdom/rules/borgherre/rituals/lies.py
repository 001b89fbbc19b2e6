"""One person's lie or crime under `honesty`, which is the referee's call (B-R-99)."""

from fiefdom.core.audience import REFEREE
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Working
from fiefdom.core.text import say
from fiefdom.rules.borgherre import checks, realm
from fiefdom.rules.borgherre.council import Council, Deed, ask, name, only, place
from fiefdom.rules.borgherre.phrases import ProvinceId, Speech
from fiefdom.rules.borgherre.rituals.casting import show


class SaveAgainstHonesty(Deed, frozen=True):
    """Try a lie or a crime in a province under Honesty. It takes no action.

    The referee may decide it. Otherwise it succeeds on a d20 of 10 or more.
    """

    phrasings = ("save against honesty in {province} to {deed}",)
    rule = "B-R-99"
    example = 'save against honesty in Nordmark to "deny that we met the smuggler"'

    province: ProvinceId
    deed: Speech

    def carry_out(self, step: Council, actor: str) -> None:
        regent, province = name(step, actor), place(step, self.province)
        if not realm.under(step.state, "honesty", self.province):
            reason = say(
                "No saving throw is needed: {province} is not under Honesty.", province=province
            )
            raise Refusal(reason, self.rule, sure=False)
        needed = step.tables.war.saving_throw
        tries = say(
            "Under Honesty in {province}, {regent} tries to “{deed}”",
            province=province,
            regent=regent,
            deed=self.deed,
        )
        prompt = say("{tries}. Does it succeed? A saving throw needs {n}.", tries=tries, n=needed)
        question = ask(
            step, REFEREE, "honesty", self.rule, prompt, by=actor, province=self.province
        )
        succeeds = step.choose(
            question, {"saving throw": None, "yes": True, "no": False}, "saving throw"
        )
        rolls: list[Working] = []
        if succeeds is None:
            label = say("{regent} saves against Honesty", regent=regent)
            roll = step.roll(checks.DIE, actor, f"{self.rule}/{self.province}", label)
            succeeds, rolls = roll.total >= needed, [roll]
        if succeeds:
            what = say("{tries}, and brings it off.", tries=tries)
        else:
            what = say("{tries}, and cannot go through with it.", tries=tries)
        show(step, self.rule, what, *rolls, to=only(step, actor))
