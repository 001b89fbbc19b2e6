"""The referee's look at spies' reports before they are delivered."""

import math
from functools import partial
from itertools import pairwise
from typing import Annotated

from msgspec import structs

from fiefdom.core.audience import REFEREE
from fiefdom.core.orders.declaration import Clause, Order
from fiefdom.core.orders.fields import NewName, Number
from fiefdom.core.orders.names import name_key
from fiefdom.core.orders.tokens import Span
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import Words, say
from fiefdom.rules.eden.council import Season, is_reviewed, name, place
from fiefdom.rules.eden.espionage import reports
from fiefdom.rules.eden.espionage.records import Dossier, Sighting
from fiefdom.rules.eden.espionage.reports import Draft
from fiefdom.rules.eden.phrases import Speech


class PassReport(Order, frozen=True):
    """Lets a spy's report go out as it is."""

    known_as = "Accept the report"
    phrasings = ("accept",)
    rule = "E-REG-15"
    example = "accept"
    for_referee = True


class RewordReport(Order, frozen=True):
    """Sends your own words in place of a spy's report, or beside it if you also give counts."""

    phrasings = ("reword {words}",)
    rule = "E-REG-15"
    example = 'reword "The barracks stand empty, and the army is said to be in the south."'
    for_referee = True
    words: Speech


class _KindOfUnit(NewName):
    def fits(self, span: Span) -> bool:
        """It ends before the next count: "7 Infantry and 0 Scouts" are two."""
        return super().fits(span) and not any(
            (token.kind == "comma" or token.word == "and") and after.kind == "number"
            for token, after in pairwise(span.tokens)
        )


class Headcount(Clause, frozen=True):
    phrasings = ("{count} {kind}",)
    count: Annotated[int, Number(0, 1_000)]
    kind: Annotated[str, _KindOfUnit()]


class RecountReport(Order, frozen=True):
    """Changes how many units of a kind a spy's report shows. With 0, it leaves them out."""

    phrasings = ("recount {counts}",)
    rule = "E-REG-15"
    example = 'recount 7 "Infantry" and 0 "Scouts"'
    for_referee = True
    counts: tuple[Headcount, ...]


def send_home(season: Season, drafts: list[Draft]) -> None:
    """True reports are held up like false ones, so that a delay tells their readers nothing."""
    if drafts and is_reviewed(season, drafts[0].source):
        drafts = season.together([partial(_reviewed, season, draft) for draft in drafts])
    for draft in drafts:
        reports.deliver(season, draft)


def _reviewed(season: Season, draft: Draft) -> Draft:
    sightings: list[Words] = [
        say("{n} {kind}", n=seen.count, kind=reports.kind_of(seen))
        for seen in draft.dossier.units or ()
    ]
    prompt = say(
        "The {source} of {realm} bring a {truth} report on {place}, which shows {units}. "
        'Accept it, change it with recount 5 "Infantry", or replace it with reword "your words".',
        source=draft.source,
        realm=name(season, draft.realm),
        truth=draft.truth,
        place=place(season, draft.hex),
        units=sightings or say("no units"),
    )
    facts: dict[str, str | int] = {"realm": draft.realm, "hex": draft.hex, "truth": draft.truth}
    ask = Ask(REFEREE, "spy_report", "E-REG-15", prompt, facts)
    accepts = PassReport, RewordReport, RecountReport
    dossier = season.instruct(ask, accepts, [PassReport()], partial(_rewritten, draft.dossier))
    return draft._replace(dossier=dossier)


def _rewritten(dossier: Dossier, answers: list[Order]) -> Dossier:
    words = " ".join(each.words for each in answers if isinstance(each, RewordReport))
    counts = [one for each in answers if isinstance(each, RecountReport) for one in each.counts]
    if words and not counts:
        return Dossier(dossier.turn, dossier.week, words=words)
    for headcount in counts:
        dossier = structs.replace(dossier, units=_recounted(dossier.units or [], headcount))
    return structs.replace(dossier, words=words)


def _recounted(sightings: list[Sighting], wanted: Headcount) -> list[Sighting]:
    """Where a kind has several lines, the new count is shared among them in proportion."""
    named = [seen for seen in sightings if name_key(seen.kind) == name_key(wanted.kind)]
    if not named:
        kinds = dict.fromkeys(seen.kind for seen in sightings)
        raise Refusal(unknown(say("kind of unit in this report"), wanted.kind, kinds))
    were, left = sum(seen.count for seen in named), wanted.count
    recounted = []
    for seen in sightings:
        count = seen.count
        if seen in named:
            count = min(left, math.ceil(seen.count * wanted.count / max(1, were)))
            left -= count
        if count:
            recounted.append(structs.replace(seen, count=count))
    return recounted
