"""ROC, precision-recall and calibration plots."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from nnn_cli.analysis.measures import curves
from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.measures.formulas import calibration_bins
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import some
from nnn_cli.report.canvas import GREY, grid_size, legend, look, panels, plain
from nnn_cli.report.document import Picture
from nnn_cli.report.notes import positive_notes
from nnn_cli.report.tables.classes import class_shares
from nnn_cli.study.parts import OfModels, PlotKind, WithoutMeasure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_RUNS = 5
_FEWEST_IN_A_BIN = 5  # rows of a run
Line = tuple[Array, Array]


class _ProbabilityPlot(PlotKind, OfModels, WithoutMeasure):
    """A panel per data set and a line per model, from up to five runs."""

    heading: ClassVar[str]
    x_label: ClassVar[str]
    y_label: ClassVar[str]
    line_style: ClassVar[dict[str, Any]] = {"marker": ""}
    note: ClassVar = "Curves are averaged over folds. The grey line is chance."
    without_positive: ClassVar = "Without a positive class, each class is taken against the rest."

    @abstractmethod
    def _line(self, results: Results, ref: str, dataset: str) -> Line | None: ...

    def _reference(self, results: Results, dataset: str) -> list[float]:
        """The heights of the grey line's two ends."""
        return [0, 1]

    def pictures(self, results: Results) -> list[Picture]:
        refs = self.models(results)
        labels = results.labels(refs)
        lines: dict[str, dict[str, Line]] = {}
        for name in self.datasets(results):
            for ref in refs:
                if results.scores(ref, name).has_ranking and (
                    line := self._line(results, ref, name)
                ):
                    lines.setdefault(name, {})[ref] = line
        if not lines:
            return []
        references = {name: self._reference(results, name) for name in lines}

        def draw(figure: "Figure") -> None:
            for axes, name in zip(panels(figure, len(lines), 3), lines, strict=True):
                axes.plot([0, 1], references[name], color=GREY, linewidth=0.8)
                for ref, (xs, ys) in lines[name].items():
                    style = look(refs.index(ref), label=plain(labels[ref]), linewidth=1.4)
                    axes.plot(xs, ys, **style | self.line_style)
                axes.set(title=plain(name), xlabel=self.x_label, ylabel=self.y_label)
                axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
            legend(figure)

        notes = [self.note, *positive_notes(results, list(lines))]
        if any(results.positive(name) is None for name in lines):
            notes.append(self.without_positive)
        absent = [labels[ref] for ref in refs if not any(ref in found for found in lines.values())]
        if absent:
            notes.append(f"Not drawn, for lack of probabilities: {some(absent)}.")
        size = grid_size(len(lines), 3, (3.1, 2.8) if len(lines) > 1 else (5, 4))
        return [Picture(self.heading, draw, size, notes)]


def _heights(
    results: Results, ref: str, dataset: str, curve: Callable[[Sequence[Predictions]], Array | None]
) -> Array | None:
    """Of a curve at each point of the grid: by fold or, where folds are too small, by run."""
    runs, positive = results.fits(ref, dataset)[:_MOST_RUNS], results.positive(dataset)
    heights = None
    if not results.tests_single_rows(ref, dataset):
        heights = curve([Predictions.of([fit], positive) for run in runs for fit in run])
    return curve([Predictions.of(run, positive) for run in runs]) if heights is None else heights


class RocPlot(_ProbabilityPlot):
    kind = "roc"
    heading, x_label, y_label = "ROC curves", "False positive rate", "True positive rate"

    def _line(self, results: Results, ref: str, dataset: str) -> Line | None:
        heights = _heights(results, ref, dataset, curves.roc)
        return None if heights is None else (np.append(0, curves.GRID), np.append(0, heights))


class PrecisionRecallPlot(_ProbabilityPlot):
    kind = "precision_recall"
    heading, x_label, y_label = "Precision-recall curves", "Recall", "Precision"

    def _line(self, results: Results, ref: str, dataset: str) -> Line | None:
        heights = _heights(results, ref, dataset, curves.precision_recall)
        return None if heights is None else (curves.GRID, heights)

    def _reference(self, results: Results, dataset: str) -> list[float]:
        shares = class_shares(results, self.models(results), dataset)
        positive = results.positive(dataset)
        return [1 / np.count_nonzero(shares) if positive is None else shares[positive]] * 2


class CalibrationPlot(_ProbabilityPlot):
    kind = "calibration"
    heading, x_label, y_label = "Calibration", "Stated probability", "Share that came true"
    line_style = {}
    note = (
        f"A point is a tenth of the range that holds at least {_FEWEST_IN_A_BIN} rows. On the "
        "grey line, probabilities are right."
    )
    without_positive = "Without a positive class, the probability is that of the likeliest class."

    def _line(self, results: Results, ref: str, dataset: str) -> Line | None:
        if math.isnan(results.value(ref, dataset, "brier")) or not results.comparable(ref, "brier"):
            return None
        runs = results.fits(ref, dataset)[:_MOST_RUNS]
        rows = Predictions.of([fit for run in runs for fit in run], results.positive(dataset))
        counts, stated, came_true = calibration_bins(rows)
        enough = counts >= _FEWEST_IN_A_BIN * len(runs)
        return stated[enough], came_true[enough]
