"""Sacrifices and blessings (E-REG-24, E-SUP-16)."""

from collections import Counter
from typing import Final

from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum, at_most, plus, times
from fiefdom.core.text import Text, say
from fiefdom.rules.eden import improvements, land, realms
from fiefdom.rules.eden.council import Season, name, notes, only, pay, price_of, realm_roll
from fiefdom.rules.eden.deeds import Action, Phase
from fiefdom.rules.eden.phrases import Amount
from fiefdom.rules.eden.state import Influence, State
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Blessing

SACRIFICE_DIE: Final = "d100"
_CERTAIN = 100
_GIFTS: dict[Blessing, Text] = {
    "melee": say("its units strike harder in melee this season"),
    "morale": say("its units have higher Morale this season"),
    "production": say("its provinces yield more at the next collection"),
}


class Sacrificed(Event):
    realm: str
    rp: int
    says = say("{realm} sacrifices {rp} RP.")


class SacrificeJudged(Event):
    realm: str
    chance: int
    is_accepted: bool

    def tell(self) -> Text:
        if self.is_accepted:
            return self.filling(say("At a chance of {chance}%, the god hears {realm}."))
        return self.filling(say("At a chance of {chance}%, the god does not hear {realm}."))


class RealmBlessed(Event):
    realm: str
    blessing: Blessing

    def tell(self) -> Text:
        return self.filling(say("{realm} is Blessed: {gift}."), gift=_GIFTS[self.blessing])


class Offerings(Counter[str]):
    """The RP that each realm has sacrificed this season."""


class Sacrifice(Action, frozen=True):
    """Offer RP to the god of your Temple or Cathedral. Each whole 1,000 gives a 5% chance that
    your realm is Blessed this season. All your sacrifices of a season count towards one roll."""

    phrasings = ("sacrifice {amount} [rp]",)
    rule = "E-REG-24"
    example = "sacrifice 3000"
    phase = Phase.REGENT

    amount: Amount

    def carry_out(self, season: Season, realm: str) -> None:
        state, tables, offerings = season.state, season.tables, notes(season, Offerings)
        level, _ = improvements.best_guild(state, tables, realm, "church")
        if improvements.stage(level, tables) < tables.fortune.sacrifice_stage:
            least = tables.guilds["church"].stages[tables.fortune.sacrifice_stage - 1]
            raise Refusal(say("You need a working {least} or better.", least=least), self.rule)
        if state.courts[realm].blessing:
            raise Refusal(say("Your realm is Blessed already."), "E-SUP-16")
        paid = pay(
            season, realm, price_of(say("Sacrifice"), plus(self.amount, say("offered"))), self.rule
        )
        offerings[realm] += self.amount
        given = Sacrificed(name(season, realm), self.amount)
        season.record(self.rule, given, paid, to=only(season, realm))
        season.remark(say("{n}% chance of a blessing", n=chance_of(offerings[realm], tables).total))


def chance_of(rp: int, tables: Tables) -> Sum:
    figures = tables.fortune
    return Sum.of(
        say("Chance"),
        plus(rp // figures.offering, say("whole offerings of {rp} RP", rp=figures.offering)),
        times(figures.chance, say("per cent each")),
        at_most(_CERTAIN, say("per cent")),
    )


def answer_sacrifices(season: Season) -> None:
    for realm, rp in sorted(notes(season, Offerings).items()):
        chance, to = chance_of(rp, season.tables), only(season, realm)
        if not chance.total:
            continue
        die = realm_roll(season, realm, "sacrifice", SACRIFICE_DIE, "blessing", to=to)
        roll = Sum.of(say("Roll"), die)
        is_accepted = roll.total <= chance.total
        judged = SacrificeJudged(name(season, realm), chance.total, is_accepted)
        season.record("E-SUP-16", judged, chance, roll, to=to)
        if is_accepted:
            bless(season, realm)


def blessing_for(state: State, tables: Tables, realm: str) -> Blessing:
    """What its god would give, by the first domain of its best church."""
    level, hex = improvements.best_guild(state, tables, realm, "church")
    domains = state.works[hex].guilds["church"].domains if level else []
    first = domains[0].casefold() if domains else ""
    return tables.fortune.domains.get(first, "production")


def bless(season: Season, realm: str) -> None:
    state = season.state
    blessing = state.courts[realm].blessing = blessing_for(state, season.tables, realm)
    if blessing == "production":
        for centre in state.provinces.of(realm):
            bless_harvest(season, centre.hex)
    season.record("E-SUP-16", RealmBlessed(name(season, realm), blessing), to=only(season, realm))


def bless_harvest(season: Season, hex: Hex) -> None:
    """A province is Blessed once at a collection, however many blessings fall on it."""
    plenty = Influence("blessing", season.tables.fortune.blessed_production)
    if plenty not in (influences := season.state.works[hex].influences):
        influences.append(plenty)


def fade(season: Season) -> None:
    """A blessing lasts the season."""
    for court in season.state.courts.values():
        court.blessing = None


def blessing_in(state: State, realm: str, hex: Hex) -> Blessing | None:
    """That of the realm's units in a hex: the realm's own, or a Shield Province's."""
    own = state.courts[realm].blessing if realm in state.courts else None
    if own not in (None, "production"):
        return own
    shields = land.spells_on(state, hex, "shield_province")
    return next((s.blessing for s in shields if realms.are_friends(state, realm, s.caster)), own)
