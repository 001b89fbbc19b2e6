"""What all Realm actions share: paying for work, and where it may stand."""

from typing import ClassVar

from fiefdom.core import codec
from fiefdom.core.events import Event
from fiefdom.core.hexes import Hex
from fiefdom.core.refusal import Refusal
from fiefdom.core.sums import Sum
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import land, realms
from fiefdom.rules.eden.building.records import Project, Work
from fiefdom.rules.eden.council import Season, name, only, own_centre, pay, place
from fiefdom.rules.eden.deeds import Action, Length, Phase
from fiefdom.rules.eden.state import Centre, Guild, State, Works
from fiefdom.rules.eden.terms import Size, title


class WorkBegun(Event):
    realm: str
    what: Words
    place: str
    price: int
    says = say("{realm} pays {price} RP for the {what} at {place}.")


class RealmAction(Action, frozen=True):
    """Paid for in week 1, and finished after week 13 (E-R-15)."""

    phase = Phase.REALM
    length: ClassVar[Length] = "standard"

    def begin(self, season: Season, realm: str, project: Project, price: Sum) -> None:
        state, court = season.state, season.state.courts[realm]
        banked = court.bank
        paid = pay(season, realm, price, self.rule)
        is_slow = self.length == "full" and state.realms[realm].government == "none"
        project.paid, project.from_bank = price.total, banked - court.bank
        project.due, project.is_afield = state.turn + is_slow, project.hex not in state.centres
        court.projects.append(project)
        begun = WorkBegun(name(season, realm), project.what, place(season, project.hex), paid.total)
        season.record(self.rule, begun, paid, to=only(season, realm))
        if is_slow:
            season.remark(say("with no government, it takes next season's Realm action too"))

    def require(self, condition: object, otherwise: Text, rule: str = "") -> None:
        if not condition:
            raise Refusal(otherwise, rule or self.rule)

    def site(self, season: Season, realm: str, hex: Hex) -> Centre:
        """A centre of the realm's that can be built on."""
        centre = own_centre(season, realm, hex, self.rule)
        sacked = say("Nomads build nothing in a centre that they have sacked.")
        self.require(not realms.is_sacked(season.state, centre), sacked, "E-REALM-08")
        return centre

    def require_size(self, centre: Centre | None, size: Size, rule: str = "") -> None:
        small = say("That needs a {size} or a bigger centre.", size=title(size))
        self.require(centre and land.is_at_least(centre, size), small, rule)

    def require_new(self, season: Season, realm: str, project: Project, *, stands: bool) -> None:
        """A province holds one of each thing (E-IMP-01)."""
        facts = say("the {what} at {place}", what=project.what, place=place(season, project.hex))
        self.require(not stands, say("There is no call for {it}: it is there already.", it=facts))
        begun = under_way(season.state, realm, project.hex, project.kind)
        is_begun = any(other.item == project.item for other in begun)
        self.require(not is_begun, say("You have already ordered {it}.", it=facts))


def under_way(state: State, realm: str, hex: Hex, kind: Work) -> list[Project]:
    return [p for p in state.courts[realm].projects if (p.hex, p.kind) == (hex, kind)]


def require_explored(season: Season, realm: str, hex: Hex, rule: str) -> None:
    """By this realm, and with no centre (E-REALM-27)."""
    state = season.state
    if hex in state.centres:
        owner = name(season, state.centres[hex].owner)
        taken = say("{place} is governed by {owner}.", place=place(season, hex), owner=owner)
        raise Refusal(taken, rule)
    if land.is_ocean(state, hex):
        raise Refusal(say("{hex} is open ocean.", hex=hex), "E-SUP-05")
    if not land.is_explored(state, realm, hex):
        wild = say("You have not explored {hex}. Send a Scout there, and annex it.", hex=hex)
        raise Refusal(wild, rule)


def install(works: Works, project: Project) -> None:
    """Adds a guild's level, a Sanctuary, an asset's step or a utility."""
    if project.kind == "guild" and project.guild in works.guilds:
        works.guilds[project.guild].level += 1
    elif project.kind == "guild" and project.guild:
        works.guilds[project.guild] = Guild(1, list(project.domains), project.sanctuary)
    elif project.kind == "sanctuary" and "church" in works.guilds:
        works.guilds["church"].sanctuary = project.sanctuary
    elif project.kind == "asset":
        works.assets[project.item] = works.assets.get(project.item, 0) + 1
    elif project.kind == "utility" and project.item not in works.utilities:
        works.utilities.append(project.item)


def as_planned(state: State, centre: Centre) -> Works:
    """With what is already paid for, so that a second order buys the next step at its price."""
    works = codec.copy(state.works[centre.hex])
    for project in state.courts[centre.owner].projects:
        if project.hex == centre.hex:
            install(works, project)
    return works
