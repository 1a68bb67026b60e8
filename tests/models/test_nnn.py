import numpy as np
import pytest
from helpers import encoded, finite_differences, nominal_table, through_softmax
from scipy.special import softmax
from sklearn.utils import check_random_state

from nnn_cli import NNNClassifier
from nnn_cli.models.networks.nnn import batches


def forward(x, v, w, alpha):
    """Equations 3 and 4; x is (row, input, class)."""
    y = softmax(alpha * np.einsum("bik,ij->bjk", x, v), axis=2)
    return y, softmax(alpha * np.einsum("bjk,j->bk", y, w), axis=1)


def backpropagate(x, d, v, w, alpha):
    """Equations 5 to 9, as means over the rows."""
    y, h = forward(x, v, w, alpha)
    at_t = alpha * through_softmax(h, h - d) / len(x)
    at_s = alpha * through_softmax(y, w[:, None] * at_t[:, None])
    error = ((h - d) ** 2).sum() / 2 / len(x)
    return error, np.einsum("bik,bjk->ij", x, at_s), np.einsum("bjk,bk->j", y, at_t)


@pytest.mark.parametrize("k", [2, 4])
def test_the_plain_gradient_matches_finite_differences(k):
    random = np.random.default_rng(0)
    x, v, w = random.normal(size=(5, 3, k)), random.normal(size=(3, 4)), random.normal(size=4)
    d = random.dirichlet(np.ones(k), 5)
    _, by_v, by_w = backpropagate(x, d, v, w, 1.5)
    for found, error, at in [
        (by_v, lambda v: backpropagate(x, d, v, w, 1.5)[0], v),
        (by_w, lambda w: backpropagate(x, d, v, w, 1.5)[0], w),
    ]:
        np.testing.assert_allclose(found, finite_differences(error, at), atol=1e-8)


@pytest.mark.parametrize("targets", ["soft", "one-hot"])
@pytest.mark.parametrize(
    ("k", "m", "batch_size"), [(2, 1, 1), (3, 30, 16), (19, 50, 21), (5, 33, None)]
)
def test_training_equals_the_plain_version(k, m, batch_size, targets):
    X, y = nominal_table(70, [2, 3, 5, 4], k)
    alpha, rate, steps = 2.5, 0.7, 25
    model = NNNClassifier(
        m=m,
        alpha=alpha,
        max_iter=steps,
        batch_size=batch_size,
        learning_rate=rate,
        targets=targets,
        random_state=3,
    )
    codes, _, counts = encoded(model, X, y)
    x = model._smooth(counts)[codes.T + model._encoder.offsets[:-1]]
    d = softmax(alpha * np.eye(k), axis=1)[y] if targets == "soft" else np.eye(k)[y]
    random = np.random.default_rng(check_random_state(3).randint(2**31))
    v, w, errors = random.uniform(0, 0.2, (5, m)), np.full(m, 1 / m), []
    for rows in np.concatenate(list(batches(70, batch_size or 70, steps, random))):
        error, by_v, by_w = backpropagate(x[rows], d[rows], v, w, alpha)
        v, w, errors = v - rate * by_v, w - rate * by_w, [*errors, error]
    model.fit(X, y)
    np.testing.assert_allclose(model.hidden_weights_, v, atol=1e-4)
    np.testing.assert_allclose(model.output_weights_, w, atol=1e-4)
    np.testing.assert_allclose(model.loss_curve_, errors, atol=1e-4)
    np.testing.assert_allclose(model.predict_proba(X), forward(x, v, w, alpha)[1], atol=1e-4)


def test_each_pass_takes_every_row_once():
    order = np.concatenate(list(batches(1000, 16, 5000, np.random.default_rng(0))))
    assert (np.sort(order.reshape(80, 1000)) == np.arange(1000)).all()
