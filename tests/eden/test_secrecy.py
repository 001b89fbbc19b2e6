"""One realm's secrets change nothing that the others receive, before a season or after it."""

from fractions import Fraction
from functools import partial
from random import Random

import pytest
from msgspec import structs

from fiefdom import report
from fiefdom.core import codec
from fiefdom.core.step import Step
from fiefdom.lab.random_play import invented
from fiefdom.reports import FORMATS, maps
from fiefdom.rules.eden import land, realms, troops
from fiefdom.rules.eden.deeds import Phase
from fiefdom.rules.eden.design import Design
from fiefdom.rules.eden.marching.orders import ScoutArea
from fiefdom.rules.eden.state import Guild
from tests.eden.busy import played, random_eves


def dry_land(state):
    return [hex for hex in sorted(state.land) if not land.is_ocean(state, hex)]


def prosper(state, rival):
    court = state.courts[rival]
    court.bank += 777_777
    court.explored = dict.fromkeys(dry_land(state), 1) | court.explored
    state.works[state.realms[rival].capital].guilds.setdefault("druids", Guild(3))


def arm(state, rival):
    court = state.courts[rival]
    court.standing.avoids_battle, court.doctrine.withdraws_at = True, Fraction(1, 10)
    for _ in range(3):
        troops.enlist(state, rival, "Reserves", Design("dwarf"), state.realms[rival].capital)


def hide_scouts(state, rival, hexes):
    for hex in hexes:
        scout = troops.enlist(state, rival, f"Shadows {hex}", Design("human", subtype="scout"), hex)
        scout.hidden = True


def hiding_places(eve, rival, filings):
    """Every hex abroad in which a Scout would get through the season without being found."""
    state = eve.game.state
    friendly = {h for h, c in state.centres.items() if realms.are_friends(state, rival, c.owner)}
    hexes = [hex for hex in dry_land(state) if hex not in friendly]

    def change(state):
        prosper(state, rival)
        hide_scouts(state, rival, hexes)

    while True:
        after = played(eve.again(change, filings)).state
        still = [u.hex for u in after.troops.of(rival) if u.hidden and u.name.startswith("Shadows")]
        if len(still) == len(hexes):
            return hexes
        hexes = sorted(still)


def without_prying(eve, rival):
    """The rival gives no orders, and nobody spies, which would rightly bring secrets out."""

    def pries(filed):
        return filed.order.phase is Phase.ESPIONAGE or isinstance(filed.order, ScoutArea)

    return [
        structs.replace(filing, orders=tuple(filed for filed in filing.orders if not pries(filed)))
        for filing in eve.filings
        if filing.seat != rival
    ]


def all_outputs(game, seat, posts):
    """`posts` has lines to check, good and bad, whose receipts give routes, odds and refusals."""
    rules, view = game.rules, game.view(seat)
    outputs = {
        "view": codec.plain(view),
        "events": codec.plain(game.events(seat)),
        "map": maps.svg(rules.chart(view, game.tables)),
        "notices": rules.notices(view, game.tables),
    }
    outputs |= {format: report(game, seat, format=format) for format in FORMATS}
    if view.herold:
        outputs["newspaper"] = rules.newspaper(view, game.tables)
    if seat:
        rehearsal = Step(rules, rules.assume(view), game.tables)
        orders = [filed.order for filed in game.pending if filed.seat == seat]
        outputs["routes"] = list(rules.plans(rehearsal, seat, orders))
        outputs["receipt"] = game.check(seat, posts[seat])
        outputs["suggestion"] = game.suggest(seat)
        outputs["template"] = rules.template(view, game.tables)
    return outputs


def probe(game, seat):
    """The seat's own post, a march to every centre, and an order of every kind, legal or not."""
    view, chance = game.view(seat), Random(0)
    scribe = game.rules.scribe(view)
    lines = [filed.text for filed in game.pending if filed.seat == seat]
    for unit in view.troops.of(seat)[:1]:
        lines += [f"move {unit.name} to {hex}" for hex in sorted(view.centres)]
    for declared in game.rules.orders:
        lines += map(scribe.write, invented(scribe, declared, chance, tries=1))
    return "\n".join(lines)


def through_a_season(game, seats, posts):
    """What each receives on the eve, at every question, and afterwards."""
    told = {seat: {"eve": all_outputs(game, seat, posts), "pauses": []} for seat in seats}
    game.resolve()
    while game.waiting:
        for seat in seats:
            asked = [question for question in game.questions if question.seat == seat]
            told[seat]["pauses"] += [(asked, report(game, seat))] if asked else []
        game.resolve(silent={question.seat for question in game.questions[:1]})
    for seat in seats:
        told[seat]["after"] = all_outputs(game, seat, posts)
    return told


def assert_alike(one, other, seats):
    assert one.state != other.state
    posts = {seat: probe(one, seat) for seat in seats if seat}
    expected, found = (through_a_season(game, seats, posts) for game in (one, other))
    for seat in seats:
        assert found[seat]["pauses"] == expected[seat]["pauses"], seat
        for when in ("eve", "after"):
            for output, value in expected[seat][when].items():
                assert found[seat][when][output] == value, (seat, when, output)


@pytest.mark.parametrize(
    ("seed", "rival", "others"), [(0, "drift", ["alba"]), (1, "cairn", ["brack", "drift"])]
)
def test_hidden_scouts_treasury_guilds_and_explored_land_in_the_thick_of_a_war(seed, rival, others):
    """E-R-59, E-R-61, E-MAR-14. Trading partners are left out: they share in what guilds yield."""
    (eve,) = random_eves(seed, seasons=1)
    filings = without_prying(eve, rival)
    hexes = hiding_places(eve, rival, filings)
    assert len(hexes) > 10

    def change(state):
        prosper(state, rival)
        hide_scouts(state, rival, hexes)

    assert_alike(eve.again(None, filings), eve.again(change, filings), [None, *others])


def test_unseen_troops_and_standing_orders():
    """E-R-59, E-R-61: early in the sample campaign, before anybody nears a rival's capital."""
    (eve,) = random_eves(0, setup=None, seasons=1, after=1)
    rival, other, *_ = eve.game.seats
    filings = without_prying(eve, rival)
    armed = eve.again(partial(arm, rival=rival), filings)
    assert_alike(eve.again(None, filings), armed, [None, other])
