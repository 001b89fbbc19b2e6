"""Who may assault (E-SUP-34, E-REG-10, E-R-38), and what a won assault brings."""

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import realms, secrecy, troops
from fiefdom.rules.eden.battle import hazards, sides
from fiefdom.rules.eden.battle.sides import Meeting
from fiefdom.rules.eden.council import Season, name, only, place
from fiefdom.rules.eden.sieges import conquest, shelter
from fiefdom.rules.eden.week import Stack


class AttackCalledOff(Event):
    units: list[Words]
    place: str
    reason: Text
    says = say("The attack by {units} at {place} is called off. {reason}")


class EnteredUnopposed(Event):
    realms: list[Words]
    place: str
    says = say("Nobody mans the walls of {place} against {realms}. It falls without a fight.")


def call_off(season: Season, stack: Stack, reason: Text, rule: str) -> None:
    """What they were to do afterwards is dropped too, since it counted on a victory."""
    if units := stack.at_hand(season.state):
        told = AttackCalledOff(troops.described(units), place(season, stack.hex), reason)
        season.record(rule, told, to=only(season, stack.realm))
        for unit in units:
            unit.tasks = []


def mount(season: Season, hex: Hex, stacks: list[Stack]) -> Meeting | None:
    """The assault on a hex where no battle is fought in the open. All who may, go in together."""
    state, tables = season.state, season.tables
    stormers = []
    for stack in stacks:
        if stack.realm in shelter.occupiers(state, hex):
            stack.finish()
        elif obstacle := _obstacle(season, stack.realm, hex):
            call_off(season, stack, obstacle, "E-R-38")
        else:
            stormers += stack.at_hand(state)
            stack.finish()
    for unit in stormers:
        unit.hidden = unit.fortified = False
    stormers = hazards.cross_the_fire(season, stormers)
    if not stormers:
        return None
    meeting = sides.at_the_walls(state, hex, stormers, shelter.sheltered(state, tables, hex))
    if not meeting:
        victors = sorted({unit.owner for unit in stormers})
        entered = EnteredUnopposed([name(season, realm) for realm in victors], place(season, hex))
        season.record("E-R-38", entered, to=secrecy.witnesses(state, tables, hex))
        for realm in victors:
            conquest.occupy(season, realm, hex)
    return meeting


def _obstacle(season: Season, realm: str, hex: Hex) -> Text | None:
    state = season.state
    foreign = [o for o in shelter.owners(state, hex) if not realms.are_friends(state, realm, o)]
    if not foreign:
        return say("There is no foreign centre or fortification here.")
    if not realms.are_at_war(state, realm, foreign[0]):
        return say("An assault needs war with {realm}.", realm=name(season, foreign[0]))
    cover = shelter.sheltered(state, season.tables, hex)
    if any(unit.id not in cover for unit in troops.strangers(state, realm, hex)):
        return say("Hostile units stand in the open.")
    return None
