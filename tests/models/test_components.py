"""The stack's parts, each against a plain version or scikit-learn's."""

import numpy as np
import pytest
from helpers import finite_differences, plain_loss
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier
from sklearn.kernel_ridge import KernelRidge

from nnn_cli import NNNStackClassifier
from nnn_cli.models.folds import deal_folds, read_groups
from nnn_cli.models.kernels import boosting
from nnn_cli.models.kernels.trees import ATTRIBUTE, CHILD, HIGH, LOW
from nnn_cli.models.stack import cells
from nnn_cli.models.stack.combiner import log_loss_and_gradient
from nnn_cli.models.stack.kernel_ridge import solve


def alone(name):
    return NNNStackClassifier(components=[name], combiner="mean", n_jobs=1, random_state=0)


@pytest.mark.parametrize("k", [2, 5])
def test_the_combiner_is_equations_3_and_14(k):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(70, k, 3)).astype(np.float32)
    labels = random.integers(0, k, 70, np.int32)
    weights = random.normal(0, 0.3, (4 + 3 * k, 16)).astype(np.float32)

    def plain(weights):
        v = weights[:3] + 0.3 * weights[4:].reshape(k, 3, 16)
        hidden = softmax(2 * np.einsum("rci,cij->rcj", inputs, v), axis=1)
        return plain_loss("cll", 2 * hidden @ weights[3], labels)[0]

    value, gradient = log_loss_and_gradient(weights, inputs, labels)
    assert value == pytest.approx(plain(weights.astype(float)), rel=1e-5)
    np.testing.assert_allclose(
        gradient, finite_differences(plain, weights.astype(float)), atol=1e-3
    )


def test_leaving_a_group_out_equals_refitting_without_it():
    random = np.random.default_rng(0)
    points, targets = random.normal(size=(30, 3)), random.normal(size=(30, 2))
    groups, kernel = random.integers(0, 18, 30), np.exp(-cdist(points, points))
    found = solve(kernel.copy(), targets, groups, 0.3)
    peer = KernelRidge(alpha=0.3, kernel="precomputed")
    np.testing.assert_allclose(found.coefficients, peer.fit(kernel, targets).dual_coef_)
    for group in np.unique(groups):
        out, kept = groups == group, groups != group
        expected = peer.fit(kernel[kept][:, kept], targets[kept]).predict(kernel[out][:, kept])
        np.testing.assert_allclose(found.left_out[out], expected)


def test_cells_share_out_the_rows_and_borrow_the_nearest(monkeypatch):
    monkeypatch.setattr(cells, "MOST_ROWS", 90)
    monkeypatch.setattr(cells, "_OWN_ROWS", 60)
    random = np.random.default_rng(0)
    points = random.permutation(400)[:, None].astype(np.float32)
    partition, found = cells.divide(points, random)
    assert [(len(cell.rows), cell.n_own) for cell in found] == [(90, 50)] * 8
    for place, cell in enumerate(found):
        assert (partition.cell_of(points[cell.rows[:50]]) == place).all()
        assert np.ptp(points[cell.rows]) == 89


@pytest.mark.parametrize("seed", range(6))
def test_a_boosted_stump_is_the_best_split_and_a_newton_step(seed):
    random, n, k, missing = np.random.default_rng(seed), 200, 3, 6
    codes = random.integers(0, missing + 1, (2, n), np.uint16)
    rule = codes[seed % 2] % missing < 1 + seed // 2
    labels = np.where(random.random(n) < 0.7, rule, random.integers(0, k, n)).astype(np.int32)
    scores = np.full((n, 8), -1e30, np.float32)
    scores[:, :k] = random.normal(0, 0.3, (n, k))
    p = softmax(scores[:, :k].astype(float), axis=1)
    residuals, curvatures = np.eye(k)[labels] - p, p * (1 - p)

    def sides(attribute, low, high):
        inside = (codes[attribute] >= low) & (codes[attribute] <= high)
        return inside, ~inside

    def fit(split):
        return sum(
            (residuals[rows].sum(axis=0) ** 2).sum() / (curvatures[rows].sum() / 2 + 1)
            for rows in sides(*split)
        )

    numeric = [(0, 0, c) for c in range(missing)] + [(0, c, missing - 1) for c in range(missing)]
    best = max(numeric + [(1, c, c) for c in range(missing + 1)], key=fit)
    nodes, values = boosting.boost(
        codes,
        codes.T.copy(),
        (np.array([2, 10]), np.array([missing, missing]), np.array([True, False])),
        labels,
        k,
        np.arange(n, dtype=np.uint32),
        boosting.Growth(0.5, 2, 1, 1.0, 1.0, 2, 99, 0.0),
        boosting.Workspace(
            *(np.zeros(shape, np.float32) for shape in [(n, 8), (n, 8), (2, 14, 8)])
        ),
        np.ones(1, np.uint64),
        scores,
        np.zeros(2),
    )
    assert tuple(nodes[0, [ATTRIBUTE, LOW, HIGH]]) == best
    for leaf, rows in zip(nodes[1:, CHILD], sides(*best), strict=True):
        step = 0.5 * residuals[rows].sum(axis=0) / (curvatures[rows].sum(axis=0) + 1)
        np.testing.assert_allclose(values[leaf], step, atol=1e-5)


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("extra-trees", ExtraTreesClassifier(50, random_state=0)),
        ("boosted-trees", HistGradientBoostingClassifier(max_iter=30)),
    ],
)
def test_the_trees_keep_up_with_scikit_learns_and_know_their_own_score(name, peer):
    random = np.random.default_rng(0)
    X = random.normal(size=(2400, 5))
    y = (X[:, :3] + random.normal(0, 0.2, (2400, 3)) > 0) @ [1, 2, 4]
    X[(y % 2 == 1) & (random.random(2400) < 0.3), 0] = np.nan
    ours = alone(name).fit(X[:800], y[:800])
    accuracy = ours.score(X[800:], y[800:])
    assert accuracy > peer.fit(X[:800], y[:800]).score(X[800:], y[800:]) - 0.02
    assert ours.component_scores_[0] == pytest.approx(accuracy, abs=0.04)
    assert set(ours.feature_importances_.argsort()[-3:]) == {0, 1, 2}


def test_folds_are_stratified_and_keep_groups_whole():
    random = np.random.default_rng(0)
    groups = read_groups(np.repeat([f"p{i}" for i in range(30)], 3), 90)
    labels = groups % 3
    folds = deal_folds(labels, groups, 5, random)
    assert (np.ptp(folds.reshape(30, 3), axis=1) == 0).all()
    assert (np.bincount(3 * folds + labels) == 6).all()
    assert read_groups(["a", None, "a", np.nan], 4).tolist() == [0, 1, 0, 2]
