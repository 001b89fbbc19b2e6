"""Spies, saboteurs, infiltrators and hidden Scouts."""

import pytest

from fiefdom import report
from fiefdom.core import codec
from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.refusal import Refusal
from fiefdom.core.wording import ENGLISH
from fiefdom.rules.eden.espionage.contest import MissionRolled
from fiefdom.rules.eden.espionage.review import RecountReport
from fiefdom.rules.eden.espionage.scouting import ScoutsFound
from fiefdom.rules.eden.improvements import guild_level
from fiefdom.rules.eden.tidings import SpiesExposed
from tests.eden.table import Table

GUARDS = '{owner = "Brut", hex = "0305", name = "Guards", count = 3}'
RANGERS = '{owner = "Brut", hex = "0305", name = "Rangers", subtype = "scout"}'
SCOUT = '{owner = "Avalon", hex = "0304", name = "Eyes", subtype = "scout"}'


def guilds(**levels):
    return "{" + ", ".join(f"{kind} = {{level = {n}}}" for kind, n in levels.items()) + "}"


def rivals(ours="{}", theirs="{}", units=GUARDS, bank=90000, **options):
    """Avalon at 0303; Brut at 0305, with a Village at 0306."""
    setup = f"""
        realms = [
            {{name = "Avalon", capital = "0303", bank = {bank}, army = false}},
            {{name = "Brut", capital = "0305", bank = 90000, army = false}},
        ]
        centres = [
            {{hex = "0303", guilds = {ours}}},
            {{hex = "0305", guilds = {theirs}, utilities = ["granary"]}},
            {{hex = "0306", owner = "Brut", size = "village"}},
        ]
        units = [{units}]
    """
    return Table(setup, **options)


def headcount(report):
    return sum(seen.count for seen in report.units or ())


def dossier(table, hex="0305"):
    return table.state.courts["avalon"].dossiers[hex]


def total(table):
    return table.events(MissionRolled)[0].workings[0].total


def everything_told(table, seat):
    game = table.game
    return codec.plain(game.events(seat)), codec.plain(game.view(seat)), report(game, seat)


def test_a_true_report_shows_guilds_units_and_this_seasons_orders():
    """E-REG-15, E-SUP-12: 8 reaches DC 8. Three bare Regulars are worth 750."""
    table = rivals(theirs=guilds(church=2))
    table.post("brut", "move Guards 1 and Guards 2 to 0306 from week 4")
    table.play("avalon", "spy on 0305", dice=[8, 1])
    assert table.change("avalon", "E-REG-15") == -500
    seen = dossier(table)
    assert (seen.turn, seen.guilds, seen.works) == (1, {"church": 2}, ["Granary"])
    assert (headcount(seen), seen.unit_value) == (3, 750)
    assert [(row.count, ENGLISH(row.orders)) for row in seen.units] == [
        (1, ""),
        (2, "move to 0306 from week 4"),
    ]
    assert "move to 0306 from week 4" in table.told("avalon")
    assert "agents" not in table.told("brut")


@pytest.mark.parametrize("die", [7, 4])
def test_a_near_miss_shows_only_the_guilds(die):
    """E-SUP-12: missing by 1 to 4."""
    table = rivals(theirs=guilds(church=2))
    table.play("avalon", "spy on 0305", dice=[die, 1])
    assert (dossier(table).guilds, dossier(table).units) == ({"church": 2}, None)


@pytest.mark.parametrize(("d4", "count"), [(1, 2), (2, 3), (3, 5), (4, 6)])
def test_a_bad_miss_garbles_the_counts(d4, count):
    """E-SUP-12: 3 units times d4 / 2, rounded up."""
    table = rivals()
    table.play("avalon", "spy on 0305", dice=[3, 1, d4])
    assert headcount(dossier(table)) == count


@pytest.mark.parametrize("count", [0, 3])
def test_a_false_report_cannot_be_told_from_a_true_one(count):
    """E-REG-15, E-R-59: twice as many idle units, or none, read alike in every output."""
    true = rivals(units=GUARDS.replace("3}", "6}") if count else "")
    true.play("avalon", "spy on 0305", dice=[20, 1])
    false = rivals(units=GUARDS if count else "")
    if count:
        false.post("brut", "move Guards 1 to 0306")
    false.play("avalon", "spy on 0305", dice=[1, 1, 4] if count else [1, 1])
    assert everything_told(false, "avalon") == everything_told(true, "avalon")


@pytest.mark.parametrize(
    ("dice", "exposed"), [([8, 15], 0), ([8, 16], 1), ([7, 10], 0), ([7, 11], 1)]
)
def test_exposure(dice, exposed):
    """E-SUP-13: at 16 after a success, and 11 after a failure."""
    table = rivals()
    table.play("avalon", "spy on 0305", dice=dice)
    assert len(table.events(SpiesExposed)) == exposed
    assert ("catches agents of Avalon" in table.told()) == exposed


@pytest.mark.parametrize(
    ("ours", "order", "a"),
    [
        (guilds(criminals=2), "spy on 0305", 2),
        (guilds(criminals=2, wizards=3), "spy on 0305", 2),
        (guilds(criminals=2, wizards=4), "spy on 0305", 5),
        (guilds(criminals=2, wizards=4), "infiltrate the church in 0305", 3),
        (guilds(criminals=2, wizards=4), "disrupt trade in 0305", 2),
        (guilds(wizards=5), "spy on 0305", 2),
        (guilds(wizards=5), "infiltrate the church in 0305", 0),
    ],
)
def test_thieves_and_wizards_help_the_sender(ours, order, a):
    """E-REG-16, E-IMP-09, E-IMP-10, E-IMP-14: +3 to Spy, +1 to Infiltrate, or half alone."""
    table = rivals(ours, guilds(church=1))
    table.play("avalon", order, dice=[10, 1])
    assert total(table) == 10 + a


@pytest.mark.parametrize(("hex", "d"), [("0305", 5), ("0306", 2)])
def test_thieves_guard_their_province_and_half_as_well_elsewhere(hex, d):
    """E-SUP-13: D also makes exposure likelier."""
    table = rivals(theirs=guilds(criminals=5))
    table.play("avalon", f"spy on {hex}", dice=[15, 16 - d])
    assert total(table) == 15 - d
    assert table.events(SpiesExposed)


def test_counter_scrying_stands_until_it_is_called_off():
    """E-IMP-11, E-SUP-13: it covers the whole realm."""
    table = rivals(guilds(criminals=2, wizards=4), guilds(wizards=4))
    table.play("brut", "counter-scrying on")
    table.play("avalon", "spy on 0306", dice=[10, 1])
    assert total(table) == 12
    table.post("brut", "counter-scrying off")
    table.play("avalon", "spy on 0306", dice=[10, 1])
    assert total(table) == 15
    assert "Guild Hall" in rivals(guilds(wizards=3)).refusal("avalon", "counter-scrying on")


def test_the_receipt_gives_the_odds_that_the_seat_can_know():
    """E-SUP-12, E-SUP-13: with A = 2, faces 6+ are true, 2-5 partial and 1 false. Exposure
    needs 18 after a success and 13 after a failure: 75% x 15% + 25% x 40%."""
    remarks = [
        rivals(guilds(criminals=2), theirs).remarks("avalon", "spy on 0305")
        for theirs in ("{}", guilds(criminals=6))
    ]
    assert remarks[0] == remarks[1]
    assert "75% for a true report, 20% partial, 5% false, 21.25% to be exposed" in remarks[0][0]


def test_an_augury_binds_the_roll():
    """E-SUP-22."""
    table = rivals()
    table.edit({"courts.avalon.foreseen": {"spy": 9}})
    assert "100% for a true report" in table.remarks("avalon", "spy on 0305")[0]
    table.play("avalon", "spy on 0305", dice=[1])
    assert total(table) == 9


def test_disrupted_trade_halves_the_next_collection_once():
    """E-REG-13, E-SUP-12: DC 11. The Large Town's 7,000 falls to 3,500 for one season."""
    table = rivals()
    table.play("avalon", "disrupt trade in 0305\ndisrupt trade in 0305", dice=[11, 1, 11, 1])
    assert table.change("avalon", "E-REG-13") == -2000
    assert "Foreign agents have been at work" in table.told("brut")
    table.play("avalon", "disrupt trade in 0305", dice=[10, 1])
    assert table.state.works["0305"].produced == 3500
    table.step()
    assert table.state.works["0305"].produced == 7000
    assert "not another realm's" in table.refusal("avalon", "disrupt trade in 0303")


def test_an_infiltrated_guild_is_idle_this_season_and_next():
    """E-REG-14, E-SUP-12: DC 14, and the price is 600 x 3 x 3."""
    table = rivals(theirs=guilds(wizards=3))
    table.play("avalon", "infiltrate wizards in 0305", dice=[13, 1])
    assert guild_level(table.state, table.game.tables, "0305", "wizards") == 3
    table.play("avalon", "infiltrate the wizards guild in 0305", dice=[14, 1])
    assert table.change("avalon", "E-REG-14") == -5400
    assert guild_level(table.state, table.game.tables, "0305", "wizards") == 0
    table.step()
    assert guild_level(table.state, table.game.tables, "0305", "wizards") == 3


@pytest.mark.parametrize("theirs", ["{}", guilds(criminals=3)])
def test_learning_a_guilds_price_takes_the_action(theirs):
    """E-REG-14, E-R-59: missing or too dear, it costs the 400 RP of level 1 and the action."""
    table, order = rivals(theirs=theirs), "infiltrate thieves in 0305 paying up to 1000"
    assert table.remarks("avalon", order) == rivals().remarks("avalon", order)
    table.play("avalon", order)
    assert table.change("avalon", "E-REG-14") == -400
    assert table.events(MissionRolled) == []


def test_rivals_infiltrate_each_other_from_the_same_position():
    """E-R-14: each has A = D = 2, though the first has already succeeded."""
    table = rivals(guilds(criminals=2), guilds(criminals=2))
    table.post("brut", "infiltrate thieves in 0303")
    table.play("avalon", "infiltrate thieves in 0305", dice=[14, 1, 14, 1])
    assert [event.succeeded for event in table.events(MissionRolled)] == [True, True]


def test_the_referee_sees_every_report_in_one_batch_and_may_rewrite_it():
    """E-REG-15."""
    table = rivals()
    table.begin("avalon", "spy on 0305\nspy on 0306", dice=[20, 1, 1, 1])
    true, false = table.game.questions
    assert (true.seat, true.facts["truth"], false.facts["truth"]) == ("referee", "true", "false")
    with pytest.raises(Refusal, match="Guards"):
        table.game.answer(true.id, 'recount 9 "Dragons"')
    table.game.answer(true.id, 'recount 9 Guards\nreword "They drill daily."')
    table.game.answer(false.id, 'reword "Nothing but geese."')
    assert (headcount(dossier(table)), dossier(table).words) == (9, "They drill daily.")
    assert "Nothing but geese." in table.told("avalon")


def test_hidden_scouts_spy_once_a_season_for_nothing():
    """E-MAR-14, E-SUP-18: they are never exposed, and nothing pauses."""
    table = rivals(units=f"{GUARDS}, {SCOUT}")
    table.begin("avalon", "scout 0305 with Eyes 1", dice=[8])
    assert not table.game.waiting
    assert (len(table.events(MissionRolled)), headcount(dossier(table))) == (1, 3)
    assert table.change("avalon", "E-REG-15") == 0
    table.edit({"reviews": ["scouts"]})
    table.game.resolve()
    assert list(table.asked()) == [("referee", "spy_report")]


def test_scouts_that_stay_hidden_change_nothing_for_the_ruler():
    """E-SUP-18, E-R-59: a tie does not find them, nor does a failed Spy."""
    units = f"{RANGERS}, {SCOUT}"
    watched, alone = rivals(units=units), rivals(units=units)
    watched.play("avalon", "scout 0305 with Eyes 1", dice=[10, 10, 8, *[10, 10] * 12])
    alone.play("avalon", "stay Eyes 1")
    watched.play("brut", "spy on 0305", dice=[7, 10, 10, 8, *[10, 10] * 12])
    alone.play("brut", "spy on 0305", dice=[8])
    assert watched.unit("avalon", "Eyes 1").hidden
    assert everything_told(watched, "brut") == everything_told(alone, "brut")


def test_scouts_find_scouts_on_a_higher_total():
    """E-MAR-15, E-UNIT-26, E-SUP-18: found, they give no report and must fight."""
    table = rivals(units=f"{RANGERS}, {SCOUT}")
    table.play("avalon", "scout 0305 with Eyes 1", dice=[11, 10])
    assert len(table.events(ScoutsFound)) == 1
    assert table.state.courts["avalon"].dossiers == {}
    assert table.state.battlefields == ["0305"]


def test_a_spy_at_home_finds_scouts_whatever_the_local_thieves():
    """E-MAR-15, E-SUP-18: D is 0, so 6 + 2 reaches DC 8."""
    table = rivals(theirs=guilds(criminals=2), units=f"{GUARDS}, {SCOUT}")
    table.play("avalon", "scout 0305 with Eyes 1")
    table.play("brut", "spy on 0305", dice=[6])
    assert "Brut finds Eyes 1, of Avalon, hiding in 0305" in table.told("brut")
    assert table.state.battlefields == ["0305"]


@pytest.mark.parametrize("line", ['recount 7 "Foot" and 0 "Horse"', "recount 7 Foot, 0 Horse"])
def test_a_recount_of_several_kinds(line):
    """E-REG-15."""
    game = rivals().game
    scribe = Scribe(Grammar([RecountReport]), game.rules.names(game.view("referee")))
    assert [(each.count, each.kind) for each in scribe.read(line).counts] == [
        (7, "Foot"),
        (0, "Horse"),
    ]


def test_a_spy_sees_ships_and_their_orders():
    """E-REG-15 E-R-154"""
    table = Table("""
        rivers = ["0305", "0306"]
        realms = [{name = "Avalon", capital = "0303"}, {name = "Brut", capital = "0305"}]
        units = [{owner = "Brut", hex = "0305"}]
        ships = [{owner = "Brut", hex = "0305", name = "Barge"}]
    """)
    table.post("brut", "sail Barge 1 to 0306")
    table.play("avalon", "spy on 0305", dice=[20, 1])
    troops, barge = dossier(table).units
    assert (barge.kind, barge.worth, ENGLISH(barge.orders)) == ("Transport", 1000, "sail to 0306")
    assert dossier(table).unit_value == troops.worth == 250


@pytest.mark.parametrize(("face", "is_found"), [(8, False), (9, True)])
def test_the_best_of_the_searchers_counts(face, is_found):
    """E-SUP-18: the Elites' 4, not the Regulars' 2, must take the roll past 10 + 2."""
    elites = RANGERS.replace('"Rangers"', '"Wardens", training = "elite"')
    table = rivals(units=f"{RANGERS}, {elites}, {SCOUT}")
    table.play("avalon", "scout 0305 with Eyes 1 from week 13", dice=[face, 10])
    assert bool(table.events(ScoutsFound)) == is_found


def test_hidden_scouts_come_out_when_they_begin_another_order():
    """E-R-116."""
    table = rivals(units=SCOUT)
    table.play("avalon", "scout 0305 with Eyes 1")
    assert table.unit("avalon", "Eyes 1").hidden
    table.play("avalon", "stay Eyes 1")
    assert not table.unit("avalon", "Eyes 1").hidden


@pytest.mark.parametrize(
    ("orders", "seen"),
    [
        ("move Guards 1 to 0306", "move to 0306"),
        ("move Guards 1 to 0306 from week 2", "move to 0306 from week 2"),
        ("move Guards 1 to 0306 from week 3 then stay", "move to 0306 from week 3, then stay"),
        (
            "stay Guards 1\nmove Guards 1 to 0306 from week 6",
            "stay, then move to 0306 from week 6",
        ),
    ],
)
def test_a_spy_tells_the_week_only_of_orders_that_wait(orders, seen):
    """E-REG-15, in a later season than the first."""
    table = rivals(units=GUARDS.replace("3}", "1}"))
    table.edit({"turn": 2})
    table.post("brut", orders)
    table.play("avalon", "spy on 0305", dice=[20, 1])
    assert [ENGLISH(row.orders) for row in dossier(table).units] == [seen]


def test_a_report_leaves_out_the_senders_own_units():
    """E-R-154: any land hex can be spied on."""
    table = rivals(units=SCOUT)
    table.play("avalon", "spy on 0304", dice=[8])
    assert "It has no centre. They saw no units." in table.told("avalon")


def test_a_report_names_the_guilds_and_the_works():
    """E-REG-15, E-SUP-07: level 4 is a guild's second stage."""
    table = rivals(
        theirs=guilds(church=4, wizards=1), units=GUARDS.replace("3}", "2, fortified = true}")
    )
    table.edit({"works.0305.assets.farms": 2})
    table.play("avalon", "spy on 0305", dice=[20, 1])
    told = table.told("avalon")
    assert "Temple (level 4), wizards' Tower (level 1), Farms 2 and Granary" in told
    assert "Guards (Fortified)" in told


def test_a_recount_is_shared_in_proportion_among_the_lines_of_a_kind():
    """E-REG-15: one idle and two marching become two and four; a count of 0 leaves a kind out."""
    table = rivals(units=f"{GUARDS}, {RANGERS}")
    table.post("brut", "move Guards 1 and Guards 2 to 0306")
    table.begin("avalon", "spy on 0305", dice=[20, 1])
    table.game.answer("spy_report", "recount 6 Guards and 0 Rangers")
    assert [(row.kind, row.count) for row in dossier(table).units] == [("Guards", 2), ("Guards", 4)]
