"""ROC, precision-recall and calibration plots."""

from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from nnn_cli.analysis.measures import curves
from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.measures.formulas import calibration_bins
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import some
from nnn_cli.report.canvas import GREY, grid_size, legend, look, panels, plain
from nnn_cli.report.document import Picture
from nnn_cli.report.exhibit import OfModels, leak_in, positive_notes
from nnn_cli.report.tables.classes import class_shares

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_RUNS = 5
_FEWEST_IN_A_BIN = 5  # rows of a run
_PER_CLASS = "Without a positive class, each class is taken against the rest."


class _Wording(NamedTuple):
    title: str
    x: str
    y: str
    note: str
    without_positive: str


_WORDING = {
    "roc": _Wording(
        "ROC curves",
        "False positive rate",
        "True positive rate",
        "Curves are averaged over folds. The grey line is chance.",
        _PER_CLASS,
    ),
    "precision_recall": _Wording(
        "Precision-recall curves",
        "Recall",
        "Precision",
        "Curves are averaged over folds. The grey line is chance.",
        _PER_CLASS,
    ),
    "calibration": _Wording(
        "Calibration",
        "Stated probability",
        "Share that came true",
        f"A point is a tenth of the range that holds at least {_FEWEST_IN_A_BIN} rows. On the "
        "grey line, probabilities are right.",
        "Without a positive class, the probability is that of the likeliest class.",
    ),
}


class ProbabilityPlot(OfModels):
    """A panel per data set and a line per model, from up to five runs."""

    kind: Literal["roc", "precision_recall", "calibration"]

    def _line(self, results: Results, ref: str, dataset: str) -> tuple[Array, Array] | None:
        runs, positive = results.fits(ref, dataset)[:_MOST_RUNS], results.positive(dataset)
        fits = [fit for run in runs for fit in run]
        if not fits or any(fit.probabilities is None for fit in fits):
            return None
        if self.kind == "calibration":
            if not results.comparable(ref, "calibration_error"):
                return None
            counts, stated, came_true = calibration_bins(Predictions.of(fits, positive))
            enough = counts >= _FEWEST_IN_A_BIN * len(runs)
            return stated[enough], came_true[enough]
        curve = curves.roc if self.kind == "roc" else curves.precision_recall
        heights = None
        if results.series(ref).designs[dataset].test != "mcnemar":
            heights = curve([Predictions.of([fit], positive) for fit in fits])
        if heights is None:
            heights = curve([Predictions.of(run, positive) for run in runs])
        if heights is None:
            return None
        if self.kind == "roc":
            return np.append(0, curves.GRID), np.append(0, heights)
        return curves.GRID, heights

    def _reference(self, results: Results, refs: list[str], dataset: str) -> list[float]:
        """The heights of the grey line's two ends."""
        if self.kind != "precision_recall":
            return [0, 1]
        shares, positive = class_shares(results, refs, dataset), results.positive(dataset)
        return [1 / np.count_nonzero(shares) if positive is None else shares[positive]] * 2

    def pictures(self, results: Results) -> list[Picture]:
        refs, wording = results.expand(self.of), _WORDING[self.kind]
        labels = results.labels(refs)
        lines: dict[str, dict[str, tuple[Array, Array]]] = {}
        for name in results.sets(self.sets, refs):
            for ref in refs:
                if line := self._line(results, ref, name):
                    lines.setdefault(name, {})[ref] = line
        if not lines:
            return []
        references = {name: self._reference(results, refs, name) for name in lines}

        def draw(figure: "Figure") -> None:
            for axes, name in zip(panels(figure, len(lines), 3), lines, strict=True):
                axes.plot([0, 1], references[name], color=GREY, linewidth=0.8)
                for ref, (xs, ys) in lines[name].items():
                    style = look(refs.index(ref), label=plain(labels[ref]), linewidth=1.4)
                    if self.kind != "calibration":
                        style["marker"] = ""
                    axes.plot(xs, ys, **style)
                axes.set(title=plain(name), xlabel=wording.x, ylabel=wording.y)
                axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
            legend(figure)

        notes = [wording.note, *positive_notes(results, list(lines))]
        if any(results.positive(name) is None for name in lines):
            notes.append(wording.without_positive)
        absent = [labels[ref] for ref in refs if not any(ref in found for found in lines.values())]
        if absent:
            notes.append(f"Not drawn, for lack of probabilities: {some(absent)}.")
        size = grid_size(len(lines), 3, (3.1, 2.8) if len(lines) > 1 else (5, 4))
        return [Picture(wording.title, draw, size, notes, leak=leak_in(results, refs))]
