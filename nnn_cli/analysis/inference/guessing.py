"""Leads that a model that knows nothing can have. They count only if it beats guessing.

One that says "positive" at random has a higher sensitivity and F1 than the majority class. And
leaving a row out tilts the training rows against its class, so that under leave-one-out the
majority class can score far below chance.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nnn_cli.analysis.inference.decision import Decision, Doubt, Finding
from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.inference.significance import mean_estimate
from nnn_cli.analysis.results import Results

_ROUNDING = 1e-9


def _chance(results: Results, ref: str, dataset: str, witness: str) -> float:
    """What every way of guessing scores."""
    if witness == "auc":
        return 0.5
    return 1 / int(np.count_nonzero(results.scores(ref, dataset).class_rows))


def _gain(results: Results, ref: str, dataset: str, witness: str) -> float:
    return results.value(ref, dataset, witness) - _chance(results, ref, dataset, witness)


def _beats_guessing(results: Results, ref: str, names: Sequence[str], witness: str) -> bool:
    """Whether its 95% interval lies above chance: across the data sets, or on most of them."""
    gains = [_gain(results, ref, name, witness) for name in names]
    if len(names) > 1 and mean_estimate(np.array(gains)).interval[0] > 0:
        return True
    n_above = 0
    for name in names:
        interval = score_interval(results, ref, name, witness)
        if interval and interval[0] > _chance(results, ref, name, witness) + _ROUNDING:
            n_above += 1
    return n_above > len(names) / 2


def unless_guessing(
    results: Results, decision: Decision, pair: tuple[str, str], metric: str, names: Sequence[str]
) -> Decision:
    measure = results.measure(metric)
    if not (decision.finding.differs and measure.formula):
        return decision
    leader = pair[0] if decision.finding is Finding.BETTER else pair[1]
    if results.is_published(leader):
        return decision
    witness = "auc" if measure.needs_probabilities else "balanced_accuracy"
    in_doubt = measure.rewards_guessing or any(results.leaves_one_out(leader, n) for n in names)
    # Scores that rank no better than chance can lead only by the other model's bad luck.
    in_doubt |= measure.only_ranks and all(
        _gain(results, leader, n, "auc") <= _ROUNDING for n in names
    )
    if in_doubt and not _beats_guessing(results, leader, names, witness):
        return replace(decision, doubt=Doubt("the leader is not shown to do better than guessing"))
    return decision
