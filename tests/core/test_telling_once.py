"""What is remembered for one reader must never reach another."""

from msgspec import structs

from fiefdom import Game, report
from fiefdom.core import codec
from fiefdom.core.audience import REFEREE, admits
from fiefdom.core.events import Overruled
from fiefdom.core.sums import Sum, plus
from fiefdom.core.text import say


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


def test_each_seat_finds_just_the_events_that_admit_it():
    game = Game.new("eden", seed=1)
    game.play(1)
    for viewer in (*game.seats, None, REFEREE):
        admitted = [event for event in game.head.events if admits(event.audience, viewer)]
        assert game.head.events_for(viewer) == admitted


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
