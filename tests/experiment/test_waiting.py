"""Compiling before the fits, and telling how long they will take."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import patients

from nnn_cli.experiment.job import Description, Job
from nnn_cli.experiment.time_left import TimeLeft
from nnn_cli.experiment.workers.pool import _Waiting
from nnn_cli.experiment.workers.worker import Worker
from nnn_cli.learners.contract import Learner


def test_the_time_left_waits_for_each_model_and_leaves_out_the_compiling():
    fits = [("quick", 0.1), ("quick", 0.1), ("slow", 2.0), *[("quick", 0.1), ("slow", 2.0)] * 20]
    now, n_workers = 0.0, 2
    time_left, told = TimeLeft([cell for cell, _ in fits], clock=lambda: now), []
    for place, (cell, seconds) in enumerate(fits):
        now += seconds / n_workers + 45 * (place == 2)
        told.append(time_left.after_fit(cell, seconds))
    assert told[:4] == [None] * 4
    for place, found in enumerate(told[4:], 4):
        assert found == pytest.approx(sum(s for _, s in fits[place + 1 :]) / n_workers, abs=1e-9)


def test_each_set_of_kernels_is_one_task_and_other_models_do_not_wait_for_it():
    def job(*kernels):
        return Job("data", Learner("m"), Description(fingerprint="", kernels=kernels), None, 0)

    waiting = _Waiting({"a": job("new", "other"), "b": job("new"), "plain": job()})
    assert [waiting.next_to_compile()[0] for _ in range(2)] == ["new", "other"]
    assert waiting.next_to_compile() is None
    (worker := Worker()).process_key = ""
    assert waiting.next_for(worker, None)[0] == "plain"
    waiting.uncompiled.remove("new")
    assert [waiting.next_for(worker, None)[0] for _ in range(2)] == ["b", "a"]


def test_two_processes_compile_a_kernel_once_between_them():
    script = (
        "import numpy; from nnn_cli.models.kernels.elementary import take_logs as k;"
        "print(flush=True); input(); k(numpy.ones(1)); print(sum(k.stats.cache_misses.values()))"
    )
    environment = os.environ | {"NUMBA_CACHE_DIR": str(Path.cwd())}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": environment}
    both = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(2)]
    for process in both:
        process.stdout.readline()
    for process in both:
        print(file=process.stdin, flush=True)
    assert sorted(int(process.communicate()[0]) for process in both) == [0, 1]


def test_a_fit_of_the_stack_compiles_nothing_that_its_warm_up_did_not():
    from nnn_cli import NNNStackClassifier
    from nnn_cli.models.kernels import boosting, combiner, forest, nnnc, perceptron, trees, vectors

    modules = (boosting, combiner, forest, nnnc, perceptron, trees, vectors)
    kernels = [one for module in modules for one in vars(module).values() if hasattr(one, "stats")]
    stack, X = NNNStackClassifier(n_jobs=1, random_state=0), patients(60)
    stack.nnn_warm_up()
    before = [len(kernel.signatures) for kernel in kernels]
    stack.fit(X, X.pop("diagnosis")).predict(X)
    assert [len(kernel.signatures) for kernel in kernels] == before
