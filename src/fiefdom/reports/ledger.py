"""A campaign's log: everything that was filed, resolved, edited and undone."""

from collections.abc import Iterator
from typing import NamedTuple

from fiefdom.core import codec
from fiefdom.core.archive import Logged, unpack_filing, unpack_revision
from fiefdom.core.document import Document, Table
from fiefdom.core.history import AnyRevision, Undo
from fiefdom.core.journal import Answer, AnyEntry, Edit, Reform, Typed
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import Text, Words, plural, say


class LogLine(NamedTuple):
    number: int
    at: str
    kind: str
    live: bool
    summary: Text
    details: list[Words]


def log_lines(rules: AnyRules, log: list[Logged]) -> Iterator[LogLine]:
    told: list[AnyEntry] = []
    for number, line in enumerate(log, 1):
        record, details = bytes(line.record), list[Words]()
        if line.kind == "filing":
            filing = unpack_filing(rules, record)
            summary = say("{seat} files for step {n}.", seat=filing.seat, n=filing.step)
            details += [filed.text for filed in filing.orders] or [say("no orders")]
        elif line.kind == "undo":
            undo, told = codec.decode(record, Undo), []
            summary = say("Step {n} is undone.", n=undo.step)
            summary = say("The last edit is undone.") if undo.kind == "edit" else summary
        elif line.kind == "reveal":
            summary = say("The dice secret is revealed.")
        else:
            revision = unpack_revision(rules, record)
            summary = _summary(rules, revision)
            details += filter(None, map(_entry, revision.journal[len(told) :]))
            details += [event.tell() for event in revision.events if _is_reform(revision)]
            # A step's journal grows from pause to pause; each line tells only what is new.
            told = revision.journal if revision.kind == "pause" else []
            if not line.live and revision.kind != "pause":
                summary = say("{summary} (Since undone.)", summary=summary)
        yield LogLine(number, line.at, line.kind, line.live, summary, details)


def _is_reform(revision: AnyRevision) -> bool:
    return any(isinstance(entry, Reform) for entry in revision.journal)


def _summary(rules: AnyRules, revision: AnyRevision) -> Text:
    turn, step = rules.turn_name(revision.first_turn), revision.step
    if revision.kind == "start":
        return say("The game begins: {turn}.", turn=turn)
    if _is_reform(revision):
        return say("The house rules change.")
    if revision.kind == "edit":
        return say("The referee edits the position.")
    if revision.kind == "pause":
        waiting = ", ".join(question.id for question in revision.questions)
        return say("Step {step} waits for {questions}.", step=step, questions=waiting)
    orders = plural("{n} order", "{n} orders", len(revision.orders))
    return say("Step {step} ({turn}) is resolved: {orders}.", step=step, turn=turn, orders=orders)


def _entry(entry: AnyEntry) -> Words:
    match entry:
        case Answer(question, text=text, by="seat"):
            return f"{question}: {text}"
        case Answer(question, text=text, by=by):
            return f"{question}: {text} ({by})"
        case Typed(faces):
            return say("dice typed: {faces}", faces=",".join(map(str, faces)))
        case Edit(changes, reason):
            changed = " ".join(f"{path}={value}" for path, value in changes)
            return say("edit {changes}, because: {reason}", changes=changed, reason=reason)
    return ""


def ledger(name: str, lines: list[LogLine]) -> Document:
    rows: list[tuple[int | str, str, Words]] = []
    for line in lines:
        rows.append((line.number, line.at[:16].replace("T", " "), line.summary))
        rows += [("", "", say("- {detail}", detail=detail)) for detail in line.details]
    table = Table([say("No."), say("When (UTC)"), say("What")], rows)
    return Document(say("The log of {game}", game=name), [table])
