"""Tables with a row for each class."""

from collections.abc import Sequence

import numpy as np

from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.arrays import Array
from nnn_cli.report.document import Table, figure, measured, word
from nnn_cli.report.parts import TableKind
from nnn_cli.report.tables.measures import with_keys

_MOST_CLASSES = 30  # in a confusion matrix
_WIDEST_HEADINGS = 100  # characters, beyond which its columns are numbered
_RARE = 0.4  # of an even share: under a fifth of the rows, with two classes
_MOST_MODELS = 12  # in a table of recalls that nobody asked for
_SHORT_TABLE = 8


def class_shares(results: Results, refs: Sequence[str], dataset: str) -> Array:
    """Among the test rows. Empty without results."""
    for ref in refs:
        rows = results.scores(ref, dataset).class_rows
        if len(rows):
            return np.asarray(rows / rows.sum())
    return np.zeros(0)


def rare_classes(results: Results, refs: Sequence[str], dataset: str) -> dict[str, float]:
    """With their shares of the test rows."""
    shares = class_shares(results, refs, dataset)
    return {
        results.plan.datasets[dataset].classes[place]: float(share)
        for place, share in enumerate(shares)
        if 0 < share < _RARE / len(shares)
    }


class RecallTable(TableKind, OfModels, WithoutMeasure):
    """The share of each class's rows that each model gets right. With `rare: true`, only on data
    sets that have a rare class.
    """

    kind = "recall"
    rare: bool = False  # only the data sets that have a rare class

    def tables(self, results: Results) -> list[Table]:
        refs = [series.name for series in results.ours(self.models(results))]
        if self.optional and len(refs) > _MOST_MODELS:
            return []
        names, rows = self.datasets(results), []
        rate = results.measure("accuracy")
        for name in names:
            if self.rare and not rare_classes(results, refs, name):
                continue
            recalls = [results.scores(ref, name).recalls for ref in refs]
            for place, share in enumerate(class_shares(results, refs, name)):
                label = results.plan.datasets[name].classes[place]
                cells = [
                    measured(rate, found[place] if len(found) else np.nan) for found in recalls
                ]
                rows.append([word(name), word(label), figure(100 * share, ".1f"), *cells])
        table = Table(
            "Recall of each class (%)",
            ["Data set", "Class", "Share of rows", *results.labels(refs).values()],
            rows,
            n_keys=2,
            detail=self.rare and len(rows) > _SHORT_TABLE,
        )
        return [with_keys(table, names)]


class ConfusionTable(TableKind, OfModels, WithoutMeasure):
    """Confusion matrices of up to 30 classes, for the HTML page."""

    kind = "confusion"

    @staticmethod
    def _matrix(results: Results, ref: str, label: str, dataset: str) -> Table | None:
        runs = results.fits(ref, dataset)
        if not runs or len(runs[0][0].classes) > _MOST_CLASSES:
            return None
        classes = runs[0][0].classes
        counts = np.zeros((len(classes), len(classes)), int)
        for run in runs:
            for fit in run:
                np.add.at(counts, (fit.truth, fit.predicted), 1)
        row_names = headings = list(classes)
        if len("".join(classes)) > _WIDEST_HEADINGS:
            headings = [f"({number})" for number in range(1, len(classes) + 1)]
            row_names = [f"{n} {name}" for n, name in zip(headings, classes, strict=True)]
        means = counts / len(runs)
        style = ".1f" if (means % 1).any() else ".0f"
        rows = [
            [
                word(truth),
                *(figure(n, style if n else ".0f", best=i == j) for j, n in enumerate(means[i])),
            ]
            for i, truth in enumerate(row_names)
        ]
        note = f"Test rows in a run, as the mean of {len(runs)} runs." if runs[1:] else "Test rows."
        return Table(
            f"{label} on {results.tested_on(dataset)}",
            ["True", *headings],
            rows,
            [note],
            ["", *["Predicted"] * len(classes)],
            page_only=True,
            models=[ref],
        )

    def tables(self, results: Results) -> list[Table]:
        refs = self.models(results)
        matrices = [
            self._matrix(results, ref, label, name)
            for name in self.datasets(results)
            for ref, label in results.labels(refs).items()
        ]
        return [matrix for matrix in matrices if matrix]
