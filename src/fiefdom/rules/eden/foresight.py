"""Forecasts: what is assumed, what counts as success, and what can go wrong."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from msgspec import structs

from fiefdom.core import codec
from fiefdom.core.audience import admits
from fiefdom.core.events import Event
from fiefdom.core.foresight import (
    Clash,
    Foresight,
    Played,
    Result,
    Risk,
    Stage,
    Trial,
    rolled_against,
)
from fiefdom.core.hexes import Hex
from fiefdom.core.orders.declaration import Order
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.battle.aftermath import CutDown
from fiefdom.rules.eden.battle.assaults import EnteredUnopposed
from fiefdom.rules.eden.battle.report import BattleTold
from fiefdom.rules.eden.economy.upkeep import UpkeepUnpaid
from fiefdom.rules.eden.espionage.contest import MissionRolled
from fiefdom.rules.eden.espionage.missions import AgentsSent
from fiefdom.rules.eden.fortune.blessings import Sacrifice, SacrificeJudged
from fiefdom.rules.eden.fortune.wilds import AnnexLand
from fiefdom.rules.eden.marching.orders import Tasking
from fiefdom.rules.eden.marching.records import Task
from fiefdom.rules.eden.navy.battles import SeaFight
from fiefdom.rules.eden.sieges.hunger import Starved
from fiefdom.rules.eden.state import Guild, State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WILD
from fiefdom.rules.eden.tidings import (
    Befell,
    CentreShrank,
    Conquered,
    GatesOpened,
    Plundered,
    Razed,
    SpiesExposed,
)

Turn = Played[State, Tables]

_AMPLE_RP = 10**9


def _stage(state: State, tables: Tables, seat: str) -> Stage:
    if state.week:
        state.turn, state.week = state.turn + 1, 0
    state.herold, state.reviews = None, []
    concerned = set(state.realms[seat].treaties)
    if tables.options.open_game:  # their marches are known, and go on
        concerned |= {unit.owner for unit in state.units.values() if unit.tasks} - {seat, WILD}
    for unit in state.units.values():
        if unit.owner not in (seat, WILD) and _besieges(state, unit):
            unit.tasks = unit.tasks or [Task("siege")]
            concerned.add(unit.owner)
    for realm in concerned:
        state.courts[realm].bank = _AMPLE_RP
    assumed = [say("Other realms pay their upkeep, keep up their sieges, and accept no offer.")]
    if not tables.options.open_game:
        _trust_the_spies(state, seat)
        assumed += [
            say(
                "There are no foreign units, ships or spells but those that you can see now, and "
                "they stay where they are. A centre that you cannot see into has no defenders, "
                "and a threat that you have not seen is rolled afresh."
            ),
            say(
                "Foreign provinces have the guilds in your last spy report, and no other "
                "improvements. Trade with them may bring more than is shown."
            ),
        ]
    return Stage(assumed, frozenset(state.realms.keys() - concerned - {seat}))


def _besieges(state: State, unit: Unit) -> bool:
    return unit.hex in state.sieges and unit.owner in state.sieges[unit.hex].besiegers


def _trust_the_spies(state: State, seat: str) -> None:
    for hex, dossier in state.courts[seat].dossiers.items():
        if dossier.guilds and land.ruler(state, hex) not in (None, seat):
            state.works[hex].guilds = {kind: Guild(n) for kind, n in dossier.guilds.items() if n}


def _copy(state: State) -> State:
    """The land is most of a large state, and no piece of it is ever changed in place."""
    copied = codec.copy(structs.replace(state, land={}))
    copied.land = dict(state.land)
    return copied


def _judge(turn: Turn, order: Order, events: Sequence[Event]) -> Trial | None:
    if isinstance(order, Tasking):
        return _campaign(turn, order.tasks())
    if isinstance(order, AnnexLand):
        return Trial(say("The hex is annexed"), order.hex in turn.after.courts[turn.seat].explored)
    if isinstance(order, Sacrifice):
        judged, heard = next(turn.told(SacrificeJudged), None), say("The god hears you")
        is_rolled = judged and any(judged.rolls())
        chance = Fraction(judged.chance, 100) if judged and is_rolled else None
        return Trial(heard, bool(judged and judged.is_accepted), chance)
    if any(isinstance(event, AgentsSent) for event in events):
        aim = say("The mission succeeds")
        rolled = next((event for event in events if isinstance(event, MissionRolled)), None)
        if rolled is None:
            return Trial(aim, False)
        trial = rolled_against(rolled, rolled.workings[0].total, rolled.dc, aim)
        # An augury may have thrown the die already.
        is_foreseen = bool(turn.before.courts[turn.seat].foreseen)
        return trial._replace(chance=None) if is_foreseen else trial
    return None


def _campaign(turn: Turn, tasks: list[Task]) -> Trial | None:
    """A chain of tasks is judged by the last that can fail."""
    hex, us = tasks[0].hex, turn.name

    def is_there(place: str) -> bool:
        return hex is None or place == land.place(turn.before, hex)

    for task in reversed(tasks):
        match task.kind:
            case "raze":
                done = any(e.realm == us and is_there(e.place) for e in turn.told(Razed))
                return Trial(say("The centre is razed"), done)
            case "plunder":
                done = any(e.realm == us and is_there(e.place) for e in turn.told(Plundered))
                return Trial(say("The centre is plundered"), done)
            case "siege":
                done = any(us in e.besiegers and is_there(e.place) for e in turn.told(GatesOpened))
                return Trial(say("The gates open this season"), done)
            case "assault":
                won = (e for e in turn.told(BattleTold) if e.kind == "assault" and us in e.holders)
                empty = (e for e in turn.told(EnteredUnopposed) if us in e.realms)
                places = [*(e.place for e in won), *(e.place for e in empty)]
                return Trial(say("The walls are taken"), any(map(is_there, places)))
            case "move" | "scout" if hex:
                return Trial(say("They get there this season"), _arrives(turn, hex))
    return None


def _arrives(turn: Turn, hex: Hex) -> bool:
    """Those that were there already have no march left to make."""
    after, seat = turn.after, turn.seat
    if any(hex in trail.hexes[1:] for trail in after.courts[seat].trails):
        return True
    is_on_the_way = any(task.hex == hex for unit in after.troops.of(seat) for task in unit.tasks)
    return bool(troops.stationed(after, seat, hex)) and not is_on_the_way


def _battles(turn: Turn) -> Iterator[Clash]:
    us = turn.name
    for told in turn.told(BattleTold):
        if friends := next((side for side in told.sides if us in side), None):
            foes: list[Words] = [
                realm for side in told.sides for realm in side if realm not in friends
            ]
            result: Result = "win" if us in told.holders else "loss" if told.holders else "tie"
            lost = sum(losses.dead for losses in told.losses if losses.realm == us)
            slain = sum(losses.dead for losses in told.losses if losses.realm in foes)
            yield Clash(result, lost, slain, told.place, foes)
    for fight in turn.told(SeaFight):
        if us in (fight.attacker, fight.defender):
            foe = fight.defender if fight.attacker == us else fight.attacker
            result = "win" if fight.winner == us else "loss" if fight.winner else "tie"
            ours = [fate.realm == us for fate in fight.fates if fate.is_lost]
            yield Clash(result, sum(ours), len(ours) - sum(ours), fight.place, [foe], say("ships"))


def _unpaid(turn: Turn) -> set[str]:
    return {unpaid.kind for unpaid in turn.told(UpkeepUnpaid) if unpaid.realm == turn.name}


def _has_deserters(turn: Turn) -> bool:
    befell = (event.happening for event in turn.told(Befell) if event.realm == turn.name)
    return "units" in _unpaid(turn) or "desertion" in befell


def _loses_units(turn: Turn) -> bool:
    is_cut_down = any(lost.realm == turn.name for lost in turn.told(CutDown))
    own = {land.place(turn.before, unit.hex) for unit in turn.before.troops.of(turn.seat)}
    is_starved = any(
        famine.dead and famine.place in own and admits(famine.audience, turn.seat)
        for famine in turn.told(Starved)
    )
    return is_cut_down or is_starved or any(clash.lost for clash in _battles(turn))


def _loses_land(turn: Turn) -> bool:
    us = turn.name
    taken = any(lost.owner == us for lost in turn.told(Conquered))
    return taken or any(shrank.realm == us for shrank in turn.told(CentreShrank))


def _is_threatened(turn: Turn) -> bool:
    """By a threat that is still in one of the seat's provinces when the season ends."""
    own = turn.after.provinces.of(turn.seat)
    return any(troops.stationed(turn.after, WILD, centre.hex) for centre in own)


FORESIGHT: Foresight[State, Tables] = Foresight(
    accounts={"{seat}": say("RP")},
    stage=_stage,
    copy=_copy,
    judge=_judge,
    risks={
        "bankruptcy": Risk(say("Upkeep goes unpaid"), lambda turn: bool(_unpaid(turn))),
        "desertion": Risk(say("Units desert, or disband unpaid"), _has_deserters),
        "threat": Risk(say("A threat is left in your land"), _is_threatened),
        "losing_units": Risk(say("Units or ships are lost in war"), _loses_units),
        "losing_land": Risk(say("A centre dwindles or is lost"), _loses_land),
        "exposure": Risk(say("Your agents are exposed"), lambda t: any(t.told(SpiesExposed))),
    },
    battles=_battles,
)
