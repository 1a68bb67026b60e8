"""Cutting the test rows of a hold-out in time into blocks that are nearly independent."""

from dataclasses import replace

import numpy as np

from nnn_cli.analysis.measures.contract import FitsByRun
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Fit
from nnn_cli.models import blocks_in_time

FEWEST_BLOCKS, _MOST_BLOCKS = 3, 30
_SLICES = 60  # over which persistence is measured
_MOST_PERSISTENCE = 0.8  # beyond it, all the test rows are about one stretch
_SAFETY = 5  # a block is this many times as long as the rows persist


def _persistence(values: Array, slices: Array) -> float:
    """The correlation between the means of neighbouring slices."""
    means = np.bincount(slices, values) / np.bincount(slices)
    means = means - means.mean()
    return float(means[1:] @ means[:-1] / (means @ means)) if means.any() else 0.0


def count_blocks(fit: Fit) -> int:
    """Fewer and longer, the more that classes, predictions or errors persist in time."""
    if fit.times is None:  # before format 4 the store did not keep them
        return 1
    slices = blocks_in_time(fit.times, fit.groups, _SLICES)
    commonest = np.bincount(fit.truth).argmax()
    series = (fit.truth == commonest, fit.predicted == commonest, fit.truth == fit.predicted)
    r = max(0.0, *(_persistence(values, slices) for values in series))
    if r > _MOST_PERSISTENCE:
        return 1
    n_independent = (slices.max() + 1) * (1 - r) / (1 + r)
    return int(np.clip(n_independent / _SAFETY, FEWEST_BLOCKS, _MOST_BLOCKS))


def in_blocks(runs: FitsByRun, n_blocks: int) -> FitsByRun:
    """With the blocks as the fits' groups."""

    def blocked(fit: Fit) -> Fit:
        times = np.zeros(len(fit.test)) if fit.times is None else fit.times
        return replace(fit, groups=blocks_in_time(times, fit.groups, n_blocks))

    return [[blocked(fit) for fit in run] for run in runs]
