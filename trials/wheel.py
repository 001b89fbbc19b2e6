"""Builds the wheel, and installs it with the pinned versions of its dependencies."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from trials.installs import CHECKS, PIP, ROOT, faults_of


def run():
    with TemporaryDirectory() as folder:
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (wheel,) = Path(folder).glob("*.whl")
        faults = faults_of("--constraint", ROOT / "constraints.txt", wheel)
        yield f"{len(CHECKS)} checks of {wheel.name}, {wheel.stat().st_size:,} bytes", faults
