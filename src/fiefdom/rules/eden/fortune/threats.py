"""What lives in the wild, and what beating it is worth (E-SUP-15)."""

from fiefdom.core.audience import REFEREE, Audience
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.questions import Ask
from fiefdom.core.sums import Sum, rolled
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import secrecy, troops
from fiefdom.rules.eden.council import Season, is_reviewed, place, realm_roll
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.fortune.tables import Threat
from fiefdom.rules.eden.state import Unit, Wilderness
from fiefdom.rules.eden.terms import WILD, title


class ThreatAppeared(Event):
    place: str
    units: list[Words]
    bounty: int
    says = say("A threat shows itself in {place}: {units}. Beating it is worth {bounty} RP.")


def described(threat: Threat) -> str:
    return f"{threat.units} {title(threat.creature)}"


def rouse(season: Season, hex: Hex, facing: list[str]) -> None:
    """Rolls a threat and puts it in the hex, before the eyes of the realms `facing` it."""
    state, tables = season.state, season.tables
    to = secrecy.witnesses(state, tables, hex, *facing)
    roll = _roll(season, hex, facing, to)
    threat = _reviewed(season, hex, tables.fortune.threat_on(roll.total))
    design = Design(next(iter(tables.races)), creature=threat.creature)
    kind = title(threat.creature)
    units = [troops.enlist(state, WILD, kind, design, hex) for _ in range(threat.units)]
    bounty = put_a_price_on(season, hex, units)
    appeared = ThreatAppeared(place(season, hex), troops.described(units), bounty)
    season.record("E-SUP-15", appeared, roll, to=to)


def put_a_price_on(season: Season, hex: Hex, units: list[Unit]) -> int:
    wounds = sum(profile(unit.design, season.tables).wounds for unit in units)
    bounty = wounds * season.tables.fortune.bounty
    lair = season.state.wilds.setdefault(hex, Wilderness())
    lair.bounty, lair.is_cleared = lair.bounty + bounty, False
    return bounty


def _roll(season: Season, hex: Hex, facing: list[str], to: Audience) -> Sum:
    """The die is the hex's own, whoever finds it. Of several auguries, the mildest comes true."""
    courts, die = season.state.courts, season.tables.fortune.threat_die
    foreseen = {realm: face for realm in facing if (face := courts[realm].foreseen.get("threat"))}
    if not foreseen:
        label = say("the threat in {hex}", hex=hex)
        return Sum.of(say("Threat"), rolled(season.roll(die, WILD, f"threat/{hex}", label, to=to)))
    seers = [realm for realm, face in foreseen.items() if face == min(foreseen.values())]
    terms = [realm_roll(season, seer, "threat", die, hex, to=to) for seer in seers]
    return Sum.of(say("Threat"), terms[0])


def _reviewed(season: Season, hex: Hex, threat: Threat) -> Threat:
    if not is_reviewed(season, "threats"):
        return threat
    prompt = say(
        "The dice put {threat} in {place}. What is found there?",
        threat=described(threat),
        place=place(season, hex),
    )
    options = {described(each): each for each in season.tables.fortune.threats}
    ask = Ask(REFEREE, "threat", "E-SUP-15", prompt, {"hex": hex})
    return season.choose(ask, options, described(threat))
