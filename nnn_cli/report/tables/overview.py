"""The tables that open a report: the models on one data set, and the data sets themselves."""

import math
from dataclasses import replace

from nnn_cli.analysis.cohorts import cohorts_of
from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count
from nnn_cli.report.document import Cell, Mark, Table, figure, measured, word
from nnn_cli.report.headline import best_first
from nnn_cli.report.notes import interval_notes, measure_notes, positive_notes, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.tables.cells import CellMaker
from nnn_cli.report.tables.measures import interval_records


def _coarser(measure: Measure) -> Measure:
    """With a decimal less, which a confidence interval seldom warrants."""
    return replace(measure, style={".2f": ".1f", ".4f": ".3f"}.get(measure.style, measure.style))


def _rows_tested(results: Results, dataset: str) -> str:
    if cohorts := cohorts_of(results, dataset):
        training, test = cohorts
        return (
            f"The figures are from {count(test.n_rows, 'test row')}, after training on "
            f"{count(training.n_rows, 'row')} of {training.file}."
        )
    return f"It has {count(results.plan.datasets[dataset].rows, 'row')}."


class OverviewTable(TableKind, OfModels):
    """On each data set: the best model first, with its interval, further `metrics` and its time.

    A measure in `usual` is left out if no model has a figure for it.
    """

    kind = "overview"
    metrics: list[str] = []  # beside the leading one
    usual: list[str] = []  # likewise, but only if some model has a figure

    def measures(self) -> list[str]:
        return list(dict.fromkeys([self.metric, *self.metrics]))

    def _column(self, figures: CellMaker, refs: list[str], dataset: str, metric: str) -> list[Cell]:
        results, measure = figures.results, _coarser(figures.results.measure(metric))
        cells, column = figures.contest(refs, dataset, metric, sd=False), []
        for ref in refs:
            cell = cells[ref]
            if Mark.UNCALIBRATED in cell.marks or not cell.text:
                cell = Cell("–")
            elif cell.value is not None and not results.is_published(ref):
                shown = measured(measure, results.value(ref, dataset, metric))
                cell = replace(cell, text=shown.text, value=shown.value)
            column.append(cell)
        return column

    def _table(self, results: Results, dataset: str) -> Table:
        given, figures = self.models(results), CellMaker(results)
        ranked = best_first(results, [s.name for s in results.ours(given)], dataset, self.metric)
        refs, lead = list(dict.fromkeys([*ranked, *given])), _coarser(results.measure(self.metric))
        columns = {}
        for metric in dict.fromkeys([*self.measures(), *self.usual]):
            column = self._column(figures, refs, dataset, metric)
            if metric in self.measures() or any(cell.value is not None for cell in column):
                columns[
                    "Accuracy (%)" if metric == "accuracy" else results.measure(metric).heading
                ] = column
            if metric == self.metric:
                intervals = (score_interval(results, ref, dataset, metric) for ref in refs)
                columns["95% CI"] = [Cell(lead.show_interval(one) or "–") for one in intervals]
        times = [
            sum(results.value(ref, dataset, t) for t in ("seconds", "predict_seconds"))
            for ref in refs
        ]
        columns["Seconds"] = [figure(seconds, ".2f") for seconds in times]
        labels = map(word, results.labels(refs).values())
        protocol, marks = (
            protocol_notes(results, refs, [dataset]),
            figures.notes(without=Mark.UNCALIBRATED),
        )
        notes = [
            " ".join([_rows_tested(results, dataset), *protocol]),
            "CI is the confidence interval, and seconds are those of one fit and its predictions.",
            *measure_notes(results, self.measures(), [dataset]),
            *interval_notes(results, refs, [self.metric], [dataset]),
            *marks,
        ]
        if any(
            not results.comparable(ref, m) for ref in refs for m in [*self.measures(), *self.usual]
        ):
            marks.append("– A model that gives no calibrated probabilities has no such figure.")
            notes.append(marks[-1])
        is_of_a_class = results.study.threshold or any(
            m.needs_positive or m.uses_positive for m in map(results.measure, self.measures())
        )
        positive = positive_notes(results, [dataset])[:1] if is_of_a_class else []
        return Table(
            f"Performance on {results.tested_on(dataset)}",
            ["Model", *columns],
            [list(row) for row in zip(labels, *columns.values(), strict=True)],
            notes,
            screen_notes=[" ".join([*protocol, *positive]), *marks],
            records=interval_records(results, self),
        )

    def tables(self, results: Results) -> list[Table]:
        return [self._table(results, name) for name in self.datasets(results)]


class DataTable(TableKind, OfModels, WithoutMeasure):
    """The rows, attributes, classes and missing values of each data set. Every report has it."""

    kind = "datasets"

    @staticmethod
    def _row(results: Results, name: str) -> list[Cell]:
        facts, cohorts = results.plan.datasets[name], cohorts_of(results, name)
        n_attributes = len(facts.attributes)
        n_numeric = math.nan if facts.n_numeric is None else facts.n_numeric
        n_missing = math.nan if facts.n_missing is None else facts.n_missing
        split = [cohort.n_rows for cohort in cohorts] if cohorts else [math.nan] * 2
        sizes = (facts.rows, *split, n_attributes, n_numeric, len(facts.classes))
        shares = (
            max(facts.class_rows, default=math.nan) / max(facts.rows, 1),
            n_missing / max(facts.rows * n_attributes, 1),
        )
        return [
            word(" and ".join(results.files_of(name))),
            *(figure(n, ",.0f") for n in sizes),
            *(figure(100 * share, ".1f") for share in shares),
        ]

    def tables(self, results: Results) -> list[Table]:
        names = [name for name in self.datasets(results) if name in results.plan.datasets]
        headings = ["Data set", "Rows", "Training rows", "Test rows", "Attributes", "Numeric"]
        headings += ["Classes", "Largest class (%)", "Missing values (%)"]
        rows = [self._row(results, name) for name in names]
        return [
            Table("The data sets", headings, rows, detail=True, models=[]).without_empty_columns()
        ]
