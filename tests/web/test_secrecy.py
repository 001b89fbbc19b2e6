"""A short sample of the trial `secrecy`."""

import pytest

from trials.secrecy import hoards
from trials.secrecy.planting import examine
from trials.secrecy.plots import PLOTS
from trials.secrecy.searching import occurrences


@pytest.mark.parametrize("plot", PLOTS, ids=lambda plot: plot.rules)
def test_a_rival_finds_nothing_that_was_planted_and_an_insider_finds_it_all(plot):
    """C-R-30, B-R-100, E-R-59."""
    found = examine(plot, is_thorough=False)
    assert found.faults == []
    assert min(found.planted, found.searched) >= 20


@pytest.mark.parametrize(("name", "steps"), [("crown", 2), ("borgherre", 6), ("eden", 1)])
def test_others_cannot_tell_a_rich_seat_from_a_richer(name, steps):
    compared, faults = hoards.compare(name, 1, steps)
    assert faults == []
    assert compared > steps


@pytest.mark.parametrize(
    "spelt", ["7919", "7,919", "7 919", "7\N{NO-BREAK SPACE}919", "7&nbsp;919", r"7\u00a0919"]
)
def test_the_search_finds_a_sum_in_any_spelling_but_not_within_a_longer_one(spelt):
    documents = {"other": f"<td>1{spelt}</td><td>{spelt}1</td>", "page": f"<td>{spelt} GB</td>"}
    assert occurrences({"7919"}, documents)["7919"].startswith("page")
    assert occurrences({"7919"}, {"other": documents["other"]}) == {}
