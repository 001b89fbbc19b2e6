"""The referee's say on a battle before it is published (E-UNIT-01)."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, Self

from msgspec import structs

from fiefdom.core.audience import REFEREE, REFEREE_ONLY
from fiefdom.core.document import Block
from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.fields import Number
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.battle.lineup import Entrant
from fiefdom.rules.eden.battle.verdict import Verdict
from fiefdom.rules.eden.council import Season, is_reviewed, name, place
from fiefdom.rules.eden.phrases import AllIn, Force, RealmId
from fiefdom.rules.eden.terms import WILD

Combatants = tuple[Force | AllIn, ...]


class _Ruling(Order, frozen=True):
    rule = "E-UNIT-01"
    for_referee = True


class AcceptResult(_Ruling, frozen=True):
    """The battle stands as the dice fought it."""

    phrasings = ("accept [result|battle]",)
    example = "accept"


class AwardVictory(_Ruling, frozen=True):
    """This realm and its side hold the hex, whatever the dice said. The others fall back."""

    phrasings = ("victory for|to {realm}",)
    example = "victory for Avalon"
    realm: RealmId


class ThreatHolds(_Ruling, frozen=True):
    """The threat keeps its hex, whatever the dice said."""

    phrasings = ("threat holds",)
    example = "threat holds"


class CallDraw(_Ruling, frozen=True):
    """Nobody wins. The defenders, if there are any, keep the hex, and all others fall back."""

    phrasings = ("draw",)
    example = "draw"


class LeaveDead(_Ruling, frozen=True):
    """These units are killed in the battle. Those that no line names fare as the dice had it."""

    phrasings = ("leave {units} dead",)
    example = "leave Infantry 1 and Infantry 2 dead"
    units: Combatants


class LeaveWounded(_Ruling, frozen=True):
    """These units survive the battle, having taken so many wounds in it."""

    phrasings = ("leave {units} wounded by {wounds}",)
    example = "leave Infantry 1 wounded by 1"
    units: Combatants
    wounds: Annotated[int, Number(1, 1000)]


class LeaveUnhurt(_Ruling, frozen=True):
    """These units come out of the battle as they went in."""

    phrasings = ("leave {units} unhurt",)
    example = "leave all in 0506 unhurt"
    units: Combatants


_RULINGS = (
    AcceptResult,
    AwardVictory,
    ThreatHolds,
    CallDraw,
    LeaveDead,
    LeaveWounded,
    LeaveUnhurt,
)


class FoughtOnPaper(Event):
    """It keeps the dice of a battle that the referee may yet overrule."""

    place: str
    says = say("The battle at {place} was fought on paper, for the referee to review.")

    @classmethod
    def blocks_for(cls, run: Sequence[Self]) -> Iterator[Block]:
        """The question tells the referee the result, and the battle's own report the rest."""
        yield from ()


def review_all(season: Season, verdicts: list[Verdict]) -> list[Verdict]:
    return season.together([partial(_review, season, verdict) for verdict in verdicts])


def _review(season: Season, verdict: Verdict) -> Verdict:
    meeting = verdict.meeting
    players = [realm for realm in meeting.realms if realm != WILD]
    if not is_reviewed(season, "threats" if meeting.is_with_threat_alone else "battles"):
        return verdict
    draft = FoughtOnPaper(place(season, meeting.hex))
    season.record("E-UNIT-01", draft, *verdict.dice.rolls, to=REFEREE_ONLY)
    ask = Ask(REFEREE, "battle", "E-UNIT-01", _prompt(season, verdict), {"hex": meeting.hex})
    survivors = {e.unit.owner for e in verdict.lineup.entrants if verdict.left[e.unit.id]}
    upsets = [AwardVictory(r) for r in players if r in survivors and r not in verdict.holders]
    options: list[Order] = [AcceptResult(), *upsets]
    return season.instruct(ask, _RULINGS, options, partial(_amend, season, verdict))


def _prompt(season: Season, verdict: Verdict) -> Text:
    meeting = verdict.meeting
    holders: list[Words] = [name(season, realm) for realm in verdict.holders]
    prompt = say(
        "{battle} at {place}, week {week}: after {rounds}, the hex is held by {holders}.",
        battle=say("Assault") if meeting.kind == "assault" else say("Battle"),
        place=place(season, meeting.hex),
        week=season.state.week,
        rounds=plural("{n} round", "{n} rounds", verdict.outcome.rounds[-1].number),
        holders=holders or say("nobody"),
    )
    for realm in meeting.realms:
        units = meeting.units_of(realm)
        prompt = say(
            "{so_far} Of {realm}, {role} with {units}, killed: {dead}.",
            so_far=prompt,
            realm=name(season, realm),
            role=say("defending") if meeting.is_defending(realm) else say("attacking"),
            units=troops.described(units),
            dead=troops.described(u for u in units if verdict.dies(u.id, realm)) or say("none"),
        )
    return say(
        "{result} Accept it, or amend it with lines such as “victory for REALM”, “draw”, "
        "“leave UNITS dead”, “leave UNITS wounded by 1” and “leave UNITS unhurt”.",
        result=prompt,
    )


def _amend(season: Season, verdict: Verdict, rulings: list[Order]) -> Verdict:
    if all(isinstance(ruling, AcceptResult) for ruling in rulings):
        return verdict
    meeting, holders, left = verdict.meeting, verdict.holders, dict(verdict.left)
    for ruling in rulings:
        match ruling:
            case AwardVictory(realm):
                holders = _side_of(season, verdict, realm)
            case ThreatHolds():
                holders = _side_of(season, verdict, WILD)
            case CallDraw():
                best = max(party.claim for party in meeting.parties)
                claimants = [party.realms for party in meeting.parties if party.claim == best]
                holders = claimants[0] if best and len(claimants) == 1 else []
            case LeaveDead(units):
                left |= {each.unit.id: 0 for each in _named(verdict, units)}
            case LeaveUnhurt(units):
                left |= {each.unit.id: each.left for each in _named(verdict, units)}
            case LeaveWounded(units, wounds):
                left |= {each.unit.id: _wounded(each, wounds) for each in _named(verdict, units)}
    if holders and not any(left[unit.id] for unit in meeting.units if unit.owner in holders):
        raise Refusal(
            say(
                "No unit of {realms} would be left to hold the hex. "
                "Leave one of them alive, or name another victor.",
                realms=[name(season, realm) for realm in holders],
            ),
            "E-SUP-29",
        )
    return structs.replace(verdict, holders=holders, left=left, is_referees=True)


def _side_of(season: Season, verdict: Verdict, realm: str) -> list[str]:
    for party in verdict.meeting.parties:
        if realm in party.realms:
            return party.realms
    raise Refusal(say("No units of {realm} are in this battle.", realm=name(season, realm)))


def _named(verdict: Verdict, named: Combatants) -> Iterator[Entrant]:
    entrants = {entrant.unit.id: entrant for entrant in verdict.lineup.entrants}
    for clause in named:
        match clause:
            case Force(id) if id in entrants:
                yield entrants[id]
            case AllIn(hex) if hex in (None, verdict.meeting.hex):
                yield from entrants.values()
            case _:
                where = verdict.meeting.hex
                raise Refusal(say("Name only units that are in the battle at {hex}.", hex=where))


def _wounded(entrant: Entrant, wounds: int) -> int:
    if wounds >= entrant.left:
        fatal = say(
            "That would kill {unit}. If you mean it, leave it dead.", unit=entrant.unit.name
        )
        raise Refusal(fatal)
    return entrant.left - wounds
