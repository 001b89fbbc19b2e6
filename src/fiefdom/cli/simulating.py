"""Many games played by stewards, to see what the rules favour."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated, TypeVar

import typer

from fiefdom.cli.shell import AsJson, House, command, house_given, print_json, read_file
from fiefdom.core.limits import NUMBER

R = TypeVar("R")


@command()
def simulate(
    rules: Annotated[str, typer.Argument(metavar="RULES", show_default=False)],
    games: Annotated[int, typer.Option(min=0, max=NUMBER.most)] = 20,
    turns: Annotated[int, typer.Option(min=1, max=NUMBER.most, help="In each game.")] = 12,
    battles: Annotated[
        int | None,
        typer.Option(min=0, help="Rounds in which to try each kind of unit. [default: --games]"),
    ] = None,
    seed: Annotated[str, typer.Option(help="Game N has the seed SEED-N.")] = "1",
    seats: Annotated[int | None, typer.Option(help="Players in each game.")] = None,
    size: Annotated[int | None, typer.Option(help="Provinces in each game.")] = None,
    setup: Annotated[Path | None, typer.Option(help="A set-up file, as for `new`.")] = None,
    house: House = None,
    against: Annotated[
        Path | None, typer.Option(help="Other house rules, to compare on the same seeds.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Processes. [default: one for each core]")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask cluster, in place of --jobs.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="For the report and CSV. [default: fiefdom-simulation]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Let stewards play many games, and show what the rules favour."""
    from fiefdom.cli.cluster import cluster
    from fiefdom.core import codec
    from fiefdom.lab.simulation.plan import Plan
    from fiefdom.lab.simulation.playing import play
    from fiefdom.lab.simulation.summing import Summary
    from fiefdom.lab.simulation.tourney import fight_round
    from fiefdom.lab.simulation.workers import processes

    houses = (house_given(house), house_given(against)) if against else (house_given(house),)
    plan = Plan(rules, games, turns, seed, seats, size, setup and read_file(setup), houses)
    summary = Summary(plan)
    rounds = 0 if not plan.rules.study.armoury else games if battles is None else battles
    jobs = min(jobs or os.cpu_count() or 1, max(1, games, rounds))
    with processes(jobs) if scheduler is None else cluster(scheduler) as workers:
        begun = perf_counter()
        for played in _tracked(workers.each(partial(play, plan), games), games, "Games"):
            summary.add_game(played)
        seconds = perf_counter() - begun
        for fought in _tracked(workers.each(partial(fight_round, plan), rounds), rounds, "Battles"):
            summary.add_round(fought)
    results = summary.results()
    print_json({"orders": summary.orders, "seconds": seconds, "results": codec.plain(results)})
    if results.failures:
        raise typer.Exit(1)


def _tracked(results: Iterable[R], total: int, what: str) -> Iterator[R]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # With no thread to refresh it, as the workers may be forked while it shows.
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        disable=not sys.stderr.isatty(),
    ) as progress:
        yield from progress.track(results, total, description=what)
