"""Espionage actions. Each is rolled at once and takes effect when all have been (E-R-14)."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.building.words import GuildWord
from fiefdom.rules.eden.council import Season, funds, notes, only, pay, place, price_of
from fiefdom.rules.eden.deeds import Action, Deed, Length, Phase, afterwards
from fiefdom.rules.eden.espionage import contest, reports, review, scouting
from fiefdom.rules.eden.espionage.records import Mission
from fiefdom.rules.eden.improvements import base_cost, best_guild
from fiefdom.rules.eden.phrases import Amount, Place
from fiefdom.rules.eden.state import Influence
from fiefdom.rules.eden.terms import title, turn_name

_DISRUPTED = "disrupted trade"


class AgentsSent(Event):
    mission: str
    place: str
    says = say("Your agents set out for {place}: {mission}.")


class AgentsReturned(Event):
    place: str
    news: Text
    says = say("Word comes from your agents in {place}. {news}")


class Sabotaged(Event):
    """What the victim notices, whether or not it learns who did it."""

    place: str
    harm: Text
    says = say("Foreign agents have been at work in {place}. {harm}")


@dataclass
class _Afield:
    """Each spy that is out: its realm, its hex, and by how much its roll beat the DC."""

    spies: list[tuple[str, Hex, int]] = field(default_factory=list)


class _Espionage(Action, frozen=True):
    phase = Phase.ESPIONAGE
    length: ClassVar[Length] = "standard"
    mission: ClassVar[Mission]

    def _send(self, season: Season, realm: str, hex: Hex, price: Sum) -> None:
        paid = pay(season, realm, price, self.rule)
        sent = AgentsSent(title(self.mission), place(season, hex))
        season.record(self.rule, sent, paid, to=only(season, realm))
        contest.remark_on_odds(season, realm, self.mission, hex)

    def _tell(self, season: Season, realm: str, hex: Hex, news: Text) -> None:
        season.record(self.rule, AgentsReturned(place(season, hex), news), to=only(season, realm))

    def _victim(self, season: Season, realm: str, hex: Hex) -> str:
        ruler = land.ruler(season.state, hex)
        if ruler is None or ruler == realm:
            reason = say("{place} is not another realm's province.", place=place(season, hex))
            raise Refusal(reason, self.rule, sure=ruler is not None)
        return ruler


class Spy(_Espionage, frozen=True):
    """Reports a province's guilds, improvements and units, and the units' orders.

    A near miss shows only the guilds. A bad one brings a false report that looks like a true one.
    You may be exposed either way. In a province of your own, it searches for hidden Scouts.
    """

    phrasings = ("spy on|in|at {hex}", "[espionage] spy [on|in|at] {hex}")
    rule = "E-REG-15"
    example = "spy on 0709"
    mission = "spy"
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        if land.is_ocean(season.state, self.hex):
            raise Refusal(say("{hex} is open sea. Name a province.", hex=self.hex), self.rule)
        price = price_of(say("Price"), plus(season.tables.espionage.spy_price, say("for a Spy")))
        self._send(season, realm, self.hex, price)
        margin = contest.attempt(season, realm, self.mission, self.hex)
        if land.ruler(season.state, self.hex) == realm:
            afterwards(season, lambda: self._search(season, realm, succeeds=margin >= 0))
        else:
            notes(season, _Afield).spies.append((realm, self.hex, margin))

    def _search(self, season: Season, realm: str, *, succeeds: bool) -> None:
        """A failed search reads like one that had nothing to find (E-SUP-18)."""
        found = scouting.intruders(season.state, self.hex) if succeeds else {}
        for units in found.values():
            scouting.unmask(season, realm, units)
        if not found:
            self._tell(season, realm, self.hex, say("They found no hidden Scouts."))


def report_back(season: Season) -> None:
    """Once the martial orders are given. The referee may first see the reports, all at once."""
    with season.scene(say("Spies report")):
        drafts = [
            reports.draft(season, realm, hex, "spies", margin)
            for realm, hex, margin in notes(season, _Afield).spies
        ]
        review.send_home(season, drafts)


class DisruptTrade(_Espionage, frozen=True):
    """Cuts what a foreign province produces at its next collection. You may be exposed."""

    phrasings = ("[espionage] disrupt [the] trade in|at|of {hex}",)
    rule = "E-REG-13"
    example = "disrupt trade in 0709"
    mission = "disrupt_trade"
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        victim, figures = self._victim(season, realm, self.hex), season.tables.espionage
        price = price_of(say("Price"), plus(figures.disruption_price, say("to Disrupt Trade")))
        self._send(season, realm, self.hex, price)
        if contest.attempt(season, realm, self.mission, self.hex) < 0:
            self._tell(season, realm, self.hex, say("They failed to disrupt its trade."))
            return
        harm = say("It has production {n}% at the next collection.", n=figures.disruption)
        self._tell(season, realm, self.hex, say("Its trade is disrupted. {harm}", harm=harm))
        influences = season.state.works[self.hex].influences
        if all(influence.cause != _DISRUPTED for influence in influences):
            influences.append(Influence(_DISRUPTED, figures.disruption))
            sabotaged = Sabotaged(place(season, self.hex), harm)
            season.record(self.rule, sabotaged, to=only(season, victim))


class InfiltrateGuild(_Espionage, frozen=True):
    """Makes a foreign guild useless for the rest of this season and all the next.

    It costs the guild's base cost, which you may not know: "paying up to" sets a limit. If there
    is no such guild, or it is too dear, the action and the price of a level 1 guild are spent
    on learning so. You may be exposed.
    """

    phrasings = ("[espionage] infiltrate [the] {guild} in|at|of {hex} [paying up to {limit}] [rp]",)
    rule = "E-REG-14"
    example = "infiltrate the wizards guild in 0709 paying up to 10000"
    mission = "infiltrate_guild"
    guild: GuildWord
    hex: Place
    limit: Amount | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables, hex = season.state, season.tables, self.hex
        victim, least = self._victim(season, realm, hex), base_cost(self.guild, 1, tables)
        if self.limit is not None and self.limit < least:
            raise Refusal(say("It costs at least {n} RP. Raise the limit.", n=least), self.rule)
        guild = state.works[hex].guilds.get(self.guild)
        cost = base_cost(self.guild, guild.level if guild else 1, tables)
        is_within_means = cost <= min(funds(state, realm), self.limit or cost)
        label = say("Infiltrate Guild")
        if guild and is_within_means:
            self._send(
                season, realm, hex, price_of(label, plus(cost, say("the guild's base cost")))
            )
            self._infiltrate(season, realm, victim)
            return
        self._send(season, realm, hex, price_of(label, plus(least, say("a level 1 guild"))))
        season.remark(self._likely_price(season, realm))
        too_dear = say("The guild would cost {n} RP, more than they had to offer.", n=cost)
        self._tell(season, realm, hex, too_dear if guild else say("It has no such guild."))

    def _likely_price(self, season: Season, realm: str) -> Text:
        dossier = season.state.courts[realm].dossiers.get(self.hex)
        if dossier and dossier.guilds and self.guild in dossier.guilds:
            cost = base_cost(self.guild, dossier.guilds[self.guild], season.tables)
            return say("by your last report the full price is {n} RP", n=cost)
        return say("dearer if the guild is above level 1")

    def _infiltrate(self, season: Season, realm: str, victim: str) -> None:
        if contest.attempt(season, realm, self.mission, self.hex) < 0:
            self._tell(season, realm, self.hex, say("They failed to win over the guild."))
            return
        guild = season.state.works[self.hex].guilds[self.guild]
        until = season.state.turn + season.tables.espionage.subverted_seasons
        harm = say(
            "Its {kind} will do nothing until {season} is over.",
            kind=self.guild,
            season=turn_name(until),
        )
        self._tell(season, realm, self.hex, harm)

        def subvert() -> None:
            if guild.subverted_until < until:
                guild.subverted_until = until
                sabotaged = Sabotaged(place(season, self.hex), harm)
                season.record(self.rule, sabotaged, to=only(season, victim))

        afterwards(season, subvert)


class ScryingCountered(Event):
    is_on: bool

    def tell(self) -> Text:
        if self.is_on:
            return say("Your wizards shield the realm from scrying until you say otherwise.")
        return say("Your wizards no longer shield the realm from scrying.")


class CounterScry(Deed, frozen=True):
    """A standing order: foreign wizards add nothing to espionage anywhere in your realm.

    It works while you have a wizards' Guild Hall or University that is paid for and loyal.
    """

    known_as = "Counter-scrying"
    phrasings = ("counter-scrying|counterscrying|counter-scry {switch}",)
    rule = "E-IMP-11"
    example = "counter-scrying on"
    is_standing = True
    phase = Phase.OPENING
    switch: Literal["on", "off"]

    @property
    def is_secret(self) -> bool:
        return True

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables, is_on = season.state, season.tables, self.switch == "on"
        if is_on and not contest.can_scry(best_guild(state, tables, realm, "wizards")[0], tables):
            reason = say("Counter-scrying needs a working wizards' Guild Hall or University.")
            raise Refusal(reason, self.rule)
        state.courts[realm].counter_scrying = is_on
        season.record(self.rule, ScryingCountered(is_on), to=only(season, realm))
