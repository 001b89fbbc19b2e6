"""No order gains anything by an absurd amount, by another's goods, or by spending twice."""

import pytest

from fiefdom import Game, Refusal
from fiefdom.core import codec
from fiefdom.core.orders.fields import Name, Number, Phrase, Share
from fiefdom.core.orders.phrasing import kinds_of
from fiefdom.rules.crown import RULES
from tests.crown.table import Table, units

HOUSE = 'custom_actions.tourney = {description = "A joust", cost = 12}'
ARMIES = units(("Ochita", "Heartland", 2), ("Maren", "Heartland", 2), ("Trolls", "Heartland", 1))

# Heath is king, and may order each of these with the amount 2.
AMOUNTS = [
    "attempt to dig a well spending {}",
    "levy an extraordinary tax spending {}",
    "recruit {} regiments",
    "fortify Heartland by {}",
    "demand {}% from Ochita",
    *(
        order.replace("GOODS", goods)
        for goods in ("{} ducats", "{} parcels", "{} parcels in Heartland")
        for order in ("grant GOODS to Ochita", "give GOODS to Maren", "offer GOODS to Maren")
    ),
    "move {} regiments to Northmarch",
    "disband {} regiments",
    "fight Maren in Heartland with {} regiments",
]
# The referee's amounts are bounded too, and favour is any figure since it does nothing.
REFEREES_AMOUNTS = [
    "award {} ducats to Maren",
    "deduct {} ducats from Heath",
    "award {} parcels in Heartland to Maren",
    "award force Knights strength {} to Maren",
    "add town Newby worth 1 on {} parcels for Maren",
    "start a riot of strength {} in Heartland",
]
# Maren is independent, and may order each of these with a regiment of her own.
TROOPS = [
    "move {} to Northmarch",
    "disband {}",
    "attack Heartland with {}",
    "capture Kingsbury with {}",
    "raid Kingsbury with {}",
    "fight Trolls in Heartland with {}",
    "give {} to Ochita",
    "offer {} to Ochita",
]
# Each takes all 12 of Heath's ducats, or what the others leave too little for.
SPENDING = [
    "give 12 ducats to Maren",
    "grant 12 ducats to Ochita",
    "perform tourney",
    "accept the offer from Maren",
    "recruit 1 regiment",
    "raise guard",
    "fortify Heartland",
    "attempt to dig a well spending 2",
    "levy an extraordinary tax spending 2",
]


@pytest.fixture(scope="module")
def opening():
    table = Table(ARMIES, HOUSE, ochita="noble", maren="independent")
    table.edit({"players.heath.had_free_guard": True})
    table.play("maren", "request 12 ducats from Heath")
    return table.game


@pytest.fixture
def table(opening):
    table = Table.__new__(Table)
    table.game = Game(opening.rules, list(opening.history), opening.secrets)
    return table


def position(table):
    return codec.plain(table.state) | {"round": None}


def changes_nothing(table, seat, post):
    before = position(table)
    receipt = table.game.file(seat, post)
    table.step()
    return bool(receipt.problems or table.failures()) and position(table) == before


def order_in(table, seat, line):
    (accepted,) = table.game.check(seat, line).accepted
    return type(accepted.order)


def has_a_field(declared, wanted):
    return any(
        wanted(kind.each)
        or (
            isinstance(kind.each, Phrase)
            and any(has_a_field(clause, wanted) for clause in kind.each.among or ())
        )
        for _, kind in kinds_of(declared)
    )


def players_orders(wanted):
    found = (order for order in RULES.orders if not order.for_referee)
    return {order.__name__ for order in found if has_a_field(order, wanted)}


def test_the_lists_leave_out_no_order(table):
    counting = players_orders(lambda kind: isinstance(kind, Number | Share))
    tried = {order_in(table, "heath", line.format(2)).__name__ for line in AMOUNTS}
    assert counting - tried == {"SetFavour"}
    leading = players_orders(
        lambda kind: isinstance(kind, Name) and kind.kind in ("unit", "troops")
    )
    own = "Maren's 1st Regiment"
    tried = {order_in(table, "maren", line.format(own)).__name__ for line in TROOPS}
    assert leading - tried == {"Grant", "Support"}  # each has a test below


@pytest.mark.parametrize("line", AMOUNTS)
def test_negative_and_huge_amounts_change_nothing(table, line):
    for amount in ("-2", "−2", "- 2", "999", "1000000", "9" * 30, "1e9"):
        assert changes_nothing(table, "heath", line.format(amount)), amount


@pytest.mark.parametrize("line", AMOUNTS)
def test_zero_is_refused_or_buys_nothing(table, line):
    """C-R-02, C-TAX-02"""
    if "spending" in line:
        table.play("heath", line.format(0), [2])
        assert table.ducats("heath") == 12
        assert "it is a failure" in table.told()
    elif "demand" in line:
        table.play("heath", line.format(0))
        assert table.state.kingdoms["aldermark"].shares == {"ochita": 0}
    else:
        assert changes_nothing(table, "heath", line.format(0))


@pytest.mark.parametrize("line", REFEREES_AMOUNTS)
def test_the_referees_amounts_are_bounded_and_his_alone(table, line):
    assert order_in(table, "referee", line.format(2)).for_referee
    for amount in (-2, 0, 10**30):
        assert changes_nothing(table, "referee", line.format(amount)), amount


def test_no_player_gives_the_referees_orders(table):
    for order in RULES.orders:
        if order.for_referee:
            assert not table.game.check("heath", order.example).accepted, order


def test_favour_of_any_size_buys_nothing(table):
    """C-FAV-01"""
    before = position(table)
    table.play("heath", "set favour of Ochita to -1000000\nfavour Ochita by 1000000")
    assert position(table) == before


@pytest.mark.parametrize("line", TROOPS)
def test_nobody_leads_or_gives_away_anothers_troops(table, line):
    for troops in ("1st Royal Regiment", "Maren's 1st Regiment and 1st Royal Regiment"):
        assert changes_nothing(table, "maren", line.format(troops))
    assert changes_nothing(table, "maren", line.format("the Royal Army"))


def test_nor_does_a_king_grant_his_subjects(table):
    assert changes_nothing(table, "heath", "grant Ochita's 1st Regiment to Corvin")


def test_nor_do_they_join_a_fight_on_anothers_word(table):
    """C-BAT-01, C-R-16"""
    table.post("ochita", "support Maren with 1st Royal Regiment")
    table.begin("maren", "raid Kingsbury")
    for seat, answer in (("ochita", "support Maren"), ("heath", "defend")):
        with pytest.raises(Refusal, match="obeys Trolls, not you"):
            table.game.answer(seat, f"{answer} with Trolls' 1st Regiment")
    table.game.answer("ochita", "stand aside")
    table.finish([1, 1])
    assert f"{1 + 2} against {1 + 3}" in table.told()


@pytest.mark.parametrize(
    "goods",
    [
        "1 ducat",
        "1 parcel",
        "1 parcel in Heartland",
        "Kingsbury",
        "Kingsbury with its land",
        "the land under Kingsbury",
    ],
)
def test_nobody_gives_away_anothers_land_or_coin(table, goods):
    for verb in ("grant", "give", "offer"):
        assert changes_nothing(table, "ochita", f"{verb} {goods} to Corvin")
    table.game.file("maren", f"request {goods} from Ochita")
    table.step()
    assert changes_nothing(table, "ochita", "accept the offer from Maren")


@pytest.mark.parametrize(
    "line",
    [
        "recruit 1 regiment in Heartland",
        "raise guard in Northmarch",
        "fortify Heartland",
        "found kingdom Freehold in Heartland",
        "offer my kingdom to Heath",
        "demand half from Ochita",
        "levy an extraordinary tax",
        "ennoble Corvin",
        "outlaw Ochita",
    ],
)
def test_nobody_uses_anothers_land_or_crown(table, line):
    table.edit({"treasuries.maren.ducats": 20})
    assert changes_nothing(table, "maren", line)


@pytest.mark.parametrize("second", SPENDING)
@pytest.mark.parametrize("first", SPENDING[:3])
def test_a_coin_is_spent_once(table, first, second):
    table.game.file("heath", f"{first}\n{second}")
    table.step()
    assert len(table.failures()) == 1
    held = [table.ducats(player) for player in ("heath", "ochita", "maren")]
    assert (held[0], sum(held)) == (0, 0 if "perform" in first else 12)
    assert (table.strength("heath"), table.state.musters, table.game.head.rolls) == (3, [], [])
    assert table.state.provinces["heartland"].fortress == 0


@pytest.mark.parametrize("goods", ["12 ducats", "8 parcels", "Kingsbury", "1st Royal Regiment"])
def test_what_is_offered_to_two_goes_to_one(table, goods):
    """C-R-26"""
    table.play("heath", f"offer {goods} to Ochita\noffer {goods} to Corvin")
    table.play("ochita", "accept the offer from Heath")
    assert changes_nothing(table, "corvin", "accept the offer from Heath")


@pytest.mark.parametrize("goods", ["7 ducats", "5 parcels"])
def test_goods_named_twice_in_one_order_are_added_up(table, goods):
    for verb in ("grant", "give", "offer"):
        assert changes_nothing(table, "heath", f"{verb} {goods} and {goods} to Ochita")


def test_a_unit_named_twice_fights_once(table):
    """C-BAT-01"""
    table.begin("maren", "raid Kingsbury with Maren's 1st Regiment and Maren's 1st Regiment")
    assert "with strength 1." in table.told()


@pytest.mark.parametrize("amount", ["0.2", "1/0", "1,0"])
def test_a_fraction_of_regiments_is_not_read_as_its_digits(amount):
    table = Table(units(("Ochita", "Heartland", 10)))
    assert changes_nothing(table, "ochita", f"disband {amount} regiments")
