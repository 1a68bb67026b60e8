"""What can be measured from a model's stored predictions on one data set."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from pydantic import AfterValidator

from nnn_cli.arrays import Array
from nnn_cli.errors import unknown
from nnn_cli.experiment.record import Fit

DECIMALS = 4  # equality at this precision is a draw
_LEAST_PROBABILITY = 1e-15


@dataclass(frozen=True)
class Measure:
    title: str
    higher_is_better: bool = False
    style: str = ".4f"
    percent: bool = False
    cost: bool = False  # spans decades: compared by ratio, drawn on a log scale
    needs_calibration: bool = False

    def show(self, value: float, *, signed: bool = False) -> str:
        if math.isnan(value):
            return ""
        text = format(value * 100 if self.percent else value, "+" * signed + self.style)
        return text.lstrip("+-") if not text.strip("+-0.") else text

    @property
    def heading(self) -> str:
        return f"{self.title} (%)" if self.percent else self.title


MEASURES = {
    "accuracy": Measure("Test accuracy", True, ".2f", percent=True),
    "train_accuracy": Measure("Training accuracy", True, ".2f", percent=True),
    "overfit": Measure("Training minus test accuracy", False, ".2f", percent=True),
    "error": Measure("0-1 loss"),
    "rmse": Measure("RMSE", needs_calibration=True),
    "log_loss": Measure("Log loss", needs_calibration=True),
    "bias": Measure("Bias"),
    "variance": Measure("Variance"),
    "seconds": Measure("Training seconds", style=".4f", cost=True),
    "iterations": Measure("Iterations", style=".1f", cost=True),
    "hit_limit": Measure("Fits at the iteration limit", style=".0f"),
    "condition": Measure("Condition number", style=".1e", cost=True),
    # These two belong to a pair of models.
    "iterations_to_same": Measure("Iterations to the same objective", style=".1f", cost=True),
    "seconds_to_same": Measure("Seconds to the same objective", style=".4f", cost=True),
}
PAIRED = ("iterations_to_same", "seconds_to_same")


def _known(name: str) -> str:
    if name not in MEASURES:
        raise unknown("measure", name, MEASURES)
    return name


MeasureName = Annotated[str, AfterValidator(_known)]


@dataclass(frozen=True)
class Scores:
    """Measures pooled within each run. A measure that does not apply is NaN."""

    by_run: dict[str, Array] = field(default_factory=dict)
    overall: dict[str, float] = field(default_factory=dict)
    n_fits: int = 0
    failure: str | None = None

    @property
    def n_runs(self) -> int:
        return len(self.by_run.get("accuracy", ()))

    def mean(self, measure: str) -> float:
        if measure in self.by_run:
            return float(self.by_run[measure].mean())
        return self.overall.get(measure, math.nan)

    def sd(self, measure: str) -> float:
        runs = self.by_run.get(measure, ())
        return float(np.std(runs, ddof=1)) if len(runs) > 1 else math.nan


def pooled(run: Sequence[Fit], name: str) -> Array:
    """One array of a run's folds, joined in the order of the data set's rows."""
    order = np.argsort(np.concatenate([fit.arrays["test"] for fit in run]), kind="stable")
    return np.asarray(np.concatenate([fit.arrays[name] for fit in run])[order])


def _probability_losses(run: Sequence[Fit]) -> tuple[float, float]:
    """RMSE, averaged over rows and classes as Weka does, and log loss in nats."""
    squares = logs = rows = 0.0
    for fit in run:
        if "probabilities" not in fit.arrays:
            return math.nan, math.nan
        p, truth = fit.arrays["probabilities"].astype(np.float64), fit.arrays["truth"]
        right = np.arange(len(p)), truth
        logs -= np.log(np.maximum(p[right], _LEAST_PROBABILITY)).sum()
        p[right] -= 1
        squares, rows = squares + np.einsum("ij,ij", p, p) / p.shape[1], rows + len(p)
    return math.sqrt(squares / rows), float(logs / rows)


def kohavi_wolpert_bias(predicted: Array, truth: Array, n_classes: int) -> float:
    """From (runs, rows) predictions, with the correction for a small number of runs."""
    n_runs, n_rows = predicted.shape
    _, votes = np.unique(np.arange(n_rows) * n_classes + predicted, return_counts=True)
    agreement = (votes**2).sum() / (n_runs**2 * n_rows)  # the mean of Σ p²
    squared = 1 - 2 * (predicted == truth).mean() + agreement
    return float((squared - (1 - agreement) / (n_runs - 1)) / 2)


def score(runs: Sequence[Sequence[Fit]]) -> Scores:
    def fact(name: str) -> Array:
        values = [[fit.facts.get(name) for fit in run] for run in runs]
        return np.asarray(np.array(values, dtype=float).mean(axis=1))

    fits = [fit for run in runs for fit in run]
    truth = pooled(runs[0], "truth")
    predicted = np.stack([pooled(run, "predicted") for run in runs])
    accuracy = (predicted == truth).mean(axis=1)
    rmse, log_loss = np.array([_probability_losses(run) for run in runs]).T
    by_run = {name: fact(name) for name in ("train_accuracy", "seconds", "iterations")}
    by_run |= {"accuracy": accuracy, "error": 1 - accuracy, "rmse": rmse, "log_loss": log_loss}
    by_run["overfit"] = by_run["train_accuracy"] - accuracy
    overall = {"hit_limit": float(sum(bool(fit.facts.get("hit_limit")) for fit in fits))}
    if len(runs) > 1:
        overall["bias"] = kohavi_wolpert_bias(predicted, truth, len(fits[0].facts["classes"]))
        overall["variance"] = float(1 - accuracy.mean() - overall["bias"])
    if "condition" in fits[0].arrays:
        overall["condition"] = math.exp(np.log([fit.arrays["condition"] for fit in fits]).mean())
    return Scores(by_run, overall, len(fits))


def to_same_objective(a: Fit, b: Fit, measure: str) -> tuple[float, float]:
    """Iterations or seconds until each fit is as low as the worse of their final values."""
    if "curve_seconds" not in a.arrays or "curve_seconds" not in b.arrays:
        return math.nan, math.nan
    goal = max(a.arrays["loss_curve"][-1], b.arrays["loss_curve"][-1])

    def reached(fit: Fit) -> float:
        at = int(np.argmax(fit.arrays["loss_curve"] <= goal))
        return at + 1 if measure == "iterations_to_same" else float(fit.arrays["curve_seconds"][at])

    return reached(a), reached(b)
