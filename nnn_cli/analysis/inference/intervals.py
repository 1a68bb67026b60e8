"""The confidence interval of one model's figure on one data set."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nnn_cli.analysis.inference import significance
from nnn_cli.analysis.inference.samples import Evidence, jackknife, over_folds, sample
from nnn_cli.analysis.results import Results

Interval = tuple[float, float]


def split_names(results: Results, ref: str, dataset: str) -> list[str]:
    """A name for each run's splits, which runs on the same splits share."""
    series = results.series(ref)
    design, n_runs = series.designs[dataset], len(series.keys[dataset])
    if design.same_rows:
        return ["the same"] * n_runs
    return design.rows_digests[:n_runs] or [str(run) for run in range(n_runs)]


def has_folds_to_compare(results: Results, ref: str, dataset: str, n_runs: int | None) -> bool:
    """A single hold-out split is tested as a fixed one is."""
    series = results.series(ref)
    runs = list(zip(split_names(results, ref, dataset), series.keys[dataset], strict=True))[:n_runs]
    n_splits = sum(len(folds) for folds in dict(runs).values())
    return series.designs[dataset].test != "mcnemar" and n_splits > 1


def sample_of(
    results: Results, ref: str, dataset: str, measure: str, by_fold: bool
) -> Evidence | None:
    runs, positive = results.fits(ref, dataset), results.positive(dataset)
    return sample(runs, results.measure(measure), positive, by_fold)


def median_interval(intervals: Sequence[Interval]) -> Interval | None:
    """None if the figure never varies, when an interval of no width would claim certainty."""
    low, high = np.median(intervals, axis=0)
    return (float(low), float(high)) if high - low > 1e-12 else None


def _score_interval(results: Results, ref: str, dataset: str, measure: str) -> Interval | None:
    by_fold = has_folds_to_compare(results, ref, dataset, None)
    found = sample_of(results, ref, dataset, measure, by_fold)
    if found is None:
        return None
    if by_fold:
        parts, splits = [run.parts for run in found.runs], split_names(results, ref, dataset)
        estimates = [over_folds(parts, splits, found.test_share, found.n_units)]
    else:
        estimates = [jackknife(run.value, run.parts, found.n_units) for run in found.runs]
    value = results.value(ref, dataset, measure)
    if not by_fold and (rows := found.runs[0].right_or_wrong) is not None:
        return significance.wilson_interval(value, len(rows))
    centred = [replace(estimate, value=value).interval for estimate in estimates if estimate]
    interval = median_interval(centred) if centred else None
    if interval is None:
        return None
    lowest, highest = results.measure(measure).bounds
    return max(interval[0], lowest), min(interval[1], highest)


def score_interval(results: Results, ref: str, dataset: str, measure: str) -> Interval | None:
    """The 95% confidence interval of a model's figure, where the design gives one."""
    if results.is_published(ref) or math.isnan(results.value(ref, dataset, measure)):
        return None
    key = (ref, dataset, measure)
    return results.remember(("interval", *key), lambda: _score_interval(results, *key))
