"""The parts that the stack adds at high effort."""

import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from helpers import finite_differences, patients
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from nnn_cli import InputError, NaiveBayesClassifier, NNNStackClassifier, load_model, save_model
from nnn_cli.models.encoding.columns import read_columns
from nnn_cli.models.kernels import matrices
from nnn_cli.models.kernels import perceptron as kernels
from nnn_cli.models.stack import additive, cells
from nnn_cli.models.stack.classifier import uncut_encoder
from nnn_cli.models.stack.combiner import PoolCombiner
from nnn_cli.models.stack.component import Training
from nnn_cli.models.stack.features import Features, TrainingFeatures
from nnn_cli.models.stack.perceptron_inputs import InputLayout
from nnn_cli.models.stack.perceptron_network import Blueprint, Perceptron, Recipe
from nnn_cli.models.stack.recipes import EFFORTS
from nnn_cli.models.stack.thrift import thrifty_folds
from nnn_cli.models.stack.wide_features import WideFeatures


def training_of(X, y):
    columns, labels = read_columns(NaiveBayesClassifier(), X, reset=True), pd.factorize(y)[0]
    return Training(uncut_encoder(columns), columns, labels, labels.max() + 1, np.arange(len(y)), 1)


@pytest.fixture(scope="module")
def table():
    table = patients(150)
    return table.iloc[:, :-1], table.diagnosis


@pytest.fixture(scope="module")
def fitted(table):
    return NNNStackClassifier(effort="high", n_jobs=1, random_state=0).fit(*table)


@given(st.integers(1, 9), st.integers(1, 40), st.integers(1, 3), st.booleans())
def test_products_are_numpys(fours, depth, sixteens, transposed):
    random = np.random.default_rng(depth)
    a = random.standard_normal((4 * fours, depth), np.float32)
    b = random.standard_normal((depth, 16 * sixteens), np.float32)
    out = np.empty((len(a), b.shape[1]), np.float32)
    matrices.multiply(a.T.copy() if transposed else a, transposed, b, out)
    np.testing.assert_allclose(out, a @ b, atol=1e-4)


def test_the_perceptrons_gradient_by_finite_differences(table):
    training, random = training_of(*table), np.random.default_rng(0)
    layout = InputLayout.learned(training.encoder, training.columns)
    blueprint = Blueprint(layout, 3, Recipe(width=16, n_waves=2))
    inputs, rows, labels = layout.inputs(training.columns), np.arange(16), training.labels
    adam = Perceptron(blueprint, inputs, labels, rows, random).adam
    adam.weights[:] += random.normal(0, 0.2, blueprint.size)
    space, masks = blueprint.buffers(16), np.float32(random.random(99) < 0.8)

    def loss(flat):
        weights = blueprint.parts(flat.astype(np.float32))
        kernels.forward(weights, inputs, rows, space, masks, np.zeros(1, np.uint64))
        return -np.log(
            softmax(space.values[-1][:3].astype(float), axis=0)[labels[rows], rows]
        ).sum()

    wanted = finite_differences(loss, adam.weights.astype(float), step=2e-3)
    loss(adam.weights)
    weights, gradient = map(blueprint.parts, (adam.weights, adam.gradient))
    kernels.backward(weights, inputs, labels.astype(np.int32), 3, rows, space, gradient)
    np.testing.assert_allclose(adam.gradient, wanted, atol=0.01, rtol=0.02)
    assert all(np.abs(part).max() > 0.1 for part in gradient[:4])


def test_built_columns_hold_no_trace_of_a_rows_own_class_or_of_rows_left_out(table):
    X, y = table
    left_out = np.arange(150) < 30

    def built(labels):
        training = training_of(X, pd.Series(labels))
        features = Features.learned(training, np.ones(4), None)
        return features, training, TrainingFeatures(features, training, np.random.default_rng(0))

    labels = np.asarray(y == y[0])
    features, training, first = built(labels)
    swapped = np.r_[labels[0], labels[29:0:-1], labels[30:]]  # the prior stays
    np.testing.assert_array_equal(
        first.rates_without(left_out)[-1][:30], built(swapped)[2].rates_without(left_out)[-1][:30]
    )
    columns = features.of_new_rows(training.columns)
    ratio = (X.age / X.marker).clip(-1e300, 1e300)
    np.testing.assert_allclose(columns[4:7], [ratio, X.age - X.marker, X.age * X.marker])
    np.testing.assert_allclose(columns[7], X.groupby("region").region.transform("size"))

    unique = pd.DataFrame({"id": pd.Categorical(range(150))})
    training = training_of(unique, y)
    alone = TrainingFeatures(
        Features.learned(training, np.ones(1), None), training, np.random.default_rng(0)
    )
    assert not np.any(alone.rates_without(left_out))


def test_the_wider_features_are_what_pandas_computes(table):
    X, y = table
    training = training_of(X, y == "mild")
    wide = WideFeatures.learned(training, np.ones(4), np.random.default_rng(0))
    built = wide.of_new_rows(training.columns)[4:]
    assert len(built) + 4 == len(wide.widened(training.encoder).attributes)
    formulas, (of_age, of_marker) = built[: len(wide.formulas)], wide.deviations[:, 0].argsort()
    assert any(np.allclose(one, X.age * X.marker, equal_nan=True) for one in formulas)
    for place, name in ((of_age, "age"), (of_marker, "marker")):
        wanted = X[name] - X.groupby("region")[name].transform("mean")
        np.testing.assert_allclose(built[len(formulas) + place], wanted)
    codes = pd.DataFrame(wide.encoder.encode(training.columns).T)
    for columns, counts in zip(wide.discrete_pairs, built[wide.n_arithmetic :], strict=False):
        np.testing.assert_array_equal(counts, codes.groupby([*set(columns + 1)]).transform("size"))
    assert (wide.discrete_pairs >= 0).all(axis=1).any()


def test_the_additive_model_is_scikit_learns_regression_on_its_basis(table, monkeypatch):
    monkeypatch.setattr(additive, "_ITERATIONS", 300)
    training, folds = training_of(*table), np.arange(150) % 3
    matrix = additive.Basis.learned(training).matrix(training.columns)
    models = additive._FoldModels(matrix, training, folds)
    models.solve(penalty=2.0)
    peer, split = LogisticRegression(C=0.5, max_iter=500), PredefinedSplit(folds)
    dense = matrix.toarray()[:, 1:]
    wanted = cross_val_predict(peer, dense, training.labels, cv=split, method="predict_proba")
    np.testing.assert_allclose(models.out_of_fold(), wanted, atol=0.02)


def test_the_additive_model_learns_a_curve():
    X = np.random.default_rng(0).normal(size=(900, 3))
    y = np.abs(X[:, 0]) > 0.7
    alone = NNNStackClassifier(components=["additive"], combiner="mean", random_state=0)
    assert alone.fit(X[:400], y[:400]).score(X[400:], y[400:]) > 0.9


def test_a_long_table_gets_fewer_folds_and_smaller_cells():
    assert [thrifty_folds(8, n) for n in (45_000, 60_000, 10**5, 10**7)] == [8, 6, 4, 4]
    assert [thrifty_folds(n, 10**7) for n in (2, 5)] == [2, 4]
    random = np.random.default_rng(0)
    _, regions = cells.divide(random.standard_normal((100_000, 2), np.float32), random)
    assert {len(region.rows) for region in regions} == {1090}
    own = np.concatenate([region.rows[: region.n_own] for region in regions])
    np.testing.assert_array_equal(np.sort(own), np.arange(100_000))


def test_the_pool_finds_true_weights_and_none_is_negative():
    random = np.random.default_rng(0)
    scores = random.normal(0, 0.7, (20_000, 3, 3))
    labels = (scores @ [0.8, 0.4, -0.5] + random.gumbel(size=(20_000, 3))).argmax(axis=1)
    pool = PoolCombiner.fitted(softmax(scores, axis=1), labels)
    assert pool.weights[:3] == pytest.approx([0.78, 0.39, 0], abs=0.04)


def test_it_gives_the_same_bits_on_threads_and_once_saved(fitted, table):
    X = patients(70, seed=1).iloc[:, :-1].assign(region=["unseen", "north"] * 35)
    assert fitted.component_names_ == EFFORTS["high"]
    assert fitted.score(X, patients(70, seed=1).diagnosis) > 0.55
    save_model(fitted, "high.nnn", with_rows=True)
    threaded = NNNStackClassifier(effort="high", n_jobs=3, random_state=0).fit(*table)
    for other in (threaded, load_model("high.nnn")):
        np.testing.assert_array_equal(other.predict_proba(X), fitted.predict_proba(X))
    np.testing.assert_allclose(fitted.predict_proba(X[:1]), fitted.predict_proba(X)[:1], rtol=1e-6)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("perceptrons/1/weights", lambda weights: weights[:, :-1]),
        ("perceptrons/2/entries", lambda entries: entries - 1),
        ("feature-trees/features/number_pairs", lambda pairs: pairs + 2),
        ("feature-trees/features/discrete_pairs", lambda pairs: pairs + 9),
        ("wide-feature-trees/features/formulas", lambda formulas: formulas + 2),
        ("wide-feature-trees/features/operations", lambda operations: operations + 4),
        ("wide-feature-trees/features/means", lambda means: means[1:]),
        ("additive/weights", lambda weights: weights[1:]),
        ("combiner/by_class", lambda weights: weights[1:]),
        ("combiner/pool", lambda weights: weights[1:]),
    ],
)
def test_a_damaged_one_is_refused(fitted, member, change):
    save_model(fitted, "good.nnn", with_rows=True)
    with zipfile.ZipFile("good.nnn") as old, zipfile.ZipFile("bad.nnn", "w") as new:
        np.save(changed := io.BytesIO(), change(np.load(io.BytesIO(old.read(f"{member}.npy")))))
        for name in old.namelist():
            new.writestr(name, changed.getvalue() if name == f"{member}.npy" else old.read(name))
    with pytest.raises(InputError, match="damaged"):
        load_model("bad.nnn")


@pytest.mark.parametrize(("n_rows", "n_columns", "n_classes"), [(2, 1, 2), (10, 3, 7), (12, 60, 2)])
def test_awkward_shapes(n_rows, n_columns, n_classes):
    y = np.arange(n_rows) % n_classes
    X = (y[:, None] + np.random.default_rng(0).normal(0, 0.01, (n_rows, n_columns))) * 1e300
    for given_X in (X, np.full_like(X, np.nan), np.full(X.shape, "same")):
        stack = NNNStackClassifier(effort="high", random_state=0).fit(given_X, y)
        assert stack.component_names_ == EFFORTS["high"]
        np.testing.assert_allclose(stack.predict_proba(given_X).sum(axis=1), 1)
