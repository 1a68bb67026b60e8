"""Each way of splitting meets 24 cases: 50, 200 or 2,000 rows; a positive class of 50% or 10%; with
or without groups of five; and the nearest class mean or a tree on one chosen column. A *false
alarm* is a finding between two equally good models. *Power* is how often a model whose classes lie
twice as far apart is found better. *Coverage* is how often a 95% interval holds the true figure.
All are in percent, ± one standard error. [one-set.csv](one-set.csv) has every case.
"""

import csv
import io
from dataclasses import asdict
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.measure import Section
from benchmarks.rates import Rate, on_all_cores
from benchmarks.trials import METRICS, ONE_SPLIT, SPLITTINGS, Case, Outcome, trial
from nnn_cli import files
from nnn_cli.arrays import Array

N_TRIALS = 400
N_TRIALS_ON_ONE_SPLIT = 1000  # they are quick
FIRST_TRIAL = 20_000  # the limits in `trust` were chosen on earlier ones
MOST_FALSE_ALARMS, LEAST_COVERAGE = 7, 92
_FEWEST_INTERVALS = 100  # for a case's coverage to count
_TABLE = Path(__file__).parent.parent / "docs" / "one-set.csv"

Cells = dict[tuple[Case, str], dict[str, Rate]]


def _trials(case: Case) -> Array:
    """(trials, measures, outcomes). Where nothing is ever found, fewer trials show that."""
    is_refused = case.splitting == "Leave-one-out" and (case.n_rows > 200 or not case.grouped)
    n_trials = N_TRIALS_ON_ONE_SPLIT if case.splitting == ONE_SPLIT else N_TRIALS
    numbers = range(FIRST_TRIAL, FIRST_TRIAL + (n_trials // 20 if is_refused else n_trials))
    return np.array([list(trial(case, number)) for number in numbers], float)


def _write(cells: Cells) -> None:
    records = [
        asdict(case) | {"measure": metric} | {name: str(rate) for name, rate in rates.items()}
        for (case, metric), rates in cells.items()
    ]
    writer = csv.DictWriter(text := io.StringIO(), records[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    files.write(_TABLE, text.getvalue())


def _counted(cells: Cells, *names: str) -> list[Rate]:
    rates = [cell[name] for cell in cells.values() for name in names]
    return [rate for rate in rates if rate.n >= _FEWEST_INTERVALS]


def _row(cells: Cells, splitting: str) -> list[str]:
    own = {key: rates for key, rates in cells.items() if key[0].splitting == splitting}
    but_f1 = {key: rates for key, rates in own.items() if key[1] != "f1"}
    only_f1 = {key: rates for key, rates in own.items() if key[1] == "f1"}
    alarms = _counted(own, "false_alarm")
    return [
        splitting,
        f"{np.mean([rate.percent for rate in alarms]):.1f}",
        str(max(alarms)),
        str(min(_counted(own, "covers_difference"))),
        str(min(_counted(but_f1, "covers_score"))),
        str(min(_counted(only_f1, "covers_score"))),
        str(min(_counted(only_f1, "covers_as_fitted"))),
        f"{np.mean([rates['power'].percent for rates in own.values()]):.0f}",
    ]


def _misses(cells: Cells) -> str:
    alarms, covers = (
        _counted(cells, "false_alarm"),
        _counted(cells, "covers_difference", "covers_score"),
    )
    over = [round(rate.percent - MOST_FALSE_ALARMS, 6) / (rate.error or 1) for rate in alarms]
    under = [round(LEAST_COVERAGE - rate.percent, 6) / (rate.error or 1) for rate in covers]
    return (
        f"Of {len(over)} rates of false alarms, {sum(z > 0 for z in over)} exceed "
        f"{MOST_FALSE_ALARMS}%, and {sum(z > 2 for z in over)} by over two standard errors. Of "
        f"{len(under)} coverages, {sum(z > 0 for z in under)} are under {LEAST_COVERAGE}%, and "
        f"{sum(z > 2 for z in under)} by that margin. Only rates from {_FEWEST_INTERVALS} or more "
        "tests or intervals count."
    )


def run() -> Section:
    both = (False, True)
    cases = [Case(*one) for one in product(SPLITTINGS, (50, 200, 2000), (0.5, 0.1), both, both)]
    cells = {
        (case, metric): dict(zip(Outcome._fields, map(Rate.of, found[:, place].T), strict=True))
        for case, found in zip(cases, on_all_cores(_trials, cases), strict=True)
        for place, metric in enumerate(METRICS)
    }
    _write(cells)
    headings = ["Splits", "False alarms, mean", "Worst", "Worst coverage: difference", "Score"]
    headings += ["F1", "F1 as fitted", "Power, mean"]
    notes = [
        f"{N_TRIALS} trials a case ({N_TRIALS_ON_ONE_SPLIT:,} on one split), each on accuracy, "
        "balanced accuracy, F1, AUC and log loss. " + _misses(cells),
        "On one split, the truth is that of the fitted models. Otherwise it is the learner's mean "
        "over training sets, except for F1 as fitted. Grouped folds are not stratified.",
        "Under `--significance bayes` the worst rate is "
        f"{max(_counted(cells, 'bayesian_false_alarm'))}.",
    ]
    return headings, [_row(cells, splitting) for splitting in SPLITTINGS], notes
