"""Forms of input: booleans, bins, wide and sparse tables, and weights."""

import numpy as np
import pandas as pd
import pytest
from helpers import nominal_table, patients
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import KBinsDiscretizer

from nnn_cli import (
    InputError,
    NaiveBayesClassifier,
    NNNCClassifier,
    NNNClassifier,
    NNNStackClassifier,
    WanbiaCClassifier,
    load_model,
    save_model,
)
from nnn_cli.models.encoding.columns import read_columns
from nnn_cli.models.encoding.discretize import Binning, bin_numbers
from nnn_cli.models.encoding.encode import Attribute, Encoder

SPELLINGS = [(False, True), (0, 1), (0.0, 1.0), ("FALSE", "TRUE"), ("false", "true"), ("0", "1")]
WEIGHTED = [
    NaiveBayesClassifier(),
    WanbiaCClassifier(),
    WanbiaCClassifier(solver="sgd", random_state=0),
    NNNClassifier(random_state=0),
    NNNCClassifier(random_state=0),
]


def flags(spelling, truths):
    return pd.DataFrame({"flag": [spelling[truth] for truth in truths]})


@pytest.mark.parametrize("trained", SPELLINGS)
def test_every_spelling_of_a_boolean_is_the_same_value(tmp_path, trained):
    y = [0, 1] * 10
    save_model(NaiveBayesClassifier().fit(flags(trained, y), y), tmp_path / "model.nnn")
    model = load_model(tmp_path / "model.nnn")
    for spelling in SPELLINGS:
        assert model.predict(flags(spelling, [1, 0])).tolist() == [1, 0]


def test_only_a_boolean_attribute_takes_other_spellings():
    assert Attribute(values=["False", "True"]).unseen(["1", "FALSE", "2"]) == ["2"]
    assert Attribute(values=["0", "1", "2"]).unseen(["1", "True"]) == ["True"]


def test_equal_width_bins_are_scikit_learns():
    values = np.random.default_rng(0).exponential(size=50)
    edges = KBinsDiscretizer(7, strategy="uniform").fit(values[:, None]).bin_edges_[0]
    model = NaiveBayesClassifier(bins=7, binning="width").fit(values[:, None], values > 1)
    np.testing.assert_allclose(model.fitted_attributes()[0].cuts, edges[1:-1])
    with pytest.raises(InputError, match="needs a number of bins"):
        NaiveBayesClassifier(binning="width").nnn_check()


@given(st.lists(st.sets(st.integers(0, 9)), min_size=1, max_size=4))
def test_the_kernel_bins_as_a_sorted_search_does(cut_sets):
    values = np.append(np.arange(-1, 10.5, 0.5), np.nan)
    encoder = Encoder([Attribute(cuts=sorted(cuts)) for cuts in cut_sets])
    for codes, cuts in zip(encoder.encode([values] * len(cut_sets))[1:], cut_sets, strict=True):
        assert codes.tolist() == [*bin_numbers(values[:-1], sorted(cuts)), len(cuts) + 1]


def test_a_wide_table_is_read_like_a_narrow_one():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(4, 300))).add_prefix("x")
    X.insert(7, "name", list("abab"))
    X.insert(9, "whole", pd.array([1, None, 3, 4], "Int64"))
    columns = read_columns(NaiveBayesClassifier(), X, reset=True)
    assert columns[7].values == ["a", "b"]
    np.testing.assert_array_equal(columns[9], [1, np.nan, 3, 4])
    np.testing.assert_array_equal(columns[-1], X["x299"])
    with pytest.raises(InputError, match="'x250' holds infinity"):
        read_columns(NaiveBayesClassifier(), X.assign(x250=np.inf), reset=True)


def test_a_sparse_table_gives_what_a_dense_one_does():
    X = sparse.random_array((80, 6), density=0.4, format="csr", rng=0)
    y = X.toarray()[:, 0] > 0
    found, expected = (NaiveBayesClassifier().fit(t, y).predict_proba(t) for t in (X, X.toarray()))
    np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("binning", [Binning("mdl"), Binning("frequency", 4)], ids=str)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3), st.integers(1, 9)), min_size=1))
def test_a_weight_gives_the_cuts_of_so_many_copies(binning, runs):
    values, labels, repeats = np.array(runs).T
    values = np.where(values == 9, np.nan, values)
    copies = np.repeat(values, repeats), np.repeat(labels, repeats).astype(np.int32)
    weighted = binning.cuts(values, labels, repeats.astype(float))
    np.testing.assert_array_equal(weighted, binning.cuts(*copies))


def test_weighted_ridge_finds_scikit_learns_optimum():
    X, y = nominal_table(300, [2, 3, 6], 3)
    weights, by_class = np.random.default_rng(0).uniform(0, 2, 300), {0: 3.0, 2: 0.5}
    ours = WanbiaCClassifier(precondition=False, l2=1, tol=1e-14, class_weight=by_class)
    theirs = LogisticRegression(tol=1e-10, solver="newton-cg", class_weight=by_class)
    dummies = pd.get_dummies(X).to_numpy(float)
    expected = theirs.fit(dummies, y, weights).predict_proba(dummies)
    np.testing.assert_allclose(ours.fit(X, y, weights).predict_proba(X), expected, atol=1e-5)


@pytest.mark.parametrize("model", WEIGHTED, ids=repr)
def test_the_heavier_of_two_conflicting_rows_wins(model):
    X = pd.DataFrame({"a": list("ppqq") * 50})
    fitted = clone(model).fit(X, list("xyxy") * 50, sample_weight=[3, 1, 1, 3] * 50)
    assert fitted.predict(X[1:3]).tolist() == ["x", "y"]
    if fitted.nnn_calibrated:
        assert fitted.predict_proba(X[:1])[0, 0] == pytest.approx(0.75, abs=0.05)


@pytest.mark.parametrize("model", [*WEIGHTED, NNNStackClassifier(random_state=0)], ids=repr)
def test_balanced_weights_find_more_of_a_rare_class(model):
    random = np.random.default_rng(0)
    y = random.random(400) < 0.1
    X = (y + random.normal(0, 0.8, 400))[:, None]
    plain = clone(model).fit(X, y).predict(X)[y].mean()
    assert clone(model).set_params(class_weight="balanced").fit(X, y).predict(X)[y].mean() > plain


@pytest.mark.parametrize(
    ("class_weight", "sample_weight", "message"),
    [
        ({"mildd": 2}, None, "names mildd, but the classes are healthy"),
        ({"mild": -1}, None, "numbers above 0"),
        (None, [1, 2], "X has 120 rows"),
        (None, -1, "from 0 up"),
    ],
)
def test_bad_weights(class_weight, sample_weight, message):
    X = patients()
    with pytest.raises(InputError, match=message):
        NaiveBayesClassifier(class_weight=class_weight).fit(X, X.pop("diagnosis"), sample_weight)


def test_class_weights_are_saved(tmp_path):
    X, y = nominal_table(60, [2, 3], 3)
    model = NaiveBayesClassifier(class_weight={np.int64(0): 5}).fit(X, y)
    save_model(model, tmp_path / "model.nnn")
    loaded = load_model(tmp_path / "model.nnn")
    np.testing.assert_array_equal(loaded.fit(X, y).predict_proba(X), model.predict_proba(X))
