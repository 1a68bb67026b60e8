"""Cases that the table above lacks, with the nearest class mean as the model. A *false alarm* is a
finding in either direction, between equally good models. *Coverage* is how often the first model's
95% interval holds its mean figure over all trials. All are in percent, ± one standard error.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.measure import Section
from benchmarks.rates import Rate, on_all_cores
from benchmarks.simulated import INDEPENDENT, Dependence, draw_columns
from benchmarks.trials import DEFAULT, WEAK, Case, fitted, majority, results_of, split_rows
from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.inference.within import tests_on
from nnn_cli.options import Splitting
from nnn_cli.resampling.resample import resample

N_TRIALS = 400
_N_CENTRES, _SHIFT = 5, 0.2  # the deviation of a centre's shift in each column
_NOISE_AGAINST_MAJORITY = "Noise against `majority`, {} positive rows of 300"
_CASES = {
    _NOISE_AGAINST_MAJORITY.format(12): (Case(DEFAULT, 300, 12 / 300, INDEPENDENT, True), "auc"),
    _NOISE_AGAINST_MAJORITY.format(40): (Case(DEFAULT, 300, 40 / 300, INDEPENDENT, True), "auc"),
    "20 groups of 5 rows": (Case(DEFAULT, 100, 0.5, Dependence(grouped=True), True), "accuracy"),
    "5 centres of 400 rows, each left out": (
        Case(DEFAULT, 2000, 0.5, INDEPENDENT, True),
        "accuracy",
    ),
}


def _trial(case: Case, metric: str, random: np.random.Generator) -> list[float]:
    dataset, resampled = split_rows(case, random)
    has_centres, centres = case.n_rows > 1000, np.arange(case.n_rows) % _N_CENTRES
    if has_centres:
        dataset = replace(dataset, groups=centres)
        resampled = resample(Splitting(folds="loo"), dataset, Path())
    fits = {}
    for model in "ab":
        X = draw_columns(dataset.labels, 0 if metric == "auc" else WEAK, case.rows, random)
        X += has_centres * random.normal(0, _SHIFT, (_N_CENTRES, X.shape[1]))[centres]
        fits[model] = fitted(case, dataset, resampled, X, None)
    if metric == "auc":
        fits["b"] = majority(dataset, resampled)
    results = results_of(fits, resampled)
    results.usual_measures = {metric: results.measure(metric)}
    tests = tests_on(results, ["e/a", "e/b"], "d", metric)
    interval = score_interval(results, "e/a", "d", metric) or (np.nan, np.nan)
    return [
        any(t.decision.finding.differs for t in tests),
        results.value("e/a", "d", metric),
        *interval,
    ]


def _row(name: str) -> list[str]:
    random = np.random.default_rng(list(_CASES).index(name))
    alarms, values, low, high = np.transpose(
        [_trial(*_CASES[name], random) for _ in range(N_TRIALS)]
    )
    truth = np.nanmean(values)
    covers = np.where(np.isnan(low), np.nan, (low <= truth) & (truth <= high))
    return [name, _CASES[name][1], str(Rate.of(alarms)), str(Rate.of(covers))]


def run() -> Section:
    rows = on_all_cores(_row, _CASES)
    return ["Case", "Measure", "False alarms", "Coverage"], rows, [f"{N_TRIALS} trials of each."]
