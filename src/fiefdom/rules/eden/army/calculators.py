"""A unit's price and scores, from the functions that muster it."""

from collections.abc import Collection

from fiefdom.core.calculators import Calculator, Reckoning, Request
from fiefdom.core.document import Block, Paragraph
from fiefdom.core.orders.names import name_key
from fiefdom.core.refusal import Refusal, unknown
from fiefdom.core.text import say
from fiefdom.rules.eden import worth
from fiefdom.rules.eden.army import designer, prices
from fiefdom.rules.eden.design import Design, profile
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Civilisation, Government, Training, UnitType


class UnitRequest(Request, frozen=True):
    training: Training
    type: UnitType = "infantry"
    weapon: str = "regular"
    armour: str = "none"
    shield: bool = False
    bows: bool = False
    subtype: str = "none"
    feats: tuple[str, ...] = ()
    foreign: bool = False
    civilisation: Civilisation = "cultured"
    government: Government = "neutral"
    wartime: bool = False


def _key(what: str, typed: str, known: Collection[str]) -> str:
    """Singular or plural."""
    for key in known:
        if name_key(key).removesuffix("s") == name_key(typed).removesuffix("s"):
            return key
    raise Refusal(unknown(say("{kind}", kind=what), typed, known), "E-R-47")


def _design(asked: UnitRequest, tables: Tables) -> Design:
    units = tables.units
    feats = sorted(_key("feat", feat, units.feats) for feat in asked.feats)
    if len(set(feats)) < len(feats):
        raise Refusal(say("A unit takes each feat once."), "E-UNIT-27")
    is_plain = asked.subtype in ("", "none")
    return Design(
        next(iter(tables.races)),
        asked.training,
        asked.type,
        _key("weapon", asked.weapon, units.weapons),
        _key("armour", asked.armour, units.armour),
        asked.shield,
        asked.bows,
        None if is_plain else _key("subtype", asked.subtype, units.subtypes),
        tuple(feats),
    )


def _unit(asked: UnitRequest, tables: Tables) -> Reckoning:
    design, realm = _design(asked, tables), (asked.civilisation, asked.government)
    designer.vet(design, tables, asked.civilisation)
    if asked.foreign:
        prices.require_open_to_foreigners(design, asked.government)
    price = prices.price(design, tables, *realm, foreign=asked.foreign, wartime=asked.wartime)
    upkeep = worth.upkeep(design, tables, asked.civilisation)
    own = profile(design, tables)
    figures = {
        "price": price.total,
        "upkeep": upkeep.total,
        "melee": own.melee,
        "missile": own.missile,
        "wounds": own.wounds,
        "mp": own.mp,
        "morale": own.morale,
        "defense": own.defense,
        "command": own.command + tables.governments[asked.government].command,
    }
    cost = say(
        "It costs {price} RP, and {upkeep} a season.", price=price.total, upkeep=upkeep.total
    )
    scores = say("{scores}.", scores=designer.scores(design, tables, asked.government))
    working: list[Block] = [
        Paragraph(scores, "E-UNIT-03"),
        Paragraph(cost, "E-R-43", [price, upkeep]),
    ]
    return Reckoning(figures, working)


CALCULATORS: dict[str, Calculator[Tables]] = {
    "unit": Calculator(say("A unit's price, upkeep and scores"), UnitRequest, _unit),
}
