"""Guilds, assets, utilities and trade fairs, of which other realms hear nothing."""

from typing import Annotated

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.fields import Name
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import improvements, land
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.projects import RealmAction, as_planned
from fiefdom.rules.eden.building.records import GUILD_WORDS, Project
from fiefdom.rules.eden.building.tables import Sanctuary
from fiefdom.rules.eden.building.words import Domain, GuildWord
from fiefdom.rules.eden.council import Season, place
from fiefdom.rules.eden.phrases import Place
from fiefdom.rules.eden.state import Centre, Guild, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import YEAR, GuildKind, title, turn_name


def has_water(state: State, tables: Tables, hex: Hex) -> bool:
    """As assets need (E-IMP-15, E-SUP-08)."""
    is_wet = state.land[hex].river or tables.terrains[land.terrain(state, hex)].wet
    return is_wet or land.is_shore(state, hex)


class _Improving(RealmAction, frozen=True):
    @property
    def is_secret(self) -> bool:
        return not self.quote

    def site_for(
        self, season: Season, realm: str, hex: Hex, guild: GuildKind | None = None
    ) -> Centre:
        is_nomad = season.state.realms[realm].civilisation == "nomadic"
        only_circles = say("Nomads build no guild, asset or utility but druid circles.")
        self.require(guild == "druids" or not is_nomad, only_circles, "E-REALM-10")
        return self.site(season, realm, hex)

    def raise_guild(self, season: Season, centre: Centre, kind: GuildKind, guild: Guild) -> None:
        """To the level that `guild` has."""
        tables, realm = season.tables, centre.owner
        needs = tables.guild_stages.needs
        is_possible = guild.level <= len(needs) * tables.guild_stages.levels
        self.require(is_possible, say("It is at the highest level."), "E-SUP-07")
        if guild.level > improvements.highest_level(centre, kind, tables):
            self.require_size(
                centre, needs[improvements.stage(guild.level, tables) - 1], "E-SUP-07"
            )
        civilisation = season.state.realms[realm].civilisation
        price = prices.guild(
            tables, civilisation, kind, guild.level, sanctuary=bool(guild.sanctuary)
        )
        project = Project("guild", centre.hex, guild=kind)
        project.domains, project.sanctuary = guild.domains, guild.sanctuary
        self.begin(season, realm, project, price)


def _guild_of(season: Season, centre: Centre, kind: GuildKind, rule: str) -> Guild:
    if guild := as_planned(season.state, centre).guilds.get(kind):
        return guild
    where = place(season, centre.hex)
    raise Refusal(say("{place} has no {guild}.", place=where, guild=GUILD_WORDS[kind]), rule)


def _require_domain(tables: Tables, sanctuary: Sanctuary, domains: list[str]) -> None:
    fitting = tables.building.sanctuary.domains[sanctuary]
    if set(fitting).isdisjoint(domains):
        reason = say(
            "A {kind} Sanctuary needs the domain {domains}.",
            kind=title(sanctuary),
            domains=" or ".join(map(title, fitting)),
        )
        raise Refusal(reason, "E-IMP-06" if sanctuary == "bleak" else "E-IMP-07")


_DOMAINS = "of|with [domains] {first_domain} and {second_domain}"


class BuyGuild(_Improving, frozen=True):
    """Founds a church, wizards' guild, druid circle or thieves' guild, at level 1.

    A church names two domains of its god. Any words will do, and the first decides what a
    blessing brings. For more, one of Evil or Death may be a Bleak Sanctuary, and one of Good or
    Healing a Blessed Sanctuary.
    """

    known_as = "Build a guild or church"
    phrasings = (
        "build|buy [improvement] {guild} at|in {hex} [as {sanctuary} sanctuary]",
        f"build|buy {{guild}} at|in {{hex}} {_DOMAINS} [as {{sanctuary}} sanctuary]",
        f"build|buy {{guild}} {_DOMAINS} at|in {{hex}} [as {{sanctuary}} sanctuary]",
    )
    rule = "E-RLM-01"
    example = "build church at 0506 of War and Death as bleak sanctuary"
    guild: GuildWord
    hex: Place
    first_domain: Domain | None = None
    second_domain: Domain | None = None
    sanctuary: Sanctuary | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        centre = self.site_for(season, realm, self.hex, self.guild)
        has_one = self.guild in as_planned(season.state, centre).guilds
        improve = say(
            "A province holds only one. To raise it, write: improve {guild} at {hex}",
            guild=GUILD_WORDS[self.guild],
            hex=self.hex,
        )
        self.require(not has_one, improve, "E-IMP-01")
        domains = [domain for domain in (self.first_domain, self.second_domain) if domain]
        if self.guild == "church":
            two = say("Name two domains, as in: build church at {hex} of War and Sun", hex=self.hex)
            self.require(len(set(domains)) == 2, two, "E-IMP-02")
        else:
            lay = say("Only a church has domains or can be a Sanctuary.")
            self.require(not domains and not self.sanctuary, lay, "E-IMP-02")
        if self.sanctuary:
            _require_domain(season.tables, self.sanctuary, domains)
        self.raise_guild(season, centre, self.guild, Guild(1, domains, self.sanctuary))


class ImproveGuild(_Improving, frozen=True):
    """Raises a guild one level. All but druid circles need a bigger centre for each stage."""

    known_as = "Improve a guild or church"
    phrasings = ("improve|upgrade [guild] {guild} at|in {hex}",)
    rule = "E-RLM-14"
    example = "improve church at 0506"
    guild: GuildWord
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        centre = self.site_for(season, realm, self.hex, self.guild)
        guild = _guild_of(season, centre, self.guild, self.rule)
        guild.level += 1
        self.raise_guild(season, centre, self.guild, guild)
        season.remark(say("to level {n}", n=guild.level))


class ConsecrateSanctuary(_Improving, frozen=True):
    """Makes a church that you already have a Bleak or a Blessed Sanctuary."""

    phrasings = (
        "consecrate {sanctuary} sanctuary at|in {hex}",
        "consecrate church at|in {hex} as {sanctuary} sanctuary",
    )
    rule = "E-IMP-05"
    example = "consecrate blessed sanctuary at 0506"
    sanctuary: Sanctuary
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        church = _guild_of(season, self.site_for(season, realm, self.hex), "church", self.rule)
        self.require(not church.sanctuary, say("That church is already a Sanctuary."))
        _require_domain(season.tables, self.sanctuary, church.domains)
        project = Project("sanctuary", self.hex, sanctuary=self.sanctuary)
        self.begin(season, realm, project, prices.sanctuary(season.tables, church))


class BuyAsset(_Improving, frozen=True):
    """Adds a step to the asset that suits a province: farms, lumber mill, mine, fishery or
    irrigation. Each step raises production. The province needs a river, wet land or a shore."""

    known_as = "Build farms, a mine or the like"
    phrasings = ("build|buy|improve|upgrade [improvement] {asset} at|in {hex}",)
    rule = "E-SUP-08"
    example = "build farms at 0506"
    asset: Annotated[str, Name("asset")]
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables = season.state, season.tables
        centre, row = self.site_for(season, realm, self.hex), tables.assets[self.asset]
        terrain = land.terrain_in_use(state, centre)
        unsuited = say(
            "{place} counts as {terrain}, and that asset works only in {terrains}.",
            place=place(season, self.hex),
            terrain=title(terrain),
            terrains=[title(each) for each in row.terrains],
        )
        self.require(terrain in row.terrains, unsuited)
        dry = say("An asset needs a river, Aquatic or Marsh terrain, or the ocean beside it.")
        self.require(has_water(state, tables, self.hex), dry, "E-IMP-15")
        step = as_planned(state, centre).assets.get(self.asset, 0) + 1
        self.require(step <= row.steps, say("It already has all {n} steps.", n=row.steps))
        project = Project("asset", self.hex, item=self.asset)
        self.begin(season, realm, project, prices.asset(tables, self.asset, step))


class BuyUtility(_Improving, frozen=True):
    """Builds a market, which raises production, a granary for sieges, or a watchtower."""

    known_as = "Build a market, granary or watchtower"
    phrasings = ("build|buy [improvement] {utility} at|in {hex}",)
    rule = "E-SUP-09"
    example = "build market at 0506"
    utility: Annotated[str, Name("utility")]
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        centre = self.site_for(season, realm, self.hex)
        self.require_size(centre, season.tables.utilities[self.utility].needs)
        project = Project("utility", self.hex, item=self.utility)
        stands = self.utility in season.state.works[self.hex].utilities
        self.require_new(season, realm, project, stands=stands)
        self.begin(season, realm, project, prices.utility(season.tables, self.utility))


class HoldTradeFair(_Improving, frozen=True):
    """Raises a market town's production at the next collection, the more so with a port.

    A centre can hold one a year.
    """

    phrasings = ("hold|buy|build trade fair at|in {hex}", "hold fair at|in {hex}")
    rule = "E-SUP-10"
    example = "hold trade fair at 0506"
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        state, fair = season.state, season.tables.building.fair
        self.require_size(self.site_for(season, realm, self.hex), fair.needs)
        works, project = state.works[self.hex], Project("trade_fair", self.hex)
        lack = say("A trade fair needs a finished {utility}.", utility=title(fair.utility))
        self.require(fair.utility in works.utilities, lack)
        if (again := works.dates.get("trade_fair", -YEAR) + YEAR) > state.turn:
            soon = say("The next fair there can be held in {season}.", season=turn_name(again))
            raise Refusal(soon, self.rule)
        self.require_new(season, realm, project, stands=False)
        self.begin(season, realm, project, prices.trade_fair(season.tables))
