import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TESTS, patients
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from nnn_cli import InputError, NNNStackClassifier, load_model, save_model
from nnn_cli.learners.stack import ScikitLearnStack
from nnn_cli.models.stack import cells
from nnn_cli.models.stack.recipes import BUILT_IN, EFFORTS

WITH_A_KERNEL = ["nnn-c", "extra-trees", "boosted-trees", "gauss-kernel"]


@pytest.fixture(scope="module")
def table():
    X = patients(200)
    return X, X.pop("diagnosis")


@pytest.fixture(scope="module")
def fitted(table):
    return NNNStackClassifier(n_jobs=1, random_state=0).fit(*table)


@pytest.fixture(scope="module")
def with_a_kernel(table):
    return NNNStackClassifier(components=WITH_A_KERNEL, random_state=0).fit(*table)


class Broken(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        raise RuntimeError("out of order")

    def predict(self, X):
        raise AssertionError


# The checks are of the stack's own interface. `test_components.py` tries each component.
@parametrize_with_checks([NNNStackClassifier(components=["additive"], n_jobs=1, random_state=0)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_follows_the_component_that_suits_the_table():
    X = np.random.default_rng(0).normal(size=(1500, 8))
    steps = (X[:, 0] > 1) ^ (X[:, 1] > -0.5)
    sphere = (X**2).sum(axis=1) > 7.3
    for y, kind in ((steps, "trees"), (sphere, "kernel")):
        names = ["boosted-trees", "gauss-kernel"]
        stack = NNNStackClassifier(components=names, random_state=0).fit(X[:500], y[:500])
        forest = RandomForestClassifier(30, random_state=0).fit(X[:500], y[:500])
        assert names[stack.component_shares_.argmax()].endswith(kind)
        assert stack.score(X[500:], y[500:]) > forest.score(X[500:], y[500:])


def test_it_explains_itself(fitted, table):
    found = fitted.nnn_diagnostics()
    assert found["component_names"].tolist() == EFFORTS["normal"]
    assert found["component_shares"].sum() == pytest.approx(1)
    assert ((found["component_scores"] > 0.5) & (found["component_scores"] < 0.8)).all()
    assert set(table[0].columns[found["importances"].argsort()[-2:]]) == {"age", "marker"}


def test_only_a_stack_with_a_kernel_holds_its_rows(fitted, with_a_kernel, table, tmp_path):
    save_model(fitted, tmp_path / "stack.nnn")
    with zipfile.ZipFile(tmp_path / "stack.nnn") as saved:
        arrays = [np.load(saved.open(name)) for name in saved.namelist() if name.endswith(".npy")]
    assert not [array for array in arrays if array.ndim == 2 and len(array) == len(table[0])]
    for holder in (with_a_kernel, load_model(TESTS / "models" / "samples" / "stack.nnn")):
        with pytest.raises(InputError, match="with_rows"):
            save_model(holder, tmp_path / "stack.nnn")


def test_the_same_bits_for_any_thread_count(fitted, table):
    threaded = NNNStackClassifier(n_jobs=3, random_state=0).fit(*table)
    np.testing.assert_array_equal(threaded.predict_proba(table[0]), fitted.predict_proba(table[0]))


def test_no_component_sees_the_group_that_it_predicts():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(80), 4)
    X, y = random.normal(size=(80, 8))[groups], random.integers(0, 2, 80)[groups]
    X += random.normal(0, 0.01, X.shape)  # exact copies would be kept together anyway
    stack = NNNStackClassifier(components=[*BUILT_IN, "sklearn.tree.DecisionTreeClassifier"])
    stack.set_params(random_state=0)
    assert stack.fit(X, y).component_scores_.min() > 0.8
    assert stack.fit(X, y, groups=groups).component_scores_.max() < 0.65
    with pytest.raises(InputError, match="one group"):
        stack.fit(X, y, groups=np.zeros(len(y)))


@pytest.mark.parametrize(
    ("n_rows", "n_columns", "n_classes"),
    [(1, 1, 1), (2, 1, 2), (10, 3, 7), (130, 2, 100), (12, 600, 2)],
)
def test_awkward_shapes(tmp_path, n_rows, n_columns, n_classes):
    y = np.arange(n_rows) % n_classes
    X = (y[:, None] + np.random.default_rng(0).normal(0, 0.01, (n_rows, n_columns))) * 1e300
    stack = NNNStackClassifier(random_state=0).fit(X, y)
    assert len(stack.component_names_) == (5 if n_classes > 1 else 0)
    np.testing.assert_allclose(stack.predict_proba(X).sum(axis=1), 1)
    if n_rows >= 10:
        assert stack.score(X, y) > 2 / (n_classes + 1)
    save_model(stack, tmp_path / "stack.nnn", with_rows=True)
    np.testing.assert_array_equal(load_model(tmp_path / "stack.nnn").predict(X), stack.predict(X))


def test_any_learner_is_a_component_and_one_that_fails_is_left_out(table, tmp_path):
    components = ["nb", LogisticRegression(), Broken(), "nb"]
    with pytest.warns(UserWarning, match="Broken failed: RuntimeError: out of order"):
        stack = NNNStackClassifier(components=components, random_state=0).fit(*table)
    assert stack.component_names_ == ["nb", "LogisticRegression", "nb 2"]
    assert stack.score(table[0].assign(region="unseen"), table[1]) > 0.6
    with pytest.raises(InputError, match=r"LogisticRegression.*would need pickle"):
        save_model(stack, tmp_path / "stack.nnn", with_rows=True)
    with pytest.raises(InputError, match="Every component"):
        NNNStackClassifier(components=[Broken()]).fit(*table)


@pytest.mark.parametrize(
    ("components", "message"),
    [(["extra-tree"], "Did you mean 'extra-trees'"), ([], "not empty"), ("nb", "a list")],
)
def test_bad_components(components, message):
    with pytest.raises(InputError, match=message):
        NNNStackClassifier(components=components).nnn_check()


def test_the_plain_combiners(table):
    def predicted(components, combiner):
        stack = NNNStackClassifier(components=components, combiner=combiner, random_state=0)
        return stack.fit(*table).predict_proba(table[0])

    bayes, majority = predicted(["nb"], "mean"), predicted(["majority"], "mean")
    np.testing.assert_allclose(predicted(["majority", "nb"], "mean"), (bayes + majority) / 2)
    np.testing.assert_allclose(predicted(["majority", "nb"], "best"), bayes)
    X, y = table[0], pd.factorize(table[1])[0]
    assert ScikitLearnStack(["nb", "gauss-kernel"], random_state=0).fit(X, y).score(X, y) > 0.6


def test_a_saved_stack_with_several_cells_predicts_the_same(monkeypatch, table, tmp_path):
    monkeypatch.setattr(cells, "MOST_ROWS", 90)
    monkeypatch.setattr(cells, "_OWN_ROWS", 60)
    stack = NNNStackClassifier(components=WITH_A_KERNEL, class_weight={"mild": 2}, random_state=0)
    stack.fit(*table)
    save_model(stack, tmp_path / "stack.nnn", with_rows=True)
    loaded, X = load_model(tmp_path / "stack.nnn"), patients(50, seed=1).iloc[:, :-1]
    np.testing.assert_array_equal(loaded.predict_proba(X), stack.predict_proba(X))
    np.testing.assert_array_equal(loaded.component_shares_, stack.component_shares_)


@pytest.mark.parametrize(
    ("member", "change"),
    [
        ("extra-trees/nodes", lambda nodes: nodes * [1, 1, 1, 0]),
        ("extra-trees/nodes", lambda nodes: nodes * [9, 1, 1, 1]),
        ("boosted-trees/values", lambda values: values[:-1]),
        ("boosted-trees/roots", lambda roots: roots - 1),
        ("nnn-c/cut_starts", lambda starts: starts * 0),
        ("gauss-kernel/cell_rows", lambda rows: rows + 1),
        ("gauss-kernel/slots", lambda slots: slots + 99),
        ("combiner/weights", lambda weights: weights[:, :8]),
        ("component_names", lambda names: names[:-1]),
    ],
)
def test_a_damaged_stack_is_refused(with_a_kernel, tmp_path, member, change):
    good, bad = Path(tmp_path, "good.nnn"), Path(tmp_path, "bad.nnn")
    save_model(with_a_kernel, good, with_rows=True)
    with zipfile.ZipFile(good) as old, zipfile.ZipFile(bad, "w") as new:
        for name in old.namelist():
            content = io.BytesIO(old.read(name))
            if name == f"{member}.npy":
                array, content = change(np.load(content)), io.BytesIO()
                np.save(content, array)
            new.writestr(name, content.getvalue())
    with pytest.raises(InputError, match="damaged"):
        load_model(bad)


def test_a_stack_that_an_earlier_version_saved_predicts_what_it_did():
    """Never regenerate the sample."""
    stack = load_model(TESTS / "models" / "samples" / "stack.nnn")
    then = [[0.279091, 0.597493, 0.123417], [0.053234, 0.056587, 0.89018]]
    now = stack.predict_proba(patients(4, seed=1).iloc[::2, :-1])
    np.testing.assert_allclose(now, then, atol=1e-5)
