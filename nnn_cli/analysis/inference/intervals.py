"""The confidence interval of one model's figure on one data set."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from nnn_cli.analysis.inference import significance
from nnn_cli.analysis.inference.decision import Doubt
from nnn_cli.analysis.inference.methods import method_for
from nnn_cli.analysis.inference.samples import Evidence, Support, sample
from nnn_cli.analysis.inference.significance import Estimate
from nnn_cli.analysis.inference.stretches import count_blocks, in_blocks
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.results import Results

Interval = tuple[float, float]
_LARGEST_EXPONENT = 700


def split_names(
    results: Results, ref: str, dataset: str, n_runs: int | None = None
) -> list[str] | None:
    """A name for each run's splits, which runs on the same splits share. None for one split."""
    series = results.series(ref)
    design, runs = series.designs[dataset], series.keys[dataset]
    names = design.rows_digests[: len(runs)] or [str(run) for run in range(len(runs))]
    if design.same_rows:
        names = ["the same"] * len(runs)
    return names if len(set(names[:n_runs])) * len(runs[0]) > 1 else None


def n_blocks_for(results: Results, refs: Sequence[str], dataset: str) -> int | None:
    """Of a hold-out in time; None for any other design."""
    first = refs[0]
    if not results.series(first).designs[dataset].in_time or split_names(results, first, dataset):
        return None
    return min(
        (count_blocks(run[0]) for ref in refs for run in results.fits(ref, dataset)), default=1
    )


def evidence_of(
    results: Results, ref: str, dataset: str, measure: str, rival: str | None = None
) -> Evidence | None:
    """On the splits and the blocks that it shares with its `rival`, if it has one."""
    both = [ref, rival or ref]
    n_runs = min(len(results.series(one).keys[dataset]) for one in both)
    n_blocks = n_blocks_for(results, both, dataset)
    by_fold = split_names(results, ref, dataset, n_runs) is not None
    return cast(
        Evidence | None, results.recently(_evidence_of, ref, dataset, measure, by_fold, n_blocks)
    )


def _evidence_of(
    results: Results, ref: str, dataset: str, measure: str, by_fold: bool, n_blocks: int | None
) -> Evidence | None:
    runs = results.fits(ref, dataset)
    return sample(
        runs if n_blocks is None else in_blocks(runs, n_blocks),
        results.measure(measure),
        results.positive(dataset),
        results.series(ref).designs[dataset],
        split_names(results, ref, dataset) if by_fold else None,
    )


def _within_bounds(estimate: Estimate, measure: Measure, support: Support) -> Interval:
    """A figure near a bound varies less, so the interval must lean away from the bound."""
    (lowest, highest), error = measure.bounds, estimate.standard_error
    n_units, n_rows = (max(n, 1) for n in support)
    if measure.formula and not measure.needs_probabilities and lowest < estimate.value < highest:
        error = max(error, 1 / n_rows)  # a class that was never named might yet be
    above = estimate.value - lowest
    if math.isfinite(width := highest - lowest):
        share = min(max(above / width, 0), 1)
        n_effective = (
            share * (1 - share) * (width / error) ** 2 if error and 0 < share < 1 else n_units
        )
        low, high = significance.wilson_interval(share, n_effective, estimate.dof)
        if error and not 0 < share < 1 and measure.needs_probabilities:  # resamples left the bound
            low, high = replace(estimate, value=share, standard_error=error / width).interval
        return lowest + width * min(max(low, 0), share), lowest + width * max(min(high, 1), share)
    if math.isfinite(lowest) and above > 0:
        low, high = replace(estimate, value=math.log(above), standard_error=error / above).interval
        return lowest + math.exp(low), lowest + math.exp(min(high, _LARGEST_EXPONENT))
    return estimate.interval


def interval_of(evidence: Evidence, value: float) -> Interval | None:
    """None too if the figure never varies, when an interval of no width would claim certainty."""
    method = method_for(evidence)
    if method.objection(evidence):
        return None
    if (rows := evidence.runs[0].right_or_wrong) is not None:
        return significance.wilson_interval(value, len(rows))
    if (estimate := method.estimate(evidence, value)) is None:
        return None
    measure = evidence.measure
    if measure.only_ranks and not estimate.standard_error and value < measure.bounds[1]:
        return None  # all rows get one score, as they would in any other sample
    low, high = _within_bounds(estimate, evidence.measure, evidence.support)
    return (low, high) if high - low > 1e-12 else None


def _score_interval(results: Results, ref: str, dataset: str, measure: str) -> Interval | None:
    evidence = evidence_of(results, ref, dataset, measure)
    return interval_of(evidence, results.value(ref, dataset, measure)) if evidence else None


def score_interval(results: Results, ref: str, dataset: str, measure: str) -> Interval | None:
    """The 95% confidence interval of a model's figure, where the design gives one."""
    if results.is_published(ref) or math.isnan(results.value(ref, dataset, measure)):
        return None
    key = (ref, dataset, measure)
    return results.remember(("interval", *key), lambda: _score_interval(results, *key))


def doubt_of(results: Results, ref: str, dataset: str, measure: str) -> Doubt | None:
    """Why a figure has no interval, if that is for lack of a sound one."""
    if math.isnan(results.value(ref, dataset, measure)):
        return None
    evidence = evidence_of(results, ref, dataset, measure)
    return method_for(evidence).objection(evidence) if evidence else None
