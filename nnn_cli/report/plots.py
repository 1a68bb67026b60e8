"""The kinds of plot."""

import math
from typing import Any, Literal

import numpy as np
from pydantic import Field

from nnn_cli.analysis import comparison
from nnn_cli.analysis.measures import MEASURES, MeasureName
from nnn_cli.analysis.results import CURVES, Results
from nnn_cli.errors import InputError
from nnn_cli.report.canvas import GREY, legend, log_scale, look, panels, plain
from nnn_cli.report.document import Exhibit, Picture, leak_note, left_out_note
from nnn_cli.report.pair_tables import ranking_notes
from nnn_cli.report.score_tables import WEIGHT_NOTE, attribute_weights
from nnn_cli.schema import Names

_OBJECTIVES = {"cll": "Negative log-likelihood", "mse": "Squared error", "hinge": "Squared hinge"}


class _OfModels(Exhibit):
    of: Names = Field(default_factory=list)


class ScorePlot(_OfModels):
    """A panel per data set, a dot per model, and the standard deviation over runs."""

    kind: Literal["scores"]
    labels: Names = Field(default_factory=list)

    def pictures(self, results: Results) -> list[Picture]:
        refs, measure = results.expand(self.of), MEASURES[self.metric]
        names, unit = results.sets(self.sets, refs), 100 if measure.percent else 1
        labels = self.labels or results.labels(refs)
        if len(labels) != len(refs):
            raise InputError(f"`labels` needs one entry for each of the {len(refs)} models.")

        def draw(figure: Any) -> None:
            for place, axes in enumerate(panels(figure, len(names), 5)):
                name = names[place]
                for row, ref in enumerate(refs):
                    axes.errorbar(
                        unit * results.value(ref, name, self.metric),
                        row,
                        xerr=unit * results.scores(ref, name).sd(self.metric),
                        **look(row),
                        markerfacecolor="white" if results.is_published(ref) else None,
                        markersize=6,
                    )
                axes.set_yticks(
                    range(len(refs)), [plain(text) * (place % 5 == 0) for text in labels]
                )
                axes.set(title=plain(name), ylim=(len(refs) - 0.5, -0.5))
                axes.locator_params(axis="x", nbins=3)
                axes.margins(x=0.15)
            figure.supxlabel(measure.heading, fontsize=9)

        size = (
            2.5 + 1.4 * max(2, min(len(names), 5)),
            0.8 + math.ceil(len(names) / 5) * (0.6 + 0.25 * len(refs)),
        )
        notes = ["Bars are one standard deviation over runs.", *leak_note(results, refs)]
        return [Picture(measure.title, draw, size, notes)] if names else []


class GridPlot(_OfModels):
    """Measures against a grid's first parameter, with a line for each setting of the rest."""

    kind: Literal["grid"]
    metrics: list[MeasureName] = Field(default_factory=lambda: ["train_accuracy", "accuracy"])

    def pictures(self, results: Results) -> list[Picture]:
        members = [results.series(ref) for ref in results.expand(self.of)]
        if not all(series.point for series in members):
            raise InputError("A grid plot needs `of` to name an experiment that has a `grid`.")
        along, several = next(iter(members[0].point)), len({s.base for s in members}) > 1
        ticks = list({repr(s.point.get(along)): s.point.get(along) for s in members}.values())
        numeric = all(type(tick) in (int, float) for tick in ticks)
        lines: dict[str, list[tuple[Any, str]]] = {}
        for series in members:
            rest = [f"{key} = {value}" for key, value in series.point.items() if key != along]
            label = ", ".join([series.base] * (several or not rest) + rest)
            x = series.point.get(along)
            lines.setdefault(label, []).append((x if numeric else ticks.index(x), series.name))
        names = results.sets(self.sets, [series.name for series in members])
        cells = [(name, metric) for name in names for metric in self.metrics]

        def draw(figure: Any) -> None:
            for axes, (name, metric) in zip(
                panels(figure, len(cells), len(self.metrics)), cells, strict=True
            ):
                unit = 100 if MEASURES[metric].percent else 1
                for place, (label, points) in enumerate(lines.items()):
                    xs, refs = zip(*sorted(points), strict=True)
                    scores = [results.scores(ref, name) for ref in refs]
                    errors = [unit * s.sd(metric) / math.sqrt(s.n_runs or 1) for s in scores]
                    means = [unit * s.mean(metric) for s in scores]
                    axes.errorbar(xs, means, errors, label=plain(label), lw=1.2, **look(place))
                if not numeric:
                    axes.set_xticks(range(len(ticks)), map(plain, ticks))
                elif min(xs) > 0 and max(xs) / min(xs) > 20:
                    log_scale(axes, "x")
                else:
                    axes.set_xticks(xs if len(xs) <= 10 else axes.get_xticks())
                axes.set(title=plain(name), xlabel=plain(along), ylabel=MEASURES[metric].heading)
            legend(figure)

        notes = [
            "Bars are one standard error over runs.",
            *leak_note(results, [s.name for s in members]),
        ]
        return (
            [Picture(f"Sweep over {along}", draw, (8, 1 + 2.9 * len(names)), notes)]
            if cells
            else []
        )


class ScatterPlot(Exhibit):
    """`a` against `b`, a point per data set and a panel per entry of `sets`."""

    kind: Literal["scatter"]
    a: str
    b: str

    def pictures(self, results: Results) -> list[Picture]:
        groups = {name: [name] for name in self.sets} or {"All": []}
        found = {
            g: comparison.contrast(results, self.a, self.b, self.metric, s)
            for g, s in groups.items()
        }
        found = {group: pair for group, pair in found.items() if pair.sets}
        measure, (a, b) = MEASURES[self.metric], results.labels([self.a, self.b])

        def draw(figure: Any) -> None:
            for axes, (group, pair) in zip(
                panels(figure, len(found), 3), found.items(), strict=True
            ):
                values = pair.values * (100 if measure.percent else 1)
                low, high = values.min(), values.max()
                margin = 0.05 * (high - low) or 0.01
                ends = (low / 1.4, high * 1.4) if measure.cost else (low - margin, high + margin)
                axes.plot(ends, ends, color=GREY, linewidth=1)
                axes.scatter(values[:, 1], values[:, 0], 18, look(0)["color"], alpha=0.75, zorder=3)
                axes.set(xlim=ends, ylim=ends, title=plain(f"{group}: W-D-L {pair.tally}"))
                axes.set(
                    xlabel=plain(f"{measure.heading}, {b}"), ylabel=plain(f"{measure.heading}, {a}")
                )
                for which in "xy" * measure.cost:
                    log_scale(axes, which)

        side = "Above" if measure.higher_is_better else "Below"
        notes = [f"{side} the diagonal, {a} wins.", *leak_note(results, [self.a, self.b])]
        notes += left_out_note([name for pair in found.values() for name in pair.left_out])
        size = (4.2 * min(len(found), 3), 4.4 * math.ceil(len(found) / 3))
        return [Picture(f"{measure.title}: {a} against {b}", draw, size, notes)] if found else []


class ConvergencePlot(_OfModels):
    """The training objective by iteration on the first fold: a picture per objective."""

    kind: Literal["convergence"]

    def pictures(self, results: Results) -> list[Picture]:
        refs = results.expand(self.of)
        by_objective: dict[str, list[str]] = {}
        for ref in refs:
            by_objective.setdefault(results.series(ref).objective, []).append(ref)
        found = (self._picture(results, same, key) for key, same in by_objective.items() if key)
        return [picture for picture in found if picture]

    def _picture(self, results: Results, refs: list[str], key: str) -> Picture | None:
        loss, space, penalty = key.partition(" ")
        objective = _OBJECTIVES[loss]
        curves: dict[str, list[tuple[int, str, Any]]] = {}
        for name in results.sets(self.sets, refs):
            for place, (ref, label) in enumerate(zip(refs, results.labels(refs), strict=True)):
                for run in results.fits(ref, name, CURVES)[:1]:
                    curves.setdefault(name, []).append((place, label, run[0].arrays["loss_curve"]))

        def draw(figure: Any) -> None:
            for axes, name in zip(panels(figure, len(curves), 2), curves, strict=True):
                for place, label, curve in curves[name]:
                    steps = np.arange(1, len(curve) + 1)
                    axes.plot(steps, curve, label=plain(label), markevery=[-1], **look(place))
                axes.set(title=plain(name), xlabel="Iteration", ylabel=f"{objective}, summed")
                log_scale(axes, "x")
                if all(curve.min() > 0 for *_, curve in curves[name]):
                    log_scale(axes, "y")
            legend(figure)

        notes = ["First fold of the first run. A marker shows where the fit stopped."]
        size = (8 if len(curves) > 1 else 5.5, 0.9 + 2.7 * math.ceil(len(curves) / 2))
        title = f"Convergence under {objective.lower()}{space}{penalty}"
        return Picture(title, draw, size, notes + leak_note(results, refs)) if curves else None


class RankPlot(_OfModels):
    """Demšar's critical-difference diagram."""

    kind: Literal["critical_difference"]

    def pictures(self, results: Results) -> list[Picture]:
        refs = results.expand(self.of)
        if not (found := comparison.ranking(results, refs, self.metric, self.sets)):
            return []
        test, k = found.test, len(found.labels)
        cliques, half = test.cliques(), math.ceil(k / 2)

        def draw(figure: Any) -> None:
            axes, below = figure.add_subplot(), 0.6 + 0.35 * len(cliques)
            for place, i in enumerate(np.argsort(test.ranks, kind="stable")):
                left, rank = place < half, test.ranks[i]
                edge, depth = (0.9, below + place) if left else (k + 0.1, below + k - 1 - place)
                axes.plot([rank, rank, edge], [0, depth, depth], color=GREY, lw=1, clip_on=False)
                text = f" {plain(found.labels[i])} ({rank:.2f}) "
                axes.text(edge, depth, text, ha="right" if left else "left", va="center")
            for place, (low, high) in enumerate(cliques):
                depth = 0.4 + 0.35 * place
                axes.plot([low, high], [depth, depth], color=look(0)["color"], lw=4, clip_on=False)
            axes.set(xlim=(1, k), ylim=(below + half - 0.5, 0), xticks=range(1, k + 1), yticks=[])
            axes.set_xlabel(f"Mean rank; critical difference {test.critical_difference:.2f}")
            axes.xaxis.set(ticks_position="top", label_position="top")
            axes.spines[:].set_visible(False)
            axes.spines["top"].set_visible(True)
            axes.grid(False)

        notes = ["A bar joins models that the test does not tell apart.", *ranking_notes(found)]
        size = (8, 1.3 + 0.3 * half + 0.1 * len(cliques))
        title = f"Critical differences: {MEASURES[self.metric].title}"
        return [Picture(title, draw, size, notes + leak_note(results, refs))]


class AttributePlot(_OfModels):
    kind: Literal["attributes"]
    top: int = Field(default=15, ge=1)

    def pictures(self, results: Results) -> list[Picture]:
        refs = results.expand(self.of)
        found = {
            n: attribute_weights(results, refs, n, self.top) for n in results.sets(self.sets, refs)
        }
        found = {name: weights for name, weights in found.items() if weights[1]}

        def draw(figure: Any) -> None:
            for axes, name in zip(panels(figure, len(found), 2), found, strict=True):
                attributes, shares = found[name]
                for place, (label, values) in enumerate(shares.items()):
                    style = look(place) | {"linestyle": "", "label": plain(label)}
                    axes.plot(100 * np.array(values), range(len(values)), alpha=0.85, **style)
                axes.set_yticks(range(len(attributes)), [plain(text[:30]) for text in attributes])
                axes.set(title=plain(name), xlabel="Weight (%)", ylim=(len(attributes) - 0.5, -0.5))
                axes.set_xlim(left=0)
            legend(figure)

        rows = max((len(attributes) for attributes, _ in found.values()), default=0)
        size = (8 if len(found) > 1 else 6, 0.8 + (0.9 + 0.18 * rows) * math.ceil(len(found) / 2))
        notes = [WEIGHT_NOTE, *leak_note(results, refs)]
        return [Picture("Attribute weights", draw, size, notes)] if found else []


class ConditioningPlot(Exhibit):
    """What each rescaling does to the condition number, against what it saves in iterations."""

    kind: Literal["conditioning"]
    pairs: dict[str, tuple[str, str]] = Field(min_length=1)

    def pictures(self, results: Results) -> list[Picture]:
        gains = {
            label: np.exp(comparison.conditioning_gains(results, *pair, self.sets))
            for label, pair in self.pairs.items()
        }

        def draw(figure: Any) -> None:
            axes = figure.add_subplot()
            axes.axhline(1, color=GREY, linewidth=1)
            axes.axvline(1, color=GREY, linewidth=1)
            for place, (label, (condition, speed)) in enumerate(gains.items()):
                style = look(place) | {"linestyle": "", "label": plain(label)}
                axes.plot(condition, speed, alpha=0.8, **style)
            axes.set(xlabel="Condition number, times lower with the rescaling")
            axes.set(ylabel="Iterations to the same objective, times fewer")
            log_scale(axes, "x")
            log_scale(axes, "y")
            legend(figure)

        notes = leak_note(results, [ref for pair in self.pairs.values() for ref in pair])
        picture = Picture("Conditioning and speed", draw, (6.5, 4.8), notes)
        return [picture] if any(found.size for found in gains.values()) else []
