"""The figures for each value of a column, such as a centre."""

from collections.abc import Iterator

from nnn_cli.analysis.inference.methods import FEWEST_ROWS
from nnn_cli.analysis.parts import OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.analysis.subgroups import Subgroup, subgroups
from nnn_cli.errors import some
from nnn_cli.report.document import Cell, Records, Table, figure, measured, word
from nnn_cli.report.notes import positive_notes, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.records import finite, record_key

_SHORT_TABLE = 24


class SubgroupTable(TableKind, OfModels):
    """The `metrics` for each value of the study's `by` columns, and for groups that were left out
    in turn.
    """

    kind = "subgroups"
    metrics: list[str] = []

    def measures(self) -> list[str]:
        return self.metrics or [self.metric]

    def _columns(self, results: Results) -> Iterator[tuple[str, str]]:
        facts = results.plan.datasets
        for dataset in self.datasets(results):
            yield from (
                (dataset, column)
                for column in (facts[dataset].subgroups if dataset in facts else ())
            )

    def _found(self, results: Results, dataset: str, column: str) -> dict[str, list[Subgroup]]:
        metrics = self.measures()
        refs = [series.name for series in results.ours(self.models(results))]
        return results.remember(
            ("subgroups", dataset, column, *refs, *metrics),
            lambda: {ref: subgroups(results, ref, dataset, column, metrics) for ref in refs},
        )

    def _records(self, results: Results) -> Records:
        records = []
        for dataset, column in self._columns(results):
            for ref, parts in self._found(results, dataset, column).items():
                series = results.series(ref)
                for part in parts:
                    record = {
                        "experiment": series.experiment,
                        "dataset": dataset,
                        "model": series.label,
                    }
                    about = {
                        "column": column,
                        "value": part.value,
                        "rows": part.n_rows,
                        "positives": part.n_positive,
                    }
                    figures = {
                        record_key(name): finite(value) for name, value in part.figures.items()
                    }
                    for name, interval in part.intervals.items():
                        key = record_key(name)
                        figures[f"{key}_low"], figures[f"{key}_high"] = interval or (None, None)
                    records.append(record | about | figures)
        return {"subgroups": records}

    def _table(self, results: Results, dataset: str, column: str) -> Table:
        found = self._found(results, dataset, column)
        measures = {m: results.measure(m) for m in self.measures() if results.measure(m).formula}
        labels, has_positive = results.labels(list(found)), results.positive(dataset) is not None
        rows = []
        for ref, parts in found.items():
            for part in parts:
                row = [word(labels[ref]), word(part.value), figure(part.n_rows, ",d")]
                row += [figure(part.n_positive, ",d")] if part.n_positive is not None else []
                for name, measure in measures.items():
                    row.append(measured(measure, part.figures[name]))
                    row.append(Cell(measure.show_interval(part.intervals[name])))
                rows.append(row)
        notes = [
            *protocol_notes(results, list(found), [dataset]),
            *positive_notes(results, [dataset]),
        ]
        every = [part for parts in found.values() for part in parts]
        if single := dict.fromkeys(part.value for part in every if part.n_classes < 2):
            notes.append(
                f"Only one class was tested in {some(single)}, so a measure that needs two is "
                "blank. Merge such values with others."
            )
        if any(None in part.intervals.values() for part in every):
            notes.append(
                f"An interval needs {FEWEST_ROWS} rows of the class that its measure rests on."
            )
        headings = ["Model", column, "Rows", *(["Positive"] if has_positive else [])]
        return Table(
            f"{results.tested_on(dataset)} by {column}",
            [*headings, *["Mean", "95% interval"] * len(measures)],
            rows,
            notes,
            [*[""] * len(headings), *(m.heading for m in measures.values() for _ in range(2))],
            n_keys=2,
            detail=len(rows) > _SHORT_TABLE,
        )

    def tables(self, results: Results) -> list[Table]:
        tables = [self._table(results, *place) for place in self._columns(results)]
        return [*tables, Table("", [], [], records=self._records(results))]
