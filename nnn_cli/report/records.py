"""Results as plain records, for JSON and CSV."""

import math
from collections.abc import Sequence

from nnn_cli.analysis.measures.own import OwnFormula
from nnn_cli.analysis.measures.registry import CALLABLE, MEASURES
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.plan import Series
from nnn_cli.report.document import Document, Table
from nnn_cli.study.parts import JsonObject, Part, Records

TESTS_VERSION = 2  # raised when the same fits give other tests or intervals
_WITH_SPREAD = ("accuracy", "train_accuracy")
_ALWAYS_THERE = ("pairs", "tests", "friedman", "bayes", "intervals", "league")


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
    for name in dict.fromkeys([*MEASURES, results.study.metric, *results.contents.measures()]):
        measure, short = results.measure(name), name.removeprefix(CALLABLE)
        if measure.formula or measure.of_fit or measure.of_runs or measure.missing:
            keys[name] = name if short in MEASURES else short
    return keys


def _fitted_row(results: Results, series: Series, dataset: str, keys: dict[str, str]) -> JsonObject:
    scores = results.scores(series.name, dataset)
    row: JsonObject = {"dataset": dataset, "model": series.label, "runs": scores.n_runs}
    for name, key in keys.items():
        row[key] = finite(results.value(series.name, dataset, name))
        if name in _WITH_SPREAD:
            row[f"{name}_std"] = finite(scores.sd(name))
    positive = results.positive(dataset)
    return row | {
        "hit_limit": None if scores.failure else int(scores.mean("hit_limit")),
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
    keys = measure_keys(results)
    return [
        _fitted_row(results, series, dataset, keys)
        for dataset in results.datasets
        for series in results.plan.series
        if dataset in series.keys
    ]


def records_of_parts(results: Results) -> Records:
    """What a part repeats of an earlier one, as a table of leaders does, is given once."""
    found: Records = {key: [] for key in _ALWAYS_THERE}
    made: list[Records] = []
    for part in results.contents.parts():
        if (records := part.records(results)) not in made:
            made.append(records)
            for key, more in records.items():
                found.setdefault(key, []).extend(more)
    return found


def table_record(table: Table) -> JsonObject:
    return {
        "name": table.name,
        "title": table.title,
        "headings": table.full_headings(),
        "rows": [[cell.shown for cell in row] for row in table.rows],
        "footer": [[cell.shown for cell in row] for row in table.footer],
        "notes": table.all_notes,
    }


def _provenance(results: Results) -> JsonObject:
    ledger = results.ledger
    code = {name: sorted(digests) for name, digests in sorted(ledger.code.items())}
    for name, measure in results.measures.items():
        if isinstance(measure.formula, OwnFormula):
            code[name] = [measure.formula.digest]
    return {
        "software": ledger.software,
        "packages": {name: sorted(versions) for name, versions in sorted(ledger.packages.items())},
        "code": code,
        "data": {name: facts.digest for name, facts in results.plan.datasets.items()},
        "dates": sorted(ledger.dates),
    }


def as_record(results: Results, document: Document) -> JsonObject:
    return {
        "study": document.name,
        "tests_version": TESTS_VERSION,
        "notes": document.notes + document.cautions,
        "warnings": document.warnings,
        "models": document.models,
        "results": result_rows(results),
        **records_of_parts(results),
        "verdicts": [
            {"claim": v.claim, "outcome": v.outcome.value, "evidence": v.evidence}
            for v in document.verdicts
        ],
        "tables": [table_record(table) for table in document.filed_tables],
        "provenance": _provenance(results),
    }
