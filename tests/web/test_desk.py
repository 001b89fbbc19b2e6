"""Running a turn from the desk: steps, the inbox, previews, undo and table mode."""

import pytest

from fiefdom.core.registry import rule_sets
from fiefdom.web.desk import powers
from fiefdom.web.desk.moves import Resolve, TakeDefaults
from tests.web.host import Hosted, text_of
from tests.web.paper import Paper

VENTURE = 'attempt "Train griffins" spending 2'


def press(hosted, page, button, typed=None):
    return Paper.at(hosted.referee, hosted.url(page), button).send(typed)


def read(hosted, page, query=""):
    response = hosted.referee.get(hosted.url(page) + query)
    assert response.status_code == 200
    return text_of(response)


@pytest.fixture
def venturing():
    """A game whose next step stops for the referee's call."""
    hosted = Hosted()
    hosted.store.file(hosted.name, "heath", VENTURE)
    return hosted


@pytest.mark.parametrize("rules", rule_sets())
def test_a_step_is_previewed_unseen_and_published_as_it_was_shown(rules):
    hosted = Hosted(rules, seats=2)
    steward, other = hosted.game.seats
    powers.set_steward(hosted.hall, steward, has_steward=True)
    hosted.store.file(hosted.name, other, hosted.game.suggest(other))
    before = powers.export(hosted.hall)
    press(hosted, "desk", "Preview")
    page = hosted.referee.get(hosted.url("desk_preview"))
    assert powers.export(hosted.hall) == before
    shown = powers.preview(hosted.hall, [Resolve()]).game

    assert Paper(hosted.referee, page, "Publish").send().status_code == 303
    assert hosted.game.head.step == 1
    assert hosted.game.head == shown.head
    for name in ("desk", "desk_log", "desk_table", "desk_posts", "desk_undo", "desk_players"):
        assert hosted.name in read(hosted, name)


def test_the_desk_tells_who_has_filed_and_runs_a_step_once(venturing):
    assert "Orders are in from 1 of 6" in read(venturing, "desk")
    form = Paper.at(venturing.referee, venturing.url("desk"), "Run the step")
    assert [form.send().status_code, form.send().status_code] == [303, 409]
    assert "1 call is yours to make" in read(venturing, "desk")
    press(venturing, "desk", "Take all defaults")
    assert (venturing.game.waiting, venturing.game.head.step) == (False, 1)


@pytest.mark.parametrize(
    ("rules", "button"),
    [("borgherre", "Run the rest of the turn"), ("crown", "Run the step and end the turn")],
)
def test_the_rest_of_a_turn_is_one_button(rules, button):
    hosted = Hosted(rules)
    for seat in hosted.game.seats:
        powers.set_steward(hosted.hall, seat, has_steward=True)
    for _ in range(8):
        if hosted.game.turn == 1:
            press(hosted, "desk", "Take all defaults" if hosted.game.waiting else button)
    assert hosted.game.turn == 2


def test_a_draft_takes_answers_and_edits_and_goes_back(venturing):
    referee = venturing.referee
    press(venturing, "desk", "Preview")
    press(venturing, "desk_preview", "Take all defaults")
    editor = venturing.url("desk_preview_edit") + "?at=treasuries&at=maren"
    for ducats in (77, 88):
        Paper.at(referee, editor, "Save the change").send({"Ducats": ducats, "Reason": "A gift"})
    press(venturing, "desk_preview", "Go back a change")
    shown = read(venturing, "desk_preview")
    assert "Treasuries › Maren › Ducats was changed" in shown
    for_a_seat = read(venturing, "desk_preview", "?reader=maren")
    assert "has changed the position: A gift" in for_a_seat
    assert "Ducats was changed" not in for_a_seat
    assert venturing.game.head.kind == "start"

    press(venturing, "desk_preview", "Publish")
    assert venturing.game.state.treasuries["maren"].ducats == 77
    assert venturing.store.export(venturing.name).open().verify() == []


def test_a_filing_makes_a_preview_stale_and_the_draft_is_kept(venturing):
    press(venturing, "desk", "Preview")
    press(venturing, "desk_preview", "Take all defaults")
    form = Paper.at(venturing.referee, venturing.url("desk_preview"), "Publish")
    venturing.store.file(venturing.name, "maren", 'attempt "Dig a well" spending 2')
    refused = form.send()
    assert (refused.status_code, venturing.game.head.kind) == (409, "start")
    assert "Dig a well" in text_of(refused)

    again = Paper(venturing.referee, refused, "Publish")
    assert [again.send().status_code, again.send().status_code] == [303, 409]
    assert (venturing.game.head.kind, venturing.game.head.step) == ("step", 1)


def test_the_referees_own_defaults_go_no_further_than_the_open_calls():
    hosted = Hosted("borgherre")
    powers.play(hosted.hall, Resolve(own_dice=True), against=None)
    powers.play(hosted.hall, TakeDefaults(own=True), against=None)
    assert (len(hosted.game.head.rolls), hosted.game.waiting) == (1, True)


def test_a_refused_answer_in_a_preview_keeps_its_text(venturing):
    press(venturing, "desk", "Preview")
    refused = press(venturing, "desk_preview", "Answer", {"A number": "fly to the moon"})
    assert refused.status_code == 400
    assert Paper(venturing.referee, refused, "Answer")["A number"] == "fly to the moon"
    press(venturing, "desk_preview", "Publish")
    assert venturing.game.waiting


def test_undo_says_what_it_takes_back_and_a_double_click_takes_one():
    hosted = Hosted()
    powers.play(hosted.hall, Resolve(), against=None)
    powers.edit(hosted.hall, {"treasuries.maren.ducats": "50"}, "A slip", against=None)
    assert "Treasuries › Maren › Ducats was changed" in read(hosted, "desk_undo")
    form = Paper.at(hosted.referee, hosted.url("desk_undo"), "Take it back")
    assert [form.send().status_code, form.send().status_code] == [303, 409]
    assert hosted.game.head.kind == "step"
    assert "Take back step 1?" in read(hosted, "desk_undo")


def test_the_log_has_names_and_questions_in_place_of_ids(venturing):
    press(venturing, "desk", "Run the step")
    question = venturing.game.questions[0]
    press(venturing, "desk", "Take all defaults")
    powers.edit(venturing.hall, {"players.maren.home": "heartland"}, "She moves", against=None)
    for n in range(40):
        venturing.store.file(venturing.name, "corvin", f'attempt "Plan {n}" spending 2')
    told = read(venturing, "desk_log", "?page=2")
    assert "Heath files for step 1" in told
    assert "Step 1 waits for an answer: The referee" in told
    assert "Players › Maren › Home was changed" in told
    assert question.id not in told
    assert "players.maren" not in told
    report = venturing.referee.get(venturing.url("report", "referee"))
    assert "Players › Maren › Home was changed" in text_of(report)


def test_table_mode_takes_orders_and_asks_for_each_die():
    hosted = Hosted("borgherre")
    slip = press(hosted, "desk_table", "Next step", {"Torvald": "tax Nowhere heavy"})
    assert (slip.status_code, hosted.game.head.kind) == (400, "start")
    form = Paper(hosted.referee, slip, "Next step")
    assert form["Torvald"] == "tax Nowhere heavy"

    form.send({"Torvald": "tax Jernvoll heavy"})
    assert "Roll d20: Torvald's place" in read(hosted, "desk_table")
    for face in ("20", "3", "2", "1"):
        press(hosted, "desk_table", face)
    assert "Eystein's place" in read(hosted, "desk_table")
    press(hosted, "desk_table", "Take all defaults")
    assert [roll.faces for roll in hosted.game.head.rolls[:4]] == [(20,), (3,), (2,), (1,)]
    assert not hosted.game.waiting


def test_table_mode_does_not_overwrite_orders_that_it_has_not_shown():
    hosted = Hosted("borgherre")
    form = Paper.at(hosted.referee, hosted.url("desk_table"), "Check and save the orders")
    hosted.store.file(hosted.name, "torvald", "tax Jernvoll light")
    assert form.send({"Sølve": "stance withdraw"}).status_code == 200
    assert {filed.seat for filed in hosted.game.pending} == {"torvald", "sølve"}

    refused = form.send({"Torvald": "tax Jernvoll heavy"})
    assert refused.status_code == 409
    assert "tax Jernvoll heavy" in refused.text
    assert hosted.game.pending[0].text == "tax Jernvoll light"


def test_table_mode_can_hide_every_secret():
    hosted = Hosted("borgherre")
    powers.edit(hosted.hall, {"realms.torvald.gb": "4321"}, "Hush", against=None)
    hosted.store.file(hosted.name, "torvald", "tax Jernvoll heavy")
    whole, public = (read(hosted, "desk_table", query) for query in ("", "?players"))
    for secret in ("Hush", "4,321", "tax Jernvoll"):
        assert (secret in whole, secret in public) == (True, False)
