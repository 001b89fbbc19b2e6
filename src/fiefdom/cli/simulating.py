"""Many games played by stewards, to see what the rules favour."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from fiefdom.campaigns.writing import write_files
from fiefdom.cli.playing import Temperament
from fiefdom.cli.shell import (
    AsJson,
    House,
    RulesName,
    command,
    house_given,
    print_document,
    print_json,
    read_file,
)
from fiefdom.core.limits import NUMBER
from fiefdom.core.text import Words, say
from fiefdom.core.wording import ENGLISH

if TYPE_CHECKING:
    from fiefdom.lab.simulation.plan import Plan
    from fiefdom.lab.simulation.results import Results
    from fiefdom.lab.simulation.summing import Summary

R = TypeVar("R")

_FOLDER = Path("fiefdom-simulation")


@command()
def simulate(
    rules: RulesName,
    games: Annotated[int, typer.Option(metavar="N", min=1, max=NUMBER.most, help="How many.")] = 20,
    turns: Annotated[
        int, typer.Option(metavar="N", min=1, max=NUMBER.most, help="In each game.")
    ] = 12,
    battles: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=NUMBER.most,
            help="Attacks by each kind of unit.  [default: games]",
        ),
    ] = None,
    seed: Annotated[str, typer.Option(metavar="WORD", help="Game N has the seed SEED-N.")] = "1",
    seats: Annotated[int | None, typer.Option(metavar="N", help="Players in each game.")] = None,
    size: Annotated[int | None, typer.Option(metavar="N", help="Provinces in each game.")] = None,
    setup: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A set-up file, as for `new`.")
    ] = None,
    house: House = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Other house rules, to compare on the same seeds."),
    ] = None,
    temperament: Temperament = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Processes.  [default: one for each core]"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster, in place of --jobs.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(
            "-o", "--out", metavar="DIR", help=f"For the report and CSV.  [default: {_FOLDER}]"
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let stewards play many games, and show what the rules favour."""
    from fiefdom.core import codec
    from fiefdom.lab.simulation.plan import Plan
    from fiefdom.lab.simulation.summing import Summary
    from fiefdom.lab.simulation.telling import as_document, left_out

    houses = (house_given(house), house_given(against)) if against else (house_given(house),)
    given = read_file(setup) if setup else None
    plan = Plan(rules, games, turns, seed, seats, size, given, houses, temperament)
    summary = Summary(plan)
    if folder := out if as_json else out or _FOLDER:
        folder.mkdir(parents=True, exist_ok=True)
    seconds = _fill(summary, games if battles is None else battles, jobs, scheduler)
    results = summary.results()

    names: list[Words] = [str(p) if p else say("the standard rules") for p in (house, against)]
    files = [str(file) for file in _write(folder, plan, results, names)] if folder else []
    if as_json:
        found = codec.plain(results)
        print_json({"orders": summary.orders, "seconds": seconds, "results": found, "files": files})
    else:
        print_document(as_document(plan, results, names, in_full=False))
        print("\n" + ENGLISH(say("The report, with charts, is {file}.", file=files[0])))
    if results.failures:
        print(f"fiefdom: {ENGLISH(left_out(results))}", file=sys.stderr)
        raise typer.Exit(1)


def _fill(summary: "Summary", battles: int, jobs: int | None, scheduler: str | None) -> float:
    """Has the games played and the battles fought. Gives the seconds that the games took."""
    from fiefdom.cli.cluster import cluster
    from fiefdom.lab.simulation.playing import play
    from fiefdom.lab.simulation.tourney import fight_round
    from fiefdom.lab.simulation.workers import processes

    plan = summary.plan
    games, rounds = plan.games, battles if plan.rules.study.armoury else 0
    jobs = min(jobs or os.cpu_count() or 1, max(games, rounds))
    with cluster(scheduler) if scheduler else processes(jobs) as workers:
        begun = perf_counter()
        for played in _tracked(workers.each(partial(play, plan), games), games, "Games"):
            summary.add_game(played)
        seconds = perf_counter() - begun
        for fought in _tracked(workers.each(partial(fight_round, plan), rounds), rounds, "Battles"):
            summary.add_round(fought)
    return seconds


def _tracked(results: Iterable[R], total: int, what: str) -> Iterator[R]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    if not (total and sys.stderr.isatty()):
        yield from results
        return
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    # No thread refreshes it, since workers may be forked while it shows.
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True
    ) as bar:
        yield from bar.track(results, total, description=what)


def _write(folder: Path, plan: "Plan", results: "Results", names: list[Words]) -> list[Path]:
    from fiefdom.lab.simulation.exporting import csv_files
    from fiefdom.lab.simulation.telling import as_document
    from fiefdom.reports import render

    page = render(as_document(plan, results, names), "html").encode(errors="replace")
    files = {folder / name: data for name, data in (("report.html", page), *csv_files(results))}
    write_files(files)
    return list(files)
