"""Orders for a newcomer to copy. They suit the position, and can all be filed in one post."""

from collections.abc import Iterator
from fractions import Fraction

from fiefdom.core.audience import REFEREE
from fiefdom.core.hexes import Hex
from fiefdom.core.orders.declaration import Order
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.army import limits
from fiefdom.rules.eden.army.muster import Muster
from fiefdom.rules.eden.army.new_types import DesignUnit
from fiefdom.rules.eden.army.prices import is_foreign, price_for
from fiefdom.rules.eden.battle.doctrine import WithdrawAt
from fiefdom.rules.eden.building import prices
from fiefdom.rules.eden.building.settling import BuildThorpe, PitchCamp, UpgradeCentre
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.economy import links
from fiefdom.rules.eden.fortune.wilds import AnnexLand, has_scouted
from fiefdom.rules.eden.marching.orders import FortifyUnits, MoveTroops
from fiefdom.rules.eden.marching.standing import AfterVictory
from fiefdom.rules.eden.phrases import Force
from fiefdom.rules.eden.referee import ChooseReviews, Narrate
from fiefdom.rules.eden.sheet.provinces import can_grow
from fiefdom.rules.eden.sheet.treasury import outlook_of
from fiefdom.rules.eden.sieges.investment import is_besieged
from fiefdom.rules.eden.state import Unit, View
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.world.founding import FoundRealm

_HANDFUL = 3


def template(view: View, tables: Tables) -> list[Order]:
    seat = view.seat
    if seat is None:
        return []
    if seat == REFEREE:
        comet = "A comet hangs over the western sea."
        return [ChooseReviews(topics=tuple(view.reviews)), Narrate(words=comet)]
    own = view.realms[seat]
    if not own.capital:
        return [FoundRealm(civilisation=own.civilisation, race=own.race, government=own.government)]
    return [
        *_actions(view, tables, seat),
        *_martial(view, tables, seat),
        AfterVictory(reaction="resume"),
        WithdrawAt(losses=Fraction(1, 2)),
    ]


def _actions(view: View, tables: Tables, realm: str) -> list[Order]:
    rp = outlook_of(view, tables, realm).to_spend
    affordable = [(price, order) for price, order in _works(view, tables, realm) if price <= rp]
    spent, building = (affordable[0][0], [affordable[0][1]]) if affordable else (0, [])
    regent = [*_annexing(view, realm), *_mustering(view, tables, realm, rp - spent)]
    free = _designing(view, tables, realm, rp - spent)
    if view.realms[realm].government != "none":
        return [*regent[: tables.actions.allowance], *free, *building]
    if tables.options.one_action_in_all:
        return [*free, *([] if view.courts[realm].projects else (building or regent[:1]))]
    return [*regent[:1], *free, *building]


def _works(view: View, tables: Tables, realm: str) -> Iterator[tuple[int, Order]]:
    """With their prices: a new centre on the best land, then upgrades from the cheapest up."""
    own, court = view.realms[realm], view.courts[realm]
    if court.projects:
        return
    if free := [hex for hex in sorted(court.explored) if land.is_explored(view, realm, hex)]:
        site = max(free, key=lambda hex: _value(view, tables, realm, hex))
        founding = PitchCamp(hex=site) if own.civilisation == "nomadic" else BuildThorpe(hex=site)
        yield prices.founding(tables, own.civilisation).total, founding
    colonies = links.colonies(view, realm)
    growing = (c for c in view.provinces.of(realm) if can_grow(view, c) and c.hex not in colonies)
    for price, hex in sorted((prices.upgrade(view, tables, c).total, c.hex) for c in growing):
        yield price, UpgradeCentre(hex=hex)


def _value(view: View, tables: Tables, realm: str, hex: Hex) -> int:
    return tables.races[view.realms[realm].race][land.terrain(view, hex)]


def _annexing(view: View, realm: str) -> list[Order]:
    """Only with a few units in the hex, since its threat attacks at once."""
    ripe = [
        hex
        for hex in sorted({unit.hex for unit in view.troops.of(realm)})
        if land.is_wild(view, realm, hex) and hex not in view.courts[realm].claims
        if has_scouted(view, realm, hex) and len(troops.stationed(view, realm, hex)) >= _HANDFUL
    ]
    return [AnnexLand(hex=hex) for hex in ripe[:1]]


def _can_muster(view: View, realm: str) -> bool:
    capital = view.centres[view.realms[realm].capital or ""]
    return capital.is_garrisoned and not is_besieged(view, capital.hex)


def _designing(view: View, tables: Tables, realm: str, rp: int) -> list[Order]:
    """Until the realm has Archers. It leaves the RP and the room for a muster too."""
    known = view.courts[realm].designs
    design = Design(view.realms[realm].race, armour="light", bows=True, subtype="archers")
    is_new = design not in known.values() and not any("archer" in name.lower() for name in known)
    if not is_new or not _can_muster(view, realm) or limits.room(view, tables, realm, design) < 2:
        return []
    order = DesignUnit("Archers", "regular", subtype="archers", equipment=("bows", "light_armour"))
    return [order] if 4 * price_for(view, tables, realm, design).total <= rp else []


def _mustering(view: View, tables: Tables, realm: str, rp: int) -> list[Order]:
    """One plain unit, if that leaves as much again for the season's marches."""
    if not _can_muster(view, realm):
        return []
    for name, design in sorted(view.courts[realm].designs.items()):
        is_odd = design.is_monster or design.subtype or design.training == "irregular"
        if is_odd or is_foreign(view, realm, design):
            continue
        price = price_for(view, tables, realm, design).total
        if limits.room(view, tables, realm, design) and 2 * price <= rp:
            return [Muster(unit_type=name)]
    return []


def _martial(view: View, tables: Tables, realm: str) -> Iterator[Order]:
    idle = [unit for unit in view.troops.of(realm) if _is_idle(unit)]
    scouts = [unit for unit in idle if troops.is_scout(view, unit) and unit.hex in view.centres]
    # Nomads are all Scouts, so those that were raised as such go first.
    scout = min(scouts, key=lambda unit: unit.design.subtype != "scout", default=None)
    if scout and (wilds := _wilds_near(view, realm, scout.hex)):
        goal = max(wilds, key=lambda hex: _value(view, tables, realm, hex))
        yield MoveTroops(troops=(Force(scout.id),), hex=goal)
    capital = view.centres[view.realms[realm].capital or ""]
    guards = [u for u in idle if u.hex == capital.hex and not u.fortified and u is not scout]
    if guards and capital.is_garrisoned and not capital.occupiers:
        yield FortifyUnits(troops=tuple(Force(unit.id) for unit in guards[:_HANDFUL]))


def _is_idle(unit: Unit) -> bool:
    is_engaged = unit.tasks or unit.formation or unit.aboard or unit.training_as
    return not is_engaged and unit.design.subtype != "garrison"


def _wilds_near(view: View, realm: str, hex: Hex) -> list[Hex]:
    """Within two hexes, by a way over land that no stranger governs."""

    def is_open(step: Hex) -> bool:
        ruler = land.ruler(view, step) or realm
        return not land.is_ocean(view, step) and realms.are_friends(view, realm, ruler)

    steps = [hex, *filter(is_open, land.around(view, hex))]
    near = {beyond for step in steps for beyond in land.around(view, step)}
    return [each for each in sorted(near) if land.is_wild(view, realm, each)]
