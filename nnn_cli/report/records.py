"""Results as plain records, for JSON and CSV."""

import math
from dataclasses import asdict
from typing import Any

from nnn_cli.analysis import comparison
from nnn_cli.analysis.measures import MEASURES, PAIRED
from nnn_cli.analysis.results import Results
from nnn_cli.report.build import contents
from nnn_cli.report.document import Document
from nnn_cli.report.pair_tables import PairTable, RankTable, SetTestTable


def _number(value: float) -> float | None:
    return None if math.isnan(value) else value


def result_rows(results: Results) -> list[dict[str, Any]]:
    rows = []
    for dataset in results.plan.datasets:
        for series in (series for series in results.plan.series if dataset in series.keys):
            scores = results.scores(series.name, dataset)
            row = {"dataset": dataset, "model": series.label, "runs": scores.n_runs}
            for measure in (name for name in MEASURES if name not in PAIRED):
                row[measure] = _number(scores.mean(measure))
                if measure.endswith("accuracy"):
                    row[f"{measure}_std"] = _number(scores.sd(measure))
            published = results.plan.study.published.get("accuracy", {}).get(dataset, {})
            rows.append(
                row
                | {
                    "hit_limit": None if scores.failure else int(scores.mean("hit_limit")),
                    "published_accuracy": published.get(series.label),
                    "experiment": series.experiment,
                    "spec": series.spec,
                    "parameters": series.point,
                    "folds": len(series.keys[dataset][0]),
                    "leaks_test_labels": series.leaks,
                    "rmse_comparable": not series.capped,
                    "failure": scores.failure,
                }
            )
    return rows


def _pair(results: Results, test: comparison.PairTest) -> dict[str, Any]:
    found = test.contrast
    return {
        "a": results.label(found.a),
        "b": results.label(found.b),
        "metric": found.measure,
        **dict(zip(("wins", "draws", "losses"), found.record, strict=True)),
        "p": found.p,
        "p_holm": test.holm_p,
        "wilcoxon_p": found.wilcoxon_p,
        "wilcoxon_p_holm": test.wilcoxon_holm_p,
        "left_out": found.left_out,
    }


def _test(results: Results, test: comparison.SetTest) -> dict[str, Any]:
    names = {"dataset": test.dataset, "a": results.label(test.a), "b": results.label(test.b)}
    return names | {
        "difference": test.difference,
        "test": test.test,
        "p": test.p,
        "p_holm": test.holm_p,
    }


def as_record(results: Results, document: Document) -> dict[str, Any]:
    """Pairs, tests and ranks are those of the study's tables of these kinds."""
    pairs, tests, ranks = [], [], []
    for kind in contents(results.plan.study).tables:
        if not isinstance(kind, PairTable | SetTestTable | RankTable):
            continue
        refs = results.expand(kind.of)
        if isinstance(kind, PairTable):
            found = comparison.tests_across(results, refs, kind.metric, kind.sets)
            pairs += [_pair(results, test) for test in found]
        elif isinstance(kind, SetTestTable):
            for name in results.sets(kind.sets, refs):
                tests += [_test(results, t) for t in comparison.tests_on(results, refs, name)]
        elif ranking := comparison.ranking(results, refs, kind.metric, kind.sets):
            ranks.append(
                {
                    "metric": kind.metric,
                    "ranks": dict(zip(ranking.labels, ranking.test.ranks.tolist(), strict=True)),
                    "p": ranking.test.p,
                    "critical_difference": ranking.test.critical_difference,
                    "left_out": ranking.left_out,
                }
            )
    return {
        "study": document.name,
        "notes": document.notes,
        "results": result_rows(results),
        "pairs": pairs,
        "tests": tests,
        "friedman": ranks,
        "verdicts": [asdict(verdict) for verdict in document.verdicts],
        "tables": [
            {
                "name": table.name,
                "title": table.title,
                "headings": table.full_headings(),
                "rows": [[cell.text for cell in row] for row in table.rows],
                "notes": table.notes,
            }
            for table in document.tables
            if not table.page_only
        ],
    }
