"""One casting of a spell, and the things that many spells do with it."""

from collections.abc import Sequence
from typing import NamedTuple

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Working
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, troops
from fiefdom.rules.eden.council import Season, name, only, own_centre, place
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.spells.guilds import Caster
from fiefdom.rules.eden.spells.records import Enchantment, Spell, spell_name
from fiefdom.rules.eden.state import State, Unit
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import WEEKS, title, turn_name
from fiefdom.rules.eden.tidings import Portent


class SpellWorked(Event):
    spell: str
    outcome: Text
    says = say("{spell} {outcome}")


class Rite(NamedTuple):
    """A guild's spell, which takes effect at the start of `week`. `units` are those it is for."""

    season: Season
    caster: Caster
    spell: Spell
    rule: str
    week: int
    units: Sequence[Unit] = ()

    @property
    def state(self) -> State:
        return self.season.state

    @property
    def tables(self) -> Tables:
        return self.season.tables

    @property
    def realm(self) -> str:
        return self.caster.realm

    @property
    def hex(self) -> Hex:
        return self.caster.hex

    @property
    def place(self) -> str:
        return place(self.season, self.hex)

    @property
    def name(self) -> str:
        return spell_name(self.spell)

    @property
    def begins(self) -> int:
        return self.state.moment(self.week)

    @property
    def ends(self) -> int | None:
        match self.tables.spells.book[self.spell].lasts:
            case "instant" | "week":
                return self.begins
            case "weeks":
                return self.begins + self.caster.level - 1
            case "season":
                return self.state.moment(WEEKS)
        return None

    def until(self, ends: int | None) -> Text:
        if ends is None:
            return say("for good")
        turn, week = (ends - 1) // WEEKS + 1, (ends - 1) % WEEKS + 1
        if turn == self.state.turn:
            return say("to the end of week {n}", n=week)
        return say("to the end of week {n} of {season}", n=week, season=turn_name(turn))

    def places(self, hexes: Sequence[Hex]) -> list[Words]:
        return [place(self.season, hex) for hex in hexes]

    # What it needs

    def require_reach(self, hex: Hex, reach: int) -> None:
        if land.is_ocean(self.state, hex):
            raise Refusal(say("{hex} is open ocean.", hex=hex), "E-SUP-05")
        if (away := land.distance(self.state, self.hex, hex)) > reach:
            far = say(
                "{hex} is {away} hexes from {place}, and the spell reaches {reach}.",
                hex=hex,
                away=away,
                place=self.place,
                reach=reach,
            )
            raise Refusal(far, "E-R-52")

    def require_woodland(self) -> None:
        if land.terrain(self.state, self.hex) != (woodland := self.tables.spells.woodland):
            bare = say("{place} is not {terrain}.", place=self.place, terrain=title(woodland))
            raise Refusal(bare, self.rule)

    def require_region(self, hexes: Sequence[Hex], *, own: bool) -> None:
        """At most GL provinces, all joined to the guild's (E-R-52)."""
        if self.hex not in hexes:
            apart = say("The guild's own province, {place}, must be among them.", place=self.place)
            raise Refusal(apart, "E-R-52")
        self.require_at_most(len(hexes), say("provinces"))
        for hex in hexes:
            self.require_reach(hex, len(self.state.land))
            if own:
                own_centre(self.season, self.realm, hex, "E-R-52")
        joined = [self.hex]
        for hex in joined:
            joined += [h for h in land.around(self.state, hex) if h in hexes and h not in joined]
        if strays := [hex for hex in hexes if hex not in joined]:
            gap = say(
                "The provinces must join up with {place}, which leaves out {strays}.",
                place=self.place,
                strays=self.places(strays),
            )
            raise Refusal(gap, "E-R-52")

    def require_at_most(self, count: int, things: Text) -> None:
        if count > self.caster.level:
            many = say(
                "You name {count} {things}, and the guild in {place} is only of level {level}.",
                count=count,
                things=things,
                place=self.place,
                level=self.caster.level,
            )
            raise Refusal(many, self.rule)

    # What it does

    def tell(self, outcome: Text, *workings: Working) -> None:
        """`outcome` ends a sentence that begins with the spell's name."""
        worked = SpellWorked(self.name, outcome)
        self.season.record(self.rule, worked, *workings, to=only(self.season, self.realm))

    def show(self, hex: Hex) -> None:
        """Tells everybody, if it is a spell that nobody could miss."""
        if self.tables.spells.book[self.spell].public:
            ruler = land.ruler(self.state, hex)
            owner = name(self.season, ruler) if ruler else ""
            self.season.record(self.rule, Portent(self.name, place(self.season, hex), owner))

    def lay(self, hex: Hex) -> Enchantment:
        """It takes the place of an identical spell, but a province can have many Portals."""
        is_public = self.tables.spells.book[self.spell].public
        laid = Enchantment(self.spell, self.realm, self.ends, is_public, begins=self.begins)
        lying = self.state.enchantments.get(hex, [])
        others = [each for each in lying if each.spell != self.spell or each.leads_to]
        self.state.enchantments[hex] = [*others, laid]
        return laid

    def enchant(self, hexes: Sequence[Hex] = ()) -> list[Enchantment]:
        """Lays it on the guild's province, or on those given, and says so."""
        hexes = hexes or [self.hex]
        for hex in hexes:
            self.show(hex)
        lasting = say(
            "lies on {places} {until}.", places=self.places(hexes), until=self.until(self.ends)
        )
        self.tell(lasting)
        return [self.lay(hex) for hex in hexes]

    def change_terrain(self, hex: Hex, terrain: str, seasons: int) -> Enchantment:
        """It holds through week 1 of the season after, for that is when a season's yield comes in
        (E-R-15)."""
        laid = self.lay(hex)
        laid.terrain, laid.ends = terrain, self.state.moment(seasons * WEEKS + 1)
        return laid

    def summon(self, creature: str, count: int = 1) -> None:
        design = Design(self.state.realms[self.realm].race, creature=creature)
        host = [
            troops.enlist(self.state, self.realm, title(creature), design, self.hex)
            for _ in range(count)
        ]
        for unit in host:
            unit.conjured, unit.held_until = True, self.begins
        come = say(
            "brings {units} to {place}, ready to march the week after.",
            place=self.place,
            units=troops.described(host),
        )
        self.tell(come)
