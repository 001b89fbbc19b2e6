from fractions import Fraction

from fiefdom.core.dice import Roll
from fiefdom.core.events import Overruled
from fiefdom.core.sums import Sum, at_least, minus, percent, plus, rolled, times
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH
from fiefdom.reports.workings import explained

PRICE = say("Price")


def test_percentages_are_summed_and_then_applied_once():
    price = Sum.of(
        PRICE,
        plus(5000, "base"),
        percent(-25, "Noble"),
        percent(-25, "church"),
        percent(25, "garrison"),
        times(2, "Civilized"),
    )
    assert explained([price], ENGLISH) == [
        "Price: 7,500 = 5,000 base, -25% Noble, -25% church, +25% garrison, x2 Civilized"
    ]


def test_fractions_stay_exact_until_the_end():
    thirds = [plus(Fraction(1, 3), "a third")] * 3
    assert (Sum.of(PRICE, *thirds).total, Sum.of(PRICE, *thirds).rounded) == (1, None)
    assert Sum.of(PRICE, *thirds[:2]).total == 0
    assert Sum.of(PRICE, *thirds[:2], rounding="up").total == 1


def test_a_bound_is_shown_only_when_it_bites():
    floor = at_least(0, "floor")
    assert len(Sum.of(PRICE, plus(2, "a"), floor).terms) == 1
    assert explained([Sum.of(PRICE, minus(2, "a"), floor)], ENGLISH) == [
        "Price: 0 = -2 a, at least 0 floor"
    ]


def test_a_roll_or_term_can_have_a_narrower_audience_than_its_event():
    hidden = Roll("k", say("spy die"), "d20", (3,), 3, audience=("spymaster",))
    score = Sum.of(PRICE, plus(10, "base"), plus(4, "mole", to=("spymaster",)), rolled(hidden))
    event = Overruled("x", workings=(hidden, score), audience=("spymaster", "victim"))
    assert explained(event.seen_by("victim").workings, ENGLISH) == [
        "Price: 17 = 10 base, and more that you cannot see"
    ]
    assert event.seen_by("victim").audience is None
    assert len(list(event.seen_by("spymaster").rolls())) == 2
