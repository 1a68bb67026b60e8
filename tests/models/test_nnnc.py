import numpy as np
import pandas as pd
import pytest
from helpers import finite_differences, patients, plain_loss
from scipy.special import softmax

from nnn_cli import NNNCClassifier, WanbiaCClassifier
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.networks import piecewise
from nnn_cli.models.networks.network import Network


@pytest.mark.parametrize(("loss", "m"), [("cll", 3), ("mse", 18)])
def test_the_kernel_against_plain_numpy_and_finite_differences(monkeypatch, loss, m):
    seen, take = [], Network.take
    monkeypatch.setattr(Network, "take", lambda *given: seen.append(given) or take(*given))
    X = patients(70)
    NNNCClassifier(m=m, loss=loss, l2=1, max_iter=1, random_state=0).fit(X, X.pop("diagnosis"))
    network, rows, labels = seen[0]
    offsets, knots, frequencies = network._layout
    n_slots, _, width = network._shape

    def plain(x):
        table = x[:-width].reshape(n_slots, -1) * network._reach
        for first, end, n_knots in zip(offsets[1:], offsets[2:] - 1, knots[1:], strict=False):
            table[first : first + n_knots] = table[first : first + n_knots].cumsum(axis=0)
            table[first:end] -= frequencies[first:end] @ table[first:end]
        hidden = softmax(2 * (rows @ (table + network._start)).reshape(70, 3, width), axis=1)
        scores = 2 * hidden[:, :, :m] @ (network._w + x[-width:])[:m]
        penalty = x @ x - 0.9 * x[: 3 * width] @ x[: 3 * width]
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
