"""Searches over ranges, and boosters that stop early."""

import numpy as np
import pytest
from helpers import patients
from scipy import stats
from sklearn.svm import SVC

import nnn_cli
from nnn_cli.learners.builtin.stopping import validation_rows
from nnn_cli.learners.spec import Spec
from nnn_cli.learners.tuning.space import Space
from nnn_cli.report.plots.trade_off import front_of


def test_draws_follow_their_ranges():
    spec = Spec.parse("m(a=real(-1, 3), b=log(1e-4, 1), c=integer(2, 4), d=['x', 'y'])")
    assert Spec.parse(str(spec)) == spec
    drawn = Space(spec.arguments, 600).settings(np.random.default_rng(0))
    a, b, c, d = ([setting[name] for setting in drawn] for name in "abcd")
    assert stats.kstest(a, stats.uniform(-1, 4).cdf).pvalue > 0.01
    assert stats.kstest(b, stats.loguniform(1e-4, 1).cdf).pvalue > 0.01
    assert (set(c), set(d)) == ({2, 3, 4}, {"x", "y"})


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("svm(C=log(10, 1))", "reversed"),
        ("svm(C=log(0, 1))", "above 0"),
        ("knn(n_neighbors=integer(1, 2.5))", "whole numbers"),
        ("sklearn.svm.SVC(C=real(1, 2))", "for tuning"),
    ],
)
def test_a_bad_range_is_refused(nnn, csv, spec, cause):
    assert cause in " ".join(nnn("compare", "--dataset", csv, "--model", spec, code=2).err.split())


def test_scipys_distributions_are_searched_and_reused():
    def run():
        model = nnn_cli.tune(SVC(), C=stats.loguniform(0.1, 10), draws=2)
        return nnn_cli.compare(patients(), model, folds=3, runs=1)

    first = run()
    np.random.seed(5)  # noqa: NPY002 (a distribution holds the global generator)
    assert run().fitted == 0
    chosen = [float(choices["C"]) for choices in first.folds.choices]
    assert f"median {np.median(chosen):.4g}, from {min(chosen):.4g}" in first.to_markdown()


def test_validation_rows_respect_groups_and_time():
    y, groups = np.arange(100) % 2, np.arange(100) // 7
    for times in (None, np.arange(100)):
        train, held = validation_rows(y, groups, times, seed=0)
        assert 10 < len(held) < 30
        assert not set(groups[train]) & set(groups[held])
    assert train.max() < held.min()


@pytest.mark.parametrize("library", ["xgboost", "lightgbm", "catboost"])
def test_a_tuned_booster_stops_early_and_learns(library):
    table = patients(150)
    table.loc[0, "diagnosis"] = "unique"
    spec = f"{library}-tuned(draws=2, inner_folds=2, learning_rate=0.3)"
    report = nnn_cli.compare(table, [spec, "majority"], folds=2, runs=1, metric="brier")
    tuned, majority = report.results.brier
    assert tuned < majority
    assert "stopped early" in report.to_markdown()
    assert len(report.folds.choices[0]) >= 2


def test_the_front_holds_the_models_that_no_quicker_one_matches():
    points = {"slow": (9, 0.9), "beaten": (5, 0.7), "quick": (1, 0.7), "tied": (1, 0.6)}
    assert front_of(points, 1) == ["quick", "slow"]
    assert front_of(points, -1) == ["tied"]
