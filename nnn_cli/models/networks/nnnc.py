"""NNN-C: a Normalizing Neural Network whose hidden neurons are WANBIA-C models."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from nnn_cli.arrays import Array
from nnn_cli.models import rules
from nnn_cli.models.base import CountingClassifier
from nnn_cli.models.docstrings import documented
from nnn_cli.models.encoding.columns import Column, Nominal
from nnn_cli.models.encoding.encode import Attribute, Encoder, learn_attribute
from nnn_cli.models.folds import inner_groups, read_groups
from nnn_cli.models.importances import attribute_shares
from nnn_cli.models.kernels.nnn import LANES
from nnn_cli.models.kernels.simd import padded
from nnn_cli.models.networks import piecewise
from nnn_cli.models.networks.ensemble import Ensemble, iteration_budget
from nnn_cli.models.networks.network import Architecture, class_scores
from nnn_cli.models.state import checked_array
from nnn_cli.models.traits import ALL_SHORTCUTS, trait
from nnn_cli.models.weights import TrainingRows, read_sample_weight

_UNSEARCHED_PENALTY = 1.0  # when there are fewer rows or groups than networks


@dataclass(eq=False, repr=False, kw_only=True)
class NNNCClassifier(CountingClassifier):
    """An NNN with a weight per hidden neuron, class and attribute value. It needs no tuning.

    The training rows are dealt into `n_networks` folds, and a network is trained without each.
    They share a penalty, lowered step by step while it helps on the rows that they left out.
    Each then goes on with all rows, and their neurons are joined in one hidden layer.

    Parameters
    ----------
    m : int
        Hidden neurons in each network.
    n_networks : int
        Networks, and so folds in the search for the penalty, from 2 to 100.
    alpha : float
        Steepness of every neuron's softmax.
    loss : {"cll", "mse"}
        Negative log-likelihood, or the squared error of the probabilities.
    l2 : "auto" or float
        Strength of the pull toward the starting weights. "auto" searches for it.
    max_iter : int
        L-BFGS iterations on all rows. It is a budget, and reaching it is normal.
        With over 20 classes only 20 / classes of it is used, but at least 30%.
    start : {"naive-bayes", "random"}
        Whether the random starting weights have the naive Bayes tables added to them.
    precondition : bool
        Rescale the weights by the naive Bayes tables, as WANBIA-C does.
    numeric : {"linear", "bins"}
        A number enters as a piecewise-linear function over 5 quantile intervals, or by `bins`.
    smoothing, prior_weight, missing, bins, binning, class_weight
        As in `NaiveBayesClassifier`.
    n_jobs : int or None
        Threads; None for all cores. The result does not depend on it.
    random_state : int, RandomState or None
        Seeds the starting weights and the folds.

    Attributes
    ----------
    l2_ : float
        The penalty that was used.
    n_iter_ : int
        Mean iterations of a network, those of the search included.
    classes_ : ndarray of shape (n_classes,)
        The labels that training saw, sorted.
    feature_importances_ : ndarray of shape (n_features,)
        Each attribute's share in the spread of the neurons' weighted scores.
    """

    m: int = 16
    n_networks: int = 5
    alpha: float = 2.0
    loss: str = "cll"
    l2: float | str = "auto"
    max_iter: int = 100
    start: str = "naive-bayes"
    precondition: bool = False
    numeric: str = "linear"
    n_jobs: int | None = None
    random_state: Any = None

    nnn_shortcuts = ALL_SHORTCUTS

    _rules: ClassVar[dict[str, rules.Rule]] = CountingClassifier._rules | {
        "m": rules.whole(1),
        "n_networks": rules.whole(2, 100),
        "alpha": rules.POSITIVE,
        "loss": rules.one_of("cll", "mse"),
        "l2": rules.NOT_NEGATIVE | rules.one_of("auto"),
        "max_iter": rules.whole(1),
        "start": rules.one_of("naive-bayes", "random"),
        "precondition": rules.FLAG,
        "numeric": rules.one_of("linear", "bins"),
        "n_jobs": rules.JOBS,
        "random_state": rules.SEED,
    }
    _warm_up_arguments: ClassVar[dict[str, object]] = {"m": 2, "l2": 1.0, "max_iter": 2}

    @trait
    def nnn_input(self) -> str:
        return "cut" if self.numeric == "bins" and self.bins == "mdl" else "raw"

    @trait
    def nnn_description(self) -> str:
        numbers = self._binning() if self.numeric == "bins" else "piecewise-linear numbers"
        networks = f"{self.n_networks} normalizing networks of {self.m} WANBIA-C neurons"
        return f"nnn's own NNN-C, which averages {networks}, on {numbers}"

    @property
    def nnn_tuning(self) -> str:
        return "its penalty by an inner cross-validation" if self.l2 == "auto" else ""

    @documented()
    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None, nnn_context: Any = None
    ) -> Self:
        """Search for the penalty, unless `l2` gives it, and then train on all rows.

        With fewer groups or rows than networks there is no search, and the penalty is 1.
        """
        training = self._read(X, y, sample_weight)
        columns, labels, weights = training.columns, training.labels, training.weights
        groups = inner_groups(groups, nnn_context)
        if sample_weight is not None and groups is not None:
            groups = read_groups(groups, len(y))[read_sample_weight(sample_weight, len(y)) > 0]
        groups = read_groups(groups, len(labels))
        linear, k = self.numeric == "linear", len(self.classes_)
        self._encoder = Encoder([self._learn_attribute(column, training) for column in columns])
        architecture = Architecture(
            encoder=self._encoder,
            knots=piecewise.knot_counts(self._encoder, linear),
            n_classes=k,
            m=int(self.m),
            alpha=float(self.alpha),
            loss=self.loss,
            from_bayes=self.start == "naive-bayes",
            precondition=self.precondition,
            smooth=self._smooth,
        )
        rows = piecewise.design(self._encoder, columns, linear)
        ensemble = Ensemble(
            architecture, rows, labels, weights, self.n_networks, self.n_jobs, self._generator()
        )
        if self.l2 != "auto":
            self.l2_ = float(self.l2)
        elif groups.max() + 1 >= self.n_networks:
            self.l2_ = ensemble.search(groups).l2
        else:
            self.l2_ = _UNSEARCHED_PENALTY
        percent_used = iteration_budget(k)  # the budget is stated for 100 iterations
        max_iter = max(1, int(self.max_iter) * percent_used // 100)
        self._table, self._output = ensemble.finish(self.l2_, max_iter)
        self.n_iter_ = round(ensemble.iterations / self.n_networks)
        counts = piecewise.soft_counts(self._encoder, rows, labels, weights, k)
        self.feature_importances_ = attribute_shares(
            self._encoder, counts, self._table * self._output
        )
        return self

    def _learn_attribute(self, column: Column, training: TrainingRows) -> Attribute:
        if self.numeric == "linear" and not isinstance(column, Nominal):
            return piecewise.learn_knots(column, self.missing)
        return learn_attribute(column, training, self._binning(), self.missing)

    def _scores(self, columns: list[Column]) -> Array:
        rows = piecewise.design(self._encoder, columns, self.numeric == "linear")
        return class_scores(self._table, self._output, float(self.alpha), rows)

    def _saved_arrays(self) -> dict[str, Array]:
        return {"table": self._table, "output": self._output}

    def _restore_arrays(self, arrays: Mapping[str, Array]) -> None:
        neurons = self.n_networks * padded(self.m, LANES)
        self._table = checked_array(arrays, "table", (*self._table_shape(), neurons), np.float32)
        self._output = checked_array(arrays, "output", (neurons,), np.float32)
