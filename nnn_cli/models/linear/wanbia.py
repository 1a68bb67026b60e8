"""WANBIA-C and its relatives: one objective under several parameterizations."""

import io
import warnings
from collections.abc import Iterable
from typing import IO, Any, ClassVar, Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state

from nnn_cli.arrays import Array
from nnn_cli.errors import InputError, some
from nnn_cli.models import lbfgs, rules
from nnn_cli.models.base import select_rows
from nnn_cli.models.encoding.columns import Column, n_rows, read_columns, read_labels
from nnn_cli.models.encoding.count import count
from nnn_cli.models.linear import sgd
from nnn_cli.models.linear.naive_bayes import LinearClassifier
from nnn_cli.models.linear.objective import TableLoss, ridge_metric

SAMPLE_ROWS = 100_000  # from which a stream's cut points are learned
_CHUNK_ROWS = 5_000  # in which `fit` hands a table to the streaming learner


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
    max_iter, tol : int, float
        L-BFGS stops at `max_iter`, with a ConvergenceWarning, or when an iteration lowers
        the objective by less than `tol` of itself.
    weights : {"value", "attribute"}
        A weight per class and value, or one per attribute (WANBIA; the NNN paper's equation 2).
    solver : {"lbfgs", "sgd"}
        "sgd" is the out-of-core learner, which `partial_fit` always uses. It takes no penalty.
    passes, learning_rate : int, float or "auto"
        For "sgd". "auto" tries step sizes on some of the training rows.
    smoothing, prior_weight, missing, bins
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
    classes_, feature_importances_
    """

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

    def __init__(
        self,
        *,
        loss: str = "cll",
        precondition: bool | str = True,
        l2: float = 0.0,
        max_iter: int = 1000,
        tol: float = 1e-9,
        weights: str = "value",
        solver: str = "lbfgs",
        passes: int = 20,
        learning_rate: float | str = "auto",
        smoothing: str = "m-estimate",
        prior_weight: float = 1.0,
        missing: str = "value",
        bins: str | int = "mdl",
        n_jobs: int | None = None,
        random_state: Any = None,
    ) -> None:
        self.loss = loss
        self.precondition = precondition
        self.l2 = l2
        self.max_iter = max_iter
        self.tol = tol
        self.weights = weights
        self.solver = solver
        self.passes = passes
        self.learning_rate = learning_rate
        self.smoothing = smoothing
        self.prior_weight = prior_weight
        self.missing = missing
        self.bins = bins
        self.n_jobs = n_jobs
        self.random_state = random_state

    @property
    def _by_naive_bayes(self) -> bool:
        return bool(self.precondition) and self.precondition != "jacobi"

    def _check_arguments(self, *, streaming: bool = False) -> None:
        super()._check_arguments()
        if self.weights == "attribute" and not self._by_naive_bayes:
            raise InputError("weights='attribute' weighs naive Bayes; it needs precondition=True.")
        if (streaming or self.solver == "sgd") and (self.l2 or self.weights != "value"):
            raise InputError("Stochastic gradient descent needs l2=0 and weights='value'.")

    def _scale(self, counts: Array) -> Array:
        """What multiplies w to give β."""
        if self._by_naive_bayes:
            return self._smooth(counts)
        scale = np.repeat(self._encoder.live, counts.shape[1], axis=1)
        if self.precondition:
            # At zero all classes are equally likely, so the diagonal is a multiple of the counts.
            scale /= np.sqrt(np.maximum(counts.sum(axis=1, keepdims=True), 1))
        return scale

    def fit(self, X: Any, y: Any) -> Self:
        self.__dict__.pop("_descent", None)
        if self.solver == "sgd":
            return self._fit_in_chunks(*self._read(X, y))
        codes, labels, counts = self._encode_and_count(X, y)
        rules.check_memory(8 * 40 * counts.size, "L-BFGS on these attributes")
        loss = TableLoss(self._encoder, codes, labels, len(self.classes_), self.n_jobs)
        del codes
        solve = self._solve_per_value if self.weights == "value" else self._solve_per_attribute
        table, solution = solve(loss, self._scale(counts))
        self._set_table(table, counts)
        self.loss_curve_, self._seconds = solution.values, solution.seconds
        self.n_iter_, self.converged_ = len(solution.values), not solution.hit_limit
        if solution.hit_limit:
            message = f"L-BFGS stopped at max_iter={self.max_iter}. Raise it, or set l2 above 0."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def _solve_per_value(self, loss: TableLoss, scale: Array) -> tuple[Array, lbfgs.Solution]:
        live = np.repeat(self._encoder.live, scale.shape[1], axis=1)
        # The penalty is l2/2 |reach × w - centre|².
        reach, centre = (live, live) if self._by_naive_bayes else (scale.copy(), 0 * live)
        if not self._by_naive_bayes:
            reach[0] = 0

        def objective(flat: Array) -> tuple[float, Array]:
            w = flat.reshape(scale.shape)
            value, gradient = loss(self.loss, w * scale)
            gradient *= scale
            if self.l2:
                distance = reach * w - centre
                value += self.l2 / 2 * lbfgs.dot(distance.ravel(), distance.ravel())
                gradient += self.l2 * reach * distance
            return value, gradient.ravel()

        def metric_at(flat: Array) -> lbfgs.Metric:
            return ridge_metric(self._encoder, loss.curvature(flat.reshape(scale.shape)), self.l2)

        # Ridge logistic regression has one minimum, so a shorter path changes only the time.
        ridge = self.l2 >= 1e-6 and self.loss == "cll" and not self.precondition
        solution = lbfgs.minimize(
            objective,
            np.zeros(scale.size),
            max_iter=self.max_iter,
            tol=self.tol,
            metric_at=metric_at if ridge else None,
        )
        return solution.weights.reshape(scale.shape) * scale, solution

    def _solve_per_attribute(self, loss: TableLoss, scale: Array) -> tuple[Array, lbfgs.Solution]:
        owners, firsts = self._encoder.owners, self._encoder.offsets[:-1]

        def objective(w: Array) -> tuple[float, Array]:
            value, by_slot = loss(self.loss, w[owners, None] * scale)
            gradient = np.add.reduceat((by_slot * scale).sum(axis=1), firsts)
            return value + self.l2 / 2 * lbfgs.dot(w - 1, w - 1), gradient + self.l2 * (w - 1)

        start = np.zeros(len(firsts))
        solution = lbfgs.minimize(objective, start, max_iter=self.max_iter, tol=self.tol)
        return solution.weights[owners, None] * scale, solution

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> Self:
        """Add a chunk to the counts, and take one stochastic gradient pass over it.

        The first call needs `classes`, and fixes the cut points and the nominal values, so
        make that chunk a fair sample. Chunks should each mix the classes. After `fit`,
        learning goes on from the fitted coefficients.
        """
        self._check_arguments(streaming=True)
        first = not hasattr(self, "classes_")
        if first and classes is None:
            raise InputError("classes must be passed on the first call to partial_fit.")
        columns = read_columns(self, X, reset=first)
        if first:
            known = np.unique(classes)
            labels = _places(y, known, n_rows(columns))
            self._learn_stream_encoder(columns, labels, known)
        else:
            labels = _places(y, self.classes_, n_rows(columns))
        if not hasattr(self, "_descent"):
            self._begin_descent(None if first else self._table)
        order = self._random.permutation(len(labels))
        codes, labels = self._encoder.encode(select_rows(columns, order)), labels[order]
        self._counts += count(self._encoder, codes, labels, len(self.classes_))
        self._learn_pass([(codes, labels)])
        return self

    def _learn_stream_encoder(self, columns: list[Column], labels: Array, classes: Array) -> None:
        self.classes_ = classes
        self._learn_encoder(columns, labels)

    def _begin_descent(self, table: Array | None = None) -> None:
        self._random = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        self._counts = np.zeros(self._table_shape())
        rate = 0.0 if self.learning_rate == "auto" else float(self.learning_rate)
        self._descent = sgd.Descent(self._encoder, len(self.classes_), self.loss, rate)
        if table is not None:
            self._descent.state[::2, :, : table.shape[1]] = table
        self.loss_curve_, self.converged_ = np.empty(0), True

    def _learn_pass(self, chunks: Iterable[tuple[Array, Array]]) -> None:
        scale, descent, met = self._scale(self._counts), self._descent, 0.0
        for codes, labels in chunks:
            if not descent.rate:
                descent.rate = sgd.choose_rate(self._encoder, codes, labels, scale, self.loss)
            met += descent.learn(codes, labels, scale)
        self._set_table(descent.table, self._counts)
        self.loss_curve_ = np.append(self.loss_curve_, met)
        self.n_iter_ = len(self.loss_curve_)

    def _fit_stream(self, chunks: Iterable[tuple[list[Column], Array]], file: IO[bytes]) -> Self:
        """With the encoder learned: one pass to count and to fill `file`, then passes over that."""
        self._begin_descent()
        spool = sgd.Spool(file, self._random)
        for columns, labels in chunks:
            codes = self._encoder.encode(columns)
            self._counts += count(self._encoder, codes, labels, len(self.classes_))
            spool.write(codes, labels)
        for _ in range(self.passes):
            self._learn_pass(spool.mixtures())
        return self

    def _fit_in_chunks(self, columns: list[Column], labels: Array) -> Self:
        sample = check_random_state(self.random_state).permutation(len(labels))[:SAMPLE_ROWS]
        self._learn_encoder(select_rows(columns, sample), labels[sample])
        parts = (slice(row, row + _CHUNK_ROWS) for row in range(0, len(labels), _CHUNK_ROWS))
        chunks = ((select_rows(columns, part), labels[part]) for part in parts)
        return self._fit_stream(chunks, io.BytesIO())


def _places(y: Any, classes: Array, expected: int) -> Array:
    found, labels = read_labels(y, expected)
    if len(strangers := np.setdiff1d(found, classes)):
        raise InputError(f"y holds {some(strangers)}, which `classes` did not list. Add them.")
    return np.searchsorted(classes, found).astype(np.int32)[labels]
