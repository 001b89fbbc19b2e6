"""Odd amounts, other realms' possessions and spending twice gain nothing in war."""

import pytest

from fiefdom.core.orders.phrasing import phrasings_of
from fiefdom.core.registry import find_rules
from fiefdom.rules.eden.deeds import Deed
from fiefdom.rules.eden.marching.events import Marched
from fiefdom.rules.eden.navy.events import Sailed
from fiefdom.rules.eden.spells.casting import SpellPaid
from tests.eden.spell_table import Spellbound, guilds, unit
from tests.eden.table import Table
from tests.eden.test_navy import fleet, strait, transport, warship

CHAPTERS = ("marching", "battle", "sieges", "navy", "spells")
ORDERS = [
    order
    for order in find_rules("eden").orders
    if issubclass(order, Deed) and order.__module__.split(".")[3] in CHAPTERS
]
HUGE = "9" * 30

# Each is legal for Avalon as it is filled from OWN.
SPELLS = [
    "border watch over {home} for {n} units",
    "impenetrable woods",
    "wall of breezes",
    "instill courage on {units}",
    "teleport on {units} to 0203",
    "alter terrain to hill",
    "burning circle",
    "hide province",
    "portal to {town}",
    "benign aura",
    "realm augury for event",
    "bounty of heaven",
    "divine army",
    "hallowed province",
    "divine guidance on {units} to 0203",
    "stormlord",
    "shield province",
    "divine wrath on 0702",
    "mist over {home}",
    "natural army",
    "forest of thorns",
    "army of trees",
    "furious wind on 0702",
    "earth's wrath on 0702",
]
MARTIAL = [
    "move {units} to 0203",
    "scout 0203 with {units}",
    "stay {units}",
    "fortify {units}",
    "defend 0202 with {units}",
    "sally {units}",
    *(f"{deed} 0208 with {{units}}" for deed in ("besiege", "assault", "plunder", "raze")),
    "upon alarm move {units} to 0203",
    "embark {units} on {ship}",
    "land {marines} at 0203",
    "ship {units} to 0203 on {ship}",
    "book passage for {units} to {town}",
    "raid trade of Brill with {units}",
    "sail {ship} to 0404",
    "anchor {ship}",
    "patrol 0404 with {ship}",
    "blockade 0702 with {ship}",
    "raid trade of Brill with {ship}",
]
LINES = [
    *(f"cast {spell} at {{home}} in week {{week}}" for spell in SPELLS),
    *(f"{order} from week {{week}}" for order in MARTIAL),
    "dispel mist over {town} in week {week}",
    "withdraw at {percent}% losses",
    "buy {n} transports with capacity {n} at {home}",
    "hire {n} warships with mab {n} rab {score} capacity {score} at {home}",
    "scrap {ship}",
    'form fleet "Red" from {ship} and Transport 1',
    "dissolve {fleet}",
    "always board with {ship}",
]
OWN = {
    "units": "2 Rangers",
    "marines": "Marines 1",
    "ship": "Warship 1",
    "fleet": "Blue",
    "home": "0202",
    "town": "0205",
    "week": "2",
    "n": "2",
    "score": "1",
    "percent": "50",
}
WRONG = {
    "units": ["Orcs 1", "brill-orcs-1", "all in 0702", "0 Rangers", "-1 Rangers", "3 Rangers"],
    "marines": ["Orcs 1", "Rangers 1"],
    "ship": ["Black Swan", "brill-ship-warship-1"],
    "fleet": ["Black Swan"],
    "home": ["0702"],
    "town": ["0702"],
    "week": ["0", "-1", "14", HUGE],
    "n": ["0", "-1", HUGE],
    "score": ["-1", "11", HUGE],
    "percent": ["-50", "101", HUGE],
}
BEFORE = 'form fleet "Blue" from Transport 2 and Transport 3\ncast mist over 0205 from 0205\n'


@pytest.fixture(scope="module")
def coast():
    """Both realms have every guild, a port and ships."""
    rows = "PF~~~~PP\n" * 9
    city = f'size = "small_city", port = true, {guilds()}'
    table = Table(f'''
        map = """\n{rows}"""
        realms = [
            {{name = "Avalon", capital = "0202", bank = 900000, army = false, wars = ["Brill"]}},
            {{name = "Brill", capital = "0702", bank = 900000, army = false}},
        ]
        centres = [
            {{hex = "0202", {city}}},
            {{hex = "0702", {city}}},
            {{hex = "0205", owner = "Avalon", {city}}},
            {{hex = "0208", owner = "Brill", size = "village"}},
        ]
        ships = [
            {warship("Avalon", "0202", capacity=2)},
            {{owner = "Avalon", hex = "0202", count = 3}},
            {transport("Avalon", "0303")},
            {{owner = "Brill", hex = "0202", kind = "warship", mab = 2, name = "Black Swan"}},
        ]
        units = [
            {unit("Avalon", "0202", "Rangers", count=2, subtype="scout")},
            {unit("Avalon", "0303", "Marines", aboard=True)},
            {unit("Brill", "0202", "Orcs", subtype="scout")},
            {unit("Brill", "0702", "Orcs")},
        ]
    ''')
    table.post("avalon", BEFORE)
    return table.game


def taken(game, line):
    receipt = game.check("avalon", line, append=True)
    assert receipt.accepted or receipt.problems, f"passed over in silence: {line}"
    return [accepted.order for accepted in receipt.accepted]


def test_these_lines_are_legal_and_cover_every_order_that_names_or_counts_anything(coast):
    covered = {
        type(order) for line in LINES for order in taken(coast, line.format(**OWN)) or [line]
    }
    assert str not in covered
    left = {slot.field for order in set(ORDERS) - covered for slot in slots_of(order)}
    assert left <= {"reaction", "stance"}


def slots_of(order):
    return [leaf for p in phrasings_of(order) for leaf in p.leaves() if hasattr(leaf, "field")]


@pytest.mark.parametrize("line", LINES)
def test_odd_amounts_and_other_realms_possessions_are_refused(coast, line):
    """E-R-14. Each blank is spoilt in turn, in each place where it stands."""
    wrong = [
        f"{line[:at]}{value}{line[at + len(key) + 2 :]}".format(**OWN)
        for key, values in WRONG.items()
        for at in range(len(line))
        if line.startswith(f"{{{key}}}", at)
        for value in values
    ]
    assert wrong
    assert [each for each in wrong if taken(coast, each)] == []


def test_orders_lapse_for_units_ships_and_guilds_that_have_changed_hands():
    """E-R-14."""
    table = strait(warship("Avalon", "0202"), war=False)
    table.edit({"works.0202.guilds": {"wizards": {"level": 1}}})
    table.post("avalon", "move Infantry 1 to 0203\nsail Warship 1 to 0505\ncast border watch")
    foot, ship = table.unit("avalon", "Infantry 1").id, fleet(table, "avalon")["Warship 1"].id
    table.edit(
        {f"units.{foot}.owner": "brill", f"ships.{ship}.owner": "brill", "works.0202.guilds": {}}
    )
    table.step()
    assert len(table.failures()) == 3
    assert (table.state.units[foot].hex, table.state.ships[ship].hex) == ("0202", "0202")


def test_one_treasury_pays_for_one_spell():
    """E-SPELL-01: 81,000 RP are had once, but not twice, from 100,000 and a city's income."""
    table = Spellbound()
    table.edit({"courts.avalon.bank": 100_000})
    table.post("avalon", "cast divine wrath on 0309\ncast earth's wrath on 0309")
    table.step()
    assert ([paid.rp for paid in table.events(SpellPaid)], len(table.failures())) == ([81_000], 1)
    assert table.state.works["0303"].guilds["druids"].level == 9


def test_one_treasury_pays_for_one_purchase_of_ships():
    """E-NAV-10: each costs 100 x 500, and Avalon has 50,000 and a town's income."""
    table = strait()
    table.post("avalon", "buy transport with capacity 100\n" * 2)
    table.step()
    assert (len(fleet(table, "avalon")), table.change("avalon", "E-NAV-10")) == (1, -50_000)


def test_one_treasury_pays_for_one_journey():
    """E-R-114, E-NAV-02: at these prices, any one of the three leaves too little for another."""
    table = strait(house="marching.abroad_rp = 40000\nnavy.passage_price = 4000")
    post = "book passage for Infantry 1 to 1102\nmove Infantry 2 to 0203\nmove Infantry 3 to 0201"
    table.play("avalon", post)
    assert set(table.places("avalon").values()) == {"0202", "1102"}
    assert (table.change("avalon", "E-NAV-02"), table.events(Marched)) == (-9 * 4000, [])


def test_a_unit_has_one_weeks_movement_however_many_orders_name_it():
    """E-MAR-03, E-R-109: 42 MP are 7 hexes of Plains."""
    table = Spellbound(unit("Avalon", "0303"), war=False)
    table.edit({"courts.avalon.explored": {f"04{row:02}": 1 for row in range(1, 15)}})
    table.play("avalon", "move Foot 1 and Foot 1 and all to 0414 from week 13\n" * 3)
    assert [len(event.hexes) for event in table.events(Marched)] == [7]


def test_a_unit_jumps_once_in_a_week():
    """E-SPELL-07, E-R-162."""
    table = Spellbound(unit("Avalon", "0303"))
    twice = "teleport Foot 1 to 0304 in week 2\nteleport Foot 1 to 0305 in week 2"
    assert "does not stack" in table.refusal("avalon", twice)


def test_a_ship_has_one_weeks_sailing_however_many_orders_name_it():
    """E-MAR-07: Humans sail 48 hexes a week."""
    table = strait(transport("Avalon", "0302"), width=60)
    table.play("avalon", "sail Transport 1 and Transport 1 to 6202 from week 13\n" * 2)
    assert [event.hexes for event in table.events(Sailed)] == [48]


def test_troops_do_not_march_in_the_week_in_which_they_land():
    """E-R-54."""
    table = strait(transport("Avalon", "0202"))
    table.play("avalon", "ship Infantry 1 to 1102 on Transport 1 from week 12 then move to 1202")
    assert table.places("avalon")["Infantry 1"] == "1102"


def test_a_berth_holds_one_unit():
    """E-NAV-10."""
    table = strait(transport("Avalon", "0202"))
    table.play("avalon", "".join(f"embark Infantry {n} on Transport 1\n" for n in (1, 2, 3)))
    assert sum(bool(each.aboard) for each in table.state.troops.of("avalon")) == 2
