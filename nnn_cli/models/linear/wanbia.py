"""WANBIA-C and its relatives: one objective under several parameterizations."""

import io
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import IO, Any, ClassVar, Self, cast

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError
from nnn_cli.models import rules
from nnn_cli.models.docstrings import documented
from nnn_cli.models.encoding.columns import n_rows, read_columns
from nnn_cli.models.linear import batch, conditioning
from nnn_cli.models.linear.naive_bayes import LinearClassifier
from nnn_cli.models.linear.objective import TableLoss
from nnn_cli.models.linear.streaming import StreamLearner, in_chunks, places_among
from nnn_cli.models.traits import ALL_SHORTCUTS, trait
from nnn_cli.models.weights import TrainingRows, class_weights

SAMPLE_ROWS = 100_000  # from which a stream's cut points are learned
_LOSS_NAMES = {"cll": "log loss", "mse": "squared error", "hinge": "the squared hinge"}
_PLAIN_NAMES = {
    "cll": "logistic regression",
    "mse": "softmax regression under squared error",
    "hinge": "a linear model under the squared hinge",
}


@dataclass(eq=False, repr=False, kw_only=True)
class WanbiaCClassifier(LinearClassifier):
    """Naive Bayes with a learned exponent on every probability (Zaidi, Petitjean and Webb).

    Class scores are sums of coefficients β = w × log θ, where θ is naive Bayes's table. Without
    that rescaling β = w: logistic regression under "cll", the slides' ANN under "mse".
    The objective is the loss summed over rows, plus the penalty. Weights start at zero.

    Parameters
    ----------
    loss : {"cll", "mse", "hinge"}
        Negative log-likelihood, half the squared error of the probabilities, or the
        multi-class squared hinge (whose softmax outputs are not calibrated).
    precondition : bool or "jacobi"
        True rescales by log θ; "jacobi" by the inverse root of the Hessian's diagonal at zero.
    l2 : float
        With the naive Bayes rescaling, adds l2/2 Σ (w - 1)², a pull toward naive Bayes.
        Otherwise adds l2/2 Σ β² without the intercepts (scikit-learn's C = 1/l2, or 2/l2
        with two classes).
    max_iter : int
        L-BFGS stops after this many iterations, with a ConvergenceWarning.
    tol : float
        L-BFGS stops when an iteration lowers the objective by less than this share of itself.
    weights : {"value", "attribute"}
        A weight per class and value, or one per attribute (WANBIA; the NNN paper's equation 2).
    solver : {"lbfgs", "sgd"}
        "sgd" is the out-of-core learner, which `partial_fit` always uses. It takes no penalty.
    passes : int
        How often "sgd" goes through the rows.
    learning_rate : float or "auto"
        The step size of "sgd". "auto" tries some on a part of the training rows.
    smoothing, prior_weight, missing, bins, binning, class_weight
        As in `NaiveBayesClassifier`.
    n_jobs : int or None
        Threads; None for all cores. The result does not depend on it.
    random_state : int, RandomState or None
        Used by "sgd" alone.

    Attributes
    ----------
    n_iter_ : int
        Iterations, or passes.
    loss_curve_ : ndarray of shape (n_iter_,)
        The objective after each iteration; under "sgd", the loss met during each pass.
    converged_ : bool
        False when L-BFGS stopped at `max_iter`.
    classes_ : ndarray of shape (n_classes,)
        The labels that training saw, sorted.
    feature_importances_ : ndarray of shape (n_features,)
        Each attribute's share in the spread of the class scores.
    """

    loss: str = "cll"
    precondition: bool | str = True
    l2: float = 0.0
    max_iter: int = 1000
    tol: float = 1e-9
    weights: str = "value"
    solver: str = "lbfgs"
    passes: int = 20
    learning_rate: float | str = "auto"
    n_jobs: int | None = None
    random_state: Any = None

    nnn_shortcuts = ALL_SHORTCUTS

    is_linear_in_bins: ClassVar[bool] = True  # so it has an equation
    _rules: ClassVar[dict[str, rules.Rule]] = LinearClassifier._rules | {
        "loss": rules.one_of("cll", "mse", "hinge"),
        "precondition": rules.FLAG | rules.one_of("jacobi"),
        "l2": rules.NOT_NEGATIVE,
        "max_iter": rules.whole(1),
        "tol": rules.NOT_NEGATIVE,
        "weights": rules.one_of("value", "attribute"),
        "solver": rules.one_of("lbfgs", "sgd"),
        "passes": rules.whole(1),
        "learning_rate": rules.POSITIVE | rules.one_of("auto"),
        "n_jobs": rules.JOBS,
        "random_state": rules.SEED,
    }
    _warm_up_arguments: ClassVar[dict[str, object]] = {"max_iter": 2, "passes": 1}
    _stream = cast(StreamLearner | None, None)  # what `partial_fit` goes on from

    @property
    def _by_naive_bayes(self) -> bool:
        return bool(self.precondition) and self.precondition != "jacobi"

    @trait
    def nnn_random(self) -> bool:
        return self.solver == "sgd" and self.random_state is None

    @trait
    def nnn_calibrated(self) -> bool:
        return self.loss != "hinge"

    @trait
    def nnn_objective(self) -> str:
        if self.solver != "lbfgs":
            return ""
        objective = self.loss
        if self.class_weight is not None:
            objective += f" weighted by {self.class_weight}"
        if self.l2:
            toward = "naive Bayes" if self._by_naive_bayes else "zero"
            objective += f" with l2 = {self.l2} toward {toward}"
        return objective

    @trait
    def nnn_description(self) -> str:
        if self._by_naive_bayes:
            family = "WANBIA-C" if self.weights == "value" else "WANBIA"
            model = f"{family} (weighted naive Bayes) under {_LOSS_NAMES[self.loss]}"
        else:
            model = _PLAIN_NAMES[self.loss]
        penalty = f"with the penalty l2 = {self.l2:g}" if self.l2 else "without a penalty"
        parts = [f"{model} {penalty}"]
        if self.precondition == "jacobi":
            parts.append("with Jacobi's rescaling")
        if self.solver == "sgd":
            parts.append("by stochastic gradient descent")
        return ", ".join([*parts, f"on {self._binning()}"])

    def nnn_check(self) -> None:
        super().nnn_check()
        if self.weights == "attribute" and not self._by_naive_bayes:
            raise InputError("weights='attribute' weighs naive Bayes; it needs precondition=True.")
        if self.solver == "sgd":
            self._check_streaming()

    def _check_streaming(self) -> None:
        if self.l2 or self.weights != "value":
            raise InputError("Stochastic gradient descent needs l2=0 and weights='value'.")

    def nnn_diagnostics(self) -> dict[str, Array]:
        diagnostics = super().nnn_diagnostics() | {"loss_curve": self.loss_curve_}
        if self._stream is None:
            diagnostics["curve_seconds"] = self._seconds
        return diagnostics

    def nnn_condition(self, X: Any, y: Any) -> float:
        """The condition number of the CLL's Hessian under this model's rescaling, or NaN.

        The point is the optimum of logistic regression with l2 = 1, which exists for separable
        data too and is the same for every rescaling. The Hessian has no penalty in it.
        """
        model = clone(self).set_params(class_weight=None)
        codes, counts = model._encode_and_count(model._read(X, y))
        if not conditioning.is_measurable(counts):
            return np.nan
        ridge = clone(model).set_params(
            loss="cll", precondition=False, l2=1.0, weights="value", solver="lbfgs", max_iter=1000
        )
        probabilities = ridge.fit(X, y).predict_proba(X)
        slots = codes.T + model._encoder.offsets[:-1]
        return conditioning.hessian_condition(slots, model._scale(counts), counts, probabilities)

    def _scale(self, counts: Array) -> Array:
        """What multiplies w to give β."""
        if self._by_naive_bayes:
            return self._smooth(counts)
        scale = np.repeat(self._encoder.live, counts.shape[1], axis=1)
        if self.precondition:
            # At zero all classes are equally likely, so the diagonal is a multiple of the counts.
            scale /= np.sqrt(np.maximum(counts.sum(axis=1, keepdims=True), 1))
        return scale

    @documented()
    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Count as naive Bayes does, and then learn the weights from zero.

        If L-BFGS stops at `max_iter`, it gives a ConvergenceWarning.
        """
        self._stream = None
        rows = self._read(X, y, sample_weight)
        if self.solver == "sgd":
            shuffled = check_random_state(self.random_state).permutation(len(rows.labels))
            self._learn_encoder(rows.select(shuffled[:SAMPLE_ROWS]))
            return self._fit_chunks(in_chunks(rows), io.BytesIO())
        codes, counts = self._encode_and_count(rows)
        rules.check_memory(8 * 40 * counts.size, "L-BFGS on these attributes")
        table_loss = TableLoss(
            self._encoder, codes, rows.labels, rows.weights, len(self.classes_), self.n_jobs
        )
        del codes, rows
        problem = batch.Problem(
            encoder=self._encoder,
            table_loss=table_loss,
            loss=self.loss,
            scale=self._scale(counts),
            l2=self.l2,
            max_iter=self.max_iter,
            tol=self.tol,
        )
        if self.weights == "attribute":
            table, solution = batch.solve_per_attribute(problem)
        else:
            table, solution = batch.solve_per_value(
                problem, rescaled=bool(self.precondition), toward_bayes=self._by_naive_bayes
            )
        self._set_table(table, counts)
        self.loss_curve_, self._seconds = solution.values, solution.seconds
        self.n_iter_, self.converged_ = len(solution.values), not solution.hit_limit
        if solution.hit_limit:
            message = f"L-BFGS stopped at max_iter={self.max_iter}. Raise it, or set l2 above 0."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    @documented()
    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Add a chunk to the counts, and take one stochastic gradient pass over it.

        The first call fixes the cut points and the nominal values, so make that chunk a fair
        sample. Chunks should each mix the classes. After `fit`, learning goes on from the fitted
        coefficients. It needs `l2=0` and `weights="value"`, and cannot balance the classes.
        """
        self.nnn_check()
        self._check_streaming()
        first = not hasattr(self, "classes_")
        if first and classes is None:
            raise InputError("classes must be passed on the first call to partial_fit.")
        columns = read_columns(self, X, reset=first)
        known = np.unique(classes) if first else self.classes_
        labels = places_among(known, y, n_rows(columns))
        chunk = TrainingRows(columns, labels, self._stream_weights(known)[labels])
        if first:
            self.classes_ = known
            self._learn_encoder(chunk)
        stream = self._stream or self._new_stream(start=None if first else self._table)
        stream.learn_chunk(chunk, self._scale)
        return self._adopt(stream)

    def begin_stream(self, X: Any, y: Any) -> None:
        """Learn the classes, nominal values and cut points from a sample of a stream."""
        self._learn_encoder(self._read(X, y))
        self._check_streaming()

    def fit_stream(self, chunks: Iterable[tuple[Any, Array]], spool: IO[bytes]) -> Self:
        """After `begin_stream`, learn from tables whose labels are places in `classes_`.

        The chunks are read once, to count them and to fill `spool`. The passes then read that.
        """
        weights = self._stream_weights(self.classes_)
        read = (
            TrainingRows(read_columns(self, X, reset=False), labels, weights[labels])
            for X, labels in chunks
        )
        return self._fit_chunks(read, spool)

    def _stream_weights(self, classes: Array) -> Array:
        if self.class_weight == "balanced":
            raise InputError(
                "A stream's classes cannot be balanced in advance. Give each a weight."
            )
        return class_weights(self.class_weight, classes, sizes=np.ones(len(classes)))

    def _fit_chunks(self, chunks: Iterable[TrainingRows], spool: IO[bytes]) -> Self:
        stream = self._new_stream()
        stream.learn_all(chunks, spool, self.passes, self._scale)
        return self._adopt(stream)

    def _new_stream(self, start: Array | None = None) -> StreamLearner:
        return StreamLearner(
            self._encoder,
            n_classes=len(self.classes_),
            loss=self.loss,
            rate=None if self.learning_rate == "auto" else float(self.learning_rate),
            random=self._generator(),
            start=start,
        )

    def _adopt(self, stream: StreamLearner) -> Self:
        self._stream = stream
        self._set_table(stream.table, stream.counts)
        self.loss_curve_ = np.array(stream.losses)
        self.n_iter_, self.converged_ = len(stream.losses), True
        self.n_samples_seen_ = stream.n_rows
        return self
