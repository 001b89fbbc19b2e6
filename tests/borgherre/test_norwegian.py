"""`borgherre` in Bokmål: orders in, and reports, receipts, refusals and the rulebook out."""

import re
from random import Random

import pytest

from fiefdom import Game, report
from fiefdom.core.orders.grammar import Grammar, Scribe
from fiefdom.core.wording import ORDER_CONTEXT, Wording
from fiefdom.lab.random_play import invented, play_a_step_at_random
from fiefdom.rules.borgherre.rules import RULES
from tests import catalogues
from tests.borgherre.table import Table
from tests.shell import data, refusal, run

NB = RULES.wording("nb")
SETUP = """
regents = [
    {name = "Astrid", level = 12, gb = 90, rp = 90, gp = 9000, arcana = 9, rituals = ["alchemy"]},
    {name = "Bjørn", gb = 9, rp = 9},
    {name = "Åse Ærlig"},
]
units = [
    {kind = "knights", province = "Bjørkøy", owner = "Astrid"},
    {kind = "infantry", province = "Bjørkøy", owner = "Astrid", count = 2},
    {kind = "archers", province = "Åsland", owner = "Bjørn"},
]

[[provinces]]
name = "Bjørkøy"
level = 5
ruler = "Astrid"
borders = ["Åsland"]
rivers = ["Ærøy"]
castle = 2
law = 2
guild = 2
source = 5

[[provinces]]
name = "Ærøy"
level = 3
ruler = "Astrid"
temple = 1

[[provinces]]
name = "Åsland"
level = 3
ruler = "Bjørn"
guild = 1

[[provinces]]
name = "Østre Sø"
level = 1
ruler = "Åse Ærlig"
borders = ["Åsland"]
"""

# What a player might write, beside the English that means the same.
ORDERS = {
    "styre lov i Bjørkøy +3 rp": "rule law in Bjørkøy +3 rp",
    "Styr loven på Bjørkøy med 3 RP.": "rule law in Bjørkøy +3 rp",
    "styr provinsen Ærøy": "rule Ærøy",
    "krev tunge skatter i Bjørkøy": "tax Bjørkøy heavy",
    "skatt Ærøy middels": "tax Ærøy moderate",
    "skattlegg alle lett": "tax all light",
    "kreve ingen skatt i Ærøy": "tax Ærøy none",
    "agiter ned i Åsland +1 gb +2 rp": "agitate down in Åsland +1 gb +2 rp",
    "bygg en steinbro mellom Bjørkøy og Ærøy": "build stone bridge from Bjørkøy to Ærøy",
    "bygg vei i Ærøy": "build roads in Ærøy",
    "bygg ut borgen i Bjørkøy med 2 nivåer raskt": "fortify Bjørkøy by 2 quickly",
    "befest tempelet i Ærøy": "fortify temple in Ærøy",
    "bestrid lauget til Bjørn i Åsland": "contest guild of Bjørn in Åsland",
    "inngå allianse med Åse": "propose alliance to Åse Ærlig",
    "bryt alliansen med Bjørn": "end alliance with Bjørn",
    "krev 2 GB i tributt fra Bjørn": "demand 2 gb from Bjørn",
    "krev Åsland av Bjørn": "demand Åsland from Bjørn",
    "spioner på troppene i Åsland": "spy on troops in Åsland",
    "veksle til 3 gb": "convert 3 gb",
    "lån 10 GB av Bjørn": "borrow 10 gb from Bjørn",
    'bevilg 2 gb og 1 tittel for "heltene"': 'grant 2 gb and 1 title for "heltene"',
    'fremme lovforslag "Fred på tinget" i Ærøy': 'decree "Fred på tinget" in Ærøy',
    "flytt Riddere 1 og 2 infanteri til Ærøy": "move Knights 1 and 2 infantry to Ærøy",
    "tren 2 lanser og en speider i Bjørkøy": "muster 2 pikemen and scouts in Bjørkøy",
    "hyr 2 leide bueskyttere i Ærøy": "hire 2 mercenary archers in Ærøy",
    "tvangsutskriv mannskap i Ærøy": "raise levy in Ærøy",
    "oppløs Infanteri 3": "disband Infantry 3",
    "opprett tempel i Åsland": "create temple in Åsland",
    "opprett kraftlinje fra Bjørkøy til Ærøy": "create ley line from Bjørkøy to Ærøy",
    "opprett sjøhandel på Bjørkøy": "create sea route from Bjørkøy",
    "erklær krig mot Bjørn": "declare war on Bjørn",
    "erklær krig mot de fredløse": "declare war on outlaws",
    "marsjer alle fra Bjørkøy inn i Åsland": "march all from Bjørkøy to Åsland",
    "storm borgen i Åsland": "assault Åsland",
    "plyndre Åsland": "plunder Åsland",
    "taktikk retrett ved 50 %": "stance withdraw at 50%",
    "lær ritualet velsigne land": "learn bless land",
    "utfør alkymi for 3 gb": "cast alchemy for 3 gb",
    "kast dødspest over Ærøy og Åsland sjekk 24": "cast death plague on Ærøy and Åsland check 24",
    "påkall 2 goblinryttere i Bjørkøy": "cast summon 2 goblin riders in Bjørkøy",
    "betving Åsland til å agitere ned": "cast compel on Åsland to agitate down",
    "utfør dødslegion på 3 enheter": "cast undead legion of 3 units",
    "gjør utfall fra Bjørkøy": "sally from Bjørkøy",
    "marsjer 2 infanteri i Bjørkøy til Åsland": "march 2 infantry from Bjørkøy to Åsland",
    "opphev tørke i Ærøy": "dispel drought in Ærøy",
}

POST = """\
[quote="Bjørn"]erklær krig mot Astrid[/quote]
Høsten kom tidlig til øyene i år, og dronningen kalte rådet sammen.

[b]Krev tunge skatter i BJØRKØY[/b]
- tren 2 bueskyttere i bjørkøy; bygg veier i ærøy
- fremme lovforslag «Ingen blottede sverd på tinget» i Ærøy
styr loven i Bjørkøy +3 RP
erklær krig mot BJØRN
marsjer Riddere 1 til åsland
"""
POST_IN_ENGLISH = [
    "tax Bjørkøy heavy",
    "muster 2 Archers in Bjørkøy",
    "build roads in Ærøy",
    'decree "Ingen blottede sverd på tinget" in Ærøy',
    "rule law in Bjørkøy +3 rp",
    "declare war on Bjørn",
    "march Knights 1 to Åsland",
]


@pytest.fixture(scope="module")
def english_words():
    """Every word of the English messages that no Norwegian message uses."""
    english, norwegian = set(), set()
    for path in catalogues.catalogues(RULES):
        for message in catalogues.read(path):
            if message.id:
                english |= words_in(without_blanks(message.id))
                norwegian |= words_in(without_blanks(message.string))
    assert {"the", "and", "of", "with", "tax", "law", "turn"} <= english - norwegian
    return english - norwegian


def without_blanks(forms):
    return re.sub(r"\{\w+", " ", forms if isinstance(forms, str) else " ".join(forms))


def words_in(text):
    """Less the ids of rules."""
    return set(re.findall(r"\b[^\W\d_]{2,}\b", re.sub(r"\bB-\s*[A-Z]+", "", text).casefold()))


def scribe_of(game, seat):
    return RULES.scribe(game.view(seat), NB)


@pytest.mark.parametrize("declared", [*RULES.orders, *RULES.answers], ids=lambda d: d.__name__)
def test_an_order_written_in_norwegian_reads_back_the_same(declared):
    game = Table(SETUP, house='custom_actions.turnering.description = "Lanser brekkes."').game
    seat = "referee" if declared.for_referee else "astrid"
    scribe = scribe_of(game, seat)
    if declared in RULES.answers:
        scribe = Scribe(Grammar([declared], RULES.grammar.wordings), scribe.names, NB)
    orders = list(invented(scribe, declared, Random(1), tries=25))
    assert orders
    for order in orders:
        assert scribe.read(scribe.write(order)) == order, scribe.write(order)


@pytest.mark.parametrize(("norwegian", "english"), ORDERS.items())
def test_an_order_in_a_players_own_words(norwegian, english):
    scribe = scribe_of(Table(SETUP).game, "astrid")
    assert scribe.read(norwegian) == scribe.read(english)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_post_in_any_encoding_gives_the_orders_of_the_english(encoding):
    game = Table(SETUP).game
    receipt = game.check("astrid", POST.replace("\n", "\r\n").encode(encoding))
    assert (receipt.orders, receipt.problems) == (POST_IN_ENGLISH, [])
    assert [line.text[:6] for line in receipt.ignored] == ["Høsten"]


def test_a_quarter_plays_out_alike_in_both_languages():
    states = []
    for post in (POST, "\n".join(POST_IN_ENGLISH)):
        table = Table(SETUP)
        table.game.file("astrid", post)
        table.until(1)
        states.append(table.state)
    assert states[0] == states[1]
    assert states[0].wars


@pytest.mark.parametrize("spell", [str.upper, str.lower, str.title, str.swapcase])
def test_names_with_norwegian_letters_work_in_any_case(spell):
    game = Table(SETUP).game
    receipt = game.check(
        spell("Åse Ærlig"), spell("skatt Østre Sø tung\nforeslå allianse med Bjørn")
    )
    assert receipt.orders == ["tax Østre Sø heavy", "propose alliance to Bjørn"]


def test_a_question_is_answered_in_norwegian():
    """B-R-32."""
    table = Table(SETUP, phase=5)
    table.begin("astrid", "foreslå allianse med Bjørn", dice=[20])
    assert "avslå (standard) godta" in table.told("bjørn", "nb")
    table.game.answer(table.game.questions[0].id, "Godta")
    assert "foreslår en allianse mellom Astrid og Bjørn, og Bjørn sier ja" in table.told(
        "astrid", "nb"
    )


def test_orders_are_shown_with_norwegian_fields_and_plurals():
    post = "styr\nbevilg 1 gb og 1 titler\nbevilg 1 gb og 2 tittel"
    receipt = Table(SETUP).game.check("astrid", post, lang="nb")
    assert "styre <type> i <provins>" in NB(receipt.problems[0].message)
    assert receipt.orders == ["bevilge 1 gb og 1 tittel", "bevilge 1 gb og 2 titler"]


def test_an_order_filed_in_english_is_quoted_in_norwegian_when_it_fails():
    table = Table(SETUP, phase=5)
    table.post("astrid", "rule law in Bjørkøy")
    table.edit({"realms.astrid.rp": 0})
    table.step()
    assert "Ordren «styre lov i Bjørkøy» fra Astrid" in table.told("astrid", "nb")


def test_the_stewards_norwegian_orders_are_its_english_ones():
    game = Game.new(RULES, seats=4, seed=2)
    for _ in range(2):
        for seat in game.seats:
            english, norwegian = game.suggest(seat), game.suggest(seat, lang="nb")
            assert norwegian != english
            assert game.check(seat, norwegian).orders == game.check(seat, english).orders
        game.play(1)


def test_the_command_line_speaks_norwegian(tmp_path, english_words):
    (tmp_path / "setup.toml").write_text(SETUP, "utf-8")
    (tmp_path / "post.txt").write_bytes(POST.encode("cp1252"))
    run(["new", "saga", "--rules", "borgherre", "--seed", 1, "--setup", tmp_path / "setup.toml"])

    receipt = run(["orders", "saga", "astrid", tmp_path / "post.txt", "--lang", "nb"]).stdout
    refused = run("orders saga bjørn - --lang nb", stdin="styr lov i Bjørkøy", status=1).stdout
    unknown = refusal("report saga sigrid --lang nb")
    steps = [run("resolve saga --defaults --lang nb").stdout for _ in range(8)]
    told = run("report saga astrid --turn 1 --lang nb").stdout

    assert "styre lov i Bjørkøy +3 rp" in receipt
    assert "Du har ikke noe lovbygg i Bjørkøy" in " ".join(refused.split())
    assert "Ukjent plass: «sigrid»" in unknown
    assert "Astrid erklærer krig mot Bjørn" in told
    assert words_in(" ".join([receipt, refused, *steps, told])) & english_words == set()
    assert data("status saga --lang nb")["turn"] == 2


def test_the_rulebook_is_norwegian_and_shows_the_figures_in_force(english_words):
    book = " ".join(run("rules borgherre --lang nb").stdout.split())
    assert "B-INC-02: Én GB er verdt 2 000 gullstykker (gp)." in book
    # An option's name and value are written as in a house-rules file.
    prose = re.sub(r"options\.\w+ = (\{.*?\}|\S+)", "", book)
    assert words_in(prose) & english_words == set()


def test_no_sentence_of_a_played_game_is_left_in_english(monkeypatch, english_words):
    known = {
        message.id if isinstance(message.id, str) else message.id[0]
        for path in catalogues.catalogues(RULES)
        for message in catalogues.read(path)
        if message.context != ORDER_CONTEXT
    }
    asked, look_up = set(), Wording._sentence

    def noting(word, text):
        asked.add(text.say)
        return look_up(word, text)

    game, chance = Game.new(RULES, seed=3, setup=SETUP), Random(3)
    while game.turn < 4:
        play_a_step_at_random(game, chance, with_stewards=True)
    monkeypatch.setattr(Wording, "_sentence", noting)
    told = " ".join(report(game, "referee", turn=turn, lang="nb") for turn in (1, 2, 3))

    assert len(asked) > 100
    assert asked - known == set()
    # A failed order that can no longer be read, as when its unit is gone, is quoted as filed.
    assert words_in(re.sub("Ordren «[^»]*»", "", told)) & english_words == set()
