"""Who fights whom at sea, the referee's say, and what comes of it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from fiefdom.core.audience import REFEREE, REFEREE_ONLY
from fiefdom.core.dice import Lots
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.events import Event
from fiefdom.core.questions import Ask
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import land, realms, secrecy, troops
from fiefdom.rules.eden.battle.review import FoughtOnPaper
from fiefdom.rules.eden.council import Season, is_reviewed, name, place
from fiefdom.rules.eden.navy import ships
from fiefdom.rules.eden.navy.combat import Combatant, Fight
from fiefdom.rules.eden.navy.encounters import Squadron
from fiefdom.rules.eden.navy.events import LookoutKept
from fiefdom.rules.eden.navy.records import Ship
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.tidings import BattleFought, scale_of


class ShipsFate(Struct, frozen=True):
    realm: str
    ship: str
    shots: int
    rams: int
    fate: Text
    is_lost: bool = False


class SeaFight(Event):
    place: str
    attacker: str
    defender: str
    rounds: int
    winner: str
    fates: list[ShipsFate]

    def tell(self) -> Text:
        sentence = say("{attacker} brings {defender} to battle at {place}. After {long}, {end}.")
        end = say("{realm} holds the water", realm=self.winner)
        long = plural("{n} round", "{n} rounds", self.rounds)
        return self.filling(sentence, long=long, end=end if self.winner else say("neither has won"))

    def blocks(self) -> Iterator[Block]:
        yield Paragraph(self.tell(), self.rule)
        columns = say("Realm"), say("Ship"), say("Shots hit"), say("Rams hit"), say("Fate")
        yield Table(columns, [(f.realm, f.ship, f.shots, f.rams, f.fate) for f in self.fates])
        rounds: dict[str, list[str]] = defaultdict(list)
        for roll in self.rolls():
            rounds[str(roll.label.values["n"])].append(str(roll.faces[0]))
        if dice := "; ".join(f"{n}: {' '.join(faces)}" for n, faces in rounds.items()):
            yield Paragraph(say("Dice by round, in the order of the ships: {dice}.", dice=dice))


def fight_all(season: Season, squadrons: list[Squadron]) -> None:
    season.together([partial(_engage, season, melee) for melee in _melees(squadrons)])


def _melees(squadrons: list[Squadron]) -> Iterator[list[Squadron]]:
    """The squadrons that are in touch with each other, and with no others."""
    seen: set[Squadron] = set()
    for first in squadrons:
        if first.foes and first not in seen:
            melee = [first]
            for squadron in melee:
                melee += [foe for foe in squadron.foes if foe not in melee]
            seen.update(melee)
            yield melee


def _afloat(state: State, squadron: Squadron) -> list[Ship]:
    return [state.ships[ship.id] for ship in squadron.ships if ship.id in state.ships]


def _engage(season: Season, melee: list[Squadron]) -> None:
    """Pair by pair as the lot falls (E-R-58), those with Warships on both sides first."""
    state, hex = season.state, min(squadron.hex for squadron in melee)
    label = say("Who meets whom at {hex}", hex=hex)
    lots = season.lots("sea", f"pairs/{hex}/{state.week}", label, to=REFEREE_ONLY)
    season.record("E-R-58", LookoutKept(place(season, hex)), lots.roll, to=REFEREE_ONLY)
    pairs = lots.shuffled((one, foe) for one in melee if one.seeks_battle for foe in one.foes)
    pairs.sort(key=lambda pair: not any(ship.is_warship for ship in pair[1].ships))
    met: set[frozenset[Squadron]] = set()
    fights: dict[frozenset[str], list[Fight]] = defaultdict(list)
    for pair in pairs:
        ours, theirs = (_afloat(state, squadron) for squadron in pair)
        if frozenset(pair) not in met and _can_attack(state, ours, theirs):
            met.add(frozenset(pair))
            fight = _fight(season, lots, ours, theirs)
            fights[frozenset(fight.realms)].append(fight)
    for between_two in fights.values():
        _publish(season, between_two)


def _can_attack(state: State, ours: list[Ship], theirs: list[Ship]) -> bool:
    """Transports are safe while an escort floats beside them (E-NAV-16)."""
    if not theirs or not any(ship.is_warship for ship in ours):
        return False
    return any(ship.is_warship for ship in theirs) or not any(
        ship.is_warship
        and realms.are_friends(state, theirs[0].owner, ship.owner)
        and realms.are_at_war(state, ours[0].owner, ship.owner)
        for ship in state.shipping.at(theirs[0].hex)
    )


def _fight(season: Season, lots: Lots, ours: list[Ship], theirs: list[Ship]) -> Fight:
    state, hex = season.state, theirs[0].hex
    for ship in ours:
        ships.move(state, ship, hex)
    witnesses = secrecy.witnesses(state, season.tables, hex)
    fight = Fight(season, hex, lots, ours, theirs)
    fight.run()
    if is_reviewed(season, "battles"):
        _review(season, fight)
    fates = [
        ShipsFate(
            name(season, c.ship.owner),
            c.ship.name,
            c.shots,
            c.rams,
            _settle(season, c),
            is_lost=not c.is_fighting,
        )
        for c in fight.combatants
        if c.ship.id in state.ships
    ]
    attacker, defender = (name(season, realm) for realm in fight.realms)
    winner = name(season, fight.winner) if fight.winner else ""
    event = SeaFight(place(season, hex), attacker, defender, fight.rounds, winner, fates)
    season.record("E-SUP-36", event, *fight.rolls, to=witnesses)
    return fight


def _review(season: Season, fight: Fight) -> None:
    """A victory sinks the other side and spares this one, and a draw spares all."""
    where = place(season, fight.hex)
    season.record("E-UNIT-01", FoughtOnPaper(where), *fight.rolls, to=REFEREE_ONLY)
    lost: list[Words] = [
        say("{ship} of {realm}", ship=each.ship.name, realm=name(season, each.ship.owner))
        for each in fight.combatants
        if not each.is_fighting
    ]
    prompt = say(
        "Sea battle of {realms} at {place}, week {week}. Sunk or taken: {lost}. Accept it, name a "
        "victor who loses no ship and sinks the rest, or call a draw in which no ship is lost.",
        realms=[name(season, realm) for realm in fight.realms],
        place=where,
        week=season.state.week,
        lost=lost or say("none"),
    )
    options: dict[str, list[str]] = {"accept": []}
    options |= {f"victory for {name(season, realm)}": [realm] for realm in fight.realms}
    options["draw"] = fight.realms
    ask = Ask(REFEREE, "sea_battle", "E-UNIT-01", prompt, {"hex": fight.hex})
    if spared := season.choose(ask, options, "accept"):
        for each in fight.combatants:
            each.captor, each.left = None, max(1, each.left) if each.ship.owner in spared else 0


def _settle(season: Season, combatant: Combatant) -> Text:
    """Gives a ship its wounds, sinks it or hands it over, and says which."""
    state = season.state
    ship = state.ships[combatant.ship.id]
    ship.wounds, ship.fought = max(0, ship.hull.wounds - combatant.left), state.now
    if combatant.is_fighting:
        return say("{left} of {all} Wounds left", left=combatant.left, all=ship.hull.wounds)
    crew = troops.described(ships.aboard(state, ship))
    ships.lose(state, ship)
    fate = say("sunk")
    if combatant.captor and combatant.left:
        prize = ships.launch(state, combatant.captor, ship.hex, ship.hull)
        prize.wounds, prize.fought = ship.wounds, state.now
        fate = say("taken by {realm}", realm=name(season, combatant.captor))
    return say("{fate}, with {units}", fate=fate, units=crew) if crew else fate


def _publish(season: Season, fights: list[Fight]) -> None:
    """The news tells of all the fights between two realms as one battle."""
    state, rules, first = season.state, season.tables.navy.battle, fights[0]
    last_seen = {each.ship.id: each for fight in fights for each in fight.combatants}
    afloat = {each.ship.owner for each in last_seen.values() if each.is_fighting}
    winners = afloat if len(afloat) == 1 else set()
    news = BattleFought(
        place=place(season, first.hex),
        terrain=land.terrain(state, first.hex),
        week=state.week,
        kind="sea",
        scale=scale_of(len(last_seen), rules.battle_from, rules.great_battle_from),
        rounds=max(fight.rounds for fight in fights),
        winners=[name(season, realm) for realm in winners],
        losers=[name(season, realm) for realm in first.realms if realm not in winners],
        defenders=[name(season, first.realms[1])],
    )
    season.record("E-SUP-36", news)
    if first.hex not in state.battlefields:
        state.battlefields.append(first.hex)
