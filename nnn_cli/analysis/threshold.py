"""Stored predictions, judged at another probability."""

from dataclasses import replace

import numpy as np

from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.data.classes import positive_class
from nnn_cli.experiment.fit import Failure, Fit


def at_threshold(fit: Fit | Failure, threshold: float, positive: str | None) -> Fit | Failure:
    if isinstance(fit, Failure):
        return fit
    if fit.probabilities is None:
        return Failure("It gives no probabilities to hold against --threshold. Compare it without.")
    rows = Predictions.of([fit], positive_class(fit.classes, positive)).at(threshold)
    # The probabilities of training rows are not kept.
    return replace(fit, predicted=rows.predicted.astype(np.int16), train_accuracy=None)
