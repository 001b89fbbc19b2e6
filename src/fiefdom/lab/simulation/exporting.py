"""A simulation's figures as CSV. Every file is written, so that none is left from another run."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from fiefdom.exchange.sheets import delimited
from fiefdom.exchange.sheets.grid import Page
from fiefdom.lab.simulation.results import Estimate, Results

Cell = str | int | Fraction


def csv_files(results: Results) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content."""
    arms = {"house": results.house, "against": results.against, "difference": results.difference}
    found = {arm: findings for arm, findings in arms.items() if findings}
    groups = [(arm, group) for arm, findings in found.items() for group in findings.groups]
    units = [(arm, unit) for arm, findings in found.items() for unit in findings.units]
    yield _file(
        "groups",
        ["under", "trait", "value", "seats", *_headings("growth", "survival", "wins")],
        (
            [arm, g.trait, g.value, g.seats, *_cells(g.growth, g.survival, g.wins)]
            for arm, g in groups
        ),
    )
    yield _file(
        "scores",
        ["under", "trait", "value", "turns", *_headings("score")],
        (
            [arm, group.trait, group.value, turns, *_cells(score)]
            for arm, group in groups
            for turns, score in zip(results.checkpoints, group.scores, strict=True)
        ),
    )
    yield _file(
        "units",
        ["under", "kind", "price", "battles", *_headings("wins")],
        ([arm, unit.kind, unit.price, unit.battles, *_cells(unit.wins)] for arm, unit in units),
    )
    yield _file(
        "failures",
        ["under", "seed", "turn", "error"],
        ([each.under, each.seed, each.turn or "", each.error] for each in results.failures),
    )


def _headings(*figures: str) -> list[str]:
    return [figure + end for figure in figures for end in ("", "_low", "_high")]


def _cells(*estimates: Estimate) -> list[Cell]:
    figures = (figure for each in estimates for figure in (each.mean, each.low, each.high))
    return ["" if figure is None else Fraction(figure) for figure in figures]


def _file(name: str, headings: list[str], rows: Iterable[list[Cell]]) -> tuple[str, bytes]:
    return f"{name}.csv", delimited.write(Page(name, headings, list(rows), {}), ".")
