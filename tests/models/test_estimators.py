import numpy as np
import pandas as pd
import pytest
from helpers import nominal_table, patients
from sklearn.base import clone
from sklearn.utils.estimator_checks import parametrize_with_checks

from nnn_cli import (
    InputError,
    MDLDiscretizer,
    NaiveBayesClassifier,
    NNNCClassifier,
    NNNClassifier,
    WanbiaCClassifier,
)
from nnn_cli.models.kernels import linear, nnn, nnnc

CLASSIFIERS = [
    NaiveBayesClassifier(),
    NNNClassifier(random_state=0),
    WanbiaCClassifier(),
    WanbiaCClassifier(loss="mse", precondition=False),
    WanbiaCClassifier(solver="sgd", random_state=0),
    NNNCClassifier(n_networks=2, random_state=0),
]
each = pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)


def expected_failures(estimator):
    if not isinstance(estimator, NNNClassifier | NNNCClassifier):
        return {}
    reason = "Copies of a row fall into other batches and folds than one weighted row does."
    return {
        f"check_sample_weight_equivalence_on_{kind}_data": reason for kind in ("dense", "sparse")
    }


@parametrize_with_checks([MDLDiscretizer(), *CLASSIFIERS], expected_failed_checks=expected_failures)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@each
def test_takes_a_raw_mixed_table(model):
    X = patients(300).assign(
        empty=np.nan,
        nothing=pd.Categorical([None] * 300),
        constant=1.0,
        flag=np.arange(300) % 2 == 0,
        whole=pd.array([None, 1, 2] * 100, "Int64"),
        day=pd.date_range("2020-01-01", periods=300),
    )
    y = X.pop("diagnosis")
    fitted = clone(model).fit(X[:200], y[:200])
    assert fitted.score(X[200:].assign(region="unseen"), y[200:]) > 0.5
    assert fitted.feature_importances_.sum() == pytest.approx(1)
    assert X.columns[fitted.feature_importances_.argmax()] in ("age", "marker")


@each
@pytest.mark.parametrize("y", [["a"], ["a", "a", "a"], ["a", "b"], ["a", "b", "c", "c"]])
def test_tiny_tables(model, y):
    X = np.arange(len(y), dtype=float)[:, None] * 1e300
    probabilities = clone(model).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(probabilities.sum(axis=1), 1)


def test_compiled_code_does_not_grow_with_the_class_count():
    def versions(k):
        for model in CLASSIFIERS:
            X, y = nominal_table(80, [3, 4], k)
            clone(model).fit(X, y).predict(X)
        kernels = (linear.accumulate, linear.add_scores, nnn.train, nnn.predict, nnnc.accumulate)
        return [len(kernel.signatures) for kernel in kernels]

    assert versions(3) == versions(2) == versions(11)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (NNNClassifier(m=0), "m must be a whole number from 1 up, not 0"),
        (NNNClassifier(alpha=float("nan")), "alpha must be a number above 0"),
        (NNNClassifier(m=2**31 - 1), "GiB of memory"),
        (NaiveBayesClassifier(smoothing="x"), "'m-estimate' or 'add-one' or 'floor'"),
        (WanbiaCClassifier(solver="sgd", l2=1), "needs l2=0"),
    ],
)
def test_bad_arguments(model, message):
    with pytest.raises(InputError, match=message):
        model.fit(*nominal_table(20, [2], 2))
