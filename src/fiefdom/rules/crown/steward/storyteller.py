"""The steward in the referee's chair: passes the years, rules on ventures and stirs the powers."""

from random import Random

from fiefdom.core.orders.declaration import Order
from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.questions import Question
from fiefdom.rules.crown import realm
from fiefdom.rules.crown.armies import Move
from fiefdom.rules.crown.conquest import Attack, Raid
from fiefdom.rules.crown.naming import names, names_in_use, numbered
from fiefdom.rules.crown.phrases import ALL_TROOPS
from fiefdom.rules.crown.state import View
from fiefdom.rules.crown.steward.forces import Forces
from fiefdom.rules.crown.steward.tales import TALES
from fiefdom.rules.crown.tables import Tables
from fiefdom.rules.crown.world import Command
from fiefdom.rules.crown.year import PassYear

_PRIZES = {"minor_success": 1, "success": 2, "great_success": 3, "grand_success": 3, "overshoot": 3}


def orders(view: View, tables: Tables, chance: Random) -> list[Order]:
    """Each year has two steps, so that every blow can be answered."""
    if view.round:
        return [PassYear()]
    if chance.random() > 0.5:
        return []
    forces = Forces(view)
    powers = [id for id, player in view.players.items() if player.is_power]

    def will_stand(power: str) -> bool:
        """The players' orders run first, and may cost it a battle."""
        rival = forces.whose_turn(forces.troops[power][0].province)
        return rival is None or forces.strength(power) > tables.battles.loser_loses

    armed = [id for id in powers if forces.troops[id] and will_stand(id)]
    if not armed:
        return []
    power = chance.choice(armed)
    camp = forces.troops[power][0].province
    reach = [camp, *view.provinces[camp].neighbours]
    blows: list[tuple[str, Order]] = [
        (site.province, Raid(id))
        for id, site in view.sites.items()
        if site.province and site.province in reach and site.owner not in powers
    ]
    blows += [
        (id, Attack(id, holder))
        for id in reach
        for holder in view.provinces[id].parcels
        if holder not in powers and not view.provinces[id].fortress
    ]
    if not blows:
        return []
    there, blow = chance.choice(blows)
    commands = [Move(there, (ALL_TROOPS,)), blow] if there != camp else [blow]
    scribe = Scribe(Grammar([]), names(view))
    return [Command(power, scribe.write(order)) for order in commands]


def answer(view: View, question: Question, chance: Random) -> str | None:
    if question.topic == "events":
        return _event(view, chance)
    tale = next((tale for tale in TALES if tale.goal == question.facts.get("goal")), None)
    if tale is None:
        return None
    outcome = str(question.facts["outcome"])
    if outcome not in _PRIZES:
        mishap = "; deduct 2 ducats" if outcome == "critical_failure" else ""
        return f'narrate "{tale.setback}"{mishap}'
    prize = tale.prize.format(
        n=_PRIZES[outcome],
        home=f'"{view.players[str(question.facts["venturer"])].home}"',
        name=tale.prize_name and numbered(tale.prize_name, names_in_use(view)),
    )
    excess = '; narrate "It all goes to somebody\'s head, and the bills follow."; deduct 1 ducat'
    return f'narrate "{tale.triumph}"; {prize}{excess if outcome == "overshoot" else ""}'


def _event(view: View, chance: Random) -> str | None:
    draw = chance.random()
    if draw < 0.25 and view.sites:
        id = chance.choice(list(view.sites))
        revenue = int(view.sites[id].revenue) + 1
        return f'narrate "Trade is brisk on every road."; set revenue of "{id}" to {revenue}'
    beaten = [id for id, p in view.players.items() if p.is_power and not realm.troops_of(view, id)]
    if draw < 0.7 and beaten:
        name = numbered("{} Border Horde", names_in_use(view))
        horde = f'award force "{name}" strength {chance.randint(2, 5)} to "{chance.choice(beaten)}"'
        return f'narrate "Beacons burn along the border."; {horde}'
    return None
