"""Cast Realm Spell (E-REG-04): what every spell's order has in common.

All spells are vetted and paid for in week 1, on the same position. Those of one week then take
effect together, the ruinous ones last, so that no realm's spell forestalls another's (E-R-14).
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct, field

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.journal import Filed
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Words, say
from fiefdom.rules.eden import land, selection, troops
from fiefdom.rules.eden.building.records import GUILD_WORDS
from fiefdom.rules.eden.council import Season, notes, only, own_centre, pay, place
from fiefdom.rules.eden.deeds import Action, Docket, Phase, afterwards
from fiefdom.rules.eden.phrases import Place, Troops, WeekNumber
from fiefdom.rules.eden.spells import guilds
from fiefdom.rules.eden.spells.records import Spell, spell_name
from fiefdom.rules.eden.spells.rite import Rite
from fiefdom.rules.eden.state import Unit
from fiefdom.rules.eden.terms import turn_name


def casting(*spells: str) -> tuple[str, ...]:
    return tuple(f"cast [realm] [spell] {spell} [in week {{week}}]" for spell in spells)


def at_guild(*spells: str) -> tuple[str, ...]:
    """The phrasings of a spell on the guild's own province."""
    return casting(*(f"{spell} [at|on|in|over {{guild}}]" for spell in spells))


def from_guild(*spells: str) -> tuple[str, ...]:
    """The phrasings of a spell that names its own targets."""
    return casting(*(f"{spell} [from|at {{guild}}]" for spell in spells))


class SpellPaid(Event):
    spell: str
    guild: Words
    place: str
    week: int
    rp: int
    says = say("The {guild} of {place} is paid {rp} RP to cast {spell} in week {week}.")


class _Due(NamedTuple):
    filed: Filed[Any]
    order: "Cast"
    rite: Rite


class Grimoire(Struct):
    """The spells paid for this season: by realm with their targets, and by week while they wait."""

    booked: defaultdict[str, list[tuple[Rite, Sequence[str]]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    due: defaultdict[int, list[_Due]] = field(default_factory=lambda: defaultdict(list))


class Cast(Action, frozen=True, kw_only=True):
    """`guild` is the province of the guild that casts it."""

    phase = Phase.SPELLS
    length = "standard"
    spell: ClassVar[Spell]

    guild: Place | None = None
    week: WeekNumber = 1

    def prepare(self, rite: Rite) -> Rite:
        """Refuses what this guild cannot do. It changes nothing."""
        return rite

    def targets(self, rite: Rite) -> Sequence[str]:
        """The hexes or units on which it may not be cast twice at once (E-R-51)."""
        return [rite.hex]

    def take_effect(self, rite: Rite) -> None:
        rite.enchant()

    def exact(self, rite: Rite) -> None:
        """What casting costs besides RP."""

    @property
    def place_in_line(self) -> tuple[str, ...]:
        """Spells with none come first, as their realms listed them."""
        return ()

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables, grimoire = season.state, season.tables, notes(season, Grimoire)
        rite = self._only_rite(season, realm)
        price = pay(season, realm, guilds.price(self.spell, tables), "E-SPELL-01")
        paid = SpellPaid(
            rite.name, GUILD_WORDS[rite.caster.kind], rite.place, self.week, price.total
        )
        season.record("E-REG-04", paid, price, to=only(season, realm))
        if (dates := guilds.calendar(state, tables, rite.caster, self.spell)) is not None:
            dates[self.spell] = state.turn
        season.remark(say("from {place}, at level {n}", place=rite.place, n=rite.caster.level))
        if tables.spells.book[self.spell].lasts == "weeks":
            season.remark(rite.until(rite.ends))
        self.exact(rite)
        grimoire.booked[realm].append((rite, self.targets(rite)))
        if season.is_rehearsal and self.week == 1:
            self.take_effect(rite)  # so that later lines of the post can count on it
        elif filed := notes(season, Docket).in_hand:
            grimoire.due[self.week].append(_Due(filed, self, rite))
            afterwards(season, lambda: _release(season, self.week), week=self.week)

    def _only_rite(self, season: Season, realm: str) -> Rite:
        if self.guild:
            own_centre(season, realm, self.guild, "E-SPELL-02")
        casters = guilds.casters(season.state, season.tables, realm, self.spell)
        rites, refusals = [], []
        for caster in (caster for caster in casters if self.guild in (None, caster.hex)):
            try:
                rites.append(self._vetted(Rite(season, caster, self.spell, self.rule, self.week)))
            except Refusal as refusal:
                refusals.append(refusal)
        if not rites:
            raise min(refusals, key=lambda each: each.sure, default=self._no_guild(season))
        if len(rites) > 1:
            places: list[Words] = [rite.place for rite in rites]
            doubt = say(
                "You have guilds that could cast it in {places}. Say which, as in “at {hex}”.",
                places=places,
                hex=rites[0].hex,
            )
            raise Refusal(doubt, "E-SPELL-02")
        return rites[0]

    def _no_guild(self, season: Season) -> Refusal:
        able = (GUILD_WORDS[kind] for kind in season.tables.spells.book[self.spell].guilds)
        lacking = say(
            "{spell} needs a working {guild} of level {level} or more, and {place} has none.",
            spell=spell_name(self.spell),
            guild=" or ".join(able),
            level=guilds.level_needed(self.spell, season.tables),
            place=place(season, self.guild) if self.guild else say("your realm"),
        )
        return Refusal(lacking, "E-R-51")

    def _vetted(self, rite: Rite) -> Rite:
        turn = guilds.next_turn(rite.state, rite.tables, rite.caster, self.spell)
        if turn > rite.state.turn:
            soon = say(
                "{spell} can be cast only once a year: in {place}, next in {season}.",
                spell=rite.name,
                place=rite.place,
                season=turn_name(turn),
            )
            raise Refusal(soon, "E-R-51")
        rite = self.prepare(rite)
        if any(_is_taken(rite, target) for target in self.targets(rite)):
            twice = say("{spell} is at work there already, and does not stack.", spell=rite.name)
            raise Refusal(twice, "E-R-51")
        return rite


def _is_taken(rite: Rite, target: str) -> bool:
    """By the same realm's same spell, in any of the same weeks."""

    def overlaps(begins: int, ends: int | None) -> bool:
        return (ends is None or ends >= rite.begins) and (rite.ends is None or rite.ends >= begins)

    lying = land.spells_on(rite.state, target, rite.spell)
    if any(each.caster == rite.realm and overlaps(each.begins, each.ends) for each in lying):
        return True
    return any(
        other.spell == rite.spell and target in targets and overlaps(other.begins, other.ends)
        for other, targets in notes(rite.season, Grimoire).booked[rite.realm]
    )


def _release(season: Season, week: int) -> None:
    """The first call for a week lets all of its spells go."""
    standing = []
    for due in notes(season, Grimoire).due.pop(week, []):
        with season.following(due.filed):
            _require_guild(due.rite)
            standing.append(due)
    for filed, order, rite in sorted(standing, key=lambda due: due.order.place_in_line):
        with season.following(filed):
            order.take_effect(rite)


def _require_guild(rite: Rite) -> None:
    state = rite.state
    if land.ruler(state, rite.hex) != rite.realm:
        raise Refusal(say("You have lost {place}, and the RP with it.", place=rite.place), "E-R-15")
    guild = state.works[rite.hex].guilds.get(rite.caster.kind)
    if guild and guild.subverted_until >= state.turn:
        raise Refusal(say("The guild is in disarray, and the RP are lost."), "E-SUP-12")


# Spells on units


def with_troops(rite: Rite, named: Troops) -> Rite:
    """GL units at most. For a later week, they have until then to reach the guild's province."""

    def is_at_hand(unit: Unit) -> bool:
        return rite.week > 1 or _is_at_guild(rite, unit)

    units = selection.select(rite.state, rite.realm, named, rite.rule, is_at_hand)
    if absent := [unit for unit in units if not is_at_hand(unit)]:
        away = say(
            "The spell is cast in {place}, out of reach of {units}.",
            place=rite.place,
            units=troops.described(absent),
        )
        raise Refusal(away, "E-R-52")
    rite.require_at_most(len(units), say("units"))
    return rite._replace(units=units)


def troops_present(rite: Rite) -> list[Unit]:
    """Those of its units that are alive and in the guild's province when it takes effect."""
    named, here = {u.id for u in rite.units}, troops.stationed(rite.state, rite.realm, rite.hex)
    if present := [unit for unit in here if unit.id in named]:
        return present
    gone = say("None of those units is in {place}, and the RP are lost.", place=rite.place)
    raise Refusal(gone, "E-R-52")


def _is_at_guild(rite: Rite, unit: Unit) -> bool:
    return unit.hex == rite.hex and not unit.aboard


def region(rite: Rite, named: Sequence[Hex]) -> list[Hex]:
    """The provinces named, each once, or else the guild's."""
    return sorted(set(named)) or [rite.hex]
