import numpy as np
import pandas as pd
import pytest
from helpers import finite_differences, patients, plain_loss
from scipy.special import softmax

from nnn_cli import NNNCClassifier, WanbiaCClassifier
from nnn_cli.models.encoding.columns import read_columns
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.networks import piecewise
from nnn_cli.models.networks.network import HiddenLayerNetwork


@pytest.mark.parametrize(
    ("loss", "m", "k", "missing"),
    [
        ("cll", 3, 3, "value"),
        ("mse", 18, 3, "skip"),
        ("cll", 18, 2, "skip"),
        ("mse", 3, 2, "value"),
    ],
)
def test_the_kernel_against_plain_numpy_and_finite_differences(monkeypatch, loss, m, k, missing):
    seen, set_rows = [], HiddenLayerNetwork.set_rows
    monkeypatch.setattr(
        HiddenLayerNetwork, "set_rows", lambda *given: seen.append(given) or set_rows(*given)
    )
    X = patients(270)  # more than one block of rows
    labels = pd.factorize(X.pop("diagnosis"))[0] % k
    model = NNNCClassifier(m=m, loss=loss, l2=1, max_iter=1, missing=missing, random_state=0)
    model.fit(X, labels)
    network, _ = seen[0]
    rows = piecewise.design(model._encoder, read_columns(model, X, reset=False), True)
    offsets, knots, reach, frequencies, _ = network._layout
    n_slots, width = len(reach), network._width

    def plain(x):
        table = x[:-width].reshape(n_slots, -1) * reach[:, None]
        for first, end, n_knots in zip(offsets[1:], offsets[2:] - 1, knots[1:], strict=False):
            table[first : first + n_knots] = table[first : first + n_knots].cumsum(axis=0)
            table[first:end] -= frequencies[first:end] @ table[first:end]
        sums = (rows @ (table + network._start)).reshape(270, -1, width)
        if k == 2:  # the table holds the classes' difference
            sums = np.concatenate([-sums / 2, sums / 2], axis=1)
        scores = 2 * softmax(2 * sums, axis=1)[:, :, :m] @ (network._w + x[-width:])[:m]
        intercepts = x[: table.shape[1]]
        penalty = x @ x - 0.9 * intercepts @ intercepts
        return plain_loss(loss, scores, labels)[0] + 0.5 / 2 * penalty

    x = np.random.default_rng(0).normal(0, 0.2, network.x.size).astype(np.float32)
    value, gradient = network.objective(x, 0.5)
    assert value == pytest.approx(plain(x.astype(float)), rel=1e-5)
    np.testing.assert_allclose(gradient, finite_differences(plain, x.astype(float)), atol=1e-3)


def test_a_number_is_shared_between_its_knots():
    encoder = Encoder([piecewise.learn_knots(np.array([0, 10, 20, 30, 40, 50, np.nan]), "value")])
    rows = piecewise.design(encoder, [np.array([12.5, -5, 99, np.nan])], True).toarray()[:, 2:]
    assert [dict(zip(np.flatnonzero(r), r[r > 0], strict=True)) for r in rows] == [
        {1: 0.75, 2: 0.25},
        {0: 1},
        {5: 1},
        {7: 1},
    ]


@pytest.mark.parametrize(
    "arguments", [{}, {"loss": "mse"}, {"precondition": True}, {"start": "random"}]
)
def test_it_learns_what_no_linear_model_can(arguments):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(900, 2)))
    y = X[0] * X[1] > 0
    models = (NNNCClassifier(random_state=0, **arguments), WanbiaCClassifier())
    network, linear = (model.fit(X[:500], y[:500]).score(X[500:], y[500:]) for model in models)
    assert network > 0.9 > 0.7 > linear


def test_the_penalty_adapts_to_noise():
    random = np.random.default_rng(0)
    X = random.normal(size=(300, 3))
    clean, noise = (
        NNNCClassifier(random_state=0).fit(X, y > 0).l2_
        for y in (X[:, 0] * X[:, 1], random.normal(size=300))
    )
    assert clean < 3 < noise


def test_the_same_bits_for_any_thread_count(monkeypatch):
    monkeypatch.setattr("nnn_cli.models.networks.ensemble._THREAD_WORK", 0)
    X = patients(200)
    y = X.pop("diagnosis")
    fits = [NNNCClassifier(n_jobs=n, random_state=0).fit(X, y) for n in (1, 2, 5)]
    assert len({fit.predict_proba(X).tobytes() for fit in fits}) == 1


def test_with_groups_copies_of_a_row_do_not_lower_the_penalty():
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(60), 4)
    X, y = random.normal(size=(60, 6))[groups], random.integers(0, 2, 60)[groups]
    model = NNNCClassifier(random_state=0)
    assert model.fit(X, y).l2_ < 3 < model.fit(X, y, groups=groups).l2_
