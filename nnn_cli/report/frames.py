"""A study's figures as DataFrames. Runs and folds count from 1."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import pandas as pd

from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.fit import Fit
from nnn_cli.report.document import Table, encodable
from nnn_cli.report.formats.text import flat_table
from nnn_cli.report.result_rows import measure_keys
from nnn_cli.schema import JsonObject


@dataclass(frozen=True)
class Placed:
    dataset: str
    model: str
    run: int
    fold: int
    fit: Fit

    @property
    def keys(self) -> dict[str, object]:
        names = {"dataset": encodable(self.dataset), "model": encodable(self.model)}
        return {**names, "run": self.run, "fold": self.fold}


def frame_of(rows: list[JsonObject]) -> pd.DataFrame:
    """pandas refuses text that UTF-8 cannot hold, as a file's name may be."""

    def held(value: object) -> object:
        return encodable(value) if isinstance(value, str) else value

    return pd.DataFrame([{key: held(value) for key, value in row.items()} for row in rows])


def table_frame(table: Table) -> pd.DataFrame:
    """A column of plain figures holds numbers. One with ± or marks, or of names, holds text."""
    columns: dict[int, object] = {}
    headings, rows = flat_table(table)
    for place, texts in enumerate(zip(*rows, strict=True)):
        cells = [row[place] for row in table.all_rows if place < len(row)]
        is_plain = all(
            not cell.text or (cell.value is not None and not cell.marks) for cell in cells
        )
        is_numeric = cells and is_plain and table.is_numeric(place)
        values = [math.nan if cell.value is None else cell.value for cell in cells]
        columns[place] = values if is_numeric else list(map(encodable, texts))
    return pd.DataFrame(columns).set_axis(list(map(encodable, headings)), axis=1)


def with_index(predictions: pd.DataFrame, indexes: Mapping[str, pd.Index]) -> pd.DataFrame:
    labels = []
    for dataset, index in indexes.items():
        rows = predictions.row[predictions.dataset == dataset]
        labels.append(pd.Series(index.to_flat_index()[rows - 1], rows.index))
    return predictions.assign(index=pd.concat(labels)) if labels else predictions


def all_fits(results: Results) -> Iterator[Placed]:
    labels = results.labels([series.name for series in results.plan.series])
    for dataset in results.plan.datasets:
        for ref, label in labels.items():
            for run, fold, fit in results.each_fit(ref, dataset):
                yield Placed(dataset, label, run + 1, fold + 1, fit)


def fold_frame(results: Results) -> pd.DataFrame:
    """A row for each fit, with every measure that one fit has."""
    rows, keys = [], measure_keys(results)
    for placed in all_fits(results):
        fit = placed.fit
        predictions = Predictions.of([fit], results.positive(placed.dataset))
        row = placed.keys | {"train_rows": len(fit.train), "test_rows": len(fit.test)}
        for name, key in keys.items():
            measure = results.measure(name)
            if measure.formula:
                row[key] = measure.value(predictions)
            elif measure.of_fit:
                row[key] = measure.of_fit(fit)
        rows.append(row | {"hit_limit": fit.hit_limit, "choices": fit.choices})
    return pd.DataFrame(rows)
