"""A spell's attack on ships (E-R-221)."""

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.sums import Sum, plus, rolled
from fiefdom.core.text import Text, plural, say
from fiefdom.rules.eden import secrecy
from fiefdom.rules.eden.battle import engine
from fiefdom.rules.eden.council import Season, name, place
from fiefdom.rules.eden.navy import ships


class ShipStruck(Event):
    cause: Text
    ship: str
    realm: str
    place: str
    fate: Text
    says = say("{cause} strikes {ship}, of {realm}, at {place}. {fate}")


def strike(season: Season, hex: Hex, bonus: int, cause: Text, rule: str) -> None:
    """One attack on each ship in the hex, as on any unit (E-SUP-20)."""
    state, tables = season.state, season.tables
    witnesses = secrecy.witnesses(state, tables, hex)
    for ship in sorted(state.shipping.at(hex), key=lambda ship: ship.id):
        label = say("The attack on {ship}", ship=ship.name)
        roll = season.roll("d20", ship.owner, f"wreck/{hex}/{state.week}", label)
        wounds = engine.wounds_dealt(roll.total, bonus, tables.navy.battle.defense, tables.battle)
        ship.wounds += wounds
        fate = plural("It takes {n} wound.", "It takes {n} wounds.", wounds)
        if ship.wounds_left <= 0:
            ships.lose(state, ship)
            ships.tidy_fleets(state, tables, ship.owner)
            fate = say("It sinks with all aboard.")
        struck = ShipStruck(cause, ship.name, name(season, ship.owner), place(season, hex), fate)
        season.record(rule, struck, Sum.of(label, rolled(roll), plus(bonus, cause)), to=witnesses)
