"""Runs the benchmarks that are named, or all of them, and prints a Markdown table."""

import os
import platform
import re
from argparse import ArgumentParser
from compileall import compile_dir
from pathlib import Path
from tempfile import TemporaryDirectory

import fiefdom
from benchmarks import commands, hosted, seasons, stewards, strength
from fiefdom.web import configure

BENCHMARKS = {
    "stewards": stewards.beside_diplomacy,
    "strength": strength.against_random_play,
    "waste": strength.wasted_orders,
    "seasons": seasons.whole_seasons,
    "age": hosted.long_campaign,
    "forecast": commands.battle_forecast,
    "check": hosted.checking,
    "jobs": commands.two_jobs,
    "start": commands.starting,
}


def hardware():
    about = Path("/proc/cpuinfo")
    model = about.exists() and re.search(r"model name\s*: (.*)", about.read_text())
    python = f"{platform.python_implementation()} {platform.python_version()}"
    processor = model[1] if model else platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, {python}"


def main():
    parser = ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or BENCHMARKS
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"{unknown[0]} is none of {', '.join(BENCHMARKS)}")
    # Nothing here may touch the games or the settings of whoever runs it.
    for variable in [name for name in os.environ if name.startswith("FIEFDOM_")]:
        del os.environ[variable]
    compile_dir(Path(fiefdom.__file__).parent, quiet=1)  # as pip does when it installs
    print(f"{hardware()}\n\n| Work | Measured | Target | Met |\n|---|---|---|---|")
    with TemporaryDirectory() as home:
        os.environ["FIEFDOM_HOME"] = home
        configure()
        for name in names:
            for work, measured, target, is_met in BENCHMARKS[name]():
                print(
                    f"| {work} | {measured} | {target} | {'yes' if is_met else 'no'} |", flush=True
                )


if __name__ == "__main__":
    main()
