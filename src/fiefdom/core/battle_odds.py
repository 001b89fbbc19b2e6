"""What all battle forecasters share: armies as they are typed, and the summing up."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from msgspec import Meta

from fiefdom.core.calculators import Reckoning
from fiefdom.core.chances import Chance, Mean, Sample
from fiefdom.core.document import Block, Paragraph, Table
from fiefdom.core.foresight import Clash
from fiefdom.core.refusal import Refusal
from fiefdom.core.text import Text, plural, say

MOST_RUNS = 10_000
Runs = Annotated[int, Meta(ge=1, le=MOST_RUNS)]

_COMPANY = re.compile(r"(?:([0-9]{1,9})\s*(?:x\s|[*×]\s*)?)?(.*)", re.DOTALL)


class Prospect(NamedTuple):
    """How a battle is likely to go for one side."""

    win: Chance
    tie: Chance
    loss: Chance
    lost: Mean
    slain: Mean

    @classmethod
    def of(cls, fought: Sample[Clash]) -> Self:
        return cls(
            fought.chance(lambda clash: clash.result == "win"),
            fought.chance(lambda clash: clash.result == "tie"),
            fought.chance(lambda clash: clash.result == "loss"),
            fought.mean(lambda clash: clash.lost),
            fought.mean(lambda clash: clash.slain),
        )


def units_in(army: Sequence[str], most: int) -> Iterator[str]:
    """Each unit's description, from entries such as "3 archers"."""
    read = [match for entry in army if (match := _COMPANY.fullmatch(entry))]
    if not 1 <= sum(int(match[1] or 1) for match in read) <= most:
        raise Refusal(say("Give each army from 1 to {most} units.", most=most))
    for match in read:
        yield from [match[2].strip()] * int(match[1] or 1)


def how_reckoned(runs: int, *, is_exact: bool) -> Text:
    if is_exact:
        return say("Every way that the dice can fall was counted, so the odds are exact.")
    return plural(
        "From {n} run with throwaway dice. Each margin is a 95% confidence interval.",
        "From {n} runs with throwaway dice. Each margin is a 95% confidence interval.",
        runs,
    )


def reckoning(fought: Sample[Clash], assumed: Text, rule: str) -> Reckoning:
    """From the attacker's side."""
    prospect, measure = Prospect.of(fought), fought.runs[0].measure
    results = {
        "win": (say("the attacker wins"), prospect.win),
        "tie": (say("nothing is decided"), prospect.tie),
        "loss": (say("the defender wins"), prospect.loss),
    }
    figures: dict[str, int | Fraction] = {key: c.value for key, (_, c) in results.items()}
    figures |= {"attacker_losses": prospect.lost.value, "defender_losses": prospect.slain.value}
    if not fought.is_exact:
        bounds = {"win_low": prospect.win.low, "win_high": prospect.win.high}
        figures |= {key: Fraction(round(bound * 1000), 1000) for key, bound in bounds.items()}
        figures["runs"] = len(fought.runs)
    losses = [[say("Attacker"), prospect.lost.tell()], [say("Defender"), prospect.slain.tell()]]
    working: list[Block] = [
        Table([say("Result"), say("Chance")], [[name, c.tell()] for name, c in results.values()]),
        Table([say("Side"), say("Expected loss of {measure}", measure=measure)], losses),
        Paragraph(assumed, rule),
        Paragraph(how_reckoned(len(fought.runs), is_exact=fought.is_exact)),
    ]
    return Reckoning(figures, working)
