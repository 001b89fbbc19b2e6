"""What every chapter leans on: the season's step, the treasury, and questions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from fiefdom.core.audience import EVERYONE, REFEREE, Audience
from fiefdom.core.hexes import Hex
from fiefdom.core.questions import Ask
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Step
from fiefdom.core.sums import Sum, Term, at_least, percent, plus, rolled, times
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD, RealmRoll, Review

Season = Step[State, Tables]
N = TypeVar("N")

_NOT_BELOW_NOTHING = at_least(0, say("RP"))


def name(season: Season, owner: str) -> str:
    return realms.name(season.state, owner)


def place(season: Season, hex: Hex) -> str:
    return land.place(season.state, hex)


def only(season: Season, *owners: str) -> Audience:
    """The audience of a secret, which in an open game is everyone (E-R-59)."""
    if season.tables.options.open_game:
        return EVERYONE
    return tuple(owner for owner in owners if owner != WILD) if WILD in owners else owners


def notes(season: Season, kind: type[N]) -> N:
    """A chapter's own notes, made on first use. They last a season or one check of a post."""
    kept: N | None = season.memo.get(kind)
    if kept is None:
        kept = season.memo[kind] = kind()
    return kept


@dataclass
class Check:
    """How far the checking of a post has come."""

    has_begun: bool = False
    with_accounts: set[str] = field(default_factory=set)
    is_early: bool = False
    """The season before is still being played, so nothing is certain."""


def is_check(season: Season) -> bool:
    """Whether somebody will read the remarks. A steward rehearses its orders without a receipt."""
    return notes(season, Check).has_begun


def own_centre(season: Season, realm: str, hex: Hex, rule: str) -> Centre:
    centre = season.state.centres.get(hex)
    if centre is None or centre.owner != realm:
        raise Refusal(say("You govern no centre in {place}.", place=place(season, hex)), rule)
    return centre


# The treasury


def funds(state: State, realm: str) -> int:
    court = state.courts[realm]
    return court.purse + court.bank


def require_funds(price: int, has: int, rule: str) -> None:
    if price > has:
        short = say("It costs {price} RP, and you have {has}.", price=price, has=has)
        raise Refusal(short, rule, sure=False)


def pay(season: Season, realm: str, price: Sum, rule: str) -> Sum:
    """New RP go first (E-R-08). Record the result with the event that it pays for."""
    court = season.state.courts[realm]
    require_funds(price.total, funds(season.state, realm), rule)
    from_purse = min(court.purse, price.total)
    court.purse -= from_purse
    court.bank -= price.total - from_purse
    return price.paid_by(realm)


def gain(season: Season, realm: str, income: Sum) -> Sum:
    season.state.courts[realm].purse += income.total
    return income.paid_to(realm)


def price_of(label: Text, *terms: Term) -> Sum:
    """Payments round up (E-R-05)."""
    return Sum.of(label, *terms, _NOT_BELOW_NOTHING, rounding="up")


def surcharges(tables: Tables, percentages: Iterable[tuple[int, Words]]) -> list[Term]:
    """The percentages on a price or an upkeep, which are summed unless E-R-04's option is on."""
    if tables.options.multiply_percentages:
        return [times(1 + Fraction(amount, 100), label) for amount, label in percentages]
    return [percent(amount, label) for amount, label in percentages]


# Dice and questions


def realm_roll(
    season: Season, realm: str, kind: RealmRoll, dice: str, subject: str, *, to: Audience
) -> Term:
    """A roll that an augury may already have made (E-SUP-22)."""
    foreseen = season.state.courts[realm].foreseen
    if kind in foreseen and not season.is_rehearsal:
        return plus(foreseen.pop(kind), say("as the augury foretold"), to=to)
    label = say("{realm}'s {kind} roll", realm=name(season, realm), kind=kind.replace("_", " "))
    return rolled(season.roll(dice, realm, f"{kind}/{subject}", label, to=to))


def ask(
    season: Season,
    realm: str,
    topic: str,
    rule: str,
    prompt: Text,
    /,
    *,
    settled: bool = False,
    **facts: str | int,
) -> Ask:
    """With `settled`, the default is the realm's standing order, and answers at once."""
    is_player = realm != WILD and not season.state.realms[realm].is_npc
    is_at_once = settled or not is_player or season.tables.options.never_pause
    return Ask(realm if is_player else REFEREE, topic, rule, prompt, facts, is_at_once)


def is_reviewed(season: Season, topic: Review) -> bool:
    """Whether the referee wants to be asked before such things stand."""
    return topic in season.state.reviews and not season.tables.options.never_pause
