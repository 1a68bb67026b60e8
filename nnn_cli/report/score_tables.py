"""Tables of measures."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from nnn_cli.analysis.measures import DECIMALS, MEASURES, MeasureName, pooled
from nnn_cli.analysis.results import PREDICTIONS, Results
from nnn_cli.errors import count
from nnn_cli.experiment.study import PUBLISHED
from nnn_cli.report.document import Cell, Exhibit, Table, leak_note, protocol_notes, word
from nnn_cli.schema import Names, Record

_CAPPED = (
    "† Not comparable with other models: equation 15 caps these outputs, or a hinge made them."
)
_LIMITED = "* Some fits stopped at the iteration limit."
_MOST_CLASSES = 30  # in a confusion matrix


def _cell(
    results: Results, ref: str, name: str, measure: str, sd: bool, best: bool = False
) -> Cell:
    scores, show = results.scores(ref, name), MEASURES[measure].show
    if scores.failure:
        return Cell("failed")
    text = show(results.value(ref, name, measure))
    if text and sd and (spread := show(scores.sd(measure))):
        text += f" ± {spread}"
    if text and not results.comparable(ref, measure):
        text += "†"
    if text and scores.mean("hit_limit") > 0 and measure in ("accuracy", "error", "iterations"):
        text += "*"
    return Cell(text, best)


def _bests(results: Results, cells: Sequence[tuple[str, str]], measure: str) -> list[bool]:
    """Which of our (model, data set) cells are best, if there is a contest."""
    sign = 1 if MEASURES[measure].higher_is_better else -1
    values = [
        round(sign * results.value(ref, name, measure), DECIMALS)
        if results.comparable(ref, measure) and not results.is_published(ref)
        else math.nan
        for ref, name in cells
    ]
    known = [value for value in values if not math.isnan(value)]
    return [len(known) > 1 and value == max(known) for value in values]


def _marks(rows: list[list[Cell]]) -> list[str]:
    texts = "".join(cell.text for row in rows for cell in row if cell.number)
    notes = {"±": "± is the standard deviation over runs.", "†": _CAPPED, "*": _LIMITED}
    return [note for mark, note in notes.items() if mark in texts]


class Column(Record):
    of: str
    heading: str = ""
    under: str = ""  # a spanner
    metric: MeasureName | None = None
    minus: str | None = None  # show the difference from this model
    within: float | None = Field(default=None, ge=0)  # or a verdict on that difference

    def cell(self, results: Results, name: str, measure: str, sd: bool, best: bool) -> Cell:
        measure = self.metric or measure
        if self.minus is None:
            return _cell(results, self.of, name, measure, sd, best)
        gap = float(np.subtract(*results.pair(self.of, self.minus, name, measure)))
        if self.within is None or math.isnan(gap):
            return Cell(MEASURES[measure].show(gap, signed=True))
        gap = round(gap, DECIMALS)
        return word("match" if abs(gap) <= self.within else "above" if gap > 0 else "below")


def _shape(results: Results, name: str) -> list[Cell]:
    facts = results.plan.datasets[name]
    rows = f"{facts.n_train}/{facts.rows - facts.n_train}" if facts.n_train else f"{facts.rows}/CV"
    return [Cell(rows), Cell(f"{len(facts.attributes)}/{len(facts.classes)}")]


def _column(given: Any) -> Any:
    return {"of": given} if isinstance(given, str) else given


class ScoreTable(Exhibit):
    """A row per data set and a column per model, or the other way round."""

    kind: Literal["scores"]
    columns: list[Annotated[Column, BeforeValidator(_column)]] = Field(default_factory=list)
    sd: bool = True
    shape: bool = False
    bold: bool = True
    transpose: bool = False

    def _columns(self, results: Results) -> list[Column]:
        given = self.columns or [Column(of=name) for name in results.plan.study.experiments]
        return [c.model_copy(update={"of": ref}) for c in given for ref in results.expand([c.of])]

    def tables(self, results: Results) -> list[Table]:
        columns = self._columns(results)
        refs = [column.of for column in columns]
        names, headings = results.sets(self.sets, refs), []
        for column, label in zip(columns, results.labels(refs), strict=True):
            heading = column.heading or label
            unsaid = PUBLISHED not in f"{column.under} {heading}".casefold()
            headings.append(
                heading + f" {PUBLISHED}" * (results.is_published(column.of) and unsaid)
            )
        contest = [i for i, c in enumerate(columns) if self.bold and not (c.minus or c.metric)]
        grid = []
        for name in names:
            flags = _bests(results, [(refs[i], name) for i in contest], self.metric)
            best = dict(zip(contest, flags, strict=True))
            grid.append(
                [
                    column.cell(results, name, self.metric, self.sd, best.get(place, False))
                    for place, column in enumerate(columns)
                ]
            )
        others = [column.minus for column in columns if column.minus]
        notes = protocol_notes(results, refs + others, names) + _marks(grid)
        title = MEASURES[self.metric].heading
        if self.transpose:
            rows = [[word(text), *(row[i] for row in grid)] for i, text in enumerate(headings)]
            return [Table(title, ["", *names], rows, notes)]
        lead = ["Data set", *["Train/ test", "Attr./ classes"] * self.shape]
        rows = [
            [word(name), *_shape(results, name) * self.shape, *row]
            for name, row in zip(names, grid, strict=True)
        ]
        spanners = [""] * len(lead) + [column.under for column in columns]
        return [Table(title, lead + headings, rows, notes, spanners)]


class MeasureTable(Exhibit):
    """A row per data set and model, and a column per measure."""

    kind: Literal["measures"]
    of: Names = Field(default_factory=list)
    metrics: list[MeasureName] = Field(default_factory=lambda: ["train_accuracy", "accuracy"])

    def tables(self, results: Results) -> list[Table]:
        refs = results.expand(self.of)
        names, rows = results.sets(self.sets, refs), []
        n_keys = 2 if len(names) > 1 else 1
        for name in names:
            best = {m: _bests(results, [(ref, name) for ref in refs], m) for m in self.metrics}
            for i, (ref, label) in enumerate(zip(refs, results.labels(refs), strict=True)):
                cells = [
                    _cell(results, ref, name, m, not MEASURES[m].cost, best[m][i])
                    for m in self.metrics
                ]
                if any(cell.text for cell in cells):
                    rows.append([word(name), word(label)][-n_keys:] + cells)
        headings = ["Data set", "Model"][-n_keys:] + [MEASURES[m].heading for m in self.metrics]
        notes = protocol_notes(results, refs, names) + _marks(rows)
        title = names[0] if len(names) == 1 else "All measures"
        return [Table(title, headings, rows, notes, n_keys=n_keys)]


class TotalTable(Exhibit):
    """A row per model: means over the data sets, medians of costs, and fits at the limit."""

    kind: Literal["totals"]
    of: Names = Field(default_factory=list)
    metrics: list[MeasureName] = Field(min_length=1)

    def tables(self, results: Results) -> list[Table]:
        refs, rows = results.expand(self.of), []
        names = [
            name
            for name in results.sets(self.sets, refs)
            if all(results.scores(ref, name).n_runs for ref in refs)
        ]

        def total(ref: str, metric: str) -> Cell:
            values, measure = [results.value(ref, n, metric) for n in names], MEASURES[metric]
            if metric == "hit_limit":
                return Cell(
                    f"{sum(values):.0f} of {sum(results.scores(ref, n).n_fits for n in names)}"
                )
            text = measure.show(float((np.median if measure.cost else np.mean)(values)))
            return Cell(text + "†" * (bool(text) and not results.comparable(ref, metric)))

        for ref, label in zip(refs, results.labels(refs), strict=True) if names else ():
            rows.append([word(label), *(total(ref, metric) for metric in self.metrics)])
        headings = [
            MEASURES[m].heading
            + ("" if m == "hit_limit" else ", median" if MEASURES[m].cost else ", mean")
            for m in self.metrics
        ]
        notes = [f"Over {count(len(names), 'data set')}.", *protocol_notes(results, refs, names)]
        return [Table("Summary", ["Model", *headings], rows, notes + _marks(rows))]


def attribute_weights(
    results: Results, refs: Sequence[str], name: str, top: int
) -> tuple[list[str], dict[str, list[float]]]:
    """The weightiest attributes, and each model's shares for them as means over its fits."""
    shares = {}
    for ref, label in zip(refs, results.labels(refs), strict=True):
        fits = [fit for run in results.fits(ref, name, ("importances",)) for fit in run]
        if fits and "importances" in fits[0].arrays:
            shares[label] = np.mean([fit.arrays["importances"] for fit in fits], axis=0)
    if not shares:
        return [], {}
    order = np.argsort(-np.sum(list(shares.values()), axis=0), kind="stable")[:top]
    attributes = results.plan.datasets[name].attributes
    return [attributes[i] for i in order], {m: [s[i] for i in order] for m, s in shares.items()}


WEIGHT_NOTE = (
    "An attribute's weight is its share in the spread of the class scores (of the hidden "
    "neurons' inputs, for a network) over the training rows. It shows use, not cause."
)


class AttributeTable(Exhibit):
    """Which attributes carry weight, a table per data set."""

    kind: Literal["attributes"]
    of: Names = Field(default_factory=list)
    top: int = Field(default=15, ge=1)

    def tables(self, results: Results) -> list[Table]:
        refs, tables = results.expand(self.of), []
        for name in results.sets(self.sets, refs):
            attributes, shares = attribute_weights(results, refs, name, self.top)
            rows = [
                [word(attribute), *(Cell(f"{100 * s[i]:.1f}") for s in shares.values())]
                for i, attribute in enumerate(attributes)
            ]
            notes = [WEIGHT_NOTE, *leak_note(results, refs)]
            tables.append(
                Table(f"Attribute weights on {name} (%)", ["Attribute", *shares], rows, notes)
            )
        return tables


class ConfusionTable(Exhibit):
    """Confusion matrices, for the HTML page."""

    kind: Literal["confusion"]
    of: Names = Field(default_factory=list)

    def tables(self, results: Results) -> list[Table]:
        refs, tables = results.expand(self.of), []
        for name in results.sets(self.sets, refs):
            k = len(classes := results.plan.datasets[name].classes)
            for ref, label in zip(refs, results.labels(refs), strict=True):
                if k > _MOST_CLASSES or not (runs := results.fits(ref, name, PREDICTIONS)):
                    continue
                pairs = [k * pooled(r, "truth").astype(int) + pooled(r, "predicted") for r in runs]
                counts = np.bincount(np.concatenate(pairs), minlength=k * k).reshape(k, k)
                rows = [
                    [word(truth), *(Cell(str(n), i == j) for j, n in enumerate(counts[i]))]
                    for i, truth in enumerate(classes)
                ]
                notes = [f"Test rows, summed over {count(len(runs), 'run')}."]
                spanners = ["", *["Predicted"] * k]
                table = Table(f"{label} on {name}", ["True", *classes], rows, notes, spanners)
                table.notes += leak_note(results, [ref])
                table.page_only = True
                tables.append(table)
        return tables
