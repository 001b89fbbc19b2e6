import gzip
from dataclasses import replace

import pytest
from msgspec import structs

from fiefdom import Game, Refusal, load, save
from fiefdom.core.archive import read_archive


@pytest.fixture(scope="module")
def played():
    game = Game.new("crown", seed=3)
    game.play(2)
    return game


def rewritten(archive, old, new):
    return gzip.compress(gzip.decompress(archive).replace(old, new, 1))


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda archive: archive[:-20], "cut short"),
        (lambda archive: b"PK\x03\x04", "not a Fiefdom archive"),
        (lambda archive: b"", "not a Fiefdom archive"),
        (lambda archive: rewritten(archive, b'"ducats":12', b'"ducats":99'), "altered"),
        (lambda archive: rewritten(archive, b'"fiefdom":1', b'"fiefdom":2'), "newer"),
    ],
)
def test_a_spoilt_archive_is_refused(played, spoil, why):
    with pytest.raises(Refusal, match=why):
        load(spoil(save(played)))


def test_an_older_record_is_migrated_and_a_newer_one_refused(played):
    def double_the_coinage(record):
        for treasury in record.get("state", {}).get("treasuries", {}).values():
            treasury["ducats"] *= 2

    upgraded = read_archive(save(played)).open(
        replace(played.rules, migrations=[double_the_coinage])
    )
    assert upgraded.history[0].state.treasuries["heath"].ducats == 24
    with pytest.raises(Refusal, match="newer"):
        load(save(upgraded))


def test_verify_finds_a_doctored_roll_or_position(played):
    game = load(save(played))
    revision = next(revision for revision in game.history if revision.rolls)
    roll = revision.rolls[0]
    revision.rolls[0] = structs.replace(roll, faces=(roll.faces[0] % 6 + 1,))
    game.state.treasuries["heath"].ducats += 1
    assert [difference.step for difference in game.verify()] == [revision.step, game.head.step]
