"""Whoever does the work, a simulation gives the same bytes."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import LocalCluster

from fiefdom import Refusal
from fiefdom.lab.simulation.workers import Workers, processes
from tests.shell import refusal, run

COMMAND = "simulate eden --games 3 --turns 2 --seats 2 --battles 2 --against guarded"

SPAWNING = """
import multiprocessing
from fiefdom.cli import main
multiprocessing.set_start_method("spawn")
main()
"""


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    run([*COMMAND.split(), "--jobs", 1, "--out", folder])
    assert len(files(folder)) == 5
    return files(folder)


@pytest.fixture
def cluster():
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    # The scheduler serves HTTP even with no dashboard.
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, processes=False, scheduler_kwargs=http, **loopback) as started:
        yield started


def test_processes_started_as_on_macos_and_windows(alone, tmp_path):
    line = [sys.executable, "-c", SPAWNING, *COMMAND.split(), "--jobs", "2", "--out", tmp_path]
    done = subprocess.run(line, capture_output=True, check=True)
    assert files(tmp_path) == alone
    assert done.stderr == b"", "a progress bar is only for a terminal"


def test_a_dask_cluster(alone, cluster, tmp_path):
    cluster.scale(2)
    run([*COMMAND.split(), "--scheduler", cluster.scheduler_address, "--out", tmp_path])
    assert files(tmp_path) == alone
    assert cluster.scheduler.n_tasks == 3 + 2


def test_a_cluster_with_no_workers_is_refused(cluster, monkeypatch, tmp_path):
    monkeypatch.setattr("fiefdom.cli.cluster._PATIENCE", 1)
    asked = ["simulate", "crown", "--scheduler", cluster.scheduler_address, "--out", tmp_path]
    assert "has no workers" in refusal(asked)


def test_workers_without_this_fiefdom_are_refused(cluster, monkeypatch, tmp_path):
    cluster.scale(1)
    monkeypatch.setattr("distributed.Client.run", lambda *_, **__: {"worker": "0.0.1"})
    asked = ["simulate", "crown", "--scheduler", cluster.scheduler_address, "--out", tmp_path]
    assert "on every Dask worker" in refusal(asked)


def test_a_silent_address_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr("fiefdom.cli.cluster._PATIENCE", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        told = refusal(["simulate", "crown", "--scheduler", address, "--out", tmp_path])
    assert f"No Dask scheduler answers at {address}" in told


def test_without_dask_the_message_names_the_extra(cluster, monkeypatch, tmp_path):
    asked = ["simulate", "crown", "--scheduler", cluster.scheduler_address, "--out", tmp_path]
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "distributed", None)
        assert "fiefdom[cluster]" in refusal(asked)


def test_a_workers_refusal_reaches_the_user(tmp_path):
    assert "a map of at least" in refusal(
        ["simulate", "eden", "--seats", 9, "--size", 9, "--jobs", 2, "--out", tmp_path]
    )


def test_a_worker_that_dies_is_not_waited_for():
    with pytest.raises(Refusal, match="was killed"), processes(2) as workers:
        list(workers.each(os._exit, 1))


def test_work_is_handed_out_only_as_results_are_taken():
    begun = []
    with ThreadPoolExecutor(2) as threads:
        results = Workers(threads, 2).each(lambda number: begun.append(number) or number, 10**9)
        assert [next(results) for _ in range(30)] == list(range(1, 31))
    assert len(begun) < 60
