"""How far each test row moves a figure. To first order, its error is the sum of these effects.

A *unit* is what was sampled independently: a row, or a group of rows.
"""

import math

import numpy as np

from nnn_cli.analysis.measures.contract import Measure, Predictions
from nnn_cli.arrays import Array

N_RESAMPLES = 1000


def _jackknife_effects(measure: Measure, rows: Predictions) -> Array:
    """Exact, and quick, since rows with the same truth and prediction move a figure alike."""
    kinds = rows.truth * len(rows.classes) + rows.predicted
    _, examples, kind_of_row = np.unique(kinds, return_index=True, return_inverse=True)
    places = np.arange(len(kinds))
    without = np.array([measure.value(rows.only(places != row)) for row in examples])[kind_of_row]
    return np.asarray((without.mean() - without) * (1 - 1 / len(kinds)))


def row_effects(measure: Measure, rows: Predictions) -> Array | None:
    """None for a measure that only the bootstrap can judge."""
    if measure.effects:
        return measure.effects(rows)
    if isinstance(by_row := measure.compute(rows), np.ndarray):
        return np.asarray((by_row - by_row.mean()) / len(by_row))
    if measure.needs_probabilities or measure.may_read_probabilities or len(rows.truth) < 2:
        return None
    return _jackknife_effects(measure, rows)


def bootstrap(measure: Measure, rows: Predictions, units: Array) -> Array:
    """The figure on resamples of whole units. Models on the same rows get the same resamples."""
    _, unit_of_row = np.unique(units, return_inverse=True)
    n_units, places, random = unit_of_row.max() + 1, np.arange(len(units)), np.random.default_rng(0)
    values = np.empty(N_RESAMPLES)
    for draw in range(N_RESAMPLES):
        times = np.bincount(random.integers(n_units, size=n_units), minlength=n_units)
        values[draw] = measure.value(rows.only(places.repeat(times[unit_of_row])))
    return values


def error_of_sum(effects: Array, units: Array) -> float:
    """The standard error, with each unit's effects taken together."""
    n_units = np.count_nonzero(np.bincount(units))
    by_unit = np.bincount(units, effects)
    return math.sqrt(by_unit @ by_unit * n_units / (n_units - 1)) if n_units > 1 else math.nan


def error_of_sum_in_words(measure: Measure, unit: str) -> list[str]:
    """The formula, and then sentences on its terms, in which an effect is called an influence."""
    if measure.effects and measure.only_ranks:
        influence = (
            "is DeLong's: its placement value minus the area under the curve of its test set, "
            "times "
            "√((1 − 1/m) / (k (k − 1))) for a test set of m rows with k on its side, divided by "
            "the "
            "number of test sets in the run. With more than two classes it is the mean over each "
            "class against the rest"
        )
    elif measure.effects:
        influence = "is the derivative of the figure with respect to the row's weight"
    else:
        influence = (
            "is its jackknife value: the mean of the figures that leave out one test row of the "
            "run, "
            "minus the figure that leaves out this row, times 1 − 1/m for m test rows"
        )
    return [
        f"√(n/(n − 1) Σe²), summed over the n tested {unit}s",
        f"Here e is a {unit}'s influence on the first model's figure minus that on the second's.",
        f"A row's influence {influence}.",
        *([] if unit == "row" else [f"A {unit}'s is the sum of those of its rows."]),
    ]
