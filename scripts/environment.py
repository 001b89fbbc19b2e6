"""Runs a module in the project's virtual environment, first making or updating it if need be.

Usage: python scripts/environment.py TARGET MODULE [ARGS...], where TARGET is "." or ".[dev]".
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(target):
    sources = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"".join([*sources, bytes(ROOT), target.encode()])).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print("Installing Fiefdom into .venv (once) ...", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, clear=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Standard output belongs to the command that follows, which may be printing JSON.
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", target], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed; pip says why above.")
    stamp.touch()


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before anything is installed)
        sys.exit("Fiefdom needs Python 3.11 or newer.")
    install(sys.argv[1])
    command = [PYTHON, "-m", *sys.argv[2:]]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that a signal to this process stops the server
    sys.exit(subprocess.call(command))
