"""The rituals that work on provinces, castles and the purse."""

import pytest

from fiefdom.core import codec
from fiefdom.rules.borgherre import realm
from tests.borgherre.ritual_table import AT_WAR, Circle, army, entry


def test_alchemy():
    """B-RIT-03, B-R-83: 9 GB cost 36 RP and 1 GB, once a turn."""
    circle = Circle().act("cast alchemy for 9 gb")
    assert circle.spent == (1 - 9, 36)
    assert "once a quarter" in circle.why_not("cast alchemy for 1 gb")
    circle.play_on(2, 5)
    circle.edit({"realms.astrid.gb": 0})
    assert circle.attempt("cast alchemy for 1 gb") == ["B-R-08"]


def test_alchemy_may_be_capped_by_the_source():
    """B-R-83, option `alchemy_cap`."""
    circle = Circle(options="alchemy_cap = true")
    assert "B-R-83" in circle.why_not("cast alchemy for 8 gb")
    assert "B-R-83" in circle.why_not("cast alchemy for 6 gb in Nordmark")
    assert circle.act("cast alchemy for 7 gb").spent == (1 - 7, 28)


@pytest.mark.parametrize(("check", "warded", "turns"), [(22, 1, 2), (23, 2, 3), (40, 3, 6)])
def test_warding_grows_with_the_check(check, warded, turns):
    """B-RIT-04, B-R-82: N turns end after step 8 of the Nth turn that follows."""
    circle = Circle().act(f"cast warding on Utvik, Åsland and Fjærland check {check}")
    assert circle.spent == (6, 15)
    circle.play_on(1 + turns, 8)
    assert len(circle.under("warding")) == warded
    circle.play_on(2 + turns, 1)
    assert circle.under("warding") == []


def test_fog_stops_no_spy_or_ritual():
    """B-R-84: the spy needs 20 less Utvik's 3."""
    circle = Circle().act("cast warding on Utvik check 20")
    circle.act("spy on troops in Utvik", 17, seat="cecilie")
    assert "Word from Utvik" in circle.told("cecilie")
    assert circle.act("cast drought on Nordmark and Utvik check 20").levels("utvik") == [2]


def test_warding_reaches_five_provinces_at_most():
    """B-RIT-04."""
    circle = Circle(entry("provinces", name="Ytterst", level=1, borders=["Fjærland"]))
    order = "cast warding on Ødemark, Nordmark, Utvik, Åsland, Fjærland and Ytterst"
    assert "more than 5" in circle.why_not(order)


def test_recasting_renews_and_never_stacks():
    """B-R-82."""
    circle = Circle().act("cast drought on Utvik check 15").act("cast drought on Utvik check 15")
    assert (circle.levels("utvik"), len(circle.state.spells)) == ([2], 1)
    circle.act("cast honesty on Utvik check 20").play_on(2, 5)
    circle.act("cast honesty on Utvik check 20").play_on(3, 8)
    assert [spell.ends for spell in circle.state.spells] == [(3, 8)]


def test_demagogue():
    """B-RIT-06, B-R-86: a grade each at once, and Cecilie's full law does not cancel it."""
    circle = Circle().act("cast demagogue on Nordmark up, Utvik, Åsland and Fjærland down", 13)
    assert circle.spent == (1, 20)
    loyalties = {"nordmark": "strong", "utvik": "weak", "åsland": "weak", "fjærland": "average"}
    for turn, phase in ((1, 6), (2, 1)):
        circle.play_on(turn, phase)
        assert {id: circle.state.provinces[id].loyalty for id in loyalties} == loyalties


def test_a_plague_goes_on_into_the_next_turn():
    """B-RIT-08, B-R-89: one province in each action round."""
    circle = Circle(phase=7).act("cast death plague on Nordmark, Utvik and Åsland check 25")
    for phase, levels in ((5, [3, 2]), (6, [2, 2]), (7, [2, 1])):
        circle.play_on(2, phase)
        assert circle.levels("utvik", "åsland") == levels


@pytest.mark.parametrize(
    ("where", "rp"), [("Utvik", 5), ("Åsland", 5), ("Fjærland", 8), ("Fjærland from Ødemark", 14)]
)
def test_far_sight_is_priced_by_distance(where, rp):
    """B-RIT-09, B-R-90: the nearest casting province is Utvik, at the end of the ley line."""
    assert Circle().act(f"cast far sight on {where}", 3).spent == (1, rp)


def test_far_sight_tells_the_caster_alone():
    """B-RIT-09, B-R-90: no second roll, and no exposure however bad the check."""
    circle = Circle(army("Cecilie", "Åsland", "knights")).act("cast far sight on Åsland check 1")
    assert "Knights" not in circle.told("astrid")
    assert circle.news("cecilie") == circle.news()
    circle.act("cast far sight on Åsland for troops", 3)
    assert "Knights" in circle.told("astrid")
    assert (len(circle.game.head.rolls), circle.news("cecilie")) == (1, circle.news())


@pytest.mark.parametrize(("check", "turns"), [(11, 1), (14, 3)])
def test_a_conjured_castle_lasts_by_the_check(check, turns):
    """B-RIT-10, B-R-91: castle 3 in P2 costs 8 + 8 + 16."""
    circle = Circle().act(f"cast conjure castle of level 3 in Ødemark check {check}")
    assert circle.spent == (10, 32)
    circle.play_on(1 + turns, 8)
    assert circle.state.provinces["ødemark"].castle.level == 3
    circle.play_on(2 + turns, 1)
    assert circle.state.provinces["ødemark"].castle is None


def test_a_castle_is_conjured_only_where_none_stands():
    """B-R-91, B-R-82: but the caster's own can be renewed."""
    circle = Circle().act("cast conjure castle in Ødemark check 10")
    assert "B-R-91" in circle.why_not("cast conjure castle in Utvik")
    circle.act("cast conjure castle in Ødemark check 12")
    assert [spell.ends for spell in circle.state.spells] == [(3, 8)]


def test_a_conjured_castle_needs_upkeep_only_once_permanent():
    """B-RIT-10, B-R-91: permanence costs ten years, and then 1 GB a turn."""
    upkeep = []
    for more in ("", "\nmake the castle in Ødemark permanent"):
        circle = Circle().act(f"cast conjure castle in Ødemark check 10{more}")
        circle.play_on(2, 3)
        before = circle.purse("astrid")[0]
        circle.play_on(2, 4)
        upkeep.append(before - circle.purse("astrid")[0])
    assert upkeep[1] == upkeep[0] + 1
    circle.play_on(3, 2)
    assert circle.state.provinces["ødemark"].castle.level == 1
    assert circle.state.realms["astrid"].years_aged == 10


def test_only_its_caster_can_dismiss_a_castle():
    """B-RIT-10."""
    circle = Circle().act("cast conjure castle in Ødemark check 10")
    assert "B-RIT-10" in circle.why_not("dismiss castle in Ødemark", "bjørn")
    circle.act("dismiss castle in Ødemark")
    assert (circle.state.provinces["ødemark"].castle, circle.state.spells) == (None, [])


@pytest.mark.parametrize("phase", [(1, 8), (2, 1), (2, 4), (2, 6)])
def test_a_conjured_castle_is_dismissed_in_any_phase(phase):
    """B-RIT-10, B-R-91: a check of 12 would have kept it until the end of turn 3."""
    circle = Circle().act("cast conjure castle in Ødemark check 12")
    circle.play_on(*phase)
    assert circle.act("dismiss castle in Ødemark").province("ødemark").castle is None


def test_a_conjured_castle_can_be_made_permanent_in_its_last_phase():
    """B-RIT-10, B-R-91: a check of 10 keeps it until the end of turn 2."""
    circle = Circle().act("cast conjure castle in Ødemark check 10")
    circle.play_on(2, 8)
    assert circle.act("make castle in Ødemark permanent").province("ødemark").castle.level == 1


def test_a_conjured_castle_goes_with_its_caster():
    """B-RIT-10: the referee takes a landless wizard out of the game."""
    wizard = entry(
        "regents", name="Dag", gb=20, rp=20, rituals=["conjure_castle"], location="Fjærland"
    )
    source = entry("holdings", province="Fjærland", kind="source", owner="Dag", level=7)
    circle = Circle(wizard + source).act("cast conjure castle in Fjærland check 20", seat="dag")
    state = codec.plain(circle.state)
    circle.edit(
        {
            "regents": {id: each for id, each in state["regents"].items() if id != "dag"},
            "realms": {id: each for id, each in state["realms"].items() if id != "dag"},
            "order": ["astrid", "bjørn", "cecilie"],
            "holdings.fjærland": [h for h in state["holdings"]["fjærland"] if h["owner"] != "dag"],
        }
    )
    circle.play_on(1, 7)
    assert (circle.state.provinces["fjærland"].castle, circle.state.spells) == (None, [])


@pytest.mark.parametrize(
    ("by", "face", "gb", "left"), [("", 8, 8, 0), ("by 1 level", 8, 2, 3), ("", 7, 8, 4)]
)
def test_razing_a_castle(by, face, gb, left):
    """B-RIT-15, B-R-95: castle 4 costs 40 RP however little is razed, at DC 20."""
    circle = Circle()
    assert circle.attempt("cast raze on Utvik") == ["B-R-95"]
    circle.edit({"realms.astrid.location": "utvik"})
    circle.act(f"cast raze on the castle in Utvik {by}", face)
    assert circle.spent == (gb, 40)
    circle.play_on(2, 4)
    castle = circle.state.provinces["utvik"].castle
    assert (castle.level if castle else 0) == left


def test_razing_a_holdings_walls():
    """B-RIT-15."""
    walled = entry(
        "holdings", province="Nordmark", kind="guild", owner="Bjørn", level=2, fortified=2
    )
    circle = Circle(walled)
    assert "only 2" in circle.why_not("cast raze on guild of Bjørn in Nordmark by 3 levels")
    circle.act("cast raze on the guild of Bjørn in Nordmark check 20")
    guild = realm.holding(circle.state, "nordmark", "guild", "bjørn")
    assert (circle.spent, guild.fortified, guild.level) == ((4, 20), 0, 2)


@pytest.mark.parametrize(("options", "level"), [("", 3), ("drought_lingers = true", 2)])
def test_drought(options, level):
    """B-RIT-17, B-R-98 and `drought_lingers`: it ends before step 1, or after step 2."""
    circle = Circle(options=options)
    gold = circle.purse("bjørn")[0]
    circle.act("cast drought on Utvik check 15")
    assert (circle.spent, circle.purse("bjørn")[0]) == ((2, 1), gold)
    assert circle.levels("utvik") == [2]
    assert realm.level_of(circle.state, "utvik", "law", "bjørn") == 1
    circle.play_on(2, 2)
    assert circle.levels("utvik") == [level]
    circle.play_on(2, 3)
    assert circle.levels("utvik") == [3]


def test_drought_cancels_a_blessing():
    """B-R-98."""
    circle = Circle().act("cast bless land on Utvik check 15")
    assert circle.act("cast drought on Utvik check 15").levels("utvik") == [3]


@pytest.mark.parametrize(("dice", "gain"), [((4, 6), 6), ((1, 1), 0)])
def test_blessed_land_is_taxed_again(dice, gain):
    """B-RIT-19, B-R-97: P4 rolls d4+1 and guild 4 a d6, against 5 GB from step 2."""
    circle = Circle()
    circle.edit({"realms.bjørn.collected.utvik": 5})
    gb, rp = circle.purse("bjørn")
    circle.act("cast bless land on Utvik", 7, *dice)
    assert (circle.spent, circle.purse("bjørn")) == ((1, 1), (gb + gain, rp))
    assert circle.levels("utvik") == [4]
    assert "collects again" in circle.told("bjørn")
    assert "collects again" not in circle.told("astrid")
    circle.play_on(2, 1)
    assert circle.levels("utvik") == [3]


@pytest.mark.parametrize(("options", "rp"), [("", 3), ('bless_gap = "absolute"', 6)])
def test_the_price_of_a_blessing(options, rp):
    """B-R-97 and `bless_gap`: source 7 against P3 and P9."""
    city = entry("provinces", name="Storby", level=9, borders=["Utvik"])
    circle = Circle(city, options).act("cast bless land on Utvik and Storby check 20")
    assert (circle.spent, circle.levels("storby")) == ((1, rp), [10])


def test_honesty_foils_agitation_and_espionage():
    """B-RIT-20, B-R-99: it binds the caster too, and the failed action still costs."""
    circle = Circle().act("cast honesty on Nordmark, Utvik and Åsland", 15)
    assert (circle.spent, circle.under("honesty")) == ((2, 27), ["nordmark", "utvik"])
    circle.act("agitate up in Nordmark +20 rp")
    assert (circle.spent, circle.state.shifts) == ((1, 21), [])
    circle.play_on(2, 8)
    assert circle.under("honesty") == ["nordmark", "utvik"]
    circle.play_on(3, 1)
    assert circle.under("honesty") == []


def test_honesty_lowers_guilds_for_gold():
    """B-RIT-20, B-R-99: guild 3 in P3 rolls as guild 1, d2-1."""
    circle = Circle().act("cast honesty on Utvik check 20")
    circle.play_on(2, 3)
    assert [roll.dice for roll in circle.game.head.rolls if "/bjørn/" in roll.key] == ["d4", "d2-1"]


@pytest.mark.parametrize(("face", "words"), [(10, "brings it off"), (9, "cannot go through")])
def test_a_lie_under_honesty_needs_a_saving_throw(face, words):
    """B-R-99: the fallback is a d20 of 10 or more."""
    circle = Circle().act("cast honesty on Utvik check 20")
    circle.act('save against honesty in Utvik to "deny the theft"', face, seat="bjørn")
    assert words in circle.told("bjørn")
    assert "deny the theft" not in circle.told("astrid")


def test_the_referee_may_decide_a_lie():
    """B-R-99."""
    circle = Circle().act("cast honesty on Utvik check 20")
    circle.post("bjørn", 'save against honesty in Utvik to "deny the theft"')
    circle.game.resolve()
    (question,) = circle.game.questions
    circle.game.answer(question.id, "no")
    assert question.seat == "referee"
    assert "cannot go through" in circle.told("bjørn")


@pytest.mark.parametrize(("ritual", "gb"), [("", 3), ("warding", 0), ("honesty", 2)])
def test_rituals_on_a_trade_route(ritual, gb):
    """B-R-84, B-R-99: guilds 3 and 3 earn 3 GB, nothing across a fog, and 2 with one as 1."""
    circle = Circle(entry("holdings", province="Nordmark", kind="guild", owner="Bjørn", level=3))
    route = {"owner": "bjørn", "origin": "utvik", "end": "nordmark", "partner": "bjørn"}
    roads = {"provinces.utvik.roads": True, "provinces.nordmark.roads": True}
    circle.edit({"routes": [route], **roads})
    circle.act(f"cast {ritual} on Utvik check 20" if ritual else "wait").play_on(2, 2)
    before = circle.purse("bjørn")[0]
    circle.step()
    rolled = sum(circle.state.realms["bjørn"].collected.values())
    assert circle.purse("bjørn")[0] - before - rolled == gb


def test_honesty_hampers_diplomacy_and_spies():
    """B-RIT-20, B-R-99: it is enough that the other regent is there."""
    circle = Circle().act("cast honesty on Utvik check 20")
    assert "fails: 14 against 15" in circle.act("propose alliance to Bjørn", 14).told("astrid")
    circle.act("spy on troops in Utvik +20 rp")
    assert (circle.spent, list(circle.game.head.rolls)) == ((1, 20), [])
    assert "Word from" not in circle.told("astrid")


def test_razing_what_a_siege_has_left_ends_the_siege():
    """B-R-95, B-R-56: the price goes by the castle's full level, 4."""
    circle = Circle(army("Astrid", "Utvik", "infantry", 5) + AT_WAR)
    worn = {"level": 1, "full": 4, "besieger": "astrid"}
    circle.edit({"realms.astrid.location": "utvik", "provinces.utvik.castle": worn})
    circle.act("cast raze on Utvik by 1 level check 20")
    assert circle.spent == (2, 40)
    circle.play_on(2, 1)
    castle = circle.province("utvik").castle
    assert (castle.level, castle.full, castle.besieger) == (0, 3, None)
