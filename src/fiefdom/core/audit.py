"""Runs a game's history again and reports where today's result differs from the stored one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from fiefdom.core.dice import Secret, dice
from fiefdom.core.history import AnyRevision, same_facts
from fiefdom.core.refusal import Refusal
from fiefdom.core.resolution import Resolver
from fiefdom.core.ruleset import AnyRules
from fiefdom.core.text import Text, say


class Difference(NamedTuple):
    step: int
    what: Text


def audit(
    rules: AnyRules, history: Sequence[AnyRevision], secrets: Sequence[Secret]
) -> list[Difference]:
    """Each revision is rerun from the stored one before it, so one difference does not spread."""
    by_commitment = {secret.commitment: secret for secret in secrets}
    found = []
    for base, stored in pairwise(history):
        secret = by_commitment.get(stored.commitment)
        if secret is None:
            found.append(Difference(stored.step, say("The dice secret does not match its hash.")))
            continue
        resolver = Resolver(rules, rules.tables_with(stored.tables), base, secret)
        found += [Difference(stored.step, what) for what in _differences(resolver, stored)]
    head = history[-1]
    if head.kind != "pause":
        faults = rules.faults(head.state, rules.tables_with(head.tables))
        unsound = (say("The position is unsound. {fault}", fault=fault) for fault in faults)
        found += [Difference(head.step, what) for what in unsound]
    return found


def _differences(resolver: Resolver, stored: AnyRevision) -> Iterator[Text]:
    for roll in stored.rolls:
        if not roll.typed and resolver.secret.faces(roll.key, dice(roll.dice)) != roll.faces:
            yield say("The roll {key} is not what the secret gives.", key=roll.key)
    try:
        rerun = resolver.replay(stored)
    except Refusal as refusal:
        yield say("It would now be refused. {why}", why=refusal.message)
        return
    except Exception as error:  # today's rules never met the positions that older ones led to
        yield say("It can no longer be run: {why}.", why=repr(error)[:200])
        return
    if resolver.rules.tables_with(rerun.tables) != resolver.tables:
        yield say("The house rules differ from those before, and no change was announced.")
    for then, now in zip_longest(stored.events, rerun.events):
        if not same_facts(then, now):
            told = [event.tell() if event else say("nothing") for event in (then, now)]
            yield say("Stored: {then} Run again: {now}", then=told[0], now=told[1])
            return
    if [each.id for each in stored.questions] != [each.id for each in rerun.questions]:
        yield say("The events agree, but other questions are now left open.")
    elif not same_facts(stored.state, rerun.state):
        yield say("The events agree, but the stored position is not the one they lead to.")
