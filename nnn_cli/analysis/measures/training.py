"""The measures that describe training, or several runs together, rather than predictions."""

import math

import numpy as np

from nnn_cli.analysis.measures.contract import FitsByRun, Measure
from nnn_cli.analysis.measures.formulas import RATE
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Fit


def _overfit(fit: Fit) -> float | None:
    if fit.train_accuracy is None:
        return None
    return fit.train_accuracy - float((fit.predicted == fit.truth).mean())


def _overfit_by_run(runs: FitsByRun) -> Array:
    """Pooled as the two accuracies are, so that it is their difference with unequal folds too."""
    gaps = []
    for run in runs:
        on_training = np.array([fit.train_accuracy for fit in run], dtype=float).mean()
        on_test = np.concatenate([fit.predicted == fit.truth for fit in run]).mean()
        gaps.append(on_training - on_test)
    return np.array(gaps)


def _aligned(runs: FitsByRun) -> tuple[Array, Array] | None:
    """The truth and the (runs, rows) predictions, if several runs each test the same rows once."""
    if len(runs) < 2:
        return None
    tested = np.unique(np.concatenate([fit.test for fit in runs[0]]))
    predicted = []
    for run in runs:
        rows = np.concatenate([fit.test for fit in run])
        order = np.argsort(rows)
        if not np.array_equal(rows[order], tested):
            return None
        predicted.append(np.concatenate([fit.predicted for fit in run])[order])
    return np.concatenate([fit.truth for fit in runs[-1]])[order], np.stack(predicted)


def bias_and_variance(runs: FitsByRun) -> tuple[float, float]:
    """Kohavi and Wolpert's, with the correction for a small number of runs."""
    aligned = _aligned(runs)
    if aligned is None:
        return math.nan, math.nan
    truth, predicted = aligned
    n_runs, n_rows = predicted.shape
    n_classes = len(runs[0][0].classes)
    _, votes = np.unique(np.arange(n_rows) * n_classes + predicted, return_counts=True)
    agreement = (votes**2).sum() / (n_runs**2 * n_rows)  # the mean of Σ p²
    accuracy = (predicted == truth).mean()
    bias = (1 - 2 * accuracy + agreement - (1 - agreement) / (n_runs - 1)) / 2
    return float(bias), float(1 - accuracy - bias)


def _fits_at_the_limit(runs: FitsByRun) -> float:
    return sum(fit.hit_limit for run in runs for fit in run)


def _condition(runs: FitsByRun) -> float:
    numbers = [fit.diagnostics.get("condition", math.nan) for run in runs for fit in run]
    return math.exp(np.log(np.hstack(numbers)).mean())


def to_same_objective(a: Fit, b: Fit, measure: str) -> tuple[float, float]:
    """Iterations or seconds until each fit is as low as the worse of their final values."""
    if "curve_seconds" not in a.diagnostics or "curve_seconds" not in b.diagnostics:
        return math.nan, math.nan
    goal = max(a.diagnostics["loss_curve"][-1], b.diagnostics["loss_curve"][-1])

    def reached(fit: Fit) -> float:
        step = int(np.argmax(fit.diagnostics["loss_curve"] <= goal))
        if measure == "iterations_to_same":
            return step + 1
        return float(fit.diagnostics["curve_seconds"][step])

    return reached(a), reached(b)


OF_TRAINING_ROWS = {"train_accuracy", "overfit"}  # which are predicted only for these
TIMES = {"seconds", "cpu_seconds", "predict_seconds", "seconds_to_same"}
TRAINING_MEASURES = {
    "train_accuracy": Measure(
        "Training accuracy",
        meaning="The accuracy on the training rows.",
        of_fit=lambda fit: fit.train_accuracy,
        higher_is_better=True,
        style=".2f",
        percent=True,
        bounds=RATE,
    ),
    "overfit": Measure(
        "Training minus test accuracy",
        meaning="How much better the model does on the rows that it has seen.",
        of_fit=_overfit,
        of_runs=_overfit_by_run,
        style=".2f",
        percent=True,
        bounds=(-1.0, 1.0),
    ),
    "bias": Measure(
        "Bias",
        meaning="Kohavi and Wolpert's bias, corrected for a small number of runs.",
        of_runs=lambda runs: bias_and_variance(runs)[0],
        bounds=RATE,
    ),
    "variance": Measure(
        "Variance",
        meaning="The part of the error that comes from predictions changing between runs.",
        of_runs=lambda runs: bias_and_variance(runs)[1],
        bounds=RATE,
    ),
    "seconds": Measure(
        "Training seconds",
        meaning="The clock time of training, without compiling.",
        of_fit=lambda fit: fit.seconds,
        bounds=(0, math.inf),
        cost=True,
    ),
    "cpu_seconds": Measure(
        "CPU seconds",
        meaning="The processor time of training and of predicting the test rows.",
        of_fit=lambda fit: fit.cpu_seconds,
        bounds=(0, math.inf),
        cost=True,
    ),
    "predict_seconds": Measure(
        "Prediction seconds",
        meaning="The clock time of predicting the test rows.",
        of_fit=lambda fit: fit.predict_seconds,
        bounds=(0, math.inf),
        cost=True,
    ),
    "iterations": Measure(
        "Iterations",
        meaning="The iterations of training, if the model has `n_iter_`.",
        of_fit=lambda fit: fit.iterations,
        bounds=(0, math.inf),
        style=".1f",
        cost=True,
    ),
    "hit_limit": Measure(
        "Fits at the iteration limit",
        meaning="How many fits warned that they had not converged.",
        of_runs=_fits_at_the_limit,
        style=".0f",
    ),
    "condition": Measure(
        "Condition number",
        meaning="Of the log loss's Hessian, under a linear model's rescaling.",
        of_runs=_condition,
        style=".1e",
        cost=True,
    ),
    "iterations_to_same": Measure(
        "Iterations to the same objective",
        meaning="What each of two models takes to reach the worse of their final losses.",
        style=".1f",
        cost=True,
        paired=True,
    ),
    "seconds_to_same": Measure(
        "Seconds to the same objective", meaning="The same, as clock time.", cost=True, paired=True
    ),
}
