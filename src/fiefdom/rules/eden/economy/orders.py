"""The choices that a regent makes about income and upkeep."""

from collections.abc import Iterator
from typing import Annotated

from fiefdom.core.events import Event
from fiefdom.core.orders.declaration import Clause
from fiefdom.core.orders.fields import Name
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, Words, say
from fiefdom.rules.eden import selection
from fiefdom.rules.eden.building.settling import require_shore
from fiefdom.rules.eden.council import Season, name, only, own_centre, place
from fiefdom.rules.eden.deeds import Action, Deed, Phase
from fiefdom.rules.eden.phrases import AllIn, Force, Place, Some, TerrainId
from fiefdom.rules.eden.terms import title


class TerrainChosen(Event):
    place: str
    terrain: str
    says = say("{place} now counts as {terrain}.")


class PaymentsOrdered(Event):
    realm: str
    first: list[Words]

    def tell(self) -> Text:
        if self.first:
            return self.filling(say("Should RP run short, {realm} pays first for {first}."))
        return self.filling(say("{realm} pays for its capital first, then the oldest first."))


class BankIncome(Action, frozen=True):
    """Never needed: what you leave unspent is banked by itself when the season ends."""

    phrasings = ("bank [remaining|unspent] income|rest|everything|all|rp|rps",)
    rule = "E-REG-03"
    example = "bank income"
    phase = Phase.REGENT

    @property
    def is_secret(self) -> bool:
        return not self.quote

    def carry_out(self, season: Season, realm: str) -> None:
        loss = season.tables.economy.banking_loss
        season.remark(say("unspent RP are banked in any case, less {n}%", n=loss))


class ChooseTerrain(Deed, frozen=True):
    """Lets a province beside the ocean count as Aquatic, or again as its own terrain.

    It is free, and decides income, assets and the price of a port from this season on.
    """

    phrasings = ("treat|use {hex} as {terrain}",)
    rule = "E-REALM-24"
    example = "treat 0506 as aquatic"
    phase = Phase.OPENING
    hex: Place
    terrain: TerrainId

    def carry_out(self, season: Season, realm: str) -> None:
        centre = own_centre(season, realm, self.hex, self.rule)
        base = season.state.land[self.hex].terrain
        if self.terrain not in ("aquatic", base):
            other = say("It can count only as {terrain} or as Aquatic.", terrain=title(base))
            raise Refusal(other, self.rule)
        if self.terrain != base:
            require_shore(season, self.hex)
        centre.aquatic = self.terrain != base
        chosen = TerrainChosen(place(season, self.hex), title(self.terrain))
        season.record(self.rule, chosen, to=only(season, realm))


class KeptProvince(Clause, frozen=True):
    phrasings = ("{hex}",)
    hex: Place


class KeptVessel(Clause, frozen=True):
    phrasings = ("{vessel}",)
    vessel: Annotated[str, Name("vessel")]


class PayFirst(Deed, frozen=True):
    """Names the provinces, units and ships to keep up before others of their kind, should RP run
    short. It stands until you replace it. The usual order is the capital, then the oldest."""

    known_as = "Choose what to pay first"
    phrasings = ("pay upkeep first for {first}", "pay {first} first", "pay upkeep as usual")
    rule = "E-R-09"
    example = "pay upkeep first for 0507 and Scouts 1"
    is_standing = True
    phase = Phase.OPENING
    first: tuple[KeptProvince | KeptVessel | Force | AllIn | Some, ...] = ()

    def carry_out(self, season: Season, realm: str) -> None:
        named = dict(self._named(season, realm))
        season.state.courts[realm].pay_first = list(named)
        ordered = PaymentsOrdered(name(season, realm), [*named.values()])
        season.record(self.rule, ordered, to=only(season, realm))

    def _named(self, season: Season, realm: str) -> Iterator[tuple[str, str]]:
        """The id and name of each."""
        state = season.state
        for clause in self.first:
            if isinstance(clause, KeptProvince):
                yield clause.hex, place(season, clause.hex)
            elif isinstance(clause, KeptVessel):
                ships = state.shipping.of(realm)
                yield from ((s.id, s.name) for s in ships if clause.vessel in (s.id, s.fleet))
            else:
                units = selection.select(state, realm, (clause,), self.rule)
                yield from ((unit.id, unit.name) for unit in units)
