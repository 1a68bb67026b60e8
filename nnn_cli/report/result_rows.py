"""Each model's figures as plain records, for JSON and CSV."""

from nnn_cli.analysis.measures.registry import MEASURES
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.plan import Series
from nnn_cli.report.layout import contents_in
from nnn_cli.report.records import finite, record_key
from nnn_cli.schema import JsonObject
from nnn_cli.study.study import GUESTS

_WITH_SPREAD = ("accuracy", "train_accuracy")


def measure_keys(results: Results) -> dict[str, str]:
    """The key of each measure that one model can have: the built-in ones and the study's own."""
    keys = {}
    for name in dict.fromkeys([*MEASURES, *results.study.metric, *contents_in(results).measures()]):
        measure = results.measure(name)
        if measure.formula or measure.of_fit or measure.of_runs or measure.missing:
            keys[name] = record_key(name)
    return keys


def fitted_row(results: Results, series: Series, dataset: str) -> JsonObject:
    scores = results.scores(series.name, dataset)
    row: JsonObject = {"dataset": dataset, "model": series.label, "runs": scores.n_runs}
    for name, key in results.remember("measure keys", lambda: measure_keys(results)).items():
        row[key] = finite(results.value(series.name, dataset, name))
        if name in _WITH_SPREAD:
            row[f"{name}_std"] = finite(scores.sd(name))
    positive = results.positive(dataset)
    published = results.published.figure("accuracy", dataset, series.label)
    return row | {
        "hit_limit": None if scores.failure else int(scores.mean("hit_limit")),
        "certain_rows": scores.n_certain,
        "positive": None if positive is None else results.plan.datasets[dataset].classes[positive],
        "published_accuracy": None if series.experiment == GUESTS else published,
        "experiment": series.experiment,
        "spec": series.spec,
        "parameters": series.point,
        "train_size": series.train_size,
        "folds": len(series.keys[dataset][0]),
        "leaks_test_labels": series.leaks,
        "rmse_comparable": series.calibrated,
        "failure": scores.failure.message if scores.failure else None,
        "timed_out": bool(scores.failure and scores.failure.timed_out),
        "warnings": " ".join(results.plan.datasets[dataset].warnings),
        "caveat": results.plan.datasets[dataset].caveat,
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
