"""Each measure against scikit-learn, and the contract that they share."""

import math
import pickle
import warnings
from pathlib import Path

import cloudpickle
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import fit, folds_of, results_of
from sklearn import metrics
from sklearn.calibration import calibration_curve

from nnn_cli import InputError
from nnn_cli.analysis.measures import curves
from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.measures.formulas import calibration_bins
from nnn_cli.analysis.measures.registry import MEASURES, known_measure, scorer
from nnn_cli.analysis.scores import score
from nnn_cli.data.classes import positive_class
from nnn_cli.study.study import Study


def drawn(seed, n_classes, n_present, n_rows=40):
    """With tied probabilities, and perhaps with classes that no row has."""
    random = np.random.default_rng(seed)
    truth = np.append(np.arange(n_present), random.integers(0, n_present, n_rows))
    counts = random.integers(1, 5, (len(truth), n_classes)) + 2 * np.eye(n_classes)[truth]
    p = counts / counts.sum(axis=1, keepdims=True)
    return Predictions(truth, p.argmax(axis=1), p, list("abcde"[:n_classes]), positive=1)


def by_scikit_learn(rows):
    truth, predicted, p = rows.truth, rows.predicted, rows.p
    labels = list(range(len(rows.classes)))
    binary = truth == 1, predicted == 1
    scored = [1] if len(labels) == 2 else labels  # as scikit-learn does by itself from 1.7
    return {
        "accuracy": metrics.accuracy_score(truth, predicted),
        "balanced_accuracy": metrics.balanced_accuracy_score(truth, predicted),
        "f1_macro": metrics.f1_score(truth, predicted, average="macro"),
        "f1": metrics.f1_score(*binary),
        "sensitivity": metrics.recall_score(*binary),
        "specificity": metrics.recall_score(*binary, pos_label=False),
        "mcc": metrics.matthews_corrcoef(truth, predicted),
        "kappa": metrics.cohen_kappa_score(truth, predicted),
        "auc": np.mean([metrics.roc_auc_score(truth == c, p[:, c]) for c in np.unique(truth)]),
        "average_precision": metrics.average_precision_score(truth == 1, p[:, 1]),
        "brier": sum(metrics.brier_score_loss(truth == c, p[:, c]) for c in scored),
        "log_loss": metrics.log_loss(truth, p, labels=labels),
    }


@pytest.mark.parametrize(("n_classes", "n_present"), [(2, 2), (3, 3), (3, 2), (5, 3)])
@pytest.mark.parametrize("seed", range(3))
def test_measures_are_scikit_learns_also_with_a_class_absent(seed, n_classes, n_present):
    rows = drawn(seed, n_classes, n_present)
    with warnings.catch_warnings(action="ignore"):
        expected = by_scikit_learn(rows)
    assert {name: MEASURES[name].value(rows) for name in expected} == pytest.approx(expected)


@given(st.integers(0, 1000))
def test_calibration_is_scikit_learns(seed):
    rows = drawn(seed, 2, 2)
    came_true, stated = calibration_curve(rows.truth, rows.p[:, 1], n_bins=10)
    counts, *ours = calibration_bins(rows)
    np.testing.assert_allclose(ours, [stated, came_true])
    expected = np.average(np.abs(stated - came_true), weights=counts)
    assert MEASURES["calibration_error"].value(rows) == pytest.approx(expected)


def test_the_areas_under_the_curves_are_the_measures():
    rows = drawn(0, 2, 2, n_rows=300)
    area = np.trapezoid(curves.roc([rows]), curves.GRID)
    assert area == pytest.approx(metrics.roc_auc_score(rows.truth, rows.p[:, 1]), abs=0.003)
    expected = metrics.average_precision_score(rows.truth, rows.p[:, 1])
    assert curves.precision_recall([rows])[1:].mean() == pytest.approx(expected, abs=0.003)


def test_a_measure_that_does_not_apply_is_blank():
    no_positives = Predictions(np.zeros(3, int), np.zeros(3, int), np.full((3, 2), 0.5), "ab", 1)
    for name in ("sensitivity", "f1", "auc", "average_precision", "kappa"):
        assert math.isnan(MEASURES[name].value(no_positives)), name
    assert MEASURES["mcc"].value(no_positives) == 0


def test_auc_stays_inside_folds_so_that_class_shares_score_a_half():
    truth, p = np.array([0, 0, 0, 1, 0, 1, 1, 1]), np.repeat([[0.25, 0.75], [0.75, 0.25]], 4, 0)
    run = folds_of(p.argmax(1), truth, np.split(np.arange(8), 2), p, classes="ab")
    assert metrics.roc_auc_score(truth, p[:, 1]) == 0.25
    assert score([run], MEASURES, 1).mean("auc") == 0.5


def test_leave_one_out_pools_its_rows():
    rows = drawn(0, 2, 2)
    tests = np.arange(len(rows.truth))[:, None]
    run = folds_of(rows.predicted, rows.truth, tests, rows.p, classes="ab")
    found = results_of({"m": {"d": [run]}}, "mcnemar")
    expected = by_scikit_learn(rows)
    assert {name: found.value("m", "d", name) for name in expected} == pytest.approx(expected)


def test_each_hold_out_run_has_its_own_truth_and_no_bias():
    runs = [[fit([0, 1], [0, 1], [0, 1])], [fit([1, 0, 0], [1, 0, 1], [2, 3, 4])]]
    found = score(runs, MEASURES, None)
    assert found.by_run("accuracy") == pytest.approx([1, 2 / 3])
    assert np.isnan([found.mean("bias"), found.mean("variance")]).all()


def test_overlapping_test_sets_count_each_prediction_and_give_no_bias():
    run = [fit([0, 1], [0, 1], [0, 1]), fit([0, 0], [1, 0], [1, 2])]
    found = score([run, run], MEASURES, None)
    assert found.mean("accuracy") == 0.75
    assert math.isnan(found.mean("bias"))


def test_overfit_is_the_gap_between_the_two_accuracies_with_unequal_folds():
    run = [fit([0], [1], [0], train_accuracy=0.9), fit([0] * 3, [0] * 3, [1, 2, 3])]
    assert score([run], MEASURES, None).mean("overfit") == pytest.approx(0.95 - 0.75)


def test_an_unknown_measure_lists_the_real_ones():
    with pytest.raises(InputError, match=r"Did you mean 'auc'\? .*balanced_accuracy.*cpu_seconds"):
        known_measure("AUC")


@pytest.mark.parametrize(
    ("classes", "asked", "expected"),
    [("yes no", None, 0), ("no yes", "no", 0), ("False True", "false", 0), ("a b c", None, None)],
)
def test_the_positive_class(classes, asked, expected):
    assert positive_class(classes.split(), asked) == expected


STUDY = Study(name="s", published={"accuracy": {}})
OWN = """
def misses(truth, predicted, probabilities):
    return probabilities["no"][truth == "yes"].sum()

misses.higher_is_better = False
"""
ARGUMENTS = [0, 1, 1], [0, 1, 0], np.array([[0.9, 0.1], [0.2, 0.8], [0.6, 0.4]]), ["no", "yes"]


def test_a_scorer_is_higher_the_better():
    assert scorer("log_loss", STUDY, Path(), [["no", "yes"]])(*ARGUMENTS) == pytest.approx(
        -metrics.log_loss(ARGUMENTS[0], ARGUMENTS[2])
    )
    assert scorer("seconds", STUDY, Path(), [["no", "yes"]])(*ARGUMENTS) == pytest.approx(2 / 3)
    of_no = scorer(
        "sensitivity", STUDY.model_copy(update={"positive": "no"}), Path(), [["no", "yes"]]
    )
    of_yes = scorer("sensitivity", STUDY, Path(), [["no", "yes"]])
    assert (of_no(*ARGUMENTS), of_yes(*ARGUMENTS)) == (1, 0.5)
    assert of_no.identity != of_yes.identity


def test_a_users_scorer_travels_without_its_file_and_changes_with_it():
    Path("m.py").write_text(OWN)
    first = scorer("m.py:misses", STUDY, Path(), [["no", "yes"]])
    sent = cloudpickle.dumps(first)
    Path("m.py").write_text(OWN.replace("sum", "max"))
    assert scorer("m.py:misses", STUDY, Path(), [["no", "yes"]]).identity != first.identity
    Path("m.py").unlink()
    assert first.needs_probabilities and first.is_users
    assert pickle.loads(sent)(*ARGUMENTS) == pytest.approx(-0.8)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def mine(a, b): return 1", "Did you mean 'mine'"),
        ("def min3(a, b) return", "Cannot load m.py: SyntaxError"),
        ("def min3(a, b): return a", "must return one number"),
        ("def min3(a): return 1", "must return one number"),
        ("import sys; sys.exit()", "SystemExit"),
    ],
)
def test_a_faulty_measure_is_explained(source, message):
    Path("m.py").write_text(source)
    with pytest.raises(InputError, match=message):
        scorer("m.py:min3", STUDY, Path(), [["no", "yes"]])(*ARGUMENTS)
