import numpy as np
import pandas as pd
import pytest
from helpers import encoded, finite_differences, nominal_table, one_hot, plain_loss
from hypothesis import given
from hypothesis import strategies as st
from scipy import linalg, optimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from nnn_cli import InputError, NaiveBayesClassifier, WanbiaCClassifier
from nnn_cli.models import lbfgs
from nnn_cli.models.linear.objective import TableLoss

LOSSES = ["cll", "mse", "hinge"]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("k", [2, 5])
def test_the_plain_losses_match_finite_differences(loss, k):
    scores, y = np.random.default_rng(0).normal(size=(9, k)), np.arange(9) % k
    expected = finite_differences(lambda s: plain_loss(loss, s, y)[0], scores)
    np.testing.assert_allclose(plain_loss(loss, scores, y)[1], expected, atol=1e-7)


@given(
    loss=st.sampled_from(LOSSES),
    k=st.integers(2, 27),
    n_rows=st.integers(30, 1500),
    sizes=st.lists(st.integers(1, 12), min_size=1, max_size=9),
    spread=st.sampled_from([0.0, 1.0, 300.0]),
)
def test_the_kernel_equals_the_plain_version(loss, k, n_rows, sizes, spread):
    model = WanbiaCClassifier()
    codes, labels, counts = encoded(model, *nominal_table(n_rows, sizes, k))
    beta = spread * np.random.default_rng(1).normal(size=counts.shape)
    value, gradient = TableLoss(model._encoder, codes, labels, np.ones(n_rows), k)(loss, beta)
    design = one_hot(model._encoder, codes)
    expected, slopes = plain_loss(loss, design @ beta, labels)
    assert value == pytest.approx(expected, rel=1e-11)
    np.testing.assert_allclose(gradient, design.T @ slopes, rtol=1e-9, atol=1e-9)


def test_the_same_bits_for_any_thread_count():
    X, y = nominal_table(30_000, [9] * 14, 6)
    model = WanbiaCClassifier()
    codes, labels, _ = encoded(model, X, y)
    assert len(TableLoss(model._encoder, codes, labels, np.ones(len(y)), 6)._gradients) > 2
    fits = [WanbiaCClassifier(max_iter=8, n_jobs=n).fit(X, y) for n in (1, 2, 3)]
    assert len({fit._table.tobytes() + fit.loss_curve_.tobytes() for fit in fits}) == 1


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize(
    "arguments",
    [{}, {"precondition": False}, {"precondition": "jacobi"}, {"weights": "attribute"}],
)
def test_every_parameterization_has_the_right_gradient(monkeypatch, loss, arguments):
    seen, minimize = [], lbfgs.minimize
    monkeypatch.setattr(lbfgs, "minimize", lambda *a, **k: seen.append(a) or minimize(*a, **k))
    WanbiaCClassifier(loss=loss, l2=0.3, max_iter=1, **arguments).fit(*nominal_table(40, [2, 3], 3))
    ((objective, start),) = seen
    x = np.random.default_rng(0).normal(size=start.size)
    expected = finite_differences(lambda x: objective(x)[0], x)
    np.testing.assert_allclose(objective(x)[1], expected, rtol=1e-5, atol=1e-5)


@pytest.mark.parametrize("precondition", [False, "jacobi"])
@pytest.mark.parametrize("k", [2, 4])
def test_ridge_finds_scikit_learns_optimum(k, precondition):
    X, y = nominal_table(400, [2, 3, 6], k)
    ours = WanbiaCClassifier(precondition=precondition, l2=3, tol=1e-14).fit(X, y)
    dummies = pd.get_dummies(X).to_numpy(float)
    theirs = LogisticRegression(C=(2 if k == 2 else 1) / 3, tol=1e-10, solver="newton-cg")
    expected = theirs.fit(dummies, y).predict_proba(dummies)
    np.testing.assert_allclose(ours.predict_proba(X), expected, atol=1e-5)
    objective = -np.log(expected[np.arange(400), y]).sum() + (theirs.coef_**2).sum() / 2 / theirs.C
    assert ours.loss_curve_[-1] == pytest.approx(objective, rel=1e-8)


def test_the_rescaling_changes_the_path_and_not_the_optimum():
    X, y = nominal_table(500, [2, 3, 4], 3)
    plain, rescaled = (WanbiaCClassifier(precondition=p).fit(X, y) for p in (False, True))
    assert plain.loss_curve_[-1] == pytest.approx(rescaled.loss_curve_[-1], rel=1e-7)
    assert plain.loss_curve_[0] != rescaled.loss_curve_[0]
    assert (np.diff(plain.loss_curve_) <= 0).all()
    assert len(plain.loss_curve_) == plain.n_iter_


@pytest.mark.parametrize("weights", ["value", "attribute"])
def test_a_strong_pull_gives_naive_bayes(weights):
    X, y = nominal_table(100, [2, 3, 4], 3)
    pulled = WanbiaCClassifier(l2=1e9, tol=0, weights=weights).fit(X, y).predict_proba(X)
    np.testing.assert_allclose(pulled, NaiveBayesClassifier().fit(X, y).predict_proba(X), atol=1e-5)


def test_the_iteration_limit_warns():
    with pytest.warns(ConvergenceWarning, match="max_iter=2"):
        model = WanbiaCClassifier(max_iter=2).fit(*nominal_table(100, [3, 4], 3))
    assert (model.n_iter_, model.converged_) == (2, False)


def test_lbfgs_keeps_up_with_scipys_on_rosenbrock():
    def both(x):
        return optimize.rosen(x), optimize.rosen_der(x)

    ours = lbfgs.minimize(both, np.zeros(20), max_iter=1000, tol=1e-15)
    theirs = optimize.minimize(both, np.zeros(20), jac=True, method="L-BFGS-B", tol=1e-15)
    np.testing.assert_allclose(ours.weights, 1, atol=1e-5)
    assert ours.evaluations < 1.3 * theirs.nfev


@pytest.mark.parametrize("loss", LOSSES)
def test_sgd_nears_lbfgs_even_on_rows_sorted_by_class(loss):
    X, y = nominal_table(24_000, [3, 4, 5, 6], 3)
    order = np.argsort(y[:18_000])
    fits = [WanbiaCClassifier(loss=loss, solver=s, random_state=0) for s in ("lbfgs", "sgd")]
    exact, streamed = (f.fit(X.iloc[order], y[order]).score(X[18_000:], y[18_000:]) for f in fits)
    assert streamed > exact - 0.01


def test_partial_fit_learns_from_chunks():
    X, y = nominal_table(6000, [3, 4, 5, 6], 3)
    model = WanbiaCClassifier(random_state=0)
    with pytest.raises(InputError, match="classes must be passed"):
        model.partial_fit(X, y)
    for first in range(0, 5000, 500):
        model.partial_fit(X[first : first + 500], y[first : first + 500], classes=[0, 1, 2])
    exact = WanbiaCClassifier().fit(X[:5000], y[:5000])
    assert model.score(X[5000:], y[5000:]) > exact.score(X[5000:], y[5000:]) - 0.02
    with pytest.raises(InputError, match="y holds 7"):
        model.partial_fit(X[:2], [0, 7])


@pytest.mark.parametrize("precondition", [False, True, "jacobi"])
def test_condition_number_against_a_numerical_hessian(precondition):
    X, y = nominal_table(200, [2, 3], 3)
    model = WanbiaCClassifier(precondition=precondition).fit(X, y)
    codes, _, counts = encoded(model, X, y)
    design, scale = one_hot(model._encoder, codes), model._scale(counts)
    point = WanbiaCClassifier(precondition=False, l2=1).fit(X, y)._table

    def gradient(move):
        slopes = plain_loss("cll", design @ (point + move.reshape(scale.shape) * scale), y)[1]
        return (design.T @ slopes * scale).ravel()

    hessian = [(gradient(m) - gradient(-m)) / 2e-5 for m in 1e-5 * np.eye(scale.size)]
    values = linalg.eigvalsh(hessian)
    values = values[values > 1e-6 * values[-1]]
    assert len(values) == (1 + 1 + 2) * 2
    assert model.nnn_condition(X, y) == pytest.approx(values[-1] / values[0], rel=1e-4)
