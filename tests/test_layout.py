"""Fixed-width type: the quick ways to wrap and align agree with the general ones."""

from random import Random
from textwrap import wrap

import pytest

from fiefdom.core.document import Table
from fiefdom.core.wording import ENGLISH
from fiefdom.reports.layout import aligned, wrapped

PIECES = ["a", "of", "Horse", "-25%", "well-fed", "--", "x" * 23, "blåbær", "", "\t", "\xa0", "7,"]


@pytest.mark.parametrize("at_hyphens", [True, False])
@pytest.mark.parametrize("indents", [("", ""), ("", "  "), ("   ", "     "), ("  | ", "  | ")])
def test_text_is_wrapped_as_textwrap_wraps_it(indents, at_hyphens):
    chance, (first, rest) = Random(1), indents
    for _ in range(500):
        pieces = PIECES[: chance.randint(1, len(PIECES))]
        text, width = (
            " ".join(chance.choices(pieces, k=chance.randint(0, 12))),
            chance.randint(8, 40),
        )
        expected = wrap(
            text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=at_hyphens
        )
        assert wrapped(text, width, first, rest, at_hyphens=at_hyphens) == expected


@pytest.mark.parametrize(
    ("name", "padded"), [("{0}", "{0}  "), ("東京", "東京 "), ("Åse", "Åse  ")]
)
def test_columns_line_up_whatever_the_letters(name, padded):
    table = Table(["Realm", "", "RP"], [[name, "", 1200]])
    assert aligned(table, ENGLISH, 80) == ["Realm       RP", "-----    -----", f"{padded}    1,200"]


def test_the_widest_column_is_folded_to_fit():
    table = Table(["N", "Working"], [[1, "four hills and five woods"]])
    assert aligned(table, ENGLISH, 17) == [
        "N  Working",
        "-  --------------",
        "1  four hills and",
        "   five woods",
    ]
