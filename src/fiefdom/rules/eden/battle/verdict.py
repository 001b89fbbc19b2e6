"""A battle fought on paper: its result, before anything on the map has changed."""

from msgspec import Struct

from fiefdom.core.audience import Audience
from fiefdom.rules.eden import secrecy
from fiefdom.rules.eden.battle.dice import RecordedDice
from fiefdom.rules.eden.battle.forces import Outcome
from fiefdom.rules.eden.battle.lineup import Lineup, draw_up
from fiefdom.rules.eden.battle.sides import Meeting
from fiefdom.rules.eden.council import Season


class Verdict(Struct, frozen=True):
    """`left` has each unit's Wounds by id. The referee's verdict may depart from the `outcome`."""

    lineup: Lineup
    dice: RecordedDice
    outcome: Outcome
    witnesses: Audience
    holders: list[str]
    left: dict[str, int]
    is_referees: bool = False

    @property
    def meeting(self) -> Meeting:
        return self.lineup.meeting

    @property
    def losers(self) -> list[str]:
        return [realm for realm in self.meeting.realms if realm not in self.holders]

    def dies(self, id: str, realm: str) -> bool:
        return self.lineup.meeting.kills(id, realm, self.left[id], self.holders)


def fight_on_paper(season: Season, meeting: Meeting) -> Verdict:
    state, tables = season.state, season.tables
    lineup, dice = draw_up(state, tables, meeting), RecordedDice(season, meeting.hex)
    witnesses = secrecy.witnesses(state, tables, meeting.hex)
    outcome = lineup.fight(tables, dice)
    fates = zip(lineup.entrants, outcome.fighters, strict=True)
    left = {entrant.unit.id: fighter.left for entrant, fighter in fates}
    return Verdict(lineup, dice, outcome, witnesses, outcome.holders, left)
