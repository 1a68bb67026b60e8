"""The confidence interval of one model's figure on one data set."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np

from nnn_cli.analysis.inference import significance
from nnn_cli.analysis.inference.samples import Evidence, on_one_split, over_folds, sample
from nnn_cli.analysis.inference.significance import Estimate
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.results import Results

Interval = tuple[float, float]
_LARGEST_EXPONENT = 700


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
    is_suited = series.designs[dataset].test != "mcnemar" or results.leaves_one_out(ref, dataset)
    return is_suited and n_splits > 1


def sample_of(
    results: Results, ref: str, dataset: str, measure: str, by_fold: bool
) -> Evidence | None:
    return cast(Evidence | None, results.recently(_sample_of, ref, dataset, measure, by_fold))


def _sample_of(
    results: Results, ref: str, dataset: str, measure: str, by_fold: bool
) -> Evidence | None:
    return sample(
        results.fits(ref, dataset),
        results.measure(measure),
        results.positive(dataset),
        by_fold=by_fold,
        leaves_one_out=results.leaves_one_out(ref, dataset),
    )


def median_interval(intervals: Sequence[Interval]) -> Interval | None:
    """None if the figure never varies, when an interval of no width would claim certainty."""
    low, high = np.median(intervals, axis=0)
    return (float(low), float(high)) if high - low > 1e-12 else None


def _within_bounds(estimate: Estimate, measure: Measure, n_units: int) -> Interval:
    """A figure near a bound varies less, so the interval must lean away from the bound."""
    (lowest, highest), error = measure.bounds, estimate.standard_error
    if measure.formula and not measure.needs_probabilities and lowest < estimate.value < highest:
        error = max(error, 1 / n_units)  # a class that was never named might yet be
    above = estimate.value - lowest
    if math.isfinite(width := highest - lowest):
        share = min(max(above / width, 0), 1)
        n_effective = (
            share * (1 - share) * (width / error) ** 2 if error and 0 < share < 1 else n_units
        )
        low, high = significance.wilson_interval(share, n_effective, estimate.dof, estimate.level)
        if error and not 0 < share < 1 and measure.needs_probabilities:  # resamples left the bound
            low, high = replace(estimate, value=share, standard_error=error / width).interval
        return lowest + width * min(max(low, 0), share), lowest + width * max(min(high, 1), share)
    if math.isfinite(lowest) and above > 0:
        low, high = replace(estimate, value=math.log(above), standard_error=error / above).interval
        return lowest + math.exp(low), lowest + math.exp(min(high, _LARGEST_EXPONENT))
    return estimate.interval


def interval_of(
    evidence: Evidence, measure: Measure, value: float, splits: Sequence[str] | None
) -> Interval | None:
    """`splits` names each run's, and is None on one split."""
    n_units = max(evidence.support.n_units, 1)
    if (rows := evidence.runs[0].right_or_wrong) is not None:
        return significance.wilson_interval(value, len(rows))
    if evidence.doubt:
        return None
    if splits is None:
        # The large losses of probabilities, and so most of their spread, come from rare classes.
        n_varying = min(n_units, evidence.n_rare_units) if measure.needs_probabilities else n_units
        estimates = [on_one_split(run, max(n_varying - 1, 1)) for run in evidence.runs]
    else:
        estimates = [over_folds(evidence, splits)]
    found = [
        _within_bounds(replace(one, value=value), measure, n_units) for one in estimates if one
    ]
    return median_interval(found) if found else None


def _score_interval(results: Results, ref: str, dataset: str, measure: str) -> Interval | None:
    by_fold = has_folds_to_compare(results, ref, dataset, None)
    evidence = sample_of(results, ref, dataset, measure, by_fold)
    if evidence is None:
        return None
    splits = split_names(results, ref, dataset) if by_fold else None
    return interval_of(
        evidence, results.measure(measure), results.value(ref, dataset, measure), splits
    )


def score_interval(results: Results, ref: str, dataset: str, measure: str) -> Interval | None:
    """The 95% confidence interval of a model's figure, where the design gives one."""
    if results.is_published(ref) or math.isnan(results.value(ref, dataset, measure)):
        return None
    key = (ref, dataset, measure)
    return results.remember(("interval", *key), lambda: _score_interval(results, *key))


def doubt_of(results: Results, ref: str, dataset: str, measure: str) -> str:
    """Why a figure has no interval, if that is for lack of a sound one."""
    if math.isnan(results.value(ref, dataset, measure)):
        return ""
    evidence = sample_of(
        results, ref, dataset, measure, has_folds_to_compare(results, ref, dataset, None)
    )
    return evidence.doubt if evidence else ""
