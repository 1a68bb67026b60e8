"""Tables of several measures, and of a learning curve."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from pydantic import Field

from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.parts import OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count
from nnn_cli.experiment.plan import Series
from nnn_cli.report.document import Cell, Mark, Records, Table, figure, measured, word
from nnn_cli.report.notes import interval_notes, left_out_note, measure_notes, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.records import ends, subject
from nnn_cli.report.tables.cells import CellMaker


def with_keys(table: Table, names: Sequence[str]) -> Table:
    """Rows begin with their data set, which a table of one data set need not repeat."""
    if len(names) > 1:
        return table
    table.n_keys -= 1
    table.headings, table.spanners = table.headings[1:], table.spanners[1:]
    table.rows = [row[1:] for row in table.rows]
    return table


def interval_records(results: Results, table: OfModels) -> Records:
    records, names = [], table.datasets(results)
    for dataset, ref, metric in product(names, table.models(results), table.measures()):
        if interval := score_interval(results, ref, dataset, metric):
            record = {"dataset": dataset, "model": results.label(ref)}
            figures = {"metric": metric, "value": results.value(ref, dataset, metric)}
            records.append(record | subject(results, table, [ref]) | figures | ends(interval))
    return {"intervals": records}


class MeasureTable(TableKind, OfModels):
    """Several `metrics` for each data set and model, perhaps with confidence `intervals`."""

    kind = "measures"
    metrics: list[str] = []
    intervals: bool = False

    def measures(self) -> list[str]:
        return self.metrics or list(dict.fromkeys(["train_accuracy", "accuracy", self.metric]))

    def _rows(self, figures: CellMaker, refs: list[str], dataset: str) -> list[list[Cell]]:
        results = figures.results
        cells: dict[str, list[Cell]] = {ref: [] for ref in refs}
        for metric in self.measures():
            measure = results.measure(metric)
            column = figures.contest(refs, dataset, metric, sd=not measure.cost)
            for ref in refs:
                cells[ref].append(column[ref])
                if self.intervals:
                    interval = score_interval(results, ref, dataset, metric)
                    cells[ref].append(Cell(measure.show_interval(interval)))
        return [
            [word(dataset), word(label), *cells[ref]]
            for ref, label in results.labels(refs).items()
            if any(cell.text for cell in cells[ref])
        ]

    def tables(self, results: Results) -> list[Table]:
        refs, figures = self.models(results), CellMaker(results)
        names, metrics = self.datasets(results), self.measures()
        rows = [row for name in names for row in self._rows(figures, refs, name)]
        headings = [results.measure(metric).heading for metric in metrics]
        spanners = []
        notes = protocol_notes(results, refs, names) + measure_notes(results, metrics, names)
        if self.intervals:
            spanners = ["", "", *(heading for heading in headings for _ in range(2))]
            headings = ["Mean", "95% interval"] * len(metrics)
            notes += interval_notes(results, refs, metrics, names)
        table = Table(
            f"Performance on {results.tested_on(names[0])}" if len(names) == 1 else "All measures",
            ["Data set", "Model", *headings],
            rows,
            notes + figures.notes(),
            spanners,
            n_keys=2,
            records=interval_records(results, self) if self.intervals else {},
        )
        return [with_keys(table, names)]


class TotalTable(TableKind, OfModels):
    """Several `metrics` over all data sets: means of scores, and medians of costs."""

    kind = "totals"
    metrics: list[str] = Field(min_length=1)

    def measures(self) -> list[str]:
        return self.metrics

    @staticmethod
    def _heading(results: Results, metric: str) -> str:
        measure = results.measure(metric)
        if metric == "hit_limit":
            return measure.heading
        return f"{measure.heading}, {'median' if measure.cost else 'mean'}"

    @staticmethod
    def _total(results: Results, ref: str, metric: str, names: list[str]) -> Cell:
        measure = results.measure(metric)
        values = [results.value(ref, name, metric) for name in names]
        if metric == "hit_limit":
            n_fits = sum(results.scores(ref, name).n_fits for name in names)
            return Cell(f"{sum(values):.0f} of {n_fits}" if n_fits else "")
        cell = measured(measure, float(np.median(values) if measure.cost else np.mean(values)))
        is_uncalibrated = cell.text and not results.comparable(ref, metric)
        return replace(cell, marks=(Mark.UNCALIBRATED,)) if is_uncalibrated else cell

    def tables(self, results: Results) -> list[Table]:
        refs = self.models(results)
        planned = self.datasets(results)
        names = [
            name
            for name in planned
            if all(results.scores(series.name, name).n_runs for series in results.ours(refs))
        ]
        if not names:
            return []
        rows = [
            [
                word(label, ref),
                *(self._total(results, ref, metric, names) for metric in self.metrics),
            ]
            for ref, label in results.labels(refs).items()
        ]
        figures = CellMaker(results)
        figures.explain(mark for row in rows for cell in row for mark in cell.marks)
        notes = [
            f"Over {count(len(names), 'data set')}.",
            *left_out_note(name for name in planned if name not in names),
            *protocol_notes(results, refs, names),
            *measure_notes(results, self.metrics, names),
            *figures.notes(),
        ]
        headings = ["Model", *(self._heading(results, metric) for metric in self.metrics)]
        return [Table("Summary", headings, rows, notes)]


def learning_curves(results: Results, of: Sequence[str]) -> dict[str, dict[float, Series]]:
    """For each model that ran at several training sizes, its series by size."""
    sized = [s for s in results.ours(results.expand(of, all_sizes=True)) if s.train_size]
    several_experiments = len({series.experiment for series in sized}) > 1
    curves: dict[str, dict[float, Series]] = {}
    for series in sized:
        label = ", ".join([series.base, *(f"{k} = {v}" for k, v in series.point.items())])
        if several_experiments:
            label = f"{series.experiment}/{label}"
        curves.setdefault(label, {})[series.train_size or 1] = series
    return curves


class OfCurves(OfModels):
    def models(self, results: Results) -> list[str]:
        curves = learning_curves(results, self.of).values()
        return [series.name for curve in curves for series in curve.values()]


class LearningCurveTable(TableKind, OfCurves):
    """A row per data set and training size, and a column per model."""

    kind = "learning_curve"

    def tables(self, results: Results) -> list[Table]:
        curves, figures = learning_curves(results, self.of), CellMaker(results)
        refs, names, rows = self.models(results), self.datasets(results), []
        for name in names:
            for size in sorted({size for curve in curves.values() for size in curve}):
                at_size = {label: c[size].name for label, c in curves.items() if size in c}
                cells = figures.contest(list(at_size.values()), name, self.metric, sd=True)
                scores = [results.scores(ref, name) for ref in at_size.values()]
                n_rows = next((s.train_rows for s in scores if s.n_fits), np.nan)
                row = [cells[at_size[label]] if label in at_size else Cell("") for label in curves]
                rows.append([word(name), figure(size, "g"), figure(n_rows, ".0f"), *row])
        notes = protocol_notes(results, refs, names) + measure_notes(results, [self.metric], names)
        table = Table(
            f"Learning curve: {results.measure(self.metric).heading}",
            ["Data set", "Share", "Training rows", *curves],
            rows,
            notes + figures.notes(),
            n_keys=3,
        )
        return [with_keys(table, names)]
