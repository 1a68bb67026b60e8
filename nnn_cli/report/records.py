"""Results as plain records, for JSON and CSV."""

import math
from typing import Any

from nnn_cli.analysis.inference.across import Contrast, PairTest, Ranking, every_pair
from nnn_cli.analysis.inference.bayes import Chances
from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.measures.own import OwnFormula
from nnn_cli.analysis.measures.registry import CALLABLE, MEASURES
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.plan import Series
from nnn_cli.report.contents import Contents, contents
from nnn_cli.report.document import Document, Table
from nnn_cli.report.tables.league import LeagueTable
from nnn_cli.report.tables.measures import MeasureTable
from nnn_cli.report.tables.tests import BayesTable, PairTable, RankTable, SetTestTable

JsonObject = dict[str, Any]  # an object of JSON
_WITH_SPREAD = ("accuracy", "train_accuracy")


def _number(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _interval(interval: tuple[float, float] | None) -> JsonObject:
    low, high = interval or (None, None)
    return {"low": low, "high": high}


def _chances(results: Results, chances: Chances) -> JsonObject:
    named = {f"p_{name}": chance for name, chance in chances._asdict().items()}
    return named | {"rope": results.study.rope}


def measure_keys(results: Results) -> dict[str, str]:
    """The key of each measure that one model can have: the built-in ones and the study's own."""
    keys = {}
    for name in dict.fromkeys([*MEASURES, *contents(results.study).measures()]):
        measure, short = results.measure(name), name.removeprefix(CALLABLE)
        if measure.formula or measure.of_fit or measure.of_runs or measure.missing:
            keys[name] = name if short in MEASURES else short
    return keys


def _fitted_row(results: Results, series: Series, dataset: str, keys: dict[str, str]) -> JsonObject:
    scores = results.scores(series.name, dataset)
    row: JsonObject = {"dataset": dataset, "model": series.label, "runs": scores.n_runs}
    for name, key in keys.items():
        row[key] = _number(results.value(series.name, dataset, name))
        if name in _WITH_SPREAD:
            row[f"{name}_std"] = _number(scores.sd(name))
    published = results.study.published.get("accuracy", {}).get(dataset, {})
    positive = results.positive(dataset)
    return row | {
        "hit_limit": None if scores.failure else int(scores.mean("hit_limit")),
        "positive": None if positive is None else results.plan.datasets[dataset].classes[positive],
        "published_accuracy": published.get(series.label),
        "experiment": series.experiment,
        "spec": series.spec,
        "parameters": series.point,
        "train_size": series.train_size,
        "folds": len(series.keys[dataset][0]),
        "leaks_test_labels": series.leaks,
        "rmse_comparable": not series.capped,
        "failure": scores.failure.message if scores.failure else None,
    }


def _published_row(results: Results, ref: str, dataset: str) -> JsonObject:
    figures = {name: _number(results.value(ref, dataset, name)) for name in results.study.published}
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


def _names(results: Results, pair: Contrast | SetTest, metric: str) -> JsonObject:
    return {"a": results.label(pair.a), "b": results.label(pair.b), "metric": metric}


def _pair(results: Results, test: PairTest, metric: str) -> JsonObject:
    pair, decision = test.contrast, test.decision
    wins, draws, losses = pair.record
    row = _names(results, pair, metric) | {
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "p": pair.p,
        "p_holm": test.holm_p,
        "wilcoxon_p": pair.wilcoxon_p,
        "wilcoxon_p_holm": test.wilcoxon_holm_p,
        "difference": float(pair.differences.mean()) if pair.sets else None,
        **_interval(pair.interval),
        "significance": results.study.significance,
        "finding": decision.finding.value,
        "left_out": pair.left_out,
    }
    if results.study.significance == "nemenyi":
        row["nemenyi_p"] = decision.p
    if decision.chances:
        row |= _chances(results, decision.chances)
    return row


def _test(results: Results, test: SetTest) -> JsonObject:
    return {
        "dataset": test.dataset,
        **_names(results, test, test.measure),
        "difference": test.difference,
        **_interval(test.interval),
        "test": test.method.value,
        "p": test.p,
        "p_holm": test.decision.p,
        **_chances(results, test.chances),
        "finding": test.decision.finding.value,
    }


def _friedman(results: Results, found: Ranking, metric: str) -> JsonObject:
    labels, test = results.labels(found.refs), found.test
    return {
        "metric": metric,
        "ranks": dict(zip(labels.values(), test.ranks.tolist(), strict=True)),
        "statistic": test.statistic,
        "statistic_without_ties": test.plain_statistic,
        "p": test.p,
        "iman_davenport": _number(test.iman_davenport),
        "iman_davenport_p": test.iman_davenport_p,
        "critical_difference": test.critical_difference,
        "left_out": found.left_out,
    }


def _intervals(results: Results, kind: MeasureTable) -> list[JsonObject]:
    refs, rows = results.expand(kind.of), []
    for dataset in results.sets(kind.sets, refs):
        for ref in refs:
            for metric in kind.measures():
                if interval := score_interval(results, ref, dataset, metric):
                    names = {"dataset": dataset, "model": results.label(ref), "metric": metric}
                    value = results.value(ref, dataset, metric)
                    rows.append(names | {"value": value} | _interval(interval))
    return rows


def _league(results: Results, kind: LeagueTable) -> list[JsonObject]:
    records = []
    for row in kind.rows(results):
        record: JsonObject = {"model": results.bare_label(row.ref), "metric": kind.metric}
        record |= {"published": results.is_published(row.ref), "sets": kind.sets}
        for order, standing in row.standings.items():
            record |= {order: standing.figure, f"{order}_place": standing.place}
        records.append(record | {"missing": row.n_missing})
    return records


def _statistics(results: Results, wanted: Contents) -> dict[str, list[JsonObject]]:
    """Those of the study's tables."""
    found: dict[str, list[JsonObject]] = {
        key: [] for key in ("pairs", "tests", "friedman", "bayes", "intervals", "league")
    }
    for kind in wanted.tables:
        if isinstance(kind, PairTable):
            tests = every_pair(results, results.expand(kind.of), kind.metric, kind.sets)
            found["pairs"] += [_pair(results, test, kind.metric) for test in tests]
        elif isinstance(kind, SetTestTable):
            found["tests"] += [_test(results, test) for test in kind.set_tests(results)]
        elif isinstance(kind, RankTable) and (ranking := kind.ranking(results)):
            row = _friedman(results, ranking, kind.metric)
            if row not in found["friedman"]:  # a table of leaders repeats the whole one's
                found["friedman"].append(row)
        elif isinstance(kind, BayesTable):
            for pair, chances in kind.chances(results):
                found["bayes"].append(
                    _names(results, pair, kind.metric) | _chances(results, chances)
                )
        elif isinstance(kind, MeasureTable) and kind.intervals:
            found["intervals"] += _intervals(results, kind)
        elif isinstance(kind, LeagueTable):
            found["league"] += _league(results, kind)
    return found


def _table(table: Table) -> JsonObject:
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


def as_record(results: Results, wanted: Contents, document: Document) -> JsonObject:
    return {
        "study": document.name,
        "notes": document.notes + document.cautions,
        "models": document.models,
        "results": result_rows(results),
        **_statistics(results, wanted),
        "verdicts": [
            {"claim": v.claim, "outcome": v.outcome.value, "evidence": v.evidence}
            for v in document.verdicts
        ],
        "tables": [_table(table) for table in document.filed_tables],
        "provenance": _provenance(results),
    }
