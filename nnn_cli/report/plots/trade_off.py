"""A measure against time."""

import math
from typing import TYPE_CHECKING, Literal

import numpy as np

from nnn_cli.analysis.inference import across
from nnn_cli.analysis.inference.league import OfLeague
from nnn_cli.analysis.parts import OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.errors import count, some
from nnn_cli.report.canvas import GREY, legend, log_scale, look, plain
from nnn_cli.report.document import Picture
from nnn_cli.report.parts import PlotKind

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SHORTEST_TIME = 1e-4  # seconds; a clock may give 0
_UNITS = {"cpu_seconds": "CPU seconds", "seconds": "Seconds"}
Points = dict[str, tuple[float, float]]  # seconds and figure, by model


def front_of(points: Points, sign: int) -> list[str]:
    """The models that no quicker one matches, the quickest first."""
    front: list[str] = []
    for ref in sorted(points, key=lambda ref: (points[ref][0], -sign * points[ref][1])):
        if not front or sign * points[ref][1] > sign * points[front[-1]][1]:
            front.append(ref)
    return front


class TradeOffPlot(PlotKind, OfModels, OfLeague):
    """Quality against the `time` to train and predict, which is `cpu_seconds` or `seconds`.

    `by` is the `mean` of the measure, or the mean `rank` in the league of published figures.
    """

    kind = "trade_off"
    by: Literal["mean", "rank"] = "mean"
    time: Literal["cpu_seconds", "seconds"] = "cpu_seconds"

    def _rank(self, results: Results, ref: str) -> float:
        league = self.league(results, ref)
        standing = league.standings("rank", results.study.empty).get(ref) if league else None
        return standing.figure if standing else math.nan

    def _by_the_clock(self, results: Results) -> list[str]:
        """The published models, if only their `seconds` are known."""
        refs = [] if self.time in results.study.published else self.models(results)
        return list(filter(results.is_published, refs))

    def points(self, results: Results) -> tuple[Points, int]:
        """Over the data sets on which all have figures, and how many those are."""
        refs, names = self.models(results), self.datasets(results)
        values = across.value_table(results, refs, self.metric, names)
        times = across.value_table(results, refs, self.time, names)
        if self.time == "seconds":
            times += np.nan_to_num(across.value_table(results, refs, "predict_seconds", names))
        if printed := self._by_the_clock(results):
            places = [refs.index(ref) for ref in printed]
            times[:, places] = across.value_table(results, printed, "seconds", names)
        known = ~np.isnan(values + times)
        drawn = np.flatnonzero(known.any(axis=0))
        shared = known[:, drawn].all(axis=1)
        points = {}
        for place in drawn if shared.any() else ():
            seconds = math.exp(np.log(np.maximum(times[shared, place], _SHORTEST_TIME)).mean())
            is_ranked = self.by == "rank"
            figure = self._rank(results, refs[place]) if is_ranked else values[shared, place].mean()
            points[refs[place]] = seconds, float(figure)
        return points, int(shared.sum())

    def pictures(self, results: Results) -> list[Picture]:
        (points, n_sets), measure = self.points(results), results.measure(self.metric)
        if len(points) < 2:
            return []
        labels, sign, unit, heading = results.labels(self.models(results)), -1, 1, "Mean rank"
        if self.by == "mean":
            sign, unit, heading = measure.sign, measure.unit, measure.heading
            heading += "" if measure.ideal is None else f", distance from {measure.ideal:g}"
        x_label = f"{_UNITS[self.time]} to train and predict"
        if self._by_the_clock(results):
            x_label = "Seconds (ours: CPU, with prediction; theirs: training)"
        front = front_of(points, sign)
        named = [ref for ref in points if ref in front or not results.is_published(ref)]

        def draw(figure: "Figure") -> None:
            axes = figure.add_subplot()
            for place, ref in enumerate(named):
                face = "white" if results.is_published(ref) else None
                style = look(place, linestyle="", markersize=7, markerfacecolor=face, zorder=3)
                axes.plot(points[ref][0], unit * points[ref][1], label=plain(labels[ref]), **style)
            if others := [points[ref] for ref in points if ref not in named]:
                xs, ys = np.transpose(others)
                axes.plot(xs, unit * ys, ".", color="#bbbbbb", label="Other published")
            xs, ys = np.transpose([points[ref] for ref in front])
            axes.step(xs, unit * ys, where="post", color=GREY, lw=1, label="Best trade-offs")
            axes.set_xlabel(x_label)
            axes.set_ylabel(plain(heading))
            log_scale(axes, "x")
            legend(figure)

        notes = [
            f"Over {count(n_sets, 'data set')}; times are geometric means. The line joins the "
            f"models that no quicker one matches: {some(map(labels.get, front), 12)}."
        ]
        if absent := [label for ref, label in labels.items() if ref not in points]:
            notes.append(f"Not drawn, for lack of a figure or a time: {some(absent)}.")
        title = f"{'Mean rank' if self.by == 'rank' else measure.title} against time"
        return [Picture(title, draw, 3.4 + 0.15 * len(named), notes)]
