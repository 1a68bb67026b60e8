"""The differences that the answer speaks of, with their intervals."""

from typing import TYPE_CHECKING

from nnn_cli.analysis.inference.within import SetTest
from nnn_cli.analysis.parts import OfModels
from nnn_cli.analysis.results import Results
from nnn_cli.report.canvas import GREY, colour, name_label, plain, rows_height
from nnn_cli.report.document import Picture
from nnn_cli.report.headline import tests_of_subject
from nnn_cli.report.notes import measure_notes
from nnn_cli.report.parts import PlotKind

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class DifferencePlot(PlotKind, OfModels):
    """For each data set, the lead of the best model, or of the baseline, over each other model."""

    kind = "differences"

    def _picture(self, results: Results, dataset: str, tests: list[SetTest]) -> Picture:
        measure, labels = results.measure(self.metric), results.labels(self.models(results))
        scale, names = measure.sign * measure.unit, [name_label(labels[one.b]) for one in tests]
        what = measure.noun if measure.ideal is None else f"nearness to {measure.ideal:g}"

        def draw(figure: "Figure") -> None:
            axes = figure.add_subplot()
            axes.axvline(0, color=GREY, linewidth=0.8)
            for row, test in enumerate(tests):
                face = colour(0) if test.decision.finding.differs else "white"
                ends = [scale * end for end in test.interval or ()]
                axes.plot(ends, [row] * len(ends), color=colour(0))
                axes.plot(scale * test.difference, row, "o", color=colour(0), mfc=face, ms=6)
            axes.set_yticks(range(len(tests)), names)
            axes.set(ylim=(len(tests) - 0.5, -0.5))
            unit = " (points)" if measure.percent else ""
            axes.set_xlabel(plain(f"Lead in {what}{unit}"))

        bars = "Bars are 95% confidence intervals"
        if any(test.is_widened for test in tests):
            bars += ", widened by Holm's method"
        notes = [
            "A filled dot marks a difference that the test shows.",
            *measure_notes(results, [self.metric], [dataset]),
        ]
        title = f"{labels[tests[0].a]} against each model on {results.tested_on(dataset)}"
        height = 1.4 + 0.1 * len(names) + rows_height(names)
        return Picture(title, draw, height, notes, f"{bars}.")

    def pictures(self, results: Results) -> list[Picture]:
        refs = [series.name for series in results.ours(self.models(results))]
        found = {
            name: tests_of_subject(results, refs, name, self.metric)
            for name in self.datasets(results)
        }
        return [
            self._picture(results, name, tests)
            for name, tests in found.items()
            if any(test.interval for test in tests)
        ]
