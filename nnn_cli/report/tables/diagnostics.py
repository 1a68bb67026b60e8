"""Tables of what the fitted models found: weights, tuned settings and components."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from pydantic import Field

from nnn_cli.analysis.parts import OfModels, WithoutMeasure
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.fit import Fit
from nnn_cli.report.document import Cell, Table, figure, word
from nnn_cli.report.parts import TableKind
from nnn_cli.report.tables.measures import with_keys

WEIGHT_NOTE = (
    "An attribute's weight is its share in the spread of the class scores (of the hidden "
    "neurons' inputs, for a network) over the training rows. It shows use, not cause."
)
_SHORT_TABLE = 6
_MOST_LISTED = 6  # values of a setting
_LONGEST_TYPED = 10  # characters of a number


def _all_fits(results: Results, ref: str, dataset: str) -> list[Fit]:
    return [fit for run in results.fits(ref, dataset) for fit in run]


def attribute_weights(
    results: Results, refs: Sequence[str], dataset: str, top: int
) -> tuple[list[str], dict[str, list[float]]]:
    """The weightiest attributes, and each model's shares for them as means over its fits."""
    shares = {}
    for ref, label in results.labels(refs).items():
        fits = [fit for fit in _all_fits(results, ref, dataset) if "importances" in fit.diagnostics]
        if fits:
            shares[label] = np.mean([fit.diagnostics["importances"] for fit in fits], axis=0)
    if not shares:
        return [], {}
    order = np.argsort(-np.sum(list(shares.values()), axis=0), kind="stable")[:top]
    attributes = results.plan.datasets[dataset].attributes
    chosen = {label: weights[order].tolist() for label, weights in shares.items()}
    return [attributes[place] for place in order], chosen


class AttributeTable(TableKind, OfModels, WithoutMeasure):
    """The `top` attributes by the weight that our models give them, for each data set."""

    kind = "attributes"
    top: int = Field(default=15, ge=1)

    def tables(self, results: Results) -> list[Table]:
        refs, tables = self.models(results), []
        for name in self.datasets(results):
            attributes, shares = attribute_weights(results, refs, name, self.top)
            rows = [
                [word(attribute), *(figure(100 * weight, ".1f") for weight in weights)]
                for attribute, *weights in zip(attributes, *shares.values(), strict=True)
            ]
            title, headings = f"Attribute weights on {name} (%)", ["Attribute", *shares]
            tables.append(Table(title, headings, rows, [WEIGHT_NOTE]))
        return tables


def _summed_up(times: Counter[str]) -> str:
    """Values that were drawn from a range seldom repeat, so those get a median."""
    try:
        numbers = np.array(list(times.elements()), float)
    except ValueError:
        return ", ".join(f"{value} ({n})" for value, n in times.most_common())
    if len(times) > _MOST_LISTED or (len(times) > 1 and max(map(len, times)) > _LONGEST_TYPED):
        low, median, high = np.quantile(numbers, [0, 0.5, 1])
        return f"median {median:.4g}, from {low:.4g} to {high:.4g} ({len(numbers)})"
    shown = {
        value: value if len(value) <= _LONGEST_TYPED else f"{float(value):.4g}" for value in times
    }
    return ", ".join(f"{shown[value]} ({n})" for value, n in times.most_common())


class ChoiceTable(TableKind, OfModels, WithoutMeasure):
    """How often tuning chose each value of each setting."""

    kind = "choices"

    def tables(self, results: Results) -> list[Table]:
        refs = self.models(results)
        names, rows = self.datasets(results), []
        for name in names:
            for ref, label in results.labels(refs).items():
                for setting, times in results.scores(ref, name).choices.items():
                    rows.append([word(name), word(label), word(setting), word(_summed_up(times))])
        table = Table(
            "Settings chosen by tuning",
            ["Data set", "Model", "Setting", "Values (number of fits)"],
            rows,
            ["Each fit chose on its own training rows."],
            n_keys=3,
            detail=len(rows) > _SHORT_TABLE,
        )
        return [with_keys(table, names)]


class ComponentTable(TableKind, OfModels, WithoutMeasure):
    """What each component of a stack scores alone, and its share in the result."""

    kind = "components"

    @staticmethod
    def _rows(fits: Sequence[Fit]) -> list[list[Cell]]:
        """A component that failed in a fit is missing from that fit's diagnostics."""
        keys = ("component_names", "component_scores", "component_log_losses", "component_shares")
        by_name: dict[str, list[list[float]]] = {}
        for fit in fits:
            if all(key in fit.diagnostics for key in keys):
                for name, *figures in zip(*(fit.diagnostics[key] for key in keys), strict=True):
                    by_name.setdefault(str(name), []).append(figures)
        rows = []
        for name, found in by_name.items():
            accuracy, log_loss, share = np.mean(found, axis=0)
            cells = [
                figure(100 * accuracy, ".2f"),
                figure(log_loss, ".4f"),
                figure(100 * share, ".1f"),
            ]
            rows.append([word(name), *cells, Cell(f"{len(found)} of {len(fits)}")])
        return rows

    def tables(self, results: Results) -> list[Table]:
        refs = self.models(results)
        return [
            Table(
                f"Components of {label} on {name}",
                ["Component", "Accuracy (%)", "Log loss", "Share (%)", "Used in fits"],
                self._rows(_all_fits(results, ref, name)),
                ["Accuracy and log loss are out of fold, on training rows. Means over the fits."],
            )
            for name in self.datasets(results)
            for ref, label in results.labels(refs).items()
        ]
