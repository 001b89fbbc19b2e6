"""Editing any value through forms."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from fiefdom.core.registry import rule_sets
from fiefdom.web.desk import powers
from tests.web.host import Hosted, text_of
from tests.web.paper import Paper

WHY = {"Reason": "A ruling"}


def address(hosted, *trail, **more):
    return hosted.url("desk_edit") + "?" + urlencode({"at": trail, **more}, doseq=True)


def form_at(hosted, *trail, **more):
    return Paper.at(hosted.referee, address(hosted, *trail, **more), "Save the change")


def listed(page):
    """The address, label and glance of each place that the page leads on to."""
    row = '<li><a href="([^"]*)"><strong>([^<]*)</strong> <span class="hint">([^<]*)'
    return [tuple(map(unescape, each)) for each in re.findall(row, page.text)]


@pytest.mark.parametrize("rules", rule_sets())
def test_every_kind_of_place_opens_in_plain_words_and_sends_back_no_change(rules):
    hosted = Hosted(rules, seats=2, turns=1)
    ahead, opened = [address(hosted)], 0
    while ahead:
        page = hosted.referee.get(ahead.pop())
        assert page.status_code == 200
        assert not re.search(r"[{}\[\]]|[a-z]_[a-z]", text_of(page)), text_of(page)
        opened, is_collection = opened + 1, "Add an entry" in page.text
        ahead += [link for link, _, _ in listed(page)[: 1 if is_collection else None]]
        if "initial-set" in page.text and "<h1>New: " not in page.text:
            unchanged = Paper(hosted.referee, page, "Save the change").send(WHY)
            assert "You have not changed anything" in text_of(unchanged)
    assert opened > 15


def test_each_type_has_its_control_and_ids_are_chosen_by_name():
    hosted = Hosted("borgherre")
    form = form_at(hosted, "provinces", "jernvoll")
    assert {"Sølve", "—"} < set(form.options("Ruler"))
    assert "Forest" in form.options("Terrain")
    typed = {"Name": "42", "Level": 7, "Loyalty": "Strong", "Roads": False, "Ruler": "Sølve"}
    assert form.send(typed | WHY).status_code == 303
    there = hosted.game.state.provinces["jernvoll"]
    changed = (there.name, there.level, there.loyalty, there.roads, there.ruler)
    assert changed == ("42", 7, "strong", False, "sølve")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ({"Tribute demanded of all": "half"} | WHY, "a fraction"),
        ({"Extraordinary taxes": -1} | WHY, "greater than or equal to 0"),
        ({"Extraordinary taxes": 10**30} | WHY, "past the limit"),
        ({"Tribute demanded of all": "1/3"}, "Give a reason"),
    ],
)
def test_a_refused_edit_says_why_and_keeps_what_was_typed(typed, told):
    hosted = Hosted()
    refused = form_at(hosted, "kingdoms", *hosted.game.state.kingdoms).send(typed)
    assert (refused.status_code, hosted.game.head.kind) == (400, "start")
    assert told in text_of(refused)
    again = Paper(hosted.referee, refused, "Save the change")
    assert all(again[label] == str(value) for label, value in typed.items())


def test_a_stale_form_sent_again_changes_only_what_was_touched():
    hosted = Hosted()
    form = form_at(hosted, "treasuries", "maren")
    powers.edit(hosted.hall, {"treasuries.maren.debt": "3"}, "Raiders", against=None)
    refused = form.send({"Ducats": 99} | WHY)
    assert refused.status_code == 409
    Paper(hosted.referee, refused, "Save the change").send()
    treasury = hosted.game.state.treasuries["maren"]
    assert (treasury.ducats, treasury.debt) == (99, 3)


def test_entries_are_added_copied_and_removed():
    hosted = Hosted("borgherre")
    loan = {"Borrower": "Torvald", "Lender": "Sølve", "Principal": 5, "Owed": 6, "Due": 4}
    form_at(hosted, "loans", new="").send(loan | WHY)
    form_at(hosted, "loans", new="", like="0").send({"Owed": 9} | WHY)
    form_at(hosted, "loans", "0").send(WHY, "Remove Loan 1")
    (left,) = hosted.game.state.loans
    assert (left.borrower, left.lender, left.owed) == ("torvald", "sølve", 9)

    form_at(hosted, "provinces", "vestvang", "castle").send(
        {"Level": 2, "Level when whole": 2} | WHY
    )
    assert hosted.game.state.provinces["vestvang"].castle.level == 2
    form_at(hosted, "provinces", "vestvang", "castle").send(WHY, "Remove Castle")
    assert hosted.game.state.provinces["vestvang"].castle is None


def test_a_new_thing_gets_an_id_of_its_own():
    hosted = Hosted("eden", seats=2)
    model = next(iter(hosted.game.state.units.values()))
    form_at(hosted, "units", new="", like=model.id).send({"Name": "Night Watch"} | WHY)
    made = hosted.game.state.units["night-watch"]
    assert (made.id, made.design, made.hex) == ("night-watch", model.design, model.hex)


def test_two_sides_of_a_tie_change_together():
    hosted = Hosted("eden", seats=2)
    (one, first), (other, second) = hosted.game.seats.items()
    form = form_at(hosted, "realms", one, "allies", new="")
    assert "would break the game" in text_of(form.send({"Value": second} | WHY))
    form.send(button="Hold, and change more")
    assert hosted.game.head.kind == "start"
    form_at(hosted, "realms", other, "allies", new="").send({"Value": first} | WHY)
    realms = hosted.game.state.realms
    assert (realms[one].allies, realms[other].allies) == ([other], [one])


def test_a_key_with_a_dot_can_be_edited():
    hosted = Hosted("eden", seats=2)
    seat = next(iter(hosted.game.seats))
    powers.edit(hosted.hall, {f"courts.{seat}.numbered": '{"St. Olav": 1}'}, "Saints", against=None)
    form_at(hosted, "courts", seat, "numbered").send({"St. Olav": 5} | WHY)
    assert hosted.game.state.courts[seat].numbered == {"St. Olav": 5}


def test_a_long_list_is_paged_and_searched_by_name():
    hosted = Hosted("borgherre", units=60)
    assert "Page 1 of" in text_of(hosted.referee.get(address(hosted, "units")))
    found = listed(hosted.referee.get(address(hosted, q="jernvoll")))
    assert "Provinces › Jernvoll" in [label for _, label, _ in found]
    units = listed(hosted.referee.get(address(hosted, "units", q="owner: sølve")))
    assert {"Sølve" in glance for _, _, glance in units} == {True}


@pytest.mark.parametrize("trail", [("nothing",), ("year",), ("musters", "9"), ("units", "", "x")])
def test_a_place_that_is_not_there_is_refused(trail):
    hosted = Hosted()
    assert hosted.referee.get(address(hosted, *trail)).status_code == 409
