"""Results as plain records, for JSON and CSV."""

import math
from collections.abc import Sequence

from nnn_cli.analysis.measures.registry import CALLABLE, MEASURES
from nnn_cli.analysis.parts import Part
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.plan import Series
from nnn_cli.report.parts import contents_in
from nnn_cli.schema import JsonObject

_WITH_SPREAD = ("accuracy", "train_accuracy")


def finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def ends(interval: tuple[float, float] | None) -> JsonObject:
    low, high = interval or (None, None)
    return {"low": low, "high": high}


def subject(results: Results, part: Part, refs: Sequence[str]) -> JsonObject:
    """What a part's record is about. Several experiments are joined by slashes."""
    experiments = dict.fromkeys(ref.partition("/")[0] for ref in refs)
    return {"experiment": "/".join(experiments), "metric": part.metric, "sets": part.sets}


def measure_keys(results: Results) -> dict[str, str]:
    """The key of each measure that one model can have: the built-in ones and the study's own."""
    keys = {}
    for name in dict.fromkeys([*MEASURES, results.study.metric, *contents_in(results).measures()]):
        measure, short = results.measure(name), name.removeprefix(CALLABLE)
        if measure.formula or measure.of_fit or measure.of_runs or measure.missing:
            keys[name] = name if short in MEASURES else short
    return keys


def fitted_row(results: Results, series: Series, dataset: str) -> JsonObject:
    scores = results.scores(series.name, dataset)
    row: JsonObject = {"dataset": dataset, "model": series.label, "runs": scores.n_runs}
    for name, key in results.remember("measure keys", lambda: measure_keys(results)).items():
        row[key] = finite(results.value(series.name, dataset, name))
        if name in _WITH_SPREAD:
            row[f"{name}_std"] = finite(scores.sd(name))
    positive = results.positive(dataset)
    return row | {
        "hit_limit": None if scores.failure else int(scores.mean("hit_limit")),
        "certain_rows": scores.n_certain,
        "positive": None if positive is None else results.plan.datasets[dataset].classes[positive],
        "published_accuracy": results.published.figure("accuracy", dataset, series.label),
        "experiment": series.experiment,
        "spec": series.spec,
        "parameters": series.point,
        "train_size": series.train_size,
        "folds": len(series.keys[dataset][0]),
        "leaks_test_labels": series.leaks,
        "rmse_comparable": not series.capped,
        "failure": scores.failure.message if scores.failure else None,
        "warnings": " ".join(results.plan.datasets[dataset].warnings),
    }


def _published_row(results: Results, ref: str, dataset: str) -> JsonObject:
    figures = {name: finite(results.value(ref, dataset, name)) for name in results.study.published}
    return {"dataset": dataset, "model": results.label(ref), **figures, "published": True}


def result_rows(results: Results) -> list[JsonObject]:
    """A row per data set and model: ours or, in a study that fits nothing, the published."""
    if not results.study.experiments:
        refs = results.expand([])
        return [_published_row(results, ref, name) for name in results.datasets for ref in refs]
    return [
        fitted_row(results, series, dataset)
        for dataset in results.datasets
        for series in results.plan.series
        if dataset in series.keys
    ]
