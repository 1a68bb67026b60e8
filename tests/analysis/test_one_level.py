"""A finding is a Holm-adjusted p of at most 0.05, and everything that is shown agrees with it."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from helpers import TESTS, fitted
from hypothesis import given
from hypothesis import strategies as st
from made_up import fit, results_of
from scipy.signal import lfilter
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve
from sklearn.naive_bayes import GaussianNB

import nnn_cli
from nnn_cli.analysis.inference import within
from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.measures.registry import built_in_measure
from nnn_cli.report.build import build
from nnn_cli.report.document import Mark

MEASURES = ["accuracy", "error", "f1", "mcc", "auc", "log_loss", "calibration_intercept"]


def with_designs(results, **fields):
    for series in results.plan.series:
        series.designs["d"] = series.designs["d"].model_copy(update=fields)
    return results


@given(
    seed=st.integers(0, 10_000),
    metric=st.sampled_from(MEASURES),
    shape=st.sampled_from([(1, 1), (3, 1), (1, 5), (3, 5), (5, 2), (1, 10), (1, 60)]),
    rows=st.sampled_from(["independent", "grouped", "in time"]),
)
def test_p_interval_mark_and_verdict_never_disagree(seed, metric, shape, rows):
    random, (n_runs, n_folds) = np.random.default_rng(seed), shape
    truth, places = (random.random(180) < 0.4).astype(int), np.arange(180)
    units = [random.permutation(60) if n_folds > 1 else np.arange(60) for _ in range(n_runs)]
    splits = [
        [np.flatnonzero(run[places // 3] % n_folds == k) for k in range(n_folds)] for run in units
    ]

    def model(gap):
        def fold(test):
            p = 1 / (1 + np.exp(-gap * (2 * truth[test] - 1) + random.normal(size=len(test))))
            more = {"grouped": {"groups": test // 3}, "in time": {"times": test}}.get(rows, {})
            n_train = len(test) * max(n_folds - 1, 1)
            shares = np.c_[1 - p, p]
            return fit(
                p > 0.5,
                truth[test],
                test,
                classes="ny",
                n_train=n_train,
                probabilities=shares,
                **more,
            )

        return {"d": [[fold(test) for test in run] for run in splits]}

    runs = {name: model(random.uniform(0, 1.2)) for name in "abcd"}
    parts = {"claims": [{"kind": "differences"}], "tables": [{"kind": "scores"}, {"kind": "tests"}]}
    results = results_of(runs, metric=metric, baseline="d", **parts)
    document = build(with_designs(results, in_time=rows == "in time"))
    scores, tests = document.tables[:2]
    each = zip(
        document.records["tests"], scores.rows[0][1:], tests.rows, document.verdicts, strict=False
    )
    assert len(document.records["tests"]) == 3
    for record, cell, row, verdict in each:
        is_found = record["p_holm"] is not None and record["p_holm"] <= 0.05
        leaves_out_zero = record["low"] is not None and record["low"] * record["high"] > 0
        assert (record["p_holm"] is None) == (record["low"] is None) == bool(record["doubt"])
        assert is_found == leaves_out_zero == (record["finding"] != "undecided") == row[-1].best
        assert is_found == (verdict.outcome == "holds")
        assert (Mark.BETTER in cell.marks) == (record["finding"] == "better")
        assert (Mark.WORSE in cell.marks) == (record["finding"] == "worse")


@pytest.mark.parametrize("autocorrelation", [0, 0.9, 0.97])
def test_a_hold_out_in_time_seldom_finds_a_difference_in_noise(autocorrelation):
    n_found, later = 0, np.arange(700, 1000)
    for seed in range(60):
        noise = np.random.default_rng(seed).normal(size=(1200, 4))
        table = lfilter([1], [1, -autocorrelation], noise, axis=0)[200:]
        X, y = table[:, :3], (table[:, 3] > 0).astype(int)
        answers = {
            "a": GaussianNB().fit(X[:700], y[:700]).predict(X[later]),
            "b": np.full(300, np.bincount(y[:700]).argmax()),
        }
        runs = {k: {"d": [[fit(v, y[later], later, times=later)]]} for k, v in answers.items()}
        (test,) = within.tests_on(with_designs(results_of(runs), in_time=True), ["e/a", "e/b"], "d")
        n_found += test.decision.finding.differs
    assert n_found <= 6  # row by row, it would be 1, 28 and 40


def test_one_tested_time_gets_no_test_and_the_cure():
    table = pd.DataFrame(
        {"year": np.repeat([2001, 2002, 2003], 40), "x": range(120), "y": [0, 1] * 60}
    )
    report = nnn_cli.compare(table, ["majority", GaussianNB()], time="year", holdout=0.3, jobs=1)
    assert report.tests.p.isna().all() and "finer --time" in report.verdicts.evidence[0]


def ranked(truth, p):
    return Predictions(np.array(truth), np.array(truth), np.c_[1 - np.array(p), p], "ny", 1)


@given(st.integers(0, 1000), st.sampled_from([0.5, 0.83, 0.9]))
def test_tied_scores_earn_what_a_straight_line_gives(seed, least):
    random = np.random.default_rng(seed)
    truth, p = np.arange(38) % 2, random.integers(0, 1 + seed % 4, 38) / 4
    false_rates, true_rates, _ = roc_curve(truth, p)
    at_specificity = built_in_measure(f"sensitivity_at(specificity={least})").value(
        ranked(truth, p)
    )
    at_sensitivity = built_in_measure(f"specificity_at(sensitivity={least})").value(
        ranked(truth, p)
    )
    assert at_specificity == pytest.approx(np.interp(1 - least, false_rates, true_rates))
    assert at_sensitivity == pytest.approx(1 - np.interp(least, true_rates, false_rates))


def test_certain_rows_are_left_out_of_the_calibration_slope_and_counted():
    report = nnn_cli.compare(
        TESTS / "inputs" / "certain.csv",
        "rf100",
        folds=3,
        runs=1,
        metric="calibration_slope",
        jobs=1,
    )
    rows = report.predictions
    risks, positive = rows.iloc[:, -1], rows.columns[-1].removeprefix("p_")
    uncertain = risks.between(0, 1, inclusive="neither")
    log_odds = sm.add_constant(logit(risks[uncertain]).to_numpy())
    slope = sm.Logit(rows.truth[uncertain] == positive, log_odds).fit(disp=0).params.iloc[1]
    assert report.results.calibration_slope[0] == pytest.approx(slope, abs=1e-5)
    assert report.results.certain_rows[0] == (~uncertain).sum() > 0
    assert f"{(~uncertain).sum()} of 200" in report.to_markdown()


def test_a_column_that_is_constant_within_a_group_has_its_importance():
    random, patient = np.random.default_rng(0), np.arange(120) // 4
    marker = random.normal(size=30)[patient]
    table = pd.DataFrame({"patient": patient, "marker": marker, "noise": random.normal(size=120)})
    report = nnn_cli.compare(
        table.assign(y=marker > 0),
        LogisticRegression(),
        group="patient",
        folds="loo",
        explain=True,
        jobs=1,
    )
    marker, noise = (one["mean"] for one in report.to_dict()["importance"])
    assert marker > 0.3 > 0.05 > abs(noise)


def test_a_subgroup_of_one_class_has_no_f1_or_mcc():
    table = pd.DataFrame({"site": ["a"] * 20 + ["b"] * 60, "x": np.arange(80) % 7})
    table["y"] = (table.x > 3) & (table.site == "b")
    report = nnn_cli.compare(
        table, GaussianNB(), drop=["site"], by="site", runs=1, jobs=1, independent=True
    )
    one_class, both = report.to_dict()["subgroups"]
    assert (one_class["f1"], one_class["mcc"]) == (None, None) and both["f1"] > 0


@pytest.mark.parametrize("model", ["nnn-c", "nnn-stack"])
def test_our_own_inner_folds_are_stretches_of_time(model, monkeypatch):

    from nnn_cli.learners.context import Context
    from nnn_cli.models import folds

    random, told = np.random.default_rng(0), []
    X, y, times = (
        pd.DataFrame(random.normal(size=(100, 2))),
        np.arange(100) % 2,
        random.permutation(100),
    )
    for module in ("networks.ensemble", "stack.boosting"):
        monkeypatch.setattr(
            f"nnn_cli.models.{module}.deal_folds",
            lambda *given: told.append(folds.deal_folds(*given)) or told[-1],
        )
    fitted(model, X, y, Context(y, ["0", "1"], times=times))
    assert told
    for fold_of_row in told:
        assert np.count_nonzero(np.diff(fold_of_row[times.argsort()])) == fold_of_row.max()
