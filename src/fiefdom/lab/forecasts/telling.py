"""A forecast as a document, and as the data that the command and the API give."""

from collections.abc import Iterator
from typing import Any

from fiefdom.core.chances import Chance, Mean
from fiefdom.core.document import Block, Document, Heading, Paragraph, Table
from fiefdom.core.text import Text, say
from fiefdom.core.wording import Wording
from fiefdom.lab.forecasts.figures import Battle, Forecast, Outlook, Spread


def as_document(forecast: Forecast, turn: Text) -> Document:
    return Document(say("Forecast to the end of {turn}", turn=turn), list(_blocks(forecast)))


def _blocks(forecast: Forecast) -> Iterator[Block]:
    yield Paragraph(forecast.method)
    for _, line, why in forecast.problems:
        yield Paragraph(say("Left out: “{line}”. {why}", line=line, why=why))
    if forecast.treasury:
        yield Heading(say("Treasury"))
        columns = [say("Account"), say("Now"), say("Middle"), say("9 times in 10"), say("Extremes")]
        yield Table(columns, list(map(_account, forecast.treasury)))
    if forecast.orders:
        yield Heading(say("Orders"))
        yield from map(_order, forecast.orders)
    if forecast.battles:
        yield Heading(say("Battles"))
        yield from map(_battle, forecast.battles)
    if forecast.risks:
        yield Heading(say("Risks"))
        rows = [(risk.name, risk.chance.tell()) for risk in forecast.risks]
        yield Table([say("Risk"), say("Chance")], rows)
    yield Heading(say("What was assumed"))
    yield from map(Paragraph, forecast.assumptions)


def _account(spread: Spread) -> list[Text | int]:
    def between(low: int, high: int) -> Text:
        return say("{low} to {high}", low=low, high=high) if low < high else say("{n}", n=low)

    ranges = between(spread.low, spread.high), between(spread.least, spread.most)
    return [spread.name, spread.now, spread.median, *ranges]


def _order(outlook: Outlook) -> Paragraph:
    told = say(
        "“{order}”. Carried out: {chance}.", order=outlook.order, chance=outlook.carried_out.tell()
    )
    if outlook.aim:
        told = say(
            "{told} {aim}: {odds}.", told=told, aim=outlook.aim, odds=outlook.succeeds.tell()
        )
    if outlook.obstacle:
        told = say("{told} What stops it: {why}", told=told, why=outlook.obstacle)
    return Paragraph(told)


def _battle(battle: Battle) -> Paragraph:
    prospect = battle.prospect
    return Paragraph(
        say(
            "{place}, against {foes}. Fought: {fought}. If so, you win: {win}. You are beaten: "
            "{loss}. Expected loss of {measure}: yours {lost}, theirs {slain}.",
            place=battle.place,
            foes=battle.foes,
            fought=battle.fought.tell(),
            win=prospect.win.tell(),
            loss=prospect.loss.tell(),
            measure=battle.measure,
            lost=prospect.lost.tell(),
            slain=prospect.slain.tell(),
        )
    )


def as_data(forecast: Forecast, word: Wording) -> dict[str, Any]:
    """docs/forecasts.md describes it."""
    return {
        "seat": forecast.seat,
        "turn": forecast.turn,
        "runs": forecast.runs,
        "exact": forecast.is_exact,
        "cut_short": forecast.was_cut_short,
        "treasury": [
            {"account": spread.account, "name": word(spread.name), "mean": float(spread.mean)}
            | {
                key: getattr(spread, key)
                for key in ("now", "least", "low", "median", "high", "most")
            }
            for spread in forecast.treasury
        ],
        "orders": [
            {
                "order": outlook.order,
                "carried_out": _chance(outlook.carried_out),
                "succeeds": _chance(outlook.succeeds),
                "aim": outlook.aim and word(outlook.aim),
                "obstacle": outlook.obstacle and word(outlook.obstacle),
            }
            for outlook in forecast.orders
        ],
        "battles": [
            {
                "place": word(battle.place),
                "foes": list(map(word, battle.foes)),
                "fought": _chance(battle.fought),
                "win": _chance(battle.prospect.win),
                "tie": _chance(battle.prospect.tie),
                "loss": _chance(battle.prospect.loss),
                "measure": word(battle.measure),
                "lost": _mean(battle.prospect.lost),
                "slain": _mean(battle.prospect.slain),
            }
            for battle in forecast.battles
        ],
        "risks": [
            {"risk": risk.key, "name": word(risk.name), "chance": _chance(risk.chance)}
            for risk in forecast.risks
        ],
        "assumptions": list(map(word, forecast.assumptions)),
        "problems": [
            {"line": line, "text": text, "message": word(why)}
            for line, text, why in forecast.problems
        ],
    }


def _chance(chance: Chance) -> dict[str, Any]:
    exact = str(chance.value) if chance.is_exact else None
    return {"value": float(chance.value), "low": chance.low, "high": chance.high, "exact": exact}


def _mean(mean: Mean) -> dict[str, Any]:
    return {"mean": float(mean.value), "error": mean.error}
