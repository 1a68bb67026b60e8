"""Margins, the lead that rows could show, and intervals where there are few units."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.stats.power import TTestPower
from statsmodels.stats.proportion import proportion_confint

import nnn_cli
from nnn_cli import InputError

TWO = {"a": "logistic(C=1)", "b": "sklearn.naive_bayes.GaussianNB"}


def rows(n_rows, gap=2.0, seed=0, **more):
    random = np.random.default_rng(seed)
    y = random.integers(0, 2, n_rows)
    X = random.normal(size=(n_rows, 3)) + np.outer(y, [gap, 0, 0])
    return pd.DataFrame(X, columns=list("uvw")).assign(**more, y=y)


def test_five_large_centres_give_a_narrow_interval():
    table = rows(10_000, centre=np.arange(10_000) % 5)
    report = nnn_cli.compare(table, [TWO["a"], "majority"], group="centre", folds="loo", jobs=1)
    interval = report.to_dict()["intervals"][0]
    assert 0.81 < interval["low"] < interval["value"] < interval["high"] < 0.87
    assert report.tests.finding[0] == "better"


@pytest.mark.parametrize(("options", "n_tested"), [({"holdout": 0.75}, 180), ({}, 120)])
def test_independent_rows_in_time_get_about_the_binomial_interval(options, n_tested):
    widths = []
    for seed in range(3):
        table = rows(240, seed=seed, day=np.arange(240))
        report = nnn_cli.compare(table, [TWO["a"], "majority"], time="day", jobs=1, **options)
        found = report.to_dict()["intervals"][0]
        low, high = proportion_confint(found["value"] * n_tested, n_tested, method="wilson")
        widths.append((found["high"] - found["low"]) / (high - low))
        assert report.tests.finding[0] == "better"
    assert 0.8 < np.mean(widths) < 1.6


def test_one_interval_decides_better_no_worse_and_equivalent():
    def found(margin):
        report = nnn_cli.compare(rows(300), TWO, margin=margin, runs=2, jobs=1)
        return report.tests.iloc[0], report.summary

    test, summary = found(0.001)
    assert test.low < -0.001 and not test.no_worse and test.finding == "undecided"
    effect = TTestPower().solve_power(nobs=10, alpha=0.05, power=0.8) * 10**0.5
    assert test.detectable == pytest.approx(effect * test.standard_error, rel=0.02)
    assert 1 <= test.rows_needed / (300 * (test.detectable / 0.001) ** 2) < 1.1
    assert f"about {test.rows_needed:,} would show one of 0.1 points" in summary
    assert found(-test.low * 1.01)[0].no_worse and not found(-test.low * 0.99)[0].no_worse
    wide, summary = found(0.2)
    assert wide.finding == "equivalent" and "practically equivalent" in summary


@pytest.mark.parametrize("margin", [0.002, 0.008, 0.03])
def test_across_sets_it_is_wilcoxons_test_of_the_shifted_figures(margin):
    a = np.linspace(0.6, 0.9, 14).round(4)
    b = (a + np.random.default_rng(0).normal(0, 0.01, 14)).round(4)
    table = pd.DataFrame({"a": a, "b": b}, [f"set{n}" for n in range(14)])
    (pair,) = nnn_cli.stats(table, metric="accuracy", margin=margin).pairs.itertuples()
    assert pair.no_worse == (stats.wilcoxon(a - b + margin, alternative="greater").pvalue <= 0.025)
    assert pair.sets_needed >= 6 and pair.detectable > 0


@pytest.mark.parametrize(("margin", "outcome"), [(0.2, "holds"), (0.001, "inconclusive")])
def test_the_claim(margin, outcome):
    rows(200).to_csv("t.csv", index=False)
    Path("s.yaml").write_text(f"""
margin: {margin}
experiments: {{e: {{datasets: t.csv, models: {TWO}, runs: 1, folds: 5}}}}
claims: [{{kind: no_worse, text: T, a: a, b: b}}]""")
    assert nnn_cli.reproduce("s.yaml", jobs=1).verdicts.outcome.tolist() == [outcome]


def test_a_constant_does_not_lead_in_auc():
    table = rows(300, gap=0).assign(y=lambda t: t.u > 0)
    Path("m.py").write_text("""
import numpy as np
class Backwards:
    def fit(self, X, y):
        self.classes_ = np.unique(y)
    def predict_proba(self, X):
        return np.column_stack([X[:, 0] > 0, X[:, 0] <= 0]) * 1.0
    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
""")
    report = nnn_cli.compare(table, ["majority", "m.py:Backwards"], metric="auc", runs=1, jobs=1)
    assert report.tests.finding[0] == "undecided"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"margin": -0.1}, "largest loss that would not matter"),
        ({"margin": 2}, "as a fraction"),
        ({"margin": 0.1, "folds": "loo"}, "Use --folds 5"),
        ({"margin": 0.1, "significance": "nemenyi"}, "takes no --margin"),
        ({"margin": 0.1, "models": "nb"}, "two models"),
    ],
)
def test_a_bad_margin_is_refused_before_any_fit(options, cause):
    with pytest.raises(InputError, match=cause):
        nnn_cli.compare(rows(50), **{"models": TWO} | options)
    assert not Path("results").exists()
