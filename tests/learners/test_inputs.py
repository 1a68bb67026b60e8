from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
from helpers import patients
from scipy import sparse
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from nnn_cli import NaiveBayesClassifier, load_dataset
from nnn_cli.data.in_memory import from_table
from nnn_cli.learners.inputs.forms import Cut
from nnn_cli.learners.inputs.rows import split_rows

HALVES = np.arange(60), np.arange(60, 120)


Both = namedtuple("Both", "train test")


def prepare(data, train, test):
    """Gives the two sides in any form."""
    rows = split_rows(data, train, test)

    def in_form(form, allow_sparse=False, leak=False):
        cuts = Cut().fit(data.X, data.labels) if leak else None
        steps = rows[0].steps_to(form, allow_sparse, data.labels[train], cuts)
        return Both(*(side.after(steps) for side in rows))

    return in_form


def test_shared_bins_give_what_the_estimator_finds_alone(csv):
    data = load_dataset(csv)
    prepared, y = prepare(data, np.arange(80), np.arange(80, 120)), data.y[:80]
    alone, shared = (
        NaiveBayesClassifier().fit(train, y).predict_proba(test)
        for train, test in map(prepared, ("raw", "cut"))
    )
    np.testing.assert_array_equal(alone, shared)


@pytest.mark.parametrize("form", ["raw", "cut", "numbers", "bins", "codes"])
def test_test_rows_do_not_reach_training(csv, form):
    data = load_dataset(csv)
    X, y = data.X.astype({"region": str}), data.y.copy()
    X.loc[60:, ["age", "region"]], y[60:] = [500.0, "moon"], "mild"
    both = [prepare(one, *HALVES) for one in (data, from_table("changed", X, y))]
    assert pd.DataFrame.equals(*(pd.DataFrame(p(form).train) for p in both))
    if form == "cut":
        assert not pd.DataFrame.equals(*(p(form, leak=True).train for p in both))


@pytest.mark.filterwarnings("ignore:Found unknown")
def test_numbers_are_imputed_scaled_and_one_hot_as_by_scikit_learn():
    X = patients().assign(constant=0.1, empty=np.nan, lone="x")
    X.loc[[3, 70], "region"], X.loc[90, ["region", "smoker"]] = None, "Atlantis"
    y = X.pop("diagnosis")
    found = prepare(from_table("t", X, y), *HALVES)("numbers")
    scale = make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
    )
    one_hot = OneHotEncoder(drop="if_binary", handle_unknown="ignore", sparse_output=False)
    theirs = make_column_transformer(
        (scale, ["age", "marker", "constant", "empty"]), (one_hot, ["smoker", "region", "lone"])
    )
    X = X.fillna({"region": ""})  # missing comes first
    np.testing.assert_allclose(found.train, theirs.fit_transform(X[:60]), atol=1e-12)
    np.testing.assert_allclose(found.test, theirs.transform(X[60:]), atol=1e-12)


def test_a_value_has_one_code_in_training_and_testing():
    X = pd.DataFrame({"x": [1.5, np.nan, 3, 4, 5, 6], "c": ["b", "d", "d", "a", None, "d"]})
    prepared = prepare(from_table("t", X, list("pqpqpq")), np.arange(3), np.arange(3, 6))
    train, test = prepared("raw")
    assert (train.c.cat.codes.tolist(), test.c.cat.codes.tolist()) == ([0, 1, 1], [2, -1, 1])
    assert (list(train.c.cat.categories), test.c[0]) == (["b", "d"], "a")
    train, test = prepared("codes")
    np.testing.assert_array_equal(train, [[1.5, 0], [np.nan, 1], [3, 1]])
    np.testing.assert_array_equal(test, [[4, 2], [5, np.nan], [6, 1]])


def test_many_one_hot_columns_stay_sparse_only_for_a_model_that_accepts_that():
    n = 2000
    X = pd.DataFrame({"x": np.arange(n) / 7, "a": np.arange(n).astype(str)})
    prepared = prepare(from_table("t", X, np.arange(n) % 2), np.arange(1900), np.arange(1900, n))
    for ours, dense in zip(
        prepared("numbers", allow_sparse=True), prepared("numbers"), strict=True
    ):
        assert sparse.issparse(ours)
        np.testing.assert_array_equal(ours.toarray(), dense)
