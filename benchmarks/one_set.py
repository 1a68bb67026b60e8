"""Each design meets 16 cases: 100 or 400 rows; a positive class of 50% or 15%; with or without
groups of five; and the nearest class mean or a tree on one chosen column. Designs in time have, in
place of groups, columns and classes with an autocorrelation of 0, 0.9 or 0.97, which makes 24
cases. On one split, that many rows are tested and as many train.

A *false alarm* is a finding between two equally good models. A trial has four such models, and so
six pairs, on every built-in measure. *Noise wins* is how often a model that was fitted to noise is
found better than `majority`. *Power* is how often a model whose classes lie twice as far apart is
found better, and *coverage* how often a score's 95% interval holds the true figure. Those two are
means over accuracy, balanced accuracy, F1, AUC and log loss. All are in percent, ± one standard
error. [one-set.csv](one-set.csv) has every case and measure.
"""

import csv
import io
import math
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.measure import Section
from benchmarks.rates import Rate, on_all_cores
from benchmarks.simulated import Dependence
from benchmarks.trials import (
    DEFAULT,
    FOR_POWER,
    FORWARD,
    LATEST,
    METRICS,
    ONE_SPLIT,
    SPLITTINGS,
    Case,
    Outcome,
    trial,
)
from nnn_cli import files
from nnn_cli.analysis.inference import effects
from nnn_cli.arrays import Array

N_TRIALS = 25
OTHER_TRIALS = {DEFAULT: 100, LATEST: 15}
FIRST_TRIAL = 50_000  # the tests' constants were chosen on earlier ones
_FIRST_IN_TIME = 60_000
MOST_FALSE_ALARMS = 7
_RESAMPLES = 100  # of the bootstrap, where the product draws more
_TABLE = Path(__file__).parent.parent / "docs" / "one-set.csv"
_TESTS = {
    ONE_SPLIT: "McNemar, DeLong, jackknife, bootstrap",
    LATEST: "t over blocks",
}

Trials = dict[Case, Array]  # (trials, measures, outcomes)


def cases_of(splitting: str) -> list[Case]:
    kinds = [Dependence(), Dependence(grouped=True)]
    if splitting in (LATEST, FORWARD):
        kinds = [Dependence(autocorrelation=r) for r in (0, 0.9, 0.97)]
    return [Case(splitting, *one) for one in product((100, 400), (0.5, 0.15), kinds, (False, True))]


def _trials(case: Case) -> Array:
    effects.N_RESAMPLES = _RESAMPLES
    first = _FIRST_IN_TIME if case.splitting == LATEST else FIRST_TRIAL
    numbers = range(first, first + OTHER_TRIALS.get(case.splitting, N_TRIALS))
    return np.array([trial(case, number) for number in numbers], float)


def _write(trials: Trials) -> None:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    about = ["splits", "rows", "share", *Dependence._fields, "stable", "measure"]
    writer.writerow([*about, *Outcome._fields])
    for case, found in trials.items():
        for metric, outcomes in zip(METRICS, found.transpose(1, 2, 0), strict=True):
            keys = [case.splitting, case.n_rows, case.share, *case.rows, case.is_stable, metric]
            writer.writerow([*keys, *map(Rate.of, outcomes)])
    files.write(_TABLE, text.getvalue())


def _by_measure(trials: Trials, outcome: str) -> list[Rate]:
    """Over all the cases."""
    found = np.concatenate(list(trials.values()))[:, :, Outcome._fields.index(outcome)]
    return [Rate.of(of_measure) for of_measure in found.T]


def _by_cell(trials: Trials, outcome: str) -> list[Rate]:
    return [rate for case in trials for rate in _by_measure({case: trials[case]}, outcome)]


def _mean(trials: Trials, outcome: str, metrics: tuple[str, ...] = FOR_POWER) -> float:
    rates = dict(zip(METRICS, _by_measure(trials, outcome), strict=True))
    return float(np.mean([rates[metric].percent for metric in metrics]))


def _row(splitting: str, trials: Trials) -> list[str]:
    return [
        splitting,
        _TESTS.get(splitting, "corrected t"),
        f"{_mean(trials, 'false_alarm', tuple(METRICS)):.1f}",
        str(max(_by_measure(trials, "false_alarm"))),
        str(max(_by_cell(trials, "false_alarm"))),
        str(max(_by_measure(trials, "bayesian_false_alarm"))),
        str(max(_by_measure(trials, "beats_majority"))),
        f"{_mean(trials, 'power'):.0f}",
        f"{_mean(trials, 'covers_score'):.0f}",
    ]


def _only(trials: Trials, splitting: str, **rows: object) -> Trials:
    return {
        case: found
        for case, found in trials.items()
        if case.splitting == splitting and rows.items() <= case.rows._asdict().items()
    }


def _notes(trials: Trials) -> list[str]:
    cells = [rate for name in ("false_alarm", "beats_majority") for rate in _by_cell(trials, name)]
    over = [(rate.percent - MOST_FALSE_ALARMS) / (rate.error or math.inf) for rate in cells]
    f1 = _mean(_only(trials, DEFAULT), "covers_score", ("f1",))
    persistent = _by_measure(_only(trials, LATEST, autocorrelation=0.97), "false_alarm")
    return [
        f"Of {len(cells):,} rates for one case and measure, {sum(z > 2 for z in over)} exceed "
        f"{MOST_FALSE_ALARMS}% by over two standard errors. The worst of so many is mostly chance.",
        "On a hold-out in time at an autocorrelation of 0.97, the worst measure has "
        f"{max(persistent)}.",
        f"Under the default, F1's interval holds the learner's long-run mean in only {f1:.0f}% of "
        "trials, so reports say that such intervals are for the models as fitted.",
        f"A case has {N_TRIALS} trials, or {OTHER_TRIALS[DEFAULT]} under the default and "
        f"{OTHER_TRIALS[LATEST]} on a hold-out in time, with seeds on which nothing was chosen. "
        "The "
        f"bootstrap draws {_RESAMPLES} resamples here, and grouped folds are not stratified.",
        "Leaving out one group at a time is cross-validation with that many folds. Leave-one-out "
        "of rows and over 40 folds get no test.",
    ]


def run() -> Section:
    cases = [case for splitting in SPLITTINGS for case in cases_of(splitting)]
    trials = dict(zip(cases, on_all_cores(_trials, cases), strict=True))
    _write(trials)
    headings = ["Splits", "Test", "False alarms, mean", "Worst measure", "Worst case"]
    headings += ["Bayesian, worst measure", "Noise wins, worst measure", "Power", "Coverage"]
    return headings, [_row(name, _only(trials, name)) for name in SPLITTINGS], _notes(trials)
