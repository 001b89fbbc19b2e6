"""A short sample of trials/fuzz and trials/limits, and the faults that they have found."""

import gzip
from random import Random

import pytest

from fiefdom import Game, Refusal
from fiefdom.core import limits
from fiefdom.core.files import as_text, gunzipped, read_toml
from fiefdom.core.orders.markup import tidy
from fiefdom.core.text import say
from fiefdom.core.wording import ENGLISH
from fiefdom.exchange.sheets import delimited
from fiefdom.exchange.sheets.grid import Page
from trials import fuzz
from trials.fuzz.cases import fuzz as try_out
from trials.limits import PAST, inputs

_SHARE = 60
"""One case in so many is run here."""


@pytest.mark.parametrize("name", fuzz.READERS)
def test_spoilt_input_gives_a_result_or_a_refusal(name):
    reader, cases = fuzz.READERS[name]
    assert try_out(name, reader, range(max(1, cases // _SHARE))).faults == []


def test_spoilt_requests_and_commands_give_no_fault():
    for name, (reader, cases) in fuzz.hosted_readers(["crown"]).items():
        found = try_out(name, reader, range(cases // 20))
        assert (found.faults, found.accepted > 0) == ([], True)


def test_the_fuzzer_tells_faults_from_refusals():
    def reader(case):
        if case.chance.random() < 0.3:
            raise Refusal(say("No."))
        if case.chance.random() < 0.5:
            case.given({})["missing"]
        with case.accepted():
            raise Refusal(say("Too late."))

    told = sorted(fault.split()[2] for fault in try_out("faulty", reader, range(30)).faults)
    assert told == ["AssertionError('Accepted,", "KeyError('missing')"]


@pytest.mark.parametrize("what", [what for what in PAST if "MB" not in what and "GB" not in what])
def test_input_past_a_limit_is_refused_by_its_name(what):
    limit, make = PAST[what]
    with pytest.raises(Refusal, match=f"limit of .*{limit}"):
        make()()


def test_a_file_is_unpacked_only_within_the_limit(monkeypatch):
    monkeypatch.setattr(limits.UNPACKED_BYTES, "most", 10)
    assert gunzipped(gzip.compress(b"12345") * 2) == b"1234512345"
    with pytest.raises(Refusal, match="256 MB"):
        gunzipped(gzip.compress(b"12345678901"))


def test_too_many_orders_are_refused_before_any_is_rehearsed(monkeypatch):
    monkeypatch.setattr("fiefdom.core.step.Step.rehearse", lambda *_: pytest.fail("Rehearsed"))
    with pytest.raises(Refusal, match="1,000 orders"):
        inputs.post("raise guard; raise guard then raise guard\n" * 334)()


def test_an_endless_order_is_refused_and_the_next_is_read():
    receipt = inputs.post(f"move {'x' * 10_000} to Heartland\nraise guard")()
    assert "10,000 characters" in ENGLISH(receipt.problems[0].message)
    assert [accepted.line for accepted in receipt.accepted] == [2]


@pytest.mark.parametrize("letters", [(0x4E00, 0x9FFF), (0xC0, 0x24F), (0x370, 0x6FF)])
def test_utf_8_is_read_as_utf_8_however_odd_its_names(letters):
    chance = Random(1)
    for _ in range(20):
        names = ("".join(chr(chance.randint(*letters)) for _ in range(3)) for _ in range(9))
        text = "Name,Borders\n" + "".join(f"{name},Hill\n" for name in names)
        assert as_text(text.encode()) == text


def test_a_file_that_speaks_of_an_encoding_is_not_read_in_it():
    text = '<?xml version="1.0" encoding="windows-1252"?><map name="Blåbær"/>'
    assert as_text(text.encode()) == text


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_what_windows_saves_is_read(encoding):
    assert as_text("Navn;Naboer\nÅs;Bø på Sør".encode(encoding)) == "Navn;Naboer\nÅs;Bø på Sør"


def test_text_in_another_code_page_is_refused():
    with pytest.raises(Refusal, match="Save it as UTF-8"):
        as_text("Название,Соседи\nМосква,Тверь\nТверь,Москва\n".encode("cp1251"))


def test_half_a_character_is_refused_in_toml():
    with pytest.raises(Refusal, match="not valid TOML"):
        read_toml('name = "\ud800"', say("The set-up file"))


def test_half_a_character_is_refused_in_an_edit():
    game = Game.new("eden", seed=1)
    with pytest.raises(Refusal, match="not text that can be read"):
        game.edit({"realms.gorgoth.is_npc": "\ud800"}, reason="A reason")


def test_accents_are_joined_to_their_letters():
    assert tidy("A\u030as og Bla\u030a") == "Ås og Blå"


@pytest.mark.parametrize("padding", [0, 19, 20, 21, 500])
def test_no_padding_hides_a_formula_in_a_sheet(padding):
    cell = "'" * padding + "=1+1"
    written = delimited.write(Page("Units", ["Name"], [[cell]], {}), ".").decode("utf-8-sig")
    assert written.split()[1] == f"'{cell}"
    assert delimited.read("units.csv", written, ",").rows[1] == (2, [cell])


def test_a_short_line_that_names_a_hex_is_not_ignored_in_silence():
    game = Game.new("eden", seed=1, setup=inputs.crowded("eden"))
    receipt = game.check("alba", "shield 0202 from harm\nWe were 300 at dawn")
    assert ([each.line for each in receipt.warnings], len(receipt.ignored)) == ([1], 2)
