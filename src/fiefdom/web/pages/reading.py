"""What a seat reads: its realm sheet, its reports, the newspaper and the rulebook."""

from itertools import groupby
from typing import NamedTuple, Self

from django.http import HttpResponse
from django.urls import path
from msgspec import structs

from fiefdom.core import codec
from fiefdom.core.audience import REFEREE
from fiefdom.core.rulebook import OWN_CHAPTER, own_chapter, rules_in_force
from fiefdom.reports.compose import Report, account
from fiefdom.reports.statement import statements
from fiefdom.web.access import open_to
from fiefdom.web.desk.editor.guide import Guide
from fiefdom.web.visit import Visit


class Leafing(NamedTuple):
    """The turn on show, and those before and after it, for `table/turns.html`."""

    name: str
    earlier: int | None
    later: int | None

    @classmethod
    def at(cls, visit: Visit, turn: int) -> Self:
        earlier = turn - 1 if turn > visit.first_turn else None
        later = turn + 1 if turn < visit.game.turn else None
        return cls(visit.word(visit.rules.turn_name(turn)), earlier, later)


def report_asked_for(visit: Visit) -> Report:
    """By default it begins with the turn of the last step."""
    turn = visit.turn_asked_for()
    return account(visit.game_in(turn), visit.seat, turn, visit.word)


@open_to("onlooker")
def realm(visit: Visit) -> HttpResponse:
    sheet = list(visit.rules.sheet(visit.view, visit.game.tables))
    moved = statements(visit.game, visit.seat, visit.view) if visit.seat else ()
    return visit.page("table/realm.html", sheet=sheet, statements=list(moved))


@open_to("onlooker")
def report(visit: Visit) -> HttpResponse:
    told = report_asked_for(visit)
    if visit.seat == REFEREE:
        retold = Guide(told.game, visit.word).retold
        told.covered = [structs.replace(r, events=list(retold(r.events))) for r in told.covered]
    blocks, turns = [*told.news(), *told.dice()], Leafing.at(visit, told.turns[0])
    return visit.page("table/report.html", blocks=blocks, turns=turns)


@open_to("onlooker")
def newspaper(visit: Visit) -> HttpResponse:
    told = report_asked_for(visit)
    turns = Leafing.at(visit, told.turns[0])
    return visit.page("table/newspaper.html", edition=told.newspaper(), turns=turns)


@open_to("onlooker")
def rulebook(visit: Visit) -> HttpResponse:
    rules, tables, word = visit.rules, visit.game.tables, visit.word
    chapters = [
        {
            "title": word(title),
            "tables": [rules.appendix[name](tables) for name in found[0].tables],
            "rules": [(rule, word(rule.text)) for rule in found],
        }
        for title, same in groupby(rules_in_force(rules, codec.plain(tables)), lambda r: r.chapter)
        for found in [list(same)]
    ]
    if own := own_chapter(rules, tables):
        chapters.insert(0, {"title": word(OWN_CHAPTER), "tables": own, "rules": []})
    return visit.page("table/rules.html", chapters=chapters)


ROUTES = [
    path("realm", realm, name="realm"),
    path("report", report, name="report"),
    path("newspaper", newspaper, name="newspaper"),
    path("rules", rulebook, name="rules"),
]
