"""The spells that strike from afar (E-SPELL-20, 28 and 29).

Their dice belong to the hex that is struck, so that no roll tells who cast them.
"""

from collections.abc import Sequence

from fiefdom.core.dice import Roll
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, plural, say
from fiefdom.rules.eden import centres, land, realms, troops
from fiefdom.rules.eden.battle import hazards
from fiefdom.rules.eden.council import only, place
from fiefdom.rules.eden.navy import wrecking
from fiefdom.rules.eden.phrases import Place
from fiefdom.rules.eden.sieges import shelter
from fiefdom.rules.eden.spells.casting import Cast, from_guild
from fiefdom.rules.eden.spells.rite import Rite
from fiefdom.rules.eden.state import Fort, Influence
from fiefdom.rules.eden.terms import title

_CERTAIN = 100


class FortBlasted(Event):
    fort: str
    place: str
    wounds: int
    breaches: int
    stands: bool

    def tell(self) -> Text:
        if not self.stands:
            return self.filling(say("The {fort} of {place} is thrown down."))
        harm: list[Words] = [plural("{n} wound", "{n} wounds", self.wounds)]
        harm += [plural("{n} breach", "{n} breaches", self.breaches)] if self.breaches else []
        return self.filling(say("The {fort} of {place} suffers {harm}."), harm=harm)


class Devastated(Event):
    outcome: Text
    says = say("{outcome}")


class GuildDrained(Event):
    place: str
    level: int

    def tell(self) -> Text:
        if self.level:
            return self.filling(say("The effort leaves the guild of {place} at level {level}."))
        return self.filling(say("The effort is the end of the guild of {place}."))


class Ruin(Cast, frozen=True):
    target: Place

    @property
    def place_in_line(self) -> tuple[str, ...]:
        return self.target, self.spell

    def targets(self, rite: Rite) -> Sequence[Hex]:
        return [self.target]

    def prepare(self, rite: Rite) -> Rite:
        rite.require_reach(self.target, rite.caster.level)
        self.require_war(rite)
        return rite

    def require_war(self, rite: Rite) -> None:
        """With the target's ruler. On one's own land or nobody's, any war will do (E-R-52)."""
        state, ruler = rite.state, land.ruler(rite.state, self.target)
        if ruler is None or ruler == rite.realm:
            if not state.realms[rite.realm].wars:
                raise Refusal(say("It can be cast only in time of war."), "E-R-52", sure=False)
        elif not realms.are_at_war(state, rite.realm, ruler):
            peace = say("You are not at war with {realm}.", realm=realms.name(state, ruler))
            raise Refusal(peace, "E-R-52", sure=False)

    def _roll(self, rite: Rite, dice: str, what: str) -> Roll:
        label = say("{spell}: {what}", spell=rite.name, what=what)
        return rite.season.roll(dice, self.target, f"{self.spell}/{rite.week}/{what}", label)

    def _strike(self, rite: Rite, *, divine: bool) -> None:
        units, bonus = troops.exposed(rite.state, self.target), rite.tables.spells.strong_attack
        cause = say("{spell}", spell=rite.name)
        hazards.strike(rite.season, units, bonus, cause, self.rule, divine=divine)
        wrecking.strike(rite.season, self.target, bonus, cause, self.rule)

    def _forts(self, rite: Rite) -> list[Fort]:
        return sorted(rite.state.forts.get(self.target, ()), key=lambda fort: fort.kind)

    def _blast(self, rite: Rite, fort: Fort, wounds: int, breaches: int, *rolls: Roll) -> None:
        stands = shelter.batter(rite.season, self.target, fort, wounds, breaches)
        where = place(rite.season, self.target)
        blasted = FortBlasted(title(fort.kind), where, wounds, breaches, stands)
        rite.season.record(self.rule, blasted, *rolls)

    def _shake(self, rite: Rite, dice: str) -> None:
        if centre := rite.state.centres.get(self.target):
            steps, where = self._roll(rite, dice, "steps"), place(rite.season, self.target)
            one, many = "{place} is brought down {n} step.", "{place} is brought down {n} steps."
            fall = Devastated(plural(one, many, steps.total, place=where))
            rite.season.record(self.rule, fall, steps)
            centres.shrink(rite.season, centre, steps.total, self.rule)


def _drain(rite: Rite) -> None:
    guilds, kind = rite.state.works[rite.hex].guilds, rite.caster.kind
    level = guilds[kind].level - 1
    if level:
        guilds[kind].level = level
    else:
        del guilds[kind]
    rite.season.record(rite.rule, GuildDrained(rite.place, level), to=only(rite.season, rite.realm))


class CastDivineWrath(Ruin, frozen=True):
    """Church, level 9, in war, as many hexes away as the church has levels. Every unit and ship
    there suffers a strong attack and every fortification 1d4 wounds. The centre drops 1d3 steps and
    loses its one-step assets; for a year it yields half, and upgrading it costs double. The church
    loses a level, and can do this once a year."""

    phrasings = from_guild("divine wrath on|against|upon|at {target}")
    rule = "E-SPELL-20"
    example = "cast divine wrath on 0909 from 0506"
    spell = "divine_wrath"

    def exact(self, rite: Rite) -> None:
        _drain(rite)

    def take_effect(self, rite: Rite) -> None:
        figures = rite.tables.spells.divine_wrath
        rite.show(self.target)
        self._strike(rite, divine=True)
        for fort in self._forts(rite):
            wounds = self._roll(rite, figures.wounds, "wounds")
            self._blast(rite, fort, wounds.total, 0, wounds)
        self._shake(rite, figures.steps)
        if self.target in rite.state.centres:
            self._curse(rite)

    def _curse(self, rite: Rite) -> None:
        season, figures = rite.season, rite.tables.spells.divine_wrath
        works, where = rite.state.works[self.target], place(season, self.target)
        to = only(season, rite.state.centres[self.target].owner)
        for asset in sorted(asset for asset, steps in works.assets.items() if steps == 1):
            del works.assets[asset]
            lost = say("{place} loses its {asset}.", place=where, asset=title(asset))
            season.record(self.rule, Devastated(lost), to=to)
        curse = Influence(rite.name, 0, figures.production, figures.upgrades, figures.collections)
        works.influences = [*(each for each in works.influences if each.cause != rite.name), curse]
        cursed = say(
            "For the next {n} collections {place} yields less, and costs more to upgrade.",
            n=figures.collections,
            place=where,
        )
        season.record(self.rule, Devastated(cursed), to=to)


class CastFuriousWind(Ruin, frozen=True):
    """Druids, level 8, in war, as many hexes away as the circle has levels. Wooden fortifications
    take 2d4 wounds and a breach, others 1d4 and half the time a breach. The centre drops a step.
    That week the hex costs triple MP, Command there is -2, and missiles and fliers fare badly."""

    phrasings = from_guild("furious wind on|against|upon|at {target}")
    rule = "E-SPELL-28"
    example = "cast furious wind on 0909 in week 5"
    spell = "furious_wind"

    def take_effect(self, rite: Rite) -> None:
        figures = rite.tables.spells.furious_wind
        rite.show(self.target)
        rite.lay(self.target).is_from_afar = True
        for fort in self._forts(rite):
            material = rite.tables.fortifications[fort.kind].material
            wounds = self._roll(rite, figures.wounds[material], "wounds")
            chance = figures.breach_chance[material]
            if chance >= _CERTAIN:
                self._blast(rite, fort, wounds.total, 1, wounds)
            else:
                luck = self._roll(rite, f"d{_CERTAIN}", "breach")
                self._blast(rite, fort, wounds.total, int(luck.total <= chance), wounds, luck)
        if (centre := rite.state.centres.get(self.target)) and figures.steps:
            centres.shrink(rite.season, centre, figures.steps, self.rule)


class CastEarthsWrath(Ruin, frozen=True):
    """Druids, level 9, on an enemy's province as many hexes away as the circle has levels. Every
    unit and ship there suffers a strong attack, and every fortification 10 wounds and 1d3+1
    breaches. The centre drops 2d3 steps, and the land is Desert for 1d4 seasons. The circle loses
    a level."""

    known_as = "Cast earth's wrath"
    phrasings = from_guild("earth's wrath on|against|upon|at {target}")
    rule = "E-SPELL-29"
    example = "cast earth's wrath on 0909"
    spell = "earths_wrath"

    def prepare(self, rite: Rite) -> Rite:
        if land.ruler(rite.state, self.target) in (None, rite.realm):
            where = place(rite.season, self.target)
            raise Refusal(say("{place} is no enemy's province.", place=where), self.rule)
        return super().prepare(rite)

    def exact(self, rite: Rite) -> None:
        _drain(rite)

    def take_effect(self, rite: Rite) -> None:
        figures, where = rite.tables.spells.earths_wrath, place(rite.season, self.target)
        rite.show(self.target)
        self._strike(rite, divine=False)
        for fort in self._forts(rite):
            breaches = self._roll(rite, figures.breaches, "breaches")
            self._blast(rite, fort, figures.wounds, breaches.total, breaches)
        self._shake(rite, figures.steps)
        seasons = self._roll(rite, figures.seasons, "seasons")
        laid = rite.change_terrain(self.target, figures.terrain, seasons.total)
        laid.is_from_afar = True
        now, until = title(figures.terrain), rite.until(laid.ends)
        waste = say("{place} is {now} {until}.", place=where, now=now, until=until)
        rite.season.record(self.rule, Devastated(waste), seasons)
