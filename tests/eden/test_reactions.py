"""Questions in mid-season, and the standing orders that answer them."""

import pytest

from fiefdom.core.refusal import Refusal
from fiefdom.rules.eden.marching.events import PlanFollowed, RouteGivenUp
from fiefdom.rules.eden.tidings import SiegeLaid
from tests.eden.test_marching import marches, strip

HOST = '{name = "Knights", training = "elite", type = "cavalry", armour = "heavy", count = 6}'
WAR = ', wars = ["Bree"]'


def answer(table, seat, text):
    (question,) = (q for q in table.game.questions if q.seat == seat)
    table.game.answer(question.id, text)


def clash(**options):
    """Avalon's knights ride down a picket on their way to 0601."""
    table = strip(units=f'{HOST}, {{owner = "Bree", hex = "0301", wounds = 1}}', **options)
    table.edit({"reviews": []})
    return table


def before_the_walls(avalon=""):
    table = strip(
        "PPPP", f'{HOST}, {{owner = "Bree", hex = "0401", fortified = true}}', avalon=avalon
    )
    table.edit({"reviews": []})
    return table


@pytest.mark.parametrize(
    ("text", "end"),
    [("resume", "0601"), ("Stay", "0301"), ("move all in 0301 to 0201", "0201")],
)
def test_after_a_victory(text, end):
    """E-TURN-03, E-R-18."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0601")
    assert table.asked()["avalon", "victory"] == "resume"
    answer(table, "avalon", text)
    table.finish()
    assert set(table.places("avalon").values()) == {end}


def test_an_answer_may_mix_a_choice_with_orders():
    """E-R-18: and a faulty order refuses it all."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0601")
    with pytest.raises(Refusal, match="no foreign centre"):
        answer(table, "avalon", "besiege 0101 with Knights 1")
    answer(table, "avalon", "stay\nmove Knights 1 to 0401 from week 5")
    table.finish()
    assert marches(table)[1:] == [(5, "0401", 6, 48)]


def test_a_victor_with_nowhere_to_go_is_not_asked():
    """E-R-18."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0301")
    assert ("avalon", "victory") not in table.asked()


def test_a_standing_order_answers_until_it_is_taken_back():
    """E-R-18."""
    table = clash()
    table.begin("avalon", "always stay after victory\nmove all in 0101 to 0601")
    assert ("avalon", "victory") not in table.asked()
    table.finish()
    assert set(table.places("avalon").values()) == {"0301"}
    table.play("avalon", "always ask after victory")
    assert table.state.courts["avalon"].standing.reactions == {}


def test_a_game_that_never_pauses():
    """E-R-18, with its option."""
    table = clash(never_pause=True)
    table.begin("avalon", "move all in 0101 to 0601")
    assert not table.game.waiting
    assert set(table.places("avalon").values()) == {"0601"}


def test_the_beaten_stay():
    """E-R-18, E-SUP-30: nobody can hit, so after twelve rounds the defenders hold the hex."""
    house = "units.training.regular.defense = 99\nunits.training.regular.wounds = 99"
    table = strip(units='{name = "Spears"}, {owner = "Bree", hex = "0301"}', house=house)
    table.edit({"reviews": []})
    table.begin("avalon", "move Spears 1 to 0601")
    assert table.asked() == {("avalon", "defeat"): "stay"}
    table.finish()
    assert table.places("avalon") == {"Spears 1": "0201"}
    assert len(marches(table)) == 1


def test_at_war_the_default_is_to_besiege_and_not_to_sally():
    """E-R-18."""
    table = before_the_walls(WAR)
    table.begin("avalon", "move all in 0101 to 0401")
    (question,) = table.game.questions
    assert question.options == ("besiege", "assault", "stay")
    answer(table, "avalon", "besiege")
    (question,) = table.game.questions
    assert (question.seat, question.options) == ("bree", ("stay", "sally"))
    assert [laid.scene.values["n"] for laid in table.events(SiegeLaid)] == [2]


@pytest.mark.parametrize("standing", ["", "always besiege at centres\n"])
def test_at_peace_nobody_besieges_unasked(standing):
    """E-R-18."""
    table = before_the_walls()
    table.play("avalon", f"{standing}move all in 0101 to 0401")
    assert not table.events(SiegeLaid)


def test_those_with_a_task_are_not_asked():
    """E-R-18."""
    table = before_the_walls(WAR)
    table.begin("avalon", "always stay when besieged\nbesiege 0401 with all in 0101")
    assert table.asked() == {("bree", "siege"): "stay"}


def test_a_siege_gives_way_to_a_later_order():
    """E-TURN-08."""
    table = before_the_walls(WAR)
    table.play("avalon", "besiege 0401 with all in 0101\nmove all in 0101 to 0301 from week 5")
    assert marches(table)[-1][:2] == (5, "0301")


def test_a_weeks_questions_come_in_one_batch():
    """E-TURN-03."""
    table = strip("PPPP", '{name = "Spears", hex = "0301"}, {owner = "Bree", hex = "0201"}')
    table.post("bree", "move Infantry 1 to 0101")
    table.begin("avalon", "move Spears 1 to 0401")
    assert table.asked() == {("avalon", "centre"): "stay", ("bree", "centre"): "stay"}


def test_a_border_watch_sets_off_the_stored_plan():
    """E-SPELL-03, E-R-18."""
    top = 'centres = [{hex = "0301", owner = "Avalon", size = "village", guilds.wizards = {}}]'
    table = strip(units='{name = "Spears"}, {owner = "Bree", hex = "0401"}', top=top)
    table.post("avalon", "cast border watch")
    table.post("bree", "move Infantry 1 to 0301 from week 4")
    table.begin("avalon", "upon alarm move Spears 1 to 0201")
    assert table.asked()["avalon", "border_watch"] == "follow plan"
    table.finish()
    assert marches(table) == [(5, "0201", 6, 48)]
    table.play("avalon", "upon alarm stay Spears 1\nupon alarm do nothing")
    assert table.state.courts["avalon"].standing.upon_alarm == []


def test_two_short_answers_are_one_too_many():
    """E-R-121."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0601")
    with pytest.raises(Refusal, match="just one of the short answers"):
        answer(table, "avalon", "stay\nresume")
    answer(table, "avalon", "stay")
    table.finish()
    assert "E-R-18" in {event.rule for event in table.events(RouteGivenUp)}


def test_the_default_holds_for_units_that_an_answer_does_not_name():
    """E-R-121, E-R-110."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0601")
    answer(table, "avalon", "move Knights 1 to 0201\nmove Knights 1 to 0401")
    table.finish()
    assert list(table.places("avalon").values()) == ["0401", *["0601"] * 5]


def test_nobody_is_asked_after_the_last_week():
    """E-R-121."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0601 from week 13")
    assert not table.game.waiting
    assert set(table.places("avalon").values()) == {"0301"}


def test_an_answer_holds_no_realm_action():
    """E-R-121."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0601")
    with pytest.raises(Refusal):
        answer(table, "avalon", "build market at 0101")


def test_a_plan_is_used_up_when_it_is_followed():
    """E-R-122."""
    top = 'centres = [{hex = "0301", owner = "Avalon", size = "village", guilds.wizards = {}}]'
    table = strip(units='{name = "Spears"}, {owner = "Bree", hex = "0401"}', top=top)
    table.post("bree", "move Infantry 1 to 0301 from week 4")
    table.play("avalon", "cast border watch\nupon alarm move Spears 1 to 0201")
    assert table.state.courts["avalon"].standing.upon_alarm == []
    assert [event.audience for event in table.events(PlanFollowed)] == [("avalon",)]


def test_written_orders_prevail_over_the_short_answer():
    """E-R-121, E-R-110: the Knights leave, and do not first wait for the siege to end."""
    table = before_the_walls(WAR)
    table.begin("avalon", "move all in 0101 to 0401")
    answer(table, "avalon", "besiege\nmove Knights 1 to 0301")
    table.finish()
    assert marches(table)[1][:2] == (2, "0301")


def test_a_defeat_concerns_only_the_units_that_were_beaten():
    """E-R-18: the Scouts came through 0301 earlier in the season, and keep their orders."""
    units = '{name = "Spears"}, {name = "Scouts", hex = "0301"}, {owner = "Bree", hex = "0501"}'
    table = strip(units=units)
    table.edit({"reviews": []})
    table.post("bree", "move Infantry 1 to 0301 from week 2")
    orders = "move Scouts 1 to 0201\nmove Scouts 1 to 0101 from week 9\n"
    orders += "move Spears 1 to 0401 from week 3"
    table.begin("avalon", orders, [1, 20, 1, 7, 2])
    (question,) = table.game.questions
    assert (question.topic, question.options) == ("defeat", ("stay", "resume"))
    table.finish()
    assert table.places("avalon") == {"Spears 1": "0201", "Scouts 1": "0101"}


def test_a_seasons_plan_for_an_alarm_replaces_the_last_and_its_orders_add_up():
    """E-R-122."""
    table = strip(units='{name = "Spears", count = 3}')
    table.play("avalon", "upon alarm stay Spears 1")
    table.play("avalon", "upon alarm stay Spears 2\nupon alarm stay Spears 3")
    plan = table.state.courts["avalon"].standing.upon_alarm
    assert [each.units for each in plan] == [("avalon-spears-2",), ("avalon-spears-3",)]


def test_a_standing_order_follows_the_plan_without_a_question():
    """E-R-18, E-R-122."""
    top = 'centres = [{hex = "0301", owner = "Avalon", size = "village", guilds.wizards = {}}]'
    table = strip(units='{name = "Spears"}, {owner = "Bree", hex = "0401"}', top=top)
    table.post("bree", "always stay at centres\nmove Infantry 1 to 0301 from week 4")
    orders = "cast border watch\nupon alarm move Spears 1 to 0201\nalways follow plan upon alarm"
    table.begin("avalon", orders)
    assert (table.game.waiting, marches(table)) == (False, [(5, "0201", 6, 48)])


def test_a_victor_whose_next_march_is_for_a_later_week_is_not_asked():
    """E-R-121."""
    table = clash()
    table.begin("avalon", "move all in 0101 to 0301\nmove all in 0101 to 0601 from week 5")
    assert ("avalon", "victory") not in table.asked()


def test_those_who_win_a_battle_before_a_centre_are_asked_about_it():
    """E-R-18: they have stood there since last season."""
    units = f'{HOST[:-1]}, hex = "0401"}}, {{owner = "Bree", hex = "0401", wounds = 1}}'
    table = strip("PPPP", units, avalon=WAR)
    table.edit({"reviews": []})
    table.game.resolve()
    assert table.asked()["avalon", "centre"] == "besiege"
