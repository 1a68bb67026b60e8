"""Permutation importance of the original columns."""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import some
from nnn_cli.report.document import Cell, Records, Table, word
from nnn_cli.report.parts import TableKind
from nnn_cli.report.records import finite

IMPORTANCE_NOTE = (
    "How much worse the figure gets when a column is shuffled among the test rows or, with "
    "groups, among all rows. The spread is "
    "the standard deviation over folds or, with one split, over five shuffles. Columns that say "
    "the same can hide each other. It shows use, not cause."
)


class Importance(NamedTuple):
    means: Array  # by column
    spreads: Array


def _importance(results: Results, ref: str, dataset: str) -> Importance | None:
    by_fit = [fit.diagnostics.get("falls") for run in results.fits(ref, dataset) for fit in run]
    known = [one for one in by_fit if one is not None and not np.isnan(one).any()]
    if not known:
        return None
    samples = np.mean(known, axis=2) if len(known) > 1 else known[0].T
    return Importance(samples.mean(axis=0), samples.std(axis=0, ddof=1))


class OfImportance(OfModels, WithoutMeasure):
    """It is of the study's main measure, and needs the study's `explain`."""

    top: int = Field(default=15, ge=1)

    def found(self, results: Results) -> dict[str, dict[str, Importance]]:
        """By data set and model."""
        refs = self.models(results) if results.study.explain else []
        found: dict[str, dict[str, Importance]] = {}
        for name in self.datasets(results):
            for ref in refs:
                if importance := _importance(results, ref, name):
                    found.setdefault(name, {})[ref] = importance
        return found

    def leading(self, by_model: dict[str, Importance]) -> list[int]:
        """The places of the columns that matter most."""
        total = np.sum([one.means for one in by_model.values()], axis=0)
        return [int(place) for place in np.argsort(-total, kind="stable")[: self.top]]

    @staticmethod
    def shuffled_for(results: Results) -> str:
        metric = results.study.tuning_metric
        return metric if results.measure(metric).formula else "accuracy"


class ImportanceTable(TableKind, OfImportance):
    """The `top` columns by permutation importance. It needs the study's `explain`."""

    kind = "importance"

    def _records(self, results: Results) -> Records:
        records = []
        for name, by_model in self.found(results).items():
            for ref, found in by_model.items():
                series, columns = results.series(ref), results.plan.datasets[name].attributes
                about = {"experiment": series.experiment, "metric": self.shuffled_for(results)}
                about |= {"dataset": name, "model": series.label}
                records += [
                    about | {"column": column, "mean": finite(mean), "std": finite(spread)}
                    for column, mean, spread in zip(columns, *map(list, found), strict=True)
                ]
        return {"importance": records}

    def tables(self, results: Results) -> list[Table]:
        measure, tables = results.measure(self.shuffled_for(results)), []
        labels = results.labels(self.models(results))
        for name, by_model in self.found(results).items():
            rows = []
            for place in self.leading(by_model):
                figures = [(one.means[place], one.spreads[place]) for one in by_model.values()]
                cells = [Cell(" ± ".join(map(measure.show, both))) for both in figures]
                rows.append([word(results.plan.datasets[name].attributes[place]), *cells])
            notes = [IMPORTANCE_NOTE]
            if absent := [
                labels[s.name] for s in results.ours(list(labels)) if s.name not in by_model
            ]:
                notes.append(f"No figures for {some(absent)}, which could not be scored anew.")
            title = f"Importance on {results.tested_on(name)}: {measure.heading}"
            tables.append(Table(title, ["Column", *map(labels.__getitem__, by_model)], rows, notes))
        return [*tables, Table("", [], [], records=self._records(results))]
