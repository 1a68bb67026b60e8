"""On Dask, when something dies or leaks."""

import subprocess
import sys
import time
from pathlib import Path

import dask
import psutil
import pytest
from distributed import LocalCluster
from helpers import patients

import nnn_cli

MODELS = """
import os, time
from pathlib import Path
import numpy as np

class Guess:
    def __init__(self, folder):
        self.folder = folder
    def fit(self, X, y):
        Path(self.folder, f"{os.getpid()}.pid").touch()
        self.label = y[0]
    def predict(self, X):
        return [self.label] * len(X)

class Endless(Guess):
    def fit(self, X, y):
        super().fit(X, y)
        time.sleep(600)

LEAKED = []

class Leaks(Guess):
    def fit(self, X, y):
        super().fit(X, y)
        LEAKED.append(np.ones(20_000_000))
"""


@pytest.fixture
def cluster(csv):
    Path("m.py").write_text(MODELS)
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    # Closing a cluster whose scheduler is gone waits for this long.
    patience = dask.config.set({"distributed.comm.timeouts.connect": "2s"})
    with patience, LocalCluster(n_workers=1, threads_per_worker=1, **options) as running:
        yield running


def pids():
    return [int(path.stem) for path in Path().glob("*.pid")]


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("It never happened.")


def endless(cluster):
    command = [sys.executable, "-m", "nnn_cli", "compare", "--dataset", "patients.csv"]
    command += ["--model", f"m.py:Endless(folder={str(Path.cwd())!r})"]
    process = subprocess.Popen(
        [*command, "--scheduler", cluster.scheduler_address], stderr=-1, text=True
    )
    wait_until(pids)
    return process


def test_a_killed_command_takes_its_fits_with_it_and_a_dead_scheduler_is_named(cluster):
    with endless(cluster) as process:
        process.kill()
    (fitting,) = pids()
    wait_until(
        lambda: (
            not psutil.pid_exists(fitting)
            and not cluster.scheduler.worker_plugins.keys() - {"shuffle"}
        )
    )
    Path(f"{fitting}.pid").unlink()

    with endless(cluster) as process:
        cluster.sync(cluster.scheduler.close)
        said = process.communicate(timeout=120)[1]
    assert (process.returncode, "Lost the Dask scheduler" in said) == (2, True)
    assert "failed" not in said and "Traceback" not in said


def test_groups_and_tuning_give_the_local_result_and_a_leaking_process_is_replaced(cluster):
    table = patients().assign(ward=lambda rows: rows.index // 6)
    data = {"d": (table.drop(columns="diagnosis"), table.diagnosis)}
    models = ["tune('sklearn.svm.SVC', C=[0.1, 10])", f"m.py:Leaks(folder={str(Path.cwd())!r})"]
    options = {"group": "ward", "folds": 4, "runs": 1}
    there = nnn_cli.compare(data, models, scheduler=cluster.scheduler_address, **options)
    assert len(pids()) == 2
    here = nnn_cli.compare(data, models[0], results="here", jobs=1, **options)
    assert there.predictions[:120].equals(here.predictions)
