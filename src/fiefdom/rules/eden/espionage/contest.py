"""Thieves against thieves: the espionage roll and its odds (E-SUP-12, E-SUP-13, E-REG-16)."""

from collections.abc import Callable
from typing import NamedTuple

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, minus, plus, rolled
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.council import Season, is_check, name, place, realm_roll
from fiefdom.rules.eden.espionage.records import Mission
from fiefdom.rules.eden.improvements import best_guild, guild_level, stage
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import title
from fiefdom.rules.eden.tidings import SpiesExposed

_D20 = range(1, 21)
_AIMS: dict[Mission, str] = {
    "spy": "to spy",
    "disrupt_trade": "to disrupt trade",
    "infiltrate_guild": "to infiltrate a guild",
}


class MissionRolled(Event):
    """For the referee alone. The roll would betray a false report, and D is the victim's secret."""

    realm: str
    mission: str
    place: str
    dc: int
    succeeded: bool

    def tell(self) -> Text:
        outcome = say("succeeds") if self.succeeded else say("fails")
        told = say("In secret: {realm}'s {mission} in {place} {outcome} against DC {dc}.")
        return self.filling(told, outcome=outcome)


def can_scry(level: int, tables: Tables) -> bool:
    """Whether a wizards' guild of this level is a Guild Hall or a University."""
    return stage(level, tables) >= tables.espionage.scrying_stage


def offence(state: State, tables: Tables, realm: str, mission: Mission, victim: str | None) -> int:
    """A: the best of the realm's thieves, with what wizards add (E-IMP-09 to E-IMP-11)."""
    figures = tables.espionage
    is_countered = (
        victim is not None
        and victim != realm
        and state.courts[victim].counter_scrying
        and can_scry(best_guild(state, tables, victim, "wizards")[0], tables)
    )

    def level_in(hex: Hex) -> int:
        thieves = guild_level(state, tables, hex, "criminals")
        wizards = guild_level(state, tables, hex, "wizards")
        if is_countered or not can_scry(wizards, tables):
            return thieves
        if thieves:
            return thieves + figures.scrying.get(mission, 0)
        return int(wizards * figures.lone_scrying) if mission == "spy" else 0

    return max((level_in(centre.hex) for centre in state.provinces.of(realm)), default=0)


def defence(state: State, tables: Tables, realm: str, hex: Hex) -> int:
    """D, which is 0 in the realm's own land and in nobody's."""
    victim = land.ruler(state, hex)
    if victim is None or victim == realm:
        return 0
    best, _ = best_guild(state, tables, victim, "criminals")
    local = guild_level(state, tables, hex, "criminals")
    return max(local, int(best * tables.espionage.distant_thieves))


def attempt(season: Season, realm: str, mission: Mission, hex: Hex, *, free: bool = False) -> int:
    """By how much the roll beats its DC. A sender who paid for it may be exposed."""
    state, tables, victim = season.state, season.tables, land.ruler(season.state, hex)
    ours, theirs = (
        offence(state, tables, realm, mission, victim),
        defence(state, tables, realm, hex),
    )
    a, d = say("the sender's thieves"), say("the victim's thieves")
    die = realm_roll(
        season, realm, mission, "d20", f"{hex}/scouts" if free else hex, to=REFEREE_ONLY
    )
    workings = [Sum.of(say("Espionage"), die, plus(ours, a), minus(theirs, d))]
    margin = workings[0].total - tables.espionage.dc[mission]
    sender, where = name(season, realm), place(season, hex)
    exposure = None
    if victim and victim != realm and not free:
        label = say("Whether {realm} is found out", realm=sender)
        roll = season.roll("d20", realm, f"exposure/{mission}/{hex}", label, to=REFEREE_ONLY)
        workings.append(Sum.of(say("Exposure"), rolled(roll), plus(theirs, d), minus(ours, a)))
        if workings[1].total >= _exposed_at(tables, margin):
            exposure = SpiesExposed(sender, name(season, victim), where, _AIMS[mission])
    result = MissionRolled(sender, title(mission), where, tables.espionage.dc[mission], margin >= 0)
    season.record("E-SUP-12", result, *workings, to=REFEREE_ONLY)
    if exposure:
        season.record("E-SUP-13", exposure)
    return margin


def _exposed_at(tables: Tables, margin: int) -> int:
    figures = tables.espionage
    return figures.exposed_after_success if margin >= 0 else figures.exposed_after_failure


class _Odds(NamedTuple):
    margins: list[int]
    """One for each face of the die."""

    def of(self, happens: Callable[[int], bool]) -> str:
        return _percent(sum(map(happens, self.margins)), len(self.margins))


def _percent(cases: int, among: int) -> str:
    return f"{100 * cases / among:g}%"


def remark_on_odds(season: Season, realm: str, mission: Mission, hex: Hex) -> None:
    """A check knows of no foreign thieves but those in the last report on the province."""
    if not is_check(season):
        return
    state, tables, court = season.state, season.tables, season.state.courts[realm]
    victim, dossier = land.ruler(state, hex), court.dossiers.get(hex)
    is_foreign = victim not in (None, realm)
    theirs = defence(state, tables, realm, hex)
    if is_foreign and dossier and dossier.guilds and not tables.options.open_game:
        theirs = dossier.guilds.get("criminals", 0)
    edge = offence(state, tables, realm, mission, victim) - theirs
    faces = [court.foreseen[mission]] if mission in court.foreseen else _D20
    odds = _Odds([face + edge - tables.espionage.dc[mission] for face in faces])
    success, near = odds.of(lambda margin: margin >= 0), -tables.espionage.partial_margin
    if mission != "spy" or victim == realm:
        season.remark(say("{chance} to succeed", chance=success))
    else:
        partial, false = odds.of(lambda m: near <= m < 0), odds.of(lambda m: m < near)
        told = "{true} for a true report, {partial} partial, {false} false"
        season.remark(say(told, true=success, partial=partial, false=false))
    if is_foreign:
        caught = [face - edge >= _exposed_at(tables, m) for m in odds.margins for face in _D20]
        season.remark(say("{chance} to be exposed", chance=_percent(sum(caught), len(caught))))
        season.remark(
            say("if their thieves count as level {n} and nobody counter-scries", n=theirs)
        )
