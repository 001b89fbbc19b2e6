"""The action `contest`, and how a contest ends (B-R-40 to 42)."""

from collections.abc import Iterator

from fiefdom.core.audience import Audience
from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import minus, plus
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm, words
from fiefdom.rules.borgherre.checks import Undertaking, attempt
from fiefdom.rules.borgherre.council import Action, Council, Deed, name, only, place
from fiefdom.rules.borgherre.land import is_certain, remove_holding
from fiefdom.rules.borgherre.phrases import Extra, ProvinceId, RegentId
from fiefdom.rules.borgherre.state import Holding, HoldingKind, State


def footing(state: State, actor: str, province: str, owner: str | None) -> int | None:
    """The level that `actor` sets against `owner` there, or None if he has no standing."""
    governor = realm.governor(state, province)
    if governor == actor:
        return realm.level(state, province)
    own = [held for held in realm.holdings_in(state, province) if held.owner == actor]
    if not own or governor != owner:
        return None
    return max(realm.holding_level(state, province, held) for held in own)


def _target_name(step: Council, province: str, held: Holding | None) -> Words:
    if held is None:
        return place(step, province)
    return say(
        "the {holding} of {owner} in {province}",
        holding=words.HOLDINGS[held.kind],
        owner=name(step, held.owner),
        province=place(step, province),
    )


def _witnesses(step: Council, actor: str, held: Holding | None) -> Audience:
    return only(step, actor, held.owner) if held and held.kind == "source" else None


class Contested(Event):
    regent: Words
    target: Words
    destroyed: bool

    def tell(self) -> Text:
        if self.destroyed:
            return self.filling(say("{regent} contests {target} out of existence."))
        return self.filling(say("{regent} contests {target}, which now yields nothing."))


class Contest(Action, frozen=True):
    """Neutralise a rival's holding in your province, or his holding or rule where you have one."""

    phrasings = (
        "contest {kind} [of {owner}] in {province} [with|spending] [{rp} rp]",
        "contest [province] {province} [with|spending] [{rp} rp]",
    )
    rule = "B-ACT-21"
    example = "contest guild of Sigrid in Nordmark +2 rp"
    province: ProvinceId
    kind: HoldingKind | None = None
    owner: RegentId | None = None
    rp: Extra = 0

    def carry_out(self, step: Council, actor: str) -> None:
        state, province = step.state, self.province
        held, land = self._holding(step, actor) if self.kind else None, state.provinces[province]
        owner, rule = held.owner if held else realm.governor(state, province), self._rule()
        own_level = footing(state, actor, province, owner)
        if owner in (None, actor) or own_level is None:
            raise self._no_footing(step)
        target = held or land
        can_destroy = held is not None and step.tables.options.contest_destroys
        if target.contested_by and not can_destroy:
            raise Refusal(say("That is contested already."), rule, sure=False)
        level = realm.holding_level(state, province, held) if held else realm.level(state, province)
        called = _target_name(step, province, held)
        deed = Undertaking(
            actor,
            say("contest {target}", target=called),
            rule,
            step.tables.actions.contest,
            province,
            dc=[
                plus(level, say("the target's level")),
                minus(own_level, say("the contester's level")),
            ],
            extra_rp=self.rp,
            against=owner,
        )
        if attempt(step, deed) < 0:
            return
        destroyed = can_destroy and (target.contested_by is not None or not target.level)
        target.contested_by = actor
        if held and destroyed:
            remove_holding(state, province, held)
        contested = Contested(name(step, actor), called, destroyed)
        step.record("B-ACT-22" if held else rule, contested, to=_witnesses(step, actor, held))

    def _rule(self) -> str:
        return self.rule if self.kind else "B-ACT-23"

    def _no_footing(self, step: Council) -> Refusal:
        reason = say(
            "You can contest a rival only in your own province, or in his where you have a holding."
        )
        return Refusal(reason, self._rule(), sure=is_certain(step, self.province))

    def _holding(self, step: Council, actor: str) -> Holding:
        state, province = step.state, self.province
        # Footing comes first, so that the refusal cannot tell whether a source is there.
        owners = [self.owner] if self.owner else list(state.regents)
        within_reach = [id for id in owners if footing(state, actor, province, id) is not None]
        if not within_reach:
            raise self._no_footing(step)
        rivals = [
            held
            for held in realm.holdings_in(state, province)
            if held.kind == self.kind and held.owner != actor and held.owner in within_reach
        ]
        if not rivals:
            # Sources are secret, so one may be there though the seat cannot see it.
            reason = say("No rival that you could contest is known to have such a holding there.")
            raise Refusal(reason, self.rule, sure=self.kind != "source")
        if len(rivals) > 1 and self.kind != "source":
            raise Refusal(say("Several rivals have one there. Add “of” and a name."), self.rule)
        return rivals[0]


class ContestEnded(Event):
    target: Words
    says = say("The contest over {target} is at an end.")


def end_contest(step: Council, province: str, held: Holding | None) -> None:
    target = held or step.state.provinces[province]
    rival, target.contested_by = target.contested_by or "", None
    ended = ContestEnded(_target_name(step, province, held))
    step.record("B-R-41", ended, to=_witnesses(step, rival, held))


def _contests(state: State) -> Iterator[tuple[str, Holding | None, str]]:
    for id, land in state.provinces.items():
        if land.contested_by:
            yield id, None, land.contested_by
        for held in state.holdings.get(id, ()):
            if held.contested_by:
                yield id, held, held.contested_by


def let_lapse(step: Council) -> None:
    state = step.state
    for province, held, rival in list(_contests(state)):
        owner = held.owner if held else realm.governor(state, province)
        if owner == rival or footing(state, rival, province, owner) is None:
            end_contest(step, province, held)


class Relent(Deed, frozen=True):
    """Stop contesting anything in a province. It takes no action."""

    known_as = "Stop contesting"
    phrasings = ("relent in {province}",)
    rule = "B-R-41"
    example = "relent in Nordmark"
    province: ProvinceId

    def carry_out(self, step: Council, actor: str) -> None:
        own = [held for id, held, by in _contests(step.state) if (id, by) == (self.province, actor)]
        if not own:
            raise Refusal(
                say("You are not known to contest anything there."), self.rule, sure=False
            )
        for held in own:
            end_contest(step, self.province, held)
