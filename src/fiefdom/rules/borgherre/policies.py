"""Orders that take no time: tax rates, priorities, lieutenants and standing answers."""

from typing import Literal

from fiefdom.core.dice import Roll
from fiefdom.core.events import Event
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.council import (
    Action,
    Aside,
    Council,
    Deed,
    name,
    only,
    place,
    require_governor,
)
from fiefdom.rules.borgherre.phrases import ProvinceId, Title
from fiefdom.rules.borgherre.state import Bill, Lieutenant, Rate
from fiefdom.rules.borgherre.troops import collapse_strays
from fiefdom.rules.borgherre.war import marching

RegentsTopic = Literal["moves", "retreats", "conquests", "proposals", "holdings", "opposition"]


class Noted(Event):
    """A private order that changes only how later things are done."""

    regent: Words
    what: Text
    says = say("{regent}: {what}")


def note(step: Council, regent: str, rule: str, what: Text, *rolls: Roll) -> None:
    step.record(rule, Noted(name(step, regent), what), *rolls, to=only(step, regent))


class _Private(Deed, frozen=True):
    @property
    def is_secret(self) -> bool:
        return True


class SetTax(Deed, frozen=True):
    """Set a province's tax rate, or that of all yours. It holds until changed, from phase 2 on."""

    phrasings = (
        "tax {province} {rate}",
        "tax all|everywhere {rate}",
        "tax {rate} in {province}",
        "set tax|taxes [in|for {province}] to {rate}",
        "tax {rate}",
        "tax {province} at {rate}",
        "set tax|taxes to {rate} in {province}",
        "set tax|taxes to {rate} in all provinces",
    )
    rule = "B-R-14"
    example = "tax Nordmark heavy"
    is_standing = True
    rate: Rate
    province: ProvinceId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        if self.province:
            require_governor(step, actor, self.province, self.rule)
        provinces = [self.province] if self.province else realm.governed_by(step.state, actor)
        if not provinces:
            raise Refusal(say("You rule no province that you could tax."), self.rule)
        step.state.realms[actor].tax |= dict.fromkeys(provinces, self.rate)
        where: list[Words] = [place(step, province) for province in provinces]
        levied = say("{rate} in {where}.", rate=words.RATES[self.rate], where=where)
        note(step, actor, self.rule, levied)


class PayFirst(_Private, frozen=True):
    """Say which bills to meet first if gold runs short. The rest keep their usual order."""

    known_as = "Choose what to pay first"
    phrasings = ("pay {bills} first",)
    rule = "B-R-20"
    example = "pay fortifications and units first"
    is_standing = True
    bills: tuple[Bill, ...]

    def carry_out(self, step: Council, actor: str) -> None:
        step.state.realms[actor].policy.pay_first = list(self.bills)
        note(step, actor, self.rule, say("the order in which bills are paid is set."))


class WagesInRp(_Private, frozen=True):
    """Let RP stand in for any GB that wages lack, or stop doing so."""

    known_as = "Pay wages with RP"
    phrasings = ("pay wages with|in rp", "pay wages with|in {gold_only:gold} only")
    rule = "B-UPK-01"
    example = "pay wages with rp"
    is_standing = True
    gold_only: bool = False

    def carry_out(self, step: Council, actor: str) -> None:
        step.state.realms[actor].policy.rp_for_wages = not self.gold_only
        if self.gold_only:
            note(step, actor, self.rule, say("wages are paid in gold only."))
        else:
            note(step, actor, self.rule, say("RP make up what wages lack."))


class TakeDefaults(_Private, frozen=True):
    """Let your questions on these topics take their default, or have them all asked again."""

    phrasings = ("always take default(s) on {topics}", "always ask me")
    rule = "B-R-101"
    example = "always take defaults on retreats and holdings"
    topics: tuple[RegentsTopic, ...] = ()

    def carry_out(self, step: Council, actor: str) -> None:
        policy = step.state.realms[actor].policy
        policy.defaults = sorted({*policy.defaults, *self.topics}) if self.topics else []
        note(step, actor, self.rule, say("the standing answers are changed."))


class Appoint(_Private, frozen=True):
    """Put a lieutenant on the realm sheet, move one, or dismiss one. They change nothing else."""

    known_as = "Appoint a lieutenant"
    phrasings = (
        "appoint lieutenant {name} [in {province}]",
        "{dismissed:dismiss} lieutenant {name}",
    )
    rule = "B-PROV-09"
    example = 'appoint lieutenant "Gunnar the Tall" in Nordmark'
    name: Title
    province: ProvinceId | None = None
    dismissed: bool = False

    def carry_out(self, step: Council, actor: str) -> None:
        secrets = step.state.realms[actor]
        others = [
            each for each in secrets.lieutenants if name_key(each.name) != name_key(self.name)
        ]
        if not self.dismissed:
            secrets.lieutenants = [*others, Lieutenant(self.name, self.province)]
            note(step, actor, self.rule, say("{name} serves as a lieutenant.", name=self.name))
        elif len(others) < len(secrets.lieutenants):
            secrets.lieutenants = others
            note(step, actor, self.rule, say("{name} is dismissed.", name=self.name))
        else:
            raise Refusal(say("You have no lieutenant called {name}.", name=self.name), self.rule)


class Travel(Aside, frozen=True):
    """Go somewhere in person, once a month. Some rituals need the regent on the spot."""

    phrasings = ("travel|relocate to {province}",)
    rule = "B-R-06"
    example = "travel to Utvik"
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        journey = f"{actor} travelled in {step.state.phase}"
        if journey in step.memo:
            reason = say("A regent relocates once a month. Put it after your next action.")
            raise Refusal(reason, self.rule)
        secrets, saves = step.state.realms[actor], self._saves_against_fog(step, actor)
        step.memo[journey] = True
        if any(save.total < step.tables.war.saving_throw for save in saves):
            note(step, actor, "B-R-84", say("a magical fog turns the court back."), *saves)
            return
        secrets.location = self.province
        arrived = say("the court moves to {province}.", province=place(step, self.province))
        note(step, actor, self.rule, arrived, *saves)
        collapse_strays(step)

    def _saves_against_fog(self, step: Council, actor: str) -> list[Roll]:
        here = step.state.realms[actor].location
        if not marching.is_fogbound(step.state, actor, here, self.province):
            return []
        if save := marching.save_against_fog(step, actor, self.province):
            return [save]
        reason = say("A magical fog is in the way, and only one who knows Warding can pass it.")
        raise Refusal(reason, "B-RIT-04", sure=False)


class PassMonth(Action, frozen=True):
    """Do nothing this month, so that your next action falls in the one after."""

    known_as = "Wait a month"
    phrasings = ("wait [month]", "pass [month]")
    rule = "B-TURN-01"
    example = "wait a month"

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, step: Council, actor: str) -> None:
        note(step, actor, self.rule, say("the month passes without an action."))
