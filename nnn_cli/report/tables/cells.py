"""A figure as a cell, with its marks and the notes that explain them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from nnn_cli.analysis.inference.across import value_table
from nnn_cli.analysis.inference.decision import Decision, Finding
from nnn_cli.analysis.inference.families import shown_on
from nnn_cli.analysis.inference.significance import LEVEL, show_p
from nnn_cli.analysis.measures.contract import DECIMALS
from nnn_cli.analysis.results import Results
from nnn_cli.errors import some
from nnn_cli.report.document import Cell, Mark, measured

_SENSITIVE_TO_THE_LIMIT = ("accuracy", "error", "iterations")
_MARK_OF = {Finding.BETTER: Mark.BETTER, Finding.WORSE: Mark.WORSE}
_EXPLAINED = {
    Mark.UNCALIBRATED: "Not comparable with other models: these outputs are not probabilities.",
    Mark.AT_LIMIT: "Some fits stopped at the iteration limit.",
}


def p_cell(p: float | None, *, decides: bool = True) -> Cell:
    if p is None:
        return Cell("")
    return Cell(show_p(p), best=decides and p <= LEVEL, value=None if p < 0.001 else round(p, 3))


def with_finding(cell: Cell, decision: Decision | None) -> Cell:
    if decision is None or not decision.finding.differs:
        return cell
    return replace(cell, marks=(*cell.marks, _MARK_OF[decision.finding]))


def best_of(values: Mapping[str, float], sign: int, decimals: int = DECIMALS) -> set[str]:
    """Those with the best value, if there is a contest."""
    known = {ref: round(sign * v, decimals) for ref, v in values.items() if not math.isnan(v)}
    if len(known) < 2:
        return set()
    best = max(known.values())
    return {ref for ref, value in known.items() if value == best}


def contestants(results: Results, refs: Sequence[str]) -> list[str]:
    """Published figures stand beside ours, and compete only where we have none."""
    ours = [ref for ref in refs if not results.is_published(ref)]
    return list(dict.fromkeys(ours or refs))


class CellMaker:
    """Makes the cells of one table, and remembers what its notes must explain."""

    def __init__(self, results: Results) -> None:
        self.results = results
        self._has_spread = False
        self._marks: set[Mark] = set()
        self._medians: list[str] = []
        self._tests: dict[str, None] = {}
        self._baseline = ""

    def cell(self, ref: str, dataset: str, metric: str, *, sd: bool = True) -> Cell:
        results, measure = self.results, self.results.measure(metric)
        value, scores = results.value(ref, dataset, metric), results.scores(ref, dataset, metric)
        if scores.failure:
            return Cell("timed out" if scores.failure.timed_out else "failed")
        cell = measured(measure, value)
        if not cell.text:
            return cell
        if sd and (spread := measure.show(scores.sd(metric))):
            cell = Cell(f"{cell.text} ± {spread}")
            self._has_spread = True
        marks = []
        if not results.comparable(ref, metric):
            marks.append(Mark.UNCALIBRATED)
        if scores.mean("hit_limit") > 0 and metric in _SENSITIVE_TO_THE_LIMIT:
            marks.append(Mark.AT_LIMIT)
        marks += self.outlier_marks([ref], dataset, metric)
        self.explain(marks)
        return replace(cell, marks=tuple(marks), model=results.resolve(ref))

    def explain(self, marks: Iterable[Mark]) -> None:
        self._marks.update(marks)

    def outlier_marks(self, refs: Sequence[str], dataset: str, metric: str) -> tuple[Mark, ...]:
        """For a cell that rests on these models' means."""
        results, measure = self.results, self.results.measure(metric)
        marks: tuple[Mark, ...] = ()
        for ref in refs:
            scores = results.scores(ref, dataset, metric)
            if scores.has_outliers(metric, measure):
                marks = (Mark.OUTLIERS,)
                median = measure.show(float(np.median(scores.by_run(metric))))
                several = len(results.study.experiments) > 1
                model = results.resolve(ref) if several else results.label(ref)
                where = results.tested_on(dataset)
                self._medians.append(f"{median} for {model} on {where} ({measure.title})")
        return marks

    def contest(
        self, refs: Sequence[str], dataset: str, metric: str, *, sd: bool, bold: bool = True
    ) -> dict[str, Cell]:
        """The models' cells on one data set: the best in bold, and marked against a baseline."""
        results, rivals = self.results, contestants(self.results, refs)
        cells = {ref: self.cell(ref, dataset, metric, sd=sd) for ref in refs}
        values = dict(zip(rivals, value_table(results, rivals, metric, [dataset])[0], strict=True))
        if bold:
            measure = results.measure(metric)
            for ref in best_of(values, measure.sign, measure.decimals):
                cells[ref] = replace(cells[ref], best=True)
        if baseline := results.baseline(rivals):
            for test in shown_on(results, rivals, dataset, metric):
                cells[test.a] = with_finding(cells[test.a], test.decision)
                self.explain(cells[test.a].marks)
                self._baseline = results.series(baseline).base
                corrected = " with Holm's correction" if test.decision.corrected else ""
                self._tests[test.decision.test + corrected] = None
        return cells

    def notes(self, without: Mark | None = None) -> list[str]:
        notes = []
        if self._has_spread:
            notes.append("± is the standard deviation over runs.")
        tests = "; ".join(self._tests)
        if self._marks & {Mark.BETTER, Mark.WORSE}:
            notes.append(
                f"{Mark.BETTER} Significantly better and {Mark.WORSE} worse than {self._baseline} "
                f"on that data set ({tests})."
            )
        elif self._baseline:
            notes.append(f"No model is found to differ from {self._baseline} ({tests}).")
        notes += [
            f"{mark} {text}" for mark, text in _EXPLAINED.items() if mark in self._marks - {without}
        ]
        if self._medians:
            medians = some(dict.fromkeys(self._medians), 30)
            notes.append(f"{Mark.OUTLIERS} Some runs lie far from the rest. Medians: {medians}.")
        return notes
