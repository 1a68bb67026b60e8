"""What each of our own additions to the standard tests is for: the share of trials, in percent,
that go wrong with it and without it.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

import numpy as np

from benchmarks.measure import Section
from benchmarks.rates import Rate, on_all_cores
from benchmarks.simulated import draw_columns
from benchmarks.trials import METRICS, ONE_SPLIT, Case, fitted, results_of, split_rows, trial
from nnn_cli.analysis.inference import samples, trust, within

N_TRIALS = 200


class Safeguard(NamedTuple):
    name: str
    wrong: str
    goes_wrong: Callable[[int], float]
    switched_off: Callable[[], AbstractContextManager[object]]


def _false_alarm(case: Case, metric: str) -> Callable[[int], float]:
    return lambda number: list(trial(case, 3 * number + 1))[METRICS.index(metric)].false_alarm


def _misses(case: Case, metric: str) -> Callable[[int], float]:
    def missed(number: int) -> float:
        return list(trial(case, 3 * number + 1))[METRICS.index(metric)].covers_score == 0

    return missed


def _noise_beats_the_majority(number: int) -> float:
    case, random = Case(ONE_SPLIT, 200, 0.4, False, False), np.random.default_rng(number)
    dataset, resampled = split_rows(case, random)
    noise, _ = fitted(case, dataset, resampled, draw_columns(dataset.labels, 0, False, random))
    majority = [[replace(fit, predicted=0 * fit.predicted) for fit in run] for run in noise]
    results = results_of({"noise": noise, "majority": majority}, resampled)
    tests = within.tests_on(results, ["e/noise", "e/majority"], "d", "f1")
    return any(test.decision.finding.differs for test in tests)


_SAFEGUARDS = [
    Safeguard(
        "The level 0.01",
        "False alarm: 5 × 10-fold CV, tree",
        _false_alarm(Case("5 × 10-fold CV", 200, 0.5, False, False), "accuracy"),
        lambda: patch.object(trust, "STRICT_LEVEL", 0.05),
    ),
    Safeguard(
        "The level 0.001",
        "False alarm, even at 0.01: F1, 2,000 rows",
        _false_alarm(Case("5 × 10-fold CV", 2000, 0.5, False, False), "f1"),
        lambda: patch.object(trust, "STRICTEST_LEVEL", 0.01),
    ),
    Safeguard(
        "No finding under leave-one-out",
        "False alarm, even at 0.01: 200 rows, tree",
        _false_alarm(Case("Leave-one-out", 200, 0.5, False, False), "accuracy"),
        lambda: patch.object(trust, "TOO_MANY_FOLDS", ""),
    ),
    Safeguard(
        "Ten rows at least",
        "False alarm: AUC on one split, 5 positives",
        _false_alarm(Case(ONE_SPLIT, 50, 0.1, False, True), "auc"),
        lambda: patch.object(trust, "FEWEST_ROWS", 0),
    ),
    Safeguard(
        "The floor on the error",
        "Interval misses: log loss, rare class",
        _misses(Case("10 hold-outs of 30%", 200, 0.1, False, True), "log_loss"),
        lambda: patch.object(samples, "with_floor", lambda estimate, runs: estimate),
    ),
    Safeguard(
        "Beating guessing",
        "Noise beats the majority on F1",
        _noise_beats_the_majority,
        lambda: patch.object(within, "unless_guessing", lambda results, decision, *_: decision),
    ),
]


def _row(place: int) -> list[str]:
    safeguard = _SAFEGUARDS[place]
    with_it = Rate.of([safeguard.goes_wrong(number) for number in range(N_TRIALS)])
    with safeguard.switched_off():
        without = Rate.of([safeguard.goes_wrong(number) for number in range(N_TRIALS)])
    return [safeguard.name, safeguard.wrong, str(with_it), str(without)]


def run() -> Section:
    rows = on_all_cores(_row, range(len(_SAFEGUARDS)))
    return ["Safeguard", "What goes wrong", "With", "Without"], rows, [f"{N_TRIALS} trials."]
