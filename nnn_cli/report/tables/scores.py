"""The table of a paper: a row for each data set, a column for each model."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator, Field

from nnn_cli.analysis.inference.across import ranking, value_table
from nnn_cli.analysis.inference.families import shown_across
from nnn_cli.analysis.measures.contract import DECIMALS
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.experiment.plan import DataFacts
from nnn_cli.report.document import Cell, Mark, Table, figure, measured, word
from nnn_cli.report.notes import measure_notes, protocol_notes
from nnn_cli.report.parts import TableKind
from nnn_cli.report.significance_notes import decision_notes, rule_across
from nnn_cli.report.tables.cells import CellMaker, best_of, contestants, with_finding
from nnn_cli.schema import Names, Record
from nnn_cli.study.published import PUBLISHED


class ScoreColumn(Record):
    of: str
    heading: str = ""
    under: str = ""  # a spanner
    metric: str | None = None
    minus: str | None = None  # show the difference from this model
    within: float | None = Field(default=None, ge=0)  # or a verdict on that difference

    @property
    def is_plain(self) -> bool:
        return not (self.minus or self.metric)

    def special_cell(self, figures: CellMaker, dataset: str, metric: str, sd: bool) -> Cell:
        results, metric = figures.results, self.metric or metric
        if self.minus is None:
            return figures.cell(self.of, dataset, metric, sd=sd)
        gap = float(np.subtract(*results.pair(self.of, self.minus, dataset, metric)))
        marks = figures.outlier_marks([self.of, self.minus], dataset, metric)
        if math.isnan(gap):
            return Cell("")
        if self.within is None:
            return replace(measured(results.measure(metric), gap, signed=True), marks=marks)
        verdict = "above" if gap > 0 else "below"
        if abs(round(gap, DECIMALS)) <= self.within:
            verdict = "match"
        return Cell(verdict, number=False, marks=marks)


def _as_column(given: object) -> object:
    return {"of": given} if isinstance(given, str) else given


def _shape(facts: DataFacts | None) -> list[Cell]:
    if facts is None:
        return [Cell(""), Cell("")]
    rows = f"{facts.n_train}/{facts.rows - facts.n_train}" if facts.n_train else f"{facts.rows}/CV"
    return [Cell(rows), Cell(f"{len(facts.attributes)}/{len(facts.classes)}")]


class ScoreTable(TableKind):
    """A row for each data set and a column for each model, with the best in `bold`.

    `sd` adds standard deviations, `shape` the size of each data set, and `summary` the means and
    mean ranks. `mark` adds a column that shows which data sets are in a group. Each of the
    `columns` is a model, or a mapping with the model as `of` and any of these: `heading`, a shared
    heading as `under`, `metric`, another model to subtract as `minus`, and the tolerance `within`
    which that difference is a match.
    """

    kind = "scores"
    columns: list[Annotated[ScoreColumn, BeforeValidator(_as_column)]] = []
    sd: bool = True
    shape: bool = False
    bold: bool = True
    summary: bool = True  # last rows of means and mean ranks
    transpose: bool = False
    mark: Names = []  # groups; a column for each shows its data sets

    def measures(self) -> list[str]:
        return [self.metric, *(column.metric for column in self.columns if column.metric)]

    def models(self, results: Results) -> list[str]:
        columns = self._columns(results)
        subtracted = [results.resolve(column.minus) for column in columns if column.minus]
        return [*(column.of for column in columns), *subtracted]

    def _columns(self, results: Results) -> list[ScoreColumn]:
        if not self.columns:
            return [ScoreColumn(of=ref) for ref in results.expand([])]
        return [
            column.model_copy(update={"of": ref})
            for column in self.columns
            for ref in results.expand([column.of])
        ]

    @staticmethod
    def _heading(results: Results, column: ScoreColumn, label: str) -> str:
        heading = column.heading or label
        said = PUBLISHED in f"{column.under} {heading}".casefold()
        if results.is_published(column.of) and results.study.experiments and not said:
            return f"{heading} {PUBLISHED}"
        return heading

    def _means(
        self, results: Results, refs: list[str], names: list[str]
    ) -> tuple[dict[str, Cell], list[str]]:
        """Over the data sets on which every contestant has a figure, with notes."""
        measure, rivals = results.measure(self.metric), contestants(results, refs)
        values = dict(zip(refs, value_table(results, refs, self.metric, names).T, strict=True))
        known = [~np.isnan(values[ref]) for ref in rivals if not np.isnan(values[ref]).all()]
        shared = np.all(known, axis=0) if known else np.zeros(len(names), bool)
        if shared.sum() < 2:
            return {}, []
        notes = []
        if not shared.all():
            lacking = some(np.array(names, dtype=object)[~shared], 12)
            notes.append(f"Means are over {count(shared.sum(), 'data set')}, without {lacking}.")
        if measure.cost:
            notes.append("Means are geometric.")
            logs = {ref: np.log(np.maximum(values[ref][shared], 1e-12)) for ref in refs}
            means = {ref: math.exp(logs[ref].mean()) for ref in refs}
        else:
            means = {ref: float(values[ref][shared].mean()) for ref in refs}
        best = (
            best_of({ref: means[ref] for ref in rivals}, measure.sign, measure.decimals)
            if self.bold
            else set()
        )
        cells = {ref: measured(measure, means[ref], best=ref in best) for ref in refs}
        if baseline := results.baseline(rivals):
            tests = shown_across(results, rivals, self.metric, self.sets)
            for test in tests:
                cells[test.contrast.a] = with_finding(cells[test.contrast.a], test.decision)
            notes.append(
                f"Beside a mean, {Mark.BETTER} is better and {Mark.WORSE} worse than "
                f"{results.label(baseline)} across the data sets, by "
                f"{rule_across(results, self.metric)}."
            )
            notes += decision_notes(results, tests)
        return cells, notes

    def _ranks(self, results: Results, refs: Sequence[str]) -> dict[str, Cell]:
        found = ranking(results, contestants(results, refs), self.metric, self.sets)
        ranks = found.ranks if found else {}
        best = best_of(ranks, sign=-1) if self.bold else set()
        return {ref: figure(rank, ".2f", best=ref in best) for ref, rank in ranks.items()}

    def _footer(
        self, results: Results, columns: list[ScoreColumn], names: list[str]
    ) -> tuple[dict[str, list[Cell]], list[str]]:
        plain = list(dict.fromkeys(column.of for column in columns if column.is_plain))
        if not (self.summary and plain and len(names) > 1):
            return {}, []
        means, notes = self._means(results, plain, names)
        footer = {}
        for title, cells in (("Mean", means), ("Mean rank", self._ranks(results, plain))):
            if cells:
                footer[title] = [
                    cells.get(column.of, Cell("")) if column.is_plain else Cell("")
                    for column in columns
                ]
        return footer, notes

    def tables(self, results: Results) -> list[Table]:
        columns, figures = self._columns(results), CellMaker(results)
        refs = [column.of for column in columns]
        plain = [column.of for column in columns if column.is_plain]
        names, labels = results.sets(self.sets, refs), results.labels(refs)
        body = {}
        for name in names:
            cells = figures.contest(plain, name, self.metric, sd=self.sd, bold=self.bold)
            body[name] = [
                cells[column.of]
                if column.is_plain
                else column.special_cell(figures, name, self.metric, self.sd)
                for column in columns
            ]
        footer, footer_notes = self._footer(results, columns, names)

        notes = protocol_notes(results, self.models(results), names)
        notes += measure_notes(results, self.measures(), names)
        headings = [self._heading(results, column, labels[column.of]) for column in columns]
        table = Table(
            results.measure(self.metric).heading,
            headings=[],
            rows=[],
            notes=notes + figures.notes() + footer_notes,
        )
        if self.transpose:
            table.headings = ["", *body, *footer]
            by_model = zip(headings, *body.values(), *footer.values(), strict=True)
            table.rows = [[word(heading), *cells] for heading, *cells in by_model if cells]
            return [table]
        lead = ["Data set", "Train/ test", "Attr./ class"] if self.shape else ["Data set"]
        marked = {group: results.sets([group], []) for group in self.mark}
        lead += marked
        table.headings = lead + headings
        table.spanners = [""] * len(lead) + [column.under for column in columns]
        for name, row in body.items():
            shape = _shape(results.plan.datasets.get(name)) if self.shape else []
            marks = [word("yes" if name in members else "") for members in marked.values()]
            table.rows.append([word(name), *shape, *marks, *row])
        for title, row in footer.items():
            table.footer.append([word(title), *[Cell("")] * (len(lead) - 1), *row])
        return [table]
