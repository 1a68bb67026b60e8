import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import psutil
import pytest
from helpers import patients
from sklearn.metrics import accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.tree import DecisionTreeClassifier

import nnn_cli

MODELS = """
import os, time
from pathlib import Path
import numpy as np
from threadpoolctl import threadpool_info
from settings import PAUSE

class Majority:
    def fit(self, X, y):
        print("chatter")
        assert isinstance(X, np.ndarray) and np.isfinite(X).all()
        assert all(pool["num_threads"] == 1 for pool in threadpool_info())
        X[:] = np.nan
        self.label = max(sorted(set(y)), key=list(y).count)
    def predict(self, X):
        return [self.label] * len(X)

class Raw:
    nnn_input = "raw"
    def fit(self, X, y):
        assert X.region.dtype == "category"
    def predict(self, X):
        return np.where(X.age > 50, "severe", "healthy")

class Slow(Majority):
    def fit(self, X, y):
        time.sleep(PAUSE * ("SLOWLY" in os.environ))
        super().fit(X, y)

class Raises(Majority):
    def fit(self, X, y):
        if not Path("mended").exists():
            raise RuntimeError("out of order")
        super().fit(X, y)

class Hangs(Majority):
    def fit(self, X, y):
        time.sleep(600)

class Crashes(Majority):
    def __init__(self, times):
        self.times = times
    def fit(self, X, y):
        log = Path(f"crashed{self.times}")
        before = log.read_text() if log.exists() else ""
        if len(before) < self.times:
            log.write_text(before + "x")
            os._exit(9)
        super().fit(X, y)
"""
TWO_FITS = ("--folds", 2, "--runs", 1)


@pytest.fixture(autouse=True)
def models(isolated, write):
    write(m=MODELS, settings="PAUSE = 0.25")


def table(found):
    return {row["model"]: (row["accuracy"], row["rmse"]) for row in found["results"]}


def counts(found):
    return found["fitted"], found["reused"]


def test_only_what_changed_is_fitted(compare):
    assert counts(compare("nb", "m.py:Majority")) == (4, 0)
    assert counts(compare("m.py:Majority", "nb(prior_weight=1)")) == (0, 4)
    assert counts(compare("nb", "nb(prior_weight=2)")) == (2, 2)
    Path("settings.py").write_text("PAUSE = 0.2")
    assert counts(compare("nb", "m.py:Majority")) == (2, 2)
    patients(seed=1).to_csv("patients.csv", index=False)
    assert counts(compare("nb")) == (2, 0)


def test_results_depend_on_neither_jobs_nor_order(compare):
    models, design = ["nnn", "lr", "rf100(n_estimators=5)", "nnn-c"], ("--folds", 3, "--runs", 2)
    serial = compare(*models, more=(*design, "--jobs", 1))
    parallel = compare(*models[::-1], more=(*design, "--jobs", 3, "--results", "other"))
    assert table(serial) == table(parallel)
    assert all(row["accuracy_std"] > 0 for row in serial["results"])


def test_a_fit_fails_alone_and_is_retried_next_time(compare):
    models = ["Raises", "Hangs", "Crashes(times=1)", "Crashes(times=99)", "Raw"]
    options = (*TWO_FITS, "--timeout", 1, "--jobs", 1)
    found = compare(*(f"m.py:{m}" for m in models), more=options, code=1)
    raises, hangs, once, always, raw = found["results"]
    assert "RuntimeError: out of order (m.py, line" in raises["failure"]
    assert "Timed out after 1 s" in hangs["failure"]
    assert "crashed twice" in always["failure"]
    assert Path("crashed99").read_text() == "xxxx"
    assert (once["failure"], once["rmse"], raises["accuracy"]) == (None, None, None)
    guess = np.where(patients().age > 50, "severe", "healthy")
    assert raw["accuracy"] == accuracy_score(patients().diagnosis, guess)
    assert found["pairs"][0]["left_out"] == ["patients.csv"]
    Path("mended").touch()
    assert counts(compare("m.py:Raises", "m.py:Raw")) == (2, 2)


def stored():
    with (
        suppress(sqlite3.Error),
        closing(sqlite3.connect("file:results/store.sqlite?mode=rw", uri=True)) as db,
    ):
        return db.execute("SELECT count(*) FROM fits").fetchone()[0]
    return 0


def wait_until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("waited two minutes in vain")


SLOW_STUDY = "compare --dataset patients.csv --model m.py:Slow --model nb --folds 10 --runs 1"


def launch(*more, **options):
    command = [sys.executable, "-m", "nnn_cli", *SLOW_STUDY.split(), *more]
    environment = os.environ | {"SLOWLY": "1"}
    return subprocess.Popen(command, stdout=-1, stderr=-1, text=True, env=environment, **options)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_study_resumes_to_the_same_table(compare, how):
    process = launch("--jobs", "1", preexec_fn=lambda: signal.signal(2, signal.default_int_handler))
    wait_until(lambda: stored() >= 3)
    workers = psutil.Process(process.pid).children()
    process.send_signal(how)
    _, said = process.communicate(timeout=60)  # the workers hold the pipe until they are gone too
    assert workers
    if how == signal.SIGINT:
        assert (process.returncode, "again to resume" in said, "Traceback" in said) == (130, 1, 0)
    kept, models = stored(), ("m.py:Slow", "nb")
    resumed = compare(*models, more=("--folds", 10, "--runs", 1))
    assert counts(resumed) == (20 - kept, kept)
    assert 3 <= kept < 20
    assert table(resumed) == table(
        compare(*models, more=("--folds", 10, "--runs", 1, "--results", "whole"))
    )


def test_two_commands_share_a_store(compare):
    first, second = launch(), launch()
    assert first.communicate(timeout=300)[0] == second.communicate(timeout=300)[0]
    assert (first.returncode, second.returncode, stored()) == (0, 0, 20)


def test_dask_gives_the_serial_table_though_a_worker_is_killed(compare, nnn):
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    options["env"] = {"SLOWLY": "1"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        process = launch("--scheduler", cluster.scheduler_address)
        wait_until(lambda: stored() >= 1)
        # From here on the workers cannot be reading the user's files.
        held = {name: Path(name).read_bytes() for name in ("m.py", "settings.py", "patients.csv")}
        for name in held:
            Path(name).unlink()
        psutil.Process(cluster.workers[0].pid).kill()
        assert stored() < 20
        clustered, said = process.communicate(timeout=300)
    assert process.returncode == 0, said
    for name, content in held.items():
        Path(name).write_bytes(content)
    serial = nnn(*SLOW_STUDY.split(), "--jobs", "1", "--results", "serial").out
    seconds = re.compile(r" +\d+\.\d\d$", re.MULTILINE)
    assert seconds.sub("", serial) == seconds.sub("", clustered)


@pytest.mark.real_workers
def test_the_python_api_takes_tables_and_estimators_and_prints_nothing(capfd):
    X = patients()
    y = X.pop("diagnosis")
    models = {"tree": DecisionTreeClassifier(max_depth=2), "nb": nnn_cli.NaiveBayesClassifier()}
    first, again = (nnn_cli.compare({"ward": (X, y)}, models, folds=2, runs=2) for _ in range(2))
    assert (first.fitted, again.fitted, again.reused) == (8, 0, 8)
    assert first.results.accuracy.between(0.5, 0.9).all()
    assert first.pairs[["a", "b"]].to_numpy().tolist() == [["tree", "nb"]]
    assert first.summary in " ".join(str(first).split())
    assert capfd.readouterr() == ("", "")


def test_an_instance_follows_the_file_of_a_function_in_it(csv, write, monkeypatch):
    write(lib__far_helper="def f(X):\n    return X\n")
    monkeypatch.syspath_prepend("lib")
    from far_helper import f

    pipeline = make_pipeline(FunctionTransformer(f), DecisionTreeClassifier())
    pipeline.nnn_input = "numbers"

    def fitted():
        return nnn_cli.compare(csv, pipeline, folds=2, runs=1, jobs=1).fitted

    assert (fitted(), fitted()) == (2, 0)
    write(lib__far_helper="def f(X):\n    return -X\n")
    assert fitted() == 2
