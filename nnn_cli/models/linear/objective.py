"""The one objective of the linear family, as a function of its coefficient table β."""

import math

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models.encoding.encode import Encoder
from nnn_cli.models.kernels import linear
from nnn_cli.models.kernels.jit import run_shards
from nnn_cli.models.kernels.losses import CURVATURE, LOSSES
from nnn_cli.models.kernels.packing import pack
from nnn_cli.models.kernels.simd import aligned_zeros
from nnn_cli.models.lbfgs import Metric

_SHARD_WORK = 100_000  # vector operations that repay waking a thread


class TableLoss:
    """The loss summed over rows, and its gradient, for β of shape (n_slots, n_classes).

    Rows are cut into shards by their number alone, and the shards' sums are added in order,
    so the result has the same bits for any `n_jobs`.
    """

    def __init__(
        self,
        encoder: Encoder,
        codes: Array,
        labels: Array,
        weights: Array,
        k: int,
        n_jobs: int | None = 1,
    ) -> None:
        width = linear.table_width(k)
        self._packed = pack(codes, encoder.offsets, labels, weights, width)
        self._k, self._n_jobs = k, n_jobs
        n_rows, n_groups = self._packed.rows.shape
        n_combinations = len(self._packed.starts) - 1
        work = n_rows * (n_groups * math.ceil(width / 8) + 2 * k)
        # A shard must repay its thread, and the copy of the gradient that it needs.
        worthwhile = min(work // _SHARD_WORK, n_rows * n_groups // (16 * n_combinations), 16)
        n_shards = 2 ** int(math.log2(max(worthwhile, 1)))
        self._edges = [n_rows * shard // n_shards for shard in range(n_shards + 1)]
        self._table = aligned_zeros((encoder.n_slots, width))
        self._combined = aligned_zeros((n_combinations, width))
        self._gradients = aligned_zeros((n_shards, n_combinations, width))

    def __call__(self, loss: str, beta: Array) -> tuple[float, Array]:
        return self._evaluate(LOSSES[loss], beta)

    def curvature(self, beta: Array) -> Array:
        """The diagonal of the CLL's Hessian."""
        return self._evaluate(CURVATURE, beta)[1]

    def _evaluate(self, loss: int, beta: Array) -> tuple[float, Array]:
        rows, labels, weights, members, starts = self._packed
        table, gradients, k = self._table, self._gradients, self._k
        values = [0.0] * len(gradients)

        def work(first: int, last: int) -> None:
            for shard in range(first, last):
                part = slice(self._edges[shard], self._edges[shard + 1])
                gradients[shard] = 0
                values[shard] = linear.accumulate(
                    loss,
                    self._combined,
                    k,
                    rows[part],
                    labels[part],
                    weights[part],
                    gradients[shard],
                )

        table[:, :k] = beta
        linear.gather(table, members, starts, self._combined)
        run_shards(work, len(gradients), self._n_jobs)
        for other in gradients[1:]:
            gradients[0] += other
        table[:] = 0
        linear.scatter(table, members, starts, gradients[0])
        return sum(values), table[:, :k].copy()


def ridge_metric(encoder: Encoder, curvature: Array, l2: float) -> Metric:
    """An approximate inverse Hessian of ridge logistic regression.

    Each attribute's indicators are centred, which uncouples them from the intercept. Their
    block is then a diagonal less a rank-one term, which Sherman and Morrison's formula
    inverts. Blocks between attributes and between classes are ignored.
    """
    whole = curvature[0] + 1e-12
    means = curvature * encoder.live / whole
    inverse = encoder.live / (curvature + l2)
    inverse[0] = 1 / whole
    used = np.add.reduceat(means * means * inverse, encoder.offsets[:-1]) * whole
    gains = whole / np.maximum(1 - used, 1e-12)

    def metric(gradient: Array) -> Array:
        by_slot = gradient.reshape(curvature.shape)
        return linear.solve_blocks(by_slot, encoder.offsets, means, inverse, gains).ravel()

    return metric
