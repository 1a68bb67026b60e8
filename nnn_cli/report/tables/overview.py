"""The tables that open a report: the models on one data set, and the data sets themselves."""

from dataclasses import replace

from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.measures.contract import Measure
from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.report.document import Cell, Mark, Table, figure, measured, word
from nnn_cli.report.headline import best_first
from nnn_cli.report.notes import interval_notes, measure_notes, positive_notes, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.tables.cells import CellMaker


def _coarser(measure: Measure) -> Measure:
    """With a decimal less, which a confidence interval seldom warrants."""
    return replace(measure, style={".2f": ".1f", ".4f": ".3f"}.get(measure.style, measure.style))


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
            if Mark.CAPPED in cell.marks or not cell.text:
                cell = Cell("–")
            elif cell.value is not None:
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
            figures.notes(without=Mark.CAPPED),
        )
        notes = [
            *protocol,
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
        is_of_a_class = any(results.measure(m).needs_positive for m in self.measures())
        positive = positive_notes(results, [dataset])[:1] if is_of_a_class else []
        return Table(
            f"Performance on {dataset}",
            ["Model", *columns],
            [list(row) for row in zip(labels, *columns.values(), strict=True)],
            notes,
            screen_notes=[" ".join([*protocol, *positive]), *marks],
        )

    def tables(self, results: Results) -> list[Table]:
        return [self._table(results, name) for name in self.datasets(results)]


class DataTable(TableKind, OfModels, WithoutMeasure):
    """The rows, attributes, classes and missing values of each data set. Every report has it."""

    kind = "datasets"

    def tables(self, results: Results) -> list[Table]:
        rows = []
        for name in self.datasets(results):
            if facts := results.plan.datasets.get(name):
                n_attributes, unknown = len(facts.attributes), float("nan")
                n_numeric = unknown if facts.n_numeric is None else facts.n_numeric
                n_missing = unknown if facts.n_missing is None else facts.n_missing
                sizes = (facts.rows, n_attributes, n_numeric, len(facts.classes))
                shares = (
                    max(facts.class_rows, default=unknown) / max(facts.rows, 1),
                    n_missing / max(facts.rows * n_attributes, 1),
                )
                cells = [figure(n, ",.0f") for n in sizes] + [
                    figure(100 * x, ".1f") for x in shares
                ]
                rows.append([word(name), *cells])
        headings = ["Data set", "Rows", "Attributes", "Numeric", "Classes"]
        headings += ["Largest class (%)", "Missing values (%)"]
        return [Table("The data sets", headings, rows, detail=True)]
