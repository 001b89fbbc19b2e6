"""A week's battles, from who meets whom to what is recovered afterwards.

All are fought on paper before any is applied, so their order decides nothing.
"""

from fiefdom.core.hexes import Hex
from fiefdom.core.text import say
from fiefdom.rules.eden import troops
from fiefdom.rules.eden.battle import aftermath, assaults, recovery, review, sides, telling
from fiefdom.rules.eden.battle.sides import Meeting
from fiefdom.rules.eden.battle.verdict import Verdict, fight_on_paper
from fiefdom.rules.eden.council import Season
from fiefdom.rules.eden.sieges import conquest, shelter
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.terms import WILD
from fiefdom.rules.eden.week import Alarm, Stack, Week


def fight_all(season: Season, week: Week) -> None:
    """Every meeting, assault and sally of the week, with retreats and recovery."""
    storming, sallying = _by_hex(week.doing("assault")), _by_hex(week.doing("sally"))
    meetings = []
    for hex in sorted({*_shared_hexes(season.state), *storming, *sallying}):
        meeting = _in_the_open(season, week, hex, sallying.get(hex, []))
        # An assault waits a week for a battle in the open.
        if not meeting and hex in storming:
            meeting = assaults.mount(season, hex, storming[hex])
        if meeting:
            meetings.append(meeting)
    if meetings:
        verdicts = [fight_on_paper(season, meeting) for meeting in meetings]
        _apply(season, week, review.review_all(season, verdicts))


def _by_hex(stacks: list[Stack]) -> dict[Hex, list[Stack]]:
    found: dict[Hex, list[Stack]] = {}
    for stack in stacks:
        found.setdefault(stack.hex, []).append(stack)
    return found


def _shared_hexes(state: State) -> set[Hex]:
    """Those with units of several owners. They can come face to face without anybody moving."""
    owners: dict[Hex, str] = {}
    return {u.hex for u in state.units.values() if owners.setdefault(u.hex, u.owner) != u.owner}


def _in_the_open(season: Season, week: Week, hex: Hex, sallies: list[Stack]) -> Meeting | None:
    state = season.state
    cover = shelter.sheltered(state, season.tables, hex)
    salliers = {unit.id for stack in sallies for unit in stack.at_hand(state)}
    units = [u for u in troops.in_sight(state, hex) if u.id not in cover or u.id in salliers]
    meeting = sides.in_the_field(
        state, hex, units, week.arrivals, frozenset(salliers & cover.keys())
    )
    for stack in sallies:
        if meeting:
            stack.finish()
        else:
            assaults.call_off(season, stack, say("No enemy stands in the open."), "E-SUP-34")
    return None if meeting and not salliers and _is_avoided(season, meeting) else meeting


def _is_avoided(season: Season, meeting: Meeting) -> bool:
    """E-R-17's option."""
    courts = season.state.courts
    return season.tables.options.avoid_battles and all(
        realm != WILD and courts[realm].standing.avoids_battle for realm in meeting.realms
    )


def _apply(season: Season, week: Week, verdicts: list[Verdict]) -> None:
    fields = {verdict.meeting.hex: verdict for verdict in verdicts}
    for verdict in verdicts:
        aftermath.take_losses(season, verdict)
    ways = {
        (hex, realm): aftermath.ways_out(season, fields, hex, realm)
        for hex, verdict in fields.items()
        for realm in verdict.losers
    }
    for hex, verdict in fields.items():
        telling.announce(season, verdict)
        telling.tell(season, verdict)
        for realm in verdict.losers:
            if realm != WILD:
                aftermath.retreat(season, verdict, realm, ways[hex, realm])
    for verdict in verdicts:
        for realm in verdict.meeting.realms:
            if realm != WILD:
                _regroup(season, week, verdict, realm)


def _regroup(season: Season, week: Week, verdict: Verdict, realm: str) -> None:
    state, meeting = season.state, verdict.meeting
    living = aftermath.survivors(state, verdict, realm)
    fallen = aftermath.fallen(state, verdict, realm)
    has_won = realm in verdict.holders
    aftermath.honour(season, verdict, realm)
    recovery.recover(season, realm, meeting.hex, fallen, living)
    if living and has_won and meeting.kind == "assault" and not meeting.is_defending(realm):
        conquest.occupy(season, realm, meeting.hex)
    if living:
        week.alarms.append(Alarm(realm, "victory" if has_won else "defeat", meeting.hex))
