"""Installs the last commit from a git URL, with the newest dependencies that pip will take."""

from trials.installs import CHECKS, ROOT, faults_of


def run():
    yield f"{len(CHECKS)} checks of an install from git", faults_of(f"git+{ROOT.as_uri()}")
