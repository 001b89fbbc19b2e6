"""The Eden Herold."""

import re
from typing import get_args

import pytest

from fiefdom.core import codec
from fiefdom.core.document import Heading, Quotation
from fiefdom.core.events import Event
from fiefdom.core.refusal import Refusal
from fiefdom.core.wording import ENGLISH
from fiefdom.reports.formats import render
from fiefdom.rules.eden import tidings as t
from fiefdom.rules.eden.herold import layout, pen
from fiefdom.rules.eden.herold.desk import Desk
from fiefdom.rules.eden.herold.page import front_page
from fiefdom.rules.eden.sieges.records import Siege
from tests.eden.table import Table

WORLD = """
realms = [
    {name = "Avalon", capital = "0303", bank = 50000},
    {name = "Mordane", capital = "0306", bank = 50000, race = "orc", government = "despot"},
    {name = "Khaz", capital = "0909", bank = 50000, race = "dwarf"},
]
"""
ARMY = 'units = [{owner = "Avalon", hex = "0305", name = "Spears", count = 6}]'
HOME, AWAY = "0303 Solarus", "0306 Grimhold"


def battle(kind="field", scale="battle", winners=("Avalon",), losers=("Mordane",), at=AWAY, week=3):
    return t.BattleFought(at, "plains", week, kind, scale, 3, [*winners], [*losers], ["Mordane"])


WAR = [
    t.WarDeclared("Avalon", "Mordane"),
    battle(at="0305"),
    t.SiegeLaid(["Avalon"], AWAY, "Mordane"),
    battle("assault", week=9),
    t.Conquered("Avalon", AWAY, "Mordane", "Village", True),
    t.RealmFell("Mordane"),
]
EVERYTHING = [
    *WAR,
    t.PeaceMade(["Avalon", "Khaz"], 3),
    t.PeaceMade(["Avalon", "Khaz"], 0),
    t.AllianceForged(["Avalon", "Khaz"]),
    t.AllianceBroken("Khaz", "Mordane"),
    t.TreatySigned(["Avalon", "Khaz"]),
    t.TreatyEnded("Khaz", "Mordane"),
    t.SpiesExposed("Khaz", "Mordane", AWAY, "to spy"),
    battle(scale="skirmish", at="1111"),
    battle(scale="great battle", winners=["Avalon", "Khaz"]),
    battle(winners=[], losers=["Avalon", "Mordane"]),
    battle("assault", winners=["Mordane"], losers=["Avalon"]),
    battle("sally"),
    battle("sea", at="0101"),
    battle(winners=["the Wild"]),
    battle(losers=["the Wild"]),
    t.SiegeLaid(["the Wild"], HOME, "Avalon"),
    t.SiegeLifted(AWAY, "Mordane", 4),
    t.GatesOpened(AWAY, "Mordane", ["Avalon"]),
    t.Plundered("Avalon", AWAY, "Mordane"),
    t.Razed("Avalon", AWAY, "Mordane", "Hamlet"),
    t.Conquered("Avalon", AWAY, "Mordane", "Village", False),
    t.FormationNamed("Khaz", "legion", "Ironsides"),
    t.RealmFounded("Khaz", "Dwarf", "Cultured", "Neutral", "0909 Deep"),
    t.TiesSevered("Avalon", "0101 Farpoint", "Freeland"),
    t.CapitalMoved("Avalon", HOME),
    t.CentreFounded("Avalon", "0304 Newhaven", "Thorpe", "plains"),
    t.CentreGrew("Avalon", HOME, "Small Town"),
    t.CentreShrank("Avalon", HOME, "Hamlet"),
    t.CentreShrank("Avalon", HOME, ""),
    t.CampsMoved("Mordane", [AWAY]),
    t.Built("Khaz", "0908", "road"),
    t.Portent("Stormlord", "0707"),
    *(t.Befell("Avalon", happening, HOME) for happening in get_args(t.Happening)),
]


@pytest.fixture
def table():
    return Table(WORLD)


def paper(table, seat=None):
    return front_page(table.game.view(seat), table.game.tables)


def printed(table, seat=None):
    return " ".join(render(paper(table, seat)).split())


def editions(table, *seasons):
    """What the paper makes of these tidings, season after season."""
    state = codec.copy(table.state)
    for events in seasons:
        state.herold = layout.compose(state, table.game.tables.herold, events)
        state.turn += 1
        yield state.herold


def headlines(table):
    return [story.headline for story in table.state.herold.stories]


def test_a_war_leads_the_paper_with_its_regents_words(table):
    """E-TURN-10, E-R-61."""
    assert paper(table) is None
    table.play("avalon", 'declare war on Mordane quote "They know what they did"')
    lead = table.state.herold.stories[0]
    assert "Avalon" in lead.text
    assert "Mordane" in lead.text
    assert [quote.words for quote in lead.quotes] == ["They know what they did"]
    page = paper(table)
    assert page.title == "The Eden Herold"
    assert ENGLISH(page.blocks[0].text).startswith("No. 1 · Spring of year 1")
    assert page.blocks[1] == Heading(lead.headline, 1)
    assert Quotation("They know what they did") in page.blocks


def test_a_house_rule_retitles_it():
    """E-R-61."""
    table = Table(WORLD, house='herold.title = "The Daily Raven"')
    table.step()
    assert paper(table).title == "The Daily Raven"


def test_a_quote_on_a_secret_action_appears_without_the_action():
    """E-R-61: paper and report are the same whichever action each quote came with."""
    papers = []
    for first, second in ("AB", "BA"):
        table = Table(WORLD + ARMY)
        table.post("avalon", f'attempt "Poison the wells" quote "Motto {first}"')
        table.play("avalon", f'move Spears 1 to 0304 quote "Motto {second}"')
        papers.append(printed(table) + table.told("khaz"))
    assert papers[0] == papers[1]
    assert "Motto A" in papers[0]
    assert "Poison" not in papers[0]


def test_secrets_dice_and_an_open_game_change_not_one_letter():
    """E-R-59, E-R-61."""
    tables = [
        Table(WORLD),
        Table(WORLD.replace("50000", "70000") + ARMY),
        Table(WORLD + ARMY, open_game=True),
    ]
    tables[1].post("avalon", "move Spears 1 to 0304")
    for table in tables:
        table.play("khaz", "declare war on Mordane")
    assert len({printed(table, seat) for table in tables for seat in (None, "khaz")}) == 1


def test_tidings_that_were_not_for_everyone_are_left_out(table):
    hushed = [t.WarDeclared("Avalon", "Khaz", audience=()), t.Quoted("Khaz", "Hm", audience=())]
    assert list(editions(table, hushed)) == list(editions(table, []))


def test_one_war_is_one_story_and_outranks_the_rest(table):
    """E-R-61."""
    towns = [t.CentreFounded("Khaz", f"090{n} Delve{n}", "Thorpe", "plains") for n in (7, 8)]
    (edition,) = editions(table, [t.Befell("Khaz", "fair_weather"), *towns, *WAR])
    war, foundings, _ = edition.stories
    assert (war.is_lead, foundings.is_lead) == (True, False)
    assert "Mordane" in war.headline
    assert all(fact in war.text for fact in ("third week", "ninth week", "Grimhold"))
    assert all(town in foundings.text for town in ("Delve7", "Delve8"))
    assert len(edition.notices) == 1


def test_a_run_of_treaties_is_one_story(table):
    pairs = [["Avalon", "Khaz"], ["Avalon", "Mordane"], ["Khaz", "Mordane"]]
    (edition,) = editions(table, [t.TreatySigned(pair) for pair in pairs])
    assert all(edition.stories[0].text.count(name) == 2 for name in ("Avalon", "Khaz", "Mordane"))
    assert edition.notices == []


def test_a_roundup_names_the_rest_rather_than_repeat_itself(table):
    fires = [t.Befell(f"Realm{n}", "fire", f"010{n} Town") for n in range(1, 8)]
    (edition,) = editions(table, fires)
    text = edition.stories[0].text
    assert all(fire.realm in text for fire in fires)
    sentences = re.split(r"(?<=\.)\s", re.sub(r"\d", "", text))
    assert len(set(sentences)) == len(sentences)


def test_a_siege_and_its_war_are_followed_from_season_to_season():
    """E-R-61: a war declared in the first season is in its second by the next edition."""
    table = Table(WORLD)
    table.play("avalon", "declare war on Mordane")
    table.step()
    assert "second season" in printed(table)
    state = codec.copy(table.state)
    state.sieges["0306"] = Siege(["avalon"], 20)
    (story, *_) = layout.compose(state, table.game.tables.herold, []).stories
    assert "20 weeks" in story.text
    assert "third season" in story.text


def test_every_tiding_has_prose_of_its_own(table):
    kinds = {k for k in vars(t).values() if isinstance(k, type) and issubclass(k, Event)}
    assert kinds - {type(event) for event in EVERYTHING} == {Event, t.Quoted, t.QuietSeason}
    desk = Desk(table.state, table.game.tables.herold)
    items = desk.gather(EVERYTHING)
    assert len(items) == len(EVERYTHING)
    for item in items:
        assert item.weight
        assert pen.Pen("").write(item.topic, "headline", item.facts)
        assert pen.Pen("").write(item.topic, "lede", item.facts)


def test_every_template_can_be_filled(table):
    """A misspelt blank would only make the pen pass a template over."""
    known = {"count", "nth", "length", "margin", "places", "realms"}
    for item in Desk(table.state, table.game.tables.herold).gather(EVERYTHING):
        known |= item.facts.keys()
    for parts in pen.prose().values():
        for template in (template for templates in parts.values() for template in templates):
            assert pen.blanks(template) <= known, template
    assert table.game.tables.herold.weights.keys() <= pen.prose().keys()


@pytest.mark.parametrize("events", [[], WAR])
def test_the_same_news_is_told_in_other_words_next_season(table, events):
    def sentences(edition):
        texts = [f"{story.headline}. {story.text}" for story in edition.stories]
        return set(re.split(r"(?<=\.)\s", " ".join(texts)))

    first, second = editions(table, events, events)
    assert len(first.stories) == 3
    assert not sentences(first) & sentences(second)


def test_a_crowded_season_still_fits_the_page(table):
    names = [f"Realm {n}" for n in range(200)]
    events = [t.WarDeclared(a, b) for a, b in zip(names[::2], names[1::2], strict=True)]
    events += [t.Plundered(a, AWAY, b) for a, b in zip(names[::2], names[1::2], strict=True)]
    events += [t.Quoted(name, words) for name in names for words in ("Hear me", "And again")]
    events += [t.CentreFounded(name, "0101 Far", "Thorpe", "plains") for name in names]
    (edition,) = editions(table, [*events, t.RealmFell("Khaz")])
    assert "Khaz" in edition.stories[0].headline
    assert [story.is_lead for story in edition.stories] == [True] * 3 + [False] * 6
    assert len(edition.notices) == 10 + 1
    quotes = [*edition.quotes, *(quote for story in edition.stories for quote in story.quotes)]
    assert len({quote.realm for quote in quotes}) == len(quotes) == 24


def test_standings_go_by_centres_and_show_who_moved(table):
    """E-R-61: a Village is 3 points, a Small Town 5 and a Large Town 8."""

    def rows():
        return [(r.rank, r.realm, r.points, r.was) for r in table.state.herold.standings]

    sizes = {"0303": "small_town", "0306": "village", "0909": "village"}
    table.edit({f"centres.{hex}.size": size for hex, size in sizes.items()})
    table.step()
    assert rows() == [(1, "Avalon", 5, 0), (2, "Khaz", 3, 0), (2, "Mordane", 3, 0)]
    table.edit({"centres.0909.size": "large_town"})
    table.step()
    assert rows() == [(1, "Khaz", 8, 2), (2, "Avalon", 5, 1), (3, "Mordane", 3, 2)]
    assert "up 1" in printed(table)
    assert "Khaz" in table.state.herold.verdict


def test_the_referee_files_stories_ahead(table):
    """E-R-61."""
    table.post("referee", 'print story "Eels" saying "A glut of {them}."')
    table.post("referee", 'print lead story "Comet" saying "Look up."')
    table.post("referee", 'print notice "The ferry is running."')
    table.play("avalon", "declare war on Mordane")
    assert headlines(table)[0:3:2] == ["Comet", "Eels"]
    assert "A glut of {them}." in printed(table)
    assert table.state.herold.notices == ["The ferry is running."]
    assert "referee" in table.refusal("avalon", 'print notice "Avalon is best."')


@pytest.fixture
def proof(table):
    table.post("referee", 'review news\nprint notice "Stale"')
    table.post("khaz", 'attempt "Sing" quote "Something rude"')
    table.begin("avalon", 'declare war on Mordane quote "Onward"')
    table.game.answer(table.game.questions[0].id, "no effect")
    assert table.asked() == {("referee", "news"): "go to press"}
    return table


def test_the_referee_corrects_the_proof(proof):
    """E-R-61: the numbers are those of the proof, whatever is spiked before them."""
    assert "Story 3:" in proof.told("referee")
    assert "Story 3:" not in proof.told("avalon")
    assert paper(proof) is None
    answer = """spike story 1
        rewrite story 2 headline "Second" saying "New words."
        rewrite story 3 headline "Third"
        spike notice 1
        spike quotes from Khaz
        print lead story "Mine" saying "All mine."
    """
    proof.game.answer(proof.game.questions[0].id, answer)
    edition = proof.state.herold
    assert headlines(proof) == ["Mine", "Second", "Third"]
    assert edition.stories[1].text == "New words."
    assert ([quote.words for quote in edition.quotes], edition.notices) == (["Onward"], [])
    assert proof.game.verify() == []


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("spike story 9", "no story 9"),
        ("spike notice 2", "no notice 2"),
        ("rewrite story 1", "Add headline"),
        ('spike story 1\nrewrite story 1 headline "Back"', "spiked story 1"),
    ],
)
def test_a_correction_that_does_not_fit_is_refused(proof, answer, reason):
    with pytest.raises(Refusal, match=reason):
        proof.game.answer(proof.game.questions[0].id, answer)
    proof.finish()
    assert len(headlines(proof)) == 3


def test_an_edition_that_is_out_can_be_corrected(table):
    """E-R-61."""
    table.step()
    table.edit({"herold.stories.0.headline": "We were wrong", "herold.stories.1": ""})
    table.edit({"herold.stories.+": {"headline": "Stop press", "text": "One.\nTwo."}})
    assert headlines(table)[::2] == ["We were wrong", "Stop press"]
    assert "One. Two." in printed(table, "avalon")
    table.step()
    assert table.state.herold.turn == 2
