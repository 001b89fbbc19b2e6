"""What a unit is worth, and so what it costs to keep (E-R-43, E-R-44)."""

import math
from fractions import Fraction
from functools import reduce

from fiefdom.core.sums import Number, Sum, Term, figure, percent, plus, times
from fiefdom.core.text import say
from fiefdom.rules.eden.council import price_of
from fiefdom.rules.eden.design import Design, creature_of, gear
from fiefdom.rules.eden.memory import remembered
from fiefdom.rules.eden.tables import Tables
from fiefdom.rules.eden.terms import Civilisation, title


def value_terms(design: Design, tables: Tables, civilisation: Civilisation) -> list[Term]:
    if creature := creature_of(design, tables):
        return [plus(creature.value, title(design.creature or "special unit"))]
    units, training = tables.units, tables.units.training[design.training]
    is_warlike = tables.civilisations[civilisation].warlike
    base = plus(training.warlike_price if is_warlike else training.price, title(design.training))
    mount = times(units.types[design.type].factor, title(design.type))
    extras = [plus(part.price, title(name)) for name, part in gear(design, tables)]
    feats = sorted(design.feats, key=lambda feat: units.feats[feat].price, reverse=True)
    last: list[Term] = []
    if design.subtype:
        subtype = units.subtypes[design.subtype]
        if (design.subtype, civilisation) != ("scout", "nomadic"):
            extras.append(plus(subtype.price, title(design.subtype)))
        del feats[: subtype.feats]  # a Mercenary's bonus feat is the dearest one
        last.append(times(subtype.factor, title(design.subtype)))
    extras += [plus(units.feats[feat].price, title(feat)) for feat in feats]
    if tables.options.multiply_gear:
        return [base, *extras, mount, *last]
    return [base, mount, *extras, *last]


@remembered
def value(design: Design, tables: Tables, civilisation: Civilisation) -> Number:
    """Exact, since a Penal unit or a Mercenary may be worth a half RP."""
    exact = reduce(_applied, value_terms(design, tables, civilisation), Fraction())
    return int(exact) if exact.denominator == 1 else exact


def _applied(so_far: Fraction, term: Term) -> Fraction:
    return so_far * term.amount if term.operation == "times" else so_far + term.amount


@remembered
def upkeep(
    design: Design,
    tables: Tables,
    civilisation: Civilisation,
    *,
    fortified: bool = False,
    foraging: bool = False,
) -> Sum:
    """Rounded up before its halvings and what it saves by where it stands, and again after them
    (E-UPK-06, E-MAR-02, E-UNIT-26, E-R-44)."""
    worth = value(design, tables, civilisation)
    usual = math.ceil(worth * tables.units.upkeep)
    terms = [plus(usual, say("on a value of {value}", value=figure(worth)))]
    if creature := creature_of(design, tables):
        terms.append(times(creature.upkeep, title(design.creature or "special unit")))
    if design.subtype == "garrison":
        terms.append(times(tables.economy.garrison_unit_upkeep, say("Garrison")))
    if fortified:
        terms.append(percent(tables.units.fortified_upkeep, say("Fortified")))
    if foraging:
        terms.append(times(0, say("living off the land")))
    return price_of(say("Upkeep"), *terms)
