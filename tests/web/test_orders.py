"""The Orders page, the form for one order, the map's offers, and answers by form."""

import re
from html import unescape

import pytest

from fiefdom import Game, rule_sets
from fiefdom.core import limits
from fiefdom.web.timekeeping import operations
from fiefdom.web.timekeeping.plan import Plan
from tests.web.host import Hosted, text_of
from tests.web.test_order_forms import Fields

GOAL, NEWS = 'attempt "Tame a griffin"', 'proclaim "Hear ye"'


class Player:
    def __init__(self, host, seat=None):
        self.host, self.seat = host, seat or next(iter(host.game.seats))
        self.client = host.referee if self.seat == "referee" else host.player(self.seat)

    def get(self, page="orders", headers=None, **query):
        return self.client.get(self.host.url(page, self.seat), query, headers=headers)

    def send(self, seen, page="orders", **fields):
        """The form as it was `seen`, with these fields changed."""
        sent = dict(Fields(seen.text).sent.lists()) | fields
        return self.client.post(self.host.url(page, self.seat), sent)

    def do(self, action, **fields):
        return self.send(self.get(), do=action, **fields)

    @property
    def filed(self):
        return [filed.text for filed in self.host.game.pending if filed.seat == self.seat]


@pytest.fixture
def player():
    return Player(Hosted())


@pytest.fixture
def referee(player):
    """Asked what comes of the player's venture."""
    player.do("save", text=GOAL)
    with player.host.store.changing(player.host.name) as game:
        game.resolve()
        game.answer("modifiers", "0")
    return Player(player.host, "referee")


def links(response):
    found = re.findall(r'<a href="([^"]*)"><strong>([^<]*)', response.text)
    return {title: unescape(address) for address, title in found}


def test_a_pasted_post_is_saved_and_every_line_is_accounted_for(player):
    post = f"Dear <b>all</b>\n[quote]raise guard[/quote]\n{GOAL}\nally with Nobody"
    checked = text_of(player.send(player.get(), "orders_check", text=post))
    assert player.filed == []
    for shown in (checked, text_of(player.do("save", text=post)), text_of(player.get())):
        assert "Dear all Ignored as prose" in shown
        assert "raise guard Quote, dropped" in shown
        assert 'There is no player or power "Nobody"' in shown
    assert player.filed == [GOAL]
    assert "1 line is refused and does not count" in text_of(player.get())


def test_lines_move_go_and_come_back_and_the_box_keeps_its_text(player):
    player.do("save", text=f"{GOAL}; {NEWS}")
    assert "half a thought" in player.do("swap:0", text="half a thought").text
    assert player.filed == [NEWS, GOAL]
    assert "Put it back" in player.do("remove:0").text
    assert player.filed == [GOAL]
    player.do(f"add:{NEWS}")
    assert player.filed == [GOAL, NEWS]


def test_the_last_good_line_can_be_removed_from_beside_a_refused_one(player):
    player.do("save", text=f"{GOAL}\nally with Nobody")
    assert "ally with Nobody" in player.do("remove:0").text
    assert player.filed == []


def test_replacing_the_list_tells_what_went(player):
    player.do("save", text=GOAL)
    shown = player.send(player.get(**{"as": "text"}), do="save", text=NEWS)
    assert f"Removed: {GOAL}" in text_of(shown)
    assert player.filed == [NEWS]


@pytest.mark.parametrize("post", ["Just a story", "ally with Nobody", f"{NEWS}\n[quote]and on"])
def test_a_post_that_would_lose_orders_is_refused_and_kept(player, post):
    player.do("save", text=GOAL)
    refused = player.do("save", text=post, mode="replace")
    assert (refused.status_code, Fields(refused.text).sent["text"]) == (400, post)
    assert player.filed == [GOAL]


def test_a_stale_page_saves_nothing_and_works_at_the_second_try(player):
    old = player.get()
    player.do("save", text=GOAL)
    refused = player.send(old, do="save", text=NEWS)
    assert (refused.status_code, player.filed) == (409, [GOAL])
    player.send(refused, do="save")
    assert player.filed == [GOAL, NEWS]


def test_a_list_past_the_limit_of_one_post_can_still_be_seen_and_replaced(player, monkeypatch):
    monkeypatch.setattr(limits.ORDERS, "most", 1)
    player.do(f"add:{GOAL}")
    assert "2 orders saved" in player.do(f"add:{NEWS}").text
    player.do("save", text="", mode="replace")
    assert player.filed == []


def test_an_order_that_runs_as_it_arrives_leads_to_its_outcome(player):
    operations.set_plan(player.host.hall, Plan(on_arrival=True), against=None)
    saved = player.do("save", text=NEWS)
    assert (saved.status_code, saved["Location"]) == (303, player.host.url("table", player.seat))
    assert "Hear ye" in player.get("table").text


def test_nobody_is_ready_with_unsaved_text(player):
    assert player.do("ready:yes", text=GOAL).status_code == 400
    assert "Not ready after all" in player.do("ready:yes").text


@pytest.mark.parametrize("action", ["", "remove:7", "remove:-1", "swap:0", "add:", "remove:²"])
def test_a_senseless_button_is_refused(player, action):
    player.do("save", text=GOAL)
    assert (player.do(action).status_code, player.filed) == (400, [GOAL])


@pytest.mark.parametrize("rules", rule_sets())
def test_suggestions_are_saved_only_when_asked_and_each_opens_in_its_form(rules):
    host = Hosted(rules, seats=3, turns=1)
    player = Player(host, max(host.game.seats, key=host.game.suggest))
    suggested = player.do("suggest")
    assert player.filed == []
    player.send(suggested, do="save")
    assert player.filed == host.game.suggest(player.seat).splitlines() != []
    before = player.filed
    form = player.get("orders_form", line=len(before) - 1, was=before[-1])
    assert player.send(form, "orders_form", save="").status_code == 303
    assert player.filed == before


def test_a_form_previews_its_line_and_changes_it_in_place(player):
    player.do("save", text=f"{GOAL}\n{NEWS}")
    form = player.get("orders_form", line=0, was=GOAL)
    preview = player.send(form, "orders_form", **{"o.secret": "on"})
    assert f"{GOAL} secretly" in text_of(preview)
    assert player.filed == [GOAL, NEWS]
    player.send(preview, "orders_form", save="")
    assert player.filed == [f"{GOAL} secretly", NEWS]


@pytest.mark.parametrize("spending", ["-1", "lots", "1 2", "?", '"'])
def test_a_form_with_an_unsound_field_keeps_what_was_typed(player, spending):
    form = player.get("orders_form", kind="attempt")
    refused = player.send(form, "orders_form", save="", **{"o.goal": "Fly", "o.spending": spending})
    assert (refused.status_code, Fields(refused.text).sent["o.goal"]) == (400, "Fly")
    assert "Spending:" in text_of(refused)


def test_a_double_click_saves_once(player):
    form = player.get("orders_form", like=GOAL)
    assert [player.send(form, "orders_form", save="").status_code for _ in "ab"] == [303, 303]
    assert player.filed == [GOAL]


def test_a_seat_with_no_land_is_led_to_found_a_realm():
    host = Hosted("eden", seats=2)
    with host.store.changing(host.name) as game:
        game.file("referee", 'admit "Westmarch"')
        game.resolve(defaults=True)
    player = Player(host, "westmarch")
    start = re.search(r'class="button primary" href="([^"]*)">Found your realm', player.get().text)
    player.send(player.client.get(start[1]), "orders_form", save="", **{"o.race": "elf"})
    assert "elf realm" in player.filed[0]


def test_a_player_has_no_form_for_the_referees_orders(player):
    assert player.get("orders_form", kind="pass_year").status_code == 400
    assert Player(player.host, "referee").get("orders_form", kind="pass_year").status_code == 200


def test_an_order_that_names_what_an_earlier_line_makes_is_not_cut_at_then():
    game = Game.new("eden", seed=1, seats=2)
    seat = next(iter(game.seats))
    unit = game.view(seat).troops.of(seat)[0]
    post = f'form cohort "Wolves" from all in {unit.hex}\nmove Wolves to {unit.hex} then fortify'
    assert game.check(seat, post).orders[1].endswith("then fortify")


def test_the_map_offers_what_is_legal_at_a_place_and_for_a_unit():
    player = Player(Hosted("borgherre", seats=3))
    game = player.host.game
    areas = game.rules.chart(game.view(player.seat), game.tables).areas
    home = next(a for a in areas if a.owner == player.seat and any(t.register for t in a.things))
    abroad = next(area for area in areas if area.owner not in (None, player.seat))
    assert "Set tax" not in links(player.get("orders_here", area=abroad.id))
    form = player.client.get(links(player.get("orders_here", area=home.id))["Set tax"])
    assert Fields(form.text).sent["o.province"] == home.id
    unit = next(thing for thing in home.things if thing.register)
    offered = links(player.get("orders_here", area=home.id, thing=unit.id))
    assert "Disband" in offered
    assert "Set tax" not in offered
    assert player.get("orders_here", area="nowhere").status_code == 400


def test_a_form_goes_to_the_map_and_comes_back_with_the_place():
    player = Player(Hosted("borgherre", seats=3))
    area = next(iter(player.host.game.state.provinces))
    form = player.get("orders_form", kind="decree")
    away = player.send(form, "orders_form", pick="o.province", **{"o.words": "Ale & cake"})
    offer = player.get("orders_here", {"HX-Current-URL": away["Location"]}, area=area)
    back = unescape(re.search(r'href="([^"]*)">Use this place', offer.text)[1])
    sent = Fields(player.client.get(back).text).sent
    assert (sent["o.words"], sent["o.province"]) == ("Ale & cake", area)


def test_the_referee_answers_with_narration_and_effects(player, referee):
    host = player.host
    page = referee.client.get(host.url("desk"))
    name = Fields(page.text).sent["form"]
    told = {f"{name}.0.words": "It purrs", f"{name}.1": "award_ducats.0"}

    refused = referee.send(page, "answer", **told, **{f"{name}.1.ducats": "many"})
    assert (refused.status_code, "It purrs" in refused.text) == (400, True)

    told[f"{name}.1.ducats"] = "7"
    assert "award 7 ducats" in text_of(referee.send(page, "orders_answer", **told))
    before = host.game.rules.balances(host.game.state)[player.seat]
    assert referee.send(page, "answer", **told).status_code == 303
    assert host.game.rules.balances(host.game.state)[player.seat] == before + 7

    late = referee.send(page, "answer", **told)
    assert (late.status_code, "It purrs" in late.text) == (409, True)


def test_a_narration_left_empty_is_left_out(referee):
    page = referee.client.get(referee.host.url("desk"))
    effect = {f"{Fields(page.text).sent['form']}.1": "award_ducats.0"}
    assert referee.send(page, "answer", **effect).status_code == 303
