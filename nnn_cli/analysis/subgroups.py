"""A model's figures on the test rows of each value of a column."""

import math
from dataclasses import dataclass, replace

import numpy as np

from nnn_cli.analysis.inference.intervals import Interval, interval_of, n_blocks_for, split_names
from nnn_cli.analysis.inference.samples import sample, test_share
from nnn_cli.analysis.inference.stretches import in_blocks
from nnn_cli.analysis.measures.contract import FitsByRun
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.scores import score
from nnn_cli.arrays import Array
from nnn_cli.experiment.fit import Fit

_NEED_TWO_CLASSES = ("balanced_accuracy", "f1", "f1_macro", "mcc", "kappa", "ppv", "npv")


@dataclass(frozen=True)
class Subgroup:
    value: str
    n_rows: int  # that were tested
    n_positive: int | None
    n_classes: int
    figures: dict[str, float]
    intervals: dict[str, Interval | None]


def _parted(runs: FitsByRun, codes: Array) -> dict[int, dict[int, list[Fit]]]:
    """By code and run, the fits that test such rows, with only those."""
    parts: dict[int, dict[int, list[Fit]]] = {}
    for run, fits in enumerate(runs):
        for fit in fits:
            tested = codes[fit.test]
            for code in np.unique(tested).tolist():
                parts.setdefault(code, {}).setdefault(run, []).append(fit.only(tested == code))
    return parts


def _interval(
    results: Results, ref: str, dataset: str, part: dict[int, list[Fit]], metric: str, value: float
) -> Interval | None:
    runs, whole = list(part.values()), results.fits(ref, dataset)[0]
    design, names = results.series(ref).designs[dataset], split_names(results, ref, dataset)
    groups = [fit.groups for run in runs for fit in run if fit.groups is not None]
    if n_blocks := n_blocks_for(results, [ref], dataset):
        runs = [list(run) for run in in_blocks(runs, n_blocks)]
    elif groups and not np.ptp(np.concatenate(groups)):  # within one group, its rows are the sample
        runs, names = [[replace(fit, groups=None) for fit in run] for run in runs], None
        design = design.model_copy(update={"in_time": False})
    splits = names and [names[run] for run in part]
    evidence = sample(runs, results.measure(metric), results.positive(dataset), design, splits)
    if evidence is None or math.isnan(value):
        return None
    # The fits overlap as much as ever, however few of their test rows are looked at.
    return interval_of(replace(evidence, test_share=test_share(whole)), value)


def subgroups(
    results: Results, ref: str, dataset: str, column: str, metrics: list[str]
) -> list[Subgroup]:
    """Every measure of predictions gets a figure, and those in `metrics` an interval."""
    parting, positive = results.plan.datasets[dataset].subgroups[column], results.positive(dataset)
    measures = {name: results.measure(name) for name in [*results.usual_measures, *metrics]}
    measures = {name: measure for name, measure in measures.items() if measure.formula}
    by_fold, found = not results.tests_single_rows(ref, dataset), []
    for code, part in sorted(_parted(results.fits(ref, dataset), np.array(parting.codes)).items()):
        fits = [fit for run in part.values() for fit in run]
        _, firsts = np.unique(np.concatenate([fit.test for fit in fits]), return_index=True)
        truth = np.concatenate([fit.truth for fit in fits])[firsts]
        scores = score(list(part.values()), measures, positive, by_fold=by_fold)
        figures = {name: scores.mean(name) for name in measures}
        if len(np.unique(truth)) < 2:
            figures |= {name: math.nan for name in figures if name in _NEED_TWO_CLASSES}
        found.append(
            Subgroup(
                value=parting.values[code],
                n_rows=len(truth),
                n_positive=None if positive is None else int((truth == positive).sum()),
                n_classes=len(np.unique(truth)),
                figures=figures,
                intervals={
                    m: _interval(results, ref, dataset, part, m, figures[m])
                    for m in metrics
                    if m in figures
                },
            )
        )
    return found
