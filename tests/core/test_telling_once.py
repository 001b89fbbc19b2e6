"""What is remembered for one reader must never reach another."""

import re
from itertools import chain

import pytest
from msgspec import structs

from fiefdom import Game, report
from fiefdom.core import codec
from fiefdom.core.audience import REFEREE, admits
from fiefdom.core.document import Document
from fiefdom.core.events import Overruled
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import say
from fiefdom.reports import render
from fiefdom.reports.annals import Annals, passages, under_headings


def test_a_secret_term_stays_secret_after_others_have_read_the_whole():
    price = Sum.of(say("Price"), plus(3, "open"), plus(4, "bribe", to=("ann",)))
    event = Overruled("why", workings=(price,))
    labels = {
        viewer: [term.label for term in event.seen_by(viewer).workings[0].terms]
        for viewer in (REFEREE, "ann", "bob", None)
    }
    whole = ["open", "bribe"]
    assert labels == {REFEREE: whole, "ann": whole, "bob": ["open"], None: ["open"]}
    assert event.seen_by("ann").workings[0].terms[1].audience is None


def test_a_changed_copy_of_an_event_is_told_afresh():
    event = Overruled("first")
    list(Overruled.blocks_for([event.seen_by(None)]))
    (told,) = Overruled.blocks_for([structs.replace(event, reason="second").seen_by(None)])
    assert told.text.values == {"reason": "second"}


@pytest.mark.parametrize("rules", ["borgherre", "crown", "eden"])
def test_a_chronicle_cut_from_the_common_news_is_the_one_told_event_by_event(rules):
    game = Game.new(rules, seed=1)
    game.play(2)
    events = [event for revision in game.history for event in revision.events]
    for viewer in (REFEREE, *game.seats, None):
        seen = [event.seen_by(viewer) for event in events if admits(event.audience, viewer)]
        shares = (Annals.of(revision).told_to(viewer) for revision in game.history)
        cut, whole = (
            render(Document("", under_headings(passages(told))), "bbcode")
            for told in (chain.from_iterable(shares), seen)
        )
        assert cut == whole


def test_public_news_with_a_secret_term_is_not_common_news():
    price = Sum.of(say("Price"), plus(3, "open"), plus(4, "bribe", to=("ann",)))
    annals = Annals([Overruled("one"), Overruled("two", workings=(price,)), Overruled("three")])
    told = {
        viewer: render(Document("", under_headings(passages(annals.told_to(viewer)))))
        for viewer in (REFEREE, "ann", "bob", None)
    }
    assert [viewer for viewer, text in told.items() if "bribe" in text] == [REFEREE, "ann"]
    assert all(re.search("(?s)one.*two.*three", text) for text in told.values())


def test_a_report_is_the_same_whoever_has_read_before():
    def played():
        game = Game.new("borgherre", seed=1)
        game.play(1)
        return game

    fresh, thumbed = played(), played()
    assert codec.encode(fresh.history) == codec.encode(thumbed.history)
    seat = next(iter(fresh.seats))
    for reader in (REFEREE, *thumbed.seats):
        report(thumbed, reader)
    assert report(thumbed, seat, lang="nb") == report(fresh, seat, lang="nb")
    assert report(thumbed, seat, format="bbcode") == report(fresh, seat, format="bbcode")
