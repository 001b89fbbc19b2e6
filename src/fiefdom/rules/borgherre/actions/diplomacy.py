"""The action `diplomacy`. The roll gets a proposal heard; only consent makes it bind (B-R-32)."""

from abc import abstractmethod
from typing import ClassVar, Literal

from fiefdom.core.events import Event
from fiefdom.core.questions import Facts
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.checks import Undertaking, attempt
from fiefdom.rules.borgherre.council import Action, Council, ask, name, only, place
from fiefdom.rules.borgherre.phrases import Count, Extra, ProvinceId, RegentId, Speech
from fiefdom.rules.borgherre.state import State, Treaty
from fiefdom.rules.borgherre.war.conquest import cede
from fiefdom.rules.borgherre.war.declaration import make_peace

_HONESTY = 5


def treaty_text(state: State, treaty: Treaty) -> Text:
    one, other = (state.regents[party].name for party in treaty.parties)
    if treaty.kind == "alliance":
        return say("an alliance of {one} and {other}", one=one, other=other)
    if treaty.kind == "tribute":
        return say(
            "a tribute of {gb} GB a quarter from {other} to {one}",
            gb=treaty.gb,
            one=one,
            other=other,
        )
    return say(
        "a trade agreement of {one} and {other}, “{terms}”",
        one=one,
        other=other,
        terms=treaty.terms,
    )


def _is_heard(step: Council, actor: str, other: str, what: Text, extra_rp: int) -> bool:
    state = step.state
    # A rehearsal does not know where the other regent is.
    envoys = [actor] if step.is_rehearsal else [actor, other]
    is_honest = any(realm.under(state, "honesty", state.realms[id].location) for id in envoys)
    dc = [plus(_HONESTY * is_honest, say("under the ritual of honesty"))]
    terms = step.tables.actions.diplomacy
    deed = Undertaking(actor, what, "B-ACT-24", terms, dc=dc, extra_rp=extra_rp, against=other)
    return attempt(step, deed) >= 0


class ProposalAnswered(Event):
    regent: Words
    other: Words
    matter: Text
    accepted: bool

    def tell(self) -> Text:
        if self.accepted:
            return self.filling(say("{regent} proposes {matter}, and {other} agrees."))
        return self.filling(say("{regent} proposes {matter}, and {other} declines."))


class _Proposal(Action, frozen=True, kw_only=True):
    rule: ClassVar[str] = "B-ACT-24"
    subject: ClassVar[str]
    regent: RegentId
    rp: Extra = 0

    @abstractmethod
    def matter(self, step: Council, actor: str) -> Text:
        """What is proposed. Refuses if it cannot be."""

    @abstractmethod
    def conclude(self, step: Council, actor: str) -> None: ...

    def terms_as_facts(self) -> Facts:
        return {}

    def carry_out(self, step: Council, actor: str) -> None:
        if self.regent == actor:
            raise Refusal(say("Name somebody other than yourself."), self.rule)
        matter, other = self.matter(step, actor), self.regent
        what = say("propose {matter}", matter=matter)
        if not _is_heard(step, actor, other, what, self.rp):
            return
        prompt = say("{regent} proposes {matter}.", regent=name(step, actor), matter=matter)
        question = ask(step, other, "proposals", "B-R-32", prompt)
        facts = {"regent": other, "proposer": actor, "subject": self.subject}
        question = question._replace(facts=facts | self.terms_as_facts())
        accepted = step.choose(question, {"decline": False, "accept": True}, "decline")
        answered = ProposalAnswered(name(step, actor), name(step, other), matter, accepted)
        step.record("B-R-32", answered, to=only(step, actor, other))
        if accepted:
            self.conclude(step, actor)


class _TreatyProposal(_Proposal, frozen=True):
    @abstractmethod
    def treaty(self, actor: str) -> Treaty: ...

    def matter(self, step: Council, actor: str) -> Text:
        treaty = self.treaty(actor)
        if treaty.kind == "alliance" and realm.at_war(step.state, actor, self.regent):
            raise Refusal(say("You are at war. Propose peace first."), self.rule, sure=False)
        if treaty.kind == "alliance" and self.regent in realm.allies(step.state, actor):
            raise Refusal(say("You are allies already."), self.rule)
        return treaty_text(step.state, treaty)

    def conclude(self, step: Council, actor: str) -> None:
        new, treaties = self.treaty(actor), step.state.treaties
        if new.kind == "tribute":
            treaties[:] = [
                old for old in treaties if (old.kind, old.parties) != (new.kind, new.parties)
            ]
        treaties.append(new)


class ProposeAlliance(_TreatyProposal, frozen=True):
    """Allies cross each other's land, see each other's troops and fight side by side."""

    phrasings = (
        "propose alliance to|with {regent} [with|spending] [{rp} rp]",
        "ally with {regent} [with|spending] [{rp} rp]",
    )
    example = "propose an alliance to Sigrid"
    subject = "alliance"

    def treaty(self, actor: str) -> Treaty:
        return Treaty("alliance", (actor, self.regent))


class ProposeTrade(_TreatyProposal, frozen=True):
    """A trade agreement is recorded in your own words, and has no effect in the rules."""

    phrasings = ("propose trade [agreement] {terms} to|with {regent} [with|spending] [{rp} rp]",)
    example = 'propose trade "No tolls on salt" to Sigrid'
    subject = "trade"
    terms: Speech

    def treaty(self, actor: str) -> Treaty:
        return Treaty("trade", (actor, self.regent), self.terms)


class DemandTribute(_TreatyProposal, frozen=True):
    """Tribute is paid in each phase 3, until it is renounced or the two go to war."""

    phrasings = (
        "demand {gb} gb [tribute] from {regent} [with|spending] [{rp} rp]",
        "demand tribute of {gb} gb from {regent} [with|spending] [{rp} rp]",
    )
    example = "demand 2 gb tribute from Torvald"
    subject = "tribute"
    gb: Count

    def terms_as_facts(self) -> Facts:
        return {"gb": self.gb}

    def treaty(self, actor: str) -> Treaty:
        return Treaty("tribute", (actor, self.regent), gb=self.gb)


class ProposeCession(_Proposal, frozen=True):
    """Ask a regent for the title to one of his provinces, or offer him one of yours."""

    known_as = "Demand or offer a province"
    phrasings = (
        "demand {province} from {regent} [with|spending] [{rp} rp]",
        "{offered:offer} {province} to {regent} [with|spending] [{rp} rp]",
    )
    example = "demand Åsland from Torvald"
    subject = "land"
    province: ProvinceId
    offered: bool = False

    def terms_as_facts(self) -> Facts:
        return {"province": self.province}

    def _parties(self, actor: str) -> tuple[str, str]:
        return (actor, self.regent) if self.offered else (self.regent, actor)

    def matter(self, step: Council, actor: str) -> Text:
        (giver, taker), where = self._parties(actor), place(step, self.province)
        if step.state.provinces[self.province].ruler != giver:
            reason = say(
                "{regent} does not rule {province}.", regent=name(step, giver), province=where
            )
            raise Refusal(reason, self.rule)
        return say("that {province} pass to {regent}", province=where, regent=name(step, taker))

    def conclude(self, step: Council, actor: str) -> None:
        cede(step, self.province, self._parties(actor)[1], "B-R-32")


class ProposePeace(_Proposal, frozen=True):
    """Peace ends sieges and conquests between you, and sends each side's troops home."""

    phrasings = (
        "propose peace to|with {regent} [with|spending] [{rp} rp]",
        "offer peace to {regent} [with|spending] [{rp} rp]",
    )
    example = "propose peace to Torvald"
    subject = "peace"

    def matter(self, step: Council, actor: str) -> Text:
        if not realm.at_war(step.state, actor, self.regent):
            raise Refusal(say("You are not at war with each other."), self.rule, sure=False)
        return say("peace with {regent}", regent=name(step, self.regent))

    def conclude(self, step: Council, actor: str) -> None:
        make_peace(step, actor, self.regent)


class TreatyEnded(Event):
    regent: Words
    treaty: Text
    says = say("{regent} renounces {treaty}.")


class Renounce(Action, frozen=True):
    """End a treaty. It takes the roll, but nobody's consent."""

    known_as = "End a treaty"
    phrasings = (
        "end|renounce {kind} with {regent} [with|spending] [{rp} rp]",
        "break {kind} [agreement] with {regent} [with|spending] [{rp} rp]",
    )
    rule = "B-ACT-24"
    example = "end alliance with Sigrid"
    kind: Literal["alliance", "trade", "tribute"]
    regent: RegentId
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        state, both = step.state, {actor, self.regent}
        treaty = next(
            (t for t in state.treaties if (t.kind, set(t.parties)) == (self.kind, both)), None
        )
        if treaty is None:
            raise Refusal(say("You have no such treaty."), self.rule, sure=False)
        text = treaty_text(state, treaty)
        if _is_heard(step, actor, self.regent, say("end {treaty}", treaty=text), self.rp):
            state.treaties.remove(treaty)
            step.record(
                "B-R-32", TreatyEnded(name(step, actor), text), to=only(step, *treaty.parties)
            )
