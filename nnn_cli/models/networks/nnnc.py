"""NNN-C: a Normalizing Neural Network whose hidden neurons are WANBIA-C models."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from scipy.special import softmax

from nnn_cli.arrays import Array
from nnn_cli.models import rules
from nnn_cli.models.base import TableClassifier
from nnn_cli.models.encoding.columns import Column, Nominal
from nnn_cli.models.encoding.encode import Encoder, learn_attribute
from nnn_cli.models.importances import attribute_shares
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.kernels.simd import padded
from nnn_cli.models.networks import piecewise
from nnn_cli.models.networks.network import Blueprint, Network, class_scores
from nnn_cli.models.state import checked_array
from nnn_cli.models.traits import trait

_PENALTIES = (100, 30, 10, 3, 1, 0.3, 0.1, 0.03, 0.01)
_TRIAL_ITERATIONS = 30  # at each penalty, going on from the one before
_PATIENCE = 2  # penalties without a gain before the search ends


def _held_out_loss(p: Array, labels: Array) -> float:
    """The Brier score plus half the expected error, which alone would be too noisy."""
    right = p[np.arange(len(labels)), labels]
    return float((p**2).sum() - 2 * right.sum() + len(labels) + (1 - right).sum() / 2)


class NNNCClassifier(TableClassifier):
    """An NNN with a weight per hidden neuron, class and attribute value. It needs no tuning.

    The training rows are dealt into `n_networks` folds, and a network is trained without each.
    They share a penalty, lowered step by step while it helps on the rows that they left out.
    Each then goes on with all rows, and their neurons are joined in one hidden layer.

    Parameters
    ----------
    m : int
        Hidden neurons in each network.
    n_networks : int
    alpha : float
        Steepness of every neuron's softmax.
    loss : {"cll", "mse"}
    l2 : "auto" or float
        Strength of the pull toward the starting weights.
    max_iter : int
        L-BFGS iterations on all rows. It is a budget, and reaching it is normal.
    start : {"naive-bayes", "random"}
        Whether the random starting weights have the naive Bayes tables added to them.
    precondition : bool
        Rescale the weights by the naive Bayes tables, as WANBIA-C does.
    numeric : {"linear", "bins"}
        A number enters as a piecewise-linear function over 5 quantile intervals, or by `bins`.
    smoothing, prior_weight, missing, bins, binning
        As in `NaiveBayesClassifier`.
    random_state : int, RandomState or None

    Attributes
    ----------
    l2_ : float
        The penalty that was used.
    n_iter_ : int
        Mean iterations of a network, those of the search included.
    classes_, feature_importances_
    """

    _rules: ClassVar[dict[str, rules.Rule]] = TableClassifier._rules | {
        "m": rules.whole(1),
        "n_networks": rules.whole(2, 100),
        "alpha": rules.POSITIVE,
        "loss": rules.one_of("cll", "mse"),
        "l2": rules.NOT_NEGATIVE | rules.one_of("auto"),
        "max_iter": rules.whole(1),
        "start": rules.one_of("naive-bayes", "random"),
        "precondition": rules.FLAG,
        "numeric": rules.one_of("linear", "bins"),
        "random_state": rules.SEED,
    }
    _warm_up_arguments: ClassVar[dict[str, object]] = {"m": 2, "l2": 1.0, "max_iter": 2}

    def __init__(
        self,
        *,
        m: int = 16,
        n_networks: int = 5,
        alpha: float = 2.0,
        loss: str = "cll",
        l2: float | str = "auto",
        max_iter: int = 100,
        start: str = "naive-bayes",
        precondition: bool = False,
        numeric: str = "linear",
        smoothing: str = "m-estimate",
        prior_weight: float = 1.0,
        missing: str = "value",
        bins: str | int = "mdl",
        binning: str = "frequency",
        random_state: Any = None,
    ) -> None:
        self.m = m
        self.n_networks = n_networks
        self.alpha = alpha
        self.loss = loss
        self.l2 = l2
        self.max_iter = max_iter
        self.start = start
        self.precondition = precondition
        self.numeric = numeric
        self.smoothing = smoothing
        self.prior_weight = prior_weight
        self.missing = missing
        self.bins = bins
        self.binning = binning
        self.random_state = random_state

    @trait
    def nnn_input(self) -> str:
        return "cut" if self.numeric == "bins" and self.bins == "mdl" else "raw"

    @trait
    def nnn_description(self) -> str:
        numbers = self._binning() if self.numeric == "bins" else "piecewise-linear numbers"
        return f"NNN-C, {self.n_networks} networks of {self.m} WANBIA-C neurons, on {numbers}"

    def fit(self, X: Any, y: Any) -> Self:
        columns, labels = self._read(X, y)
        linear, k = self.numeric == "linear", len(self.classes_)
        self._encoder = Encoder(
            [
                piecewise.learn_knots(column, self.missing)
                if linear and not isinstance(column, Nominal)
                else learn_attribute(column, labels, self._binning(), self.missing)
                for column in columns
            ]
        )
        copies = 30 + 10 * self.n_networks  # L-BFGS's history, and each network's tables
        rules.check_memory(4 * copies * self._table_size() * padded(self.m, LANES), "NNN-C")
        rows = piecewise.design(self._encoder, columns, linear)
        random = self._generator()
        plan = Blueprint(
            self._encoder, piecewise.knot_counts(self._encoder, linear), k, int(self.m),
            float(self.alpha), self.loss, self.start == "naive-bayes", self.precondition,
            self._smooth,
        )  # fmt: skip
        networks = [Network(plan, random) for _ in range(self.n_networks)]
        iterations, self.l2_ = 0, 1.0 if self.l2 == "auto" else float(self.l2)
        if self.l2 == "auto" and len(labels) >= self.n_networks:
            self.l2_, iterations = self._search(networks, rows, labels, random)
        for network in networks:
            network.take(rows, labels)
            iterations += len(network.descend(self.l2_, self.max_iter).values)
        tables, weights = zip(*(net.coefficients(net.x) for net in networks), strict=True)
        self._table = np.concatenate(tables, axis=2)
        self._output = np.concatenate(weights) / np.float32(len(networks))
        self.n_iter_ = round(iterations / len(networks))
        counts = piecewise.soft_counts(self._encoder, rows, labels, k)
        self.feature_importances_ = attribute_shares(
            self._encoder, counts, self._table * self._output
        )
        return self

    def _search(
        self,
        networks: list[Network],
        rows: sparse.csr_array,
        labels: Array,
        random: np.random.Generator,
    ) -> tuple[float, int]:
        """The best penalty and the iterations spent. The networks are left as it found them."""
        order = random.permutation(len(labels))
        folds = np.empty(len(labels), int)
        folds[order[np.argsort(labels[order], kind="stable")]] = np.arange(len(labels)) % len(
            networks
        )
        held_out = [(rows[folds == f], labels[folds == f]) for f in range(len(networks))]
        for fold, network in enumerate(networks):
            network.take(rows[folds != fold], labels[folds != fold])
        lowest, best, kept, iterations = np.inf, 0, [net.x for net in networks], 0
        for step, l2 in enumerate(_PENALTIES):
            loss = 0.0
            for network, (held_rows, held_labels) in zip(networks, held_out, strict=True):
                iterations += len(network.descend(l2, _TRIAL_ITERATIONS).values)
                scores = class_scores(
                    *network.coefficients(network.x), float(self.alpha), held_rows
                )
                loss += _held_out_loss(softmax(scores, axis=1), held_labels)
            if loss < lowest:
                lowest, best, kept = loss, step, [net.x for net in networks]
            elif step - best >= _PATIENCE:
                break
        for network, x in zip(networks, kept, strict=True):
            network.x = x
        return float(_PENALTIES[best]), iterations

    def _scores(self, columns: list[Column]) -> Array:
        rows = piecewise.design(self._encoder, columns, self.numeric == "linear")
        return class_scores(self._table, self._output, float(self.alpha), rows)

    def _saved_arrays(self) -> dict[str, Array]:
        return {"table": self._table, "output": self._output}

    def _restore_arrays(self, arrays: Mapping[str, Array]) -> None:
        neurons = self.n_networks * padded(self.m, LANES)
        self._table = checked_array(arrays, "table", (*self._table_shape(), neurons), np.float32)
        self._output = checked_array(arrays, "output", (neurons,), np.float32)
