"""Orders: when in the season each is carried out (E-R-14), and which actions it uses up."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Literal

from fiefdom.core.audience import REFEREE
from fiefdom.core.journal import Filed
from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.phrasing import named_in
from fiefdom.core.refusal import Refusal
from fiefdom.core.step import Undecided
from fiefdom.core.text import say
from fiefdom.rules.eden.council import Season, name, notes
from fiefdom.rules.eden.phrases import Speech
from fiefdom.rules.eden.tidings import Quoted


class Phase(Enum):
    FOUNDING = auto()
    OPENING = auto()
    """Standing orders, camp moves, broken alliances: all that comes before the events."""
    PACTS = auto()
    REGENT = auto()
    SPELLS = auto()
    ESPIONAGE = auto()
    REALM = auto()
    MARTIAL = auto()
    CLOSING = auto()
    """After banking, when the newspaper goes to press."""


Allowance = Literal["regent", "realm"]
Length = Literal["free", "standard", "full"]


class Deed(Order, frozen=True):
    """An order that can be filed."""

    phase: ClassVar[Phase]
    length: ClassVar[Length] = "free"
    action: ClassVar[str] = ""
    """Orders that name the same action use it once between them, as musters do (E-R-28)."""

    def length_in(self, season: Season) -> Length:
        return self.length

    @abstractmethod
    def carry_out(self, season: Season, realm: str) -> None:
        """Refuses, if it must, before it changes anything."""


class Action(Deed, frozen=True, kw_only=True):
    """A Regent, Realm or martial action. Any may carry a quote for the newspaper (E-TURN-10)."""

    quote: Speech = ""

    def __init_subclass__(cls) -> None:
        if "phrasings" in vars(cls):
            cls.phrasings = tuple(f"{phrasing} [quote {{quote}}]" for phrasing in cls.phrasings)


@dataclass
class Docket:
    """The actions used so far, and the work that orders have left for later in the season."""

    used: Counter[tuple[str, Allowance]] = field(default_factory=Counter)
    shared: set[tuple[str, str]] = field(default_factory=set)
    quotes: set[tuple[str, str]] = field(default_factory=set)
    upheavals: int = 0
    """How many orders so far may have changed the map or the realms' ties: all but martial ones."""
    in_hand: Filed[Any] | None = None
    later: defaultdict[int, list[tuple[Filed[Any], Callable[[], None]]]] = field(
        default_factory=lambda: defaultdict(list)
    )


def _allowance(season: Season, realm: str, kind: Allowance) -> tuple[tuple[str, Allowance], int]:
    """Where its use is counted, and its size (E-TURN-06, E-TURN-07, E-R-23)."""
    if season.state.realms[realm].government != "none":
        return (realm, kind), season.tables.actions.allowance
    return (realm, "regent" if season.tables.options.one_action_in_all else kind), 1


def actions_left(season: Season, realm: str, kind: Allowance) -> int:
    key, size = _allowance(season, realm, kind)
    return max(0, size - notes(season, Docket).used[key])


def use_actions(season: Season, realm: str, kind: Allowance, count: int = 1) -> None:
    notes(season, Docket).used[_allowance(season, realm, kind)[0]] += count


def follow(season: Season, filed: Filed[Any]) -> None:
    notes(season, Docket).in_hand = filed
    with season.following(filed):
        obey(season, filed.seat, filed.order)


def obey(season: Season, seat: str, order: Deed) -> None:
    """An order that is refused uses no action (E-R-14)."""
    _require_what_it_names(season, seat, order)
    docket, length = notes(season, Docket), order.length_in(season)
    kind: Allowance = "realm" if order.phase is Phase.REALM else "regent"
    needed = 0
    if length != "free" and (seat, order.action) not in docket.shared:
        needed = _allowance(season, seat, kind)[1] if length == "full" else 1
        _require_actions(season, seat, kind, needed)
    docket.upheavals += order.phase is not Phase.MARTIAL
    with suppress(Undecided):  # as far as a check can see, it was done
        order.carry_out(season, seat)
    if needed:
        use_actions(season, seat, kind, needed)
    if order.action:
        docket.shared.add((seat, order.action))
    if isinstance(order, Action) and order.quote:
        docket.quotes.add((name(season, seat), order.quote))


class GiveQuote(Deed, frozen=True):
    """Gives the newspaper a quote, on a line of its own."""

    phrasings = ("quote {words}",)
    rule = "E-TURN-10"
    example = 'quote "Every acre shall be ploughed."'
    phase = Phase.REGENT
    words: Speech

    def carry_out(self, season: Season, realm: str) -> None:
        notes(season, Docket).quotes.add((name(season, realm), self.words))


def tell_quotes(season: Season) -> None:
    """All together and sorted, since when each was said would hint at its action (E-R-61)."""
    for realm, words in sorted(notes(season, Docket).quotes):
        season.record("E-TURN-10", Quoted(realm, words))


def _require_what_it_names(season: Season, seat: str, order: Deed) -> None:
    """An undo, an edit or new house rules can take away what an order named."""
    state, words = season.state, season.tables.vocabulary
    for kind, id in [*named_in(order), *([] if seat == REFEREE else [("realm", seat)])]:
        known = (
            state.land if kind == "hex" else state.realms if kind == "realm" else words.get(kind)
        )
        if known is not None and id not in known:
            raise Refusal(say("{id} is no longer in the game.", id=id))
    if seat == REFEREE or state.realms[seat].capital or order.phase is Phase.FOUNDING:
        return
    if state.realms[seat].is_out:
        raise Refusal(say("Your realm has fallen. You can found a new one."), "E-SUP-35")
    raise Refusal(say("Found your realm first."), "E-SUP-06")


def _require_actions(season: Season, realm: str, kind: Allowance, needed: int) -> None:
    if needed <= actions_left(season, realm, kind):
        return
    if season.state.realms[realm].government == "none":
        spent = say("With no government, you have no action left for this. Drop another order.")
        raise Refusal(spent, "E-REALM-21")
    reason = say(
        "A season has room for one full-season {kind} action or {n} Standard ones, "
        "and this is too many. Drop another order.",
        kind=kind.capitalize(),
        n=season.tables.actions.allowance,
    )
    raise Refusal(reason, "E-TURN-06" if kind == "realm" else "E-TURN-07")


def afterwards(season: Season, effect: Callable[[], None], *, week: int = 1) -> None:
    """Leaves the effect of the order in hand until all realms have had this phase, or to the start
    of a later week. So everyone acts on the same position (E-R-14). A check never gets that far."""
    docket = notes(season, Docket)
    if docket.in_hand:
        docket.later[max(week, season.state.week)].append((docket.in_hand, effect))


def catch_up(season: Season) -> None:
    """Does what was left for now. A refusal is reported as its order's failure."""
    docket = notes(season, Docket)
    for filed, effect in docket.later.pop(season.state.week, []):
        docket.in_hand = filed
        with season.following(filed):
            effect()
