"""The sequence of play (E-TURN-04, E-R-14, E-R-15). One step is one season."""

from collections import defaultdict
from typing import Any

from fiefdom.core.audience import REFEREE
from fiefdom.core.journal import Filed
from fiefdom.core.text import say
from fiefdom.rules.eden import centres, commands, deeds
from fiefdom.rules.eden.army import formations, training
from fiefdom.rules.eden.battle import meetings
from fiefdom.rules.eden.building import completion
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.deeds import Deed, Phase
from fiefdom.rules.eden.diplomacy import gifts, pacts
from fiefdom.rules.eden.economy import banking, income, upkeep
from fiefdom.rules.eden.espionage import missions, scouting
from fiefdom.rules.eden.fortune import blessings, events, wilds
from fiefdom.rules.eden.herold import press
from fiefdom.rules.eden.marching import movement, reactions, resting, stacks
from fiefdom.rules.eden.navy import voyages
from fiefdom.rules.eden.sieges import conquest, investment, sacking, shelter
from fiefdom.rules.eden.spells import lasting
from fiefdom.rules.eden.terms import WEEKS
from fiefdom.rules.eden.tidings import QuietSeason
from fiefdom.rules.eden.week import Week

Orders = dict[Phase, list[Filed[Any]]]


def resolve(season: Season) -> None:
    state, orders = season.state, _by_phase(season)
    state.week, state.battlefields = 1, []
    for court in state.courts.values():
        court.trails = []
    if not season.orders:
        season.record("E-R-42", QuietSeason())
    _open(season, orders)
    _act(season, orders)
    for number in range(1, WEEKS + 1):
        state.week = number
        with season.scene(say("Week {n}", n=number)):
            deeds.catch_up(season)
            _play(season, Week(number, stacks.gather(season)))
    _close(season, orders)
    state.turn, state.week = state.turn + 1, 0


def _by_phase(season: Season) -> Orders:
    """The referee's first, then realm by realm in the order listed. Who filed first is ignored."""
    orders: Orders = defaultdict(list)
    given = commands.passed_on(season)
    for filed in sorted(given, key=lambda filed: (filed.seat != REFEREE, filed.seat)):
        assert isinstance(filed.order, Deed)
        orders[filed.order.phase].append(filed)
    return orders


def _follow(season: Season, orders: list[Filed[Any]]) -> None:
    for filed in orders:
        deeds.follow(season, filed)
    deeds.catch_up(season)


def _open(season: Season, orders: Orders) -> None:
    with season.scene(say("The season opens")):
        _follow(season, orders[Phase.FOUNDING])
        completion.carry_on(season)
        _follow(season, orders[Phase.OPENING])
        shelter.turn_out(season.state)
        events.roll_for_all(season)
    with season.scene(say("The accounts")):
        income.collect(season)
        upkeep.pay_all(season)


def _act(season: Season, orders: Orders) -> None:
    with season.scene(say("Regent actions")):
        _follow(season, orders[Phase.PACTS])
        pacts.conclude(season)
        _follow(season, orders[Phase.REGENT])
        blessings.answer_sacrifices(season)
        _follow(season, orders[Phase.SPELLS])
        _follow(season, orders[Phase.ESPIONAGE])
    with season.scene(say("Realm actions")):
        _follow(season, orders[Phase.REALM])
    with season.scene(say("Martial orders")):
        _follow(season, orders[Phase.MARTIAL])
    missions.report_back(season)  # only now are there orders for a spy to find


def _play(season: Season, week: Week) -> None:
    voyages.sail(season, week)
    movement.march(season, week)
    scouting.search(season, week)
    meetings.fight_all(season, week)
    investment.press_all(season, week)
    sacking.plunder_and_raze(season, week)
    wilds.claim_the_cleared(season)
    resting.heal(season)
    formations.review(season)
    lasting.end_week(season, week)
    reactions.ask_all(season, week)


def _close(season: Season, orders: Orders) -> None:
    with season.scene(say("The season ends")):
        scouting.report_back(season)
        conquest.settle(season)
        upkeep.count_despots_guards(season)
        wilds.end_season(season)
        completion.finish(season)
        training.finish(season)
        voyages.end_season(season)
        centres.bury_the_fallen(season.state)
        banking.bank_all(season)
        gifts.deliver(season)
        blessings.fade(season)
        _follow(season, orders[Phase.CLOSING])
        deeds.tell_quotes(season)
        press.publish(season)
