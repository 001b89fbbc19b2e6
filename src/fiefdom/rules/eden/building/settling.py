"""Founding centres and camps, and making them bigger and stronger."""

from typing import Annotated

from fiefdom.core.hexes import Hex
from fiefdom.core.orders.fields import NewName
from fiefdom.core.orders.tokens import Span
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import say
from fiefdom.rules.eden import land
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.projects import RealmAction, require_explored
from fiefdom.rules.eden.building.records import Project
from fiefdom.rules.eden.council import Season, place
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.phrases import Place
from fiefdom.rules.eden.state import Centre
from fiefdom.rules.eden.terms import Size, title


def require_shore(season: Season, hex: Hex) -> None:
    state = season.state
    if not land.is_shore(state, hex) and state.land[hex].terrain != "aquatic":
        raise Refusal(say("Only a hex beside the ocean can count as Aquatic."), "E-REALM-24")


class _CentreName(NewName):
    def fits(self, span: Span) -> bool:
        """A note such as "(750 RP)" is no name, unless it is in quotation marks."""
        return super().fits(span) and all(token.kind != "number" for token in span.tokens)


class _Founding(RealmAction, frozen=True):
    length = "full"
    hex: Place
    name: Annotated[str, _CentreName()] = ""
    aquatic: bool = False

    def found(self, season: Season, realm: str) -> None:
        require_explored(season, realm, self.hex, self.rule)
        if self.aquatic:
            require_shore(season, self.hex)
        project = Project("founding", self.hex, name=self.name, aquatic=self.aquatic)
        self.require_new(season, realm, project, stands=False)
        price = prices.founding(season.tables, season.state.realms[realm].civilisation)
        self.begin(season, realm, project, price)


def _foundings(start: str) -> tuple[str, ...]:
    middles = (
        "at|in {hex} [{name}]",
        "at|in {hex} [and] named|called|name|call [it] {name}",
        "[named|called] {name} at|in {hex}",
        "{hex} [{name}]",
    )
    return tuple(f"{start} {middle} [as {{aquatic:aquatic}}]" for middle in middles)


class BuildThorpe(_Founding, frozen=True):
    """Founds a Thorpe in a hex that you have explored. It takes the full season.

    Leave out the name to be given one. Beside the ocean it may count as Aquatic. If rivals want
    the same hex, the one with units there at the season's end gets it, and the rest are refunded.
    """

    phrasings = (*_foundings("build|found thorpe|thorp"), "settle {hex} [as {name}]")
    rule = "E-RLM-11"
    example = 'build thorpe at 0507 "Newhaven"'

    def carry_out(self, season: Season, realm: str) -> None:
        is_nomad = season.state.realms[realm].civilisation == "nomadic"
        instead = say("Nomads have camps. Write: pitch camp at {hex}", hex=self.hex)
        self.require(not is_nomad, instead, "E-REALM-06")
        self.found(season, realm)


class PitchCamp(_Founding, frozen=True):
    """Nomads found a small camp in a hex that they have explored. It takes the full season."""

    phrasings = _foundings("pitch|build|found [small] camp")
    rule = "E-SUP-03"
    example = 'pitch camp at 0507 "Horsetail"'

    def carry_out(self, season: Season, realm: str) -> None:
        is_nomad = season.state.realms[realm].civilisation == "nomadic"
        instead = say("Only nomads have camps. Write: build thorpe at {hex}", hex=self.hex)
        self.require(is_nomad, instead, "E-REALM-06")
        self.found(season, realm)


class UpgradeCentre(RealmAction, frozen=True):
    """Makes a centre or a camp one size bigger. It takes the full season.

    A colony needs a link to the capital to grow past a Hamlet, and cannot grow while cut off.
    """

    phrasings = (
        "upgrade {hex} [to {size}]",
        "upgrade [population] centre|center|camp [at|in] {hex} [to {size}]",
    )
    rule = "E-RLM-15"
    example = "upgrade 0507"
    length = "full"
    hex: Place
    size: Size | None = None

    def carry_out(self, season: Season, realm: str) -> None:
        centre, project = self.site(season, realm, self.hex), Project("upgrade", self.hex)
        size = prices.next_size(centre.size)
        if size is None:
            raise Refusal(say("A {size} cannot grow.", size=title(centre.size)), "E-RLM-16")
        one_step = say("It grows one step a season, and the next is {size}.", size=title(size))
        self.require(self.size in (None, size), one_step)
        self.require_new(season, realm, project, stands=False)
        _require_link(season, centre)
        self.begin(season, realm, project, prices.upgrade(season.state, season.tables, centre))
        season.remark(say("to a {size}", size=title(size)))


def _require_link(season: Season, centre: Centre) -> None:
    """Neither refusal is sure: the enemy may be gone, or a portal or an ally's port be gained."""
    state, limit = season.state, season.tables.building.colony_limit
    where = place(season, centre.hex)
    if state.works[centre.hex].is_cut_off:
        cut = say("Enemies cut off {place} at the last collection, so it cannot grow.", place=where)
        raise Refusal(cut, "E-REG-25", sure=False)
    if land.is_at_least(centre, limit) and centre.hex in links.unlinked(state, centre.owner):
        alone = say(
            "{place} cannot grow past a {size} until roads or ports link it to your capital.",
            place=where,
            size=title(limit),
        )
        raise Refusal(alone, "E-RLM-09", sure=False)


class GarrisonCentre(RealmAction, frozen=True):
    """Gives a centre a garrison, so that it can muster, train and shelter troops.

    The price is half its listed upgrade price. Its upkeep and its upgrades then cost more.
    """

    phrasings = (
        "garrison {hex}",
        "garrison [population] centre|center [at|in] {hex}",
        "build garrison at|in {hex}",
    )
    rule = "E-RLM-12"
    example = "garrison 0507"
    hex: Place

    def carry_out(self, season: Season, realm: str) -> None:
        centre, project = self.site(season, realm, self.hex), Project("garrison", self.hex)
        self.require_new(season, realm, project, stands=centre.is_garrisoned)
        self.begin(season, realm, project, prices.garrison(season.tables, centre.size))
