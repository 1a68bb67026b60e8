"""Plots of models against each other across data sets."""

import math
import posixpath
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from pydantic import Field

from nnn_cli.analysis.inference import across, bayes
from nnn_cli.analysis.inference.contrast import Contrast, contrast
from nnn_cli.analysis.inference.families import shown_across
from nnn_cli.analysis.parts import OfModels, OfTwoModels
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.errors import count
from nnn_cli.report.canvas import GREY, colour, grid_height, log_scale, name_label, panels, plain
from nnn_cli.report.document import Picture
from nnn_cli.report.notes import left_out_note
from nnn_cli.report.parts import PlotKind
from nnn_cli.report.significance_notes import decision_notes, ranking_notes, rope_text, rule_across

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SHORT_NAME = 9
_MOST_NAMED = 5
_MOST_SIMPLEXES = 12
_CORNER_WIDTH = 12
_DRAWN_SAMPLES = 4000
_CORNERS = np.array([[0, 0], [0.5, math.sqrt(3) / 2], [1, 0]])  # in the order of `Chances`


def outlying_sets(pair: Contrast) -> list[int]:
    """The places of the data sets whose gap is far from the usual one, the farthest first."""
    gaps = pair.log_ratios if pair.measure.cost else pair.differences
    distances = np.abs(gaps - np.median(gaps))
    farthest = np.argsort(-distances, kind="stable")[:_MOST_NAMED]
    if len(gaps) <= _MOST_NAMED:
        return list(farthest)
    return [place for place in farthest if distances[place] > 3 * np.median(distances)]


def _short_names(names: Sequence[str]) -> list[str]:
    """Without a folder that they all share."""
    folders = {posixpath.dirname(name) for name in names}
    return [posixpath.basename(name) if len(folders) == 1 else name for name in names]


def _name_points(axes: "Axes", points: Array, names: Sequence[str]) -> None:
    """Each name leans away from the diagonal, and moves further until it covers no other."""
    placed: list[tuple[float, float]] = []
    for point, name in zip(points, names, strict=True):
        x, y = axes.transAxes.inverted().transform(axes.transData.transform(point))
        step = 0.01 if y >= x else -0.01
        leftward = x > 0.3 if y >= x else x > 0.7
        text_x, text_y = x + (-0.03 if leftward else 0.03), np.clip(y + 4 * step, 0.03, 0.97)
        while any(abs(text_x - u) < 0.5 and abs(text_y - v) < 0.055 for u, v in placed):
            text_y += step
        placed.append((text_x, text_y))
        axes.annotate(
            plain(name[:30]),
            (point[0], point[1]),
            (text_x, text_y),
            textcoords="axes fraction",
            ha="right" if leftward else "left",
            va="center",
            arrowprops={"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0},
        )


class ScatterPlot(PlotKind, OfTwoModels):
    """`a` against `b`, with a point for each data set and a panel for each entry of `sets`."""

    kind = "scatter"

    @staticmethod
    def _draw_panel(axes: "Axes", pair: Contrast) -> None:
        measure = pair.measure
        points = measure.unit * pair.values[:, ::-1]
        low, high = points.min(), points.max()
        logarithmic = measure.cost and low > 0
        margin = 0.05 * (high - low) or 0.01
        ends = (low / 1.4, high * 1.4) if logarithmic else (low - margin, high + margin)
        axes.plot(ends, ends, color=GREY, linewidth=1)
        axes.scatter(points[:, 0], points[:, 1], 18, colour(0), alpha=0.75, zorder=3)
        axes.set(xlim=ends, ylim=ends)
        if logarithmic:
            log_scale(axes, "x")
            log_scale(axes, "y")
        named, names = outlying_sets(pair), _short_names(pair.sets)
        _name_points(axes, points[named], [names[place] for place in named])

    def pictures(self, results: Results) -> list[Picture]:
        refs, measure = self.models(results), results.measure(self.metric)
        a, b = (results.labels(refs)[ref] for ref in refs)
        groups = {name: [name] for name in self.sets} or {"All": []}
        found = {}
        for group, sets in groups.items():
            pair = contrast(results, self.a, self.b, self.metric, sets)
            if pair.sets:
                found[group] = pair
        if not found:
            return []

        def heading(group: str) -> str:
            # A published figure is rounded, so a tally would count equal results as wins or losses.
            if any(map(results.is_published, refs)):
                return f"{group}: {count(len(found[group].sets), 'data set')}"
            return f"{group}: W-D-L {found[group].tally}"

        def draw(figure: "Figure") -> None:
            for axes, group in zip(panels(figure, len(found), 1), found, strict=True):
                self._draw_panel(axes, found[group])
                axes.set_title(plain(heading(group)))
                axes.set_xlabel(name_label(f"{measure.heading}, {b}", 46))
                axes.set_ylabel(name_label(f"{measure.heading}, {a}", 46))

        notes = [f"{'Above' if measure.higher_is_better else 'Below'} the diagonal, {a} wins."]
        notes += left_out_note(name for pair in found.values() for name in pair.left_out)
        title = f"{measure.title}: {a} against {b}"
        return [Picture(title, draw, 0.4 + 3.6 * len(found), notes)]


class RankPlot(PlotKind, OfModels):
    """Demšar's critical-difference diagram of the `top` models, with bars drawn by the study's
    test.
    """

    kind = "critical_difference"
    top: int = Field(default=16, ge=2)

    def pictures(self, results: Results) -> list[Picture]:
        refs = self.models(results)
        found = across.ranking(results, refs, self.metric, self.sets)
        if found is None or len(found.refs) < 3:
            return []
        baseline, labels = results.baseline(refs), results.labels(refs)
        if baseline and baseline not in found.refs:  # then no pair was tested
            return []
        ranks = {
            ref: rank
            for place, (ref, rank) in enumerate(found.ranks.items())
            if place < self.top or ref == baseline
        }
        tests = shown_across(results, refs, self.metric, self.sets)
        bars = across.bars(list(ranks), tests, baseline)
        first, last = 1, len(found.refs)
        if len(ranks) < len(found.refs):
            first, last = math.floor(min(ranks.values())), math.floor(max(ranks.values())) + 1
        # Long names leave the axis no room if they stand on both sides.
        is_short = max(len(labels[ref]) for ref in ranks) <= _SHORT_NAME
        half, below = math.ceil(len(ranks) / (1 + is_short)), 0.8 + 0.45 * len(bars)
        texts = {
            ref: f" {name_label(labels[ref], 26)} ({rank:.2f}) " for ref, rank in ranks.items()
        }
        n_lines = 1 + max(text.count("\n") for text in texts.values())
        axis_label = "Mean rank"
        if results.study.deciding_test == "nemenyi":
            axis_label += f"; critical difference {found.test.critical_difference:.2f}"

        def draw(figure: "Figure") -> None:
            axes, overhang = figure.add_subplot(), 0.03 * (last - first)
            for place, (ref, rank) in enumerate(ranks.items()):
                left = place < half
                edge = first - overhang if left else last + overhang
                depth = below + (place if left else len(ranks) - 1 - place)
                axes.plot([rank, rank, edge], [0, depth, depth], color=GREY, lw=1, clip_on=False)
                axes.text(edge, depth, texts[ref], ha="right" if left else "left", va="center")
            for place, bar in enumerate(bars):
                xs, depths = [ranks[ref] for ref in bar], [0.5 + 0.45 * place] * len(bar)
                axes.plot(xs, depths, "o-", color=colour(0), lw=2.5, ms=6, clip_on=False)
            axes.set(xlim=(first, last), ylim=(below + half - 0.5, 0), yticks=[])
            axes.locator_params(axis="x", integer=True, nbins=6)
            axes.set_xlabel(axis_label)
            axes.xaxis.set(ticks_position="top", label_position="top")
            axes.spines[:].set_visible(False)
            axes.spines["top"].set_visible(True)
            axes.grid(False)

        apart = f"apart from {labels[baseline]}" if baseline else "apart"
        notes = [
            f"The dots of a bar are models that are not told {apart} by "
            f"{rule_across(results, self.metric)}.",
            *decision_notes(results, tests),
            *ranking_notes(results, found),
        ]
        if len(ranks) < len(found.refs):
            notes.append(f"The best {self.top} of {len(found.refs)} models are shown.")
        title = f"Critical differences: {results.measure(self.metric).title}"
        return [Picture(title, draw, 1 + (0.06 + 0.14 * n_lines) * (half + below), notes)]


class SimplexPlot(PlotKind, OfModels):
    """The posterior of the Bayesian signed-rank test, as a triangle for each of up to 12 pairs."""

    kind = "simplex"

    @staticmethod
    def _draw_panel(axes: "Axes", pair: Contrast, rope: float, a: str, b: str) -> None:
        x, y = (bayes.signed_rank_samples(pair.gains, rope)[:_DRAWN_SAMPLES] @ _CORNERS).T
        axes.scatter(x, y, s=3, color=colour(0), alpha=0.15, linewidths=0, rasterized=True)
        centre = _CORNERS.mean(axis=0)
        for corner, following in zip(_CORNERS, np.roll(_CORNERS, 1, axis=0), strict=True):
            axes.plot(*np.array([corner, following]).T, color="black", linewidth=1)
            axes.plot(*np.array([centre, (corner + following) / 2]).T, color=GREY, linewidth=0.8)
        better, equivalent, worse = pair.chances(rope)
        axes.text(
            0, -0.03, f"{name_label(a, _CORNER_WIDTH)}\nbetter: {better:.3f}", ha="left", va="top"
        )
        axes.text(
            1, -0.03, f"{name_label(b, _CORNER_WIDTH)}\nbetter: {worse:.3f}", ha="right", va="top"
        )
        axes.text(0.5, 0.89, f"equivalent: {equivalent:.3f}", ha="center", va="bottom")
        axes.set(xlim=(-0.05, 1.05), ylim=(-0.17, 0.98), aspect="equal")
        axes.set_axis_off()

    def pictures(self, results: Results) -> list[Picture]:
        refs, rope = self.models(results), results.study.rope_width
        tests = shown_across(results, refs, self.metric, self.sets)
        pairs = [test.contrast for test in tests if len(test.contrast.sets) > 1]
        shown, labels = pairs[:_MOST_SIMPLEXES], results.labels(refs)
        if not shown:
            return []

        def draw(figure: "Figure") -> None:
            for axes, pair in zip(panels(figure, len(shown)), shown, strict=True):
                self._draw_panel(axes, pair, rope, labels[pair.a], labels[pair.b])

        notes = [
            "Each point is a draw from the posterior, and a probability is the share of points "
            f"nearest its corner. Equivalent is within {rope_text(results, self.metric)}."
        ]
        if len(shown) < len(pairs):
            notes.append(f"The first {len(shown)} of {len(pairs)} pairs are shown.")
        title = f"Bayesian signed ranks: {results.measure(self.metric).title}"
        return [Picture(title, draw, 1.2 * grid_height(len(shown)), notes)]
