"""Nomads' camps on the move (E-REALM-07, E-R-20)."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from fiefdom.core.dice import Roll
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.building import rivalry
from fiefdom.rules.eden.building.projects import require_explored
from fiefdom.rules.eden.council import Season, name, notes, own_centre, place
from fiefdom.rules.eden.deeds import Action, Phase, afterwards
from fiefdom.rules.eden.phrases import Place
from fiefdom.rules.eden.sieges.investment import is_besieged
from fiefdom.rules.eden.state import Centre, State
from fiefdom.rules.eden.terms import WINTER
from fiefdom.rules.eden.tidings import CampsMoved


@dataclass
class _Migration:
    plans: defaultdict[str, dict[Hex, Hex]] = field(default_factory=lambda: defaultdict(dict))
    """Each realm's moves, from and to, in the order listed."""
    stopped: dict[Hex, Text] | None = None
    """Once all have moved: the camps that could not, and why."""


class MoveCamp(Action, frozen=True):
    """Nomads move a camp to any hex that they have explored, for free, in any season but Winter.

    It moves before income is collected, with its druids but not its units. Later orders in the
    post name it by its new hex.
    """

    phrasings = ("move camp {camp} to {hex}", "move camp at|from|in {camp} to {hex}")
    rule = "E-REALM-07"
    example = "move camp 0506 to 0507"
    phase = Phase.OPENING
    camp: Place
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        state, plans = season.state, notes(season, _Migration).plans[realm]
        camp = own_centre(season, realm, self.camp, self.rule)
        if state.realms[realm].civilisation != "nomadic" or not camp.is_camp:
            raise Refusal(say("Only nomads' camps can move."), self.rule)
        if state.season == WINTER:
            raise Refusal(say("Camps do not move in Winter."), self.rule)
        if is_besieged(state, self.camp):
            raise Refusal(say("A besieged camp cannot move."), "E-R-20")
        if self.camp in (plans.values() if season.is_rehearsal else plans):
            raise Refusal(say("That camp has already moved this season."), "E-R-20")
        if self.hex in plans.values():
            raise Refusal(say("Another camp of yours is moving to {hex}.", hex=self.hex), "E-R-20")
        if self.hex not in plans:
            require_explored(season, realm, self.hex, self.rule)
        plans[self.camp] = self.hex
        if season.is_rehearsal:
            _shift(state, camp, self.hex)  # so that the rest of the post is checked from there
        afterwards(season, partial(_arrive, season, self.camp))


def _arrive(season: Season, camp: Hex) -> None:
    migration = notes(season, _Migration)
    if migration.stopped is None:
        migration.stopped = _migrate(season, migration.plans)
    if camp in migration.stopped:
        raise Refusal(migration.stopped[camp], "E-R-20")


def _migrate(season: Season, plans: dict[str, dict[Hex, Hex]]) -> dict[Hex, Text]:
    """All realms at once, since two may want the same hex."""
    state, stopped = season.state, {}
    wanted: defaultdict[Hex, list[str]] = defaultdict(list)
    for realm, moves in plans.items():
        for hex in moves.values():
            wanted[hex].append(realm)
    verdicts = {hex: rivalry.contest(season, hex, wanted[hex]) for hex in sorted(wanted)}
    for realm, moves in plans.items():
        pitched: list[Words] = []
        lots: list[Roll] = []
        for camp, hex in moves.items():
            if verdicts[hex].winner != realm:
                stopped[camp] = verdicts[hex].reason
            elif hex in state.centres:
                stopped[camp] = say("Your camp in {hex} could not make way.", hex=hex)
            else:
                _shift(state, state.centres[camp], hex)
                pitched.append(place(season, hex))
                lots += verdicts[hex].rolls
        if pitched:
            season.record("E-REALM-07", CampsMoved(name(season, realm), pitched), *lots)
    return stopped


def _shift(state: State, camp: Centre, hex: Hex) -> None:
    """Its works and unfinished upgrade go along. Roads and fortifications stay."""
    left, realm, court = camp.hex, state.realms[camp.owner], state.courts[camp.owner]
    state.provinces.move(camp, hex)
    state.works[hex] = state.works.pop(left)
    camp.aquatic = camp.aquatic and land.is_shore(state, hex)
    if realm.capital == left:
        realm.capital = hex
    court.explored.setdefault(left, state.turn)
    court.pay_first = [hex if id == left else id for id in court.pay_first]
    for project in court.projects:
        if (project.kind, project.hex) == ("upgrade", left):
            project.hex = hex
