"""Beginning and ending a war (B-ACT-25, B-R-50)."""

from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.borgherre import realm
from fiefdom.rules.borgherre.council import Action, Council, name
from fiefdom.rules.borgherre.phrases import RegentId
from fiefdom.rules.borgherre.state import OUTLAWS, War
from fiefdom.rules.borgherre.war.conquest import let_lapse
from fiefdom.rules.borgherre.war.marching import lead
from fiefdom.rules.borgherre.war.month import this_month
from fiefdom.rules.borgherre.war.sieges import post


class WarDeclared(Event):
    attacker: Words
    defender: Words
    renewed: bool

    def tell(self) -> Text:
        if self.renewed:
            return self.filling(say("{attacker} takes the field again against {defender}."))
        return self.filling(say("{attacker} declares war on {defender}."))


def declare(step: Council, attacker: str, defender: str) -> None:
    """Gives both sides their war moves in this action round. It voids the treaties between them."""
    state, both = step.state, {attacker, defender}
    this_month(step).declarations.append((attacker, defender))
    war = next((war for war in state.wars if {war.attacker, war.defender} == both), None)
    step.record(
        "B-ACT-25", WarDeclared(name(step, attacker), name(step, defender), war is not None)
    )
    if war is None:
        state.wars.append(war := War(attacker, defender))
    war.campaigning = True
    state.treaties[:] = [treaty for treaty in state.treaties if set(treaty.parties) != both]
    # A former ally's troops cannot stay in the castles of his enemy.
    guests = [
        id
        for id, unit in state.units.items()
        if unit.garrison and {unit.owner, state.provinces[unit.province].ruler} == both
    ]
    post(step, guests, inside=False)


class DeclareWar(Action, frozen=True):
    """Give both sides four war moves this month. Each later month of marching needs a new one.

    A war on the outlaws opens the provinces that have no ruler.
    """

    phrasings = (
        "declare war on|against|upon|with {enemy}",
        "renew|continue war on|against|with {enemy}",
        "declare war on|against outlaws",
    )
    rule = "B-ACT-25"
    example = "declare war on Torvald"
    enemy: RegentId | None = None

    def carry_out(self, step: Council, actor: str) -> None:
        if self.enemy == actor:
            raise Refusal(say("Name somebody other than yourself."), self.rule)
        if self.enemy in realm.allies(step.state, actor):
            raise Refusal(say("You are allies. End the alliance first."), self.rule, sure=False)
        declare(step, actor, self.enemy or OUTLAWS)


class PeaceMade(Event):
    one: Words
    other: Words
    says = say("{one} and {other} make peace.")


def make_peace(step: Council, one: str, other: str) -> None:
    """B-R-103."""
    state = step.state
    state.wars[:] = [war for war in state.wars if {war.attacker, war.defender} != {one, other}]
    step.record("B-R-103", PeaceMade(name(step, one), name(step, other)))
    let_lapse(step)
    for guest, host in ((one, other), (other, one)):
        own = (id for id in state.provinces if realm.controller(state, id) == guest)
        homes = [id for id in own if realm.is_passable(state, step.tables, id)]
        camps = dict.fromkeys(unit.province for unit in realm.units_of(state, guest).values())
        for camp in [camp for camp in camps if realm.controller(state, camp) == host]:
            ways = (realm.way(state, camp, home, lambda _: True) for home in homes)
            if way := min(filter(None, ways), key=len, default=None):
                column = list(realm.units_of(state, guest, camp))
                lead(step, column, way, "B-R-103")
