"""Naming the models that a measure cannot judge, and why."""

import math
from collections.abc import Sequence

from nnn_cli.analysis.measures.training import OF_TRAINING_ROWS
from nnn_cli.analysis.results import Results
from nnn_cli.errors import some

_NO_FIGURE = "the fits have no such figure"


def _why(results: Results, ref: str, metric: str, names: Sequence[str]) -> str:
    """Empty if it is judged on some data set, or failed on all, which is said elsewhere."""
    measure = results.measure(metric)
    fitted = [name for name in names if results.scores(ref, name).n_fits]
    if not fitted or measure.missing or measure.paired:
        return ""
    scores = results.scores(ref, fitted[0])
    if measure.needs_probabilities and not (
        scores.has_ranking if measure.only_ranks else scores.has_probabilities
    ):
        return "there are no probabilities"
    if not results.comparable(ref, metric):
        return "the outputs are not calibrated"
    is_blank = all(math.isnan(results.value(ref, name, metric)) for name in fitted)
    if is_blank and metric in OF_TRAINING_ROWS and not results.study.threshold:
        return "the training rows were not predicted. Run the study again with that measure"
    return _NO_FIGURE if is_blank else ""


def unjudged_notes(
    results: Results, refs: Sequence[str], metrics: Sequence[str], names: Sequence[str]
) -> list[str]:
    labels = results.labels([series.name for series in results.ours(refs)])
    titles: dict[tuple[str, str], list[str]] = {}
    for metric in dict.fromkeys(metrics):
        models: dict[str, list[str]] = {}
        for ref, label in labels.items():
            models.setdefault(_why(results, ref, metric, names), []).append(label)
        if len(metrics) > 1 and list(models) == [_NO_FIGURE]:
            continue  # a blank column among others leaves no model out
        for why in filter(None, models):
            titles.setdefault((some(models[why], 20), why), []).append(
                results.measure(metric).title
            )
    return [f"{some(what, 12)} cannot judge {who}: {why}." for (who, why), what in titles.items()]
