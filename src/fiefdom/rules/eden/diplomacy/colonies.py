"""Sever Ties (E-REG-26, E-R-63)."""

from fiefdom.core.orders.names import name_key, slug
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import centres, troops
from fiefdom.rules.eden.army import designer
from fiefdom.rules.eden.council import Season, own_centre, place
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.phrases import Place, Title
from fiefdom.rules.eden.state import Centre, Court, Realm, State, Unit
from fiefdom.rules.eden.tidings import TiesSevered


class SeverTies(Action, frozen=True):
    """Set a colony free, with your units in it. It becomes a realm that keeps itself up and defends
    itself, until the referee hands it to a player. It is no ally of yours, and at war with none."""

    known_as = "Set a colony free"
    phrasings = ("sever ties with|to {colony} [as {name}]",)
    rule = "E-REG-26"
    example = 'sever ties with 0911 as "Free Newhaven"'
    phase = Phase.REGENT
    colony: Place
    name: Title = ""

    def carry_out(self, season: Season, realm: str) -> None:
        state, where = season.state, place(season, self.colony)
        centre = own_centre(season, realm, self.colony, self.rule)
        if centre.hex not in links.colonies(state, realm):
            raise Refusal(say("{place} is not a colony.", place=where), "E-R-26")
        called = self.name or centre.name
        if any(name_key(r.name) == name_key(called) for r in state.realms.values() if not r.is_npc):
            taken = say("There is a realm called {name}. Add “as” and a new name.", name=called)
            raise Refusal(taken, self.rule)
        free = _establish(season, centre, called)
        centres.hand_over(season, centre, free)
        for unit in troops.stationed(state, realm, centre.hex):
            _swear_in(state, unit, free)
        season.record(self.rule, TiesSevered(state.realms[realm].name, where, called))


def _establish(season: Season, centre: Centre, called: str) -> str:
    """The hex in its id keeps it apart from others freed in the same season."""
    state, parent = season.state, season.state.realms[centre.owner]
    id = f"{slug(called)}-{centre.hex}"
    while id in state.realms:
        id += f"-{state.turn}"
    state.realms[id] = Realm(called, centre.race, parent.civilisation, is_npc=True)
    state.realms[id].alignment = parent.alignment
    designs = dict([designer.bare(state, season.tables, id)])
    state.courts[id] = Court(explored={centre.hex: state.turn}, designs=designs)
    return id


def _swear_in(state: State, unit: Unit, realm: str) -> None:
    """Under a new number, with no orders, formation or unfinished training."""
    troops.remove(state, unit)
    sworn = troops.enlist(state, realm, troops.kind_of(unit), unit.design, unit.hex)
    sworn.wounds, sworn.fortified, sworn.conjured = unit.wounds, unit.fortified, unit.conjured
    sworn.raised, sworn.arrived = unit.raised, unit.arrived
    if not unit.design.is_monster:
        state.courts[realm].designs.setdefault(troops.kind_of(unit), unit.design)
