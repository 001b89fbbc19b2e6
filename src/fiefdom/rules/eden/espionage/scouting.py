"""Hidden Scouts: their free reports, and the search for them (E-MAR-14, E-MAR-15, E-SUP-18)."""

from collections import defaultdict
from dataclasses import dataclass, field

from fiefdom.core.audience import REFEREE_ONLY
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, rolled
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, realms, secrecy, troops
from fiefdom.rules.eden.council import Season, name, notes, place
from fiefdom.rules.eden.espionage import contest, reports, review
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.week import Week


class ScoutsFound(Event):
    finder: str
    realm: str
    units: list[Words]
    place: str
    says = say("{finder} finds {units}, of {realm}, hiding in {place}.")


class ScoutsEluded(Event):
    finder: str
    realm: str
    place: str
    says = say("In secret: {realm}'s Scouts elude those of {finder} in {place}.")


@dataclass
class _Gathered:
    drafts: dict[tuple[str, Hex], reports.Draft] = field(default_factory=dict)


def search(season: Season, week: Week) -> None:
    """After the week's moves and before its battles. Those that stay hidden get to spy."""
    state, drafts = season.state, notes(season, _Gathered).drafts
    for hex in sorted({unit.hex for unit in state.units.values() if unit.hidden}):
        _comb(season, hex)
        for realm in intruders(state, hex):
            if (realm, hex) not in drafts:
                margin = contest.attempt(season, realm, "spy", hex, free=True)
                drafts[realm, hex] = reports.draft(season, realm, hex, "scouts", margin)


def intruders(state: State, hex: Hex) -> dict[str, list[Unit]]:
    """The Scouts that hide in a province from its ruler, by realm."""
    ruler = land.ruler(state, hex)
    hidden = defaultdict(list)
    for unit in troops.ashore(state, hex):
        if ruler and unit.hidden and not realms.are_friends(state, ruler, unit.owner):
            hidden[unit.owner].append(unit)
    return dict(sorted(hidden.items()))


def _comb(season: Season, hex: Hex) -> None:
    """The searchers roll once, however many realms hide from them, and hear only of a find."""
    state, hiding = season.state, intruders(season.state, hex)
    ruler = land.ruler(state, hex) or ""
    searchers = [u for u in troops.stationed(state, ruler, hex) if troops.is_scout(state, u)]
    if not hiding or not searchers:
        return
    seeking = _woodcraft(season, searchers)
    for realm, units in hiding.items():
        stealth = _woodcraft(season, units)
        if seeking.total > stealth.total:
            unmask(season, ruler, units, seeking, stealth)
        else:
            eluded = ScoutsEluded(name(season, ruler), name(season, realm), place(season, hex))
            season.record("E-SUP-18", eluded, seeking, stealth, to=REFEREE_ONLY)


def _woodcraft(season: Season, scouts: list[Unit]) -> Sum:
    state, realm, hex = season.state, scouts[0].owner, scouts[0].hex
    label = say("{realm}'s Scouts", realm=name(season, realm))
    roll = season.roll("d20", realm, f"search/{hex}/{state.week}", label)
    best = max(troops.command(state, season.tables, scout) for scout in scouts)
    return Sum.of(label, rolled(roll), plus(best, say("best Command")))


def unmask(season: Season, finder: str, units: list[Unit], *workings: Sum) -> None:
    for unit in units:
        unit.hidden = False
    realm, hex = name(season, units[0].owner), units[0].hex
    found = ScoutsFound(name(season, finder), realm, troops.described(units), place(season, hex))
    seeing = secrecy.witnesses(season.state, season.tables, hex)
    season.record("E-MAR-15", found, *workings, to=seeing)


def report_back(season: Season) -> None:
    """Delivers the Scouts' free Spy reports."""
    review.send_home(season, list(notes(season, _Gathered).drafts.values()))
