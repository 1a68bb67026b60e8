"""A study's figures as DataFrames. Runs and folds count from 1."""

from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from nnn_cli.analysis.measures.contract import Predictions
from nnn_cli.analysis.results import Results
from nnn_cli.experiment.fit import Fit
from nnn_cli.report.document import encodable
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
