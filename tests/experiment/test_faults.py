"""Models that misbehave, and commands that are killed."""

import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
import yaml
from helpers import patients

MODELS = """
import os, signal, subprocess, sys, time
from pathlib import Path
import numpy as np

class Mild:
    label = "mild"
    def fit(self, X, y):
        pass
    def predict(self, X):
        return [self.label] * len(X)

class Forks(Mild):
    label = "severe"
    def fit(self, X, y):
        if (child := os.fork()) == 0:
            sys.exit(3)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 3

class Meddles(Mild):
    def fit(self, X, y):
        Mild.label = "healthy"

class SlowToBuild(Mild):
    def __init__(self):
        time.sleep(600)

class CrashesWithAChild(Mild):
    def fit(self, X, y):
        if os.fork() == 0:
            Path(f"child{os.getpid()}").touch()
            time.sleep(600)
        time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGSEGV)

class Busy(Mild):
    def fit(self, X, y):
        child = subprocess.Popen(["sleep", "600"], start_new_session=True)
        Path(f"child{child.pid}").touch()
        sum(range(10**12))  # never lets another thread run

class Hangs(Mild):
    def fit(self, X, y):
        with open("tries", "a") as log:
            log.write("x")
        time.sleep(600)
"""


def wait_until(condition):
    for _ in range(2400):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("waited two minutes in vain")


def lives(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def children():
    return [int(path.name.removeprefix("child")) for path in Path().glob("child*")]


@pytest.mark.real_workers
def test_no_model_affects_anothers_result(compare, write):
    write(m=MODELS)
    found = compare("m.py:Forks", "m.py:Meddles", "m.py:Mild", more=("--runs", 1, "--jobs", 1))
    expected = [(patients().diagnosis == label).mean() for label in ("severe", "healthy", "mild")]
    assert [row["accuracy"] for row in found["results"]] == pytest.approx(expected)


@pytest.mark.real_workers
def test_a_slow_constructor_times_out_and_a_crash_is_named(compare, write):
    write(m=MODELS)
    options = ("--holdout", 0.3, "--runs", 1, "--timeout", 2)
    slow, crashed = compare("m.py:SlowToBuild", "m.py:CrashesWithAChild", more=options, code=1)[
        "results"
    ]
    assert "Timed out after 2 s" in slow["failure"]
    assert "crashed twice (signal SIGSEGV)" in crashed["failure"]
    assert children()
    wait_until(lambda: not any(map(lives, children())))


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGHUP])
def test_nothing_outlives_the_command(csv, write, how):
    write(m=MODELS)
    command = f"-m nnn_cli compare --dataset {csv} --model m.py:Busy --jobs 1"
    process = subprocess.Popen(
        [sys.executable, *command.split()],
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    wait_until(children)
    family = [member.pid for member in psutil.Process(process.pid).children(recursive=True)]
    assert set(children()) < set(family)
    process.send_signal(how)
    process.wait()
    wait_until(lambda: not any(map(lives, family)))


def test_a_repeated_signal_does_not_interrupt_the_stopping(csv, write):
    write(m=MODELS)
    command = f"-m nnn_cli compare --dataset {csv} --model m.py:Busy --jobs 1"
    process = subprocess.Popen([sys.executable, *command.split()], stderr=subprocess.PIPE)
    try:
        wait_until(children)
        while lives(children()[0]) and process.poll() is None:
            process.terminate()
        said = process.communicate(timeout=30)[1].decode()
    finally:
        process.kill()
    assert "Stopped." in said and "Traceback" not in said


def test_a_studys_time_limit_is_paid_once_a_data_set(nnn, csv, write):
    write(m=MODELS)
    experiment = {"datasets": csv, "models": "m.py:Hangs", "time_limit": 0.5}
    Path("s.yaml").write_text(yaml.safe_dump({"experiments": {"e": experiment}}))
    assert "passed the limit" in nnn("reproduce", "s.yaml", "--jobs", 1).out
    assert Path("tries").read_text() == "x"


def test_a_time_limit_is_not_charged_to_another_experiment(nnn, csv, write):
    write(
        m="import time\nfrom sklearn.dummy import DummyClassifier\n"
        "class Slow(DummyClassifier):\n"
        "    def fit(self, X, y):\n"
        "        time.sleep(0.6)\n"
        "        return super().fit(X, y)\n"
    )
    shared = {"datasets": csv, "models": "m.py:Slow", "runs": 1, "folds": 2}
    experiments = {
        "hasty": shared | {"time_limit": 0.2, "folds": 3},
        "patient": shared,
        "again": shared | {"time_limit": 0.2},
    }
    Path("s.yaml").write_text(yaml.safe_dump({"experiments": experiments}, sort_keys=False))
    found = nnn("reproduce", "s.yaml", "--jobs", 1, "--format", "json").json["results"]
    assert [bool(row["failure"]) for row in found[:2]] == [True, False]


def test_a_script_needs_no_main_guard(csv):
    Path("queue.py").write_text("raise SystemExit('this file must not hide the library')")
    Path("code").mkdir()
    Path("code/script.py").write_text(
        f"import nnn_cli\nprint(nnn_cli.compare({csv!r}, 'majority', runs=1, jobs=1).fitted)"
    )
    done = subprocess.run([sys.executable, "code/script.py"], capture_output=True, text=True)
    assert done.stdout == "5\n", done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("how", ["table", "json"])
def test_a_full_disk_behind_stdout(how):
    with Path("/dev/full").open("w") as full:
        command = [
            sys.executable,
            "-m",
            "nnn_cli",
            "datasets",
            "--suite",
            "table1",
            "--format",
            how,
        ]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "No space left" in done.stderr


def test_a_study_of_too_many_fits_is_refused(nnn, csv):
    values = ",".join(map(str, range(1, 101)))
    grid = [word for name in ("m", "alpha", "max_iter") for word in ("--grid", f"{name}={values}")]
    assert "the limit is 200,000" in nnn("sweep", "--dataset", csv, *grid, code=2).err
    assert "250,000 fits" in nnn("sweep", "--dataset", csv, *grid[:4], code=2).err


def test_a_dask_worker_without_nnn_is_named(nnn, csv):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        with Client(cluster, set_as_default=False) as client:
            client.run(exec, "import sys; sys.modules['nnn_cli'] = None")
        command = ("compare", "--dataset", csv, "--model", "majority")
        said = nnn(*command, "--scheduler", cluster.scheduler_address, code=2).err
    assert "cannot import nnn" in said
