"""Cutting the test rows of a design in time into blocks that are nearly independent."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nnn_cli.analysis.measures.contract import FitsByRun, Predictions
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


def _blocks(run: Sequence[Fit], n_blocks: int) -> Array:
    """Of each test row. Before format 4 a store kept no times, so a fold stands for one."""
    times = [np.full(len(f.test), n) if f.times is None else f.times for n, f in enumerate(run)]
    groups = [fit.groups for fit in run if fit.groups is not None]
    return blocks_in_time(
        np.concatenate(times), np.concatenate(groups) if groups else None, n_blocks
    )


def count_blocks(run: Sequence[Fit]) -> int:
    """Fewer and longer, the more that classes, predictions or errors persist in time."""
    slices, rows = _blocks(run, _SLICES), Predictions.of(run)
    commonest = rows.n_true.argmax()
    # A new fit may name a class more readily, which is no dependence between rows.
    named = [(fit.predicted == commonest) - np.mean(fit.predicted == commonest) for fit in run]
    series = (rows.truth == commonest, np.concatenate(named), rows.truth == rows.predicted)
    r = max(0.0, *(_persistence(values, slices) for values in series))
    if r > _MOST_PERSISTENCE or slices.max() + 1 < FEWEST_BLOCKS:
        return 1
    n_independent = (slices.max() + 1) * (1 - r) / (1 + r)
    return int(np.clip(n_independent / _SAFETY, FEWEST_BLOCKS, _MOST_BLOCKS))


def in_blocks(runs: FitsByRun, n_blocks: int) -> FitsByRun:
    """With the blocks as the fits' groups."""

    def blocked(run: Sequence[Fit]) -> list[Fit]:
        by_fit = np.split(
            _blocks(run, n_blocks), np.cumsum([len(fit.test) for fit in run[:-1]], dtype=int)
        )
        return [replace(fit, groups=blocks) for fit, blocks in zip(run, by_fit, strict=True)]

    return list(map(blocked, runs))
