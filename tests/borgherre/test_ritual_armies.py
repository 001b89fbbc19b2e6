"""The rituals that work on troops, and compulsion."""

import pytest

from fiefdom.rules.borgherre import realm
from tests.borgherre.ritual_table import AT_WAR, Circle, army, entry

FOOT = army("Astrid", "Nordmark", "infantry", 3)


@pytest.mark.parametrize(("check", "raised"), [(19, 0), (21, 1), (22, 2), (30, 3)])
def test_an_undead_legion(check, raised):
    """B-RIT-07: one unit at 20 and one more for each 2, until the end of next turn."""
    circle = Circle().act(f"cast undead legion of 3 units check {check}")
    assert circle.spent == (3, 12)
    circle.play_on(2, 8)
    assert circle.kinds() == ["undead"] * raised
    circle.play_on(3, 1)
    assert (circle.kinds(), circle.state.spells) == ([], [])


def test_undead_need_their_regent():
    """B-RIT-07, B-R-87."""
    circle = Circle()
    assert circle.attempt("cast undead legion in Ødemark") == ["B-R-87"]
    circle.act("cast undead legion check 20").act("travel to Ødemark")
    assert circle.kinds() == []


def test_magical_units_have_borrowed_values_that_a_table_may_replace():
    """B-R-87, B-R-88, and the option `magic_units`, which is an override of the unit table."""
    tables = Circle(phase=1).game.tables
    models = {
        "undead": "infantry",
        "goblin_warriors": "merc_warriors",
        "gnoll_bandits": "militia",
        "goblin_riders": "merc_cavalry",
        "hobgoblin_warriors": "infantry",
        "gnoll_infantry": "merc_infantry",
        "giants": "elite_infantry",
    }
    for kind, model in models.items():
        for value in ("move", "defence", "melee", "missile", "charge"):
            assert getattr(tables.unit(kind), value) == getattr(tables.unit(model), value)
        assert tables.unit(kind).wage == 0
    assert (
        Circle(phase=1, house="[units.giants]\ndefence = 6").game.tables.unit("giants").defence == 6
    )


@pytest.mark.parametrize(
    ("check", "kinds", "last"),
    [
        (15, ["goblin_warriors"], 2),
        (24, ["gnoll_bandits", "goblin_riders"], 3),
        (25, ["hobgoblin_warriors", "goblin_riders", "goblin_warriors"], 4),
        (45, ["giants", "goblin_riders", "goblin_warriors", "goblin_warriors"], 5),
    ],
)
def test_summoning(check, kinds, last):
    """B-RIT-14, B-R-88: the check sets the number, the best kind and the duration."""
    host = "1 giants, 1 goblin riders and 2 goblin warriors"
    circle = Circle().act(f"cast summon {host} in Nordmark check {check}")
    assert circle.spent == (8, 20)
    assert "Goblin" not in circle.told("bjørn")
    circle.play_on(last, 8)
    assert circle.kinds() == kinds
    circle.play_on(last + 1, 1)
    assert circle.kinds() == []


def test_limits_on_summoning():
    """B-RIT-14, B-ACT-25: four at most, and abroad only in war."""
    circle = Circle()
    assert "more than 4" in circle.why_not("cast summon 5 giants in Nordmark")
    assert circle.attempt("cast summon giants in Utvik") == ["B-ACT-25"]
    assert Circle(AT_WAR).act("cast summon giants in Utvik check 30").kinds() == ["giants"]


@pytest.mark.parametrize(("phase", "last"), [(5, (1, 6)), (7, (2, 5))])
def test_a_blessed_army(phase, last):
    """B-RIT-18, B-R-82: 10 + 8 reaches two units, until the end of the next action round."""
    circle = Circle(FOOT, phase=phase).act("cast bless army on all units", 10)
    assert circle.spent == (1, 3)
    circle.play_on(*last)
    assert [unit.blessed for unit in circle.state.units.values()] == [True, True, False]
    circle.play_on(last[0], last[1] + 1)
    assert not any(unit.blessed for unit in circle.state.units.values())


def test_a_second_blessing_outlasts_the_first():
    """B-RIT-18, B-R-82: in one province only."""
    circle = Circle(FOOT + army("Astrid", "Ødemark", "scouts"))
    assert circle.attempt("cast bless army on all units") == ["B-RIT-18"]
    for _ in range(2):
        circle.act("cast bless army on Infantry 1 check 15")
    assert circle.state.units["astrid-1"].blessed


def test_mass_destruction():
    """B-RIT-11, B-R-92: a failed check destroys, and a pass is a hit, which scouts cannot take."""
    foes = army("Bjørn", "Utvik", "infantry", 2) + army("Bjørn", "Utvik", "knights")
    circle = Circle(foes + army("Bjørn", "Utvik", "scouts") + army("Bjørn", "Utvik", "levy"))
    circle.edit({"realms.astrid.location": "utvik"})
    circle.act("cast mass destruction on 5 units of Bjørn", 12, 3, 3, 2, 1)
    assert circle.spent == (5, 50)
    left = {id: unit.hits for id, unit in circle.state.units.items()}
    assert left == {"bjørn-2": 1, "bjørn-3": 1, "bjørn-5": 0}
    assert "Bjørn's Infantry 1 fails morale and is destroyed." in circle.news("bjørn")
    assert "Astrid" not in "".join(circle.news("bjørn"))
    assert not any("astrid" in roll.key for roll in circle.game.head.rolls[1:])
    assert "Infantry" not in "".join(circle.news("cecilie"))


def test_mass_destruction_strikes_only_where_the_regent_is():
    """B-RIT-11."""
    circle = Circle(entry("units", kind="militia", province="Ødemark", name="Ravens"))
    assert circle.attempt("cast mass destruction on Ravens") == ["B-RIT-11"]
    circle.edit({"realms.astrid.location": "ødemark"})
    assert circle.act("cast mass destruction on Ravens", 3, 3).state.units == {}


@pytest.mark.parametrize(
    ("options", "check", "moved"),
    [
        ("", 17, 0),
        ("", 18, 2),
        ("", 21, 3),
        ("transport_split = true", 18, 1),
        ("transport_split = true", 21, 2),
    ],
)
def test_transport_along_a_ley_line(options, check, moved):
    """B-RIT-16, B-R-96 and `transport_split`: Utvik is two provinces from Ødemark."""
    circle = Circle(army("Astrid", "Ødemark", "infantry", 3) + AT_WAR, options)
    circle.act(f"cast transport 3 infantry to Utvik check {check}")
    assert (circle.spent, len(circle.kinds(province="utvik"))) == ((1, 12), moved)


def test_transport_needs_a_link_and_abroad_a_war():
    """B-RIT-16, B-R-96."""
    circle = Circle(FOOT + army("Astrid", "Ødemark", "scouts"))
    assert "ley line" in circle.why_not("cast transport Infantry 1 to Utvik")
    assert circle.attempt("cast transport Scouts 4 to Utvik") == ["B-R-96"]
    circle.act("cast transport Infantry 1 to Ødemark check 15")
    assert circle.kinds(province="ødemark") == ["infantry", "scouts"]


def test_the_unwilling_cost_double():
    """B-RIT-16."""
    circle = Circle(entry("units", kind="militia", province="Nordmark", name="Ravens"))
    circle.act("cast transport Ravens to Ødemark check 15")
    assert (circle.spent, circle.kinds("outlaws", "ødemark")) == ((1, 8), ["militia"])


def test_a_regent_goes_with_his_undead():
    """B-R-87."""
    circle = Circle().act("cast undead legion check 20")
    circle.act("cast transport all units to Ødemark check 15")
    assert (circle.kinds(), circle.state.realms["astrid"].location) == (["undead"], "ødemark")


def test_a_holding_is_compelled_to_agitate():
    """B-RIT-05, B-R-85: guild 3 costs 9 RP and 2 GB, and the agitation 1 of each, at DC 11."""
    circle = Circle()
    victim = circle.purse("bjørn")
    circle.act("cast compel on the guild of Bjørn in Utvik to agitate down", 3, 11)
    assert (circle.spent, circle.purse("bjørn")) == ((3, 10), victim)
    assert [(shift.province, shift.grades) for shift in circle.state.shifts] == [("utvik", -1)]
    assert "11 against 11" in circle.told("astrid")
    assert "Astrid" not in "".join(circle.news("bjørn"))


def test_a_province_is_compelled_to_contest():
    """B-RIT-05, B-R-85: P3 costs 9 RP and 2 GB, and the contest 1 RP."""
    circle = Circle(entry("holdings", province="Utvik", kind="temple", owner="Cecilie", level=1))
    circle.act("cast compel on Utvik to contest the temple of Cecilie", 3, 20)
    assert circle.spent == (2, 10)
    assert realm.holding(circle.state, "utvik", "temple", "cecilie").contested_by == "bjørn"


def test_an_order_that_cannot_be_obeyed_costs_nothing():
    """B-R-85."""
    circle = Circle()
    assert "another regent" in circle.why_not("cast compel on Nordmark to agitate up")
    assert "obeyed" in circle.why_not("cast compel on Utvik to contest the temple of Cecilie")
    circle.edit({"realms.astrid.rp": 9})
    assert circle.attempt("cast compel on Utvik to agitate up") == ["B-R-08"]
    assert circle.spent == (0, 0)


def test_an_army_is_compelled_to_invade():
    """B-RIT-05, B-R-85: two units cost 10 RP and 2 GB, and their 4 MP 1 GB more."""
    circle = Circle(army("Bjørn", "Utvik", "infantry", 3))
    victim = circle.purse("bjørn")
    circle.act("cast compel on 2 units of Bjørn in Utvik to invade Åsland check 15")
    assert (circle.spent, circle.purse("bjørn")) == ((3, 10), victim)
    assert realm.at_war(circle.state, "bjørn", "cecilie")
    assert len(circle.kinds("bjørn", "åsland")) == 2
    assert "Astrid" not in "".join(circle.news("bjørn"))


def test_any_other_compulsion_is_the_referees_call():
    """B-R-85: unanswered, nothing comes of it."""
    circle = Circle()
    circle.begin("astrid", 'cast compel on Utvik to do "open the gates" check 15')
    assert circle.asked() == {("referee", "outcomes"): "log only"}
    circle.game.answer(circle.game.questions[0].id, 'narrate "The gates swing wide."')
    assert "The gates swing wide." in circle.told("bjørn")


def test_an_army_cannot_be_turned_on_an_ally():
    """B-R-85: alliances are secret, so the caster pays to find out."""
    pact = entry("alliances", regents=["Bjørn", "Cecilie"])
    circle = Circle(army("Bjørn", "Utvik", "infantry") + pact)
    circle.act("cast compel on 1 unit of Bjørn in Utvik to invade Åsland check 15")
    assert (circle.spent, circle.state.wars) == ((2, 5), [])


@pytest.mark.parametrize(
    ("seat", "dice", "through"),
    [("cecilie", (), False), ("bjørn", (9,), False), ("bjørn", (10,), True), ("astrid", (), True)],
)
def test_a_warding_turns_back_all_but_its_caster_and_those_who_save(seat, dice, through):
    """B-RIT-04, B-R-84: Bjørn knows the ritual, and needs a 10."""
    pacts = "".join(entry("alliances", regents=["Bjørn", id]) for id in ("Astrid", "Cecilie"))
    circle = Circle(army(seat.title(), "Utvik", "scouts") + pacts)
    circle.act("cast warding on Utvik check 20").play_on(2, 4)
    goal = "Nordmark" if seat == "astrid" else "Åsland"
    circle.attempt(f"move all units to {goal}", *dice, seat=seat)
    assert (circle.kinds(seat, "utvik") == []) == through


def test_a_large_army_is_blessed_and_paid_for_unit_by_unit():
    """B-RIT-18: 15 reaches one unit, so 42 reaches ten, at 1 RP each."""
    circle = Circle(army("Astrid", "Nordmark", "infantry", 11))
    circle.act("cast bless army on all from Nordmark check 42")
    assert [unit.blessed for unit in circle.state.units.values()] == [True] * 10 + [False]
    assert circle.spent == (1, 11)


def test_a_number_of_units_is_made_up_from_those_not_yet_named():
    """B-RIT-18"""
    circle = Circle(army("Astrid", "Nordmark", "infantry", 3))
    circle.act("cast bless army on Infantry 1 and 2 infantry check 21")
    assert [unit.blessed for unit in circle.state.units.values()] == [True] * 3


@pytest.mark.parametrize(
    ("seat", "dice", "failed", "arrives"),
    [
        ("astrid", [], [], True),
        ("bjørn", [10], [], True),
        ("bjørn", [9], [], False),
        ("cecilie", [], ["B-RIT-04"], False),
    ],
)
def test_a_warding_stops_a_regent_as_it_does_troops(seat, dice, failed, arrives):
    """B-RIT-04, B-R-84: Astrid is the caster, and Bjørn knows the ritual."""
    circle = Circle().act("cast warding on Ødemark check 20")
    assert circle.attempt("travel to Ødemark", *dice, seat=seat) == failed
    assert (circle.state.realms[seat].location == "ødemark") == arrives


def test_a_regent_stays_when_he_sends_the_living():
    """B-R-87, B-RIT-16."""
    circle = Circle(FOOT).act("cast transport Infantry 1 to Ødemark check 15")
    assert circle.state.realms["astrid"].location == "nordmark"
