"""ROC, precision-recall and calibration plots."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from nnn_cli.analysis.inference.significance import wilson_interval
from nnn_cli.analysis.measures import curves
from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.measures.formulas import calibration_bins
from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import some
from nnn_cli.experiment.fit import Fit
from nnn_cli.report.canvas import GREY, grid_height, legend, look, name_panel, panels, plain
from nnn_cli.report.document import Picture
from nnn_cli.report.notes import positive_notes
from nnn_cli.report.parts import PlotKind
from nnn_cli.report.tables.classes import class_shares

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_RUNS = 5
_FEWEST_IN_A_BIN = 5  # rows of a run
_ENDS = np.array([0, 1])


class Line(NamedTuple):
    xs: Array
    ys: Array
    band: Array | None = None  # (points, 2)
    counts: Array | None = None


Styled = tuple[Line, dict[str, Any]]


class _ProbabilityPlot(PlotKind, OfModels, WithoutMeasure):
    """A panel per data set and a line per model, from up to five runs."""

    heading: ClassVar[str]
    x_label: ClassVar[str]
    y_label: ClassVar[str]
    tallness: ClassVar = 1.0
    bars: ClassVar = ""
    line_style: ClassVar[dict[str, Any]] = {"marker": ""}
    note: ClassVar = "Where there are folds, a curve is their average. The grey line is chance."
    without_positive: ClassVar = "Without a positive class, each class is taken against the rest."

    @abstractmethod
    def _line(self, results: Results, ref: str, dataset: str) -> Line | None: ...

    def _references(self, results: Results, dataset: str) -> list[Line]:
        """The grey lines."""
        return [Line(_ENDS, _ENDS)]

    def _draw_panel(self, axes: "Axes", references: list[Line], lines: list[Styled]) -> None:
        for line, dashes in zip(references, "-:", strict=False):
            axes.plot(line.xs, line.ys, dashes, color=GREY, linewidth=0.8)
        for line, style in lines:
            axes.plot(line.xs, line.ys, **style | self.line_style)
        axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))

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
        references = {name: self._references(results, name) for name in lines}

        def draw(figure: "Figure") -> None:
            for place, axes in enumerate(panels(figure, len(lines))):
                name = list(lines)[place]
                styled = [
                    (line, look(refs.index(ref), label=plain(labels[ref]), linewidth=1.4))
                    for ref, line in lines[name].items()
                ]
                self._draw_panel(axes, references[name], styled)
                name_panel(axes, results.tested_on(name))
                axes.set(xlabel=self.x_label)
                axes.set_ylabel("" if place % 2 else self.y_label)
            legend(figure)

        notes = [self.note, *positive_notes(results, list(lines))]
        if any(results.positive(name) is None for name in lines):
            notes.append(self.without_positive)
        absent = [labels[ref] for ref in refs if not any(ref in found for found in lines.values())]
        if absent:
            notes.append(f"Not drawn, for lack of probabilities: {some(absent)}.")
        height = self.tallness * grid_height(len(lines), len(refs))
        return [Picture(self.heading, draw, height, notes, self.bars)]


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
    """ROC curves."""

    kind = "roc"
    heading, x_label, y_label = "ROC curves", "False positive rate", "True positive rate"

    def _line(self, results: Results, ref: str, dataset: str) -> Line | None:
        heights = _heights(results, ref, dataset, curves.roc)
        return None if heights is None else Line(np.append(0, curves.GRID), np.append(0, heights))


class PrecisionRecallPlot(_ProbabilityPlot):
    """Precision-recall curves."""

    kind = "precision_recall"
    heading, x_label, y_label = "Precision-recall curves", "Recall", "Precision"

    def _line(self, results: Results, ref: str, dataset: str) -> Line | None:
        heights = _heights(results, ref, dataset, curves.precision_recall)
        return None if heights is None else Line(curves.GRID, heights)

    def _references(self, results: Results, dataset: str) -> list[Line]:
        shares = class_shares(results, self.models(results), dataset)
        positive = results.positive(dataset)
        chance = 1 / np.count_nonzero(shares) if positive is None else shares[positive]
        return [Line(_ENDS, np.full(2, chance))]


def _calibrated_rows(results: Results, ref: str, dataset: str) -> list[Fit]:
    if math.isnan(results.value(ref, dataset, "brier")) or not results.comparable(ref, "brier"):
        return []
    return [fit for run in results.fits(ref, dataset)[:_MOST_RUNS] for fit in run]


class CalibrationPlot(_ProbabilityPlot):
    """Observed proportion against predicted probability, with Wilson's intervals."""

    kind = "calibration"
    heading, x_label, y_label = "Calibration", "Predicted probability", "Observed proportion"
    line_style = {}
    tallness = 1.15
    bars = "Bands: 95% intervals. Below: rows in each tenth."
    note = (
        f"A point is a tenth of the range that holds at least {_FEWEST_IN_A_BIN} rows. On the "
        "grey line, probabilities are right."
    )
    without_positive = "Without a positive class, the probability is that of the likeliest class."

    def _line(self, results: Results, ref: str, dataset: str) -> Line | None:
        if not (fits := _calibrated_rows(results, ref, dataset)):
            return None
        counts, stated, came_true = calibration_bins(
            Predictions.of(fits, results.positive(dataset))
        )
        # A row that several runs test is one row, and a group's rows are no more than one unit.
        units = np.concatenate([fit.test if fit.groups is None else fit.groups for fit in fits])
        n_rows = len(np.unique(np.concatenate([fit.test for fit in fits])))
        rows = counts * n_rows / len(units)
        enough, n_units = rows >= _FEWEST_IN_A_BIN, rows * len(np.unique(units)) / n_rows
        band = [wilson_interval(*both) for both in zip(came_true, n_units, strict=True)]
        return Line(stated[enough], came_true[enough], np.array(band)[enough], rows[enough])

    def _draw_panel(self, axes: "Axes", references: list[Line], lines: list[Styled]) -> None:
        super()._draw_panel(axes, references, lines)
        strip = axes.inset_axes((0, 0, 1, 0.18), sharex=axes, facecolor="none")
        for turn, (line, style) in enumerate(lines):
            assert line.band is not None and line.counts is not None
            axes.fill_between(line.xs, *line.band.T, color=style["color"], alpha=0.12, linewidth=0)
            width, tenths = 0.09 / len(lines), np.clip(np.ceil(10 * line.xs) - 1, 0, 9) / 10
            strip.bar(
                tenths + turn * width,
                line.counts,
                width,
                align="edge",
                color=style["color"],
                alpha=1 - 0.6 * (turn % 2),
            )
        most = round(max(one.counts.max(initial=1) for one, _ in lines if one.counts is not None))
        strip.set(ylim=(0, most), yticks=[0, most])
        strip.tick_params(left=False, labelleft=False, labelright=True, labelbottom=False)
        strip.grid(False)
        axes.set(ylim=(-0.28, 1.02), yticks=[0, 0.5, 1])


class DecisionPlot(_ProbabilityPlot):
    """Vickers and Elkin's decision curve: the net benefit of acting at each threshold."""

    kind = "decision_curve"
    heading, x_label, y_label = "Decision curves", "Threshold", "Net benefit"
    note = (
        "Net benefit is the share of true positives, less that of false positives times the "
        "threshold's odds. The solid grey line treats no one, and the dotted one everyone."
    )

    def datasets(self, results: Results) -> list[str]:
        known = results.plan.datasets
        names = [name for name in super().datasets(results) if name in known]
        return [name for name in names if results.positive(name) is not None]

    def _line(self, results: Results, ref: str, dataset: str) -> Line | None:
        if not (fits := _calibrated_rows(results, ref, dataset)):
            return None
        rows = Predictions.of(fits, results.positive(dataset))
        benefits = curves.net_benefits(rows.truth == rows.positive, rows.p[:, rows.positive])
        return Line(curves.THRESHOLDS, benefits)

    def _references(self, results: Results, dataset: str) -> list[Line]:
        share = class_shares(results, self.models(results), dataset)[results.positive(dataset)]
        xs = curves.THRESHOLDS
        return [Line(_ENDS, np.zeros(2)), Line(xs, share - (1 - share) * xs / (1 - xs))]

    def _draw_panel(self, axes: "Axes", references: list[Line], lines: list[Styled]) -> None:
        super()._draw_panel(axes, references, lines)
        highest = max(references[1].ys[0], 0.01)
        axes.set_ylim(-0.2 * highest, 1.1 * highest)
        axes.locator_params(axis="y", nbins=5)  # or their labels could widen after the layout
