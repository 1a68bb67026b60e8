"""Plots of how models trained, and of what they found."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pydantic import Field

from nnn_cli.analysis.inference.contrast import conditioning_gains
from nnn_cli.analysis.parts import OfModels, OfPairs, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.report.canvas import (
    GREY,
    grid_height,
    legend,
    log_scale,
    look,
    name_label,
    name_panel,
    panels,
    plain,
)
from nnn_cli.report.document import Picture
from nnn_cli.report.parts import PlotKind
from nnn_cli.report.tables.diagnostics import WEIGHT_NOTE, attribute_weights
from nnn_cli.report.tables.importance import IMPORTANCE_NOTE, OfImportance

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LOSSES = {"cll": "Negative log-likelihood", "mse": "Squared error", "hinge": "Squared hinge"}


class _Curve(NamedTuple):
    place: int  # of its model, which keeps its look from panel to panel
    label: str
    losses: Array


class ConvergencePlot(PlotKind, OfModels, WithoutMeasure):
    """The training objective by iteration on the first fold: a picture per objective."""

    kind = "convergence"

    def _curves(self, results: Results, refs: list[str]) -> dict[str, list[_Curve]]:
        curves: dict[str, list[_Curve]] = {}
        for name in results.sets(self.sets, refs):
            for place, (ref, label) in enumerate(results.labels(refs).items()):
                runs = results.fits(ref, name)
                if runs and "loss_curve" in runs[0][0].diagnostics:
                    losses = runs[0][0].diagnostics["loss_curve"]
                    curves.setdefault(name, []).append(_Curve(place, label, losses))
        return curves

    def _picture(self, results: Results, refs: list[str], objective: str) -> Picture | None:
        loss, _, penalty = objective.partition(" ")
        loss_name, curves = _LOSSES.get(loss, loss), self._curves(results, refs)
        if not curves:
            return None

        def draw(figure: "Figure") -> None:
            for axes, name in zip(panels(figure, len(curves), 2), curves, strict=True):
                for place, label, losses in curves[name]:
                    steps = np.arange(1, len(losses) + 1)
                    axes.plot(steps, losses, label=plain(label), markevery=[-1], **look(place))
                name_panel(axes, name)
                axes.set(xlabel="Iteration")
                log_scale(axes, "x")
                if all(curve.losses.min() > 0 for curve in curves[name]):
                    log_scale(axes, "y")
            figure.supylabel(plain(f"{loss_name}, summed"))
            legend(figure)

        title = f"Convergence under {loss_name.lower()} {penalty}".strip()
        notes = ["First fold of the first run. A marker shows where the fit stopped."]
        height = grid_height(len(curves), len(refs))
        return Picture(title, draw, height, notes, models=refs)

    def pictures(self, results: Results) -> list[Picture]:
        by_objective: dict[str, list[str]] = {}
        for series in results.ours(self.models(results)):
            if series.objective:
                by_objective.setdefault(series.objective, []).append(series.name)
        found = [self._picture(results, refs, key) for key, refs in by_objective.items()]
        return [picture for picture in found if picture]


class AttributePlot(PlotKind, OfModels, WithoutMeasure):
    """The `top` attributes by the weight that our models give them."""

    kind = "attributes"
    top: int = Field(default=15, ge=1)

    def pictures(self, results: Results) -> list[Picture]:
        refs, found = self.models(results), {}
        for name in self.datasets(results):
            attributes, shares = attribute_weights(results, refs, name, self.top)
            if shares:
                found[name] = attributes, shares
        if not found:
            return []

        def draw(figure: "Figure") -> None:
            for axes, name in zip(panels(figure, len(found), 1), found, strict=True):
                attributes, shares = found[name]
                for place, (label, values) in enumerate(shares.items()):
                    style = look(place, linestyle="", label=plain(label), alpha=0.85)
                    axes.plot(100 * np.array(values), range(len(values)), **style)
                axes.set_yticks(range(len(attributes)), [plain(text[:30]) for text in attributes])
                name_panel(axes, name)
                axes.set(xlabel="Weight (%)", ylim=(len(attributes) - 0.5, -0.5))
                axes.set_xlim(left=0)
            legend(figure)

        n_rows = max(len(attributes) for attributes, _ in found.values())
        height = 0.5 + 0.1 * len(refs) + (0.7 + 0.16 * n_rows) * len(found)
        return [Picture("Attribute weights", draw, height, [WEIGHT_NOTE])]


class ImportancePlot(PlotKind, OfImportance):
    """The `top` columns by permutation importance. It needs the study's `explain`."""

    kind = "importance"

    def pictures(self, results: Results) -> list[Picture]:
        found, labels = self.found(results), results.labels(self.models(results))
        measure = results.measure(self.shuffled_for(results))

        def draw(figure: "Figure") -> None:
            for axes, (name, by_model) in zip(
                panels(figure, len(found), 1), found.items(), strict=True
            ):
                places, columns = self.leading(by_model), results.plan.datasets[name].attributes
                for turn, (ref, (means, spreads)) in enumerate(by_model.items()):
                    rows = np.arange(len(places)) + 0.7 * ((turn + 0.5) / len(by_model) - 0.5)
                    style = look(list(labels).index(ref), linestyle="", label=plain(labels[ref]))
                    xs, bars = measure.unit * means[places], measure.unit * spreads[places]
                    axes.errorbar(xs, rows, xerr=bars, elinewidth=1, **style)
                axes.axvline(0, color=GREY, linewidth=0.8)
                axes.set_yticks(range(len(places)), [plain(columns[p][:24]) for p in places])
                name_panel(axes, name)
                axes.set(ylim=(len(places) - 0.5, -0.5))
                axes.set_xlabel(name_label(f"{measure.heading}, worse by", 36))
            legend(figure)

        rows = [len(self.leading(one)) * (0.12 + 0.06 * len(one)) for one in found.values()]
        height = 0.8 + 0.1 * len(labels) + sum(rows) + 0.7 * len(rows)
        bars = "Bars: one standard deviation."
        picture = Picture("Permutation importance", draw, height, [IMPORTANCE_NOTE], bars)
        return [picture] if found else []


class ConditioningPlot(PlotKind, OfPairs, WithoutMeasure):
    """What each rescaling does to the condition number, against what it saves in iterations."""

    kind = "conditioning"

    def pictures(self, results: Results) -> list[Picture]:
        gains = {
            label: np.exp(conditioning_gains(results, *pair, self.sets))
            for label, pair in self.pairs.items()
        }
        if not any(found.size for found in gains.values()):
            return []

        def draw(figure: "Figure") -> None:
            axes = figure.add_subplot()
            axes.axhline(1, color=GREY, linewidth=1)
            axes.axvline(1, color=GREY, linewidth=1)
            for place, (label, (condition, speed)) in enumerate(gains.items()):
                style = look(place, linestyle="", label=plain(label), alpha=0.8)
                axes.plot(condition, speed, **style)
            axes.set_xlabel("Condition number, times lower with the rescaling")
            axes.set_ylabel("Iterations to the same objective,\ntimes fewer")
            log_scale(axes, "x")
            log_scale(axes, "y")
            legend(figure)

        return [Picture("Conditioning and speed", draw, 4.2)]
