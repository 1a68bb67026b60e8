"""Plots of a measure: by model, over a grid, and over training sizes."""

import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nnn_cli.analysis.inference.intervals import score_interval
from nnn_cli.analysis.parts import OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.errors import InputError
from nnn_cli.experiment.plan import Series
from nnn_cli.report.canvas import (
    grid_height,
    legend,
    log_scale,
    look,
    name_label,
    name_panel,
    panels,
    plain,
    rows_height,
)
from nnn_cli.report.document import Picture
from nnn_cli.report.notes import measure_notes
from nnn_cli.report.parts import PlotKind
from nnn_cli.report.tables.measures import OfCurves, learning_curves
from nnn_cli.schema import Names

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_BARS = "Bars are 95% confidence intervals."


class _Point(NamedTuple):
    """In the measure's unit. Where there is no interval, both ends are NaN."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, results: Results, ref: str, dataset: str, metric: str) -> "_Point":
        interval = score_interval(results, ref, dataset, metric) or (math.nan, math.nan)
        unit = results.measure(metric).unit
        return cls(*(unit * x for x in (results.value(ref, dataset, metric), *interval)))


def _reach(points: Sequence[_Point]) -> list[list[float]]:
    """Of the bars below and above their points, as matplotlib takes them."""
    return [[abs(p.value - p.low) for p in points], [abs(p.high - p.value) for p in points]]


def _bars(points: Iterable[_Point]) -> str:
    return _BARS if any(not math.isnan(point.low) for point in points) else ""


class ScorePlot(PlotKind, OfModels):
    """A panel per data set, and a dot per model with its confidence interval."""

    kind = "scores"
    labels: Names = []

    def pictures(self, results: Results) -> list[Picture]:
        refs, measure = self.models(results), results.measure(self.metric)
        names = self.datasets(results)
        labels = self.labels or list(results.labels(refs).values())
        if len(labels) != len(refs):
            raise InputError(f"`labels` needs one entry for each of the {len(refs)} models.")
        labels = [name_label(label) for label in labels]
        points = {(ref, n): _Point.of(results, ref, n, self.metric) for ref in refs for n in names}
        if all(math.isnan(point.value) for point in points.values()):
            return []

        def draw(figure: "Figure") -> None:
            for place, axes in enumerate(panels(figure, len(names))):
                name = names[place]
                for row, ref in enumerate(refs):
                    point = points[ref, name]
                    face = "white" if results.is_published(ref) else None
                    style = look(row, markerfacecolor=face, markersize=6)
                    axes.errorbar(point.value, row, xerr=_reach([point]), **style)
                axes.set_yticks(range(len(refs)), labels)
                axes.tick_params(labelleft=place % 2 == 0)
                name_panel(axes, results.tested_on(name))
                axes.set(ylim=(len(refs) - 0.5, -0.5))
                axes.locator_params(axis="x", nbins=2 if len(names) > 1 else 4)
                axes.margins(x=0.15)
            figure.supxlabel(plain(measure.heading))

        notes = measure_notes(results, [self.metric], names)
        height = 1 + math.ceil(len(names) / 2) * (0.5 + rows_height(labels))
        return [Picture(measure.title, draw, height, notes, _bars(points.values()))]


class _Sweep:
    """The members of a grid, as lines along its first parameter."""

    def __init__(self, members: Sequence[Series]) -> None:
        self.along = next(iter(members[0].point))
        values = [series.point.get(self.along) for series in members]
        self.ticks: list[object] = list({repr(value): value for value in values}.values())
        self.numeric = all(type(tick) in (int, float) for tick in self.ticks)
        several_models = len({series.base for series in members}) > 1
        self.lines: dict[str, list[tuple[float, str]]] = {}
        for series, value in zip(members, values, strict=True):
            words = [f"{key} = {v}" for key, v in series.point.items() if key != self.along]
            if several_models or not words:
                words.insert(0, series.base)
            self.lines.setdefault(", ".join(words), []).append((self._x(value), series.name))

    def _x(self, value: object) -> float:
        if self.numeric and isinstance(value, int | float):
            return value
        return self.ticks.index(value)

    def set_ticks(self, axes: "Axes") -> None:
        xs = [self._x(tick) for tick in self.ticks]
        if not self.numeric:
            axes.set_xticks(xs, map(plain, self.ticks))
        elif min(xs) > 0 and max(xs) / min(xs) > 20:
            log_scale(axes, "x")
        elif len(xs) <= 10:
            axes.set_xticks(xs)


class GridPlot(PlotKind, OfModels):
    """Measures against a grid's first parameter, with a line for each setting of the rest."""

    kind = "grid"
    metrics: list[str] = []

    def measures(self) -> list[str]:
        return self.metrics or ["train_accuracy", self.metric]

    def pictures(self, results: Results) -> list[Picture]:
        refs = self.models(results)
        members = [results.series(ref) for ref in refs]
        if not all(series.point for series in members):
            raise InputError("A grid plot needs `of` to name an experiment that has a `grid`.")
        sweep, names = _Sweep(members), self.datasets(results)
        metrics = self.measures()
        cells = [(name, metric) for name in names for metric in metrics]
        # The store may be closed by the time of drawing.
        found = {(ref, *cell): _Point.of(results, ref, *cell) for ref in refs for cell in cells}

        def draw(figure: "Figure") -> None:
            all_axes = panels(figure, len(cells), 1)
            for axes, (name, metric) in zip(all_axes, cells, strict=True):
                measure = results.measure(metric)
                for place, (label, points) in enumerate(sweep.lines.items()):
                    xs, line_refs = zip(*sorted(points), strict=True)
                    line = [found[ref, name, metric] for ref in line_refs]
                    style = look(place, label=plain(label), lw=1.2, elinewidth=0.6)
                    axes.errorbar(xs, [point.value for point in line], _reach(line), **style)
                sweep.set_ticks(axes)
                name_panel(axes, results.tested_on(name))
                axes.set(xlabel=plain(sweep.along))
                axes.set_ylabel(plain(measure.heading))
            legend(figure)

        if not cells:
            return []
        height = 0.8 + 0.1 * len(sweep.lines) + 2.1 * len(cells)
        return [Picture(f"Sweep over {sweep.along}", draw, height, bars=_bars(found.values()))]


class LearningCurvePlot(PlotKind, OfCurves):
    """The measure against the number of training rows."""

    kind = "learning_curve"

    def pictures(self, results: Results) -> list[Picture]:
        curves, measure = learning_curves(results, self.of), results.measure(self.metric)
        refs, names = self.models(results), self.datasets(results)
        scores = {(ref, n): results.scores(ref, n, self.metric) for ref in refs for n in names}
        if not any(found.n_fits for found in scores.values()):
            return []
        points = {place: _Point.of(results, *place, self.metric) for place in scores}

        def draw(figure: "Figure") -> None:
            for axes, name in zip(panels(figure, len(names)), names, strict=True):
                for place, (label, curve) in enumerate(curves.items()):
                    line = [(curve[size].name, name) for size in sorted(curve)]
                    axes.errorbar(
                        [scores[one].train_rows for one in line],
                        [points[one].value for one in line],
                        _reach([points[one] for one in line]),
                        **look(place, label=plain(label), lw=1.2),
                    )
                name_panel(axes, results.tested_on(name))
                axes.set(
                    xlabel="Training rows",
                    ylabel=plain(measure.heading),
                )
                if any(scores[ref, name].n_fits for ref in refs):
                    log_scale(axes, "x")
            legend(figure)

        notes = measure_notes(results, [self.metric], names)
        height = 0.3 + grid_height(len(names), len(curves))
        return [Picture("Learning curve", draw, height, notes, bars=_bars(points.values()))]
