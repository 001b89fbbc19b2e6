"""A whole game in memory. It needs no database; the campaign store only saves and loads it."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Self

from fiefdom.core import codec, limits
from fiefdom.core.audience import REFEREE, Viewer, admits
from fiefdom.core.audit import Difference, audit
from fiefdom.core.dice import Secret, read_faces
from fiefdom.core.events import Event
from fiefdom.core.files import as_text, read_toml
from fiefdom.core.geography import Geography
from fiefdom.core.history import AnyRevision, Revision, Undo
from fiefdom.core.house.changes import as_toml
from fiefdom.core.house.reading import read_house
from fiefdom.core.journal import Answer, AnyEntry, Begin, Edit, Filed, Filing, Reform, Typed, queue
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.markup import tidy
from fiefdom.core.orders.names import name_key
from fiefdom.core.orders.post import Receipt, check_post
from fiefdom.core.questions import Question
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.registry import find_rules
from fiefdom.core.resolution import Resolver
from fiefdom.core.ruleset import AnyRules, Opening, Steward
from fiefdom.core.run import by_default
from fiefdom.core.step import ROLL_FOR_ME, Step
from fiefdom.core.terrain import propose, settle
from fiefdom.core.text import say

Stewards = Collection[str] | Mapping[str, str | None]
"""The seats that the steward plays, or each with its temperament."""


@dataclass(eq=False, repr=False)
class Game:
    """A method that raises `Refusal` has changed nothing. docs/python.md is the guide."""

    rules: AnyRules
    history: list[AnyRevision]
    secrets: list[Secret]
    filings: dict[int, list[Filing[Any]]] = field(default_factory=dict)
    undone: list[Undo] = field(default_factory=list)

    @classmethod
    def new(
        cls,
        rules: str | AnyRules,
        *,
        seats: int | None = None,
        size: int | None = None,
        units: int | None = None,
        seed: str | int | None = None,
        setup: str | bytes | None = None,
        house: str | bytes | None = None,
        map: Geography | None = None,
        terrain: Mapping[str, str] | None = None,
        position: Callable[[Any], Any] | None = None,
    ) -> Self:
        """`setup` and `house` are the contents of TOML files. `house` can also name a preset.

        `terrain` says what some of the `map`'s words for the ground mean. The rest are guessed.
        `position` makes the opening state from the tables, in the rule set's stead.
        """
        rules = find_rules(rules) if isinstance(rules, str) else rules
        limits.SEATS.check(seats or 0)
        limits.PROVINCES.check(size or 0)
        limits.STARTING_UNITS.check(units or 0)
        if min(seats is None or seats, size is None or size) < 1 or (units or 0) < 0:
            raise Refusal(say("A game needs a seat and a province, and units cannot be negative."))
        tables = read_house(rules, house)
        given = None if setup is None else read_toml(setup, say("The set-up file"))
        if map is not None:
            if size not in (None, len(map.regions)):
                raise Refusal(say("The map has {n} provinces. Give no size.", n=len(map.regions)))
            terrains = rules.terrains_in(tables)
            size, map = None, settle(map, terrains, propose(map, terrains, terrain))
        elif terrain:
            raise Refusal(say("Terrain words belong to a map, and none is given."))
        secret = Secret.new(None if seed is None else str(seed))
        asked, chance = Opening(seats, size, units, given, map), secret.chance("world")
        state = position(tables) if position else rules.begin(asked, tables, chance)
        if faults := rules.faults(state, tables):
            raise Refusal(say("The set-up does not hold together. {fault}", fault=faults[0]))
        for id, name in rules.seats(state).items():
            if id in ("", "public", REFEREE):
                raise Refusal(say('A seat cannot be called "{name}".', name=name))
        start: AnyRevision = Revision(
            kind="start",
            step=0,
            first_turn=rules.turn(state),
            turn=rules.turn(state),
            state=state,
            tables=codec.plain(tables),
            counts={},
            commitment=secret.commitment,
        )
        return cls(rules, [start], [secret])

    # Where things stand

    @property
    def head(self) -> AnyRevision:
        return self.history[-1]

    @property
    def state(self) -> Any:
        """The whole position, secrets included. Change it only through `edit`."""
        return self.head.state

    @cached_property
    def tables(self) -> Any:
        return self.rules.tables_with(self.head.tables)

    @property
    def house_rules(self) -> str:
        """This table's own rules, as a house-rules file."""
        return as_toml(self.rules, self.tables)

    @property
    def turn(self) -> int:
        return self.head.turn

    @property
    def seats(self) -> dict[str, str]:
        return self.rules.seats(self.state)

    @property
    def questions(self) -> list[Question]:
        return self.head.questions

    @property
    def waiting(self) -> bool:
        return self.head.kind == "pause"

    @property
    def next_step(self) -> int:
        """The step that orders filed now are for. A waiting step's orders are frozen."""
        return self.head.step + 1

    @property
    def pending(self) -> list[Filed[Any]]:
        return queue(self.head.deferred, self.filings.get(self.next_step, []))

    def records(self) -> list[AnyRevision | Filing[Any]]:
        """The filings and revisions together: each step after its filings, before later edits."""
        filings = [filing for step in sorted(self.filings) for filing in self.filings[step]]
        records: list[AnyRevision | Filing[Any]] = [*filings, *self.history]
        return sorted(records, key=lambda record: record.step)

    def seat(self, name: str) -> str:
        """The id of the seat with this id or name."""
        seats = self.seats | {REFEREE: REFEREE}
        if name in seats:
            return name
        for id, shown in seats.items():
            if name_key(name) in (name_key(id), name_key(shown)):
                return id
        raise Refusal(unknown(say("seat"), name, seats))

    def view(self, seat: Viewer = None) -> Any:
        """What a seat may know or, with none, what anybody may."""
        return self.rules.view(self.state, self.tables, self._viewer(seat))

    def events(self, seat: Viewer = None) -> list[Event]:
        viewer = self._viewer(seat)
        happened = (event for revision in self.history for event in revision.events)
        return [event.seen_by(viewer) for event in happened if admits(event.audience, viewer)]

    def _viewer(self, seat: Viewer) -> Viewer:
        return None if seat is None else self.seat(seat)

    # Orders

    def check(
        self, seat: str, post: str | bytes, *, append: bool = False, lang: str = "en"
    ) -> Receipt:
        limits.POST_BYTES.check(len(post))
        seat = self.seat(seat)
        ahead = [filed.order for filed in self.pending if append and filed.seat == seat]
        rehearsal = Step(self.rules, self.rules.assume(self.view(seat)), self.tables)
        return check_post(as_text(post), rehearsal, seat, ahead, self.rules.wording(lang))

    def file(
        self, seat: str, post: str | bytes, *, append: bool = False, lang: str = "en"
    ) -> Receipt:
        """Files the good lines. A post in which every order is refused replaces nothing."""
        receipt = self.check(seat, post, append=append, lang=lang)
        receipt.filed = bool(receipt.accepted or not receipt.problems)
        if receipt.filed and not append:
            kept_on = {accepted.order for accepted in receipt.accepted}
            earlier = [filed for filed in self.pending if filed.seat == receipt.seat]
            receipt.replaced = [filed.text for filed in earlier if filed.order not in kept_on]
        orders = [(accepted.order, accepted.text) for accepted in receipt.accepted]
        kept = as_text(post).encode(errors="replace").decode()
        self._submit(receipt.seat, kept, orders, append=append or not receipt.filed)
        return receipt

    def suggest(self, seat: str, *, lang: str = "en", temperament: str | None = None) -> str:
        """The steward's orders for a seat, as a post."""
        steward = self.rules.steward.tempered(temperament)
        orders = self._stewards_orders(self.seat(seat), steward.plan or steward.orders, lang)
        return "".join(f"{text}\n" for _, text in orders)

    def _stewards_orders(
        self, seat: str, choose: Callable[[Any, Any, Random], list[Order]], lang: str = "en"
    ) -> list[tuple[Order, str]]:
        view = self.rules.view(self.state, self.tables, seat)
        chance = self.secrets[-1].chance(f"orders/{self.next_step}/{seat}")
        word = self.rules.wording(lang)
        if not (orders := choose(view, self.tables, chance)):
            return []
        scribe = self.rules.scribe(view, word)
        return [(order, scribe.write(order)) for order in orders]

    def _submit(
        self, seat: str, post: str, orders: Iterable[tuple[Order, str]], *, append: bool = False
    ) -> None:
        filings = self.filings.setdefault(self.next_step, [])
        # An order filed for this step before keeps its dice. After an undo, others get new ones.
        own = (filed for filing in filings if filing.seat == seat for filed in filing.orders)
        carried = (filed for filed in self.head.deferred if filed.seat == seat)
        retakes = {filed.order: filed.retake for filed in (*carried, *own)}
        filed = tuple(
            Filed(seat, order, text, retakes.get(order, len(self.undone))) for order, text in orders
        )
        filings.append(Filing(self.next_step, seat, post, filed, append))

    # Resolving

    def resolve(
        self,
        *,
        defaults: bool = False,
        dice: Sequence[int] | None = None,
        stewards: Stewards = (),
        silent: Collection[str] = (),
    ) -> None:
        """Runs the next step, or carries on with the waiting one, up to a question.

        The steward plays the seats in `stewards`: it answers their questions, and gives orders for
        any that have none. The questions of the seats in `silent` take their defaults.
        """
        entries: list[AnyEntry] = [] if dice is None else [Typed(tuple(dice))]
        if self.waiting:
            self._advance(entries, defaults=defaults, stewards=stewards, silent=silent)
            return
        step, filings = self.next_step, list(self.filings.get(self.next_step, []))
        self._cover(stewards)
        try:
            self._advance([*entries, Begin()], defaults=defaults, stewards=stewards, silent=silent)
        except Refusal:
            self.filings[step] = filings
            raise

    def _cover(self, stewards: Stewards) -> None:
        is_idle = self.rules.steward.is_idle
        if not stewards or (is_idle and is_idle(self.view())):
            return
        filed = {filed.seat for filed in self.pending}
        absent = [s for s in (*self.seats, REFEREE) if s in stewards and s not in filed]
        for seat in absent:
            if orders := self._stewards_orders(seat, self._steward(seat, stewards).orders):
                self._submit(seat, "\n".join(text for _, text in orders), orders)

    def _steward(self, seat: str, stewards: Stewards) -> Steward[Any, Any]:
        temperament = stewards[seat] if isinstance(stewards, Mapping) else None
        return self.rules.steward.tempered(temperament)

    def resolve_turn(self, *, defaults: bool = False, ask_for_dice: bool = False) -> None:
        """Runs step after step until the turn ends or a question stops it."""
        turn = self.turn
        for _ in range(self.rules.steps_in_a_turn):
            self.resolve(defaults=defaults, dice=() if ask_for_dice else None)
            if self.waiting or self.turn != turn:
                return

    def answer(self, question: str, answer: str, *, dice: Sequence[int] | None = None) -> None:
        """`question` is an id or, if only one open question has it, a topic or a seat."""
        asked = self._question(question)
        answer = "\n".join(map(tidy, answer.splitlines())).strip()
        if asked.form == "dice" and name_key(answer) not in self.rules.grammar.spellings(
            ROLL_FOR_ME
        ):
            if not (faces := read_faces(answer)):
                raise Refusal(say("The answer is empty."))
            self._advance([Typed((*faces, *(dice or ())))])
            return
        typed = [] if dice is None else [Typed(tuple(dice))]
        given = [Answer(asked.id, asked.seat, answer)]
        self._advance([*given, *typed] if asked.form == "dice" else [*typed, *given])

    def _question(self, name: str) -> Question:
        wanted = name.lower()
        found = [q for q in self.questions if q.id == wanted] or [
            q for q in self.questions if wanted in (q.topic, q.seat, f"{q.topic}.{q.seat}")
        ]
        if len(found) == 1:
            return found[0]
        if not self.questions:
            raise Refusal(say("No question is open."))
        ids = ", ".join(question.id for question in found or self.questions)
        raise Refusal(say('"{name}" names no single open question: {ids}.', name=name, ids=ids))

    def play(self, turns: int = 1, *, temperament: str | None = None) -> None:
        """Stewards play every seat that has not filed, and answer every question."""
        last = self.turn + turns
        while self.turn < last:
            self.resolve(defaults=True, stewards=dict.fromkeys([*self.seats, REFEREE], temperament))

    def _advance(
        self,
        entries: list[AnyEntry],
        *,
        defaults: bool = False,
        stewards: Stewards = (),
        silent: Collection[str] = (),
    ) -> None:
        def deputy(state: Any, question: Question) -> Answer | None:
            if question.seat not in stewards:
                return by_default(question) if defaults or question.seat in silent else None
            view = self.rules.view(state, self.tables, question.seat)
            chance = self.secrets[-1].chance(f"answer/{question.id}")
            steward = self._steward(question.seat, stewards)
            text = steward.answer(view, self.tables, question, chance)
            return Answer(question.id, question.seat, text or question.default, "steward")

        if self.waiting:
            self.history[-1] = self._resolver().resume(self.head, entries, deputy)
        else:
            self.history.append(self._resolver().begin(self.pending, entries, deputy))

    def _resolver(self) -> Resolver:
        base = self.history[-2] if self.waiting else self.head
        return Resolver(self.rules, self.tables, base, self.secrets[-1])

    # The referee's powers

    def edit(self, changes: Mapping[str, object], *, reason: str) -> None:
        """Sets values by dotted path. A string is read as on the command line; "" removes."""
        if not (changes and tidy(reason)):
            raise Refusal(say("An edit needs a change and a reason."))
        limits.PROSE_LETTERS.check(len(reason))
        typed = tuple(
            (path, value.strip() if isinstance(value, str) else json.dumps(codec.plain(value)))
            for path, value in changes.items()
        )
        edit = Edit(typed, tidy(reason))
        if self.waiting:
            self._advance([edit])
        else:
            self.history.append(self._resolver().edit(edit))

    def set_house_rules(self, house: str | bytes, *, reason: str) -> None:
        """Replaces the table's own rules with a file's or a preset's, and tells every player."""
        if self.waiting:
            raise Refusal(say("Finish the waiting step first: its rules are fixed."))
        tables = read_house(self.rules, house)
        if not tidy(reason):
            raise Refusal(say("A change of house rules needs a reason, which players are told."))
        limits.PROSE_LETTERS.check(len(reason))
        resolver = Resolver(self.rules, tables, self.head, self.secrets[-1])
        self.history.append(resolver.reform(Reform(tidy(reason))))
        self.tables = tables

    def undo(self) -> Undo:
        """Takes back the last step or edit. A step's orders are pending again."""
        if self.head.kind == "start":
            raise Refusal(say("There is nothing to undo."))
        taken = self.history.pop()
        vars(self).pop("tables", None)  # it may have been a change of house rules
        self.undone.append(Undo.of(taken))
        return self.undone[-1]

    def reveal(self) -> list[Secret]:
        """Publishes the dice secret. Play goes on under a new one, so that nobody sees ahead."""
        if self.waiting:
            raise Refusal(say("Finish the waiting step first: its dice are not all rolled."))
        current = self.secrets[-1]
        if len(self.secrets) == 1 or self.head.commitment == current.commitment:
            current.revealed = True
            self.secrets.append(Secret.new(current.value if current.seeded else None))
        return [secret for secret in self.secrets if secret.revealed]

    def verify(self) -> list[Difference]:
        return audit(self.rules, self.history, self.secrets)
