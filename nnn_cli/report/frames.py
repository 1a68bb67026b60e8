"""A study's figures as DataFrames. Runs and folds count from 1."""

import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.fit import Fit
from nnn_cli.report.document import Table, encodable
from nnn_cli.report.formats.text import csv_table
from nnn_cli.report.records import measure_keys
from nnn_cli.study.parts import JsonObject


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
    frame = pd.read_csv(io.StringIO(csv_table(table)), dtype=str, keep_default_na=False)
    for place in filter(table.is_numeric, range(len(table.headings))):
        cells = frame.iloc[:, place].str.replace(",", "")
        with suppress(ValueError):
            frame.isetitem(place, pd.to_numeric(cells))
    return frame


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
