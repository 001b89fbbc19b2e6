"""The news desk: each public event becomes an item, with the facts that its prose can use.

It reads the tidings, and of the state only the map, the realms, their centres and the sieges.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from fiefdom.core.audience import EVERYONE
from fiefdom.core.events import Event
from fiefdom.core.text import Words
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden import land, realms, tidings
from fiefdom.rules.eden.herold import words
from fiefdom.rules.eden.herold.tables import Herold
from fiefdom.rules.eden.state import State
from fiefdom.rules.eden.terms import WILD


class Item(Struct):
    """`realms` did the thing, to or with `others`."""

    topic: str
    realms: list[str]
    others: list[str]
    place: str
    weight: int
    facts: dict[str, str]
    flavours: list[str] = []
    event: Event | None = None

    @property
    def plain(self) -> str:
        """For when no template fits."""
        return ENGLISH(self.event.tell()) if self.event else ""


class Desk:
    def __init__(self, state: State, figures: Herold) -> None:
        self.state = state
        self.figures = figures
        in_order = sorted(state.realms.items(), key=lambda pair: (not pair[1].is_out, pair[0]))
        self._ids = {realm.name: id for id, realm in in_order}
        self.wild = realms.name(state, WILD)
        self._fought: set[tuple[str, ...]] = set()

    def gather(self, events: Iterable[Event]) -> list[Item]:
        """In the order in which they happened, and then what is still going on."""
        items = []
        for event in events:
            if event.audience is EVERYONE and (item := self._read(event)):
                item.event = event
                items.append(item)
        items += self._long_sieges(
            {item.place for item in items if item.topic in ("siege", "beset")}
        )
        return [*items, *self._idle_wars(items)]

    def war_began(self, one: str, other: str) -> int | None:
        """The turn, if the realms of these names are at war."""
        realm = self.state.realms.get(self._ids.get(one, ""))
        return realm.wars.get(self._ids.get(other, "")) if realm else None

    def item(
        self,
        topic: str,
        by: Sequence[Words],
        to: Sequence[Words] = (),
        at: str = "",
        /,
        **facts: str,
    ) -> Item:
        state, season = self.state, words.SEASONS[self.state.season]
        names, others = [ENGLISH(name) for name in by], [ENGLISH(name) for name in to if name]
        facts = {"season": season, "realm": words.listed(names), **self._whereabouts(at), **facts}
        facts["other"] = words.listed(others)
        flavours = [season]
        if (hex := at.partition(" ")[0]) in state.land:
            flavours.append(state.land[hex].terrain)
            facts["ground"] = words.ground(state.land[hex].terrain)
        if len(names) == 1 and names[0] in self._ids:
            realm = state.realms[self._ids[names[0]]]
            seat = state.centres.get(realm.capital or "")
            facts |= {"folk": words.folk(realm), "ruler": words.ruler(realm)}
            facts["capital"] = seat.name if seat else ""
            flavours += [realm.race, realm.government, realm.civilisation]
        weight = self.figures.weights.get(topic, 0)
        return Item(topic, names, others, at, weight, facts, flavours)

    def _whereabouts(self, place: str) -> dict[str, str]:
        """A hex with no centre is known by a neighbour that has one."""
        hex, _, name = place.partition(" ")
        if name:
            return {"place": name, "at": f"at {name}"}
        if hex not in self.state.land:
            return {}
        near = sorted(near for near in land.around(self.state, hex) if near in self.state.centres)
        return {"at": f"near {self.state.centres[near[0]].name}" if near else f"in hex {hex}"}

    def _read(self, event: Event) -> Item | None:
        return self._of_war(event) or self._of_courts(event) or self._of_the_land(event)

    def _of_courts(self, e: Event) -> Item | None:
        match e:
            case tidings.WarDeclared():
                return self.item("war", [e.realm], [e.foe])
            case tidings.PeaceMade():
                length = words.counted(e.seasons, "season")
                return self.item("peace", e.realms[:1], e.realms[1:], length=length)
            case tidings.AllianceForged():
                return self.item("alliance", e.realms[:1], e.realms[1:])
            case tidings.AllianceBroken():
                return self.item("alliance_broken", [e.realm], [e.ally])
            case tidings.TreatySigned():
                return self.item("treaty", e.realms[:1], e.realms[1:])
            case tidings.TreatyEnded():
                return self.item("treaty_ended", [e.realm], [e.partner])
            case tidings.SpiesExposed():
                return self.item("spies", [e.sender], [e.victim], e.place, mission=e.mission)
            case tidings.RealmFounded():
                return self.item("realm_founded", [e.realm], [], e.capital)
            case tidings.TiesSevered():
                return self.item("independence", [e.realm], [e.new_realm], e.place)
            case tidings.CapitalMoved():
                return self.item("capital_moved", [e.realm], [], e.place)
            case tidings.RealmFell():
                return self.item("realm_fell", [e.realm])
        return None

    def _of_war(self, e: Event) -> Item | None:
        match e:
            case tidings.BattleFought():
                return self._battle(e)
            case tidings.SiegeLaid():
                topic = "beset" if e.besiegers == [self.wild] else "siege"
                return self.item(topic, e.besiegers, [e.owner], e.place)
            case tidings.SiegeLifted():
                length = words.counted(e.weeks, "week")
                return self.item("siege_lifted", [e.owner], [], e.place, length=length)
            case tidings.GatesOpened():
                return self.item("gates_opened", e.besiegers, [e.owner], e.place)
            case tidings.Plundered():
                return self.item("plundered", [e.realm], [e.owner], e.place)
            case tidings.Razed():
                return self.item("razed", [e.realm], [e.owner], e.place, size=e.size.lower())
            case tidings.Conquered():
                topic = "capital_taken" if e.was_capital else "conquered"
                return self.item(topic, [e.realm], [e.owner], e.place, size=e.size.lower())
            case tidings.FormationNamed():
                return self.item("honours", [e.realm], kind=e.kind, name=e.name)
        return None

    def _of_the_land(self, e: Event) -> Item | None:
        match e:
            case tidings.CentreFounded():
                return self.item("founded", [e.realm], [], e.place, size=e.size.lower())
            case tidings.CentreGrew():
                item = self.item("grew", [e.realm], [], e.place, size=e.size.lower())
                if centre := self.state.centres.get(e.place.partition(" ")[0]):
                    item.weight += self.figures.points[centre.size]
                return item
            case tidings.CentreShrank():
                topic = "shrank" if e.size else "abandoned"
                return self.item(topic, [e.realm], [], e.place, size=e.size.lower())
            case tidings.CampsMoved():
                hexes = words.listed(ENGLISH(place).partition(" ")[0] for place in e.places)
                return self.item("camps", [e.realm], hexes=hexes)
            case tidings.Built():
                item = self.item(
                    "built", [e.realm], [], e.place, what=e.what, one=words.one(e.what)
                )
                item.flavours.append(e.what)
                return item
            case tidings.Befell():
                foes = [self.wild] if e.happening == "threat" else []
                return self.item(e.happening, [e.realm], foes, e.place)
            case tidings.Portent():
                return self.item("portent", [], [], e.place, spell=e.spell, owner=e.owner)
        return None

    def _battle(self, battle: tidings.BattleFought) -> Item:
        meeting = (battle.place, battle.kind, ENGLISH(battle.winners), ENGLISH(battle.losers))
        is_again = meeting in self._fought and bool(battle.winners)
        self._fought.add(meeting)
        topic = "rematch" if is_again else self._kind_of(battle)
        winners, losers = battle.winners, battle.losers
        sides = (winners, losers) if winners else (losers[:1], losers[1:])
        when = f"in the {words.ordinal(battle.week)} week"
        item = self.item(topic, *sides, battle.place, when=when, scale=battle.scale)
        item.facts["ground"] = words.ground(battle.terrain)
        if battle.scale == "great battle":
            item.weight = max(item.weight, self.figures.weights["great_battle"])
        if battle.rounds <= 1:
            item.flavours.append("swift")
        elif battle.rounds >= self.figures.long_battle:
            item.flavours.append("long")
        return item

    def _kind_of(self, battle: tidings.BattleFought) -> str:
        if not battle.winners:
            return "stalemate"
        if self.wild in (*battle.winners, *battle.losers):
            return "wild_won" if self.wild in battle.winners else "wild_beaten"
        if battle.kind == "assault":
            has_held = any(winner in battle.defenders for winner in battle.winners)
            return "assault_repulsed" if has_held else "assault_won"
        by_kind = {"sally": "sally", "sea": "sea_battle"}
        return by_kind.get(battle.kind, battle.scale.replace(" ", "_"))

    def _long_sieges(self, new: set[str]) -> Iterator[Item]:
        state = self.state
        for hex, siege in sorted(state.sieges.items()):
            place, owner = land.place(state, hex), land.ruler(state, hex)
            if owner and siege.besiegers and place not in new:
                sides = (
                    [realms.name(state, id) for id in siege.besiegers],
                    [realms.name(state, owner)],
                )
                length = words.counted(siege.weeks, "week")
                topic = "beset" if siege.besiegers == [WILD] else "siege_continues"
                yield self.item(topic, *sides, place, length=length)

    def _idle_wars(self, news: list[Item]) -> Iterator[Item]:
        state = self.state
        busy = {frozenset((a, b)) for item in news for a in item.realms for b in item.others}
        for id in realms.playing(state):
            for foe, began in sorted(state.realms[id].wars.items()):
                us, them = realms.name(state, id), realms.name(state, foe)
                if id < foe and frozenset((us, them)) not in busy:
                    nth = words.ordinal(max(1, state.turn - began + 1))
                    yield self.item("idle_war", [us], [them], nth=nth)
