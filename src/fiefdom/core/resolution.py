"""From one revision to the next: a pure function of the rules, orders, dice and journal."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.dice import Secret
from fiefdom.core.edits import overrule
from fiefdom.core.history import AnyRevision, Kind, Revision, same_facts
from fiefdom.core.house.reform import announce
from fiefdom.core.journal import Amend, Answer, AnyEntry, Edit, Filed, Reform, Typed
from fiefdom.core.questions import Question
from fiefdom.core.refusal import Refusal
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.run import Run, by_default
from fiefdom.core.step import Step
from fiefdom.core.text import say

UPGRADE = "upgrade"

Deputy = Callable[[Any, Question], Answer | None]
"""Given the position, answers a question in a seat's place or leaves it open."""


@dataclass(frozen=True)
class Resolver:
    """Carries on from `base`, the last revision that is not a pause."""

    rules: AnyRules
    tables: Any
    base: AnyRevision
    secret: Secret

    def begin(
        self, orders: list[Filed[Any]], entries: Sequence[AnyEntry], deputy: Deputy
    ) -> AnyRevision:
        with Run(self._step(orders)) as run:
            return self._carry_on(run, entries, deputy)

    def resume(
        self, pause: AnyRevision, entries: Sequence[AnyEntry], deputy: Deputy
    ) -> AnyRevision:
        with Run(self._step(pause.orders)) as run:
            run.replay(pause.journal)
            asked = pause.questions[0]
            if asked.topic != UPGRADE:
                if self._agrees(run, pause):
                    return self._carry_on(run, entries, deputy)
                asked = _upgrade_question(pause.step)
            consent = [e for e in entries if isinstance(e, Answer) and e.question == asked.id]
            others = [entry for entry in entries if entry not in consent]
            if not (consent or deputy(pause.state, asked)):
                return structs.replace(pause, journal=pause.journal + others, questions=[asked])
            if consent and consent[0].text.strip().lower() != asked.default:
                raise Refusal(say("Answer {accept}, or undo the step.", accept=asked.default))
            run.replay([Amend(), *others])
            return self._carry_on(run, [], deputy)

    def replay(self, stored: AnyRevision) -> AnyRevision:
        """What today's rules make of a stored revision's orders and journal."""
        if stored.kind == "edit":
            (entry,) = stored.journal
            assert isinstance(entry, Edit | Reform)
            return self.edit(entry) if isinstance(entry, Edit) else self.reform(entry)
        with Run(self._step(stored.orders)) as run:
            run.replay(stored.journal)
            return self._stop(run)

    def edit(self, edit: Edit) -> AnyRevision:
        step = self._step([])
        overrule(step, edit)
        return self._between_steps(step, edit)

    def reform(self, reform: Reform) -> AnyRevision:
        """Puts this resolver's tables in the place of the base's."""
        step = self._step([])
        announce(step, self.rules.tables_with(self.base.tables), reform.reason)
        return structs.replace(self._between_steps(step, reform), tables=codec.plain(self.tables))

    def _between_steps(self, step: Step[Any, Any], entry: AnyEntry) -> AnyRevision:
        step.deferred = self.base.deferred
        return structs.replace(self._revision("edit", step), step=self.base.step, journal=[entry])

    def _step(self, orders: list[Filed[Any]]) -> Step[Any, Any]:
        return Step(
            self.rules,
            codec.copy(self.base.state),
            self.tables,
            number=self.base.step + 1,
            orders=orders,
            secret=self.secret,
            counts=self.base.counts,
        )

    @staticmethod
    def _agrees(run: Run[Any], pause: AnyRevision) -> bool:
        rerun = run.step.events, [question.id for question in run.questions]
        return same_facts(rerun, (pause.events, [question.id for question in pause.questions]))

    def _carry_on(self, run: Run[Any], entries: Sequence[AnyEntry], deputy: Deputy) -> AnyRevision:
        step = run.step
        already_set_aside = len(step.typed.set_aside)
        for entry in entries:
            run.feed(entry)
        run.settle(lambda question: deputy(step.state, question))
        revision = self._stop(run)
        # New dice and edits are tried against the rest of the step, as its defaults would play it.
        if any(isinstance(entry, Typed) for entry in entries):
            run.settle(lambda question: by_default(question) if step.typed.waiting else None)
            if misfits := step.typed.set_aside[already_set_aside:]:
                raise Refusal(misfits[0])
        if any(isinstance(entry, Edit) for entry in entries):
            self._prove_edit(run)
        return revision

    def _prove_edit(self, run: Run[Any]) -> None:
        run.step.secret = Secret.new("throwaway")
        try:
            run.settle(by_default)
        except (LookupError, ValueError, AttributeError, AssertionError):
            sound = False
        else:
            sound = not self.rules.faults(run.step.state, self.tables)
        if not sound:
            needed = say(
                "The waiting step still needs what that edit takes away. "
                "Finish the step or undo it first."
            )
            raise Refusal(needed)

    def _stop(self, run: Run[Any]) -> AnyRevision:
        step = run.step
        revision = structs.replace(self._revision("step", step), journal=list(run.journal))
        if run.done:
            return revision
        return structs.replace(
            revision,
            kind="pause",
            state=codec.copy(step.state),
            questions=step.posed(),
            typed=list(step.typed.waiting),
        )

    def _revision(self, kind: Kind, step: Step[Any, Any]) -> AnyRevision:
        turn = self.rules.turn(step.state)
        return Revision(
            kind=kind,
            step=step.number,
            first_turn=min(self.base.turn, turn),
            turn=turn,
            state=step.state,
            tables=self.base.tables,
            counts={key: n for key, n in step.counts.items() if key.startswith(f"{turn}/")},
            commitment=self.secret.commitment,
            orders=list(step.orders),
            deferred=list(step.deferred),
            rolls=list(step.rolls),
            events=list(step.events),
        )


def _upgrade_question(step: int) -> Question:
    prompt = say(
        "Fiefdom was updated while this step waited, and running it again no longer gives what "
        "the players were shown. Accept the new account, which tells them so, or undo the step."
    )
    id = f"{step}.{UPGRADE}.{REFEREE}"
    return Question(id, REFEREE, UPGRADE, "", prompt, "choice", ("accept",), "accept")
