"""Orders as people post them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fiefdom import Game, Refusal
from fiefdom.core.wording import ENGLISH

SETUP = 'players = [{name = "Heath"}, {name = "Lord Ochita"}, {name = "Åse O\'Neil"}]'
CLEAN = [
    "grant 4 parcels in Heartland to Lord Ochita",
    'attempt "Train the king\'s griffins" spending 2',
    "set favour of Åse O'Neil to -2",
    "move 1st Royal Regiment and 2nd Royal Regiment to Northmarch",
]
POST = "\n".join(CLEAN)


@pytest.fixture(scope="module")
def check():
    game = Game.new("crown", seed=1, setup=SETUP)
    return lambda post, seat="heath": game.check(seat, post)


def each_line(template):
    return "\n".join(template.format(line, n=n) for n, line in enumerate(CLEAN, 1))


def messages(complaints):
    return [(complaint.line, ENGLISH(complaint.message)) for complaint in complaints]


DRESSED = {
    "dashes": each_line("- {}"),
    "stars": each_line(" * {}"),
    "bullets": each_line("•\t{}."),
    "numbers": each_line("{n}. {}"),
    "bracketed numbers": each_line("({n}) {}"),
    "letters": each_line("a) {}"),
    "labels": each_line("Order {n}: {}"),
    "actions": each_line("Action #{n}: {}"),
    "ordinals": each_line("{n}th: {}"),
    "sections": each_line("1.{n} {}"),
    "escaped numbers": each_line("{n}\\. {}"),
    "smf colours": each_line("[navy][black]{}[/black][/navy]"),
    "phpbb codes": each_line("[*:1x2y][b:1x2y]{}[/b:1x2y][/*:m:1x2y]"),
    "pictures": each_line("[img]crest.png[/img]{}"),
    "rules between": POST.replace("\n", "[hr]"),
    "paragraphs": each_line("<p>{}</p>").replace("\n", ""),
    "cells": each_line("[tr][td]{}[/td][/tr]").replace("grant ", "grant[/td][td]"),
    "bbcode bold": each_line("[B]{}[/B]"),
    "bbcode colour": each_line('[color="#ff0000"][size=12pt]{}[/size][/color]'),
    "bbcode block": f"[code]{POST}[/code]",
    "bbcode list": "[list]" + each_line("[*]{}").replace("\n", "") + "[/list]",
    "rpol": each_line("<b><darkblue>{}</darkblue></b>"),
    "discord bold": each_line("**{}**"),
    "discord underline": each_line("{n}. __{}__"),
    "discord spoiler": each_line("||`{}`||"),
    "discord block": f"```text\n{POST}\n```",
    "discord edit mark": f"{POST} (edited)",
    "markup inside": POST.replace("griffins", "[i]griffins[/i]").replace("Train", "**Train**"),
    "markup mid-word": POST.replace("Heartland", "[b]H[/b]eartland"),
    "curly": POST.replace('"Train', "“Train").replace('s"', "s”").replace("'", "’"),
    "minus sign": POST.replace("-2", "\u22122"),
    "non-breaking": POST.replace(" ", "\u00a0"),
    "zero-width": POST.replace("r", "r\u200b"),
    "decomposed": POST.replace("Å", "A\u030a"),
    "crlf": POST.replace("\n", "\r\n") + "\r\n",
    "byte-order marks": each_line("\ufeff{}"),
    "one line": "; ".join(CLEAN),
    "rpol footer": f"{POST}\n\nThis message was last edited by the player at 01:02, Today.",
    "smf footer": f"{POST}\n« Last Edit: May 01, 2026, 10:11:12 PM by Heath »",
    "utf-8": each_line("\ufeff{}").encode("utf-8"),
    "utf-16": POST.encode("utf-16"),
    "utf-16 big-endian": f"\ufeff{POST}".encode("utf-16-be"),
    "windows-1252": POST.replace("'", "’").encode("cp1252"),
}


@pytest.mark.parametrize("dress", DRESSED)
def test_a_post_in_any_dress_gives_the_clean_orders(check, dress):
    receipt = check(DRESSED[dress])
    assert (receipt.orders, receipt.problems, receipt.warnings) == (CLEAN, [], [])


@pytest.mark.parametrize("recase", [str.upper, str.lower, str.title])
def test_letter_case_is_free(check, recase):
    assert [order.lower() for order in check(recase(POST)).orders] == POST.lower().splitlines()


@pytest.mark.parametrize(
    "cancelled",
    [
        "[quote author=Lord O'Neil link=msg=12 date=1]\nennoble Ochita\n[/quote]",
        '[quote="[GM] Bo" post_id=3][quote="Al"]\nennoble Ochita[/quote][/quote]',
        "[quote]\n> ennoble Ochita[/quote]",
        "[quote]\n>>> ennoble Ochita\n[/quote]",
        '[quote:1x2y="Al"]\nennoble Ochita\n[/quote:1x2y]',
        "<quote>\nennoble Ochita</quote>",
        "\n[s]ennoble Ochita[/s]",
        "\n<s><b>ennoble Ochita</b></s>",
        "\n- ~~ennoble Ochita~~",
        "\n> ennoble Ochita",
    ],
)
def test_quoted_and_struck_text_is_dropped_and_shown(check, cancelled):
    receipt = check(f"{cancelled}\nraise guard")
    assert (receipt.orders, receipt.problems) == (["raise guard"], [])
    assert [(line, text) for line, text, _ in receipt.dropped] == [(2, "ennoble Ochita")]


def test_three_angles_quote_all_the_rest(check):
    receipt = check("raise guard\n>>> ennoble Ochita\nennoble Åse O'Neil")
    assert (receipt.orders, len(receipt.dropped)) == (["raise guard"], 2)


def test_part_of_a_line_can_be_struck_out(check):
    assert check("give ~~9~~ 3 ducats to Ochita").orders == ["give 3 ducats to Lord Ochita"]


def test_a_quote_that_never_ends_is_a_problem(check):
    receipt = check("raise guard\n[quote]\nennoble Ochita")
    assert receipt.orders == ["raise guard"]
    assert [line for line, _ in messages(receipt.problems)] == [2]


@pytest.mark.parametrize(
    "prose",
    [
        "The king rises; attack is far from his mind.",
        "Rain falls on the fields of Heartland.",
        "Great is the king, and greater his debts.",
        "Moved by the speech, he turns to the window.",
        '"Attack at dawn!" he cries.',
        "Mark my words, there will be blood.",
        "No man shall say I was ungenerous.",
        "~~~~~~ My lords ~~~~~~",
        "All is well.",
    ],
)
def test_role_play_is_listed_as_ignored(check, prose):
    receipt = check(f"raise guard\n{prose}")
    assert (receipt.orders, receipt.problems, receipt.warnings) == (["raise guard"], [], [])
    assert receipt.ignored == [(2, prose)]


def test_an_order_inside_a_sentence_is_pointed_out_but_not_filed(check):
    receipt = check("I hereby ennoble Lord Ochita.")
    assert receipt.orders == []
    assert "write: ennoble Lord Ochita" in messages(receipt.warnings)[0][1]


@pytest.mark.parametrize(
    ("slip", "suggestion"),
    [
        ("grnat 4 parcels in Heartland to Lord Ochita", '"grant"'),
        ("enoble Ochita", '"ennoble"'),
        ("enoble Lord Ochitta", '"ennoble"'),
        ("raise gaurd", '"guard"'),
        ('atempt "Fly" spending 2', '"attempt"'),
        ('attempt "Fly" spendng 2', '"spending"'),
        ("grant 4 parcels in Hartland to Lord Ochita", '"Heartland"'),
        ("grant 4 parcles in Heartland to Lord Ochita", '"parcels"'),
        ("grant 4 parcels in Heartland to Lord Ochida", '"Lord Ochita"'),
        ("give Saltmuth to Ochita", '"Saltmouth"'),
        ("move 4th Royal Regiment to Northmarch", 'no unit "4th Royal Regiment". Did you mean'),
        ("attack Northmarsh", '"Northmarch"'),
        ("grant land", "grant <goods> to <subject>"),
        ("give -3 ducats to Ochita", "a whole number from 1"),
        ("give 1.5 ducats to Ochita", "a whole number from 1"),
        (f"give {'9' * 5000} ducats to Ochita", "a whole number from 1"),
        ('attempt "Fly spending 2', "not closed"),
        ("favour Ochita - 2", "favour"),
        ("give 2*3 ducats to Ochita", "2*3"),
    ],
)
def test_a_slip_gets_its_line_and_a_suggestion_and_never_a_guess(check, slip, suggestion):
    receipt = check(f"The king stirs.\n\n{slip}\nraise guard")
    ((line, message),) = messages(receipt.problems)
    assert (line, receipt.orders) == (3, ["raise guard"])
    assert suggestion in message


def test_what_may_prove_unaffordable_is_filed_with_a_warning(check):
    receipt = check("fortify Heartland by 2\nrecruit 3 regiments")
    assert (len(receipt.orders), receipt.problems) == (2, [])
    ((line, message),) = messages(receipt.warnings)
    assert line == 2
    assert "It costs 3 ducats, and the treasury holds 2 ducats" in message


def test_a_line_can_name_what_an_earlier_line_makes(check):
    receipt = check('raise guard named "Salt and Iron"\nmove Salt and Iron to Northmarch')
    assert receipt.orders[1] == 'move "Salt and Iron" to Northmarch'


def test_good_lines_are_filed_and_the_corrected_post_replaces_them():
    game = Game.new("crown")
    game.file("heath", "ennoble Maren\nennoble Ochitta\nraise guard")
    assert [filed.text for filed in game.pending] == ["ennoble Maren", "raise guard"]
    receipt = game.file("heath", "ennoble Maren\nennoble Ochita")
    assert [filed.text for filed in game.pending] == ["ennoble Maren", "ennoble Ochita"]
    assert receipt.replaced == ["raise guard"]


def test_a_post_with_no_good_line_loses_nothing():
    game = Game.new("crown")
    game.file("heath", "raise guard")
    assert not game.file("heath", "ennoble Nobody").filed
    assert [filed.text for filed in game.pending] == ["raise guard"]


def test_appended_orders_are_checked_after_those_before_them():
    game = Game.new("crown")
    game.file("heath", "give 12 ducats to Maren")
    assert len(game.file("heath", "recruit 1 regiment", append=True).warnings) == 1
    assert len(game.pending) == 2


@pytest.mark.parametrize(
    ("post", "limit"),
    [("x" * (1024 * 1024 + 1), "1 MB"), ("[quote]" * 51, "50 deep"), ("wait\n" * 1001, "1,000")],
    ids=["size", "quotes", "orders"],
)
def test_a_refusal_names_the_limit(check, post, limit):
    with pytest.raises(Refusal, match=limit):
        check(post)


WORDS = 'give grant move attempt to in with and , ; " 4 -1 ducats Heartland Heath [b] ~~ > \n'


@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=3), max_size=14))
def test_whatever_is_accepted_reads_back_from_its_canonical_text(check, words):
    orders = check(" ".join(["attempt", *words])).orders
    assert check("\n".join(orders)).orders == orders


@pytest.mark.parametrize("prose", ["Grand plans fill the hall.", "Attempts were made."])
def test_a_sentence_that_starts_almost_with_a_verb_is_still_prose(check, prose):
    receipt = check(prose)
    assert (receipt.problems, receipt.ignored) == ([], [(1, prose)])


@pytest.mark.parametrize("heading", ["Quote from: Ochita on May 01, 2026", "Ochita wrote:"])
def test_a_quote_copied_from_the_rendered_page_is_warned_of(check, heading):
    assert [warning.line for warning in check(f"{heading}\nraise guard").warnings] == [1]


@pytest.mark.parametrize("joint", [", then ", " and then ", ". "])
def test_orders_can_be_chained_in_a_sentence(check, joint):
    receipt = check(f"Move the army to Northmarch{joint}attack Northmarch.")
    assert receipt.orders == ["move all troops to Northmarch", "attack Northmarch"]


def test_free_text_is_not_cut_at_then(check):
    assert check('attempt "Feast, then attack"').orders == ['attempt "Feast, then attack"']
