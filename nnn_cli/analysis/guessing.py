"""Measures on which a model that knows nothing can lead.

One that says "positive" at random has a higher sensitivity and F1 than the majority class. So a
lead on such a measure counts only if the leader also does better than guessing.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nnn_cli.analysis.decision import Decision, Finding
from nnn_cli.analysis.intervals import score_interval
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.significance import mean_estimate

_WITNESS = "balanced_accuracy"  # every way of guessing gets one over the number of classes


def _chance(results: Results, ref: str, dataset: str) -> float:
    return 1 / np.count_nonzero(results.scores(ref, dataset).class_rows)


def beats_guessing(results: Results, ref: str, names: Sequence[str]) -> bool:
    """Whether the 95% interval of its balanced accuracy lies above chance: across the data
    sets, or on most of them."""
    gains = [results.value(ref, name, _WITNESS) - _chance(results, ref, name) for name in names]
    if len(names) > 1 and mean_estimate(np.array(gains)).interval[0] > 0:
        return True
    n_above = 0
    for name, gain in zip(names, gains, strict=True):
        interval = score_interval(results, ref, name, _WITNESS)
        least_gain = interval[0] - _chance(results, ref, name) if interval else gain
        n_above += least_gain > 1e-9
    return n_above > len(names) / 2


def unless_guessing(
    results: Results, decision: Decision, pair: tuple[str, str], metric: str, names: Sequence[str]
) -> Decision:
    if not (results.measure(metric).rewards_guessing and decision.finding.differs):
        return decision
    leader = pair[0] if decision.finding is Finding.BETTER else pair[1]
    if results.is_published(leader) or beats_guessing(results, leader, names):
        return decision
    return replace(decision, leader_guesses=True)
