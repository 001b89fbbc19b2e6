"""Forecasts: what is assumed, what counts as success, and what can go wrong."""

from collections.abc import Iterator, Sequence

from fiefdom.core.events import Event
from fiefdom.core.foresight import (
    Clash,
    Foresight,
    Played,
    Risk,
    Stage,
    Trial,
    rolled_against,
)
from fiefdom.core.orders.declaration import Order
from fiefdom.core.text import say
from fiefdom.rules.borgherre import quarter, realm
from fiefdom.rules.borgherre.actions.espionage import SpyExposed
from fiefdom.rules.borgherre.actions.finances import LoanAnswered
from fiefdom.rules.borgherre.battle.engagement import Role
from fiefdom.rules.borgherre.battle.forecaster import clash_of
from fiefdom.rules.borgherre.battle.outcome import BattleEnded, BattleJoined
from fiefdom.rules.borgherre.checks import ActionRolled, FailedOutright
from fiefdom.rules.borgherre.looters import MercenariesQuit
from fiefdom.rules.borgherre.rituals.casting import RitualCast
from fiefdom.rules.borgherre.state import GRADES, State
from fiefdom.rules.borgherre.tables import Tables
from fiefdom.rules.borgherre.upkeep import DebtPaid, Unpaid
from fiefdom.rules.borgherre.war.aftermath import CutOff

Quarter = Played[State, Tables]

_AMPLE_GB = 10_000


def _stage(state: State, tables: Tables, seat: str) -> Stage:
    if state.begun:
        quarter.close_phase(state)
    state.miniatures = False
    for regent in state.regents.values():
        regent.is_npc = False  # or the steward would give its orders
    debtors = {loan.borrower for loan in state.loans if loan.lender == seat}
    debtors |= {t.parties[1] for t in state.treaties if t.gb and t.parties[0] == seat}
    for debtor in debtors - {seat}:
        state.realms[debtor].gb = _AMPLE_GB
    assumed = [
        say("Other regents pay what they owe you, and agree to nothing new."),
        say("The tactician fights your battles, by your standing orders."),
    ]
    if not tables.options.open_table:
        hidden = say(
            "There are no troops but those that you can see now, and they stay where they are. "
            "There are no sources or rituals but those that you know of."
        )
        assumed.insert(0, hidden)
    return Stage(assumed, frozenset(state.regents.keys() - debtors - {seat}))


def _judge(played: Quarter, order: Order, events: Sequence[Event]) -> Trial | None:
    works = say("The ritual reaches a target")
    for event in events:
        match event:
            case ActionRolled(total=total, dc=dc):
                return rolled_against(event, total, dc)
            case LoanAnswered(granted=granted):
                return Trial(say("The loan is granted"), granted)
            case FailedOutright():
                return Trial(say("The roll succeeds"), False)
            case RitualCast(total=int(total), dc=int(dc)):
                return rolled_against(event, total, dc, works)
            case RitualCast():
                return Trial(works, event.reached > 0)
    return None


def _battles(played: Quarter) -> Iterator[Clash]:
    for joined, ended in zip(played.told(BattleJoined), played.told(BattleEnded), strict=True):
        if played.name in (ended.attacker, ended.defender):
            role: Role = "attacker" if ended.attacker == played.name else "defender"
            yield clash_of(ended, role)._replace(place=joined.province)


def _is_bankrupt(played: Quarter) -> bool:
    debts = played.told(DebtPaid)
    is_short = any(debt.debtor == played.name and debt.short for debt in debts)
    return is_short or played.after.realms[played.seat].arrears > 0


def _has_deserters(played: Quarter) -> bool:
    """All others can pay."""
    quit = any(gone.regent == played.name for gone in played.told(MercenariesQuit))
    return quit or any(unpaid.rule == "B-UPK-01" for unpaid in played.told(Unpaid))


def _grades(played: Quarter) -> Iterator[tuple[int, int]]:
    """The loyalty of each of the seat's provinces, before and after. Rebellious is 0."""
    for id in realm.governed_by(played.before, played.seat):
        before, after = played.before.provinces[id], played.after.provinces[id]
        yield GRADES.index(before.loyalty), GRADES.index(after.loyalty)


def _loses_units(played: Quarter) -> bool:
    is_cut_off = any(lost.regent == played.name for lost in played.told(CutOff))
    return is_cut_off or any(clash.lost for clash in _battles(played))


def _loses_land(played: Quarter) -> bool:
    held = realm.governed_by(played.before, played.seat)
    return any(realm.governor(played.after, id) != played.seat for id in held)


FORESIGHT: Foresight[State, Tables] = Foresight(
    accounts={"{seat}.gb": say("GB"), "{seat}.rp": say("RP")},
    stage=_stage,
    judge=_judge,
    risks={
        "bankruptcy": Risk(say("Upkeep or debts fall into arrears"), _is_bankrupt),
        "desertion": Risk(say("Unpaid troops desert"), _has_deserters),
        "unrest": Risk(
            say("Loyalty falls in a province"),
            lambda played: any(after < before for before, after in _grades(played)),
        ),
        "rebellion": Risk(
            say("A province is in rebellion"),
            lambda played: any(after == 0 for _, after in _grades(played)),
        ),
        "losing_units": Risk(say("Units fall in battle"), _loses_units),
        "losing_land": Risk(say("A province is lost"), _loses_land),
        "exposure": Risk(
            say("A spy of yours is caught"),
            lambda played: any(spy.regent == played.name for spy in played.told(SpyExposed)),
        ),
    },
    battles=_battles,
)
