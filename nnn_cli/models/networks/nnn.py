"""The Normalizing Neural Network of Ślęzak, Wróblewski and Szczuka."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.models import rules
from nnn_cli.models.base import CountingClassifier
from nnn_cli.models.docstrings import documented
from nnn_cli.models.encoding.columns import Column
from nnn_cli.models.importances import attribute_shares
from nnn_cli.models.kernels import nnn as kernels
from nnn_cli.models.kernels.simd import aligned_zeros, padded
from nnn_cli.models.state import checked_array
from nnn_cli.models.traits import ALL_SHORTCUTS, trait
from nnn_cli.models.weights import TrainingRows

_ROWS_PER_CALL = 65_536  # bounds the index arrays, and the wait after Ctrl-C


def batches(n_rows: int, size: int, steps: int, random: np.random.Generator) -> Iterator[Array]:
    """Row numbers as (steps, size) pieces, from shuffled passes laid end to end."""
    waiting = np.empty(0, np.int64)
    while steps:
        now = min(steps, max(1, _ROWS_PER_CALL // size))
        passes = math.ceil((now * size - len(waiting)) / n_rows)
        shuffled = [random.permutation(n_rows) for _ in range(passes)]
        waiting = np.concatenate([waiting, *shuffled])
        yield waiting[: now * size].reshape(now, size)
        waiting, steps = waiting[now * size :], steps - now


@dataclass(eq=False, repr=False, kw_only=True)
class NNNClassifier(CountingClassifier):
    """A network whose neurons pass vectors of class probabilities (equations 3 to 15).

    Each hidden neuron is a naive Bayes model with a weight per attribute. Gradient descent
    minimizes squared error, from v uniform in [0, 0.2] and w = 1/m.

    Parameters
    ----------
    m : int
        Hidden neurons.
    alpha : float
        Steepness of every neuron's softmax.
    max_iter : int
        Gradient steps; all are taken.
    batch_size : int or None
        Rows whose mean gradient makes a step; None for all rows.
    learning_rate : float
        What multiplies the gradient in each step.
    targets : {"soft", "one-hot"}
        "soft" is equation 15. It caps the outputs, so they are not calibrated probabilities.
    smoothing, prior_weight, missing, bins, binning, class_weight
        As in `NaiveBayesClassifier`.
    random_state : int, RandomState or None
        Seeds the starting weights and the order of the rows.

    Attributes
    ----------
    hidden_weights_ : ndarray of shape (1 + n_features, m)
        The paper's v; row 0 weighs the prior.
    output_weights_ : ndarray of shape (m,)
        The paper's w.
    loss_curve_ : ndarray of shape (n_iter_,)
        Mean error (equation 5) of each step's batch, before the step.
    n_iter_ : int
        The steps taken.
    classes_ : ndarray of shape (n_classes,)
        The labels that training saw, sorted.
    feature_importances_ : ndarray of shape (n_features,)
        Each attribute's share in the spread of the weighted inputs.
    """

    m: int = 30
    alpha: float = 2.0
    max_iter: int = 2000
    batch_size: int | None = 16
    learning_rate: float = 1.0
    targets: str = "soft"
    random_state: Any = None

    nnn_shortcuts = ALL_SHORTCUTS

    _rules: ClassVar[dict[str, rules.Rule]] = CountingClassifier._rules | {
        "m": rules.whole(1),
        "alpha": rules.POSITIVE,
        "max_iter": rules.whole(1),
        "batch_size": rules.whole(1) | rules.one_of(None),
        "learning_rate": rules.POSITIVE,
        "targets": rules.one_of("soft", "one-hot"),
        "random_state": rules.SEED,
    }
    _warm_up_arguments: ClassVar[dict[str, object]] = {"m": 2, "max_iter": 2}

    @trait
    def nnn_calibrated(self) -> bool:
        return self.targets != "soft"

    @trait
    def nnn_description(self) -> str:
        return (
            f"a Normalizing Neural Network of {self.m} neurons with α = {self.alpha:g} "
            f"over naive Bayes's tables, on {self._binning()}"
        )

    def nnn_diagnostics(self) -> dict[str, Array]:
        return super().nnn_diagnostics() | {"loss_curve": self.loss_curve_}

    @documented()
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Count as naive Bayes does, and then take `max_iter` gradient steps."""
        rows = self._read(X, y, sample_weight)
        codes, counts = self._encode_and_count(rows)
        needed = 24 * self.m * (len(codes) + kernels.ROWS * len(self.classes_))
        rules.check_memory(needed + 8 * self.max_iter, f"A network of {self.m:,} neurons")
        table = self._smooth(counts)
        # A softmax ignores a shift, and small inputs keep float32 accurate.
        self._inputs = table - table.mean(axis=1, keepdims=True)
        random = self._generator()
        self.hidden_weights_ = random.uniform(0, 0.2, (len(codes), self.m))
        self.output_weights_ = np.full(self.m, 1 / self.m)
        n_rows = len(rows.labels)
        size = min(self.batch_size or n_rows, n_rows)
        self._descend(codes, rows, batches(n_rows, size, self.max_iter, random))
        strength = np.linalg.norm(self.hidden_weights_ * self.output_weights_, axis=1)
        weighted = self._inputs * strength[self._encoder.owners, None]
        self.feature_importances_ = attribute_shares(self._encoder, counts, weighted)
        return self

    def _descend(self, codes: Array, rows: TrainingRows, pieces: Iterator[Array]) -> None:
        network, scratch = self._kernel_arrays()
        # With a mean of 1, weights leave the size of a step as it is.
        weights = (rows.weights / rows.weights.mean()).astype(np.float32)
        examples = kernels.Examples(np.ascontiguousarray(codes.T), rows.labels, weights)
        rate, soft = float(self.learning_rate), self.targets == "soft"
        errors = [kernels.train(network, scratch, examples, piece, rate, soft) for piece in pieces]
        v, w = network.v, network.w
        if not (np.isfinite(v).all() and np.isfinite(w).all()):
            raise InputError("The network's weights overflowed. Lower learning_rate or alpha.")
        self.hidden_weights_ = v[: len(codes), : self.m].astype(np.float64)
        self.output_weights_ = w[: self.m].astype(np.float64)
        self.loss_curve_ = np.concatenate(errors)
        self.n_iter_ = len(self.loss_curve_)

    def _kernel_arrays(self) -> tuple[kernels.Network, kernels.Scratch]:
        """The network and the scratch space, padded as the kernels want them."""
        (n_inputs, m), k = self.hidden_weights_.shape, len(self.classes_)
        height, width = padded(n_inputs, kernels.TILE_ROWS), padded(m, kernels.LANES)
        network = kernels.Network(
            table=np.append(
                self._inputs[:, :-1] - self._inputs[:, -1:], np.zeros(kernels.COPIED)
            ).astype(np.float32),
            firsts=self._encoder.offsets[:-1] * (k - 1),
            v=aligned_zeros((height, width), np.float32),
            w=aligned_zeros((width,), np.float32),
            m=m,
            alpha=float(self.alpha),
        )
        network.v[:n_inputs, :m] = self.hidden_weights_
        network.w[:m] = self.output_weights_
        scratch = kernels.Scratch(
            inputs=aligned_zeros((height, kernels.ROWS * k + kernels.COPIED), np.float32),
            hidden=aligned_zeros((padded(kernels.ROWS * k, kernels.TILE_ROWS), width), np.float32),
            outputs=aligned_zeros((k, kernels.ROWS), np.float32),
            v_gradient=aligned_zeros((height, width), np.float32),
        )
        return network, scratch

    def _scores(self, columns: list[Column]) -> Array:
        by_row = np.ascontiguousarray(self._encoder.encode(columns).T)
        scores = np.empty((len(by_row), len(self.classes_)))
        kernels.predict(*self._kernel_arrays(), by_row, scores)
        return scores

    def _saved_arrays(self) -> dict[str, Array]:
        return {
            "inputs": self._inputs,
            "hidden_weights": self.hidden_weights_,
            "output_weights": self.output_weights_,
        }

    def _restore_arrays(self, arrays: Mapping[str, Array]) -> None:
        n_inputs = 1 + len(self._encoder.attributes)
        self._inputs = checked_array(arrays, "inputs", self._table_shape())
        self.hidden_weights_ = checked_array(arrays, "hidden_weights", (n_inputs, self.m))
        self.output_weights_ = checked_array(arrays, "output_weights", (self.m,))
